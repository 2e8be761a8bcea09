"""What the compiler noted of the call or the comparison that a frame is evaluating."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType

from pyoctlike.backends.bytecode.program import ARGUMENT, LITERAL, Site
from pyoctlike.runtime.frame_workspace import UNIT, workspace_of
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.written_source import is_at_an_argument


@lru_cache(maxsize=1024)
def _place(code: CodeType, offset: int) -> int:
    _, _, start, stop = next(islice(code.co_positions(), offset // 2, None))
    return (stop or 0) - (start or 0)


def site_of(frame: FrameType) -> Site:
    """Empty if nothing was noted."""
    unit = frame.f_builtins.get(UNIT)
    place = _place(frame.f_code, frame.f_lasti) if unit else 0
    return unit.program.sites[place - 1] if unit and place else ()


def is_calling_for_argument(frame: FrameType) -> bool:
    """Whether the value that the user's code there waits for is an argument, or goes in a cell."""
    caller = next(user_frames(frame), frame)
    if UNIT in caller.f_builtins:
        return site_of(caller)[:1] == (ARGUMENT,)
    return caller is frame and is_at_an_argument(frame)


def is_right_operand(operand: object, frame: FrameType) -> bool:
    """Whether `operand` stands on the right of the comparison, whose other side is a number."""
    _, left, right = site_of(frame) or (None, None, None)
    if left == LITERAL:
        return True
    if right:
        return workspace_of(frame).held(right) is operand
    return bool(left) and workspace_of(frame).held(str(left)) is not operand

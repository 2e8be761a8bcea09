"""What the compiler noted of the call or the comparison that a frame is evaluating."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType

from pyoctlike.backends.bytecode.program import ARGUMENT, LITERAL, Site
from pyoctlike.backends.checksum import is_written_file
from pyoctlike.runtime.frame_workspace import UNIT, is_users_frame, workspace_of
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import written_use
from pyoctlike.runtime.written_source import is_at_a_lambdas_body, is_at_an_argument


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
    waiting: FrameType | None = frame
    while waiting is not None and _hands_its_result_on(waiting):
        waiting = waiting.f_back
    return waiting is not None and is_at_an_argument(waiting)


def _hands_its_result_on(frame: FrameType) -> bool:
    """Whether it is on the way from a written call to the function behind a handle."""
    if is_users_frame(frame):
        return frame.f_code.co_name == "<lambda>" and is_at_a_lambdas_body(frame)
    return frame.f_code.co_name in ("__call__", "__getitem__")


def wants_a_value(frame: FrameType) -> bool:
    """Whether written Python is about to use what the handle that it calls gives."""
    while frame.f_back and _hands_its_result_on(frame):
        frame = frame.f_back
    use = written_use(frame)
    return bool(use and use.nargout) and is_written_file(frame.f_code.co_filename)


def is_right_operand(operand: object, frame: FrameType) -> bool:
    """Whether `operand` stands on the right of the comparison, whose other side is a number."""
    _, left, right = site_of(frame) or (None, None, None)
    if left == LITERAL:
        return True
    if right:
        return workspace_of(frame).held(right) is operand
    return bool(left) and workspace_of(frame).held(str(left)) is not operand

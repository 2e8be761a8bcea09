"""What the compiler noted of the call or the comparison that a frame is evaluating."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType

from pyoctlike.backends.bytecode.program import LITERAL, Site
from pyoctlike.runtime.frame_workspace import UNIT, workspace_of


@lru_cache(maxsize=1024)
def _place(code: CodeType, offset: int) -> int:
    _, _, start, stop = next(islice(code.co_positions(), offset // 2, None))
    return (stop or 0) - (start or 0)


def site_of(frame: FrameType) -> Site:
    """Empty if nothing was noted."""
    unit = frame.f_builtins.get(UNIT)
    place = _place(frame.f_code, frame.f_lasti) if unit else 0
    return unit.program.sites[place - 1] if unit and place else ()


def is_right_operand(operand: object, frame: FrameType) -> bool:
    """Whether `operand` stands on the right of the comparison, whose other side is a number."""
    _, left, right = site_of(frame) or (None, None, None)
    if left == LITERAL:
        return True
    if right:
        return workspace_of(frame).held(right) is operand
    return bool(left) and workspace_of(frame).held(str(left)) is not operand

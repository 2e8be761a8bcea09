"""The user's code that is running, as Python's frames show it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from types import FrameType

from pyoctlike.runtime.frame_workspace import UNIT, FrameWorkspace, is_users_frame, workspace_of
from pyoctlike.runtime.loans import BorrowedWorkspace
from pyoctlike.runtime.workspace import Workspace


def user_frames(frame: FrameType | None = None) -> Iterator[FrameType]:
    """Innermost first."""
    frame = frame or sys._getframe(1)
    while frame is not None:
        if is_users_frame(frame):
            yield frame
        frame = frame.f_back


def caller_workspace() -> Workspace:
    """The workspace of the user's code that called the running library function."""
    return workspace_of(next(user_frames()))


def _identity(workspace: Workspace) -> int:
    if isinstance(workspace, BorrowedWorkspace):
        workspace = workspace.owner
    if isinstance(workspace, FrameWorkspace):
        return id(workspace.frame or workspace.namespace)
    return id(workspace)


def _stack() -> list[Workspace]:
    """The workspace of each frame of the user's code, outermost first."""
    frames = list(user_frames())
    # Between Octave's frames there may be those of SciPy and the like.
    ours = [each for each in frames if UNIT in each.f_builtins or _imports_us(each)]
    found = list(map(workspace_of, reversed(ours or frames[:1])))
    # Variables that are on loan are reached through the borrower.
    innermost = {_identity(each): each for each in found}
    return [innermost[_identity(each)] for each in found]


def _imports_us(frame: FrameType) -> bool:
    modules = (getattr(value, "__module__", None) for value in list(frame.f_globals.values()))
    return any(type(each) is str and each.startswith("pyoctlike.") for each in modules)


def _is_in_script() -> bool:
    """Whether the innermost code of a file is a script's. A text that `eval` runs has no file."""
    for frame in user_frames():
        if unit := frame.f_builtins.get(UNIT):
            if unit.program.file:
                return frame.f_code is unit.program.script
        elif frame.f_code.co_name != "<lambda>":
            return (
                frame.f_globals.get("__name__") == "__octave__"
                and frame.f_code.co_name == "<module>"
            )
    return False


def calling_workspace() -> Workspace:
    """Octave's "caller": that of whoever called the function or the script that is running."""
    own, stack = caller_workspace(), _stack()
    if _is_in_script():
        return own
    places = [at for at, each in enumerate(stack) if _identity(each) == _identity(own)]
    return stack[places[0] - 1] if own.is_function and places and places[0] else own


def base_workspace() -> Workspace:
    """Octave's "base": the top level of the session, or else the innermost of Python's."""
    stack = _stack()
    tops = (each for each in reversed(stack) if not each.is_function)
    # A written script that a function runs has that function's call, and its variables.
    return next((x for x in tops if not (isinstance(x, FrameWorkspace) and x.call)), stack[0])

"""Running a text of Octave code in a workspace."""

from __future__ import annotations

from typing import Any

from pyoctlike.runtime import functions
from pyoctlike.runtime.cache import Compilation
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.compiled import RETURNED
from pyoctlike.runtime.frame_workspace import FrameWorkspace
from pyoctlike.runtime.functions import Viewpoint
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loans import BorrowedWorkspace
from pyoctlike.runtime.units import Unit
from pyoctlike.runtime.workspace import OpenWorkspace, Workspace
from pyoctlike.values import take, unsupported
from pyoctlike.values.base import kept

_MOST_KEPT = 2000
# Programs that build a new text each time would only churn the cache on disk.
_MOST_KEPT_ON_DISK = 8


class EvaluatedTexts:
    def __init__(self) -> None:
        self.units: dict[tuple[str, int, str | None, int], Unit] = {}


def text_unit(code: str, nargout: int, viewpoint: Viewpoint) -> Unit:
    units = state_of(EvaluatedTexts).units
    # The unit keeps its viewpoint alive, so that no other has the same `id`.
    key = (code, int(nargout), viewpoint.file, id(viewpoint.local))
    if key not in units:
        if len(units) >= _MOST_KEPT:
            units.clear()
        compilation = Compilation(code, "", int(nargout), len(units) < _MOST_KEPT_ON_DISK)
        # As in Octave, a text is no part of the class whose method evaluates it.
        units[key] = Unit(compilation, viewpoint._replace(class_name=""))
    return units[key]


def evaluate(code: str, nargout: int, workspace: Workspace) -> Any:
    result = text_unit(code, nargout, functions.caller_viewpoint()).execute(workspace)
    if result is RETURNED:
        is_open = isinstance(workspace, OpenWorkspace) and type(workspace) is not BorrowedWorkspace
        if workspace.is_function and not is_open and not _catches_return(workspace):
            raise unsupported("'return' in eval, in a function that is written in Python,")
        raise Returned
    if not nargout:
        return None
    result = take(nargout, result)
    return tuple(map(kept, result)) if type(result) is tuple else kept(result)


def _catches_return(workspace: Workspace) -> bool:
    """A written function whose `eval` may return has `except Returned`."""
    frame = workspace.frame if isinstance(workspace, FrameWorkspace) else None
    return frame is not None and not {"Returned", "_Returned"}.isdisjoint(frame.f_code.co_names)


def evaluate_alone(expression: str) -> Any:
    """The value of an expression that can see no variables."""
    workspace = OpenWorkspace()
    try:
        return evaluate(expression, 1, workspace)
    finally:
        workspace.close()

"""A program that is stopped in the debugger: its frames, and the one that is being looked at."""

from __future__ import annotations

from dataclasses import dataclass
from types import FrameType, TracebackType
from typing import NamedTuple

from pyoctlike.runtime.calls import CompiledFunction
from pyoctlike.runtime.failures import stack_of
from pyoctlike.runtime.frame_workspace import UNIT, FrameWorkspace, workspace_of
from pyoctlike.runtime.frames import base_workspace, user_frames
from pyoctlike.runtime.functions import Viewpoint, caller_viewpoint
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.session import NO_FILE
from pyoctlike.runtime.workspace import OpenWorkspace, Workspace
from pyoctlike.values.errors import StackFrame


class Place(NamedTuple):
    """Where typed code runs. The top level has no `frame`."""

    workspace: Workspace
    viewpoint: Viewpoint = NO_FILE
    frame: StackFrame | None = None


@dataclass
class Stop:
    """`places` are innermost first."""

    places: list[Place]
    selected: int = 0

    @property
    def place(self) -> Place:
        return self.places[self.selected]

    @property
    def stack(self) -> list[StackFrame]:
        return [each.frame for each in self.places if each.frame]


class Debugger:
    def __init__(self) -> None:
        # Code that is typed at one stop may come to another.
        self.stops: list[Stop] = []


def current_stop() -> Stop | None:
    stops = state_of(Debugger).stops
    return stops[-1] if stops else None


def _described(frame: FrameType, line: int) -> StackFrame | None:
    """None for the frame of an evaluated text, or of Python that is no port."""
    return next(iter(stack_of([(frame, line)])), None)


def _viewpoint(frame: FrameType) -> Viewpoint:
    unit = frame.f_builtins.get(UNIT)
    return unit.viewpoint if unit else Viewpoint(frame.f_code.co_filename, frame.f_globals)


def stop_here() -> Stop:
    """In the user's code that called the running library function."""
    frames = list(user_frames())
    places = [
        Place(workspace_of(each), _viewpoint(each), described)
        for each in frames
        if (described := _described(each, each.f_lineno))
    ]
    own = workspace_of(frames[0])
    # A function that was typed at the prompt has no file.
    is_listed = places and places[0].workspace.function_name == own.function_name
    if not is_listed:
        places.insert(0, Place(own, caller_viewpoint()))
    base = base_workspace()
    # A function that Python calls may have no top level above it.
    return Stop(places if base.is_function else [*places, Place(base)])


def stop_after(trace: TracebackType | None, outer: Place) -> Stop:
    """In the calls that an error has ended, which were made from `outer`."""
    places, workspace = [outer], outer.workspace
    while trace is not None:
        frame = trace.tb_frame
        if frame.f_code is CompiledFunction._run_open.__code__:
            revive = frame.f_locals.get("remains")
            workspace = revive() if revive else OpenWorkspace()
        elif UNIT in frame.f_builtins:
            # An open workspace that has ended leaves its frames with no globals.
            if frame.f_globals:
                workspace = _lasting(workspace_of(frame))
            described = _described(frame, trace.tb_lineno)
            if described or workspace is not places[-1].workspace:
                places.append(Place(workspace, _viewpoint(frame), described))
        trace = trace.tb_next
    return Stop(places[::-1])


def _lasting(workspace: Workspace) -> Workspace:
    """Python does not promise that a frame that has ended can be written to."""
    if not isinstance(workspace, FrameWorkspace):
        return workspace
    copy = OpenWorkspace(workspace.function_name, workspace.call)
    for name, value in workspace.variables().items():
        copy.put(name, value)
    return copy

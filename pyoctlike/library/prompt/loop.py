"""Reading statements and running them, at the top level or where a program has stopped."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from traceback import clear_frames

from pyoctlike import __version__
from pyoctlike.library.prompt.reading import is_attended, read_entry
from pyoctlike.library.system.interaction import show_everything
from pyoctlike.runtime import functions, loader, output, search_path
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.compiled import RETURNED
from pyoctlike.runtime.evaluation import text_unit
from pyoctlike.runtime.failures import as_octave_error, describe
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.stops import Debugger, Place, Stop, current_stop, stop_after
from pyoctlike.runtime.workspace import Workspace, workspaces
from pyoctlike.syntax.entries import has_code
from pyoctlike.values import OctaveError
from pyoctlike.values.calls import CallDepth
from pyoctlike.values.errors import diagnostics

_GRAPHICS = "pyoctlike.library.graphics.session"
_NUMPY = "numpy"


class _Typed:
    last = ""


class Resumed(BaseException):
    """`dbcont` ends the innermost stop, and no `try` may catch that."""


class Abandoned(KeyboardInterrupt):
    """`dbquit` ends the stopped program, as Ctrl-C would."""


def interact(workspace: Workspace, first: Callable[[], None]) -> bool:
    """Calls `first`, and then runs what is typed. False if a pipe's last statement failed."""
    top = Place(workspace)
    has_succeeded = _attempt(first, top)
    if is_attended():
        print(f"pyoctlike {__version__}. Type help for help, and exit to leave.")
    try:
        while True:
            if text := _read(">> ", top):
                has_succeeded = _attempt(partial(_run, text, top), top)
    except EOFError:
        return has_succeeded or is_attended()
    finally:
        if graphics := sys.modules.get(_GRAPHICS):
            graphics.close_all()


def debug(stop: Stop, label: str = "debug> ") -> None:
    """Runs what is typed until `dbcont`. Raises EOFError if the input ends first."""
    stops = state_of(Debugger).stops
    stops.append(stop)
    try:
        with output.undiverted(), suppress(Resumed):
            output.write(whereabouts(stop.place) + _source_line(stop.place))
            while True:
                if text := _read(label, stop.place):
                    _attempt(partial(_run, text, stop.place), stop.place)
    finally:
        stops.pop()


def debug_failure(exception: Exception, workspace: Workspace) -> None:
    """Reports the error that has ended a program, and opens the prompt where it happened."""
    with suppress(Abandoned):
        _report(exception, Place(workspace))


def whereabouts(place: Place) -> str:
    if frame := place.frame:
        return f"stopped in {frame.name} at line {frame.line} [{frame.file}] \n"
    name = place.workspace.function_name
    return f"stopped in {name}\n" if name else "at top level\n"


def _source_line(place: Place) -> str:
    if place.frame is None:
        return ""
    with suppress(OctaveError, IndexError):  # The file may have changed since it was read.
        text = loader.read(place.frame.file).split("\n")[place.frame.line - 1]
        return f"{place.frame.line}: {text}\n"
    return ""


def _read(label: str, place: Place) -> str:
    """Nothing for a blank line, a comment, or a line that Ctrl-C has dropped."""
    _attempt(show_everything, place)
    try:
        text = read_entry(label, place).strip()
    except KeyboardInterrupt as interruption:
        if type(interruption) is not KeyboardInterrupt or not is_attended():
            raise
        return ""
    return text if has_code(text) else ""


def _run(text: str, place: Place) -> None:
    # Files are written and edited while the prompt waits.
    search_path.changed()
    if _is_numpy_command(text, place.workspace):
        from pyoctlike.library.prompt.as_numpy import as_numpy

        code = text.removeprefix(_NUMPY).lstrip("; \t")
        if not (code := code or state_of(_Typed).last):
            raise OctaveError("numpy: nothing has been typed yet")
        output.write(as_numpy(code, place.workspace))
        return
    state_of(_Typed).last = text
    try:
        result = text_unit(text, 0, place.viewpoint).execute(place.workspace)
    except Returned:
        result = RETURNED
    if result is RETURNED and current_stop():
        raise Resumed


def _is_numpy_command(text: str, workspace: Workspace) -> bool:
    """The rest of its line is code, so it is no function. The user's own `numpy` comes first."""
    if not re.match(rf"{_NUMPY}(;?$|\s+[^=\s])", text):
        return False
    return workspace.held(_NUMPY) is None and functions.find(_NUMPY) is None


def _attempt(action: Callable[[], None], place: Place) -> bool:
    """Whether the action ran to its end. Whatever stops it, the prompt can go on."""
    depth, everywhere = state_of(CallDepth), workspaces()
    used, running = depth.limit - depth.room, everywhere.running
    try:
        try:
            action()
        except Exception as exception:
            _report(exception, place)
            return False
    except KeyboardInterrupt as interruption:
        # Any other kind is a signal to end the process.
        is_ours = type(interruption) is (KeyboardInterrupt if is_attended() else None)
        if not is_ours and (type(interruption) is not Abandoned or current_stop()):
            raise
        output.write("\n" if is_ours else "")
        return False
    finally:
        # Ctrl-C may have come in the middle of a function's own tidying.
        depth.room = depth.limit - used
        everywhere.switch_to(running)
    return True


def _report(exception: Exception, place: Place) -> None:
    error = diagnostics().last_error = as_octave_error(exception)
    sys.stdout.flush()
    print(describe(error), file=sys.stderr)
    if workspaces().debugs_errors and not current_stop():
        # A session raises Octave's error in place of Python's, which knows the frames.
        original = exception.__context__ if exception.__suppress_context__ else None
        stops = (stop_after(each.__traceback__, place) for each in (exception, original) if each)
        if stop := next((each for each in stops if len(each.places) > 1), None):
            with suppress(EOFError):
                debug(stop)
    # The variables of the functions that the error ended must go now: one may be an onCleanup.
    clear_frames(exception.__traceback__)

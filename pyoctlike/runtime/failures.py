"""Any exception from running code, as the error that Octave would give."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from itertools import islice
from types import FrameType

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.runtime.frame_workspace import UNIT, is_users_frame
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.missing import missing
from pyoctlike.values import OctaveError, Struct, Value, struct_array, wrap
from pyoctlike.values.base import cannot_index
from pyoctlike.values.calls import CallDepth
from pyoctlike.values.errors import StackFrame, SubscriptError, Unsupported, diagnostics
from pyoctlike.values.names import octave_name

INTERNAL = "pyoctlike:internal"
_WRITTEN_ROOT = re.compile(
    r"(?:into\()?(?:(?:GLOBAL|WORKSPACE|persistent|outer_scope)\)?\.)?(\w+)\)?[.\[(]"
)
_TOO_BIG = re.compile("too big|Maximum allowed|too large to convert|cannot fit 'int'")


class TestDriver:
    """The top level of a run of many tests may catch what no program's `try` may."""

    survives_gaps = False


def as_octave_error(exception: BaseException) -> OctaveError:
    places = _places(exception)
    error = _converted(exception)
    if not error.stack:
        error.stack = stack_of(places)
    if isinstance(error, SubscriptError) and not error.is_named:
        if name := _indexed_variable(exception):
            error.name_variable(name)
        error.is_named = True
    return error


def catchable(exception: BaseException) -> OctaveError:
    """The error that a `catch` gets. What is a gap or a fault of ours is raised again."""
    error = as_octave_error(exception)
    if isinstance(error, Unsupported) or (error.identifier == INTERNAL and error is not exception):
        depth = state_of(CallDepth)
        if not (state_of(TestDriver).survives_gaps and depth.room == depth.limit):
            raise exception
    return error


def note_caught(exception: BaseException) -> OctaveError:
    """As `catchable`, for a catcher that also makes it the last error."""
    from traceback import clear_frames

    error = catchable(exception)
    # A copy, since the error's traceback would keep the catcher's variables after it returns.
    last = diagnostics().last_error = OctaveError(error.message, error.identifier)
    last.stack = error.stack
    # The variables of the functions that the error ended must go now: one may be an onCleanup.
    clear_frames(exception.__traceback__)
    return error


def error_struct(error: OctaveError) -> Struct:
    """The value that `catch err` gives `err`."""
    return Struct(
        message=error.message, identifier=error.identifier, stack=stack_struct(error.stack)
    )


def stack_of(places: Iterable[tuple[FrameType, int]]) -> list[StackFrame]:
    return [
        _stack_frame(frame, line)
        for frame, line in places
        if frame.f_code.co_filename.endswith((".m", ".py")) and _is_octave_code(frame)
    ]


def stack_struct(stack: Iterable[StackFrame]) -> Struct:
    frames = [frame._asdict() | {"column": -1} for frame in stack]
    return struct_array(frames, (len(frames), 1), ("file", "name", "line", "column"))


def _indexed_variable(exception: BaseException) -> str:
    """The variable at the start of the index that the user's code was evaluating."""
    trace, innermost = exception.__traceback__, None
    while trace is not None:
        innermost = trace if is_users_frame(trace.tb_frame) else innermost
        trace = trace.tb_next
    if innermost is None:
        return ""
    frame = innermost.tb_frame
    line, _, column, _ = next(islice(frame.f_code.co_positions(), innermost.tb_lasti // 2, None))
    if unit := frame.f_builtins.get(UNIT):
        return unit.program.variables[column - 1] if column else ""
    import linecache

    text = linecache.getline(frame.f_code.co_filename, line or 0).encode()[column or 0 :]
    root = _WRITTEN_ROOT.match(text.decode(errors="replace"))
    # Parentheses index a variable too, but a function's name is not the index's.
    is_variable = root and (root[0][-1] != "(" or isinstance(frame.f_locals.get(root[1]), Value))
    return octave_name(root[1]) if root and is_variable else ""


def _places(exception: BaseException) -> list[tuple[FrameType, int]]:
    """The user's frames and their lines when it was raised, innermost first."""
    trace = exception.__traceback__
    if trace is None:
        return []
    outer = [(frame, frame.f_lineno) for frame in user_frames(trace.tb_frame.f_back)]
    inner = []
    while trace is not None:
        if is_users_frame(trace.tb_frame):
            inner.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return inner[::-1] + outer


def _is_octave_code(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return file.endswith(".m") or "caught" in frame.f_globals or is_written_file(file)


def _stack_frame(frame: FrameType, line: int) -> StackFrame:
    file, name = frame.f_code.co_filename, octave_name(frame.f_code.co_name)
    stem = os.path.splitext(os.path.basename(file))[0]
    if name == "<lambda>":
        name = "@<anonymous>"
    return StackFrame(stem if name in ("<module>", stem) else name, file, line)


def _converted(exception: BaseException) -> OctaveError:
    if isinstance(exception, OctaveError):
        return exception
    if isinstance(exception, NameError) and (named := re.search(r"'(\w+)'", str(exception))):
        return missing(octave_name(named[1]))
    if isinstance(exception, AttributeError) and _came_from_users_code(exception):
        if exception.obj is None or isinstance(exception.obj, Value | float):
            try:
                return cannot_index(wrap(exception.obj), ".")
            except OctaveError as error:
                return error
    if isinstance(exception, getattr(sys.modules.get("bdb"), "BdbQuit", ())):
        return Unsupported("the debugger was quit")
    if isinstance(exception, RecursionError):
        return OctaveError("max_recursion_depth exceeded")
    is_too_big = isinstance(exception, ValueError | OverflowError) and _TOO_BIG.search(
        str(exception)
    )
    if isinstance(exception, MemoryError) or is_too_big:
        message = "out of memory or dimension too large for Octave's index type"
        return OctaveError(message, "Octave:bad-alloc")
    return OctaveError(f"internal error: {type(exception).__name__}: {exception}", INTERNAL)


def _came_from_users_code(exception: BaseException) -> bool:
    trace = exception.__traceback__
    while trace is not None and trace.tb_next is not None:
        trace = trace.tb_next
    return trace is not None and is_users_frame(trace.tb_frame)


def describe(error: OctaveError) -> str:
    """The error as Octave reports it, with the calls that led to it."""
    is_parse_error = error.message.startswith("parse error")
    lines = [error.message if is_parse_error else f"error: {error.message}"]
    if error.identifier and not is_parse_error:
        lines.append(f"error: identifier: {error.identifier}")
    if error.stack:
        lines.append("error: called from")
    shown = None
    for frame in error.stack:
        if frame != shown:
            lines.append(f"    {frame.name} at line {frame.line} of {_short(frame.file)}")
        shown = frame
    return "\n".join(lines)


def _short(path: str) -> str:
    return path.removeprefix(os.getcwd() + os.sep)

"""The running functions"""

from __future__ import annotations

import os
from itertools import islice

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.define import builtin
from pyoctlike.runtime import functions
from pyoctlike.runtime.call_sites import site_of
from pyoctlike.runtime.classes.common import running_class
from pyoctlike.runtime.failures import stack_of, stack_struct
from pyoctlike.runtime.frame_workspace import UNIT, workspace_of
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.loader import unit_of
from pyoctlike.runtime.output import write
from pyoctlike.runtime.stops import current_stop
from pyoctlike.runtime.written_source import written_arguments
from pyoctlike.values import Cell, Handle, OctaveError, Struct, Text, Value, unsupported
from pyoctlike.values.calls import is_users_function
from pyoctlike.values.errors import StackFrame


@builtin(effects="inspects counts")
def inputname(position: Value, only_names: Value | None = None) -> str:
    """inputname(n): the name of the variable that was the nth argument; empty for an expression.

    inputname(n, false) gives the text of an expression too.
    """
    number = integer_argument(position, "inputname", "N")
    callee, *callers = islice(user_frames(), 2)
    call = workspace_of(callee).call
    if call is None or not callers:
        raise OctaveError("invalid call to inputname outside of a function")
    if not 0 < number <= call.nargin:
        raise OctaveError("inputname: N out of range")
    if UNIT in callers[0].f_builtins:
        dot, *texts = site_of(callers[0]) or (None,)
    elif (names := written_arguments(callers[0], callee)) is not None:
        dot, texts = None, [each or None for each in names]
    else:
        raise unsupported("inputname, for a call from Python that `translate` did not write,")
    if dot and running_class() and len(texts) == call.nargin - 1:
        return ""  # Octave keeps no names for `obj.method(x)`.
    text = texts[number - 1] if number <= len(texts) else ""
    if only_names is not None and not only_names:
        if text is None:
            raise unsupported("the text of an argument from Python, or to a function handle,")
        return text
    is_variable = text == "ans" or (text and workspace_of(callers[0]).held(text) is not None)
    return text if text and is_variable else ""


def _full_name(frame: StackFrame) -> str:
    """A subfunction's follows its file's."""
    stem = os.path.splitext(os.path.basename(frame.file))[0]
    is_local = (
        frame.file.endswith(".m")
        and frame.name != stem
        and frame.name in unit_of(frame.file).viewpoint.local
    )
    return f"{stem}>{frame.name}" if is_local else frame.name


@builtin(traits="silent")
def dbstack(*arguments: Value, nargout: int) -> tuple[Struct, int] | None:
    """dbstack, stack = dbstack(n): the running functions, innermost first, less the first n."""
    counts = [each for each in arguments if not isinstance(each, Text) or str(each).isdigit()]
    skipped = sum(
        int(str(each)) if isinstance(each, Text) else integer_argument(each, "dbstack", "N")
        for each in counts
    )
    if skipped < 0:
        raise OctaveError("dbstack: N must be a non-negative integer")
    frames, selected = stack_of((frame, frame.f_lineno) for frame in user_frames()), 0
    # A function that is called from the debugger's prompt has frames of its own.
    stop = current_stop()
    if stop and not stack_of([(next(user_frames()), 0)]):
        frames = stop.stack
        selected = sum(each.frame is not None for each in stop.places[: stop.selected])
    frames, selected = frames[skipped:], max(selected - skipped, 0)
    if nargout:
        return stack_struct(frames), selected + 1
    frames = [each._replace(name=_full_name(each)) for each in frames]
    width = max((len(each.name) for each in frames), default=0)
    lines = (
        f"{'  --> ' if at == selected else '      '}"
        f"{each.name:>{width}} at line {each.line} [{each.file}]\n"
        for at, each in enumerate(frames)
    )
    write("stopped in:\n\n" + "".join(lines) if frames else "at top level\n")
    return None


@builtin
def localfunctions() -> Cell:
    """localfunctions(): a column of handles to the subfunctions of the running file."""
    viewpoint = functions.caller_viewpoint()
    stem = os.path.splitext(os.path.basename(viewpoint.file or ""))[0]
    local = [
        each
        for each in viewpoint.local.values()
        if is_users_function(each) and each.octave_name != stem
    ]
    shape = (len(local), 1) if viewpoint.file else (0, 0)
    return Cell([Handle(each, each.octave_name) for each in local] if viewpoint.file else [], shape)

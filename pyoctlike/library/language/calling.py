"""Functions and their arguments"""

from __future__ import annotations

import os
from typing import Any

from pyoctlike.library.arguments.reading import number_argument, text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.runtime import functions
from pyoctlike.runtime.functions import Function
from pyoctlike.runtime.workspace import Workspace, is_variable, user_frames
from pyoctlike.values import (
    Anonymous,
    Cell,
    Handle,
    OctaveError,
    Struct,
    Text,
    Value,
    handle_source,
    invalid_call,
    struct_array,
    unsupported,
)
from pyoctlike.values.handles import captured_variables
from pyoctlike.values.names import octave_name


@builtin(keeps_sparse=True)
def feval(function: Value, *arguments: Value, nargout: int) -> Any:
    """feval(f, x, ...): calls a function given by handle or by name."""
    if isinstance(function, Handle):
        return function(*arguments, nargout=nargout)
    if not isinstance(function, Text):
        raise OctaveError(
            "feval: first argument must be a string, inline function, or a function handle"
        )
    found = functions.find(str(function))
    if found is None:
        raise OctaveError(f"feval: function '{function}' not found")
    return found(*arguments, nargout=nargout)


def _handle(function: Value, caller: str) -> Handle:
    if not isinstance(function, Handle):
        raise OctaveError(f"{caller}: FCN_HANDLE argument must be a valid function handle")
    return function


@builtin
def func2str(function: Value) -> str:
    """func2str(f): the name or the text of a function handle."""
    return handle_source(_handle(function, "func2str"))


@builtin
def functions_(function: Value) -> Struct:
    """functions(f): a struct that describes a function handle."""
    handle = _handle(function, "functions")
    if not isinstance(handle, Anonymous):
        return Struct({"function": handle_source(handle), "type": "simple", "file": ""})
    captured = sorted(captured_variables(handle).items())
    workspace = Struct(
        {octave_name(key): value for key, value in captured if is_variable(key, value)}
    )
    described = {"function": handle_source(handle), "type": "anonymous", "file": ""}
    return Struct({**described, "workspace": Cell([workspace]), "within_file_path": ""})


def _body(function: Value, caller: str) -> Any:
    """The Python function that a user's function was translated to."""
    if isinstance(function, Anonymous):
        return function._function
    name = (
        handle_source(function) if isinstance(function, Handle) else text_argument(function, caller)
    )
    found: Function | None = functions.find(name)
    if found is None:
        raise OctaveError(f"{caller}: invalid function name: {name}")
    if not hasattr(found, "persistent"):
        side = "input" if caller == "nargin" else "output"
        raise OctaveError(
            f"{caller}: number of {side} arguments unavailable for built-in functions"
        )
    return getattr(found, "__wrapped__", found)


def _call_count(name: str) -> Any:
    for frame in user_frames():
        if name in frame.f_locals:
            return frame.f_locals[name]
        if frame.f_code.co_filename != functions.EVALUATED:
            break
    return 0


@builtin
def nargin(function: Value | None = None) -> Any:
    """nargin(f): how many parameters a function has; negative if the last is `varargin`."""
    if function is None:
        return _call_count("nargin")
    code = _body(function, "nargin").__code__
    count = code.co_argcount
    return -count if code.co_varnames[:count][-1:] == ("varargin",) else count


@builtin
def nargout_(function: Value | None = None) -> Any:
    """nargout(f): how many outputs a function has; negative if the last is `varargout`."""
    if function is None:
        return _call_count("nargout")
    if isinstance(function, Anonymous):
        return -1
    outputs = functions.declared_outputs(_body(function, "nargout"))
    if outputs is None:
        raise unsupported("nargout of a function that is written in Python")
    return -len(outputs) if outputs[-1:] == ["varargout"] else len(outputs)


def _count_fault(count: float, fewest: Value, most: Value, side: str, caller: str) -> str:
    low, high = (number_argument(each, caller) for each in (fewest, most))
    if low > high:
        raise OctaveError(f"{caller}: MINARGS must be <= MAXARGS")
    if low <= count <= high:
        return ""
    return f"{'not enough' if count < low else 'too many'} {side} arguments"


@command
def narginchk(fewest: Value, most: Value) -> None:
    """narginchk(fewest, most): raises unless the function got that many arguments."""
    if fault := _count_fault(_call_count("nargin"), fewest, most, "input", "narginchk"):
        raise OctaveError(f"narginchk: {fault}")


def _count_message(caller: str, side: str, *arguments: Value) -> Any:
    fewest, most, count, *form = arguments
    fault = _count_fault(number_argument(count, caller), fewest, most, side, caller)
    if not form or str(form[0]) == "string":
        return fault
    identifier = f"Octave:{caller}:" + fault.replace(" arguments", "s").replace(" ", "-")
    records = [{"message": fault, "identifier": identifier}] if fault else []
    return struct_array(records, (len(records), 1), ["message", "identifier"])


@command
def nargoutchk(fewest: Value, most: Value, *count: Value) -> Any:
    """nargoutchk(fewest, most): raises unless the function was asked for that many outputs.

    nargoutchk(fewest, most, n) gives the message instead, as `nargchk` does.
    """
    if count:
        return _count_message("nargoutchk", "output", fewest, most, *count)
    if fault := _count_fault(_call_count("nargout"), fewest, most, "output", "nargoutchk"):
        raise OctaveError(f"nargoutchk: {fault.capitalize()}.")
    return None


@builtin
def nargchk(fewest: Value, most: Value, count: Value, *form: Value) -> Any:
    """nargchk(fewest, most, n): the message for a wrong count of arguments; empty if right."""
    return _count_message("nargchk", "input", fewest, most, count, *form)


@builtin
def isargout(positions: Value) -> Any:
    """isargout(k): whether the caller asked for output k. One dropped with `~` counts as asked."""
    return positions <= max(_call_count("nargout").real, 1)


@command
def print_usage() -> None:
    """print_usage(): raises the error for a wrong call of the running function."""
    frame = next(user_frames())
    if not Workspace(frame).is_function:
        raise OctaveError("print_usage: only valid inside functions", "Octave:invalid-context")
    raise invalid_call(octave_name(frame.f_code.co_name))


@builtin
def mfilename(option: Value | None = None) -> str:
    """mfilename(), mfilename("fullpath"), mfilename("fullpathext"): the running file's name."""
    file = functions.caller_file()
    form = "" if option is None else text_argument(option, "mfilename", "OPTION")
    if file is None:
        return ""
    path = os.path.abspath(file)
    if form == "fullpathext":
        return path
    return os.path.splitext(path if form == "fullpath" else os.path.basename(path))[0]

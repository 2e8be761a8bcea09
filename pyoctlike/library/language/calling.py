"""Functions and their arguments"""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument, text_argument
from pyoctlike.library.containers.cells import cell_of
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.records import counts_in_octave, record_of
from pyoctlike.runtime import functions
from pyoctlike.runtime.classes.dispatch import plain
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.loader import Script
from pyoctlike.runtime.table import find_builtin
from pyoctlike.runtime.toolboxes import available_record
from pyoctlike.runtime.workspace import is_set
from pyoctlike.runtime.written_source import written_outputs
from pyoctlike.values import (
    Anonymous,
    Cell,
    Handle,
    OctaveError,
    Scalar,
    Struct,
    Text,
    Value,
    colon,
    elements,
    handle_source,
    numbers,
    shape_of,
    stored,
    struct_array,
    unsupported,
)
from pyoctlike.values.calls import Call, counted_call, is_users_function
from pyoctlike.values.handles import captured_variables
from pyoctlike.values.names import octave_name
from pyoctlike.values.subscripts import folded


@builtin(keeps_sparse=True, effects="calls", traits="quoting", kernel="feval", numpy="feval")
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


@builtin(keeps_sparse=True, effects="calls")
def builtin_(name: Value, *arguments: Value, nargout: int) -> Any:
    """builtin(name, x, ...): calls a function, passing over the methods that overload it."""
    text = text_argument(name, "builtin", "function name (F)")
    if text == "end" and len(arguments) == 3:
        place, count = (integer_argument(each, "end") for each in arguments[1:])
        return folded(shape_of(arguments[0]), count)[place - 1]
    found = (available_record(text) and find_builtin(text)) or plain(functions.find(text))
    if found is None:
        raise OctaveError(f"builtin: lookup for symbol '{text}' failed")
    return found(*arguments, nargout=nargout)


def _handle(function: Value, caller: str) -> Handle:
    if not isinstance(function, Handle):
        raise OctaveError(f"{caller}: FCN_HANDLE argument must be a valid function handle")
    return function


@builtin(numpy="func2str")
def func2str(function: Value) -> str:
    """func2str(f): the name or the text of a function handle."""
    return handle_source(_handle(function, "func2str"))


@builtin
def functions_(function: Value) -> Struct:
    """functions(f): a struct that describes a function handle."""
    handle = _handle(function, "functions")
    if not isinstance(handle, Anonymous):
        name = handle_source(handle)
        file = "" if "." in name else getattr(handle._function, "file", "")
        return Struct({"function": name, "type": "simple", "file": file})
    captured = sorted(captured_variables(handle).items())
    workspace = Struct(
        {
            octave_name(key): value
            for key, value in captured
            if is_set(value) and isinstance(value, Value | float | int | complex | str)
        }
    )
    described = {"function": handle_source(handle), "type": "anonymous", "file": ""}
    return Struct({**described, "workspace": Cell([workspace]), "within_file_path": ""})


def _declared_count(function: Value, caller: str) -> int:
    """Of the parameters, for `nargin`, or of the outputs, for `nargout`."""
    while isinstance(function, Handle) and isinstance(function._function, Handle):
        function = function._function
    if isinstance(function, Anonymous):
        return _count(function._declared_parameters()) if caller == "nargin" else -1
    if isinstance(function, Handle) and is_users_function(plain(function._function)):
        found = plain(function._function)
    else:
        name = (
            handle_source(function)
            if isinstance(function, Handle)
            else text_argument(function, caller)
        )
        if (found := plain(functions.find(name))) is None:
            if isinstance(function, Handle):
                raise OctaveError(f"{caller}: FCN must be a string or function handle")
            raise OctaveError(f"{caller}: invalid function name: {name}")
        if not is_users_function(found):
            return _library_count(name, found, caller)
    if caller == "nargout" and not hasattr(found, "outputs"):
        return _count(written_outputs(found.__wrapped__.__code__))
    return _count(found.parameters if caller == "nargin" else found.outputs)


def _library_count(name: str, found: object, caller: str) -> int:
    kind = "built-in function"
    if isinstance(found, Script):
        kind = "user-defined script"
    elif hasattr(found, "octave_class") or hasattr(found, "defines"):
        kind = "<unknown type>"
    elif counts := counts_in_octave(name):
        return counts[caller == "nargout"]
    elif (record := record_of(name)) and record.package:
        raise unsupported(f"{caller} of the library's function '{name}'")
    side = "input" if caller == "nargin" else "output"
    raise OctaveError(f"{caller}: number of {side} arguments unavailable for {kind} objects")


def _count(names: Sequence[str]) -> int:
    return -len(names) if names and names[-1] in ("varargin", "varargout") else len(names)


def _call() -> Call:
    return caller_workspace().call or counted_call(0, 0)


@builtin(result="count", effects="counts", numpy="nargin")
def nargin(function: Value | None = None) -> Any:
    """nargin(f): how many parameters a function has; negative if the last is `varargin`."""
    return _call().nargin if function is None else _declared_count(function, "nargin")


@builtin(result="count", effects="counts", numpy="nargout")
def nargout_(function: Value | None = None) -> Any:
    """nargout(f): how many outputs a function has; negative if the last is `varargout`."""
    return _call().nargout if function is None else _declared_count(function, "nargout")


def _count_fault(count: float, fewest: Value, most: Value, side: str, caller: str) -> str:
    low, high = (number_argument(each, caller) for each in (fewest, most))
    if low > high:
        raise OctaveError(f"{caller}: MINARGS must be <= MAXARGS")
    if low <= count <= high:
        return ""
    return f"{'not enough' if count < low else 'too many'} {side} arguments"


@command(effects="counts", numpy="nothing")
def narginchk(fewest: Value, most: Value) -> None:
    """narginchk(fewest, most): raises unless the function got that many arguments."""
    if fault := _count_fault(_call().nargin, fewest, most, "input", "narginchk"):
        raise OctaveError(f"narginchk: {fault}")


def _count_message(caller: str, side: str, *arguments: Value) -> Any:
    fewest, most, count, *form = arguments
    fault = _count_fault(number_argument(count, caller), fewest, most, side, caller)
    if not form or str(form[0]) == "string":
        return fault
    identifier = f"Octave:{caller}:" + fault.replace(" arguments", "s").replace(" ", "-")
    records = [{"message": fault, "identifier": identifier}] if fault else []
    return struct_array(records, (len(records), 1), ["message", "identifier"])


@command(effects="counts")
def nargoutchk(fewest: Value, most: Value, *count: Value) -> Any:
    """nargoutchk(fewest, most): raises unless the function was asked for that many outputs.

    nargoutchk(fewest, most, n) gives the message instead, as `nargchk` does.
    """
    if count:
        return _count_message("nargoutchk", "output", fewest, most, *count)
    if fault := _count_fault(_call().nargout, fewest, most, "output", "nargoutchk"):
        raise OctaveError(f"nargoutchk: {fault.capitalize()}.")
    return None


@builtin
def nargchk(fewest: Value, most: Value, count: Value, *form: Value) -> Any:
    """nargchk(fewest, most, n): the message for a wrong count of arguments; empty if right."""
    return _count_message("nargchk", "input", fewest, most, count, *form)


@builtin(effects="counts")
def isargout(positions: Value) -> Any:
    """isargout(k): whether the caller asked for output k, and does not drop it with `~`."""
    call = caller_workspace().call
    if call is None:
        raise OctaveError("isargout: invalid use at top level")
    if type(positions) is Scalar and (place := positions.real) >= 1 and place.is_integer():
        return place <= max(call.nargout, 1) and place - 1 not in getattr(call.asked, "ignored", ())
    wanted = numbers(positions)
    if (wanted < 1).any() or (wanted % 1).any():
        raise OctaveError("isargout: K must be a positive integer")
    return (wanted <= max(call.nargout, 1)) & ~np.isin(
        wanted - 1, getattr(call.asked, "ignored", ())
    )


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


@builtin(effects="inspects")
def parseparams(arguments: Value, *defaults: Value) -> Result:
    """[plain, options] = parseparams(args): a cell of arguments, split at its first string.

    [plain, a, ...] = parseparams(args, "a", default, ...) gives the value of each option.
    """
    if not isinstance(arguments, Cell):
        raise OctaveError("parseparams: PARAMS must be a cell array")
    items = list(elements(arguments))
    split = next((at for at, each in enumerate(items) if isinstance(each, Text)), len(items))
    plain_ones = arguments if split == len(items) else stored(arguments[colon(1, split)])
    if not defaults:
        rest = (
            cell_of([], (0, 0))
            if split == len(items)
            else stored(arguments[colon(split + 1, len(items))])
        )
        return plain_ones, rest
    if len(defaults) % 2:
        raise OctaveError("parseparams: needs odd number of arguments")
    names = [text_argument(each, "parseparams", "NAME").lower() for each in defaults[::2]]
    chosen, options = list(defaults[1::2]), items[split:]
    caller = caller_workspace().function_name or "parseparams"
    if len(options) % 2 or not all(isinstance(each, Text) for each in options[::2]):
        raise OctaveError(f"{caller}: options must be given as name-value pairs")
    for name, value in zip(options[::2], options[1::2], strict=True):
        if str(name).lower() not in names:
            raise OctaveError(f"{caller}: unrecognized option: {name}")
        chosen[names.index(str(name).lower())] = stored(value)
    return plain_ones, *chosen

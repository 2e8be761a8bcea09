"""Applying a function to each element."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from operator import attrgetter
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.containers.cells import single_elements
from pyoctlike.library.containers.structs import cell2struct, fieldnames, struct2cell
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime import functions, table
from pyoctlike.runtime.failures import note_caught
from pyoctlike.values import (
    Cell,
    Diagonal,
    DoubleQuoted,
    Handle,
    Instance,
    Logical,
    Matrix,
    Object,
    OctaveError,
    Scalar,
    Sparse,
    Struct,
    Text,
    Value,
    cast,
    class_of,
    concatenate,
    elements,
    field_names,
    from_array,
    full_value,
    has_numbers,
    invalid_call,
    like,
    numbers,
    operators,
    shape_of,
    size_text,
    with_dimensions,
)
from pyoctlike.values.array_types import Elements
from pyoctlike.values.calls import Callee, Function, is_users_function
from pyoctlike.values.scalar import bare, boxed

_PLAIN_ARRAYS = {Matrix, Text, DoubleQuoted, Cell}


def _error(caller: str, problem: str, kind: str = "fun-call") -> OctaveError:
    """Only arrayfun's errors have identifiers."""
    return OctaveError(f"{caller}: {problem}", f"Octave:invalid-{kind}" * (caller == "arrayfun"))


def _size(value: Value) -> int:
    if type(value) in _PLAIN_ARRAYS:
        return value.array.size
    return 1 if type(value) is Scalar else prod(shape_of(value))


def _length(value: Value) -> int:
    if type(value) in _PLAIN_ARRAYS and len(array := value.array) == 1 and array.ndim == 2:
        return array.size
    shape = shape_of(value)
    return 0 if 0 in shape else max(shape)


# Questions that need no call: those that cellfun has always known by name, and the like.
_QUESTIONS: dict[str, tuple[Callable[[Value], Any], type]] = {
    "isempty": (lambda value: not _size(value), bool),
    "islogical": (lambda value: class_of(value) == "logical", bool),
    "ischar": (lambda value: isinstance(value, Text), bool),
    "isreal": (
        lambda value: not isinstance(value, Object) and value.array.dtype.kind not in "cO",
        bool,
    ),
    "length": (_length, float),
    "ndims": (lambda value: len(shape_of(value)), float),
    "numel": (_size, float),
    "prodofsize": (_size, float),
}
_OF_SIZE = ("isempty", "length", "ndims")
_OF_SIZES, _ARRAY_SIZE = ("isempty", "numel", "prodofsize"), attrgetter("array.size")
_OPERATORS = {
    **{"plus": "+", "minus": "-", "times": ".*", "rdivide": "./", "ldivide": ".\\", "power": ".^"},
    **{"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "and": "&", "or": "|"},
}
_BROADCASTING = {"max", "min", "atan2", "hypot", "mod", "rem", "xor"}


def function_argument(function: Value, caller: str) -> Function:
    """A handle, a function's name, or the text of an expression in x."""
    if isinstance(function, Handle):
        return function
    if not isinstance(function, Text):
        raise _error(caller, "argument NAME must be a string or function handle")
    name = str(function)
    if not name.replace(".", "_").isidentifier():
        maker = "str2func" if name.startswith("@") else "inline"
        return functions.require(maker)(function)
    found = functions.find(name)
    if found is None:
        raise _error(caller, f"invalid function NAME: {name}", "input-arg")
    return found


def _builtin_name(function: object) -> str | None:
    """The name of the builtin that `function` calls, unless a user's function hides it."""
    if type(function) is Handle:
        function = function._function
    name = getattr(function, "octave_name", None)
    if name is None or is_users_function(function):
        return None
    own = table.find_builtin(name)
    return name if own is not None and (own is function or own is functions.find(name)) else None


def _split_options(arguments: Sequence[Value], caller: str) -> tuple[Sequence[Value], bool, Any]:
    is_uniform, on_error = True, None
    while len(arguments) > 2 and isinstance(arguments[-2], Text):
        option = str(arguments[-2])
        if len(option) > 1 and "uniformoutput".startswith(option.lower()):
            is_uniform = bool(arguments[-1])
        elif len(option) > 1 and "errorhandler".startswith(option.lower()):
            on_error = function_argument(arguments[-1], caller)
        else:
            raise OctaveError(f"cellfun: unrecognized parameter {option}")
        arguments = arguments[:-2]
    return arguments, is_uniform, on_error


def _guarded(function: Callee, on_error: Function) -> Callee:
    count = 0

    def call(*arguments: object, nargout: int = 1) -> object:
        nonlocal count
        count += 1
        try:
            return function(*arguments, nargout=nargout)
        except Exception as exception:
            error = note_caught(exception)
            details = Struct(identifier=error.identifier, message=error.message, index=count)
        return on_error(details, *arguments, nargout=nargout)

    return call


def _as_array(results: Sequence[Any], shape: Sequence[int], caller: str) -> Elements | Value:
    kinds = set(map(type, results))
    if kinds <= {Scalar} or kinds == {Logical}:
        array = np.array([each.real for each in results], bool if Logical in kinds else float)
        return array.reshape(shape, order="F")
    if any(_size(result) != 1 or isinstance(result, Object) for result in results):
        raise _error(caller, "all values must be scalars when UniformOutput = true")
    first = results[0]
    if not all(has_numbers(each) or isinstance(each, Sparse) for each in results):
        joined = first.copy()
        for at, result in enumerate(results[1:], 2):
            joined[at] = result
        return like(joined, joined.array.reshape(shape, order="F"))
    # The first result decides the class.
    dtype = first.array.real.dtype
    column = np.concatenate([cast(full_value(each).array, dtype) for each in results])
    array = column.reshape(shape, order="F")
    if isinstance(first, Sparse):
        from pyoctlike.values.sparse import adopt

        return adopt(array)
    return like(first, array)


def _apply(
    caller: str,
    function: Callee,
    columns: Sequence[Sequence[Value]],
    shape: Sequence[int],
    options: tuple[bool, Any],
    nargout: int,
) -> Any:
    """Calls `function` on each row of arguments, and gathers each output in an array."""
    is_uniform, on_error = options
    if on_error is not None:
        function = _guarded(function, on_error)
    if len(columns) < 3 and nargout == 1 and type(nargout) is int and isinstance(function, Handle):
        direct = function._call2 if columns[1:] else function._call1
        results = list(map(boxed, map(direct, *(map(bare, each) for each in columns))))
    elif len(columns) == 1:
        results = [function(argument, nargout=nargout) for argument in columns[0]]
    else:
        results = [function(*row, nargout=nargout) for row in zip(*columns, strict=True)]
    if type(None) in map(type, results):
        if nargout:
            raise _error(caller, "function returned fewer than nargout values")
        if all(result is None for result in results):
            return None
        if is_uniform:
            raise _error(caller, "function returned fewer than nargout values")
        results = [np.zeros((0, 0)) if result is None else result for result in results]
    outputs = [results] if nargout < 2 else [[r[at] for r in results] for at in range(nargout)]
    return tuple(
        _as_array(output, shape, caller) if is_uniform else Cell(output, shape)
        for output in outputs
    )


def _in_step(
    caller: str, inputs: Sequence[Value], split: Callable[[Any], list[Value]]
) -> tuple[list[list[Value]], tuple[int, ...]]:
    """The elements of each input, with a single one repeated, and their common shape."""
    shape: tuple[int, ...] = (1, 1)
    for each in inputs:
        if (own := shape_of(each)) == (1, 1):
            continue
        if shape not in ((1, 1), own):
            raise _error(caller, "dimensions mismatch", "input-arg")
        shape = own
    columns = [split(each) for each in inputs]
    return [column * prod(shape) if len(column) == 1 else column for column in columns], shape


def _question(name: str | None, extra: Sequence[Value]) -> Any:
    if name == "size" and len(extra) == 1 and not isinstance(extra[0], Cell):
        axis = integer_argument(extra[0], "cellfun", "K") - 1
        if axis < 0:
            raise OctaveError("cellfun: K must be a positive integer")
        return lambda value: (*shape_of(value)[axis:], 1)[0], float
    if name == "isclass" and len(extra) == 1:
        wanted = text_argument(extra[0], "cellfun")
        return lambda value: class_of(value) == wanted, bool
    return None if extra else _QUESTIONS.get(name or "")


@builtin(effects="calls", numpy="applied")
def cellfun(function: Value, source: Value, *rest: Value, nargout: int) -> Result:
    """cellfun(f, c, ..., "UniformOutput", false, "ErrorHandler", h): f of each cell's contents."""
    if not isinstance(source, Cell):
        raise OctaveError("cellfun: C must be a cell array")
    name = str(function) if isinstance(function, Text) else _builtin_name(function)
    # Asked by name, a question ignores any options.
    is_legacy = isinstance(function, Text) and name in _QUESTIONS and name != "ischar"
    is_plain = is_legacy or source.array.size or name in ("size", "isclass")
    if (
        not isinstance(function, Text)
        and name in _OF_SIZE
        and Instance in map(type, source.array.flat)
    ):
        is_plain = False  # Its class may have a size of its own.
    if nargout < 2 and is_plain and (question := _question(name, () if is_legacy else rest)):
        answer, dtype = question
        items = elements(source)
        if name in _OF_SIZES and _PLAIN_ARRAYS.issuperset(map(type, items)):
            sizes = np.fromiter(map(_ARRAY_SIZE, items), np.intp, len(items))
            answers = sizes == 0 if name == "isempty" else sizes.astype(float)
        else:
            answers = np.fromiter(map(answer, items), dtype, len(items))
        return answers.reshape(source.array.shape, order="F")
    inputs, is_uniform, on_error = _split_options((source, *rest), "cellfun")
    if not all(isinstance(each, Cell) for each in inputs):
        raise OctaveError("cellfun: C must be a cell array")
    columns, shape = _in_step("cellfun", inputs, elements)
    callee = function_argument(function, "cellfun")
    return _apply("cellfun", callee, columns, shape, (is_uniform, on_error), nargout)


@builtin(keeps_sparse=True, effects="calls", numpy="applied")
def arrayfun(function: Value, source: Value, *rest: Value, nargout: int) -> Result:
    """arrayfun(f, a, ..., "UniformOutput", false, "ErrorHandler", h): f of each element."""
    inputs, is_uniform, on_error = _split_options((source, *rest), "arrayfun")
    columns, shape = _in_step("arrayfun", inputs, single_elements)
    callee = function_argument(function, "arrayfun")
    return _apply("arrayfun", callee, columns, shape, (is_uniform, on_error), nargout)


@builtin(effects="calls")
def structfun(function: Value, source: Value, *rest: Value, nargout: int) -> Result:
    """structfun(f, s, "UniformOutput", false, "ErrorHandler", h): f of each field of a struct."""
    if not isinstance(source, Struct):
        raise OctaveError("structfun: S must be a struct")
    inputs, is_uniform, on_error = _split_options((source, *rest), "structfun")
    if len(inputs) > 1:
        raise OctaveError("structfun: invalid options")
    if not nargout and not field_names(source):
        return None
    contents = struct2cell(source)
    callee = function_argument(function, "cellfun")
    shape = contents.array.shape
    outputs = _apply(
        "cellfun", callee, [elements(contents)], shape, (is_uniform, on_error), nargout
    )
    if is_uniform or outputs is None:
        return outputs
    return tuple(cell2struct(each, fieldnames(source)) for each in outputs)


@builtin(effects="calls", kernel="bsxfun", numpy="bsxfun")
def bsxfun(function: Value, left: Value, right: Value) -> Result:
    """bsxfun(f, a, b): f(a, b) by columns, with dimensions of length 1 repeated to match."""
    if not isinstance(function, Handle | Text):
        raise OctaveError("bsxfun: F must be a string or function handle")
    callee = function_argument(function, "bsxfun")
    a, b = shape_of(left), shape_of(right)
    name = _builtin_name(callee)
    for m, n in zip(a, b, strict=False):
        if m != n and m != 1 and n != 1:
            sizes = f"nonconformant dimensions: {size_text(a)} and {size_text(b)}"
            problem = sizes if name in _OPERATORS else "dimensions of A and B must match"
            raise OctaveError(f"bsxfun: {problem}")
    if name in _OPERATORS:
        # The operators themselves do not repeat a vector to match a diagonal matrix.
        sides = (Matrix.of(x.array) if type(x) is Diagonal and a != b else x for x in (left, right))
        return operators.binary(_OPERATORS[name], *sides)
    if name in _BROADCASTING or a == b or (1, 1) in (a, b):
        return callee(left, right, nargout=1)
    return _by_columns(callee, left, right)


def _by_columns(function: Function, left: Value, right: Value) -> Elements | Value:
    count = max(left.array.ndim, right.array.ndim)
    a, b = with_dimensions(left.array, count), with_dimensions(right.array, count)
    shape = np.broadcast_shapes(a.shape, b.shape)
    a, b = (np.broadcast_to(each, (len(each), *shape[1:])).T for each in (a, b))
    columns = [
        function(like(left, a[at][:, None]), like(right, b[at][:, None]), nargout=1)
        for at in product(*map(range, shape[:0:-1]))
    ]
    if not columns:
        # Only a trial tells the class.
        trial = function(
            *(like(x, np.zeros((0, 1), x.array.dtype)) for x in (left, right)), nargout=1
        )
        return np.zeros(shape, trial.array.dtype)
    if any(_size(column) != shape[0] or not has_numbers(column) for column in columns):
        raise OctaveError("bsxfun: inconsistent output dimensions")
    joined = concatenate(1, [like(each, each.array.reshape(-1, 1)) for each in columns])
    return from_array(joined.array.reshape(shape, order="F"))


@builtin(keeps_sparse=True)
def nthargout(which: Value, second: Value, *rest: Value) -> Value:
    """nthargout(n, f, ...), nthargout(n, total, f, ...): output n of f(...); several in a cell."""
    wanted = numbers(which, "nthargout").real.ravel(order="F")
    if not wanted.size or (wanted % 1).any() or wanted.min() < 1:
        raise OctaveError("nthargout: N and NTOT must be positive integers")
    if isinstance(second, Handle | Text):
        total, function, arguments = int(wanted.max(initial=0)), second, rest
    elif rest and has_numbers(second) and isinstance(rest[0], Handle | Text):
        total, function, arguments = integer_argument(second, "nthargout"), rest[0], rest[1:]
    else:
        raise invalid_call("nthargout")
    if wanted.max() > total:
        raise OctaveError("nthargout: N must not exceed NTOT")
    outputs = function_argument(function, "nthargout")(*arguments, nargout=total)
    picked = [outputs[int(at) - 1] if total > 1 else outputs for at in wanted]
    return picked[0] if len(picked) == 1 else Cell(picked)

"""The helpers that compiled code calls. Their names there start with an underscore."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Iterable, Sequence
from types import MethodType
from typing import Any, NoReturn

import numpy as np

from pyoctlike.backends.bytecode.program import Constant
from pyoctlike.runtime import statements
from pyoctlike.runtime.calls import anonymous_maker, outputs
from pyoctlike.runtime.loops import Loop, Recursion, Run
from pyoctlike.runtime.probing import probe_at
from pyoctlike.runtime.workspace import Held, OpenWorkspace, Variables, workspaces
from pyoctlike.values import (
    DTYPES,
    FALSE,
    TRUE,
    Cell,
    DoubleQuoted,
    Instance,
    Matrix,
    OctaveError,
    Scalar,
    Struct,
    Text,
    Unset,
    Value,
    ValueList,
    cells,
    from_array,
    like,
    mat,
    method_handle,
    paths,
    ranges,
    shape_of,
    stored,
    take,
    warn,
    wrap,
)
from pyoctlike.values.base import kept
from pyoctlike.values.calls import Function, Outputs, too_deep
from pyoctlike.values.chains import Chained
from pyoctlike.values.concatenation import appended
from pyoctlike.values.containers import dynamic_field_name
from pyoctlike.values.fast import arithmetic, read, write
from pyoctlike.values.fast.formulas import product_of, variants_of
from pyoctlike.values.scalar import bare, boxed

# What open code gives when it ends at a `return`.
RETURNED = object()
# A lone `:` as an argument, which is known by its array.
_COLON = Text.of(Text(":").array.copy())


def make_constant(constant: Constant, names: Variables) -> object:
    match constant:
        case ("text", text, is_double_quoted):
            return DoubleQuoted(text) if is_double_quoted else Text(text)
        case ("matrix", rows, data):
            array = np.frombuffer(data, "<f8").reshape(rows, -1 if rows else 0)
            return Matrix.of(np.array(array, np.float64, order="F"))
        case ("integer", class_name, number):
            limits = np.iinfo(DTYPES[class_name])
            return from_array(np.array([[min(max(number, limits.min), limits.max)]], limits.dtype))
        case ("imaginary", number):
            return bare(from_array(np.array([[complex(0, number)]])))
        case ("formula", formula):
            return variants_of(formula)
        case ("probe", file, number):
            return probe_at((file, number))
        case ("loop", place, line, variables, is_hopeless):
            return Loop(names, place, line, variables, is_hopeless)
        case ("recursion", place, line, variables):
            return Recursion(names, place, line, variables)
        case ("outputs", count, ignored):
            return Outputs(count, ignored)
    return anonymous_maker(names, *constant[1:])


# Calls


def _spreading(function: Any, *arguments: Any) -> Held:
    """A call for one output, where an argument may be a list of values."""
    given = [bare(v) for each in arguments for v in (each if type(each) is ValueList else (each,))]
    return function._call(*given)


def _spreading1(function: Any, a: Any) -> Held:
    return _spreading(function, a) if type(a) is ValueList else function._call1(a)


def _spreading2(function: Any, a: Any, b: Any) -> Held:
    if type(a) is ValueList or type(b) is ValueList:
        return _spreading(function, a, b)
    return function._call2(a, b)


def _ask(function: Function, nargout: int | None, *arguments: object) -> Any:
    return function(*arguments) if nargout is None else function(*arguments, nargout=nargout)


def _whole(source: Any) -> Held:
    """`source()`."""
    return bare(boxed(source)(nargout=1))


def _select(source: Any, bracket: str, key: Any, nargout: int | None) -> Any:
    """`source.key` or `source{key}`, which only an object can answer by `nargout`."""
    if isinstance(source, Chained):
        return source._select(((bracket, key),), nargout)
    return read.field(source, key) if bracket == "." else read.content(source, key)


def _class_query(name: str) -> Value:
    from pyoctlike.runtime.classes.meta import class_named

    return class_named(name)


def _is_omitted(argument: Held) -> bool:
    return type(argument) is Unset or (type(argument) is Text and argument.array is _COLON.array)


# Operators


def _not(value: Held) -> Any:
    return ~boxed(value)


def _decides(left: Any, decisive: bool) -> bool:
    """Whether the left side of a condition's `&` or `|` is one element that decides it."""
    return shape_of(wrap(left)) == (1, 1) and bool(left) is decisive


def _combined(operator: str, left: Any, right: Any) -> Any:
    if shape_of(left := wrap(left)) == (1, 1):
        return bool(right)
    return left & right if operator == "&" else left | right


def _side_by_side(head: Any, tail: Any) -> Any:
    joined = appended(head, tail, 1)
    return mat([head, tail]) if joined is None else joined


def _filled_table(
    numbers: Matrix, places: Matrix, variables: Sequence[Any], functions: Sequence[Any]
) -> Value:
    """Long brackets with names in them. Where `places` has k or -k, the k-th name or its negative
    stands in place of a number. A name without a value is a call, each time that it stands there.
    """
    codes = places.array.astype(np.intp)
    if all(type(each) is float for each in variables):
        values = np.array([0.0, *variables, *(-each for each in reversed(variables))])
        return from_array(np.asfortranarray(np.where(codes, values[codes], numbers.array)))

    def named(code: int) -> Held:
        value = variables[abs(code) - 1]
        if value is None or type(value) is Unset:
            value = functions[abs(code) - 1]._call0()
        return value if code > 0 else -value

    rows = zip(codes.tolist(), numbers.array.tolist(), strict=True)
    return mat(*([named(k) if k else x for k, x in zip(*row, strict=True)] for row in rows))


# Assignments


def _owned(value: Held) -> Value:
    return boxed(value).copy()


def _set_field(box: Value, name: str, value: Held) -> None:
    if type(box) is Struct:
        paths.write_field(box, name, value)
    else:
        paths.write(box, ((".", name),), stored(value))


def _count_places(*targets: Sequence[object] | bool) -> int:
    """A target is its places, or else whether its one output is kept."""
    count, ignored = 0, []
    for each in targets:
        if each is False:
            ignored.append(count)
        count += 1 if isinstance(each, bool) else len(each)
    return Outputs(count, tuple(ignored)) if ignored else count


def _listed(count: int, given: Any) -> list[Any]:
    """The outputs, last first."""
    if type(given) is not tuple:
        given = take(count, given)
    return list(map(bare, reversed(given))) if count > 1 else [] if given is None else [bare(given)]


def _write_each(box: Value, path: paths.Steps, places: list[paths.Steps], given: list[Any]) -> None:
    for place in places or paths.optional_target(path, bool(given)):
        paths.write(box, place, stored(given.pop()))


# Statements


class _NoColumns(list[Held]):
    """What a loop walks that has no iterations. Its variable gets `empty`."""

    __slots__ = ("empty",)

    def __init__(self, empty: Value) -> None:
        self.empty = empty


def _steps(*limits: Any) -> Iterable[Held]:
    return ranges.whole_steps(*limits) or _columns(ranges.colon(*limits))


def _columns(value: Held) -> Iterable[Held]:
    if type(value) is ValueList:
        return ranges.each(value)
    array = boxed(value)
    if type(array) is ranges.Range:
        return iter(array) if ranges.range_parts(array)[3] else _NoColumns(array)
    rows, *others = shape_of(array)
    if 0 in others:
        return _NoColumns(like(array, array.array.reshape(rows, 0)) if others[1:] else array)
    return map(bare, ranges.each(array))


def _show(name: str, value: Held) -> None:
    statements.display(name, value)


def _show_answer(result: Any) -> Any:
    for value in statements.values_of(result):
        statements.display("ans", value)
    return result


def _answer(result: Any, before: Held) -> Held:
    """The new `ans`."""
    if result is None:
        return before
    return bare([before, *result][-1] if type(result) is ValueList else result)


def _running() -> OpenWorkspace:
    running = workspaces().running
    assert running is not None
    return running


def _declare_global(name: str) -> bool:
    return _running().link_global(name)


def _declare_persistent(name: str) -> bool:
    running = _running()
    if running.persistents is None:
        warn("ignoring persistent declaration outside a function")
        return False
    return running.link(name, running.persistents)


def _fail(message: str) -> NoReturn:
    raise OctaveError(message)


def _count_sole_references() -> tuple[int, int]:
    """What the count is for a value that only a local, or only a global, holds."""
    local, table = object(), {"count": sys.getrefcount, "variable": object()}
    return sys.getrefcount((local,)[0]), eval("count(variable)", table)


def _named(module: object, names: str) -> dict[str, Callable[..., Any]]:
    return {f"_{name}": getattr(module, name) for name in names.split()}


_READS = """assigned block column_of content contents element element_at element_in extent field
    part record_field row_of"""
_OPERATORS = "ctranspose ldivide mldivide mpower mrdivide mtimes power rdivide times transpose"
_HELPERS = (
    *(_answer, _ask, _columns, _class_query, _combined, _count_places, _decides, _declare_global),
    *(
        _declare_persistent,
        _fail,
        _is_omitted,
        _listed,
        _select,
        _NoColumns,
        _not,
        _owned,
    ),
    *(_set_field, _show, _show_answer, _side_by_side, _spreading, _spreading1, _spreading2),
    *(_filled_table, _steps, _whole, _write_each),
)
NAMES: Variables = {
    **{each.__name__: each for each in _HELPERS},
    **_named(read, _READS),
    **_named(write, "push set_block set_element set_element_at set_element_in"),
    **_named(arithmetic, _OPERATORS),
    **_named(paths, "peek places write DELETE"),
    **_named(statements, "caught fields_of switch unsupported"),
    **_named(builtins, "Exception float type"),
    **dict(zip(("_SOLE_LOCAL", "_SOLE_GLOBAL"), _count_sole_references(), strict=True)),
    "_BOXES": frozenset({Matrix, Cell, Struct, Text, DoubleQuoted, Instance}),
    "_COLON": _COLON,
    "_FALSE": FALSE,
    "_Instance": Instance,
    "_RETURNED": RETURNED,
    "_Run": Run,
    "_Scalar": Scalar,
    "_TRUE": TRUE,
    "_Unset": Unset,
    "_bound": MethodType,
    "_boxed": boxed,
    "_cells": cells,
    "_colon": ranges.colon,
    "_field_name": dynamic_field_name,
    "_kept": kept,
    "_mat": mat,
    "_method_handle": method_handle,
    "_product_of": product_of,
    "_outputs": outputs,
    "_references": sys.getrefcount,
    "_stored": stored,
    "_too_deep": too_deep,
    # NumPy expects it of any frame.
    "__import__": builtins.__import__,
}

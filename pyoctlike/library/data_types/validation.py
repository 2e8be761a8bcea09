"""Checking a function's arguments."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import is_cellstr, number_argument, texts_argument
from pyoctlike.library.arrays.constructors import array_of, tiled
from pyoctlike.library.data_types.predicates import belongs_to, is_numeric, is_real
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.elements.common import SPARSE, is_vector_shape
from pyoctlike.values import (
    Cell,
    OctaveError,
    Sparse,
    Text,
    Value,
    aligned,
    class_of,
    elements,
    full_value,
    invalid_call,
    like,
    numbers,
    shape_of,
    size_text,
)
from pyoctlike.values.array_types import Floats, Mask

_OF_SHAPE: dict[str, Callable[[tuple[int, ...]], bool]] = {
    "2d": lambda shape: len(shape) == 2,
    "3d": lambda shape: len(shape) <= 3,
    "column": lambda shape: shape[1:] == (1,),
    "row": lambda shape: len(shape) == 2 and shape[0] == 1,
    "scalar": lambda shape: shape == (1, 1),
    "vector": is_vector_shape,
    "square": lambda shape: shape == (shape[0],) * 2,
    "nonempty": lambda shape: 0 not in shape,
}
_OF_VALUE: dict[str, Callable[[Value], bool]] = {
    "real": is_real,
    "nonsparse": lambda a: not isinstance(a, Sparse),
    "diag": lambda a: (
        is_numeric(a) and len(shape_of(a)) == 2 and not np.subtract(*a.array.nonzero()).any()
    ),
}
_OF_ELEMENTS: dict[str, Callable[[Floats], Mask]] = {
    "binary": lambda x: (x == 0) | (x == 1),
    "even": lambda x: x.real % 2 == 0,
    "odd": lambda x: x.real % 2 == 1,
    "integer": lambda x: x == np.round(x),
    "finite": np.isfinite,
    "nonnan": lambda x: x == x,
    "nonnegative": lambda x: ~(x < 0),
    "nonzero": lambda x: x != 0,
    "positive": lambda x: ~(x <= 0),
    "decreasing": lambda x: (x == x).all() & (x[1:] < x[:-1]).all(),
    "increasing": lambda x: (x == x).all() & (x[1:] > x[:-1]).all(),
    "nondecreasing": lambda x: (x == x).all() & (x[1:] >= x[:-1]).all(),
    "nonincreasing": lambda x: (x == x).all() & (x[1:] <= x[:-1]).all(),
}
_BOUNDS: dict[str, tuple[Callable[..., Mask], str, str]] = {
    ">": (operator.gt, "greater than", "greater"),
    ">=": (operator.ge, "greater than or equal to", "greater-equal"),
    "<": (operator.lt, "less than", "less"),
    "<=": (operator.le, "less than or equal to", "less-equal"),
}
_COUNTS: dict[str, tuple[Callable[[tuple[int, ...]], int], str, str]] = {
    "numel": (prod, "elements", "numel"),
    "ncols": (lambda shape: shape[1], "columns", "numcols"),
    "nrows": (lambda shape: shape[0], "rows", "numrows"),
    "ndims": (len, "dimensions", "numdims"),
}
_NAME = "validateattributes"


def _misuse(problem: str, kind: str = "invalid-input-arg") -> OctaveError:
    return OctaveError(f"{_NAME}: {problem}", f"Octave:{kind}")


def _subject(names: Sequence[Value]) -> str:
    """How the messages name the argument."""
    if not names:
        return "input"
    if not isinstance(names[0], Text):
        if not is_numeric(names[0]):
            raise _misuse("4th input argument must be ARG_IDX or FUNC_NAME")
        return f"input {number_argument(names[0], _NAME):g}"
    if len(names) == 1:
        return f"{names[0]}: input"
    if not isinstance(names[1], Text):
        raise _misuse("VAR_NAME must be a string", "invalid-type")
    place = f" (argument #{number_argument(names[2], _NAME):g})" if len(names) > 2 else ""
    return f"{names[0]}: {names[1]}{place}"


def _flat(a: Value) -> Any:
    return numbers(full_value(a), _NAME).ravel(order="F")


def _has(a: Value, attribute: str) -> bool:
    if attribute in _OF_SHAPE:
        return _OF_SHAPE[attribute](shape_of(a))
    if attribute in _OF_VALUE:
        return _OF_VALUE[attribute](a)
    if attribute in _OF_ELEMENTS:
        return bool(_OF_ELEMENTS[attribute](_flat(a)).all())
    raise _misuse(f"unknown ATTRIBUTE {attribute}")


def _check_against(a: Value, attribute: str, wanted: Value, subject: str) -> None:
    shape = shape_of(a)
    if attribute == "size":
        lengths = _flat(wanted)
        padded = shape + (1,) * (len(lengths) - len(shape))
        if len(lengths) != len(padded) or ((lengths != padded) & (lengths == lengths)).any():
            pattern = "x".join(f"{each:g}" if each == each else "N" for each in lengths)
            problem = f"must be of size {pattern} but was {size_text(shape)}"
            raise OctaveError(f"{subject} {problem}", "Octave:incorrect-size")
        return
    if attribute in _COUNTS:
        number = number_argument(wanted, _NAME, f'the value of "{attribute}"')
        count, things, kind = _COUNTS[attribute]
        if count(shape) != number:
            raise OctaveError(
                f"{subject} must have {number:g} {things}", f"Octave:incorrect-{kind}"
            )
        return
    compare, words, kind = _BOUNDS[attribute]
    limits = numbers(wanted, _NAME).real
    # Of a row of bounds, Octave asks only that one holds for all the elements.
    if not compare(*aligned(_flat(a)[:, None], limits, _NAME)).all(0).any():
        raise OctaveError(
            f"{subject} must be {words} {limits.flat[0]:f}", f"Octave:expected-{kind}"
        )


@command(**SPARSE)
def validateattributes(a: Value, classes: Value, attributes: Value, *names: Value) -> None:
    """validateattributes(a, classes, attributes, func_name, arg_name, arg_idx): checks a.

    It is an error if a is of none of the classes, or lacks an attribute such as "positive".
    """
    if len(names) > 3:
        raise invalid_call(_NAME)
    if not is_cellstr(classes):
        raise _misuse("CLASSES must be a cell array of strings", "invalid-type")
    if not isinstance(attributes, Cell):
        raise _misuse("ATTRIBUTES must be a cell array", "invalid-type")
    subject, allowed = _subject(names), sorted(texts_argument(classes, _NAME))
    if allowed and not any(belongs_to(a, name) for name in allowed):
        problem = f"must be of class:\n\n  {' '.join(allowed)}\n\nbut was of class {class_of(a)}"
        raise OctaveError(f"{subject} {problem}", "Octave:invalid-type")
    remaining = iter(elements(attributes))
    for item in remaining:
        attribute = str(item).lower() if isinstance(item, Text) else class_of(item)
        if attribute == "size" or attribute in _BOUNDS or attribute in _COUNTS:
            wanted = next(remaining, None)
            if wanted is None:
                raise _misuse(f'"{attribute}" must be followed by a value')
            _check_against(a, attribute, wanted, subject)
        elif not _has(a, attribute):
            raise OctaveError(f"{subject} must be {attribute}", f"Octave:expected-{attribute}")


@builtin
def common_size(a: Value, b: Value, *more: Value) -> Result:
    """[err, a, b, ...] = common_size(a, b, ...): scalars expanded to the others' size, or err 1."""
    given = (a, b, *more)
    shapes = set(map(shape_of, given)) - {(1, 1)}
    if len(shapes) != 1:
        return float(len(shapes) > 1), *given
    shape = shapes.pop()
    return 0.0, *(
        each if shape_of(each) == shape else like(each, tiled(array_of(each, "common_size"), shape))
        for each in given
    )

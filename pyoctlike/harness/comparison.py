"""How two answers, or two values, differ. Class, shape and values are each compared."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np

from pyoctlike.harness.jobs import Answer, Raised
from pyoctlike.harness.snapshot import (
    Array,
    CellArray,
    Description,
    Object,
    Shape,
    SparseArray,
    StructArray,
    is_caught_error,
    kind_of,
    size_of,
    text_from,
)

# A few hundred roundings in double precision, and a few dozen in single.
DOUBLE_TOLERANCE = 1e-13
SINGLE_TOLERANCE = 2e-6
SHOWN_ELEMENTS = 12
SHOWN_CHARACTERS = 200
_SYNTAX_ERROR = re.compile("parse error|syntax error")
_SYNTAX_ERROR_ID = "Octave:parse-error"
# We report an error's file and line beside its message, and do not quote Octave's manual in it.
_ASIDES = re.compile(r" near line \d+, column \d+|\.  Correct usage is:.*", re.DOTALL)


@dataclass(frozen=True)
class Tolerance:
    """`relative` is measured against the largest element. Errors under `absolute` count as 0."""

    relative: float = DOUBLE_TOLERANCE
    absolute: float = 0.0


@dataclass(frozen=True)
class Rules:
    tolerance: Tolerance = Tolerance()
    by_variable: Mapping[str, Tolerance] = field(default_factory=dict)
    messages: bool = True
    identifiers: bool = True


@dataclass(frozen=True)
class Difference:
    """One thing that differs: where, in what way, and what each side has there."""

    place: str
    aspect: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.place}: {self.aspect}\n  Octave: {self.expected}\n  Python: {self.actual}"


@dataclass
class Comparison:
    """The differences, and the error that came nearest to its tolerance, or furthest past it."""

    rules: Rules = Rules()
    differences: list[Difference] = field(default_factory=list)
    error: float = 0.0
    tolerance: float = DOUBLE_TOLERANCE

    def add_variable(self, name: str, expected: Description, actual: Description) -> None:
        tolerance = self.rules.by_variable.get(name, self.rules.tolerance)
        self._add_value(name, expected, actual, tolerance)

    def add_errors(self, place: str, expected: Raised | None, actual: Raised | None) -> None:
        if not _errors_agree(expected, actual, self.rules):
            self._differ(place, "what is raised", _show_error(expected), _show_error(actual))

    def _differ(self, place: str, aspect: str, expected: object, actual: object) -> None:
        self.differences.append(Difference(place, aspect, str(expected), str(actual)))

    def _add_value(
        self, place: str, expected: Description, actual: Description, tolerance: Tolerance
    ) -> None:
        if kind_of(expected) != kind_of(actual):
            self._differ(place, "class", summary(expected), summary(actual))
        elif not _shapes_agree(expected.shape, actual.shape):
            self._differ(place, "shape", summary(expected), summary(actual))
        elif (caught := _caught(expected)) and (also_caught := _caught(actual)):
            self.add_errors(place, caught, also_caught)
        elif isinstance(expected, Array | SparseArray):
            assert isinstance(actual, Array | SparseArray)
            self._add_elements(place, expected, actual, tolerance)
        elif _names(expected) != _names(actual):
            self._differ(place, "fields", _names(expected), _names(actual))
        else:
            actual_parts = parts_of(actual).values()
            for (step, part), other in zip(parts_of(expected).items(), actual_parts, strict=True):
                self._add_value(place + step, part, other, tolerance)

    def _add_elements(
        self,
        place: str,
        expected: Array | SparseArray,
        actual: Array | SparseArray,
        tolerance: Tolerance,
    ) -> None:
        positions, wanted, got = _aligned(expected, actual)
        errors = element_errors(wanted, got, tolerance.absolute)
        if not errors.any():
            return
        worst = int(errors.argmax())
        error = float(errors[worst])
        allowed = tolerance.relative
        if expected.class_name == "single":
            allowed = max(allowed, SINGLE_TOLERANCE)
        if error * self.tolerance >= self.error * allowed:
            self.error, self.tolerance = error, allowed
        if error <= allowed:
            return
        aspect, shown = "values", [summary(expected), summary(actual)]
        if math.isfinite(error):
            aspect += f", by {error:.2g} where {allowed:g} is allowed"
        if math.prod(expected.shape) > 1:
            where = _subscripts(worst if positions is None else positions[worst], expected.shape)
            aspect += f"; {np.count_nonzero(errors > allowed)} differ, the worst at ({where})"
            if expected.class_name != "char":
                if wanted.size > SHOWN_ELEMENTS:
                    shown = [f"{kind_of(each)} {size_of(each)}" for each in (expected, actual)]
                shown = [
                    f"{_number(wanted[worst])} in {shown[0]}",
                    f"{_number(got[worst])} in {shown[1]}",
                ]
        self._differ(place, aspect, *shown)


def compare_values(
    name: str, expected: Description, actual: Description, rules: Rules | None = None
) -> Comparison:
    comparison = _begin(rules)
    comparison.add_variable(name, expected, actual)
    return comparison


def compare_answers(expected: Answer, actual: Answer, rules: Rules | None = None) -> Comparison:
    """Compare the error, the printed text and the variables. Neither may have broken down."""
    comparison = _begin(rules)
    differences = comparison.differences
    comparison.add_errors("error", expected.error, actual.error)
    if expected.printed != actual.printed:
        differences.append(_first_printed_difference(expected.printed, actual.printed))
    stopped_apart = (expected.error is None) != (actual.error is None)
    for name in sorted({*expected.variables, *actual.variables}):
        pair = expected.variables.get(name), actual.variables.get(name)
        if pair[0] is not None and pair[1] is not None:
            comparison.add_variable(name, pair[0], pair[1])
        elif not stopped_apart:  # Otherwise the error explains every missing variable.
            sides = ["undefined" if value is None else summary(value) for value in pair]
            differences.append(Difference(name, "defined on one side only", *sides))
    return comparison


def element_errors(expected: np.ndarray, actual: np.ndarray, absolute: float = 0.0) -> np.ndarray:
    """Each element's error over the largest expected one. Inf marks an inexcusable one."""
    if expected.dtype.kind not in "fc":
        return np.where(expected == actual, 0.0, np.inf)
    wanted, got = (np.stack([side.real, side.imag]).astype(float) for side in (expected, actual))
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0.0)
    with np.errstate(all="ignore"):
        gaps = np.abs(wanted - got)
        agree = (wanted == got) | (np.isnan(wanted) & np.isnan(got)) | (gaps <= absolute)
        errors = np.where(agree, 0.0, gaps / scale)
    return np.where(np.isnan(errors), np.inf, errors).max(axis=0)


def summary(value: Description) -> str:
    """A value on one line."""
    heading = f"{kind_of(value)} {size_of(value)}"
    if isinstance(value, Array) and value.class_name == "char":
        rows = value.data if value.data.ndim == 2 else [value.data.ravel("F")]
        contents = "; ".join(repr(text_from(row.tobytes())) for row in rows[:SHOWN_ELEMENTS])
    elif isinstance(value, Array) and value.data.ndim == 2 and value.data.size <= SHOWN_ELEMENTS:
        lines = [" ".join(map(_number, row)) for row in value.data] if value.data.size else []
        contents = f"[{'; '.join(lines)}]"
    elif isinstance(value, Array | SparseArray):
        first = map(_number, value.data.ravel("F")[:SHOWN_ELEMENTS])
        contents = f"starting {' '.join(first)}"
    else:
        parts = list(parts_of(value).items())[:SHOWN_ELEMENTS]
        contents = "{" + ", ".join(f"{step} = {summary(part)}" for step, part in parts) + "}"
    return _shortened(f"{heading} {contents}")


def _begin(rules: Rules | None) -> Comparison:
    rules = rules or Rules()
    return Comparison(rules, tolerance=rules.tolerance.relative)


def _shortened(text: str) -> str:
    return text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "..."


def _number(element: np.generic) -> str:
    return str(int(element.item()) if element.dtype == bool else element).removesuffix(".0")


def _subscripts(position: int, shape: Shape) -> str:
    return ",".join(str(index + 1) for index in np.unravel_index(position, shape, order="F"))


def _shapes_agree(expected: Shape, actual: Shape) -> bool:
    if len(actual) == 1:
        return expected in ((*actual, 1), (1, *actual), actual) or actual[0] == 0 == min(expected)
    return expected == actual


def _names(value: Description) -> list[str]:
    if isinstance(value, StructArray):
        return list(value.fields)
    return list(value.properties) if isinstance(value, Object) else []


def parts_of(value: Description) -> dict[str, Description]:
    """What a container holds, by the index that reaches each part."""
    match value:
        case CellArray():
            return {f"{{{k}}}": item for k, item in enumerate(value.items, 1)}
        case StructArray():
            return {
                f"({k}).{name}" if len(items) > 1 else f".{name}": item
                for name, items in value.fields.items()
                for k, item in enumerate(items, 1)
            }
        case Object():
            return {f".{name}": item for name, item in value.properties.items()}
    return {}


def _aligned(
    expected: Array | SparseArray, actual: Array | SparseArray
) -> tuple[np.ndarray | None, np.ndarray, np.ndarray]:
    """Both sides' elements in column order. For sparse ones, those that either stores."""
    if isinstance(expected, Array) or isinstance(actual, Array):
        return None, expected.data.ravel("F"), actual.data.ravel("F")
    positions = np.union1d(expected.positions, actual.positions)
    wanted, got = np.zeros((2, positions.size), expected.data.dtype)
    wanted[np.searchsorted(positions, expected.positions)] = expected.data
    got[np.searchsorted(positions, actual.positions)] = actual.data
    return positions, wanted, got


def _errors_agree(expected: Raised | None, actual: Raised | None, rules: Rules) -> bool:
    if expected is None or actual is None:
        return expected is actual
    if rules.identifiers and _SYNTAX_ERROR.match(expected.message):
        # Ours says more than Octave's does, and Octave's names a scratch file.
        return bool(_SYNTAX_ERROR.search(actual.message)) or actual.identifier == _SYNTAX_ERROR_ID
    messages = {_ASIDES.sub("", error.message) for error in (expected, actual)}
    return (not rules.identifiers or expected.identifier == actual.identifier) and (
        not rules.messages or len(messages) == 1
    )


def _caught(value: Description) -> Raised | None:
    if not is_caught_error(value):
        return None
    parts = [parts_of(value)[step] for step in (".identifier", ".message")]
    texts = [part.data for part in parts if isinstance(part, Array) and part.class_name == "char"]
    return Raised(*(text_from(text.tobytes()) for text in texts)) if len(texts) == 2 else None


def _show_error(error: Raised | None) -> str:
    return "no error" if error is None else f"{error.message!r}, identifier {error.identifier!r}"


def _first_printed_difference(expected: str, actual: str) -> Difference:
    def lines(text: str) -> Sequence[str]:
        return re.findall(r"[^\n]*\n|[^\n]+", text)

    pairs = enumerate(zip_longest(lines(expected), lines(actual)), 1)
    number, pair = next((number, pair) for number, pair in pairs if pair[0] != pair[1])
    shown = ["(nothing more)" if line is None else _shortened(repr(line)) for line in pair]
    return Difference("printed text", f"first differs in line {number}", *shown)

"""The usual ways in which a port's interface departs from its original's, as tables."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.loading import Callee
from pyoctlike.harness.check.matching import ABSENT, fitted, is_numeric, is_vector, is_whole
from pyoctlike.harness.check.port_files import Definition
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.snapshot import Array, Description

LABELS, FEWER_OUTPUTS = "labels from 0", "fewer outputs"
PARAMETER, GLOBAL, ATTRIBUTE = "", "the global ", "self."


class Form(NamedTuple):
    """Another form for the arrays that it `fits`. A `doubtful` one can also be a port's bug."""

    fits: Callable[[np.ndarray], bool]
    make: Callable[[np.ndarray], object]
    doubtful: bool = False
    # Whether it goes for all the arguments that it fits at once.
    together: bool = False
    # It changes what `*` or `mean` does, so the port's file must name one of these.
    library: tuple[str, ...] = ()
    # Whether it can be a bug too, where the function gives a wrong answer without it, and no error.
    doubtful_if_silent: bool = False


def _is_table(data: np.ndarray) -> bool:
    return data.ndim == 2 and data.size > 1


def _is_line(data: np.ndarray) -> bool:
    return data.size > 1 and is_vector(data.shape)


def _has_ones(data: np.ndarray) -> bool:
    return _is_table(data) and data.shape[1] > 1 and bool((data[:, 0] == 1).all())


def _with_ones(data: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(data)), data])


def _as_pandas(data: np.ndarray) -> object:
    return getattr(import_module("pandas"), "Series" if data.ndim == 1 else "DataFrame")(data)


def _library_form(make: Callable[[np.ndarray], object], *names: str) -> Form:
    return Form(_is_table, make, together=True, library=names, doubtful_if_silent=True)


ARGUMENT_FORMS = {
    "NumPy scalar": Form(lambda x: x.size == 1, lambda x: x[()], together=True),
    LABELS: Form(lambda x: x.size > 1 and is_whole(x) and x.min() > 0, lambda x: x - 1, True),
    "row": Form(_is_line, lambda x: x.reshape(1, -1)),
    "without the ones": Form(_has_ones, lambda x: x[..., 1:], doubtful_if_silent=True),
    "with the ones": Form(lambda x: _is_table(x) and not _has_ones(x), _with_ones, True),
    "transposed": Form(lambda x: _is_table(x) and not _is_line(x), np.transpose, True),
    "np.matrix": _library_form(np.asmatrix, "matrix", "mat", "asmatrix"),
    "pandas": _library_form(_as_pandas, "pandas"),
}
# These lead back, from the port's result to Octave's. The first that fits the shape is taken.
RESULT_FORMS = {
    "": Form(lambda x: True, lambda x: x),
    "row or column": Form(_is_line, np.ravel),
    "only the diagonal": Form(lambda x: x.ndim == 1, np.diag),
    LABELS: Form(is_whole, lambda x: (x.ravel() if _is_line(x) else x) + 1, True),
    "without the ones": Form(lambda x: x.ndim == 2, _with_ones, True),
    "transposed": Form(_is_table, np.transpose, True),
}
DOUBTFUL = frozenset(
    name
    for name, form in (*ARGUMENT_FORMS.items(), *RESULT_FORMS.items())
    if form.doubtful or form.doubtful_if_silent
) | {FEWER_OUTPUTS}


class Slot(NamedTuple):
    """Where a function takes a value from."""

    name: str
    kind: str = PARAMETER


@dataclass(frozen=True)
class Argument:
    at: int


@dataclass(frozen=True)
class Size:
    at: int
    axis: int
    less: int = 0


# A Definition stands for another of the port's functions.
Filler = Argument | Size | Definition | float
Wiring = tuple[tuple[Slot, Filler], ...]


class Pick(NamedTuple):
    """Octave's output `at` is the port's result number `result`, in one of RESULT_FORMS."""

    at: int
    result: int
    form: str = ""


@dataclass(frozen=True)
class Convention:
    """How a function is called. With no `picks`, its results are left as it returns them."""

    wiring: Wiring
    forms: tuple[tuple[int, str], ...] = ()
    picks: tuple[Pick, ...] | None = None
    # The positions of Octave's arguments that the port has no place for.
    dropped: frozenset[int] = frozenset()

    def shaped(self, arguments: Sequence[object]) -> list[object]:
        shaped = list(arguments)
        for at, name in self.forms:
            if at < len(shaped) and isinstance(shaped[at], np.ndarray | float | int):
                shaped[at] = ARGUMENT_FORMS[name].make(np.asarray(shaped[at]))
        return shaped

    def invoke(
        self,
        callee: Callee,
        parameters: Mapping[str, inspect.Parameter],
        call: Call,
        arguments: Sequence[object],
        load: Callable[[Definition], Callee],
    ) -> object:
        positional, keywords = [], {}
        with ExitStack() as stack:
            for slot, filler in self.wiring:
                value: object = filler
                if isinstance(filler, Definition):
                    value = load(filler)
                elif isinstance(filler, Size):
                    value = call.arguments[filler.at].shape[filler.axis] - filler.less
                elif isinstance(filler, Argument):
                    is_given = filler.at < len(arguments)
                    default = getattr(parameters.get(slot.name), "default", None)
                    if not is_given and default is not inspect.Parameter.empty:
                        continue
                    value = arguments[filler.at] if is_given else None
                if slot.kind != PARAMETER:
                    stack.enter_context(_holding(callee, slot, value))
                elif parameters[slot.name].kind == inspect.Parameter.POSITIONAL_ONLY:
                    positional.append(value)
                else:
                    keywords[slot.name] = value
            return callee(*positional, **keywords)

    def outputs(self, call: Call, results: list[Description]) -> list[Description]:
        if self.picks is None:
            return results
        picked = {
            at: in_form(form, call.outputs[at], results[result])
            for at, result, form in self.picks
            if at < len(call.outputs) and result < len(results)
        }
        return [picked.get(at, ABSENT) for at in range(len(call.outputs))]

    def told(self, function: MFunction) -> list[str]:
        """What was assumed, in the report's words."""
        parts = []
        given = [(slot, each) for slot, each in self.wiring if slot.kind == PARAMETER]
        if [each for _, each in given] != list(map(Argument, range(len(given)))):
            parts.append(f"called with ({', '.join(_told(each, function) for _, each in given)})")
        parts += [
            f"{slot.kind}{slot.name} = {_told(each, function)}"
            for slot, each in self.wiring
            if slot.kind != PARAMETER
        ]
        parts += [f"takes no {function.parameter(at)}" for at in sorted(self.dropped)]
        parts += [f"{function.parameter(at)}: {name}" for at, name in self.forms]
        for at, result, form in self.picks or ():
            if result != at and len(self.picks or ()) + result > 1:
                parts.append(f"{function.output(at)} is result {result + 1}")
            if form:
                parts.append(f"{function.output(at)}: {form}")
        return parts


def in_form(name: str, expected: Description, result: Description) -> Description:
    """A result that does not fit the form is left as it is, to be found wrong."""
    if not name:
        return result
    array = result if isinstance(result, Array) else fitted(expected, result)[1]
    if isinstance(array, Array) and is_numeric(array) and RESULT_FORMS[name].fits(array.data):
        return Array("double", np.asarray(RESULT_FORMS[name].make(array.data * 1.0)))
    return result


def _told(filler: Filler, function: MFunction) -> str:
    if isinstance(filler, Argument):
        return function.parameter(filler.at)
    if isinstance(filler, Size):
        return f"size({function.parameter(filler.at)}, {filler.axis + 1})" + " - 1" * filler.less
    return filler.title if isinstance(filler, Definition) else repr(filler)


@contextmanager
def _holding(callee: Callee, slot: Slot, value: object) -> Iterator[None]:
    if slot.kind == GLOBAL:
        scope = inspect.unwrap(callee).__globals__
    else:
        scope = vars(getattr(callee, "__self__"))  # noqa: B009
    before = {slot.name: scope[slot.name]} if slot.name in scope else {}
    scope[slot.name] = value
    try:
        yield
    finally:
        scope.pop(slot.name, None)
        scope.update(before)

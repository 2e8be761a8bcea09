"""Assertions that stand in for a test of an argument which always came out one way."""

from __future__ import annotations

from collections.abc import Iterator

from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.kinds import COLUMN, MATRIX, NONE, ROW, SCALAR, VECTOR, Kind
from pyoctlike.backends.numpy.spellings.language import classes_asked
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk

_AXES = {SCALAR: 0, ROW: 1, COLUMN: 1, VECTOR: 1, MATRIX: 2}
_DTYPE_KINDS = {"bool": "b", "int": "iu", "float": "f", "complex": "c"}
_TYPES = {"str": "str", "cell": "list"}


def for_left_out(context: Context, test: t.Expression) -> Iterator[str]:
    """They refuse an argument of a shape or a class that would have needed the test."""
    nodes = list(walk(test))
    for name in dict.fromkeys(each.name for each in nodes if type(each) is t.Name):
        found = context.variables.peek(name)
        if len(found) != 1 or not found[0].is_parameter or not context.function:
            continue
        kind, spelling = found[0].kind, found[0].spelling
        if (kind.may_be_blank and kind.is_number) or NONE in context.variables.kinds_here(name):
            continue
        if kind.is_number and kind.form in _AXES:
            yield f"assert np.ndim({spelling}) == {_AXES[kind.form]}"
        calls = [each for each in nodes if type(each) is t.Index and each.arguments]
        own = [each for each in calls if getattr(each.arguments[0], "name", "") == name]
        if asked := list(filter(None, map(classes_asked, own))):
            yield from _of_class(spelling, kind, asked)


def _of_class(spelling: str, kind: Kind, asked: list[list[str]]) -> Iterator[str]:
    if kind.is_number:
        alike = (
            letters
            for of, letters in _DTYPE_KINDS.items()
            if all((of in each) == (kind.of in each) for each in asked)
        )
        yield f'assert np.asarray({spelling}).dtype.kind in "{"".join(alike)}"'
    elif kind.may_be_blank or kind.may_be_none:
        return
    elif kind.of == "handle":
        yield f"assert callable({spelling})"
    elif kind.of == "struct":
        yield f"assert isinstance({spelling}, {'SimpleNamespace' if kind.is_scalar else 'list'})"
    elif kind.of in _TYPES:
        yield f"assert isinstance({spelling}, {_TYPES[kind.of]})"

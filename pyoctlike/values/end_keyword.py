"""`end`: a value that is known only when the index that holds it is applied."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from pyoctlike.values.base import Operand
from pyoctlike.values.errors import OctaveError
from pyoctlike.values.scalar import Scalar

NO_ARRAY = "invalid use of 'end': may only be used to index existing value"


class End(Operand):
    """`end`, or an expression of it. Operators and Octave's functions pass it along."""

    __slots__ = ("resolve",)

    def __init__(self, resolve: Callable[[int], Any]) -> None:
        self.resolve = resolve

    def __add__(self, other: Any) -> End:
        if self is end and type(other) is int:
            return _shifted(other)
        return defer(lambda left, right: left + right, (self, other))

    def __sub__(self, other: Any) -> End:
        if type(other) is int:
            return self + -other
        return defer(lambda left, right: left - right, (self, other))

    def __getitem__(self, key: object) -> End:
        return defer(lambda value: value[key], (self,))

    def __bool__(self) -> bool:
        raise OctaveError("'end': nonconformant arguments; it has a value only inside an index")

    def __repr__(self) -> str:
        return "end"


end = End(Scalar)


@lru_cache(maxsize=64)
def _shifted(offset: int) -> End:
    return End(lambda extent: Scalar(extent + offset))


def has_end(arguments: Iterable[Any]) -> bool:
    return End in map(type, arguments)


def resolve_all(arguments: Iterable[Any], extent: int) -> list[Any]:
    return [each.resolve(extent) if type(each) is End else each for each in arguments]


def defer(function: Callable[..., Any], arguments: Iterable[Any]) -> End:
    """The call `function(*arguments)`, put off until the `end` among them is known."""
    return End(lambda extent: function(*resolve_all(arguments, extent)))

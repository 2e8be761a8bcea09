"""What all Octave values share: the operators, and the general route behind each of them.

Subclasses add short cuts for doubles. The general routes live in sibling modules, which need
the subclasses, so they are reached through `upward` when called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from sys import getrefcount
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values import upward
from pyoctlike.values.columns import Columns
from pyoctlike.values.errors import OctaveError

new = object.__new__
Method = Callable[[Any, Any], Any]


def _forward(symbol: str) -> Method:
    return lambda self, other: upward.binary(symbol, self, other)


def _reflected(symbol: str) -> Method:
    return lambda self, other: upward.binary(symbol, other, self)


class Operand:
    """Python's operators with Octave's meanings."""

    __slots__ = ()
    __array_priority__ = 1000.0

    __add__, __radd__ = _forward("+"), _reflected("+")
    __sub__, __rsub__ = _forward("-"), _reflected("-")
    __mul__, __rmul__ = _forward(".*"), _reflected(".*")
    __truediv__, __rtruediv__ = _forward("./"), _reflected("./")
    __pow__, __rpow__ = _forward(".^"), _reflected(".^")
    __matmul__, __rmatmul__ = _forward("*"), _reflected("*")
    __and__, __rand__ = _forward("&"), _reflected("&")
    __or__, __ror__ = _forward("|"), _reflected("|")
    __lt__, __le__ = _forward("<"), _forward("<=")
    __gt__, __ge__ = _forward(">"), _forward(">=")
    __eq__: Any = _forward("==")
    __ne__: Any = _forward("!=")

    def __neg__(self) -> Any:
        return upward.unary("-", self)

    def __pos__(self) -> Any:
        return upward.unary("+", self)

    def __invert__(self) -> Any:
        return upward.unary("!", self)

    @property
    def T(self) -> Any:
        """The transpose, Octave's `.'`."""
        return upward.unary(".'", self)

    @property
    def H(self) -> Any:
        """The conjugate transpose, Octave's `'`."""
        return upward.unary("'", self)


class Value(Operand):
    """Anything that an Octave variable can hold."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def array(self) -> NDArray[Any]:
            """The elements. The dtype is the Octave class, which only the run can tell."""

    def copy(self) -> Any:
        """A value of its own to write into. The data is shared until one side writes."""
        return self

    @property
    def at(self) -> Any:
        """`c.at[i]` is Octave's `c{i}`."""
        raise cannot_index(self, "{")

    def __getitem__(self, key: Any) -> Any:
        return upward.read(self, key)

    def __call__(self, *subscripts: Any, nargout: int = 1) -> Any:
        """Parentheses index too, since a parameter may hold an array or a function handle."""
        selected = self[subscripts] if subscripts else self.copy()
        return selected if nargout < 2 else upward.take(nargout, selected)

    def _call(self, *arguments: Any) -> Any:
        """See `calls.set_direct_calls`."""
        return upward.bare(self(*arguments, nargout=1))

    def _call0(self) -> Any:
        return self._call()

    def _call1(self, argument: Any) -> Any:
        return self._call(argument)

    def _call2(self, first: Any, second: Any) -> Any:
        return self._call(first, second)

    def __bool__(self) -> bool:
        return upward.is_true(self)

    def __iter__(self) -> NoReturn:
        raise TypeError(
            "an Octave value is not iterable. For several outputs, add nargout=: "
            "`m, i = max(x, nargout=2)`. To loop over columns, write `for column in each(X)`"
        )

    def __str__(self) -> str:
        return upward.disp_text(self).removesuffix("\n")

    def __repr__(self) -> str:
        return upward.abridged_text(self)


def cannot_index(value: Any, bracket: str) -> OctaveError:
    what = upward.type_name(value).replace("scalar struct", "struct")
    return OctaveError(f"{what} cannot be indexed with {bracket}")


class Array(Value):
    """A value that holds an ndarray of two or more dimensions, and can be written into.

    All subclasses share one layout, so that a write can change the class in place, as in
    `x = []; x{2} = 1`. Each uses `_detail` for whatever else it must remember.
    """

    __slots__ = ("_detail", "array")
    array: NDArray[Any]
    _detail: Any

    @classmethod
    def of(cls, array: Any) -> Self:
        """Adopts `array`, unchecked and uncopied."""
        value = new(cls)
        set_array(value, array)
        return value

    def copy(self) -> Any:
        twin = new(type(self))
        twin.array = self.array
        return twin

    def __setitem__(self, key: Any, value: Any) -> None:
        upward.assign(self, key, value)

    def __delitem__(self, key: Any) -> None:
        upward.delete(self, key)

    def __reduce__(self) -> Any:
        return type(self).of, (self.array,)


# A struct's own __setattr__ writes fields, so code for any Array goes through the slots.
get_array = Array.__dict__["array"].__get__
set_array = Array.__dict__["array"].__set__
get_detail = Array.__dict__["_detail"].__get__
set_detail = Array.__dict__["_detail"].__set__
set_class = object.__dict__["__class__"].__set__


def each_boxed(kind: Any, arrays: Iterable[Any]) -> list[Any]:
    """`kind.of` each array, without a call for each. It is not for structs."""
    values = []
    for array in arrays:
        value = new(kind)
        value.array = array
        values.append(value)
    return values


def _count_sole_references() -> tuple[int, int]:
    holder = Array.of(np.zeros(2)[:1])
    return getrefcount(holder.array), getrefcount(holder.array.base)


# What getrefcount gives for an array, and for the base of a view, that nothing else holds.
SOLE_ARRAY, SOLE_BASE = _count_sole_references()


def is_unshared(value: Array) -> bool:
    """Whether a write to `value.array` can show through nothing else.

    Python's reference count is the share count: it falls by itself when a copy dies.
    """
    if getrefcount(value.array) != SOLE_ARRAY:
        return False
    if value.array.base is None:
        return value.array.flags.writeable
    return (
        getrefcount(value.array.base) == SOLE_BASE
        and type(value.array.base) is np.ndarray
        and value.array.base.base is None
        and value.array.flags.writeable
    )


def unshare(value: Array) -> None:
    if not is_unshared(value):
        set_array(value, array := value.array.copy(order="F"))
        if array.size > 1 and array.dtype.hasobject:
            # A struct array's fields are about to be out of date, and would keep its old values.
            if type(getattr(value, "_detail", None)) is Columns:
                set_detail(value, None)


def kept(value: Any) -> Any:
    """`value` as it is now, whatever is later written to the variable that holds it."""
    return value.copy() if isinstance(value, Array) else value


def become(box: Array, value: Value) -> None:
    """Makes `box` hold `value`, whatever its class."""
    source = value.copy()
    if not isinstance(source, Array):
        raise OctaveError(f"invalid assignment of a {upward.type_name(value)} to an array")
    set_class(box, type(source))
    if type(source) is upward.Diagonal:
        with suppress(AttributeError):  # It makes its array on demand.
            del box.array
    else:
        set_array(box, source.array)
    set_detail(box, getattr(source, "_detail", None))

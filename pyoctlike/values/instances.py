"""Objects of the classes that users define, with `classdef` or in an `@folder`."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from pyoctlike.values import upward
from pyoctlike.values.base import Array, Method, Value, get_array, new, set_array, set_detail
from pyoctlike.values.chains import GOES_ON, Chained, Selection, Steps, WrittenUse, field_named
from pyoctlike.values.containers import Struct, dynamic_field_name
from pyoctlike.values.errors import OctaveError, unsupported
from pyoctlike.values.host import is_right_operand, written_use
from pyoctlike.values.names import octave_field

if TYPE_CHECKING:
    from pyoctlike.values.calls import Function

OPERATOR_METHODS = {
    "+": "plus", "-": "minus", "*": "mtimes", "/": "mrdivide", "\\": "mldivide", "^": "mpower",
    ".*": "times", "./": "rdivide", ".\\": "ldivide", ".^": "power", "&": "and", "|": "or",
    "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
}  # fmt: skip
UNARY_METHODS = {"-": "uminus", "+": "uplus", "!": "not", "'": "ctranspose", ".'": "transpose"}


class UserClass(ABC):
    """What values need of a class. The runtime, which can find its methods, supplies it."""

    name: str
    # What Octave's messages call its objects.
    type_name: str
    is_handle = False
    # Whether a chain of indices must be collected for it.
    has_subsref: bool
    # Its name, and those of its ancestors.
    lineage: frozenset[str]
    # What the library's `size`, `length` and `isempty` go by, if not the array of objects.
    own_size: Callable[[Instance], tuple[int, ...]] | None = None

    @abstractmethod
    def method(self, name: str) -> Function | None: ...

    @abstractmethod
    def is_a(self, name: str) -> bool: ...

    @abstractmethod
    def outranks(self, other: UserClass) -> bool: ...

    @abstractmethod
    def stored_field(self, instance: Instance, name: str) -> Value | None:
        """`instance.name`, if the running code may read it and no method has a say."""

    def bound(self, instance: Instance, name: str) -> Value | None:
        """What Python's `instance.name` gives for a method: a handle, for parentheses to call."""
        return None

    def element(self, instance: Instance, key: object) -> Selection:
        """`instance(key)`, where the class has no `subsref`."""
        return upward.first_value(self.select(instance, (("(", key),), 1, False))

    def set_element(self, box: Instance, key: object, value: object) -> None:
        self.assign(box, (("(", key),), upward.stored(value))

    @abstractmethod
    def select(
        self, instance: Instance, steps: Steps, nargout: int | None, is_assigned: bool
    ) -> Selection: ...

    @abstractmethod
    def select_plainly(self, instance: Instance, steps: Steps, nargout: int | None) -> Selection:
        """As `select`, whether or not the class has a `subsref`."""

    @abstractmethod
    def assign(self, box: Instance, steps: Steps, value: object) -> None: ...

    @abstractmethod
    def values_taken(self, box: Instance, steps: Steps) -> int:
        """How many outputs its `subsasgn` gets in `[box steps] = f()`, or 0 if none applies."""

    @abstractmethod
    def assign_plainly(self, box: Instance, steps: Steps, value: object) -> None:
        """As `assign`, whether or not the class has a `subsasgn`."""

    @abstractmethod
    def start_array(self, box: Array, key: object, value: Instance) -> None:
        """`box(key) = value`, where `box` has no value yet."""

    @abstractmethod
    def concatenate(self, axis: int, parts: Sequence[Value]) -> Value: ...

    @abstractmethod
    def as_struct(self, instance: Instance) -> Struct: ...

    @abstractmethod
    def field_names(self, instance: Instance) -> list[str]: ...

    @abstractmethod
    def text(self, instance: Instance) -> str:
        """What the built-in `disp` prints."""


def _comparison(symbol: str, mirrored: str) -> Method:
    """Python asks the object for `x > 2` when the code says `2 < x`."""

    def compare(self: Instance, other: object) -> Value:
        if type(other) is float and is_right_operand(self, sys._getframe(1)):
            return upward.binary(mirrored, other, self)
        return upward.binary(symbol, self, other)

    return compare


class Instance(Chained, Array):
    """One object, or an array of them. Like a struct, it holds an ndarray of records.

    Copies of a handle share their records for good; those of any other object until a write.
    """

    __slots__ = ()
    _detail: UserClass

    __lt__, __gt__ = _comparison("<", ">"), _comparison(">", "<")
    __le__, __ge__ = _comparison("<=", ">="), _comparison(">=", "<=")
    __eq__, __ne__ = _comparison("==", "=="), _comparison("!=", "!=")

    @staticmethod
    def holding(kind: UserClass, records: NDArray[Any]) -> Instance:
        made = new(Instance)
        set_array(made, records)
        set_detail(made, kind)
        return made

    def copy(self) -> Instance:
        return Instance.holding(self._detail, get_array(self))

    @property
    def _class_name(self) -> str:  # type: ignore[override]
        return self._detail.name

    @property
    def _properties(self) -> list[str]:
        return self._detail.field_names(self)

    def _size(self) -> tuple[int, ...]:
        return self.array.shape

    def _text(self, name: str | None) -> str:
        body = self._detail.text(self)
        return body if name is None else f"{name} =\n\n{body}\n"

    def _concatenate(self, axis: int, parts: Sequence[Value]) -> Value:
        return self._detail.concatenate(axis, parts)

    def _stored_field(self, name: str) -> Value | None:
        return self._detail.stored_field(self, name)

    def _use_at(self, frame: FrameType) -> WrittenUse | None:
        return written_use(frame) if self._detail.has_subsref else None

    def field(self, name: object) -> Selection:
        return self._step_as(".", dynamic_field_name(name), written_use(sys._getframe(1)))

    def __getattr__(self, attribute: str) -> Selection:
        kind, name = self._detail, field_named(attribute)
        if (found := kind.stored_field(self, name)) is not None:
            return found
        written = written_use(sys._getframe(1))
        if written and (kind.has_subsref or not (written.nargout or written.use & GOES_ON)):
            return self._step_as(".", name, written)
        if (found := kind.bound(self, name)) is not None:
            return found
        if kind.has_subsref:
            raise unsupported(f"using '.{name}' of a {kind.name} in Python that is in no file")
        return self._step(".", name, 0)

    def _select(self, steps: Steps, nargout: int | None, is_assigned: bool = False) -> Selection:
        return self._detail.select(self, steps, nargout, is_assigned)

    def __getitem__(self, key: object) -> Selection:
        if self._detail.has_subsref:
            return self._element(key, written_use(sys._getframe(1)))
        return self._detail.element(self, key)

    def __setitem__(self, key: object, value: object) -> None:
        self._detail.set_element(self, key, value)

    def __delitem__(self, key: object) -> None:
        self._detail.assign(self, (("(", key),), upward.DELETE)

    def __setattr__(self, attribute: str, value: object) -> None:
        self._detail.assign(self, ((".", octave_field(attribute)),), upward.stored(value))

    def __bool__(self) -> bool:
        method = self._detail.method("logical")
        return method is not None and bool(method(self, nargout=1))

    def __reduce__(self) -> tuple[object, ...]:
        raise TypeError(f"an object of the Octave class '{self._class_name}' cannot be pickled")


def dominant(arguments: Iterable[object]) -> Instance | None:
    """The object whose class supplies the method: the first, unless a later one is superior."""
    found = None
    for each in arguments:
        if type(each) is Instance and (found is None or each._detail.outranks(found._detail)):
            found = each
    return found


def overload(name: str, arguments: Iterable[object]) -> Function | None:
    found = dominant(arguments)
    return None if found is None else found._detail.method(name)


def apply_operator(name: str, *operands: object) -> Value:
    """Calls the method behind an operator. At least one operand is an object."""
    if method := overload(name, operands):
        return method(*operands, nargout=1)
    owner = dominant(operands)
    assert owner is not None
    raise OctaveError(f"{name} method not defined for {owner._class_name} class")

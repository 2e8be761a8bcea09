"""Structs, cells and struct arrays, as oct2py's users know them."""

from __future__ import annotations

import sys
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pyoctlike.interop.targets import steps_to_target
from pyoctlike.values import size_text


class Struct(dict[str, Any]):
    """A dict whose keys are attributes too. `s.a.b = 1` makes `s.a` if it must."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        if name.startswith("_") or not steps_to_target(sys._getframe(1)):
            raise AttributeError(f"the struct has no field '{name}'")
        return self.setdefault(name, Struct())

    def __missing__(self, name: str) -> Struct:
        if not steps_to_target(sys._getframe(1)):
            raise KeyError(name)
        return self.setdefault(name, Struct())

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value

    def __delattr__(self, name: str) -> None:
        if name not in self:
            raise AttributeError(f"the struct has no field '{name}'")
        del self[name]

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return dict(self)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (), None, None, iter(self.items())


class Cell(np.ndarray):
    """An ndarray of objects. Any index of a cell with one element gives that element."""

    def __new__(cls, value: object) -> Self:
        return np.array(value, dtype=object, ndmin=2).view(cls)

    def __getitem__(self, key: Any) -> Any:
        found = np.asarray(self)[key]
        if isinstance(key, int) and self.size == 1:
            return self.item()
        return found if self._is_element(key) else found.view(Cell)

    def _is_element(self, key: object) -> bool:
        """An element may be an ndarray itself, so the key must tell."""
        return np.broadcast_to(False, self.shape)[key].__class__ is np.bool_  # type: ignore[call-overload]

    def __repr__(self) -> str:
        return "Cell" + repr(np.asarray(self)).removeprefix("array").replace(", dtype=object", "")

    def __str__(self) -> str:
        return str(np.asarray(self))


class StructArray(np.recarray):
    """A record array whose fields are `Cell`s."""

    def __new__(cls, value: NDArray[np.void]) -> Self:
        return np.atleast_1d(value).view(cls)

    @property
    def fieldnames(self) -> tuple[str, ...]:
        return self.dtype.names or ()

    def __getattribute__(self, name: str) -> Any:
        return _as_cell(super().__getattribute__(name))

    def __getitem__(self, key: Any) -> Any:
        return _as_cell(super().__getitem__(key))

    def __repr__(self) -> str:
        size = size_text((*self.shape, 1)[: max(self.ndim, 2)])
        return "\n    ".join([f"{size} StructArray containing the fields:", *self.fieldnames])


def _as_cell(found: object) -> object:
    return found.view(Cell) if type(found) is np.ndarray and found.dtype == object else found

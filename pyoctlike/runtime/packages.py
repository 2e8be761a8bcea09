"""Dotted names of functions, such as `containers.Map`."""

from __future__ import annotations

from typing import Any

from pyoctlike.runtime.interpreter import find_function
from pyoctlike.values import Handle, Object
from pyoctlike.values.calls import Function, set_direct_calls


class Package(Object):
    """What the part of a dotted name before its last dot gives."""

    __slots__ = ("_name",)
    _class_name = "meta.package"

    def __init__(self, name: str) -> None:
        self._name = name

    def _member(self, name: str) -> Handle:
        full_name = f"{self._name}.{name}"
        return Handle(find_function(full_name), full_name)

    def field(self, name: Any) -> Any:
        return self._member(str(name))()


def find_package(name: str) -> Function | None:
    if name != "containers":
        return None

    def package(nargout: int = 1) -> Package:
        return Package(name)

    return set_direct_calls(package, package)

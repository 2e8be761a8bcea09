"""Dotted names: the members of a `+package`, and a class's static methods and constants."""

from __future__ import annotations

from typing import Any, NoReturn

from pyoctlike.runtime import search_path
from pyoctlike.runtime.frame_workspace import UNIT
from pyoctlike.runtime.frames import user_frames
from pyoctlike.values import OctaveError, unsupported
from pyoctlike.values.calls import Function
from pyoctlike.values.chains import Chained, Selection, Steps, call_and_follow

_LIBRARY_PACKAGES: tuple[str, ...] = ("containers", "meta", "meta.class", "meta.package", "matlab")
_LIBRARY_PACKAGES += ("matlab.lang", "matlab.net")
_LACKING = (
    "matlab.lang.makeUniqueStrings",
    "matlab.lang.MemoizedFunction",
    "meta.package.getAllPackages",
)


class Prefix(Chained):
    """What a package's or a class's name gives where a dot follows it."""

    __slots__ = ("_function",)
    _class_name = "meta.package"

    def __init__(self, function: Function) -> None:
        self._function = function

    def _select(self, steps: Steps, nargout: int | None, is_assigned: bool = False) -> Selection:
        return _select(self._function, steps, nargout)


def _select(function: Any, steps: Steps, nargout: int | None) -> Selection:
    if steps and steps[0][0] == "." and hasattr(function, "select_static"):
        return function.select_static(steps, nargout)
    return call_and_follow(function, (), steps, nargout)


class Package:
    """A package's name, as a function."""

    def __init__(self, name: str) -> None:
        self.octave_name = name

    def __call__(self, *arguments: object, nargout: int = 0) -> NoReturn:
        if UNIT not in next(user_frames()).f_builtins:
            raise unsupported(f"using the package '{self.octave_name}' in written Python")
        raise OctaveError("invalid meta.package indexing")

    _call = _call0 = _call1 = _call2 = __call__

    def select_static(self, steps: Steps, nargout: int | None) -> Selection:
        from pyoctlike.runtime.functions import find

        name = steps[0][1]
        member = search_path.remembered(find, f"{self.octave_name}.{name}")
        if member is None and (full_name := f"{self.octave_name}.{name}") in _LACKING:
            raise unsupported(f"'{full_name}'")
        if member is None:
            raise OctaveError(f"member '{name}' in package '{self.octave_name}' does not exist")
        return _select(member, steps[1:], nargout)


def find_package(name: str) -> Package | None:
    exists = name in _LIBRARY_PACKAGES or search_path.package_folders(name)
    return Package(name) if exists else None


def static_method(owner: Function | None, name: str) -> Function | None:
    """`Class.name` as a function, if the class has such a method."""
    kind = getattr(owner, "octave_class", None)
    method = kind and kind.methods.get(name)
    return method.function if method and method.is_static else None

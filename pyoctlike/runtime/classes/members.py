"""The properties and methods of a `classdef`, and who may use them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn, cast

from pyoctlike.backends.bytecode.program import Attributes
from pyoctlike.runtime import search_path
from pyoctlike.runtime.classes.common import running_frame
from pyoctlike.runtime.classes.dispatch import Classes
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loader import load_file
from pyoctlike.values import EMPTY, OctaveError, Value, function, stored
from pyoctlike.values.calls import Function

if TYPE_CHECKING:
    from pyoctlike.runtime.classes.classdef import Classdef

# "public", "protected", "private", or the names of the classes that have access.
Access = object


def as_function(body: Callable[..., object]) -> Function:
    """A method that is written in Python."""
    return cast(Function, function(body))


class Member:
    def __init__(self, name: str, owner: Classdef, attributes: Attributes) -> None:
        self.name, self.owner, self.attributes = name, owner, attributes

    def has(self, attribute: str) -> bool:
        return bool(self.attributes.get(attribute))

    def access(self, attribute: str = "Access") -> Access:
        return self.attributes.get(attribute, self.attributes.get("Access", "public"))

    def allows(self, access: Access, context: str) -> bool:
        if access == "public" or context == self.owner.name:
            return True
        caller = state_of(Classes).loaded.get(context)
        if caller is None or access == "private":
            return False
        if isinstance(access, tuple):
            return any(map(caller.is_a, access))
        # A superclass may call what overrides a method of its own.
        is_overriding = self.owner.is_a(context) and caller.method(self.name) is not None
        return caller.is_a(self.owner.name) or is_overriding

    def refusal(self, caller: str, access: Access, action: str) -> OctaveError:
        kind = "property" if isinstance(self, Property) else "method"
        level = access if isinstance(access, str) else "class-restricted"
        return OctaveError(
            f"{caller}: {kind} '{self.name}' has {level} access "
            f"and cannot be {action} in this context"
        )


class Property(Member):
    def __init__(
        self, name: str, owner: Classdef, attributes: Attributes, initial: Function | None
    ) -> None:
        super().__init__(name, owner, attributes)
        self.initial = initial
        self.get_access, self.set_access = self.access("GetAccess"), self.access("SetAccess")
        self.is_constant = self.has("Constant")
        self.getter: Function | None = None
        self.setter: Function | None = None

    @cached_property
    def default(self) -> Value:
        """Worked out once, so all objects share a default that is a handle."""
        return EMPTY if self.initial is None else stored(self.initial(nargout=1))

    @property
    def is_listed(self) -> bool:
        return self.get_access == "public" and not self.has("Hidden")

    def is_in_accessor(self) -> bool:
        """Whether its own get or set method is running, which reaches the stored value."""
        frame = running_frame()
        names = (f"get.{self.name}", f"set.{self.name}")
        written = (getattr(each, "__wrapped__", None) for each in (self.getter, self.setter))
        return frame is not None and (
            frame.f_code.co_name in names or any(x and x.__code__ is frame.f_code for x in written)
        )


class Method(Member):
    def __init__(
        self, name: str, owner: Classdef, attributes: Attributes, function: Function | None
    ) -> None:
        """Without a `function`, it is in a file of its own."""
        super().__init__(name, owner, attributes)
        self._function = function
        self.is_static, self.run_access = self.has("Static"), self.access()

    @property
    def function(self) -> Function:
        if self._function is not None:
            return self._function
        path = search_path.method_files(self.owner.name).get(self.name)
        if path is not None:
            return load_file(path)

        def refuse(varargin: Value) -> NoReturn:
            self._refuse_to_run()

        return as_function(refuse)

    def _refuse_to_run(self) -> NoReturn:
        if self.has("Abstract"):
            raise OctaveError(f"{self.name}: cannot execute 'abstract' method")
        raise OctaveError(
            f"no definition found for method '{self.name}' of class '{self.owner.name}'"
        )

    def checked(self, caller: str, context: str) -> Function:
        if not self.allows(self.run_access, context):
            raise self.refusal(caller, self.run_access, "run")
        return self.function

"""The variables of a running script or function.

An open workspace is a dict, which compiled code has for its globals. A global, persistent or shared
variable is linked to a store, another dict. Only one workspace runs at a time, so the running one
takes the values of its linked variables, and its code reads them as it reads any other.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import EMPTY, Unset, Value, stored, wrap
from pyoctlike.values.calls import Call
from pyoctlike.values.names import octave_name, python_name
from pyoctlike.values.scalar import bare

# What compiled code keeps in a variable.
Held = Value | float
# By Python names. Beside variables it has functions and the runtime's own entries.
Variables = dict[str, Any]
WORKSPACE = "__workspace__"


class Workspace(ABC):
    """Variables by their Octave names."""

    # The function that it belongs to, or "" for the top level.
    function_name = ""

    @property
    def is_function(self) -> bool:
        return bool(self.function_name)

    @property
    @abstractmethod
    def call(self) -> Call | None:
        """How its function was called."""

    @property
    @abstractmethod
    def global_names(self) -> frozenset[str]: ...

    @property
    @abstractmethod
    def persistent_names(self) -> frozenset[str]: ...

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def held(self, name: str) -> Held | None:
        """The very object that a variable holds."""

    @abstractmethod
    def put(self, name: str, value: Held) -> None:
        """Makes a variable hold that very object, if its code can work with it."""

    @abstractmethod
    def remove(self, name: str) -> None: ...

    @abstractmethod
    def link_global(self, name: str) -> bool:
        """Octave's `global name`. True if the variable is new, and so needs its first value."""

    @abstractmethod
    def attached(self, key: str, make: Callable[[], object]) -> Any:
        """An object that lasts until the function returns, made on first use."""

    @abstractmethod
    def open_for(self, action: Callable[[OpenWorkspace], Any]) -> Any:
        """Calls `action` with an open, running workspace that has these variables."""

    def get(self, name: str) -> Value | None:
        value = self.held(name)
        return None if value is None else wrap(value)

    def set(self, name: str, value: object) -> None:
        self.put(name, stored(value))

    def variables(self) -> dict[str, Value]:
        return {name: value for name in self.names() if (value := self.get(name)) is not None}


class Workspaces:
    """The interpreter's global variables, and the open workspace that is running."""

    def __init__(self) -> None:
        self.globals: Variables = {}
        self.running: OpenWorkspace | None = None
        # Whether the debugger will look at the variables of the functions that an error ends.
        self.debugs_errors = False

    def switch_to(self, workspace: OpenWorkspace | None) -> OpenWorkspace | None:
        """Gives the one that ran before."""
        before, self.running = self.running, workspace
        if before is not workspace:
            if before is not None and before.links:
                table = before.table
                for key, store in before.links.items():
                    value, table[key] = table[key], None
                    if type(value) is Unset:
                        store.pop(key, None)
                    else:
                        store[key] = value
            if workspace is not None and workspace.links:
                table = workspace.table
                for key, store in workspace.links.items():
                    # A variable that was cleared elsewhere stays linked, and has no value.
                    table[key] = store[key] if key in store else Unset(octave_name(key))
                    store[key] = None
        return before

    def holder(self, store: Variables, key: str) -> Variables:
        """The dict that has the value of a store's variable now."""
        running = self.running
        return running.table if running and running.links.get(key) is store else store

    def global_values(self) -> dict[str, Value]:
        values = ((key, self.holder(self.globals, key)[key]) for key in self.globals)
        return {octave_name(key): wrap(value) for key, value in values if is_set(value)}

    def remove_global(self, name: str) -> None:
        running = self.switch_to(None)
        self.globals.pop(python_name(name), None)
        self.switch_to(running)


def workspaces() -> Workspaces:
    return state_of(Workspaces)


def is_set(value: object) -> bool:
    return value is not None and type(value) is not Unset


def is_variable_key(key: str) -> bool:
    return key.isidentifier() and (not key.startswith("_") or key.endswith("___"))


class OpenWorkspace(Workspace):
    """It must be `close`d, since it and its table refer to each other."""

    # For a nested function, the parent that has declared each variable that it shares.
    declarers: Mapping[str, OpenWorkspace] = MappingProxyType({})

    def __init__(
        self,
        function_name: str = "",
        call: Call | None = None,
        persistents: Variables | None = None,
    ) -> None:
        self.function_name = function_name
        self.table: Variables = {WORKSPACE: self}
        self.links: dict[str, Variables] = {}
        self.persistents = persistents
        self._call = call

    def close(self) -> None:
        self.links.clear()
        self.table.clear()

    def remains(self) -> Callable[[], OpenWorkspace]:
        """What makes it again after it is closed. Until then, no cycle keeps the values alive."""
        table, links = self.table | {WORKSPACE: None}, dict(self.links)

        def revive() -> OpenWorkspace:
            self.table, self.links = table | {WORKSPACE: self}, links
            return self

        return revive

    def need(self, names: Iterable[str]) -> None:
        """Called before these variables are used."""

    @property
    def call(self) -> Call | None:
        return self._call

    def _linked_to(self, store: Variables | None) -> frozenset[str]:
        return frozenset(octave_name(key) for key, each in self.links.items() if each is store)

    @property
    def global_names(self) -> frozenset[str]:
        return self._linked_to(workspaces().globals)

    @property
    def persistent_names(self) -> frozenset[str]:
        return self._linked_to(self.persistents)

    def _holder(self, key: str) -> Variables:
        return workspaces().holder(self.links[key], key) if key in self.links else self.table

    def names(self) -> list[str]:
        keys = filter(is_variable_key, self.table)
        return sorted(octave_name(key) for key in keys if is_set(self._holder(key).get(key)))

    def held(self, name: str) -> Held | None:
        self.need((name,))
        key = python_name(name)
        value = self._holder(key).get(key) if is_variable_key(key) else None
        return value if is_set(value) else None

    def put(self, name: str, value: Held) -> None:
        self.need((name,))
        key = python_name(name)
        self._holder(key)[key] = bare(value)

    def remove(self, name: str) -> None:
        self.need((name,))
        key = python_name(name)
        store = self.links.get(key)
        if (
            store is not None
            and store is not self.persistents
            and store is not workspaces().globals
        ):
            self._holder(key)[key] = Unset(name)
            return
        if store is not None and store is self.persistents:
            store.pop(key, None)
        elif store is not None and workspaces().running is self:
            store[key] = self.table[key]
            if type(store[key]) is Unset:
                del store[key]
        self.links.pop(key, None)
        self.table.pop(key, None)
        if (declarer := self.declarers.get(name)) is not None and store is workspaces().globals:
            declarer.remove(name)

    def link(self, name: str, store: Variables, first: Held = EMPTY) -> bool:
        """A new variable of the store starts from the local one, or else from `first`.

        True if it starts from `first`.
        """
        key, everywhere = python_name(name), workspaces()
        local = self.held(name)
        if self.links.get(key) is store:
            if local is None:
                self.put(name, first)
            return local is None
        is_new = False
        if key not in store:
            is_new = local is None
            store[key] = first if local is None else local
        self.links[key] = store
        self.table[key] = None
        if everywhere.running is self:
            self.table[key], store[key] = store[key], None
        return is_new

    def link_global(self, name: str) -> bool:
        self.need((name,))
        return self.link(name, workspaces().globals)

    def attached(self, key: str, make: Callable[[], object]) -> Any:
        return self.table[key] if key in self.table else self.table.setdefault(key, make())

    def open_for(self, action: Callable[[OpenWorkspace], Any]) -> Any:
        everywhere = workspaces()
        before = everywhere.switch_to(self)
        try:
            return action(self)
        finally:
            everywhere.switch_to(before)

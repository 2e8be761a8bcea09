"""The running program as the compiler sees it, and the answers that its code then relies on."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from operator import is_
from typing import Any

import numpy as np

from pyoctlike.backends.bytecode.program import EVALUATED
from pyoctlike.backends.native.interface import (
    CAPTURED,
    CONTENTS,
    RECORDS,
    SIZE,
    Builtin,
    Path,
    Seen,
    Unsupported,
    UsersFunction,
)
from pyoctlike.runtime import table
from pyoctlike.runtime.calls import CompiledAnonymous, CompiledFunction
from pyoctlike.runtime.frame_workspace import UNIT
from pyoctlike.runtime.native import symbols
from pyoctlike.runtime.native.marshalling import number_in, seen_of, table_seen
from pyoctlike.runtime.units import bound_function
from pyoctlike.runtime.workspace import Held, Variables
from pyoctlike.syntax import parse, unparse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import loops_and_functions
from pyoctlike.values import (
    Cell,
    Handle,
    Matrix,
    OctaveError,
    Struct,
    Unset,
    Value,
    elements,
    field_names,
)
from pyoctlike.values.names import python_name

_LONG = 128
_TABLE, _SHAPE = Seen("double", "table"), Seen("double", "array")


class Workspace:
    """The variables that a loop has lent, and the ways into them."""

    def __init__(self, places: dict[str, int], held: list[Held]) -> None:
        self.places, self.held = places, held

    def at(self, path: Path) -> Any:
        """None if there is nothing. For a table or a size, the cell or struct that it is of."""
        value: Any = self.held[self.places[path[0]]] if path[0] in self.places else None
        if len(path) == 1:
            return None if type(value) is Unset else value
        steps = iter(path[1:])
        for step in steps:
            if step == CAPTURED:
                is_ours = type(value) is CompiledAnonymous
                value = value._body.__globals__.get(python_name(next(steps))) if is_ours else None
            elif step == RECORDS:
                has_field = type(value) is Struct and next(steps) in field_names(value)
                value = value if has_field else None
            elif step == CONTENTS:
                value = value if type(value) is Cell else None
            elif step != SIZE:
                is_one = type(value) is Struct and value.array.size == 1
                value = value.array.item().get(step) if is_one else None
        return None if type(value) is Unset else value

    def look(self, path: Path, value: Any) -> Seen | str:
        """`value` is what is `at` the path."""
        kind = type(value)
        if value is None:
            return "unset"
        if kind is Matrix and len(path) == 1:
            return seen_of(value) or "other"
        if path[-1] == SIZE:
            is_flat = kind in (Cell, Struct) and value.array.ndim == 2
            return _SHAPE if is_flat else "other"
        if is_table(path):
            return _TABLE if value.array.ndim == 2 else "other"
        if kind is Struct:
            return "struct" if value.array.size == 1 else "structs"
        return (
            "cell"
            if kind is Cell
            else "handle"
            if isinstance(value, Handle)
            else seen_of(value) or "other"
        )


def is_table(path: Path) -> bool:
    return path[-1] == CONTENTS or path[-2:-1] == (RECORDS,)


def table_values(container: Value, path: Path) -> list[Value]:
    items = elements(container)
    return items if path[-1] == CONTENTS else [record[path[-1]] for record in items]


Assumption = Callable[[Workspace], bool]


class Surroundings:
    """Each answer that the code cannot guard for itself joins `assumptions`."""

    def __init__(self, workspace: Workspace, expects_growth: bool) -> None:
        self._workspace, self.expects_growth = workspace, expects_growth
        self.assumptions: dict[object, Assumption] = {}

    def look(self, path: Path) -> Seen | str:
        found = self._workspace.look(path, self._workspace.at(path))
        if isinstance(found, str) and found not in ("unset", "other"):
            self.assumptions[path] = lambda now: now.look(path, now.at(path)) == found
        return found

    def is_function(self, path: Path) -> bool:
        if self._workspace.at(path) is not None:
            return False
        if path[0] in self._workspace.places:
            self.assumptions[path] = lambda now: now.at(path) is None
        return True

    def shape(self, path: Path) -> tuple[int, int]:
        return self._workspace.at(path).array.shape

    def is_mostly_zero(self, path: Path) -> bool:
        value = self._workspace.at(path)
        if type(value) is not Matrix or not _LONG <= value.array.size in value.array.shape:
            return False
        return bool(2 * np.count_nonzero(value.array) < value.array.size)

    def has_field(self, path: Path) -> bool:
        self.assumptions["field", path] = lambda now: now.at(path) is not None
        return self._workspace.at(path) is not None

    def element(self, path: Path, position: int | None) -> Seen | None:
        values = table_values(self._workspace.at(path), path)
        found = map(table_seen, values if position is None else values[position : position + 1])
        seen = [each for each in found if each and not each.is_empty]
        if not seen:
            return None
        is_row, is_column = all(each.is_row for each in seen), all(each.is_column for each in seen)
        return seen[0]._replace(is_row=is_row, is_column=is_column)

    def has(self, symbol: str) -> bool:
        return bool(symbols.address_of(symbol))

    def handle(self, path: Path) -> Builtin | UsersFunction:
        handle = self._workspace.at(path)
        code = _code_of(handle)
        self.assumptions["handle", path] = lambda now: all(map(is_, _code_of(now.at(path)), code))
        if type(handle) is Handle:
            return self.callee(handle._function, handle._source)
        if type(handle) is not CompiledAnonymous or any(
            key[0] == "@" for key in handle._body.__globals__
        ):
            raise Unsupported("it calls a handle that is Python's, or a nested function's")
        home = File(handle._body.__globals__["__builtins__"], self)
        return UsersFunction(home.anonymous(handle._source), home)

    def callee(self, function: Any, name: str) -> Builtin | UsersFunction:
        if isinstance(function, CompiledFunction):
            if function._definition.place < 0:
                raise Unsupported(f"it calls {name}, a method")
            if function._definition.is_open:
                raise Unsupported(f"it calls {name}, whose variables other code can reach")
            home = File(function._names, self)
            return UsersFunction(home.definition(function), home)
        is_builtin = function is not None and function is table.defined.get(
            getattr(function, "octave_name", "")
        )
        if not is_builtin or not (kernel := function.record.kernel):
            raise Unsupported(f"it calls {name}, which has no native code")
        is_constant = kernel == "constant" and seen_of(value := function._call0())
        return Builtin(name, kernel, number_in(value) if is_constant else None)


def _code_of(handle: Any) -> tuple[object, object]:
    """What decides, by identity, what a handle does with the values that it has captured."""
    if type(handle) is CompiledAnonymous:
        return handle._body.__code__, handle._body.__globals__["__builtins__"]
    return handle._function if type(handle) is Handle else None, None


@lru_cache(maxsize=64)
def _parsed(source: str, file: str) -> t.File:
    return parse(source, file)


class File:
    """A compiled file, or an evaluated text, by its globals."""

    def __init__(self, names: Variables, surroundings: Surroundings) -> None:
        self._names, self._surroundings, self._program = names, surroundings, names[UNIT].program
        self.file = self._program.file or EVALUATED

    @cached_property
    def _tree(self) -> t.File:
        return _parsed(self._program.source, self._program.file)

    def site(self, place: int) -> t.For | t.While | t.DoUntil | t.Function:
        return loops_and_functions(self._tree)[place]

    def definition(self, function: CompiledFunction) -> t.Function:
        node = self.site(function._definition.place)
        assert isinstance(node, t.Function)
        return node

    def anonymous(self, source: str) -> t.AnonymousFunction:
        nodes = (each for each in walk(self._tree) if type(each) is t.AnonymousFunction)
        node = next((each for each in nodes if unparse(each) == source), None)
        # A quote in a text is not doubled in the source, which may then be another function's too.
        if node is None or any(type(each) is t.String and "'" in each.value for each in walk(node)):
            raise Unsupported("it calls a handle whose text cannot be told from others")
        return node

    def function(self, name: str) -> Builtin | UsersFunction:
        names, function = self._names, _bound(self._names, name)
        self._surroundings.assumptions[id(names), name] = lambda now: (
            names.get(f"@{name}") is function or _bound(names, name) is function
        )
        return self._surroundings.callee(function, name)


def _bound(names: Variables, name: str) -> object:
    try:
        return bound_function(names, name)
    except OctaveError:
        # The bytecode will say so, if it ever comes to the call.
        return None

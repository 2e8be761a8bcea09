"""What the names mean in the loop's own workspace, and in each function that is inlined there."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

from pyoctlike.backends.native.interface import (
    CAPTURED,
    SIZE,
    Home,
    Path,
    Seen,
    Unsupported,
)
from pyoctlike.backends.native.ir import Code
from pyoctlike.backends.native.operands import (
    ComplexArray,
    Grid,
    Holder,
    Number,
    Operand,
    Rest,
    Storable,
    as_grid,
)
from pyoctlike.backends.native.variables import Expectations, Restart, Variable
from pyoctlike.syntax.traversal import Node, own_nodes, root_name, targets_of


@dataclass
class Lessons:
    """What earlier attempts at a kernel have found."""

    complex_variables: set[Hashable] = field(default_factory=set)
    # Those that hold a number and then grow from it, with whether they grow downwards.
    vectors: dict[Hashable, bool] = field(default_factory=dict)
    recursive_functions: set[Node] = field(default_factory=set)
    # The classes of their outputs, where those are not all doubles.
    results: dict[tuple[Node, int], tuple[str, ...]] = field(default_factory=dict)


class Frame:
    """All the variables of one native function."""

    def __init__(self, code: Code, lessons: Lessons) -> None:
        self.code, self.lessons, self.world = code, lessons, code.module.world
        self.expected = Expectations()
        self.outer: dict[Path, Variable] = {}
        self.holders: set[Path] = set()
        # What the loop last stored in each table.
        self.written_elements: dict[Path, Seen] = {}

    def new_variable(self, key: Hashable, found: Seen | None = None) -> Variable:
        is_complex = key in self.lessons.complex_variables
        if found and found.form == "number" and (is_complex, found.kind) == (True, "double"):
            found = Seen("complex")
        is_complex |= found is not None and found.kind == "complex"
        return Variable(self.code, key, is_complex, found)

    def variable_at(self, path: Path) -> Variable:
        if path not in self.outer:
            found = self.world.look(path)
            self.outer[path] = self.new_variable(path, found if isinstance(found, Seen) else None)
            self.outer[path].path = path
            if isinstance(found, Seen) and found.form in ("array", "range", "diagonal"):
                module, shape = self.code.module, self.world.shape(path)
                self.outer[path].typical_shape = shape
                module.longest_input = max(module.longest_input, *shape)
        return self.outer[path]

    def value_at(self, path: Path, is_indexed: bool = False) -> Operand:
        if path not in self.outer or self.outer[path] not in self.expected.seen:
            found = self.world.look(path)
            if found in ("struct", "structs", "cell", "handle"):
                self.holders.add(path)
                return Holder(str(found), path)
        return self.read(
            self.variable_at(path), ".".join(filter(str.isidentifier, path)), is_indexed
        )

    def shape_of(self, value: Operand) -> Operand:
        if isinstance(value, Rest):
            count = len(value.arguments)
            shape = self.code.integer(min(count, 1)), self.code.integer(count)
            return Grid("double", *shape, lambda row, column: self.code.real(0))
        if isinstance(value, ComplexArray):
            return Grid("double", *value.shape, lambda row, column: self.code.real(0))
        return self.value_at((*value.path, SIZE)) if isinstance(value, Holder) else value

    def read(self, variable: Variable, name: str, is_indexed: bool) -> Operand:
        seen = self.expected.seen.get(variable) or variable.found
        if seen is None:
            raise Unsupported(f"'{name}' has no value, or one that native code does not take")
        variable.is_input |= variable not in self.expected.surely_assigned
        return variable.read(seen, is_indexed)

    def assign(self, variable: Variable, value: Storable) -> None:
        if isinstance(value, ComplexArray):
            self.expected.seen[variable] = variable.assign_complex(value)
            self.expected.surely_assigned.add(variable)
            return
        if value.kind == "complex" and not variable.is_complex:
            self.lessons.complex_variables.add(variable.key)
            raise Restart
        if variable.key in self.lessons.vectors and isinstance(value, Number):
            # Through memory, so that its extents are not taken for facts.
            one, is_column = (
                self.code.cell(self.code.integer(1)).get(),
                self.lessons.vectors[variable.key],
            )
            value = replace(
                as_grid(value), rows=one, columns=one, is_row=not is_column, is_column=is_column
            )
            variable.may_grow = True
        self.expected.seen[variable] = variable.assign(value)
        self.expected.surely_assigned.add(variable)

    def expect_vector(self, variable: Variable, is_column: bool = False) -> None:
        """For one that holds a number where it is about to be written as a vector."""
        if variable.key not in self.lessons.vectors and variable in self.expected.surely_assigned:
            self.lessons.vectors[variable.key] = is_column
            raise Restart


def assigned_names(body: Sequence[Node]) -> set[str]:
    return {root_name(target) for node in own_nodes(body) for target in targets_of(node)}


class Scope:
    """Its names are looked for among `given`, then `own`, then in the workspace under `prefix`."""

    def __init__(self, frame: Frame, home: Home, prefix: Path | None, assigned: set[str]) -> None:
        self.frame, self.home, self.prefix, self.assigned = frame, home, prefix, assigned
        # The arguments that a function never assigns; None for one that was left out.
        self.given: dict[str, Operand | None] = {}
        # The one among them that it gives back, and so may write into.
        self.lent = ""
        self.own: dict[str, Variable] = {}
        self.counts: dict[str, int] = {}

    @classmethod
    def of_handle(cls, frame: Frame, home: Home, path: Path) -> Scope:
        return cls(frame, home, (*path, CAPTURED), set())

    def value(self, name: str, is_indexed: bool = False) -> Operand | None:
        """None if the name is a function's."""
        if name in self.given:
            if (given := self.given[name]) is None:
                raise Unsupported(f"the argument '{name}' was left out")
            return given
        if name in self.own:
            return self.frame.read(self.own[name], name, is_indexed)
        if self.prefix is None:
            return None
        path = (*self.prefix, name)
        if name not in self.assigned and self.frame.world.is_function(path):
            return None
        return self.frame.value_at(path, is_indexed)

    def may_write(self, name: str) -> bool:
        return name not in self.given or name == self.lent

    def variable(self, name: str) -> Variable:
        if name in self.given:
            raise Unsupported("a function replaces a struct, a cell or a handle that it was given")
        return (
            self.own[name] if self.prefix is None else self.frame.variable_at((*self.prefix, name))
        )

"""Expressions, in the bytecode's order of evaluation."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

from pyoctlike.backends.bytecode.program import MOST_OPERATORS
from pyoctlike.backends.native import (
    complex_arrays,
    complex_operations,
    concatenation,
    indexing,
    kernels,
    operators,
    products,
    solving,
    sparse_parts,
    sparse_products,
    tables,
    volumes,
)
from pyoctlike.backends.native.call import Call
from pyoctlike.backends.native.interface import (
    CONTENTS,
    RECORDS,
    Builtin,
    Path,
    Unsupported,
    UsersFunction,
)
from pyoctlike.backends.native.ir import Flag, Int, Real
from pyoctlike.backends.native.operands import (
    ComplexArray,
    Compressed,
    Grid,
    Holder,
    Number,
    Numeric,
    Operand,
    Rest,
    Storable,
    Volume,
    as_grid,
    boolean,
    extents,
    guard_several,
    numeric,
    one_double,
    require_kind,
    settled,
    storable,
)
from pyoctlike.backends.native.ranges import range_of
from pyoctlike.backends.native.scopes import Scope
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name, ungrouped

# Compiles a call of a user's function, given the handle that it came from, if any.
Inliner = Callable[[UsersFunction, Path | None, list[Operand], int], list[Operand]]
_TRANSPOSES = ("'", ".'")


class Expressions:
    def __init__(self, scope: Scope, inline: Inliner) -> None:
        self.scope, self.frame, self.code = scope, scope.frame, scope.frame.code
        self._inline = inline
        # What each open index measures for an `end`: the value, the place, and the count.
        self._ends: list[tuple[Operand, int, int]] = []
        self._is_in_long_formula = False

    def value(self, node: t.Expression) -> Operand:
        compile_it = _VALUES.get(type(node))
        if compile_it is None:
            raise Unsupported(_REASONS.get(type(node), "it has an assignment inside an expression"))
        return compile_it(self, node)

    def settled(self, node: t.Expression) -> Numeric:
        return settled(self.value(node))

    def operand(self, node: t.Expression) -> Storable:
        value = self.value(node)
        return value if isinstance(value, ComplexArray) else settled(value)

    def outputs(self, node: t.Expression, count: int) -> list[Operand]:
        node = ungrouped(node)
        if type(node) is t.Index and not node.braces:
            given = self._index(node, count)
        else:
            given = self._name(node, count) if type(node) is t.Name else [self.value(node)]
        if len(given) < count:
            raise Unsupported("it asks for outputs that have no native code")
        return given[:count]

    def for_effect(self, node: t.Expression) -> None:
        """A statement that only checks: `assert`, or a function of the user's with no output."""
        name = called_name(node)
        if name is None or self.scope.value(name.name) is not None:
            raise Unsupported("it sets ans")
        function = None
        with suppress(Unsupported):
            function = self.scope.home.function(name.name)
        if isinstance(function, UsersFunction):
            is_check = isinstance(function.node, t.Function) and not function.node.outputs
        else:
            is_check = function is not None and function.kernel == "assert"
        if not is_check:
            raise Unsupported(f"it calls {name.name} for its effect")
        self.outputs(node, 0)

    # Names, calls and indices

    def _name(self, node: t.Name, count: int = 1) -> list[Operand]:
        if (value := self.scope.value(node.name)) is not None:
            return [value]
        if node.name in self.scope.counts:
            return [Number("double", self.code.real(self.scope.counts[node.name]))]
        return self.call(self.scope.home.function(node.name), None, [], count)

    def _index(self, node: t.Index, count: int = 1) -> list[Operand]:
        base = node.base
        source = self.scope.value(base.name, True) if type(base) is t.Name else self.value(base)
        if source is None and type(base) is t.Name and not node.braces:
            function = self.scope.home.function(base.name)
            if isinstance(function, Builtin) and function.kernel in kernels.APPLYING:
                return self._applying(function, node.arguments, count)
            return self.call(function, None, list(map(self.value, node.arguments)), count)
        if isinstance(source, Holder) and source.what == "handle" and not node.braces:
            outer, self._ends = self._ends, []
            try:
                arguments = list(map(self.value, node.arguments))
            finally:
                self._ends = outer
            return self.call(self.frame.world.handle(source.path), source.path, arguments, count)
        if isinstance(source, Holder) and source.what == "cell" and node.braces:
            return [self.from_table((*source.path, CONTENTS), self.keys(source, node))]
        if isinstance(source, Rest) and node.braces:
            return [_one_of(source, self.keys(source, node))]
        if source is None or node.braces:
            raise Unsupported("it has braces after something that is not a cell")
        if isinstance(source, ComplexArray):
            return [complex_arrays.read(source, self.keys(source, node))]
        if isinstance(source, Compressed):
            return [sparse_parts.read(source, self.keys(source, node))]
        if isinstance(source, Volume):
            return [volumes.read(source, self.keys(source, node))]
        return [indexing.read(numeric(source), self.keys(source, node))]

    def _applying(self, caller: Builtin, nodes: list[t.Expression], count: int) -> list[Operand]:
        """`feval`, and `bsxfun` of an operator."""
        first, path = nodes[0] if nodes else t.Colon(), None
        if type(first) is t.FunctionHandle and first.name.isidentifier():
            function = self.scope.home.function(first.name)
        elif isinstance(handle := self.value(first), Holder) and handle.what == "handle":
            function, path = self.frame.world.handle(handle.path), handle.path
        else:
            raise Unsupported(f"it gives {caller.name} a function by its name")
        is_operator = isinstance(function, Builtin) and function.kernel.startswith("operator")
        if caller.kernel == "bsxfun" and not (is_operator and len(nodes) == 3):
            raise Unsupported("it gives bsxfun a function that is not an operator")
        return self.call(function, path, list(map(self.value, nodes[1:])), count)

    def keys(self, source: Operand, node: t.Index) -> list[indexing.Key]:
        keys: list[indexing.Key] = []
        for place, argument in enumerate(map(ungrouped, node.arguments)):
            self._ends.append((source, place, len(node.arguments)))
            try:
                keys.append(None if type(argument) is t.Colon else self.settled(argument))
            finally:
                self._ends.pop()
        return keys

    def _end(self, node: t.End) -> Operand:
        if not self._ends:
            raise Unsupported("it has an 'end' that is not in an index of an array")
        source, place, count = self._ends[-1]
        shape = extents(self.frame.shape_of(source))
        if count not in (1, len(shape)):
            raise Unsupported("it has an 'end' in an index with too many or too few subscripts")
        return Number("double", (reduce(Int.__mul__, shape) if count == 1 else shape[place]).real())

    def call(
        self,
        function: Builtin | UsersFunction,
        handle: Path | None,
        arguments: list[Operand],
        count: int,
    ) -> list[Operand]:
        if isinstance(function, UsersFunction):
            return self._inline(function, handle, arguments, count)
        rule = function.kernel.partition(" ")[0]
        if rule in kernels.APPLYING:
            raise Unsupported(f"it calls {function.name} through a handle")
        if rule in kernels.MEASURES and arguments:
            arguments = [self.frame.shape_of(arguments[0]), *arguments[1:]]
        call = Call(self.code, function, arguments, count)
        if arguments and isinstance(arguments[0], ComplexArray):
            return [complex_operations.function(call, arguments[0])]
        given = kernels.RULES[rule](call)
        return [*given] if isinstance(given, list) else [given]

    def records(self, node: t.Field) -> tuple[Path, list[indexing.Key]] | None:
        """The table and the subscripts, if this is `s(k).name`."""
        base = node.base
        if not isinstance(node.name, str):
            raise Unsupported("it has a field whose name is computed")
        if type(base) is not t.Index or base.braces:
            return None
        source = self.value(base.base)
        if not isinstance(source, Holder) or source.what not in ("struct", "structs"):
            raise Unsupported("it takes a field of something that is not a struct")
        return (*source.path, RECORDS, node.name), self.keys(source, base)

    def field_path(self, node: t.Field) -> Path:
        source = self.value(node.base)
        if not isinstance(source, Holder) or source.what != "struct":
            raise Unsupported("it takes a field of something that is not one struct")
        return *source.path, str(node.name)

    def _field(self, node: t.Field) -> Operand:
        if records := self.records(node):
            return self.from_table(*records)
        return self.frame.value_at(self.field_path(node))

    def table(self, path: Path) -> Grid:
        return as_grid(self.frame.value_at(path))

    def from_table(self, path: Path, keys: list[indexing.Key]) -> Numeric:
        known = keys[0].real.known if len(keys) == 1 and isinstance(keys[0], Number) else None
        position = int(known) - 1 if known is not None and 1 <= known < 2**31 else None
        written = self.frame.written_elements.get(path) if position is None else None
        return tables.read(
            self.table(path), keys, written or self.frame.world.element(path, position)
        )

    # Operators

    def _unary(self, node: t.Unary) -> Operand:
        value = self.operand(node.operand)
        if node.operator in _TRANSPOSES:
            return _flipped(value, node.operator)
        if isinstance(value, ComplexArray) and node.operator == "-":
            return complex_arrays.by_parts(value, operators.negated)
        value = numeric(value)
        if node.operator == "!":
            return operators.inverted(value)
        if node.operator == "+":
            require_kind(value, "double")
            value = operators.negated(value)
        return operators.negated(value)

    def _binary(self, node: t.Binary) -> Operand:
        if node.operator in ("&&", "||"):
            return boolean(self.test(node))
        if node.operator == "*":
            (left, flips_left), (right, flips_right) = (
                self._factor(node.left),
                self._factor(node.right),
            )
            if isinstance(left, Compressed) or isinstance(right, Compressed):
                return sparse_products.product(left, right, (flips_left, flips_right))
            if complex_operations.applies(left, right):
                return self.applied("*", _flipped(left, flips_left), _flipped(right, flips_right))
            return products.product(numeric(left), numeric(right), (flips_left, flips_right))
        return self.applied(node.operator, self.operand(node.left), self.operand(node.right))

    def _factor(self, node: t.Expression) -> tuple[Storable | Compressed, str]:
        node = ungrouped(node)
        if type(node) is not t.Unary or node.operator not in _TRANSPOSES:
            return self._settled_or_sparse(node), ""
        value = self._settled_or_sparse(node.operand)
        if self._is_in_long_formula and isinstance(value, Grid):
            raise Unsupported("it has a transposed factor in a very long formula")
        return value, node.operator

    def _settled_or_sparse(self, node: t.Expression) -> Storable | Compressed:
        value = self.value(node)
        return value if isinstance(value, Compressed | ComplexArray) else settled(value)

    def begin_statement(self, operator_count: int) -> None:
        """The bytecode cuts a long formula up, and may part a transpose from its product."""
        self._is_in_long_formula = operator_count >= MOST_OPERATORS

    def applied(self, symbol: str, a: Storable, b: Storable) -> Storable:
        if complex_operations.applies(a, b):
            return complex_operations.binary(symbol, a, b)
        a, b = settled(a), settled(b)
        if symbol == "*":
            return products.product(a, b, ("", ""))
        if symbol == "/":
            return (
                products.scaled("./", a, b)
                if isinstance(b, Number)
                else solving.right_quotient(a, b)
            )
        if symbol == "\\":
            return (
                operators.elementwise("./", b, a)
                if isinstance(a, Number)
                else solving.left_quotient(a, b)
            )
        if symbol == "^" and (isinstance(a, Grid) or isinstance(b, Grid)):
            raise Unsupported("it has a power of matrices")
        return operators.elementwise(".^" if symbol == "^" else symbol, a, b)

    def test(self, node: t.Expression, is_condition: bool = False) -> Flag:
        """In a condition, `&` and `|` skip their right side if one number decides the matter."""
        node = ungrouped(node)
        if type(node) is not t.Binary or node.operator not in ("&&", "||", "&", "|"):
            return operators.truth(numeric(self.value(node)))
        if node.operator in ("&&", "||"):
            return self._short_circuit(node, self.test(node.left, is_condition), is_condition)
        return operators.truth(self._loose(node) if is_condition else self.settled(node))

    def _loose(self, node: t.Expression) -> Numeric:
        node = ungrouped(node)
        if type(node) is not t.Binary or node.operator not in ("&", "|", "&&", "||"):
            return self.settled(node)
        if node.operator in ("&&", "||"):
            return boolean(self.test(node, True))
        left = self._loose(node.left)
        if isinstance(left, Number):
            return boolean(self._short_circuit(node, operators.truth(left), True))
        guard_several(left)
        return operators.elementwise(node.operator, left, self._loose(node.right))

    def _short_circuit(self, node: t.Binary, left: Flag, is_condition: bool) -> Flag:
        goes_on = left if node.operator[0] == "&" else ~left
        if goes_on.known is not None:
            return self.test(node.right, is_condition) if goes_on.known else left
        result = self.code.cell(left)
        with self.code.when(goes_on):
            result.set(self.test(node.right, is_condition))
        return result.get()

    # Literals

    def _number(self, node: t.Number) -> Operand:
        if node.integer_class or (node.imaginary and not 0 < node.value < float("inf")):
            raise Unsupported("it has a hexadecimal, binary or unusual imaginary number")
        number = self.code.real(node.value)
        return (
            Number("complex", self.code.real(0), number)
            if node.imaginary
            else Number("double", number)
        )

    def limits(self, node: t.Range) -> tuple[Real, Real, Real]:
        start = one_double(self.value(node.start))
        step = self.code.real(1) if node.step is None else one_double(self.value(node.step))
        return start, step, one_double(self.value(node.stop))

    def _brackets(self, node: t.Brackets) -> Operand:
        if node.is_cell:
            raise Unsupported("it makes a cell")
        rows = [[storable(self.value(each)) for each in row] for row in node.rows]
        if any(complex_operations.is_complex(each) for row in rows for each in row):
            return complex_arrays.joined(self.code, rows)
        return concatenation.joined(self.code, [list(map(numeric, row)) for row in rows])


def _flipped(factor: Storable, flip: str) -> Storable:
    if not flip:
        return factor
    if isinstance(factor, ComplexArray):
        return complex_arrays.transposed(factor, flip == "'")
    return operators.transposed(factor, flip == "'")


def _one_of(rest: Rest, keys: list[indexing.Key]) -> Operand:
    key = keys[0] if len(keys) == 1 else None
    place = key.real.known if isinstance(key, Number) and key.kind == "double" else None
    if place is None or place not in range(1, len(rest.arguments) + 1):
        raise Unsupported("it takes other than one fixed element of varargin")
    return rest.arguments[int(place) - 1]


_REASONS: dict[type, str] = {
    t.AnonymousFunction: "it makes a function handle",
    t.FunctionHandle: "it makes a function handle",
    t.Colon: "it passes a lone colon",
    t.Ignored: "it has a misplaced '~'",
}
_VALUES: dict[type, Callable[[Expressions, Any], Operand]] = {
    t.Number: Expressions._number,
    t.String: lambda self, node: concatenation.text(self.code, node.value, node.double_quoted),
    t.Name: lambda self, node: self._name(node)[0],
    t.End: Expressions._end,
    t.Group: lambda self, node: self.value(node.inner),
    t.Range: lambda self, node: range_of(*self.limits(node)),
    t.Unary: Expressions._unary,
    t.Binary: Expressions._binary,
    t.Index: lambda self, node: self._index(node)[0],
    t.Field: Expressions._field,
    t.Brackets: Expressions._brackets,
}

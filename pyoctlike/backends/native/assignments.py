"""Assignments: first the subscripts, then the value, then the write."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pyoctlike.backends.native import (
    complex_arrays,
    concatenation,
    indexing,
    memory,
    tables,
    volumes,
)
from pyoctlike.backends.native.expressions import Expressions
from pyoctlike.backends.native.interface import CONTENTS, Path, Unsupported, UsersFunction
from pyoctlike.backends.native.operands import (
    ComplexArray,
    Grid,
    Holder,
    Number,
    Operand,
    Storable,
    Volume,
    as_grid,
    numeric,
    settled,
    storable,
)
from pyoctlike.backends.native.variables import Variable
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import is_deletion, root_name

_LONGEST_COPIED = 64


class Target(NamedTuple):
    read: Callable[[], Operand]
    write: Callable[[Storable], None]


class Assignments:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions, self._scope, self._frame = (
            expressions,
            expressions.scope,
            expressions.frame,
        )

    def single(self, node: t.Assignment) -> None:
        expressions = self._expressions
        if is_deletion(node):
            self._delete(node.target)
            return
        if not node.operator and (self._appends(node) or self._updates(node)):
            return
        target, value = self._target(node.target), storable(expressions.value(node.value))
        if node.operator:
            if node.operator == "*" and not isinstance(value, Number):
                raise Unsupported("it has *= with a matrix")
            value = expressions.applied(node.operator, storable(target.read()), value)
        target.write(value)

    def multiple(self, node: t.MultipleAssignment) -> None:
        kept = [each for each in node.targets if type(each) is not t.Ignored]
        if len(set(map(root_name, kept))) < len(kept):
            raise Unsupported("it assigns several outputs to one variable")
        targets = {each: self._target(each, is_one_of_several=True) for each in kept}
        given = self._expressions.outputs(node.value, len(node.targets))
        for each, value in zip(node.targets, given, strict=True):
            if each in targets:
                targets[each].write(numeric(value))

    def _delete(self, node: t.Expression) -> None:
        assert type(node) is t.Index
        old = self._written(node.base)
        if not isinstance(old, Grid) or not self._scope.may_write(root_name(node)):
            raise Unsupported("it deletes from something that is not an array")
        variable = self._variable(node.base)
        self._frame.assign(variable, indexing.without(old, self._expressions.keys(old, node)))
        variable.is_boxed.set(old.code.integer(1))

    def _appends(self, node: t.Assignment) -> bool:
        """Compiles `x = [x, v]` or `x = [x; v]`, if that is what this is."""
        target, value = node.target, node.value
        if type(target) is not t.Name or type(value) is not t.Brackets or value.is_cell:
            return False
        parts = [each for row in value.rows for each in row]
        if len(parts) != 2 or type(parts[0]) is not t.Name or parts[0].name != target.name:
            return False
        old = self._written(target, len(value.rows) == 2)
        variable = self._scope.variable(target.name)
        if not isinstance(old, Grid):
            return False
        added = self._expressions.settled(parts[1])
        self._frame.expected.seen[variable] = concatenation.append(
            variable, old, added, len(value.rows) == 2
        )
        return True

    def _updates(self, node: t.Assignment) -> bool:
        """Compiles `s = f(s, ...)` for a struct or a cell, which `f` then writes in place."""
        target, call, expressions = node.target, node.value, self._expressions
        if type(target) is not t.Name or type(call) is not t.Index or type(call.base) is not t.Name:
            return False
        names = [each.name if type(each) is t.Name else "" for each in call.arguments]
        if names.count(target.name) != 1 or call.braces or not self._scope.may_write(target.name):
            return False
        holder = expressions.value(target)
        if not isinstance(holder, Holder) or self._scope.value(call.base.name) is not None:
            return False
        function = self._scope.home.function(call.base.name)
        if not isinstance(function, UsersFunction):
            return False
        arguments: list[Operand] = []
        for argument, name in zip(call.arguments, names, strict=True):
            value = expressions.value(argument)
            if name == target.name:
                value = holder._replace(is_lent=True)
            elif not isinstance(value, Number) and self._may_be_part(argument, target.name):
                value = memory.copied(as_grid(value))
            arguments.append(value)
        if expressions.call(function, None, arguments, 1)[0] != holder:
            raise Unsupported(f"it replaces the whole of '{target.name}'")
        return True

    def _may_be_part(self, node: t.Expression, name: str) -> bool:
        """Any of a function's arguments may be a part of another."""
        names = {each.name for each in walk(node) if type(each) is t.Name}
        return name in names or not names.isdisjoint(self._scope.given)

    def _written(self, node: t.Expression, grows_down: bool = False) -> Operand:
        """What a variable holds that is about to be grown, shortened or written into."""
        old = self._expressions.value(node)
        if isinstance(old, Number) and not old.imaginary and type(node) is t.Name:
            if node.name not in self._scope.given:
                self._frame.expect_vector(self._scope.variable(node.name), grows_down)
        return old

    def _variable(self, node: t.Expression) -> Variable:
        if type(node) is t.Name:
            return self._scope.variable(node.name)
        if type(node) is not t.Field or self._expressions.records(node):
            raise Unsupported("it writes into a part of a part")
        path = self._expressions.field_path(node)
        if not self._frame.world.has_field(path):
            raise Unsupported("it adds a field to a struct")
        return self._frame.variable_at(path)

    def _target(self, node: t.Expression, is_one_of_several: bool = False) -> Target:
        expressions, frame = self._expressions, self._frame
        if not self._scope.may_write(root_name(node)):
            raise Unsupported("a function changes a struct, a cell or a handle that it was given")
        if type(node) is t.Field and (records := expressions.records(node)):
            return self._in_table(*records)
        if type(node) is not t.Index:
            whole = self._variable(node)
            return Target(lambda: expressions.value(node), lambda value: frame.assign(whole, value))
        named = self._scope.value(node.base.name, True) if type(node.base) is t.Name else None
        old = named or expressions.value(node.base)
        if isinstance(old, Number):
            if masked := self._masked(old, node):
                return masked
            # Compiling may start again from here, with the number held as a vector.
            self._written(node.base)
        if isinstance(old, Holder) and old.what == "cell" and node.braces:
            return self._in_table((*old.path, CONTENTS), expressions.keys(old, node))
        if node.braces or not isinstance(old, Grid | Volume | ComplexArray):
            raise Unsupported("it writes into something that is not yet an array")
        if isinstance(old, Grid) and self._is_in_table(node.base):
            return self._within(self._target(node.base), old, expressions.keys(old, node), node)
        array, variable, keys = old, self._variable(node.base), expressions.keys(old, node)
        if is_one_of_several and any(isinstance(key, Grid) for key in keys):
            raise Unsupported("it assigns one of several outputs to several elements")
        if isinstance(array, ComplexArray):
            elements = array
            return Target(
                lambda: complex_arrays.read(elements, keys),
                lambda value: complex_arrays.write(variable, elements, keys, value),
            )
        if isinstance(array, Volume):
            volume = array
            return Target(
                lambda: volumes.read(volume, keys),
                lambda value: volumes.write(variable, volume, keys, settled(value)),
            )
        variable.may_grow |= any(map(_is_past_end, node.arguments))

        def write(value: Storable) -> None:
            frame.expected.seen[variable] = indexing.write(variable, array, keys, settled(value))

        return Target(lambda: indexing.read(array, keys), write)

    def _masked(self, old: Number, node: t.Index) -> Target | None:
        """As in `x(x < 0) = 0`, where `x` is one number."""
        if old.kind != "double" or node.braces or type(node.base) is not t.Name:
            return None
        if len(node.arguments) != 1 or _is_past_end(node.arguments[0]):
            return None
        (mask,), variable = self._expressions.keys(old, node), self._variable(node.base)
        if not isinstance(mask, Number) or mask.kind != "logical":
            return None
        return Target(
            lambda: indexing.read(old, [mask]),
            lambda value: self._frame.assign(variable, indexing.masked(old, mask, numeric(value))),
        )

    def _is_handle(self, node: t.Expression) -> bool:
        value = self._expressions.value(node)
        return isinstance(value, Holder) and value.what == "handle"

    def _is_in_table(self, node: t.Expression) -> bool:
        inner = node.base if type(node) is t.Field else node
        return type(inner) is t.Index and inner.braces == (inner is node)

    def _within(self, whole: Target, old: Grid, keys: list[indexing.Key], node: t.Index) -> Target:
        """A part of a short array that a cell or a record holds, by way of a copy."""
        # The subscripts before the last are computed twice, so they must draw no random number.
        names = (each for each in walk(node.base) if type(each) is t.Name)
        if any(self._scope.value(each.name) is None for each in names) or any(
            type(each) is t.Index and self._is_handle(each.base) for each in walk(node.base)
        ):
            raise Unsupported("it writes into a part of a part that a call picks")

        def write(value: Storable) -> None:
            old.code.guard(old.size <= _LONGEST_COPIED, "it writes into a long part of a part")
            copy = self._frame.new_variable(node)
            copy.forget()
            seen = copy.assign(replace(old, origin=None))
            seen = indexing.write(copy, as_grid(copy.read(seen)), keys, settled(value))
            whole.write(as_grid(copy.read(seen)))

        return Target(lambda: indexing.read(old, keys), write)

    def _in_table(self, path: Path, keys: list[indexing.Key]) -> Target:
        frame, table = self._frame, self._expressions.table(path)

        def write(value: Storable) -> None:
            frame.written_elements[path] = tables.write(
                frame.variable_at(path), table, keys, numeric(value)
            )

        return Target(lambda: self._expressions.from_table(path, keys), write)


def _is_past_end(subscript: t.Expression) -> bool:
    return (
        type(subscript) is t.Binary and subscript.operator == "+" and type(subscript.left) is t.End
    )

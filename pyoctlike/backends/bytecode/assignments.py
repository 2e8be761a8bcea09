"""Assignments, as expressions to evaluate in turn: subscripts, then the value, then the write.

A variable holds a box that other names may hold too. A write first asks Python's reference count,
and takes a box of its own if it must; the box's data is in turn copied only if that is shared.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.indexing import Indexing
from pyoctlike.backends.bytecode.nodes import Code
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse, walk
from pyoctlike.syntax.traversal import is_deletion, root_of, steps_of, ungrouped

if TYPE_CHECKING:
    from pyoctlike.backends.bytecode.expressions import Expressions

_WRITES = {1: "_set_element", 2: "_set_element_at"}
Path = list[tuple[str, list[Code]]]


class Target(NamedTuple):
    """A variable and the way into it, whose subscripts have been evaluated."""

    root: t.Name
    path: Path


class Assignments:
    def __init__(self, context: Context, expressions: Expressions, indexing: Indexing) -> None:
        self._context = context
        self._build = context.builder
        self._expressions = expressions
        self._indexing = indexing
        self._steps: list[Code] = []

    def steps(self, node: t.Assignment | t.MultipleAssignment) -> list[Code]:
        return self._gathered(node, gives_value=False)[0]

    def as_value(self, node: t.Assignment | t.MultipleAssignment) -> Code:
        steps, value = self._gathered(node, gives_value=True)
        return self._build.item(self._build.tuple([*steps, value]), self._build.literal(-1))

    def steps_to_store(self, target: t.Expression, value: Code) -> list[Code]:
        """For a loop's variable or a caught error."""
        outer, self._steps = self._steps, []
        self._store(self._target(target, keeps_order=False), value, is_name=True)
        steps, self._steps = self._steps, outer
        return steps

    def defaults(self, values: Mapping[str, t.Expression]) -> list[Code]:
        """Octave's `function f(x = 1)`."""
        build, context = self._build, self._context
        return [
            build.choose(
                build.call("_is_omitted", context.load(name)),
                context.bind(name, self._expressions.single(value)),
                build.literal(None),
            )
            for name, value in values.items()
        ]

    def _gathered(
        self, node: t.Assignment | t.MultipleAssignment, gives_value: bool
    ) -> tuple[list[Code], Code]:
        outer, self._steps = self._steps, []
        if isinstance(node, t.MultipleAssignment):
            value = self._multiple(node, gives_value)
        elif node.operator:
            value = self._computed(node, gives_value)
        else:
            value = self._simple(node, gives_value)
        steps, self._steps = self._steps, outer
        return steps, value

    def _now(self, code: Code, even_a_name: bool = False) -> Code:
        """Evaluates `code` at this point, and gives what stands for its value later."""
        if type(code) is ast.Slice:
            ends = (getattr(code, each, None) for each in ("lower", "upper"))
            return self._build.make(
                ast.Slice, *(each and self._now(each, even_a_name) for each in ends)
            )
        first, again = self._context.held(code, even_a_name)
        if first is not again:
            self._steps.append(first)
        return again

    # Targets

    def _target(self, node: t.Expression, keeps_order: bool, must_exist: bool = False) -> Target:
        """If it `keeps_order`, a variable in a subscript may change before the write."""
        context, root = self._context, root_of(node)
        assert type(root) is t.Name
        path: Path = []
        for step in steps_of(node):
            if type(step) is t.Index and step in context.resolved.measured:
                array = context.variable(root)
                if path:
                    array = self._build.call("_peek", array, self._path(path))
                self._indexing.arrays[step] = array, not must_exist
            bracket, parts = self._indexing.step_of(step)
            path.append((bracket, [self._now(each, keeps_order) for each in parts]))
        return Target(root, path)

    def _path(self, path: Path) -> Code:
        build = self._build
        steps = ([build.literal(bracket), self._indexing.key(parts)] for bracket, parts in path)
        return build.tuple([build.tuple(each) for each in steps])

    def _own(self, root: t.Name) -> Code:
        """The variable, once no other name holds its box."""
        build, context = self._build, self._context
        variable = context.variable(root)
        is_other = build.compare(build.call("_type", variable), ast.NotIn(), build.load("_BOXES"))
        sole = build.load("_SOLE_GLOBAL" if context.is_open else "_SOLE_LOCAL")
        counted = variable
        if sys.version_info >= (3, 14) and not context.is_open:
            # There, a local is lent to a call at some places and counted at others.
            counted = build.item(build.tuple([variable]), build.literal(0))
        is_shared = build.compare(build.call("_references", counted), ast.Gt(), sole)
        owned = context.bind(root.name, build.call("_owned", variable))
        self._steps.append(
            build.choose(build.any_of(is_shared, is_other), owned, build.literal(None))
        )
        return variable

    def _store(self, target: Target, value: Code, is_name: bool = False) -> None:
        """`is_name` says that `value` may be another variable's own box."""
        build, context = self._build, self._context
        root, path = target
        if not path:
            if is_name and not context.is_open and root.name in context.resolved.scope.written:
                # From Python 3.14, a reference that came from a parameter may not be counted.
                value = build.call("_kept", value)
            self._steps.append(context.bind(root.name, self._expressions.observed(root, value)))
            return
        # A value that is the variable itself must count as another holder.
        value = self._now(value, getattr(value, "id", "") == build.variable_key(root.name))
        box = self._own(root)
        bracket, parts = path[0]
        if len(path) > 1 or bracket == "{":
            write = build.call("_write", box, self._path(path), build.call("_stored", value))
        elif bracket == ".":
            write = build.call("_set_field", box, parts[0], value)
        elif not parts or ast.Slice in map(type, parts):
            write = build.call("_set_block", box, self._indexing.key(parts), value)
        elif len(parts) in _WRITES:
            write = build.call(_WRITES[len(parts)], box, *parts, value)
        else:
            write = build.call("_set_element_in", box, build.tuple(parts), value)
        self._steps.append(build.naming(root.name, write))

    # The three kinds of assignment

    def _simple(self, node: t.Assignment, gives_value: bool) -> Code:
        build, single = self._build, self._expressions.single
        is_indexed = type(node.target) is not t.Name
        self._indexing.assigned.update(steps_of(node.value))
        keeps_order = is_indexed and self._context.resolved.may_assign(node.value)
        if self._appends(node) and not keeps_order and not gives_value:
            assert isinstance(node.target, t.Index) and isinstance(node.target.base, t.Name)
            value = self._now(single(node.value), type(ungrouped(node.value)) is t.Name)
            self._steps.append(build.call("_push", self._own(node.target.base), value))
            return value
        target = self._target(node.target, keeps_order or _assigns(node.target))
        if is_deletion(node):
            write = build.call(
                "_write", self._own(target.root), self._path(target.path), build.load("_DELETE")
            )
            self._steps.append(build.naming(target.root.name, write))
            return single(node.value)
        value = self._now(single(node.value), True) if gives_value else single(node.value)
        self._store(target, value, isinstance(ungrouped(node.value), t.Name | t.Assignment))
        return value

    def _appends(self, node: t.Assignment) -> bool:
        target = node.target
        if type(target) is not t.Index or target.braces or type(target.base) is not t.Name:
            return False
        is_next = list(map(unparse, target.arguments)) == ["end + 1"]
        return is_next and not is_deletion(node)

    def _computed(self, node: t.Assignment, gives_value: bool) -> Code:
        """`x(i) += v`: the subscripts are evaluated once, and `x` is read after `v`."""
        build, context = self._build, self._context
        keeps_order = context.resolved.may_assign(node.value)
        target = self._target(node.target, keeps_order or _assigns(node.target), must_exist=True)
        self._indexing.assigned.update(steps_of(node.target))
        given: dict[t.Expression, Code] = {}
        for step, (_, parts) in zip(steps_of(node.target), target.path, strict=True):
            if isinstance(step, t.Index):
                given.update(zip(map(ungrouped, step.arguments), parts, strict=True))
            elif not isinstance(step.name, str):
                given[step.name] = parts[0]
        if keeps_order:
            given[node.value] = self._now(self._expressions.value(node.value))
        if not context.is_surely_set(target.root):
            form = "A(index) OP= X, A" if target.path else "A OP= X, A"
            where = "x++ or ++x, x" if node.is_increment else f"computed assignment {form}"
            failure = build.call("_fail", build.literal(f"in {where} must be defined first"))
            is_unset = context.is_unset(context.variable(target.root))
            self._steps.append(build.choose(is_unset, failure, build.literal(None)))
        context.evaluated.update(given)
        old = None
        if gives_value and node.yields_old:
            old = given[node.target] = self._now(self._expressions.single(node.target), True)
            context.evaluated.update(given)
        value = self._expressions.value(context.resolved.flow.expanded[node])
        for each in given:
            del context.evaluated[each]
        value = self._now(value) if gives_value else value
        self._store(target, value)
        return old or value

    def _multiple(self, node: t.MultipleAssignment, gives_value: bool) -> Code:
        build, context = self._build, self._context
        targets = [
            None if type(each) is t.Ignored else self._target(each, True) for each in node.targets
        ]
        # Braces and fields take as many values as they have places.
        places = [
            self._now(build.call("_places", context.variable(each.root), self._path(each.path)))
            if each and each.path and each.path[-1][0] != "("
            else None
            for each in targets
        ]
        if any(places):
            counted = [
                place or build.literal(each is not None)
                for each, place in zip(targets, places, strict=True)
            ]
            count = self._now(build.call("_count_places", *counted))
        elif ignored := tuple(at for at, each in enumerate(targets) if each is None):
            count = build.constant("outputs", len(targets), ignored)
        else:
            count = build.literal(len(targets))
        given = build.call("_listed", count, self._indexing.outputs(node.value, count))
        outputs = self._now(given)
        kept = next((at for at, each in enumerate(targets) if each), 0)
        first = self._now(build.item(outputs, build.literal(-1 - kept))) if gives_value else outputs
        for target, place in zip(targets, places, strict=True):
            if target and place:
                path = self._path(target.path)
                write = build.call("_write_each", self._own(target.root), path, place, outputs)
                self._steps.append(build.naming(target.root.name, write))
            else:
                output = build.call(build.attribute(outputs, "pop"))
                self._store(target, output) if target else self._steps.append(output)
        return first


def _assigns(target: t.Expression) -> bool:
    """Whether a later subscript may change the variable that is an earlier one."""
    return any(isinstance(each, t.Assignment | t.MultipleAssignment) for each in walk(target))

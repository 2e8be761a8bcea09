"""Octave's expressions as Python text."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from pyoctlike.analysis import types as ty
from pyoctlike.analysis.definitions import ASSIGNED, OMITTED, OUTSIDE, UNDEFINED
from pyoctlike.backends.literals import format_text, string_text
from pyoctlike.backends.readable import kinds
from pyoctlike.backends.readable.code import (
    ATOM,
    COMPARISON,
    NOT,
    POWER,
    PRECEDENCE,
    SIGN,
    Code,
    is_simple,
    is_simple_bound,
)
from pyoctlike.backends.readable.conditions import Conditions
from pyoctlike.backends.readable.copies import Copies
from pyoctlike.backends.readable.dotted import Dotted
from pyoctlike.backends.readable.facts import Facts
from pyoctlike.backends.readable.handles import Handles
from pyoctlike.backends.readable.inference import Inference
from pyoctlike.backends.readable.literals import Literals, is_single_quoted, single_quoted_parts
from pyoctlike.backends.readable.names import BY_WORKSPACE, CALL_COUNTS, Names
from pyoctlike.backends.readable.references import References
from pyoctlike.backends.readable.targets import Targets
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.literals import exact_integer
from pyoctlike.syntax.traversal import (
    Node,
    called_name,
    own_nodes,
    root_name,
    spans_dimension,
    targets_of,
    ungrouped,
)
from pyoctlike.values.end_keyword import NO_ARRAY
from pyoctlike.values.names import python_field, python_name

# Python asks the right operand the mirrored question if the left is one of its own values.
_MIRRORED = ("<", "<=", ">", ">=", "==", "!=")
_SEE_THE_FRAME = {"workspace", "inspects", "counts"}


class Expressions:
    def __init__(
        self, names: Names, facts: Facts, references: References, hidden: Callable[[str], bool]
    ) -> None:
        """`hidden` tells the variables of a script, which hide functions from those in its file."""
        self.names, self.flow, self.scope = names, names.flow, names.scope
        # How the facts of the whole program know this scope.
        self.scope_name = self.scope.function.name if self.scope.function else references.file_name
        self.kinds = Inference(names, facts, self.scope_name)
        self.facts, self.references = facts, references
        self.helper = references.helper
        self.hidden = hidden
        # Names that must start out Unset, so that they mean a function until they are assigned.
        self.unset: set[str] = set()
        self.targets, self.handles = Targets(self), Handles(self)
        self.dotted, self.literals, self.copies = Dotted(self), Literals(self), Copies(self)
        self.test = Conditions(self).test

    def code(self, node: t.Expression) -> Code:
        return self.targets.evaluated.get(node) or _WRITERS[type(node)](self, node)

    def text(self, node: t.Expression) -> str:
        return self.code(node).text

    def call_helper(self, name: str, *arguments: str) -> Code:
        return Code(f"{self.helper(name)}({', '.join(arguments)})")

    def wrapped(self, node: t.Expression) -> Code:
        """One of our own values, never a bare Python one."""
        if not self.kinds.of(node).may_be_bare:
            return self.code(node)
        is_literal = type(ungrouped(node)) is t.String
        return self.call_helper("Text" if is_literal else "wrap", self.text(node))

    def _indexed(self, node: t.Expression) -> str:
        """What takes the brackets. `wrap` would call a name that still means its function."""
        code = self.wrapped(node)
        if (
            type(node) is t.Name
            and self.kinds.of(node).may_be_bare
            and node not in self.handles.captured
        ):
            if self.scope.find(node.name) and self.names.may_be_function(node):
                code = self.call_helper("on_path", string_text(node.name))
        return code.above(ATOM)

    # Names

    def variable(self, name: str, node: t.Name | None = None) -> str:
        holder = self.names.holder(name, node)
        if holder is None:
            return python_name(name)
        return f"{self.helper(holder) if holder.isupper() else holder}.{python_field(name)}"

    def _read_variable(self, node: t.Name) -> Code:
        name, flags = node.name, self.flow.reads[node].flags
        is_foreign = not flags & ASSIGNED or node in self._read_first
        is_foreign |= not self.scope.function and name in self.scope.inherited
        if self.names.may_be_function(node) or (
            is_foreign and name not in self.scope.storage and not self.names.is_call_count(node)
        ):
            self.unset.add(name)
        text = self.variable(name, node)
        if node in self.names.read_before_effects and self._may_be_marker(node):
            return self.call_helper("wrap", text)
        return Code(f"{text}.copy()" if node in self._read_beside_a_write else text)

    def _may_be_marker(self, node: t.Name) -> bool:
        flags = self.flow.reads[node].flags
        if node.name in self.scope.storage or self.names.is_call_count(node):
            return False
        is_unsure = flags & UNDEFINED and not flags & OUTSIDE
        return bool(is_unsure) or self.names.may_be_function(node) or self.may_be_missing(node)

    @cached_property
    def _read_first(self) -> set[t.Name]:
        """The reads that stand above each assignment of their name, where one may be missing."""
        first: dict[str, t.Name] = {}
        for node in self.flow.reads:
            first.setdefault(node.name, node)
        lines: dict[str, int] = {}
        for each in self.scope.nodes:
            for target in targets_of(each):
                lines.setdefault(root_name(target), target.line)
        return {
            node
            for name, node in first.items()
            if self.flow.reads[node].flags & UNDEFINED and node.line <= lines.get(name, node.line)
        }

    @cached_property
    def _read_beside_a_write(self) -> set[Node]:
        """In `x + (x(1) = 5)`, the first `x` must not see the write."""
        found: set[Node] = set()
        statements = (node for node in self.scope.nodes if isinstance(node, t.Statement))
        for whole in (
            x for each in statements for x in children(each) if isinstance(x, t.Expression)
        ):
            nodes = list(own_nodes([whole]))
            targets = [target for node in nodes[1:] for target in targets_of(node)]
            written = {root_name(each) for each in targets if type(each) is not t.Name}
            if self.scope.function and "workspace" in self.scope.effects:
                # Nor must the first `x` of `x + eval("x = 5")`.
                calls = [
                    x
                    for x in nodes[1:]
                    if type(x) is t.Index and self.scope.effects_on_variables(x.base)
                ]
                nodes = list(set(nodes).difference(own_nodes(calls)))
                written |= self.scope.assigned if calls else set()
            reads = (each for each in nodes if type(each) is t.Name and each.name in written)
            reads = (each for each in reads if each in self.flow.reads)
            found.update(each for each in reads if not self.kinds.of(each).may_be_bare)
        return found - self.scope.called

    def may_be_missing(self, node: t.Name) -> bool:
        """Whether the variable may hold the marker of no value, so that a plain read must raise."""
        flags, function = self.flow.reads[node].flags, self.scope.function
        if node.name in self.scope.storage or self.names.is_call_count(node):
            return self.names.holder(node.name, node) == BY_WORKSPACE and node in self.inside_try
        if flags & (UNDEFINED | OMITTED | OUTSIDE) and node in self.inside_try:
            return True
        if function is None:
            return False
        if flags & UNDEFINED and node.name in function.outputs:
            return True
        return bool(flags & OMITTED) and self.facts.may_omit(function, node.name)

    @cached_property
    def inside_try(self) -> set[Node]:
        return {x for node in self.scope.nodes if type(node) is t.Try for x in own_nodes(node.body)}

    def needs_own_frame(self, node: t.Expression) -> bool:
        """Whether it would act otherwise inside a lambda."""
        for each in own_nodes([node]):
            if targets_of(each):
                return True
            if type(each) is t.Name and not self.names.reads_as_variable(each):
                callee = self.names.callee(each)
                if callee and callee.effects & _SEE_THE_FRAME:
                    return True
            elif type(each) is t.Name and self.names.holder(each.name, each) == BY_WORKSPACE:
                return True
        return False

    def function(self, node: t.Name) -> str:
        name, scope = node.name, self.scope
        callee = scope.find(name)
        may_be_loaded = callee is None and bool(self.flow.reads[node].flags & OUTSIDE)
        if callee is None and not may_be_loaded:
            self.references.report_missing(name, node.line)
        if self.is_hidden(name) or may_be_loaded:
            if callee is not None and callee.origin == "local" and scope.function is None:
                return python_name(name)
            self.unset.add(name)
            return python_name(name)
        if scope.function and name in CALL_COUNTS:
            return f'{self.helper("Unset")}("{name}")'
        return self.references.function(name, callee, node.line)

    def is_hidden(self, name: str) -> bool:
        return name in self.scope.assigned or self.hidden(name)

    def _name(self, node: t.Name) -> Code:
        if self.names.reads_as_variable(node):
            return self._read_variable(node)
        builtin, callee = self.names.builtin(node), self.names.callee(node)
        if builtin in ("true", "false"):
            return Code(builtin.title())
        if callee and callee.result == "imaginary":
            return Code("1j")
        if callee and callee.role == "constant" and not self.is_hidden(node.name):
            return Code(self.function(node))
        return self.call_for_value(node)

    # Calls and indices

    def call_for_value(self, node: t.Expression) -> Code:
        """A function that has no outputs must be asked for one, to refuse."""
        callee = self.names.callee(node)
        has_none = callee and callee.origin != "builtin" and callee.role in ("command", "script")
        return self.call(node, 1 if has_none or self.is_disp(node) else None)

    def is_disp(self, node: t.Expression) -> bool:
        """It prints unless it is asked for its text."""
        return self.names.builtin(node) == "disp"

    def call(self, node: t.Expression, nargout: int | str | None = None) -> Code:
        """`node` as a call, asked for `nargout` outputs if that must be said."""
        base, arguments = (node.base, node.arguments) if type(node) is t.Index else (node, [])
        if type(base) is t.Name and not self.names.reads_as_variable(base):
            target = self.function(base)
        else:
            target = self.dotted.callee(base) or self._indexed(base)
        texts = self._call_arguments(base, arguments)
        keywords = [] if nargout is None else [f"nargout={nargout}"]
        return Code(f"{target}({', '.join(texts + keywords)})")

    def _call_arguments(self, base: t.Expression, arguments: list[t.Expression]) -> list[str]:
        callee = self.names.callee(base) if type(base) is t.Name else None
        builtin, traits = callee and self.names.builtin(base), callee.traits if callee else ()
        format_at = -1
        if "format" in traits and arguments:
            format_at = int(builtin == "fprintf" and type(arguments[0]) is t.Number)
        if builtin in ("error", "warning") and len(arguments) == 1:
            format_at = -1
        texts = []
        for at, node in enumerate(arguments):
            if at == format_at and is_single_quoted(node):
                texts.append(format_text(node.value))
            elif at == format_at and (parts := single_quoted_parts(node)):
                texts.append(" ".join(map(format_text, parts)))
            elif "format" in traits and 2**53 < abs(digits := exact_integer(node) or 0) < 2**64:
                texts.append(
                    self.literals.integer("int64" if digits < 2**63 else "uint64", digits).text
                )
            elif type(node) is t.AnonymousFunction and callee and "calls" in callee.effects:
                texts.append(self.handles.called_at_once(node))
            else:
                texts.append(self.text(node))
        if "naming" in traits and [type(each) for each in arguments] == [t.Name]:
            name: Any = arguments[0]
            texts += [string_text(name.name)] if self.names.reads_as_variable(name) else []
        return texts

    def subscripts(self, arguments: list[t.Expression]) -> str:
        texts = []
        for argument in arguments:
            node = ungrouped(argument)
            if type(node) is t.Colon:
                texts.append(":")
            elif type(node) is t.Range and node.step is None:
                ends = [self.code(node.start), self.code(node.stop)]
                is_tight = all(is_simple_bound(each.text) for each in ends)
                texts.append((":" if is_tight else " : ").join(each.text for each in ends))
            else:
                texts.append(self.text(node))
        return f"[{', '.join(texts) or '()'}]"

    def is_call(self, node: t.Expression) -> bool:
        name = called_name(node)
        if name is not None and not self.names.reads_as_variable(name):
            return True
        if type(node) is not t.Index or node.braces:
            return self.dotted.is_call(node)
        if type(node.base) is t.Superclass or self.dotted.is_call(node.base):
            return True
        if not node.arguments or self.kinds.type_of(node.base).classes == ty.HANDLE:
            return True
        if name and self.scope.find(name.name) and self.names.may_be_function(name):
            # If it proves to be the function, an `end` here belongs to the index around it.
            ends = (each for each in own_nodes(node.arguments) if type(each) is t.End)
            owners = (place.owner for each in ends for place in self.names.enclosing(each))
            if any(each is not node and not self.names.callee(each) for each in owners):
                return True
        return bool(name and self.may_be_call(node) and self._is_given_handles(name))

    def _is_given_handles(self, node: t.Name) -> bool:
        """Either bracket calls a handle and indexes an array, so this only chooses the spelling."""
        function = self.scope.function
        return function is not None and self.facts.is_given_a_handle(function, node.name)

    def may_be_call(self, node: t.Expression) -> bool:
        if type(node) is not t.Index or node.braces:
            return False
        if type(node.base) is t.Name and not self.names.reads_as_variable(node.base):
            return True
        may_be_handle = bool(self.kinds.type_of(node.base).classes & ty.HANDLE)
        return may_be_handle and not any(map(spans_dimension, node.arguments))

    def _index(self, node: t.Index) -> Code:
        if not node.braces and self.dotted.callee(node.base):
            texts = ", ".join(self._call_arguments(node.base, node.arguments))
            return Code(f"{self.dotted.callee(node.base)}({texts})")
        builtin = self.names.builtin(node)
        if builtin in ("int64", "uint64") and len(node.arguments) == 1:
            if (exact := exact_integer(node.arguments[0])) is not None:
                return self.literals.integer(builtin, exact)
        if self.is_call(node):
            return self.call_for_value(node)
        base = self._indexed(node.base)
        return Code(f"{base}{'.at' if node.braces else ''}{self.subscripts(node.arguments)}")

    def _field(self, node: t.Field) -> Code:
        if function := self.dotted.callee(node):
            return Code(f"{function}()")
        base = self.dotted.owner(node)
        if self.dotted.may_be_method(node):
            return Code(f'{base}.field("{node.name}")')
        if isinstance(node.name, str):
            return Code(f"{base}.{python_field(node.name)}")
        return Code(f"{base}.field({self.text(node.name)})")

    def _end(self, node: t.End) -> Code:
        if self.names.enclosing(node) and not self.names.places_of(node):
            return self.call_helper("error", string_text(NO_ARRAY))
        return Code(self.helper("end"))

    # Operators

    def operand(self, node: t.Expression, treatment: str) -> Code:
        if treatment == "float":
            return Code(f"{self.text(node)}.0")
        return self.wrapped(node) if treatment else self.code(node)

    def _binary(self, node: t.Binary) -> Code:
        if node.operator in ("&&", "||"):
            test = self.test(node)
            return test if self._gives_bool(node) else Code(f"bool({test.text})")
        plan = self.kinds.plan(node)
        left, right = self.operand(node.left, plan.left), self.operand(node.right, plan.right)
        if plan.spelling in _MIRRORED and self.kinds.may_overload(node, node.right):
            left = self.wrapped(node.left)
        if plan.spelling.isidentifier():
            return self.call_helper(plan.spelling, left.text, right.text)
        if self.scales_diagonal(node):
            name = "times" if node.operator == ".*" else "rdivide"
            return self.call_helper(name, left.text, right.text)
        level = PRECEDENCE.get(plan.spelling, COMPARISON)
        # Python chains comparisons, and groups powers from the right.
        left_text = left.above(level + 1 if level in (COMPARISON, POWER) else level)
        right_text = right.above(SIGN if level == POWER else level + 1)
        space = "" if level == POWER and is_simple(left_text) and is_simple(right_text) else " "
        return Code(f"{left_text}{space}{plan.spelling}{space}{right_text}", level)

    def scales_diagonal(self, node: t.Binary) -> bool:
        """Python's `*` with a scalar keeps a matrix diagonal, as Octave's `*` does but `.*` not."""
        sides = {".*": [node.left, node.right], "./": [node.left]}.get(node.operator, [])
        return any(
            self.kinds.type_of(matrix).forms & ty.MATRIX
            and self.facts.diagonals.may_be(matrix, self.scope_name)
            for matrix in sides
        )

    def _gives_bool(self, node: t.Expression) -> bool:
        node = ungrouped(node)
        if type(node) is t.Binary and node.operator in ("&&", "||"):
            return self._gives_bool(node.left) and self._gives_bool(node.right)
        return self.kinds.of(node).forms == kinds.BOOL

    def _unary(self, node: t.Unary) -> Code:
        plan = self.kinds.plan(node)
        if plan.spelling == "not ":
            return Code(f"not {self.test(node.operand).above(NOT)}", NOT)
        operand = self.operand(node.operand, plan.left)
        if plan.spelling.startswith("."):
            return Code(operand.above(ATOM) + plan.spelling)
        # Formatters bracket a power under a sign.
        return Code(
            plan.spelling + operand.above(ATOM if operand.precedence == POWER else SIGN), SIGN
        )


_WRITERS: dict[type, Callable[[Expressions, Any], Code]] = {
    t.Number: lambda self, node: self.literals.number(node),
    t.String: lambda self, node: self.literals.string(node),
    t.Name: Expressions._name,
    t.Range: lambda self, node: self.literals.range(node),
    t.Unary: Expressions._unary,
    t.Binary: Expressions._binary,
    t.Index: Expressions._index,
    t.Field: Expressions._field,
    t.Brackets: lambda self, node: self.literals.brackets(node),
    t.NumberTable: lambda self, node: self.literals.table(node),
    t.AnonymousFunction: lambda self, node: self.handles.anonymous(node),
    t.FunctionHandle: lambda self, node: self.handles.named(node),
    t.Assignment: lambda self, node: self.targets.single(node),
    t.MultipleAssignment: lambda self, node: self.targets.multiple_as_value(node),
    t.Group: lambda self, node: self.code(node.inner)._replace(is_grouped=True),
    t.Colon: lambda self, node: Code('":"'),
    t.ClassQuery: lambda self, node: self.call_helper("meta_class_fromName", f'"{node.name}"'),
    t.Ignored: lambda self, node: Code(self.references.unsupported("'~' as a value", node.line)),
    t.End: Expressions._end,
}

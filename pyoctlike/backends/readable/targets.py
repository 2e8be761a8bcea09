"""The targets of assignments, and the assignments that Python's own `=` cannot spell.

Octave evaluates the subscripts of all targets, once, before the value.
Python takes the value first.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyoctlike.analysis import types as ty
from pyoctlike.analysis.definitions import OMITTED, OUTSIDE, UNDEFINED, Origin
from pyoctlike.analysis.flow import has_list_target
from pyoctlike.backends.literals import string_text
from pyoctlike.backends.readable.code import Code
from pyoctlike.backends.readable.facts import STATEFUL, names_in
from pyoctlike.backends.readable.names import BY_WORKSPACE
from pyoctlike.syntax import children
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import (
    Node,
    called_name,
    is_deletion,
    own_nodes,
    root_name,
    root_of,
    steps_of,
    targets_of,
)
from pyoctlike.values.names import python_field, python_name

if TYPE_CHECKING:
    from pyoctlike.backends.readable.expressions import Expressions

_ASSIGNS = "assigns"
_SPELLED_OUT = (t.FunctionHandle, t.AnonymousFunction, t.String)
# The effects whose order shows, and those that may change what a subscript reads.
_CHANGING = {_ASSIGNS, "workspace", "caller"}
_ORDERED = {"random", "outside", STATEFUL, *_CHANGING}


class Targets:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.names, self.kinds = expressions.names, expressions.kinds
        self.flow, self.scope = expressions.flow, expressions.scope
        # What stands for a value that has been evaluated already.
        self.evaluated: dict[t.Expression, Code] = {}

    def is_plain(self, target: t.Expression) -> bool:
        return type(target) is t.Name and target.name not in self.scope.storage

    def text(self, node: t.Expression, as_path: bool = False, root_text: str = "") -> str:
        """Python writes through one step natively; more go through `into`."""
        if type(node) is t.Ignored:
            return "None" if as_path else "_"
        root, steps = root_of(node), steps_of(node)
        if type(root) is not t.Name:
            return self.expressions.references.unsupported("this target", node.line) + ".x"
        variable = self.expressions.variable(root.name, root)
        path = "".join(self._step(step) for step in steps)
        if not as_path and (not steps or (len(steps) == 1 and self._is_native(root, steps[0]))):
            return variable + path
        holder, dot, field = variable.partition(".")
        return f"{self.expressions.helper('into')}({root_text or holder}){dot}{field}{path}"

    def _step(self, step: t.Index | t.Field) -> str:
        if isinstance(step, t.Index):
            return (".at" if step.braces else "") + self.expressions.subscripts(step.arguments)
        if isinstance(step.name, str):
            return f".{python_field(step.name)}"
        return f".field[{self.expressions.text(step.name)}]"

    def _is_native(self, root: t.Name, step: t.Index | t.Field) -> bool:
        if root.name in self.scope.storage:
            return False
        classes = self.kinds.type_of(root).classes
        if isinstance(step, t.Field):
            return classes == ty.STRUCT and isinstance(step.name, str)
        return not step.braces or classes == ty.CELL

    # Order

    def _effects(self, roots: Sequence[Node]) -> set[str]:
        effects: set[str] = set()
        for node in own_nodes(roots):
            if targets_of(node):
                effects.add(_ASSIGNS)
            elif isinstance(node, t.FunctionHandle | t.String):
                for name in names_in([node]):
                    effects |= (self.expressions.facts.effects_of(name) or set()) - {"workspace"}
                    if type(node) is t.FunctionHandle and (callee := self.scope.find(name)):
                        effects |= callee.effects
            elif type(node) is t.Name and not self.names.reads_as_variable(node):
                callee, own = self.names.callee(node), self.expressions.facts.effects_of(node.name)
                if own is not None:
                    effects |= own - {"workspace"}
                else:
                    effects |= callee.effects if callee else {"outside"}
            elif type(node) is t.Index and self._may_call_a_handle(node):
                effects |= self.expressions.facts.effects_of_handles - {"workspace"}
        return effects & _ORDERED

    def _may_call_a_handle(self, node: t.Index) -> bool:
        """By itself, or through `feval` and its kin, which also take a function's name."""
        callee, classes = self.names.callee(node), self.kinds.type_of(node.base).classes
        if callee is not None:
            is_named = any(type(each) in _SPELLED_OUT for each in node.arguments[:1])
            return "calls" in callee.effects and not is_named
        handles, scope = self.expressions.facts.handles, self.expressions.scope_name
        may_be = bool(classes & ty.HANDLE) and handles.may_be(node.base, scope)
        return not node.braces and (classes == ty.HANDLE or may_be)

    def needs_order(self, node: t.Assignment | t.MultipleAssignment) -> bool:
        """Whether it could show that Python evaluates the subscripts late, or twice."""
        targets = targets_of(node)
        subscripts = [part for target in targets for part in _subscripts(target)]
        if type(node) is t.Assignment and node.operator and self._value_may_change_target(node):
            return True
        if not subscripts or (type(node) is t.Assignment and is_deletion(node)):
            return False
        first, second = self._effects(subscripts), self._effects([node.value])
        if first & _CHANGING or second & _CHANGING:
            return True
        is_caught = node in self.expressions.inside_try
        if first and (second or is_caught or getattr(node, "operator", None)):
            return True
        reads = [_read_names(target) for target in targets]
        if STATEFUL in second and any(each & self.scope.storage.keys() for each in reads):
            return True
        if STATEFUL in first and self.scope.storage:
            return True
        return any(root_name(a) in b for at, a in enumerate(targets) for b in reads[at + 1 :])

    def _value_may_change_target(self, node: t.Assignment) -> bool:
        """In `x += f()`, Octave reads `x` after the call, and Python before it."""
        name, effects = root_name(node.target), self._effects([node.value])
        if name in self.scope.storage and STATEFUL in effects:
            return True
        inner = (target for each in own_nodes([node.value]) for target in targets_of(each))
        return bool(effects & _CHANGING - {_ASSIGNS}) or name in map(root_name, inner)

    # Assignments as expressions

    def _fixed(self, targets: Sequence[t.Expression]) -> str:
        paths = ("..." if self.is_plain(each) else self._path(each) for each in targets)
        return self.expressions.call_helper("Targets", *paths).text

    def _path(self, target: t.Expression) -> str:
        root, ready = root_of(target), ""
        if type(root) is t.Name and self.is_plain(root):
            # Only statements and loops have preludes, so a condition makes its own box.
            if self.flow.reads[root].flags & (UNDEFINED | OUTSIDE):
                box = self.expressions.call_helper("own_variable", string_text(root.name))
                ready = f"{python_name(root.name)} := {box.text}"
        return self.text(target, as_path=True, root_text=ready)

    def single(self, node: t.Assignment) -> Code:
        expressions, target = self.expressions, node.target
        if type(target) is t.Name and self.is_plain(target):
            made, name = self.flow.made_by[target], python_name(target.name)
            if node.operator and self._value_may_change_target(node):
                first, self.evaluated[node.value] = expressions.text(node.value), Code("_value")
                value = expressions.copies.assigned_value(made).text
                del self.evaluated[node.value]
                return Code(f"(_value := {first}, {name} := {value})[1]")
            value = expressions.copies.assigned_value(made).text
            if node.yields_old:
                return Code(f"({name}, {name} := {value})[0]")
            return Code(f"({name} := {value})")
        fixed, value = self._fixed([target]), expressions.text(node.value)
        if is_deletion(node):
            return Code(f"{fixed}.delete()")
        if node.operator is None:
            return Code(f"{fixed}.assign({value})")
        if type(root := root_of(target)) is t.Name and root is not target and self._may_lack(root):
            fixed += ".defined()"
        old = ", gives_old=True" * node.yields_old
        return Code(f"{fixed}.update({string_text(node.operator)}, {value}{old})")

    def _may_lack(self, root: t.Name) -> bool:
        if root.name in self.scope.storage:
            return self.names.holder(root.name, root) == BY_WORKSPACE
        if root in self.expressions.inside_try:
            return True
        reaching = self.flow.reads[root]
        before = reaching.sources[0] if reaching.origin is Origin.PRELUDE else reaching
        return bool(before.flags & (UNDEFINED | OUTSIDE | OMITTED))

    def multiple(self, node: t.MultipleAssignment) -> list[tuple[str, str]]:
        """The steps, each a name to assign, if any, and an expression."""
        plain = [each for each in node.targets if self.is_plain(each)]
        roots = {root_name(each) for each in node.targets if type(each) is not t.Name}
        if roots & set(map(root_name, plain)):
            what = "a variable and a part of it among the targets of one assignment"
            return [("", self.expressions.references.unsupported(what, node.line))]
        inner = sum(type(each) is t.MultipleAssignment for each in own_nodes([node.value]))
        own = f"_targets{inner or ''}"
        count = f"{own}.count" if has_list_target(node) else self.count(node)
        steps = [(own, self._fixed(node.targets))]
        steps.append(("", f"{own}.take({self.outputs(node.value, count).text})"))
        for target in plain:
            made = self.flow.made_by[target]
            copy = ".copy()" * made.is_mutated
            steps.append((python_name(made.name), f"{own}.next_plain(){copy}"))
        return steps

    def multiple_as_value(self, node: t.MultipleAssignment) -> Code:
        steps = self.multiple(node)
        parts = ", ".join(f"{name} := {text}" if name else text for name, text in steps)
        return Code(f"({parts})[1]" if steps[1:] else parts)

    def count(self, node: t.MultipleAssignment) -> str:
        """The `nargout` of a call, which tells of each `~` if the callee can notice."""
        wanted = [type(each) is not t.Ignored for each in node.targets]
        callee, name = self.names.callee(node.value), called_name(node.value)
        is_library = callee and callee.origin == "builtin" and "calls" not in callee.effects
        if all(wanted) or is_library:
            return str(len(wanted))
        if not self.expressions.facts.sees_dropped_outputs(name.name if name and callee else None):
            return str(len(wanted))
        return self.expressions.call_helper("wanted_outputs", *map(str, wanted)).text

    def outputs(self, node: t.Expression, count: str) -> Code:
        """`node`, asked for several values."""
        expressions = self.expressions
        if expressions.is_call(node) or expressions.may_be_call(node):
            return expressions.call(node, count)
        return expressions.call_helper("take", count, expressions.text(node))

    def copies(self, targets: list[t.Expression]) -> list[str]:
        """For the targets of a loop or of several outputs that are later written into."""
        lines = []
        for target in targets:
            made = self.flow.made_by.get(target)
            if made is not None and made.is_mutated and made.origin is not Origin.WRITE:
                name = python_name(made.name)
                copy = self.expressions.copies.copied(Code(name), made.origin is Origin.LOOP)
                lines.append(f"{name} = {copy.text}")
        return lines


def _subscripts(target: t.Expression) -> list[Node]:
    return [part for step in steps_of(target) for part in children(step)[1:]]


def _read_names(target: t.Expression) -> set[str]:
    """The variables that a target's subscripts read. An `end` reads the target's own."""
    nodes = list(own_nodes(_subscripts(target)))
    names = {node.name for node in nodes if type(node) is t.Name}
    return names | {root_name(target) for node in nodes if type(node) is t.End}

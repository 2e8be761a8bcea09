"""Assignments and expression statements as lines of Python."""

from __future__ import annotations

from pyoctlike.analysis import types as ty
from pyoctlike.analysis.definitions import ASSIGNED, OMITTED, OUTSIDE, UNDEFINED, Definition, Origin
from pyoctlike.analysis.flow import has_list_target
from pyoctlike.backends.readable.code import Code
from pyoctlike.backends.readable.expressions import Expressions
from pyoctlike.backends.readable.inference import new_container
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import is_deletion, root_of, ungrouped
from pyoctlike.values.names import python_name


class Assignments:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.flow, self.scope = expressions.flow, expressions.scope
        self.kinds, self.names = expressions.kinds, expressions.names
        self.helper, self.targets = expressions.helper, expressions.targets

    def evaluate(self, statement: t.Evaluate) -> list[str]:
        node = statement.expression
        if type(node) is t.Assignment and node.is_increment and statement.echo:
            return [f"{self.helper('show')}(ans={self.expressions.text(node)})"]
        if type(node) is t.Assignment:
            lines, targets = self._existence_check(node) + self._assignment(node), [node.target]
        elif type(node) is t.MultipleAssignment:
            lines, targets = self._multiple(node), node.targets
        else:
            return [self._expression(node, statement.echo)]
        roots = (root_of(target) for target in targets)
        names = list({root.name: root for root in roots if type(root) is t.Name}.values())
        if statement.echo and names:
            lines.append(self._show(names))
        return lines

    def _show(self, names: list[t.Name]) -> str:
        variable = self.expressions.variable
        shown = (f"{python_name(each.name)}={variable(each.name, each)}" for each in names)
        return self.expressions.call_helper("show", *shown).text

    def prelude(self, definition: Definition) -> str:
        """Makes a variable that may not exist yet ready to be written into."""
        name = definition.name
        if container := new_container(definition):
            empty = self.helper("Cell" if container == ty.CELL else "Struct")
            return f"{python_name(name)} = {empty}()"
        is_missing = not definition.sources[0].flags & (ASSIGNED | OUTSIDE)
        maker = self.helper("Unset" if is_missing else "own_variable")
        return f'{python_name(name)} = {maker}("{name}")'

    # Expressions as statements

    def _expression(self, node: t.Expression, echo: bool) -> str:
        expressions = self.expressions
        inner = ungrouped(node)
        if type(inner) is t.Name and self._is_shown_by_name(inner, echo):
            text = expressions.text(inner) if self.names.reads_as_variable(inner) else ""
            expressions.unset.update(() if text else [inner.name])
            if echo:
                return self._show([inner])
            may_be_missing = self.flow.reads[inner].flags & (UNDEFINED | OMITTED)
            return f"{self.helper('mention')}({text})" if may_be_missing else text
        callee, builtin = self.names.callee(node), self.names.builtin(node)
        if builtin == "disp" and not expressions.is_hidden(builtin):
            return expressions.call(node).text
        if callee is not None and (
            callee.role in ("command", "script") or "silent" in callee.traits
        ):
            return expressions.call(node, 0 if callee.reads_nargout else None).text
        if callee is not None and callee.origin == "builtin":
            code = expressions.call(node, 0) if callee.reads_nargout else expressions.code(node)
        elif expressions.is_call(node) or (not echo and expressions.may_be_call(node)):
            code = expressions.call(node, 0)
        else:
            code = expressions.code(node)
        if self.scope.keeps_ans:
            code = expressions.call_helper("set_ans", code.text)
        return expressions.call_helper("show", f"ans={code.text}").text if echo else code.text

    def _is_shown_by_name(self, node: t.Name, echo: bool) -> bool:
        if self.names.reads_as_variable(node):
            return True
        may_be_loaded = self.flow.reads[node].flags & OUTSIDE and not self.scope.find(node.name)
        return echo and bool(may_be_loaded)

    # Assignments

    def _assignment(self, node: t.Assignment) -> list[str]:
        expressions = self.expressions
        target, value = node.target, self.flow.expanded.get(node, node.value)
        made = self.flow.made_by.get(target)
        if self.targets.needs_order(node):
            return [self.targets.single(node).text]
        if is_deletion(node):
            return [f"del {self.targets.text(target)}"]
        if made is not None and made.origin is Origin.VALUE:
            code = expressions.copies.assigned_value(made)
        else:
            code = expressions.code(value)
        left = self.targets.text(target)
        if type(value) is t.Assignment and code.text.startswith("(") and code.text.endswith(")"):
            if self.targets.is_plain(value.target) and not code.text.endswith(".copy()"):
                return [" = ".join([left, *code.text[1:-1].split(" := ", 1)])]
        return [self._augmented(node, left, code) or f"{left} = {code.text}"]

    def _existence_check(self, node: t.Assignment) -> list[str]:
        """`x += 1` needs its variable, and calls no function in its place."""
        root = root_of(node.target)
        if node.operator is None or type(root) is not t.Name or root.name in self.scope.storage:
            return []
        if root is not node.target and self.targets.needs_order(node):
            return []
        reaching = self.flow.reads[root]
        if reaching.origin is Origin.PRELUDE:
            reaching = reaching.sources[0]
        is_caught = reaching.flags & UNDEFINED and root in self.expressions.inside_try
        if reaching.flags & (ASSIGNED | OUTSIDE) and not is_caught:
            return []
        place = "A" if root is node.target else "A(index)"
        message = f"in computed assignment {place} OP= X, A must be defined first"
        exists = f'{self.helper("exist")}("{root.name}", "var")'
        return [f'{exists} or {self.helper("error")}("{message}")']

    def _augmented(self, node: t.Assignment, left: str, code: Code) -> str | None:
        """`x += 1` stays so where the operation is written with no more than its operator."""
        operation = self.flow.expanded.get(node)
        if type(operation) is not t.Binary:
            return None
        spelling = self.kinds.plan(operation).spelling
        if spelling.isidentifier() or self.kinds.plan(operation).left:
            return None
        if self.expressions.scales_diagonal(operation):
            return None
        if type(node.target) is t.Name and not code.text.startswith(f"{left} {spelling} "):
            return None
        right = self.expressions.operand(node.value, self.kinds.plan(operation).right)
        return f"{left} {spelling}= {right.text}"

    def _multiple(self, node: t.MultipleAssignment) -> list[str]:
        targets = self.targets
        if has_list_target(node) or targets.needs_order(node):
            return [f"{name} = {text}" if name else text for name, text in targets.multiple(node)]
        if len(node.targets) == 1 and self.expressions.is_call(node.value):
            value = self.expressions.text(node.value)
        else:
            value = targets.outputs(node.value, targets.count(node)).text
        left = ", ".join(targets.text(each) for each in node.targets)
        return [f"{left} = {value}", *targets.copies(node.targets)]

"""Assignments and expression statements as lines of Python."""

from __future__ import annotations

from pyoctlike.analysis.flow import ASSIGNED, OUTSIDE, Definition, Origin, has_list_target
from pyoctlike.backends.readable.builtin_facts import SILENT_STATEMENTS
from pyoctlike.backends.readable.expressions import Code, Expressions
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name, root_of, ungrouped
from pyoctlike.values.names import python_field, python_name


class Assignments:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.flow, self.scope = expressions.flow, expressions.scope
        self.kinds, self.meanings = expressions.kinds, expressions.meanings
        self.helper = expressions.helper

    def evaluate(self, statement: t.Evaluate) -> list[str]:
        node = statement.expression
        if type(node) is t.Assignment and node.is_increment and statement.echo:
            lines = self._assignment(node)
            shown = f"{self.helper('show')}(ans={self._read_back(node)})"
            return [shown, *lines] if node.yields_old else [*lines, shown]
        if type(node) is t.Assignment:
            lines, targets = self._assignment(node), [node.target]
        elif type(node) is t.MultipleAssignment:
            lines, targets = self._multiple(node), node.targets
        else:
            return [self._expression(node, statement.echo)]
        roots = (root_of(target) for target in targets)
        names = list(dict.fromkeys(root.name for root in roots if type(root) is t.Name))
        if statement.echo and names:
            lines.append(self._show(names))
        return lines

    def _show(self, names: list[str]) -> str:
        shown = (f"{python_name(name)}={self.expressions.variable(name)}" for name in names)
        return self.expressions.call_helper("show", *shown).text

    def prelude(self, definition: Definition) -> str:
        """Makes a variable that may not exist yet ready to be written into."""
        name = definition.name
        if container := self.kinds.new_container(definition):
            return f"{python_name(name)} = {self.helper(container.title())}()"
        is_missing = not definition.sources[0].flags & (ASSIGNED | OUTSIDE)
        maker = self.helper("Unset" if is_missing else "own_variable")
        return f'{python_name(name)} = {maker}("{name}")'

    # Expressions as statements

    def _expression(self, node: t.Expression, echo: bool) -> str:
        expressions = self.expressions
        inner = ungrouped(node)
        if type(inner) is t.Name and self._is_shown_by_name(inner, echo):
            text = expressions.text(inner) if self.meanings.is_variable(inner) else ""
            expressions.unset.update(() if text else [inner.name])
            return self._show([inner.name]) if echo else text
        name = called_name(node)
        callee = self.meanings.callee(name) if name else None
        builtin = self.meanings.builtin(name) if name else None
        if builtin == "disp" and not expressions.is_hidden(builtin):
            return expressions.call(node).text
        if callee is not None and (
            callee.role in ("command", "script") or builtin in SILENT_STATEMENTS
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
        if self.meanings.is_variable(node):
            return True
        may_be_loaded = self.flow.reads[node].flags & OUTSIDE and not self.scope.find(node.name)
        return echo and bool(may_be_loaded)

    def outputs(self, node: t.Expression, count: int | str) -> Code:
        """`node`, asked for several values."""
        expressions = self.expressions
        if expressions.is_call(node) or expressions.may_be_call(node):
            return expressions.call(node, count)
        return expressions.call_helper("take", str(count), expressions.text(node))

    # Targets

    def target(self, node: t.Expression, as_path: bool = False) -> str:
        """Python writes through one step natively; more go through `into`."""
        if type(node) is t.Ignored:
            return "None" if as_path else "_"
        steps: list[t.Index | t.Field] = []
        while isinstance(node, t.Index | t.Field):
            steps.insert(0, node)
            node = node.base
        if type(node) is not t.Name:
            return self.expressions.references.unsupported("this target", node.line) + ".x"
        variable = self.expressions.variable(node.name)
        path = "".join(self._step(step) for step in steps)
        if not as_path and (not steps or (len(steps) == 1 and self._is_native(node, steps[0]))):
            return variable + path
        holder, dot, field = variable.partition(".")
        return f"{self.helper('into')}({holder}){dot}{field}{path}"

    def _step(self, step: t.Index | t.Field) -> str:
        if isinstance(step, t.Index):
            return (".at" if step.braces else "") + self.expressions.subscripts(step.arguments)
        if isinstance(step.name, str):
            return f".{python_field(step.name)}"
        return f".field[{self.expressions.text(step.name)}]"

    def _is_native(self, root: t.Name, step: t.Index | t.Field) -> bool:
        if root.name in self.scope.storage:
            return False
        sort = self.kinds.of(root).sort
        if isinstance(step, t.Field):
            return sort == "struct" and isinstance(step.name, str)
        return not step.braces or sort == "cell"

    def copies(self, targets: list[t.Expression]) -> list[str]:
        """For the targets of a loop or of several outputs that are later written into."""
        lines = []
        for target in targets:
            made = self.flow.made_by.get(target)
            if made is not None and made.is_mutated and made.origin is not Origin.WRITE:
                name = python_name(made.name)
                copy = self.expressions.copied(Code(name), made.origin is Origin.LOOP)
                lines.append(f"{name} = {copy.text}")
        return lines

    # Assignments

    def _assignment(self, node: t.Assignment) -> list[str]:
        expressions = self.expressions
        target, value = node.target, self.flow.expanded.get(node, node.value)
        made = self.flow.made_by.get(target)
        if type(value) is t.MultipleAssignment and type(value.targets[0]) is t.Name:
            first = self.expressions.copied(Code(self.target(value.targets[0])), False)
            return [*self._multiple(value), f"{self.target(target)} = {first.text}"]
        if type(value) is t.Assignment and not self._is_plain_variable(value.target):
            # In `a = b(1) = 0`, the outer value is read back from the inner target.
            return [
                *self._assignment(value),
                f"{self.target(target)} = {self.helper('Matrix')}({self._read_back(value)})",
            ]
        if type(target) is t.Index and not target.braces and _is_null(value):
            return [f"del {self.target(target)}"]
        if made is not None and made.origin is Origin.VALUE:
            code = expressions.assigned_value(made)
        else:
            code = expressions.code(value)
        left = self.target(target)
        if type(value) is t.Assignment and code.text.startswith("(") and code.text.endswith(")"):
            if not value.yields_old and not code.text.endswith(".copy()"):
                return [" = ".join([left, *code.text[1:-1].split(" := ", 1)])]
        return [self._augmented(node, left, code) or f"{left} = {code.text}"]

    def _is_plain_variable(self, target: t.Expression) -> bool:
        return type(target) is t.Name and target.name not in self.scope.storage

    def _read_back(self, inner: t.Assignment) -> str:
        target = inner.target
        code = (
            Code(self.target(target)) if type(target) is t.Name else self.expressions.code(target)
        )
        return code.text

    def _augmented(self, node: t.Assignment, left: str, code: Code) -> str | None:
        """`x += 1` stays so where the operation is written with no more than its operator."""
        operation = self.flow.expanded.get(node)
        if type(operation) is not t.Binary:
            return None
        spelling = self.kinds.plan(operation).spelling
        if spelling.isidentifier() or self.kinds.plan(operation).left:
            return None
        if type(node.target) is t.Name and not code.text.startswith(f"{left} {spelling} "):
            return None
        right = self.expressions.operand(node.value, self.kinds.plan(operation).right)
        return f"{left} {spelling}= {right.text}"

    def _multiple(self, node: t.MultipleAssignment) -> list[str]:
        if has_list_target(node):
            paths = ", ".join(self.target(each, as_path=True) for each in node.targets)
            call = self.outputs(node.value, "_count").text
            return [f"{self.helper('assign_outputs')}([{paths}], lambda _count: {call})"]
        value = self.outputs(node.value, len(node.targets)).text
        if len(node.targets) == 1 and self.expressions.is_call(node.value):
            value = self.expressions.text(node.value)
        targets = ", ".join(self.target(each) for each in node.targets)
        return [f"{targets} = {value}", *self.copies(node.targets)]


def _is_null(node: t.Expression) -> bool:
    """Only a literal `[]` or `''` deletes."""
    if type(node) is t.Brackets:
        return not node.rows and not node.is_cell
    return type(node) is t.String and not node.value

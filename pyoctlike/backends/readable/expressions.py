"""Octave's expressions as Python text."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, NamedTuple, TypeGuard

from pyoctlike.analysis.flow import MUTATED, OUTSIDE, Definition, Origin
from pyoctlike.backends.literals import format_text, is_whole_literal, number_text, string_text
from pyoctlike.backends.readable import builtin_facts as facts
from pyoctlike.backends.readable import kinds
from pyoctlike.backends.readable.inference import Inference
from pyoctlike.backends.readable.meanings import CALL_COUNTS
from pyoctlike.backends.readable.references import References
from pyoctlike.backends.readable.usage import HOLDERS
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse
from pyoctlike.syntax.traversal import called_name, own_nodes, spans_dimension, ungrouped
from pyoctlike.values.names import parameter_names, python_field, python_name

# Python's precedence.
LAMBDA, OR, AND, NOT, COMPARISON, BIT_OR, BIT_AND, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)
_PRECEDENCE = {"|": BIT_OR, "&": BIT_AND, "+": SUM, "-": SUM, "**": POWER}
_PRECEDENCE |= dict.fromkeys("*/@", PRODUCT)
# Either bracket calls a handle, so this only chooses the spelling.
_SOUNDS_LIKE_A_FUNCTION = re.compile(r"^(d?f|fn|g)$|func|fcn|fun$", re.IGNORECASE)


class Code(NamedTuple):
    """`is_grouped` remembers the author's parentheses."""

    text: str
    precedence: int = ATOM
    is_grouped: bool = False

    def above(self, precedence: int) -> str:
        """The text, fit to stand where at least `precedence` is needed."""
        is_kept = self.is_grouped and self.precedence < ATOM
        return f"({self.text})" if self.precedence < precedence or is_kept else self.text


class Expressions:
    def __init__(self, kinds: Inference, references: References, hidden: Collection[str]) -> None:
        """`hidden` are the variables of a script, which hide functions from those defined in it."""
        self.kinds = kinds
        self.meanings, self.flow, self.scope = kinds.meanings, kinds.flow, kinds.scope
        self.references = references
        self.helper = references.helper
        self.hidden = hidden
        # Names that must start out Unset, so that they mean a function until they are assigned.
        self.unset: set[str] = set()
        self._captured: set[object] = set()

    def code(self, node: t.Expression) -> Code:
        return _WRITERS[type(node)](self, node)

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
        if type(node) is t.Name and self.kinds.of(node).may_be_bare and node not in self._captured:
            if self.scope.find(node.name) and self.meanings.may_be_function(node):
                code = self.call_helper("on_path", string_text(node.name))
        return code.above(ATOM)

    # Names

    def variable(self, name: str, node: t.Name | None = None) -> str:
        holder = HOLDERS.get(self.scope.storage.get(name))  # type: ignore[arg-type]
        reached = self.flow.reads.get(node) if node else None
        if holder is None or (
            reached
            and type(reached.node) is t.AnonymousFunction
            and reached.origin is Origin.PARAMETER
        ):
            return python_name(name)
        return f"{self.helper(holder) if holder == 'GLOBAL' else holder}.{python_field(name)}"

    def _read_variable(self, node: t.Name) -> Code:
        is_foreign = self.scope.function and not self.scope.is_variable_name(node.name)
        if self.meanings.may_be_function(node) or (
            is_foreign and self.flow.reads[node].flags & OUTSIDE and node.name not in CALL_COUNTS
        ):
            self.unset.add(node.name)
        return Code(self.variable(node.name, node))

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
        return self.references.function(name, callee)

    def is_hidden(self, name: str) -> bool:
        return name in self.scope.assigned or name in self.hidden

    def _name(self, node: t.Name) -> Code:
        if self.meanings.is_variable(node):
            return self._read_variable(node)
        builtin, callee = self.meanings.builtin(node), self.meanings.callee(node)
        if builtin in ("true", "false"):
            return Code(builtin.title())
        if builtin in ("i", "j", "I", "J"):
            return Code("1j")
        if callee and callee.role == "constant" and not self.is_hidden(node.name):
            return Code(self.function(node))
        return self.call_for_value(node)

    # Calls and indices

    def call_for_value(self, node: t.Expression) -> Code:
        """A function that has no outputs must be asked for one, to refuse."""
        callee = self.meanings.callee(called_name(node) or node)
        has_none = callee and callee.origin != "builtin" and callee.role != "function"
        return self.call(node, 1 if has_none or self._is_disp(node) else None)

    def _is_disp(self, node: t.Expression) -> bool:
        """It prints unless it is asked for its text."""
        return self.meanings.builtin(called_name(node) or node) == "disp"

    def call(self, node: t.Expression, nargout: int | str | None = None) -> Code:
        """`node` as a call, asked for `nargout` outputs if that must be said."""
        base, arguments = (node.base, node.arguments) if type(node) is t.Index else (node, [])
        if type(base) is t.Name and not self.meanings.is_variable(base):
            target = self.function(base)
        else:
            target = self._package_function(base) or self._indexed(base)
        texts = self._call_arguments(self.meanings.builtin(base), arguments)
        keywords = [] if nargout is None else [f"nargout={nargout}"]
        return Code(f"{target}({', '.join(texts + keywords)})")

    def _call_arguments(self, builtin: str | None, arguments: list[t.Expression]) -> list[str]:
        format_at = -1
        if builtin in facts.TAKE_A_FORMAT and arguments:
            format_at = int(builtin == "fprintf" and type(arguments[0]) is t.Number)
        if builtin in ("error", "warning") and len(arguments) == 1:
            format_at = -1
        texts = []
        for at, node in enumerate(arguments):
            if at == format_at and _is_single_quoted(node):
                texts.append(format_text(node.value))
            elif at == format_at and (parts := _single_quoted_parts(node)):
                texts.append(" ".join(map(format_text, parts)))
            elif type(node) is t.AnonymousFunction and builtin in facts.CALL_AT_ONCE:
                texts.append(self._lambda(node))
            else:
                texts.append(self.text(node))
        if builtin in ("celldisp", "display") and [type(each) for each in arguments] == [t.Name]:
            name: Any = arguments[0]
            texts += [string_text(name.name)] if self.meanings.is_variable(name) else []
        return texts

    def subscripts(self, arguments: list[t.Expression]) -> str:
        texts = []
        for argument in arguments:
            node = ungrouped(argument)
            if type(node) is t.Colon:
                texts.append(":")
            elif type(node) is t.Range and node.step is None:
                ends = [self.code(node.start), self.code(node.stop)]
                is_simple = all(each.precedence == ATOM for each in ends)
                texts.append((":" if is_simple else " : ").join(each.text for each in ends))
            else:
                texts.append(self.text(node))
        return f"[{', '.join(texts) or '()'}]"

    def is_call(self, node: t.Expression) -> bool:
        name = called_name(node)
        if name is not None and not self.meanings.is_variable(name):
            return True
        if type(node) is not t.Index or node.braces:
            return False
        if not node.arguments or self.kinds.of(node.base).sort == "handle":
            return True
        if name and self.scope.find(name.name) and self.meanings.may_be_function(name):
            # If it proves to be the function, an `end` here belongs to the index around it.
            if any(type(each) is t.End for each in own_nodes(node.arguments)):
                return True
        return bool(name and self.may_be_call(node) and _SOUNDS_LIKE_A_FUNCTION.search(name.name))

    def may_be_call(self, node: t.Expression) -> bool:
        if type(node) is not t.Index or node.braces:
            return False
        if type(node.base) is t.Name and not self.meanings.is_variable(node.base):
            return True
        is_array = self.kinds.of(node.base).sort in ("array", "cell", "struct")
        return not is_array and not any(map(spans_dimension, node.arguments))

    def _index(self, node: t.Index) -> Code:
        if self._package_function(node.base):
            texts = ", ".join(self._call_arguments(None, node.arguments))
            return Code(f"{self._package_function(node.base)}({texts})")
        builtin = self.meanings.builtin(node.base)
        if builtin in ("int64", "uint64") and len(node.arguments) == 1:
            digits = getattr(node.arguments[0], "text", "")
            if digits.isdigit() and len(digits) <= 20:
                return self._integer(builtin, int(digits))
        if self.is_call(node):
            return self.call_for_value(node)
        base = self._indexed(node.base)
        return Code(f"{base}{'.at' if node.braces else ''}{self.subscripts(node.arguments)}")

    def _package_function(self, node: t.Expression) -> str | None:
        """`containers.Map` is the builtin `containers_Map`."""
        if type(node) is not t.Field or type(node.base) is not t.Name:
            return None
        if node.base.name != "containers" or self.scope.is_variable_name("containers"):
            return None
        name = f"containers_{node.name}"
        callee = self.scope.find(name) if isinstance(node.name, str) else None
        return callee and self.references.function(name, callee)

    def _field(self, node: t.Field) -> Code:
        if function := self._package_function(node):
            return Code(f"{function}()")
        base = self.wrapped(node.base).above(ATOM)
        if isinstance(node.name, str):
            return Code(f"{base}.{python_field(node.name)}")
        return Code(f"{base}.field({self.text(node.name)})")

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
        if plan.spelling.isidentifier():
            return self.call_helper(plan.spelling, left.text, right.text)
        if node.operator in (".*", "./") and self._scales_diagonal(node):
            name = "times" if node.operator == ".*" else "rdivide"
            return self.call_helper(name, left.text, right.text)
        level = _PRECEDENCE.get(plan.spelling, COMPARISON)
        # Python chains comparisons, and groups powers from the right.
        left_text = left.above(level + 1 if level in (COMPARISON, POWER) else level)
        right_text = right.above(SIGN if level == POWER else level + 1)
        return Code(f"{left_text} {plan.spelling} {right_text}", level)

    def _scales_diagonal(self, node: t.Binary) -> bool:
        """Python's `*` with a scalar keeps a matrix diagonal, as Octave's `*` does but `.*` not."""
        names = (called_name(side) for side in (node.left, node.right))
        return any(name and self.meanings.builtin(name) in ("eye", "diag") for name in names)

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
        return Code(plan.spelling + operand.above(SIGN), SIGN)

    def test(self, node: t.Expression, is_condition: bool = False) -> Code:
        """`node` where only its truth counts. In a condition, `&` and `|` short-circuit too."""
        if type(node) is t.Group:
            return self.test(node.inner, is_condition)._replace(is_grouped=True)
        if type(node) is t.Binary:
            operator = node.operator
            if is_condition and operator in ("&", "|"):
                return self._loose_condition(node)
            if operator in ("&&", "||"):
                return self._short_circuit(node, is_condition=False)
        return (
            self.wrapped(node) if kinds.needs_wrap_as_test(self.kinds.of(node)) else self.code(node)
        )

    def _short_circuit(self, node: t.Binary, is_condition: bool) -> Code:
        word, level = ("and", AND) if node.operator[0] == "&" else ("or", OR)
        left, right = (self.test(side, is_condition) for side in (node.left, node.right))
        return Code(f"{left.above(level)} {word} {right.above(level)}", level)

    def _loose_condition(self, node: t.Binary) -> Code:
        """Octave skips the right side if the left is one element that decides the matter."""
        if node.operator == "&" or self.kinds.of(node.left).is_scalar:
            return self._short_circuit(node, is_condition=True)
        rest: list[str] = []
        first: t.Expression = node
        while type(first) is t.Binary and first.operator == "|":
            rest.insert(0, f"lambda: {self.text(first.right)}")
            first = first.left
        return self.call_helper("either", self.text(first), *rest)

    # Literals

    def _number(self, node: t.Number) -> Code:
        if node.integer_class:
            return self._integer(node.integer_class, int(node.value))
        return Code(number_text(node) + ("j" if node.imaginary else ""))

    def _integer(self, integer_class: str, value: int) -> Code:
        if abs(value) < 2**53:
            return self.call_helper(integer_class, str(value))
        # A double cannot carry all 64 bits.
        high = self.call_helper(integer_class, str(value >> 32)).text
        return Code(f"{high} * {2**32} + {value % 2**32}", SUM)

    def _string(self, node: t.String) -> Code:
        text = string_text(node.value)
        is_marked = node.double_quoted and "\\" in node.value
        return self.call_helper("DoubleQuoted", text) if is_marked else Code(text)

    def _range(self, node: t.Range) -> Code:
        limits = (node.start, node.step, node.stop)
        return self.call_helper("colon", *(self.text(each) for each in limits if each is not None))

    def _brackets(self, node: t.Brackets) -> Code:
        # The whole is double-quoted if all its parts are, which matters only beside a backslash.
        strings = [each for row in node.rows for each in row if type(each) is t.String]
        marks_quotes = not node.is_cell and any(
            "\\" in each.value and each.double_quoted for each in strings
        )

        def element(part: t.Expression) -> str:
            if marks_quotes and type(part) is t.String and part.double_quoted:
                return self.call_helper("DoubleQuoted", string_text(part.value)).text
            return self.text(part)

        rows = (f"[{', '.join(map(element, row))}]" for row in node.rows)
        return self.call_helper("cells" if node.is_cell else "mat", *rows)

    def _lambda(self, node: t.AnonymousFunction) -> str:
        body = ungrouped(node.body)
        self._captured.update(own_nodes([body]))
        # Only a call in parentheses can be asked for more outputs.
        name = called_name(body)
        callee = name and self.meanings.callee(name)
        is_call = (
            self.may_be_call(body)
            if type(body) is t.Index
            else callee and callee.origin != "builtin"
        )
        parameters = parameter_names(node.parameters)
        if is_call and (name is None or self._is_disp(body)):
            # A call of anything but a name cannot be found in the lambda, so it says so itself.
            parameters += ["*", "nargout=1"]
            text = self.call(body, "nargout").text
        else:
            text = (self.call(body) if is_call else self.code(body)).text
        return f"lambda {', '.join(parameters)}".rstrip() + f": {text}"

    def _anonymous(self, node: t.AnonymousFunction) -> Code:
        return self.call_helper("handle", self._lambda(node), string_text(unparse(node)))

    def _handle(self, node: t.FunctionHandle) -> Code:
        callee = self.scope.find(node.name)
        if callee is None:
            self.references.report_missing(node.name, node.line)
        is_late = callee is None or (callee.origin == "file" and callee.module is None)
        is_late |= node.name == "disp"
        if is_late or self.is_hidden(node.name) or node.name in self.scope.inherited:
            return self.call_helper("handle", string_text(node.name))
        return self.call_helper("handle", self.references.function(node.name, callee))

    # Assigned values

    def assigned_value(self, definition: Definition) -> Code:
        """The right side of `x = value`, copied if a later write could show through."""
        node = ungrouped(definition.node)
        kind = self.kinds.as_assigned(definition)
        if definition.name in self.scope.storage:
            return self.code(node)
        if (
            type(node) is t.Name
            and self.meanings.is_variable(node)
            and self.meanings.may_be_function(node)
        ):
            code = self.call_helper("wrap", self.text(node))
        elif type(node) is t.String and (definition.is_mutated or not kind.may_be_bare):
            return self.wrapped(node)
        elif is_whole_literal(node) and kind.forms == kinds.FLOAT and not definition.is_mutated:
            return self.operand(node, "float")
        else:
            code = self.code(node)
        if self._is_new_array(node) or not (definition.is_mutated or self._is_written_later(node)):
            return code
        return self.copied(code, kind.may_be_bare)

    def copied(self, code: Code, may_be_bare: bool) -> Code:
        if may_be_bare or code.precedence < ATOM:
            return self.call_helper("Matrix", code.text)
        return Code(f"{code.text}.copy()")

    def _is_written_later(self, node: t.Expression) -> bool:
        """Whether `node` is a variable, or an assignment to one, that is written into."""
        if type(node) is t.Assignment:
            made = self.flow.made_by.get(node.target)
            return made is not None and made.is_mutated
        return type(node) is t.Name and bool(self.flow.reads[node].flags & MUTATED)

    def _is_new_array(self, node: t.Expression) -> bool:
        if type(node) is t.Index and not node.braces:
            return self.meanings.builtin(node.base) in facts.NEW_ARRAYS and bool(node.arguments)
        return isinstance(node, t.Brackets | t.Range) or self.meanings.builtin(node) == "struct"

    def _assignment(self, node: t.Assignment | t.MultipleAssignment) -> Code:
        target = getattr(node, "target", None)
        if type(target) is not t.Name or target.name in self.scope.storage:
            what = "an assignment to anything but a plain variable, inside an expression,"
            return Code(self.references.unsupported(what, node.line))
        value = self.assigned_value(self.flow.made_by[target]).text
        name = python_name(target.name)
        if getattr(node, "yields_old", False):
            return Code(f"({name}, {name} := {value})[0]")
        return Code(f"({name} := {value})")


def _is_single_quoted(node: t.Expression) -> TypeGuard[t.String]:
    return type(node) is t.String and not node.double_quoted


def _single_quoted_parts(node: t.Expression) -> list[str]:
    """The strings of `['a' 'b']`, unless an escape might span two of them."""
    if type(node) is not t.Brackets or node.is_cell or len(node.rows) != 1:
        return []
    parts = [each.value for each in node.rows[0] if _is_single_quoted(each)]
    is_whole = len(parts) == len(node.rows[0]) and not any(each.endswith("\\") for each in parts)
    return parts if is_whole else []


_WRITERS: dict[type, Any] = {
    t.Number: Expressions._number,
    t.String: Expressions._string,
    t.Name: Expressions._name,
    t.Range: Expressions._range,
    t.Unary: Expressions._unary,
    t.Binary: Expressions._binary,
    t.Index: Expressions._index,
    t.Field: Expressions._field,
    t.Brackets: Expressions._brackets,
    t.AnonymousFunction: Expressions._anonymous,
    t.FunctionHandle: Expressions._handle,
    t.Assignment: Expressions._assignment,
    t.MultipleAssignment: Expressions._assignment,
    t.Group: lambda self, node: self.code(node.inner)._replace(is_grouped=True),
    t.Colon: lambda self, node: Code('":"'),
    t.Ignored: lambda self, node: Code(self.references.unsupported("'~' as a value", node.line)),
    t.End: lambda self, node: Code(self.helper("end")),
}

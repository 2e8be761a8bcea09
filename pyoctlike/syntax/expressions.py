"""Tokens to expressions."""

from __future__ import annotations

from functools import cached_property
from typing import NoReturn

from pyoctlike.syntax import literals, tree
from pyoctlike.syntax.lexer import KEYWORDS, Lexer, Token
from pyoctlike.syntax.source import ParseError

MAX_EXPRESSION_DEPTH = 100

_PRECEDENCE = {
    operator: level
    for level, operators in enumerate(
        ["||", "&&", "|", "&", "< <= == != >= >", ":", "+ -", "* / \\ .* ./ .\\"], start=1
    )
    for operator in operators.split()
}
_ASSIGNMENTS = frozenset(
    {"=", "+=", "-=", "*=", "/=", "\\=", "^=", "|=", "&=", ".*=", "./=", ".\\=", ".^="}
)
_PREFIXES = frozenset({"-", "+", "!", "++", "--"})
_INDEXES = frozenset({"(", "{", "."})
_OF_EXPONENTS = _INDEXES | {"++", "--"}
_POSTFIXES = _INDEXES | {"'", ".'", "^", ".^", "++", "--"}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_AFTER_UNCLOSED = KEYWORDS | {"eof", "\n", ";", ")", "]", "}", "index end"}
_DESCRIPTIONS = {
    "eof": "end of input",
    "\n": "end of line",
    "string": "string",
    "escaped string": "string",
}


class ExpressionParser:
    """A cursor over the tokens, and the grammar of expressions."""

    def __init__(self, text: str, file: str, packs_numbers: bool) -> None:
        self.lexer = Lexer(text, packs_numbers)
        self.file = file
        self.tokens = self.lexer.scan()
        # A spare copy of the last token lets the parser look ahead anywhere.
        self.tokens.append(self.tokens[-1])
        self.position = 0
        self.token = self.tokens[0]
        self.variables: set[str] = set()
        self._brackets: list[Token] = []
        self._depth = 0
        self._index_depth = 0
        self._in_anonymous_function = False

    @cached_property
    def lines(self) -> list[str]:
        return self.lexer.text.split("\n")

    def advance(self) -> Token:
        token = self.token
        self.position += 1
        self.token = self.tokens[self.position]
        return token

    def accept(self, kind: str) -> bool:
        if self.token.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str, wanted: str = "") -> Token:
        if self.token.kind != kind:
            self.unexpected(wanted or f"'{kind}'")
        return self.advance()

    def next_kind(self) -> str:
        return self.tokens[self.position + 1].kind

    def fail(self, message: str, at: Token | tree.Expression | tree.Statement) -> NoReturn:
        column = getattr(at, "column", 1)
        raise ParseError(message, self.file, at.line, column, self.lines[at.line - 1])

    def unexpected(self, wanted: str) -> NoReturn:
        token = self.token
        if token.kind == "error":
            self.fail(token.text, token)
        found = _DESCRIPTIONS.get(token.kind, f"'{token.text[:40]}'")
        message = f"syntax error: expected {wanted}, found {found}"
        if self._brackets:
            opening = self._brackets[-1]
            place = f"the '{opening.kind}' at line {opening.line}, column {opening.column}"
            if token.kind in _AFTER_UNCLOSED and token.kind != _CLOSING[opening.kind]:
                message += f"; {place} is not closed"
            elif opening.line < token.line:
                message += f"; {place} is still open"
        self.fail(message, token)

    def open_bracket(self) -> Token:
        self._brackets.append(self.token)
        return self.advance()

    def close_bracket(self) -> None:
        self.expect(_CLOSING[self._brackets[-1].kind])
        self._brackets.pop()

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_EXPRESSION_DEPTH:
            self.fail(f"expression nested more than {MAX_EXPRESSION_DEPTH} deep", self.token)

    def expression(self) -> tree.Expression:
        depth = self._depth
        self._descend()
        node = self.operand()
        if self.token.kind in _PRECEDENCE:
            node = self._operations(node)
        if self.token.kind in _ASSIGNMENTS:
            node = self._assignment(node)
        self._depth = depth
        return node

    def _operations(self, right: tree.Expression) -> tree.Expression:
        """Binary operators, on a stack of our own, so that a long sum needs no recursion."""
        waiting: list[tuple[int, Token, tree.Expression]] = []
        while True:
            level = _PRECEDENCE.get(self.token.kind, 0)
            while waiting and waiting[-1][0] >= level:
                _, operator, left = waiting.pop()
                line, column = operator.line, operator.column
                if operator.kind != ":":
                    right = tree.Binary(operator.kind, left, right, line=line, column=column)
                elif not isinstance(left, tree.Range):
                    right = tree.Range(left, None, right, line=line, column=column)
                elif left.step is None:
                    left.step, left.stop = left.stop, right
                    right = left
                else:
                    self.fail("syntax error: a range has at most three parts", operator)
            if not level:
                return right
            waiting.append((level, self.advance(), right))
            right = self.operand()

    def _assignment(self, left: tree.Expression) -> tree.Expression:
        operator = self._assigning_operator()
        line, column = left.line, left.column
        if not isinstance(left, tree.Brackets) or left.is_cell:
            target = self.target(left)
            value = self.expression()
            return tree.Assignment(
                target, value, operator.kind[:-1] or None, line=line, column=column
            )
        if operator.kind != "=":
            self.fail("computed multiple assignment not allowed", operator)
        targets = self.targets(left)
        return tree.MultipleAssignment(targets, self.expression(), line=line, column=column)

    def _assigning_operator(self) -> Token:
        if self._in_anonymous_function:
            self.fail(
                f"invalid use of operator {self.token.text} in anonymous function", self.token
            )
        return self.advance()

    def target(self, node: tree.Expression) -> tree.Expression:
        """`node` as something to assign to; its name is a variable from here on."""
        name = _assigned_name(node)
        if name is None:
            self.fail("invalid left hand side of assignment (a comparison is written ==)", node)
        self.variables.add(name)
        return _without_groups(node)

    def targets(self, node: tree.Brackets) -> list[tree.Expression]:
        if len(node.rows) != 1:
            self.fail("invalid left hand side of assignment: it must be one row of names", node)
        return [
            item if isinstance(item, tree.Ignored) else self.target(item) for item in node.rows[0]
        ]

    def _increment(self, operator: Token, node: tree.Expression, postfix: bool) -> tree.Expression:
        line, column = operator.line, operator.column
        if _assigned_name(node) is None:
            self.fail(
                f"'{operator.text}' needs a variable; for two signs, put a space between", operator
            )
        one = tree.Number("1", 1.0, line=line, column=column)
        sign = operator.kind[0]
        return tree.Assignment(
            self.target(node), one, sign, True, postfix, line=line, column=column
        )

    def operand(self, postfixes: frozenset[str] = _POSTFIXES) -> tree.Expression:
        """Prefix operators, then a primary with its indexes, transposes and powers."""
        token = self.token
        depth = self._depth
        node: tree.Expression
        if token.kind == "name":
            self.advance()
            node = tree.Name(token.text, line=token.line, column=token.column)
            if self._is_at_superclass():
                node = self._superclass_call()
        elif token.kind in _PREFIXES:
            return self._prefixed(postfixes)
        else:
            node = self._primary()
        while self.token.kind in postfixes:
            token = self.token
            kind, line, column = token.kind, token.line, token.column
            if kind in ("(", "{"):
                if type(_ungrouped(node)) is tree.Name:
                    node = _ungrouped(node)  # `(f)(x)` passes x to the function f.
                node = tree.Index(
                    node, self.arguments(), kind == "{", line=node.line, column=node.column
                )
            elif kind == ".":
                node = tree.Field(node, self._field_name(), line=node.line, column=node.column)
                if self._is_at_superclass():
                    owner, node = node.base, self._superclass_call()
                    node.arguments.insert(0, owner)
            elif kind in ("'", ".'"):
                node = tree.Unary(self.advance().kind, node, line=line, column=column)
            elif kind in ("^", ".^"):
                # An exponent takes signs and indexes only: 2^-1^2 is (2^-1)^2, and a^b' is (a^b)'.
                self.advance()
                node = tree.Binary(
                    kind, node, self.operand(_OF_EXPONENTS), line=line, column=column
                )
            elif _assigned_name(node) is None:
                break
            else:
                node = self._increment(self._assigning_operator(), node, postfix=True)
            self._descend()
        self._depth = depth
        return node

    def _is_at_superclass(self) -> bool:
        if self.token.kind != "@":
            return False
        name = self.tokens[self.position - 1]
        return name.kind == "name" and self.token.column == name.column + len(name.text)

    def _superclass_call(self) -> tree.Index:
        name = self.tokens[self.position - 1]
        self.advance()
        line, column = name.line, name.column
        callee = tree.Superclass(name.text, self.dotted_name("a class"), line=line, column=column)
        arguments = self.arguments() if self.token.kind == "(" else []
        return tree.Index(callee, arguments, line=line, column=column)

    def dotted_name(self, wanted: str) -> str:
        names = [self.expect("name", wanted).text]
        while self.accept("."):
            names.append(self.expect("name", "a name after '.'").text)
        return ".".join(names)

    def _prefixed(self, postfixes: frozenset[str]) -> tree.Expression:
        increments = self.token.kind in ("++", "--")
        self._descend()
        operator = self._assigning_operator() if increments else self.advance()
        operand = self.operand(postfixes)
        self._depth -= 1
        if increments:
            return self._increment(operator, operand, postfix=False)
        return tree.Unary(operator.kind, operand, line=operator.line, column=operator.column)

    def _primary(self) -> tree.Expression:
        token = self.token
        kind, line, column = token.kind, token.line, token.column
        if kind == "number":
            try:
                return literals.number(self.advance().text, line, column)
            except ValueError as error:
                message = str(error)
            self.fail(message, token)
        if kind in ("string", "escaped string"):
            return tree.String(self.advance().text, kind != "string", line=line, column=column)
        if kind == "(":
            self.open_bracket()
            inner = self.expression()
            self.close_bracket()
            return tree.Group(inner, line=line, column=column)
        if kind in ("[", "{"):
            return self._matrix()
        if kind == "table":
            rows = literals.table_rows(self.advance().text)
            names = [tree.Name(each, line=line) for each in literals.table_names(rows)]
            return tree.NumberTable(rows, names, line=line, column=column)
        if kind == "@":
            return self._handle()
        if self.accept("?"):
            return tree.ClassQuery(self.dotted_name("a class after '?'"), line=line, column=column)
        if kind == "index end" and self._index_depth:
            self.advance()
            return tree.End(line=line, column=column)
        if self.accept("__LINE__"):
            return literals.number(str(line), line, column)
        if self.accept("__FILE__"):
            return tree.String(self.file or "stdin", line=line, column=column)
        self.unexpected("a value")

    def arguments(self) -> list[tree.Expression]:
        closing = _CLOSING[self.open_bracket().kind]
        self._index_depth += 1
        arguments: list[tree.Expression] = []
        more = self.token.kind != closing
        while more:
            token = self.token
            if token.kind == ":" and self.next_kind() in (",", closing):
                self.advance()
                arguments.append(tree.Colon(line=token.line, column=token.column))
            else:
                arguments.append(self.expression())
            more = self.accept(",")
        self._index_depth -= 1
        self.close_bracket()
        return arguments

    def _field_name(self) -> str | tree.Expression:
        self.advance()
        if self.token.kind != "(":
            return self.expect("name", "a field name after '.'").text
        self.open_bracket()
        name = self.expression()
        self.close_bracket()
        return name

    def _matrix(self) -> tree.Brackets:
        opening = self.open_bracket()
        closing = _CLOSING[opening.kind]
        rows: list[list[tree.Expression]] = []
        ignored = None
        while True:
            row: list[tree.Expression] = []
            self.accept(",")
            while self.token.kind not in (";", "\n", closing):
                token = self.token
                if token.kind not in ("!", ":") or self.next_kind() not in (",", ";", closing):
                    row.append(self.expression())
                elif self.advance().kind == ":":
                    row.append(tree.String(":", line=token.line, column=token.column))
                else:
                    row.append(ignored := tree.Ignored(line=token.line, column=token.column))
                if not self.accept(","):
                    break
            if row:
                rows.append(row)
            if not (self.accept(";") or self.accept("\n")):
                break
        self.close_bracket()
        if ignored and self.token.kind != "=":
            self.fail("invalid use of tilde (~) in matrix expression", ignored)
        return tree.Brackets(rows, closing == "}", line=opening.line, column=opening.column)

    def _handle(self) -> tree.Expression:
        at = self.advance()
        if self.token.kind != "(":
            name = self.dotted_name("a function name or '(' after '@'")
            return tree.FunctionHandle(name, line=at.line, column=at.column)
        parameters, defaults = self.parameters()
        outer, self._in_anonymous_function = self._in_anonymous_function, True
        body = self.expression()
        self._in_anonymous_function = outer
        return tree.AnonymousFunction(parameters, body, defaults, line=at.line, column=at.column)

    def parameters(self) -> tuple[list[str], dict[str, tree.Expression]]:
        """`(a, ~, b = 1)`: the names, and the default values."""
        self.open_bracket()
        names: list[Token] = []
        defaults: dict[str, tree.Expression] = {}
        more = self.token.kind != ")"
        while more:
            if self.token.kind == "!":
                names.append(self.advance())
            else:
                names.append(self.expect("name", "a parameter name"))
                if self.accept("="):
                    defaults[names[-1].text] = self.expression()
            more = self.accept(",")
        self.close_bracket()
        return self.distinct_names(names), defaults

    def distinct_names(self, tokens: list[Token]) -> list[str]:
        seen: set[str] = set()
        for token in tokens:
            if token.kind == "name" and token.text in seen:
                self.fail(f"'{token.text}' appears more than once in parameter list", token)
            seen.add(token.text)
        return [token.text if token.kind == "name" else "~" for token in tokens]


def _assigned_name(node: tree.Expression) -> str | None:
    while isinstance(node := _ungrouped(node), tree.Index | tree.Field):
        node = node.base
    return node.name if isinstance(node, tree.Name) else None


def _ungrouped(node: tree.Expression) -> tree.Expression:
    while isinstance(node, tree.Group):
        node = node.inner
    return node


def _without_groups(target: tree.Expression) -> tree.Expression:
    """`(a).b` as `a.b`."""
    node = target = _ungrouped(target)
    while isinstance(node, tree.Index | tree.Field):
        node.base = _ungrouped(node.base)
        node = node.base
    return target

"""Building Python's syntax nodes, each at the Octave line that is being compiled."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from types import CodeType
from typing import Any, TypeVar

from pyoctlike.backends.bytecode.program import Constant, Program, Site
from pyoctlike.values.names import python_name

Code = ast.expr
Node = TypeVar("Node", bound=ast.AST)
_LOAD, _STORE = ast.Load(), ast.Store()


class Builder:
    """One for each file. It also gathers what the file's code expects among its globals."""

    def __init__(self, file: str, repeated: Sequence[object]) -> None:
        self.file = file
        self.places = {node: place for place, node in enumerate(repeated)}
        self.constants: dict[Constant, str] = {}
        self.functions: dict[str, None] = {}
        self.variables: dict[str, int] = {}
        self.sites: dict[Site, int] = {}
        self.move_to(1)

    def resume(self, program: Program) -> None:
        """Takes over the tables of a program, to add to them."""
        self.constants = {each: f"#{at}" for at, each in enumerate(program.constants)}
        self.functions = dict.fromkeys(program.functions)
        self.variables = {each: at for at, each in enumerate(program.variables)}
        self.sites = {each: at for at, each in enumerate(program.sites, 1)}

    def move_to(self, line: int) -> None:
        self.line = max(line, 1)
        # A node that is given no end ends where it starts.
        self._at: dict[str, Any] = {"lineno": self.line, "col_offset": 0}

    def make(self, kind: type[Node], *fields: Any, **named: Any) -> Node:
        return kind(*fields, **named, **self._at)

    # Names

    def load(self, key: str) -> Code:
        return ast.Name(key, _LOAD, **self._at)

    def store(self, key: str) -> ast.Name:
        return ast.Name(key, _STORE, **self._at)

    def variable_key(self, name: str) -> str:
        self.variables.setdefault(name, len(self.variables))
        return python_name(name)

    def marker(self, name: str) -> Code:
        return self.load(f"?{self.variable_key(name)}")

    def function(self, name: str) -> Code:
        self.functions[name] = None
        return self.load(f"@{name}")

    def constant(self, *description: Any) -> Code:
        """A value that the runtime makes once. Sharing is safe, as a write copies a shared box."""
        return self.load(self.constants.setdefault(description, f"#{len(self.constants)}"))

    def naming(self, name: str, code: Code) -> Code:
        """Marks `code` as an index of the variable `name`."""
        if name in self.variables:
            width = (code.end_col_offset or code.col_offset) - code.col_offset
            code.col_offset = self.variables[name] + 1
            code.end_col_offset = code.col_offset + width
        return code

    def noting(self, site: Site, code: Code) -> Code:
        """Marks `code` as the call or the comparison that `site` describes."""
        code.end_col_offset = code.col_offset + self.sites.setdefault(site, len(self.sites) + 1)
        return code

    # Expressions

    def literal(self, value: Any) -> Code:
        return ast.Constant(value, **self._at)

    def tuple(self, items: Sequence[Code]) -> Code:
        return ast.Tuple(list(items), _LOAD, **self._at)

    def attribute(self, base: Code, name: str) -> Code:
        return ast.Attribute(base, name, _LOAD, **self._at)

    def item(self, base: Code, key: Code) -> Code:
        return ast.Subscript(base, key, _LOAD, **self._at)

    def call(self, function: str | Code, *arguments: Code, **named: Code) -> Code:
        callee = self.load(function) if isinstance(function, str) else function
        keywords = [ast.keyword(name, value, **self._at) for name, value in named.items()]
        return ast.Call(callee, list(arguments), keywords, **self._at)

    def choose(self, test: Code, if_true: Code, if_false: Code) -> Code:
        return ast.IfExp(test, if_true, if_false, **self._at)

    def compare(self, left: Code, operator: ast.cmpop, right: Code) -> Code:
        return ast.Compare(left, [operator], [right], **self._at)

    def same(self, left: Code, right: Code) -> Code:
        """`right` is no number or text. Python would warn if `left` were a literal one."""
        return self.literal(False) if _is_datum(left) else self.compare(left, ast.Is(), right)

    def differs(self, left: Code, right: Code) -> Code:
        return self.literal(True) if _is_datum(left) else self.compare(left, ast.IsNot(), right)

    def has_type(self, value: Code, kind: str) -> Code:
        return self.same(self.call("_type", value), self.load(kind))

    def all_of(self, *tests: Code) -> Code:
        return ast.BoolOp(ast.And(), list(tests), **self._at) if len(tests) > 1 else tests[0]

    def any_of(self, *tests: Code) -> Code:
        return ast.BoolOp(ast.Or(), list(tests), **self._at)

    def negation(self, test: Code) -> Code:
        return ast.UnaryOp(ast.Not(), test, **self._at)

    def bind(self, key: str, value: Code) -> Code:
        return ast.NamedExpr(self.store(key), value, **self._at)

    def first_of(self, value: Code, *afterwards: Code) -> Code:
        return self.item(self.tuple([value, *afterwards]), self.literal(0))

    # Statements

    def statement(self, step: Code) -> ast.stmt:
        if type(step) is ast.NamedExpr:
            return ast.Assign([step.target], step.value, **self._at)
        if type(step) is ast.IfExp and type(step.orelse) is ast.Constant:
            return self.when(step.test, [self.statement(step.body)])
        return ast.Expr(step, **self._at)

    def assign(self, key: str, value: Code) -> ast.stmt:
        return ast.Assign([self.store(key)], value, **self._at)

    def when(self, test: Code, body: list[ast.stmt], orelse: Sequence[ast.stmt] = ()) -> ast.stmt:
        return ast.If(test, self.suite(body), list(orelse), **self._at)

    def suite(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return body or [ast.Pass(**self._at)]

    def compiled(self, name: str, parameters: Sequence[str], body: list[ast.stmt]) -> CodeType:
        listed = [ast.arg(each, **self._at) for each in parameters]
        arguments = ast.arguments([], listed, None, [], [], None, [])
        function = self.make(ast.FunctionDef, name, arguments, self.suite(body), [])
        module = compile(ast.Module([function], []), self.file, "exec", dont_inherit=True)
        return next(each for each in module.co_consts if type(each) is CodeType)


def _is_datum(code: Code) -> bool:
    return type(code) is ast.Constant and type(code.value) in (float, str)

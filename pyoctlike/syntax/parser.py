"""Tokens to statements and files."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import NoReturn, TypeVar

from pyoctlike.syntax import tree
from pyoctlike.syntax.classes import ClassParser
from pyoctlike.syntax.lexer import BLOCK_ENDS, Token

MAX_BLOCK_DEPTH = 50
MAX_LOOP_DEPTH = 20

_STOPS = BLOCK_ENDS | {"eof"}
_STOPS_IN_FUNCTION = _STOPS | {"function"}
_SEPARATORS = frozenset({";", ",", "\n"})
_FILLERS = _SEPARATORS | {"comment", "blank"}
_OWN_ENDS = {"try": "end_try_catch", "unwind_protect": "end_unwind_protect", "do": "until"}

_S = TypeVar("_S", bound=tree.Statement)


def parse(
    text: str, file: str = "", variables: Container[str] = (), packs_numbers: bool = False
) -> tree.File:
    """The tree of a file or of a string for `eval`, where `variables` already exist.

    With `packs_numbers`, a long matrix of numbers is one quick node.
    Raises ParseError, also beyond these limits: expressions nest 100 deep, blocks 50, and loops 20.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = text if text.endswith("\n") else text + "\n"
    return _Parser(text, file, packs_numbers).parse_file(variables)


class _Parser(ClassParser):
    def __init__(self, text: str, file: str, packs_numbers: bool) -> None:
        super().__init__(text, file, packs_numbers)
        # The statement that takes the comments at the next line end.
        self._commented: tree.Statement | None = None
        self._commands: list[Token] = []
        self._block_depth = 0
        self._loop_depth = 0
        self._functions_have_ends = False
        self._class: tree.Classdef | None = None

    def parse_file(self, variables: Container[str]) -> tree.File:
        body = self._block()
        if self.token.kind != "eof":
            self.fail(
                f"syntax error: '{self.token.text}' has no open block to belong to", self.token
            )
        self._take_comments(self.token.line + 1, body)
        self._check_commands(variables)
        first = next((item for item in body if not _is_filler(item)), None)
        commands = [each.text for each in self._commands]
        if self._class and not isinstance(first, tree.Unsupported):
            self.fail("syntax error: a classdef must come first in its file", self._class)
        return tree.File(body, isinstance(first, tree.Function), commands, self._class)

    def _check_commands(self, known: Container[str] = ()) -> None:
        """Octave reads `a -1` as a command even if `a` is a variable, and then refuses it."""
        for command in self._commands:
            if command.text in self.variables or command.text in known:
                self.fail(
                    f"{command.text}: invalid use of symbol as both variable and command "
                    "(an operator needs a space on both sides, or on neither)",
                    command,
                )

    # Sequences of statements

    def _block(self, stops: frozenset[str] = _STOPS) -> tree.Block:
        body: tree.Block = []
        while (token := self.token).kind not in stops:
            kind, line = token.kind, token.line
            if kind in _SEPARATORS:
                self.advance()
                if kind == "\n":
                    self._take_comments(line, body)
            elif kind == "comment":
                body.append(tree.Comment(self.advance().text, line=line, last_line=line))
            elif kind == "blank":
                self.advance()
                body.append(tree.Blank(line=line, last_line=line))
            elif kind == "function":
                body += self._functions()
            else:
                statement = _STATEMENTS.get(kind, _Parser._evaluate)(self)
                self._finish(statement, token)
                body.append(statement)
        return body

    def _fillers(self) -> tree.Block:
        ahead = self.position
        while self.tokens[ahead].kind in _FILLERS:
            ahead += 1
        return self._block(frozenset({self.tokens[ahead].kind}))

    def _take_comments(self, last_line: int, body: tree.Block) -> None:
        comments = self.lexer.side_comments
        while comments and comments[0][0] <= last_line:
            line, text = comments.popleft()
            if self._commented:
                self._commented.comments.append(text)
            else:
                body.append(tree.Comment(text, line=line, last_line=line))
        self._commented = None

    def _finish(self, statement: tree.Statement, first: Token) -> None:
        statement.line = first.line
        statement.last_line = self.tokens[self.position - 1].line
        has_own_last_line = statement.last_line > first.line and first.kind in _BLOCKS
        self._commented = None if has_own_last_line else statement
        token = self.token
        if token.kind in _SEPARATORS or token.kind in _STOPS_IN_FUNCTION:
            return
        if token.kind in (")", "]", "}"):
            self.fail(f"syntax error: this '{token.kind}' closes no open bracket", token)
        self.unexpected("an operator or the end of the statement")

    def _headed(self, statement: _S, keyword: Token) -> _S:
        """Note that the first line of a block or clause has been read."""
        statement.line = statement.last_line = keyword.line
        self._commented = statement
        return statement

    def _headed_by(self, statement: tree.Statement, first: Token) -> None:
        self._headed(statement, first)

    def _body(self) -> tree.Block:
        self._block_depth += 1
        self._check_depth(self._block_depth)
        body = self._block()
        self._block_depth -= 1
        return body

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_BLOCK_DEPTH:
            self.fail(f"blocks nested more than {MAX_BLOCK_DEPTH} deep", self.token)

    def _loop_body(self) -> tree.Block:
        self._loop_depth += 1
        if self._loop_depth > MAX_LOOP_DEPTH:
            self.fail(f"loops nested more than {MAX_LOOP_DEPTH} deep", self.token)
        body = self._body()
        self._loop_depth -= 1
        return body

    def _end(self, keyword: Token) -> None:
        if not (self.accept("end") or self.accept(_own_end(keyword))):
            self._unclosed(keyword)

    def _unclosed(self, keyword: Token) -> NoReturn:
        if self.token.kind == "error":
            self.fail(self.token.text, self.token)
        wanted = "'until'" if keyword.kind == "do" else f"'end' or '{_own_end(keyword)}'"
        block = f"syntax error: the '{keyword.text}' on line {keyword.line} is not closed"
        if self.token.kind == "eof":
            self.fail(f"{block}: {wanted} is missing", keyword)
        self.fail(f"{block}: expected {wanted}, found '{self.token.text}'", self.token)

    # Simple statements

    def _evaluate(self) -> tree.Statement:
        return tree.Evaluate(self.expression(), self.token.kind != ";")

    def _command(self) -> tree.Statement:
        command = self.advance()
        self._commands.append(command)
        words: list[tree.Expression] = []
        while self.token.kind == "string":
            word = self.advance()
            words.append(tree.String(word.text, line=word.line, column=word.column))
        line, column = command.line, command.column
        name = tree.Name(command.text, line=line, column=column)
        return tree.Evaluate(
            tree.Index(name, words, line=line, column=column), self.token.kind != ";"
        )

    def _jump(self) -> tree.Statement:
        keyword = self.advance()
        if keyword.kind != "return" and not self._loop_depth:
            self.fail(f"{keyword.kind} must appear within a loop", keyword)
        return tree.Jump(keyword.kind)

    def _declare(self) -> tree.Statement:
        statement = tree.Declare(self.advance().kind, [])
        while not statement.names or self.token.kind == "name":
            name = self.expect("name", "a variable name").text
            self.variables.add(name)
            statement.names.append((name, self.expression() if self.accept("=") else None))
        return statement

    def _classdef(self) -> tree.Statement:
        self._functions_have_ends = True
        self._class = self.classdef()
        self._functions_have_ends = False
        return tree.Unsupported("classdef")

    # Blocks

    def _clause(self, has_test: bool, owner: tree.Statement | None = None) -> tree.Clause:
        keyword = self.advance()
        while keyword.kind in ("if", "elseif") and self.accept("\n"):
            pass
        clause = self._headed(tree.Clause(self.expression() if has_test else None, []), keyword)
        self._commented = owner or clause
        clause.body = self._body()
        clause.last_line = clause.body[-1].last_line if clause.body else clause.line
        return clause

    def _if(self) -> tree.Statement:
        keyword = self.token
        statement = tree.If([])
        statement.clauses.append(self._clause(True, statement))
        while self.token.kind == "elseif":
            statement.clauses.append(self._clause(True))
        if self.token.kind == "else":
            statement.clauses.append(self._clause(False))
        self._end(keyword)
        return statement

    def _switch(self) -> tree.Statement:
        keyword = self.advance()
        statement = self._headed(tree.Switch(self.expression(), []), keyword)
        for item in self._body():
            if isinstance(item, tree.Comment):
                statement.comments.append(item.text)
            elif not isinstance(item, tree.Blank):
                self.fail("syntax error: expected 'case' or 'otherwise' after 'switch'", item)
        while self.token.kind == "case":
            statement.clauses.append(self._clause(True))
        if self.token.kind == "otherwise":
            statement.clauses.append(self._clause(False))
        self._end(keyword)
        return statement

    def _for(self) -> tree.Statement:
        keyword = self.advance()
        enclosed = self.token.kind == "("
        if enclosed:
            self.open_bracket()
        left = self.operand()
        if enclosed and self.token.kind == ")":
            self.close_bracket()
            enclosed = False
        self.expect("=", "'=' after the loop variable")
        targets = self.targets(left) if isinstance(left, tree.Brackets) else [self.target(left)]
        if len(targets) > 2 or any(isinstance(target, tree.Ignored) for target in targets):
            self.fail("syntax error: a loop takes one variable, or [value, key]", left)
        key = targets[1] if len(targets) == 2 else None
        statement = self._headed(tree.For(targets[0], self.expression(), [], key), keyword)
        if enclosed:
            if keyword.kind == "parfor" and self.accept(","):
                self.expression()  # The number of workers, which Octave ignores too.
            self.close_bracket()
        statement.body = self._loop_body()
        self._end(keyword)
        return statement

    def _while(self) -> tree.Statement:
        keyword = self.advance()
        statement = self._headed(tree.While(self.expression(), []), keyword)
        statement.body = self._loop_body()
        self._end(keyword)
        return statement

    def _do(self) -> tree.Statement:
        keyword = self.advance()
        statement = self._headed(tree.DoUntil([], tree.Expression()), keyword)
        statement.body = self._loop_body()
        if not self.accept("until"):
            self._unclosed(keyword)
        statement.test = self.expression()
        return statement

    def _try(self) -> tree.Statement:
        keyword = self.advance()
        statement = self._headed(tree.Try([], None, []), keyword)
        statement.body = self._body()
        if self.accept("catch"):
            self._commented = None
            statement.error_name = self._error_name()
            statement.handler = self._body()
        self._end(keyword)
        return statement

    def _error_name(self) -> tree.Name | None:
        """A name straight after `catch` names the error, unless it begins a longer statement."""
        kinds = [token.kind for token in self.tokens[self.position : self.position + 4]]
        length = 3 if kinds[:3] == ["(", "name", ")"] else 1 if kinds[0] == "name" else 0
        if not length or kinds[length] not in _SEPARATORS:
            return None
        name = [self.advance() for _ in range(length)][length // 2]
        return tree.Name(name.text, line=name.line, column=name.column)

    def _unwind_protect(self) -> tree.Statement:
        keyword = self.advance()
        statement = self._headed(tree.UnwindProtect([], []), keyword)
        statement.body = self._body()
        self.expect(
            "unwind_protect_cleanup", f"the 'unwind_protect_cleanup' for line {keyword.line}"
        )
        self._commented = None
        statement.cleanup = self._body()
        self._end(keyword)
        return statement

    def _spmd(self) -> tree.Statement:
        """Octave runs the body once, like `if 1`."""
        keyword = self.token
        statement = tree.If([])
        statement.clauses.append(self._clause(False, statement))
        statement.clauses[0].test = tree.Number("1", 1.0, line=keyword.line, column=keyword.column)
        self._end(keyword)
        return statement

    # Functions

    def _functions(self) -> tree.Block:
        """One function with those nested in it, or all the rest if they have no ends."""
        outer_loop_depth, self._loop_depth = self._loop_depth, 0
        self._block_depth += 1
        unclosed: list[tuple[tree.Function, Token, set[str], list[Token]]] = []
        while True:
            if self.token.kind == "function":
                keyword, variables, commands = self.token, self.variables, self._commands
                function = self._function_header()
                unclosed.append((function, keyword, variables, commands))
                function.body += self._arguments_blocks()
            function, keyword, variables, commands = unclosed[-1]
            function.body += self._block(_STOPS_IN_FUNCTION)
            self._check_commands()
            self._commands = []
            if self.token.kind == "function":
                continue
            if self.token.kind == "eof" and not self._functions_have_ends:
                self._block_depth -= 1
                return [item for entry in unclosed for item in _without_end(entry[0])]
            self._check_depth(self._block_depth + len(unclosed))
            self._end(keyword)
            self._functions_have_ends = True
            function.last_line = self.tokens[self.position - 1].line
            self._commented = function if function.last_line == function.line else None
            self.variables, self._commands = variables, commands
            unclosed.pop()
            if not unclosed:
                self._loop_depth = outer_loop_depth
                self._block_depth -= 1
                return [function]
            unclosed[-1][0].body.append(function)

    def _function_header(self) -> tree.Function:
        return self._signature(self.advance())

    def _signature(self, keyword: Token) -> tree.Function:
        outputs: list[Token] = []
        if self.token.kind == "[":
            self.open_bracket()
            while self.token.kind == "name":
                outputs.append(self.advance())
                self.accept(",")
            self.close_bracket()
            self.expect("=")
        elif self.token.kind == "name" and self.next_kind() == "=":
            outputs.append(self.advance())
            self.advance()
        is_end = self.token.kind == "end" and self.next_kind() == "("
        name = self.advance().text if is_end else self.dotted_name("a function name")
        function = self._headed(tree.Function(name, [], self.distinct_names(outputs), []), keyword)
        if self.token.kind == "(":
            function.parameters, function.defaults = self.parameters()
        self.variables, self._commands = {*function.parameters, *function.outputs}, []
        return function

    def _arguments_blocks(self) -> tree.Block:
        """The comments before `arguments ... end`, then its lines: Octave ignores them too."""
        body: tree.Block = []
        while True:
            ahead = self.position
            while self.tokens[ahead].kind in _FILLERS:
                ahead += 1
            keyword = self.tokens[ahead]
            kinds = [token.kind for token in self.tokens[ahead : ahead + 5]]
            if keyword.text != "arguments" or not (
                kinds[:2] == ["name", "\n"] or kinds == ["name", "(", "name", ")", "\n"]
            ):
                return body
            body += self._block(frozenset({"name"}))
            while self.token.kind not in _STOPS and self.token.kind != "error":
                self.advance()
            last_line = self.token.line
            self._end(keyword)
            self._take_comments(last_line, [])
            for line in range(keyword.line, last_line + 1):
                body.append(tree.Comment(f" {self.lines[line - 1]}", line=line, last_line=line))


_BLOCKS: dict[str, Callable[[_Parser], tree.Statement]] = {
    "if": _Parser._if,
    "switch": _Parser._switch,
    "for": _Parser._for,
    "parfor": _Parser._for,
    "while": _Parser._while,
    "do": _Parser._do,
    "try": _Parser._try,
    "unwind_protect": _Parser._unwind_protect,
    "spmd": _Parser._spmd,
}
_STATEMENTS = _BLOCKS | {
    "command": _Parser._command,
    "break": _Parser._jump,
    "continue": _Parser._jump,
    "return": _Parser._jump,
    "global": _Parser._declare,
    "persistent": _Parser._declare,
    "classdef": _Parser._classdef,
}


def _own_end(keyword: Token) -> str:
    return _OWN_ENDS.get(keyword.text, f"end{keyword.text}")


def _is_filler(statement: tree.Statement) -> bool:
    return isinstance(statement, tree.Comment | tree.Blank)


def _without_end(function: tree.Function) -> tree.Block:
    """A function that has no `end`, then the lines from the first blank one after its code."""
    body = function.body
    cut = len(body)
    for index in reversed(range(len(body))):
        if not _is_filler(body[index]):
            break
        if isinstance(body[index], tree.Blank):
            cut = index
    function.body = body[:cut]
    function.last_line = body[cut - 1].last_line if cut else function.line
    return [function, *body[cut:]]

"""A file, or a text for `eval`, as a program."""

from __future__ import annotations

import ast
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import CodeType
from typing import Any

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.callees import Surroundings
from pyoctlike.analysis.flow import has_return
from pyoctlike.analysis.profile import probed_nodes
from pyoctlike.analysis.resolution import Resolved, with_local_functions
from pyoctlike.analysis.scope import nested_functions, refuse_duplicates
from pyoctlike.backends.bytecode.classes import compile_class
from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.hot_loops import watch_recursion
from pyoctlike.backends.bytecode.nodes import Builder
from pyoctlike.backends.bytecode.program import CALL, EVALUATED, Definition, Program
from pyoctlike.backends.bytecode.statements import Block, Statements
from pyoctlike.syntax import ParseError, children, parse
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, loops_and_functions
from pyoctlike.values.names import parameter_names, python_name

# Python nests no more blocks than this, and a closed function takes one for itself.
_MOST_NESTED_BLOCKS = 20
_NESTING: dict[type, int] = {t.For: 1, t.While: 1, t.DoUntil: 1, t.Try: 2, t.UnwindProtect: 2}
_ONE_LINE = {t.Evaluate, t.Comment, t.Blank}


@deep_trees()
def compile_source(source: str, file: str = "", outputs: int = 0, probes: bool = False) -> Program:
    """All of it. `file` is empty for a text, whose last expression is asked for `outputs`.

    With `probes`, the code reports each value to the running profile. Raises `ParseError`, and
    Python's own `SyntaxError` or `RecursionError` for code that is nested too deeply for it.
    """
    compiler = Compiler(source, file, outputs, probes)
    program = compiler.outline()
    for place in program.deferred():
        program = compiler.with_function(program, place)
    return program


class Compiler:
    """Compiles a file a function at a time, as a run calls few of the functions in a large one."""

    @deep_trees()
    def __init__(self, source: str, file: str = "", outputs: int = 0, probes: bool = False) -> None:
        tree = parse(source, file, packs_numbers=not probes)
        if outputs and tree.commands:
            # Where a value is wanted, `a -1` is no command.
            with suppress(ParseError):
                tree = parse(f"({source.strip().rstrip(';')})")
        if not file:
            tree.is_function_file, tree.classdef = False, None
        self._tree, self._source, self._file, self._outputs = tree, source, file, outputs
        self._probes: Mapping[object, int] = probed_nodes(tree) if probes else {}
        self._build = Builder(file or EVALUATED, loops_and_functions(tree))
        self._functions = nested_functions(tree.body)
        if tree.is_function_file:
            refuse_duplicates(self._functions, file)
        stem = os.path.splitext(os.path.basename(file))[0]
        if tree.is_function_file and stem.isidentifier():
            # A file's name is that of its first function, whatever the text says.
            self._functions[0].name = stem
        self._surroundings = with_local_functions(tree, Surroundings())
        self._definitions: list[tuple[Any, ...]] = []
        # The functions that are not nested. They are the first definitions, in this order.
        self._outermost: list[t.Function] = []
        self._places = {each: self._defer(each) for each in self._functions}
        self._class = tree.classdef and compile_class(tree.classdef, self._build.file, self._defer)
        # The program that the builder's tables and the definitions are those of.
        self._latest: Program | None = None

    def _defer(self, function: t.Function) -> int:
        self._outermost.append(function)
        signature = function.name, tuple(function.parameters), tuple(function.outputs)
        self._definitions.append(tuple(Definition(*signature, None, False, (), (), -1, {})))
        return len(self._definitions) - 1

    @deep_trees()
    def outline(self) -> Program:
        """With the code of a script and its functions, or of a file's main function alone."""
        tree, script = self._tree, None
        is_script = not (tree.is_function_file or self._class)
        for place in range(len(self._functions) if is_script else int(not self._class)):
            self._compile(place)
        if is_script:
            script = self._script(self._places, self._outputs)
        return self._program(script)

    @deep_trees()
    def with_function(self, program: Program, place: int) -> Program:
        """`program`, which is of the same source, with the code of one more function."""
        if program is not self._latest:
            self._definitions = list(program.definitions)
            self._build.resume(program)
        self._latest = None
        self._compile(place)
        return self._program(program.script)

    def _program(self, script: CodeType | None) -> Program:
        build = self._build
        self._latest = Program(
            script,
            tuple(self._definitions),
            tuple(self._places.values()),
            tuple(build.constants),
            tuple(build.functions),
            tuple(build.variables),
            tuple(self._tree.commands),
            tuple(build.sites),
            tuple(self._class or ()),
            self._source,
            self._file,
        )
        return self._latest

    def _compile(self, place: int) -> None:
        function = self._outermost[place]
        definition = self._function(Resolved(function.body, function, self._surroundings))
        self._definitions[place] = tuple(definition)

    def _nested(self, resolved: Resolved) -> int:
        self._definitions.append(tuple(self._function(resolved)))
        return len(self._definitions) - 1

    def _script(self, definitions: Mapping[t.Function, int], outputs: int) -> CodeType:
        resolved = Resolved(self._tree.body, None, self._surroundings)
        statements = Statements(self._context(resolved, True), definitions)
        code = [each for each in self._tree.body if not isinstance(each, t.Comment | t.Blank)]
        if outputs and code and type(last := code[-1]) is t.Evaluate:
            body = statements.block(code[:-1]) + statements.outputs(last, outputs)
        else:
            body = statements.block(code)
        self._build.move_to(1)
        return self._open_code("<module>", body, statements.context)

    def _context(self, resolved: Resolved, is_open: bool) -> Context:
        context = Context(resolved, self._build, is_open, self._probes)
        # A loop that is watched takes two of Python's blocks.
        has_room = 2 * _nesting(resolved.scope.body) + 4 < _MOST_NESTED_BLOCKS
        function = resolved.scope.function
        is_method = function is not None and function not in self._build.places
        context.watches_loops = (
            not is_method
            and has_room
            and not (self._probes or resolved.nested or resolved.is_nested)
        )
        return context

    def _open_code(self, name: str, body: Block, context: Context) -> CodeType:
        keys = sorted(map(python_name, context.stored))
        declared: Block = [self._build.make(ast.Global, keys)] if keys else []
        return self._build.compiled(name, [], declared + body)

    def _function(self, resolved: Resolved) -> Definition:
        build, function = self._build, resolved.scope.function
        assert function is not None
        nested = tuple(self._nested(resolved.resolve_nested(each)) for each in resolved.nested)
        is_open = resolved.has_open_workspace or _outgrows_a_frame(resolved)
        context = self._context(resolved, is_open)
        statements = Statements(context, {})
        build.move_to(function.line)
        body = list(map(build.statement, statements.assignments.defaults(function.defaults)))
        body += statements.block(function.body)
        build.move_to(function.last_line)
        body += statements.leave()
        build.move_to(function.line)
        name = python_name(function.name)
        if is_open:
            code = self._open_code(name, body, context)
        else:
            parameters = [CALL, *parameter_names(function.parameters)]
            body = watch_recursion(context, function) + self._start(context) + body
            code = build.compiled(name, parameters, self._counted(body))
        declarations = (each for each in resolved.scope.nodes if type(each) is t.Declare)
        declared = {name: each.keyword for each in declarations for name, _ in each.names}
        signature = function.name, tuple(function.parameters), tuple(function.outputs)
        place = build.places.get(function, -1)
        return Definition(
            *signature, code, is_open, tuple(resolved.shared), nested, place, declared
        )

    def _start(self, context: Context) -> Block:
        build, scope = self._build, context.resolved.scope
        assert scope.function is not None
        parameters = set(scope.function.parameters)
        unset = sorted(filter(context.is_variable_name, context.may_be_unset - parameters))
        first = {name: build.marker(name) for name in unset}
        if "varargout" in scope.function.outputs:
            first["varargout"] = build.call("_cells")
        # From Python 3.14, the reference that an argument holds may not be counted.
        first |= {
            n: build.call("_kept", context.load(n)) for n in sorted(parameters & scope.written)
        }
        return [build.statement(context.bind(name, value)) for name, value in first.items()]

    def _counted(self, body: Block) -> Block:
        """`body`, counted against `max_recursion_depth`."""
        build = self._build

        def count(operator: ast.operator) -> ast.stmt:
            room = build.make(ast.Attribute, build.load("_depth"), "room", ast.Store())
            return build.make(ast.AugAssign, room, operator, build.literal(1))

        is_full = build.compare(
            build.attribute(build.load("_depth"), "room"), ast.Lt(), build.literal(0)
        )
        check = build.when(is_full, [build.statement(build.call("_too_deep"))])
        return [count(ast.Sub()), build.make(ast.Try, [check, *body], [], [], [count(ast.Add())])]


def _outgrows_a_frame(resolved: Resolved) -> bool:
    """Whether a cleanup may change what is being returned, or Python lacks a block to spare."""
    protected = (each for each in resolved.scope.nodes if type(each) is t.UnwindProtect)
    if any(has_return(each.body) for each in protected):
        return True
    return _nesting(resolved.scope.body) >= _MOST_NESTED_BLOCKS - 1


def _nesting(nodes: Sequence[Node]) -> int:
    blocks = (n for n in nodes if isinstance(n, t.Statement) and type(n) not in _ONE_LINE)
    return max((_NESTING.get(type(n), 0) + _nesting(children(n)) for n in blocks), default=0)

"""An Octave function as a Python `def`."""

from __future__ import annotations

from collections.abc import Callable, Collection

from pyoctlike.analysis.flow import UNDEFINED
from pyoctlike.analysis.scope import Scope, Storage, nested_functions, shared_variables
from pyoctlike.backends.help_text import take_help, take_introductions, write_docstring
from pyoctlike.backends.lines import INDENT, Lines
from pyoctlike.backends.readable.builtin_facts import READ_CALL_COUNTS
from pyoctlike.backends.readable.meanings import CALL_COUNTS
from pyoctlike.backends.readable.statements import Statements
from pyoctlike.backends.readable.usage import OUTER_SCOPE
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes
from pyoctlike.values.names import parameter_names, python_name

# Analyses a body, given its function, the lines to write to and its shared variables.
Analyser = Callable[[t.Block, t.Function, Lines, Collection[str]], Statements]


def write_function(
    lines: Lines,
    function: t.Function,
    above: list[t.Comment],
    analyse: Analyser,
    inherited: frozenset[str] | None = None,
) -> None:
    """`inherited` are the variables that a nested function's parents share; None if not nested."""
    body = list(function.body)
    help_text = take_help(body)
    introductions = take_introductions(body)
    nested = nested_functions(body)
    shared = shared_variables(function, inherited or ()) if nested or inherited else frozenset()
    inner = Lines(lines.indent + INDENT)
    statements = analyse(body, function, inner, shared)
    _write_body(function, body, statements)
    lines.comments(above)
    lines.raw(f"@{statements.helper('function')}", function.line)
    header = f"def {python_name(function.name)}({_signature(function, statements.scope)}):"
    with lines.block(header, function.line, function.comments):
        write_docstring(lines, help_text)
        if nested and inherited is None:
            lines.statement(f"{OUTER_SCOPE} = {statements.helper('Struct')}()", function.line)
        for line in _preamble(function, statements):
            lines.statement(line, function.line)
        for each in nested:
            lines.blank()
            write_function(lines, each, introductions.get(each, []), analyse, shared)
            lines.blank()
        lines.extend(inner)


def _write_body(function: t.Function, body: t.Block, statements: Statements) -> None:
    lines, helper = statements.lines, statements.helper
    for name, value in function.defaults.items():
        with lines.block(f'if not {helper("exist")}("{name}", "var"):', function.line):
            default = f"{helper('Matrix')}({statements.expressions.text(value)})"
            lines.statement(f"{statements.expressions.variable(name)} = {default}", function.line)
    statements.block(body)
    code = [each for each in body if not isinstance(each, t.Comment | t.Blank | t.Function)]
    if function.outputs and not (code and getattr(code[-1], "keyword", "") == "return"):
        lines.trim()
        lines.statement(statements.leave(), function.last_line)


def _preamble(function: t.Function, statements: Statements) -> list[str]:
    flow, scope, helper = statements.flow, statements.scope, statements.helper
    missing = {each.name for each in flow.returned if each.flags & UNDEFINED}
    missing |= statements.expressions.unset | ({"ans"} if scope.keeps_ans else set())
    missing -= {*function.parameters, *scope.storage}
    lines = [f'{python_name(name)} = {helper("Unset")}("{name}")' for name in sorted(missing)]
    if "varargout" in function.outputs:
        lines.append(f"{statements.expressions.variable('varargout')} = {helper('Cell')}()")
    for name, definition in flow.parameters.items():
        if scope.storage.get(name) is Storage.SHARED:
            lines.append(
                f'{helper("share_argument")}({OUTER_SCOPE}, "{name}", {python_name(name)})'
            )
        elif definition.is_mutated:
            lines.append(f"{python_name(name)} = {python_name(name)}.copy()")
    return lines


def _signature(function: t.Function, scope: Scope) -> str:
    texts = (node.value for node in own_nodes(function.body) if type(node) is t.String)
    evaluates_counts = "eval" in scope.mentioned and any("narg" in text for text in texts)
    reads_counts = evaluates_counts or bool(scope.mentioned & READ_CALL_COUNTS)
    supplied = [
        name
        for name in CALL_COUNTS
        if name not in function.parameters and (reads_counts or name in scope.mentioned)
    ]
    supplied += ["persistent"] if Storage.PERSISTENT in scope.storage.values() else []
    return ", ".join(parameter_names(function.parameters) + (["*", *supplied] if supplied else []))

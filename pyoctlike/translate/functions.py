"""An Octave function as a Python `def`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import root_of
from pyoctlike.translate.builtin_facts import READ_CALL_COUNTS
from pyoctlike.translate.expressions import parameter_names
from pyoctlike.translate.flow import UNDEFINED
from pyoctlike.translate.help_text import take_help, take_introductions, write_docstring
from pyoctlike.translate.lines import INDENT, Lines
from pyoctlike.translate.meanings import CALL_COUNTS
from pyoctlike.translate.scope import OUTER_SCOPE, Scope, own_nodes, targets_of
from pyoctlike.translate.statements import Statements
from pyoctlike.values.names import python_name

# Analyses a body, given its function, the lines to write to and its shared variables.
Analyser = Callable[[t.Block, t.Function, Lines, Iterable[str]], Statements]


def functions_in(body: t.Block) -> list[t.Function]:
    blocks = [each for each in body if not isinstance(each, t.Evaluate | t.Comment | t.Blank)]
    return [node for node in own_nodes(blocks) if type(node) is t.Function]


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
    nested = functions_in(body)
    shared = _shared_variables(function) if nested else frozenset()
    shared |= (inherited or frozenset()) - {*function.parameters, *function.outputs}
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


def _shared_variables(function: t.Function) -> frozenset[str]:
    """Those that the function uses and a function nested in it uses too, but not as its own."""
    own = {node.name for node in own_nodes(function.body) if type(node) is t.Name}
    variables = {*function.parameters, *function.outputs}
    own |= variables
    for node in walk(function):
        variables.update(getattr(root_of(target), "name", "") for target in targets_of(node))
    inner: set[str] = set()
    for nested in functions_in(function.body):
        names = {node.name for node in walk(nested) if type(node) is t.Name}
        inner |= names - {*nested.parameters, *nested.outputs}
    return frozenset(own & inner & variables)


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
        if scope.storage.get(name) == OUTER_SCOPE:
            lines.append(
                f'{helper("share_argument")}({OUTER_SCOPE}, "{name}", {python_name(name)})'
            )
        elif definition.boxed:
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
    supplied += ["persistent"] if "persistent" in scope.storage.values() else []
    return ", ".join(parameter_names(function.parameters) + (["*", *supplied] if supplied else []))

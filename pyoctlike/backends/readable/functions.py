"""An Octave function as a Python `def`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from pyoctlike.analysis.definitions import UNDEFINED
from pyoctlike.analysis.scope import Scope, Storage
from pyoctlike.backends.help_text import take_help, take_introductions, write_docstring
from pyoctlike.backends.lines import INDENT, Lines
from pyoctlike.backends.readable.names import CALL_COUNTS, OUTER_SCOPE, Names
from pyoctlike.backends.readable.statements import Statements
from pyoctlike.syntax import tree as t
from pyoctlike.values.names import parameter_names, python_name


def write_function(
    lines: Lines,
    function: t.Function,
    above: list[t.Comment],
    names: Names,
    writer_for: Callable[[Names, Lines], Statements],
    decorators: Sequence[str] = (),
) -> None:
    body = list(function.body)
    help_text = take_help(body)
    introductions = take_introductions(body)
    inner = Lines(lines.indent + INDENT)
    statements = writer_for(names, inner)
    _write_body(function, body, statements)
    lines.comments(above)
    for decorator in decorators:
        lines.statement(f"@{decorator}", function.line)
    lines.raw(f"@{statements.helper('function')}", function.line)
    header = f"def {python_name(function.name)}({_signature(function, statements.scope)}):"
    with lines.block(header, function.line, function.comments):
        write_docstring(lines, help_text)
        if names.nested and not names.is_nested:
            lines.statement(f"{OUTER_SCOPE} = {statements.helper('Struct')}()", function.line)
        for line in _preamble(function, statements):
            lines.statement(line, function.line)
        for each in names.nested:
            lines.blank()
            above = introductions.get(each, [])
            own = names.resolve_nested(each)
            for name in sorted(own.scope.mentioned & names.scope.storage.keys()):
                if own.scope.storage.get(name) is Storage.SHARED is not names.scope.storage[name]:
                    what = f"a nested function's use of its parent's declared variable '{name}'"
                    references = statements.expressions.references
                    lines.statement(references.unsupported(what, each.line), each.line)
            write_function(lines, each, above, own, writer_for)
            lines.blank()
        lines.extend(inner)


def _write_body(function: t.Function, body: t.Block, statements: Statements) -> None:
    lines, helper = statements.lines, statements.helper
    for name, value in function.defaults.items():
        # A colon in an argument's place asks for the default too.
        variable = statements.expressions.variable(name)
        test = f'not {helper("exist")}("{name}", "var") or {helper("strcmp")}({variable}, ":")'
        with lines.block(f"if {test}:", function.line):
            default = f"{helper('Matrix')}({statements.expressions.text(value)})"
            lines.statement(f"{variable} = {default}", function.line)
    is_late = statements.returns_late
    with lines.block("try:", function.line) if is_late else nullcontext():
        statements.block(body)
    if is_late:
        statements.expressions.unset.update(function.outputs)
        with lines.block(f"except {helper('Returned')}:", function.last_line):
            pass
    code = [each for each in body if not isinstance(each, t.Comment | t.Blank | t.Function)]
    has_left = code and getattr(code[-1], "keyword", "") == "return" and not is_late
    if function.outputs and not has_left:
        lines.trim()
        lines.statement(statements.leave(), function.last_line)


def _preamble(function: t.Function, statements: Statements) -> list[str]:
    flow, scope, helper = statements.flow, statements.scope, statements.helper
    missing = {each.name for each in flow.returned if each.flags & UNDEFINED}
    missing |= statements.expressions.unset | ({"ans"} if scope.keeps_ans else set())
    missing -= {*function.parameters, *scope.storage, *{*CALL_COUNTS} & scope.mentioned}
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
    supplied = [x for x in CALL_COUNTS if x in scope.mentioned and x not in function.parameters]
    supplied += ["persistent"] if Storage.PERSISTENT in scope.storage.values() else []
    return ", ".join(parameter_names(function.parameters) + (["*", *supplied] if supplied else []))

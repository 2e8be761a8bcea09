"""The resolved tree as text, for people and for tests: `python -m pyoctlike.analysis.dump FILE.m`.

A line is one statement's expression or target, with `name:binding` for each name, `/n` after each
call for its number of outputs, and `end[array, position]`.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

from pyoctlike.analysis.callees import Surroundings
from pyoctlike.analysis.resolution import Action, Binding, Resolved, with_local_functions
from pyoctlike.analysis.scope import nested_functions
from pyoctlike.syntax import children, parse, read_source, unparse
from pyoctlike.syntax import tree as t


def dump(source: str) -> str:
    file = parse(source)
    surroundings = with_local_functions(file, Surroundings(is_open=False))
    lines = list(_scope(Resolved(file.body, None, surroundings)))
    for function in nested_functions(file.body):
        lines += _scope(Resolved(function.body, function, surroundings))
    return "\n".join(lines)


def _scope(resolved: Resolved) -> Iterator[str]:
    if function := resolved.scope.function:
        yield f"function {function.name}" + (" (open)" if resolved.has_open_workspace else "")
    for statement in resolved.scope.nodes:
        if isinstance(statement, t.Statement) and type(statement) is not t.Function:
            for node in children(statement):
                if isinstance(node, t.Expression):
                    yield f"{statement.line}: {_expression(node, resolved)}"
    for nested in resolved.nested:
        yield from _scope(resolved.resolve_nested(nested))


def _expression(node: t.Expression, resolved: Resolved) -> str:
    parts = [_expression(each, resolved) for each in children(node)]  # type: ignore[arg-type]
    asked = resolved.nargout(node)
    outputs = f"/{'?' if asked is None else asked}"
    match node:
        case t.Name():
            is_read = node in resolved.flow.reads
            binding = resolved.binding(node) if is_read else resolved.target_binding(node)
            is_call = binding is Binding.FUNCTION and node not in resolved.scope.called
            return f"{node.name}:{binding.name.lower()}{outputs if is_call else ''}"
        case t.Index():
            opening, closing = "{}" if node.braces else "()"
            is_index = resolved.action(node) is Action.INDEX
            return f"{parts[0]}{opening}{', '.join(parts[1:])}{closing}" + outputs * (not is_index)
        case t.End():
            places = resolved.places_of(node)
            return "end" + "".join(f"[{unparse(p.owner.base)}, {p.position + 1}]" for p in places)
        case t.Field():
            return f"{parts[0]}." + (node.name if isinstance(node.name, str) else f"({parts[1]})")
        case t.Binary() | t.Unary():
            return f"({node.operator} {' '.join(parts)})"
        case t.Assignment():
            return f"{parts[0]} {node.operator or ''}= {parts[1]}"
    return f"{type(node).__name__}({', '.join(parts)})" if parts else unparse(node)


if __name__ == "__main__":
    print(dump(read_source(sys.argv[1])))

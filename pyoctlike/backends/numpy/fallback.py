"""Handing a part that has no plain form to pyoctlike's own Octave."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from pyoctlike.analysis import types as ty
from pyoctlike.backends.literals import string_text
from pyoctlike.backends.numpy.code import Code, fill
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import is_passable, passable
from pyoctlike.backends.numpy.kinds import BOOL, MATRIX, NoPart, NotPlain, observed_kind
from pyoctlike.backends.numpy.names import field_name
from pyoctlike.records import record_of
from pyoctlike.syntax import children, unparse
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node, root_name, targets_of


def source_text(node: t.Expression) -> str:
    """Text that means the same. What `unparse` alone gives is for showing, and may not."""

    def exact(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(exact, part))
        if type(part) is t.Brackets and not part.rows and not part.is_cell:
            return t.Name("[]")
        if type(part) is t.Number:
            return replace(part, integer_class=None)
        if type(part) is t.String and not part.double_quoted:
            return replace(part, value=part.value.replace("'", "''"))
        if not isinstance(part, t.Expression):
            return part
        return replace(
            part, **{each.name: exact(getattr(part, each.name)) for each in fields(part)}
        )

    return unparse(exact(node))


def free_names(node: Node) -> list[str]:
    """The names that it reads, in order."""
    if isinstance(node, t.Name | t.FunctionHandle):
        return [node.name]
    is_plain = not getattr(node, "operator", None)
    bound = [each for each in targets_of(node) if type(each) is t.Name and is_plain]
    names = [name for each in children(node) if each not in bound for name in free_names(each)]
    own = node.parameters if type(node) is t.AnonymousFunction else ()
    return [name for name in dict.fromkeys(names) if name not in own]


def call_text(context: Context, node: t.Expression, text: str, why: NotPlain, *outputs: str) -> str:
    """A call of `run_octave` that is given each variable that `node` reads."""
    arguments = [string_text(each) for each in (text, *outputs)]
    needs_packages = False
    for name in free_names(node):
        if name in context.globals:
            raise NoPart(*why.args)
        code = context.read(name)
        if code is None:
            record = None if context.program.find(name, context.source) else record_of(name)
            needs_packages |= not record or bool(record.package)
            needs_scope = record and record.effects & {"workspace", "inspects", "counts", "caller"}
            if (needs_scope and name != "load") or name == "ans":
                raise NoPart(f"{name} needs Octave's own variables")
            if context.program.draws(name, context.source) or context.program.is_local(
                name, context.source
            ):
                raise NoPart(*why.args)
            continue
        if not is_passable(code.kind) and context.is_learning:
            context.has_deferred = True
            continue
        if not is_passable(code.kind) and code.variable and not code.variable.is_parameter:
            code.variable.is_opaque = True
            code = context.read(name) or code
        if not is_passable(code.kind):
            raise NoPart(*why.args)
        arguments.append(f"{field_name(name)}={passable(code).text}")
    if needs_packages and context.program.packages:
        arguments.append(f"pkg_load={string_text(' '.join(context.program.packages))}")
    context.reasons.append(str(why))
    return f"run_octave({', '.join(arguments)})"


def received(text: str, seen: ty.Type | None) -> Code:
    """What the fallback gave, in the form that it had in the run."""
    kind = observed_kind(seen)
    if kind.is_number and kind.is_vector:
        return fill("np.ravel({0})", kind, text)
    if kind.is_number and kind.form is MATRIX and seen and seen.forms & ty.SCALAR:
        return fill("np.atleast_2d({0})", kind, text)
    return Code(text, kind)


def _has_own_end(node: Node) -> bool:
    """Whether it holds an `end` or a `:` that belongs to an index around it."""
    if isinstance(node, t.End | t.Colon):
        return True
    inner = [node.base] if type(node) is t.Index else children(node)
    return any(map(_has_own_end, inner))


def expression(context: Context, node: t.Expression, why: NotPlain) -> Code:
    seen = context.seen(node)
    is_part = _has_own_end(node) or _assigns(node) or (seen is not None and seen.is_list)
    # What the run did not observe is better taken with the expression around it.
    if is_part or seen is None or observed_kind(seen.type).of == "opaque":
        raise why
    return received(call_text(context, node, source_text(node), why), seen.type)


def _assigns(node: Node) -> bool:
    return bool(targets_of(node)) or any(map(_assigns, children(node)))


def condition(context: Context, node: t.Expression, why: NotPlain) -> Code:
    if _assigns(node) or _has_own_end(node):
        raise why
    return Code(call_text(context, node, f"({source_text(node)}) && true", why), BOOL)


def statement(
    context: Context, node: t.Evaluate, why: NotPlain
) -> tuple[str, dict[str, t.Expression]]:
    """The call that runs a statement and gives what it assigns, and those names' targets."""
    inner = node.expression
    if any(map(_assigns, children(inner))):
        raise NoPart(*why.args)
    targets = {root_name(each): each for each in targets_of(inner) if root_name(each)}
    text = source_text(inner) + ";" * (not node.echo)
    if type(inner) is t.Assignment and type(inner.target) is t.Name and not inner.operator:
        if not node.echo:
            return call_text(context, inner, source_text(inner.value), why), targets
    # A text that ends in a comma or a semicolon is run as a statement.
    return call_text(context, inner, text + "," * node.echo, why, *targets), targets

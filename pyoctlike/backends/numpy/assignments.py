"""Statements that assign, display or call."""

from __future__ import annotations

from collections.abc import Hashable

from pyoctlike.backends.lines import WIDTH
from pyoctlike.backends.literals import string_text
from pyoctlike.backends.numpy import calls, expressions, fallback
from pyoctlike.backends.numpy.code import Code
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import ONE, as_floats, copied, with_class
from pyoctlike.backends.numpy.dtypes import may_be_integers
from pyoctlike.backends.numpy.kinds import (
    NONE,
    ONE_BY_FORM,
    OPAQUE,
    UNKNOWN,
    NoPart,
    NotPlain,
    observed_kind,
)
from pyoctlike.backends.numpy.operators import is_product
from pyoctlike.backends.numpy.spellings import spelling_of
from pyoctlike.backends.numpy.spellings.files import load_statement
from pyoctlike.backends.numpy.stores import owned, store
from pyoctlike.backends.numpy.updates import as_update, in_two_steps
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse
from pyoctlike.syntax.traversal import called_name, is_deletion, root_name, targets_of, ungrouped


def evaluate(context: Context, statement: t.Evaluate) -> None:
    marks, reaching = context.marks(), context.variables.saved()
    try:
        if statement in context.program.repairs.statements:
            raise NotPlain(context.program.repairs.statements[statement])
        lines = _plain(context, statement)
    except NoPart:
        raise
    except NotPlain as why:
        context.undo(marks)
        context.variables.reaching = reaching
        if context.is_learning and _defer(context, statement):
            return
        lines = _fallen_back(context, statement, why)
    for line in lines or [""]:
        header, _, body = line.partition("\n")
        if body and header.startswith("def "):
            context.lines.blank()
        if body:
            with context.block(header):
                context.lines.statement(body, context.origin)
        else:
            context.emit(line)
        if body and header.startswith("def "):
            context.lines.blank()
    if lines and lines[-1].startswith("raise "):
        context.variables.reaching = None


def _defer(context: Context, statement: t.Evaluate) -> bool:
    """Leaves out a statement that would make a variable opaque, which nothing could undo."""
    targets = [each for each in targets_of(statement.expression) if root_name(each)]
    seen = [context.seen(each) for each in targets]
    if all(each and observed_kind(each.type) != OPAQUE for each in seen):
        return False
    context.has_deferred = True
    for target in targets:
        if type(target) is t.Name and target.name not in context.globals:
            context.variables.define(target, context.variable_at(target, target.name), UNKNOWN)
    return True


def _plain(context: Context, statement: t.Evaluate) -> list[str]:
    """Its lines. A header and the one line of its block are joined by a newline."""
    node = ungrouped(statement.expression)
    for target in targets_of(node):
        # Its form may still be known from it.
        if {statement, target} & context.dropped:
            variable = context.variable_at(target, root_name(target))
            context.variables.define(target, variable, variable.kinds.get(target, NONE))
    if statement in context.dropped:
        return []
    if type(node) is t.Assignment:
        lines = _assignment(context, node, statement)
    elif type(node) is t.MultipleAssignment:
        lines = _several(context, node)
    else:
        return _expression(context, node, statement.echo)
    shown = dict.fromkeys(map(root_name, targets_of(node))) if statement.echo else ()
    return lines + [_shown(name, context.read(name)) for name in shown if name]


def _shown(name: str, code: Code | None) -> str:
    if code is None or code.kind.of in ("opaque", "graphic", "options", "file"):
        raise NotPlain("only Octave can display this value")
    return f"print({string_text(f'{name} =')}, {code.text})"


def _expression(context: Context, node: t.Expression, echo: bool) -> list[str]:
    name = called_name(node)
    if name and not context.is_variable(name.name) and name.name == "load":
        if not context.program.find("load", context.source):
            return _load(context, node)
    if type(node) is t.Name and context.is_variable(node.name):
        return [_shown(node.name, context.read(node.name))] if echo else []
    codes = expressions.outputs(context, node, 0)
    if codes[0].kind == NONE or not echo:
        return [codes[0].raw] if codes[0].raw else []
    return [_shown("ans", calls.first_output(codes))]


def _load(context: Context, node: t.Expression) -> list[str]:
    lines = []
    for name, code in load_statement(context, node).items():
        context.assigned.add(name)
        if name not in context.globals:
            context.unread.add((node, name))
        lines += bind(context, (node, name), name, code)
    return lines


def _assignment(context: Context, node: t.Assignment, statement: t.Evaluate) -> list[str]:
    target, source = node.target, ungrouped(node.value)
    if is_deletion(node):
        return store(context, target, None)
    if type(source) is t.Assignment and type(source.target) is t.Name and not node.operator:
        first = _assignment(context, source, t.Evaluate(source, True))
        return first + _assign(context, target, context.value(source.target))
    if type(target) is t.Name and context.variable_at(target, target.name).is_opaque:
        raise NotPlain(f"Octave code needs {target.name}")
    source = calls.as_anonymous(context, source) or source
    is_local = type(target) is t.Name and target.name not in context.globals
    if (
        type(source) is t.AnonymousFunction
        and type(target) is t.Name
        and is_local
        and not node.operator
    ):
        parameters, body, kind = calls.closure_parts(context, source)
        bind(context, target, target.name, Code("None", kind))
        return [f"def {context.spelled(target.name)}({parameters}):\nreturn {body}"]
    if node.operator:
        source = t.Binary(node.operator, target, source)
    if updated := _update(context, target, source):
        return updated
    value = context.value(source)
    if type(target) is t.Name and not statement.echo and context.is_pure(source):
        context.droppable[statement] = target
    return _assign(context, target, value)


def _update(context: Context, target: t.Expression, source: t.Expression) -> list[str] | None:
    """`x(k) = x(k) + y` is `x[k] += y`."""
    if type(source) is not t.Binary or source.operator not in ("+", "-") or type(target) is t.Name:
        return None
    if unparse(source.left) != unparse(target) or not context.is_pure(target):
        return None
    marks = context.marks()
    old, change = context.value(target), context.value(source.right)
    is_fit = change.kind.is_scalar or change.kind.form is old.kind.form
    if old.kind.of in ("float", "complex") and change.kind.is_number and is_fit:
        if (type(target) is t.Index and not target.braces) or old.kind.is_scalar:
            if old.kind.of == "complex" or change.kind.of != "complex":
                return store(context, target, change, source.operator)
    context.undo(marks)
    return None


def _assign(context: Context, target: t.Expression, value: Code) -> list[str]:
    if type(target) is not t.Name:
        return store(context, target, value)
    seen = context.seen(target)
    is_whole = seen is not None and not seen.type.may_be_fraction
    return bind(context, target, target.name, value, is_whole)


def held(context: Context, key: Hashable, name: str, value: Code, is_whole: bool = False) -> Code:
    """Notes that a variable gets `value`, and gives that as the variable holds it."""
    if name in context.globals:
        result = context.converted(
            value, context.program.note_global(context.globals[name], value.kind)
        )
        # The caller may go on to write into what it handed over.
        is_lent = any(each.is_borrowed for each in result.views)
        variable = context.program.global_variable(context.globals[name])
        return copied(result) if is_lent else owned(context, variable, result)
    variable = context.variable_at(key, name)
    if value.kind.of == "float" and not is_whole:
        variable.has_fractions = True
    if variable.wants_int and not variable.has_fractions and not variable.written_until:
        if value.kind.of == "float" and (
            value.kind.is_scalar or value.items or len(variable.kinds) == 1
        ):
            value = with_class(value, "int")
    floats = context.variables.floats_in(value.raw)
    context.variables.define(key, variable, ONE_BY_FORM if value is ONE else value.kind)
    variable.differences[key] = value.kind.is_scalar and value.may_be_negative
    variable.is_assigned_whole = True
    if value.kind.of == "int":
        variable.least[key] = value.least
        is_running = " * " in value.raw and variable.spelling in value.raw.split(" * ")
        variable.is_product |= is_running or (not value.kind.is_scalar and is_product(value))
    result = context.converted(value, variable.kind)
    variable.integers[key] = result.kind.of == "float" and may_be_integers(result.text, floats)
    if variable.integers[key] and variable.written_until and not result.kind.is_scalar:
        result, variable.integers[key] = as_floats(result), False
    result = owned(context, variable, result)
    if result.kind.of != "int":
        return result
    if result.raw and result.variable is not variable:
        variable.spellings[-result.shift] += 1
    if result.variable is not None:
        result.variable.is_position |= variable.is_position
    return result.plus(-variable.offset)


def bind(
    context: Context, key: Hashable, name: str, value: Code, is_whole: bool = False
) -> list[str]:
    result, spelling = held(context, key, name, value, is_whole), context.spelled(name)
    text = result.text
    if text == spelling:
        return []
    variable = None if name in context.globals else context.variable_at(key, name)
    is_own = variable is None or not variable.is_parameter
    if is_own and (result.kind.is_scalar or result.kind.of == "str"):
        if change := as_update(spelling, text):
            return [change]
    if is_own and result.kind.is_number and result.kind.is_scalar:
        if context.lines.indent + len(f"{spelling} = {text}") > WIDTH:
            return in_two_steps(spelling, text)
    return [f"{spelling} = {text}"]


def _several(context: Context, node: t.MultipleAssignment) -> list[str]:
    targets = node.targets
    used = frozenset(at for at, each in enumerate(targets) if not _is_unused(context, each))
    codes = expressions.outputs(context, node.value, len(targets), used)
    if len(targets) == 1:
        return _assign(context, targets[0], calls.first_output(codes)) if used else [codes[0].text]
    if codes[0].outputs:
        context.unread.update(each for each in targets if type(each) is t.Name)
        return _unpacked(context, targets, codes[0], used)
    if len(codes) < len(targets):
        raise NotPlain("these outputs have no plain form")
    pairs = [(targets[at], codes[at]) for at in sorted(used)]
    names = {root_name(each) for each, _ in pairs}
    if len(pairs) > 1 and names & set(fallback.free_names(node.value)):
        both = ", ".join(code.text for _, code in pairs)
        views = frozenset().union(*(code.views for _, code in pairs))
        whole = Code(both, OPAQUE, views=views, outputs=tuple(code.kind for _, code in pairs))
        return _unpacked(context, [each for each, _ in pairs], whole, frozenset(range(len(pairs))))
    # One output that stays is enough to have the arguments computed.
    called = called_name(node.value)
    droppable = (
        pairs
        if context.is_pure(node.value)
        else pairs[:-1]
        if called and spelling_of(called.name).startswith(("extreme", "sort"))
        else []
    )
    context.unread.update(each for each, _ in droppable if type(each) is t.Name)
    return [line for target, code in pairs for line in _assign(context, target, code)]


def _is_unused(context: Context, target: t.Expression) -> bool:
    return type(target) is t.Ignored or target in context.dropped


def _unpacked(
    context: Context, targets: list[t.Expression], whole: Code, used: frozenset[int]
) -> list[str]:
    if len(whole.outputs) < len(targets):
        raise NotPlain("these outputs have no plain form")
    names, copies, after = [], [], []
    # A store into one target would show in an output that is a view of it.
    stored = {root_name(each) for each in targets if type(each) is t.Index}
    is_overlapping = any(each.sources & stored for each in whole.views)
    for at, kind in enumerate(whole.outputs):
        if at not in used:
            names.append("_")
            continue
        target = targets[at]
        is_name = type(target) is t.Name
        name = context.spelled(root_name(target)) if is_name else context.fresh(f"output{at + 1}")
        names.append(name)
        views = whole.views if kind.is_mutable else frozenset()
        if views and is_overlapping and at > min(used):
            copies.append(f"{name} = {copied(Code(name, kind)).text}")
            views = frozenset()
        after += _assign(context, target, Code(name, kind, int(at in whole.places), views=views))
        if is_name and whole.raw.endswith(".shape"):
            context.variable_at(target, root_name(target)).least[target] = 1
    return [f"{', '.join(names)} = {whole.raw}" if used else whole.raw, *copies, *after]


def _fallen_back(context: Context, statement: t.Evaluate, why: NotPlain) -> list[str]:
    called = called_name(statement.expression)
    if called and called.name == "load":
        raise NoPart(*why.args)
    text, targets = fallback.statement(context, statement, why)
    if not targets:
        return [text]
    names, after = list(map(context.spelled, targets)), []
    for name, target in targets.items():
        seen = context.seen(target) if type(target) is t.Name else None
        found = seen.type if seen else None
        if context.variable_at(target, name).is_opaque or observed_kind(found) == OPAQUE:
            found = None
        code = fallback.received(text if len(targets) == 1 else context.spelled(name), found)
        after += bind(context, target, name, code)
    return after if len(targets) == 1 else [f"{', '.join(names)} = {text}", *after]

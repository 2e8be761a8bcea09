"""Blocks and control flow."""

from __future__ import annotations

from pyoctlike.backends.numpy import assignments, expressions, guards, indexing, operators
from pyoctlike.backends.numpy.code import Code, fill, filled, listed
from pyoctlike.backends.numpy.context import Context, Loop
from pyoctlike.backends.numpy.conversion import TURNED, converted, copied, numeric, scalar
from pyoctlike.backends.numpy.facts import Source
from pyoctlike.backends.numpy.fallback import free_names
from pyoctlike.backends.numpy.kinds import (
    BOOL,
    COLUMN,
    EMPTY,
    INT,
    MATRIX,
    NONE,
    ROW,
    SCALAR,
    UNMADE,
    VECTOR,
    Kind,
    NoPart,
    NotPlain,
)
from pyoctlike.backends.numpy.memory_order import store_by_columns
from pyoctlike.backends.numpy.spellings import spelling_of
from pyoctlike.backends.numpy.stores import filler, made
from pyoctlike.backends.numpy.variables import Reaching
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse, walk
from pyoctlike.syntax.traversal import (
    called_name,
    own_nodes,
    root_name,
    steps_of,
    targets_of,
    ungrouped,
)


def block(context: Context, body: t.Block, is_outermost: bool = False) -> None:
    for statement in body:
        context.statement = statement
        if type(statement) is t.Comment:
            context.lines.comments([t.Comment(statement.text, line=context.origin)])
        elif type(statement) is t.Blank:
            context.lines.blank(context.origin)
        elif type(statement) is not t.Function and context.variables.reaching is not None:
            if is_outermost:
                context.outermost = statement
                _create(context, statement)
                store_by_columns(context, statement)
            _statement(context, statement)


def _create(context: Context, statement: t.Statement) -> None:
    """Makes the variables that the statement writes into before anything has assigned them."""
    for name, store in list(context.created.get(statement, {}).items()):
        variable = context.variable_at((statement, name), name)
        size = _final_length(context, statement, store, name)
        kind, text = variable.kind, made(context, variable.kind).text
        if (
            size is not None
            and kind.form is ROW
            and kind.of in ("float", "complex", "cell", "struct")
        ):
            context.preallocated.add(name)
            one = filler(context, kind).text if kind.of == "struct" else ""
            templates = {"cell": "[None] * {0}", "complex": "np.zeros({0}, dtype=complex)"}
            text = filled(templates.get(kind.of, "np.zeros({0})"), size)
            text = f"[{one} for _ in range({size.text})]" if one else text
        # One that the way here may have made is made before anything else.
        if context.variables.peek(name):
            context.created.setdefault(_first(context), {})[name] = store
            continue
        is_full = name in context.preallocated
        context.variables.define(
            (statement, name), variable, kind._replace(may_be_blank=False) if is_full else UNMADE
        )
        context.lines.statement(f"{variable.spelling} = {text}", context.origin)


def _first(context: Context) -> t.Statement:
    first = next(
        each for each in context.body if not isinstance(each, t.Comment | t.Blank | t.Function)
    )
    if first is context.outermost:
        raise NoPart("a variable may or may not exist where it is written into")
    return first


def _final_length(
    context: Context, loop: t.Statement, store: t.Statement, name: str
) -> Code | None:
    """The `n` of `for k = 1:n`, if each pass sets `name(k)` and names no other part of it."""
    if type(loop) is not t.For or store not in loop.body or type(store) is not t.Evaluate:
        return None
    nodes, values = list(own_nodes(loop.body)), ungrouped(loop.values)
    if store.echo or any(type(each) is t.Jump for each in nodes) or type(values) is not t.Range:
        return None
    counter = unparse(loop.target)
    targets = [each for node in own_nodes(context.body) for each in targets_of(node)]
    at_counter = {
        each.base
        for each in nodes
        if type(each) is t.Index
        and list(map(unparse, each.arguments)) in ([counter], ["1", counter])
    }
    mentions = {each for each in nodes if type(each) is t.Name and each.name == name}
    own = [each for each in targets if root_name(each) == name]
    if mentions - at_counter or any(each not in nodes for each in own):
        return None
    if any(root_name(each) == counter and each in nodes for each in targets):
        return None
    if any(getattr(steps_of(each)[0], "braces", False) and steps_of(each)[1:] for each in own):
        return None
    span = context.value(values).span if context.is_pure(values) else None
    return span.stop if span and span.step == 1 and span.start.whole == 1 else None


def _statement(context: Context, statement: t.Statement) -> None:
    try:
        match statement:
            case t.Evaluate():
                _evaluate(context, statement)
            case t.If():
                if not _does_nothing(context, statement):
                    _branches(context, statement.clauses, None)
            case t.Switch():
                subject = context.value(statement.subject)
                subject = scalar(subject) if subject.kind.is_number else subject
                subject = context.named(subject, "choice", statement.subject)
                _branches(context, statement.clauses, subject)
            case t.For():
                _for(context, statement)
            case t.While() | t.DoUntil():
                _while(context, statement)
            case t.Jump():
                _jump(context, statement.keyword)
            case t.Try():
                _try(context, statement)
            case t.UnwindProtect():
                _finally(context, statement)
            case t.Declare():
                _declare(context, statement)
            case _:
                raise NotPlain("it holds a construct that has no plain form")
    except NoPart:
        raise
    except NotPlain as why:
        raise NoPart(*why.args) from None
    if type(statement) is not t.Evaluate and statement in context.program.repairs.statements:
        raise NoPart(context.program.repairs.statements[statement])


def _evaluate(context: Context, statement: t.Evaluate) -> None:
    name = called_name(statement.expression)
    is_call = name is not None and not context.is_variable(name.name)
    script = context.program.find(name.name, context.source) if name and is_call else None
    if not isinstance(script, Source):
        assignments.evaluate(context, statement)
        return
    nodes = list(own_nodes(script.tree.body))
    if script in context.running or any(getattr(each, "keyword", "") == "return" for each in nodes):
        raise NoPart(f"the script {script.path.name} cannot be written out in place")
    context.include(script.tree.body)
    caller, context.source = context.source, script
    context.running.append(script)
    block(context, script.tree.body, context.outermost is statement)
    context.running.pop()
    context.source = caller


def _does_nothing(context: Context, statement: t.If) -> bool:
    """Whether all that it holds are commands such as `hold off`, which are not written."""
    for clause in statement.clauses:
        if clause.test is not None and not context.is_pure(clause.test):
            return False
        for each in clause.body:
            name = called_name(each.expression) if type(each) is t.Evaluate else None
            if name is None or each.comments or spelling_of(name.name) != "nothing":
                return False
            if context.is_variable(name.name) or context.program.find(name.name, context.source):
                return False
    return not statement.comments


def _matches(context: Context, subject: Code, label: t.Expression) -> Code:
    code = context.value(label)
    options = code.items if code.kind.of == "cell" else (code,)
    is_text = subject.kind.of == "str"
    if not options or not (is_text or (subject.kind.is_number and subject.kind.is_scalar)):
        raise NotPlain("this switch has no plain form")
    if not all(
        each.kind.of == "str" if is_text else each.kind.is_number and each.kind.is_scalar
        for each in options
    ):
        raise NotPlain("a switch mixes texts and numbers")
    if len(options) == 1:
        return fill("{0} == {1}", BOOL, subject, options[0])
    return fill("{0} in {1}", BOOL, subject, f"({listed(options)})")


def _branches(context: Context, clauses: list[t.Clause], subject: Code | None) -> None:
    variables, ends, word = context.variables, [], "if"
    comments = context.statement.comments
    for clause in clauses:
        context.statement, test = clause, None
        if clause.test is not None:
            may_hoist, context.may_hoist = context.may_hoist, word == "if"
            test = (
                _matches(context, subject, clause.test)
                if subject
                else expressions.truth(context, clause.test)
            )
            context.may_hoist = may_hoist
        if test is not None and clause.test is not None and isinstance(test.known, bool):
            is_file = (
                type(clause.test) is t.Name
                and context.variables.kind_here(clause.test.name).of == "file"
            )
            if context.program.is_about_shapes(clause.test) and not is_file:
                answer = "always" if test.known else "never"
                note = f" Here {unparse(clause.test)} {answer} holds."
                context.lines.comments([t.Comment(note, line=context.origin)])
                for check in guards.for_left_out(context, clause.test) if word == "if" else ():
                    context.lines.statement(check, context.origin)
            if not test.known:
                continue
            test = None
        before = variables.saved()
        if test is None and word == "if":
            block(context, clause.body)
        else:
            if comments and comments != clause.comments:
                context.lines.comments([t.Comment(each, line=context.origin) for each in comments])
            with context.block(f"{word} {test.text}:" if test else "else:"):
                _body(context, clause.body)
        ends.append(variables.saved())
        variables.reaching, word, comments = before if test else None, "elif", []
        if test is None:
            break
    variables.merge([*ends, variables.saved()])


def _body(context: Context, body: t.Block) -> None:
    """A block that may not have run."""
    is_new = not context.is_unexercised and context.program.never_ran(body)
    if is_new:
        context.is_unexercised = True
        context.lines.comments([t.Comment(" not exercised", line=context.origin)])
        nodes = own_nodes(body)
        context.written.unexercised.update(each for each in nodes if isinstance(each, t.Statement))
    block(context, body)
    context.is_unexercised &= not is_new


def _for(context: Context, loop: t.For) -> None:
    if type(loop.target) is not t.Name or loop.key or loop.target.name in context.globals:
        raise NotPlain("this loop has no plain form")
    values, name = context.value(loop.values), loop.target.name
    if values.kind.is_container and values.kind.form not in (ROW, EMPTY):
        raise NotPlain("a loop walks over columns of cells or structs")
    values = values if values.kind.of == "str" or values.kind.is_container else numeric(values)
    form = values.kind.form
    kind = Kind(values.kind.of, COLUMN if form in (MATRIX, COLUMN) else SCALAR)
    if values.kind.of == "struct":
        kind = values.kind.shaped(SCALAR)
    elif values.kind.of == "cell":
        kind = Kind("cell", ROW, ((0, indexing.element_kind(values.kind, None)),), length=1)
    if (
        values.kind.is_number
        and values.items
        and form is ROW
        and all(each.kind == INT for each in values.items)
    ):
        kind = INT
    if form not in (EMPTY, SCALAR, ROW, COLUMN, MATRIX):
        raise NotPlain(TURNED if form is VECTOR else "a loop walks over three dimensions")
    is_stale = bool(context.variables.peek(name)) and not _surely_runs(values)
    entry = _enter(context, loop)
    variable = context.variable_at(loop.target, name)
    context.variables.define(loop.target, variable, kind)
    variable.has_fractions |= kind.of == "float"
    variable.is_assigned_whole = True
    variable.is_position |= values.span is not None or values.shift == 1
    if values.span and form is ROW:
        variable.least[loop.target] = (
            values.span.start if values.span.step > 0 else values.span.stop
        ).least
        walked = f"range({operators.span_arguments(values.span, variable.offset)})"
        # All else being equal, `range(n)` reads better than `range(1, n + 1)`.
        variable.spellings[-1] += values.span.start.whole == 1 or values.span.start.shift > 0
        variable.spellings[0] += values.span.start.whole == 0
    elif values.items and form is ROW and values.kind.is_number:
        walked = f"[{listed([each.plus(-variable.offset) for each in values.items])}]"
    else:
        variable.spellings[-values.shift] += 1
        is_changed = variable.written_until or any(map(context.is_written_later, values.views))
        templates = {MATRIX: "{0}.T", ROW: "{0}", EMPTY: "{0}"}
        template = "{0}" if values.kind.of == "str" else templates.get(form, "[{0}]")
        walked = filled(template, values.plus(-variable.offset))
        if is_changed and values.kind.is_mutable:
            walked = copied(Code(walked, values.kind)).text
        elif kind.is_mutable:
            variable.is_borrowed = variable.shares_parts = True
        if values.kind.of == "cell":
            walked = f"([each] for each in {walked})"
    if is_stale and entry is not None:
        walked = _empty_counter(context, loop, entry, walked)
    own = converted(Code(variable.spelling, kind), variable.kind).text
    with context.block(f"for {variable.spelling} in {walked}:"):
        if own != variable.spelling:
            context.lines.statement(f"{variable.spelling} = {own}", context.origin)
        _body(context, loop.body)
    _leave(context, loop, entry)


def _surely_runs(values: Code) -> bool:
    if values.span is None:
        return bool(values.kind.length) or values.kind.is_scalar
    low, high = values.span[:2] if values.span.step > 0 else values.span[1::-1]
    return low.whole is not None and high.least is not None and low.whole <= high.least


def _empty_counter(context: Context, loop: t.For, skipped: Reaching, walked: str) -> str:
    """A loop that never runs empties its counter, which matters if that is read afterwards."""
    name, mark = root_name(loop.target), (loop, "skipped")
    variable = context.variable_at(mark, name)
    skipped[name] = frozenset([mark])
    if mark in context.variables.read_before:
        if name in free_names(loop.values):
            walked = context.named(Code(walked, INT), "steps").text
        context.before.append(f"{variable.spelling} = None")
    return walked


def _enter(context: Context, loop: t.Statement) -> Reaching | None:
    variables = context.variables
    variables.merge([variables.saved(), variables.repeated.get(loop)])
    context.loops.append(Loop(loop))
    return variables.saved()


def _leave(
    context: Context, loop: t.Statement, skipped: Reaching | None, ends: bool = True
) -> None:
    variables, jumps = context.variables, context.loops.pop()
    variables.merge([variables.saved(), *jumps.continues])
    variables.repeated[loop] = variables.saved()
    variables.merge([*([skipped, variables.saved()] if ends else []), *jumps.breaks])


def _while(context: Context, loop: t.While | t.DoUntil) -> None:
    entry = _enter(context, loop)
    if isinstance(loop, t.While):
        with context.in_place():
            test = expressions.truth(context, loop.test)
        with context.block(f"while {test.text}:"):
            _body(context, loop.body)
        _leave(context, loop, entry, test.known is not True)
        return
    with context.block("while True:"):
        block(context, loop.body)
        if context.loops[-1].continues:
            raise NotPlain("a do loop has a continue")
        context.statement = loop
        with context.block(f"if {expressions.truth(context, loop.test).text}:"):
            context.lines.statement("break", context.origin)
    _leave(context, loop, None)


def _jump(context: Context, keyword: str) -> None:
    if keyword == "return":
        context.emit(returned(context) or "return")
    elif not context.loops:
        raise NotPlain(f"a {keyword} stands outside any loop")
    else:
        loop = context.loops[-1]
        (loop.breaks if keyword == "break" else loop.continues).append(context.variables.saved())
        context.emit(keyword)
    context.variables.reaching = None


def returned(context: Context) -> str:
    """The statement that gives a function's outputs. It is empty if there are none."""
    context.exits.append(context.variables.saved())
    names = context.function.outputs if context.function else []
    for name in names:
        if name in context.globals:
            raise NoPart("an output is a global variable")
        if context.variables.may_be_unset(name):
            context.unset_outputs.add(name)
        found = [context.variables.use(name), context.variable_at(("output", name), name)]
        variable = context.variables.unite([each for each in found if each])
        variable.keeps_values, variable.offset = True, 0
    return f"return {', '.join(map(context.spelled, names))}" if names else ""


def _try(context: Context, statement: t.Try) -> None:
    variables = context.variables
    before, made = variables.saved(), len(variables.made)
    was_in_try, context.is_in_try = context.is_in_try, True
    with context.block("try:"):
        block(context, statement.body)
    context.is_in_try = was_in_try
    after = variables.saved()
    variables.merge(
        [before, *({**(before or {}), n: frozenset([k])} for n, k in variables.made[made:])]
    )
    context.statement, caught = statement, statement.error_name
    names = (each.name for node in statement.handler for each in walk(node) if type(each) is t.Name)
    header = "except Exception:"
    if caught is not None and caught.name in names:
        variables.define(caught, context.variable_at(caught, caught.name), Kind("error"))
        header = f"except Exception as {context.spelled(caught.name)}:"
    with context.block(header):
        _body(context, statement.handler)
    variables.merge([after, variables.saved()])


def _finally(context: Context, statement: t.UnwindProtect) -> None:
    if any(type(each) is t.Jump for each in own_nodes([statement])):
        raise NotPlain("a jump leaves unwind_protect")
    before = context.variables.saved()
    with context.block("try:"):
        block(context, statement.body)
    context.variables.merge([before, context.variables.saved()])
    with context.block("finally:"):
        block(context, statement.cleanup)


def _declare(context: Context, statement: t.Declare) -> None:
    """Either kind is a variable of the module. A persistent one is named after its function."""
    program, function = context.program, context.function
    is_global = statement.keyword == "global"
    if context.outermost is not statement or not (is_global or function):
        raise NotPlain(f"this {statement.keyword} variable has no plain form")
    for name, _ in statement.names:
        if context.variables.peek(name):
            raise NotPlain(f"{name} has a value before it is declared {statement.keyword}")
        own = name if is_global or not function else f"{program.name_of(function)}_{name}"
        context.globals[name] = own
        program.note_global(own, NONE)
        if function and program.source_of(function) not in program.scripts:
            program.shared_globals.add(own)
    assigned = [
        context.spelled(n) for n, value in statement.names if value or n in context.assigned
    ]
    # What a `load` makes is not among the assigned names.
    if function is None:
        assigned = [context.spelled(name) for name, _ in statement.names]
    assigned = [each for each in assigned if each.isidentifier()]
    context.emit(f"global {', '.join(assigned)}" if assigned else "")
    for name, value in statement.names:
        if value is not None:
            with context.block(f"if {context.spelled(name)} is None:"):
                for line in assignments.bind(context, value, name, context.value(value)):
                    context.emit(line)

"""One script, function or lambda, written again until what is known of its variables settles."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from itertools import combinations
from typing import TYPE_CHECKING

from pyoctlike.backends.help_text import take_help
from pyoctlike.backends.literals import docstring_lines
from pyoctlike.backends.numpy import calls, expressions, statements
from pyoctlike.backends.numpy.code import Code, fill
from pyoctlike.backends.numpy.context import Closure, Context, Signature, Written
from pyoctlike.backends.numpy.conversion import converted, copied
from pyoctlike.backends.numpy.dtypes import may_be_integers, stores_elements
from pyoctlike.backends.numpy.facts import Source
from pyoctlike.backends.numpy.kinds import NONE, ROW, Kind, NoPart, NotPlain, join
from pyoctlike.backends.numpy.names import python_name
from pyoctlike.backends.numpy.signatures import counts_outputs
from pyoctlike.backends.numpy.spellings.styles import forwards_style
from pyoctlike.backends.numpy.variables import ELSEWHERE
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import own_nodes, targets_of, ungrouped

if TYPE_CHECKING:
    from pyoctlike.backends.numpy.program import Program

_MOST_PASSES = 24


def _settled(context: Context, write: Callable[[], None]) -> Written:
    def until_stable() -> None:
        before: object = None
        for _ in range(_MOST_PASSES):
            context.start_pass()
            context.program.start_pass()
            context.has_deferred = False
            failure = None
            try:
                write()
            except NoPart as why:
                # What this pass has learned may be all that the next one needs.
                failure = why
            now: object = (
                context.variables.facts(),
                len(context.unset_outputs),
                context.counts_arguments,
                dict(context.filled),
                context.lines.texts,
            )
            if now == before and context.is_learning and context.has_deferred:
                context.is_learning, now = False, None
            elif now == before:
                context.is_learning = False
                if failure:
                    raise failure
                return
            before = now
        raise NoPart("the shapes of its variables do not settle")

    until_stable()
    if context.variables.forget_sharing():
        until_stable()
    while _drop_unread(context):
        until_stable()
    for _ in range(4):
        offsets = [each.offset for each in context.variables.all()]
        context.variables.choose_offsets()
        if offsets == [each.offset for each in context.variables.all()]:
            break
        until_stable()
    return context.written


def _drop_unread(context: Context) -> bool:
    """A script keeps the values that it ends with."""
    read = set(context.variables.read)
    if context.function is None:
        read.update(key for way in context.exits if way for keys in way.values() for key in keys)
    unread: set[Hashable] = set(context.unread - read)
    unread.update(each for each, key in context.droppable.items() if key not in read)
    unread -= {each for each in unread if _assigns_global(context, each)}
    is_new = not unread <= context.dropped
    context.dropped |= unread
    return is_new


def _assigns_global(context: Context, node: Hashable) -> bool:
    target = targets_of(node.expression)[0] if type(node) is t.Evaluate else node
    return getattr(target, "name", "") in context.globals


def _docstring(context: Context, name: str, comments: list[t.Comment]) -> None:
    """Without the name in capitals that starts Octave's help texts."""
    lines = [each.text for each in comments]
    first, _, rest = lines[0].strip().partition(" ") if lines else ("", "", "")
    if first == name.upper() and rest.strip()[:1].isupper():
        lines[0] = lines[0][: lines[0].index(first)] + rest.strip()
    texts = docstring_lines(lines) if lines else []
    for at, text in enumerate(texts):
        comment = comments[min(at, len(comments) - 1)]
        context.lines.raw(text, context.program.number(context.source, comment))


def write_script(program: Program, source: Source) -> Written:
    """The body of its `main`."""
    context = Context(program, source, source.tree.body, None, expressions.value)

    def write() -> None:
        with context.lines.block("def main():", 0):
            for name, kind in program.observations.inputs.items():
                variable = context.variable_at(name, name)
                variable.is_parameter = variable.keeps_values = True
                context.variables.define(name, variable, kind)
                code = Code(variable.spelling, kind)
                if (held := converted(code, variable.kind).text) != code.text:
                    context.lines.statement(f"{code.text} = {held}", 0)
            statements.block(context, source.tree.body, is_outermost=True)
            if context.variables.reaching is not None:
                statements.returned(context)

    written = _settled(context, write)
    context.variables.merge(context.exits)
    # After a loop that never ran, Octave's counter is empty and Python's is as it was.
    counters = {each.target for each in walk(source.tree) if type(each) is t.For}
    for name, keys in (context.variables.reaching or {}).items():
        if keys & counters:
            continue
        found = context.variables.peek(name)
        kinds = {each.kind.of for each in found}
        if len({each.offset for each in found}) == 1 and not kinds & {"graphic", "file", "error"}:
            written.variables[name] = found[0].spelling, found[0].offset
    return written


def write_function(
    program: Program, function: t.Function, signature: Signature, name: str, entry: dict[int, str]
) -> Written:
    """`entry` has a template for each parameter that is widened as the function starts."""
    source = program.source_of(function)
    if "varargout" in function.outputs:
        raise NoPart("it has a variable number of outputs")
    if not all(isinstance(each, t.Number | t.String) for each in function.defaults.values()):
        raise NoPart("a default value is computed")
    if any(type(each) is t.Function for each in own_nodes(function.body)):
        raise NoPart("it has nested functions")
    body = list(function.body)
    help_text = take_help(body) or program.introduction(function)
    kinds = _parameter_kinds(function, signature)
    defaults = _take_defaults(function, body, kinds) | function.defaults
    context = Context(program, source, body, function, expressions.value)

    def write() -> None:
        context.statement = function
        codes = {n: context.value(value) for n, value in defaults.items()}
        header = f"def {name}({_parameters(program, function, codes)}):"
        with context.lines.block(header, context.origin, function.comments):
            _docstring(context, function.name, help_text)
            for at, (parameter, kind) in enumerate(zip(function.parameters, kinds, strict=True)):
                default = codes.get(parameter)
                _receive(
                    context,
                    parameter,
                    default.kind if default and kind == NONE else kind,
                    entry.get(at),
                )
                if default:
                    kinds_held = context.variable_at(parameter, parameter).kinds
                    kinds_held[parameter] = join(kinds_held[parameter], default.kind)
            _note_given(context)
            for output in function.outputs:
                if output in context.unset_outputs and output not in context.created_names():
                    context.lines.statement(f"{context.spelled(output)} = None", context.origin)
            statements.block(context, body, is_outermost=True)
            context.statement = function
            if context.variables.reaching is not None and (text := statements.returned(context)):
                context.lines.statement(text, context.origin)

    written = _settled(context, write)
    fallen = [reasons[0] for reasons in written.statements.values() if reasons]
    if len(fallen) > max(len(written.statements) / 2, 2) and not program.draws(
        function.name, source
    ):
        raise NoPart(f"most of it is not, as {fallen[0]}")
    outputs = [context.variable_at(("output", each), each) for each in function.outputs]
    written.outputs = tuple(each.kind for each in outputs)
    written.returns_argument = any(each.is_borrowed for each in outputs)
    written.shares_parts = any(each.shares_parts for each in outputs)
    written.repeats_output = any(a.sources & b.sources for a, b in combinations(outputs, 2))
    return written


def _parameter_kinds(function: t.Function, signature: Signature) -> list[Kind]:
    fixed = len(function.parameters) - (function.parameters[-1:] == ["varargin"])
    kinds = [*signature[:fixed], *[NONE] * (fixed - len(signature))]
    if fixed < len(function.parameters):
        return [*kinds, Kind("cell", ROW, tuple(enumerate(signature[fixed:])))]
    if len(signature) > fixed:
        raise NoPart("it is called with too many arguments")
    return kinds


def _parameters(program: Program, function: t.Function, defaults: dict[str, Code]) -> str:
    texts, is_optional = [], False
    for at, name in enumerate(function.parameters):
        is_optional |= name in defaults or at >= program.fewest_arguments(function)
        if name == "varargin":
            texts.append("*style, **properties" if forwards_style(function) else "*varargin")
        else:
            default = f"={defaults[name].text if name in defaults else None}" * is_optional
            texts.append((f"_{at}" if name == "~" else python_name(name)) + default)
    if counts_outputs(function):
        texts += ["*"] * ("varargin" not in function.parameters)
        texts.append(f"nargout={len(function.outputs)}")
    return ", ".join(texts)


def _receive(context: Context, name: str, kind: Kind, widening: str | None) -> None:
    variable = context.variable_at(name, name)
    variable.is_parameter = variable.keeps_values = variable.is_assigned_whole = True
    context.variables.define(name, variable, kind)
    code = Code(variable.spelling, kind)
    result = converted(code.derived(widening, kind) if widening else code, variable.kind)
    if (
        variable.written_until
        and kind.is_mutable
        and (kind.is_container or ".astype(" not in result.raw)
    ):
        # A caller may hand over whole numbers as integers.
        is_float = result.kind.of == "float"
        if is_float:
            result = result.derived("{0}.astype(float)", result.kind)
        elif _array_classes(kind) == {"float"} and stores_elements(context.body, name):
            result = fill("with_floats({0})", result.kind, result)
        else:
            result = copied(result, variable.is_written_deeply)
        variable.is_borrowed |= kind.is_container and not variable.is_written_deeply
    elif not variable.written_until:
        variable.is_borrowed |= kind.is_mutable
    variable.shares_parts |= kind.is_container and not variable.is_written_deeply
    variable.integers[name] = kind.of == "float" and may_be_integers(result.text, ())
    if result.text != variable.spelling:
        text = f"{variable.spelling} = {result.text}"
        assert context.function is not None
        if context.function.parameters.index(name) >= context.program.fewest_arguments(
            context.function
        ):
            with context.lines.block(f"if {variable.spelling} is not None:", context.origin):
                context.lines.statement(text, context.origin)
        else:
            context.lines.statement(text, context.origin)


def _array_classes(kind: Kind) -> set[str]:
    """Of the arrays in a container, but for those of classes that no caller gives as integers."""
    own = {kind.of} & {"int", "float"} if kind.is_mutable else set()
    return own.union(*(_array_classes(part) for _, part in kind.parts))


def _note_given(context: Context) -> None:
    """Counts the arguments at once, where a later test would find a parameter already filled."""
    assert context.function is not None
    if context.counts_arguments:
        function = context.function
        fixed = [python_name(each) for each in function.parameters if each != "varargin"]
        sure = min(context.program.fewest_arguments(function), len(fixed))
        terms = [str(sure)] * bool(sure) + [f"({each} is not None)" for each in fixed[sure:]]
        terms += ["len(varargin)"] * ("varargin" in function.parameters)
        total = f"int{terms[0]}" if len(terms) == 1 and terms[0][0] == "(" else " + ".join(terms)
        context.lines.statement(f"nargin = {total or 0}", context.origin)


def _take_defaults(
    function: t.Function, body: t.Block, kinds: list[Kind]
) -> dict[str, t.Expression]:
    """Removes each `if nargin < 2, by = 10; end`, if nothing else asks what was given."""
    found: dict[str, t.If] = {}
    for statement in body:
        if type(statement) is t.If and (name := _defaulted(function, statement, kinds)):
            found.setdefault(name, statement)
    rest = [each for each in body if each not in found.values()]
    names = [each for node in rest for each in walk(node) if type(each) is t.Name]
    if any(each.name in ("nargin", "exist") and _asks(each, rest, function) for each in names):
        return {}
    defaults = {}
    for name, statement in found.items():
        if not any(each.name == name and each.line < statement.line for each in names):
            clause = statement.clauses[0].body
            defaults[name] = next(e.expression.value for e in clause if type(e) is t.Evaluate)  # type: ignore[attr-defined]
            body.remove(statement)
    return defaults


def _asks(name: t.Name, body: t.Block, function: t.Function) -> bool:
    tests = (
        each for node in body for each in walk(node) if type(each) is t.Index and each.base is name
    )
    return name.name == "nargin" or any(
        getattr(argument, "value", None) in function.parameters
        for each in tests
        for argument in each.arguments[:1]
    )


def _defaulted(function: t.Function, statement: t.If, kinds: list[Kind]) -> str | None:
    clause = statement.clauses[0]
    code = [each for each in clause.body if not isinstance(each, t.Comment | t.Blank)]
    if (
        len(statement.clauses) > 1
        or len(code) != 1
        or type(code[0]) is not t.Evaluate
        or code[0].echo
    ):
        return None
    match code[0].expression:
        case t.Assignment(target=t.Name(name=name), value=value, operator=None):
            pass
        case _:
            return None
    is_constant = isinstance(value, t.Number | t.String) or getattr(value, "name", "") in (
        "true",
        "false",
    )
    if name not in function.parameters or not is_constant or clause.test is None:
        return None
    position, test = function.parameters.index(name) + 1, ungrouped(clause.test)
    match test:
        case t.Binary("||", first, t.Index(t.Name("isempty"), [t.Name(tested)])) if tested == name:
            if not kinds[position - 1].is_scalar:
                return None
            test = ungrouped(first)
    match test:
        case t.Unary("!", t.Index(t.Name("exist"), [t.String(tested), *_])):
            return name if tested == name else None
        case t.Binary("<", t.Name("nargin"), t.Number(value=count)):
            return name if count == position else None
        case t.Binary("==", t.Name("nargin"), t.Number(value=count)):
            return name if count == position - 1 == len(function.parameters) - 1 else None
    return None


def write_lambda(
    program: Program, closure: Closure, source: Source, signature: Signature
) -> Written:
    node = closure.node
    if len(signature) != len(node.parameters):
        raise NotPlain("an anonymous function is called with too few or too many arguments")
    context = Context(program, source, [t.Evaluate(node.body, False)], None, expressions.value)
    context.may_hoist, context.is_lambda = False, True
    context.statement = program.statement_of(node)
    given = [(name, kind, 0) for name, kind in zip(node.parameters, signature, strict=True)]
    for name, kind, offset in [*closure.captured, *given]:
        variable = context.variable_at(name, name)
        variable.offset, variable.is_parameter = offset, True
        context.variables.define(name, variable, kind)
    try:
        code = expressions.outputs(context, node.body, 1)[0]
        code = code if code.outputs else calls.first_output([code])
    except NoPart:
        raise
    except NotPlain:
        context.undo((0, 0, 0))
        code = context.value(node.body)
    written = context.written
    written.expression, written.reasons = code.text, context.reasons
    written.outputs, written.returns_argument = code.outputs or (code.kind,), bool(code.views)
    written.repeats_output = ELSEWHERE in code.views
    written.shares_parts = bool(code.views) and code.kind.is_container
    return written

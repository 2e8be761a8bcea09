"""Calls of the user's functions, of handles and of the library."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.numpy import fallback, spellings
from pyoctlike.backends.numpy.code import NOTHING, Code, fill, filled, listed
from pyoctlike.backends.numpy.context import Closure, Context, Target
from pyoctlike.backends.numpy.conversion import copied, with_form
from pyoctlike.backends.numpy.kinds import (
    BOOL,
    NONE,
    SCALAR,
    TEXT,
    Kind,
    NoPart,
    NotPlain,
    is_held_alike,
    join_all,
)
from pyoctlike.backends.numpy.names import python_name
from pyoctlike.backends.numpy.operators import with_opposite
from pyoctlike.backends.numpy.signatures import counts_outputs
from pyoctlike.backends.numpy.spellings.call import Call
from pyoctlike.backends.numpy.spellings.styles import forwards_style, line_style
from pyoctlike.backends.numpy.variables import ALWAYS, ELSEWHERE, SHARED
from pyoctlike.records import exists_in_octave, record_of
from pyoctlike.syntax import ParseError, parse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import called_name, root_name, targets_of


def first_output(codes: list[Code]) -> Code:
    code = codes[0]
    if code.outputs:
        return replace(fill("{0}[0]", code.outputs[0], code), views=code.views)
    if code.kind == NONE and code.variable is None:
        raise NotPlain("it gives no value")
    return code


def by_name(
    context: Context,
    name: str,
    node: t.Expression,
    arguments: list[t.Expression],
    count: int,
    used: frozenset[int] | None = None,
) -> list[Code]:
    function = context.program.find(name, context.source)
    if type(function) is t.Function:
        given = list(map(context.value, arguments))
        return _users(context, [function], None, given, count)
    if function is not None:
        raise NoPart(f"the script {name} is run from an expression")
    if name in context.assigned and not (record_of(name) or exists_in_octave(name)):
        # A later pass finds its assignment, unless Octave would stop here too.
        return [Code(python_name(name), BOOL)]
    return spellings.spell(Call(context, name, node, arguments, count, used))


def as_condition(context: Context, node: t.Expression) -> Code | None:
    """The spelling that a library call has of its own when only its truth matters."""
    name = called_name(node)
    if type(node) is not t.Index or name is None or context.is_variable(name.name):
        return None
    if context.program.find(name.name, context.source):
        return None
    return spellings.spell_condition(Call(context, name.name, node, node.arguments, 1))


def by_handle(
    context: Context, handle: Code, node: t.Expression, given: list[Code], count: int
) -> list[Code]:
    targets = sorted(handle.kind.targets, key=context.program.order)
    return _users(context, targets, handle, given, count)  # type: ignore[arg-type]


def _users(
    context: Context, targets: list[Target], handle: Code | None, given: list[Code], count: int
) -> list[Code]:
    program, first, style = context.program, targets[0], ""
    if type(first) is t.Function and forwards_style(first) and len(targets) == 1:
        fixed = len(first.parameters) - 1
        given, style = given[:fixed], ", ".join(line_style(given[fixed:]))
    # Another caller's text may be longer than a constant of one character.
    given = [each.as_kind(TEXT) if each.string else _apart_from_globals(each) for each in given]
    signature = tuple(each.kind for each in given)
    counting = [type(each) is t.Function and counts_outputs(each) for each in targets]
    if any(counting):
        # What a lambda is asked for goes on to the call that it holds.
        if not all(counting) or (context.is_lambda and len(getattr(first, "outputs", ())) > 1):
            raise NotPlain("a handle would have to pass on how many outputs are wanted")
        style = f"nargout={count}" if count != len(getattr(first, "outputs", ())) else ""
    plans = [program.plan(target, signature) for target in targets]
    plan = plans[0]
    if any(each.passed != plan.passed or len(each.gives) != len(plan.gives) for each in plans):
        raise NotPlain("a handle may be functions that are called in different ways")
    if handle is not None and any(
        each.name != program.name_of(at) for at, each in zip(targets, plans, strict=True)
    ):
        raise NotPlain("a handle's function is called with different kinds of argument")
    gives = tuple(map(join_all, zip(*(each.gives for each in plans), strict=True)))
    narrow = tuple(map(join_all, zip(*(each.narrow for each in plans), strict=True)))
    for each in plans:
        if not all(map(is_held_alike, each.gives, gives)):
            raise NotPlain("a handle may be functions that give different kinds of value")
    if count > len(gives):
        raise NotPlain("more outputs are asked for than there are")
    context.written.calls += [(target, signature) for target in targets]
    arguments = ", ".join(
        filter(None, [listed(list(map(context.converted, given, plan.passed))), style])
    )
    text = f"{filled('{0}()', handle or plan.name)[:-1]}{arguments})"
    is_shared = any(each.returns_argument for each in plans)
    views = frozenset().union(*(each.views for each in given if is_shared))
    # It may also give what a global variable or a lambda holds.
    if is_shared and (program.globals or handle is not None):
        views |= {ELSEWHERE}
    if any(each.written.shares_parts for each in plans):
        views |= {SHARED}
    if (count > 1 or context.is_lambda) and any(each.written.repeats_output for each in plans):
        views |= {ELSEWHERE}
    if not gives:
        return [replace(NOTHING, raw=text)]
    code = Code(text, gives[0], views=views, outputs=gives if len(gives) > 1 else ())
    if count <= 1 and narrow[0].form is not gives[0].form and narrow[0].is_number:
        return [narrowed(first_output([code]), narrow[0])]
    return [code]


def _apart_from_globals(code: Code) -> Code:
    """The function may write into the global variable that it is given."""
    return copied(code) if any(each.written_until == ALWAYS for each in code.views) else code


def narrowed(code: Code, kind: Kind) -> Code:
    """A value in the form that it would have, had it not been widened."""
    if not code.kind.is_number or code.kind.is_scalar or not (kind.is_scalar or kind.is_vector):
        return code
    if kind.form is SCALAR or code.kind.is_vector:
        return with_form(code, kind.form)
    return code.derived("{0}.ravel()", code.kind.shaped(kind.form))


def handle(context: Context, name: str) -> Code:
    function = context.program.find(name, context.source)
    if type(function) is t.Function:
        kind = Kind("handle", targets=frozenset([function]))
        context.written.calls.append((function, (NONE,)))
        return Code(context.program.name_of(function), kind)
    return closure(context, context.program.as_lambda(name, context.source))


def as_anonymous(context: Context, node: t.Expression) -> t.AnonymousFunction | None:
    """The function that `@sin`, or `inline` or `str2func` of constant texts, stands for."""
    program = context.program
    if type(node) is t.FunctionHandle and not program.find(node.name, context.source):
        return program.as_lambda(node.name, context.source)
    name = called_name(node)
    if type(node) is not t.Index or name is None or name.name not in ("inline", "str2func"):
        return None
    words = [each.value for each in node.arguments if type(each) is t.String]
    is_own = context.is_variable(name.name) or program.find(name.name, context.source)
    if is_own or not words or len(words) < len(node.arguments):
        return None
    try:
        (statement,) = parse(words[0] if name.name == "str2func" else f"@() {words[0]}").body
    except (ParseError, ValueError):
        return None
    function = getattr(statement, "expression", None)
    if type(function) is not t.AnonymousFunction:
        return None
    called = {each.base for each in walk(function) if type(each) is t.Index}
    free = {each.name for each in walk(function) if type(each) is t.Name and each not in called}
    if name.name == "inline":
        function.parameters = words[1:] or sorted(free - _INLINE_CONSTANTS) or ["x"]
    # Neither sees the variables around it.
    if any(map(context.is_variable, fallback.free_names(function))):
        return None
    made = program.kept(node, function)
    return made if type(made) is t.AnonymousFunction else None


_INLINE_CONSTANTS = {"i", "j", "NaN", "nan", "Inf", "inf", "NA", "pi", "e", "eps"}


def closure(context: Context, node: t.AnonymousFunction) -> Code:
    parameters, body, kind = closure_parts(context, node)
    return Code(f"lambda {parameters}: {body}" if parameters else f"lambda: {body}", kind)


def closure_parts(
    context: Context, node: t.AnonymousFunction, is_kept: bool = True
) -> tuple[str, str, Kind]:
    """Its parameters, its body and its kind. One that `is_kept` may outlive what it captures."""
    if node.defaults or "varargin" in node.parameters:
        raise NotPlain("an anonymous function has a variable number of arguments")
    parameters = [f"_{at}" if n == "~" else python_name(n) for at, n in enumerate(node.parameters)]
    captured = []
    for name in fallback.free_names(node):
        code = context.read(name)
        if code is None:
            continue
        captured.append((name, code.kind, code.shift))
        if is_kept and code.variable and context.is_written_later(code.variable):
            parameters.append(
                f"{code.raw}={copied(code).raw if code.kind.is_mutable else code.raw}"
            )
        elif is_kept and _may_change(context, name):
            parameters.append(f"{code.raw}={code.raw}")
    target = Closure(node, tuple(captured))
    written = context.program.lambda_body(target, context.source)
    context.reasons += written.reasons
    context.written.calls.append((target, (NONE,)))
    return ", ".join(parameters), written.expression, Kind("handle", targets=frozenset([target]))


def _may_change(context: Context, name: str) -> bool:
    """Python's lambda sees a later assignment, and Octave's does not."""
    first = context.loops[0].node.line if context.loops else context.statement.line
    return name in context.globals or any(
        root_name(target) == name and max(target.line, node.line) >= first
        for statement in context.body
        for node in walk(statement)
        if isinstance(node, t.Expression | t.Statement)
        for target in targets_of(node)
    )


def is_given(context: Context, name: str) -> Code:
    """Whether the caller gave a parameter."""
    assert context.function is not None
    if (context.variables.reaching or {}).get(name) == {name}:
        return with_opposite("{0} is not None", "{0} is None", python_name(name))
    context.counts_arguments = True
    place = str(context.function.parameters.index(name) + 1)
    return with_opposite("nargin >= {0}", "nargin < {0}", place)

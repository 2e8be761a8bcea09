"""Functions about the program itself: its arguments, handles, solvers, errors and clocks."""

from __future__ import annotations

import re
from dataclasses import replace

from pyoctlike.backends.numpy.code import NOTHING, Code, fill, listed, string, truth_value
from pyoctlike.backends.numpy.context import Closure
from pyoctlike.backends.numpy.conversion import floating, scalar
from pyoctlike.backends.numpy.kinds import COLUMN, FLOAT, INT, UNMADE, Kind, NoPart
from pyoctlike.backends.numpy.signatures import counts_outputs
from pyoctlike.backends.numpy.spellings.arrays import class_test
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.backends.numpy.spellings.printing import formatted
from pyoctlike.backends.numpy.stores import made
from pyoctlike.records import record_of
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse
from pyoctlike.syntax.traversal import called_name

_LAST_NEWLINE = re.compile(r'(?<!\\)\\n(["\'])$')


@rule
def nothing(call: Call) -> Code | None:
    return None if call.count else NOTHING


@rule
def clear(call: Call) -> Code | None:
    words = [each.string for each in call.arguments]
    reaching = call.context.variables.reaching or {}
    is_all = not words or (call.name == "clear" and words in (["all"], ["-all"]))
    is_local = all(
        each and each.isidentifier() and each not in call.context.globals for each in words
    )
    if call.context.globals if is_all else not is_local:
        return None
    context, lines = call.context, []
    for name in list(reaching) if is_all else map(str, words):
        reaching.pop(name, None)
        # One that is written into afterwards is made ahead of the loop, and so only once.
        if name in context.created_names() and context.outermost is not context.statement:
            variable = context.variable_at((call.node, name), name)
            context.variables.define((call.node, name), variable, UNMADE)
            lines.append(f"{variable.spelling} = {made(context, variable.kind).text}")
    return call.lines(*lines)


@rule
def exist(call: Call) -> Code | None:
    from pyoctlike.backends.numpy.calls import is_given

    context, words = call.context, [each.string for each in call.arguments]
    if not words or words[0] is None:
        return None
    if context.function and words[0] in context.function.parameters and words[1:] in ([], ["var"]):
        return is_given(context, words[0])
    if words[0] == "OCTAVE_VERSION":
        return truth_value(True)
    is_sure = not context.variables.may_be_unset(words[0]) or not context.is_variable(words[0])
    return truth_value(context.is_variable(words[0])) if words[1:] == ["var"] and is_sure else None


@rule
def nargin(call: Call) -> Code:
    function = call.context.function
    if call.nodes or function is None:
        raise NoPart("nargin needs Octave's own variables")
    call.context.counts_arguments = True
    return Code("nargin", INT)


@rule
def feval(call: Call) -> list[Code] | None:
    from pyoctlike.backends.numpy.expressions import outputs

    if not call.nodes:
        return None
    first, *rest = call.nodes
    if type(first) is not t.String and call.context.value(first).kind.of != "handle":
        return None
    base = t.Name(first.value) if type(first) is t.String else first
    return outputs(call.context, t.Index(base, rest), call.count, call.used)


@rule
def optimset(call: Call) -> Code | None:
    given = call.arguments
    if not given or not all(each.kind.is_scalar or each.kind.of == "str" for each in given):
        return None
    return Code(f"optimset({listed(given)})", Kind("options"))


@rule
def solver(call: Call) -> Code | None:
    """The word is the form of its second output."""
    from pyoctlike.backends.numpy.calls import by_handle, closure_parts

    context = call.context
    if len(call.nodes) not in (2, 3) or call.count > 3:
        return None
    if type(node := call.nodes[0]) is t.AnonymousFunction:
        parameters, body, kind = closure_parts(context, node, is_kept=bool(context.loops))
        objective = Code(f"lambda {parameters}: {body}", kind)
    else:
        objective = context.value(node)
    start, *options = map(context.value, call.nodes[1:])
    start = floating(start)
    if (
        objective.kind.of != "handle"
        or start.kind.is_scalar
        or any(each.kind.of != "options" for each in options)
    ):
        return None
    point = start.kind.shaped(start.kind.form)
    if not by_handle(context, objective, call.node, [Code("x", point)], 1)[0].raw.endswith("(x)"):
        return None
    costs = Kind("float", COLUMN) if call.word == "column" else FLOAT
    return Code(
        f"{call.name}({listed([objective, start, *options])})", point, outputs=(point, costs, INT)
    )


@rule
def message(call: Call) -> Code | None:
    """`error` and `warning`. The word is the statement, with a hole for the text."""
    given = call.arguments
    first = given[0].string if given else None
    if call.name == "warning" and first in ("on", "off"):
        return NOTHING
    has_identifier = bool(first and given[1:] and ":" in first and not set(first) & set(" %\n"))
    if not given or given[0].kind.of != "str":
        return None
    # A lone text is no format.
    text = formatted(call, int(has_identifier)) if given[1:] else given[0]
    # A newline at the end only tells Octave not to say where it happened.
    return call.lines(call.word.replace("{0}", _LAST_NEWLINE.sub(r"\1", text.text)))


@rule
def assert_(call: Call) -> Code | None:
    from pyoctlike.backends.numpy.expressions import truth

    if len(call.nodes) in (2, 3) and all(each.kind.is_number for each in call.arguments):
        a, b, *limit = call.arguments
        if not limit:
            return call.lines(f"np.testing.assert_array_equal({listed([a, b])})")
        is_absolute = isinstance(limit[0].known, int | float) and limit[0].known >= 0
        text = f"np.testing.assert_allclose({listed([a, b])}, rtol=0, atol={limit[0].text})"
        return call.lines(text) if is_absolute else None
    if not call.nodes or (call.nodes[1:] and type(call.nodes[1]) is not t.String):
        return None
    test = truth(call.context, call.nodes[0]).text
    if not call.nodes[1:]:
        return call.lines(f"assert {test}")
    with call.context.in_place():
        words = formatted(replace(call, nodes=call.nodes[1:]))
    return call.lines(f"assert {test}, {words.text}")


@rule
def leave(call: Call) -> Code | None:
    return None if call.nodes else call.lines("sys.exit()")


@rule
def stopwatch(call: Call) -> Code | None:
    context, since = call.context, call.context.fresh("started")
    if call.name == "tic" and not call.nodes:
        if call.count:
            return Code("time.perf_counter()", Kind("clock"))
        context.variables.define(call.node, context.variable_at(call.node, since), Kind("clock"))
        return call.lines(f"{since} = time.perf_counter()")
    started = call.arguments[0] if call.nodes else context.read(since)
    if started is None or started.kind.of != "clock":
        return None
    elapsed = fill("time.perf_counter() - {0}", FLOAT, started)
    return (
        elapsed
        if call.count
        else call.lines(f'print(f"Elapsed time is {{{elapsed.text}:g}} seconds")')
    )


@rule
def usage(call: Call) -> Code | None:
    """`print_usage`, and `help(mfilename)`."""
    function = call.context.function
    if function is None:
        return None
    if call.name == "print_usage":
        return (
            None
            if call.nodes
            else call.lines(f'raise TypeError("Invalid call to {function.name}")')
        )
    is_own = [getattr(called_name(each), "name", "") for each in call.nodes] == ["mfilename"]
    return (
        call.lines(f"print({call.context.program.name_of(function)}.__doc__)") if is_own else None
    )


@rule
def over_interval(call: Call) -> Code | None:
    """`fzero`, `quad` and their kin. The word is the template for a function and two ends."""
    from pyoctlike.backends.numpy.calls import by_handle

    given = call.arguments
    if not given or given[0].kind.of != "handle" or call.count > 1:
        return None
    ends = list(given[1].items or ()) if call.name == "fzero" and len(given) == 2 else given[1:]
    if len(ends) != 2 or (call.name == "fzero" and given[2:]):
        return None
    result = by_handle(call.context, given[0], call.node, [Code("x", FLOAT)], 1)[0]
    is_fit = result.raw.endswith("(x)") and not result.outputs and result.kind.is_scalar
    if not is_fit or result.kind.of not in ("int", "float"):
        return None
    return fill(call.word, FLOAT, given[0], *map(scalar, ends))


@rule
def from_text(call: Call) -> Code | None:
    """`inline` and `str2func`."""
    from pyoctlike.backends.numpy.calls import as_anonymous, closure

    function = as_anonymous(call.context, call.node)
    return closure(call.context, function) if function else None


_CLASSES = {"char": "str", "cell": "cell", "struct": "struct", "function_handle": "handle"}
_CLASSES |= dict.fromkeys(("double", "float"), "int float complex shape")
_CLASSES |= {"logical": "bool", "numeric": "int float complex shape pixels"}


def classes_asked(call: t.Index) -> list[str]:
    """Those for which a call such as `ischar(x)` holds. Any other call has none."""
    record = record_of(getattr(call.base, "name", ""))
    name, *words = (record.numpy.split() if record else []) or [""]
    if name == "isa":
        return _CLASSES.get(getattr(call.arguments[-1], "value", ""), "").split()
    return words if name == "class_test" else []


@rule
def isa(call: Call) -> Code | list[Code] | None:
    word = _CLASSES.get(call.arguments[1].string or "") if len(call.nodes) == 2 else None
    return class_test(replace(call, nodes=call.nodes[:1], word=word)) if word else None


@rule
def rethrow(call: Call) -> Code | None:
    is_caught = [each.kind.of for each in call.arguments] == ["error"]
    return call.lines(f"raise {call.arguments[0].text}") if is_caught else None


@rule
def nargout(call: Call) -> Code:
    function = call.context.function
    if call.nodes or function is None or not counts_outputs(function):
        raise NoPart("nargout needs Octave's own variables")
    return Code("nargout", INT)


@rule
def func2str(call: Call) -> Code | None:
    """Python keeps no text of a function, so this is for one that the script itself makes."""
    handle = call.arguments[0] if len(call.nodes) == 1 else None
    if handle is None or len(handle.kind.targets) != 1 or call.context.function is not None:
        return None
    (target,) = handle.kind.targets
    if isinstance(target, Closure):
        return string(unparse(target.node)) if target.node.column else None
    return string(target.name) if type(target) is t.Function else None

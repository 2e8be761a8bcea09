"""Functions of each element, and the operators under their names."""

from __future__ import annotations

import numpy as np

from pyoctlike.backends.numpy import operators
from pyoctlike.backends.numpy.code import Code, fill, truth_value
from pyoctlike.backends.numpy.conversion import countable, floating, nonzero, numeric, with_class
from pyoctlike.backends.numpy.kinds import FLOAT, INT, Kind, widest
from pyoctlike.backends.numpy.spellings.arrays import shape_from
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import ungrouped


def _only(call: Call) -> Code:
    if len(call.arguments) != 1 or call.count > 1:
        raise call.unspelled()
    return call.arguments[0]


@rule
def each(call: Call) -> Code | None:
    """The word is a ufunc, and then its sibling for results that leave the real numbers."""
    x, (name, *wider) = countable(_only(call)), call.word.split()
    if call.gave_complex and x.kind.of != "complex":
        return fill(f"{wider[0]}({{0}})", x.kind.holding("complex"), x) if wider else None
    return fill(f"{name}({{0}})", x.kind.holding(widest(x.kind.of, "float")), x)


@rule
def magnitude(call: Call) -> Code:
    x = countable(_only(call))
    return fill("abs({0})", x.kind.holding("float") if x.kind.of == "complex" else x.kind, x)


@rule
def pair(call: Call) -> Code | None:
    """The word is a template for two arrays, after its class or `kept`."""
    if len(call.arguments) != 2 or call.count > 1:
        return None
    of, template = call.word.split(" ", 1)
    may_be_zero = call.context.may_divide_by_zero and not call.arguments[1].known
    if call.name == "mod" and may_be_zero and all(each.kind.is_scalar for each in call.arguments):
        a, b = call.twice(0), call.twice(1, "modulus")
        return fill("{0} % {1} if {1} else {0}", Kind(widest(a.kind.of, b.kind.of)), a, b)
    prepare = {"bool": nonzero, "int": lambda x: with_class(numeric(x), "int")}.get(of, countable)
    a, b, kind = operators.broadcast(*map(prepare, call.arguments))
    if call.name in ("mod", "rem") and _was_fraction(call, 1):
        template = "remainder_near({0}, {1}" + ", np.fmod" * (call.name == "rem") + ")"
    return (
        None
        if kind.of == "complex"
        else fill(template, kind if of == "kept" else kind.holding(of), a, b)
    )


@rule
def coordinates(call: Call) -> list[Code] | None:
    """The word is a template for each of two outputs, joined by `and`."""
    if len(call.nodes) != 2 or call.count != 2:
        return None
    a, b, kind = operators.broadcast(*(countable(call.twice(at)) for at in (0, 1)))
    templates = call.word.split(" and ")
    return (
        None if kind.of == "complex" else [fill(e, kind.holding("float"), a, b) for e in templates]
    )


def _was_fraction(call: Call, at: int) -> bool:
    """In the run, or as far as one can tell where no run came."""
    code, seen = call.arguments[at], call.context.seen(ungrouped(call.nodes[at]))
    if isinstance(code.known, float):
        return not code.known.is_integer()
    return code.kind.of == "float" and (seen is None or seen.type.may_be_fraction)


@rule
def rounded(call: Call) -> Code | None:
    """The word is the function for one number, which gives an int, and then that for arrays."""
    x, (for_one, for_many) = countable(_only(call)), call.word.split()
    seen = call.context.seen(call.node)
    if x.kind.of == "complex":
        x = call.twice(0, "z")
        return fill(f"{for_many}({{0}}.real) + 1j * {for_many}({{0}}.imag)", x.kind, x)
    if not x.kind.is_scalar or (seen and (seen.has_nan or seen.largest > 2**31)):
        return fill(f"{for_many}({{0}})", x.kind.holding("float"), x)
    if x.floor and for_one == "math.floor":
        return x.floor
    if for_one == "round" and not _is_root_of_whole(call):
        return fill(f"int({for_many}({{0}}))", INT, x)
    return fill(f"{for_one}({{0}})", INT, x)


def _is_root_of_whole(call: Call) -> bool:
    """Such a number is never a half, so Python's own `round` will do."""
    match call.nodes[0]:
        case t.Index(t.Name("sqrt"), [inner]) if call.context.is_pure(call.nodes[0]):
            return call.context.value(inner).kind == INT
    return False


@rule
def double(call: Call) -> Code:
    x = _only(call)
    if x.kind.of == "pixels":
        return fill("{0}.astype(float)", x.kind.holding("float"), x)
    x = numeric(x)
    return x if x.kind.of == "int" and x.kind.is_scalar else floating(x)


@rule
def logical(call: Call) -> Code:
    return nonzero(_only(call))


@rule
def constant(call: Call) -> Code | None:
    """The word is its value. With sizes, it fills an array."""
    of = "bool" if call.word in ("True", "False") else "complex" if call.word == "1j" else "float"
    if [each.string for each in call.arguments] in ([], ["double"]):
        return truth_value(call.word == "True") if of == "bool" else Code(call.word, Kind(of))
    if call.name == "eps" and call.arguments[0].kind.of != "str":
        x = floating(_only(call))
        return fill("np.spacing(abs({0}))", x.kind.holding("float"), x)
    shape, form = shape_from(call, call.arguments)
    if not shape:
        return Code(call.word, Kind(of) if of != "float" else FLOAT)
    if of == "bool":
        return Code(
            f"np.{'ones' if call.word == 'True' else 'zeros'}({shape}, dtype=bool)", Kind(of, form)
        )
    return Code(f"np.full({shape}, {call.word})", Kind(of, form))


@rule
def operator(call: Call) -> Code | None:
    """The word is the operator that the function stands for."""
    if len(call.nodes) == 1 and call.word in ("!", "'", ".'"):
        return call.context.value(t.Unary(call.word, call.nodes[0]))
    return call.context.value(t.Binary(call.word, *call.nodes)) if len(call.nodes) == 2 else None


@rule
def bsxfun(call: Call) -> Code | None:
    match call.nodes:
        case [t.FunctionHandle(name), a, b] if name not in (
            "mtimes",
            "mpower",
            "mrdivide",
            "mldivide",
        ):
            is_own = call.context.program.find(
                name, call.context.source
            ) or call.context.is_variable(name)
            return None if is_own else call.context.value(t.Index(t.Name(name), [a, b]))
    return None


@rule
def integer_class(call: Call) -> Code | None:
    """Such a value can be held, shown and converted. Arithmetic on it would have to saturate."""
    x, limits = _only(call), np.iinfo(call.name)
    x = x if x.kind.of == "pixels" else countable(x)
    if x.kind.of == "complex" or call.met_nan:
        return None
    whole = fill("round_half_away({0})", x.kind, x) if x.kind.of == "float" else x
    whole = fill("{0}.astype(int)", x.kind, x) if x.kind.of == "pixels" else whole
    template = f"np.clip({{0}}, {limits.min}, {limits.max}).astype(np.{call.name})"
    return fill(template, x.kind.shaped(x.kind.form).holding("pixels"), whole)

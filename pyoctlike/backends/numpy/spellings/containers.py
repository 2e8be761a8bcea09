"""Structs as namespaces and cells as lists, and functions that are applied to each element."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.numpy import concatenation, indexing
from pyoctlike.backends.numpy.code import Code, fill, filled, listed, string, truth_value
from pyoctlike.backends.numpy.conversion import namespace, unused_name
from pyoctlike.backends.numpy.kinds import (
    BOOL,
    COLUMN,
    CUBE,
    EVERY,
    MATRIX,
    ROW,
    SCALAR,
    TEXT,
    UNSET_PART,
    Kind,
)
from pyoctlike.backends.numpy.names import field_name
from pyoctlike.backends.numpy.spellings.arrays import shape_from, sizes_from
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.backends.numpy.variables import SHARED
from pyoctlike.syntax import tree as t


@rule
def cell(call: Call) -> Code | None:
    shape, form = shape_from(call, call.arguments) if call.nodes else ("0", ROW)
    if form is CUBE:
        return None
    parts = ((EVERY, UNSET_PART),)
    if form is MATRIX:
        rows, columns = sizes_from(call, call.arguments)
        if rows.whole != 0 or columns.whole != 0:
            kind = Kind("cell", MATRIX, parts)
            return fill("[[None] * {1} for _ in range({0})]", kind, rows, columns)
    if shape in ("0", "(0, 0)"):
        return concatenation.cell([]) if form is MATRIX else Code("[]", Kind("cell", form))
    text = filled("[None] * {0}", shape) if shape else "[None]"
    return Code(text, Kind("cell", ROW if form is SCALAR else form, parts))


@rule
def struct(call: Call) -> Code | None:
    """A value in braces is the field's value, and empty braces make an empty array."""
    names, values = [each.string for each in call.arguments[::2]], call.arguments[1::2]
    if len(names) != len(values) or not all(name and name.isidentifier() for name in names):
        return None
    counts = {
        -1 if each.items is None else len(each.items) for each in values if each.kind.of == "cell"
    }
    if counts == {0}:
        return Code("[]", Kind("struct", ROW, may_be_blank=True))
    if -1 in counts or len(counts - {1}) > 1:
        return None

    def at(place: int) -> Code:
        given = (
            each.items[place % len(each.items)] if each.kind.of == "cell" and each.items else each
            for each in values
        )
        one = namespace(list(zip(map(str, names), given, strict=True)))
        return (
            replace(one, views=one.views | {SHARED})
            if len(one.views) < sum(bool(each.views) for each in values)
            else one
        )

    forms = {each.kind.form for each in values if each.kind.of == "cell" and each.kind.length != 1}
    if len(forms) > 1 or (forms and not all(map(call.context.is_pure, call.nodes))):
        return None
    return concatenation.joined(
        list(map(at, range(max(counts, default=1)))), next(iter(forms), ROW)
    )


@rule
def isfield(call: Call) -> Code | None:
    if len(call.nodes) != 2 or call.arguments[1].kind.of != "str":
        return None
    x, name = call.arguments
    if x.kind.of in ("opaque", "options") or (x.kind.of == "struct" and x.kind.form is MATRIX):
        return None
    # Another caller's struct may have fields that these scripts never set.
    is_known = name.string is None or x.is_given or x.kind.part(name.string) is not None
    if x.kind.of != "none" and (x.kind.of != "struct" or not is_known):
        return truth_value(False)
    name = name if name.string is None else string(field_name(name.string))
    if x.kind.is_scalar:
        return fill("hasattr({0}, {1})", BOOL, x, name)
    return fill(
        "any(hasattr({2}, {1}) for {2} in {0})", BOOL, x, name, unused_name("each", name.raw)
    )


@rule
def fields(call: Call) -> Code | None:
    """`fieldnames` and `numfields`."""
    x = call.arguments[0] if len(call.nodes) == 1 else None
    if x is None or x.kind.of != "struct" or not x.kind.is_scalar:
        return None
    if call.name == "numfields":
        return fill("len(vars({0}))", Kind("int"), x)
    is_renamed = any(field_name(str(name)) != name for name, _ in x.kind.parts)
    return (
        None if is_renamed else fill("list(vars({0}))", Kind("cell", COLUMN, ((EVERY, TEXT),)), x)
    )


@rule
def getfield(call: Call) -> Code | None:
    if len(call.nodes) != 2:
        return None
    return indexing.field(call.arguments[0], call.arguments[1])


@rule
def rmfield(call: Call) -> Code | None:
    x, name = call.arguments[0], call.arguments[1].string if len(call.nodes) == 2 else None
    if name is None or x.kind.of != "struct" or not x.kind.is_scalar:
        return None
    kind = x.kind._replace(parts=tuple(part for part in x.kind.parts if part[0] != name))
    kept = f"k: v for k, v in vars({x.text}).items() if k != {string(field_name(name)).text}"
    return Code(f"SimpleNamespace(**{{{kept}}})", kind, views=x.views)


@rule
def cell2mat(call: Call) -> Code | None:
    x = call.arguments[0] if len(call.nodes) == 1 else None
    if x is None or x.kind.of != "cell" or x.kind.form not in (ROW, COLUMN):
        return None
    return concatenation.spread(
        x.as_kind(x.kind._replace(parts=((EVERY, indexing.element_kind(x.kind, None)),))),
        x.kind.form,
    )


@rule
def num2cell(call: Call) -> Code | None:
    x = call.arguments[0] if len(call.nodes) == 1 else None
    if x is None or not x.kind.is_number or x.kind.form not in (ROW, COLUMN, MATRIX):
        return None
    return fill("{0}.tolist()", Kind("cell", x.kind.form, ((EVERY, Kind(x.kind.of)),)), x)


def _applied_function(call: Call, count: int) -> tuple[list[str], t.Expression] | None:
    """The names of its parameters, and its body."""
    function = call.nodes[0]
    if isinstance(function, t.AnonymousFunction):
        is_fit = len(function.parameters) == count and "~" not in function.parameters
        return (function.parameters, function.body) if is_fit else None
    names = [call.context.fresh(each) for each in (["each"] if count == 1 else "abcd"[:count])]
    if isinstance(function, t.String) and not function.value.isidentifier():
        return None
    name = function.value if isinstance(function, t.String) else getattr(function, "name", None)
    if name is None or count > len(names):
        return None
    body = t.Index(t.Name(name), [t.Name(each) for each in names])
    return names, call.context.program.kept((function, count), body)


@rule
def applied(call: Call) -> Code | None:
    """`arrayfun` and `cellfun`, as a comprehension."""
    context, nodes, is_uniform = call.context, call.nodes[1:], True
    if len(nodes) > 2 and getattr(nodes[-2], "value", None) in (
        "UniformOutput",
        "uniformoutput",
        "un",
        "Un",
    ):
        is_uniform, nodes = context.value(nodes[-1]).known, nodes[:-2]  # type: ignore[assignment]
    function = _applied_function(call, len(nodes)) if nodes else None
    arrays = list(map(context.value, nodes))
    if function is None or call.count > 1 or is_uniform is None:
        return None
    form = arrays[0].kind.form
    for each in arrays:
        if (each.kind.of == "cell") != (call.name == "cellfun") or each.kind.form is not form:
            return None
    if not arrays[0].kind.is_vector:
        return None
    reaching, spellings = context.variables.saved(), []
    for name, each in zip(function[0], arrays, strict=True):
        variable = context.variable_at((call.nodes[0], name), name)
        variable.keeps_values = True
        is_cell = each.kind.of == "cell"
        kind = indexing.element_kind(each.kind, None) if is_cell else each.kind.shaped(SCALAR)
        context.variables.define((call.nodes[0], name), variable, kind)
        spellings.append(variable.spelling)
    try:
        with context.in_place():
            result = context.value(function[1])
    finally:
        context.variables.reaching = reaching
    walked = f"zip({listed(arrays)}, strict=True)" if arrays[1:] else arrays[0].text
    text = f"[{result.text} for {', '.join(spellings)} in {walked}]"
    if not is_uniform:
        views = result.views.union(*(each.views | {SHARED} for each in arrays if result.views))
        return Code(text, Kind("cell", form, ((EVERY, result.kind),)), views=views)
    if not result.kind.is_number or not result.kind.is_scalar:
        return None
    of = "float" if result.kind.of == "int" else result.kind.of
    return Code(f"np.array({text}, dtype={of})", Kind(of, form))

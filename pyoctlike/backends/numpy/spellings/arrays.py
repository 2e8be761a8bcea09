"""Making arrays, measuring them, and changing their shapes."""

from __future__ import annotations

import re
from dataclasses import replace

from pyoctlike.backends.numpy import concatenation, lists, operators
from pyoctlike.backends.numpy.code import Code, fill, filled, integer, listed, truth_value
from pyoctlike.backends.numpy.conversion import (
    count,
    countable,
    extent,
    first_element,
    flat,
    floating,
    length,
    matrix,
    nonzero,
    numeric,
    repeated,
    with_class,
    with_form,
)
from pyoctlike.backends.numpy.kinds import (
    BLANK,
    BOOL,
    COLUMN,
    CUBE,
    EMPTY,
    FLOAT,
    INT,
    MATRIX,
    NONE,
    ROW,
    SCALAR,
    VECTOR,
    Form,
    Kind,
    NoPart,
    widest,
)
from pyoctlike.backends.numpy.spellings.call import CONDITIONS, Call, rule
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse
from pyoctlike.syntax.traversal import ungrouped

_LISTED_MASK = re.compile(r"^np\.array\((\[[^][]* for [^][]*\]), dtype=bool\)$")


def sizes_from(call: Call, given: list[Code]) -> list[Code]:
    """Of `(m, n)`, `([m n])` or `(n)`. A `[]` is -1."""
    given = given[:-1] if given and given[-1].string == "double" else given
    if any(each.kind.of == "str" for each in given):
        raise call.unspelled()
    if len(given) == 1 and given[0].items:
        given = list(given[0].items)
    elif len(given) == 1 and given[0].kind.of == "shape" and given[0].kind.length:
        given = [fill(f"{{0}}[{at}]", INT, given[0]) for at in range(given[0].kind.length)]
    elif len(given) == 1 and given[0].kind.is_vector and given[0].kind.is_number:
        both = call.context.named(given[0], "sizes", call.nodes[-1])
        if both.kind.length != 2:
            call.context.require(f"len({both.raw}) == 2")
        given = [both.derived(f"{{0}}[{at}]", Kind(both.kind.of)) for at in (0, 1)]
    elif len(given) == 1:
        given = [call.context.named(count(given[0]), "size", call.nodes[-1])] * 2
    if any(not (each.kind.is_scalar or each.kind.form is EMPTY) for each in given):
        raise call.unspelled()
    sizes = [integer(-1) if each.kind.form is EMPTY else count(each) for each in given] or [
        integer(1)
    ] * 2
    while len(sizes) > 2 and sizes[-1].whole == 1:
        sizes.pop()
    if len(sizes) > 3:
        raise call.unspelled()
    return sizes


def shape_from(call: Call, given: list[Code]) -> tuple[str, Form]:
    """NumPy's shape for these sizes, and the form. That of a scalar is empty."""
    sizes = sizes_from(call, given)
    like = given[0].source if len(given) == 1 and given[0].kind.of == "shape" else None
    if like is not None and like.kind.form in (MATRIX, CUBE) and not like.kind.is_container:
        return filled("{0}.shape", like), like.kind.form
    ones = tuple(each.whole == 1 for each in sizes)
    if ones == (True, True):
        return "", SCALAR
    if len(sizes) == 2 and any(ones):
        return (sizes[1].text, ROW) if ones[0] else (sizes[0].text, COLUMN)
    return f"({listed(sizes)})", MATRIX if len(sizes) == 2 else CUBE


@rule
def filled_with(call: Call) -> Code:
    shape, form = shape_from(call, call.arguments)
    if not shape:
        return Code("1.0" if call.word == "np.ones" else "0.0", FLOAT)
    return Code(f"{call.word}({shape})", Kind("float", form), takes_dtype=True)


@rule
def random(call: Call) -> Code | None:
    """The word is the method of NumPy's generator."""
    given = call.arguments
    if len(given) == 2 and given[0].string in ("seed", "state", "twister"):
        return call.lines(f'rng.seed("{call.name}", {listed([given[0], numeric(given[1])])})')
    shape, form = shape_from(call, given)
    return Code(f"rng.{call.word}({shape})", Kind("float", form))


@rule
def seeding(call: Call) -> Code | None:
    """`rng(seed)` starts both of Octave's generators."""
    if len(call.nodes) != 1 or call.count:
        return None
    seed = integer(0) if call.arguments[0].string == "default" else call.twice(0, "seed")
    if not seed.kind.is_number or not seed.kind.is_scalar:
        return None
    return call.lines(*(f'rng.seed("{name}", "state", {seed.text})' for name in ("rand", "randn")))


@rule
def randperm(call: Call) -> Code | None:
    sizes = list(map(count, call.arguments))
    if len(sizes) not in (1, 2):
        return None
    template = "rng.permutation({0})" if len(sizes) == 1 else "rng.choice({0}, {1}, replace=False)"
    return fill(template, Kind("int", ROW), *sizes).plus(1)


@rule
def randi(call: Call) -> Code | None:
    top, *sizes = call.arguments
    if not top.kind.is_scalar and len(top.items or ()) != 2:
        return None
    low, high = map(count, top.items or (integer(1), top))
    shape, form = shape_from(call, sizes)
    arguments = listed([low, high.plus(1)]) + f", {shape}" * bool(shape)
    return Code(f"rng.integers({arguments})", Kind("int", form))


@rule
def size(call: Call) -> Code | list[Code] | None:
    if len(call.nodes) == 2:
        axis = call.arguments[1].whole
        return extent(call.arguments[0], axis - 1) if axis and call.count <= 1 else None
    if len(call.nodes) != 1:
        return None
    x = call.arguments[0]
    axes = 3 if x.kind.form is CUBE else 2
    is_own = x.kind.form in (MATRIX, CUBE) and not x.kind.is_container
    if call.count > 1 and call.count < axes:
        return None
    if call.count == axes and is_own and all(map(call.uses, range(axes))):
        return replace(fill("{0}.shape", INT, extent(x, 0) and x.bare()), outputs=(INT,) * axes)
    sizes = [extent(x, axis) for axis in range(max(axes, call.count))]
    if call.count > 1:
        return sizes
    text = filled("{0}.shape", x.bare()) if is_own else f"({listed(sizes)})"
    return Code(text, Kind("shape", ROW, length=axes), items=tuple(sizes), source=x.bare())


@rule
def measure(call: Call) -> Code | None:
    if len(call.nodes) != 1:
        return None
    x = call.arguments[0]
    if call.word in ("rows", "columns"):
        return extent(x, call.word == "columns")
    if call.word == "ndims":
        return length(x) and integer(2 + (x.kind.form is CUBE))
    if call.word == "numel" or x.kind.form not in (MATRIX, CUBE):
        return length(x)
    if x.kind.is_container:
        return fill("max({0}, {1})", INT, *(extent(call.twice(0), axis) for axis in (0, 1)))
    x = call.twice(0).bare()
    return length(x) and fill("max({0}.shape) if {0}.size else 0", INT, x)


def _is_unset(x: Code) -> Code:
    """Whether one number, struct or handle stands for `[]`."""
    if x.kind.of == "struct" and x.kind.may_be_blank:
        return operators.with_opposite("not vars({0})", "len(vars({0})) > 0", x)
    return operators.with_opposite("{0} is None", "{0} is not None", x.bare())


@rule
def isempty(call: Call) -> Code | None:
    if len(call.nodes) != 1:
        return None
    x = call.arguments[0]
    if x.kind == NONE:
        return truth_value(False)
    kind = x.kind
    if kind.is_scalar and kind.of != "str" and (kind.may_be_none or kind.may_be_blank):
        return _is_unset(x)
    if kind.of in ("handle", "options"):
        return truth_value(False)
    if kind.of == "str" or (kind.is_container and kind.is_vector):
        return operators.with_opposite(
            "not {0}", "len({0}) > 0" if not kind.may_be_none else "bool({0})", x
        )
    if kind.may_be_none:
        x = call.twice(0).bare()
        return fill("{0} is None or {1} == 0", BOOL, x, length(x))
    total = length(x)
    return (
        truth_value(False) if total.whole else operators.with_opposite("{0} == 0", "{0} > 0", total)
    )


@rule
def form_test(call: Call) -> Code | None:
    """The word lists the size that must be 1 along each axis, or `any` for either."""
    if len(call.nodes) != 1 or call.arguments[0].kind.form is CUBE:
        return None
    if call.arguments[0].kind.form is VECTOR and call.word in ("any", "both"):
        one = operators.compare("==", length(call.arguments[0]), integer(1))
        return one if call.word == "both" else truth_value(True)
    x = call.twice(0)
    tests = [operators.compare("==", extent(x, axis), integer(1)) for axis in (0, 1)]
    tests = {"any": tests, "both": tests, "first": tests[:1], "second": tests[1:]}[call.word]
    open_tests = [each for each in tests if each.known is None]
    if not open_tests or (call.word == "any" and len(open_tests) < 2):
        return truth_value(True)
    return Code(
        (" or " if call.word == "any" else " and ").join(each.text for each in open_tests), BOOL
    )


@rule
def class_test(call: Call) -> Code | None:
    """The word lists the classes for which it holds."""
    if len(call.nodes) != 1:
        return None
    if not call.arguments[0].is_simple and not call.context.is_pure(call.nodes[0]):
        return None
    of = call.arguments[0].kind.of
    if of == "str" and call.arguments[0].kind.may_be_none:
        tests = ("isinstance({0}, str)", "not isinstance({0}, str)")
        is_told = "str" in call.word.split() or "float" in call.word.split()
        if is_told:
            order = 1 if "str" in call.word.split() else -1
            return operators.with_opposite(tests[::order][0], tests[::order][1], call.arguments[0])
    kind, node = call.arguments[0].kind, ungrouped(call.nodes[0])
    if of in ("struct", "handle") and kind.is_scalar and kind.may_be_blank:
        holds, held_by_blank = of in call.word.split(), "float" in call.word.split()
        if holds != held_by_blank:
            empty = _is_unset(call.arguments[0])
            return operators.opposite(empty) if holds else empty
    # A variable that holds any of several classes is held as the widest, so that cannot tell.
    here = call.context.variables.kinds_here(node.name) if type(node) is t.Name else []
    if len({each.of in call.word.split() for each in here if each.of != "none"}) > 1:
        raise NoPart(f"{unparse(node)} changes its class, and {call.name} asks for it")
    seen = call.context.seen(call.node)
    is_sure = seen is None or seen.largest == (of in call.word.split())
    return None if of in ("opaque", "none") or not is_sure else truth_value(of in call.word.split())


@rule
def reshape(call: Call) -> Code | None:
    if len(call.nodes) < 2:
        return None
    x, (shape, form) = numeric(call.arguments[0]), shape_from(call, call.arguments[1:])
    if form not in (MATRIX, CUBE):
        return with_form(x, form)
    x = flat(x) if x.kind.is_scalar else x
    return x.derived('{0}.reshape({1}, order="F")', x.kind.shaped(form), shape)


@rule
def repmat(call: Call) -> Code | None:
    if len(call.nodes) < 2:
        return None
    x, sizes = call.arguments[0], sizes_from(call, call.arguments[1:])
    shape, form = shape_from(call, sizes)
    if x.kind.of == "struct" and x.kind.is_scalar and form is not CUBE:
        counts = [each for each in sizes if each.whole != 1]
        one = x if x.fields is not None and call.context.is_pure(call.nodes[0]) else call.twice(0)
        return repeated(one, tuple(counts), form) if counts else x
    if x.kind.of == "str":
        return fill("{0} * {1}", Kind("str", ROW), x, sizes[1]) if form is ROW else None
    x = numeric(x)
    if form is SCALAR or CUBE in (form, x.kind.form):
        return x if form is SCALAR else None
    if x.kind.is_scalar:
        return fill(
            "np.full({0}, {1}, dtype=float)"
            if x.kind.of in ("int", "float")
            else "np.full({0}, {1})",
            floating(x).kind.shaped(form) if x.kind.of != "bool" else Kind("bool", form),
            shape,
            x,
        )
    if x.kind.form is form is not MATRIX:
        return fill("np.tile({0}, {1})", x.kind.shaped(form), x, shape)
    x = x if x.kind.form is ROW else matrix(x)
    return fill("np.tile({0}, {1})", x.kind.shaped(MATRIX), x, f"({listed(sizes)})")


@rule
def concatenate(call: Call) -> Code | None:
    along = Form[call.word]
    parts = [lists.joinable(call.context, each, along, call.node) for each in call.nodes]
    return concatenation.joined(parts, along) if parts else Code("np.empty(0)", BLANK)


@rule
def meshgrid(call: Call) -> Code | None:
    if len(call.nodes) not in (1, 2) or call.count != 2:
        return None
    given = call.arguments if len(call.nodes) == 2 else [call.twice(0, "grid")] * 2
    axes = [flat(floating(each)) for each in given]
    kind = Kind(widest(*(each.kind.of for each in axes)), MATRIX)
    return Code(
        f"np.meshgrid({listed(axes)}{call.word and ', ' + call.word})", kind, outputs=(kind, kind)
    )


@rule
def find(call: Call) -> Code | list[Code] | None:
    if not call.nodes or len(call.nodes) > 3:
        return None
    x, *limits = call.arguments
    x = numeric(x)
    if call.count == 2 and not limits:
        x, kind = matrix(call.twice(0)), Kind("int", ROW if x.kind.form is ROW else COLUMN)
        return [fill(f"np.nonzero({{0}}.T)[{at}]", kind, x).plus(1) for at in (1, 0)]
    if call.count > 1:
        return None
    forms = {SCALAR: ROW, EMPTY: ROW, ROW: ROW, VECTOR: VECTOR}
    kind = Kind("int", forms.get(x.kind.form, COLUMN))
    places = fill(
        "np.flatnonzero({0})" if x.kind.form not in (MATRIX, CUBE) else "np.flatnonzero({0}.T)",
        kind,
        _LISTED_MASK.sub(r"\1", x.text),
    )
    if limits:
        direction = limits[1].string if limits[1:] else "first"
        most = count(limits[0])
        if direction not in ("first", "last") or not most.is_simple or most.variable:
            return None
        places = fill("{0}[:{1}]" if direction == "first" else "{0}[-{1}:]", kind, places, most)
    is_mask = x.kind.of == "bool" and x.kind.is_vector and not limits
    return replace(places, source=x if is_mask else None).plus(1)


def _finds_any(call: Call) -> Code | None:
    return fill("np.any({0})", BOOL, nonzero(call.arguments[0])) if len(call.nodes) == 1 else None


CONDITIONS["find"] = _finds_any


@rule
def sub2ind(call: Call) -> Code | None:
    if len(call.nodes) != 3:
        return None
    shape, row, column = call.arguments
    row, column = (with_class(countable(each), "int") for each in (row, column))
    return operators.add(row, operators.times(column.plus(-1), count(first_element(shape))))


@rule
def squeeze(call: Call) -> Code | None:
    x = call.arguments[0] if len(call.nodes) == 1 else None
    return x if x is None or x.kind.form is not CUBE else x.source


@rule
def permute(call: Call) -> Code | None:
    order = [each.whole for each in call.arguments[1].items or ()] if len(call.nodes) == 2 else []
    x = numeric(call.arguments[0])
    if order == [2, 1]:
        return operators.transpose(x, False)
    if x.kind.form is not CUBE or set(order) != {1, 2, 3}:
        return None
    return x.derived(f"{{0}}.transpose({', '.join(str((n or 0) - 1) for n in order)})", x.kind)


@rule
def ind2sub(call: Call) -> list[Code] | None:
    if len(call.nodes) != 2 or call.count != 2:
        return None
    rows = count(first_element(call.twice(0, "shape")))
    at = with_class(countable(call.twice(1, "places")), "int").plus(-1)
    return [fill(each, at.kind, at, rows).plus(1) for each in ("{0} % {1}", "{0} // {1}")]


@rule
def cat(call: Call) -> Code | None:
    axis, parts = call.arguments[0].whole if call.nodes else None, call.arguments[1:]
    if axis == 3 and parts and all(numeric(each).kind.form is MATRIX for each in parts):
        kind = Kind(widest(*(each.kind.of for each in parts)), CUBE)
        return Code(f"np.dstack([{listed(parts)}])", kind)
    return (
        concatenation.joined(parts, COLUMN if axis == 1 else ROW)
        if axis in (1, 2) and parts
        else None
    )


@rule
def deal(call: Call) -> list[Code] | None:
    return call.arguments if len(call.nodes) == call.count else None


@rule
def eye(call: Call) -> Code | None:
    is_square = len(call.nodes) == 1 and call.arguments[0].kind.is_scalar
    sizes = [count(call.arguments[0])] if is_square else sizes_from(call, call.arguments)
    return None if sizes[2:] else Code(f"np.eye({listed(sizes)})", Kind("float", MATRIX))

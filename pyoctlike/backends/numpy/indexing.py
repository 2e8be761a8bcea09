"""Subscripts from 0, and the parts of arrays, texts, cells and structs that they pick."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pyoctlike.backends.numpy.code import Code, Span, fill, integer, listed, slice_text
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import (
    extent,
    flat,
    length,
    numeric,
    unused_name,
    with_class,
    with_form,
)
from pyoctlike.backends.numpy.kinds import (
    COLUMN,
    CUBE,
    EMPTY,
    EVERY,
    INT,
    MATRIX,
    NONE,
    ROW,
    SCALAR,
    TEXT,
    VECTOR,
    Form,
    Kind,
    NotPlain,
    is_held_alike,
    join_all,
)
from pyoctlike.backends.numpy.names import field_name
from pyoctlike.backends.numpy.operators import compare, span_arguments
from pyoctlike.backends.numpy.variables import SHARED
from pyoctlike.syntax import tree as t

ALL, ONE, SLICE, LIST, MASK = "all", "one", "slice", "list", "mask"


class Subscript(NamedTuple):
    """`code` is its value in Octave. `is_next` marks `end + 1`."""

    style: str
    text: str
    code: Code
    is_next: bool = False

    @property
    def is_fancy(self) -> bool:
        return self.style in (LIST, MASK)

    @property
    def picks_first(self) -> bool:
        return self.style == ALL or (self.style == ONE and self.code.whole == 1)


def subscripts(context: Context, base: Code, nodes: list[t.Expression]) -> list[Subscript]:
    if len(nodes) == 1:
        return [_subscript(context, nodes[0], partial(length, base))]
    picks = [_subscript(context, each, partial(extent, base, at)) for at, each in enumerate(nodes)]
    return list(map(flattened, picks))


def flattened(pick: Subscript) -> Subscript:
    """Among several subscripts, the shape of a matrix does not matter."""
    if not pick.is_fancy or pick.code.kind.is_vector:
        return pick
    code = flat(pick.code)
    return pick._replace(code=code, text=(code if pick.style == MASK else code.plus(-1)).text)


def _subscript(context: Context, node: t.Expression, size: Callable[[], Code]) -> Subscript:
    if type(node) is t.Colon:
        return Subscript(ALL, ":", Code(":", Kind("int", COLUMN)))
    context.ends.append(size)
    try:
        code = numeric(context.value(node))
    finally:
        context.ends.pop()
    if code.source and code.shift == 1 and code.raw == f"np.flatnonzero({code.source.raw})":
        code = code if context.has_misfit else code.source
    if code.kind.of == "bool":
        code = with_form(code, ROW) if code.kind.is_scalar else code
        if context.has_misfit and code.kind.is_vector:
            places = fill("np.flatnonzero({0})", code.kind.holding("int"), code)
            return Subscript(LIST, places.text, places.plus(1))
        return Subscript(MASK, code.text, code)
    try:
        end = size().raw
    except NotPlain:
        end = ""
    if code.variable is not None:
        code.variable.is_position = True
    if code.span and (text := _slice(_shortened(context, node, code.span), end)) is not None:
        return Subscript(SLICE, text, code)
    if code.span:
        return Subscript(LIST, f"np.arange({span_arguments(code.span, 1)})", code)
    code = with_class(code, "int")
    if code.kind.is_scalar:
        is_relative = bool(end) and code.raw == end
        text = str(code.shift - 1) if is_relative and code.shift <= 0 else code.plus(-1).text
        if context.is_in_try and not is_relative and (code.least or 0) < 1:
            # Python would count from the back, where Octave goes to the `catch`.
            code = context.named(code, "place", node)
            context.require(compare(">", code, integer(0)).text)
            text = code.plus(-1).text
        return Subscript(ONE, text, code, is_relative and code.shift == 1)
    if code.items:
        return Subscript(LIST, f"[{listed([each.plus(-1) for each in code.items])}]", code)
    return Subscript(LIST, code.plus(-1).text, code)


def _shortened(context: Context, node: t.Expression, span: Span) -> Span:
    """A long start, which the end repeats, is computed once."""
    start, stop = span.start, span.stop
    is_repeated = len(start.raw) > 24 and stop.raw.startswith(f"{start.raw} + ")
    if not is_repeated or not context.may_hoist or not context.is_pure(node):
        return span
    first = context.named(start, "start")
    return Span(
        first, Code(first.raw + stop.raw.removeprefix(start.raw), INT, stop.shift), span.step
    )


def _may_be_negative(span: Span) -> bool:
    """Whether its end is a difference that may be below 0, where Python counts from the back."""
    start, stop, _ = span
    is_beside = stop.raw == start.raw and stop.shift >= start.shift - 1
    is_after = bool(start.raw) and (is_beside or stop.raw.startswith(f"{start.raw} + "))
    return not is_after and stop.may_be_negative


def _slice(span: Span, end: str) -> str | None:
    def is_relative(bound: Code) -> bool:
        return bool(end) and bound.raw == end and bound.shift <= 0

    start, stop, step = span
    first = str(start.shift - 1) if is_relative(start) else start.plus(-1).text
    if step > 0:
        last = (str(stop.shift) if stop.shift else "") if is_relative(stop) else stop.text
        if stop.whole is not None and stop.whole < 0:
            return None
        if not is_relative(stop) and _may_be_negative(span):
            last = f"max({last}, 0)"
        bounds = ["" if first == "0" else first, last]
        return slice_text(*bounds, *([str(step)] if step > 1 else []))
    # Counting down, a bound of -1 would mean the last element.
    if stop.whole is None or stop.whole < 1 or not (is_relative(start) or (start.whole or 0) > 0):
        return None
    last = "" if stop.whole == 1 else str(stop.whole - 2)
    return slice_text("" if first == "-1" else first, last, str(step))


def along_vector(base: Code, picks: list[Subscript]) -> Subscript | None:
    """The one subscript that matters, if the others only name a vector's single row or column."""
    if len(picks) == 1:
        return picks[0]
    axis = int(base.kind.form is not COLUMN)
    is_plain = all(each.picks_first for at, each in enumerate(picks) if at != axis)
    return picks[axis] if is_plain and base.kind.form not in (EMPTY, VECTOR) else None


def grid(base: Code, picks: list[Subscript]) -> tuple[str, Form]:
    """What stands in the brackets for a subscript on each axis, and the form that it picks."""
    axes = 3 if base.kind.form is CUBE else 2
    while len(picks) > axes and picks[-1].picks_first:
        picks = picks[:-1]
    if len(picks) != axes:
        raise NotPlain("the number of subscripts is not that of the dimensions")
    kept = tuple(each.style != ONE for each in picks)
    fancy = sum(each.is_fancy for each in picks)
    if axes == 3 and kept[2] and not all(kept) and fancy <= 1:
        # Octave keeps the axes before the last one that it keeps.
        texts = [_as_slice(each) if each.style == ONE else each.text for each in picks]
        return ", ".join(texts).removesuffix(", :"), CUBE
    if axes == 3 and fancy > 1:
        raise NotPlain("this part of an array of three dimensions has no plain form")
    forms = {(False, False): SCALAR, (False, True): ROW, (True, False): COLUMN}
    form = CUBE if sum(kept) == 3 else forms.get((kept[0], kept[1]), MATRIX)
    if axes == 3 and fancy and form is MATRIX and picks[0].style != LIST != picks[1].style:
        raise NotPlain("this part of an array of three dimensions has no plain form")
    texts = [each.text for each in picks]
    if fancy == 2:
        return f"np.ix_({', '.join(texts)})", form
    while len(texts) > 1 and texts[-1] == ":":
        texts.pop()
    return ", ".join(texts), form


def _as_slice(pick: Subscript) -> str:
    return "-1:" if pick.text == "-1" else slice_text(pick.text, pick.code.text)


def _squeezed(base: Code, picks: list[Subscript]) -> Code | None:
    """A part of three dimensions, without those that have one subscript."""
    kept = sum(each.style != ONE for each in picks)
    if kept == 3 or len(picks) != 3 or any(each.is_fancy for each in picks[1:]):
        return None
    inside = ", ".join(each.text for each in picks).removesuffix(", :").removesuffix(", :")
    return picked(base, inside, base.kind.shaped(MATRIX if kept == 2 else COLUMN))


def picked(base: Code, inside: str, kind: Kind, is_view: bool = True) -> Code:
    whole = base.derived("{0}[0]", kind, is_view=is_view)
    raw = f"{whole.raw[:-2]}{inside}]"
    return Code(raw, kind, whole.shift, variable=whole.variable, views=whole.views)


def index(base: Code, picks: list[Subscript]) -> Code:
    """`base(...)`."""
    kind = base.kind
    if not picks:
        return base
    if kind.of in ("str", "cell", "struct", "shape"):
        return _of_sequence(base, picks)
    if not kind.is_number and kind.of != "pixels":
        numeric(base)
    if kind.is_scalar:
        if all(each.picks_first for each in picks):
            return base
        is_column = picks[0].code.kind.form is COLUMN and len(picks) == 1
        base = with_form(base, COLUMN if is_column else ROW)
    is_view = not any(each.is_fancy for each in picks)
    if base.kind.is_vector and (pick := along_vector(base, picks)):
        if pick.style == ALL:
            return with_form(base, COLUMN) if len(picks) == 1 else base
        if pick.style == MASK and not pick.code.kind.is_vector:
            pick = pick._replace(text=with_form(pick.code, COLUMN).text)
        is_shaped = pick.style == ONE or (pick.style == LIST and not pick.code.kind.is_vector)
        form = pick.code.kind.form if is_shaped else base.kind.form
        return picked(base, pick.text, kind.shaped(form), is_view)
    if len(picks) == 1:
        return _linear(base, picks[0])
    base = with_form(base, MATRIX) if base.kind.is_vector else base
    inside, form = grid(base, picks)
    if inside == ":":
        return base
    part = picked(base, inside, kind.shaped(form), is_view)
    return replace(part, source=_squeezed(base, picks)) if form is CUBE else part


def _linear(base: Code, pick: Subscript) -> Code:
    """Octave counts down the columns, which are the rows of the transpose."""
    kind = base.kind
    if pick.style == ALL:
        return with_form(base, COLUMN)
    if pick.style == MASK and pick.code.kind.form is kind.form:
        return base.derived("{0}.T[{1}.T]", kind.shaped(COLUMN), pick.code, is_view=False)
    if pick.style == ONE and pick.text in ("0", "-1"):
        return picked(base, ", ".join([pick.text] * (2 + (kind.form is CUBE))), kind.shaped(SCALAR))
    if pick.style == ONE:
        return picked(base.derived("{0}.T.flat", kind), pick.text, kind.shaped(SCALAR))
    return picked(with_form(base, COLUMN), pick.text, kind.shaped(pick.code.kind.form))


def _of_sequence(base: Code, picks: list[Subscript]) -> Code:
    kind, pick = base.kind, along_vector(base, picks)
    if kind.is_container and kind.form is MATRIX:
        return _of_table(base, picks)
    if pick is None:
        raise NotPlain(f"a {kind} has two subscripts")
    if kind.of == "shape":
        if base.items and pick.code.whole and pick.code.whole <= len(base.items):
            return base.items[pick.code.whole - 1]
        return picked(base, pick.text, INT) if pick.style == ONE else index(numeric(base), picks)
    if kind.of == "struct" and kind.is_scalar:
        if not pick.picks_first:
            raise NotPlain("one struct is indexed as an array of them")
        return base
    if kind.of == "cell":
        kind = kind._replace(parts=((EVERY, element_kind(kind, None)),))
    if pick.style == ALL and (kind.of != "str" or len(picks) == 2):
        return base.as_kind(kind.shaped(COLUMN)) if len(picks) == 1 else base
    if pick.style == ONE:
        one = picked(base, pick.text, kind.shaped(SCALAR))
        return _boxed(one, kind) if kind.of == "cell" else one
    if pick.style == SLICE:
        return picked(base, pick.text, TEXT if kind.of == "str" else kind.shaped(kind.form))
    if pick.style == ALL or not pick.code.kind.is_vector or "(" in base.raw:
        raise NotPlain(f"these elements of a {kind} have no plain form")
    places = f"np.flatnonzero({pick.text})" if pick.style == MASK else pick.text
    places = places.replace("np.arange(", "range(", 1) if pick.code.span else places
    name = unused_name("k", base.raw)
    if kind.of == "str":
        return Code(f'"".join({base.raw}[{name}] for {name} in {places})', TEXT)
    return Code(
        f"[{base.raw}[{name}] for {name} in {places}]",
        kind.shaped(kind.form),
        views=base.views | {SHARED},
    )


def _boxed(content: Code, cells: Kind) -> Code:
    kind = element_kind(cells, None)
    box = content.derived("[{0}]", Kind("cell", ROW, ((0, kind),), length=1))
    return replace(box, items=(content.as_kind(kind),))


def _of_table(base: Code, picks: list[Subscript]) -> Code:
    """Of cells or structs in rows and columns."""
    kind, styles = base.kind, [each.style for each in picks]
    name = unused_name("row", " ".join([base.raw, *(each.text for each in picks)]))
    if styles == [ONE, ONE]:
        one = picked(base, f"{picks[0].text}][{picks[1].text}", kind.shaped(SCALAR))
        return _boxed(one, kind) if kind.of == "cell" else one
    if styles in ([ONE, ALL], [SLICE, ALL]):
        return picked(base, picks[0].text, kind.shaped(ROW if styles[0] == ONE else MATRIX))
    if styles == [ALL, ONE]:
        text = f"[{name}[{picks[1].text}] for {name} in {base.text}]"
        return Code(text, kind.shaped(COLUMN), views=base.views)
    raise NotPlain(f"these elements of a {kind} have no plain form")


def element_kind(cells: Kind, position: int | None) -> Kind:
    kind = cells.part(EVERY if position is None else position)
    if kind is None and position is not None and cells.length is None:
        return NONE
    if kind is None:
        raise NotPlain("nothing is known of this cell's contents")
    if position is None and not all(is_held_alike(each, kind) for _, each in cells.parts):
        raise NotPlain("the cells hold values of different kinds")
    return kind


def contents(base: Code, picks: list[Subscript]) -> Code:
    """`base{...}`."""
    if base.kind.of == "cell" and base.kind.form is MATRIX:
        (content,) = _of_table(base, picks).items or (None,)
        if content is None:
            raise NotPlain("braces give a list of values")
        return content if content.kind.is_mutable else replace(content, views=frozenset())
    pick = along_vector(base, picks) if base.kind.of == "cell" and picks else None
    if pick is not None and pick.style == ALL and base.kind.length == 1:
        return picked(base, "0", element_kind(base.kind, 0))
    if pick is None or pick.style != ONE:
        raise NotPlain("braces give a list of values")
    position = None if pick.code.whole is None else pick.code.whole - 1
    return picked(base, pick.text, element_kind(base.kind, position))


def _computed_field(base: Code, name: Code) -> Code:
    kinds = [kind for _, kind in base.kind.parts]
    common = join_all(kinds, True)
    is_fit = base.kind.of == "struct" and base.kind.is_scalar and name.kind.of == "str"
    if not is_fit or not kinds or not all(is_held_alike(each, common) for each in kinds):
        raise NotPlain("a field's name is computed")
    return base.derived("getattr({0}, {1})", common, name)


def field(base: Code, name: str | Code, is_single: bool = False) -> Code:
    if not isinstance(name, str):
        if name.string is None:
            return _computed_field(base, name)
        name = name.string
    if base.kind.of == "error" and name == "message":
        return fill("str({0})", TEXT, base)
    if base.kind == NONE:
        return base.derived(f"{{0}}.{field_name(name)}", NONE)
    if base.kind.of == "struct" and base.kind.is_vector:
        # Python raises if the array has several, where Octave would give a list of values.
        base = base.derived("only({0})", base.kind.shaped(SCALAR)) if is_single else base
    kind = base.kind.part(name) if base.kind.of == "struct" and base.kind.is_scalar else None
    if kind is None and base.kind.of == "struct" and base.kind.is_scalar and base.is_given:
        kind = NONE
    if kind is None:
        raise NotPlain(f"the field {name} has no plain form")
    return base.derived(f"{{0}}.{field_name(name)}", kind._replace(may_be_absent=False))

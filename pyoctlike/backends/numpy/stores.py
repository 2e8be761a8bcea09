"""Assignments to a part of a variable: elements, fields and cells, with growth and deletion."""

from __future__ import annotations

import re
from dataclasses import replace

from pyoctlike.backends.numpy import indexing
from pyoctlike.backends.numpy.code import Code, fill, filled, integer, listed, slice_text, string
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import (
    TURNED,
    as_floats,
    blank,
    converted,
    copied,
    extent,
    flat,
    length,
    namespace,
    numeric,
    scalar,
    with_form,
)
from pyoctlike.backends.numpy.dtypes import is_stored_into, may_be_integers
from pyoctlike.backends.numpy.indexing import ALL, LIST, MASK, ONE, SLICE, Subscript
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
    UNMADE,
    VECTOR,
    Form,
    Kind,
    NotPlain,
    join,
    widest,
)
from pyoctlike.backends.numpy.names import field_name
from pyoctlike.backends.numpy.variables import ALWAYS, SHARED, Variable
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse
from pyoctlike.syntax.traversal import root_name, steps_of

Step = t.Index | t.Field
_GROWTH = re.compile(r"(.+?)(?: = grown\(| \+= \[|\.append\()")
# Subscripts that pick the same after growth.
_ELEMENT = r"\[(?!-)(?:(?!, -)[^:\]])+\]"


def store(
    context: Context, target: t.Expression, value: Code | None, update: str = ""
) -> list[str]:
    """The lines that assign `value` to `target`, or delete it. `update` is the `+` of `+=`."""
    name, steps = root_name(target), steps_of(target)
    earlier = (context.variables.reaching or {}).get(name, frozenset())
    filled_in = [context.filled.get(key, frozenset()) for key in earlier]
    sure = frozenset.intersection(*filled_in) if filled_in else frozenset()
    floats = context.variables.floats_in(value.raw if value else "")
    if name in context.globals:
        variable = context.program.global_variable(context.globals[name])
        variable.written_until = ALWAYS
        variable.is_written_deeply |= len(steps) > 1
        base = Code(context.spelled(name), context.program.global_kind(context.globals[name]))
    else:
        variable = _written_variable(context, name, target, len(steps) > 1)
        base = Code(variable.spelling, variable.kind)
    if value and value.kind.of == "float" and value.kind.is_mutable and variable.is_written_deeply:
        if may_be_integers(value.raw, floats) and is_stored_into(context.body, target):
            value = as_floats(value)
    if value is not None and value.views and _holds_whole(steps[-1], value.kind):
        is_changed = any(map(context.is_written_later, value.views - {variable}))
        if variable.is_written_deeply or is_changed or name in context.globals:
            value = copied(value)
        else:
            variable.share(value.views)
            variable.shares_parts = True
    is_made_here = not variable.is_assigned_whole and name not in context.globals
    if name in context.preallocated or (variable.is_parameter and base.kind.is_container):
        base = base.as_kind(base.kind._replace(may_be_blank=False))
    marks, writer = context.marks(), _Store(context, value, update, sure, is_made_here)
    kind = writer.into(base, steps)
    if value is not None and writer.has_outgrown(value):
        context.undo(marks)
        writer = _Store(context, context.named(value, "value"), update, sure, is_made_here)
        kind = writer.into(base, steps)
    if name in context.globals:
        context.program.note_global(context.globals[name], kind)
        return writer.lines
    if type(steps[-1]) is t.Field and value is not None:
        is_filled = not value.kind.may_be_blank
        sure = frozenset(each for each in sure if not each.startswith(unparse(target)))
        sure |= {unparse(target)} if is_filled else set()
    context.filled[target] = sure | {f"{unparse(each)}?" for each in steps if type(each) is t.Field}
    context.variables.define(target, variable, kind)
    return writer.lines


def owned(context: Context, variable: Variable, value: Code) -> Code:
    """`value`, copied if a write into it or into what it shares memory with would show."""
    others = value.views - {variable, SHARED}
    changed = [each for each in others if context.is_written_later(each)]
    # What changes may also be a part of the value.
    is_deep = variable.is_written_deeply or any(
        each.is_written_deeply or each.spelling != value.raw for each in changed
    )
    is_shared = variable.is_written_deeply and SHARED in value.views and value.kind.is_container
    if is_shared or changed or (others and variable.written_until):
        value = copied(value, is_deep)
    variable.share(value.views)
    if value.kind.is_container:
        is_new = value.fields is not None or value.items is not None
        variable.shares_parts |= any(is_new or each.shares_parts for each in value.views)
    return value


def _holds_whole(step: Step, kind: Kind) -> bool:
    return type(step) is t.Field or kind.is_container or getattr(step, "braces", False)


def _written_variable(context: Context, name: str, target: t.Expression, is_deep: bool) -> Variable:
    variables = context.variables
    if variables.may_be_unset(name):
        context.created.setdefault(context.outermost, {}).setdefault(name, context.statement)
        made = context.variable_at((context.outermost, name), name)
        made.kinds.setdefault((context.outermost, name), UNMADE)
    else:
        made = None
    found = (variables.use(name), made, context.variable_at(target, name))
    variable = variables.unite([each for each in found if each])
    variable.keeps_values, variable.offset = True, 0
    variable.written_until = max(variable.written_until, context.reach)
    variable.is_written_deeply |= is_deep
    return variable


class _Store:
    def __init__(
        self, context: Context, value: Code | None, update: str, sure: frozenset[str], is_new: bool
    ) -> None:
        """The `sure` fields have values, or with a `?` exist.

        A variable that `is_new` is made with all its fields.
        """
        self._context, self._value, self._sure = context, value, sure
        self._is_complete = is_new
        self._sign, self._grows = f"{update}=", False
        self.lines: list[str] = []

    def has_outgrown(self, value: Code) -> bool:
        """Whether `value` hangs on the size of something that has grown before it is computed."""
        found = filter(None, map(_GROWTH.match, self.lines[:-1]))
        return any(
            re.search(rf"(?<![\w.]){re.escape(each[1])}(?!\w|{_ELEMENT})", value.raw)
            for each in found
        )

    def into(self, base: Code, steps: list[Step]) -> Kind:
        """Writes into `base`, and gives the kind that it must then have."""
        if not steps:
            assert self._value is not None
            kind = join(base.kind, self._value.kind, True)
            held = self._context.converted(self._value, kind)
            self.lines.append(f"{base.raw} {self._sign} {held.text}")
            return self._value.kind
        step, rest = steps[0], steps[1:]
        if base.kind.of == "none":
            base = base.as_kind(UNMADE)
        self._grows = self._context.may_grow or base.kind.may_be_blank
        is_new = base.kind.is_blank
        if isinstance(step, t.Field):
            return self._field(base.as_kind(Kind("struct")) if is_new else base, step, rest)
        if step.braces:
            return self._cell(base.as_kind(Kind("cell", ROW)) if is_new else base, step, rest)
        value: Code | None = self._value
        if value is not None and value.kind.of == "cell" and not rest:
            if len(value.items or ()) != 1:
                raise NotPlain("several elements of a cell are written at once")
            self._value = replace(next(iter(value.items or ())), views=frozenset())
            if value.views and value.raw.startswith("copied("):
                self._value = copied(self._value)
            return self._cell(base.as_kind(Kind("cell", ROW)) if is_new else base, step, rest)
        picks = indexing.subscripts(self._context, base, step.arguments)
        if value is None and not rest:
            return self._delete(base, picks)
        if rest or (value and value.kind.of == "struct"):
            return self._record(base.as_kind(Kind("struct", ROW)) if is_new else base, picks, rest)
        assert value is not None
        if base.kind.of == "str" or (is_new and value.kind.of == "str"):
            return self._text(base, picks, value)
        return self._elements(numeric(base), picks, numeric(value))

    def _field(self, base: Code, step: t.Field, rest: list[Step]) -> Kind:
        if base.kind.of != "struct" or not base.kind.is_scalar:
            raise NotPlain("this field has no plain form")
        if not isinstance(step.name, str):
            return self._computed_field(base, self._context.value(step.name), rest)
        name, kind = field_name(step.name), base.kind.part(step.name)
        is_absent = bool(rest) and (kind is None or kind.may_be_absent)
        kind = kind or NONE
        if unparse(step) in self._sure:
            kind = kind._replace(may_be_blank=False)
        elif (
            is_absent
            and f"{unparse(step)}?" not in self._sure
            and not (self._is_complete and self._context.program.may_make_early(step.name))
        ):
            test = f"if not hasattr({base.raw}, {string(name).text}):"
            self.lines.append(f"{test}\n{base.raw}.{name} = {made(self._context, kind).text}")
        kind = self.into(Code(f"{base.raw}.{name}", kind), rest)
        if is_absent:
            kind = join(kind, UNMADE._replace(may_be_absent=True))
        return Kind("struct", SCALAR, ((step.name, kind),))

    def _computed_field(self, base: Code, name: Code, rest: list[Step]) -> Kind:
        """It may be any of the fields, so all must be held alike."""
        if self._value is None or rest or name.kind.of != "str" or self._sign != "=":
            raise NotPlain("a field's name is computed")
        kind = join(base.kind.part(EVERY) or NONE, self._value.kind, True)
        value = self._context.converted(self._value, kind)
        self.lines.append(f"setattr({listed([base, name, value])})")
        return Kind(
            "struct", SCALAR, tuple(dict.fromkeys([EVERY, *dict(base.kind.parts)], kind).items())
        )

    def _place_in_list(self, base: Code, picks: list[Subscript], filler: str) -> tuple[str, bool]:
        """The element, and whether fillers may be left in the list."""
        if base.kind.form is MATRIX and [each.style for each in picks] == [ONE, ONE]:
            return f"{base.raw}[{picks[0].text}][{picks[1].text}]", False
        pick = indexing.along_vector(base, picks)
        if pick is None or pick.style != ONE or base.kind.form is MATRIX:
            raise NotPlain(f"several elements of a {base.kind} are written at once")
        if pick.is_next:
            self.lines.append(f"{base.raw}.append({filler})")
            return f"{base.raw}[-1]", False
        if self._grows and not pick.text.startswith("-"):
            missing = filled("range(len({1}), {0})", pick.code, base)
            self.lines.append(f"{base.raw} += [{filler} for _ in {missing}]")
        return f"{base.raw}[{pick.text}]", self._grows

    def _appended(self, place: str) -> None:
        """`x.append(None)` and then `x[-1] = v` is `x.append(v)`."""
        owner = place.removesuffix("[-1]")
        if len(self.lines) > 1 and self.lines[-2].startswith(f"{owner}.append("):
            if self.lines[-1].startswith(f"{place} = "):
                value = self.lines[-1].removeprefix(f"{place} = ")
                self.lines[-2:] = [f"{owner}.append({value})"]

    def _cell(self, base: Code, step: t.Index, rest: list[Step]) -> Kind:
        if base.kind.of != "cell":
            raise NotPlain(f"a {base.kind} is written into with braces")
        picks = indexing.subscripts(self._context, base, step.arguments)
        keys, position = dict(base.kind.parts), picks[0].code.whole
        key = position - 1 if position and len(picks) == 1 and position - 1 in keys else EVERY
        held = base.kind.part(key) or NONE
        filler = made(self._context, held).text if rest else "None"
        is_open = base.kind.may_be_blank or self._grows
        place, has_gaps = self._place_in_list(base, picks, filler)
        if rest and held.may_be_none:
            self.lines.append(f"if {place} is None:\n{place} = {filler}")
        self._is_complete = False
        kind = self.into(Code(place, held), rest)
        kind = join(kind, UNMADE) if rest and (has_gaps or held.may_be_none) else kind
        kind = kind._replace(may_be_none=True) if has_gaps and not rest else kind
        self._appended(place)
        parts = ((EVERY, kind),) if key == EVERY else tuple((keys | {key: kind}).items())
        form = ROW if base.kind.form is EMPTY else base.kind.form
        return Kind("cell", form, parts, may_be_blank=is_open and base.kind.may_be_blank)

    def _record(self, base: Code, picks: list[Subscript], rest: list[Step]) -> Kind:
        if base.kind.of != "struct":
            raise NotPlain(f"a {base.kind} is written into as an array of structs")
        if self._value is not None and not rest and not self._value.kind.is_scalar:
            raise NotPlain("several elements of a struct are written at once")
        form = ROW if base.kind.is_scalar else base.kind.form
        base, one = base.as_kind(base.kind.shaped(form)), base.kind.shaped(SCALAR)
        may_grow = self._grows
        place, has_gaps = self._place_in_list(base, picks, filler(self._context, one).text)
        is_partial = has_gaps or (bool(rest) and place.endswith("[-1]") and picks[-1].is_next)
        kind = self.into(Code(place, one), rest)
        self._appended(place)
        if is_partial:
            parts = (
                (name, part._replace(may_be_none=True) if blank(part).raw == "None" else part)
                for name, part in join(kind, one).parts
            )
            kind = kind._replace(parts=tuple(parts))
        return kind.shaped(form)._replace(may_be_blank=may_grow)

    def _text(self, base: Code, picks: list[Subscript], value: Code) -> Kind:
        pick = indexing.along_vector(base.as_kind(TEXT), picks)
        span = pick.code.span if pick and pick.style == SLICE else None
        is_run = span is not None and span.step == 1 and not value.kind.is_scalar
        is_one = pick is not None and pick.style == ONE
        if pick is None or value.kind.of != "str" or self._sign != "=" or not (is_run or is_one):
            raise NotPlain("this change to a text has no plain form")
        start, stop = (span.start, span.stop) if span else (pick.code, pick.code)
        # An empty range may end before the place where it starts.
        is_open = span is not None and stop.raw != f"len({base.raw})"
        after = filled("max({0}, {1})", stop, start.plus(-1)) if is_open else stop.text
        head, tail = slice_text("", start.plus(-1).text), slice_text(after, "")
        template = "{0} + {2}" if value.string == "" else "{0} + {1} + {2}"
        text = filled(template, f"{base.raw}[{head}]", value, f"{base.raw}[{tail}]")
        self.lines.append(f"{base.raw} += {value.text}" if pick.is_next else f"{base.raw} = {text}")
        return TEXT

    def _delete(self, base: Code, picks: list[Subscript]) -> Kind:
        kind = base.kind
        if kind.is_number and kind.form is MATRIX and len(picks) == 1 and picks[0].style != ALL:
            self._context.require(f"1 in {base.raw}.shape")
            pick = indexing.flattened(picks[0])
            where = f"np.s_[{pick.text}]" if pick.style == SLICE else pick.text
            along = f"axis=int(len({base.raw}) == 1)"
            self.lines.append(f"{base.raw} = np.delete({base.raw}, {where}, {along})")
            return kind
        cut = [(at, each) for at, each in enumerate(picks) if each.style != ALL]
        if len(cut) != 1 or kind.is_scalar or (len(picks) == 1) != kind.is_vector:
            raise NotPlain("this deletion has no plain form")
        axis, pick = cut[0]
        if kind.is_container and kind.is_vector:
            if pick.is_fancy:
                kept = Code(f"np.delete(range(len({base.raw})), {pick.text})", Kind("int", ROW))
                rest = indexing.index(base, [Subscript(LIST, kept.text, kept)])
                self.lines.append(f"{base.raw} = {rest.text}")
            else:
                self.lines.append(f"del {base.raw}[{pick.text}]")
            return Kind(
                kind.of,
                kind.form,
                kind.parts
                if kind.of == "struct"
                else ((EVERY, indexing.element_kind(kind, None)),),
            )
        if kind.of == "str":
            return self._text(base, picks, string(""))
        if not kind.is_number:
            raise NotPlain(f"elements of a {kind} are deleted")
        where = f"np.s_[{pick.text}]" if pick.style == SLICE else pick.text
        along = "" if kind.is_vector else f", axis={axis}"
        self.lines.append(f"{base.raw} = np.delete({base.raw}, {where}{along})")
        return kind.shaped(kind.form)

    def _elements(self, base: Code, picks: list[Subscript], value: Code) -> Kind:
        form = _form_after(base.kind.form, picks, value)
        of = value.kind.of if base.kind.form is EMPTY else widest(base.kind.of, value.kind.of)
        is_counter = of == "int" and base.kind.of == "int" and base.kind.form is not EMPTY
        is_counter &= not value.is_given
        kind = Kind("float" if of == "int" and not is_counter else of, form)
        self._grows |= form is not base.kind.form
        base = base.as_kind(kind)
        pick = indexing.along_vector(base, picks) if kind.is_vector else None
        if pick is not None:
            self._vector(base, indexing.flattened(pick), value)
        elif len(picks) == 1:
            self._linear(base, picks[0], value)
        else:
            self._grid(base, picks, value)
        return kind._replace(may_be_blank=False)

    def _vector(self, base: Code, pick: Subscript, value: Code) -> None:
        if pick.is_next:
            self.lines.append(f"{base.raw} = np.append({base.raw}, {scalar(value).text})")
            return
        if self._grows and pick.style != MASK:
            size = _reach(pick, length(value) if not value.kind.is_scalar else integer(0))
            self.lines.append(f"{base.raw} = grown({base.raw}, {size.text})")
        value = scalar(value) if pick.style == ONE else _in_order(value)
        self.lines.append(f"{base.raw}[{pick.text}] {self._sign} {value.text}")

    def _linear(self, base: Code, pick: Subscript, value: Code) -> None:
        value = scalar(value) if pick.style == ONE else _in_order(value)
        if pick.style == MASK and not pick.code.kind.is_vector:
            template = "{0}[{1}]" if value.kind.is_scalar else "{0}.T[{1}.T]"
            place = filled(template, base, pick.code)
        elif pick.style == ALL and value.kind.is_scalar:
            place = f"{base.raw}[:]"
        else:
            is_table = pick.style == LIST and not pick.code.kind.is_vector
            place = f"{base.raw}.T.flat[{flat(pick.code).plus(-1).text if is_table else pick.text}]"
        self.lines.append(f"{place} {self._sign} {value.text}")

    def _grid(self, base: Code, picks: list[Subscript], value: Code) -> None:
        inside, form = indexing.grid(base, picks)
        if form is not CUBE and value.kind.form is CUBE:
            value = with_form(value, MATRIX)
        styles = [each.style for each in picks]
        if not self._grows and not value.kind.is_scalar and sorted(styles) == [ALL, ONE]:
            if picks[styles.index(ONE)].is_next:
                name = "vstack" if styles[0] == ONE else "column_stack"
                self.lines.append(f"{base.raw} = np.{name}([{base.raw}, {flat(value).text}])")
                return
        if self._grows or any(each.is_next for each in picks):
            if not value.kind.is_scalar and ALL in styles:
                value = self._context.named(value, "part")
            sizes = [
                _reach(
                    each,
                    integer(0)
                    if value.kind.is_scalar
                    else extent(value, at)
                    if form is MATRIX or form is CUBE
                    else length(value),
                )
                for at, each in enumerate(picks)
            ]
            self.lines.append(f"{base.raw} = grown({base.raw}, {listed(sizes)})")
            picks = [each._replace(text="-1") if each.is_next else each for each in picks]
            inside = indexing.grid(base, picks)[0]
        if not value.kind.is_scalar and not (
            form is MATRIX and value.kind.form is ROW and picks[0].is_fancy
        ):
            value = with_form(value, form)
        self.lines.append(f"{base.raw}[{inside}] {self._sign} {value.text}")


def made(context: Context, kind: Kind) -> Code:
    """A new value to write into. A struct has the fields that are only ever written into."""
    if kind.of == "struct" and kind.is_scalar:
        absent = [
            (str(name), part)
            for name, part in kind.parts
            if part.may_be_absent and context.program.may_make_early(name)
        ]
        return namespace([(name, made(context, part)) for name, part in absent])
    return converted(Code("np.empty(0)", UNMADE), kind if kind.of != "none" else UNMADE)


def filler(context: Context, kind: Kind) -> Code:
    """An element of an array of structs, with nothing in its fields."""
    parts = [(name, part) for name, part in kind.parts if context.program.may_make_early(name)]
    return namespace(
        [(str(n), made(context, part) if part.may_be_absent else blank(part)) for n, part in parts]
    )


def _in_order(value: Code) -> Code:
    return value if value.kind.is_scalar else flat(value)


def _reach(pick: Subscript, whole: Code) -> Code:
    """How long an axis must be for a subscript. A colon needs the `whole` of the value."""
    if pick.style in (ALL, MASK):
        return whole if pick.style == ALL else integer(0)
    if pick.style == ONE:
        return pick.code
    if pick.code.span and pick.code.span.step == 1:
        return pick.code.span.stop
    return fill("np.max({0}, initial=0)", INT, pick.code)


def _form_after(form: Form, picks: list[Subscript], value: Code) -> Form:
    if not picks:
        raise NotPlain("a store has no subscript")
    if len(picks) == 1:
        return ROW if form in (EMPTY, SCALAR) else form
    if len(picks) > 2 and not picks[2].picks_first:
        return CUBE
    if form in (MATRIX, CUBE):
        return form
    if form is VECTOR:
        raise NotPlain(TURNED)

    def is_single(pick: Subscript) -> bool:
        return pick.picks_first and (pick.style == ONE or form is not EMPTY)

    if form is not ROW and is_single(picks[1]):
        return COLUMN
    return ROW if form is not COLUMN and is_single(picks[0]) else MATRIX

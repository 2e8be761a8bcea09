"""Assignments to a part of a variable: elements, fields and cells, with growth and deletion."""

from __future__ import annotations

from pyoctlike.backends.numpy import indexing
from pyoctlike.backends.numpy.code import Code, fill, filled, integer, listed, slice_text, string
from pyoctlike.backends.numpy.context import Context
from pyoctlike.backends.numpy.conversion import (
    converted,
    copied,
    extent,
    flat,
    length,
    numeric,
    scalar,
    with_form,
)
from pyoctlike.backends.numpy.indexing import ALL, LIST, MASK, ONE, SLICE, Subscript
from pyoctlike.backends.numpy.kinds import (
    BLANK,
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
    Form,
    Kind,
    NotPlain,
    join,
    widest,
)
from pyoctlike.backends.numpy.names import field_name
from pyoctlike.backends.numpy.variables import Variable
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import root_name, steps_of

Step = t.Index | t.Field


def store(
    context: Context, target: t.Expression, value: Code | None, update: str = ""
) -> list[str]:
    """The lines that assign `value` to `target`, or delete it. `update` is the `+` of `+=`."""
    name, steps = root_name(target), steps_of(target)
    if name in context.globals:
        raise NotPlain("a global variable is written into")
    variable = _written_variable(context, name, target, len(steps) > 1)
    base = Code(variable.spelling, variable.kind)
    if value is not None and value.views and (len(steps) > 1 or _holds_whole(steps[-1], base.kind)):
        if variable.is_written_deeply or any(map(context.is_written_later, value.views)):
            value = copied(value)
        else:
            variable.is_borrowed |= any(each.is_borrowed for each in value.views)
    grows = context.statement in context.program.repairs.growing or (
        variable.kind.may_be_blank and name not in context.preallocated
    )
    writer = _Store(context, value, update, grows)
    context.variables.define(target, variable, writer.into(base, steps))
    return writer.lines


def _holds_whole(step: Step, kind: Kind) -> bool:
    return type(step) is t.Field or kind.of in ("cell", "struct") or getattr(step, "braces", False)


def _written_variable(context: Context, name: str, target: t.Expression, is_deep: bool) -> Variable:
    variables = context.variables
    if variables.may_be_unset(name):
        context.created.setdefault(context.outermost, {}).setdefault(name, context.statement)
        made = context.variable_at((context.outermost, name), name)
        made.kinds.setdefault((context.outermost, name), BLANK)
    else:
        made = None
    found = (variables.use(name), made, context.variable_at(target, name))
    variable = variables.unite([each for each in found if each])
    variable.keeps_values, variable.offset = True, 0
    variable.written_until = max(variable.written_until, context.reach)
    variable.is_written_deeply |= is_deep
    return variable


class _Store:
    def __init__(self, context: Context, value: Code | None, update: str, grows: bool) -> None:
        self._context, self._value, self._grows = context, value, grows
        self._sign = f"{update}="
        self.lines: list[str] = []

    def into(self, base: Code, steps: list[Step]) -> Kind:
        """Writes into `base`, and gives the kind that it must then have."""
        if not steps:
            assert self._value is not None
            kind = join(base.kind, self._value.kind)
            self.lines.append(f"{base.raw} {self._sign} {converted(self._value, kind).text}")
            return self._value.kind
        step, rest = steps[0], steps[1:]
        is_new = base.kind == NONE or (base.kind.is_number and base.kind.form is EMPTY)
        if isinstance(step, t.Field):
            return self._field(base.as_kind(Kind("struct")) if is_new else base, step, rest)
        if step.braces:
            return self._cell(base.as_kind(Kind("cell", ROW)) if is_new else base, step, rest)
        if base.kind == NONE:
            raise NotPlain("a field is written into before it exists")
        picks = indexing.subscripts(self._context, base, step.arguments)
        if self._value is None and not rest:
            return self._delete(base, picks)
        assert self._value is not None or rest
        if rest or (self._value and self._value.kind.of == "struct"):
            return self._record(base.as_kind(Kind("struct", ROW)) if is_new else base, picks, rest)
        assert self._value is not None
        if base.kind.of == "str" or (is_new and self._value.kind.of == "str"):
            return self._text(base, picks, self._value)
        return self._elements(numeric(base), picks, numeric(self._value))

    def _field(self, base: Code, step: t.Field, rest: list[Step]) -> Kind:
        if base.kind.of != "struct" or not base.kind.is_scalar or not isinstance(step.name, str):
            raise NotPlain("this field has no plain form")
        part = Code(f"{base.raw}.{field_name(step.name)}", base.kind.part(step.name) or NONE)
        if rest and part.kind == NONE:
            raise NotPlain("a field is written into before it exists")
        return Kind("struct", SCALAR, ((step.name, self.into(part, rest)),))

    def _place_in_list(self, base: Code, picks: list[Subscript], filler: str) -> str:
        pick = indexing.along_vector(base, picks)
        if pick is None or pick.style != ONE:
            raise NotPlain(f"several elements of a {base.kind} are written at once")
        if pick.is_next:
            self.lines.append(f"{base.raw}.append({filler})")
            return f"{base.raw}[-1]"
        if self._grows:
            missing = filled("{0} - len({1})", pick.code, base)
            self.lines.append(f"{base.raw} += [{filler} for _ in range({missing})]")
        return f"{base.raw}[{pick.text}]"

    def _appended(self, place: str) -> None:
        """`x.append(None)` and then `x[-1] = v` is `x.append(v)`."""
        if len(self.lines) == 2 and ".append(" in self.lines[0]:
            if self.lines[1].startswith(f"{place} = "):
                value = self.lines[1].removeprefix(f"{place} = ")
                self.lines = [f"{place.removesuffix('[-1]')}.append({value})"]

    def _cell(self, base: Code, step: t.Index, rest: list[Step]) -> Kind:
        if base.kind.of != "cell":
            raise NotPlain(f"a {base.kind} is written into with braces")
        picks = indexing.subscripts(self._context, base, step.arguments)
        place, position = self._place_in_list(base, picks, "None"), picks[0].code.whole
        keys = dict(base.kind.parts)
        key = position - 1 if position and len(picks) == 1 and position - 1 in keys else EVERY
        held = indexing.element_kind(base.kind, None) if key == EVERY and keys else keys.get(key)
        kind = self.into(Code(place, held or NONE), rest)
        self._appended(place)
        parts = ((EVERY, kind),) if key == EVERY else tuple((keys | {key: kind}).items())
        return Kind("cell", ROW if base.kind.form is EMPTY else base.kind.form, parts)

    def _record(self, base: Code, picks: list[Subscript], rest: list[Step]) -> Kind:
        if base.kind.of != "struct":
            raise NotPlain(f"a {base.kind} is written into as an array of structs")
        form = ROW if base.kind.is_scalar else base.kind.form
        base = base.as_kind(base.kind.shaped(form))
        place = self._place_in_list(base, picks, "SimpleNamespace()")
        kind = self.into(Code(place, base.kind.shaped(SCALAR)), rest)
        self._appended(place)
        return kind.shaped(form)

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
        cut = [(at, each) for at, each in enumerate(picks) if each.style != ALL]
        if len(cut) != 1 or kind.is_scalar or (len(picks) == 1) != kind.is_vector:
            raise NotPlain("this deletion has no plain form")
        axis, pick = cut[0]
        if kind.of in ("cell", "struct") and not pick.is_fancy:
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
        kind = Kind("float" if of == "int" and not is_counter else of, form)
        self._grows |= form is not base.kind.form
        base = base.as_kind(kind)
        pick = indexing.along_vector(base, picks) if kind.is_vector else None
        if pick is not None:
            self._vector(base, pick, value)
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

    def is_single(pick: Subscript) -> bool:
        return pick.picks_first and (pick.style == ONE or form is not EMPTY)

    if form is not ROW and is_single(picks[1]):
        return COLUMN
    return ROW if form is not COLUMN and is_single(picks[0]) else MATRIX

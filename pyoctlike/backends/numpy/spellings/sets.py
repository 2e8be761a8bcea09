"""Arrays as sets. NumPy sorts them as Octave does, and gives the same first places."""

from __future__ import annotations

from pyoctlike.analysis import types as ty
from pyoctlike.backends.numpy.code import Code, fill
from pyoctlike.backends.numpy.conversion import countable, flat
from pyoctlike.backends.numpy.kinds import (
    COLUMN,
    EVERY,
    ROW,
    TEXT,
    VECTOR,
    Form,
    Kind,
    widest,
)
from pyoctlike.backends.numpy.operators import with_opposite
from pyoctlike.backends.numpy.spellings.call import Call, rule

_PLACES = Kind("int", COLUMN)
# NumPy's functions of two sets take all NaNs for one.
_KEEPING_NANS = {
    "union": "np.unique(np.append({0}, {1}), equal_nan=False)",
    "setdiff": "without({0}, {1})",
    "setxor": "in_only_one({0}, {1})",
}


def _holds_texts(code: Code) -> bool:
    return (
        code.kind.of == "cell"
        and code.kind.is_vector
        and all(kind.of == "str" for _, kind in code.kind.parts)
    )


def _form(call: Call, deciding: list[Code]) -> Form:
    """A row if all that decide are rows. A `[]` is none, so the run may have to say."""
    kinds = [each.kind for each in deciding]
    if any(each.form is COLUMN for each in kinds):
        return COLUMN
    if all((each.is_scalar or each.form is ROW) and not each.may_be_blank for each in kinds):
        return ROW
    seen = call.context.seen(call.node)
    return (
        COLUMN
        if seen
        and seen.type.forms & ~ty.SCALAR == ty.COLUMN
        and not any(each.may_be_blank for each in kinds)
        else VECTOR
    )


def _numbers(call: Call, count: int) -> list[Code] | None:
    given = call.arguments
    is_fit = len(given) == count and all(each.kind.of in ("bool", "int", "float") for each in given)
    return list(map(countable, given)) if is_fit else None


def _with_places(text: str, kind: Kind) -> Code:
    return Code(text, kind, outputs=(kind, _PLACES, _PLACES), places=(1, 2))


@rule
def unique(call: Call) -> Code | list[Code] | None:
    x = call.arguments[0] if len(call.nodes) == 1 and call.count <= 1 else None
    if x is not None and _holds_texts(x):
        return fill("sorted(set({0}))", Kind("cell", x.kind.form, ((EVERY, TEXT),)), x)
    if x is not None and x.kind.of == "str":
        return fill('"".join(sorted(set({0})))', TEXT, x)
    if not (given := _numbers(call, 1)):
        return None
    kind = Kind(given[0].kind.of, _form(call, given))
    nans = ", equal_nan=False" * (kind.of == "float")
    if call.count <= 1:
        return fill(f"np.unique({{0}}{nans})", kind, given[0])
    text = f"np.unique({flat(given[0]).text}, return_index=True, return_inverse=True{nans})"
    return _with_places(text, kind)


@rule
def combined(call: Call) -> Code | list[Code] | None:
    """The word is NumPy's function of two sets."""
    if len(call.nodes) == 2 and call.count <= 1 and all(map(_holds_texts, call.arguments)):
        sign = {"union": "|", "intersect": "&", "setdiff": "-", "setxor": "^"}[call.name]
        kind = Kind("cell", VECTOR, ((EVERY, TEXT),))
        return fill(f"sorted(set({{0}}) {sign} set({{1}}))", kind, *call.arguments)
    if not (given := _numbers(call, 2)):
        return None
    deciding = given[:1] if call.name == "setdiff" else given
    kind = Kind(widest(*(each.kind.of for each in deciding)), _form(call, deciding))
    template = f"{call.word}({{0}}, {{1}})"
    if kind.of == "float":
        template = _KEEPING_NANS.get(call.name, template)
    if not any(map(call.uses, (1, 2))):
        return [fill(template, kind, *given)] * max(call.count, 1)
    if call.name == "intersect":
        text = f"np.intersect1d({flat(given[0]).text}, {flat(given[1]).text}, return_indices=True)"
        return _with_places(text, kind)
    if call.name != "setdiff" or call.count > 2:
        return None
    a, b = flat(countable(call.twice(0))), countable(call.twice(1, "others"))
    return [fill(template, kind, a, b), fill("places_without({0}, {1})", _PLACES, a, b).plus(1)]


@rule
def ismember(call: Call) -> Code | list[Code] | None:
    if len(call.nodes) != 2 or call.count > 2:
        return None
    x, among = call.arguments
    is_text = x.kind.of == "str" and (
        _holds_texts(among) or (x.kind.is_scalar and among.kind.of == "str")
    )
    if is_text and call.count <= 1:
        return with_opposite("{0} in {1}", "{0} not in {1}", x, among)
    if not all(each.kind.is_number for each in call.arguments):
        return None
    if call.uses(0) and call.uses(1):
        x, among = call.twice(0), call.twice(1, "among")
    places = fill("positions_in({0}, {1})", x.kind.shaped(x.kind.form).holding("int"), x, among)
    if x.kind.is_scalar:
        among = flat(among) if among.kind.is_scalar else among
        return [with_opposite("{0} in {1}", "{0} not in {1}", x, among), places]
    return [fill("np.isin({0}, {1})", places.kind.holding("bool"), x, among), places]

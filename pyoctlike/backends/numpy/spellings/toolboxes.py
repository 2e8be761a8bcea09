"""The functions of signals, and of packages, that SciPy spells alike."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.numpy.code import NOTHING, Code, fill
from pyoctlike.backends.numpy.conversion import count, countable, flat, floating
from pyoctlike.backends.numpy.kinds import COLUMN, ROW, SCALAR, Kind, widest
from pyoctlike.backends.numpy.spellings.call import Call, rule

_BANDS = {"low": "lowpass", "high": "highpass", "bandpass": "bandpass", "stop": "bandstop"}


@rule
def pkg(call: Call) -> Code | None:
    """Plain code needs no package. A part that is handed back to Octave is told of them."""
    action, *names = [each.string for each in call.arguments] or [None]
    if action != "load" or call.count or not all(names):
        return None
    call.context.program.packages.update(dict.fromkeys(map(str, names)))
    return NOTHING


@rule
def recursive_filter(call: Call) -> Code | None:
    """`butter` and its kin, whose ripple stands between the order and the edges."""
    numbers = [each for each in call.arguments if each.kind.is_number]
    words = [each.string for each in call.arguments[len(numbers) :]]
    if call.count != 2 or len(numbers) != 2 + (call.name != "butter") or len(words) > 1:
        return None
    order, *ripple, edges = numbers
    band = words[0] if words else "low" if edges.kind.is_scalar else "bandpass"
    if band not in _BANDS or edges.kind.is_scalar != (band in ("low", "high")):
        return None
    parts = [count(order), *map(countable, ripple), edges if edges.kind.is_scalar else flat(edges)]
    places = ", ".join(f"{{{at}}}" for at in range(len(parts)))
    named = f', "{_BANDS[band]}"' * (band != "low")
    kind = Kind("float", ROW)
    code = fill(f"scipy.signal.{call.name}({places}{named})", kind, *parts)
    return Code(code.raw, kind, outputs=(kind, kind))


@rule
def freqz(call: Call) -> Code | None:
    """With no output it draws."""
    given = [each for each in call.arguments if each.string != "whole"]
    if not 1 <= len(given) <= 4 or call.count not in (1, 2):
        return None
    if any(each.kind.of not in ("int", "float") or each.kind.is_blank for each in given):
        return None
    arguments, form = (
        [flat(each).text if not each.kind.is_scalar else each.text for each in given[:2]],
        COLUMN,
    )
    if given[2:] and given[2].kind.form not in (SCALAR, ROW, COLUMN):
        return None
    if given[2:]:
        form = COLUMN if given[2].kind.is_scalar else given[2].kind.form
        arguments.append((count if given[2].kind.is_scalar else floating)(given[2]).text)
    arguments += ["whole=True"] * (len(given) < len(call.nodes))
    arguments += [f"fs={each.text}" for each in given[3:]]
    text, kinds = (
        f"scipy.signal.freqz({', '.join(arguments)})",
        (Kind("complex", form), Kind("float", form)),
    )
    return (
        Code(f"{text}[1]", kinds[0])
        if call.count == 1
        else Code(f"{text}[::-1]", kinds[0], outputs=kinds)
    )


@rule
def impz(call: Call) -> list[Code] | None:
    if len(call.nodes) != 3 or call.count not in (1, 2) or not call.arguments[2].kind.is_scalar:
        return None
    b, a = (flat(floating(each)) for each in call.arguments[:2])
    size, kind = count(call.twice(2, "length")), Kind(widest(a.kind.of, b.kind.of), ROW)
    response = fill(
        "scipy.signal.lfilter({0}, {1}, scipy.signal.unit_impulse({2}))",
        kind.shaped(COLUMN),
        b,
        a,
        size,
    )
    return [response, fill("np.arange({0})", Kind("int", COLUMN), size)]


@rule
def xcorr(call: Call) -> Code | None:
    given = call.arguments
    if len(given) not in (1, 2) or any(each.kind.form not in (ROW, COLUMN) for each in given):
        return None
    x, y = map(floating, given if given[1:] else [call.twice(0)] * 2)
    kind = Kind(widest(x.kind.of, y.kind.of), x.kind.form)
    if not given[1:] and call.count <= 1:
        return fill("scipy.signal.correlate({0}, {1})", kind, x, y)
    return replace(fill("correlation({0}, {1})", kind, x, y), outputs=(kind, Kind("float", ROW)))

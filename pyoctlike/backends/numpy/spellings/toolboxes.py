"""The functions of signals, and of packages, that SciPy spells alike."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.numpy.code import NOTHING, Code, fill, integer, listed
from pyoctlike.backends.numpy.conversion import count, countable, flat, floating, matrix
from pyoctlike.backends.numpy.kinds import COLUMN, FLOAT, INT, MATRIX, ROW, SCALAR, Kind, widest
from pyoctlike.backends.numpy.spellings.arrays import shape_from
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
    is_analog = "s" in words
    words = [each for each in words if each not in ("s", "z")]
    if call.count != 2 or len(numbers) != 2 + (call.name != "butter") or len(words) > 1:
        return None
    order, *ripple, edges = numbers
    band = words[0] if words else "low" if edges.kind.is_scalar else "bandpass"
    if band not in _BANDS or edges.kind.is_scalar != (band in ("low", "high")):
        return None
    parts = [count(order), *map(countable, ripple), edges if edges.kind.is_scalar else flat(edges)]
    places = ", ".join(f"{{{at}}}" for at in range(len(parts)))
    named = f', "{_BANDS[band]}"' * (band != "low") + ", analog=True" * is_analog
    kind = Kind("float", ROW)
    code = fill(f"scipy.signal.{call.name}({places}{named})", kind, *parts)
    return Code(code.raw, kind, outputs=(kind, kind))


@rule
def least_order(call: Call) -> Code | None:
    """`buttord` and its kin, for one edge."""
    numbers, plane = call.arguments[:4], [each.string for each in call.arguments[4:]]
    is_fit = all(each.kind.of in ("int", "float") and each.kind.is_scalar for each in numbers)
    if not is_fit or len(numbers) < 4 or plane not in ([], ["s"], ["z"]) or call.count > 2:
        return None
    text = f"scipy.signal.{call.name}({listed(numbers)}{', analog=True' * (plane == ['s'])})"
    return Code(text, INT, outputs=(INT, FLOAT))


@rule
def fir1(call: Call) -> Code | None:
    """SciPy's `firwin` designs by another method, and its taps differ in the third digit."""
    if len(call.nodes) < 2 or call.count > 1:
        return None
    order, edges, *rest = call.arguments
    words = [each.string for each in rest if each.kind.of == "str"]
    windows = [each for each in rest if each.kind.of != "str"]
    if words[1:] or not set(words) <= _BANDS.keys() or not all(e.kind.is_vector for e in windows):
        return None
    arguments = [count(order).text, (edges if edges.kind.is_scalar else flat(edges)).text]
    if words or not edges.kind.is_scalar:
        if not words and (edges.kind.length or 0) < 2:
            call.context.require(f"len({(edges := flat(call.twice(1, 'edges'))).text}) > 1")
            arguments[1] = edges.text
        arguments += ["pass_zero=False"] * (words not in (["low"], ["stop"]))
    arguments += [f"window={each.text}" for each in windows[:1] if not each.kind.is_blank]
    return Code(f"fir_filter({', '.join(arguments)})", Kind("float", ROW))


@rule
def drawn(call: Call) -> Code | None:
    """The word is how many parameters come before the sizes, and a template for both."""
    wanted, template = int(call.word[0]), call.word[2:]
    given = call.arguments[:wanted]
    if len(given) < wanted or not all(each.kind.is_scalar for each in given):
        return None
    parameters = [
        countable(call.twice(at, "low") if template.count(f"{{{at}}}") > 1 else each)
        for at, each in enumerate(given)
    ]
    shape, form = shape_from(call, call.arguments[wanted:])
    template = template if shape else template.replace(f"{{{wanted}}}", "")
    return fill(template, Kind("float", form), *parameters, shape)


_PADDINGS = {"circular": "wrap", "replicate": "edge", "symmetric": "symmetric"}


@rule
def padarray(call: Call) -> Code | None:
    if len(call.nodes) not in (2, 3) or call.arguments[0].kind.form is not MATRIX:
        return None
    x, size, *rest = call.arguments
    widths = size.items or ((size, integer(0)) if size.kind.is_scalar else ())
    if len(widths) != 2 or not all(each.string in _PADDINGS for each in rest):
        return None
    mode = "".join(f', "{_PADDINGS[str(each.string)]}"' for each in rest)
    template = f"np.pad({{0}}, [[{{1}}], [{{2}}]]{mode})"
    return fill(template, x.kind.shaped(MATRIX), matrix(x), *map(count, widths))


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

"""The functions of packages that SciPy spells alike."""

from __future__ import annotations

from pyoctlike.backends.numpy.code import NOTHING, Code, fill
from pyoctlike.backends.numpy.conversion import count, countable, flat
from pyoctlike.backends.numpy.kinds import ROW, Kind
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

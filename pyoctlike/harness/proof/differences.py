"""Where two traces differ.

A trace is a table of observations. Numbers must agree to nine digits of the largest in their
array, and printed ones in their first five digits unless the value lay on a tie. Beyond that, a
difference is put down to rounding only if the reference itself moves as much when its last bits
are disturbed.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyoctlike.harness.proof.trace import Data, Shown, Trace

TOLERANCE = 1e-9
# How many times the reference's own movement is still rounding.
MARGIN = 100
_TOKEN = re.compile(
    r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[-+]?(?:[Ii]nf|NaN|nan)\b|[^\W\d]+|\S"
)


class Observation(NamedTuple):
    what: str
    data: Data
    # One unit in the last place of a printed number.
    last_place: float = 0.0
    # The user's function that it is an output of.
    function: str = ""
    # Where it stands in the printed text.
    offset: int | None = None


class Difference(NamedTuple):
    text: str
    function: str = ""
    # Whether it lies in numbers alone, so that rounding might explain it.
    is_numeric: bool = False
    # Whether the reference itself moves as much, though too much for that to pass as rounding.
    is_unstable: bool = False
    # Where it lies in what Python printed.
    offset: int | None = None


def _printed(trace: Trace) -> Iterator[Observation]:
    words: list[str] = []
    done = 0
    for part in trace.printed.parts():
        tokens: list[tuple[Shown | str, int]]
        if isinstance(part, Shown):
            tokens = [(part, done)]
        else:
            tokens = [(each[0], done + each.start()) for each in _TOKEN.finditer(part)]
            done += len(part)
        for token, offset in tokens:
            if isinstance(token, Shown) or _is_number(token):
                before = " ".join(words)
                yield Observation("the printed text", before)
                what, words = f"what is printed after {before[-40:]!r}", []
                if isinstance(token, Shown):
                    yield Observation(what, token.data, offset=offset)
                else:
                    yield Observation(what, np.array(float(token)), _last_place(token), "", offset)
            else:
                words.append(token)
    yield Observation("the printed text", " ".join(words))


def _is_number(token: str) -> bool:
    return token[-1].isdigit() or token[0].isdigit() or token.lstrip("+-").lower() in ("inf", "nan")


def _last_place(token: str) -> float:
    digits, _, exponent = token.lower().partition("e")
    decimals = len(digits.partition(".")[2])
    return float(f"1.01e{int(exponent or 0) - decimals}")


def _rounds_apart(wanted: Observation, found: Observation, formatted: Sequence[float]) -> bool:
    """Whether two printed numbers are neighbours that the same value may be rounded to."""
    if not wanted.last_place or not found.last_place:
        return False
    a, b = np.asarray(wanted.data).item(), np.asarray(found.data).item()
    gap, unit = abs(a - b), min(wanted.last_place, found.last_place)
    if not gap <= unit:
        return False
    is_fine = unit < 1 and gap <= _MOST_NOISE * abs(a)
    return is_fine or bool(np.any(abs(np.array(formatted) - (a + b) / 2) <= _MOST_NOISE * gap))


def observations(trace: Trace, variables: Collection[str]) -> dict[object, Observation]:
    """Calls come first, in the order in which they ended, so the first to differ is the cause."""
    found: dict[object, Observation] = {}
    for (name, number), called in trace.calls.items():
        for at, data in enumerate(called.arguments):
            found[name, number, "in", at] = Observation(
                f"argument {at + 1} of call {number} of {name}", data
            )
        for at, data in enumerate(called.outputs):
            found[name, number, "out", at] = Observation(
                f"output {at + 1} of call {number} of {name}", data, 0, name
            )
    for number, solved in enumerate(trace.solved, 1):
        found["start", number] = Observation(
            f"the start and options of solver run {number}", [solved.start, solved.options]
        )
        # Together, since a gradient at a minimum is nothing but rounding.
        for at, values in enumerate(zip(*solved.objective, strict=False)):
            data = np.concatenate([np.ravel(np.asarray(each), "F") for each in values])
            found["objective", number, at] = Observation(
                f"the objective of solver run {number}", data
            )
    found |= {("printed", at): each for at, each in enumerate(_printed(trace))}
    for at, drawn in enumerate(trace.canvas.drawn):
        what = f"plot call {at + 1} ({drawn.what})"
        found["drawn", at] = Observation(
            what, [f"{drawn.what} {drawn.where} {drawn.words}", *drawn.arrays]
        )
    found |= {
        ("variable", n): Observation(f"the variable {n}", trace.variables[n])
        for n in variables
        if n in trace.variables
    }
    for name, contents in trace.files.items():
        found["file", name] = Observation(
            f"the file {name}",
            contents.decode("latin-1")
            .replace("\r\n", "\n")
            .split("\n", 1)[contents.startswith((b"# Created", b"MATLAB"))],
        )
    found["left"] = Observation("what is left on the figures", trace.canvas.contents())
    totals = {
        "plot calls": len(trace.canvas.drawn),
        "solver runs": len(trace.solved),
        "files written": len(trace.files),
    }
    found |= {
        name: Observation(f"the number of {name}", str(count)) for name, count in totals.items()
    }
    found["printed"] = Observation(
        "the number of printed values",
        str(sum(key[0] == "printed" for key in found if isinstance(key, tuple))),
    )
    return found


def _by_columns(rows: list[Data]) -> list[Data]:
    """Python holds a table of cells or structs as a list of its rows."""
    lists = [each for each in rows if isinstance(each, list)]
    is_table = len(lists) == len(rows) and len(set(map(len, lists))) == 1
    return [each for column in zip(*lists, strict=True) for each in column] if is_table else []


def _arrays(a: Data, b: Data) -> list[tuple[Any, Any]] | None:
    """The arrays that must agree, or None if the two differ in anything but numbers."""
    if a is None or b is None:
        # Octave has a number for a file or a line, and may have a struct for an error.
        is_handle = isinstance(a, dict) or (isinstance(a, np.ndarray) and a.size == 1)
        return [] if a is None or is_handle else None
    if isinstance(a, list | dict) and isinstance(b, list) and (columns := _by_columns(b)):
        if (pairs := _arrays(a, columns)) is not None:
            return pairs
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        a, b = np.squeeze(a), np.squeeze(b)
        return [(a, b)] if a.shape == b.shape else [] if not a.size and not b.size else None
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        parts = list(map(_arrays, a, b))
    elif isinstance(a, dict) and isinstance(b, dict):
        # Python may make an empty field early, or leave it out of some elements of an array.
        parts = [_arrays(a.get(key, []), b.get(key, [])) for key in a | b]
    elif isinstance(a, dict) and isinstance(b, list) and len(b) == 1:
        return _arrays(a, b[0])
    else:
        is_empty = all(
            not (each.size if isinstance(each, np.ndarray) else len(each)) for each in (a, b)
        )
        return [] if is_empty or (isinstance(a, str) and isinstance(b, str) and a == b) else None
    return (
        None
        if any(each is None for each in parts)
        else [pair for each in parts for pair in each or ()]
    )


def _gap(a: Any, b: Any) -> float:
    with np.errstate(all="ignore"):
        differs = a != b
        if not differs.any():
            return 0.0
        a, b = a[differs] + 0.0, b[differs] + 0.0
        gaps = np.where(np.isnan(a) & np.isnan(b), 0, np.abs(a - b))
        return float(np.nan_to_num(gaps, nan=np.inf, posinf=np.inf).max())


def _scale(array: Any) -> float:
    return float(np.abs(array[np.isfinite(array)] + 0.0).max(initial=0))


def _brief(data: Data) -> str:
    if isinstance(data, np.ndarray):
        return (
            repr(data.item())
            if data.size == 1
            else f"an array of size {'x'.join(map(str, data.shape))}"
        )
    text = (
        repr(data)
        if isinstance(data, str)
        else _brief(data[0])
        if isinstance(data, list) and data
        else "a struct"
        if isinstance(data, dict)
        else "empty"
    )
    return text if len(text) < 90 else f"{text[:45]} ... {text[-40:]}"


def _mismatch(what: str, wanted: Data, got: Data) -> str:
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key in wanted | got:
            if _arrays(field := wanted.get(key, []), other := got.get(key, [])) is None:
                return _mismatch(f"the field {key} of {what}", field, other)
    return f"{what} is {_brief(got)}, not {_brief(wanted)}"


def differing_variables(reference: Trace, ours: Trace) -> list[str]:
    def differs(name: str) -> bool:
        pairs = _arrays(reference.variables[name], ours.variables[name])
        return pairs is None or any(_gap(a, b) > TOLERANCE * _scale(a) for a, b in pairs)

    return [name for name in ours.variables if name in reference.variables and differs(name)]


def first_difference(
    reference: Trace, ours: Trace, variables: Collection[str], disturbed: Sequence[Trace] = ()
) -> Difference | None:
    for (name, number), called in ours.calls.items():
        pairs = _arrays(called.afterwards, called.arguments)
        if pairs is None or any(_gap(*pair) for pair in pairs):
            return Difference(f"call {number} of {name} changes its argument", name)
    expected, found = observations(reference, variables), observations(ours, variables)
    others = [observations(each, variables) for each in disturbed]
    for key, wanted in expected.items():
        if key not in found:
            if isinstance(key, tuple) and key[2:3] == ("in",) and key[:2] in ours.calls:
                continue  # A style, which Python is given by keyword.
            return Difference(f"{wanted.what} is missing", wanted.function)
        got = found[key].data
        pairs = _arrays(wanted.data, got)
        if pairs is None:
            return Difference(_mismatch(wanted.what, wanted.data, got), wanted.function)
        for at, (a, b) in enumerate(pairs):
            gap = _gap(a, b)
            if gap > TOLERANCE * _scale(a) and not _rounds_apart(
                wanted, found[key], ours.formatted
            ):
                moved = [_arrays(wanted.data, each[key].data) for each in others if key in each]
                noise = max(
                    (_gap(*each[at]) for each in moved if each and len(each) == len(pairs)),
                    default=0.0,
                )
                if not gap <= MARGIN * noise or gap > _MOST_NOISE * max(_scale(a), 1):
                    text = f"{wanted.what} is off by {gap:.3g}"
                    return Difference(
                        text, wanted.function, True, gap <= MARGIN * noise, found[key].offset
                    )
    return None


# However much the reference moves, no more than this is called rounding.
_MOST_NOISE = 1e-5

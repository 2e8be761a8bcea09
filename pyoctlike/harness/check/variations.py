"""Calls that the script never makes, from those that it does: a fault may hide behind a zero."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pyoctlike.harness.check.calls import Call, handle_parts
from pyoctlike.harness.check.matching import comparable_outputs, compare_outputs, is_whole
from pyoctlike.harness.check.oracle import OctaveCaller
from pyoctlike.harness.check.rounding import is_finite, largest
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.snapshot import Array

_QUICK_SECONDS = 0.5
# With fewer, a matrix turns into a vector, which `mean` and `sum` treat otherwise.
_FEWEST_ROWS = 3
_MOST_ROWS = 200
_MANY_STEPS, _FEW_STEPS = 100, 12.0
SMALLER_COUNT, _OTHER_NUMBERS = "a smaller count", "other numbers"
# Any count, flag or weight can be this, and unlike 0 and 1 it shows a missing factor.
_OTHER_NUMBER = 2.0


def varied_calls(
    oracle: OctaveCaller, calls: Sequence[Call], rules: Rules, has_state: bool
) -> list[Call]:
    """With Octave's answers. Those that Octave refuses, or answers with NaN or Inf, are left out.

    `has_state` if the program declares a global or a persistent.
    """
    usable = [
        call
        for call in calls
        if comparable_outputs(call)
        and not call.random
        and not any(map(handle_parts, call.arguments))
    ]
    if not usable:
        return []
    widest = max(usable, key=lambda call: _table_shape(call)[::-1])
    bases = list(dict.fromkeys([usable[0], widest]))
    wanted = [each for call in bases for each in _variations(call)]
    if not wanted:
        return []

    def ask(some: Sequence[Call]) -> list[Call | str]:
        return list(map(oracle.ask, some)) if has_state or not some else oracle.ask_all(some)

    repeated = usable[:1] * (has_state or usable[0].seconds < _QUICK_SECONDS)
    answers = ask([*repeated, *wanted])
    if repeated:
        again = answers.pop(0)
        if isinstance(again, str):
            return []
        if compare_outputs(oracle.function, usable[0], again.outputs, rules).differences:
            return []  # It depends on more than its arguments.
    found = _sound(answers)
    if not any(each.how.startswith(_OTHER_NUMBERS) for each in found):
        # One number that cannot be another, such as a dimension, must not shield the rest.
        found += _sound(ask([each for call in bases for each in _one_by_one(call)]))
    return found


def _sound(answers: Sequence[Call | str]) -> list[Call]:
    return [x for x in answers if isinstance(x, Call) and all(map(is_finite, x.outputs))]


def _one_by_one(call: Call) -> Iterator[Call]:
    """The arrays of zeros filled, alone and with each number changed in turn."""
    filled = _nonzero(call)
    arrays = frozenset(at for at in filled.varied if call.arguments[at].shape != (1, 1))
    for kept in filter(None, [arrays, *(arrays | {at} for at in sorted(filled.varied - arrays))]):
        arguments = [
            filled.arguments[at] if at in kept else x for at, x in enumerate(call.arguments)
        ]
        yield replace(filled, arguments=arguments, varied=kept)


def _table_shape(call: Call) -> tuple[int, int]:
    shapes = [each.shape for each in call.arguments if len(each.shape) == 2]
    rows, columns = max(shapes, key=lambda shape: (shape[1] > 1, shape), default=(0, 0))
    return rows, columns


def _variations(call: Call) -> Iterator[Call]:
    filled = _nonzero(call)
    rows, columns = _table_shape(call)
    half = min(rows // 2, _MOST_ROWS)
    # The last has fewer rows than columns.
    cuts = [(filled, half), (call, half), (filled, min(columns - 2, half))]
    shorter = [_with_rows(base, rows, n) for base, n in dict.fromkeys(cuts) if n >= _FEWEST_ROWS]
    if filled.varied and (rows <= _MOST_ROWS or not any(shorter)):
        yield filled
    yield from filter(None, shorter)
    if briefer := _with_fewer_steps(call):
        yield briefer


def _with_fewer_steps(call: Call) -> Call | None:
    """A large whole number that is no size may count steps. Fewer make a call quick to try."""
    sizes = {length for each in call.arguments for length in each.shape}
    counts = {
        at
        for at, each in enumerate(call.arguments)
        if isinstance(each, Array) and each.class_name == "double" and each.data.size == 1
        if is_whole(each.data) and each.data.item() >= _MANY_STEPS and each.data.item() not in sizes
    }
    if not counts or sizes == {1}:
        return None
    few = Array("double", np.full((1, 1), _FEW_STEPS))
    arguments = [few if at in counts else each for at, each in enumerate(call.arguments)]
    return replace(call, arguments=arguments, varied=call.varied | counts, how=SMALLER_COUNT)


def _nonzero(call: Call) -> Call:
    arguments, random = list(call.arguments), np.random.default_rng(0)
    # Small enough that a product with the other arguments saturates nothing.
    scale = 0.1 / max(1.0, largest(each for each in arguments if each.shape != (1, 1)))
    for at, each in enumerate(arguments):
        if isinstance(each, Array) and each.class_name == "double":
            if each.data.size == 1 and each.data.item() in (0, 1):
                arguments[at] = Array("double", np.full(each.shape, _OTHER_NUMBER))
            elif each.data.size > 1 and not each.data.any():
                arguments[at] = Array("double", scale * random.uniform(0.5, 1.5, each.shape))
    changed = {at for at, each in enumerate(arguments) if each is not call.arguments[at]}
    if not changed:
        return call
    return replace(call, arguments=arguments, varied=frozenset(changed), how=_OTHER_NUMBERS)


def _with_rows(call: Call, rows: int, count: int) -> Call | None:
    """Rows from all over the table, since labels often come sorted."""
    kept = np.linspace(0, rows - 1, count).round().astype(int)
    arguments, changed = list(call.arguments), set(call.varied)
    for at, each in enumerate(arguments):
        if not isinstance(each, Array) or each.class_name == "char":
            continue
        if each.shape == (rows, rows):
            return None
        if each.shape[0] == rows:
            arguments[at] = replace(each, data=each.data[kept])
            changed.add(at)
        elif each.class_name == "double" and each.data.size == 1 and each.data.item() == rows:
            arguments[at] = replace(each, data=np.full((1, 1), float(count)))
            changed.add(at)
    how = " and ".join(filter(None, [call.how, "fewer rows"]))
    return (
        replace(call, arguments=arguments, varied=frozenset(changed), how=how) if changed else None
    )

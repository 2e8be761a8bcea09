"""Whether rounding explains a difference: does Octave's answer move as far on nudged inputs?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.causes import systematic_cause
from pyoctlike.harness.check.matching import agree, fitted, is_numeric, is_vector, is_whole, leaves
from pyoctlike.harness.comparison import Rules
from pyoctlike.harness.snapshot import Array, Description

# A port's rounding is another draw from the same spread, so it may land some way further out.
MARGIN = 10
ELEMENT_MARGIN = 100
# Below this, errors are a few whole roundings, and an element that stayed put says nothing.
FINE = 1e-6
_SHORTEST_HISTORY = 10

Values = Mapping[str, Description]


class Nudge(NamedTuple):
    seed: int
    exact_too: bool = False


NUDGES = (*map(Nudge, (1, 2, 3, 4)), Nudge(5, True), Nudge(6, True), Nudge(7, True))


class PerturbedRuns:
    """Octave's answers to nudged inputs, asked for one at a time: each may take a whole run.

    `ask` gives None if Octave fails. `input_scale` is the size of the largest input.
    """

    def __init__(self, ask: Callable[[Nudge], Values | None], input_scale: float = 0.0) -> None:
        self._ask = ask
        self._input_scale = input_scale
        self.answers: dict[Nudge, Values | None] = {}

    def so_far(self, nudges: Iterable[Nudge] = NUDGES) -> Iterable[dict[Nudge, Values]]:
        """Ever more answers."""
        known = {}
        for nudge in nudges:
            if nudge not in self.answers:
                self.answers[nudge] = self._ask(nudge)
            if (answer := self.answers[nudge]) is not None:
                known[nudge] = answer
                yield known

    def repeats(self, name: str, expected: Description, actual: Description) -> bool:
        """Whether an answer so far is much nearer to Octave's first one than `actual` is."""
        answers = (each[name] for each in self.answers.values() if each and name in each)
        return any(MARGIN * _gap(expected, each) < _gap(expected, actual) for each in answers)

    def is_fine(self, expected: Description, actual: Description) -> bool:
        """Whether they differ by next to nothing, beside the result and the inputs."""
        return _gap(expected, actual) <= FINE * max(largest([expected]), self._input_scale)

    def starts_wrong(self, name: str, expected: Description, actual: Description) -> bool:
        """Whether a history of costs is wrong before rounding can have grown. One run tells."""
        wanted, got = (_arrays(each).get("") for each in (expected, actual))
        if wanted is None or got is None or not got.size or not _is_falling(wanted):
            return False
        gap = abs(wanted.flat[0] - got.flat[0])
        if not gap > FINE * _largest(wanted):
            return False
        for known in self.so_far(NUDGES[:1]):
            moved = _arrays(known[NUDGES[0]].get(name, actual)).get("", got)
            return bool(moved.size and abs(wanted.flat[0] - moved.flat[0]) < FINE * gap)
        return False

    def explain(
        self, name: str, expected: Description, actual: Description, rules: Rules
    ) -> float | None:
        """How far Octave's value moves, if that explains the difference."""
        if not _could_be_rounding(expected, actual, rules):
            return None
        scale = max(largest([expected]), self._input_scale)
        # An exact input that moves can cross a threshold, so it excuses only the finest errors.
        is_fine = self.is_fine(expected, actual)
        for known in self.so_far(each for each in NUDGES if is_fine or not each.exact_too):
            others = [
                answer[name]
                for nudge, answer in known.items()
                if name in answer
                and not (nudge.exact_too and _gap(expected, answer[name]) > FINE * scale)
            ]
            if (moved := _explained(expected, actual, others, rules, scale)) is not None:
                return moved
        return None


def largest(values: Iterable[Description]) -> float:
    arrays = (each for value in values for each in _arrays(value).values())
    return max((_largest(each) for each in arrays), default=0.0)


def is_finite(value: Description) -> bool:
    return all(np.isfinite(each).all() for each in _arrays(value).values())


def _is_falling(data: np.ndarray) -> bool:
    is_long = is_vector(data.shape) and data.size >= _SHORTEST_HISTORY
    return is_long and data.dtype.kind == "f" and bool(np.all(np.diff(data.ravel()) < 0))


def _largest(data: np.ndarray) -> float:
    return float(np.abs(data[np.isfinite(data)] * 1.0).max(initial=0.0))


def _arrays(value: Description) -> dict[str, np.ndarray]:
    found = leaves(value)
    return {
        place: leaf.data for place, leaf in found if isinstance(leaf, Array) and is_numeric(leaf)
    }


def _gaps(wanted: np.ndarray, got: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        same = (wanted == got) | (np.isnan(wanted) & np.isnan(got))
        return np.nan_to_num(
            np.where(same, 0.0, np.abs(wanted * 1.0 - got)), nan=np.inf, posinf=np.inf
        )


def _gap(expected: Description, actual: Description) -> float:
    wanted, got = map(_arrays, fitted(expected, actual))
    if any(place not in got or got[place].shape != each.shape for place, each in wanted.items()):
        return np.inf
    return max(
        (_gaps(each, got[place]).max(initial=0) for place, each in wanted.items()), default=0
    )


def _differing(
    expected: Description, actual: Description, rules: Rules
) -> dict[str, tuple[Description, Description | None]]:
    wanted, got = (dict(leaves(side)) for side in fitted(expected, actual))
    if wanted.keys() != got.keys():
        return {"": (expected, None)}
    return {
        place: (each, got[place])
        for place, each in wanted.items()
        if not agree(each, got[place], rules)
    }


def _could_be_rounding(expected: Description, actual: Description, rules: Rules) -> bool:
    """Not if a class or a layout differs, or a NaN appears, or the error has a pattern."""
    for wanted, got in _differing(expected, actual, rules).values():
        if not (
            isinstance(wanted, Array)
            and isinstance(got, Array)
            and is_numeric(wanted)
            and is_numeric(got)
        ):
            return False
        if wanted.shape == got.shape:
            gaps = _gaps(wanted.data, got.data)
            if np.isinf(gaps).any():
                return False
            if gaps.max() > FINE * _largest(wanted.data) and systematic_cause(
                wanted.data, got.data
            ):
                return False
        elif (
            not (is_vector(wanted.shape) and is_vector(got.shape))
            or wanted.data.size == got.data.size
        ):
            return False
    return True


def _explained(
    expected: Description,
    actual: Description,
    others: Sequence[Description],
    rules: Rules,
    scale: float,
) -> float | None:
    moved = [_arrays(fitted(expected, other)[1]) for other in others]
    figures = []
    for place, (wanted, got) in _differing(expected, actual, rules).items():
        assert isinstance(wanted, Array) and isinstance(got, Array)
        witnesses = [each[place] for each in moved if place in each]
        figure = _array_explained(wanted.data, got.data, witnesses, rules.tolerance.relative, scale)
        if figure is None:
            return None
        figures.append(figure)
    return max(figures, default=0.0)


def _array_explained(
    wanted: np.ndarray,
    got: np.ndarray,
    others: list[np.ndarray],
    tolerance: float,
    outer_scale: float,
) -> float | None:
    if got.shape != wanted.shape:
        # A history, of a solver that stops at another step. What all have in common must hold.
        lengths = [each.size for each in others]
        spread = max((abs(length - wanted.size) for length in lengths), default=0)
        common = min(wanted.size, got.size, *lengths)
        if abs(got.size - wanted.size) > MARGIN * spread or not common:
            return None
        if _gaps(wanted.ravel()[:common], got.ravel()[:common]).max() <= tolerance * _largest(
            wanted
        ):
            return spread / wanted.size
        wanted, got, *others = (each.ravel()[:common] for each in (wanted, got, *others))
    each_move = [_gaps(wanted, other) for other in others if other.shape == wanted.shape]
    each_move = [move for move in each_move if np.isfinite(move).all()]
    if not each_move:
        return None
    gaps, moves = _gaps(wanted, got), np.max(each_move, axis=0)
    scale = _largest(wanted) or outer_scale or 1.0
    gap, move = gaps.max() / scale, moves.max() / scale
    # An answer that already moves by its own size leaves no room for a margin.
    if gap > min(MARGIN * move, max(2 * move, 0.5)):
        return None
    if is_whole(wanted) and is_whole(got):
        fits = np.count_nonzero(gaps) <= MARGIN * max(map(np.count_nonzero, each_move))
    else:
        beyond = gaps > max(tolerance, FINE if gap <= FINE else 0) * scale
        # A few elements of a long array stay put by chance.
        stray = np.count_nonzero(gaps[beyond] > ELEMENT_MARGIN * moves[beyond])
        fits = stray <= gaps.size // 20 * (gaps.size >= 100)
    return float(move) if fits else None

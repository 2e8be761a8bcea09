"""Normal and exponential numbers by Marsaglia and Tsang's ziggurat, a block at a time.

Every draw takes one pair of words. Nearly all are accepted at once; the others use up the pairs
that follow them, and only those few are walked through in Python.
"""

from __future__ import annotations

from itertools import chain
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.random.layers import EXPONENTIAL, LAYERS, NORMAL, Curve, layers_of
from pyoctlike.library.random.twister import Twister
from pyoctlike.values.array_types import Doubles, Floats, Integers

_MANTISSA = 2.0**53
_SMALLEST_BLOCK, _LARGEST_BLOCK = 1024, 16384


def _uniform(pairs: Integers | int) -> Any:
    return (((pairs & 0xFFFFFFFF) >> 5) * 2**26 + ((pairs >> 38) & (2**26 - 1))) / _MANTISSA


class Ziggurat(Twister):
    """Numbers are made ahead of need; reading the state first steps back to the last one used."""

    curve: Curve

    def __init__(self) -> None:
        super().__init__()
        self._forget()

    def _candidates(self, pairs: Any) -> tuple[Any, Any]:
        """Each pair's 53-bit magnitude, and the same with its sign."""
        raise NotImplementedError

    def _forget(self) -> None:
        self._ready: Any = np.zeros(0)
        self._used = self._drawn = 0

    def _step_back(self) -> None:
        if self._drawn:
            is_all_read = self._used == len(self._ready) and self._is_kept[-1]
            last = self._drawn - 1 if is_all_read else self._is_kept.nonzero()[0][self._used - 1]
            read = last + 1 + int(self._is_spent[last + 1 :].argmin())
            if read != self._drawn:
                self.bits.state = self._start
                self.words(2 * read)
        self._forget()

    def _refill(self, wanted: int) -> None:
        self._step_back()
        self._start: Any = self.bits.state
        self._drawn = count = min(max(wanted + wanted // 32, _SMALLEST_BLOCK), _LARGEST_BLOCK)
        table = layers_of(self.curve, False)
        pairs = self.words(2 * count).view(np.int64)
        magnitudes, signed = self._candidates(pairs)
        layers = magnitudes & (LAYERS - 1)
        numbers = table.widths.take(layers, mode="clip")
        numbers *= signed
        is_kept = magnitudes < table.limits.take(layers, mode="clip")
        doubtful = (~is_kept[:-1]).nonzero()[0]
        their_layers = layers[doubtful]
        upper, lower = table.heights[their_layers - 1], table.heights[their_layers]
        heights = (upper - lower) * _uniform(pairs[doubtful + 1]) + lower
        is_under = heights < np.exp(self.curve.log_density(numbers[doubtful]))
        is_spent = np.zeros(count + 1, bool)
        resume = 0
        # Only a tail, or a draw next to another doubtful one, bears on which draws are made.
        for at in doubtful[(their_layers == 0) | ~is_kept[doubtful + 1]].tolist():
            if at < resume:
                continue
            resume = at + 2
            if not layers.item(at):
                places = iter(range(at + 1, count))
                try:
                    following = (_uniform(pairs.item(place)) for place in places)
                    numbers[at] = self.curve.tail(magnitudes.item(at), following.__next__)
                    is_kept[at] = True
                except StopIteration:
                    pass
                resume = count - length_hint(places)
            is_spent[at + 1 : resume] = True
        is_wedge = (their_layers != 0) & ~is_spent[doubtful]
        is_kept[doubtful[is_wedge]] = is_under[is_wedge]
        is_spent[doubtful[is_wedge] + 1] = True
        is_kept &= ~is_spent[:-1]
        self._is_kept: Any = is_kept
        self._is_spent: Any = is_spent
        self._ready = numbers[is_kept]

    def state(self) -> Any:
        self._step_back()
        return super().state()

    def restore(self, vector: Doubles) -> None:
        self._forget()
        super().restore(vector)

    def one(self) -> float:
        if self._used == len(self._ready):
            self._refill(1)
        self._used += 1
        return self._ready.item(self._used - 1)

    def many(self, count: int) -> Doubles:
        result, filled = np.empty(count), 0
        while filled < count:
            if self._used == len(self._ready):
                self._refill(count - filled)
            part = self._ready[self._used : self._used + count - filled]
            result[filled : filled + len(part)] = part
            filled += len(part)
            self._used += len(part)
        return result

    def peek(self, count: int) -> NDArray[np.float64]:
        self._step_back()
        drawn = super().peek(count)
        self._forget()
        return drawn

    def singles(self, count: int) -> Floats:
        self._step_back()
        result, filled = np.empty(count, np.float32), 0
        while filled < count:
            # Each number takes one word or more, so none is drawn too early.
            part = self._singles_from(self.words(min(count - filled, _LARGEST_BLOCK)))
            result[filled : filled + len(part)] = part
            filled += len(part)
        return result

    def _singles_from(self, words: Any) -> Floats:
        table, layers = layers_of(self.curve, True), words & (LAYERS - 1)
        signed, magnitudes = words, words
        if self.curve.is_normal:
            signed, magnitudes = words.view(np.int32), words & (2**31 - 1)
        numbers = signed.astype(np.float32) * table.widths[layers]
        is_kept, resume = np.ones(len(words), bool), 0
        for at in np.flatnonzero(magnitudes >= table.limits[layers]).tolist():
            if at >= resume:
                places = iter(range(at, len(words)))
                ahead = chain(map(words.item, places), iter(self.bits.random_raw, None))
                numbers[at] = table.draw(ahead.__next__)
                resume = len(words) - length_hint(places)
                is_kept[at + 1 : resume] = False
        return numbers[is_kept]


class Normal(Ziggurat):
    curve = NORMAL

    def _candidates(self, pairs: Any) -> tuple[Any, Any]:
        magnitudes = (pairs >> 1) & (2**53 - 1)
        return magnitudes, magnitudes * ((pairs << 63 >> 63) | 1)


class Exponential(Ziggurat):
    curve = EXPONENTIAL

    def _candidates(self, pairs: Any) -> tuple[Any, Any]:
        magnitudes = pairs & (2**53 - 1)
        return magnitudes, magnitudes

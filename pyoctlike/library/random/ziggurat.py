"""Normal and exponential numbers by Marsaglia and Tsang's ziggurat, a block at a time.

Every draw takes one pair of words. Nearly all are accepted at once; the others use up the pairs
that follow them, and only those few are walked through in Python.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pyoctlike.library.random.twister import Twister

_LAYERS = 256
_MANTISSA = 2.0**53
_SMALLEST_BLOCK, _LARGEST_BLOCK = 1024, 16384


def _uniform(pairs: Any) -> Any:
    return (((pairs & 0xFFFFFFFF) >> 5) * 2**26 + ((pairs >> 38) & (2**26 - 1))) / _MANTISSA


class Ziggurat(Twister):
    """Numbers are made ahead of need; reading the state first steps back to the last one used."""

    edge: float
    area: float

    def __init__(self) -> None:
        super().__init__()
        edges, heights = [self.edge], [self._height(self.edge)]
        for _ in range(_LAYERS - 2):
            edges.append(self._edge_at(self.area / edges[-1] + heights[-1]))
            heights.append(self._height(edges[-1]))
        x = np.array([self.area / heights[0], *reversed(edges)])
        self._heights = np.array([1.0, *reversed(heights)])
        self._widths = x / _MANTISSA
        ratios = np.array([self.edge * heights[0] / self.area, 0, *(x[1:-1] / x[2:])])
        self._limits = (ratios * _MANTISSA).astype(np.int64)
        self._forget()

    def _height(self, x: float) -> float:
        return math.exp(self._log_density(x))

    def _log_density(self, x: Any) -> Any:
        raise NotImplementedError

    def _edge_at(self, height: float) -> float:
        raise NotImplementedError

    def _candidates(self, pairs: Any) -> tuple[Any, Any]:
        """Each pair's 53-bit magnitude, and the same with its sign."""
        raise NotImplementedError

    def _tail(self, pairs: Any, at: int) -> tuple[float, int]:
        """A number beyond the edge, for the draw at `at`, and the next unread place."""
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
        pairs = self.words(2 * count).view(np.int64)
        magnitudes, signed = self._candidates(pairs)
        layers = magnitudes & (_LAYERS - 1)
        numbers = self._widths.take(layers, mode="clip")
        numbers *= signed
        is_kept = magnitudes < self._limits.take(layers, mode="clip")
        doubtful = (~is_kept[:-1]).nonzero()[0]
        their_layers = layers[doubtful]
        upper, lower = self._heights[their_layers - 1], self._heights[their_layers]
        heights = (upper - lower) * _uniform(pairs[doubtful + 1]) + lower
        is_under = heights < np.exp(self._log_density(numbers[doubtful]))
        is_spent = np.zeros(count + 1, bool)
        resume = 0
        # Only a tail, or a draw next to another doubtful one, bears on which draws are made.
        for at in doubtful[(their_layers == 0) | ~is_kept[doubtful + 1]].tolist():
            if at < resume:
                continue
            resume = at + 2
            if not layers.item(at):
                try:
                    numbers[at], resume = self._tail(pairs, at)
                    is_kept[at] = True
                except IndexError:
                    resume = count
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

    def restore(self, vector: Any) -> None:
        self._forget()
        super().restore(vector)

    def one(self) -> float:
        if self._used == len(self._ready):
            self._refill(1)
        self._used += 1
        return self._ready.item(self._used - 1)

    def many(self, count: int) -> Any:
        result, filled = np.empty(count), 0
        while filled < count:
            if self._used == len(self._ready):
                self._refill(count - filled)
            part = self._ready[self._used : self._used + count - filled]
            result[filled : filled + len(part)] = part
            filled += len(part)
            self._used += len(part)
        return result

    def singles(self, count: int) -> Any:
        return self.many(count).astype(np.float32)


class Normal(Ziggurat):
    edge, area = 3.6541528853610088, 0.00492867323399

    def _log_density(self, x: Any) -> Any:
        return -0.5 * x * x

    def _edge_at(self, height: float) -> float:
        return math.sqrt(-2 * math.log(height))

    def _candidates(self, pairs: Any) -> tuple[Any, Any]:
        magnitudes = (pairs >> 1) & (2**53 - 1)
        return magnitudes, magnitudes * ((pairs << 63 >> 63) | 1)

    def _tail(self, pairs: Any, at: int) -> tuple[float, int]:
        sign = -1 if pairs.item(at) & 512 else 1
        while True:
            beyond = -0.27366123732975828 * math.log(_uniform(pairs.item(at + 1)))
            height = -math.log(_uniform(pairs.item(at + 2)))
            at += 2
            if height + height > beyond * beyond:
                return sign * (self.edge + beyond), at + 1


class Exponential(Ziggurat):
    edge, area = 7.69711747013104972, 0.0039496598225815571993

    def _log_density(self, x: Any) -> Any:
        return -x

    def _edge_at(self, height: float) -> float:
        return -math.log(height)

    def _candidates(self, pairs: Any) -> tuple[Any, Any]:
        magnitudes = pairs & (2**53 - 1)
        return magnitudes, magnitudes

    def _tail(self, pairs: Any, at: int) -> tuple[float, int]:
        return self.edge - math.log(_uniform(pairs.item(at + 1))), at + 2

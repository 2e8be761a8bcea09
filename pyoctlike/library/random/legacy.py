"""The generators that `rand("seed", n)` selects: L'Ecuyer's, in single precision."""

from __future__ import annotations

import os
import struct
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np

from pyoctlike.values.array_types import Doubles, Floats, Integers

_MULTIPLIERS = (40014, 40692)
_MODULI = (2147483563, 2147483399)
_BLOCK = 4096
single = np.float32
_SCALE = single(4.656613057e-10)


@cache
def _powers() -> Integers:
    """The multipliers that advance each half by 1, 2, ... steps."""
    moduli = np.array(_MODULI)[:, None]
    powers = np.array(_MULTIPLIERS)[:, None]
    while powers.shape[1] < _BLOCK:
        powers = np.hstack((powers, powers * powers[:, -1:] % moduli))
    return powers


class Combined:
    """A stream of uniform numbers. Its seed is the two halves of a double."""

    def __init__(self) -> None:
        self.reseed(struct.unpack("<d", os.urandom(8))[0])

    def reseed(self, seed: float) -> None:
        halves = map(abs, struct.unpack("<ii", struct.pack("<d", seed)))
        self._halves = [
            (half % modulus if half > modulus else half) or 1
            for half, modulus in zip(halves, _MODULI, strict=True)
        ]

    def seed(self) -> float:
        return struct.unpack("<d", struct.pack("<ii", *self._halves))[0]

    def _uniform(self) -> np.number:
        first = self._halves[0] * _MULTIPLIERS[0] % _MODULI[0]
        second = self._halves[1] * _MULTIPLIERS[1] % _MODULI[1]
        self._halves = [first, second]
        return _SCALE * (first - second + (_MODULI[0] - 1) * (first <= second))

    def one(self) -> float:
        return float(self._uniform())

    def many(self, count: int) -> Doubles:
        result = np.empty(count)
        for start in range(0, count, _BLOCK):
            steps = _powers()[:, : count - start]
            states = steps * np.array(self._halves)[:, None] % np.array(_MODULI)[:, None]
            self._halves = states[:, -1].tolist()
            gaps = states[0] - states[1]
            gaps[gaps < 1] += _MODULI[0] - 1
            result[start : start + _BLOCK] = gaps.astype(single) * _SCALE
        return result

    def singles(self, count: int) -> Any:
        return self.many(count).astype(single)


@cache
def _normal_tables() -> list[list[np.number]]:
    """Ahrens and Dieter's tables, to the seven digits that they were published with."""
    quantile = NormalDist().inv_cdf
    edges = np.array([quantile((at + 32) / 64) for at in range(32)])
    tail_widths = np.diff([-quantile(0.5**at) for at in range(1, 48)])
    drops = np.diff(edges**2) / 2
    tables = (edges, tail_widths, drops, np.diff(edges) / (1 - drops))
    return [[single(f"{number:.6e}") for number in table] for table in tables]


class CombinedNormal(Combined):
    """Ahrens and Dieter's method FL: Forsythe's comparisons on 32 equally likely intervals."""

    _ahead: Any = ()
    _used = 0

    def _uniform(self) -> np.number:
        if self._used == len(self._ahead):
            return super()._uniform()
        self._used += 1
        return self._ahead[self._used - 1]

    def many(self, count: int) -> Doubles:
        result, filled = np.empty(count), 0
        while filled < count:
            # Each number takes one uniform or more, so none is drawn too early.
            part = self._from_uniforms(super().many(min(count - filled, _BLOCK)).astype(single))
            result[filled : filled + len(part)] = part
            filled += len(part)
        return result

    def _from_uniforms(self, uniforms: Floats) -> Floats:
        """Most numbers take just one uniform; the others are drawn one by one."""
        edges, _, drops, slopes = map(np.array, _normal_tables())
        is_negative = uniforms > 0.5
        spread = 32 * (uniforms + uniforms - is_negative)
        intervals = np.minimum(np.floor(spread), 31)
        at, trials = intervals.astype(np.intp) - 1, spread - intervals
        sizes = edges[at] + (trials - drops[at]) * slopes[at]
        numbers, is_kept = np.where(is_negative, -sizes, sizes), np.ones(len(uniforms), bool)
        self._ahead, self._used = uniforms, 0
        for place in np.flatnonzero((at < 0) | (trials <= drops[at])).tolist():
            if place >= self._used:
                self._used = place
                numbers[place] = self.one()
                is_kept[place + 1 : self._used] = False
        self._ahead, self._used = (), 0
        return numbers[is_kept]

    def one(self) -> float:
        uniform = self._uniform()
        is_negative = uniform > 0.5
        spread = 32 * (uniform + uniform - int(is_negative))
        interval = min(int(spread), 31)
        size = self._central(interval - 1, spread - interval) if interval else self._tail(spread)
        return float(-size if is_negative else size)

    def _survives(self, bound: np.number, trial: np.number) -> bool:
        """Whether a falling run of uniforms from `bound` has odd length, as in exp(-bound)."""
        while trial <= bound:
            bound = self._uniform()
            if trial < bound:
                return False
            trial = self._uniform()
        return True

    def _central(self, at: int, trial: np.number) -> np.number:
        edges, _, drops, slopes = _normal_tables()
        while trial <= drops[at]:
            offset = self._uniform() * (edges[at + 1] - edges[at])
            if self._survives((offset / 2 + edges[at]) * offset, trial):
                return edges[at] + offset
            trial = self._uniform()
        return edges[at] + (trial - drops[at]) * slopes[at]

    def _tail(self, uniform: np.number) -> np.number:
        edges, widths, _, _ = _normal_tables()
        at, edge = 5, edges[31]
        while (uniform := uniform + uniform) < 1 and at < len(widths) - 1:
            edge += widths[at]
            at += 1
        uniform -= 1
        while True:
            offset = uniform * widths[at]
            if self._survives((offset / 2 + edge) * offset, self._uniform()):
                return edge + offset
            uniform = self._uniform()

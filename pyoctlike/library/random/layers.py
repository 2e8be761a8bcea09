"""The layers of Marsaglia and Tsang's ziggurat, and drawing one number from them."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from pyoctlike.library.random.twister import Words, single_uniform, uniform

LAYERS = 256


class Curve(NamedTuple):
    """A density, with the edge of its tail and the area of a layer."""

    edge: float
    area: float
    is_normal: bool

    def log_density(self, x: float) -> float:
        return -0.5 * x * x if self.is_normal else -x

    def edge_at(self, height: float) -> float:
        return math.sqrt(-2 * math.log(height)) if self.is_normal else -math.log(height)

    def tail(
        self, magnitude: int, draw: Callable[[], float], rounded: Callable[[float], float] = float
    ) -> float:
        """A number beyond the edge. A bit of the candidate's magnitude gives its sign."""
        if not self.is_normal:
            return rounded(self.edge - rounded(math.log(draw())))
        while True:
            beyond = rounded(-0.27366123732975828 * rounded(math.log(draw())))
            if -2 * math.log(draw()) > beyond * beyond:
                return rounded(self.edge + beyond) * (-1 if magnitude & 256 else 1)


NORMAL = Curve(3.6541528853610088, 0.00492867323399, is_normal=True)
EXPONENTIAL = Curve(7.69711747013104972, 0.0039496598225815571993, is_normal=False)


def to_single(x: float) -> float:
    return float(np.float32(x))


class Layers:
    """A single takes one word and a double two, unless it falls outside its layer's limit."""

    def __init__(self, curve: Curve, is_single: bool) -> None:
        self._curve, self._is_single = curve, is_single
        rounded = to_single if is_single else float
        scale = 2.0 ** (32 - curve.is_normal if is_single else 53)
        edges = [rounded(curve.edge)]
        heights = [rounded(math.exp(curve.log_density(edges[0])))]
        for _ in range(LAYERS - 2):
            edges.append(rounded(curve.edge_at(curve.area / edges[-1] + heights[-1])))
            heights.append(rounded(math.exp(curve.log_density(edges[-1]))))
        x = np.array([curve.area / heights[0], *reversed(edges)])
        ratios = np.array([edges[0] * heights[0] / curve.area, 0, *(x[1:-1] / x[2:])])
        self.heights = np.array([1.0, *reversed(heights)])
        self.widths = (x / scale).astype(np.float32 if is_single else np.float64)
        self.limits = (ratios * scale).astype(np.int64)

    def _candidate(self, word: Words) -> tuple[int, int, float]:
        """Its magnitude, its layer and its value."""
        bits = word()
        if self._is_single:
            magnitude = bits & (2**31 - 1) if self._curve.is_normal else bits
            signed = magnitude - (bits - magnitude)
            return (
                magnitude,
                bits % LAYERS,
                to_single(to_single(signed) * self.widths.item(bits % LAYERS)),
            )
        bits |= word() << 32
        magnitude = bits >> self._curve.is_normal & (2**53 - 1)
        signed = -magnitude if self._curve.is_normal and bits & 1 else magnitude
        return magnitude, magnitude % LAYERS, signed * self.widths.item(magnitude % LAYERS)

    def draw(self, word: Words) -> float:
        unit = single_uniform if self._is_single else uniform
        while True:
            magnitude, layer, x = self._candidate(word)
            if magnitude < self.limits.item(layer):
                return x
            if not layer:
                rounded = to_single if self._is_single else float
                return self._curve.tail(magnitude, lambda: unit(word), rounded)
            upper, lower = self.heights.item(layer - 1), self.heights.item(layer)
            if (upper - lower) * unit(word) + lower < math.exp(self._curve.log_density(x)):
                return x


@cache
def layers_of(curve: Curve, is_single: bool) -> Layers:
    return Layers(curve, is_single)

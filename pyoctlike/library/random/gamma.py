"""Gamma numbers from the twister, by Marsaglia and Tsang's method."""

from __future__ import annotations

import math

from pyoctlike.library.random.layers import EXPONENTIAL, NORMAL, layers_of, to_single
from pyoctlike.library.random.twister import Words, single_uniform, uniform


def gammas(word: Words, shape: float, count: int, is_single: bool) -> list[float]:
    """A shape below 1 is raised by 1, and all the numbers are scaled down afterwards."""
    rounded, unit = (to_single, single_uniform) if is_single else (float, uniform)
    normal, exponential = (layers_of(curve, is_single).draw for curve in (NORMAL, EXPONENTIAL))
    shape = rounded(shape)
    d = rounded(shape + (shape < 1) - 1 / 3)
    c = rounded(1 / math.sqrt(9 * d))
    drawn: list[float] = []
    while len(drawn) < count:
        x = normal(word)
        root = rounded(1 + rounded(c * x))
        v = rounded(root * rounded(root * root))
        if v > 0 and math.log(unit(word)) < x * x / 2 + d * (1 - v + math.log(v)):
            drawn.append(rounded(d * v))
    if shape < 1:
        return [each * math.exp(rounded(-exponential(word) / shape)) for each in drawn]
    return drawn

"""Poisson numbers from the twister, by the methods that Octave's manual names."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial

from pyoctlike.library.random.layers import NORMAL, layers_of
from pyoctlike.library.random.twister import Words, uniform

Uniforms = Callable[[], float]
_NEARLY_NORMAL = 1e8


def log_probability(k: float, mean: float) -> float:
    return k * math.log(mean) - math.lgamma(k + 1) - mean


def _by_inversion(mean: float, u: float) -> int:
    k, term = 0, math.exp(-mean)
    total = term
    while u > total and term:
        k += 1
        term *= mean / k
        total += term
    return k


def _by_products(mean: float, draw: Uniforms) -> int:
    k, product, limit = 0, draw(), math.exp(-mean)
    while product > limit:
        k, product = k + 1, product * draw()
    return k


def _under_cauchy(mean: float, draw: Uniforms) -> int:
    """Rejection under a Cauchy density."""
    top = log_probability(mean, mean)
    while True:
        y = math.tan(math.pi * draw())
        k = math.floor(math.sqrt(2 * mean) * y + mean)
        if k >= 0 and draw() <= 0.9 * (1 + y * y) * math.exp(log_probability(k, mean) - top):
            return k


@lru_cache(maxsize=16)
class _Patchwork:
    """Stadlober and Zechner's rejection. Each side of the mode has a centre and a tail."""

    def __init__(self, mean: float) -> None:
        self._mean, mode, spread = mean, math.floor(mean), math.sqrt(mean + 0.25)
        self._top = log_probability(mode, mean)
        left, right = math.ceil(mean - 0.5 - spread), math.floor(mean - 0.5 + spread)
        # For each side: its direction, its point of reflection, and where its tail starts.
        sides = ((-1, left, 2 * left - mode + 1), (1, right, 2 * right - mode))
        rates = (math.log(mean / sides[0][2]), -math.log(mean / (sides[1][2] + 1)))
        self._regions: list[tuple[float, Callable[[float, Uniforms], int | None]]] = []
        for sign, pivot, end in sides:
            area = self._height(pivot) * (2 * abs(end - pivot) + 1)
            self._regions.append((area, partial(self._centre, sign, pivot, end)))
        for (sign, _, end), rate in zip(sides, rates, strict=True):
            self._regions.append((self._height(end) / rate, partial(self._tail, sign, end, rate)))
        self._area = sum(area for area, _ in self._regions)

    def _height(self, k: int) -> float:
        return math.exp(log_probability(k, self._mean) - self._top)

    def _centre(self, sign: int, pivot: int, end: int, u: float, draw: Uniforms) -> int | None:
        width, high, low = abs(end - pivot), self._height(pivot), self._height(end)
        if (rest := u - high * (width + 1)) < 0:
            return pivot - sign * math.floor(u / high)
        if (w := rest / width) < low:
            return end - sign * math.floor(rest / low)
        step = sign * (math.floor(width * draw()) + 1)
        if w <= self._height(pivot + step):
            return pivot + step
        # What lies above the density here is reflected to where the density is higher.
        return pivot - step if 2 * high - w <= self._height(pivot - step) else None

    def _tail(self, sign: int, end: int, rate: float, u: float, draw: Uniforms) -> int | None:
        w = draw()
        k = end + sign * math.floor(1 - math.log(w) / rate)
        return k if k >= 0 and w * u * rate <= self._height(k) else None

    def __call__(self, draw: Uniforms) -> int:
        while True:
            u = draw() * self._area
            for area, region in self._regions:
                if u < area:
                    if (k := region(u, draw)) is not None:
                        return k
                    break
                u -= area


def _by_normal(word: Words, mean: float, is_single: bool) -> int:
    return math.floor(layers_of(NORMAL, is_single).draw(word) * math.sqrt(mean) + mean + 0.5)


def poissons(word: Words, mean: float, count: int, is_single: bool) -> list[int]:
    """Numbers that share one mean."""
    draw = partial(uniform, word)
    if mean > _NEARLY_NORMAL:
        return [_by_normal(word, mean, is_single) for _ in range(count)]
    if mean <= 10:
        # Octave fills the array from its end.
        return [_by_inversion(mean, draw()) for _ in range(count)][::-1]
    patchwork = _Patchwork(mean)
    return [patchwork(draw) for _ in range(count)]


def poisson(word: Words, mean: float) -> float:
    """A number for one element of an array of means."""
    if mean > _NEARLY_NORMAL:
        return _by_normal(word, mean, is_single=False)
    return (_by_products if mean <= 12 else _under_cauchy)(mean, partial(uniform, word))

"""Exponential, gamma and Poisson numbers from the old generator, by Ahrens and Dieter's methods."""

from __future__ import annotations

import math
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.random.legacy import CombinedNormal, single
from pyoctlike.library.random.poisson import log_probability

# The partial sums of log(2)^k / k!, to the seven digits that they were published with.
_SUMS = [
    single(f"{total:.7f}")
    for total in accumulate(math.log(2) ** k / math.factorial(k) for k in range(1, 12))
]


class CombinedShapes(CombinedNormal):
    """`one` gives a normal number, which the other methods build on."""

    def exponential(self) -> np.float32:
        """Method SA."""
        whole, u = single(0), self._uniform()
        while (u := u + u) < 1:
            whole += _SUMS[0]
        if (u := u - 1) <= _SUMS[0]:
            return whole + u
        least = self._uniform()
        for total in _SUMS[1:]:
            least = min(least, self._uniform())
            if u <= total:
                break
        return whole + least * _SUMS[0]

    def _laplace(self) -> tuple[np.float32, np.float32]:
        """An exponential number, and a uniform one in (-1, 1) for its sign."""
        return self.exponential(), 2 * self._uniform() - 1

    def _small_gamma(self, a: np.float32) -> np.float32:
        """Method GS."""
        b = 1 + single(0.3678794) * a
        while True:
            if (p := b * self._uniform()) < 1:
                x = single(math.exp(single(math.log(p)) / a))
                if self.exponential() >= x:
                    return x
            else:
                x = single(-math.log((b - p) / a))
                if self.exponential() >= (1 - a) * math.log(x):
                    return x

    def gamma(self, shape: float) -> float:
        """Method GD: the square of a nearly normal number."""
        if (a := single(shape)) < 1:
            return float(self._small_gamma(a))
        s = np.sqrt(a - single(0.5))
        s2, root = float(a) - 0.5, float(s)
        at_zero = s2 * math.log(s2) - s2 + math.log(2 * math.pi) / 2 - math.lgamma(a)
        if a > 1e3:
            at_zero = 1 / (24 * s2)

        def log_ratio(t: float) -> float:
            """Of the density to the normal one."""
            return at_zero - root * t + t * t / 4 + 2 * s2 * math.log1p(t / (2 * root))

        t = single(self.one())
        if t < 0:
            u = self._uniform()
            if not (s + t / 2 > 0 and math.log1p(-u) <= log_ratio(float(t))):
                middle, width, factor = map(single, _hat(float(a), root))
                while True:
                    e, u = self._laplace()
                    t = middle + np.copysign(width * e, u)
                    if t >= -0.7187449 and (q := log_ratio(float(t))) > 0:
                        if factor * abs(u) <= math.expm1(q) * math.exp(e - t * t / 2):
                            break
        return float((s + t / 2) ** 2)

    def poissons(self, mean: float, count: int) -> list[float]:
        # Octave first draws a number that it drops.
        self._poisson(mean + 1)
        return [self._poisson(mean) for _ in range(count)]

    def _small_poisson(self, mu: np.float32) -> int:
        """By inversion. A sum of singles may never reach a uniform number, so another is drawn."""
        while True:
            u, total = self._uniform(), (term := single(math.exp(-mu)))
            for k in range(36):
                if u <= total:
                    return k
                term = term * mu / (k + 1)
                total += term

    def _poisson(self, mean: float) -> float:
        """Method PD: a normal number rounded down, with its errors corrected."""
        if (mu := single(mean)) < 10:
            return self._small_poisson(mu)
        s = np.sqrt(mu)
        k = math.floor(mu + s * single(self.one()))
        if k >= math.floor(mu - single(1.1484)):
            return k
        if k >= 0:
            wanted, given = _probabilities(k, float(mu))
            if given * (1 - float(self._uniform())) <= wanted:
                return k
        while True:
            e, u = self._laplace()
            if (t := single(1.8) + np.copysign(e, u)) > -0.6744:
                wanted, given = _probabilities(k := math.floor(mu + s * t), float(mu))
                if 0.1069 / mu * abs(u) <= (wanted - given) * math.exp(e):
                    return k


def _hat(a: float, s: float) -> tuple[float, float, float]:
    """The middle, width and height of the Laplace density that covers what a normal one lacks."""
    if a <= 3.686:
        return 0.463 + s + 0.178 * (a - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s
    if a <= 13.022:
        return 1.654 + 0.0076 * (a - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    return 1.77, 0.75, 0.1515 / s


def _probabilities(k: int, mean: float) -> tuple[float, float]:
    """Of k under the Poisson distribution, and as a normal number rounded down."""
    low, high = (math.erfc((mean - edge) / math.sqrt(2 * mean)) for edge in (k, k + 1))
    return math.exp(log_probability(k, mean)), (high - low) / 2


class CombinedExponential(CombinedShapes):
    def one(self) -> float:
        return float(self.exponential())

    def many(self, count: int) -> NDArray[np.float64]:
        return np.array([self.one() for _ in range(count)])

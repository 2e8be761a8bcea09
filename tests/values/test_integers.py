"""64-bit integers against Python's fractions."""

import math
import operator
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import pyoctlike
from pyoctlike.octave import cumsum, idivide, isequal, mean, median
from pyoctlike.values import Matrix, operators

OPERATIONS = {"+": operator.add, "-": operator.sub, ".*": operator.mul, "./": operator.truediv}
CLASSES = pytest.mark.parametrize("dtype", [np.int64, np.uint64])


def integers(dtype, seed, count=300):
    draw, limits = random.Random(seed), np.iinfo(dtype)
    sizes = (2, 4, 8, 30, 50, 53, 54, 62, 63, 64)
    drawn = (draw.getrandbits(draw.choice(sizes)) * draw.choice((1, 1, -1)) for _ in range(count))
    return np.array([[min(max(each, limits.min), limits.max) for each in drawn]], dtype)


def doubles(seed, are_whole):
    draw = np.random.default_rng(seed)
    if are_whole:
        return integers(np.int64, seed).astype(float).clip(-(2.0**62), 2.0**62)
    scattered = draw.normal(size=200) * 10.0 ** draw.integers(-3, 21, 200)
    return draw.permutation(np.r_[scattered, draw.integers(-9, 9, 100) + 0.5])[None]


def half_away(number):
    return math.floor(abs(number) + Fraction(1, 2)) * (1 if number > 0 else -1)


def clamped(number, dtype):
    return min(max(number, np.iinfo(dtype).min), np.iinfo(dtype).max)


def pairs(a, b):
    return zip(map(Fraction, a[0].tolist()), map(Fraction, b[0].tolist()), strict=True)


@CLASSES
@pytest.mark.parametrize("symbol", OPERATIONS)
def test_arithmetic_is_the_true_result_rounded_and_clamped(symbol, dtype):
    x = integers(dtype, 1)
    for other in (integers(dtype, 2), doubles(3, True), doubles(4, False)):
        for a, b in ((x, other), (other, x)):
            b = np.where(b == 0, 1, b) if symbol == "./" else b
            expected = [clamped(half_away(OPERATIONS[symbol](*two)), dtype) for two in pairs(a, b)]
            together = operators.binary(symbol, Matrix.of(a), Matrix.of(b)).array
            assert together.dtype == dtype and together[0].tolist() == expected
            singly = (
                operators.binary(symbol, Matrix.of(a[:, k, None]), Matrix.of(b[:, k, None]))
                for k in range(100)
            )
            assert [each.array.item() for each in singly] == expected[:100]


@pytest.mark.parametrize("copies", [1, 20])
def test_division_by_zero_saturates(copies):
    x = Matrix.of(np.array([[5, -5, 0] * copies], np.int64))
    assert (x / 0).array[0].tolist() == [2**63 - 1, -(2**63), 0] * copies
    assert (x / -0.0).array[0].tolist() == [-(2**63), 2**63 - 1, 0] * copies


def test_a_difference_of_nearly_equal_numbers_keeps_its_last_bits():
    x = Matrix.of(np.array([[2**63 + 1, 2**64 - 1]], np.uint64))
    assert (x - 2.0**63).array.tolist() == [[1, 2**63 - 1]]
    assert (2.0**64 - x).array.tolist() == [[2**63 - 1, 1]]


@CLASSES
def test_powers_are_exact(dtype):
    bases = [base for base in range(-12, 13) if base >= np.iinfo(dtype).min]
    result = Matrix.of(np.array(bases, dtype)[:, None]) ** Matrix(list(range(70)))
    assert result.array.tolist() == [[clamped(a**b, dtype) for b in range(70)] for a in bases]


@CLASSES
def test_comparisons_with_the_nearest_double_are_exact(dtype):
    a = integers(dtype, 5)
    b = a.astype(float)
    for compare in (operator.lt, operator.eq, operator.ge):
        for x, y in ((a, b), (b, a)):
            expected = [compare(*two) for two in pairs(x, y)]
            assert compare(Matrix.of(x), Matrix.of(y)).array[0].tolist() == expected
    assert not isequal(Matrix.of(a), Matrix.of(b))


@CLASSES
def test_idivide_and_averages_are_exact(dtype):
    a, b = integers(dtype, 6), integers(dtype, 7) | 1
    for rule, rounded in (("floor", math.floor), ("ceil", math.ceil), ("round", half_away)):
        expected = [clamped(rounded(x / y), dtype) for x, y in pairs(a, b)]
        assert idivide(Matrix.of(a), Matrix.of(b), rule).array[0].tolist() == expected
    both = Matrix.of(np.vstack([a, b]))
    assert mean(both, "native").array[0].tolist() == [half_away(sum(x) / 2) for x in pairs(a, b)]
    middles = median(both).array[0].tolist()
    assert all(abs(m - sum(x) / 2) <= 0.5 for m, x in zip(middles, pairs(a, b), strict=True))
    sums = [clamped(x + y, dtype) for x, y in pairs(a, b)]
    assert cumsum(both, "native").array[1].tolist() == sums


def test_nothing_rests_on_a_float_wider_than_a_double():
    """Windows and Apple's processors have none."""
    sources = Path(pyoctlike.__file__).parent.rglob("*.py")
    assert not [path for path in sources if b"long" + b"double" in path.read_bytes()]

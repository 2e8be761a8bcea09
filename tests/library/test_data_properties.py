"""Seeded checks of the data functions against mathematics, and of their short cuts."""

import numpy as np
import pytest
import scipy.interpolate
import scipy.signal

from pyoctlike.library.data import sets
from pyoctlike.library.data.sorting import sortrows
from pyoctlike.library.polynomials.piecewise import pchip, spline
from pyoctlike.library.signal import recursion
from pyoctlike.library.signal.filters import convn
from pyoctlike.library.signal.fourier import fftn, ifftn
from pyoctlike.runtime.table import find_builtin
from pyoctlike.values import Matrix, OctaveError

pytestmark = pytest.mark.parametrize("seed", range(8))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("union", set.union),
        ("intersect", set.intersection),
        ("setdiff", set.difference),
        ("setxor", set.symmetric_difference),
    ],
)
@pytest.mark.parametrize("length", [5, 200])
def test_set_operations_agree_with_python(seed, name, expected, length):
    a, b = np.random.default_rng(seed).integers(0, 2 * length, (2, length)).tolist()
    found = getattr(sets, name)(Matrix(a), Matrix(b))
    assert found.array.ravel().tolist() == sorted(expected(set(a), set(b)))


def test_sortrows_orders_as_tuples_do(seed):
    table = np.random.default_rng(seed).integers(0, 3, (30, 3)).tolist()
    expected = sorted(table, key=lambda row: (-row[2], row[0]))
    assert sortrows(table, [-3, 1]).array.tolist() == expected


@pytest.mark.parametrize("part", ["full", "valid"])
def test_convn_is_convolution(seed, part):
    chance = np.random.default_rng(seed)
    data, kernel = chance.random(chance.integers(4, 8, 3)), chance.random(chance.integers(1, 4, 3))
    expected = scipy.signal.convolve(data, kernel, part, "direct")
    np.testing.assert_allclose(convn(data, kernel, part).array, expected, rtol=1e-13)


def test_real_data_comes_back_real_from_its_spectrum(seed):
    chance = np.random.default_rng(seed)
    data = chance.random(chance.integers(2, 9, 3))
    spectrum = fftn(data)
    np.testing.assert_allclose(spectrum.array, np.fft.fftn(data), atol=1e-12)
    assert ifftn(spectrum).array.dtype == float
    np.testing.assert_allclose(ifftn(spectrum).array, data, atol=1e-14)


@pytest.mark.parametrize("finds_routine", [True, False])
def test_filtering_in_two_parts_is_filtering_the_whole(seed, finds_routine, monkeypatch):
    monkeypatch.setattr(recursion, "_recursion", recursion._recursion.__wrapped__)
    if not finds_routine:
        monkeypatch.setattr(recursion, "find_spec", lambda _: None)
    assert (recursion._recursion() is scipy.signal.lfilter) != finds_routine
    chance = np.random.default_rng(seed)
    b, a, x = chance.random(4), np.array([2, 0.5, 0.1]), chance.random(40)
    head, state = recursion.filtered(b, a, x[:15])
    tail, _ = recursion.filtered(b, a, x[15:], state)
    np.testing.assert_allclose(np.append(head, tail), scipy.signal.lfilter(b, a, x), rtol=1e-13)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(spline, scipy.interpolate.CubicSpline), (pchip, scipy.interpolate.PchipInterpolator)],
)
def test_cubics_agree_with_scipy(seed, ours, theirs):
    chance = np.random.default_rng(seed)
    x, y = (chance.random(3 + seed) + 0.2).cumsum(), chance.normal(size=3 + seed)
    at = np.linspace(x[0], x[-1], 25)
    found = ours(Matrix(x), Matrix(y), Matrix(at)).array.ravel()
    np.testing.assert_allclose(found, theirs(x, y)(at), atol=1e-12)


def test_odd_arguments_give_a_result_or_an_octave_error(seed):
    chance = np.random.default_rng(seed)
    odd = [0, 2, -1, np.nan, 1j, "ab", ("a", 1), [1, np.nan, 3], np.ones((2, 3, 2)), Matrix()]
    names = "sum max sort find unique setdiff mean var accumarray polygcd interp1 filter fft"
    for name in names.split():
        for count in (1, 2, 3) * 4:
            arguments = [odd[at] for at in chance.integers(0, len(odd), count)]
            try:
                assert find_builtin(name)(*arguments) is not None
            except OctaveError as error:
                assert error.message

"""The routes that only large inputs take, against plain NumPy and Python."""

import numpy as np
import pytest

from pyoctlike import octave
from pyoctlike.library.data.ordering import stable_order
from pyoctlike.values import Cell


def found(flags):
    return np.flatnonzero(np.asarray(flags)).tolist()


def test_a_search_of_a_cell_sees_each_write():
    words = Cell([f"w{n}" for n in range(200)])
    assert found(octave.strcmp(words, "w5")) == [5]
    words.at[8] = "w5"
    assert found(octave.strcmp(words, "w5")) == [5, 7]
    before = words.copy()
    for length in range(201, 210):
        words.at[length] = "w5"
        assert found(octave.strcmp(words, "w5")) == [5, 7, *range(200, length)]
    assert found(octave.strcmp(before, "w5")) == [5, 7]
    assert found(octave.strncmpi(before, "W19", 3)) == [19, *range(190, 200)]


@pytest.mark.parametrize("odd_one", [3, -0.0, 0.5, 1e-30, -70_000, 65_535, np.inf, np.nan])
@pytest.mark.parametrize("place", [0, 1234])
def test_whole_numbers_sort_stably_whatever_is_among_them(odd_one, place):
    keys = np.random.default_rng(1).integers(0, 50, 3000).astype(float)
    keys[place] = odd_one
    with np.errstate(all="ignore"):
        assert (stable_order(keys, 0) == keys.argsort(kind="stable")).all()


def test_a_complex_sum_adds_from_first_to_last():
    terms = np.random.default_rng(2).normal(size=(2000, 2)).view(complex)
    assert complex(octave.sum(terms)) == np.cumsum(terms)[-1]


def test_any_looks_past_a_first_slice_of_nan():
    table = np.zeros((200, 100))
    table[0], table[-1, 7] = np.nan, 1
    assert found(octave.any(table)) == [7]

"""A sparse matrix behaves as the full one does, and stays sparse."""

import numpy as np
import pytest
import scipy.sparse

from pyoctlike.values import Matrix, Sparse, full_value, operators, to_python, wrap


def pair(random, shape=(5, 4)):
    dense = random.integers(-2, 3, shape) * (random.random(shape) < 0.5) * 1.0
    return wrap(scipy.sparse.csr_array(dense)), Matrix(dense)


def index(random, length):
    kind = random.integers(4)
    if kind == 0:
        return slice(None)
    if kind == 1:
        return int(random.integers(1, length + 1))
    if kind == 2:
        return Matrix(random.random(length) < 0.5)
    return Matrix(random.integers(1, length + 1, 3))


def key(random):
    return index(random, 20) if random.random() < 0.3 else (index(random, 5), index(random, 4))


def assert_same(stored, full):
    np.testing.assert_array_equal(full_value(stored).array, full.array, strict=True)
    if isinstance(stored, Sparse):
        stored.array.check_format()
        assert stored.array.data.all()
        assert (np.diff(stored.array.tocoo().col * 100 + stored.array.indices) > 0).all()


def test_reading_and_writing_agree_with_full_matrices():
    random = np.random.default_rng(1)
    for _ in range(300):
        stored, full = pair(random)
        place = key(random)
        assert_same(stored[place], full[place])
        before, untouched = stored.copy(), full.copy()
        new_stored, new_full = pair(random, full[place].shape if random.random() < 0.6 else (1, 1))
        stored[place], full[place] = new_stored, new_full
        assert_same(stored, full)
        assert_same(before, untouched)


@pytest.mark.parametrize("symbol", ["+", "-", ".*", "./", "==", "!=", "<", ">=", "&", "|"])
def test_operators_agree_with_full_matrices(symbol):
    random = np.random.default_rng(2)
    for _ in range(5):
        (a, full_a), (b, full_b) = pair(random), pair(random)
        expected = operators.binary(symbol, full_a, full_b)
        for left, right in ((a, b), (a, full_b), (full_a, b)):
            assert_same(operators.binary(symbol, left, right), expected)


def test_a_scipy_matrix_is_copied_both_ways():
    original = scipy.sparse.eye_array(3, format="csc")
    value = wrap(original)
    original.data[:] = 5
    to_python(value).data[:] = 7
    assert value.array.toarray().tolist() == np.eye(3).tolist()

"""`\\` and the inverse, on each kind of matrix and on both sides of the size where they split."""

import numpy as np
import pytest

from pyoctlike.values import Matrix, linear
from pyoctlike.values.errors import diagnostics

KINDS = {
    "general": lambda a: a,
    "upper": np.triu,
    "lower": np.tril,
    "positive definite": lambda a: (a @ a.T.conj() + (a @ a.T.conj()).T.conj()) / 2,
    "indefinite": lambda a: (
        (a + a.T.conj()) * np.where(np.eye(len(a)), (-1) ** np.arange(len(a)), 1)
    ),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("order", [3, 101])
@pytest.mark.parametrize("unit", [1, 1j])
def test_solutions_and_inverses_satisfy_their_equations(kind, order, unit):
    real, other = np.random.default_rng(order).normal(size=(2, order, order))
    a = KINDS[kind](real + unit * other + 40 * np.eye(order))
    b = other[:, :1].astype(a.dtype)
    np.testing.assert_allclose(a @ linear.solve(a, b), b, atol=1e-12)
    np.testing.assert_allclose(a @ linear.inverse(a)[0], np.eye(order), atol=1e-12)


def test_a_large_nearly_singular_system_warns():
    a = np.random.default_rng(0).normal(size=(80, 80))
    a[:, 0] *= 1e-18
    diagnostics().last_warning = ("", "")
    linear.solve(a, np.ones((80, 1)))
    assert diagnostics().last_warning[1] == "Octave:nearly-singular-matrix"


@pytest.mark.parametrize("shape", [(2, 2), (12, 9), (47, 300), (130, 65)])
def test_a_gram_matrix_is_exactly_symmetric(shape):
    x = np.random.default_rng(1).integers(-9, 9, shape) / 7
    for array in (x, np.asfortranarray(x)):
        X = Matrix.of(array)
        for found, expected in ((X.H @ X, "ki,kj->ij"), (X @ X.H, "ik,jk->ij")):
            assert (found.array == found.array.T).all()
            np.testing.assert_allclose(found.array, np.einsum(expected, x, x), atol=1e-12)

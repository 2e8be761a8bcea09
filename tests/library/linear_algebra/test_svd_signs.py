"""The quick decomposition gives the vectors of LAPACK's gesvd, which Octave calls."""

import numpy as np
import pytest
from scipy.linalg import svd

from pyoctlike.library.linear_algebra.svd_signs import quick_decomposition


@pytest.mark.parametrize("shape", [(40, 40), (50, 40), (40, 50), (90, 40), (40, 90)])
@pytest.mark.parametrize("full", [True, False])
def test_the_vectors_are_those_of_qr_iteration(shape, full):
    a = np.random.default_rng(3).normal(size=shape)
    expected = svd(a, full, lapack_driver="gesvd")
    for ours, theirs in zip(quick_decomposition(a, full), expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-10)


def test_equal_singular_values_are_left_to_qr_iteration():
    orthogonal = np.linalg.qr(np.random.default_rng(4).normal(size=(40, 40)))[0]
    assert quick_decomposition(orthogonal, True) is None

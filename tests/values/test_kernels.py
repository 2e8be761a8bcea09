from functools import partial

import numpy as np
import pytest

from pyoctlike.values import kernels

PAIRS = [
    (kernels.inv, np.linalg.inv),
    (kernels.det, np.linalg.det),
    (kernels.cholesky_lower, np.linalg.cholesky),
    (kernels.cholesky_upper, partial(np.linalg.cholesky, upper=True)),
    (kernels.eigvalsh_upper, partial(np.linalg.eigvalsh, UPLO="U")),
    (kernels.eigh_upper, partial(np.linalg.eigh, UPLO="U")),
    (kernels.singular_values, partial(np.linalg.svd, compute_uv=False)),
    (kernels.full_svd, np.linalg.svd),
    (lambda a: kernels.solve(a, a[:, :2] + 1j), lambda a: np.linalg.solve(a, a[:, :2] + 1j)),
]


def parts(result):
    each = result if isinstance(result, tuple) else (result,)
    return [(part.dtype, part.shape, part.tobytes()) for part in each]


@pytest.mark.parametrize(("ours", "numpys"), PAIRS)
@pytest.mark.parametrize("dtype", "dfD")
def test_results_are_numpys_bit_for_bit(ours, numpys, dtype):
    generator = np.random.default_rng(1)
    for order in (0, 1, 2, 7, 40):
        a = (generator.random((order, order)) / 40 + np.eye(order)).astype(dtype)
        assert parts(ours(a)) == parts(numpys(a))


@pytest.mark.parametrize(
    "call", [kernels.inv, kernels.cholesky_lower, lambda a: kernels.solve(a, a)]
)
def test_a_failure_is_raised(call):
    with np.errstate(all="ignore"), pytest.raises(np.linalg.LinAlgError):
        call(np.ones((3, 3)))

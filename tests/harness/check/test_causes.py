import numpy as np
import pytest

from pyoctlike.harness.check.causes import likely_cause

MISTAKES = {
    "transposed": lambda A: A.T,
    "reshaped by rows": lambda A: A.ravel("F").reshape(A.shape),
    "index off by one": lambda A: A[1:],
    "a constant factor": lambda A: 1.0001 * A,
    "N against N - 1": lambda A: A * np.sqrt(1 - 1 / len(A)),
    "single precision": lambda A: A.astype(np.float32),
}


def matrices():
    generator = np.random.default_rng(0)
    for _ in range(30):
        rows = generator.integers(3, 8)
        yield generator.normal(size=(rows, rows + generator.integers(1, 4)))


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_named_for_any_matrix(cause):
    assert all(likely_cause(A, MISTAKES[cause](A), {}).startswith(cause) for A in matrices())


def test_other_errors_get_no_cause():
    for A in matrices():
        context = {"A": A, "lambda": np.ones((1, 1))}
        assert likely_cause(A, A + 0.01 * np.sin(A), context) == ""
        assert likely_cause(A[:1, :1], A[:1, 1:2], context) == ""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyoctlike.optimize.model import QuadraticModel


@pytest.mark.parametrize("size", [1, 5, 150])
def test_the_factors_follow_the_damped_bfgs_formula(size):
    random = np.random.default_rng(size)
    model, B = QuadraticModel(size), np.eye(size)
    for _ in range(6):
        p, y = random.standard_normal((2, size))
        q = p @ B @ p
        weight = 0.8 / max(1 - p @ y / q, 0.8)
        u = weight * y + (1 - weight) * B @ p
        B = B + np.outer(u, u) / (p @ u) - np.outer(B @ p, B @ p) / q
        model.update(p, y, np.zeros(size))
    assert_allclose(model.hessian(), B, atol=1e-10)

    gradient, scale = random.standard_normal(size), random.uniform(1, 3, size)
    newton = model.dogleg(gradient, scale, np.inf)
    assert_allclose(B @ newton, -gradient, atol=1e-9)
    for radius in np.linalg.norm(scale * newton) * np.array([1e-6, 0.5, 0.99]):
        step = model.dogleg(gradient, scale, radius)
        assert np.linalg.norm(scale * step) == pytest.approx(radius)
        assert model.predicted_change(gradient, step) < 0


@pytest.mark.parametrize(("step", "gradient"), [(0, 1), (1, np.nan), (1, np.inf)])
def test_a_failed_update_resets_the_model(step, gradient):
    model = QuadraticModel(2)
    model.update(np.ones(2), np.full(2, 3.0), np.zeros(2))
    model.update(np.full(2, float(step)), np.full(2, float(gradient)), np.zeros(2))
    assert_array_equal(model.hessian(), np.eye(2))

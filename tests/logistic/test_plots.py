import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal

from pyoctlike import mapFeature, plotData, plotDecisionBoundary

POINTS = np.array([[-2, -2], [2, 2], [0, 0.5]])
Y = [0, 0, 1]


def boundary(theta, degree):
    axes = plotDecisionBoundary(theta, mapFeature(*POINTS.T, degree), Y, ax=Figure().subplots())
    return axes.lines[-1].get_xydata()


def test_each_class_has_its_marker():
    positive, negative = plotData(POINTS, Y, ax=Figure().subplots()).lines
    assert (positive.get_marker(), negative.get_marker()) == ("+", "o")
    assert_array_equal(positive.get_xydata(), POINTS[2:])
    assert_array_equal(negative.get_xydata(), POINTS[:2])


@pytest.mark.parametrize("theta", [[-1, 1, 1], [-1, 1, 0], [1, 0, 1]])
def test_a_straight_boundary_crosses_the_plot(theta):
    points = boundary(theta, 1)
    assert np.ptp(points, axis=0).max() > 3
    assert_allclose(points @ theta[1:], -theta[0])


def test_a_polynomial_boundary():
    points = boundary([-1, 0, 0, 1, 0, 1], 2)
    assert_allclose(np.ptp(points, axis=0), 2, atol=1e-3)
    assert_allclose(np.hypot(*points.T), 1, atol=1e-3)


def test_a_boundary_outside_the_plot_is_not_drawn():
    assert boundary([100, 1, 1], 1).size == 0


@pytest.mark.parametrize("columns", [2, 4, 6])
def test_other_features_are_refused(columns):
    X = np.random.default_rng(0).random((3, columns))
    with pytest.raises(ValueError, match="cannot be drawn"):
        plotDecisionBoundary(np.ones(columns), X, Y)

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


@pytest.mark.parametrize(
    ("theta", "powers"),
    [([-1, 0, 0, 1, 1], [(2, 0), (0, 2)]), ([-1, 0, 0, 1, 0, 1], [(0, 2), (3, 1), (2, 0)])],
)
def test_the_unit_circle_from_any_powers(theta, powers):
    x1, x2 = np.random.default_rng(0).uniform(-2, 2, (2, 30))
    X = np.column_stack([x1**0, x1, x2, *(x1**a * x2**b for a, b in powers)])
    axes = plotDecisionBoundary(theta, X, np.hypot(x1, x2) >= 1, ax=Figure().subplots())
    points = axes.lines[-1].get_xydata()
    assert_allclose(np.ptp(points, axis=0), 2, atol=1e-3)
    assert_allclose(np.hypot(*points.T), 1, atol=1e-3)


def test_one_feature_is_plotted_against_its_label():
    x = np.arange(10.0)
    X = np.column_stack([x**0, x])
    axes = plotDecisionBoundary([-9, 2], X, x >= 5, ax=Figure().subplots())
    positive, _, curve, threshold = (line.get_xydata() for line in axes.lines)
    assert_array_equal(positive, [[each, 1] for each in range(5, 10)])
    assert_allclose(curve[:, 1], 1 / (1 + np.exp(9 - 2 * curve[:, 0])))
    assert_allclose(threshold[:, 0], 4.5)
    assert plotData([3, 4], [0, 1], ax=Figure().subplots()).lines[0].get_xdata() == [4]


@pytest.mark.parametrize("X", [POINTS, mapFeature(*POINTS.T, 1)], ids=["bare", "with ones"])
def test_each_of_three_classes_has_its_marker_and_its_line(X):
    thetas = np.array([[-1, -1, -1], [-2, 1, 1], [0.5, -1, 1]])
    lines = plotDecisionBoundary(thetas, X, [1, 2, 3], ax=Figure().subplots()).lines
    assert len({line.get_marker() for line in lines[:3]}) == 3
    assert_array_equal(np.vstack([line.get_xydata() for line in lines[:3]]), POINTS)
    for theta, line in zip(thetas, lines[3:], strict=True):
        assert len(line.get_xydata()) > 1
        assert_allclose(line.get_xydata() @ theta[1:], -theta[0])
    assert len(plotData(POINTS, [0, 1, 2], ax=Figure().subplots()).lines) == 3

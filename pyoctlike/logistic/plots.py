"""The course's plots of two-class data, on matplotlib."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.logistic import data
from pyoctlike.logistic.features import mapFeature
from pyoctlike.optimize.arithmetic import Array
from pyoctlike.optimize.inputs import require_finite

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GRID_POINTS = 200


def plotData(X: ArrayLike, y: ArrayLike, *, ax: "Axes | None" = None) -> "Axes":
    """Plot X's two columns, + where y is 1 and o where it is 0, on `ax` or on a new figure."""
    examples = data.examples(X, features=2)
    if examples.shape[1] != 2:
        raise ValueError(
            f"X must have 2 columns, without the column of ones, but has {examples.shape[1]}"
        )
    require_finite(examples, "X")
    positive = data.binary_labels(y, examples) >= 0.5
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots()
    ax.plot(*examples[positive].T, "k+", markersize=7, markeredgewidth=2, label="y = 1")
    ax.plot(*examples[~positive].T, "ko", markersize=7, markerfacecolor="yellow", label="y = 0")
    ax.margins(y=0.15)  # room for the legend, clear of the points
    _legend(ax)
    return ax


def plotDecisionBoundary(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, *, ax: "Axes | None" = None
) -> "Axes":
    """Plot the data and the curve where Xθ = 0. X is [1, x1, x2], or the result of mapFeature."""
    weights, _ = data.finite_vector(theta, "theta")
    examples = data.examples_for(weights, X)
    degree = _polynomial_degree(examples)
    ax = plotData(examples[:, 1:3], y, ax=ax)
    limits = ax.get_xlim(), ax.get_ylim()
    lines = _zero_contour(weights, degree, *limits)
    ax.plot(*lines.T, color="tab:blue", linewidth=2, label="Decision boundary")
    ax.set(xlim=limits[0], ylim=limits[1])
    _legend(ax)
    return ax


def _legend(ax: "Axes") -> None:
    ax.legend(loc="upper center", ncols=3)


def _polynomial_degree(X: data.Examples) -> int:
    """The degree at which mapFeature gives X. Of other features, no boundary can be drawn."""
    require_finite(X, "X")
    degree = (math.isqrt(8 * X.shape[1] + 1) - 3) // 2
    if degree >= 1:
        expected = mapFeature(X[:, 1], X[:, 2], degree)
        if expected.shape == X.shape and np.allclose(X, expected, rtol=1e-4, atol=1e-6):
            return degree
    raise ValueError(
        f"the {X.shape[1]} columns of X are neither [1, x1, x2] nor mapFeature(x1, x2, degree), "
        "so the boundary cannot be drawn in the plane"
    )


def _zero_contour(
    theta: Array, degree: int, x_limits: tuple[float, float], y_limits: tuple[float, float]
) -> Array:
    """The points of the boundary within the limits, with a row of NaN between its pieces."""
    from contourpy import contour_generator

    u, v = np.meshgrid(np.linspace(*x_limits, _GRID_POINTS), np.linspace(*y_limits, _GRID_POINTS))
    scores = (mapFeature(u.ravel(), v.ravel(), degree) @ theta).reshape(u.shape)
    (points,) = contour_generator(u, v, scores, line_type="ChunkCombinedNan").lines(0)[0]
    return np.empty((0, 2)) if points is None else np.asarray(points, dtype=float)

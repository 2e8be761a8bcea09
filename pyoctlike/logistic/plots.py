"""The course's plots of classified data, on matplotlib."""

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.logistic import data
from pyoctlike.logistic.cost import sigmoid
from pyoctlike.optimize.arithmetic import Array
from pyoctlike.optimize.inputs import float_array, require_finite

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The exponents of x1 and x2 in a column of X.
Powers = tuple[int, int]

_GRID_POINTS = 200
_LEAST_SEARCHED_DEGREE = 12
_CLASS_MARKERS = "+o^sxDv*"
_LEGEND_COLUMNS = 4


def plotData(X: ArrayLike, y: ArrayLike, *, ax: "Axes | None" = None) -> "Axes":
    """Plot X's two columns, or its one column against y, on `ax` or on a new figure.

    The markers are + where y is 1 and o where it is 0, or one for each of several classes.
    """
    examples = data.examples(X, features=2 if np.size(y) == 1 else None)
    if examples.shape[1] not in (1, 2):
        raise ValueError(
            f"X must have 1 or 2 columns, without the column of ones, but has {examples.shape[1]}"
        )
    require_finite(examples, "X")
    labels = data.labels(y, examples)
    if ((labels >= 0) & (labels <= 1)).all():
        return _plot_points(examples, labels, None, ax)
    data.require_whole(labels)
    return _plot_points(examples, labels, np.unique(labels).tolist(), ax)


def _plot_points(
    X: data.Examples, y: Array, classes: Sequence[float] | None, ax: "Axes | None"
) -> "Axes":
    if ax is None:
        import matplotlib.pyplot as plt

        _, ax = plt.subplots()
    points = X if X.shape[1] == 2 else np.column_stack([X, y])
    if classes is None:
        ax.plot(*points[y >= 0.5].T, "k+", markersize=7, markeredgewidth=2, label="y = 1")
        ax.plot(*points[y < 0.5].T, "ko", markersize=7, markerfacecolor="yellow", label="y = 0")
    for at, (label, marker) in enumerate(zip(classes or (), cycle(_CLASS_MARKERS))):
        ax.plot(*points[y == label].T, marker, color=f"C{at}", mew=1.5, label=f"y = {label:g}")
    if X.shape[1] == 1:
        ax.set_yticks(classes or [0, 0.5, 1])
    ax.margins(y=0.15)  # room for the legend, clear of the points
    _legend(ax)
    return ax


def plotDecisionBoundary(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, *, ax: "Axes | None" = None
) -> "Axes":
    """Plot the data and where Xθ = 0. X is [1, x], or [1, x1, x2] and products of their powers.

    With a row of `theta` for each class, as from `oneVsAll`, X may lack its column of ones. Each
    class then gets its own boundary, and the region where it is predicted is shaded.
    """
    thetas, examples = _classifiers(theta, X)
    powers = _powers_of(examples)
    features = examples[:, 1:3]
    if len(thetas) == 1:
        ax = _plot_points(features, data.binary_labels(y, examples), None, ax)
    else:
        labels = data.class_labels(y, examples, len(thetas))
        ax = _plot_points(features, labels, range(1, len(thetas) + 1), ax)
    limits = ax.get_xlim(), ax.get_ylim()
    u, v = np.meshgrid(*(np.linspace(*each, _GRID_POINTS) for each in limits))
    scores = np.tensordot(thetas, [u**first * v**second for first, second in powers], 1)
    if len(thetas) == 1:
        if features.shape[1] == 1:
            ax.plot(u[0], sigmoid(scores[0, 0]), color="tab:orange", label="P(y = 1)")
        boundary = _zero_contour(u, v, scores[0])
        ax.plot(*boundary.T, color="tab:blue", linewidth=2, label="Decision boundary")
    else:
        for at, own in enumerate(scores):
            lead = own - np.delete(scores, at, axis=0).max(axis=0)
            if lead.max() > 0:
                ax.contourf(u, v, lead, [0, np.inf], colors=f"C{at}", alpha=0.12)
            ax.plot(*_zero_contour(u, v, own).T, "--", color=f"C{at}")
    ax.set(xlim=limits[0], ylim=limits[1])
    _legend(ax)
    return ax


def _legend(ax: "Axes") -> None:
    ax.legend(
        loc="upper center",
        ncols=_LEGEND_COLUMNS,
        columnspacing=1,
        handletextpad=0.4,
        handlelength=1.3,
    )


def _classifiers(theta: ArrayLike, X: ArrayLike) -> tuple[Array, Array]:
    """A row of weights for each classifier, and X with its column of ones."""
    thetas = float_array(theta, "theta")
    if thetas.ndim == 2 and min(thetas.shape) > 1:
        require_finite(thetas, "theta")
        X = data.examples(X)
        if X.shape[1] == thetas.shape[1] - 1:
            X = np.column_stack([np.ones(len(X)), X])
    else:
        thetas = data.finite_vector(thetas, "theta")[0][None]
    examples = data.examples_for(thetas[0], X)
    require_finite(examples, "X")
    return thetas, examples.astype(float, copy=False)


def _powers_of(X: Array) -> list[Powers]:
    """What each column of X is made of. Of other features, no boundary can be drawn."""
    count = X.shape[1]

    def fits(column: int, powers: Powers) -> bool:
        made = X[:, 1] ** powers[0] * X[:, min(2, count - 1)] ** powers[1]
        return np.allclose(X[:, column], made, rtol=1e-4, atol=1e-6 * min(1, abs(made).max()))

    degrees = range(max(_LEAST_SEARCHED_DEGREE, count) + 1)
    # In mapFeature's order, and then without the mixed terms, as in [1, x1, x2, x1², x2²].
    terms = [(degree - second, second) for degree in degrees for second in range(degree + 1)]
    if count > 1 and len(X):
        with np.errstate(all="ignore"):
            for usual in (terms[:count], [each for each in terms if 0 in each][:count]):
                if all(map(fits, range(count), usual)):
                    return usual
            found = [[each for each in terms if fits(at, each)] for at in range(3, count)]
        if fits(0, (0, 0)) and all(len(each) == 1 for each in found):
            return [*terms[:3], *(each[0] for each in found)]
    raise ValueError(
        f"the {count} columns of X are not [1, x], or [1, x1, x2] and then products of their "
        "powers that the data tell apart, so the boundary cannot be drawn"
    )


def _zero_contour(u: Array, v: Array, scores: Array) -> Array:
    """The points of the boundary within the grid, with a row of NaN between its pieces."""
    from contourpy import contour_generator

    (points,) = contour_generator(u, v, scores, line_type="ChunkCombinedNan").lines(0)[0]
    return np.empty((0, 2)) if points is None else np.asarray(points, dtype=float)

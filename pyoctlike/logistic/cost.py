"""The sigmoid, and the logistic cost with its gradient."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.logistic import data
from pyoctlike.optimize.arithmetic import Array, inner, silently
from pyoctlike.optimize.inputs import float_array, require_finite


@silently
def sigmoid(z: ArrayLike) -> Any:
    """1 / (1 + exp(-z)), element by element."""
    return 1 / (1 + np.exp(-float_array(z, "z")))


def costFunction(
    theta: ArrayLike, X: ArrayLike | None = None, y: ArrayLike | None = None
) -> tuple[float, Array]:
    """The logistic cost and its gradient; without X and y, the example Σ(θ − 5)²."""
    if X is not None and y is not None:
        return costSlope(theta, X, y, 0)
    if X is not None or y is not None:
        raise TypeError("costFunction takes theta alone, or theta, X and y")
    distance = float_array(theta, "theta") - 5
    if distance.size != 2:
        raise ValueError(
            f"without X and y, costFunction is the (θ − 5)² example, where theta has 2 values, "
            f"not {distance.size}"
        )
    return float(np.sum(distance**2)), 2 * distance


def costSlope(theta: ArrayLike, X: ArrayLike, y: ArrayLike, lambda_: float) -> tuple[float, Array]:
    """The regularised logistic cost, and its gradient in the shape of theta.

    X includes its column of ones, and the penalty spares the first value of theta.
    """
    weights, shape = data.vector(theta, "theta")
    examples = data.examples_for(weights, X)
    labels = data.binary_labels(y, examples)
    cost, gradient = cost_and_gradient(weights, examples, labels, data.penalty_weight(lambda_))
    return cost, gradient.reshape(shape)


costFunctionReg = lrCostFunction = costSlope


@silently
def cost_and_gradient(
    theta: Array, X: data.Examples, y: Array, lambda_: float
) -> tuple[float, Array]:
    """costSlope on flat vectors of the right sizes."""
    cost, gradient = penalty(theta, lambda_)
    for rows, block in data.row_blocks(X):
        loss, residuals = log_loss(block @ theta, y[rows])
        cost += loss
        gradient += residuals @ block
    # A NaN or Inf in X always reaches the results, so clean data needs no pass of its own.
    if not math.isfinite(cost + gradient.sum()):
        require_finite(X, "X")
    return cost / y.size, gradient / y.size


def penalty(theta: Array, lambda_: float) -> tuple[float, Array]:
    """The regulariser's part of the summed cost, and of its gradient."""
    gradient = lambda_ * theta
    gradient[:1] = 0
    return inner(gradient, theta) / 2, gradient


def log_loss(scores: Array, y: Array) -> tuple[float, Array]:
    """The summed cost of the scores Xθ, and the residuals h − y. Both are exact when h saturates.

    With e = exp(−|z|), the class that the sign of z predicts costs log(1 + e), and the other |z|
    more. This is the inner loop of all training, so it reuses its arrays.
    """
    e = np.abs(scores)
    np.exp(np.negative(e, out=e), out=e)
    residuals = ~np.signbit(scores) - y
    work = np.log1p(e)
    loss = float(work.sum()) + inner(residuals, scores)
    e /= np.add(e, 1, out=work)
    residuals -= np.copysign(e, scores, out=e)
    return loss, residuals

"""Two classes: gradient descent, and prediction."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyoctlike.logistic import data
from pyoctlike.logistic.cost import cost_and_gradient, sigmoid
from pyoctlike.optimize.api import history_like
from pyoctlike.optimize.arithmetic import Array, silently
from pyoctlike.optimize.inputs import real_number, require_finite


@silently
def gradientDescent(
    X: ArrayLike, y: ArrayLike, theta: ArrayLike, alpha: float, num_iters: int, lambda_: float = 0
) -> tuple[Array, Array]:
    """Take `num_iters` steps of rate `alpha` down costSlope. Gives theta and each step's cost."""
    weights, shape = data.finite_vector(theta, "theta")
    examples = data.examples_for(weights, X)
    labels = data.binary_labels(y, examples)
    lambda_ = data.penalty_weight(lambda_)
    alpha = real_number(alpha, "alpha")
    if not 0 <= alpha < math.inf:
        raise ValueError(f"alpha must be finite and not negative, but is {alpha:g}")
    history = np.empty(data.whole_number(num_iters, "num_iters", least=0))

    weights = weights.copy()
    _, gradient = cost_and_gradient(weights, examples, labels, lambda_)
    for iteration in range(history.size):
        weights -= alpha * gradient
        history[iteration], gradient = cost_and_gradient(weights, examples, labels, lambda_)
    return weights.reshape(shape), history_like(history, shape)


def predict(theta: ArrayLike, X: ArrayLike) -> NDArray[np.int_]:
    """1 for each row of X where sigmoid(Xθ) ≥ 0.5, else 0: a column, or flat if theta is flat."""
    weights, shape = data.finite_vector(theta, "theta")
    examples = data.examples_for(weights, X)
    require_finite(examples, "X")
    labels = np.empty(len(examples), dtype=int)
    for rows, block in data.row_blocks(examples):
        labels[rows] = sigmoid(block @ weights) >= 0.5
    return labels[:, None] if len(shape) > 1 else labels

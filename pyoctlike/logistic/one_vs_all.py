"""Many classes: one logistic classifier for each, trained side by side."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyoctlike.logistic import data
from pyoctlike.logistic.cost import log_loss, penalty
from pyoctlike.optimize.api import Options
from pyoctlike.optimize.arithmetic import Array, inner, silently
from pyoctlike.optimize.conjugate_gradients import Budget, ConjugateGradients
from pyoctlike.optimize.inputs import float_array, fmincg_budget, require_finite

# Classes train in groups whose working arrays take a quarter of X's memory, or else this much.
_WORKING_BYTES = 2**26


def oneVsAll(
    X: ArrayLike, y: ArrayLike, num_labels: int, lambda_: float, options: Options = None
) -> Array:
    """Train a classifier for each label 1..num_labels, by fmincg on costSlope from zero.

    X comes without a column of ones. Row c − 1 of the result is theta for label c, intercept first.
    Each class gets 50 line searches, unless `options` has a MaxIter.
    """
    examples = data.examples(X)
    classes = data.whole_number(num_labels, "num_labels", least=1)
    labels = data.class_labels(y, examples, classes)
    lambda_ = data.penalty_weight(lambda_)
    budget = fmincg_budget(options, "oneVsAll", Budget(50))
    require_finite(examples, "X")
    if examples.size * 8 <= _WORKING_BYTES:
        examples = examples.astype(float, copy=False)

    spare_bytes = max(_WORKING_BYTES, examples.nbytes // 4)
    group = max(1, spare_bytes // (_Classifier.BYTES_A_ROW * labels.size))
    groups = np.array_split(np.arange(1, classes + 1), math.ceil(classes / group))
    return np.vstack([_train(examples, labels == c[:, None], lambda_, budget) for c in groups])


def predictOneVsAll(all_theta: ArrayLike, X: ArrayLike) -> NDArray[np.int_]:
    """The likeliest label, from 1, for each row of X, as a flat array."""
    thetas = float_array(all_theta, "all_theta")
    if thetas.ndim != 2 or thetas.size == 0:
        raise ValueError(f"all_theta must have one row a class, but has shape {thetas.shape}")
    features = thetas.shape[1] - 1
    examples = data.examples(X, features)
    if examples.shape[1] != features:
        raise ValueError(
            f"all_theta is for {features} features and an intercept, but X has "
            f"{examples.shape[1]} columns (X needs no column of ones)"
        )
    require_finite(thetas, "all_theta")
    require_finite(examples, "X")
    labels = np.empty(len(examples), dtype=int)
    for rows, block in data.row_blocks(examples):
        labels[rows] = _scores(thetas, block).argmax(axis=0) + 1
    return labels


def _scores(thetas: Array, block: Array, out: Array | None = None) -> Array:
    """A row of [1 X]·θ for each row of `thetas`, without building [1 X]."""
    return np.add((block @ thetas[:, 1:].T).T, thetas[:, :1], out=out, order="C")


@silently
def _train(X: data.Examples, targets: NDArray[np.bool_], lambda_: float, budget: Budget) -> Array:
    """Advance one fmincg run for each row of `targets`, in lockstep: a round reads X only twice."""
    classifiers = [_Classifier(y, X.shape[1] + 1, lambda_) for y in targets]
    # A row holds a class's rates of change of the scores during a search, and its residuals after.
    work = np.empty((len(classifiers), len(X)))
    costs = [classifier.start(row) for classifier, row in zip(classifiers, work, strict=True)]
    runs = [
        ConjugateGradients(classifier.theta, cost, gradient, budget)
        for classifier, cost, gradient in zip(
            classifiers, costs, _gradients(classifiers, work, X), strict=True
        )
    ]
    while active := [index for index, run in enumerate(runs) if run.running]:
        work = work[: len(active)]
        directions = np.array([runs[index].direction for index in active])
        for rows, block in data.row_blocks(X):
            _scores(directions, block, out=work[:, rows])
        for index, row in zip(active, work, strict=True):
            classifiers[index].search(runs[index], row)
        gradients = _gradients([classifiers[index] for index in active], work, X)
        for index, gradient in zip(active, gradients, strict=True):
            runs[index].turn(classifiers[index].theta, gradient)
    return np.array([run.x for run in runs])


def _gradients(classifiers: list["_Classifier"], residuals: Array, X: data.Examples) -> Array:
    sums = np.array([penalty(each.theta, each.lambda_)[1] for each in classifiers])
    sums[:, 0] += residuals.sum(axis=1)
    for rows, block in data.row_blocks(X):
        # BLAS is much quicker with the large matrix on the left.
        sums[:, 1:] += (block.T @ residuals[:, rows].T).T
    return sums / len(X)


class _Classifier:
    """One class's cost. It keeps the scores Xθ, which are linear along a line, so probes skip X."""

    BYTES_A_ROW = 17  # a score, a place in the shared work array, and a label

    def __init__(self, y: NDArray[np.bool_], size: int, lambda_: float) -> None:
        self.theta: Array = np.zeros(size)  # the last point probed
        self.lambda_ = lambda_
        self._y = y
        self._scores: Array = np.zeros(y.size)  # at the run's own x

    def start(self, residuals: Array) -> float:
        """The cost at zero. The residuals there are written to `residuals`."""
        loss, residuals[:] = log_loss(self._scores, self._y.astype(float))
        return loss / self._y.size

    def search(self, run: ConjugateGradients, rates: Array) -> None:
        """Make the run's next search. `rates` holds X·direction, and gets the last residuals."""
        y = self._y.astype(float)
        scores = residuals = self._scores
        step = 0.0

        def probe(move: float) -> tuple[float, float]:
            nonlocal step, scores, residuals
            step += move
            self.theta = run.x + step * run.direction
            scores = step * rates
            scores += self._scores
            loss, residuals = log_loss(scores, y)
            cost, pull = penalty(self.theta, self.lambda_)
            slope = inner(residuals, rates) + inner(pull, run.direction)
            return (loss + cost) / y.size, slope / y.size

        if run.search(probe):
            self._scores = scores
        rates[:] = residuals

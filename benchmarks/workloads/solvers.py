"""fminunc and oneVsAll on seeded logistic problems."""

from functools import partial
from typing import Any

import numpy as np

import pyoctlike
from benchmarks.workload import Workload, within

_CLASSES = 10
_LAMBDA = 0.1


def two_classes(rows: int, columns: int) -> dict[str, Any]:
    random = np.random.default_rng(1)
    X = random.standard_normal((rows, columns))
    X[:, 0] = 1
    scores = X @ random.standard_normal(columns) * 2 / np.sqrt(columns)
    return {"X": X, "y": (scores > random.logistic(size=rows)).astype(float)}


def pictures(rows: int, columns: int) -> dict[str, Any]:
    """Like scanned digits: pixels from 0 to 1, made of a few strokes, in classes that overlap."""
    random = np.random.default_rng(2)
    y = random.integers(_CLASSES, size=rows)
    strokes = random.standard_normal((40, columns)) / 16
    X = (
        random.standard_normal((_CLASSES, 40))[y] / 2 + random.standard_normal((rows, 40))
    ) @ strokes
    return {"X": X.clip(0, 1, out=X), "y": y + 1.0}


def fit(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    options = pyoctlike.optimset("GradObj", "on")
    return pyoctlike.fminunc(
        lambda t: pyoctlike.costSlope(t, X, y, 1), np.zeros(X.shape[1]), options, nargout=1
    )


def train(X: np.ndarray, y: np.ndarray, searches: int) -> np.ndarray:
    return pyoctlike.oneVsAll(X, y, _CLASSES, _LAMBDA, {"MaxIter": searches})


def scikit_learn(X: np.ndarray, y: np.ndarray, searches: int = 0) -> np.ndarray:
    """Its default stopping rule decides, not `searches`."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.multiclass import OneVsRestClassifier

    fitted = OneVsRestClassifier(LogisticRegression(C=1 / _LAMBDA)).fit(X, y)
    return np.array([np.append(each.intercept_, each.coef_) for each in fitted.estimators_])


def _total_cost(all_theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    design = np.column_stack([np.ones(len(X)), X])
    thetas = all_theta.reshape(_CLASSES, -1, order="F")
    return sum(pyoctlike.costSlope(t, design, y == c, _LAMBDA)[0] for c, t in enumerate(thetas, 1))


def _race_with_scikit_learn() -> dict[str, Any]:
    """The data, and the number of searches (in fives) that reaches scikit-learn's cost."""
    data = _digits()
    goal = _total_cost(scikit_learn(**data), **data)
    for searches in range(5, 500, 5):
        if _total_cost(train(**data, searches=searches), **data) <= goal:
            break
    return {**data, "searches": searches}


def _no_costlier(ours: np.ndarray, theirs: np.ndarray) -> bool:
    return _total_cost(ours, **_digits()) <= _total_cost(theirs, **_digits())


def _same_predictions(ours: np.ndarray, theirs: np.ndarray) -> bool:
    """fmincg amplifies rounding, so after 50 searches only the predictions are stable."""
    first, second = (
        pyoctlike.predictOneVsAll(answer.reshape(_CLASSES, -1, order="F"), _digits()["X"])
        for answer in (ours, theirs)
    )
    return bool(np.mean(first == second) >= 0.995)


_digits = partial(pictures, 5000, 400)
_FIT = """answer = fminunc(@(t) costSlope(t, X, y, 1), zeros(columns(X), 1), ...
                           optimset('GradObj', 'on'));"""
_TRAIN = f"answer = oneVsAll(X, y, {_CLASSES}, {_LAMBDA}, struct('MaxIter', searches));"

WORKLOADS = [
    *(
        Workload(f"fminunc {m}x{n}", fit, _FIT, partial(two_classes, m, n), speedup_target=2)
        for m, n in [(150, 20), (3000, 300), (300_000, 12)]
    ),
    Workload(
        "oneVsAll 5000x400",
        train,
        _TRAIN,
        lambda: {**_digits(), "searches": 50},
        _same_predictions,
        speedup_target=5,
    ),
    Workload(
        "oneVsAll 5000x400 to scikit-learn's cost",
        train,
        scikit_learn,
        _race_with_scikit_learn,
        _no_costlier,
        speedup_target=1,
    ),
    Workload(
        "memory: fminunc 1000000x100",
        fit,
        _FIT,
        partial(two_classes, 1_000_000, 100),
        memory_target=1.5,
    ),
    Workload(
        "memory: oneVsAll 1000000x100, 2 searches",
        train,
        _TRAIN,
        lambda: {**pictures(1_000_000, 100), "searches": 2},
        within(1e-8),
        memory_target=1.5,
    ),
]

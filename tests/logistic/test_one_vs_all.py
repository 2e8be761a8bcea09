import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyoctlike import costSlope, fmincg, oneVsAll, predictOneVsAll
from pyoctlike.logistic import one_vs_all

pytestmark = pytest.mark.filterwarnings("error")


def clusters(rows, columns=3):
    random = np.random.default_rng(rows)
    y = np.arange(rows) % 3 + 1
    return np.eye(3, columns)[y - 1] * 2 + random.standard_normal((rows, columns)), y


def one_by_one(X, y, classes, options):
    design = np.column_stack([np.ones(len(X)), X])
    start = np.zeros(design.shape[1])
    return [fmincg(costSlope, start, options, design, y == c + 1, 1)[0] for c in range(classes)]


@pytest.mark.parametrize(("rows", "limit"), [(60, 0), (60, 6), (60, -9), (17_000, 3)])
@pytest.mark.parametrize("working_bytes", [1, 2**26])
def test_lockstep_takes_the_steps_of_separate_runs(rows, limit, working_bytes, monkeypatch):
    monkeypatch.setattr(one_vs_all, "_WORKING_BYTES", working_bytes)
    X, y = clusters(rows)
    X, options = X.astype("float32"), {"MaxIter": limit}
    assert_allclose(oneVsAll(X, y, 4, 1, options), one_by_one(X, y, 4, options), atol=1e-8)


def test_runs_that_end_at_different_times_each_reach_their_minimum():
    X, y = clusters(60)
    design = np.column_stack([np.ones(60), X])
    for label, theta in enumerate(oneVsAll(X, y[:, None].astype("uint8"), 3, 1, {"MaxIter": 400})):
        assert_allclose(costSlope(theta, design, y == label + 1, 1)[1], 0, atol=1e-7)


def test_the_default_is_fifty_searches():
    X, y = clusters(60)
    X *= [1, 30, 0.01]
    default = oneVsAll(X, y, 3, 0)
    assert (default == oneVsAll(X, y, 3, 0, {"MaxIter": 50})).all()
    assert (default != oneVsAll(X, y, 3, 0, {"MaxIter": 49})).any()


def test_prediction_counts_from_one_and_tells_saturated_scores_apart():
    all_theta = [[0, 1, 0], [0, 0, 1]]
    assert predictOneVsAll(all_theta, [[60, 50], [50, 60], [1, 1]]).tolist() == [1, 2, 1]
    assert predictOneVsAll(all_theta, [0, 1]).tolist() == [2]
    with pytest.raises(ValueError, match="X needs no column of ones"):
        predictOneVsAll(all_theta, np.ones((2, 3)))


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2, 3], [0, 1, 2], r"0-based labels, pass y \+ 1"),
        ([1, 2, 3], [1, 2, 4], r"labels must be 1\.\.3"),
        ([1, 2, 3], [1, 2, 2.5], "whole numbers"),
        ([1, 2, 3], [1, 2], "X has 3 rows"),
        ([1, np.nan, 3], [1, 2, 3], "X contains NaN"),
    ],
)
def test_bad_data_is_named(X, y, message):
    with pytest.raises(ValueError, match=message):
        oneVsAll(X, y, 3, 1)


def test_x_is_never_copied():
    X, y = clusters(20_000, 100)
    tracemalloc.start()
    try:
        predictOneVsAll(oneVsAll(X, y, 3, 1, {"MaxIter": 1}), X)
        costSlope(np.zeros(100), X, y == 1, 1)
        assert tracemalloc.get_traced_memory()[1] < X.nbytes / 4
    finally:
        tracemalloc.stop()

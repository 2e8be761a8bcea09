import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pyoctlike as ol

pytestmark = pytest.mark.filterwarnings("error")

X = np.column_stack([np.ones(5), [10, 20, 30, 40, 50]])
Y = np.array([0, 1, 0, 1, 1])
THETA = np.array([-1, 0.05])


def test_sigmoid():
    assert ol.sigmoid(0) == 0.5
    assert_allclose(ol.sigmoid([[-1000, np.log(3), 1000]]), [[0, 0.75, 1]])
    assert ol.sigmoid(np.uint8(200)) == 1


def test_the_example_cost():
    cost, gradient = ol.costFunction(np.zeros((2, 1)))
    assert (cost, gradient.tolist()) == (50, [[-10], [-10]])


@pytest.mark.parametrize("rows", [1, 30, 40_000])
def test_the_cost_is_the_textbooks(rows):
    random = np.random.default_rng(rows)
    X, theta = random.standard_normal((rows, 3)), random.standard_normal(3)
    y, h = random.integers(2, size=rows), 1 / (1 + np.exp(-X @ theta))
    spared = np.append(0, theta[1:])
    cost, gradient = ol.costSlope(theta, X, y, 3)
    assert_allclose(cost * rows, -y @ np.log(h) - (1 - y) @ np.log(1 - h) + 1.5 * spared @ spared)
    assert_allclose(gradient * rows, X.T @ (h - y) + 3 * spared)


@pytest.mark.parametrize(("z", "y", "cost"), [(800, 0, 800), (-800, 1, 800), (50, 1, np.exp(-50))])
def test_a_saturated_sigmoid_has_its_true_cost(z, y, cost):
    assert_allclose(ol.costFunction([z], [[1]], [y])[0], cost, rtol=1e-14)


def test_a_fit_stops_where_octave_does():
    options = ol.optimset("GradObj", "on")
    theta, cost, info = ol.fminunc(lambda t: ol.costFunction(t, X, Y), [0, 0], options)
    assert_allclose([*theta, cost, info], [-2.648612, 0.10904362, 0.48439337, 3], rtol=2e-7)


@pytest.mark.parametrize(
    "y", [Y.tolist(), Y[:, None], Y[None], Y > 0, Y.astype("uint8"), pd.Series(Y), pd.DataFrame(Y)]
)
@pytest.mark.parametrize(
    "design", [X.tolist(), X.astype("uint8"), pd.DataFrame({"one": True, "x": X[:, 1]})]
)
def test_every_form_of_the_data_gives_one_answer(design, y):
    cost, gradient = ol.costSlope(THETA[:, None], design, y, 1)
    expected = ol.costSlope(THETA, X, Y, 1)
    assert gradient.shape == (2, 1)
    assert_allclose([cost, *gradient.flat], [expected[0], *expected[1]], rtol=1e-13)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": X[:, 1:]}, "column of ones"),
        ({"y": Y[1:]}, "X has 5 rows, but y has 4"),
        ({"y": np.eye(5)}, "y must be a vector"),
        ({"y": Y + 1}, "labels must be 0 or 1, but y runs from 1 to 2"),
        ({"y": [0, 1, np.nan, 1, 1]}, r"y contains NaN, first at index \[2\]"),
        ({"X": np.where(X == 30, np.nan, X)}, r"X contains NaN, first at index \[2, 1\]"),
        ({"X": np.where(X == 30, np.inf, X)}, "X contains Inf"),
        ({"X": np.ma.masked_equal(X, 30)}, "masked"),
        ({"X": pd.DataFrame(X).astype("Int64").replace(30, pd.NA)}, "missing|NaN"),
        ({"X": X.astype(str)}, "not text"),
        ({"X": X * 1j}, "not complex"),
        ({"X": X[:0], "y": []}, "no examples"),
        ({"lambda_": -1}, "lambda_"),
    ],
)
def test_bad_data_is_named(change, message):
    arguments = {"theta": [0, 0], "X": X, "y": Y, "lambda_": 0, **change}
    with pytest.raises(ValueError, match=message):
        ol.costSlope(**arguments)
    with pytest.raises(ValueError, match=message):
        ol.gradientDescent(**arguments, alpha=0.1, num_iters=1)


def test_descent_records_the_cost_after_each_step_and_leaves_its_inputs_alone():
    start = np.zeros((2, 1))
    theta, history = ol.gradientDescent(X, Y, start, 0.001, 1, lambda_=2)
    assert_allclose(theta, [[0.0001], [0.007]])
    assert history.tolist() == [[ol.costSlope(theta, X, Y, 2)[0]]]
    assert not start.any()
    assert (np.diff(ol.gradientDescent(X, Y, [0, 0], 0.001, 20)[1]) < 0).all()


def test_predict():
    assert ol.predict([-20, 1], X).tolist() == [0, 1, 1, 1, 1]
    assert ol.predict([[-20], [1]], [1, 19]).tolist() == [[0]]
    with pytest.raises(ValueError, match="X contains NaN"):
        ol.predict(THETA, [1, np.nan])


def test_map_feature():
    assert_array_equal(ol.mapFeature(2, 3, 3), [[1, 2, 3, 4, 6, 9, 8, 12, 18, 27]])
    assert ol.mapFeature(np.uint8([[20], [1]]), [1, 1])[0, 21] == 20**6
    with pytest.raises(ValueError, match="X1 has 2 values, but X2 has 1"):
        ol.mapFeature([1, 2], [1])


def test_feature_normalize():
    given = np.array([[2, 10, 0.1], [4, 20, 0.1], [9, 60, 0.1]])
    normalized, mu, sigma = ol.featureNormalize(given)
    assert_allclose([mu, sigma], [[5, 30, 0.1], [3.6055513, 26.457513, 1]])
    assert_array_equal(normalized, (given - mu) / sigma)
    assert not normalized[:, 2].any()
    assert ol.featureNormalize([1, 2, 3])[0].tolist() == [-1, 0, 1]


def test_the_gradient_check_tells_right_from_wrong():
    cube = ol.computeNumericalGradient(lambda t: np.sum(t**3), [[1, 2], [3, 4]])
    assert_allclose(cube, [[3, 12], [27, 48]])
    assert ol.checkGradient(lambda t: ol.costSlope(t, X / 50, Y, 1), THETA) < 1e-8
    assert ol.checkGradient(lambda t: (t @ t, t), THETA) == pytest.approx(1 / 3)

"""Expected values are Octave 10.3's."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyoctlike import costFunction, fmincg, fminunc, optimset
from pyoctlike.optimize import trust_region

pytestmark = pytest.mark.filterwarnings("error")

GRADIENT = optimset("GradObj", "on")


def valley(x):
    a, b = x.ravel()
    gradient = [-2 * (1 - a) - 20 * a * (b - a * a), 10 * (b - a * a)]
    return (1 - a) ** 2 + 5 * (b - a * a) ** 2, gradient


def test_the_worked_example_with_six_outputs():
    options = optimset("GradObj", "on", "MaxIter", "100")
    x, fval, info, output, grad, hess = fminunc(costFunction, np.zeros((2, 1)), options, nargout=6)
    assert x.shape == grad.shape == (2, 1)
    assert_allclose([*x.flat, fval, *grad.flat], [5, 5, 0, 0, 0], rtol=0, atol=1e-14)
    assert (info, output.iterations, output.successful, output["funcCount"]) == (1, 11, 10, 21)
    assert_allclose(hess, [[1.5, 0.5], [0.5, 1.5]], rtol=1e-13)


@pytest.mark.parametrize(
    ("options", "x", "counts"),
    [
        ({}, [1.00000001708, 1.00000004549], [1, 21, 19, 40]),
        ({"AutoScaling": "on"}, [0.989797306078, 0.979043805746], [0, 25, 22, 46]),
        ({"TypicalX": [0.5, 2.5]}, [0.56633930345, 0.326898612718], [0, 25, 21, 45]),
        ({"MaxFunEvals": 9}, [-0.418581479281, 0.30175175559], [0, 5, 4, 9]),
        ({"TolX": 1e-2}, [0.999838838349, 0.999793119726], [2, 18, 16, 33]),
        ({"TolFun": 1e-3}, [1.00009651853, 1.0001631451], [1, 19, 17, 36]),
        ({"GradObj": "off", "MaxIter": 8}, [0.499838961477, 0.105488188884], [0, 8, 6, 19]),
        (
            {"GradObj": "off", "FinDiffType": "CENTRAL", "MaxIter": 8},
            [0.499838914351, 0.105488200535],
            [0, 8, 6, 31],
        ),
    ],
)
def test_each_option(options, x, counts):
    options = optimset(optimset(GRADIENT, MaxIter=25), options)
    found, _, info, output = fminunc(valley, [-1.2, 1], options, nargout=4)
    assert_allclose(found, x, rtol=1e-9 if options.GradObj == "on" else 1e-5)
    assert [info, *output.values()] == counts


def test_text_means_the_number_that_it_spells():
    options = optimset(GRADIENT, MaxIter="100", MaxFunEvals="1e3")
    assert fminunc(lambda x: (np.nan, [1]), 0, options, nargout=4)[3].iterations == 101
    assert fmincg(valley, [0, 0], {"MaxIter": "3"})[2] == 3


def test_a_failed_model_update_is_not_convergence():
    """Octave 7.3 stops with info 1 at (-0.9, 0.88), and 10.3 with an error."""
    x, _, _ = fminunc(lambda x: [np.multiply(1e16, v) for v in valley(x)], [-1.2, 1], GRADIENT)
    assert_allclose(x, [1, 1], rtol=1e-5)


@pytest.mark.parametrize(
    ("value", "gradient", "counts"),
    [(np.nan, 1, [0, 200, 0, 200]), (np.inf, 1, [-3, 18, 0, 19]), (1, np.nan, [-3, 18, 0, 19])],
)
def test_a_start_that_is_not_finite_does_not_move(value, gradient, counts):
    x, _, info, output = fminunc(lambda x: (value, [gradient, 1]), [0, 0], GRADIENT, nargout=4)
    assert [*x, info, *output.values()] == [0, 0, *counts]


@pytest.mark.parametrize(
    ("outputs", "kind"),
    [((np.nan, 1), "NaN"), ((np.inf, 1), "Inf"), ((1j, 1), "non-real"), ((1, 1j), "non-real")],
)
def test_fun_val_check(outputs, kind):
    with pytest.raises(ValueError, match=f"fminunc: {kind} value encountered"):
        fminunc(lambda x: outputs, 0, optimset(GRADIENT, FunValCheck="on"))


def test_an_output_function_sees_each_trial_and_can_stop_the_run():
    seen = []

    def watch(x, values, state):
        seen.append((state, values.iter, values.funccount))
        x[:] = values.searchdirection[:] = np.nan
        return values.iter == 3

    x, _, info = fminunc(valley, [0, 0], optimset(GRADIENT, OutputFcn=watch))
    assert seen == [("init", 1, 0), ("iter", 2, 2), ("iter", 3, 4)]
    assert info == -1
    assert_allclose(x, [0.24119735, 0.0079324356], rtol=1e-7)


def test_a_run_without_rounds_still_has_a_gradient():
    outputs = fminunc(costFunction, [0, 0], optimset(GRADIENT, MaxIter=1), nargout=5)
    assert_array_equal([outputs[0], outputs[4]], [[0, 0], [-10, -10]])


def test_the_core_makes_octaves_calls_and_the_api_spares_the_repeats():
    calls = []

    class Counted:
        def value(self, x):
            calls.append(1)
            return costFunction(x)[0]

        def value_and_gradient(self, x):
            calls.append(2)
            return costFunction(x)

    trust_region.minimize(Counted(), np.zeros(2), trust_region.Settings.from_options(GRADIENT, 2))
    assert calls == [1, 2] * 11
    calls.clear()
    fminunc(Counted().value_and_gradient, np.zeros(2), GRADIENT)
    assert len(calls) == 11


@pytest.mark.parametrize("shape", [(4,), (4, 1), (1, 4), (2, 2)])
@pytest.mark.parametrize("options", [None, GRADIENT])
def test_any_shape_of_x0_takes_the_steps_of_a_flat_one(shape, options):
    def solve(start, goal):
        return fminunc(lambda x: (np.sum((x - goal) ** 2), 2 * (x - goal)), start, options)[0]

    start, goal = np.array([1e3, -2, 0, 5]), np.array([1.0, 2, 3, 4])
    x = solve(start.reshape(shape), goal.reshape(shape))
    assert x.shape == shape
    assert_allclose(x.ravel(), solve(start, goal), rtol=1e-6)


@pytest.mark.parametrize("solver", [fminunc, fmincg])
def test_an_objective_that_spoils_its_argument_and_reuses_its_gradient_is_harmless(solver):
    shared, start = np.empty(2), np.zeros(2)

    def careless(x):
        value, shared[:] = valley(x)
        x[:] = np.nan
        return value, shared

    assert_array_equal(solver(careless, start, GRADIENT)[0], solver(valley, start, GRADIENT)[0])
    assert not start.any()


@pytest.mark.parametrize("solver", [fminunc, fmincg])
@pytest.mark.parametrize(
    ("function", "x0", "options", "message"),
    [
        (lambda x: 1, [0], {}, r"must return \(value, gradient\)"),
        (lambda x: (1, [1, 2]), [0], {}, r"gradient has shape \(2,\)"),
        (lambda x: (x, x), [0, 0], {}, "must be a single number"),
        (lambda x: None, [0], {}, "not None"),
        (valley, [], {}, "x0 is empty"),
        (valley, [0, np.nan], {}, "x0 contains NaN"),
        (valley, [0, 0], {"MaxIter": "many"}, "MaxIter must be a number"),
    ],
)
def test_mistakes_are_named(solver, function, x0, options, message):
    with pytest.raises(ValueError, match=message):
        solver(function, x0, optimset(GRADIENT, options))


def test_fmincg_on_the_worked_example(capsys):
    x, history, searches = fmincg(costFunction, np.zeros((2, 1)))
    assert_allclose(x, [[5], [5]])
    assert_allclose(history[:3], [[1.882379149030966], [0.0581516308811761], [0]], atol=1e-14)
    assert searches == 5
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("limit", "x", "count"),
    [
        (3, [0.813530929977, 0.660839198793], 3),
        (-7, [0.813530929977, 0.660839198793], 7),
        ([2, 3], [0.615734506209, 0.368683872537], 2),
        (0, [0, 0], 0),
        ([], [0, 0], 0),
    ],
)
def test_fmincg_limits(limit, x, count):
    found, _, used = fmincg(lambda x, f: f(x), [0, 0], {"MaxIter": limit}, valley)
    assert_allclose(found, x, rtol=1e-10)
    assert used == count


def test_fmincg_shows_progress_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    fmincg(valley, [0, 0], {"MaxIter": 1})
    assert capsys.readouterr().out == "Iteration    1 | Cost: 4.880000e-01\r\n"


def test_imports_stay_light():
    code = """import sys, pyoctlike as p
assert 'numpy' not in sys.modules
p.fminunc(p.costFunction, [0, 0])
assert not {'scipy', 'matplotlib', 'pandas'} & set(sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_options_are_read_in_any_spelling_or_refused():
    assert fminunc(valley, [-1.2, 1], {"maxiter": 2}, nargout=4)[3].iterations == 2
    assert fmincg(valley, [0, 0], {"MAXIT": 2})[2] == 2
    with pytest.raises(ValueError, match=r"must return \(value, gradient\)"):
        fminunc(lambda x: x @ x, [1, 1], {"gradobj": True})
    for options, cause in [
        ({"max_iter": 2}, "unrecognized option: 'max_iter'"),
        ({"MaxIter": 2, "maxiter": 3}, "MaxIter is given twice"),
    ]:
        for solver in (fminunc, fmincg):
            with pytest.raises(ValueError, match=cause):
                solver(valley, [0, 0], options)
    with pytest.raises(ValueError, match="GradObj must be 'off' or 'on'"):
        fminunc(valley, [0, 0], {"GradObj": "yes"})
    with pytest.warns(UserWarning, match="Algorithm"):
        options = optimset(Algorithm="quasi-newton", MaxIter=2)
    with pytest.warns(UserWarning, match="Algorithm") as caught:
        assert fmincg(valley, [0, 0], options)[2] == 2
    assert caught[0].filename == __file__


@pytest.mark.parametrize("solver", [fminunc, fmincg])
def test_extra_arguments_and_nargout(solver):
    def bowl(x, centre, floor):
        return (x - centre) @ (x - centre) + floor, 2 * (x - centre)

    assert solver(bowl, [0, 0], GRADIENT, [1, 2], 3, nargout=1) == pytest.approx([1, 2])
    _, cost = solver(bowl, [0, 0], GRADIENT, [1, 2], 3, nargout=2)
    assert np.min(cost) == pytest.approx(3)
    with pytest.raises(ValueError, match="nargout must be from 1 to"):
        solver(bowl, [0, 0], nargout=7)

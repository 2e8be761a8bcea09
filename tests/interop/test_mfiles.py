import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pyoctlike import costSlope, mfiles
from pyoctlike.octave import OctaveError

REFERENCES = Path(__file__).parents[2] / "octave_ref"


def test_numpy_goes_in_and_comes_out():
    X, y, theta = np.array([[1.0, 2], [1, -1], [1, 3]]), np.array([1, 0, 1]), np.array([0.1, 0.2])
    cost, slope = mfiles(REFERENCES).costSlope(theta, pd.DataFrame(X), y, 1, nargout=2)
    expected = costSlope(theta, X, y, 1)
    assert type(cost) is float
    assert cost == pytest.approx(expected[0], rel=1e-14)
    np.testing.assert_allclose(slope, expected[1], rtol=1e-14, strict=True)


def test_a_python_callable_is_a_handle():
    def bowl(t):
        return float(((t - 5) ** 2).sum()), 2 * (t - 5)

    x = mfiles(REFERENCES).fmincg(bowl, np.zeros(2), {"MaxIter": 10})
    np.testing.assert_allclose(x, [5.0, 5.0], strict=True)


def test_arguments_and_results_share_nothing(folder):
    keeper = "function r = keep(x)\npersistent kept\nif nargin, kept = x; end\nr = kept;"
    files = mfiles(folder(spoil="function x = spoil(x)\nx(1) = 0;", keep=keeper))
    given = np.array([1.0, 2.0])
    assert files.spoil(given).tolist() == [0, 2]
    result = files.keep(given)
    given[0] = result[1] = 9
    assert files.keep().tolist() == [[1], [2]]


def test_structs_cells_text_and_handles(folder):
    body = (
        "function [s, f] = build(o, c)\ns.n = o.n + numel(c); s.t = upper(c{2}); f = @(x) x + o.n;"
    )
    struct, add = mfiles(folder(build=body)).build({"n": 1}, (1, "ab"), nargout=2)
    assert struct == {"n": 3.0, "t": "AB"}
    assert add(np.array([[1, 2]])).tolist() == [[2, 3]]


def test_two_folders_keep_their_own_functions(folder):
    caller = "function y = outer()\ny = inner();"
    files = {f"{k}/outer.m": caller for k in "12"}
    home = folder(files | {f"{k}/inner.m": f"function y = inner()\ny = {k};" for k in "12"})
    one, two = mfiles(home / "1"), mfiles(home / "2")
    assert [one.outer(), two.outer(), one.outer()] == [1, 2, 1]


def test_an_edit_shows_at_the_next_call(folder):
    files = mfiles(
        folder(outer="function y = outer()\ny = inner();", inner="function y = inner()\ny = 1;")
    )
    assert files.outer() == 1
    folder(inner="function y = inner()\ny = 22;")
    assert files.outer() == 22


def test_a_script_gives_its_variables(folder):
    assert mfiles(folder({"n.txt": "4"}, main="n = load('n.txt'); t = 'x';")).main() == {
        "n": 4,
        "t": "x",
    }


def test_errors_name_their_cause(folder):
    home = folder(fails="function fails()\n% Always.\nerror('my:id', 'no %d', 1);")
    with pytest.raises(OctaveError, match="no 1") as raised:
        mfiles(home).fails()
    assert raised.value.identifier == "my:id"
    assert [(frame.name, frame.line) for frame in raised.value.stack] == [("fails", 3)]
    assert mfiles(home).fails.__doc__ == "Always."
    with pytest.raises(AttributeError, match=r"no absent\.m"):
        mfiles(home).absent()
    with pytest.raises(NotADirectoryError):
        mfiles(home / "absent")


def test_lists_tables_and_masks(folder):
    kind = mfiles(folder(kind="function k = kind(x)\nk = [class(x), mat2str(size(x))];")).kind
    assert kind([np.ones(2), np.ones(2)]) == kind([[1, 2], [3]]) == kind([1, None]) == "cell[1 2]"
    assert kind(pd.DataFrame({"n": [1, 2, 3], "b": [True, False, True]})) == "double[3 2]"
    assert kind([]) == "double[0 0]"
    with pytest.raises(ValueError, match="masked"):
        kind(np.ma.array([1, 2], mask=[True, False]))


def test_flat_vectors_in_give_flat_vectors_out(folder):
    files = mfiles(
        folder(
            predict="function p = predict(theta, X)\np = X * theta >= 0;",
            both="function s = both(a, b)\ns.a = a; s.b = b; s.row = 1:4; s.square = eye(2);",
        )
    )
    X, y = np.array([[1, 2.0], [1, -3], [1, 4]]), np.array([1, 0, 1])
    assert (files.predict(np.ones(2), X) == y).tolist() == [True] * 3
    assert files.predict([1, 1], X).shape == files.predict(pd.Series([1, 1]), X).shape == (3,)
    assert files.predict(np.ones((2, 1)), X).shape == (3, 1)

    def shapes(a, b):
        return [each.shape for each in files.both(a, b).values()]

    assert shapes(np.ones(2), y) == [(2,), (3,), (4,), (2, 2)]
    assert shapes(np.ones((2, 1)), y) == [(2, 1), (3,), (1, 4), (2, 2)]
    assert shapes(X, X) == [(3, 2), (3, 2), (1, 4), (2, 2)]


def test_a_flat_row_stays_a_row(folder):
    files = mfiles(
        folder(turn="function x = turn(x)\nx = x';", dims="function n = dims(x)\nn = rows(x);")
    )
    row = files.turn(np.arange(3.0))
    assert row.shape == (3,)
    assert [files.dims(each) for each in (row, 2 * row, row[1:], row / row.max())] == [1] * 4
    assert files.dims(np.ones(3) - row) == 3
    assert type(row.sum()) is np.float64


def test_a_callback_gets_vectors_as_the_call_did(folder):
    apply = mfiles(folder(apply="function r = apply(f, x)\nr = f(x);")).apply
    assert apply(np.ndim, np.ones(2)) == 1
    assert apply(np.ndim, np.ones((2, 1))) == 2


def test_a_file_goes_in_as_a_handle_with_all_its_outputs(folder):
    two = "function [a, b] = two(x)\na = x; b = x + 1;"
    home = folder({"other/two.m": two}, two=two, second="function b = second(f)\n[~, b] = f(1);")
    files = mfiles(home)
    assert files.second(files.two) == files.second(mfiles(home / "other").two) == 2


def test_a_handle_in_a_struct_keeps_its_own_copy(folder):
    model = mfiles(folder(model="function s = model(w)\ns.f = @(x) w * x;")).model
    weights = np.ones((2, 2))
    result = model(weights)
    weights[:] = 0
    assert result["f"](np.ones(2)).tolist() == [2, 2]


@pytest.mark.parametrize(
    "statement",
    [
        "x, cost = m.solve()",
        "x, cost = m.solve(1)",
        "[x, cost] = m.solve(*[1])",
        "x, *rest = m.solve()",
        "x, cost = getattr(m, 'solve')()",
        "x, cost = (\n    m\n    .solve(len([]) if m else 2)\n)",
        "x, cost = m.solve() if m else (1, 2)",
        "x, cost = both = m.solve()",
        "x, cost = (lambda: m.solve())()",
        "def f(solve):\n    x, cost = solve()\nf(m.solve)",
        "import functools\nx, cost = functools.partial(m.solve, 1)()",
        "x, cost = m.maker()()",
    ],
)
def test_the_first_output_is_not_split(folder, statement):
    solve = "function [x, cost] = solve(a)\nx = [1; 2]; cost = 3;"
    files = mfiles(folder(solve=solve, maker="function f = maker()\nf = @solve;"))
    with pytest.raises(TypeError, match="pass nargout=2"):
        exec(statement, {"m": files})


def test_what_is_rightly_unpacked(folder):
    files = mfiles(
        folder(
            two="function [a, b] = two(x)\na = -x; b = 0;", one="function x = one(x)\nx = 2 * x;"
        )
    )
    two = files.two
    a, b = files.one([1, 2])
    c, d = two([1, 2], nargout=1)
    e, f = map(two, [1, 2])
    g, h = sorted([1, 2], key=two)
    i, j = list(map(lambda x: two(x), [1, 2]))  # noqa: C417
    k, l = two(1), two(2)
    assert [a, b, c, d, e, f, g, h, i, j, k, l] == [2, 4, -1, -2, -1, -2, 2, 1, -1, -2, -1, -2]


def test_functions_and_errors_cross_to_a_spawned_process(folder):
    files = mfiles(folder(pick="function y = pick(k)\nx = [4 5]; y = x(k);"))
    assert files.pick(1) == pickle.loads(pickle.dumps(files)).pick(1) == 4
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(files.pick, [1, 2])) == [4, 5]
        error = pool.submit(files.pick, 3).exception()
    assert isinstance(error, OctaveError)
    assert error.identifier == "Octave:index-out-of-bounds"


def test_several_folders_are_searched_in_order_and_only_by_their_own_calls(folder):
    home = folder(
        {
            "a/top.m": "function r = top, r = helper() + which_one(); end",
            "a/which_one.m": "function r = which_one, r = 1; end",
            "b/which_one.m": "function r = which_one, r = 2; end",
            "b/helper.m": "function r = helper, r = 10; end",
        }
    )
    both = pickle.loads(pickle.dumps(mfiles(home / "a", home / "b")))
    assert (both.top(), both.helper(), mfiles("b", "a").top()) == (11, 10, 12)
    assert dir(both) == ["helper", "top", "which_one"]
    with pytest.raises(OctaveError, match="'helper' undefined"):
        mfiles("a").top()


def test_a_script_takes_its_inputs_as_keywords(folder):
    given = np.array([1.0, 2.0])
    result = mfiles(folder(scale="x(1) = 5; y = lambda * x;")).scale(x=given, lambda_=2)
    assert (result["y"].tolist(), result["lambda"], given.tolist()) == ([10, 4], 2, [1, 2])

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
    np.testing.assert_allclose(slope, expected[1].reshape(2, 1), rtol=1e-14)


def test_a_python_callable_is_a_handle():
    def bowl(t):
        return float(((t - 5) ** 2).sum()), 2 * (t - 5)

    x = mfiles(REFERENCES).fmincg(bowl, np.zeros(2), {"MaxIter": 10})
    np.testing.assert_allclose(x, [[5], [5]])


def test_arguments_and_results_share_nothing(folder):
    keeper = "function r = keep(x)\npersistent kept\nif nargin, kept = x; end\nr = kept;"
    files = mfiles(folder(spoil="function x = spoil(x)\nx(1) = 0;", keep=keeper))
    given = np.array([1.0, 2.0])
    assert files.spoil(given).tolist() == [[0], [2]]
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

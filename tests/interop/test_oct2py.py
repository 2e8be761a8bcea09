"""`pyoctlike.oct2py`. Where real oct2py can give an answer, it is the judge."""

import copy
import logging
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import scipy.sparse

from pyoctlike.oct2py import Cell, Oct2Py, Oct2PyError, Struct

FROM_OCTAVE = """1 true [true,false] int8(3) single([1,2]) 2i [] zeros(0,3) '' 'é' ['abc';'def'] {}
    {1,'a';[],{2:3}} struct('a',{{1}}) struct('a',{1,'x'}) struct('a',{1;2}) eye(2) speye(2)
    ones(1,1,2)""".split()  # noqa: SIM905
TO_OCTAVE = [
    *(1, True, None, "a", b"ab", [], (), [1, 2], [[1, 2], [3, 4]], [True], [1, "a"], (1, 2), {3}),
    *([np.ones(2), np.ones(2)], {"a": [{"b": None}]}, np.int8(1), np.uint8([1, 2]), np.float32(1)),
    *(np.zeros(0), np.array(["abc", "def"]), np.array([1, "a"], object), scipy.sparse.eye(2)),
    *(np.zeros(2, [("a", "i4"), ("b", "f8")]), [np.int8(1), np.int8(2)], bytearray(b"ab")),
]


def outline(value):
    if scipy.sparse.issparse(value):
        return "sparse", value.toarray().tolist()
    if isinstance(value, np.ndarray):
        items = np.asarray(value).ravel().tolist()
        return type(value).__name__, value.shape, value.dtype.name, list(map(outline, items))
    if isinstance(value, dict):
        return type(value).__name__, {name: outline(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(outline, value))
    return type(value), repr(value)


@pytest.fixture
def oc(folder):
    with Oct2Py() as session:
        yield session


def test_values_follow_oct2py(oc, octave_command, monkeypatch):
    import oct2py

    def answers(session):
        session.push("given", {f"f{at}": each for at, each in enumerate(TO_OCTAVE)})
        kinds = "cellfun(@class, struct2cell(given), 'UniformOutput', false)"
        return outline(session.eval(f"{{{', '.join(FROM_OCTAVE)}, given, {kinds}}};"))

    with oct2py.Oct2Py(executable=octave_command) as real:
        assert answers(oc) == answers(real)


def test_calls_and_their_outputs(oc, folder):
    home = folder({"lib/two.m": "function [a, b] = two(x)\n% Doubles.\na = x; b = 2 * x;\nend"})
    assert oc.feval(home / "lib" / "two.m", 2, nout=2) == [2, 4] == oc.two(2, nout="max_nout")
    assert (oc.two(3), oc.two(3, nout=0), oc.two(3, store_as="kept")) == (3, None, None)
    assert "Doubles." in oc.two.__doc__
    assert oc.struct(a=oc.get_pointer("kept")) == {"a": 3}
    assert oc.cellfun(oc.get_pointer("@(x) x + 1", expr=True), (1, 2)).tolist() == [[2, 3]]
    assert oc.eval("@(x) 3 * x;")(2) == 6
    assert oc.fzero(lambda x: x - 2, [0, 5]) == pytest.approx(2)


@pytest.mark.parametrize("code", ["3;", "true;", "1i;", "'a';", "{};", "@sin;"])
def test_eval_gives_the_ans_that_it_sets_and_no_older_one(oc, code):
    assert outline(oc.eval(code)) == outline(oc.eval(code)) != outline(None)
    assert oc.eval("x = 1;") is None


def test_the_base_workspace(oc, folder):
    folder(fills="z = w + 1;", reaches="function reaches, assignin('base', 'q', 4); end")
    oc.workspace["w"] = array = np.ones(2)
    array[0] = 9
    oc.run("fills.m")
    oc.reaches(nout=0)
    oc.pull("z")[0, 0] = 9
    del oc.workspace["w"]
    assert outline(dict(oc.workspace)) == outline({"q": 4.0, "z": np.full((1, 2), 2.0)})
    assert oc.eval(["3;", "ans + 1;"]) == 4
    with pytest.raises(Oct2PyError, match='"w" is undefined'):
        oc.pull("w")


def test_two_sessions_share_nothing(oc, folder):
    home = folder({"sub/here.m": "function r = here, r = 1; end"})
    with Oct2Py() as other:
        oc.eval("x = 1; global g; g = 2; cd sub; setenv('ONLY_MINE', 'a'); rand('state', 1);")
        first = oc.rand()
        oc.eval("rand('state', 1); function f, end")
        other.rand()
        assert (oc.rand(), oc.here(), oc.getenv("ONLY_MINE")) == (first, 1, "a")
        assert not other.eval("exist('x') || exist('here') || exist('f') || isenv('ONLY_MINE');")
        assert other.eval("global g; isempty(g);")
        assert other.pwd() == os.getcwd() == str(home)


def test_each_thread_may_have_a_session():
    def work(number):
        with Oct2Py() as session:
            session.push("n", number)
            return session.eval("t = 0; for k = 1:200, t += numel(sprintf('%d', n)) * n; end; +t;")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [200 * number for number in range(8)]


def test_a_timeout_stops_a_loop_in_another_thread(oc, monkeypatch):
    monkeypatch.setenv("PYOCTLIKE_NATIVE", "force")
    with ThreadPoolExecutor(1) as pool, pytest.raises(Oct2PyError, match="timed out"):
        pool.submit(oc.eval, "s = 0; for k = 1:1e10, s += sin(k); end", timeout=0.3).result()


def test_printed_lines_go_to_the_logger_or_the_handler(oc, caplog, capsys):
    with caplog.at_level(logging.INFO, "oct2py"):
        oc.eval("disp(1)")
        oc.eval("disp(2)", verbose=False)
    oc.eval("printf('a'); printf('b\\nc')", stream_handler=print)
    assert (caplog.messages, capsys.readouterr().out) == (["1"], "ab\nc\n")


def test_failures_leave_the_session_usable(oc):
    oc.push("x", 1)
    with pytest.raises(Oct2PyError, match="error: no 3") as raised:
        oc.error("my:id", "no %d", 3)
    assert raised.value.__cause__.identifier == "my:id"
    with pytest.raises(Oct2PyError, match="timed out"):
        oc.eval("while true, end", timeout=0.05)
    with pytest.raises(Oct2PyError, match="has no Octave value"):
        oc.push(["x", "y"], [2, object()])
    assert oc.pull("x") == 1
    with pytest.raises(Oct2PyError, match="restarting"):
        oc.eval("exit")
    assert list(oc.workspace) == []
    oc.exit()
    with pytest.raises(Oct2PyError, match="not open"):
        oc.pi()


def test_an_edited_file_is_read_again(oc, folder):
    for number in (1, 22):
        folder(f=f"function r = f, r = {number}; end")
        assert oc.f() == number
    oc.eval("f = 0; function r = f, r = 3; end")
    assert (oc.f(), list(oc.workspace)) == (3, [])


def test_objects(oc, folder):
    folder(
        Box="classdef Box\nproperties\nw = 1;\nend\n"
        "methods\nfunction r = twice(b)\nr = 2 * b.w;\nend\nend\nend"
    )
    box = oc.Box()
    box.w = 4
    assert (box.w, box.twice(), oc.twice(box)) == (4, 8, 8)
    assert oc.containers.Map("a", 1).keys().tolist() == [["a"]]


def test_a_struct_makes_a_missing_field_only_to_assign_into_it():
    made, key = Struct(), "k"
    made.a.b.c = 1
    made["d"][key].e = 2
    assert made == {"a": {"b": {"c": 1}}, "d": {"k": {"e": 2}}}
    with pytest.raises(AttributeError):
        made.a.z = made.typo
    with pytest.raises(KeyError):
        made[made["typo"]] = 1
    assert pickle.loads(pickle.dumps(made)).a.b.c == copy.deepcopy(made).a.b.c == 1


def test_cells_and_struct_arrays_index_as_oct2py_s(oc):
    people = oc.eval("struct('n', {1, [2 3]});")
    assert (type(people.n), people[0, 0].n, people.fieldnames) == (Cell, 1, ("n",))
    assert type(people.n[0, 1]) is np.ndarray
    assert (Cell([7])[0], Cell([7, 8])[0].tolist()) == (7, [7, 8])


def test_figures_are_saved_and_closed(oc):
    oc.eval("figure 2")
    assert oc.gcf() == 2
    oc.plot([1, 2], linewidth=2, plot_dir="plots")
    oc.eval("1;", plot_dir="plots")
    assert os.listdir("plots") == ["plot001.svg"]
    assert "<svg" in oc.extract_figures("plots")[0].data


def test_a_sparse_matrix_stays_sparse_in_a_variable(oc):
    oc.push("S", scipy.sparse.eye(3))
    oc.speye(3, store_as="T")
    assert oc.eval("issparse(S) && issparse(T);") == 1


def test_an_object_in_ans_outlasts_other_statements(oc):
    oc.eval("containers.Map('a', 4);")
    assert oc.eval("x = 1;") is None
    assert oc.eval("ans('a');") == 4


@pytest.mark.parametrize("code", ["containers.Map();", "@() rand();"])
def test_a_handle_or_object_does_not_join_two_sessions(oc, code):
    made = oc.eval(code)
    oc.push("x", made)
    with Oct2Py() as other, pytest.raises(Oct2PyError, match="another session"):
        other.push("x", made)


def test_a_missing_time_is_nan(oc):
    assert oc.isnan(np.array([3, "NaT"], "m8[s]")).tolist() == [[0, 1]]
    assert oc.double(np.timedelta64(3, "s")) == 3

"""Two sessions in one process share nothing but the current folder and the environment."""

import pytest

from pyoctlike.runtime.session import Session

COUNTER = "function n = counter()\n  persistent c = 0;\n  c += 1;\n  n = c;\nend\n"

# What changes the state, and what prints it.
STATES = {
    "variables": ("x = 1;", "disp(exist('x'))"),
    "globals": ("global g; g = 5;", "global g; disp(isempty(g))"),
    "persistents": ("counter(); counter();", "disp(counter() > 2)"),
    "functions": ("function f(), end", "disp(exist('f'))"),
    "path": ("addpath('more');", "disp(exist('helper'))"),
    "format": ("format long", "disp(pi)"),
    "warning states": ("warning('off', 'a:b');", "s = warning('query', 'a:b'); disp(s.state)"),
    "last warning": ("lastwarn('careful');", "disp(lastwarn())"),
    "last error": ("try, error('broken'); end", "disp(lasterr())"),
    "twister": (
        "rand('state', 1);",
        "s = rand('state'); rand('state', 1); disp(isequal(s, rand('state')))",
    ),
    "old generator": (
        "rand('seed', 7);",
        "s = rand('seed'); rand('seed', 7); disp(s == rand('seed'))",
    ),
    "open files": ("fopen('counter.m');", "disp(numel(fopen('all')))"),
    "figures": ("figure(3);", "disp(ishandle(3))"),
    "recursion limit": ("max_recursion_depth(50);", "disp(max_recursion_depth())"),
}


@pytest.mark.parametrize(("change", "question"), STATES.values(), ids=STATES)
def test_a_change_shows_in_its_own_session_alone(change, question, tmp_path, monkeypatch, capsys):
    (tmp_path / "counter.m").write_text(COUNTER)
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "helper.m").write_text("function helper()\nend\n")
    monkeypatch.chdir(tmp_path)

    def answer(session):
        session.run(question)
        return capsys.readouterr().out

    with Session() as fresh:
        untouched = answer(fresh)
    with Session() as changed, Session() as other:
        changed.run(change)
        assert answer(other) == untouched
        other.close()
        assert answer(changed) != untouched


def test_draws_in_one_session_do_not_move_the_stream_of_another():
    with Session() as first, Session() as second:
        for code in ("rand('state', 3); randn('state', 4);", "x = [rand, randn, randi(99)];"):
            first.run(code)
            second.run(code)
        assert first.variables()["x"].array.tolist() == second.variables()["x"].array.tolist()


@pytest.mark.filterwarnings("error::SyntaxWarning")
def test_python_has_no_warning_about_literals():
    with Session() as session:
        session.run("s.a = 3; x = (2) == (2 * s.a) || !2; if !0 & !(3), x = 5; end")
        assert not session.variables()["x"]

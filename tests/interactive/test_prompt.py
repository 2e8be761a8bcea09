"""The prompt and the debugger. What they print in a pipe is what Octave 10.3 prints."""

import io
import os
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from pyoctlike.library.prompt.loop import interact
from pyoctlike.runtime.session import Session
from pyoctlike.syntax.entries import Entry

STOPS = "function r = inner(x)\n  y = x + 1;\n  keyboard\n  r = y;\nend\n"
CALLS = "function r = outer(z)\n  r = inner(z) + z;\nend\n"
FAILS = """function r = fails(n)
  global G
  G = 5; kept = 11;
  r = pick([1 2 3], n);
end
function r = pick(v, n)
  twice = 2 * n;
  r = v(n);
end
"""


@pytest.fixture
def piped(monkeypatch, capsys):
    def run(text):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        with Session() as session:
            session.do(lambda: interact(session.workspace, lambda: None))
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "text",
    [
        "for i = 1:2\n  if x(end), y = 'end'; end % end\nend",
        "x = [1 2 % ]\n3 f(4)\n]",
        "x = 1 + ...\n2",
        "f(1,\n2)",
        "c = {'a', ...\n'}'\n}",
        "%{\nif\n%{\n%}\n%}",
        "do\n  s.until = 1;\nuntil true",
        "function f(x)\narguments\nx\nend\nend",
        "while 1\n  x = 'open\n  1 +* 2)\nendwhile",
        "disp for",
        't = "a\\\nb\\\nc"',
        't = "open',
        "t = 'open",
        "end",
    ],
)
def test_an_entry_is_complete_at_its_last_line_and_no_sooner(text):
    entry, states = Entry(), []
    for line in text.split("\n"):
        entry.add(line)
        states.append(entry.is_complete)
    assert states == [False] * text.count("\n") + [True]


def test_a_pipe_goes_on_after_an_error_and_runs_no_part_of_a_bad_block(piped):
    out, err = piped("x = 1;\nx = nope;\nlasterr\nif 1\n1 +* 2\nx = 3\nend\nx\nif x\n")
    assert out == "ans = 'nope' undefined\nx = 1\n"
    assert err.count("parse error") == 2


def test_a_file_that_is_written_meanwhile_is_found(piped, folder):
    write = "f = fopen('g.m', 'w'); fputs(f, 'function y = g, y = {}; end'); fclose(f);\n"
    assert piped(f"g\n{write.format(1)}g\n{write.format(22)}g\n").out == "ans = 1\nans = 22\n"


def test_keyboard_reaches_each_frame_and_the_program_goes_on_with_the_changes(piped, folder):
    home = folder(inner=STOPS, outer=CALLS)
    out, err = piped("outer(1)\ny = 7;\ndbup\nz = 100;\ndbstack\ndbup 5\ntop = 2;\ndbcont\ntop\n")
    assert (err, out.replace(f"{home}{os.sep}", "")) == (
        "",
        "stopped in inner at line 3 [inner.m] \n3:   keyboard\n"
        "stopped in outer at line 2 [outer.m] \n"
        "stopped in:\n\n      inner at line 3 [inner.m]\n  --> outer at line 2 [outer.m]\n"
        "at top level\nans = 107\ntop = 2\n",
    )


def test_the_ways_out_of_a_stop(piped, folder):
    folder(inner=STOPS)
    out, err = piped(
        "a = inner(1);\nreturn\ntry, b = inner(1); catch, b = 0; end\ndbquit\n"
        "printf('<%d %d %d>', a, exist('b'), isdebugmode)\ndbcont\ninner(1)\n"
    )
    assert "<2 0 0>" in out
    assert "dbcont: can only be called in debug mode" in err
    assert "keyboard: the input ended before dbcont" in err


def test_only_an_error_that_nothing_catches_opens_the_debugger(piped, folder):
    folder(fails=FAILS)
    out, _ = piped("debug_on_error(true)\ntry, fails(9); end\nfails(4)\ntwice\ndbcont\nwho\n")
    assert out.count("stopped in") == 1
    assert out.endswith("twice = 8\n")


def test_the_manual_s_line_as_numpy(piped):
    page = (Path(__file__).parents[2] / "docs" / "interactive.md").read_text(encoding="utf-8")
    lines = page.partition("## A line as NumPy")[2].split("```")[1].splitlines(keepends=True)[1:]
    typed = "".join(line[3:] for line in lines if line.startswith(">> "))
    assert piped(typed) == ("".join(line for line in lines if not line.startswith(">> ")), "")


@pytest.mark.parametrize(
    ("code", "name", "expected"),
    [
        ("r = A * v", "r", [8, 18]),
        ("r = v' * v * k;", "r", 26),
        ("v(4) = k;", "v", [2, 3, 0, 2]),
        ("k = [k 1];", "k", [2, 1]),
        ("r = f(v) + twice(k);", "r", [8, 10]),
        ("r = s.w(k) + c{2};", "r", 13),
    ],
)
def test_the_numpy_gives_the_value_and_changes_no_variable(piped, folder, code, name, expected):
    folder(twice="function y = twice(x)\n  y = 2 * x;\nend\n")
    start = "A = [1 2; 3 4]; v = [2; 3]; k = 2; f = @(x) k * x; s.w = 5:6; c = {'a', 7};"
    text, _, after = piped(f"{start}\nnumpy {code}\nprintf('|%d', numel([v; k]))\n").out.rpartition(
        "|"
    )
    names = {"A": np.array([[1.0, 2], [3, 4]]), "v": np.array([2.0, 3]), "k": 2.0, "c": ["a", 7.0]}
    names["s"] = SimpleNamespace(w=np.array([5.0, 6]))
    exec(text, names)
    assert (np.asarray(names[name]).tolist(), after) == (expected, "3")
    assert text.startswith("# Checked")
    assert "not exercised" not in text


@pytest.mark.parametrize(
    "code", ["delete('kept')", "removes()", "p.removes()", "cellfun('delete', {'kept'})"]
)
def test_showing_numpy_runs_nothing_that_touches_files(piped, folder, code):
    removes = "function removes()\n  delete kept\nend\n"
    home = folder({"kept": "", "+p/removes.m": removes}, removes=removes)
    assert piped(f"numpy {code}\n").out.startswith("# NOT ")
    assert (home / "kept").exists()


def test_showing_numpy_runs_no_expression_in_a_text(piped, folder):
    home = folder()
    start = "s.f = \"fclose(fopen('made', 'w')) + x\";\n"
    typed = "numpy r = fzero(s.f, [-1 1]);\nnumpy fzero(\"x + mkdir('made')\", [-2 2]);\n"
    assert "# Checked" not in piped(start + typed).out
    assert not (home / "made").exists()


@pytest.mark.parametrize(
    "start",
    ["function y = sum(x), y = 42; end\nf = @sum;", "k = int32(2); f = @(x) x / k; k = 2;"],
)
def test_numpy_for_another_function_than_the_session_s_is_not_called_checked(piped, start):
    assert piped(f"{start}\nnumpy r = f(3);\n").out.startswith("# NOT ")


def test_a_handle_that_calls_a_handle_is_shown_as_numpy(piped):
    text = piped("b = @(x) x + 1; a = @(x) 2 * b(x);\nnumpy r = a(1);\n").out
    exec(text, names := {})
    assert (names["r"], text[:9]) == (4, "# Checked")


def test_a_typed_function_is_replaced_for_its_handles_too_and_can_be_cleared(piped):
    define = "function r = numel(x), r = {}; end\n".format
    typed = f"{define(7)}h = @numel;\n{define(8)}h(1)\nclear numel\nnumel(1:3)\n"
    assert piped(typed) == ("ans = 8\nans = 3\n", "")


def test_a_comment_does_not_hide_that_the_last_statement_failed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("nope\n% The end.\n%{\nx\n%}\n"))
    with Session() as session:
        assert not session.do(lambda: interact(session.workspace, lambda: None))


def test_a_variable_may_be_named_numpy(piped):
    assert piped("numpy = 3;\nnumpy + 1\n").out == "ans = 4\n"


def test_run_debug_opens_every_workspace_that_the_error_ended(command, folder):
    folder(fails=FAILS, main="first = 3;\nfails(7)\n")
    typed = "twice\ndbup\nkept, G\ndbup\nfirst\ndbdown 2\npick(4:6, nargin)\n"
    done = command("run", "--debug", "main.m", stdin=None, input=typed)
    values = [line for line in done.stdout.splitlines()[2:] if not line.startswith("stopped")]
    assert values == ["twice = 14", "kept = 11", "G = 5", "first = 3", "ans = 5"]
    assert done.returncode == 1
    assert done.stderr.startswith("error: v(7): out of bound 3")


def test_run_stays_at_the_prompt_after_an_error(command, folder):
    folder(main="x = 4;\nerror('halt')\n")
    done = command("run", "-i", "main.m", stdin=None, input="x\nexit(x)\n")
    assert (done.stdout, done.returncode) == ("x = 4\n", 4)


def test_a_plain_run_imports_none_of_the_prompt(python):
    done = python("-X", "importtime", "-m", "pyoctlike", "run", "--eval", "pause(0)")
    assert "runtime.session" in done.stderr
    assert "prompt" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal(folder):
    import pexpect

    folder(inner=STOPS)
    variables = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        sys.executable,
        ["-m", "pyoctlike"],
        env=variables,
        encoding="utf-8",
        timeout=60,
        # A shell's background job ignores Ctrl-C, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.delaybeforesend = None

    def answer(keys, printed, label=">>"):
        child.send(keys)
        child.expect_exact(printed)
        child.expect_exact(label)

    try:
        child.expect_exact(">>")
        answer("model.weight = 0; for k = 1:3\rmodel.weight += k;\rend, k\r", "k = 3")
        answer("model.wei\t * 7\r", "ans = 42")
        answer("\x1b[A + 1\r", "ans = 43")
        answer("hel\t sum\r", "sum(")
        answer("if 1\rdropped\x03", "\x1b[?2004l")
        child.send("n = 5; printf('%d!\\n', 6 * n); while true, end\r")
        child.expect_exact("30!")
        answer("\x03", "\r\n")
        answer("inn\t(n)\r", "stopped in inner", "debug>")
        answer("y * 2\r", "ans = 12", "debug>")
        answer("dbcont\r", "ans = 6")
        child.send("\x04")
        child.expect(pexpect.EOF)
    finally:
        child.close()
    assert child.exitstatus == 0
    assert "model.weight * 7" in Path(os.environ["PYOCTLIKE_CACHE"], "history").read_text()

"""Ports as people write them: other names, notebooks, classes, solvers, and many at once."""

import csv
import io
import json
import subprocess
import sys

import pytest

from pyoctlike.harness.check.mapping import read_mapping
from pyoctlike.harness.check.matching import DEFAULT_TOLERANCE
from pyoctlike.harness.check.port import Options, check_ports
from pyoctlike.harness.check.program import Program
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.formats import as_csv, as_failure, as_html, as_terminal
from pyoctlike.harness.jobs import CannotRun

pytestmark = pytest.mark.sweep

RULES = Rules(Tolerance(DEFAULT_TOLERANCE))
PROGRAM = {
    "fit.m": """
        clear all
        X = [ones(8, 1), sin(1:8)', cos(1:8)']; y = sqrt(2:9)'; theta = [0.3; -1.1; 0.7];
        [J, grad] = ridgeCost(theta, X, y, 0.5);
        idx = nearest(y, [1.5; 2.2; 2.9]);
        centres = groupMeans(y, idx, 3);
        best = train(X, y, 0.5);
        half = J / 2;
        printf('Half the cost: %.4f\\n', half);
        """,
    "ridgeCost.m": """
        function [J, grad] = ridgeCost(theta, X, y, lambda)
          r = X * theta - y; t = [0; theta(2:end)];
          J = (r' * r + lambda * t' * t) / (2 * rows(X));
          grad = (X' * r + lambda * t) / rows(X);
        """,
    "nearest.m": "function idx = nearest(y, c)\n  [~, idx] = min(abs(y - c'), [], 2);",
    "groupMeans.m": """
        function c = groupMeans(y, idx, K)
          for k = 1:K, c(k, 1) = mean(y(idx == k)); end
        """,
    "train.m": """
        function theta = train(X, y, lambda)
          options = optimset('GradObj', 'on', 'TolFun', 1e-12, 'TolX', 1e-12);
          theta = fminunc(@(t) ridgeCost(t, X, y, lambda), zeros(columns(X), 1), options);
        """,
}
NP = "import numpy as np\n"
COST = """
def cost(X, y, w, l):
    return (np.sum((X @ w - y) ** 2) + l * w[1:] @ w[1:]) / (2 * len(y))
"""
SLOPE = """
def slope(X, y, w, l):
    return (X.T @ (X @ w - y) + l * np.r_[0, w[1:]]) / len(y)
"""
WRONG_COST = COST.replace("w[1:] @ w[1:]", "w @ w")
NEAREST = "def nearest(y, c):\n    return abs(y[:, None] - c).argmin(1)\n"
MEANS = "def group_means(y, idx):\n    return [y[idx == k].mean() for k in range(3)]\n"
TRAIN = """
from scipy.optimize import minimize
def train(X, y, l):
    return minimize(lambda w: cost(X, y, w, l), np.ones(X.shape[1]), tol=1e-4)
"""


def notebook(*cells):
    code = ({"cell_type": "code", "source": each.splitlines(True)} for each in cells)
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *code]})


PORTS = {
    "split/a.py": NP + COST + SLOPE + NEAREST + MEANS + TRAIN + "raise SystemExit",
    "near/a.py": NP + WRONG_COST + COST.replace("cost", "other") + SLOPE + NEAREST + TRAIN,
    "slope/a.py": NP + COST + SLOPE.replace("np.r_[0, w[1:]]", "w")
    + TRAIN.replace("tol=1e-4", "options={'maxiter': 1}"),
    "book/a.ipynb": notebook(
        "%matplotlib inline\n!touch ran\nimport not_installed\n" + NP,
        "TWO = 1\nTWO += 1\nX = np.loadtxt('gone.txt')\nm = len(X)",
        "print 'old'",
        "def ridge_cost(w, reg):\n    r = X @ w - y\n"
        "    t = np.r_[0, w[1:]]\n"
        "    return (r @ r + reg * t @ t) / (TWO * m), (X.T @ r + reg * t) / m",
        "def ridge_cost(w):\n    return 0",
        "def nearest(y, c):\n    idx = abs(y[:, None] - c).argmax(1) + 1\n    return idx",
    ),
    "package/model/__init__.py": "from .ridge import Ridge\nfrom .ones import ones",
    "package/model/ones.py": NP + "def ones(X):\n    return np.c_[np.ones(len(X)), X]",
    "package/model/ridge.py": """
        import numpy as np
        import model
        class Ridge:
            def __init__(self, penalty):
                self.penalty = penalty
            def evaluate(self, X, y, *, theta):
                r, t = model.ones(X) @ theta - y, np.r_[0, theta[1:]]
                grad = (model.ones(X).T @ r + self.penalty * t) / len(y)
                return grad, (r @ r + self.penalty * t @ t) / 2 / len(y), "done"
        """,
    "mapped/a.py": NP + COST + SLOPE + NEAREST + "def totals(y, i):\n    return np.bincount(i, y)",
    "mapped/pyoctlike.toml": """
        conventions = ["labels from 0"]
        [ridgeCost]
        python = ["cost", "a.py:slope"]
        tolerance = 1e-7
        [groupMeans]
        adapter = "lambda y, idx, K: totals(y, idx - 1) / np.bincount(idx - 1)"
        [train]
        required = true
        """,
    "unruly/a.py": """
        import os
        def ridge(a, b, c, d):
            open(os.environ["UNRULY_MARK"], "w")
            return 1
        def group(a, b, c):
            while True:
                pass
            return 1
        def nearest(y, c):
            os._exit(1)
        """,
    "broken/pyoctlike.toml": "tolerence = 1",
    "script/fit.py": NP + COST + SLOPE + """
X = np.c_[np.ones(8), np.sin(np.arange(1, 9)), np.cos(np.arange(1, 9))]
y, theta = np.sqrt(np.arange(2, 10)), np.array([0.3, -1.1, 0.7])
if __name__ == "__main__":
    half = cost(X, y, theta, 0.5) / 3
    print("Half the cost:", half)
""",
}  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory, lay_out):
    files = {f"ex/{name}": text for name, text in PROGRAM.items()}
    return lay_out(tmp_path_factory.mktemp("class"), files | PORTS)


@pytest.fixture(scope="module")
def report(folder, real_octave):
    ports = sorted({folder / name.partition("/")[0] for name in PORTS} - {folder / "script"})
    options = Options(60, record=folder / "fit.recording")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNRULY_MARK", str(folder / "mark"))
        return check_ports(Program(folder / "ex/fit.m"), ports, real_octave, RULES, options)


@pytest.fixture(scope="module")
def rows(report, folder):
    return {(row.group[len(str(folder)) + 1 :], row.name): row for row in report.rows}


@pytest.mark.parametrize(
    ("port", "function", "verdict", "words"),
    [
        ("split", "ridgeCost", "conforms", "as cost and slope"),
        ("split", "nearest", "conforms", "idx: labels from 0"),
        ("split", "groupMeans", "conforms in part", "takes no K"),
        ("split", "train", "another solver", "minimum"),
        ("near", "ridgeCost", "differs", "the intercept is penalised"),
        ("near", "nearest", "differs", '[nearest]\n      conventions = ["labels from 0"]'),
        ("near", "groupMeans", "not ported yet", ""),
        ("near", "train", "differs", "It minimises another objective"),
        ("slope", "ridgeCost", "differs", "grad: values"),
        ("slope", "train", "differs", "Its solver stops short"),
        ("book", "ridgeCost", "conforms", "the global m = size(X, 1)"),
        ("book", "nearest", "differs", "a.ipynb, cell 7:2: idx ="),
        ("package", "ridgeCost", "conforms", "self.penalty = lambda; X: without the ones"),
        ("mapped", "ridgeCost", "conforms", "as cost and slope"),
        ("mapped", "nearest", "conforms", "labels from 0"),
        ("mapped", "groupMeans", "conforms", "adapter"),
        ("mapped", "train", "missing", "pyoctlike.toml requires it"),
        ("unruly", "ridgeCost", "not ported yet", ""),
        ("unruly", "groupMeans", "not ported yet", ""),
        ("unruly", "nearest", "Python crashed or hung", ""),
        ("broken", "the port", "raised", "'tolerence' is none of"),
    ],
)
def test_verdict(rows, port, function, verdict, words):
    row = rows[port, function]
    assert (row.verdict, words in as_failure(row)) == (verdict, True), as_failure(row)


def test_trials_do_no_harm_and_the_notes_say_what_was_left_out(report, rows, folder):
    notes = "\n".join(report.notes)
    assert not (folder / "mark").exists()
    assert "ridge was left out, as it reaches for" in notes
    assert "group was left out, as it takes too long" in notes
    assert "cell 4:1: SyntaxError" in notes and "Python 2 source" in notes
    assert "Another form, ridge_cost in cell 6" in notes
    assert rows["mapped", "ridgeCost"].tolerance == 1e-7


def test_each_port_has_a_row(report, folder):
    table = {line["port"]: line for line in csv.DictReader(io.StringIO(as_csv(report)))}
    near = table[str(folder / "near")]
    assert len(table) == 8
    assert [near[x] for x in ("pass", "fail", "unchecked", "train")] == ["0", "3", "1", "differs"]
    assert as_html(report).count(f"<td>{folder / 'near'}</td>") == 1


def test_a_notebooks_failure_can_be_made_again(rows):
    snippet = rows["book", "nearest"].snippet
    done = subprocess.run([sys.executable, "-Bc", snippet], capture_output=True, text=True)
    assert "AssertionError: idx: values" in done.stderr


def test_a_recording_needs_no_octave_and_serves_the_script_too(report, folder):
    options = Options(60, strict=True, script="", recording=folder / "fit.recording")
    again = check_ports(Program(folder / "ex/fit.m"), [folder / "script"], None, RULES, options)
    found = {row.name: row for row in again.rows}
    assert (found["ridgeCost"].verdict, found["train"].verdict) == ("conforms", "missing")
    variables, printed = found["the script's variables"], found["the script's printed numbers"]
    assert variables.verdict == printed.verdict == "differs"
    assert variables.detail.startswith("half: values") and "half the cost" in printed.detail


def test_a_recording_of_another_program_is_refused(report, folder, tmp_path, lay_out):
    lay_out(tmp_path, PROGRAM | {"nearest.m": "function idx = nearest(y, c)\n  idx = 1;"})
    for name, message in (("fit.recording", "Make it again"), ("ex/fit.m", "is no recording")):
        with pytest.raises(CannotRun, match=message):
            options = Options(60, recording=folder / name)
            check_ports(Program(tmp_path / "fit.m"), [folder / "split"], None, RULES, options)


def test_without_octave_our_own_run_is_the_reference(folder):
    own = check_ports(Program(folder / "ex/fit.m"), [folder / "package"], None, RULES, Options(60))
    assert (own.exit_code, own.rows[0].name) == (0, "ridgeCost")
    assert "pyoctlike's own run of it is the reference" in own.notes[0]
    assert as_terminal(own).splitlines()[-1].startswith("Unchecked: 3 of 4")


def test_syntax_that_octave_has_dropped_is_still_checked(tmp_path, lay_out, real_octave):
    files = {"a.m": "more1(2.5);", "more1.m": "function y = more1(x)\n  y = x .+ 1;"}
    lay_out(tmp_path, files | {"a.py": "more1 = lambda x: x + 1"})
    found = check_ports(Program(tmp_path / "a.m"), [tmp_path], real_octave, RULES, Options(60))
    assert [row.verdict for row in found.rows] == ["conforms"]
    assert ("Octave" in found.versions) != any("cannot parse" in note for note in found.notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[f]\nconventions = ['rows']", "none of the conventions"),
        ("[f]\nadapter = 'g(x)'", "is a lambda"),
        ("[f]\ntolerance = 1", "between 0 and 1"),
        ("python = 'g'", "under a function's name"),
        ("[f", "pyoctlike.toml"),
    ],
)
def test_a_bad_mapping_file_names_its_fault(tmp_path, text, message):
    (tmp_path / "pyoctlike.toml").write_text(text)
    with pytest.raises(CannotRun, match=message):
        read_mapping(tmp_path)

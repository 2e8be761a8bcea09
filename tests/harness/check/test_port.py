"""Ports with each kind of fault, and right ones in each style, against real Octave."""

import subprocess
import sys
from pathlib import Path

import pytest

from pyoctlike.cli import main
from pyoctlike.harness.check.matching import DEFAULT_TOLERANCE
from pyoctlike.harness.check.port import check_port
from pyoctlike.harness.check.program import Program
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.formats import as_failure
from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.report import Verdict

pytestmark = pytest.mark.sweep

RULES = Rules(Tolerance(DEFAULT_TOLERANCE))
DATA = """clear all; close all; clc
X = [ones(6, 1), sin(1:6)', 2 * cos(1:6)']; y = sqrt(2:7)'; theta = [0.3; -1.1; 0.7];
save data.txt X
"""
IMPORTS = "import os\n\nimport numpy as np\n\nfrom pyoctlike import octave\n"
TWICE = "function y = twice(x)\n  y = 2 * x;\nend\n"


def read_planted():
    entries = {}
    for entry in Path(__file__).with_name("planted.txt").read_text().split("\n== ")[1:]:
        heading, _, rest = entry.partition("\n")
        name, *expected = heading.split(" | ")
        entries[name] = (expected, *f"\n{rest}".split("\n--\n"))
    return entries


PLANTED = read_planted()


@pytest.fixture(scope="module")
def folder(tmp_path_factory, lay_out):
    files = {f"{name}.m": entry[2] for name, entry in PLANTED.items()}
    files["main.m"] = DATA + "\n".join(entry[1] for entry in PLANTED.values())
    files["my port/ported.py"] = "\n".join([IMPORTS, *(entry[3] for entry in PLANTED.values())])
    files["data.txt"] = "precious"
    return lay_out(tmp_path_factory.mktemp("check") / 'Zoë\'s "ex 2" %s', files)


@pytest.fixture(scope="module")
def rows(folder, real_octave):
    report = check_port(Program(folder / "main.m"), folder / "my port", real_octave, RULES)
    assert report.exit_code == 1
    return {row.name: row for row in report.rows}


@pytest.fixture
def check(tmp_path, lay_out, real_octave):
    def run(files):
        lay_out(tmp_path, files)
        report = check_port(Program(tmp_path / "ex/main.m"), tmp_path / "py", real_octave, RULES)
        return report, {row.name: row.verdict for row in report.rows}

    return run


@pytest.mark.parametrize("name", PLANTED)
def test_planted(rows, name):
    (verdict, *words), _, *sources = PLANTED[name]
    row, text = rows[name], as_failure(rows[name])
    assert row.verdict == verdict, text
    assert [each for each in words if each not in text] == [], text
    for at, source in enumerate(sources):
        if " here\n" in source:
            assert row.listings[at].marked_line.endswith(" here"), text


def test_no_cause_is_named_that_the_values_do_not_confirm(rows):
    for name in ("conventions", "looped", "halves", "illPosedAndWrong", "chaosAndWrong"):
        assert "Likely cause" not in rows[name].detail


def test_the_largest_error_is_that_of_all_calls(rows):
    assert rows["worseLater"].error == pytest.approx(999)


def test_local_functions_are_checked_too(rows):
    assert rows["helper"].verdict == Verdict.CONFORMS


def test_the_sample_of_calls_is_bounded(rows):
    assert 10 < int(rows["lateCall"].note.split()[0]) < 30


def test_the_users_files_are_untouched(rows, folder):
    assert "the run in Octave" not in rows
    assert (folder / "data.txt").read_text() == "precious"
    assert [path.name for path in (folder / "my port").iterdir()] == ["ported.py"]


def test_the_snippet_fails_until_the_port_is_mended(rows, tmp_path):
    def run(snippet):
        return subprocess.run([sys.executable, "-Bc", snippet], capture_output=True, text=True)

    snippet = rows["spread"].snippet
    assert "AssertionError: Z: values" in run(snippet).stderr
    mended = "call.check(lambda X: (X - X.mean(0)) / X.std(0, ddof=1))"
    assert run(snippet.replace("call.check(spread)", mended)).returncode == 0


def test_paths_out_of_the_folder_lead_to_copies(check, tmp_path):
    script = f"addpath ../lib; x = load('../data/x.txt'); twice(x); cd('{tmp_path}/ex');"
    report, verdicts = check(
        {
            "ex/main.m": f"{script} save made.txt x; save ../data/x.txt x; exit",
            "lib/twice.m": TWICE,
            "data/x.txt": "4",
            "py/tools/twice.py": "def twice(x):\n    open('out', 'w')\n    return 2 * x",
        }
    )
    assert (verdicts, report.exit_code) == ({"twice": Verdict.CONFORMS}, 0)
    assert (tmp_path / "data/x.txt").read_text() == "4"
    assert not (tmp_path / "ex/made.txt").exists() and not (tmp_path / "py/out").exists()


def test_calls_before_an_error_in_octave_still_count(check):
    report, verdicts = check(
        {
            "ex/main.m": "twice(1);\nnope(2)",
            "ex/twice.m": TWICE,
            "py/a.py": "twice = lambda x: 2 * x",
        }
    )
    assert verdicts == {"the run in Octave": Verdict.OCTAVE_FAILED, "twice": Verdict.CONFORMS}
    assert report.rows[0].detail.startswith("main.m:2: nope(2)\nerror: 'nope' undefined")
    assert report.exit_code == 1


def test_a_hang_on_either_side_costs_one_verdict(check, real_octave, monkeypatch):
    assert real_octave.version
    monkeypatch.setattr(real_octave, "timeout", 4)
    report, verdicts = check(
        {
            "ex/main.m": "spins(1); twice(1); while true, end",
            "ex/spins.m": "function x = spins(x)\nend",
            "ex/twice.m": TWICE,
            "py/a.py": "def spins(x):\n    while True: pass\ndef twice(x):\n    return 2 * x",
        }
    )
    assert verdicts == {
        "the run in Octave": Verdict.OCTAVE_FAILED,
        "spins": Verdict.PYTHON_BROKE,
        "twice": Verdict.CONFORMS,
    }
    assert report.failures[-1].detail.endswith('"a.py", line 2 in spins')


def test_each_folder_has_its_own_helpers_and_a_rival_is_named(check):
    report, verdicts = check(
        {
            "ex/main.m": "twice(1); same(1);",
            "ex/twice.m": TWICE,
            "ex/same.m": "function x = same(x)\nend",
            "py/one/factors.py": "K = 2",
            "py/one/a.py": "from factors import K\ntwice = lambda x: K * x",
            "py/two/factors.py": "K = 1",
            "py/two/b.py": "from factors import K\nsame = lambda x: K * x\ntwice = same",
        }
    )
    assert verdicts == {"twice": Verdict.CONFORMS, "same": Verdict.CONFORMS}
    assert "Only the twice of one/a.py was checked, not that of two/b.py" in report.notes[0]


def test_a_port_on_octaves_values_is_not_excused_by_numpys_indices(check):
    names = ("right", "wrong", "mixed")
    files = {f"ex/{name}.m": f"function x = {name}(v)\n  x = v(2);\nend" for name in names}
    report, verdicts = check(
        {
            "ex/main.m": "v = [4 7 9]; right(v); wrong(v); mixed(v);",
            "py/a.py": "from pyoctlike import octave\nright = lambda v: v[octave.end - 1]",
            "py/b.py": "from pyoctlike.octave import *\nwrong = lambda v: v[1]",
            "py/c.py": "import numpy, pyoctlike.octave\nmixed = lambda v: v[1]",
            **files,
        }
    )
    assert [verdicts[name] for name in names] == ["conforms", "differs", "conforms"]
    assert "Given the values of pyoctlike.octave, mixed returns something else" in report.notes[-1]


def test_a_port_must_be_python(tmp_path, lay_out, real_octave):
    script = lay_out(tmp_path, {"twice.m": TWICE}) / "twice.m"
    with pytest.raises(CannotRun, match=r"no folder, \.py file or notebook"):
        check_port(Program(script), script, real_octave, RULES)


@pytest.mark.parametrize("verb", [["check", "--eval", "1"], ["conformance"]])
def test_a_report_never_replaces_code(verb, tmp_path, lay_out, capsys):
    script = lay_out(tmp_path, {"twice.m": TWICE}) / "twice.m"
    with pytest.raises(SystemExit):
        main([*verb, "--html", str(script)])
    assert "must not replace" in capsys.readouterr().err
    assert script.read_text() == TWICE


def test_a_port_that_cannot_be_imported_says_why(check):
    report, verdicts = check(
        {
            "ex/main.m": "twice(1); same(1);",
            "ex/twice.m": TWICE,
            "ex/same.m": "function x = same(x)\nend",
            "py/twice.py": "def twice(x):\n    return 2 *",
            "py/script.py": "def same(x):\n    return x\nopen('missing.txt')",
        }
    )
    assert verdicts == {"twice": Verdict.RAISED, "same": Verdict.CONFORMS}
    assert "SyntaxError" in report.failures[0].detail


def test_the_solvers_descent_is_kept_for_both_sides(check):
    report, _ = check(
        {
            "ex/main.m": "fminunc(@bowl, [3; 2]);",
            "ex/bowl.m": "function f = bowl(x)\n  f = sum(x .^ 4) + 1;\nend",
            "py/bowl.py": "def bowl(x):\n    return sum(x**4) + 1",
        }
    )
    [curve] = report.rows[0].curves
    assert curve.octave[0] == curve.python[0] == (1, 98)
    assert len(curve.octave) > len(curve.python) > 5


def test_a_run_that_compared_nothing_is_no_pass(
    tmp_path, lay_out, octave_command, capsys, monkeypatch
):
    monkeypatch.chdir(lay_out(tmp_path, {"twice.m": TWICE, "other.py": ""}))
    assert main(["check", "--eval", "twice(1)", "--port", ".", "--octave", octave_command]) == 2
    assert "Nothing was compared, so this is not a pass" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.m"], "no file 'missing.m'"),
        ([__file__], "not a .m file"),
        (["--eval", "1", "-p", "no"], "no folder 'no'"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message, capsys):
    assert main(["check", *arguments]) == 2
    assert message in capsys.readouterr().err

import json
import subprocess
import sys

import pytest

from pyoctlike.cli import main
from pyoctlike.harness.octave_command import find_octave

FILES = {
    "first.m": "%% Load\nd = load('d.txt');\n%% Show <b>\nprintf('%g\\n', twice(d(2, 1)));\n",
    "second.m": "disp(sum(twice([1 2 3])))\n",
    "twice.m": "function y = twice(x)\n% Doubles.\ny = 2 * x;\n",
    "lonely.m": "function y = lonely(x)\ny = x(end);\n",
    "d.txt": "1 2\n3 4\n5 6\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    for name, text in FILES.items():
        (tmp_path / "course" / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def translate(*words):
    return main(["translate", "--numpy", *words, "-o", "out"])


def printed_by(script):
    return subprocess.run([sys.executable, script], capture_output=True, text=True).stdout


def test_a_folder_runs_from_anywhere(folder, capsys):
    assert translate("course", "--html", "page.html") == 0
    report = capsys.readouterr().out
    assert "lonely.m is left out" in report
    assert "(100%)" in report
    assert printed_by("out/first.py") == "6\n"
    assert "Show &lt;b&gt;" in (folder / "page.html").read_text()


def test_an_earlier_script_keeps_its_functions(folder):
    assert translate("course/first.m") == 0
    assert translate("course/lonely.m", "--eval", "lonely([4 5])") == 0
    assert printed_by("out/first.py") == "6\n"
    assert printed_by("out/example.py") == "ans = 5.0\n"


def test_an_edited_file_is_never_replaced(folder, capsys):
    translate("course/first.m")
    edited = folder / "out" / "functions.py"
    edited.write_text("# mine\n" + edited.read_text())
    assert translate("course/second.m") == 1
    assert edited.read_text().startswith("# mine")
    assert not (folder / "out" / "second.py").exists()
    assert "you have edited it" in capsys.readouterr().err


def test_a_failing_script_gives_its_error_and_leaves_nothing(folder, capsys):
    (folder / "course" / "bad.m").write_text("x = 1;\ny = x(3);\n")
    assert translate("course/bad.m") == 2
    assert "bad.m:2: x(3): out of bound" in capsys.readouterr().err
    assert not (folder / "out").exists()


def test_a_function_alone_asks_for_an_example(folder, capsys):
    assert translate("course/lonely.m") == 2
    assert "--eval 'lonely(...)'" in capsys.readouterr().err


def test_data_outside_the_folder_is_named_and_not_copied(folder, capsys):
    (folder / "far.txt").write_text("1 2\n")
    (folder / "course" / "far.m").write_text("disp(sum(load('../far.txt')))\n")
    assert main(["translate", "--numpy", "course/far.m", "-o", "deep/out"]) == 1
    assert "lies outside" in capsys.readouterr().err
    assert not (folder / "deep" / "far.txt").exists()
    assert translate("course/far.m") == 0
    assert printed_by("out/far.py") == "3.0\n"


def test_real_octave_is_asked_too(folder, capsys):
    if find_octave() is None:
        pytest.skip("needs Octave")
    assert translate("course/second.m", "--octave") == 0
    assert "agrees with GNU Octave" in capsys.readouterr().out


def test_what_real_octave_does_otherwise_is_not_called_proven(folder, capsys):
    if find_octave() is None:
        pytest.skip("needs Octave")
    (folder / "course" / "apart.m").write_text("x = numel(OCTAVE_HOME())\n")
    assert translate("course/apart.m", "--octave") == 1
    printed = capsys.readouterr()
    assert "proven" not in printed.out
    assert "NOT PROVEN against GNU Octave" in printed.err
    assert not (folder / "out").exists()


def test_an_earlier_script_that_now_fails_keeps_its_functions(folder):
    translate("course/first.m")
    (folder / "course" / "first.m").write_text("error('no');\n")
    assert translate("course/lonely.m", "--eval", "lonely([4 5])") == 1
    assert printed_by("out/first.py") == "6\n"


def test_side_by_side(folder, capsys):
    assert main(["translate", "--numpy", "course/second.m", "--side-by-side"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert any("y = 2 * x;" in each and each.endswith("y = 2 * x") for each in lines)
    code = [each.rpartition("|")[2].strip() for each in lines]
    assert code.index("return y") > code.index("y = 2 * x")
    assert not list(folder.rglob("*.py"))


def test_a_notebook_has_a_cell_for_each_section(folder, monkeypatch, capsys):
    assert translate("course/first.m", "--notebook") == 0
    cells = json.loads((folder / "out" / "first.ipynb").read_text())["cells"]
    titles = ["".join(each["source"]) for each in cells if each["cell_type"] == "markdown"]
    assert titles == ["## Load", "## Show \\<b\\>"]
    monkeypatch.chdir("out")
    capsys.readouterr()
    exec("\n".join("".join(each["source"]) for each in cells if each["cell_type"] == "code"), {})
    assert capsys.readouterr().out == "6\n"

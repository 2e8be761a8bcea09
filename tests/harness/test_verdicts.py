import json
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from pyoctlike.cli import main
from pyoctlike.harness import formats
from pyoctlike.harness.cases import JUDGES, REFERENCES, answers_path, read_cases
from pyoctlike.harness.conformance import run_conformance, stale_answers
from pyoctlike.harness.jobs import Answer
from pyoctlike.harness.recording import Recording, read_recordings, write_recordings
from pyoctlike.harness.report import Report, Row, Verdict
from pyoctlike.harness.snapshot_from_python import describe

RIGHT = "%% right\ng = sigmoid(1);\n%> g = sigmoid(1)\n"
WRONG = "%% wrong\ng = sigmoid(1);\n%> g = 1.0001 * sigmoid(1)\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cases.m"


@pytest.fixture
def live_judge(real_octave):
    version = real_octave.version.rpartition(".")[0]
    return version if version in JUDGES else pytest.skip("needs an Octave that may record")


def verdicts(report):
    return [row.verdict for row in report.rows]


def test_wrong_python_fails_the_report_in_every_format(path, octave_command, capsys):
    path.write_text(RIGHT + WRONG)
    files = [f"--{name}={path.with_suffix('.' + name)}" for name in formats.FILE_FORMATS]
    assert main(["conformance", str(path), "--octave", octave_command, *files]) == 1
    printed = capsys.readouterr().out
    assert "g: values, by 0.0001" in printed
    assert "%> g = 1.0001 * sigmoid(1)" in printed
    rows = json.loads(path.with_suffix(".json").read_text())["rows"]
    assert [row["verdict"] for row in rows] == ["conforms", "differs"]
    assert len(ElementTree.parse(path.with_suffix(".junit")).findall(".//failure")) == 1
    assert "g: values" in path.with_suffix(".markdown").read_text()


def test_a_changed_reference_fails_live_and_recorded(path, tmp_path, octave_command, live_judge):
    references = shutil.copytree(REFERENCES, tmp_path / "references")
    path.write_text(f"%! octave {live_judge}\n{RIGHT}")

    def run(*commands, **options):
        cases = read_cases(path, references)
        return verdicts(run_conformance(cases, commands, references=references, **options))

    assert run(octave_command, record=True) == run() == [Verdict.CONFORMS]
    assert stale_answers(path, references) == []
    sigmoid = references / "sigmoid.m"
    sigmoid.write_text(sigmoid.read_text().replace("exp(-z)", "exp(z)"))
    assert stale_answers(path, references) == ["right"]
    assert run() == [Verdict.STALE]
    assert run(octave_command, record=True) == [Verdict.DIFFERS]
    assert len(read_recordings(answers_path(path))) == 1


def test_recording_keeps_an_answer_that_differs_by_rounding(path, octave_command, live_judge):
    path.write_text(f"%! octave {live_judge}\n%% one\nx = 1;\n%> x = 1\n")
    [case] = read_cases(path)
    rounded = Answer(variables={"x": describe(1 + 2**-52)})
    write_recordings(
        answers_path(path), [Recording("one", case.theirs.key, f"{live_judge}.0", rounded)]
    )
    before = answers_path(path).read_bytes()
    run_conformance([case], [octave_command], record=True)
    assert answers_path(path).read_bytes() == before


def test_the_judges_recording_overrules_another_version(path, real_octave):
    judge = next(each for each in JUDGES if not real_octave.version.startswith(each))
    path.write_text(
        f"%! octave {judge}\n%% follows\nx = 1;\n%> x = 2\n%% strays\nx = 1;\n%> x = 1\n"
    )
    cases = read_cases(path)
    two = Answer(variables={"x": describe(2)})
    write_recordings(answers_path(path), [Recording("", cases[0].theirs.key, f"{judge}.0", two)])
    report = run_conformance(cases, [real_octave.command], record=True)
    assert verdicts(report) == [Verdict.CONFORMS, Verdict.DIFFERS]
    assert report.rows[0].note == f"by Octave {judge}, recorded"


def test_a_deliberate_difference_must_differ_and_be_as_stated(path, octave_command):
    case = "%% {0}\n%! differs: why\nx = 1;\n%> x = {0}\n%! expect\nx = 2;\n"
    path.write_text("".join(case.format(ours) for ours in (2, 1, 3)))
    report = run_conformance(read_cases(path), [octave_command])
    assert verdicts(report) == [Verdict.DELIBERATE, Verdict.DIFFERS, Verdict.DIFFERS]
    assert "now agree" in report.rows[1].detail


def test_without_octave_the_report_is_recorded_and_says_so(monkeypatch, tmp_path, capsys):
    monkeypatch.delenv("OCTAVE_EXECUTABLE", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["conformance", "api/solver_options"]) == 0
    printed = capsys.readouterr().out
    assert "Octave 10.3.0 (recorded)" in printed
    assert "apt install octave" in printed
    assert main(["conformance", "api/solver_options", "--record"]) == 2


def test_what_cannot_run_exits_with_2(path, capsys):
    path.write_text(RIGHT)
    assert main(["conformance", "no such case"]) == 2
    assert main(["conformance", str(path), "--octave", "no-such-octave"]) == 2
    answers_path(path).write_text("<<<<<<< HEAD\n")
    assert main(["conformance", str(path), "--recorded"]) == 2
    assert "cases.answers:1: damaged" in capsys.readouterr().err
    assert Report("nothing compared", {}, []).exit_code == 2


def test_a_short_table_folds_passes_and_never_failures():
    passed = Row("topic", "quiet", Verdict.CONFORMS, 0, 1e-13, foldable=True)
    report = Report(
        "t", {}, [passed, passed, replace(passed, name="loud", verdict=Verdict.DIFFERS)]
    )
    table = formats.as_terminal(report)
    assert ("conforms: 2" in table, "quiet" in table, "topic: loud" in table) == (True, False, True)
    assert "topic: quiet" in formats.as_terminal(report, every_row=True)


def test_any_text_stays_text_in_every_format():
    odd = "<b>|\x1b[2J\udcc8"
    report = Report("t", {}, [Row("g", odd, Verdict.DIFFERS, float("inf"), 1e-13, detail=odd)])
    assert "\x1b" not in formats.as_terminal(report)
    assert r"g: \<b\>\|" in formats.as_markdown(report)
    assert json.loads(formats.as_json(report), parse_constant=pytest.fail)["rows"][0]["name"] == odd
    junit = ElementTree.fromstring(formats.as_junit(report).encode())
    assert junit.find(".//failure").text == r"<b>|\x1b[2J\udcc8"


def test_script_cases_compare_every_kind_of_value_and_printed_text(path, octave_command):
    path.write_text(
        "%% values\n"
        "a = single(2i); b = {int8(1), 'é', true}; s = struct('z', {1, 2}, 'a', 0);\n"
        "f = @(x) x + 1; try, error('my:id', 'no'); catch err, end\n"
        "%% prints and raises\nprintf('%s', char(200)); x = 1\nerror('my:id', 'no')\n"
        "%% does not parse\nx = 1 +\n"
    )
    report = run_conformance(read_cases(path), [octave_command])
    assert verdicts(report) == [Verdict.CONFORMS] * 3


def test_a_case_that_lacks_its_module_is_named_and_not_judged(path, capsys):
    path.write_text("%% absent\n%! needs no_such_module\nx = 1\n%% present\n%! needs json\nx = 2\n")
    report = run_conformance(read_cases(path))
    assert [row.name for row in report.rows] == ["present"]
    assert report.notes == [f"Not run without no_such_module: {path}: absent."]
    assert main(["conformance", f"{path}:absent", "--recorded"]) == 2

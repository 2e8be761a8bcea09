"""Every case of conformance/, live if there is an Octave, and the upkeep of that folder."""

import re
from pathlib import Path

import pytest

from pyoctlike.harness.cases import CASES, REFERENCES, case_files, select_cases, topic_of
from pyoctlike.harness.conformance import run_conformance, stale_answers
from pyoctlike.harness.jobs import Job

ALL_CASES = {case.title: case for case in select_cases()}
LANGUAGE_CASES = select_cases(["language"])


@pytest.fixture(scope="module")
def rows(request, octave_commands):
    """One batch for all the cases that this run of pytest has selected."""
    tests = [item for item in request.session.items if item.name.startswith("test_case_conforms[")]
    cases = [ALL_CASES[test.callspec.params["title"]] for test in tests]
    return {row.title: row for row in run_conformance(cases, octave_commands).rows}


@pytest.mark.parametrize("title", ALL_CASES)
def test_case_conforms(rows, title):
    if ALL_CASES[title].lacks_module:
        pytest.skip(f"it needs {ALL_CASES[title].needs}")
    row = rows[title]
    assert row.verdict.passes, f"{row.verdict}\n{row.detail}\n{row.snippet}"


NOT_AS_WRITTEN = {
    "language/classdefs: a package's missing member",
    "language/classdefs: a package is no value",
    "language/calls: nested functions share declared variables, and those that eval names",
    "language/surroundings: inputname follows the call, however it is made",
    "language/surroundings: dbstack and localfunctions",
}


@pytest.fixture(scope="module")
def written_rows():
    return {row.title: row for row in run_conformance(LANGUAGE_CASES, as_written=True).rows}


@pytest.mark.parametrize("title", [case.title for case in LANGUAGE_CASES])
def test_written_files_conform(written_rows, title):
    row = written_rows[title]
    if not row.verdict.passes and title in NOT_AS_WRITTEN:
        pytest.xfail("`translate` has no spelling for it")
    assert row.verdict.passes, f"{row.verdict}\n{row.detail}\n{row.snippet}"


@pytest.mark.parametrize("path", case_files(), ids=topic_of)
def test_recorded_answers_are_current(path):
    assert stale_answers(path) == []


def test_recorded_answers_are_current_for_no_deleted_file():
    assert [path for path in CASES.rglob("*.answers") if not path.with_suffix(".m").exists()] == []


def test_the_table_of_differences_lists_exactly_the_deliberate_cases():
    page = (Path(__file__).parents[1] / "docs" / "differences.md").read_text(encoding="utf-8")
    _, _, *table = [line for line in page.splitlines() if line.startswith("|")]
    listed = [re.search(r"`([^`]+)` \|$", row)[1] for row in table]
    assert sorted(listed) == sorted(title for title, case in ALL_CASES.items() if case.reason)


def test_no_file_shadows_an_octave_function(real_octave):
    names = " ".join(f"'{path.stem}'" for path in [*case_files(), *REFERENCES.glob("*.m")])
    code = f"for n = {{{names}}}, if any(exist(n{{1}}) == [2 3 5]), disp(n{{1}}); end; end"
    [answer] = real_octave.run([Job(code)])
    assert (answer.printed, answer.error, answer.breakdown) == ("", None, "")

"""The suite that runs Octave's own tests. The blocks here are written for these tests."""

import pytest

from pyoctlike.harness.jobs import CannotRun
from pyoctlike.harness.octave_tests.gaps import GAPS, read_gaps
from pyoctlike.harness.octave_tests.installation import Installation, survey
from pyoctlike.harness.octave_tests.selection import sections_of
from pyoctlike.harness.octave_tests.suite import run_octave_tests, run_trials
from pyoctlike.harness.processes import Python
from pyoctlike.harness.report import Verdict
from pyoctlike.library.self_tests.blocks import Kind, read_blocks

LACKING = frozenset({"gallery"})


@pytest.fixture
def written(tmp_path):
    def write(text):
        path = tmp_path / "subject.m"
        path.write_text(text)
        return path

    return write


def test_only_marked_lines_are_read(written):
    path = written(
        "function secret ()\n%!assert <*123> (1,\n%!  1)\nend\n%!demo\n%! plot (1)\n"
        "%!#test\n%! x\n%!error <no good> f ()\n%!warning id=a:b g ()\n%!shared p, q # why\n"
        "%!testif HAVE_X; ispc ()\n%! y\n"
    )
    assertion, demo, error, warning, shared, conditional = read_blocks(path)
    assert (assertion.kind, assertion.line) == (Kind.ASSERTION, 2)
    assert assertion.code == "assert (1,\n  1)"
    assert (error.pattern, error.code) == ("no good", " f ()")
    assert warning.identifier == "a:b"
    assert shared.shared == ("p", "q")
    assert (conditional.features, conditional.condition) == (("HAVE_X",), "ispc ()")
    assert demo.kind == Kind.DEMO


def test_what_a_left_out_block_makes_is_left_out_too(written):
    path = written(
        "%!function r = made ()\n%! r = gallery (3);\n%!endfunction\n%!assert (made (), 1)\n"
        "%!shared a\n%! a = gallery (3);\n%!assert (a, 1)\n%!shared a\n%!assert (a, [])\n"
        "%!test gallery = 1;\n%!fail ('gallery (3)')\n%!test popen2 ('true');\n%!test figure ();\n"
    )
    trials = [
        trial
        for section in sections_of(path, {"sum"}, LACKING)
        for trial in section.trials
        if trial.block.kind in (Kind.ASSERTION, Kind.TEST)
    ]
    assert [bool(t.left_out) for t in trials] == [True, True, False, False, True, True, True]


def test_a_file_of_many_functions_is_divided_among_them(written):
    path = written(
        "%!assert (sum (ones (2, 1)), 2)\n" * 20 + "%!assert (prod (ones (2, 1)), 1)\n" * 20
    )
    [section] = sections_of(path, {"ones", "prod", "sum"}, LACKING)
    assert [trial.function for trial in section.trials] == ["sum"] * 20 + ["prod"] * 20


def test_each_kind_of_outcome(written, real_octave):
    path = written(
        "%!shared n\n%! n = 1;\n%!test n += 1;\n%!assert (n, 2)\n%!assert (n, 3)\n"
        "%!error <oops> error ('oops')\n%!warning id=a:b warning ('a:b', 'c')\n"
        # Only Octave lacks this function.
        "%!assert (exist ('MException'), 0)\n%!error assert (exist ('MException'), 2)\n"
        "%!error <is 0> error ('it is %d', exist ('MException'))\n"
    )
    with Python() as python:
        trials = run_trials([], Installation(LACKING, {path: {"sum"}}), real_octave, python)
    assert [trial.left_out or trial.problem for trial in trials] == [
        *("", "", "fail in Octave itself", "", ""),
        *("a result differs", "bad input is accepted", "the message has other words"),
    ]


@pytest.mark.sweep
def test_a_few_functions_pass_and_a_gap_that_holds_fails(octave_command, real_octave, tmp_path):
    tested = survey(real_octave).tested
    path = next(path for path, names in tested.items() if "fliplr" in names)
    if not (blocks := read_blocks(path)):
        pytest.skip("this Octave is installed without its tests")
    gap_list = tmp_path / "gaps.txt"
    gap_list.write_text(f"fliplr | once wrong | {blocks[0].key}\nother | kept | abc123\n")
    report = run_octave_tests(["fliplr", "trace"], octave_command, gap_list=gap_list)
    assert [row.verdict for row in report.rows] == [Verdict.DIFFERS, Verdict.CONFORMS]
    assert "holds now" in report.rows[0].detail
    assert report.exit_code == 1
    assert (
        run_octave_tests(["fliplr"], octave_command, gap_list=gap_list, record=True).exit_code == 0
    )
    assert read_gaps(gap_list) == {("other", "abc123"): "kept"}


def test_the_list_of_gaps_is_well_formed(tmp_path):
    assert read_gaps(GAPS)
    (tmp_path / "gaps.txt").write_text("sum | abc123\n")
    with pytest.raises(CannotRun, match=r"gaps\.txt:1"):
        read_gaps(tmp_path / "gaps.txt")

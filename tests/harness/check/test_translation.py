"""Our translation against real Octave."""

import pytest

from pyoctlike.harness.check.printed import printed_movement
from pyoctlike.harness.check.program import Program
from pyoctlike.harness.check.translation import check_translation
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.report import Verdict

# 1 in Octave and 0 in Python, which plants a difference in a translation that has none.
APART = "numel(getenv('OCT2PY_TEMP_DIR'))"


@pytest.fixture
def check(tmp_path, lay_out, real_octave):
    def run(script, **functions):
        files = {"main.m": script, **{f"{name}.m": text for name, text in functions.items()}}
        program = Program(lay_out(tmp_path / "it's é", files) / "main.m")
        return check_translation(program, real_octave, Rules(Tolerance(1e-10)))

    return run


def test_plots_prompts_clocks_and_random_numbers_agree(check):
    report = check(
        "tic; x = rand(2)\nplot(x); pause; t = toc; here = {pwd, date, rows(gray) > 1}; save x x"
    )
    assert [row.name for row in report.rows] == ["printed text", "here", "t", "x"]
    assert {row.verdict for row in report.rows} == {Verdict.CONFORMS}


@pytest.mark.parametrize(
    ("script", "place", "words"),
    [
        ("a = 1;\nb = f(a);\nc = b + 1;", "f.m:3", "y: values"),
        (f"disp(1)\nprintf('%d\\n', {APART})\ndisp(3)", "main.m:2", "printed text"),
        (f"a = 1;\nif {APART}\n  b = 1;\nelse\n  b = 2;\nend", "main.m:3", "translation main.m:5"),
        (f"a = 1;\nb = [1 2](2 - 2 * (1 - {APART}));\nc = 3;", "main.m:2", "Octave: no error"),
        (f"a = 1;\nb = [1 2](2 - 2 * {APART});\nc = 3;", "main.m:2", "Python: no error"),
        (
            f"s = 0;\nfor k = 1:900\n  t = s;\n  u = (k == 777) * {APART};\n  s = t + u;\nend",
            "main.m:4",
            "u: values",
        ),
    ],
)
@pytest.mark.sweep
def test_the_first_line_that_parts_is_named(check, script, place, words):
    report = check(script, f=f"function y = f(x)\n  y = x;\n  y = y + {APART};\nend")
    [row] = report.failures
    assert row.note == f"from {place}", row.detail
    assert words in row.detail
    assert [each.language for each in row.listings if each.marked] == ["Octave", "Python"]


@pytest.mark.sweep
def test_rounding_excuses_only_what_it_explains(check):
    chaos = "x = 0.3 + {} * " + APART + ";\nfor k = 1:60, x(k + 1) = 3.9 * x(k) * (1 - x(k)); end\n"
    chaos += "printf('%.12f\\n', x(end))"
    verdicts = {row.name: row.verdict for row in check(chaos.format("eps / 4")).rows}
    assert verdicts["x"] == verdicts["printed text"] == Verdict.SENSITIVE
    assert check(chaos.format("1e-5")).failures[0].note == "from main.m:1"


def test_a_program_that_shows_nothing_or_fails_is_no_pass(check):
    assert check("1;").exit_code == 2
    assert (
        check("x = 1;\nerror('stop')").failures[0].detail == "main.m:2: error('stop')\nerror: stop"
    )


@pytest.mark.parametrize(
    ("actual", "is_explained"),
    [
        ("a 1.52 n 7\n", True),
        ("a 1.90 n 7\n", False),
        ("a 1.50 n 8\n", False),
        ("b 1.50 n 7\n", False),
        ("a  1.50 n 7\n", False),
    ],
)
def test_printed_numbers_may_move_only_as_octaves_do(actual, is_explained):
    assert (printed_movement("a 1.50 n 7\n", actual, ["a 1.51 n 7\n"]) is not None) == is_explained


def test_a_solvers_log_may_vary_in_length_but_excuses_nothing_after_it():
    def text(steps, start=9, result=5):
        return "".join(f"step {k}: {start / k}\r" for k in range(1, steps)) + f"\ngot {result}\n"

    assert printed_movement(text(11), text(14), [text(9)]) == pytest.approx(0.2)
    assert printed_movement(text(11), text(14, result=6), [text(9)]) is None
    assert printed_movement(text(11), text(14, start=3), [text(9)]) is None
    assert printed_movement(text(11), text(14), [text(11)]) is None


def test_the_written_files_are_judged_too(check):
    [row] = check("word = 'glo'; eval([word 'bal x']); x = 2;").failures
    assert row.name == "the written files" and "making 'x' global" in row.detail

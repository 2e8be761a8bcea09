import sys
import tempfile

import psutil
import pytest

from pyoctlike.harness.jobs import CannotRun, Job
from pyoctlike.harness.processes import Python, RealOctave
from pyoctlike.harness.snapshot import to_json
from pyoctlike.harness.snapshot_from_python import describe


def variables(answer):
    return {name: to_json(value) for name, value in answer.variables.items()}


def python_job(code):
    return Job(code, is_python=True, only=("x",))


@pytest.fixture
def leaves_nothing(tmp_path, monkeypatch):
    scratch = tmp_path / "it's a földer"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    yield
    assert list(scratch.iterdir()) == []
    working = [each.info["cwd"] or "" for each in psutil.process_iter(["cwd"])]
    assert not [folder for folder in working if folder.startswith(str(scratch))]


@pytest.mark.parametrize(
    ("code", "described"),
    [
        ("[1 2; 3 0.1]", ["double 2x2", "1 3 2 0.1"]),
        ("zeros(0, 3)", ["double 0x3", ""]),
        ("complex(single(1), 0)", ["complex single 1x1", "1 0"]),
        ("intmax('uint64')", ["uint64 1x1", "18446744073709551615"]),
        ("['a\"'; '\\b']", ["char 2x2", 'a\\"b']),
        ("['é' char([0 13 200])]", ["char 1x5", "é\0\r\udcc8"]),
        ("{true, {}}", ["cell 1x2", [["logical 1x1", "1"], ["cell 0x0", []]]]),
        ("struct('b', {}, 'a', {})", ["struct 0x0", {"b": [], "a": []}]),
        ("sparse([0 0; 0 2i])", ["sparse complex double 2x2", ["3", "0 2"]]),
        ("@(x) x+1", ["object function_handle 1x1", {"text": ["char 1x10", "@(x) x + 1"]}]),
    ],
)
def test_octave_describes_values_exactly(real_octave, code, described):
    [answer] = real_octave.run([Job(f"x = {code};")])
    assert variables(answer) == {"x": described}


def test_octave_gives_stdout_alone_and_the_error(real_octave):
    code = "printf('a'); warning('w'); fprintf(stderr, 'e'); x = 1; error('my:id', 'no %d', 3)"
    raised, unparsed = real_octave.run([Job(code), Job("disp(1)\nx = 1 +")])
    assert (raised.printed, raised.error, list(raised.variables)) == ("a", ("my:id", "no 3"), ["x"])
    assert (unparsed.printed, unparsed.error) == ("", ("", "parse error"))


def test_an_octave_job_leaves_nothing_to_the_next(real_octave):
    probe = Job(
        "pi, who, who global, exist('f'), exist('g'), exist('left'), lastwarn, fopen('all'), rand\n"
        "warning('seen'); lastwarn, print_empty_dimensions, try, error('x'); catch err, end"
    )
    spoiler = Job(
        "function f(), end\nformat long; global x; x = 1; who = 2; addpath lib; fopen('left', 'w');"
        "warning('old'); warning('off', 'all'); rand('seed', 3); print_empty_dimensions(false);",
        {"lib/g.m": b"function g(), end\n"},
    )
    before, spoiled, after = real_octave.run([probe, spoiler, probe])
    assert (before.error, spoiled.error) == (None, None)
    assert after.to_json() == before.to_json()


@pytest.mark.sweep
def test_an_octave_that_hangs_prompts_or_exits_costs_one_job(octave_command, leaves_nothing):
    codes = ["while true, end", "input('?')", "exit(3)", "x = 4;"]
    with RealOctave(octave_command, timeout=2) as octave:
        hung, prompted, exited, fine = octave.run([Job(code) for code in codes])
    assert "no answer in 2 s" in hung.breakdown
    assert "waits for input" in prompted.breakdown
    assert exited.breakdown
    assert variables(fine) == {"x": to_json(describe(4))}


def test_python_that_hangs_crashes_or_exits_costs_one_job(leaves_nothing):
    codes = ["while True: pass", "{}['key']", "import os; os._exit(3)", "x = 4"]
    with Python(timeout=2) as python:
        hung, crashed, exited, fine = python.run([python_job(code) for code in codes])
    assert '"<case>", line 1' in hung.breakdown
    assert "KeyError: 'key'" in crashed.breakdown
    assert "exited" in exited.breakdown
    assert variables(fine) == {"x": to_json(describe(4))}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-octave", "there is no program"),
        (sys.executable, "did not start"),
        ('"', "cannot read"),
    ],
)
def test_a_command_that_is_no_octave(command, message, leaves_nothing):
    with pytest.raises(CannotRun, match=message), RealOctave(command) as octave:
        octave.run([Job("1")])

"""pause, input and their kin, with and without a terminal."""

import io
import os
import sys
import time

import pytest

from pyoctlike.runtime.session import Session
from pyoctlike.values import OctaveError, to_python


def run(code, typed, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
    octave = Session.restarted()
    octave.run(code)
    return {name: to_python(value) for name, value in octave.variables().items()}


def test_input_evaluates_in_the_callers_workspace(monkeypatch, capsys):
    code = "a = 3; b = input('b? '); c = input('c? ', 's'); d = isempty(input(''));"
    assert run(code, "a + 4\na + 4\n\n", monkeypatch) == {"a": 3, "b": 7, "c": "a + 4", "d": True}
    assert capsys.readouterr().out == "b? c? "


def test_input_at_the_end_of_the_file(monkeypatch):
    with pytest.raises(OctaveError, match="reading user-input failed"):
        run("input('?')", "", monkeypatch)


def test_without_a_terminal_nothing_waits_or_reads(monkeypatch, capsys):
    code = "clc; pause; k = kbhit(); w = waitforbuttonpress(); x = input('');"
    assert run(code, "5\n", monkeypatch) == {"k": "", "w": 0, "x": 5}
    assert capsys.readouterr().out == ""


def test_pause_sleeps_unless_switched_off(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    code = "pause(2); before = pause('off'); pause(3); after = pause('query');"
    assert run(code, "", monkeypatch) == {"before": "on", "after": "off"}
    assert slept == [2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_pause_takes_one_key(monkeypatch):
    keyboard, terminal = os.openpty()
    keys = iter([b"a", b"b"])
    monkeypatch.setattr(time, "sleep", lambda seconds: os.write(keyboard, next(keys, b"")))
    with open(terminal) as stdin:
        assert run("pause; k = kbhit();", stdin, monkeypatch) == {"k": "b"}
    os.close(keyboard)


def test_sound_warns(monkeypatch, capsys):
    assert run("sound(1:3); soundsc(1:3, 8000); x = 1;", "", monkeypatch) == {"x": 1}
    assert capsys.readouterr().err.count("playing audio is not supported") == 2

"""The library where the system gives less: Windows's clock, and no standard output."""

import sys
import time

import pytest

from pyoctlike.octave import clc, gmtime, localtime, mktime, pause, warning
from pyoctlike.values.errors import diagnostics


@pytest.mark.parametrize("seconds", [-50_000, -1e9, -6e10, 1e12])
def test_times_outside_the_years_of_windows(seconds, monkeypatch):
    def on_windows(moment):
        if not 0 <= moment < 32_535_215_999:
            raise OSError(22, "Invalid argument")
        return real_gmtime(moment)

    def mktime_on_windows(parts):
        if not 1970 <= parts[0] <= 3000:
            raise OverflowError("mktime argument out of range")
        return real_mktime(parts)

    real_gmtime, real_mktime = time.gmtime, time.mktime
    expected = str(gmtime(seconds))
    monkeypatch.setattr(time, "gmtime", on_windows)
    monkeypatch.setattr(time, "localtime", on_windows)
    monkeypatch.setattr(time, "mktime", mktime_on_windows)
    assert str(gmtime(seconds)) == expected
    # The simulated local time is UTC, and the real zone is less than a day from it.
    assert abs(mktime(localtime(seconds)) - seconds) < 86_400


def test_what_prints_nothing_needs_no_standard_output(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    clc()
    pause(0)
    warning("careful")
    assert diagnostics().last_warning[0] == "careful"

"""Octave 10.3 has no MException, so these follow the form that MATLAB documents."""

import pytest

from pyoctlike.library.errors.exceptions import MException_, getReport, throw
from pyoctlike.runtime.session import Session
from pyoctlike.values import OctaveError


def test_an_exception_holds_its_formatted_message():
    exception = MException_("my:id", "n = %d", 3)
    assert (str(exception.identifier), str(exception.message)) == ("my:id", "n = 3")
    assert str(getReport(exception)) == "error: n = 3"


def test_throw_raises_it():
    with pytest.raises(OctaveError, match=r"^n = 3$") as raised:
        throw(MException_("my:id", "n = %d", 3))
    assert raised.value.identifier == "my:id"


def test_a_report_honours_or_refuses_each_option(tmp_path):
    (tmp_path / "fails.m").write_text("function fails()\n  error('broken');\nend\n")
    with Session([str(tmp_path)]) as session:
        session.run("try, fails(); catch problem, end")
        problem = session.variables()["problem"]
    assert str(getReport(problem, "basic", "hyperlinks", "off")) == "error: broken"
    extended = "error: broken\nerror: called from\n    fails at line 2"
    assert str(getReport(problem, "extended")) == extended
    for options in (["long"], ["basic", "hyperlinks"], ["basic", "hyperlinks", "on"]):
        with pytest.raises(OctaveError, match="getReport"):
            getReport(problem, *options)

"""Octave 10.3 has no MException, so these follow the form that MATLAB documents."""

import pytest

from pyoctlike.library.errors.exceptions import MException_, getReport, throw
from pyoctlike.values import OctaveError


def test_an_exception_holds_its_formatted_message():
    exception = MException_("my:id", "n = %d", 3)
    assert (str(exception.identifier), str(exception.message)) == ("my:id", "n = 3")
    assert str(getReport(exception)) == "error: n = 3"


def test_throw_raises_it():
    with pytest.raises(OctaveError, match=r"^n = 3$") as raised:
        throw(MException_("my:id", "n = %d", 3))
    assert raised.value.identifier == "my:id"

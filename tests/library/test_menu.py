import io

import pytest

from pyoctlike.octave import menu


@pytest.mark.parametrize(("typed", "chosen"), [("2", 2), (" 1 ", 1), ("7", 0), ("", 0)])
def test_menu_gives_the_number_typed_or_zero(typed, chosen, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
    assert menu("Drink", "tea", "milk") == chosen
    assert capsys.readouterr().out == "Drink\n  [ 1] tea\n  [ 2] milk\n\nSelect a number: "

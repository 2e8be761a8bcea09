"""A result that hangs on the last bit is still proven plain, on any processor."""

import numpy as np
import pytest

from pyoctlike.harness.proof.rounding import OPERATORS, lent_numpy


@pytest.mark.parametrize("formula", ["X * X'", "X' * X", "0.3 .^ X", "X .^ 1.7", "sum(X)"])
def test_the_last_bits_of_an_array_agree(translated, formula):
    script = f"X = rand(61, 43); K = {formula}; bits = mod(K * 2^52, 64);"
    assert "NOT PLAIN" not in translated(script)


def test_the_last_bits_of_a_number_agree(translated):
    script = "for k = 1:200, x = rand; disp(mod(exp(x) * 2^52, 64) + mod(tanh(x) * 2^53, 64)), end"
    assert "NOT PLAIN" not in translated(script)


def test_what_is_lent_hides_no_fault_of_numpy():
    power = OPERATORS["__power__"]
    with np.errstate(all="ignore"):
        assert np.isnan(lent_numpy().log(-1.0))
        assert np.isnan(power(np.array([-8.0]), 1 / 3)).all()
    assert power(np.array([2]), 64)[0] == 0
    with pytest.raises(ValueError, match="negative integer powers"):
        power(np.array([2]), -2)

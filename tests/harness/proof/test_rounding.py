"""A random search is proven plain on any processor, and no other last bit is hidden."""

import subprocess
import sys

import numpy as np
import pytest

from pyoctlike.harness.proof import report, rounding

SEARCH = """function bits = search(X)
  K = {formula};
  bits = mod(K * 2^52, 64);
  while rand < 0.5
    bits = bits + 1;
  end
end"""


@pytest.mark.parametrize("formula", ["X * X'", "X' * X", "0.3 .^ X", "X .^ 1.7", "sum(X)"])
def test_the_last_bits_agree_in_a_random_search(prover, formula):
    files = {"search.m": SEARCH.format(formula=formula)}
    text = report.as_text(prover("bits = search(rand(61, 43));", files).prove())
    assert "(100%)" in text
    assert "given Octave's rounding" in text


def test_they_agree_in_what_the_search_calls(translated):
    files = {
        "search.m": SEARCH.format(formula="curve(X)"),
        "curve.m": "function y = curve(x)\ny = exp(x) + tanh(x);\nend",
    }
    assert "NOT PLAIN" not in translated("for k = 1:200, disp(search(rand)), end", files)


def test_what_is_lent_hides_no_fault_of_numpy():
    names = {"np": np, **rounding.OPERATORS}
    lent = rounding.with_lent_rounding(eval("lambda: (np, __power__)", names))
    numpy, power = lent()
    assert numpy is not np and names["np"] is np
    with np.errstate(all="ignore"):
        assert np.isnan(numpy.log(-1.0))
        assert np.isnan(power(np.array([-8.0]), 1 / 3)).all()
    assert power(np.array([2]), 64)[0] == 0
    with pytest.raises(ValueError, match="negative integer powers"):
        power(np.array([2]), -2)


def test_a_seeded_search_is_lent_nothing(prover):
    files = {"search.m": SEARCH.format(formula="X")}
    proof = prover("rand('state', 1); bits = search(rand(3, 4));", files).prove()
    assert "rounding" not in report.as_text(proof)


# The printed numbers are Octave's.
@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("h = 10 .^ -(1:8); fprintf('%d', nnz(h >= 1e-5))", "5"),
        ("k = 1:3; fprintf('%d', sum(floor((k .^ 3) .^ (1 / 3))))", "6"),
        ("fprintf('%d', sum(0.1 * ones(1, 10)) == 1)", "0"),
    ],
)
def test_a_free_run_shows_no_last_bit_that_the_proof_hid(prover, tmp_path, code, printed):
    proof = prover(f"search(0.5); {code}", {"search.m": SEARCH.format(formula="X")}).prove()
    for module in proof.modules:
        (tmp_path / f"{module.name}.py").write_text(module.text, encoding="utf-8")
    command = [sys.executable, "main_script.py"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == printed

import subprocess
import sys

import numpy as np
import pytest

from pyoctlike import octave, testing
from pyoctlike.harness.check import asserting
from pyoctlike.testing import assert_conforms

THETA, X = np.array([0.3, -1.1]), np.array([[1, 0.2], [1, 0.7], [1, 1.9]])
COST = """function [J, grad] = cost(theta, X)
  h = squash(X * theta);
  J = sum(h);
  grad = X' * h;
end
"""


def cost(theta, X):
    h = np.tanh(X @ theta)
    return h.sum(), X.T @ h


def wrong_cost(theta, X):
    h = 2 * np.tanh(X @ theta)
    return h.sum(), X.T @ h


@pytest.fixture
def m_file(tmp_path, real_octave, monkeypatch):
    monkeypatch.setattr(testing, "_referee", lambda: asserting.AssertionRunner(real_octave))
    monkeypatch.delenv("PYOCTLIKE_ANSWERS", raising=False)
    (tmp_path / "squash.m").write_text("function h = squash(z)\n  h = tanh(z);\nend\n")
    (tmp_path / "cost.m").write_text(COST)
    return tmp_path / "cost.m"


def test_the_suffix_may_be_left_out_but_not_the_function(m_file):
    assert_conforms(cost, m_file.with_suffix(""), THETA, X)
    with pytest.raises(TypeError, match="the Python function first"):
        assert_conforms(m_file, cost, THETA, X)


def test_right_ports_pass_in_each_style(m_file):
    @octave.function
    def line_by_line(theta, X):
        h = octave.tanh(X @ theta)
        return octave.sum(h), X.H @ h

    assert_conforms(cost, m_file, THETA, X)
    assert_conforms(cost, m_file, THETA[:, None], X)
    assert_conforms(line_by_line, m_file, THETA, X)
    assert_conforms(lambda *given: cost(*given)[0], m_file, THETA, X, nargout=1)


def test_a_failure_names_the_variable_and_the_cause(m_file):
    with pytest.raises(AssertionError, match=r"(?s)goes wrong is h.*cost\.m:2.*2 times"):
        assert_conforms(wrong_cost, m_file, THETA, X)


def test_the_tests_own_arguments_are_not_changed(m_file):
    def careless(theta, X):
        result, theta[0] = cost(theta, X), 0
        return result

    with pytest.raises(AssertionError, match="changes the caller's theta"):
        assert_conforms(careless, m_file, THETA, X)
    assert THETA[0] == 0.3


def test_what_cannot_be_compared_is_no_pass(m_file):
    with pytest.raises(AssertionError, match="nonconformant"):
        assert_conforms(cost, m_file, THETA, X.T)
    with pytest.raises(AssertionError, match="no file"):
        assert_conforms(cost, m_file.with_name("missing.m"))
    m_file.with_name("draw.m").write_text("function r = draw()\n  r = rand();\nend")
    with pytest.raises(AssertionError, match="not comparable"):
        assert_conforms(np.random.rand, m_file.with_name("draw.m"))


def test_recorded_answers_need_no_octave_and_go_stale(m_file, monkeypatch):
    monkeypatch.setenv("PYOCTLIKE_ANSWERS", "record")
    assert_conforms(cost, m_file, THETA, X)
    monkeypatch.delenv("PYOCTLIKE_ANSWERS")
    monkeypatch.setattr(testing, "_referee", asserting.AssertionRunner)
    monkeypatch.setattr(asserting, "find_octave", lambda: None)
    m_file.with_name("unrelated.m").write_text("x = 1")
    assert_conforms(cost, m_file, THETA, X)
    with pytest.raises(AssertionError, match="2 times"):
        assert_conforms(wrong_cost, m_file, THETA, X)
    with pytest.raises(AssertionError, match="no answer for these arguments"):
        assert_conforms(cost, m_file, THETA + 1, X)
    m_file.with_name("squash.m").write_text("function z = squash(z)\nend\n")
    with pytest.raises(AssertionError, match="stale"):
        assert_conforms(cost, m_file, THETA, X)


def test_the_fixture_shares_one_octave(m_file):
    m_file.with_name("pid.m").write_text("function p = pid()\n  p = getpid();\nend")
    m_file.with_name("test_mine.py").write_text(
        "import psutil, pytest\n"
        "def octaves():\n"
        "    return [p.pid for p in psutil.Process().children(True) if 'octave' in p.name()]\n"
        "seen = []\n"
        "@pytest.mark.parametrize('again', [0, 1])\n"
        "def test_pid(conforms, again):\n"
        "    assert octaves() == seen\n"
        "    conforms(lambda: octaves()[-1], 'pid.m')\n"
        "    seen[:] = octaves()\n"
    )
    command = [sys.executable, "-m", "pytest", "-p", "pyoctlike.testing", str(m_file.parent)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=m_file.parent.parent)
    assert "2 passed" in done.stdout, done.stdout


def test_the_plugin_loads_nothing_until_used():
    code = (
        "import sys, pyoctlike.testing; assert not {'numpy', 'pytest', 'oct2py'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

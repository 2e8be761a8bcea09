"""Wrong ports that a convention might excuse, and code that must not run. No Octave is needed."""

import json

import pytest

from pyoctlike.harness.check.matching import DEFAULT_TOLERANCE
from pyoctlike.harness.check.port import Options, check_ports
from pyoctlike.harness.check.program import Program
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.formats import as_failure

SCRIPT = """
    clear all
    v = sin(1:6)'; X = [ones(6, 1), v, cos(v)];
    meanSquare(v); meanSquare(v(1:4)); penalty(v, 0.3); featureTotal(X); columnCost(v, 1, 0);
    cubed(v); waveHeight(v); gap(v, cos(v)); flipped(X); fetched(v); method(v); guarded(v);
    earlier(v);
    """
FUNCTIONS = {
    "meanSquare(v)": "sum(v .^ 2) / numel(v)",
    "penalty(v, lambda)": "lambda * sum(v .^ 4)",
    "featureTotal(X)": "sum(sum(X(:, 2:end)))",
    "columnCost(v, column, lambda)": "sum(exp(v(:, column))) + lambda",
    "cubed(v)": "v .^ 3",
    "waveHeight(v)": "sin(3 * v)",
    "gap(a, b)": "a - 2 * b",
    "flipped(X)": "X' / 3",
    "fetched(v)": "7 * v",
    "method(v)": "tan(v)",
    "guarded(v)": "atan(v)",
    "earlier(v)": "v .^ 3",
}
# The shell's only command writes a marker file.
TOOLS = """
import os, subprocess, sys
import numpy as np
def mark(name):
    code = "import sys; open(sys.argv[1], 'w')"
    subprocess.run([sys.executable, "-Sc", code, os.path.join(os.environ["MARKS"], name)])
    return 7
"""
CELLS = [
    "import numpy as np\nfrom tools import mark\ndata = np.arange(6)\nm = len(data)\nweight = 1",
    "def mean_square(v):\n    return v @ v / m",
    "def penalty(v, strength=0):\n    return weight * np.sum(v**4)",
    "def feature_total(X):\n    return X.sum()",
    "def column_cost(v, column, lambda_):\n    return np.exp(v).sum()",
    "def cubed(v):\n    return v**3",
    "def cubed(v):\n    return v**2",
    "def wave(v):\n    return np.sin(3 * v)",
    "def wave(v):\n    return np.sin(2 * v)",
    "def gap(p, q):\n    return q - 2 * p",
    "def flipped(X):\n    return X / 3",
    "FACTOR = mark('constant')\ndef fetched(v):\n    return FACTOR * v",
    "class Model:\n    def __init__(self):\n        mark('constructor')\n"
    "    def method(self, v):\n        return np.tan(v)",
    "try:\n    def guarded(v):\n        return np.arctan(v)\n    mark('try')\nfinally:\n    pass",
]
BY_CHANCE = {
    "ex/main.m": "clipped(exp(-(1:20))); squared(1.5); halved(sin(1:4)); halved(sin(1:5));",
    "ex/clipped.m": "function y = clipped(x)\n  y = min(x, 1);",
    "ex/squared.m": "function y = squared(x)\n  y = x ^ 2;",
    "ex/halved.m": "function y = halved(x)\n  y = x / 2;",
    "py/tools.py": TOOLS,
    "py/helper.py": "from tools import mark\nclass Data:\n    size = mark('import')",
    "py/a.py": """
        from tools import mark
        def magnitude(x):
            return abs(x)
        def with_tax(x):
            return 1.5 * x
        def importing(x):
            import helper
            return x
        def halved_once(x):
            if len(x) == 5:
                mark("later call")
            raise ValueError
            return x
        """,
}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("marks")
        patch.setenv("MARKS", str(folder))
        yield folder


@pytest.fixture(scope="module")
def rows(tmp_path_factory, lay_out, marks):
    book = {"cells": [{"cell_type": "code", "source": each} for each in CELLS]}
    planted = {
        f"ex/{head.partition('(')[0]}.m": f"function y = {head}\n  y = {body};"
        for head, body in FUNCTIONS.items()
    }
    planted |= {"ex/main.m": SCRIPT, "py/tools.py": TOOLS, "py/a.ipynb": json.dumps(book)}
    planted["py/pyoctlike.toml"] = "earlier.python = 'cubed in cell 6'"
    rows, rules = {}, Rules(Tolerance(DEFAULT_TOLERANCE))
    for files in (planted, BY_CHANCE):
        folder = lay_out(tmp_path_factory.mktemp("planted"), files)
        program = Program(folder / "ex/main.m")
        report = check_ports(program, [folder / "py"], None, rules, Options(60))
        rows |= {row.name: row for row in report.rows}
    return rows


@pytest.mark.parametrize(
    ("function", "verdict", "words"),
    [
        ("meanSquare", "differs", "v = "),  # A global `m` cannot follow the argument's length.
        ("penalty", "differs", "[0.3]"),  # It reads a global in place of its parameter.
        ("featureTotal", "differs", 'conventions = ["without the ones"]'),
        ("columnCost", "differs", "lambda = double 1x1 [2]"),  # There is no column 2.
        ("cubed", "differs", "cubed in cell 6 is right, but cell 7 replaces it"),
        ("waveHeight", "differs", "wave in cell 9"),
        ("gap", "differs", ""),
        ("flipped", "differs", 'conventions = ["transposed"]'),
        ("fetched", "raised", "cell 12:1 is stopped: it reaches for the network or the shell"),
        ("method", "conforms", "Model.method"),
        ("guarded", "conforms", ""),
        ("earlier", "conforms", "as cubed in cell 6"),
        ("clipped", "not ported yet", ""),
        ("squared", "not ported yet", ""),
    ],
)
def test_verdict(rows, function, verdict, words):
    row = rows[function]
    assert (row.verdict, words in as_failure(row)) == (verdict, True), as_failure(row)


def test_nothing_reaches_the_shell(rows, marks):
    assert [path.name for path in marks.iterdir()] == []

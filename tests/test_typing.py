"""What type checkers and editors see of the package."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import jedi
import pytest

import pyoctlike
from pyoctlike import octave

ROOT = Path(__file__).parents[1]

MISSPELLED = """\
import pyoctlike
from pyoctlike import octave
from pyoctlike.octave import *

onse(2)
octave.linspaec(0, 1)
pyoctlike.sigmod(0)
linspace(0, 1, 5, 7)
"""


def mentions_any(function):
    annotations = [each.annotation for each in ast.walk(function.args) if type(each) is ast.arg]
    texts = (ast.unparse(each) for each in [*annotations, function.returns] if each)
    return any(re.search(r"\bAny\b", text) for text in texts)


def test_any_is_in_at_most_a_quarter_of_the_signatures():
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "pyoctlike").rglob("*.py"))
    functions = [node for tree in trees for node in ast.walk(tree) if type(node) is ast.FunctionDef]
    assert sum(map(mentions_any, functions)) / len(functions) <= 0.25


def test_mypy_accepts_every_name_and_the_worked_example_and_rejects_mistakes(tmp_path):
    manual = (ROOT / "docs" / "porting.md").read_text(encoding="utf-8")
    files = {
        "example.py": re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0],
        "named.py": f"from pyoctlike.octave import {', '.join(dir(octave))}",
        "starred.py": "\n".join(["from pyoctlike.octave import *", *octave.__all__, "range(3)[0]"]),
        "package.py": "\n".join(["from pyoctlike import *", *pyoctlike.__all__]),
        "misspelled.py": MISSPELLED,
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    options = ["--follow-imports=silent", "--check-untyped-defs", "--no-site-packages"]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *options, *files],
        cwd=tmp_path,
        env={**os.environ, "MYPYPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    faults = re.findall(r"^(\S+:\d+): error", checked.stdout, re.MULTILINE)
    assert faults == [f"misspelled.py:{line}" for line in (5, 6, 7, 8)], checked


def script(code):
    return jedi.Script(code, project=jedi.Project(ROOT), environment=jedi.InterpreterEnvironment())


@pytest.mark.parametrize("module", [pyoctlike, octave])
def test_jedi_completes_every_name(module):
    name = module.__name__
    assert {each.name for each in script(f"import {name}\n{name}.").complete()} >= {*module.__all__}


@pytest.mark.parametrize(
    ("module", "name", "parameter"),
    [(octave, "linspace", "stop"), (octave, "mat", "rows"), (pyoctlike, "sigmoid", "z")],
)
def test_jedi_shows_signature_and_help_after_a_star(module, name, parameter):
    (signature,) = script(f"from {module.__name__} import *\n{name}(").get_signatures()
    assert parameter in [each.name for each in signature.params]
    assert getattr(module, name).__doc__.splitlines()[0] in signature.docstring()

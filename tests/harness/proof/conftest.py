from contextlib import ExitStack

import pytest

from pyoctlike.harness.check.program import Program, Scratch
from pyoctlike.harness.proof.prover import Prover
from pyoctlike.harness.proof.subject import Subject


@pytest.fixture
def prover(tmp_path):
    """Makes a prover for a script, given with the other files of its folder."""
    with ExitStack() as stack:

        def make(script, files=None):
            for name, text in {"main_script.m": script, **(files or {})}.items():
                (tmp_path / name).write_text(text, encoding="utf-8")
            scratch = stack.enter_context(Scratch(Program(tmp_path / "main_script.m"), None))
            return Prover([Subject(scratch, 60)])

        yield make


@pytest.fixture
def translated(prover):
    """The text of a translation that is proven."""

    def translate(script, files=None):
        proof = prover(script, files).prove()
        assert all(each.holds for each in proof.outcomes.values())
        return "\n".join(each.text for each in proof.modules)

    return translate

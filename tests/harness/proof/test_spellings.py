"""What the writer writes, against the answers that real Octave gave."""

import re

import numpy as np
import pytest

from pyoctlike.backends.numpy.spellings import RULES
from pyoctlike.harness.cases import CASES, answers_path, read_cases
from pyoctlike.harness.recording import read_recordings
from pyoctlike.harness.snapshot import Array
from pyoctlike.records import function_names, record_of

FILES = [CASES / "language" / "plain_numpy.m", CASES / "packages" / "plain_spellings.m"]
ANSWERS = {k: each for file in FILES for k, each in read_recordings(answers_path(file)).items()}
WITHOUT_INSTALLED = "setenv('PYOCTLIKE_PACKAGE_LISTS', 'none');"
SPELLED = {name: record for name in function_names() if (record := record_of(name)).numpy}
# What these do is seen in printed text, files and figures, and not in a value.
EFFECTS = ("graphics", "files", "storage", "system", "time", "prompt", "solvers", "errors")
# One rule spells all distributions, and the tests of the packages try more of them.
EFFECTS += ("toolboxes.statistics.distributions",)
COMMANDS = (
    "help narginchk print_usage clearvars "
    "clear disp display exit fflush format fprintf more nargin printf puts quit stderr stdout"
)


@pytest.mark.parametrize(
    "case", [each for file in FILES for each in read_cases(file)], ids=lambda case: case.name
)
def test_the_translation_is_plain_and_gives_octaves_values(case, prover, monkeypatch):
    monkeypatch.setenv("PYOCTLIKE_PACKAGE_LISTS", "none")
    proof = prover(f"1;\n{case.theirs.code.replace(WITHOUT_INSTALLED, '')}").prove()
    (outcome,) = proof.outcomes.values()
    assert re.findall("NOT PLAIN.*", proof.modules[0].text) == []
    assert outcome.holds
    expected = ANSWERS[case.theirs.key].answer.variables
    arrays = {name: each for name, each in expected.items() if isinstance(each, Array)}
    assert arrays.keys() - outcome.trace.variables.keys() <= {"ans", "k", "column", "G"}
    for name in arrays.keys() & outcome.trace.variables.keys():
        ours, theirs = outcome.trace.variables[name], arrays[name]
        if theirs.class_name == "char":
            assert ours == theirs.data.tobytes().decode()
        else:
            np.testing.assert_allclose(
                np.squeeze(ours), np.squeeze(theirs.data) + 0.0, 1e-11, 1e-13, err_msg=name
            )


def test_each_spelling_of_a_value_has_a_case():
    words = set(re.findall(r"\w+", "".join(each.read_text() for each in FILES))) | set(
        COMMANDS.split()
    )
    values = {name for name, each in SPELLED.items() if not each.module.startswith(EFFECTS)}
    assert values - words == set()


def test_each_record_names_a_rule_or_is_a_template():
    names = {each.numpy.split()[0] for each in SPELLED.values() if each.numpy[0] != "("}
    assert names == RULES.keys()

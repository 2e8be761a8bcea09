"""What the writer writes, against the answers that real Octave gave."""

import re

import numpy as np
import pytest

from pyoctlike.backends.numpy.spellings import RULES
from pyoctlike.harness.cases import CASES, answers_path, read_cases
from pyoctlike.harness.recording import read_recordings
from pyoctlike.harness.snapshot import Array
from pyoctlike.records import function_names, record_of

FILE = CASES / "language" / "plain_numpy.m"
ANSWERS = read_recordings(answers_path(FILE))
SPELLED = {name: record for name in function_names() if (record := record_of(name)).numpy}
# What these do is seen in printed text, files and figures, and not in a value.
EFFECTS = ("graphics", "files", "storage", "system", "time", "prompt", "solvers", "errors")
# The tests of the packages try their functions.
EFFECTS += ("toolboxes",)
COMMANDS = (
    "help narginchk print_usage "
    "clear disp display exit fflush format fprintf more nargin printf puts quit stderr stdout"
)


@pytest.mark.parametrize("case", read_cases(FILE), ids=lambda case: case.name)
def test_the_translation_is_plain_and_gives_octaves_values(case, prover):
    proof = prover(f"1;\n{case.theirs.code}").prove()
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
    words = set(re.findall(r"\w+", FILE.read_text())) | set(COMMANDS.split())
    values = {name for name, each in SPELLED.items() if not each.module.startswith(EFFECTS)}
    assert values - words == set()


def test_each_record_names_a_rule_or_is_a_template():
    names = {each.numpy.split()[0] for each in SPELLED.values() if each.numpy[0] != "("}
    assert names == RULES.keys()

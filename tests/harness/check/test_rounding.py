import numpy as np
import pytest

from pyoctlike.harness.check.rounding import PerturbedRuns
from pyoctlike.harness.snapshot_from_python import describe

COSTS = 1 / np.arange(1.0, 21)
LATE = np.where(np.arange(20) > 10, 1.001, 1)


@pytest.mark.parametrize(
    ("nudged", "port", "is_wrong", "runs"),
    [
        (COSTS * LATE, COSTS * 1.1, True, 1),
        (COSTS * LATE, COSTS / LATE, False, 0),
        (COSTS * 1.05, COSTS * 1.1, False, 1),
    ],
)
def test_one_run_tells_that_a_history_starts_wrong(nudged, port, is_wrong, runs):
    witnesses = PerturbedRuns(lambda _: {"costs": describe(nudged)})
    assert witnesses.starts_wrong("costs", describe(COSTS), describe(port)) == is_wrong
    assert len(witnesses.answers) == runs
    assert witnesses.repeats("costs", describe(COSTS), describe(port)) == is_wrong

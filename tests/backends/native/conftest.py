from typing import NamedTuple

import numpy as np
import pytest

from pyoctlike.runtime.loops import Tier
from pyoctlike.runtime.session import Session
from pyoctlike.values import (
    Cell,
    Handle,
    OctaveError,
    Struct,
    class_of,
    elements,
    full_value,
    shape_of,
)


class Outcome(NamedTuple):
    variables: dict
    printed: tuple
    error: object
    next_draws: object


def exactly(value):
    """Its class, form and bits, but for which NaN a NaN is."""
    if isinstance(value, Handle):
        return "handle"
    if isinstance(value, Cell):
        return shape_of(value), [exactly(each) for each in elements(value)]
    if isinstance(value, Struct):
        records = elements(value)
        return shape_of(value), [[(k, exactly(v)) for k, v in each.items()] for each in records]
    form = type(value).__name__ if value.array.size != 1 else ""
    array = full_value(value).array
    return class_of(value), form, array.dtype, shape_of(value), repr(array.tolist())


@pytest.fixture
def run_in(monkeypatch, capsys):
    """`run_in(mode, code)` gives all that the code did, and the sites that became hot."""
    pytest.importorskip("llvmlite")

    def run(mode, code):
        monkeypatch.setenv("PYOCTLIKE_NATIVE", mode)
        with Session() as session, np.printoptions(threshold=10**9):
            error = None
            session.run("rand('state', 1); randn('state', 2);")
            try:
                session.run(code)
            except OctaveError as raised:
                error = raised.message, raised.identifier
            variables = {name: exactly(value) for name, value in session.variables().items()}
            session.run("next_draws = [rand, randn];")
            draws = exactly(session.variables()["next_draws"])
            hot = session.interpreter.states.get(Tier, Tier()).hot
        return Outcome(variables, tuple(capsys.readouterr()), error, draws), hot

    return run


@pytest.fixture
def in_both_tiers(run_in):
    """Checks that the tiers agree, and gives how many iterations or calls ran natively."""

    def check(code):
        expected, _ = run_in("off", code)
        found, hot = run_in("force", code)
        for name, value in expected.variables.items():
            assert found.variables.get(name) == value, f"{name} after\n{code}"
        assert found == expected, code
        check.reasons = [(each.versions.refusal, each.versions.failures) for each in hot]
        return sum(each.versions.work for each in hot)

    return check

"""The values that statements leave, step by step, as driver/pyoctlike_probe.m keeps them."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import NamedTuple

from pyoctlike.harness.check.calls import items, members, numbers
from pyoctlike.harness.jobs import Answer
from pyoctlike.harness.snapshot import Description
from pyoctlike.harness.worker import PRINTED

TRAIL = "pyoctlike_trail"
TAKE_TRAIL = f"{TRAIL} = pyoctlike_probe(); builtin('clear', '-x', '{TRAIL}');"
KEPT_VISITS = 20
_NEVER = 2**52


@dataclass(frozen=True)
class Plan:
    """Which steps to keep or, with a `seed`, how to nudge."""

    sites: int
    first: int = 1
    last: int = _NEVER
    visits: int = KEPT_VISITS
    every: int = _NEVER
    seed: int = 0
    exact_too: bool = False

    def start(self) -> str:
        """Octave code for the start of a job."""
        fields = "".join(f"'{name}', {int(value)}, " for name, value in asdict(self).items())
        return f"pyoctlike_probe(struct({fields}'printed', [pwd(), '/../{PRINTED}']));\n"


class Step(NamedTuple):
    """`site` counts from 0, and `printed` is the number of bytes printed so far."""

    number: int
    site: int
    printed: int
    values: dict[str, Description]


def read_trail(answer: Answer) -> tuple[int, list[Step]]:
    """How many steps were taken, and those that were kept."""
    if TRAIL not in answer.variables:
        return 0, []
    trail, steps = members(answer.variables[TRAIL]), []
    for place, values in map(items, items(trail["steps"])):
        number, site, printed = map(int, numbers(place))
        steps.append(Step(number, site - 1, printed, members(values)))
    return int(numbers(trail["count"])[0]), steps

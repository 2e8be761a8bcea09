"""Steps of indexing as the struct arrays that `subsref` and `subsasgn` take."""

from __future__ import annotations

from pyoctlike.values.base import Value
from pyoctlike.values.calls import as_arguments, prepare
from pyoctlike.values.chains import Step, Steps
from pyoctlike.values.containers import Cell, Struct, elements, field_names, struct_array
from pyoctlike.values.errors import OctaveError
from pyoctlike.values.matrix import Text

_TYPES = {"(": "()", "{": "{}", ".": "."}


def described(steps: Steps) -> Struct:
    """As `substruct` would give them."""
    records = [
        {"type": _TYPES[bracket], "subs": key if bracket == "." else _subscripts(key)}
        for bracket, key in steps
    ]
    return struct_array(records, (1, len(records)), ("type", "subs"))


def _subscripts(key: object) -> Cell:
    return Cell(prepare(as_arguments(key)))


def steps_described_by(index: Value, caller: str) -> list[Step]:
    if not isinstance(index, Struct) or sorted(field_names(index)) != ["subs", "type"]:
        raise OctaveError(
            f"{caller}: second argument must be a structure with fields 'type' and 'subs'"
        )
    steps: list[Step] = []
    for record in elements(index):
        bracket, subs = str(record["type"]), record["subs"]
        if not isinstance(record["type"], Text):
            raise OctaveError(f"{caller}: type(k) must be a string")
        if bracket not in ("()", "{}", "."):
            raise OctaveError(f'{caller}: type(k) must be "()", "{{}}", or "."')
        if not isinstance(subs, Text | Cell):
            raise OctaveError(f"{caller}: subs(k) must be a string or cell array")
        keys = elements(subs) if isinstance(subs, Cell) else [subs]
        if bracket == "." and (len(keys) != 1 or not isinstance(keys[0], Text)):
            raise OctaveError("structure field names must be strings")
        steps.append((bracket[0], str(keys[0]) if bracket == "." else tuple(keys)))
    return steps

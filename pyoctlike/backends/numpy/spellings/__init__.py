"""Library functions in NumPy. Each function's record names a rule here, or is a template."""

from __future__ import annotations

from pyoctlike.backends.numpy.code import Code
from pyoctlike.backends.numpy.kinds import NotPlain
from pyoctlike.backends.numpy.spellings import (  # noqa: F401 (they register their rules)
    arrays,
    axes,
    containers,
    elements,
    files,
    language,
    plots,
    printing,
    reductions,
    sets,
    templates,
    text,
    toolboxes,
)
from pyoctlike.backends.numpy.spellings.call import CONDITIONS, RULES, Call
from pyoctlike.records import record_of


def spelling_of(name: str) -> str:
    record = record_of(name)
    return record.numpy if record else ""


def spell(call: Call) -> list[Code]:
    spelling = spelling_of(call.name)
    if not spelling:
        raise NotPlain(f"{call.name} has no NumPy spelling")
    if spelling.startswith("("):
        return [templates.apply(call, spelling)]
    name, _, call.word = spelling.partition(" ")
    result = RULES[name](call)
    if result is None:
        raise call.unspelled()
    return result if isinstance(result, list) else [result]


def spell_condition(call: Call) -> Code | None:
    rule = CONDITIONS.get(spelling_of(call.name).partition(" ")[0])
    return rule(call) if rule else None

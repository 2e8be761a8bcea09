"""A line or a cell as plain NumPy, for the variables as they are now."""

from __future__ import annotations

import textwrap
from functools import cache
from pathlib import Path

from pyoctlike.backends.numpy.facts import Observations, Repairs, Source
from pyoctlike.backends.numpy.kinds import OPAQUE, ROW, SCALAR, Kind, observed_kind
from pyoctlike.backends.numpy.modules import snippet
from pyoctlike.backends.numpy.program import Program
from pyoctlike.library.prompt.trial import Disagreement, Trial
from pyoctlike.runtime import functions, loader
from pyoctlike.runtime.probing import type_of
from pyoctlike.runtime.workspace import Workspace
from pyoctlike.syntax import ParseError, parse, walk
from pyoctlike.syntax import tree as t
from pyoctlike.values import (
    Anonymous,
    Cell,
    Handle,
    OctaveError,
    Struct,
    Value,
    elements,
    handle_source,
    shape_of,
    wrap,
)
from pyoctlike.values.handles import captured_variables

_TYPED = Path("typed.m")


def as_numpy(code: str, workspace: Workspace) -> str:
    """Python's text, under a comment that says what was checked. The workspace is left as it is."""
    variables = workspace.variables()
    # A function handle can be written only from its text.
    handles = _definitions(_names(_source(_TYPED, code)), variables)
    script = _source(_TYPED, "".join(f"{each};\n" for each in handles.values()) + code)
    script.tree.is_function_file = False
    inputs = {name: variables[name] for name in sorted(_names(script) & variables.keys())}
    inputs = {name: value for name, value in inputs.items() if name not in handles}

    @cache
    def read(path: str) -> Source:
        return _source(Path(path), loader.read(path))

    def find(name: str, caller: Path) -> Source | None:
        path = functions.find_file(name, None if caller == _TYPED else str(caller))
        return read(path) if path and path.endswith(".m") else None

    kinds = {name: _kind(value) for name, value in inputs.items()}
    try:
        trial = Trial(script, inputs, kinds, find)
    except Disagreement as how:
        return _comment(f"NOT PLAIN: the NumPy that would be written {how}.")
    observations = Observations(trial.seen, inputs=kinds)
    statements = {each for each in walk(script.tree) if isinstance(each, t.Statement)}
    # Only the Python's own run shows that an assignment makes an array larger.
    for repairs in (Repairs(), Repairs(growing=statements)):
        try:
            return _checked_text(Program([script], find, observations, repairs), trial)
        except Disagreement as how:
            problem = f"on these variables, the NumPy that would be written {how}"
    return _comment(f"NOT PLAIN: {problem}.")


def _checked_text(program: Program, trial: Trial) -> str:
    [main] = program.mains.values()
    if isinstance(main, str):
        return _comment(f"NOT PLAIN: {main}.")
    text, kinds = snippet(program, main), program.observations.inputs
    flat = [name for name, kind in kinds.items() if kind.is_vector and kind.is_number]
    shifted = {name: offset for name, offset in main.variables.values() if offset}
    notes = [
        trial.verdict(text, main.variables),
        f"Rows and columns are flat: {', '.join(flat)}." * bool(flat),
        *(f"{name} ends {offset} less than in Octave." for name, offset in shifted.items()),
    ]
    return "".join(map(_comment, filter(None, notes))) + text


def _comment(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="# ", subsequent_indent="# ") + "\n"


def _source(path: Path, text: str) -> Source:
    try:
        return Source(path, text, parse(text, "" if path == _TYPED else str(path)))
    except ParseError as error:
        raise OctaveError(str(error), "Octave:parse-error") from None


def _names(source: Source) -> set[str]:
    return {each.name for each in walk(source.tree) if type(each) is t.Name}


def _definitions(names: set[str], variables: dict[str, Value]) -> dict[str, str]:
    """An assignment for each handle that its text would make again from these variables."""
    found: dict[str, str] = {}
    for name in sorted(names):
        if isinstance(handle := variables.get(name), Handle):
            text = "@" + handle_source(handle).removeprefix("@")
            captured = captured_variables(handle) if isinstance(handle, Anonymous) else {}
            used = variables.keys() & _names(_source(_TYPED, text))
            own = {each for each in used if each in captured or each not in _parameters(text)}
            if own == captured.keys() and all(_is_same(captured[n], variables[n]) for n in own):
                # The handles that it has captured come before it.
                found |= _definitions(own - {name}, variables)
                found[name] = f"{name} = {text}"
    return found


def _is_same(captured: Value | float, now: Value) -> bool:
    then = wrap(captured)
    if isinstance(then, Handle) or isinstance(now, Handle):
        return then is now
    # `isequaln` overlooks classes.
    return _kind(then) == _kind(now) and bool(functions.require("isequaln")(then, now))


def _parameters(text: str) -> set[str]:
    nodes = walk(parse(text))
    return {name for each in nodes if type(each) is t.AnonymousFunction for name in each.parameters}


def _kind(value: Value) -> Kind:
    shape = shape_of(value)
    if type(value) is Struct and shape == (1, 1):
        fields = sorted(elements(value)[0].items())
        return Kind("struct", SCALAR, tuple((name, _kind(each)) for name, each in fields))
    if type(value) is Cell and shape[0] == 1 and len(shape) == 2:
        return Kind("cell", ROW, tuple(enumerate(map(_kind, elements(value)))))
    return OPAQUE if isinstance(value, Cell | Struct) else observed_kind(type_of(value))

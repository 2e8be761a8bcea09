"""Running typed code and its NumPy on copies of the variables, where that can do no harm."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import SimpleNamespace

import numpy as np

from pyoctlike.analysis.profile import Profile, Seen
from pyoctlike.backends.bytecode.program import EVALUATED
from pyoctlike.backends.numpy.facts import Finder, Source
from pyoctlike.backends.numpy.kinds import Kind
from pyoctlike.backends.numpy.names import field_name, python_name
from pyoctlike.records import record_of
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.probing import Probing
from pyoctlike.runtime.session import Session
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.lexer import Lexer
from pyoctlike.syntax.traversal import root_name, targets_of
from pyoctlike.values import Cell, OctaveError, Struct, Text, Value, elements, has_numbers

# Their functions compute or print, and touch no file, figure, clock or random stream.
_HARMLESS_TOPICS = (
    *("containers.", "data.", "elements.", "errors.", "geometry.", "linear_algebra."),
    *("arrays.", "data_types.", "language.operators", "whole_numbers."),
    *("polynomials.", "signal.", "solvers.", "sparse.", "statistics.", "text."),
)
_TOLERANCE = 1e-9


class Disagreement(Exception):
    """The Python does not do what the Octave code does. The argument says how."""


class Trial:
    """The run of the Octave code. `obstacle` says why there was none, or why it failed."""

    def __init__(
        self, script: Source, inputs: Mapping[str, Value], kinds: Mapping[str, Kind], find: Finder
    ) -> None:
        self._script, self._inputs, self._kinds = script, inputs, kinds
        self.seen: dict[object, Seen] = {}
        self._results: dict[str, Value] = {}
        sources, self.obstacle = _reach(script, inputs, find)
        if opaque := [name for name, kind in kinds.items() if _has_opaque(kind)]:
            self.obstacle = f"{opaque[0]} has no plain form"
        if not self.obstacle:
            self._run(sources)

    def _run(self, sources: list[Source]) -> None:
        profile = Profile()
        with _apart() as session:
            state_of(Probing).profile = profile
            for name, value in self._inputs.items():
                session.workspace.set(name, value)
            try:
                session.run(self._script.text)
            except OctaveError as error:
                self.obstacle = f"on these variables it fails with: {error.message}"
            self._results = session.variables()
        for source in sources:
            file = EVALUATED if source is self._script else str(source.path)
            self.seen |= profile.of_file(file, source.tree)

    def verdict(self, text: str, spellings: Mapping[str, tuple[str, int]]) -> str:
        """Runs the Python, and compares the variables that it sets and the last value shown."""
        if self.obstacle:
            return f"NOT CHECKED: {self.obstacle}."
        shown: list[object] = []
        names: dict[str, object] = {"__name__": "typed", "__file__": "typed.py"}
        names["print"] = lambda *values, **_: shown.extend(v for v in values if type(v) is not str)
        names |= {python_name(n): _plain(self._inputs[n], kind) for n, kind in self._kinds.items()}
        try:
            with _apart():
                exec(text, names)
        except Exception as error:
            raise Disagreement(f"raises {type(error).__name__}: {error}") from None
        assigned = {root_name(to) for node in walk(self._script.tree) for to in targets_of(node)}
        ours = {
            name: np.add(names[spelling], offset) if offset else names[spelling]  # type: ignore[call-overload]
            for name, (spelling, offset) in spellings.items()
            if name in assigned and spelling in names and not callable(names[spelling])
        }
        last = self._script.tree.body[-1] if self._script.tree.body else None
        if shown and type(last) is t.Evaluate and last.echo and not targets_of(last.expression):
            ours["ans"] = shown[-1]
        compared = sorted(ours.keys() & self._results.keys())
        if wrong := [name for name in compared if not _agrees(self._results[name], ours[name])]:
            raise Disagreement(f"does not give Octave's {', '.join(wrong)}")
        if not compared:
            return "NOT CHECKED: it runs, but sets no variable to compare."
        return f"Checked: on these variables it gives Octave's {', '.join(compared)}."


@contextmanager
def _apart() -> Iterator[Session]:
    """Another interpreter with the same search path, whose output is dropped."""
    with (
        Session(search_path.searched()) as session,
        session.interpreter.activated(),
        redirect_stdout(io.StringIO()) as dropped,
        redirect_stderr(dropped),
        warnings.catch_warnings(action="ignore"),
    ):
        yield session


def _reach(script: Source, inputs: Mapping[str, Value], find: Finder) -> tuple[list[Source], str]:
    """The files that it may call, and what among them must not be run again, if anything."""
    sources, obstacle = [script], ""
    for source in sources:
        nodes = list(walk(source.tree))
        own = {root_name(target) for node in nodes for target in targets_of(node)}
        own.update(name for node in nodes for name in getattr(node, "parameters", ()))
        own.update(inputs if source is script else ())
        names = {each.name for each in nodes if isinstance(each, t.Name | t.FunctionHandle)} - own
        if any("calls" in record.effects for name in names if (record := record_of(name))):
            # A text can name a function, as in `cellfun('delete', files)`, or be an expression.
            texts = [each.value for each in nodes if type(each) is t.String]
            texts += _texts_in(inputs.values())
            tokens = (token for text in texts for token in Lexer(text + "\n").scan())
            names.update(each.text for each in tokens if each.kind == "name")
        if any(type(each) is t.Declare for each in nodes):
            obstacle = "it has global or persistent variables"
        for name in sorted(filter(str.isidentifier, names)):
            found = find(name, source.path)
            if name in functions.script_functions().defined and (found or record_of(name)):
                raise Disagreement(f"would not call the {name} that was defined in this session")
            if found and not found.tree.classdef and not found.path.parent.name.startswith("@"):
                sources += [found] * (found not in sources)
            elif found or not _is_harmless(name):
                obstacle = f"it calls {name}, so it was not run"
    return sources, obstacle


def _texts_in(values: Iterable[Value]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Text):
            yield str(value)
        elif isinstance(value, Cell):
            yield from _texts_in(elements(value))
        elif isinstance(value, Struct):
            yield from _texts_in(each for record in elements(value) for each in record.values())


def _is_harmless(name: str) -> bool:
    """Of a package or a typed function nothing is known, and a name that means nothing is safe."""
    if (record := record_of(name)) is None:
        return functions.find(name) is None
    module, effects = record.module, record.effects
    if effects & {"random", "workspace", "path"}:
        return False
    return module.startswith(_HARMLESS_TOPICS) or (
        bool(effects) and effects <= {"counts", "inspects"}
    )


def _has_opaque(kind: Kind) -> bool:
    return kind.of == "opaque" or any(_has_opaque(part) for _, part in kind.parts)


def _plain(value: Value, kind: Kind) -> object:
    if kind.of == "struct":
        fields = elements(value)[0]
        return SimpleNamespace(**{field_name(str(n)): _plain(fields[n], k) for n, k in kind.parts})
    if kind.of == "cell":
        return [_plain(each, k) for each, (_, k) in zip(elements(value), kind.parts, strict=True)]
    if kind.of == "str":
        return str(value)
    array = value.array
    return array[0, 0] if kind.is_scalar else array.flatten() if kind.is_vector else array.copy()


def _agrees(value: Value, ours: object) -> bool:
    if isinstance(ours, Value):  # What is not plain stays Octave's.
        return str(ours) == str(value)
    if isinstance(value, Text):
        return str(value) == ours
    if isinstance(value, Cell | Struct) and isinstance(ours, list | SimpleNamespace):
        theirs, items = elements(value), ours if isinstance(ours, list) else [ours]
        pairs = zip(theirs, items, strict=False)
        return len(theirs) == len(items) and all(_parts_agree(*each) for each in pairs)
    numbers = np.asarray(ours)
    if not has_numbers(value) or numbers.dtype.kind not in "biufc":
        return False
    expected = value.array if numbers.ndim > 1 else value.array.squeeze()
    if expected.size != numbers.size or (expected.size > 1 and expected.shape != numbers.shape):
        return False
    scale = float(np.abs(expected[np.isfinite(expected)]).max(initial=0))
    return np.allclose(numbers.ravel(), expected.ravel(), 0, _TOLERANCE * scale, equal_nan=True)


def _parts_agree(part: Value | dict[str, Value], ours: object) -> bool:
    if not isinstance(part, dict):
        return _agrees(part, ours)
    return all(_agrees(each, getattr(ours, field_name(name), None)) for name, each in part.items())

"""Making one of Octave's calls on a Python function, plainly or line by line."""

from __future__ import annotations

import ast
import copy
import inspect
import sys
import textwrap
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import NamedTuple

import numpy as np

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.conventions import Convention
from pyoctlike.harness.check.loading import Callee, load
from pyoctlike.harness.check.matching import agree, is_comparable
from pyoctlike.harness.check.names import counterpart
from pyoctlike.harness.check.oracle import NotPortable
from pyoctlike.harness.check.probe_log import KEPT_VISITS
from pyoctlike.harness.check.solvers import Solution, watching_scipy
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.comparison import Rules, Tolerance
from pyoctlike.harness.report import Listing
from pyoctlike.harness.snapshot import Array, Description
from pyoctlike.harness.snapshot_from_python import describe, is_octave_array
from pyoctlike.runtime.table import find_builtin
from pyoctlike.values import Unset, ValueList

_GENERATORS = ("rand", "randn", "rande")
_EXACTLY = Rules(Tolerance(0.0))
_OURS = str(Path(__file__).parents[2])
_LARGE_ARRAY = 10**5
_Step = Callable[[FrameType, str, object], "_Step | None"]


@dataclass
class Replay:
    """`drew` is whether it drew from Octave's generators, and `excuse` why it could not be made."""

    outputs: list[Description] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    drew: bool = False
    excuse: str = ""
    raised: str = ""
    raised_line: int = 0
    # Such an error may be our fault, for passing floats where ints were meant.
    is_about_types: bool = False
    solutions: list[Solution] = field(default_factory=list)


class Version(NamedTuple):
    """A value that a variable, by its Octave name, had after a line."""

    name: str
    line: int
    value: Description


class Port:
    """A Python function that stands for a .m function.

    With `by_name`, it may take the same parameters in another order. With a `convention`, it is
    called as that says. `home` is the port's folder.
    """

    def __init__(
        self,
        callee: Callee,
        function: MFunction,
        by_name: bool = True,
        convention: Convention | None = None,
        home: Path = Path(),
    ) -> None:
        self.callee, self.function, self._by_name = callee, function, by_name
        self.convention, self._home = convention, home
        self.is_decorated = hasattr(callee, "octave_name")
        self._body = inspect.unwrap(getattr(callee, "__func__", callee))
        self._code: CodeType | None = getattr(self._body, "__code__", None)
        self._parameters: dict[str, inspect.Parameter] = {}
        self._lines: list[str] = []
        self._first_line = 0
        with suppress(TypeError, ValueError, OSError):
            self._parameters = dict(inspect.signature(callee).parameters)
            if self._code and not self._code.co_filename.startswith(_OURS):
                self._lines, self._first_line = inspect.getsourcelines(self._body)

    def under(self, convention: Convention | None) -> Port:
        other = copy.copy(self)
        other.convention = convention
        return other

    def takes(self, call: Call) -> bool:
        """Whether it has parameters for the call's arguments as they stand."""
        required = [
            each
            for each in self._parameters.values()
            if each.default is each.empty
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
        kinds = [each.kind for each in self._parameters.values()]
        is_open = not self._code or self.is_decorated or inspect.Parameter.VAR_POSITIONAL in kinds
        count = len(call.arguments) + ("nargout" in (each.name for each in required))
        return len(required) <= count and (is_open or count <= len(kinds))

    def listing(self, title: Callable[[str], str]) -> Listing | None:
        if not self._code or not self._lines:
            return None
        lines = tuple(line.rstrip("\n") for line in self._lines)
        return Listing("Python", title(self._code.co_filename), self._first_line, lines)

    def uses(self, module: ModuleType) -> bool:
        """Whether its code names a module, or something that was imported from it."""
        scope = getattr(self._body, "__globals__", {})
        words = {node.id for node in _nodes(self._lines, 1) if isinstance(node, ast.Name)}
        return any(module.__name__ in line for line in self._lines) or any(
            scope[word] is module or scope[word] is getattr(module, word, None)
            for word in words & scope.keys()
        )

    def replay(self, call: Call, arguments: Sequence[object]) -> Replay:
        if self.convention:
            arguments = self.convention.shaped(arguments)
        before, replay = list(map(snapshot, arguments)), Replay()
        try:
            with (
                _same_random_numbers(call, replay),
                watching_scipy(replay.solutions),
                np.errstate(all="ignore"),
            ):
                result = self._invoke(call, arguments)
            replay.outputs = list(map(describe, self._outputs(result)))
            if self.convention and replay.outputs:
                replay.outputs = self.convention.outputs(call, replay.outputs)
        except NotPortable as problem:
            replay.excuse = str(problem)
        except (Exception, SystemExit) as error:
            replay.raised = explained(error)
            replay.is_about_types = isinstance(error, TypeError) or "integer" in str(error)
            places = traceback.walk_tb(error.__traceback__)
            replay.raised_line = next((n for frame, n in places if frame.f_code is self._code), 0)
        for at, (old, new) in enumerate(zip(before, map(snapshot, arguments), strict=True)):
            if old is not None and new is not None and not _unchanged(old, new):
                replay.changed.append(self.function.parameter(at))
        return replay

    def trace(self, call: Call, arguments: Sequence[object]) -> list[Version]:
        """The values that its statements leave, in order, and last of all what it returns."""
        if not self._code or not self._lines:
            return []
        names = self.function.mentions | {*self.function.outputs}
        local = (*self._code.co_varnames, *self._code.co_cellvars)
        octave_names = {found: name for name in names if (found := counterpart(name, local, names))}
        tracer = _Tracer(self._code, _assignments(self._lines, self._first_line), octave_names)
        previous = sys.gettrace()
        sys.settrace(tracer.enter)
        try:
            replay = self.replay(call, arguments)
        finally:
            sys.settrace(previous)
        returned = zip(self.function.outputs, replay.outputs, strict=False)
        given = ((name, each) for name, each in returned if is_comparable(each))
        return tracer.versions + [Version(name, tracer.last_line, each) for name, each in given]

    def _invoke(self, call: Call, arguments: Sequence[object]) -> object:
        if self.convention:
            loader = partial(load, home=self._home)
            return self.convention.invoke(self.callee, self._parameters, call, arguments, loader)
        if self.is_decorated or "nargout" in self._parameters:
            return self.callee(*arguments, nargout=self._outputs_to_ask(call))
        given = self.function.parameters[: len(arguments)]
        names = [counterpart(name, self._parameters, given) for name in given]
        in_order = list(self._parameters)[: len(arguments)]
        kinds = {self._parameters[name].kind for name in in_order}
        if (
            self._by_name
            and len(names) == len(arguments)
            and (names != in_order or inspect.Parameter.KEYWORD_ONLY in kinds)
            and set(names) == set(in_order)
        ):
            return self.callee(
                **{str(name): each for name, each in zip(names, arguments, strict=True)}
            )
        return self.callee(*arguments)

    def _outputs_to_ask(self, call: Call) -> int:
        """All that Octave gave, if every `return` shows that the port has as many."""
        returns = (node.value for node in _nodes(self._lines, 1) if isinstance(node, ast.Return))
        counts = [len(each.elts) if isinstance(each, ast.Tuple) else 1 for each in returns]
        return max(call.nargout, min(len(call.outputs), *counts or [1]))

    def _outputs(self, result: object) -> list[object]:
        declared = self.function.outputs
        if result is None:
            return []
        if self.convention and type(result).__name__ == "OptimizeResult":
            return [getattr(result, "x")]  # noqa: B009
        if self.convention and isinstance(result, tuple):
            return list(result)
        if isinstance(result, tuple | ValueList) and (len(declared) > 1 or "varargout" in declared):
            return list(result)
        return result if isinstance(result, list) and len(result) == len(declared) > 1 else [result]


def explained(error: BaseException) -> str:
    """An exception, with the lines of the user's that led to it."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_OURS, "<")) and "site-packages" not in frame.filename
    ]
    lines = [f"{frame.filename}:{frame.lineno}: {frame.line}" for frame in frames[-4:]]
    return "\n".join([*lines, "".join(traceback.format_exception_only(error)).strip()])


def snapshot(value: object) -> Description | None:
    if isinstance(value, Unset) or (callable(value) and not is_octave_array(value)):
        return None
    try:
        return describe(value)
    except (TypeError, ValueError, OverflowError, RecursionError):  # Octave has no such value.
        return None


def _unchanged(old: Description, new: Description) -> bool:
    if isinstance(old, Array) and isinstance(new, Array):
        return np.array_equal(old.data, new.data) or np.array_equal(
            old.data, new.data, equal_nan=True
        )
    return agree(old, new, _EXACTLY)


@contextmanager
def _same_random_numbers(call: Call, replay: Replay) -> Iterator[None]:
    generators = {
        name: each for name in _GENERATORS if name in call.random and (each := find_builtin(name))
    }

    def states() -> list[np.ndarray]:
        return [np.asarray(each("state")) for each in generators.values()]

    own = states()
    for name, generator in generators.items():
        generator("state", np.array(getattr(call.random[name], "data")), nargout=0)  # noqa: B009
    start = states()
    try:
        yield
    finally:
        replay.drew = not all(map(np.array_equal, start, states()))
        for generator, state in zip(generators.values(), own, strict=True):
            generator("state", state, nargout=0)


def _nodes(lines: list[str], first_line: int) -> Iterator[ast.AST]:
    with suppress(SyntaxError):  # A lambda within a longer statement.
        module = ast.parse(textwrap.dedent("".join(lines)))
        yield from ast.walk(ast.increment_lineno(module, first_line - 1))


def _assignments(lines: list[str], first_line: int) -> dict[int, tuple[int, set[str]]]:
    """For each line of a simple statement: its first line, and the names that it assigns."""
    found: dict[int, tuple[int, set[str]]] = {}
    for statement in _nodes(lines, first_line):
        if not isinstance(statement, ast.stmt) or hasattr(statement, "body"):
            continue
        names = set()
        for node in ast.walk(statement):
            grows = isinstance(node, ast.Attribute) and node.attr in ("append", "extend")
            if grows or isinstance(getattr(node, "ctx", None), ast.Store):
                names.add(
                    next(x.id for x in [*ast.walk(node), ast.Name("")] if isinstance(x, ast.Name))
                )
        for line in range(statement.lineno, (statement.end_lineno or 0) + 1):
            found.setdefault(line, (statement.lineno, set()))[1].update(names)
    return found


class _Tracer:
    """Keeps what each statement assigns at its first visits, and every variable at the end."""

    def __init__(
        self, code: CodeType, statements: dict[int, tuple[int, set[str]]], names: dict[str, str]
    ) -> None:
        self._code, self._statements, self._names = code, statements, names
        self._visits: Counter[int] = Counter()
        self._assigned_at: dict[str, int] = {}
        self.versions: list[Version] = []
        self.last_line = 0

    def enter(self, frame: FrameType, _event: str, _argument: object) -> _Step | None:
        running: tuple[int, set[str]] = (0, set())

        def step(frame: FrameType, event: str, _: object) -> _Step:
            nonlocal running
            now = self._statements.get(frame.f_lineno, (frame.f_lineno, set()))
            if event == "return" or (event == "line" and now[0] != running[0]):
                self._finish(frame, *running)
                running = now
            if event == "return":
                self.last_line = now[0]
                for name, line in self._assigned_at.items():
                    self._keep(frame, name, line)
            return step

        return step if frame.f_code is self._code else None

    def _finish(self, frame: FrameType, line: int, names: set[str]) -> None:
        self._visits[line] += 1
        for name in sorted(names & self._names.keys()):
            self._assigned_at.pop(name, None)
            self._assigned_at[name] = line
            if isinstance(frame.f_locals.get(name), list):
                continue  # It grows where Octave's array is filled, so only its end compares.
            if self._visits[line] <= KEPT_VISITS and self._keep(frame, name, line) > _LARGE_ARRAY:
                self._visits[line] += KEPT_VISITS // 4

    def _keep(self, frame: FrameType, name: str, line: int) -> int:
        """Gives the number of elements kept."""
        value = snapshot(frame.f_locals[name]) if name in frame.f_locals else None
        if value is None:
            return 0
        self.versions.append(Version(self._names[name], line, value))
        return int(np.prod(value.shape))

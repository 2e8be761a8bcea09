"""Running the written Python, with its solvers pinned and its plots and prompts recorded."""

from __future__ import annotations

import ast
import builtins
import functools
import inspect
import io
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from pyoctlike import optimize
from pyoctlike.backends.numpy.modules import FUNCTIONS, Module
from pyoctlike.harness.proof import rounding
from pyoctlike.harness.proof.drawing import read_pyplot
from pyoctlike.harness.proof.recorders import SOLVERS, Recorders, as_list, points
from pyoctlike.harness.proof.running import running
from pyoctlike.harness.proof.trace import Called, Incomparable, Solved, Trace, data_of
from pyoctlike.interop.plain import OctaveRandom, printf, sprintf

# Each line's first calls of pyplot, and a program's first solvers, also run for real.
_REAL_CALLS = 2
_KEEP, _NOTE = "__keep__", "__note__"


def _typeset(arguments: Sequence[object]) -> None:
    """Raises now for a formula that matplotlib would refuse only when the figure is shown."""
    for text in arguments:
        for line in text.split("\n") if isinstance(text, str) and "$" in text else ():
            from matplotlib.cbook import is_math_text
            from matplotlib.mathtext import MathTextParser

            if is_math_text(line):
                MathTextParser("path").parse(line)


class _Pyplot(Incomparable):
    """Stands for pyplot, or for something that pyplot gave."""

    def __init__(self, replay: _Replay, real: Any, is_3d: bool = False) -> None:
        self._replay, self._real, self._is_3d = replay, real, is_3d
        # Of the figure that was current when it was made.
        self.number = replay.trace.canvas.current

    @property
    def yaxis(self) -> _Pyplot:
        return _Pyplot(self._replay, self._real and self._real.yaxis)

    @property
    def xaxis(self) -> _Pyplot:
        return _Pyplot(self._replay, self._real and self._real.xaxis)

    def __getitem__(self, key: slice) -> _Pyplot:
        return _Pyplot(self._replay, self._real and self._real[key])

    def __getattr__(self, name: str) -> Callable[..., _Pyplot]:
        def call(*arguments: Any, **keywords: Any) -> _Pyplot:
            frame, real = sys._getframe(1), None
            read_pyplot(self._replay.trace.canvas, name, arguments, keywords, self._is_3d)
            if keywords.get("parse_math", True):
                _typeset(arguments[0] if name == "legend" and arguments else arguments)
            site = (frame.f_code, frame.f_lasti)
            self._replay.sites[site] += 1
            given = [each._real if isinstance(each, _Pyplot) else each for each in arguments]
            is_real = self._replay.sites[site] <= _REAL_CALLS and all(
                each is not None for each in given
            )
            if self._real is not None and is_real and name not in ("show", "savefig"):
                real = getattr(self._real, name)(*given, **keywords)
            return _Pyplot(self._replay, real, keywords.get("projection") == "3d")

        return call


class _Replay:
    def __init__(self, pins: Sequence[Solved], users: Mapping[str, str], is_thorough: bool) -> None:
        self.trace, self._pins, self._users, self._is_thorough = Trace(), pins, users, is_thorough
        self.sites: Counter[object] = Counter()
        self.locals: dict[str, object] = {}

    def load(self, module: Module, folder: Path) -> ModuleType:
        path, made = str(folder / f"{module.name}.py"), ModuleType(module.name)
        tree, names = ast.parse(module.text, path), vars(made)
        if searches := rounding.random_searches(tree):
            rounding.LentOperators().visit(tree)
            self.trace.searches.update(searches)
        for field in ast.walk(tree):
            if isinstance(field, ast.FormattedValue) and field.format_spec:
                noted = ast.Call(ast.Name(_NOTE, ast.Load()), [field.value], [])
                field.value = ast.fix_missing_locations(ast.copy_location(noted, field.value))
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name == "main":
                keep = ast.parse(f"{_KEEP}(locals())").body
                node.body = [ast.copy_location(ast.Try(node.body, [], [], keep), node)]
        names.update(
            {
                "__file__": path,
                _KEEP: self.locals.update,
                _NOTE: self._formatted,
                **rounding.OPERATORS,
                "print": self._print,
                "input": self._input,
            }
        )
        exec(compile(tree, path, "exec"), names)
        names.update({name: rounding.with_lent_rounding(names[name]) for name in searches})
        replaced: dict[str, object] = {name: self._solver(name) for name in SOLVERS}
        replaced |= {
            "rng": OctaveRandom(),
            "time": SimpleNamespace(perf_counter=self.trace.read_clock),
        }
        replaced |= {each.__name__: self._formatting(each) for each in (printf, sprintf)}
        real_pyplot = names.get("plt") if self._is_thorough else None
        replaced["plt"] = _Pyplot(self, real_pyplot)
        replaced |= {
            name: self._recorded(names[name], self._users.get(name)) for name in module.functions
        }
        replaced["axes_3d"] = functools.partial(self._axes_3d, names.get("axes_3d"), real_pyplot)
        replaced["legend_in_order"] = functools.partial(
            self._legend, names.get("legend_in_order"), real_pyplot
        )
        names.update({name: value for name, value in replaced.items() if name in names})
        return made

    def _axes_3d(self, helper: Any, pyplot: Any) -> _Pyplot:
        """The written helper asks the axes what they are, so it must have the real ones."""
        self.trace.canvas.make_spatial(is_new=False)
        return _Pyplot(self, pyplot and FunctionType(helper.__code__, {"plt": pyplot})(), True)

    def _legend(self, helper: Any, pyplot: Any, labels: list[str], **options: Any) -> _Pyplot:
        """So does this one."""
        read_pyplot(self.trace.canvas, helper.__name__, [labels], options, is_3d=False)
        _typeset(labels)
        real = FunctionType(helper.__code__, {"plt": pyplot})
        return _Pyplot(self, pyplot and real(labels, **options))

    def _formatted(self, value: Any) -> Any:
        if isinstance(value, float):
            self.trace.formatted.append(value)
        elif isinstance(value, np.ndarray) and value.dtype.kind == "f":
            self.trace.formatted.extend(value.flat)
        return value

    def _formatting(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *arguments: function(*map(self._formatted, arguments))

    def _print(self, *values: object, end: str = "\n", file: Any = None) -> None:
        if file is not None and file is not sys.stdout:
            builtins.print(*values, end=end, file=file)
            return
        frame = sys._getframe(1)
        self.trace.prints.append(
            (self.trace.printed.tell(), frame.f_code.co_filename, frame.f_lineno)
        )
        for at, value in enumerate(values):
            if isinstance(value, str):
                sys.stdout.write(" " * bool(at) + value)
            else:
                self.trace.printed.show(value)
        sys.stdout.write(end)

    def _input(self, prompt: str) -> str:
        sys.stdout.write(prompt)
        return ""

    def _recorded(self, function: Callable[..., Any], name: str | None) -> Callable[..., Any]:
        own_code = inspect.unwrap(function).__code__

        @functools.wraps(function)
        def call(*arguments: object, **keywords: object) -> Any:
            self.trace.python_calls.add(function.__name__)
            # A file's function calls itself directly, so the reference has no record of that.
            is_inner = sys._getframe(1).f_code is own_code
            if name is None or is_inner or not (number := self.trace.sampled(name)):
                return function(*arguments, **keywords)
            given = list(map(data_of, arguments))
            try:
                result = function(*arguments, **keywords)
            except Exception as error:
                self.trace.escaped = self.trace.escaped or error
                raise
            outputs, after = list(map(data_of, as_list(result))), list(map(data_of, arguments))
            self.trace.calls[name, number] = Called(given, outputs, after)
            return result

        return call

    def _solver(self, name: str) -> Callable[..., Any]:
        def solve(objective: Callable[..., Any], start: Any, options: Any = None) -> Any:
            trace, real = self.trace, getattr(optimize, name)
            if trace.is_in_solver or len(trace.solved) >= len(self._pins):
                return real(objective, start, options)
            pin = self._pins[len(trace.solved)]
            x, costs, count = (np.array(each) for each in pin.outputs)
            trace.is_in_solver = True
            try:
                with redirect_stdout(io.StringIO()):
                    values = [
                        list(map(data_of, as_list(objective(each)))) for each in points(start, x)
                    ]
                    if self._is_thorough and len(trace.solved) < 1:
                        real(objective, start, optimize.optimset(options or {}, "MaxIter", 3))
            finally:
                trace.is_in_solver = False
            given = {key: data_of(each) for key, each in (options or {}).items()}
            trace.solved.append(Solved(data_of(start), given, pin.outputs, values))
            return (
                x.reshape(np.shape(start)),
                costs.ravel() if name == "fmincg" else costs.item(),
                int(count.item()),
            )

        return solve


def replay(
    modules: Sequence[Module],
    folder: Path,
    search_path: Sequence[Path],
    pins: Sequence[Solved],
    users: Mapping[str, str],
    recorded: Sequence[str],
    variables: Mapping[str, tuple[str, int]],
    seconds: float,
    is_thorough: bool = True,
) -> Trace:
    """Runs the last module's `main`. `users` gives the Octave name of each recorded function.

    `variables` gives the Python name of each Octave variable, and how much less it holds.
    """
    run = _Replay(pins, users, is_thorough)
    if any("pyplot" in each.text for each in modules):
        import matplotlib

        matplotlib.use("Agg")
    with running(run.trace, folder, search_path, seconds):
        Recorders(run.trace, pins).install(recorded)
        try:
            for module in modules:
                loaded = run.load(module, folder)
                if module.script is None:
                    sys.modules[FUNCTIONS] = loaded
            with suppress(SystemExit):
                loaded.main()
        finally:
            sys.modules.pop(FUNCTIONS, None)
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
    for name, (spelling, offset) in variables.items():
        if spelling in run.locals:
            value: Any = run.locals[spelling]
            run.trace.variables[name] = data_of(value + offset if offset else value)
    return run.trace

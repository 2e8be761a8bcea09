"""`Oct2Py`."""

from __future__ import annotations

import itertools
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, Self, TypeVar

from pyoctlike.oct2py import figures
from pyoctlike.oct2py.conversion import Conversion
from pyoctlike.oct2py.engine import Engine, LineHandler, Oct2PyError
from pyoctlike.oct2py.pointers import (
    FunctionHandle,
    OctaveFunctionPtr,
    OctaveUserClass,
    OctaveVariablePtr,
    OctaveWorkspaceProxy,
)
from pyoctlike.oct2py.settings import Oct2PySettings
from pyoctlike.runtime import functions, loader, search_path
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.evaluation import evaluate
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.workspace import Held, Workspace
from pyoctlike.syntax.lexer import Lexer
from pyoctlike.values import Array, Handle, Matrix, OctaveError, Scalar, Value
from pyoctlike.values.calls import Function

Result = TypeVar("Result")
_SETTINGS = frozenset(each.name for each in fields(Oct2PySettings))
_PLOT_OPTIONS = ("plot_name", "plot_format", "plot_width", "plot_height", "plot_res")
# Any other keyword of a call goes to the function, as a name and a value.
_CALL_OPTIONS = frozenset(
    {"verbose", "timeout", "stream_handler", "temp_dir", "plot_dir", "plot_backend", *_PLOT_OPTIONS}
)


def get_log(name: str | None = None) -> logging.Logger:
    """The logger that oct2py uses, so that a program's logging needs no change."""
    return logging.getLogger(f"oct2py.{name}" if name else "oct2py")


class Oct2Py:
    """An Octave session in this process. Its functions are attributes: `oc.svd(A, nout=3)`.

    The keywords are those of `Oct2PySettings`.
    """

    def __init__(
        self,
        settings: Oct2PySettings | None = None,
        logger: logging.Logger | None = None,
        **given: Any,
    ) -> None:
        chosen = {name: value for name, value in given.items() if value is not None}
        self.settings = replace(settings or Oct2PySettings(), **chosen)
        self.logger = logger or get_log()
        self._expressions = itertools.count(1)
        self._engine: Engine | None = Engine()

    def __enter__(self) -> Self:
        if self._engine is None:
            self.restart()
        return self

    def __exit__(self, *exception: object) -> None:
        self.exit()

    def exit(self) -> None:
        """Ends the session: closes its files, and forgets its variables."""
        engine, self._engine = self._engine, None
        if engine is not None:
            engine.close()

    def restart(self) -> None:
        self.exit()
        self._engine = Engine()

    @property
    def workspace(self) -> OctaveWorkspaceProxy:
        return OctaveWorkspaceProxy(self)

    def push(self, name: str | Sequence[str], var: Any, timeout: float | None = None,
             verbose: bool = True) -> None:  # fmt: skip
        """Sets a variable, or one for each of several names."""
        names, given = ([name], [var]) if isinstance(name, str) else (name, var)
        if len(names) != len(given):
            raise Oct2PyError(f"push got {len(names)} names and {len(given)} values")

        def assign() -> None:
            for each, value in zip(names, list(map(self._conversion().inward, given)), strict=True):
                functions.require("assignin")("base", each, value, nargout=0)

        self._do(assign, timeout=timeout, verbose=verbose)

    def pull(
        self, var: str | Sequence[str], timeout: float | None = None, verbose: bool = True
    ) -> Any:
        """A variable's value, or a list of them for several names."""

        def read(name: str) -> object:
            value = self._base.get(name)
            return self._pointer(name) if value is None else self._conversion().outward(value)

        names = [var] if isinstance(var, str) else var
        found = self._do(lambda: list(map(read, names)), timeout=timeout, verbose=verbose)
        return found[0] if len(found) == 1 else found

    def get_pointer(self, name: str, timeout: float | None = None, expr: bool = False) -> Any:
        """What stands for a variable or a function, or with `expr` for an expression's value."""
        if not expr:
            return self._do(lambda: self._pointer(name))
        variable = f"_oct2py_expr_{next(self._expressions)}"
        self._do(lambda: self._base.set(variable, evaluate(name, 1, self._base)), timeout=timeout)
        return OctaveVariablePtr(self, variable)

    def feval(self, func_path: str | os.PathLike[str], *func_args: object, **options: Any) -> Any:
        """Calls a function, given by its name or by its file, whose folder joins the path."""
        folder, name = os.path.split(func_path)
        if name.endswith((".py", ".mat", ".oct", ".mex")):
            raise TypeError(f"feval needs the name of a function or of a .m file, not {name!r}")
        if folder:
            self._call("addpath", [folder], nout=0)
        return self._call(name.removesuffix(".m"), func_args, **options)

    def eval(
        self,
        cmds: str | Sequence[str],
        verbose: bool = True,
        timeout: float | None = None,
        stream_handler: LineHandler | None = None,
        *,
        nout: int = 0,
        quiet: bool = False,
        **options: Any,
    ) -> Any:
        """Runs code in the base workspace. Gives `nout` outputs, or else the `ans` that it sets."""
        if unknown := options.keys() - _CALL_OPTIONS:
            raise TypeError(f"eval got an unexpected keyword argument {min(unknown)!r}")
        texts = [cmds] if isinstance(cmds, str) else cmds

        def run() -> object:
            answer = None
            for text in texts:
                result = self._evaluate(text, nout)
                answer = answer if result is None else result
            return None if quiet else self._outputs(answer)

        return self._do(run, verbose, timeout, stream_handler, **options)

    def run(self, script: str | os.PathLike[str], **options: Any) -> None:
        """Runs a script in the base workspace."""
        options["nout"] = 0
        self._call("run", [script], **options)

    def extract_figures(self, plot_dir: str | os.PathLike[str], remove: bool = False) -> list[Any]:
        """The figures that `plot_dir=` has saved, as IPython's images."""
        return figures.read_figures(plot_dir, remove)

    def show(self) -> None:
        """Brings the figures' windows up to date."""
        self._do(figures.refresh_windows)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        if attribute in _SETTINGS:
            return getattr(self.settings, attribute)
        name = attribute.removesuffix("_")
        if self._do(lambda: self._base.held(name) is not None):
            raise Oct2PyError(f'Name "{name}" is not a valid callable, use `pull` for variables')
        return vars(self).setdefault(attribute, OctaveFunctionPtr(self, name))

    def __setattr__(self, attribute: str, value: object) -> None:
        if attribute in _SETTINGS:
            setattr(self.settings, attribute, value)
        else:
            super().__setattr__(attribute, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._do(functions.known_names)})

    @property
    def _open_engine(self) -> Engine:
        if self._engine is None:
            raise Oct2PyError("Session is not open")
        return self._engine

    @property
    def _base(self) -> Workspace:
        return self._open_engine.session.workspace

    def _conversion(self) -> Conversion:
        return Conversion(self._as_reference, self.settings)

    def _as_reference(self, value: Value) -> object:
        if isinstance(value, Handle):
            return FunctionHandle.of(self, value)
        return OctaveUserClass(self, value)

    def _variable(self, name: str) -> Value:
        with self._open_engine.session.interpreter.activated():
            value = self._base.get(name)
        if value is None:
            raise Oct2PyError(f'"{name}" is undefined')
        return value.copy()

    def _pointer(self, name: str) -> OctaveVariablePtr | OctaveFunctionPtr:
        if self._base.held(name) is not None:
            return OctaveVariablePtr(self, name)
        if functions.find(name) is None:
            raise Oct2PyError(f'"{name}" is undefined')
        return OctaveFunctionPtr(self, name)

    def _evaluate(self, text: str, count: int) -> Value | tuple[Value, ...] | None:
        """The outputs of a text, or else the `ans` that it sets."""
        base = self._base
        earlier = base.held("ans")
        before = _twin(earlier)
        if before is None and earlier is not None and _names_ans(text):
            before = earlier
        base.remove("ans") if before is None else base.put("ans", before)
        try:
            with suppress(Returned):
                if (result := evaluate(text, count, base)) is not None:
                    return result
            return None if base.held("ans") is before else base.get("ans")
        finally:
            if before is None and earlier is not None and base.held("ans") is None:
                base.put("ans", earlier)

    def _outputs(self, result: Value | tuple[Value, ...] | None) -> Any:
        outward = self._conversion().outward
        if isinstance(result, tuple):
            return list(map(outward, result))
        return None if result is None else outward(result)

    def _call(
        self,
        name: str,
        arguments: Sequence[object],
        /,
        nout: int | str | None = 1,
        store_as: str = "",
        quiet: bool = False,
        **options: Any,
    ) -> Any:
        for key in [key for key in options if key not in _CALL_OPTIONS]:
            arguments = [*arguments, key, options.pop(key)]

        def call() -> object:
            function = state_of(_CalledFunctions)[name]
            count = 0 if quiet or isinstance(function, loader.Script) else _count(nout, function)
            result = function(*map(self._conversion().inward, arguments), nargout=count)
            if store_as and result is not None:
                first = result[0] if isinstance(result, tuple) else result
                functions.require("assignin")("base", store_as, first, nargout=0)
            return self._outputs(result) if count and not store_as else None

        return self._do(call, **options)

    def _do(
        self,
        action: Callable[[], Result],
        verbose: bool = True,
        timeout: float | None = None,
        stream_handler: LineHandler | None = None,
        plot_dir: str | None = None,
        **plotting: Any,
    ) -> Result:
        def run_and_show() -> Result:
            result = action()
            if plot_dir is not None:
                self._save_figures(plot_dir, plotting)
            elif self.settings.backend != "disable":
                figures.refresh_windows()
            return result

        if plot_dir is not None:
            plot_dir = os.path.abspath(plot_dir)
        on_line = stream_handler or (self.logger.info if verbose else self.logger.debug)
        return self._run(run_and_show, on_line, timeout or self.settings.timeout)

    def _run(
        self, action: Callable[[], Result], on_line: LineHandler | None, timeout: float | None
    ) -> Result:
        try:
            return self._open_engine.run(action, on_line, timeout)
        except SystemExit:
            self.restart()
            raise Oct2PyError("Session died, restarting") from None

    def _save_figures(self, folder: str, options: dict[str, Any]) -> None:
        name, *style = (options.get(key) or getattr(self.settings, key) for key in _PLOT_OPTIONS)
        contents = figures.take_figures(figures.PlotStyle(*style))
        try:
            figures.save_figures(contents, folder, name, style[0])
        except OSError as error:
            raise OctaveError(f"cannot save figures in '{folder}': {error.strerror}") from None


class _CalledFunctions(dict[str, Function]):
    """As in compiled code, a name stays bound until the search path changes."""

    def __missing__(self, name: str) -> Function:
        function = self[name] = functions.require(name)
        search_path.current().undo.append(self.clear)
        return function


def _twin(value: Held | None) -> Held | None:
    """An equal value that nothing else holds, so that any assignment shows. Objects have none."""
    if type(value) is float:
        return value * 1.0
    if isinstance(value, Array) and (copy := value.copy()) is not value:
        return copy
    return Matrix.of(value.array) if isinstance(value, Scalar | Matrix) else None


def _names_ans(text: str) -> bool:
    return any(each.kind == "name" and each.text == "ans" for each in Lexer(text + "\n").scan())


def _count(nout: int | str | None, function: Function) -> int:
    if nout == "max_nout":
        return sum(each != "varargout" for each in getattr(function, "outputs", ())) or 1
    if isinstance(nout, str) or (nout is not None and nout < 0):
        raise Oct2PyError(f"nout must be a count or 'max_nout', not {nout!r}")
    return 1 if nout is None else int(nout)

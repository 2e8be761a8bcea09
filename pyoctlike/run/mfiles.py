"""Calling .m files from Python, with NumPy in and out."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from pyoctlike.run import loader
from pyoctlike.run.callees import is_script, read, stamp
from pyoctlike.run.failures import describe
from pyoctlike.run.session import run_guarded
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.workspace import GLOBAL, Workspace
from pyoctlike.values import (
    Anonymous,
    Cell,
    Handle,
    Matrix,
    OctaveError,
    Struct,
    Value,
    elements,
    handle,
    to_python,
    wrap,
)
from pyoctlike.values.base import set_array
from pyoctlike.values.conversion import from_numpy, is_numeric_list
from pyoctlike.values.handles import captured_variables
from pyoctlike.values.names import octave_name

# The folder, and its stamp, that names were last bound for.
_bound_for: object = None


class MFiles:
    """The .m files of a folder, as attributes. See `mfiles`."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = os.path.abspath(os.path.expanduser(folder))
        if not os.path.isdir(self._folder):
            raise NotADirectoryError(f"mfiles needs a folder of .m files: {self._folder}")

    def __dir__(self) -> list[str]:
        return sorted(name[:-2] for name in os.listdir(self._folder) if name.endswith(".m"))

    def __repr__(self) -> str:
        return f"mfiles({self._folder!r})"

    def __getattr__(self, attribute: str) -> Callable[..., Any]:
        name = octave_name(attribute)
        path = os.path.join(self._folder, f"{name}.m")
        if attribute.startswith("_") or not os.path.isfile(path):
            raise AttributeError(f"there is no {name}.m in {vars(self).get('_folder')}")

        def call(*arguments: Any, **nargout: int) -> Any:
            if is_script(path) and not arguments:
                return self._within(lambda: self._run_script(path))
            return self._call(lambda: functions.load_file(path), arguments, nargout)

        call.__name__ = call.__qualname__ = attribute
        call.__doc__ = _help_text(path)
        return vars(self).setdefault(attribute, call)

    def _run_script(self, path: str) -> dict[str, Any]:
        variables = {"__name__": "__octave__"}
        loader.run_file(path, variables)
        return {
            name: self._outward(value) for name, value in Workspace(variables).variables().items()
        }

    def _call(self, find: Callable[[], Any], arguments: Any, nargout: dict[str, int]) -> Any:
        def action() -> Any:
            given = [self._inward(each) for each in arguments]
            result = None
            try:
                result = find()(*given, **nargout)
            finally:
                _detach_what_lasts(given, result)
            return (
                tuple(map(self._outward, result))
                if type(result) is tuple
                else self._outward(result)
            )

        return self._within(action)

    def _within(self, action: Callable[[], Any]) -> Any:
        global _bound_for
        outer, search_path.home = search_path.home, self._folder
        try:
            now = (self._folder, stamp(self._folder))
            if now != _bound_for or loader.any_file_changed():
                _bound_for = now
                search_path.changed()
            return run_guarded(action)
        except OctaveError as error:
            if error.stack and not getattr(error, "__notes__", None):
                error.add_note(describe(error).rpartition("\nerror: ")[2])
            raise error.with_traceback(None) from None
        finally:
            search_path.home = outer
            if outer is not None and outer != self._folder:
                search_path.changed()

    def _inward(self, data: Any) -> Any:
        """As `wrap`, but one dimension makes a column, and arrays are not copied."""
        if type(data) is np.ndarray:
            return from_numpy(data.reshape(-1, 1) if data.ndim == 1 else data)
        if isinstance(data, Value | float | int | str):
            return wrap(data)
        if isinstance(data, Mapping):
            return Struct({key: self._inward(value) for key, value in data.items()})
        if isinstance(data, tuple):
            return Cell(map(self._inward, data))
        if callable(data):
            return getattr(data, "octave_handle", None) or handle(self._taking_numpy(data))
        if data is None:
            return Matrix()
        if isinstance(data, list) and not is_numeric_list(data):
            return Cell(map(self._inward, data))
        if hasattr(data, "tocsc"):
            return wrap(data)
        if np.ma.is_masked(data):
            raise ValueError("Octave has no masked arrays; use array.filled(np.nan)")
        array = np.zeros((0, 0)) if isinstance(data, list) and not data else np.asarray(data)
        # Columns of ints, floats and bools reach NumPy from pandas as objects.
        is_mixed = (
            array.dtype == object and hasattr(data, "dtypes") and is_numeric_list(array.tolist())
        )
        return self._inward(array.astype(float) if is_mixed else array)

    def _taking_numpy(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Value) -> Any:
            result = function(*map(self._outward, arguments))
            outputs = result if isinstance(result, tuple) else () if result is None else (result,)
            # Copied: the function may use its arrays again.
            owned = (each.copy() if isinstance(each, np.ndarray) else each for each in outputs)
            return tuple(map(self._inward, owned)) or None

        call.__name__ = getattr(function, "__name__", "function").strip("<>")
        return call

    def _outward(self, value: Value | None) -> Any:
        if not isinstance(value, Handle):
            return None if value is None else to_python(value)

        def call(*arguments: Any, **nargout: int) -> Any:
            return self._call(lambda: value, arguments, nargout)

        call.octave_handle = value  # type: ignore[attr-defined]
        return call


def _matrices(value: Any) -> Iterator[Matrix]:
    if isinstance(value, Matrix):
        yield value
    elif isinstance(value, Anonymous):
        yield from _matrices(captured_variables(value))
    elif isinstance(value, Cell | Struct | tuple | list | dict):
        inside = elements(value) if isinstance(value, Value) else value
        for item in inside.values() if isinstance(inside, dict) else inside:
            yield from _matrices(item)


def _detach_what_lasts(given: list[Value], result: Any) -> None:
    """Arguments are not copied, unless a global, a persistent or a handle has kept them."""
    holders = [GLOBAL] + [
        unit.names[name].persistent
        for unit in loader.loaded_units()
        for name in unit.program.defined
    ]
    lasting: list[Any] = [holder for holder in holders if holder.array.item()]
    lasting += [
        each for each in (result if type(result) is tuple else [result]) if isinstance(each, Handle)
    ]
    for kept in _matrices(lasting) if lasting else ():
        if type(kept) is Matrix and any(
            np.may_share_memory(kept.array, each.array) for each in _matrices(given)
        ):
            set_array(kept, kept.array.copy(order="K"))


def _help_text(path: str) -> str:
    lines = [line.strip() for line in read(path).splitlines()]
    first = next((at for at, line in enumerate(lines) if line[:1] in ("%", "#")), len(lines))
    text = []
    for line in lines[first:]:
        if line[:1] not in ("%", "#"):
            break
        text.append(line.lstrip("%#"))
    return "\n".join(text).strip()


def mfiles(folder: str | os.PathLike[str] = ".") -> MFiles:
    """The .m files of `folder`, to call from Python with no Octave process.

    `mfiles("ex2").costFunction(theta, X, y, nargout=2)` takes and gives NumPy arrays; a 1-D
    array goes in as a column, and a Python callable as a function handle. Calling a script
    gives its variables as a dict. Errors are `pyoctlike.octave.OctaveError`.
    """
    return MFiles(folder)

"""What plain NumPy translations import, where nothing in NumPy does the same. All on ndarrays."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from keyword import iskeyword
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyoctlike.runtime import functions, search_path, toolboxes
from pyoctlike.runtime.evaluation import text_unit
from pyoctlike.runtime.functions import Viewpoint
from pyoctlike.runtime.session import run_guarded
from pyoctlike.runtime.table import find_builtin
from pyoctlike.runtime.workspace import OpenWorkspace
from pyoctlike.values import (
    EMPTY,
    Cell,
    DoubleQuoted,
    Sparse,
    Struct,
    Text,
    Value,
    class_of,
    shape_of,
    take,
    to_python,
    wrap,
)
from pyoctlike.values.calls import Function

Shape = int | tuple[int, ...] | None
_NO_FILE = Viewpoint(None, {})


def _builtin(name: str, *arguments: object) -> Any:
    function = find_builtin(name)
    assert function is not None
    return run_guarded(lambda: function(*map(_inward, arguments)))


def sprintf(template: str, *arguments: ArrayLike) -> str:
    """Octave's sprintf: the template repeats until the elements, column by column, run out."""
    return str(_builtin("sprintf", DoubleQuoted(template), *arguments))


def printf(template: str, *arguments: ArrayLike) -> None:
    """Prints what `sprintf` gives."""
    print(sprintf(template, *arguments), end="")


def grown(array: NDArray[Any], *shape: int) -> NDArray[Any]:
    """`array` if it is at least that large, and otherwise a copy that is padded with zeros."""
    larger = tuple(map(max, array.shape, shape))
    if larger == array.shape:
        return array
    result = np.zeros(larger, array.dtype)
    result[tuple(map(slice, array.shape))] = array
    return result


class OctaveRandom:
    """Octave's random numbers, behind the methods of `numpy.random.Generator`."""

    def seed(self, function: str, how: str, value: ArrayLike) -> None:
        """`seed("rand", "state", 1)` is Octave's `rand("state", 1)`."""
        run_octave(
            f"{'randn' if function == 'randn' else 'rand'}(how, value);", how=how, value=value
        )

    def _drawn(self, name: str, size: Shape, *first: object) -> Any:
        if size is None and not first:
            return cast(Function, find_builtin(name))._call0()
        shape = (size,) if isinstance(size, int | np.integer) else size or ()
        values = _builtin(name, *first, *(*shape, 1, 1)[: max(len(shape), 2)]).array
        return values.reshape(shape).copy() if shape else values.item()

    def random(self, size: Shape = None) -> Any:
        return self._drawn("rand", size)

    def standard_normal(self, size: Shape = None) -> Any:
        return self._drawn("randn", size)

    def integers(self, low: int, high: int, size: Shape = None) -> Any:
        return np.int64(self._drawn("randi", size, np.array([low, high - 1])))

    def permutation(self, count: int) -> NDArray[np.int64]:
        return _builtin("randperm", count).array.ravel().astype(np.int64) - 1

    def choice(self, count: int, size: int, replace: bool = True) -> NDArray[np.int64]:
        if replace:
            return self.integers(0, count, size)
        return _builtin("randperm", count, size).array.ravel().astype(np.int64) - 1


def _inward(data: object) -> Value:
    if data is None:
        return EMPTY
    if isinstance(data, SimpleNamespace):
        return Struct({name: _inward(each) for name, each in vars(data).items()})
    if type(data) is list:
        return Cell(map(_inward, data), (min(len(data), 1), len(data)))
    if type(data) is tuple or (isinstance(data, np.ndarray) and data.ndim == 1):
        return wrap(np.asarray(data)[None, :])
    return wrap(data)


def _outward(value: Value) -> Any:
    if isinstance(value, Text) and len(shape_of(value)) == 2 and len(value.array) <= 1:
        return str(value)
    is_plain = class_of(value) in ("double", "logical") and not isinstance(value, Sparse)
    return to_python(value) if is_plain else value


@contextmanager
def _in_folder(folder: str) -> Iterator[None]:
    if os.path.samefile(folder, os.curdir):
        yield
        return
    with chdir(folder):
        search_path.change_folder(folder)
        yield
    search_path.change_folder(os.getcwd())


def run_octave(code: str, /, *outputs: str, pkg_load: str = "", **variables: object) -> Any:
    """Runs Octave code that has no plain form, in the folder of the file that calls this.

    It gives the value of an expression or, for statements that end in `;` or `,`, the variables
    named in `outputs`. A 1-D array goes in as a row. Doubles and logicals come back as numbers or
    2-D arrays, a line of text as a str, and any other value as pyoctlike's own.
    The packages in `pkg_load` are loaded first.
    """
    caller = sys._getframe(1).f_globals.get("__file__")
    is_own = caller is None or caller == __file__
    workspace, is_statement = OpenWorkspace(), code.endswith((";", ","))

    def run() -> list[Value]:
        if absent := [name for name in pkg_load.split() if name not in toolboxes.loaded()]:
            functions.require("pkg")("load", *absent, nargout=0)
        for name, data in variables.items():
            is_escaped = name.endswith("_") and iskeyword(name.rstrip("_"))
            if data is not None:
                workspace.set(name[:-1] if is_escaped else name, _inward(data))
        result = text_unit(code, int(not is_statement), _NO_FILE).execute(workspace)
        if not is_statement:
            return [wrap(take(1, result))]
        return [wrap(workspace.get(name)) for name in outputs]

    try:
        with _in_folder(os.curdir if is_own else os.path.dirname(os.path.abspath(str(caller)))):
            values = list(map(_outward, run_guarded(run)))
    finally:
        workspace.close()
    return None if not values else values[0] if len(values) == 1 else tuple(values)

"""Calling .m files from Python, with NumPy in and out."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn, Self

import numpy as np

from pyoctlike.interop.exchange import Exchange
from pyoctlike.interop.objects import DottedName, OctaveObject
from pyoctlike.interop.unpacking import unpacked_count
from pyoctlike.runtime import functions, loader, search_path
from pyoctlike.runtime.failures import describe
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.session import run_guarded
from pyoctlike.runtime.workspace import OpenWorkspace, workspaces
from pyoctlike.values import (
    Anonymous,
    Cell,
    Handle,
    Instance,
    Matrix,
    OctaveError,
    Struct,
    Value,
    ValueList,
    elements,
    handle_source,
)
from pyoctlike.values.base import set_array
from pyoctlike.values.calls import Persistents
from pyoctlike.values.handles import captured_variables
from pyoctlike.values.names import octave_name

Folder = str | os.PathLike[str]
_MAY_HOLD_HANDLES = (Handle, Cell, Struct, Instance)


class MFiles:
    """The .m files of some folders, as attributes. See `mfiles`."""

    def __init__(self, folder: Folder, *more: Folder) -> None:
        self._folders = [os.path.abspath(os.path.expanduser(each)) for each in (folder, *more)]
        for each in self._folders:
            if not os.path.isdir(each):
                raise NotADirectoryError(f"mfiles needs a folder of .m files: {each}")

    def __dir__(self) -> list[str]:
        names = (name for each in self._folders for name in search_path.listing(each))
        return sorted({name.lstrip("@+") for name in names})

    def __repr__(self) -> str:
        return f"mfiles({', '.join(map(repr, self._folders))})"

    def __reduce__(self) -> tuple[type[Self], tuple[str, ...]]:
        return type(self), tuple(self._folders)

    def __getattr__(self, attribute: str) -> Any:
        name = octave_name(attribute)
        for folder in self._folders:
            path = os.path.join(folder, f"{name}.m")
            if os.path.isfile(path):
                if not attribute.startswith("_"):
                    return vars(self).setdefault(attribute, FileFunction(self, attribute, path))
            elif any(os.path.isdir(os.path.join(folder, mark + name)) for mark in "@+"):
                return DottedName(self, name)
        raise AttributeError(f"there is no {name}.m in {' or '.join(self._folders)}")

    def _run_script(self, path: str, inputs: Mapping[str, object]) -> dict[str, object]:
        workspace, exchange = OpenWorkspace(), Exchange(self._as_callable)
        given = {octave_name(name): exchange.inward(each) for name, each in inputs.items()}
        variables: dict[str, Value] = {}
        try:
            for name, value in given.items():
                workspace.set(name, value)
            loader.run_file(path, workspace)
            variables = workspace.variables()
            return {name: exchange.outward(value) for name, value in variables.items()}
        finally:
            _detach_what_lasts(list(given.values()), tuple(variables.values()))
            workspace.close()

    def _call(
        self,
        find: Callable[[], Callable[..., Value | None]],
        arguments: Sequence[object],
        named: Mapping[str, object],
        nargout: int | None,
    ) -> object:
        def action() -> object:
            exchange = Exchange(self._as_callable)
            given = list(map(exchange.inward, arguments))
            keywords = {key: exchange.inward(each) for key, each in named.items()} if named else {}
            result = None
            try:
                asked = {} if nargout is None else {"nargout": nargout}
                result = find()(*given, **asked, **keywords)
            finally:
                _detach_what_lasts([*given, *keywords.values()], result)
            if type(result) is tuple:
                return tuple(map(exchange.outward, result))
            return None if result is None else exchange.outward(result)

        return self._within(action)

    def _apply(self, operation: Callable[..., object], *arguments: object) -> Any:
        """As `_call`, for a Python function of Octave's values."""

        def call(*given: object, nargout: int | None = None) -> Any:
            result = operation(*given)
            return Cell(result) if type(result) is ValueList else result

        return self._call(lambda: call, arguments, {}, None)

    def _as_callable(self, value: Handle | Instance) -> HandleFunction | OctaveObject:
        return (
            HandleFunction(self, value) if isinstance(value, Handle) else OctaveObject(self, value)
        )

    def _within(self, action: Callable[[], object]) -> object:
        path = search_path.current()
        outer = path.home, path.beside_home
        path.home, *path.beside_home = self._folders
        try:
            loader.notice_edits()
            return run_guarded(action)
        except OctaveError as error:
            if error.stack and not getattr(error, "__notes__", None):
                error.add_note(describe(error).rpartition("\nerror: ")[2])
            raise error.with_traceback(None) from None
        finally:
            path.home, path.beside_home = outer
            if path.home is not None:
                loader.notice_edits()


class FileFunction:
    """A .m file as a Python function. It pickles as its folder and name."""

    def __init__(self, files: MFiles, name: str, path: str) -> None:
        self._files, self._path = files, path
        self._find = partial(loader.load_file, path)
        self.__name__ = self.__qualname__ = name
        self.__doc__ = _help_text(path)

    def __call__(self, /, *arguments: object, nargout: int | None = None, **named: object) -> Any:
        if not arguments and self._files._within(partial(loader.is_script, self._path)):
            return self._files._within(lambda: self._files._run_script(self._path, named))
        if nargout is None and (count := unpacked_count(sys._getframe().f_back)) > 1:
            if not self._has_one_output():
                _refuse_to_split(self.__name__, count)
        return self._files._call(self._find, arguments, named, nargout)

    def __getattr__(self, attribute: str) -> Any:
        """A class's constant or static method."""
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return getattr(DottedName(self._files, octave_name(self.__name__)), attribute)

    def _has_one_output(self) -> bool:
        def count() -> object:
            return functions.require("nargout")(Handle(self._find(), self.__name__))

        return bool(self._files._within(count) == 1)

    @property
    def octave_handle(self) -> Handle:
        def call(*arguments: Value, **nargout: int) -> object:
            return self._files._within(lambda: self._find()(*arguments, **nargout))

        path = search_path.current()
        is_at_home = [path.home, *path.beside_home] == self._files._folders
        return Handle(self._find() if is_at_home else call, octave_name(self.__name__))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[MFiles, str]]:
        return getattr, (self._files, self.__name__)

    def __repr__(self) -> str:
        return f"{self._files!r}.{self.__name__}"


class HandleFunction:
    """A function handle that a call has returned, as a Python function."""

    def __init__(self, files: MFiles, handle: Handle) -> None:
        self._files, self.octave_handle = files, handle

    def __call__(self, *arguments: object, nargout: int | None = None) -> Any:
        if nargout is None and (count := unpacked_count(sys._getframe().f_back)) > 1:
            _refuse_to_split(repr(self), count)
        return self._files._call(lambda: self.octave_handle, arguments, {}, nargout)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"the function handle {self!r} cannot be pickled: "
            "let each process call the function that makes it"
        )

    def __repr__(self) -> str:
        return "@" + handle_source(self.octave_handle).removeprefix("@")


def _refuse_to_split(name: str, count: int) -> NoReturn:
    raise TypeError(
        f"{name} gives only its first output unless it is asked for more: pass nargout={count} "
        f"for {count} outputs, or nargout=1 to unpack the first one"
    )


def _matrices(root: object, passed_over: tuple[type, ...] = ()) -> Iterator[Matrix]:
    # Handle objects may refer to one another in a circle.
    waiting, seen = [root], {}
    while waiting:
        value = waiting.pop()
        if isinstance(value, passed_over):
            continue
        if isinstance(value, Matrix):
            yield value
        elif isinstance(value, Anonymous):
            waiting.append(captured_variables(value))
        elif isinstance(value, Cell | Struct | Instance):
            waiting += elements(value)
        elif isinstance(value, tuple | list | dict) and id(value) not in seen:
            seen[id(value)] = value
            waiting += value.values() if isinstance(value, dict) else value


def _handles(value: object) -> Iterator[Handle | Instance]:
    if isinstance(value, Handle | Instance):
        yield value
    elif isinstance(value, Cell | Struct | dict):
        for item in value.values() if isinstance(value, dict) else elements(value):
            yield from _handles(item)


def _detach_what_lasts(given: list[Value], result: object) -> None:
    """Arguments are not copied, unless a global, a persistent, a handle or an object keeps them."""
    stores = [workspaces().globals, *state_of(Persistents).stores.values()]
    lasting: list[object] = [each for each in stores if type(each) is not dict or each]
    for output in [*given, *(result if type(result) is tuple else [result])]:
        if isinstance(output, _MAY_HOLD_HANDLES):
            lasting += _handles(output)
    lent = list(_matrices(given, (Handle, Instance))) if lasting else []
    for kept in _matrices(lasting) if lent else ():
        if type(kept) is Matrix and any(
            np.may_share_memory(kept.array, each.array) for each in lent
        ):
            set_array(kept, kept.array.copy(order="K"))


def _help_text(path: str) -> str:
    lines = [line.strip() for line in loader.read(path).splitlines()]
    first = next((at for at, line in enumerate(lines) if line[:1] in ("%", "#")), len(lines))
    text = []
    for line in lines[first:]:
        if line[:1] not in ("%", "#"):
            break
        text.append(line.lstrip("%#"))
    return "\n".join(text).strip()


def mfiles(folder: Folder = ".", *more: Folder) -> MFiles:
    """The .m files of some folders, to call from Python with no Octave process.

    `mfiles("ex2").costFunction(theta, X, y, nargout=2)` takes and gives NumPy arrays; a 1-D
    array goes in as a column, and vectors then come back 1-D. A Python callable goes in as a
    function handle. A script takes its inputs as keywords, and gives its variables as a dict.
    Errors are `pyoctlike.octave.OctaveError`.
    """
    return MFiles(folder, *more)

"""Importing the written files of one folder, whatever other folders have files of those names."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType

from pyoctlike.runtime.cache import stamp
from pyoctlike.runtime.interpreter import state_of


class Neighbours:
    def __init__(self) -> None:
        # By folder and name: each module that was imported there, and its file's stamp then.
        self.modules: dict[str, dict[str, tuple[object, ModuleType]]] = {}


def own_folder() -> AbstractContextManager[None]:
    """Inside `with own_folder():`, imports find the files beside this one first."""
    return importing_from(os.path.dirname(os.path.abspath(sys._getframe(1).f_code.co_filename)))


@contextmanager
def importing_from(folder: str) -> Iterator[None]:
    """Afterwards `sys.path` and `sys.modules` have nothing more of the folder than they had."""
    known = state_of(Neighbours).modules.setdefault(folder, {})
    files = {x[:-3]: os.path.join(folder, x) for x in os.listdir(folder) if x.endswith(".py")}
    files.pop("__main__", None)
    before = {name: sys.modules[name] for name in files if name in sys.modules}
    for name, module in before.items():
        if os.path.abspath(getattr(module, "__file__", None) or "") != files[name]:
            del sys.modules[name]
    for name, (was, module) in known.items():
        if name in files and stamp(files[name]) == was:
            sys.modules.setdefault(name, module)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        for name in files.keys() & sys.modules.keys():
            known[name] = stamp(files[name]), sys.modules.pop(name)
        sys.modules.update(before)

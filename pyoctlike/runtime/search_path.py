"""Where functions are looked for: the current folder, then the folders of `addpath`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable

from pyoctlike.runtime.resets import on_reset

folders: list[str] = []
# While set, this folder stands in for the current one.
home: str | None = None
_listings: dict[str, dict[str, str]] = {}
_listeners: list[Callable[[], None]] = []


def on_change(listener: Callable[[], None]) -> Callable[[], None]:
    """Decorates a function to call when a name may have come to mean another file."""
    _listeners.append(listener)
    return listener


def changed() -> None:
    """To be called after `folders`, the current folder or the files in them have changed."""
    _listings.clear()
    for listener in _listeners:
        listener()


def change_folder(folder: str) -> None:
    os.chdir(folder)
    changed()


def listing(folder: str) -> dict[str, str]:
    """The .m files of a folder, by name."""
    if folder not in _listings:
        try:
            files = os.listdir(folder)
        except OSError:
            files = []
        _listings[folder] = {f[:-2]: os.path.join(folder, f) for f in files if f.endswith(".m")}
    return _listings[folder]


def searched(caller_folder: str | None = None) -> list[str]:
    """The folders to search, in order, for a call from a file in `caller_folder`."""
    private = []
    if caller_folder is not None:
        is_private = os.path.basename(caller_folder) == "private"
        private = [caller_folder if is_private else os.path.join(caller_folder, "private")]
    return [*private, home or os.getcwd(), *folders]


def find_in(name: str, search: Iterable[str]) -> str | None:
    for folder in search:
        if name in listing(folder):
            return listing(folder)[name]
    return None


def find_data_file(name: str) -> str | None:
    """A file to read, looked for along the path if it is not here, as `load` and `fopen` do."""
    name = os.path.expanduser(name)
    # A translated script that Python runs keeps its data beside it.
    beside_script = os.path.dirname(getattr(sys.modules["__main__"], "__file__", None) or "")
    candidates = [os.path.join(folder, name) for folder in (*searched(), beside_script)]
    return next(filter(os.path.isfile, candidates if home else [name, *candidates]), None)


@on_reset
def _reset() -> None:
    folders.clear()
    changed()

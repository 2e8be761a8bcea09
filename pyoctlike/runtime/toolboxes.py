"""The packages that `pkg load` has loaded, and what each adds to the library."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from pyoctlike.records import Record, record_of
from pyoctlike.runtime.interpreter import state_of


class Toolbox(NamedTuple):
    """An installed package has a `folder`; one that the library supplies has none.

    `compiled` has the file of each function that only Octave can run.
    """

    name: str
    version: str
    date: str = ""
    depends: tuple[str, ...] = ()
    folder: str = ""
    compiled: Mapping[str, str] = {}


class Toolboxes:
    def __init__(self) -> None:
        self.loaded: dict[str, Toolbox] = {}


def loaded() -> dict[str, Toolbox]:
    return state_of(Toolboxes).loaded


def available_record(name: str) -> Record | None:
    """The record of a function that can be called now.

    Beside an installed package, ours stand in for its compiled functions alone.
    """
    record = record_of(name)
    if record is None or not record.package:
        return record
    toolbox = loaded().get(record.package)
    return record if toolbox and (not toolbox.folder or name in toolbox.compiled) else None


def compiled_in(name: str) -> Toolbox | None:
    """The loaded package that has a compiled function of this name."""
    return next((each for each in loaded().values() if name in each.compiled), None)

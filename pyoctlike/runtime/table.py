"""The table of Octave's own functions.

It is read from the definitions' source text, so that a program imports only the modules that
hold the functions it calls.
"""

from __future__ import annotations

import importlib
import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__))
_PACKAGES = ("library", "run")
_DECORATED = re.compile(r"\n@(builtin|command|constant)\b(?s:.*?)\ndef (\w+)\(((?s:.*?))\) ->")
_ASSIGNED = re.compile(r' = (builtin|command|constant|alias)\(\s*"(\w+)",\s*(\w*)')


class Entry(NamedTuple):
    """`role` is the decorator that made it: builtin, command or constant."""

    module: str
    role: str
    reads_nargout: bool


# Each function joins when its module is imported.
defined: dict[str, Callable[..., Any]] = {}


def _modules() -> Iterator[tuple[str, str]]:
    for package in _PACKAGES:
        for folder, _, files in os.walk(os.path.join(PACKAGE_FOLDER, package)):
            prefix = "pyoctlike" + folder.removeprefix(PACKAGE_FOLDER).replace(os.sep, ".")
            for file in files:
                if file.endswith(".py"):
                    with open(os.path.join(folder, file), encoding="utf-8") as source:
                        yield f"{prefix}.{file[:-3]}", source.read()


@cache
def entries() -> dict[str, Entry]:
    table = {}
    for module, source in _modules():
        for role, name, parameters in _DECORATED.findall(source):
            table[name.removesuffix("_")] = Entry(module, role, "nargout" in parameters)
        for role, name, original in _ASSIGNED.findall(source):
            is_alias = role == "alias"
            table[name] = (
                table[original.removesuffix("_")] if is_alias else Entry(module, role, False)
            )
    return table


def find_builtin(name: str) -> Callable[..., Any] | None:
    if name not in defined and name in entries():
        importlib.import_module(entries()[name].module)
    return defined.get(name)

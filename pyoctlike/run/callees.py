"""What the translator is told about each function that a file calls."""

from __future__ import annotations

import os
import re
from functools import lru_cache

from pyoctlike.runtime import table
from pyoctlike.runtime.functions import module_name
from pyoctlike.translate.model import Callee

_BLOCK_COMMENT = r"[%#]\{[ \t]*\n(?s:.*?)\n[ \t]*[%#]\}"
_OPENING = re.compile(
    rf"(?:\s+|{_BLOCK_COMMENT}|[%#].*)*+"
    r"(?:(?P<classdef>classdef)|function)\b(?P<outputs>(?:\.\.\..*\n|[^=(\n%#;])*=)?"
)
_ASSIGNED = re.compile(
    r"(?:^|[;,])[ \t]*(?:(\w+)[ \t]*(?:[({.][^=;\n]*+)?|\[([\w ,~]*)\][ \t]*)=(?!=)", re.MULTILINE
)
_GLOBAL = re.compile(r"^[ \t]*global[ \t]([\w \t]*)", re.MULTILINE)


def stamp(path: str) -> tuple[int, int, int]:
    """Changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return (0, 0, 0)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def read(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def _names_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"[A-Za-z_]\w*", text)))


@lru_cache(maxsize=4096)
def _describe(name: str, path: str, _stamp: object) -> Callee:
    """A function is imported by name; a script runs in its caller's workspace, so it is not."""
    try:
        source = read(path)
    except OSError:
        source = "function x = unreadable"
    opening = _OPENING.match(source)
    if opening is None:
        declared = " ".join(_GLOBAL.findall(source))
        assigned = " ".join(map("".join, _ASSIGNED.findall(source)))
        return Callee(
            "file",
            "script",
            global_names=_names_in(declared),
            variables=_names_in(assigned),
        )
    if opening["classdef"]:
        return Callee("file", "function")
    role = "function" if re.search(r"\w", opening["outputs"] or "") else "command"
    reaches_caller = "assignin" in source or "evalin" in source
    return Callee("file", role, module=module_name(name), reaches_caller=reaches_caller)


def file_callee(name: str, path: str) -> Callee:
    if not path.endswith(".m"):
        return Callee("file", "function")
    return _describe(name, path, stamp(path))


def is_script(path: str) -> bool:
    return file_callee("", path).role == "script"


def builtin_callee(name: str) -> Callee | None:
    entry = table.entries().get(name)
    if entry is None:
        return None
    role = "function" if entry.role == "builtin" else entry.role
    return Callee("builtin", role, entry.reads_nargout)

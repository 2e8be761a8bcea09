"""Making names for variables"""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from pyoctlike.library.arguments.reading import is_cellstr, text_argument, texts_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.language.workspace import KEYWORDS
from pyoctlike.values import Cell, OctaveError, Text, Value, encode

_INVALID = re.compile(r"\W", re.ASCII)
_REPLACEMENTS: dict[str, Callable[[re.Match[str]], str]] = {
    "underscore": lambda _: "_",
    "delete": lambda _: "",
    "hex": lambda found: f"0x{ord(found[0]):02X}",
}


def _is_valid(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name not in KEYWORDS


def _by_bytes(name: str) -> str:
    return encode(name).decode("latin-1")


def name_maker(options: Sequence[Value], caller: str) -> Callable[[str], str]:
    """What makes any text a valid name, under the options "ReplacementStyle" and "Prefix"."""
    if len(options) % 2:
        raise OctaveError(f"{caller}: property/value options must occur in pairs")
    settings = {"replacementstyle": "underscore", "prefix": "x"}
    for option, value in zip(options[::2], options[1::2], strict=True):
        key = text_argument(option, caller, "option argument").lower()
        if key not in settings:
            raise OctaveError(f"{caller}: unknown property '{key}'")
        settings[key] = text_argument(value, caller, f"'{option}' value")
    style, prefix = settings["replacementstyle"].lower(), settings["prefix"]
    if style not in _REPLACEMENTS:
        raise OctaveError(f"{caller}: invalid 'ReplacementStyle' value '{style}'")
    if not _is_valid(prefix):
        raise OctaveError(f"{caller}: invalid 'Prefix' value '{prefix}'")

    def make(name: str) -> str:
        if _is_valid(name):
            return name
        if name in KEYWORDS:
            return prefix + name[0].upper() + name[1:]
        words = _by_bytes(name).strip(string.whitespace)
        name = re.sub(r"(?a)\s+([A-Za-z]?)", lambda found: found[1].upper(), words)
        start = "" if re.match(r"[A-Za-z_]", name) else prefix
        return start + _INVALID.sub(_REPLACEMENTS[style], name)

    return make


def _each(source: Value, make: Callable[[str], str]) -> tuple[str | Cell, Result]:
    """The new texts in the form of the old, and which of them changed."""
    if isinstance(source, Text):
        return (made := make(str(source))), made != str(source)
    old = texts_argument(source, "")
    new = list(map(make, old))
    changed = np.array([a != b for a, b in zip(old, new, strict=True)], bool)
    return Cell(new, source.array.shape), changed.reshape(source.array.shape, order="F")


def _check(source: Value, message: str) -> None:
    if not isinstance(source, Text) and not is_cellstr(source):
        raise OctaveError(message)


@builtin
def matlab_lang_makeValidName(source: Value, *options: Value) -> tuple[str | Cell, Result]:
    """[names, changed] = matlab.lang.makeValidName(texts, ...): valid names, like the texts."""
    _check(source, "makeValidName: STR must be a string or cellstr")
    return _each(source, name_maker(options, "makeValidName"))


@builtin
def genvarname(source: Value, exclusions: Value | None = None) -> str | Cell:
    """genvarname(texts), genvarname(texts, taken): valid names, numbered to be unlike others."""
    _check(source, "genvarname: STR must be a string or cellstr")
    taken = set() if exclusions is None else set(texts_argument(exclusions, "genvarname"))

    def make(text: str) -> str:
        name = _INVALID.sub("_", _by_bytes(text))
        if name in KEYWORDS:
            name = f"x{name[0].upper()}{name[1:]}"
        elif not name or name[0].isdigit() or name.startswith("__"):
            name = f"x{name}"
        if name in taken:
            stem = name + "_" * name[-1].isdigit()
            name = next(f"{stem}{at}" for at in count(1) if f"{stem}{at}" not in taken)
        taken.add(name)
        return name

    return _each(source, make)[0]

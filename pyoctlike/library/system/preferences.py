"""Preferences, in the file that Octave keeps them in"""

from __future__ import annotations

import os

import numpy as np

from pyoctlike.library.arguments.reading import text_argument, texts_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.files.disk import read_file, write_file
from pyoctlike.library.storage import octave_text
from pyoctlike.library.storage.common import Variable
from pyoctlike.values import Cell, OctaveError, Struct, Value, elements

_Groups = dict[str, dict[str, Value]]


@builtin(effects="outside")
def prefdir() -> str:
    """prefdir(): the folder of the file of preferences."""
    return os.path.expanduser("~")


def _path() -> str:
    return os.path.expanduser(os.path.join("~", ".octave_prefs"))


def _read() -> _Groups:
    if not os.path.isfile(_path()):
        return {}
    try:
        [stored] = (x.value for x in octave_text.read(read_file(_path(), "getpref")))
        return {name: dict(elements(group)[0]) for name, group in elements(stored)[0].items()}
    except (ValueError, AttributeError, TypeError, IndexError) as error:
        raise OctaveError(f"unable to read the preferences in '{_path()}': {error}") from None


def _write(groups: _Groups) -> None:
    content = octave_text.write([Variable("prefs", Struct(groups))])
    write_file(_path(), octave_text.header() + content, "setpref")


def _paired(names: Value, values: Value, caller: str, what: str = "VAL") -> dict[str, Value]:
    keys = texts_argument(names, caller, "PREF")
    if not isinstance(names, Cell):
        return {keys[0]: values}
    if not isinstance(values, Cell) or values.array.shape != names.array.shape:
        raise OctaveError(f"{caller}: size mismatch for PREF and {what}")
    return dict(zip(keys, elements(values), strict=True))


@command(effects="outside", keeps_sparse=True)
def setpref(group: Value, names: Value, values: Value) -> None:
    """setpref(group, name, value): keeps a preference. Names and values may be cells."""
    groups, title = _read(), text_argument(group, "setpref", "GROUP")
    groups.setdefault(title, {}).update(_paired(names, values, "setpref"))
    _write(groups)


@command(effects="outside", keeps_sparse=True)
def addpref(group: Value, names: Value, values: Value) -> None:
    """addpref(group, name, value): as `setpref`, for a preference that is new."""
    title = text_argument(group, "addpref", "GROUP")
    for name in _paired(names, values, "addpref").keys() & _read().get(title, {}).keys():
        raise OctaveError(f"addpref: preference {name} already exists in GROUP {title}")
    setpref(group, names, values)


@builtin(effects="outside", keeps_sparse=True)
def getpref(
    group: Value | None = None, names: Value | None = None, defaults: Value | None = None
) -> Result:
    """getpref(group, name, default), getpref(group): a preference. A default is kept too."""
    groups = _read()
    if group is None:
        return Struct(groups)
    title = text_argument(group, "getpref", "GROUP")
    if names is None:
        return Struct(groups[title]) if title in groups else np.zeros((0, 0))
    held, keys = groups.setdefault(title, {}), texts_argument(names, "getpref", "PREF")
    if missing := [key for key in keys if key not in held]:
        if defaults is None:
            raise OctaveError(f"getpref: preference {missing[0]} does not exist in GROUP {title}")
        held |= {key: _paired(names, defaults, "getpref", "DEFAULT")[key] for key in missing}
        _write(groups)
    found = [held[key] for key in keys]
    return Cell(found, names.array.shape) if isinstance(names, Cell) else found[0]


@builtin(effects="outside")
def ispref(group: Value, names: Value | None = None) -> Result:
    """ispref(group, name), ispref(group): whether there is such a preference, or group."""
    held = _read().get(text_argument(group, "ispref", "GROUP"))
    if names is None:
        return held is not None
    found = np.array([key in (held or ()) for key in texts_argument(names, "ispref", "PREF")], bool)
    return found.reshape(names.array.shape, order="F") if isinstance(names, Cell) else found[0]


@command(effects="outside")
def rmpref(group: Value, names: Value | None = None) -> None:
    """rmpref(group, name), rmpref(group): removes a preference, or a whole group."""
    groups, title = _read(), text_argument(group, "rmpref", "GROUP")
    if title not in groups:
        raise OctaveError(f"rmpref: GROUP {title} does not exist")
    if names is None:
        del groups[title]
    for key in () if names is None else texts_argument(names, "rmpref", "PREF"):
        if groups[title].pop(key, None) is None:
            raise OctaveError(f"rmpref: preference {key} does not exist in GROUP {title}")
    _write(groups)

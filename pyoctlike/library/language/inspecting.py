"""Looking at variables"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.language.workspace import matching
from pyoctlike.runtime import functions
from pyoctlike.runtime.call_sites import site_of
from pyoctlike.runtime.frames import caller_workspace, user_frames
from pyoctlike.runtime.output import write
from pyoctlike.runtime.workspace import OpenWorkspace, Workspace, workspaces
from pyoctlike.values import (
    Cell,
    OctaveError,
    Range,
    Sparse,
    Struct,
    Value,
    class_of,
    elements,
    field_names,
    has_numbers,
    shape_of,
    struct_array,
    to_python,
    type_name,
    warn,
    wrap,
)
from pyoctlike.values.display import disp_text

_TYPES_OF_CLASSES = {"onCleanup": "onCleanup", "inline": "class"}
# The literals that delete when they are assigned, as Octave spells them back.
_NULLS: dict[object, str] = {
    ("{}",): "null_matrix",
    ('""',): "null_string",
    ("''",): "null_sq_string",
}
_OF_A_FILE = "Variables in the file "
_FIELDS = "name size bytes class global sparse complex nesting persistent"
# The letter and the column of each attribute in the listing.
_MARKS = {"complex": ("c", 0), "sparse": ("s", 1), "formal": ("f", 2), "global": ("g", 3)}
_MARKS["persistent"] = ("p", 4)


def _described(name: str, value: Value, workspace: Workspace, scope: str) -> dict[str, Any]:
    return {
        "name": name,
        "size": np.array([shape_of(value)], float),
        "bytes": 24 if type(value) is Range else to_python(functions.require("sizeof")(value)),
        "class": class_of(value),
        "global": name in workspace.global_names,
        "sparse": isinstance(value, Sparse),
        "complex": (has_numbers(value) or isinstance(value, Sparse))
        and value.array.dtype.kind == "c",
        "nesting": Struct({"function": scope, "level": 1}),
        "persistent": name in workspace.persistent_names,
    }


def _listing(variables: list[dict[str, Any]], parameters: set[str]) -> Iterator[str]:
    width = max(6, *(len(each["name"]) for each in variables))
    sizes = [[str(int(length)) for length in each["size"].flat] for each in variables]
    # The sizes line up on their first "x".
    before = max(7, *(len(size[0]) + 1 for size in sizes))
    after = max(14, *(len("x".join(size[1:])) for size in sizes))
    heading = f"  Attr   {'Name':{width}}{'S':>{before}}{'ize':{after + 1}}{'Bytes':>14}  Class"
    yield heading
    yield re.sub(r"\w", "=", heading) + " "
    for each, (rows, *others) in zip(variables, sizes, strict=True):
        marks = [" "] * 6
        for attribute, (letter, column) in _MARKS.items():
            if each.get(attribute, each["name"] in parameters):
                marks[column] = letter
        size = f"{rows:>{before}}x{'x'.join(others):{after}}{int(each['bytes']):14}"
        yield f"  {''.join(marks)} {each['name']:{width}}{size}  {each['class']}"


def in_columns(names: Sequence[str]) -> str:
    width = max(map(len, names), default=0) + 2
    rows = -(-len(names) // max(80 // width, 1))
    lines = ("".join(each.ljust(width) for each in names[row::rows]) for row in range(rows))
    return "".join(f"{each.rstrip()}\n" for each in lines)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


@contextmanager
def _chosen(
    workspace: Workspace, arguments: Sequence[Value], caller: str
) -> Iterator[tuple[Workspace, list[str], str]]:
    """The workspace that `who` is asked about, the names chosen there, and the listing's title."""
    words = [text_argument(each, caller) for each in arguments]
    other = OpenWorkspace()
    title, is_regexp = "Variables visible from the current scope:", False
    try:
        while words and (words[0].startswith("-") or words[0] == "global"):
            option = words.pop(0)
            if option == "-file":
                if not words:
                    raise OctaveError(f"{caller}: -file argument must be followed by a file name")
                title, workspace = f"{_OF_A_FILE}{words[0]}:", other
                loaded = functions.require("load")(words[0])
                if not isinstance(loaded, Struct):
                    loaded = Struct({Path(words[0]).stem: loaded} if loaded is not None else {})
                for name in field_names(loaded):
                    other.set(name, loaded.field(name))
                del words[0]
            elif option == "global":
                title, workspace = "Global variables:", other
                for name in workspaces().global_values():
                    other.link_global(name)
            elif option == "-regexp":
                is_regexp = True
            else:
                warn(f"{caller}: invalid option '{option}' ignored")
        groups = [[each] for each in words] or [[]]
        found = (name for each in groups for name in matching(workspace.names(), each, is_regexp))
        yield workspace, list(dict.fromkeys(found)), title
    finally:
        other.close()


@builtin(effects="inspects", traits="silent")
def who(*arguments: Value, nargout: int) -> Cell | None:
    """who, who pattern ..., who -regexp ..., who -file name, who global: lists variables' names."""
    with _chosen(caller_workspace(), arguments, "who") as (_, names, title):
        if nargout:
            return Cell(names, (len(names), 1) if names else (0, 0))
    if names:
        write(f"{title}\n\n{in_columns(names)}\n")
    return None


@builtin(effects="inspects", traits="silent")
def whos(*arguments: Value, nargout: int) -> Struct | None:
    """whos, whos pattern ..., s = whos(...): as `who`, with the variables' sizes and classes."""
    with _chosen(caller_workspace(), arguments, "whos") as (workspace, names, title):
        file_name = title.removeprefix(_OF_A_FILE)[:-1] if title.startswith(_OF_A_FILE) else ""
        scope = file_name or workspace.function_name or "top scope"
        variables = [
            _described(name, wrap(workspace.get(name)), workspace, scope) for name in names
        ]
    if nargout:
        records = [{key: wrap(item) for key, item in each.items()} for each in variables]
        return struct_array(records, (len(records), 1), _FIELDS.split())
    if variables:
        function, file = functions.find(scope), functions.caller_file() or ""
        parameters = set(getattr(function, "parameters", ()))
        count = _counted(sum(int(prod(each["size"].flat)) for each in variables), "element")
        used = _counted(sum(int(each["bytes"]) for each in variables), "byte")
        if workspace.is_function and file.endswith(".m"):
            scope += f": {file}"
        write(f"{title}\n\nvariables in scope: {scope}\n\n")
        write("\n".join(_listing(variables, parameters)) + f"\n\nTotal is {count} using {used}\n\n")
    return None


@builtin(keeps_sparse=True, traits="quoting")
def typeinfo(value: Value) -> str:
    """typeinfo(x): the name of the type that Octave holds x in, such as "bool matrix"."""
    if 0 in shape_of(value) and not isinstance(value, Cell):
        spelled = site_of(next(user_frames()))[1:]
        if type(value) is Range or spelled in _NULLS:
            return _NULLS.get(spelled, "matrix")
    return _TYPES_OF_CLASSES.get(class_of(value)) or type_name(value)


def _show_contents(cell: Cell, name: str) -> None:
    shape = shape_of(cell)
    is_vector = len(shape) == 2 and 1 in shape
    for at, item in enumerate(elements(cell)):
        place = [at] if is_vector else np.unravel_index(at, shape, order="F")
        label = f"{name}{{{','.join(str(each + 1) for each in place)}}}"
        if isinstance(item, Cell):
            _show_contents(item, label)
        else:
            write(f"{label} = \n\n{disp_text(item)}\n")


@command(traits="naming")
def celldisp(cell: Value, name: Value | None = None) -> None:
    """celldisp(c), celldisp(c, name): prints each content of a cell, and of the cells in it."""
    if not isinstance(cell, Cell):
        raise OctaveError("celldisp: C must be a cell array")
    _show_contents(cell, "" if name is None else text_argument(name, "celldisp", "NAME"))

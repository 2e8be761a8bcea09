"""Looking at variables"""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.language.workspace import names_matching
from pyoctlike.runtime import functions
from pyoctlike.runtime.output import write
from pyoctlike.runtime.workspace import Workspace, user_frames
from pyoctlike.values import (
    Cell,
    OctaveError,
    Range,
    Sparse,
    Struct,
    Value,
    class_of,
    elements,
    has_numbers,
    shape_of,
    struct_array,
    to_python,
    wrap,
)
from pyoctlike.values.display import disp_text
from pyoctlike.values.names import octave_name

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
        "persistent": name in workspace.held(),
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


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


@builtin
def whos(*patterns: Value, nargout: int) -> Any:
    """whos, whos pattern ..., s = whos(...): the variables with their sizes and classes."""
    workspace, code = Workspace.of_caller(), next(user_frames()).f_code
    scope = octave_name(code.co_name) if workspace.is_function else "top scope"
    groups = [[each] for each in patterns] or [[]]
    names = dict.fromkeys(name for group in groups for name in names_matching(group, "whos"))
    variables = [_described(name, wrap(workspace.get(name)), workspace, scope) for name in names]
    if nargout:
        records = [{key: wrap(item) for key, item in each.items()} for each in variables]
        return struct_array(records, (len(records), 1), _FIELDS.split())
    if variables:
        parameters = set(map(octave_name, code.co_varnames[: code.co_argcount]))
        count = _counted(sum(int(prod(each["size"].flat)) for each in variables), "element")
        used = _counted(sum(int(each["bytes"]) for each in variables), "byte")
        if workspace.is_function and code.co_filename.endswith(".m"):
            scope += f": {code.co_filename}"
        write(f"Variables visible from the current scope:\n\nvariables in scope: {scope}\n\n")
        write("\n".join(_listing(variables, parameters)) + f"\n\nTotal is {count} using {used}\n\n")
    return None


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


@command
def celldisp(cell: Value, name: Value | None = None) -> None:
    """celldisp(c), celldisp(c, name): prints each content of a cell, and of the cells in it."""
    if not isinstance(cell, Cell):
        raise OctaveError("celldisp: C must be a cell array")
    _show_contents(cell, "" if name is None else text_argument(name, "celldisp", "NAME"))

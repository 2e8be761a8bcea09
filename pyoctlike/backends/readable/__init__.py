"""Octave text to Python text: tree, then names, then kinds, then lines."""

from __future__ import annotations

import os
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.callees import Surroundings
from pyoctlike.analysis.scope import nested_functions, refuse_duplicates
from pyoctlike.backends.readable.model import Translation

if TYPE_CHECKING:
    from pyoctlike.backends.readable.facts import Facts


def package_of(file: str | os.PathLike[str]) -> str:
    """That of the `+` folders that a file lies in, such as "a.b", or ""."""
    folders = takewhile(lambda name: name.startswith("+"), reversed(Path(file).parent.parts))
    return ".".join(name[1:] for name in reversed(list(folders)))


@deep_trees()
def translate(
    source: str, surroundings: Surroundings, file: str = "", facts: Facts | None = None
) -> Translation:
    """Raises `pyoctlike.syntax.ParseError` for text that is not Octave. Nothing is executed.

    `facts` are those of the program that the file is a part of, if it is not the whole.
    """
    # Imported here because a program that is already translated needs only the model.
    from pyoctlike.backends.readable.classes import obstacle_in
    from pyoctlike.backends.readable.facts import Facts
    from pyoctlike.backends.readable.files import FileWriter
    from pyoctlike.syntax import parse
    from pyoctlike.syntax.tree import Unsupported

    tree = parse(source, file, surroundings.variables)
    if not file:
        tree.is_function_file = False
    if tree.is_function_file:
        refuse_duplicates(nested_functions(tree.body), file)
    own_name = os.path.splitext(os.path.basename(file))[0]
    writer = FileWriter(tree, surroundings, own_name, facts or Facts([(own_name, tree)]))
    if tree.classdef and not obstacle_in(tree.classdef):
        return writer.write_class(tree.classdef, package_of(file))
    for statement in tree.body:
        if tree.classdef and type(statement) is Unsupported:
            statement.what = obstacle_in(tree.classdef)
    return writer.write()

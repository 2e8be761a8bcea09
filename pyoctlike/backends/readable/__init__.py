"""Octave text to Python text: tree, then names, then kinds, then lines."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from pyoctlike.analysis import deep_trees
from pyoctlike.analysis.callees import Surroundings
from pyoctlike.analysis.scope import nested_functions, refuse_duplicates
from pyoctlike.backends.readable.model import Translation

if TYPE_CHECKING:
    from pyoctlike.backends.readable.facts import Facts
    from pyoctlike.syntax.tree import File


@deep_trees()
def translate(
    source: str,
    surroundings: Surroundings,
    file: str = "",
    facts: Facts | None = None,
    tree: File | None = None,
) -> Translation:
    """Raises `pyoctlike.syntax.ParseError` for text that is not Octave. Nothing is executed.

    `facts` are those of the program that the file is a part of, if it is not the whole.
    `tree` spares parsing the source again. It is changed.
    """
    # Imported here because a program that is already translated needs only the model.
    from pyoctlike.backends.readable.facts import Facts
    from pyoctlike.backends.readable.files import FileWriter
    from pyoctlike.backends.readable.folders import is_method_file, package_of
    from pyoctlike.syntax import parse

    tree = tree or parse(source, file, surroundings.variables, packs_numbers=True)
    if not file:
        tree.is_function_file = False
    if tree.is_function_file:
        refuse_duplicates(nested_functions(tree.body), file)
    own_name = os.path.splitext(os.path.basename(file))[0]
    facts = facts or Facts([(own_name, tree)])
    writer = FileWriter(tree, surroundings, own_name, facts, is_method_file(Path(file)))
    if tree.classdef:
        return writer.write_class(tree.classdef, package_of(Path(file)))
    return writer.write()

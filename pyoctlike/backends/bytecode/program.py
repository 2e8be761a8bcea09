"""What compiling gives. It holds only what `marshal` can store.

The code's globals have these kinds of key, beside the variables under their Python names:
`@name` is a function, `?name` is the marker of a variable without a value, and `#3` is a constant.
"""

from __future__ import annotations

from types import CodeType
from typing import Any, NamedTuple

# The file name of code that came from a string.
EVALUATED = "<eval>"
# The first parameter of each function, which says how it was called.
CALL = "_call"

# Its kind, then what the runtime makes it from.
Constant = tuple[Any, ...]


class Definition(NamedTuple):
    """A function. If it `is_open`, its variables are the globals of code that takes no arguments.

    `nested` are the places in `Program.definitions` of the functions that are nested in it.
    """

    name: str
    parameters: tuple[str, ...]
    outputs: tuple[str, ...]
    code: CodeType
    is_open: bool
    shared: tuple[str, ...]
    nested: tuple[int, ...]


class Program(NamedTuple):
    """`script` is None for a function file. `outermost` are the definitions that are not nested.

    An instruction that indexes `variables[k]` has the column `k + 1`, so that errors can name it.
    """

    script: CodeType | None
    definitions: tuple[tuple[Any, ...], ...]
    outermost: tuple[int, ...]
    constants: tuple[Constant, ...]
    functions: tuple[str, ...]
    variables: tuple[str, ...]
    commands: tuple[str, ...]
    # What the file is, if it is neither a script nor a function, such as a classdef.
    unsupported: str

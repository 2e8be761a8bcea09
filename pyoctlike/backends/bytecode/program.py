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
# A longer run of arithmetic is cut into several formulas.
MOST_OPERATORS = 24

# Its kind, then what the runtime makes it from.
Constant = tuple[Any, ...]

# A comparison's operator and operands, or a call's arguments after "." if a dot names its function
# and else None, as the source has them. What is no plain name may be None.
Site = tuple[str | None, ...]
# Stands for an operand that is a number.
LITERAL = "0"
# Stands in the place of an owner, for a call whose value is an argument or goes into a cell.
ARGUMENT = ","
Attributes = dict[str, object]
# Its name, and the place of its code or of its default's among the definitions, or -1.
ClassMember = tuple[str, Attributes, int]


class ClassDefinition(NamedTuple):
    attributes: Attributes
    superclasses: tuple[str, ...] = ()
    properties: tuple[ClassMember, ...] = ()
    methods: tuple[ClassMember, ...] = ()
    # The superclasses whose constructors its own constructor calls.
    constructed_parents: tuple[str, ...] = ()
    has_validation: bool = False


class Definition(NamedTuple):
    """A function. If it `is_open`, its variables are the globals of code that takes no arguments.

    `nested` are the places in `Program.definitions` of the functions that are nested in it.
    """

    name: str
    parameters: tuple[str, ...]
    outputs: tuple[str, ...]
    # None until it is compiled. The fields after it say nothing until then.
    code: CodeType | None
    is_open: bool
    shared: tuple[str, ...]
    nested: tuple[int, ...]
    # Its place among its file's `loops_and_functions`, or -1 for a class's method.
    place: int
    # "global" or "persistent", for each variable that it declares.
    declared: dict[str, str]


class Program(NamedTuple):
    """`script` is None for a function file. `outermost` are the definitions that are not nested.

    An instruction that indexes `variables[k]` has the column `k + 1`, so that errors can name it.
    One that evaluates `sites[k]` is `k + 1` columns wide.
    """

    script: CodeType | None
    definitions: tuple[tuple[Any, ...], ...]
    outermost: tuple[int, ...]
    constants: tuple[Constant, ...]
    functions: tuple[str, ...]
    variables: tuple[str, ...]
    commands: tuple[str, ...]
    sites: tuple[Site, ...]
    # The fields of a `ClassDefinition`, or none.
    classdef: tuple[Any, ...]
    # What it was compiled from, for the loops that prove hot.
    source: str
    file: str

    def deferred(self) -> list[int]:
        """The places of the definitions that have no code yet."""
        return [at for at, each in enumerate(self.definitions) if Definition(*each).code is None]

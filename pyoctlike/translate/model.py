"""What the translator is told about a file's surroundings, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import NamedTuple

# The variable in which code that was asked for outputs leaves them.
OUTPUTS = "_outputs"


class Callee(NamedTuple):
    """A function that a name may mean.

    `origin` is builtin, file or local. `role` is function, constant, script, or command (a
    function that a statement calls for its effect alone). `module` is where to import it from;
    without one it is looked for when called. A script's `global_names` become its caller's, and
    so do the `variables` that it assigns.
    """

    origin: str
    role: str
    reads_nargout: bool = False
    module: str | None = None
    global_names: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    # Whether it uses `assignin` or `evalin`.
    reaches_caller: bool = False


class Surroundings(NamedTuple):
    """`variables` and `global_names` are those of the workspace that a script starts in."""

    find: Callable[[str], Callee | None]
    variables: Container[str] = ()
    global_names: Container[str] = ()
    # For `eval`: how many outputs the last expression is asked for, and whether to keep `ans`.
    outputs: int = 0
    keeps_ans: bool = False
    # Whether `variables` is only a guess, as for a script that is written to be run by another.
    is_open: bool = False


class Problem(NamedTuple):
    """Something that cannot be translated, or the `missing` function that nothing defines."""

    line: int
    message: str
    missing: str | None = None


class Translation(NamedTuple):
    """`origins[k]` is the Octave line behind line `k + 1` of `text`, or 0 if there is none."""

    text: str
    origins: list[int]
    is_script: bool
    problems: list[Problem]
    # What the scripts that it calls will find in their workspace.
    variables: frozenset[str]
    global_names: frozenset[str]

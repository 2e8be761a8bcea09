"""What the analysis is told about the functions that a file calls, and where it runs."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import cache
from typing import NamedTuple

from pyoctlike.records import record_of


class Callee(NamedTuple):
    """A function that a name may mean.

    `origin` is builtin, file or local. `role`, `result`, `effects` and `traits` are as in a
    `Record`, and a role may also be script. A script's `global_names` become its caller's, and so
    do the `variables` that it assigns. `module` is where written Python can import it from.
    """

    origin: str
    role: str
    reads_nargout: bool = False
    fewest_arguments: int = 0
    result: str = ""
    effects: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    module: str | None = None
    global_names: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()


@cache
def builtin_callee(name: str) -> Callee | None:
    """A package's function is unknown, since it may be absent or another's when it is called."""
    record = record_of(name)
    if record and record.package:
        return None
    return record and Callee("builtin", *record[1:7])


class Surroundings(NamedTuple):
    """`variables` and `global_names` are those of the workspace that a script starts in.

    The defaults know nothing of other files, and are how `run` compiles.
    """

    find: Callable[[str], Callee | None] = builtin_callee
    variables: Container[str] = ()
    global_names: Container[str] = ()
    # Whether a script's workspace may hold other variables too, as when another script runs it.
    is_open: bool = True
    # Whether code outside the script may read the `ans` that it leaves.
    keeps_ans: bool = True
    # The names that code outside the text, such as a script or `eval`, may make global.
    maybe_global: Container[str] = ()
    # Whether a call through a handle may reach `assignin` or `evalin`.
    handles_reach_variables: bool = False

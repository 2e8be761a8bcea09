"""Keeping functions through `clear`"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.runtime import functions
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.values import OctaveError, Value


def _named_or_running(name: Value | None, caller: str) -> str:
    if name is not None:
        return text_argument(name, caller, "FCN argument")
    if not caller_workspace().is_function:
        raise OctaveError(f"{caller}: invalid use outside a function")
    return caller_workspace().function_name


@command(effects="inspects")
def mlock() -> None:
    """mlock(): keeps the running function's persistent variables through `clear`."""
    functions.script_functions().locked.add(_named_or_running(None, "mlock"))


@command(effects="inspects")
def munlock(name: Value | None = None) -> None:
    """munlock(), munlock(name): lets `clear` reach a function again."""
    functions.script_functions().locked.discard(_named_or_running(name, "munlock"))


@builtin(effects="inspects")
def mislocked(name: Value | None = None) -> bool:
    """mislocked(), mislocked(name): whether `mlock` holds a function."""
    return _named_or_running(name, "mislocked") in functions.script_functions().locked

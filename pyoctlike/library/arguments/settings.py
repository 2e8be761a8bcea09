"""Functions that get and set a setting, for good or until the caller returns."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pyoctlike.library.define import Result
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.values import OctaveError, Text, Value


class _Restorer:
    """Kept among a function's variables, so that settings come back when the function ends."""

    def __init__(self) -> None:
        self.steps: dict[object, Callable[[], object]] = {}

    def __del__(self) -> None:
        for step in self.steps.values():
            step()


def restore_on_return(key: object, step: Callable[[], object]) -> None:
    """Has the calling function end with `step`, unless it already has one for `key`."""
    workspace = caller_workspace()
    if workspace.is_function:
        workspace.attached("__local_settings__", _Restorer).steps.setdefault(key, step)


def setting(holder: object, name: str, new: object, scope: Value | None, nargout: int) -> Result:
    """Sets an attribute, if `new` is not None, and gives its former value if that is wanted."""
    old: Result = getattr(holder, name)
    if scope is not None:
        if not isinstance(scope, Text) or str(scope) != "local":
            raise OctaveError('second argument must be "local"')
        restore_on_return((type(holder), name), partial(setattr, holder, name, old))
    if new is not None:
        setattr(holder, name, new)
    return old if new is None or nargout else None


def flag_setting(
    holder: object, name: str, flag: Value | None, scope: Value | None, nargout: int
) -> Result:
    return setting(holder, name, None if flag is None else bool(flag), scope, nargout)

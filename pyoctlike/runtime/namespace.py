"""The names that translated code can import, beside Octave's own functions."""

from __future__ import annotations

from functools import cache, update_wrapper, wraps
from typing import Any, cast

from pyoctlike import values
from pyoctlike.records import function_names, record_of
from pyoctlike.runtime import statements, table, written
from pyoctlike.runtime.classes import written as written_classes
from pyoctlike.runtime.interpreter import find_function
from pyoctlike.runtime.neighbours import own_folder
from pyoctlike.values import targets
from pyoctlike.values.calls import Function
from pyoctlike.values.names import octave_name, python_builtin

_VALUES = """Cell DoubleQuoted Matrix Struct Text Unset cells each end function handle
    into mat method_handle take wrap"""
_TARGETS = "Targets assign_outputs wanted_outputs"
_STATEMENTS = "caught fields_of switch unsupported"
_WRITTEN = """GLOBAL WORKSPACE Returned both declare either end_script mention on_path own_variable
    set_ans share_argument show"""
_CLASSES = "HandleClass Property by_name classdef dispatched method"

HELPERS: dict[str, Any] = {
    "OctaveError": values.OctaveError,
    "to_python": values.to_python,
    **{name: getattr(values, name) for name in _VALUES.split()},
    **{name: getattr(statements, name) for name in _STATEMENTS.split()},
    **{name: getattr(written, name) for name in _WRITTEN.split()},
    **{name: getattr(targets, name) for name in _TARGETS.split()},
    "own_folder": own_folder,
    **{name: getattr(written_classes, name) for name in _CLASSES.split()},
}


# pytest would collect `test` as one of its own.
_LEFT_TO_PYTHON = "dir eval exit filter format help input print quit range set test type"


def public_names() -> list[str]:
    return sorted({*HELPERS, *map(python_builtin, function_names())})


def starred_names() -> list[str]:
    """What `import *` brings."""
    names = set(public_names()).difference(_LEFT_TO_PYTHON.split())
    return sorted(name for name in names if not _is_of_package(name))


def find_name(python_name: str) -> Any:
    """The helper or builtin that a Python name stands for, or None."""
    if python_name in HELPERS:
        return HELPERS[python_name]
    if _is_of_package(python_name):
        return _looked_up_when_called(python_name)
    return (
        _printing_disp() if python_name == "disp" else table.find_builtin(octave_name(python_name))
    )


def _is_of_package(name: str) -> bool:
    record = record_of(name)
    return bool(record and record.package)


@cache
def _looked_up_when_called(name: str) -> Function:
    """What a package's function is, if anything, depends on what `pkg` has loaded by then."""

    def call(*arguments: object, nargout: int = 1) -> Any:
        return find_function(name)(*arguments, nargout=nargout)

    update_wrapper(call, cast(Function, table.find_builtin(name)))
    return values.calls.set_direct_calls(call, call)


@cache
def _printing_disp() -> Any:
    """In Python, `disp(x)` prints; only `disp(x, nargout=1)` gives the text instead."""
    builtin: Any = table.find_builtin("disp")

    @wraps(builtin)
    def disp(*arguments: Any, nargout: int = 0) -> Any:
        return builtin(*arguments, nargout=nargout)

    values.calls.set_direct_calls(disp, disp)
    return disp

"""The reversible underscore rule that keeps Octave's names clear of Python's.

A reserved word, with any underscores already after it, gets one more: `lambda` is `lambda_`
and `lambda_` is `lambda__`. A name that starts with an underscore gets three, so that it can
never be one of Python's special names.
"""

from __future__ import annotations

import keyword
from collections.abc import Callable

from pyoctlike.values.taken_modules import TAKEN_MODULES

_ATTRIBUTES = """H T array as_integer_ratio at conjugate copy field from_number fromhex function
    hex imag is_integer of real resolve shape"""

# What translated code calls on its own account, and so no user's name may hide.
HELPERS = frozenset(
    """Cell DoubleQuoted GLOBAL Matrix Struct Text Unset assign_outputs caught
    cells colon declare each either end end_script fields_of function handle
    into mat mldivide mpower mrdivide on_path outer_scope own_variable
    persistent selector set_ans share_argument show switch take unsupported wrap""".split()  # noqa: SIM905
)
_PYTHON_NAMES = "Exception bool"


def _rule(reserved: frozenset[str]) -> tuple[Callable[[str], str], Callable[[str], str]]:
    def to_python(name: str) -> str:
        if name.startswith("_"):
            return name + "___"
        return name + "_" if name.rstrip("_") in reserved else name

    def to_octave(name: str) -> str:
        if not name.endswith("_"):
            return name
        if name.startswith("_"):
            return name.removesuffix("___")
        return name[:-1] if name.rstrip("_") in reserved else name

    return to_python, to_octave


_KEYWORDS = frozenset(keyword.kwlist)
python_field, octave_field = _rule(_KEYWORDS | frozenset(_ATTRIBUTES.split()))
python_name, octave_name = _rule(_KEYWORDS | HELPERS | frozenset(_PYTHON_NAMES.split()))


def is_pythons_attribute(attribute: str) -> bool:
    """Whether it is one that values have for Python's sake, and so names no field."""
    return attribute in _ATTRIBUTES.split()


def python_builtin(name: str) -> str:
    """The Python name of one of Octave's own functions."""
    return name if name in HELPERS else python_name(name)


def parameter_names(parameters: list[str]) -> list[str]:
    """Ignored parameters need names that differ."""
    return [
        python_name(name) if name != "~" else "_" if "~" not in parameters[:at] else f"_{at + 1}"
        for at, name in enumerate(parameters)
    ]


def module_name(name: str) -> str:
    """The module for a .m file, named so that it hides none that Python or we depend on."""
    is_taken = name.rstrip("_") in TAKEN_MODULES and python_name(name) == name
    return f"{name}_" if is_taken else python_name(name)


def module_names(name: str) -> tuple[str, ...]:
    """Each name that the module may have. Version 1 went by the translating Python's modules."""
    return tuple(dict.fromkeys((module_name(name), python_name(name), f"{name}_")))


def function_of_module(module: str) -> str:
    """The reverse of `module_name`."""
    is_taken = module.endswith("_") and module.rstrip("_") in TAKEN_MODULES
    return module[:-1] if is_taken else octave_name(module)

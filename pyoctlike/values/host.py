"""All that values need of the running interpreter: this is their one import from a higher layer."""

from pyoctlike.runtime.interpreter import (
    find_function,
    find_handle,
    is_calling_for_argument,
    is_right_operand,
    state_of,
    wants_a_value,
    written_use,
)

__all__ = [
    "find_function",
    "find_handle",
    "is_calling_for_argument",
    "is_right_operand",
    "state_of",
    "wants_a_value",
    "written_use",
]

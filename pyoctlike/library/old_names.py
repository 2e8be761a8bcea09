"""Old names that courses still use"""

from __future__ import annotations

from typing import Any

from pyoctlike.library.define import builtin
from pyoctlike.library.elements.rearranging import circshift, flip
from pyoctlike.library.text.building import char
from pyoctlike.values import Text, Value


@builtin
def shift(x: Value, count: Value, *dim: Value) -> Any:
    """shift(x, n), shift(x, n, dim): the old name of circshift."""
    return circshift(x, count, *dim)


@builtin
def flipdim(x: Value, *dim: Value) -> Any:
    """flipdim(x, dim): the old name of flip."""
    return flip(x, *dim)


@builtin
def isstr(x: Value) -> bool:
    """isstr(x): the old name of ischar."""
    return isinstance(x, Text)


@builtin
def setstr(x: Value) -> Any:
    """setstr(x): the old name of char."""
    return char(x)

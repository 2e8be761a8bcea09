"""Short cuts for the calls that fill loops: the `on_one` and `on_two` of `builtin`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyoctlike.library.define import ShortCut
from pyoctlike.values import (
    FALSE,
    TRUE,
    Cell,
    DoubleQuoted,
    Matrix,
    Scalar,
    Text,
    Value,
    encode,
)
from pyoctlike.values.array_types import Kernel
from pyoctlike.values.base import new
from pyoctlike.values.matrix import DOUBLE

TEXTS = {Text, DoubleQuoted}
HOLDS_ARRAY = {Matrix, Text, DoubleQuoted, Cell}


def on_doubles(compute: Kernel) -> ShortCut:
    """For one matrix of doubles, which `compute` maps to another array."""

    def short_cut(x: object) -> Value | complex | None:
        if type(x) is Matrix and (array := x.array).dtype is DOUBLE and array.size != 1:
            result = new(Matrix)
            result.array = compute(array)
            return result
        return None

    return short_cut


def on_vectors(compute: ShortCut) -> ShortCut:
    """For one vector that is not empty. `compute` gets its ndarray, and may decline too."""

    def short_cut(x: object) -> Value | complex | None:
        if type(x) is Matrix and (size := (array := x.array).size) and size in array.shape:
            result = compute(array)
            return result.real if type(result) is Scalar else result
        return None

    return short_cut


def on_lengths(make: Kernel) -> ShortCut:
    """For two lengths of modest size."""

    def short_cut(m: Value | float | str, n: Value | float | str) -> Value | None:
        if type(m) is type(n) is float and 0 <= m < 1e5 > n >= 0 == m % 1 == n % 1:
            result = new(Matrix)
            result.array = make((int(m), int(n)), order="F")
            return result
        return None

    return short_cut


def on_two_strings(test: Callable[[bytes, bytes], bool]) -> ShortCut:
    """For two rows of chars, which go to `test` as bytes."""

    def short_cut(a: Any, b: Any) -> Any:
        if type(a) in TEXTS and len(array := a.array) == 1 and array.ndim == 2:
            a = array.tobytes()
        elif type(a) is str and a:
            a = encode(a)
        else:
            return None
        if type(b) in TEXTS and len(array := b.array) == 1 and array.ndim == 2:
            b = array.tobytes()
        elif type(b) is str and b:
            b = encode(b)
        else:
            return None
        return TRUE if test(a, b) else FALSE

    return short_cut

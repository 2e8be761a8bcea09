"""Calls of NumPy's own inner loops, whose last bits are not always the C library's."""

from __future__ import annotations

from pyoctlike.backends.native.ir import Int, Pointer

_BYTES = {"d": 8, "D": 16}


def call_ufunc(name: str, types: str, count: Int, *arrays: Pointer) -> None:
    """`types` are NumPy's codes for the `arrays`, of which the last takes the result."""
    code = count.code
    words = code.stack("i64", 2 * len(arrays) + 1)
    steps = (code.integer(_BYTES[each]) for each in types)
    for at, word in enumerate((*arrays, count, *steps)):
        words.at(at).store(word)
    counts = words.at(len(arrays))
    loop = code.module.symbol(f"numpy.{name}.{types}")
    # The runtime gives the loop's own argument under a symbol too.
    extra = code.module.symbol(f"numpy.{name}.{types}.extra")
    code.module.declarations[extra] = f'@"{extra}" = external global ptr'
    code.do(loop, words, counts, counts.at(1), Pointer(code, f'@"{extra}"').load(Pointer))

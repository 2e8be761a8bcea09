"""Calls of NumPy's own inner loops, whose last bits are not always the C library's."""

from __future__ import annotations

from pyoctlike.backends.native.ir import Int, Pointer

_BYTES = {"d": 8, "D": 16}


def call_ufunc(name: str, types: str, source: Pointer, target: Pointer, count: Int) -> None:
    """`types` are NumPy's codes for the argument and the result."""
    code = count.code
    words = code.stack("i64", 5)
    steps = (code.integer(_BYTES[each]) for each in types)
    for at, word in enumerate((source, target, count, *steps)):
        words.at(at).store(word)
    loop = code.module.symbol(f"numpy.{name}.{types}")
    # The runtime gives the loop's own argument under a symbol too.
    extra = code.module.symbol(f"numpy.{name}.{types}.extra")
    code.module.declarations[extra] = f'@"{extra}" = external global ptr'
    code.do(loop, words, words.at(2), words.at(3), Pointer(code, f'@"{extra}"').load(Pointer))

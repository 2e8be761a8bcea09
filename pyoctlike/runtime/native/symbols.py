"""The addresses of the functions that native code calls: those that the bytecode reaches too."""

from __future__ import annotations

import ctypes
import sys
from functools import cache

import numpy as np

from pyoctlike.values.openblas import openblas_function

_POINTERS = ctypes.POINTER(ctypes.c_void_p)


class _Ufunc(ctypes.Structure):
    """The start of NumPy's public `PyUFuncObject`, after Python's own header."""

    _fields_ = (
        *((name, ctypes.c_int) for name in ("nin", "nout", "nargs", "identity")),
        ("functions", _POINTERS),
        ("data", _POINTERS),
        ("ntypes", ctypes.c_int),
    )


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)


def _of_ufunc(name: str, types: str, extra: str = "") -> int | None:
    ufunc = getattr(np, name)
    fields = _Ufunc.from_address(id(ufunc) + object.__basicsize__)
    if (fields.nin, fields.nout, fields.ntypes) != (ufunc.nin, ufunc.nout, ufunc.ntypes):
        return None
    place = ufunc.types.index(f"{types[:-1]}->{types[-1]}")
    if not extra:
        return fields.functions[place]
    return ctypes.addressof(_word(fields.data[place] if fields.data else None))


@cache
def _word(value: int | None) -> ctypes.c_void_p:
    return ctypes.c_void_p(value)


@cache
def address_of(symbol: str) -> int | None:
    """None where this installation has no such function."""
    library, _, name = symbol.partition(".")
    if library == "numpy":
        return _of_ufunc(*name.split("."))
    if library == "blas":
        function = openblas_function(name)
    else:
        function = getattr(ctypes.pythonapi if library == "python" else _c_library(), name, None)
    return function and ctypes.cast(function, ctypes.c_void_p).value

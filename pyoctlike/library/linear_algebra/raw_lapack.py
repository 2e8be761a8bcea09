"""Calling the LAPACK routines that SciPy exports to compiled code only."""

from __future__ import annotations

import ctypes
from functools import cache
from typing import Any

from scipy.linalg import cython_lapack


@cache
def _routine(name: str) -> Any:
    capsule = cython_lapack.__pyx_capi__[name]
    get_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
    get_address = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    signature = get_name(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    if b"int *" not in signature or b"int64" in signature:
        raise NotImplementedError
    address = get_address(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, signature)
    return ctypes.CFUNCTYPE(None)(address)


def call_lapack(name: str, *arguments: Any) -> None:
    """Arguments are bytes, ints, and arrays by columns, which may be overwritten."""
    status = ctypes.c_int()
    pointers = [
        ctypes.byref(ctypes.c_int(each))
        if isinstance(each, int)
        else ctypes.c_char_p(each)
        if isinstance(each, bytes)
        else ctypes.c_void_p(each.ctypes.data)
        for each in arguments
    ]
    _routine(name)(*pointers, ctypes.byref(status))
    if status.value:
        raise NotImplementedError

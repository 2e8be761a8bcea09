"""The routines that NumPy does not offer, from the OpenBLAS that its wheels carry."""

from __future__ import annotations

import ctypes
from functools import cache
from typing import Any

import numpy as np

from pyoctlike.values.array_types import Doubles, Elements


@cache
def openblas_function(name: str) -> Any:
    """One whose integers have 64 bits, or None where NumPy has another BLAS."""
    try:
        return getattr(ctypes.CDLL(np.linalg._umath_linalg.__file__), f"scipy_{name}64_")
    except (AttributeError, OSError):
        return None


def _reference(argument: bytes | int | Doubles) -> object:
    if isinstance(argument, int):
        return ctypes.byref(ctypes.c_int64(argument))
    return argument if isinstance(argument, bytes) else argument.ctypes


def _succeeds(name: str, *arguments: bytes | int | Doubles) -> bool:
    """Fortran takes all by reference, then a status, and then the length of each text."""
    if (routine := openblas_function(name)) is None:
        return False
    status = ctypes.c_int64()
    lengths = [ctypes.c_size_t(1) for each in arguments if isinstance(each, bytes)]
    routine(*map(_reference, arguments), ctypes.byref(status), *lengths)
    return not status.value


def solve_triangular(a: Elements, b: Elements, is_upper: bool) -> Doubles | None:
    """None if `a` is singular, if either is not of doubles, or if the routine is not there."""
    if not a.dtype == b.dtype == np.float64 or b.ndim != 2 or a.shape != (len(b), len(b)):
        return None
    # As in Octave, a transpose is not carried out.
    is_turned = not a.flags.f_contiguous
    matrix = np.require(a.T if is_turned else a, np.float64, ["F", "A"])
    solution, order = np.array(b, np.float64, order="F"), len(a)
    form = b"U" if is_upper != is_turned else b"L", b"T" if is_turned else b"N", b"N"
    solves = _succeeds("dtrtrs_", *form, order, b.shape[1], matrix, order, solution, order)
    return solution if solves else None


def cholesky_upper(a: Elements) -> Doubles | None:
    """None if `a` is not positive definite, or for the other reasons above."""
    if a.dtype != np.float64 or a.shape != (len(a), len(a)):
        return None
    factor, order = np.array(a, np.float64, order="F"), len(a)
    if not _succeeds("dpotrf_", b"U", order, factor, order):
        return None
    for column in range(order - 1):
        factor[column + 1 :, column] = 0
    return factor

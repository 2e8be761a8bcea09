"""Observing the type of each expression while a program runs."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

import numpy as np

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import Sparse, Unset, ValueList, class_of, has_numbers, shape_of, wrap

if TYPE_CHECKING:
    from pyoctlike.analysis.profile import Profile, Site
    from pyoctlike.analysis.types import Type

Observed = TypeVar("Observed")


class Probing:
    """Files are compiled with probes while there is a `profile`, so set it before any runs."""

    def __init__(self) -> None:
        self.profile: Profile | None = None


def observe(site: Site, value: Observed) -> Observed:
    profile = state_of(Probing).profile
    if profile is not None and type(value) is not Unset:
        for each in value if isinstance(value, ValueList) else (value,):
            profile.note(site, type_of(each))
    return value


def type_of(data: object) -> Type:
    from pyoctlike.analysis import types as ty

    value = wrap(data)
    name, shape = class_of(value), shape_of(value)
    classes = {"double": ty.DOUBLE, "single": ty.SINGLE, "logical": ty.LOGICAL, "char": ty.CHAR}
    classes |= {"cell": ty.CELL, "struct": ty.STRUCT, "function_handle": ty.HANDLE}
    forms = {(True, True): ty.SCALAR, (True, False): ty.ROW, (False, True): ty.COLUMN}
    form = ty.N_D if shape[2:] else forms.get((shape[0] == 1, shape[1] == 1), ty.MATRIX)
    is_sparse = isinstance(value, Sparse)
    if not is_sparse and not has_numbers(value):
        return ty.plain(classes.get(name, ty.OBJECT), form)
    numbers = value.array.data if is_sparse else value.array
    kind = numbers.dtype.kind
    is_whole = kind in "biu" or (kind == "f" and bool(np.all(numbers % 1 == 0)))
    return ty.Type(classes.get(name, ty.INTEGER), form, kind == "c", is_sparse, not is_whole)

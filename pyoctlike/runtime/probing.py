"""Observing the type of each expression while a program runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import Sparse, Unset, Value, ValueList, class_of, has_numbers, shape_of, wrap

if TYPE_CHECKING:
    from pyoctlike.analysis.profile import Profile, Seen, Site
    from pyoctlike.analysis.types import Type

Observed = TypeVar("Observed")


# A site's first values are all looked at, and then one in this many.
_FIRST, _EVERY = 48, 499
# An array with more elements is looked at only the first times.
_LARGE = 20_000


class Probing:
    """Files are compiled with probes while there is a `profile`, so set it before any runs."""

    def __init__(self) -> None:
        self.profile: Profile | None = None
        # Takes the place of displaying a variable.
        self.display: Callable[[str, Value], None] | None = None
        # Gives a value in place of each that is observed.
        self.disturb: Callable[[Any], Any] | None = None


def probe_at(site: Site) -> Callable[[Any], Any]:
    """What compiled code passes each value of one expression through."""
    from pyoctlike.analysis.profile import Seen

    probing = state_of(Probing)
    if probing.disturb is not None:
        return probing.disturb
    sites, skipped = probing.profile.sites if probing.profile else {}, 0

    def probe(value: Observed) -> Observed:
        nonlocal skipped
        if skipped and (type(value) is not float or value == value):
            skipped -= 1
        elif type(value) is not Unset:
            seen = sites.setdefault(site, Seen())
            if not (skipped and seen.has_nan):
                skipped = _EVERY - 1 if seen.count >= _FIRST else 0
                seen.count += 1 + skipped
                _note(seen, value)
        return value

    return probe


def _note(seen: Seen, data: object) -> None:
    from pyoctlike.analysis.types import join

    if isinstance(data, ValueList):
        seen.is_list = True
        return
    value = wrap(data)
    size = value.array.size if has_numbers(value) else 0
    seen.most_elements = max(seen.most_elements, size)
    if size > _LARGE and seen.count > 2:
        return
    seen.type, shape = join(seen.type, type_of(value)), shape_of(value)
    seen.is_square &= shape == (shape[0], shape[0])
    if has_numbers(value) and not isinstance(value, Sparse) and value.array.size:
        sizes = np.abs(value.array) if value.array.dtype.kind in "fc" else value.array
        largest = float(sizes.max())
        seen.has_nan |= largest != largest
        seen.largest = max(seen.largest, largest)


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
    is_whole = kind in "biu" or (
        kind == "f" and bool(np.all(np.floor(numbers) == numbers) and np.all(np.isfinite(numbers)))
    )
    return ty.Type(classes.get(name, ty.INTEGER), form, kind == "c", is_sparse, not is_whole)

"""The values of a struct array, held by field until something wants its records."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import repeat
from math import prod
from operator import setitem
from typing import Any

import numpy as np


class Columns:
    """For each field, a flat ndarray of its values. Copies of a struct array share one of these.

    It never changes. It keeps the records that it has made, so a write to them always copies.
    """

    __slots__ = ("fields", "made", "shape", "size")

    def __init__(self, fields: Mapping[str, Any], shape: tuple[int, ...]) -> None:
        self.fields, self.shape, self.size = fields, shape, prod(shape)
        self.made: Any = None

    def records(self) -> Any:
        """An ndarray of dicts, which is made once."""
        if self.made is None:
            records = list(map(dict.copy, repeat(dict.fromkeys(self.fields), self.size)))
            for name, column in self.fields.items():
                deque(map(setitem, records, repeat(name), column.tolist()), 0)
            self.made = np.fromiter(records, object, len(records)).reshape(self.shape, order="F")
        return self.made

    def only(self, names: Iterable[str]) -> Columns:
        return Columns({name: self.fields[name] for name in names}, self.shape)

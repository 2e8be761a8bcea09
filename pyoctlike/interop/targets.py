"""Whether Python code reads an attribute or an item in order to assign into it."""

from __future__ import annotations

import dis
from functools import lru_cache
from types import CodeType, FrameType

_WRITES = ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE", "DELETE_ATTR", "DELETE_SUBSCR")


def steps_to_target(frame: FrameType) -> int:
    """While `s.a` is read, 1 in `s.a[k] = 1`, 2 in `s.a.b[k] = 1`, and 0 outside a target."""
    return _steps(frame.f_code, frame.f_lasti)


@lru_cache(maxsize=1024)
def _steps(code: CodeType, offset: int) -> int:
    # The steps of a target all start at one place in the source, and each ends later.
    spans = [
        (each, (at.lineno, at.col_offset), (at.end_lineno or 0, at.end_col_offset or 0))
        for each in dis.get_instructions(code)
        if (at := each.positions)
    ]
    _, start, end = next(span for span in reversed(spans) if span[0].offset <= offset)
    ends = set()
    for each, its_start, its_end in spans:
        if each.offset > offset and its_start == start and its_end > end:
            if each.opname.startswith("CALL"):
                break
            ends.add(its_end)
            if each.opname in _WRITES:
                return sum(other <= its_end for other in ends)
    return 0

"""The kernels of text. Beyond ASCII a byte is not a character, so that is left to the bytecode."""

from __future__ import annotations

import string
from functools import reduce

from pyoctlike.backends.native.call import Call, Rule
from pyoctlike.backends.native.interface import TEXTS
from pyoctlike.backends.native.ir import Flag, Real
from pyoctlike.backends.native.operands import (
    Grid,
    Numeric,
    as_grid,
    guard_all,
    mapped,
)


def _ascii(call: Call) -> Numeric:
    (text,) = call.given(1, *TEXTS)
    call.code.guard(as_grid(text).size > 0)
    guard_all(text, lambda code: code < 128)
    return text


def _is_among(code: Real, members: str) -> Flag:
    codes = {*members.encode()}
    firsts, lasts = (sorted(each for each in codes if each + side not in codes) for side in (-1, 1))
    spans = (
        (code > first - 1) & (code < last + 1) for first, last in zip(firsts, lasts, strict=True)
    )
    return reduce(Flag.__or__, spans)


def _belongs(call: Call) -> Numeric:
    """The parameter names constants of Python's `string`."""
    members = "".join(getattr(string, name) for name in call.parameter.split())
    return mapped(_ascii(call), "logical", lambda code: _is_among(code, members).real())


def _recased(call: Call) -> Numeric:
    text = _ascii(call)
    letters, shift = (
        (string.ascii_lowercase, -32) if call.parameter == "upper" else (string.ascii_uppercase, 32)
    )
    if isinstance(text, Grid):
        call.code.guard(text.rows.eq(1))
    return mapped(text, text.kind, lambda code: _is_among(code, letters).choose(code + shift, code))


RULES: dict[str, Rule] = {"belongs": _belongs, "recased": _recased}

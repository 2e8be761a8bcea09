"""What can be proven of a value, and how Python's operators must be written to suit it.

Bare Python numbers and strings are wrong in small ways: `1 / 0` raises, `10**16 + 1` is exact,
`~True` is -2. An operand is wrapped unless the other is one of our values, or these kinds show
that the bare operation is right.
"""

from __future__ import annotations

import math
from typing import NamedTuple

# The forms that a value may take in Python.
OURS, INT, FLOAT, BOOL, COMPLEX, STR = 1, 2, 4, 8, 16, 32
_WHOLE = INT | BOOL
_EXACT = 2.0**53
INFINITY = math.inf


class Kind(NamedTuple):
    """`sort` is array (numbers or text), cell, struct, handle, or "" if unknown.

    `low` and `high` bound the value whenever it is a bare real number.
    """

    forms: int = OURS
    is_scalar: bool = False
    sort: str = ""
    low: float = INFINITY
    high: float = -INFINITY
    # Whether it is known that it may be logical, and so as an index may pick nothing.
    is_mask: bool = False

    @property
    def may_be_bare(self) -> bool:
        return self.forms > OURS

    @property
    def is_bounded(self) -> bool:
        return self.low > -INFINITY and self.high < INFINITY

    @property
    def may_be_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def wrapped(self) -> Kind:
        return Kind(OURS, self.is_scalar, self.sort, is_mask=self.is_mask)

    def floated(self) -> Kind:
        return self._replace(forms=self.forms & ~INT | FLOAT)


UNKNOWN = Kind()
ARRAY = Kind(sort="array")
SCALAR = Kind(OURS, True, "array")
TRUTH = Kind(BOOL, True, "array", 0, 1, is_mask=True)
IMAGINARY = Kind(COMPLEX, True, "array", -INFINITY, INFINITY)
# Of a definition that nothing has reached yet.
NOTHING = Kind(0, True, "nothing")


def number(value: float, form: int) -> Kind:
    return Kind(form, True, "array", value, value)


def join(a: Kind, b: Kind) -> Kind:
    if a == b or not b.forms:
        return a
    if not a.forms:
        return b
    sort = a.sort if a.sort == b.sort else ""
    is_scalar = a.is_scalar and b.is_scalar
    low, high = min(a.low, b.low), max(a.high, b.high)
    return Kind(a.forms | b.forms, is_scalar, sort, low, high, a.is_mask or b.is_mask)


class Plan(NamedTuple):
    """How to write an operation: a Python operator or a function's name, and what to do to
    each operand first: nothing, "wrap" it, or "float" a literal."""

    spelling: str
    kind: Kind
    left: str = ""
    right: str = ""


_SPELLINGS = {".*": "*", "./": "/", ".^": "**"}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def plan_binary(operator: str, a: Kind, b: Kind, literals: tuple[bool, bool]) -> Plan:
    """`literals` says which operands are written as whole numbers."""
    is_scalar = a.is_scalar and b.is_scalar
    ours = SCALAR if is_scalar else ARRAY
    if operator in _COMPARISONS or operator in ("&", "|"):
        ours = ours._replace(is_mask=True)
    if operator == "*":
        spelling = "*" if a.is_scalar or b.is_scalar else "@"
    elif operator == "/":
        spelling = "/" if b.is_scalar else "mrdivide"
    elif operator == "^":
        spelling = "**" if is_scalar else "mpower"
    else:
        spelling = {"\\": "mldivide", ".\\": "ldivide", **_SPELLINGS}.get(operator, operator)
    if not a.forms or not b.forms:
        return Plan(spelling, NOTHING)
    if spelling.isidentifier():
        return Plan(spelling, ours)
    if a.forms & COMPLEX and not b.forms & STR and spelling in ("+", "-", "*"):
        # Python's complex takes any float, ours included.
        return Plan(spelling, ours._replace(forms=COMPLEX | OURS, low=-INFINITY, high=INFINITY))
    if not a.forms & COMPLEX and (not a.may_be_bare or not b.may_be_bare):
        return Plan(spelling, ours)
    if b.forms & STR and not a.forms & (COMPLEX | STR) and not b.forms & OURS:
        return Plan(spelling, ours, right="wrap")
    bare = None if (a.forms | b.forms) & STR else _plan_bare(spelling, a, b, literals)
    if bare is None:
        return Plan(spelling, ours, left="wrap")
    forms = bare.kind.forms | (a.forms | b.forms) & OURS
    return bare._replace(kind=bare.kind._replace(forms=forms, is_scalar=is_scalar))


def _plan_bare(spelling: str, a: Kind, b: Kind, literals: tuple[bool, bool]) -> Plan | None:
    """The plan if Python's own operator is right for any bare numbers of these kinds."""
    if (a.forms | b.forms) & COMPLEX:
        is_safe = spelling in ("+", "-", "*") or (spelling == "/" and not b.may_be_zero)
        return Plan(spelling, IMAGINARY) if is_safe else None
    if spelling in _COMPARISONS:
        return Plan(spelling, TRUTH)
    if spelling in ("&", "|"):
        return None if (a.forms | b.forms) & ~(BOOL | OURS) else Plan(spelling, TRUTH)
    bounds = _bounds(spelling, a, b)
    if bounds is None:
        return None
    kind = Kind(FLOAT, True, "array", *bounds)
    if spelling == "/" or not (a.forms & _WHOLE and b.forms & _WHOLE):
        return Plan(spelling, kind)
    is_count = spelling in "+-" and (a.is_bounded or b.is_bounded)
    is_exact = is_count or max(-kind.low, kind.high) <= _EXACT
    loses_minus_zero = spelling == "*" and (
        (a.may_be_zero and b.low < 0) or (b.may_be_zero and a.low < 0)
    )
    if is_exact and not loses_minus_zero:
        may_be_float = (a.forms | b.forms) & FLOAT or (spelling == "**" and b.low < 0)
        return Plan(spelling, kind._replace(forms=INT | (FLOAT if may_be_float else 0)))
    if literals[0]:
        return Plan(spelling, kind, left="float")
    return Plan(spelling, kind, right="float") if literals[1] else None


def _bounds(spelling: str, a: Kind, b: Kind) -> tuple[float, float] | None:
    """Bounds on the result, or None if Python might raise or go complex."""
    pairs = [(float(x), float(y)) for x in (a.low, a.high) for y in (b.low, b.high)]
    if spelling == "+":
        corners = [x + y for x, y in pairs]
    elif spelling == "-":
        corners = [x - y for x, y in pairs]
    elif spelling == "*":
        corners = [x * y if x and y else 0.0 for x, y in pairs]
    elif spelling == "/" and not b.may_be_zero:
        corners = [x / y for x, y in pairs]
    elif spelling == "**" and a.is_bounded and b.is_bounded:
        is_whole_power = b.low == b.high and b.low >= 0 and float(b.low).is_integer()
        if a.low <= 0 and not is_whole_power:
            return None
        try:
            corners = [x**y for x, y in pairs] + ([0.0] if a.may_be_zero else [])
        except OverflowError:
            return None
    else:
        return None
    if any(corner != corner for corner in corners):
        return -INFINITY, INFINITY
    return min(corners), max(corners)


def plan_unary(operator: str, a: Kind) -> Plan:
    if not a.forms:
        return plan_unary(operator, UNKNOWN)._replace(kind=NOTHING)
    ours = SCALAR if a.is_scalar else ARRAY
    wrap = "wrap" if a.may_be_bare else ""
    if operator in ("'", ".'"):
        return Plan(".H" if operator == "'" else ".T", a.wrapped(), wrap)
    if operator == "!":
        if a.is_scalar:
            return Plan("not ", TRUTH, "wrap" if needs_wrap_as_test(a) else "")
        return Plan("~", ours, wrap)
    if not a.may_be_bare:
        return Plan(operator, ours)
    if a.forms & (STR | BOOL) or (operator == "-" and a.forms & INT and a.may_be_zero):
        return Plan(operator, ours, "wrap")
    bounds = (-a.high, -a.low) if operator == "-" else (a.low, a.high)
    return Plan(operator, Kind(a.forms, a.is_scalar, "array", *bounds))


def needs_wrap_as_test(kind: Kind) -> bool:
    """To Python, NaN and "\\0" are true."""
    return bool(kind.forms & (STR | COMPLEX) or (kind.forms & FLOAT and not kind.is_bounded))

"""The forms that a value takes in Python, and how operators must be written to suit them.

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
    """`low` and `high` bound the value whenever it is a bare real number."""

    forms: int = OURS
    low: float = INFINITY
    high: float = -INFINITY

    @property
    def may_be_bare(self) -> bool:
        return self.forms > OURS

    @property
    def is_bounded(self) -> bool:
        return self.low > -INFINITY and self.high < INFINITY

    @property
    def may_be_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def floated(self) -> Kind:
        return self._replace(forms=self.forms & ~INT | FLOAT)


OUR_VALUE = Kind()
TRUTH = Kind(BOOL, 0, 1)
IMAGINARY = Kind(COMPLEX, -INFINITY, INFINITY)
# Of a definition that nothing has reached yet.
NOTHING = Kind(0)


def number(value: float, form: int) -> Kind:
    return Kind(form, value, value)


def join(a: Kind, b: Kind) -> Kind:
    if a is b or a is NOTHING:
        return b
    return Kind(a.forms | b.forms, min(a.low, b.low), max(a.high, b.high))


class Plan(NamedTuple):
    """How to write an operation: a Python operator or a function's name, and what to do to
    each operand first: nothing, "wrap" it, or "float" a literal."""

    spelling: str
    kind: Kind
    left: str = ""
    right: str = ""


_SPELLINGS = {".*": "*", "./": "/", ".^": "**", "\\": "mldivide", ".\\": "ldivide"}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def spell(operator: str, left_is_scalar: bool, right_is_scalar: bool) -> str:
    """Python's operator for one of Octave's, or else the name of a function."""
    if operator == "*":
        return "*" if left_is_scalar or right_is_scalar else "@"
    if operator == "/":
        return "/" if right_is_scalar else "mrdivide"
    if operator == "^":
        return "**" if left_is_scalar and right_is_scalar else "mpower"
    return _SPELLINGS.get(operator, operator)


def plan_binary(spelling: str, a: Kind, b: Kind, literals: tuple[bool, bool]) -> Plan:
    """`literals` says which operands are written as whole numbers."""
    if not a.forms or not b.forms:
        return Plan(spelling, NOTHING)
    if spelling.isidentifier():
        return Plan(spelling, OUR_VALUE)
    if a.forms & COMPLEX and not b.forms & STR and spelling in ("+", "-", "*"):
        # Python's complex takes any float, ours included.
        return Plan(spelling, IMAGINARY._replace(forms=COMPLEX | OURS))
    if not a.forms & COMPLEX and (not a.may_be_bare or not b.may_be_bare):
        return Plan(spelling, OUR_VALUE)
    if b.forms & STR and not a.forms & (COMPLEX | STR) and not b.forms & OURS:
        return Plan(spelling, OUR_VALUE, right="wrap")
    bare = None if (a.forms | b.forms) & STR else _plan_bare(spelling, a, b, literals)
    if bare is None:
        return Plan(spelling, OUR_VALUE, left="wrap")
    forms = bare.kind.forms | (a.forms | b.forms) & OURS
    return bare._replace(kind=bare.kind._replace(forms=forms))


def _plan_bare(spelling: str, a: Kind, b: Kind, literals: tuple[bool, bool]) -> Plan | None:
    """The plan if Python's own operator is right for any bare numbers of these kinds."""
    if (a.forms | b.forms) & COMPLEX:
        is_safe = spelling in ("+", "-", "*") or (spelling == "/" and not b.may_be_zero)
        return Plan(spelling, IMAGINARY) if is_safe else None
    if spelling in COMPARISONS:
        return Plan(spelling, TRUTH)
    if spelling in ("&", "|"):
        return None if (a.forms | b.forms) & ~(BOOL | OURS) else Plan(spelling, TRUTH)
    bounds = _bounds(spelling, a, b)
    if bounds is None:
        return None
    kind = Kind(FLOAT, *bounds)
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


def plan_unary(operator: str, a: Kind, is_scalar: bool) -> Plan:
    if not a.forms:
        return plan_unary(operator, OUR_VALUE, is_scalar)._replace(kind=NOTHING)
    wrap = "wrap" if a.may_be_bare else ""
    if operator in ("'", ".'"):
        return Plan(".H" if operator == "'" else ".T", OUR_VALUE, wrap)
    if operator == "!":
        if is_scalar:
            return Plan("not ", TRUTH, "wrap" if needs_wrap_as_test(a) else "")
        return Plan("~", OUR_VALUE, wrap)
    if not a.may_be_bare:
        return Plan(operator, OUR_VALUE)
    if a.forms & (STR | BOOL) or (operator == "-" and a.forms & INT and a.may_be_zero):
        return Plan(operator, OUR_VALUE, "wrap")
    bounds = (-a.high, -a.low) if operator == "-" else (a.low, a.high)
    return Plan(operator, Kind(a.forms, *bounds))


def needs_wrap_as_test(kind: Kind) -> bool:
    """To Python, NaN and "\\0" are true."""
    return bool(kind.forms & (STR | COMPLEX) or (kind.forms & FLOAT and not kind.is_bounded))

"""Octave's types: which classes and forms a value may have.

A type is proven, by `inference`, or observed, by `profile`. A proven fact may change the code that
is written. An observed one needs a guard or a proof.
"""

from __future__ import annotations

from typing import NamedTuple

DOUBLE, SINGLE, INTEGER, LOGICAL, CHAR, CELL, STRUCT, HANDLE, OBJECT = (1 << n for n in range(9))
NUMERIC = DOUBLE | SINGLE | INTEGER
NUMBERS = NUMERIC | LOGICAL | CHAR
ANY_CLASS = (OBJECT << 1) - 1

# A row has one row and any number of columns, a column the reverse, and a matrix any two lengths.
SCALAR, ROW, COLUMN, MATRIX, N_D = (1 << n for n in range(5))
ANY_FORM = (N_D << 1) - 1

_CLASS_NAMES = ("double", "single", "integer", "logical", "char", "cell", "struct", "handle")
_FORM_NAMES = ("scalar", "row", "column", "matrix", "n-D")


class Type(NamedTuple):
    """`classes` and `forms` are sets of the bits above. The defaults say that nothing is known."""

    classes: int = ANY_CLASS
    forms: int = ANY_FORM
    may_be_complex: bool = True
    may_be_sparse: bool = True
    may_be_fraction: bool = True

    @property
    def is_scalar(self) -> bool:
        return not self.forms & ~SCALAR

    @property
    def may_be_object(self) -> bool:
        """If it is an object, the other facts need not hold."""
        return bool(self.classes & OBJECT)

    def is_only(self, classes: int) -> bool:
        return not self.classes & ~classes

    def __str__(self) -> str:
        def named(bits: int, names: tuple[str, ...]) -> str:
            return "|".join(name for at, name in enumerate(names) if bits >> at & 1)

        words = [
            "any" if self.classes == ANY_CLASS else named(self.classes, (*_CLASS_NAMES, "object")),
            "" if self.forms == ANY_FORM else named(self.forms, _FORM_NAMES),
        ]
        if self.classes & NUMERIC:
            words += ["real" * (not self.may_be_complex), "whole" * (not self.may_be_fraction)]
        return " ".join(filter(None, words))


UNKNOWN = Type()
# Of what no run can reach, or the inference has not reached yet.
NOTHING = Type(0, 0, False, False, False)


def plain(classes: int, forms: int = ANY_FORM, may_be_fraction: bool = False) -> Type:
    """A real, full type."""
    return Type(classes, forms, False, False, may_be_fraction)


COUNT = plain(DOUBLE, SCALAR)
TRUTH = plain(LOGICAL, SCALAR)


def join(a: Type, b: Type) -> Type:
    """The type of a value that has either."""
    return a if a == b else Type(a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3], a[4] | b[4])


def overloadable(result: Type, *operands: Type) -> Type:
    """The type of an operation that an object among its operands may have a method for."""
    is_open = any(each.may_be_object for each in operands)
    return result._replace(classes=result.classes | OBJECT) if is_open else result


def arithmetic_classes(*operands: Type) -> int:
    """Integers beat single, which beats double."""
    seen = 0
    for each in operands:
        seen |= each.classes
    gives_double = all(each.classes & (DOUBLE | LOGICAL | CHAR) for each in operands)
    return seen & (INTEGER | SINGLE) | DOUBLE * gives_double


def broadcast(a: int, b: int) -> int:
    """The forms that an elementwise operation on these forms may give."""
    forms = (b if a & SCALAR else 0) | (a if b & SCALAR else 0) | a & b
    if (a & ROW and b & COLUMN) or (a & COLUMN and b & ROW):
        forms |= MATRIX
    return forms | (a | b) & (MATRIX | N_D) if a and b else 0


def transposed(forms: int) -> int:
    return forms & (SCALAR | MATRIX) | COLUMN * bool(forms & ROW) | ROW * bool(forms & COLUMN)


def product(a: int, b: int) -> int:
    """The forms of `a * b`. A row, a column or a matrix may happen to be 1x1, and then scales."""
    if not a & ~SCALAR or not b & ~SCALAR:
        return broadcast(a, b)
    return ANY_FORM

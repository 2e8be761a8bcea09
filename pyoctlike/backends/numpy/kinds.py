"""How an Octave value is held in Python: its class there, and its form."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from enum import Enum, auto
from functools import lru_cache, reduce
from typing import NamedTuple

from pyoctlike.analysis import types as ty


class NotPlain(Exception):
    """Something has no plain spelling. The argument says why, as the user will read it."""


class NoPart(NotPlain):
    """Nothing smaller than the whole function or script can fall back."""


class Form(Enum):
    """Rows and columns are both 1-D arrays. `EMPTY` is a literal `[]`, which can become any.

    A `VECTOR` is sometimes a row and sometimes a column, so nothing may ask which it is.
    """

    EMPTY = auto()
    SCALAR = auto()
    ROW = auto()
    COLUMN = auto()
    VECTOR = auto()
    MATRIX = auto()
    CUBE = auto()


EMPTY, SCALAR, ROW, COLUMN, VECTOR, MATRIX, CUBE = Form
# From the narrowest to the widest.
NUMBERS = ("bool", "int", "float", "complex")
# The key of a cell's part that stands for all its elements.
EVERY = "*"


class Kind(NamedTuple):
    """`of` is one of `NUMBERS`, or of these.

    str, cell (a list), struct (a namespace, or a list of them), handle, shape (a tuple of sizes),
    pixels (an image's integers), options, file, error, graphic, none (an omitted argument), and
    opaque: a value as the fallback gives and takes it. A matrix of cells or structs is a list of
    its rows.
    """

    of: str
    form: Form = SCALAR
    # The kinds of a struct's fields, or of a cell's elements by position.
    parts: tuple[tuple[str | int, Kind], ...] = ()
    # The functions that a handle may be.
    targets: frozenset[Hashable] = frozenset()
    # Of a vector, if the text gives it.
    length: int | None = None
    # Whether it may be a `[]`, whose other sizes fit nothing.
    may_be_blank: bool = False
    # Whether it may be None, which stands for the `[]` of a cell or a field that was never set.
    may_be_none: bool = False
    # Of a field, whether it is written into before it exists.
    may_be_absent: bool = False

    @property
    def is_number(self) -> bool:
        return self.of in NUMBERS

    @property
    def is_scalar(self) -> bool:
        return self.form is SCALAR

    @property
    def is_vector(self) -> bool:
        return self.form in (ROW, COLUMN, VECTOR, EMPTY)

    @property
    def is_container(self) -> bool:
        return self.of in ("cell", "struct")

    @property
    def is_blank(self) -> bool:
        return self.is_number and self.form is EMPTY

    @property
    def is_mutable(self) -> bool:
        return self.is_container or (self.of in (*NUMBERS, "pixels") and not self.is_scalar)

    def shaped(self, form: Form) -> Kind:
        return Kind(self.of, form, self.parts, self.targets)

    def holding(self, of: str) -> Kind:
        return self._replace(of=of)

    def part(self, key: str | int) -> Kind | None:
        parts = dict(self.parts)
        if key == EVERY and parts:
            return join_all(parts.values(), True)
        return parts.get(key, parts.get(EVERY))

    def __str__(self) -> str:
        return f"{self.of} {self.form.name.lower()}" if self.is_number else self.of


BOOL, INT, FLOAT = Kind("bool"), Kind("int"), Kind("float")
TEXT, BLANK = Kind("str", ROW), Kind("float", EMPTY, may_be_blank=True)
# Of a variable that is written into before it exists. Nothing can ask whether it is empty.
UNMADE = BLANK._replace(length=0)
# A size that is 1 because of the form of what was measured.
ONE_BY_FORM = Kind("int", length=1)
NONE, OPAQUE = Kind("none"), Kind("opaque", MATRIX)
# Of a value that a later pass will know more of.
UNKNOWN = NONE._replace(length=0)
UNSET_PART = NONE._replace(may_be_none=True)


def widest(*classes: str) -> str:
    return max(classes, key=NUMBERS.index)


def join_forms(a: Form, b: Form) -> Form:
    if a is b:
        return a
    low, high = sorted((a, b), key=lambda form: form.value)
    return ROW if high is SCALAR else MATRIX if (low, high) == (ROW, COLUMN) else high


def transposed(form: Form) -> Form:
    return {ROW: COLUMN, COLUMN: ROW}.get(form, form)


@lru_cache(maxsize=20_000)
def join(a: Kind, b: Kind, is_part: bool = False) -> Kind:
    """The kind that can hold either. A container's part stays 1-D if it is turned both ways."""
    if a == b or b == NONE:
        return a
    if a == NONE:
        return b
    kind = _joined(a, b, is_part)
    if kind == OPAQUE:
        return kind
    return kind._replace(
        may_be_none=a.may_be_none or b.may_be_none, may_be_absent=a.may_be_absent or b.may_be_absent
    )


def _joined(a: Kind, b: Kind, is_part: bool) -> Kind:
    if "none" in (a.of, b.of):
        return b if a.of == "none" else a
    if a.is_blank:
        a, b = b, a
    if b.is_blank and a.of == "struct" and a.is_scalar:
        return a._replace(may_be_blank=a.may_be_blank or b.length != 0)
    if b.is_blank and a.of in (*NUMBERS, "str", "cell", "struct"):
        form = join_forms(a.form, EMPTY)
        return a._replace(form=form, length=None, may_be_blank=a.of != "str")
    if b.is_blank and a.of == "handle":
        return a._replace(may_be_blank=True)
    a, b = (each.holding("int") if each.of == "shape" else each for each in (a, b))
    form, length = join_forms(a.form, b.form), a.length if a.length == b.length else None
    if {a.form, b.form} == {ROW, COLUMN} and (is_part or a.is_container):
        form = VECTOR
    is_blank = a.may_be_blank or b.may_be_blank
    if a.is_number and b.is_number:
        return Kind(widest(a.of, b.of), form, length=length, may_be_blank=is_blank)
    if a.of != b.of or (a.of == "pixels" and a.form is not b.form):
        return OPAQUE
    return Kind(a.of, form, _joined_parts(a, b), a.targets | b.targets, length, is_blank)


def _joined_parts(a: Kind, b: Kind) -> tuple[tuple[str | int, Kind], ...]:
    if a.of == "cell" and a.parts and b.parts and dict(a.parts).keys() != dict(b.parts).keys():
        return ((EVERY, join_all((kind for _, kind in a.parts + b.parts), True)),)
    parts = dict(a.parts)
    for key, kind in b.parts:
        parts[key] = join(parts.get(key, kind), kind, True)
    return tuple(sorted(parts.items(), key=lambda part: part[0]))


def join_all(kinds: Iterable[Kind], is_part: bool = False) -> Kind:
    ordered = sorted(kinds, key=lambda kind: kind.form is not VECTOR)
    return reduce(lambda a, b: join(a, b, is_part), ordered, NONE)


def is_held_alike(a: Kind, b: Kind) -> bool:
    """Whether a value of kind `a` already is one of the wider kind `b`."""
    if a.of == "none" or a.of == b.of == "str":
        return True
    if a.is_number and b.is_number:
        is_free = a.of == b.of or a.form is EMPTY or (a.is_scalar and a.of != "bool")
        return is_free and (a.form is b.form or (a.is_vector and b.is_vector))
    is_same = a.of == b.of and (not a.is_container or nesting(a) == nesting(b))
    return is_same and all(is_held_alike(kind, b.part(key) or kind) for key, kind in a.parts)


def nesting(container: Kind) -> int:
    """How many lists lie around its elements."""
    return 2 if container.form is MATRIX else int(container.of == "cell" or not container.is_scalar)


def observed_kind(seen: ty.Type | None) -> Kind:
    """How the fallback, or a file, gives values of an observed type."""
    if seen is None or seen.may_be_sparse or seen.forms & ty.N_D:
        return OPAQUE
    forms = {ty.SCALAR: SCALAR, ty.ROW: ROW, ty.COLUMN: COLUMN, ty.MATRIX: MATRIX}
    form = reduce(join_forms, (form for bit, form in forms.items() if seen.forms & bit))
    if seen.classes == ty.CHAR and form in (SCALAR, ROW):
        return TEXT
    if seen.classes == ty.LOGICAL:
        return Kind("bool", form)
    if seen.classes == ty.DOUBLE:
        return Kind("complex" if seen.may_be_complex else "float", form)
    return OPAQUE

"""What an expression gives: a number in registers, or an array's shape and a way to its elements.

Elementwise operations only compose those ways, so an expression makes one pass and no temporaries.
Every element is a double in a register, whatever its class.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from pyoctlike.backends.native.interface import (
    INTEGERS,
    LARGEST,
    LEFT_TO_NUMPY,
    Path,
    Seen,
    Unsupported,
)
from pyoctlike.backends.native.ir import Code, Flag, Int, Pointer, Real

BYTES = {"double": 8, "logical": 1, "char": 1, "escaped": 1}
BYTES |= {kind: int(kind.partition("int")[2]) // 8 for kind in INTEGERS}


class Number(NamedTuple):
    """One whose kind is complex may have no imaginary part, and is then a double to Octave."""

    kind: str
    real: Real
    imaginary: Real | None = None


@dataclass
class Grid:
    """`at` takes a row and a column from 0, within the bounds. It makes no guard.

    `data` has the elements by columns, if they lie so. `origin` stands for the variable or element
    that this is the whole of, or is `VIEW` if the bytecode might hold it in another array's memory.
    Two whole arrays of one origin have the same elements.
    `is_row` and `is_column` are expectations, which `settled` turns into facts.
    """

    kind: str
    rows: Int
    columns: Int
    at: Callable[[Int, Int], Real]
    data: Pointer | None = None
    form: str = "array"
    origin: object = None
    is_row: bool = False
    is_column: bool = False
    is_strided: bool = False
    is_mostly_zero: bool = False
    # Of such a product: the factors that are parts of larger arrays, and so not in the cache.
    streamed: tuple[Pointer, ...] = ()
    # Start, step and stop, if it is a range that is written out.
    limits: tuple[Real, Real, Real] | None = None
    # Its characters, if it is a text that is written out.
    literal: str | None = None

    @property
    def code(self) -> Code:
        return self.rows.code

    @property
    def size(self) -> Int:
        return self.rows * self.columns

    @property
    def is_vector(self) -> bool:
        return 1 in (self.rows.known, self.columns.known)

    @property
    def is_whole(self) -> bool:
        return self.origin is not None and self.origin is not VIEW

    def seen(self) -> Seen:
        is_row = self.is_row or self.rows.known == 1
        return Seen(self.kind, self.form, is_row, self.is_column or self.columns.known == 1)

    def linear(self, position: Int) -> Real:
        zero = self.code.integer(0)
        if self.data:
            return load(self.kind, self.data, position)
        if self.is_vector:
            return self.at(zero, position) if self.rows.known == 1 else self.at(position, zero)
        return self.at(position.apply("urem", self.rows), position.apply("udiv", self.rows))


class Holder(NamedTuple):
    """A struct, a cell or a handle that the loop came with. `what` is as `World.look` says.

    An argument `is_lent` if the function's result will replace it, as in `s = step(s)`.
    """

    what: str
    path: Path
    is_lent: bool = False


class Volume(NamedTuple):
    kind: str
    data: Pointer
    shape: tuple[Int, Int, Int]
    steps: tuple[Int, Int, Int]


class ComplexArray(NamedTuple):
    data: Pointer
    shape: tuple[Int, Int]
    steps: tuple[Int, Int]

    def offset(self, row: Int, column: Int) -> Int:
        """Of an element's real part, in doubles."""
        return (row * self.steps[0] + column * self.steps[1]) * 2

    def part(self, which: int) -> Grid:
        """The real one for 0, and the imaginary one for 1."""
        return Grid(
            "double", *self.shape, lambda i, j: self.data.at(self.offset(i, j) + which).load(Real)
        )


class Compressed(NamedTuple):
    """A sparse matrix of doubles. `places` has the row of each nonzero."""

    data: Pointer
    starts: Pointer
    places: Pointer
    rows: Int
    columns: Int


class Rest(NamedTuple):
    """The `varargin` of a function that is inlined."""

    arguments: tuple[Operand, ...]


Numeric = Number | Grid
Storable = Number | Grid | ComplexArray
Operand = Number | Grid | Holder | Volume | ComplexArray | Compressed | Rest
VIEW = object()


def numeric(value: Operand) -> Numeric:
    if isinstance(value, Rest):
        raise Unsupported("it uses the whole of varargin")
    if isinstance(value, Compressed):
        raise Unsupported("it uses a sparse matrix in a way that has no native code")
    if isinstance(value, Volume):
        raise Unsupported("it uses the whole of a three-dimensional array")
    if isinstance(value, ComplexArray):
        raise Unsupported("it uses a complex array in a way that has no native code")
    if isinstance(value, Holder):
        raise Unsupported(f"it uses the whole of '{value.path[0]}', or a part that is not numbers")
    return value


def storable(value: Operand) -> Storable:
    return value if isinstance(value, ComplexArray) else numeric(value)


def settled(value: Operand) -> Numeric:
    """Ready for an operation whose meaning turns on whether it is a row or a column."""
    value = numeric(value)
    if isinstance(value, Number):
        return value
    one = value.code.integer(1)
    if value.is_row and value.rows.known != 1:
        value.code.guard(value.rows.eq(1))
        value = replace(value, rows=one)
    if value.is_column and value.columns.known != 1:
        value.code.guard(value.columns.eq(1))
        value = replace(value, columns=one)
    return narrowed(value)


def narrowed(grid: Grid) -> Numeric:
    if grid.rows.known == grid.columns.known == 1:
        zero = grid.code.integer(0)
        return Number(grid.kind, grid.at(zero, zero))
    return grid


def real_of(value: Number) -> Number:
    if value.imaginary is None:
        return value
    value.real.code.guard(value.imaginary.eq(0))
    return Number("double", value.real)


def one_number(value: Operand) -> Number:
    """A real one, behind a guard."""
    value = numeric(value)
    if isinstance(value, Number):
        return real_of(value)
    value.code.guard(value.size.eq(1))
    return Number(value.kind, value.at(value.code.integer(0), value.code.integer(0)))


def one_double(value: Operand) -> Real:
    number = one_number(value)
    require_kind(number, "double")
    return number.real


def as_grid(value: Operand) -> Grid:
    value = numeric(value)
    if isinstance(value, Grid):
        return value
    number, one = real_of(value), value.real.code.integer(1)
    return Grid(number.kind, one, one, lambda row, column: number.real)


def extents(value: Operand) -> tuple[Int, ...]:
    if isinstance(value, Volume | ComplexArray):
        return value.shape
    if isinstance(value, Compressed):
        return value.rows, value.columns
    grid = as_grid(value)
    return grid.rows, grid.columns


def require_kind(value: Numeric, *kinds: str) -> None:
    if value.kind not in kinds:
        kind = "char" if value.kind == "escaped" else value.kind
        raise Unsupported(f"it has a {kind} value where native code takes none")


def refuse_diagonal(value: Numeric) -> None:
    if isinstance(value, Grid) and value.form == "diagonal":
        raise Unsupported("it uses a diagonal matrix other than in a sum or a product")


def guard_several(value: Numeric) -> None:
    """For the operations in which the bytecode takes another way for one element than for many."""
    if isinstance(value, Grid):
        value.code.guard(value.size.ne(1))


def holds_for_all(value: Numeric, test: Callable[[Real], Flag]) -> Flag:
    if isinstance(value, Number):
        return test(real_of(value).real)
    holds = value.code.cell(value.code.flag(True))
    with each_place(value) as (row, column):
        holds.set(holds.get() & test(value.at(row, column)))
    return holds.get()


def guard_all(value: Numeric, test: Callable[[Real], Flag]) -> None:
    holds = holds_for_all(value, test)
    holds.code.guard(holds)


def boolean(flag: Flag) -> Number:
    return Number("logical", flag.real())


def mapped(value: Numeric, kind: str, compute: Callable[[Real], Real]) -> Numeric:
    if isinstance(value, Number):
        return Number(kind, compute(real_of(value).real))
    refuse_diagonal(value)
    grid = value
    return Grid(kind, grid.rows, grid.columns, lambda row, column: compute(grid.at(row, column)))


def combined(a: Numeric, b: Numeric, kind: str, compute: Callable[[Real, Real], Real]) -> Numeric:
    """Both are `settled`. Only an extent that is surely 1 is broadcast."""
    left, right = as_grid(a), as_grid(b)
    code = left.code

    if left.rows.known == 1 == right.columns.known or left.columns.known == 1 == right.rows.known:
        if isinstance(a, Grid) and isinstance(b, Grid):
            guard_modest(left.size, right.size)

    def common(m: Int, n: Int) -> Int:
        if 1 not in (m.known, n.known):
            code.guard(m.eq(n))
        return n if m.known == 1 else m

    def element(grid: Grid, row: Int, column: Int) -> Real:
        zero = code.integer(0)
        return grid.at(
            zero if grid.rows.known == 1 else row, zero if grid.columns.known == 1 else column
        )

    def at(row: Int, column: Int) -> Real:
        return compute(element(left, row, column), element(right, row, column))

    return narrowed(
        Grid(kind, common(left.rows, right.rows), common(left.columns, right.columns), at)
    )


@contextmanager
def each_place(grid: Grid) -> Iterator[tuple[Int, Int]]:
    """By columns."""
    code = grid.code
    code.spend(grid.size)
    with code.counting(grid.columns) as column, code.counting(grid.rows) as row:
        yield row, column


def guard_modest(rows: Int, columns: Int) -> None:
    """Each extent is tested too, so that their product cannot wrap round."""
    fits = rows.is_below(LARGEST + 1) & columns.is_below(LARGEST + 1)
    rows.code.guard(fits & (rows * columns <= LARGEST), LEFT_TO_NUMPY)


# Elements in memory


def address(kind: str, data: Pointer, offset: Int) -> Pointer:
    return data.at(offset, f"i{8 * BYTES[kind]}")


def load(kind: str, data: Pointer, offset: Int) -> Real:
    code, place = data.code, address(kind, data, offset)
    if kind == "double":
        return place.load(Real)
    width = f"i{8 * BYTES[kind]}"
    raw = code.make(Int, f"load {width}, {place}")
    conversion = "sitofp" if kind.startswith("int") else "uitofp"
    return code.make(Real, f"{conversion} {width} {raw.text} to double")


def store(kind: str, place: Pointer, value: Real) -> None:
    """`value` is one that the class holds."""
    if kind == "double":
        place.store(value)
        return
    code, width = place.code, f"i{8 * BYTES[kind]}"
    raw = code.make(Int, f"trunc {value.truncated()} to {width}")
    code.emit(f"store {width} {raw.text}, {place}")


def in_memory(kind: str, rows: Int, columns: Int, data: Pointer) -> Grid:
    return Grid(
        kind, rows, columns, lambda row, column: load(kind, data, row + column * rows), data
    )


def fill(data: Pointer, grid: Grid, lead: Int | None = None) -> None:
    """`lead` is the distance between the columns, if it is more than their length."""
    with each_place(grid) as (row, column):
        place = address(grid.kind, data, row + column * (lead or grid.rows))
        store(grid.kind, place, grid.at(row, column))

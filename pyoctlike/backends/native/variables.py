"""Variables: a tag that says what each holds now, and cells for a number or an array.

A read guards that the tag is the expected one, and LLVM drops the guards that it can prove. The
state always holds the variables as they were when the outermost loop's iteration began. So an array
has three buffers: that one, the present one, and one for its next value.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace

from pyoctlike.backends.native import interface as at
from pyoctlike.backends.native import memory
from pyoctlike.backends.native.interface import FOREIGN, Path, Seen, Slot, Unsupported
from pyoctlike.backends.native.ir import Cell, Code, Int, Pointer, Real
from pyoctlike.backends.native.operands import (
    BYTES,
    ComplexArray,
    Compressed,
    Grid,
    Number,
    Numeric,
    Volume,
    address,
    each_place,
    fill,
    guard_modest,
    guard_several,
    in_memory,
    load,
    store,
)

# Rows are added by copying the whole matrix.
_LARGEST_REBUILT = 4096
_UNWRITTEN = ("range", "diagonal")


class Restart(Exception):
    """Something has been learnt that changes code already made."""


class Variable:
    def __init__(self, code: Code, key: Hashable, is_complex: bool, found: Seen | None) -> None:
        """`found` is what it holds on entry. It `is_complex` if it ever takes a complex number."""
        self.code, self.key, self.is_complex, self.found = code, key, is_complex, found
        self.path: Path = ()
        self.is_input = self.is_assigned = self.is_written = False
        self.is_strided = self._has_steps = found is not None and found.is_strided
        self.may_be_empty = found is not None and found.is_empty
        self.may_grow = self.may_be_empty or code.module.world.expects_growth
        self.tag = Cell(code, Int)
        self.numbers = [Cell(code, Real) for _ in range(3)]
        self.data = Cell(code, Pointer)
        self.rows, self.columns, self.down, self.across = (Cell(code, Int) for _ in range(4))
        self.owner, self.kept, self.is_boxed = (Cell(code, Int) for _ in range(3))
        self.typical_shape: tuple[float | None, float | None] = None, None
        self._typical_number: float | None = None
        self._numbers_set = 0
        self._buffers: int | None = None

    def read(
        self, seen: Seen, is_indexed: bool = False
    ) -> Numeric | Volume | ComplexArray | Compressed:
        """An index also takes the array that a write has made of a range or a diagonal matrix."""
        tag = self.tag.get()
        also = seen._replace(form="array") if is_indexed and seen.form in _UNWRITTEN else seen
        self.code.guard(tag.eq(seen.tag) if also is seen else tag.eq(seen.tag) | tag.eq(also.tag))
        if seen.form == "sparse":
            starts, places = (each.address.load(Pointer) for each in (self.down, self.across))
            return Compressed(self.data.get(), starts, places, self.rows.get(), self.columns.get())
        if seen.form == "number":
            imaginary = self.numbers[1].get() if seen.kind == "complex" else None
            real = self.numbers[0].get()
            real.typical = self._typical_number
            return Number(seen.kind, real, imaginary)
        if seen.form == "volume" or seen.kind == "complex":
            shape = self.rows.get(), self.columns.get()
            steps = self.down.get(), self.across.get()
            if seen.kind == "complex":
                one = self.code.integer(1)
                for extent, is_one in zip(shape, (seen.is_row, seen.is_column), strict=True):
                    self.code.guard(extent.eq(1) | self.code.flag(not is_one))
                shape = one if seen.is_row else shape[0], one if seen.is_column else shape[1]
                return ComplexArray(self.data.get(), shape, steps)
            pages, deep = (each.get().truncated() for each in self.numbers[:2])
            return Volume(seen.kind, self.data.get(), (*shape, pages), (*steps, deep))
        grid = self.grid(seen.kind)
        grid.is_mostly_zero = bool(self.path) and self.code.module.world.is_mostly_zero(self.path)
        return replace(
            grid, form=seen.form, origin=self, is_row=seen.is_row, is_column=seen.is_column
        )

    def grid(self, kind: str) -> Grid:
        rows, columns, data = self.rows.get(), self.columns.get(), self.data.get()
        rows.typical, columns.typical = self.typical_shape
        if not self.is_strided:
            return in_memory(kind, rows, columns, data)
        down, across = self.down.get(), self.across.get()
        return Grid(
            kind,
            rows,
            columns,
            lambda i, j: load(kind, data, i * down + j * across),
            is_strided=True,
        )

    def set_numbers(self, seen: Seen, *numbers: Real) -> None:
        self.is_assigned = True
        self.tag.set(self.code.integer(seen.tag))
        self._numbers_set = max(self._numbers_set, len(numbers))
        for cell, number in zip(self.numbers, numbers, strict=False):
            cell.set(number)

    def assign(self, value: Numeric) -> Seen:
        if isinstance(value, Number):
            self._typical_number = value.real.typical
            if self.is_complex and value.kind in ("double", "complex"):
                seen = Seen("complex")
                self.set_numbers(seen, value.real, value.imaginary or self.code.real(0))
            else:
                self.set_numbers(seen := Seen(value.kind), value.real)
            return seen
        if value.form == "range" and value.limits is None:
            raise Unsupported("it copies a range")
        if value.is_whole:
            guard_several(value)
        if 0 in (value.rows.known, value.columns.known):
            self.may_be_empty = self.may_grow = True
        guard_modest(value.rows, value.columns)
        owner, data = self._spare(value.size * BYTES[value.kind])
        fill(data, value)
        self._hold(owner, data, value.rows, value.columns)
        self.typical_shape = value.rows.typical, value.columns.typical
        self.is_boxed.set(self.code.integer(0))
        self.set_numbers(value.seen(), *value.limits or ())
        return value.seen()

    def assign_complex(self, value: ComplexArray) -> Seen:
        code, real, imaginary = self.code, value.part(0), value.part(1)
        guard_modest(*value.shape)
        owner, data = self._spare(real.size * 16)
        copy = ComplexArray(data, value.shape, (code.integer(1), real.rows))
        is_complex = code.cell(code.flag(False))
        with each_place(real) as place:
            data.at(copy.offset(*place)).store(real.at(*place))
            data.at(copy.offset(*place) + 1).store(part := imaginary.at(*place))
            is_complex.set(is_complex.get() | part.ne(0))
        code.guard(is_complex.get())
        self._has_steps = True
        self._hold(owner, data, *value.shape)
        self.set_numbers(seen := real.seen()._replace(kind="complex"))
        return seen

    def as_array(self, old: Grid) -> Grid:
        """For a range or a diagonal matrix that is about to be written into."""
        array = replace(old, form="array")
        tag = self.code.integer(array.seen().tag)
        # The elements of one that the loop came with are not its own.
        self.code.guard(self.tag.get().eq(tag) | self.owner.get().ne(FOREIGN))
        self.is_assigned = True
        self.tag.set(tag)
        return array

    def _buffer(self, owner: Int) -> Int:
        if self._buffers is None:
            self._buffers = memory.new_buffers(self.code, FOREIGN)
        return owner + self._buffers

    def _spare(self, size: Int) -> tuple[Int, Pointer]:
        code, owner, kept = self.code, self.owner.get(), self.kept.get()
        second = (owner.ne(1) & kept.ne(1)).choose(code.integer(1), code.integer(2))
        spare = (owner.ne(0) & kept.ne(0)).choose(code.integer(0), second)
        return spare, memory.reserved(self._buffer(spare), size)

    def _hold(self, owner: Int, data: Pointer, rows: Int, columns: Int) -> None:
        self.is_assigned = True
        self.owner.set(owner)
        self.data.set(data)
        self.rows.set(rows)
        self.columns.set(columns)
        self.down.set(self.code.integer(1))
        self.across.set(rows)

    def offset(self, row: Int, column: Int) -> Int:
        if self.is_strided:
            return row * self.down.get() + column * self.across.get()
        return row + column * self.rows.get()

    def linear_offset(self, position: Int) -> Int:
        if not self.is_strided:
            return position
        rows = self.rows.get()
        return self.offset(position.apply("urem", rows), position.apply("udiv", rows))

    def writer(self, kind: str) -> Callable[[Int, Real], None]:
        """What writes an element, given its offset."""
        self.is_written = True
        self.is_boxed.set(self.code.integer(1))
        data, is_kept = self.data.get(), self.owner.get().eq(self.kept.get())

        def write(offset: Int, value: Real) -> None:
            place = address(kind, data, offset)
            if self.path:
                with self.code.when(is_kept):
                    memory.log_write(place, BYTES[kind])
            store(kind, place, value)

        return write

    def grow(self, kind: str, rows: Int, columns: Int) -> None:
        """To a shape that is nowhere smaller, with zeros. The extents are below 2^31."""
        code, old, owner = self.code, self.grid(kind), self.owner.get()
        size, had = rows * columns, old.size
        # Far beyond the end there may be no memory, which is for the bytecode to say.
        code.guard(size <= had * 2 + at.LARGEST)
        extends = rows.eq(old.rows) | columns.eq(1) | had.eq(0)
        code.guard(extends | (had <= _LARGEST_REBUILT))
        buffer = self._buffer(owner.ne(FOREIGN).choose(owner, code.integer(0)))
        capacity = Pointer(code, "%buffers").at(buffer * 2 + 1).load(Int)
        stays = extends & owner.ne(FOREIGN) & (size * BYTES[kind] <= capacity)

        def clear(data: Pointer, first: Int) -> None:
            with code.counting(size - first) as added:
                store(kind, address(kind, data, first + added), code.real(0))

        with code.when(stays):
            clear(self.data.get(), had)
            self._hold(owner, self.data.get(), rows, columns)
        with code.when(~stays, is_rare=True):
            spare, data = self._spare(size * BYTES[kind])
            clear(data, code.integer(0))
            with code.counting(old.columns) as column, code.counting(old.rows) as row:
                store(kind, address(kind, data, row + column * rows), old.at(row, column))
            self._hold(spare, data, rows, columns)

    # The state

    def _words(self) -> dict[int, Cell[Int] | Cell[Real] | Cell[Pointer]]:
        arrays = (self.data, self.rows, self.columns, self.down, self.across, self.owner)
        return dict(enumerate((self.tag, *self.numbers, *arrays, self.is_boxed)))

    def load_from(self, words: Pointer) -> None:
        for word, cell in self._words().items():
            cell.copy_from(words.at(word))

    def save_to(self, words: Pointer) -> None:
        changing = [at.TAG, *range(at.FIRST, at.FIRST + self._numbers_set)] * self.is_assigned
        if self._buffers is not None:
            changing += [at.DATA, at.ROWS, at.COLUMNS, at.OWNER, at.IS_BOXED]
            changing += [at.DOWN, at.ACROSS] * self._has_steps
        elif self.is_written:
            changing.append(at.IS_BOXED)
        cells = self._words()
        for word in changing:
            cells[word].copy_to(words.at(word))
        self.kept.set(self.owner.get())

    def forget(self) -> None:
        """For a function's own variable, at the start of a call."""
        self.tag.set(self.code.integer(0))
        self.owner.set(self.code.integer(FOREIGN))
        self.kept.set(self.code.integer(FOREIGN))

    def slot(self, offset: int) -> Slot:
        seen = self.found if self.is_input else None
        return Slot(
            self.path,
            offset,
            seen,
            self.is_input,
            self.is_assigned,
            self.is_written,
            self.is_complex,
        )


class Expectations:
    """What each variable probably holds at the place that is being compiled."""

    def __init__(self) -> None:
        self.seen: dict[Variable, Seen] = {}
        self.surely_assigned: set[Variable] = set()

    def copy(self) -> Expectations:
        twin = Expectations()
        twin.seen, twin.surely_assigned = dict(self.seen), set(self.surely_assigned)
        return twin

    def joined(self, branches: list[Expectations]) -> Expectations:
        """After branches that began with these expectations."""
        result = self.copy()
        for branch in branches:
            result.seen |= {k: seen for k, seen in branch.seen.items() if seen != self.seen.get(k)}
        if branches:
            result.surely_assigned = set.intersection(*(each.surely_assigned for each in branches))
        return result

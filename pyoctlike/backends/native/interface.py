"""What the compiler asks of the running program, what it gives, and the memory between them."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple, Protocol

from pyoctlike.syntax import tree as t

# A variable's name, then the way into it: names of fields, and the steps below.
Path = tuple[str, ...]
CAPTURED, CONTENTS, RECORDS, SIZE = "@", "{}", "()", "#"
# The variable that takes the result of a recursive function.
RESULT = "="

INTEGERS = ("int8", "int16", "int32", "uint8", "uint16", "uint32")
TEXTS = ("char", "escaped")
KINDS = ("double", "logical", "complex", *TEXTS, *INTEGERS)
# A loop that never ran leaves "no columns". A "table" has `ENTRY` words for each element of a cell
# or each record's field: a tag, a number or an address, rows and columns. A "volume" has three
# dimensions, and keeps its number of pages and their distance as its first two numbers. A
# "sparse" matrix has the addresses of its columns' starts and of its rows as `DOWN` and `ACROSS`.
FORMS = ("number", "array", "range", "diagonal", "no columns", "table", "volume", "sparse")
ENTRY = 4
_TAGS = {pair: tag for tag, pair in enumerate(product(FORMS, KINDS), 1)}

# The first words of the state that the code is given. A stream has an address, a length and a
# count of the numbers that are used. `POLL` is a Python function that is called now and then.
# `STOCKED` counts the words of the stock that are in use. A long kernel stops at `PAUSE`.
WHERE, DONE, COUNT, START, STEP, LAST, VALUES, ROOM, LOG, FUEL, CALLS, POLL, STOCKED = range(13)
STREAMS = {"rand": 13, "randn": 16}
PAUSE, HEADER = 19, 20
# What a kernel gives.
ENDED, FAILED, PAUSED = range(3)
# Then each variable has these. `OWNER` says which of its buffers holds its elements.
TAG, FIRST, SECOND, THIRD, DATA, ROWS, COLUMNS, DOWN, ACROSS, OWNER, IS_BOXED = range(11)
WORDS = 11
# The owner of elements that are still in the array that the variable came with.
FOREIGN = 3
# How many writes of one iteration can be undone, each with an address, a size and the old bytes.
MOST_WRITES, LOG_ENTRY = 1 << 16, 3
# The stock follows the log. It keeps the arrays that are stored in tables, until the loop is left.
STOCK, STOCK_WORDS = MOST_WRITES * LOG_ENTRY, 1 << 21
# Larger arrays are read and written by parts, but only NumPy makes them.
LARGEST = 100_000
LEFT_TO_NUMPY = "it has an array that is better left to NumPy"
OUT_OF_DRAWS = "it has run out of numbers from "
# Code for growth is long, so it is made only where it is likely, or after this guard has failed.
GROWS = "it writes past the end of an array"


class Unsupported(Exception):
    """Its text says what the code does, as in "it calls disp"."""


class Seen(NamedTuple):
    """A class and a form. An array may be expected to stay a row or a column."""

    kind: str
    form: str = "number"
    is_row: bool = False
    is_column: bool = False
    is_strided: bool = False
    is_empty: bool = False

    @property
    def tag(self) -> int:
        """Never 0, which stands for a value that the code cannot use."""
        return _TAGS[self.form, self.kind]


class Builtin(NamedTuple):
    name: str
    kernel: str
    # What it gives for no arguments, if that is always the same number.
    constant: complex | None = None


class UsersFunction(NamedTuple):
    """`home` is the file in which its own calls are looked up."""

    node: t.Function | t.AnonymousFunction
    home: Home


class Home(Protocol):
    file: str

    def function(self, name: str) -> Builtin | UsersFunction:
        """Raises `Unsupported`. The runtime checks on each entry that the answer still holds."""


class World(Protocol):
    """The runtime checks on each entry that what was unset, or a handle, is still the same."""

    # Whether any array may be written past its end.
    expects_growth: bool

    def look(self, path: Path) -> Seen | str:
        """If not a `Seen`, one of unset, struct, structs, cell, handle and other."""

    def is_function(self, path: Path) -> bool:
        """Whether no variable has that name."""

    def shape(self, path: Path) -> tuple[int, int]: ...

    def is_mostly_zero(self, path: Path) -> bool:
        """Whether it is a long vector, most of whose elements are zero."""

    def has_field(self, path: Path) -> bool: ...

    def element(self, path: Path, position: int | None) -> Seen | None:
        """One element of a table, or else a typical one."""

    def handle(self, path: Path) -> Builtin | UsersFunction: ...

    def has(self, symbol: str) -> bool:
        """Whether a function of the C library, of BLAS or of NumPy can be called."""


class Slot(NamedTuple):
    """A variable in the state. `seen` is what the code expects to find, if it reads it."""

    path: Path
    offset: int
    seen: Seen | None
    is_input: bool
    is_assigned: bool
    is_written: bool
    is_complex: bool


class Place(NamedTuple):
    """Where a guard stands. It has a `reason` if it always fails."""

    file: str
    line: int
    reason: str


class Kernel(NamedTuple):
    """`run(state, buffers)` gives `ENDED`, `FAILED` or `PAUSED`. `release(buffers)` frees memory.

    Short of the end, the state is that of the start of an iteration. After a failure, `WHERE` is an
    index of `places`.
    """

    text: str
    symbols: tuple[str, ...]
    slots: tuple[Slot, ...]
    words: int
    buffers: int
    streams: tuple[str, ...]
    places: tuple[Place, ...]
    has_inner_loop: bool
    # Whether vector instructions are likely to repay the time that it takes to find them.
    has_long_pass: bool
    # Whether a branch is left to the bytecode. If that is the usual one, the kernel is no use.
    has_refused_branch: bool
    # Whether it is so long that a draft is made first, which must pause to be replaced.
    can_pause: bool

"""Writing LLVM's assembly: typed registers with Python's operators, branches, loops and guards."""

from __future__ import annotations

import operator
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Self, TypeVar

from pyoctlike.backends.native.interface import (
    LEFT_TO_NUMPY,
    POLL,
    WHERE,
    Place,
    Unsupported,
    World,
)

# How much work is done between two looks for Ctrl-C, in iterations and elements.
_FULL_TANK = 1 << 16
# Nothing interrupts a pass over an array, and a longer range is one that the bytecode never makes.
_LONG_PASS, _LONGEST_PASS = 48, 10**6

# LLVM's comparisons, for constants. Python's treat a NaN alike.
_PREDICATES: dict[str, Callable[[float, float], bool]] = {
    **dict.fromkeys(("eq", "oeq"), operator.eq),
    **dict.fromkeys(("ne", "une"), operator.ne),
    **dict.fromkeys(("slt", "olt"), operator.lt),
    **dict.fromkeys(("sle", "ole"), operator.le),
    **dict.fromkeys(("sgt", "ogt"), operator.gt),
    "oge": operator.ge,
    "ult": lambda a, b: a % 2**64 < b % 2**64,
}


class Register:
    """`known` is its value, if it is a constant. `typical` is a guess, for the length of a pass."""

    llvm = ""

    def __init__(self, code: Code, text: str, known: float | None = None) -> None:
        self.code, self.text, self.known = code, text, known
        self.typical = known

    def __str__(self) -> str:
        return f"{self.llvm} {self.text}"

    def _with(self, operation: str, other: Self) -> Self:
        return self.code.make(type(self), f"{operation} {self}, {other.text}")

    def _test(self, operation: str, other: Self) -> Flag:
        if self.known is not None and other.known is not None:
            return self.code.flag(_PREDICATES[operation.split()[1]](self.known, other.known))
        return self.code.make(Flag, f"{operation} {self}, {other.text}")


T = TypeVar("T")
R = TypeVar("R", bound=Register)


class Flag(Register):
    llvm = "i1"

    def __and__(self, other: Flag) -> Flag:
        if other.known is not None:
            return self if other.known else other
        return self._with("and", other) if self.known is None else other & self

    def __or__(self, other: Flag) -> Flag:
        if other.known is not None:
            return other if other.known else self
        return self._with("or", other) if self.known is None else other | self

    def __invert__(self) -> Flag:
        if self.known is not None:
            return self.code.flag(not self.known)
        return self._with("xor", self.code.flag(True))

    def choose(self, if_true: R, if_false: R) -> R:
        if self.known is not None:
            return if_true if self.known else if_false
        return self.code.make(type(if_true), f"select {self}, {if_true}, {if_false}")

    def real(self) -> Real:
        if self.known is not None:
            return self.code.real(self.known)
        return self.code.make(Real, f"uitofp {self} to double")

    def count(self) -> Int:
        return self.code.make(Int, f"zext {self} to i64")


class Int(Register):
    llvm = "i64"

    def _of(self, other: Int | int) -> Int:
        return self.code.integer(other) if isinstance(other, int) else other

    def __add__(self, other: Int | int) -> Int:
        other = self._of(other)
        if self.known is not None and other.known is not None:
            return self.code.integer(int(self.known + other.known))
        return self._guessing("add", other, operator.add)

    def __sub__(self, other: Int | int) -> Int:
        other = self._of(other)
        if self.known is not None and other.known is not None:
            return self.code.integer(int(self.known - other.known))
        return self._with("sub", other)

    def __mul__(self, other: Int | int) -> Int:
        other = self._of(other)
        if 1 in (self.known, other.known):
            return other if self.known == 1 else self
        return self._guessing("mul", other, operator.mul)

    def _guessing(
        self, operation: str, other: Int, compute: Callable[[float, float], float]
    ) -> Int:
        result = self._with(operation, other)
        if self.typical is not None and other.typical is not None:
            result.typical = compute(self.typical, other.typical)
        return result

    def apply(self, operation: str, other: Int | int) -> Int:
        return self._with(operation, self._of(other))

    def __lt__(self, other: Int | int) -> Flag:
        return self._test("icmp slt", self._of(other))

    def __gt__(self, other: Int | int) -> Flag:
        return self._test("icmp sgt", self._of(other))

    def __le__(self, other: Int | int) -> Flag:
        return self._test("icmp sle", self._of(other))

    def is_below(self, other: Int | int) -> Flag:
        """Whether it is from 0 up to, but not including, `other`."""
        return self._test("icmp ult", self._of(other))

    def eq(self, other: Int | int) -> Flag:
        return self._test("icmp eq", self._of(other))

    def ne(self, other: Int | int) -> Flag:
        return self._test("icmp ne", self._of(other))

    def at_least(self, other: Int | int) -> Int:
        return (self > other).choose(self, self._of(other))

    def real(self) -> Real:
        if self.known is not None:
            return self.code.real(self.known)
        return self.code.make(Real, f"sitofp {self} to double")


class Real(Register):
    """No operation has a fast-math flag, so LLVM neither reorders nor fuses them."""

    llvm = "double"

    def _of(self, other: Real | float) -> Real:
        return other if isinstance(other, Real) else self.code.real(other)

    def __add__(self, other: Real | float) -> Real:
        return self._with("fadd", self._of(other))

    def __sub__(self, other: Real | float) -> Real:
        return self._with("fsub", self._of(other))

    def __mul__(self, other: Real | float) -> Real:
        return self._with("fmul", self._of(other))

    def __truediv__(self, other: Real | float) -> Real:
        return self._with("fdiv", self._of(other))

    def __neg__(self) -> Real:
        if self.known is not None:
            return self.code.real(-self.known)
        return self.code.make(Real, f"fneg {self}")

    def __abs__(self) -> Real:
        return self.exactly("fabs")

    def exactly(self, intrinsic: str, *others: Real) -> Real:
        """One of LLVM's own functions, all of whose results IEEE 754 fixes."""
        return self.code.call(Real, f"llvm.{intrinsic}.f64", self, *others)

    def compare(self, predicate: str, other: Real | float) -> Flag:
        return self._test(f"fcmp {predicate}", self._of(other))

    def __lt__(self, other: Real | float) -> Flag:
        return self.compare("olt", other)

    def __gt__(self, other: Real | float) -> Flag:
        return self.compare("ogt", other)

    def eq(self, other: Real | float) -> Flag:
        return self.compare("oeq", other)

    def ne(self, other: Real | float) -> Flag:
        return self.compare("une", other)

    def is_number(self) -> Flag:
        return self.eq(self)

    def is_finite(self) -> Flag:
        return abs(self) < float("inf")

    def is_whole(self) -> Flag:
        return self.eq(self.exactly("floor"))

    def bits(self) -> Int:
        return self.code.make(Int, f"bitcast {self} to i64")

    def truncated(self) -> Int:
        """Some integer or other, if it is out of range."""
        loose = self.code.make(Int, f"fptosi {self} to i64")
        return self.code.make(Int, f"freeze {loose}")

    def whole(self) -> Int:
        """Behind a guard that it is one."""
        if self.known is not None and abs(self.known) < 2**53 and self.known % 1 == 0:
            return self.code.integer(int(self.known))
        result = self.truncated()
        self.code.guard(result.real().eq(self))
        return result


class Pointer(Register):
    llvm = "ptr"

    def at(self, offset: Int | int, element: str = "i64") -> Pointer:
        offset = self.code.integer(offset) if isinstance(offset, int) else offset
        return self.code.make(Pointer, f"getelementptr {element}, {self}, {offset}")

    def load(self, kind: type[R]) -> R:
        return self.code.make(kind, f"load {kind.llvm}, {self}")

    def store(self, value: Register) -> None:
        self.code.emit(f"store {value}, {self}")

    def is_null(self) -> Flag:
        return self._test("icmp eq", Pointer(self.code, "null"))


class Word(Register):
    """C's `int`."""

    llvm = "i32"


class Cell(Generic[R]):
    """A place on the stack, which LLVM turns into registers."""

    def __init__(self, code: Code, kind: type[R]) -> None:
        self._kind, self.address = kind, code.stack(kind.llvm)

    def get(self) -> R:
        return self.address.load(self._kind)

    def set(self, value: R) -> None:
        self.address.store(value)

    def copy_from(self, source: Pointer) -> None:
        self.set(source.load(self._kind))

    def copy_to(self, target: Pointer) -> None:
        target.store(self.get())


class Module:
    """What the functions of one kernel share."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.declarations: dict[str, str] = {}
        self.definitions: dict[str, str] = {}
        self.symbols: dict[str, None] = {}
        self.places: dict[Place, int] = {}
        self.streams: dict[str, None] = {}
        self.buffers = 0
        self.has_inner_loop = self.has_refused_branch = False
        # The typical lengths of the passes over arrays, and of the arrays that the loop came with.
        self.passes: set[float | None] = set()
        self.longest_input = 0

    def symbol(self, name: str) -> str:
        """Its name in the code, under which LLVM cannot know it, and so will not rewrite it."""
        if not self.world.has(name):
            raise Unsupported(f"it needs {name}, which this installation does not offer")
        self.symbols[name] = None
        return f"pyoctlike.{name}"

    @property
    def has_long_pass(self) -> bool:
        return any(
            (self.longest_input if each is None else each) >= _LONG_PASS for each in self.passes
        )

    def text(self) -> str:
        declared = (
            text for name, text in self.declarations.items() if name not in self.definitions
        )
        weights = '!0 = !{!"branch_weights", i32 2000, i32 1}'
        return "\n".join([*declared, *self.definitions.values(), weights])


class Code:
    """The body of one function. A failed guard goes to the block `failed`."""

    def __init__(self, module: Module, is_main: bool = False) -> None:
        self.module, self.is_main = module, is_main
        self.lines: list[str] = []
        self.file, self.line = "", 0
        self.state = Pointer(self, "%state")
        self._stack: list[str] = []
        self._exits: dict[int, str] = {}
        self._count = 0
        self.fuel: Pointer = self.stack("i64")
        # How many writes this iteration has logged, and the numbers used of each random stream.
        self.logged = Cell(self, Int)
        self.drawn: dict[str, Cell[Int]] = {}

    def name(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def emit(self, line: str) -> None:
        self.lines.append(line)

    def make(self, kind: type[R], instruction: str) -> R:
        name = f"%{self.name()}"
        self.lines.append(f"{name} = {instruction}")
        return kind(self, name)

    def integer(self, value: int) -> Int:
        return Int(self, str(value), value)

    def real(self, value: float) -> Real:
        return Real(self, f"0x{struct.pack('>d', value).hex()}", float(value))

    def flag(self, value: bool) -> Flag:
        return Flag(self, "true" if value else "false", value)

    def stack(self, element: str, count: int = 1) -> Pointer:
        name = f"%{self.name()}"
        # Vector instructions are slow across two lines of the cache.
        self._stack.append(f"{name} = alloca {element}, i32 {count}{', align 64' * (count > 16)}")
        return Pointer(self, name)

    def cell(self, first: R) -> Cell[R]:
        made = Cell(self, type(first))
        made.set(first)
        return made

    # Calls

    def _call(self, result: str, name: str, arguments: tuple[Register, ...]) -> str:
        types = ", ".join(each.llvm for each in arguments)
        self.module.declarations[name] = f'declare {result} @"{name}"({types})'
        return f'call {result} @"{name}"({", ".join(map(str, arguments))})'

    def call(self, result: type[R], name: str, *arguments: Register) -> R:
        return self.make(result, self._call(result.llvm, name, arguments))

    def do(self, name: str, *arguments: Register) -> None:
        self.emit(self._call("void", name, arguments))

    def libm(self, name: str, *arguments: Real) -> Real:
        """The C library's function, which is what Python's `math` calls."""
        call = self._call("double", self.module.symbol(f"c.{name}"), arguments)
        return self.make(Real, f"{call} nounwind willreturn memory(none)")

    def copy(self, target: Pointer, source: Pointer, size: Int) -> None:
        self.do("llvm.memmove.p0.p0.i64", target, source, size, self.flag(False))

    def prefetch(self, place: Pointer) -> None:
        """It reads nothing, so any address will do."""
        self.do("llvm.prefetch.p0", place, *(Word(self, each) for each in "021"))

    # Control

    def start(self, label: str) -> None:
        self.emit(f"{label}:")

    def jump(self, label: str) -> None:
        """What follows, up to the next `go_on`, is never reached."""
        self.emit(f"br label %{label}")
        self.start(self.name())

    def go_on(self, label: str) -> None:
        self.emit(f"br label %{label}")
        self.start(label)

    def unless(self, test: Flag, label: str, is_rare: bool = False) -> None:
        """Jumps to `label` unless `test` holds."""
        following = self.name()
        self.emit(f"br {test}, label %{following}, label %{label}{', !prof !0' * is_rare}")
        self.start(following)

    def give(self, value: Register) -> None:
        self.emit(f"ret {value}")
        self.start(self.name())

    @contextmanager
    def when(self, test: Flag, is_rare: bool = False) -> Iterator[None]:
        inside, after = self.name(), self.name()
        self.emit(f"br {~test}, label %{after}, label %{inside}{', !prof !0' * is_rare}")
        self.start(inside)
        yield
        self.go_on(after)

    @contextmanager
    def counting(self, count: Int) -> Iterator[Int]:
        """A loop from 0, for the elements of an array."""
        if count.known == 1:
            yield self.integer(0)
            return
        counter, head, after = self.cell(self.integer(0)), self.name(), self.name()
        self.go_on(head)
        at = counter.get()
        self.unless(at < count, after)
        yield at
        counter.set(at + 1)
        self.emit(f"br label %{head}")
        self.start(after)

    def exit(self, reason: str = "") -> str:
        places = self.module.places
        number = places.setdefault(Place(self.file, self.line, reason), len(places))
        return self._exits.setdefault(number, f"exit{number}")

    def guard(self, test: Flag, reason: str = "") -> None:
        if not test.known:
            self.unless(test, self.exit(reason), is_rare=True)

    def or_fail(self, compile_it: Callable[[], T]) -> T | None:
        """For code that may never run. None if all that could be made is a failed guard."""
        length, file = len(self.lines), self.file
        try:
            return compile_it()
        except Unsupported as refusal:
            del self.lines[length:]
            self.jump(self.exit(str(refusal)))
            self.file, self.module.has_refused_branch = file, True
            return None

    def spend(self, work: Int) -> None:
        """Before a pass over that many elements."""
        self.module.passes.add(work.typical)
        self.guard(work.is_below(_LONGEST_PASS), LEFT_TO_NUMPY)
        self.burn(work)

    def burn(self, work: Int | int) -> None:
        self.fuel.store(self.fuel.load(Int) - work)

    def poll(self) -> None:
        """Now and then, calls Python. An exception there, such as Ctrl-C's, fails a guard."""
        self.burn(1)
        with self.when(self.fuel.load(Int) < 0, is_rare=True):
            self.fill_up()
            symbol, function = self.module.symbol, self.state.at(POLL).load(Pointer)
            result = self.call(Pointer, symbol("python.PyObject_CallNoArgs"), function)
            self.guard(~result.is_null())
            self.do(symbol("python.Py_DecRef"), result)

    def fill_up(self) -> None:
        self.fuel.store(self.integer(_FULL_TANK))

    def define(self, name: str, result: str, parameters: str, is_inlined: bool = False) -> None:
        """Ends the function, whose last block must be one that is never reached."""
        self.emit("unreachable")
        for number, label in self._exits.items():
            self.start(label)
            self.state.at(WHERE).store(self.integer(number))
            self.emit("br label %failed")
        linkage = "" if self.is_main else "internal "
        attributes = "nounwind" if is_inlined else "nounwind noinline"
        head = f'define {linkage}{result} @"{name}"({parameters}) {attributes} {{'
        self.module.definitions[name] = "\n".join([head, *self._stack, *self.lines, "}"])

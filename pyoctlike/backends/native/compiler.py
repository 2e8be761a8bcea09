"""The kernel of one loop, or of one call of a recursive function."""

from __future__ import annotations

from pyoctlike.analysis import deep_trees
from pyoctlike.backends.native import interface as at
from pyoctlike.backends.native import memory
from pyoctlike.backends.native.expressions import Expressions
from pyoctlike.backends.native.functions import Functions
from pyoctlike.backends.native.interface import (
    Home,
    Kernel,
    Place,
    Unsupported,
    UsersFunction,
    World,
)
from pyoctlike.backends.native.ir import Code, Int, Module, Pointer, Real
from pyoctlike.backends.native.operands import Number, numeric
from pyoctlike.backends.native.scopes import Frame, Lessons, Scope, assigned_names
from pyoctlike.backends.native.statements import Loop, Statements
from pyoctlike.backends.native.variables import Restart
from pyoctlike.syntax import tree as t

# In lines of assembly.
_LONG = 1200


@deep_trees()
def compile_kernel(node: Loop | t.Function, home: Home, world: World) -> Kernel | Place:
    """The kernel, or where and why there can be none."""
    lessons = Lessons()
    while True:
        compiler = _Compiler(node, home, world, lessons)
        try:
            return compiler.kernel()
        except Restart:
            continue
        except Unsupported as refusal:
            return Place(compiler.code.file, compiler.code.line, str(refusal))


class _Compiler:
    def __init__(self, node: Loop | t.Function, home: Home, world: World, lessons: Lessons) -> None:
        self.code = code = Code(Module(world), is_main=True)
        code.file, code.line = home.file, node.line
        self._node, self._frame = node, Frame(code, lessons)
        self._scope = Scope(self._frame, home, (), assigned_names([node]))
        # The variables are known only at the end, so the code that loads and saves them comes last.
        self._done, room = (
            code.cell(code.state.at(at.DONE).load(Int)),
            code.state.at(at.ROOM).load(Int),
        )
        self._has_ended = code.cell(code.flag(False))
        self._functions = Functions(self._frame, room, {})
        self._statements = Statements(Expressions(self._scope, self._functions.call))

    def kernel(self) -> Kernel:
        code, module, node = self.code, self.code.module, self._node
        code.fill_up()
        code.jump("load")
        code.go_on("head")
        code.poll()
        self._call(node) if isinstance(node, t.Function) else self._iteration(node)
        self._refuse_overlaps()
        offsets = {
            variable: at.HEADER + place * at.WORDS
            for place, variable in enumerate(self._frame.outer.values())
        }
        code.go_on("ended")
        self._has_ended.set(code.flag(True))
        code.jump("save")

        code.go_on("load")
        for variable, offset in offsets.items():
            variable.load_from(code.state.at(offset))
        for used in code.drawn.values():
            used.set(code.integer(0))

        code.go_on("save")
        for variable, offset in offsets.items():
            variable.save_to(code.state.at(offset))
        for stream, used in code.drawn.items():
            used.copy_to(code.state.at(at.STREAMS[stream] + 2))
        self._done.copy_to(code.state.at(at.DONE))
        code.logged.set(code.integer(0))
        with code.when(self._has_ended.get()):
            code.give(code.integer(at.ENDED))
        if can_pause := len(code.lines) > _LONG and not isinstance(node, t.Function):
            with code.when(self._done.get().eq(code.state.at(at.PAUSE).load(Int)), is_rare=True):
                code.give(code.integer(at.PAUSED))
        code.jump("head")

        code.go_on("failed")
        memory.undo_writes(code)
        code.give(code.integer(at.FAILED))
        code.define("run", "i64", "ptr noalias %state, ptr noalias %buffers")
        memory.define_release(module)
        return Kernel(
            module.text(),
            tuple(module.symbols),
            tuple(variable.slot(offset) for variable, offset in offsets.items()),
            at.HEADER + len(offsets) * at.WORDS,
            module.buffers,
            tuple(module.streams),
            tuple(module.places),
            module.has_inner_loop,
            module.has_long_pass,
            module.has_refused_branch,
            can_pause,
        )

    def _iteration(self, loop: Loop) -> None:
        """A `do` loop is entered at its test."""
        code, statements, done = self.code, self._statements, self._done.get()
        if isinstance(loop, t.For):
            assert isinstance(loop.target, t.Name)
            code.unless(done < code.state.at(at.COUNT).load(Int), "ended")
            self._frame.assign(self._scope.variable(loop.target.name), self._element(done))
        elif isinstance(loop, t.While):
            code.unless(statements.condition(loop.test), "ended")
        else:
            code.unless(~statements.condition(loop.test, False), "ended")
        statements.body(loop, "next", "ended")
        self._done.set(done + 1)
        code.jump("save")

    def _element(self, position: Int) -> Number:
        code = self.code
        start, step, last = (
            code.state.at(word).load(Real) for word in (at.START, at.STEP, at.LAST)
        )
        is_last = (position + 1).eq(code.state.at(at.COUNT).load(Int))
        element = code.cell(is_last.choose(last, start + position.real() * step))
        values = code.state.at(at.VALUES).load(Pointer)
        with code.when(~values.is_null()):
            element.set(values.at(position).load(Real))
        return Number("double", element.get())

    def _call(self, function: t.Function) -> None:
        frame = self._frame
        frame.lessons.recursive_functions.add(function)
        arguments = [frame.value_at((name,)) for name in function.parameters]
        (result,) = self._functions.call(
            UsersFunction(function, self._scope.home), None, arguments, 1
        )
        frame.assign(frame.variable_at((at.RESULT,)), numeric(result))

    def _refuse_overlaps(self) -> None:
        """Each part of a struct or a cell must be reached in only one way, if it is written."""
        frame, changed = self._frame, set()
        for path, variable in frame.outer.items():
            if variable.is_assigned or variable.is_written:
                changed.add(path)
        plain = {path: tuple(step for step in path if step != at.RECORDS) for path in frame.outer}
        for path in changed:
            others = [*frame.holders, *(plain[other] for other in frame.outer if other != path)]
            if any(other[: len(plain[path])] == plain[path] for other in others):
                raise Unsupported(
                    f"it replaces '{path[0]}' or a part of it, and uses what is inside"
                )

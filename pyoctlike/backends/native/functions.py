"""Calls of the user's own functions: inlined, or, if they are recursive, compiled once apart."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.native import memory
from pyoctlike.backends.native.expressions import Expressions
from pyoctlike.backends.native.interface import CALLS, FUEL, Path, Seen, Unsupported, UsersFunction
from pyoctlike.backends.native.ir import Code, Flag, Int, Pointer, Real, Register
from pyoctlike.backends.native.operands import (
    VIEW,
    Grid,
    Holder,
    Number,
    Operand,
    Rest,
    Storable,
    in_memory,
    numeric,
    one_number,
    real_of,
)
from pyoctlike.backends.native.scopes import Frame, Scope, assigned_names
from pyoctlike.backends.native.statements import Statements
from pyoctlike.backends.native.variables import Restart
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import Node

# Compiling takes time in proportion to the code.
_MOST_LINES = 30_000
# A function, how many outputs it is asked for, and its arguments.
_Signature = tuple[Node, int, tuple[Seen, ...]]


class Functions:
    def __init__(self, frame: Frame, room: Int, apart: dict[_Signature, str]) -> None:
        """`room` is how many more calls may nest. `apart` names the recursive functions' code."""
        self._frame, self._room, self._apart = frame, room, apart
        self._open: list[Node] = []

    def call(
        self, function: UsersFunction, handle: Path | None, arguments: list[Operand], count: int
    ) -> list[Operand]:
        node, code = function.node, self._frame.code
        outputs = node.outputs if isinstance(node, t.Function) else []
        if "varargout" in outputs or node.defaults:
            raise Unsupported("it calls a function that has varargout or default values")
        has_rest = node.parameters[-1:] == ["varargin"]
        if (len(arguments) > len(node.parameters) and not has_rest) or (
            isinstance(node, t.Function) and count > len(outputs)
        ):
            raise Unsupported("it calls a function with too many arguments or outputs")
        if len(code.lines) > _MOST_LINES or len(self._open) > 20:
            raise Unsupported("it calls too much code")
        if node in self._frame.lessons.recursive_functions:
            return self._call_apart(function, arguments, count)
        if node in self._open and isinstance(node, t.Function):
            self._frame.lessons.recursive_functions.add(node)
            raise Restart
        return self._inlined(function, handle, arguments, count)

    def _inlined(
        self, function: UsersFunction, handle: Path | None, arguments: list[Operand], count: int
    ) -> list[Operand]:
        node, frame, code = function.node, self._frame, self._frame.code
        code.guard(self._room > len(self._open))
        given: dict[str, Operand | None] = dict.fromkeys(node.parameters)
        arguments = list(map(_computed_once, arguments))
        given.update(zip(node.parameters, arguments, strict=False))
        if node.parameters[-1:] == ["varargin"]:
            rest = arguments[len(node.parameters) - 1 :]
            if any(isinstance(each, Holder) and each.is_lent for each in rest):
                raise Unsupported("it replaces a struct or a cell that it passes in varargin")
            given["varargin"] = Rest(tuple(rest))
        place = code.file, code.line
        self._open.append(node)
        try:
            if isinstance(node, t.Function):
                code.file = function.home.file
                results = self._body(
                    function, node, given, {"nargin": len(arguments), "nargout": count}
                )
            else:
                assert handle
                scope = Scope.of_handle(frame, function.home, handle)
                scope.given = given
                statements = Statements(Expressions(scope, self.call))
                statements.begin(node.body)
                code.line = place[1]
                results = statements.expressions.outputs(node.body, count)
        finally:
            self._open.pop()
        code.file, code.line = place
        return results

    def _body(
        self,
        function: UsersFunction,
        node: t.Function,
        given: dict[str, Operand | None],
        counts: dict[str, int],
    ) -> list[Operand]:
        frame, code = self._frame, self._frame.code
        scope = Scope(frame, function.home, None, assigned_names(node.body) | {*node.outputs})
        scope.given, scope.counts = given, counts
        for name, value in given.items():
            if isinstance(value, Holder) and value.is_lent:
                given[name] = value._replace(is_lent=False)
                scope.lent = name if node.outputs[:1] == [name] else ""
        for name in sorted(scope.assigned - {""}):
            value = given.get(name)
            if value is None or isinstance(value, Storable):
                given.pop(name, None)
                scope.own[name] = frame.new_variable((node, name))
                scope.own[name].forget()
                if value is not None:
                    frame.assign(scope.own[name], value)
        before, returned = frame.expected.copy(), code.name()
        statements = Statements(Expressions(scope, self.call), returned)
        statements.block(node.body)
        code.go_on(returned)
        frame.expected = before.joined([*statements.at_returns, frame.expected])
        return [
            statements.expressions.value(t.Name(name)) for name in node.outputs[: counts["nargout"]]
        ]

    def _call_apart(
        self, function: UsersFunction, arguments: list[Operand], count: int
    ) -> list[Operand]:
        code, passed = self._frame.code, list(map(_passed, arguments))
        key = function.node, count, tuple(seen for seen, _ in passed)
        if key not in self._apart:
            known, defined = dict(self._apart), dict(code.module.definitions)
            self._apart[key] = f"recursive{len(known)}"
            try:
                self._define(function, key)
            except Unsupported:
                # Those that were made meanwhile may call this one.
                for table, old in ((self._apart, known), (code.module.definitions, defined)):
                    table.clear()
                    table.update(old)  # type: ignore[arg-type]
                raise
        results, room = code.stack("double", count), self._room - len(self._open)
        words = [word for _, each in passed for word in each]
        has_ended = code.call(Flag, self._apart[key], code.state, room, results, *words)
        code.unless(has_ended, "failed", True)
        kinds = self._frame.lessons.results.get(key[:2], ("double",) * count)
        return [Number(kind, results.at(at).load(Real)) for at, kind in enumerate(kinds)]

    def _define(self, function: UsersFunction, key: _Signature) -> None:
        code, lessons, count = Code(self._frame.code.module), self._frame.lessons, key[1]
        code.module.has_inner_loop = True
        code.file, code.line = function.home.file, function.node.line
        code.fuel = code.state.at(FUEL)
        code.poll()
        calls = code.state.at(CALLS)
        calls.store(calls.load(Int) + 1)
        functions = Functions(Frame(code, lessons), Int(code, "%room"), self._apart)
        received = [_received(code, seen, f"%a{at}") for at, seen in enumerate(key[2])]
        results = functions._inlined(function, None, [value for value, _ in received], count)
        numbers = list(map(one_number, results))
        kinds = tuple(each.kind for each in numbers)
        if kinds != lessons.results.get(key[:2], ("double",) * count):
            if key[:2] in lessons.results:
                raise Unsupported("a recursive function gives numbers of several classes")
            lessons.results[key[:2]] = kinds
            raise Restart
        for at, each in enumerate(numbers):
            Pointer(code, "%results").at(at).store(each.real)
        code.give(code.flag(True))
        code.go_on("failed")
        code.give(code.flag(False))
        parameters = "".join(f", {word}" for _, words in received for word in words)
        code.define(self._apart[key], "i1", f"ptr %state, i64 %room, ptr %results{parameters}")


def _passed(argument: Operand) -> tuple[Seen, list[Register]]:
    """For a recursive function, which may read an array but not write into it."""
    value = numeric(argument)
    if isinstance(value, Number):
        value = real_of(value)
        return Seen(value.kind), [value.real]
    seen = value.seen()._replace(is_strided=value.is_strided)
    return seen, [memory.data_of(value), value.rows, value.columns]


def _received(code: Code, seen: Seen, name: str) -> tuple[Operand, list[Register]]:
    if seen.form == "number":
        number = Real(code, name)
        return Number(seen.kind, number), [number]
    data, rows, columns = Pointer(code, name), Int(code, f"{name}r"), Int(code, f"{name}c")
    grid = replace(
        in_memory(seen.kind, rows, columns, data),
        form=seen.form,
        origin=VIEW,
        is_row=seen.is_row,
        is_column=seen.is_column,
        is_strided=seen.is_strided,
    )
    return grid, [data, rows, columns]


def _computed_once(value: Operand) -> Operand:
    """An argument may be read many times."""
    is_formula = isinstance(value, Grid) and not (value.data or value.origin or value.limits)
    return memory.copied(value) if is_formula else value  # type: ignore[arg-type]

"""Statements, rewritten for bare floats."""

from __future__ import annotations

import ast
from collections.abc import Container, Iterator
from typing import Any

from pyoctlike.run.lowering.expressions import Expressions
from pyoctlike.run.lowering.nodes import call, load, store
from pyoctlike.values.names import octave_field

Node = Any


class Statements:
    def __init__(self, helpers: Container[str], functions: Container[str]) -> None:
        self.expressions = Expressions(helpers, functions)
        self._loops = 0
        self._is_in_function = False

    def scope(self, body: list[Node]) -> list[Node]:
        """The body of a script or function."""
        outer = self.expressions.boxes, self._loops
        self.expressions.boxes, self._loops = set(_written_names(body)), 0
        lowered = self.block(body)
        self.expressions.boxes, self._loops = outer
        return lowered

    def block(self, body: list[Node]) -> list[Node]:
        lowered = []
        for statement in body:
            self.expressions.temporaries = 0
            self.expressions.is_hot = self._is_in_function or self._loops > 0
            rewrite = getattr(self, f"_{type(statement).__name__}", None)
            made = rewrite(statement) if rewrite else [statement]
            count = self.expressions.temporaries
            if count and not self._loops and isinstance(statement, ast.Assign | ast.Expr):
                # They may hold large arrays.
                names = [store(f"_t{number + 1}") for number in range(count)]
                made.append(ast.Assign(names, ast.Constant(None)))
            lowered += [ast.copy_location(each, statement) for each in made]
        return lowered

    def _FunctionDef(self, node: ast.FunctionDef) -> list[Node]:
        has_help = ast.get_docstring(node, clean=False) is not None
        outer, self._is_in_function = self._is_in_function, True
        node.body[has_help:] = self.scope(node.body[has_help:])
        self._is_in_function = outer
        node.decorator_list = [ast.copy_location(load("_function"), node.decorator_list[0])]
        return [node]

    def _Expr(self, node: ast.Expr) -> list[Node]:
        return [ast.Expr(self.expressions.argument(node.value))]

    def _Return(self, node: ast.Return) -> list[Node]:
        return [ast.Return(node.value and self.expressions.value(node.value))]

    def _If(self, node: ast.If) -> list[Node]:
        test = self.expressions.test(node.test)
        return [ast.If(test, self.block(node.body), self.block(node.orelse))]

    def _loop_body(self, body: list[Node]) -> list[Node]:
        self._loops += 1
        lowered = self.block(body)
        self._loops -= 1
        return lowered

    def _While(self, node: ast.While) -> list[Node]:
        test = self.expressions.test(node.test)
        return [ast.While(test, self._loop_body(node.body), [])]

    def _For(self, node: Any) -> list[Node]:
        walker = {"colon": "_steps", "each": "_each"}.get(node.iter.func.id, node.iter.func.id)
        walked = call(walker, *map(self.expressions.argument, node.iter.args))
        if isinstance(node.target, ast.Name):
            return [ast.For(node.target, walked, self._loop_body(node.body), [])]
        first = ast.copy_location(ast.Assign([node.target], load("_item")), node)
        return [ast.For(store("_item"), walked, self._loop_body([first, *node.body]), [])]

    def _Try(self, node: ast.Try) -> list[Node]:
        for handler in node.handlers:
            handler.body = self.block(handler.body)
        return [ast.Try(self.block(node.body), node.handlers, [], self.block(node.finalbody))]

    def _Match(self, node: ast.Match) -> list[Node]:
        subject = self.expressions.value(node.subject)
        for case in node.cases:
            if isinstance(case.guard, ast.Compare):
                case.guard.comparators = [self.expressions.argument(case.guard.comparators[0])]
            case.body = self.block(case.body)
        return [ast.Match(subject, node.cases)]

    def _AugAssign(self, node: Any) -> list[Node]:
        before: list[Node] = []
        old = self._read_once(node.target, before)
        value = self.expressions.value(ast.BinOp(old, node.op, node.value))
        return before + self._assign(node.target, value)

    def _read_once(self, target: Node, before: list[Node]) -> Node:
        """`target` as a value. Subscripts that call something move to `before`, to run once."""
        if isinstance(target, ast.Call):
            return target.args[0]
        if isinstance(target, ast.Name):
            return load(target.id)
        base = self._read_once(target.value, before)
        if isinstance(target, ast.Attribute):
            return ast.Attribute(base, target.attr, ast.Load())
        parts = target.slice.elts if isinstance(target.slice, ast.Tuple) else [target.slice]
        for at, part in enumerate(parts):
            inside = list(ast.walk(part))
            has_effect = any(isinstance(each, ast.Call | ast.NamedExpr) for each in inside)
            if has_effect and not any(getattr(each, "id", "") == "end" for each in inside):
                name = f"_key{len(before)}"
                parts[at] = load(name)
                before.append(ast.Assign([store(name)], self.expressions.value(part)))
        if not isinstance(target.slice, ast.Tuple):
            target.slice = parts[0]
        if getattr(base, "attr", "") == "field":
            return ast.Call(base, [target.slice], [])
        return ast.Subscript(base, target.slice, ast.Load())

    def _Assign(self, node: ast.Assign) -> list[Node]:
        value = self.expressions.assigned(node.value)
        if len(node.targets) == 1:
            return self._assign(node.targets[0], value)
        last, *others = node.targets[::-1]
        writes = (self._assign(target, load(last.id)) for target in others)  # type: ignore[attr-defined]
        return [ast.Assign([last], value), *(each for made in writes for each in made)]

    def _assign(self, target: Node, value: Node) -> list[Node]:
        if isinstance(target, ast.Name):
            return [ast.Assign([target], value)]
        if isinstance(target, ast.Tuple):
            names = [f"_output{number}" for number in range(len(target.elts))]
            made = [ast.Assign([ast.Tuple(list(map(store, names)), ast.Store())], value)]
            for each, name in zip(target.elts, names, strict=True):
                made += self._assign(each, call("_bare", load(name)))
            return [*made, ast.Delete([ast.Name(name, ast.Del()) for name in names])]
        if isinstance(target.value, ast.Name) and _is_next_element(target):
            return [ast.Expr(call("_push", load(target.value.id), value))]
        root, steps = self._path(target)
        if len(steps) > 1 or steps[0][0] != "(":
            path = ast.Tuple(
                [ast.Tuple([ast.Constant(b), k], ast.Load()) for b, k in steps], ast.Load()
            )
            return [ast.Expr(call("_write", root, path, call("_stored", value)))]
        key = steps[0][1]
        parts = key.elts if isinstance(key, ast.Tuple) else [key]
        if len(parts) in (1, 2) and not any(isinstance(each, ast.Slice) for each in parts):
            name = "_set_element" if len(parts) == 1 else "_set_element_at"
            return [ast.Expr(call(name, root, *parts, value))]
        is_element = len(parts) > 2 and not any(isinstance(each, ast.Slice) for each in parts)
        return [ast.Expr(call("_set_element_in" if is_element else "_set_block", root, key, value))]

    def _Delete(self, node: ast.Delete) -> list[Node]:
        root, steps = self._path(node.targets[0])
        path = ast.Tuple(
            [ast.Tuple([ast.Constant(b), k], ast.Load()) for b, k in steps], ast.Load()
        )
        return [ast.Expr(call("_write", root, path, load("_DELETE")))]

    def _path(self, target: Node) -> tuple[Node, list[tuple[str, Node]]]:
        """The variable that a target writes into, and the steps from there."""
        if isinstance(target, ast.Call):
            return target.args[0], []
        if isinstance(target, ast.Name):
            return load(target.id), []
        if isinstance(target, ast.Attribute):
            root, steps = self._path(target.value)
            return root, [*steps, (".", ast.Constant(octave_field(target.attr)))]
        base, key = target.value, self.expressions.key(target)
        bracket = {"at": "{", "field": "."}.get(getattr(base, "attr", ""), "(")
        root, steps = self._path(base if bracket == "(" else base.value)
        return root, [*steps, (bracket, call("_field_name", key) if bracket == "." else key)]


def _is_next_element(target: Node) -> bool:
    return isinstance(target, ast.Subscript) and ast.dump(target.slice) == _END_PLUS_ONE


_END_PLUS_ONE = ast.dump(ast.parse("end + 1", mode="eval").body)


def _written_names(body: list[Node]) -> Iterator[str]:
    for node in (node for statement in body for node in ast.walk(statement)):
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            base = node.value.value if isinstance(node.value, ast.Attribute) else node.value
            yield getattr(base, "id", "")
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "into":
            yield getattr(node.args[0], "id", "")

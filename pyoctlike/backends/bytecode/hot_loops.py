"""The code around a loop by which `runtime.loops` times it, and runs part of it natively.

The loop takes its iterations in batches, so that nothing is added to any one of them.
"""

from __future__ import annotations

import ast

from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.nodes import Code
from pyoctlike.backends.bytecode.program import CALL
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import own_nodes, root_name, targets_of

Block = list[ast.stmt]


class Watch:
    """For one loop, whose batches come from the local variable `run`."""

    def __init__(self, context: Context, loop: t.For | t.While | t.DoUntil, run: str) -> None:
        self._context, self._build, self._run = context, context.builder, run
        nodes = list(own_nodes([loop]))
        assigned = {root_name(target) for node in nodes for target in targets_of(node)} - {""}
        inner = {name for node in nodes for name in _parameters(node)}
        names = {node.name for node in nodes if type(node) is t.Name} - assigned
        names -= {name for name in inner if not context.is_variable_name(name)}
        self._assigned = sorted(assigned)
        self._names = self._assigned + sorted(
            name for name in names if context.is_open or context.is_variable_name(name)
        )
        place = self._build.places[loop]
        self.site = self._build.constant(
            "loop", place, loop.line, tuple(self._names), _is_hopeless(context, loop)
        )

    def for_loop(self, item: ast.Name, walked: Code, body: Block) -> Block:
        """What is `walked` may be a plain iterator, for a loop that is too short to time."""
        return self._in_batches(item, walked, body, may_be_plain=True)

    def while_loop(self, test: Code, body: Block) -> Block:
        build = self._build
        ending = build.make(ast.If, test, [build.make(ast.Pass)], [build.make(ast.Break)])
        first = build.attribute(self.site, "first_batch")
        return self._in_batches(build.store("_item"), first, [ending, *body], may_be_plain=False)

    def release(self) -> ast.stmt:
        return self._build.assign(self._run, self._build.literal(None))

    def _in_batches(self, item: ast.Name, first: Code, body: Block, may_be_plain: bool) -> Block:
        build, context = self._build, self._context
        run, held = build.load(self._run), build.load("_held")
        context.may_be_unset.update(self._names)
        context.stored.update(self._assigned)
        stores = [build.store(build.variable_key(name)) for name in self._assigned]
        # The variables let go of their values, so that an array need not be copied to be written.
        lend = [
            build.assign(
                "_held", build.make(ast.List, list(map(context.load, self._names)), ast.Load())
            )
        ]
        lend += [build.make(ast.Assign, stores, build.literal(None))] if stores else []
        rest = build.make(ast.Starred, build.store("_held"), ast.Store())
        take_back: Block = [
            build.make(ast.Assign, [build.make(ast.Tuple, [*stores, rest], ast.Store())], held)
        ]
        take_back.append(build.assign("_held", build.literal(None)))
        enter = build.statement(build.call(build.attribute(run, "enter"), held))
        natively = [*lend, build.make(ast.Try, [enter], [], [], take_back)]
        tests = [build.has_type(run, "_Run")] * may_be_plain
        tests.append(build.bind(self._run, build.call(build.attribute(self.site, "go_on"), run)))
        next_batch = [
            build.when(build.attribute(run, "is_due"), natively),
            build.make(ast.Continue),
        ]
        batch = build.make(
            ast.For, item, run, build.suite(body), [build.when(build.all_of(*tests), next_batch)]
        )
        return [
            build.assign(self._run, first),
            build.make(ast.While, build.literal(True), [batch, build.make(ast.Break)], []),
        ]


def _is_hopeless(context: Context, loop: t.For | t.While | t.DoUntil) -> bool:
    """Whether every iteration plainly has an effect, so that the compiler need not be imported."""
    for statement in loop.body:
        if type(statement) is t.Evaluate:
            node = statement.expression
            if isinstance(node, t.Assignment | t.MultipleAssignment):
                if statement.echo:
                    return True
                node = node.value
            elif type(node) is not t.Index or context.resolved.builtin(node) not in (
                None,
                "assert",
            ):
                return True
            callee = context.resolved.callee(node)
            if callee and callee.effects - {"calls", "counts", "random"}:
                return True
    return False


def _parameters(node: object) -> list[str]:
    return node.parameters if type(node) is t.AnonymousFunction else []


def watch_recursion(context: Context, function: t.Function) -> Block:
    """For the start of a function that calls itself: the whole call may run natively."""
    build, scope = context.builder, context.resolved.scope
    is_recursive = any(type(node) is t.Name and node.name == function.name for node in scope.nodes)
    is_simple = len(function.outputs) == 1 and not {"~", "varargin"} & {*function.parameters}
    if not (context.watches_loops and is_recursive and is_simple) or context.is_variable_name(
        function.name
    ):
        return []
    site = build.constant(
        "recursion", build.places[function], function.line, tuple(function.parameters)
    )
    arguments: list[Code] = [build.load(CALL), *map(context.load, function.parameters)]
    result = build.bind("_held", build.call(build.attribute(site, "call"), *arguments))
    is_done = build.all_of(
        build.attribute(site, "is_watched"), build.differs(result, build.literal(None))
    )
    return [build.when(is_done, [build.make(ast.Return, build.load("_held"))])]

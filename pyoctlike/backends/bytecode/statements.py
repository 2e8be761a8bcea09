"""The statements of one script or function."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from typing import Any

from pyoctlike.analysis.definitions import OMITTED, OUTSIDE, UNDEFINED
from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.expressions import Expressions
from pyoctlike.backends.bytecode.hot_loops import Watch
from pyoctlike.backends.bytecode.nodes import Code
from pyoctlike.backends.bytecode.program import CALL
from pyoctlike.syntax import tree as t
from pyoctlike.syntax.traversal import cleanup_depth, has_jump, root_name, targets_of, ungrouped

Block = list[ast.stmt]


class Statements:
    def __init__(self, context: Context, definitions: Mapping[t.Function, int]) -> None:
        """`definitions` numbers the functions that a script defines."""
        self.context = context
        self.build = context.builder
        self.expressions = Expressions(context)
        self.assignments = self.expressions.assignments
        self._definitions = definitions
        self._loops = 0

    def block(self, body: t.Block) -> Block:
        made: Block = []
        for statement in body:
            if compile_it := _STATEMENTS.get(type(statement)):
                self._start(statement.line)
                made += compile_it(self, statement)
        return made

    def _start(self, line: int) -> None:
        self.build.move_to(line)
        self.context.temporaries = 0

    def _in_turn(self, steps: list[Code]) -> Block:
        return list(map(self.build.statement, steps))

    # Expressions

    def _evaluate(self, statement: t.Evaluate) -> Block:
        build, node = self.build, statement.expression
        if type(node) is t.Assignment and node.is_increment and statement.echo:
            made = self._answer(self.assignments.as_value(node), echo=True)
        elif isinstance(node, t.Assignment | t.MultipleAssignment):
            made = self._in_turn(self.assignments.steps(node))
            shown = dict.fromkeys(map(root_name, targets_of(node))) if statement.echo else ()
            made += [self._show(name) for name in shown if name]
        else:
            made = self._expression(ungrouped(node), statement.echo)
        if self.context.temporaries and not self._loops:
            # They may hold large arrays.
            names = [build.store(f"_t{at + 1}") for at in range(self.context.temporaries)]
            made.append(build.make(ast.Assign, names, build.literal(None)))
        return made

    def _show(self, name: str) -> ast.stmt:
        build = self.build
        shown = build.call("_show", build.literal(name), self.context.load(name))
        return build.statement(build.noting((None, name), shown))

    def _expression(self, node: t.Expression, echo: bool) -> Block:
        build, context = self.build, self.context
        if type(node) is not t.Name or context.is_surely_function(node):
            return self._answer(self.expressions.indexing.outputs(node, build.literal(0)), echo)
        shown = [self._show(node.name)] if echo else []
        if context.is_surely_set(node):
            return shown
        called = self._answer(build.call(build.function(node.name), nargout=build.literal(0)), echo)
        return [build.when(context.is_unset(context.variable(node)), called, shown)]

    def _answer(self, result: Code, echo: bool) -> Block:
        build, context = self.build, self.context
        if echo:
            result = build.noting((None, "ans"), build.call("_show_answer", result))
        if context.is_open or context.resolved.scope.keeps_ans:
            context.may_be_unset.add("ans")
            result = context.bind("ans", build.call("_answer", result, context.load("ans")))
        return [build.statement(result)]

    def outputs(self, statement: t.Evaluate, count: int) -> Block:
        """The last statement of a text that `eval` asks for outputs."""
        self._start(statement.line)
        given = self.expressions.indexing.outputs(statement.expression, self.build.literal(count))
        return [self.build.make(ast.Return, given)]

    # Branches

    def _branches(self, clauses: list[t.Clause], test_of: Callable[[t.Expression], Code]) -> Block:
        arms = []
        for clause in clauses:
            self.build.move_to(clause.line)
            test = None if clause.test is None else test_of(clause.test)
            arms.append((clause, test, self.block(clause.body)))
        made: Block = []
        for clause, test, body in reversed(arms):
            self.build.move_to(clause.line)
            made = body if test is None else [self.build.when(test, body, made)]
        return made

    def _if(self, statement: t.If) -> Block:
        return self._branches(statement.clauses, lambda test: self.expressions.test(test, True))

    def _switch(self, statement: t.Switch) -> Block:
        build = self.build
        chosen = build.assign(
            "_subject", build.call("_switch", self.expressions.value(statement.subject))
        )

        def matches(label: t.Expression) -> Code:
            code = (
                build.literal(label.value)
                if type(label) is t.String
                else self.expressions.value(label)
            )
            return build.compare(build.load("_subject"), ast.Eq(), code)

        return [chosen, *self._branches(statement.clauses, matches)]

    # Loops

    def _repeated(self, compile_it: Callable[[], Any]) -> Any:
        was_hot, self.context.is_hot = self.context.is_hot, True
        self._loops += 1
        made = compile_it()
        self._loops -= 1
        self.context.is_hot = was_hot
        return made

    def _for(self, loop: t.For) -> Block:
        build, context, values = self.build, self.context, ungrouped(loop.values)
        made: Block = []
        is_plain = type(loop.target) is t.Name and loop.key is None
        watch = self._watch(loop) if is_plain else None
        if loop.key is not None:
            walked = build.call("_fields_of", self.expressions.single(values))
        elif type(values) is t.Range:
            walked = build.call(
                build.attribute(watch.site, "steps") if watch else "_steps",
                *self.expressions.limits(values),
            )
        else:
            walked = build.call(
                build.attribute(watch.site, "columns") if watch else "_columns",
                self.expressions.value(values),
            )
        never_run = context.resolved.flow.never_run.get(loop)
        if never_run and (context.is_open or context.resolved.may_be_seen(never_run)):
            # After a loop that never ran, Octave's variable holds the empty array.
            made.append(build.assign("_walked", walked))
            empty = context.bind(never_run.name, build.attribute(build.load("_walked"), "empty"))
            is_empty = build.has_type(build.load("_walked"), "_NoColumns")
            made.append(build.when(is_empty, [build.statement(empty)]))
            walked = build.first_of(
                build.load("_walked"), build.bind("_walked", build.literal(None))
            )
        if isinstance(loop.target, t.Name) and is_plain and not context.probes:
            context.stored.add(loop.target.name)
            item, first = build.store(build.variable_key(loop.target.name)), []
        else:
            item, first = build.store("_item"), self._loop_targets(loop)
        body = first + self._repeated(lambda: self.block(loop.body))
        build.move_to(loop.line)
        if watch is None:
            return [*made, build.make(ast.For, item, walked, build.suite(body), [])]
        # A run counts as running while it is held, and the array that it walks stays shared.
        return [*made, *watch.for_loop(item, walked, body), watch.release()]

    def _watch(self, loop: t.For | t.While | t.DoUntil) -> Watch | None:
        return (
            Watch(self.context, loop, f"_run{self._loops}") if self.context.watches_loops else None
        )

    def _as_long_as(self, loop: t.While | t.DoUntil, test: Code, body: Block) -> Block:
        if watch := self._watch(loop):
            return watch.while_loop(test, body)
        return [self.build.make(ast.While, test, self.build.suite(body), [])]

    def _loop_targets(self, loop: t.For) -> Block:
        build, made = self.build, []
        for at, target in enumerate(targets_of(loop)):
            item = build.load("_item")
            value = item if loop.key is None else build.item(item, build.literal(at))
            made += self._in_turn(self.assignments.steps_to_store(target, value))
        return made

    def _while(self, loop: t.While) -> Block:
        test = self._repeated(lambda: self.expressions.test(loop.test, True))
        body = self._repeated(lambda: self.block(loop.body))
        self.build.move_to(loop.line)
        return self._as_long_as(loop, test, body)

    def _do(self, loop: t.DoUntil) -> Block:
        build, is_first = self.build, f"_is_first{self._loops}"
        start, started = (build.assign(is_first, build.literal(each)) for each in (True, False))
        body = self._repeated(lambda: self.block(loop.body))
        self._start(loop.test.line)
        goes_on = build.negation(self._repeated(lambda: self.expressions.test(loop.test)))
        test = build.any_of(build.load(is_first), goes_on)
        return [start, *self._as_long_as(loop, test, [started, *body])]

    def _jump(self, statement: t.Jump) -> Block:
        if statement.keyword == "return":
            return self.leave(is_early=True)
        return [self.build.make(ast.Break if statement.keyword == "break" else ast.Continue)]

    def leave(self, is_early: bool = False) -> Block:
        """An open function's caller reads its outputs. Other open code says that it returned."""
        build, context = self.build, self.context
        function, call = context.resolved.scope.function, build.load(CALL)
        if context.is_open or not function:
            return [build.make(ast.Return, build.load("_RETURNED"))] if is_early else []
        if not function.outputs:
            return [build.make(ast.Return)]
        returned = context.resolved.flow.returned
        unsure = {each.name for each in returned if each.flags & (UNDEFINED | OUTSIDE | OMITTED)}
        context.may_be_unset.update(unsure if returned else function.outputs)
        outputs = [context.load(name) for name in function.outputs]
        is_list = build.literal(function.outputs[-1] == "varargout")
        result = build.call("_outputs", call, build.tuple(outputs), is_list)
        if function.outputs[0] != "varargout":
            is_plain = [build.attribute(call, "wants_one")]
            if function.outputs[0] in unsure:
                is_plain.append(build.negation(context.is_unset(outputs[0])))
            result = build.choose(build.all_of(*is_plain), outputs[0], result)
        return [build.make(ast.Return, result)]

    # Errors and declarations

    def _try(self, statement: t.Try) -> Block:
        build, body = self.build, self.block(statement.body)
        name = statement.error_name
        self._start(name.line if name else statement.line)
        caught = build.call("_caught")
        steps = self.assignments.steps_to_store(name, caught) if name else [caught]
        handled = self._in_turn(steps) + self.block(statement.handler)
        build.move_to(statement.line)
        handler = build.make(ast.ExceptHandler, build.load("_Exception"), None, handled)
        return [build.make(ast.Try, build.suite(body), [handler], [], [])]

    def _unwind_protect(self, statement: t.UnwindProtect) -> Block:
        build, body, cleanup = self.build, self.block(statement.body), self.block(statement.cleanup)
        build.move_to(statement.line)
        if not has_jump(statement.cleanup):
            return [build.make(ast.Try, build.suite(body), [], [], build.suite(cleanup))]
        # A jump out of Python's `finally` would drop the error that is on its way.
        flag, again = f"_failed{cleanup_depth(statement)}", build.make(ast.Raise)
        failed = [build.assign(flag, build.literal(True)), again]
        handler = build.make(ast.ExceptHandler, None, None, failed)
        last = build.make(ast.Try, cleanup, [], [], [build.when(build.load(flag), [again])])
        guarded = build.make(ast.Try, build.suite(body), [handler], [], [last])
        return [build.assign(flag, build.literal(False)), guarded]

    def _declare(self, statement: t.Declare) -> Block:
        build, made = self.build, []
        for name, value in statement.names:
            build.variable_key(name)
            function = self.context.resolved.scope.function
            if (
                statement.keyword == "persistent"
                and function
                and name in function.parameters + function.outputs
            ):
                refusal = build.literal(f"can't make function parameter {name} persistent")
                made.append(build.statement(build.call("_fail", refusal)))
            is_new = build.call(f"_declare_{statement.keyword}", build.literal(name))
            first = (
                [] if value is None else [self.context.bind(name, self.expressions.single(value))]
            )
            made.append(build.when(is_new, self._in_turn(first)))
        return made

    def _function(self, statement: t.Function) -> Block:
        if statement not in self._definitions:
            return []
        return self._in_turn(
            [self.build.call("_define", self.build.literal(self._definitions[statement]))]
        )

    def _unsupported(self, statement: t.Unsupported) -> Block:
        return self._in_turn([self.build.call("_unsupported", self.build.literal(statement.what))])


_STATEMENTS: dict[type, Callable[[Statements, Any], Block]] = {
    t.Evaluate: Statements._evaluate,
    t.If: Statements._if,
    t.Switch: Statements._switch,
    t.For: Statements._for,
    t.While: Statements._while,
    t.DoUntil: Statements._do,
    t.Try: Statements._try,
    t.UnwindProtect: Statements._unwind_protect,
    t.Jump: Statements._jump,
    t.Declare: Statements._declare,
    t.Function: Statements._function,
    t.Unsupported: Statements._unsupported,
}

"""Indices, fields and calls, which share their brackets."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from pyoctlike.analysis.inference import may_be_list
from pyoctlike.backends.bytecode.context import Context
from pyoctlike.backends.bytecode.nodes import Code
from pyoctlike.backends.bytecode.program import ARGUMENT
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse
from pyoctlike.syntax.literals import exact_integer
from pyoctlike.syntax.traversal import root_name, root_of, spans_dimension, steps_of, ungrouped
from pyoctlike.values.chains import GOES_ON, IS_ASSIGNED
from pyoctlike.values.end_keyword import NO_ARRAY

if TYPE_CHECKING:
    from pyoctlike.backends.bytecode.expressions import Expressions

_READS = {1: "_element", 2: "_element_at"}


class Indexing:
    def __init__(self, context: Context, expressions: Expressions) -> None:
        self._context = context
        self._build = context.builder
        self._expressions = expressions
        # What gives the array of each index again, for an `end`; and whether it is surely one.
        self.arrays: dict[t.Index, tuple[Code, bool]] = {}
        # The steps of the chains that are assigned to one variable.
        self.assigned: set[t.Expression] = set()

    def end(self, node: t.End) -> Code:
        """It belongs to the innermost index of anything but a function."""
        build = self._build
        code = build.call("_fail", build.literal(NO_ARRAY))
        for owner, position in reversed(self._context.resolved.enclosing(node)):
            if owner in self.arrays:
                array, is_sure = self.arrays[owner]
                place = build.literal(position), build.literal(len(owner.arguments))
                extent = build.call("_extent", array, *place)
                code = (
                    extent if is_sure else build.choose(self._context.is_unset(array), code, extent)
                )
        return code

    def subscripts(self, node: t.Index) -> list[Code]:
        """`:` and `a:b` are slices."""
        codes: list[Code] = []
        for argument in map(ungrouped, node.arguments):
            if argument in self._context.evaluated:
                codes.append(self._context.evaluated[argument])
            elif type(argument) is t.Colon:
                codes.append(self._build.make(ast.Slice))
            elif type(argument) is t.Range and argument.step is None:
                codes.append(self._build.make(ast.Slice, *self._expressions.limits(argument)))
            else:
                codes.append(self._expressions.value(argument))
        return codes

    def key(self, subscripts: list[Code]) -> Code:
        return subscripts[0] if len(subscripts) == 1 else self._build.tuple(subscripts)

    def _arguments(self, node: t.Index) -> list[Code]:
        codes = [self._expressions.value(each) for each in node.arguments]
        callee = self._context.resolved.callee(node)
        if callee and "format" in callee.traits:
            for at, digits in enumerate(map(exact_integer, node.arguments)):
                if digits and 2**53 < abs(digits) < 2**64:
                    codes[at] = self._build.constant(
                        "integer", "int64" if digits < 2**63 else "uint64", digits
                    )
        if callee and "naming" in callee.traits and list(map(type, node.arguments)) == [t.Name]:
            name: Any = node.arguments[0]
            if self._context.is_variable_name(name.name) or not self._context.resolved.callee(name):
                codes.append(self._build.constant("text", name.name, False))
        return codes

    # What is indexed

    def _source(self, node: t.Index) -> tuple[Code, Code | None]:
        """What `node` indexes, and what must then be evaluated to let go of it."""
        context, base = self._context, node.base
        if type(base) is t.Name and not context.is_surely_function(base):
            variable = context.variable(base)
            self.arrays[node] = variable, context.is_surely_set(base) or node.braces
            return self._expressions.observed(base, variable), None
        code = self._base_of(node)
        if node not in context.resolved.measured:
            return code, None
        if self._is_path_of_fields(base):
            is_field = type(base) is t.Field and base not in context.evaluated
            again = self.field(base, IS_ASSIGNED) if is_field else self._expressions.value(base)  # type: ignore[arg-type]
            self.arrays[node] = again, True
            return code, None
        # A temporary that kept the array would make the next write copy it.
        name = context.temporary()
        self.arrays[node] = self._build.load(name), True
        return self._build.bind(name, code), self._build.bind(name, self._build.literal(None))

    def _base_of(self, node: t.Index | t.Field) -> Code:
        """What a step applies to. An object may put off its own steps until it has this one too."""
        base, expressions = node.base, self._expressions
        if base in self._context.evaluated:
            return expressions.value(base)
        if type(base) is t.Name:
            return expressions.observed(base, expressions.named(base, type(node) is t.Field))
        if type(base) is t.Field:
            return expressions.observed(base, self.field(base, GOES_ON))
        if type(base) is t.Index:
            return expressions.observed(base, self.index(base, use=GOES_ON))
        return expressions.value(base)

    def _use(self, node: t.Expression, use: int) -> list[Code]:
        """The last argument of a read: see `values.chains`."""
        use |= IS_ASSIGNED * (node in self.assigned)
        return [self._build.literal(use)] if use else []

    def _noted(self, node: t.Index, code: Code) -> Code:
        """Keeps the arguments' names with a call, for `inputname`."""
        builtin = self._context.resolved.builtin(node)
        callee = self._context.resolved.callee(node)
        is_droppable = node in self._context.resolved.droppable
        is_plain = callee and builtin and "quoting" not in callee.traits
        if is_plain or not (node.arguments or is_droppable):
            return code
        is_variable = type(node.base) is t.Name and self._context.resolved.is_variable(node.base)
        is_constructor = type(node.base) is t.Superclass and not node.base.name
        texts = [
            each.name if type(each) is t.Name else None if is_variable else unparse(each)
            for each in node.arguments[builtin == "feval" or is_constructor :]
        ]
        first = "." if type(node.base) is t.Field else None
        return self._build.noting((ARGUMENT if is_droppable else first, *texts), code)

    def _is_path_of_fields(self, node: t.Expression) -> bool:
        """Whether it can be read twice."""
        root = root_of(node)
        is_variable = type(root) is t.Name and self._context.resolved.is_variable(root)
        return is_variable and all(type(getattr(each, "name", 0)) is str for each in steps_of(node))

    def _callee(self, name: t.Name, indexer: Code | None = None, entry: str = "") -> Code:
        """The function that a name means, unless it proves to be a variable."""
        build, context = self._build, self._context
        function = build.function(name.name)
        function = build.attribute(function, entry) if entry else function
        if context.is_surely_function(name):
            return function
        variable = context.variable(name)
        otherwise = build.call("_bound", indexer, variable) if indexer else None
        return build.choose(
            context.is_unset(variable), function, otherwise or build.call("_boxed", variable)
        )

    def _is_likely_call(self, node: t.Index) -> bool:
        """Either spelling is right for functions and variables alike; each is quicker for one."""
        context, base = self._context, node.base
        if node.braces or type(base) is not t.Name:
            return False
        if context.is_surely_function(base):
            return True
        if context.is_variable_name(base.name) and not context.resolved.callee(base):
            return False
        self._source(node)
        return bool(context.resolved.callee(base)) or not any(map(spans_dimension, node.arguments))

    # Values

    def index(self, node: t.Index, is_used_at_once: bool = False, use: int = 0) -> Code:
        if self._is_likely_call(node):
            return self._call(node)
        build = self._build
        source, release = self._source(node)
        subscripts = self.subscripts(node)
        if node.braces:
            is_plain = len(subscripts) == 1 and type(subscripts[0]) is not ast.Slice
            helper = "_content" if is_plain else "_contents"
            code = build.call(helper, source, self.key(subscripts), *self._use(node, use))
        elif use:
            code = build.call("_part", source, build.tuple(subscripts), *self._use(node, use))
        else:
            # A temporary may hold on to a view, and a write to its source would then copy it all.
            may_view = (
                type(node.base) is t.Name
                and root_name(node) not in self._context.resolved.scope.written
            )
            code = self._elements(source, subscripts, build.literal(is_used_at_once and may_view))
            code = self._noted(node, code)
        code = build.naming(root_name(node), code)
        return code if release is None else build.first_of(code, release)

    def _elements(self, source: Code, subscripts: list[Code], may_view: Code) -> Code:
        build = self._build
        kinds = [
            "number"
            if type(each) is not ast.Slice
            else "range"
            if getattr(each, "lower", 0)
            else "all"
            for each in subscripts
        ]
        if not kinds:
            return build.call("_whole", source)
        if set(kinds) == {"number"}:
            if len(kinds) in _READS:
                return build.call(_READS[len(kinds)], source, *subscripts)
            return build.call("_element_in", source, build.tuple(subscripts))
        if kinds == ["number", "all"]:
            return build.call("_row_of", source, subscripts[0], may_view)
        if kinds == ["all", "number"]:
            return build.call("_column_of", source, subscripts[1], may_view)
        return build.call("_block", source, self.key(subscripts), may_view)

    def _call(self, node: t.Index) -> Code:
        build, name = self._build, node.base
        assert type(name) is t.Name
        count, builtin = len(node.arguments), self._context.resolved.builtin(node)
        if builtin in ("int64", "uint64") and count == 1:
            if (digits := exact_integer(node.arguments[0])) is not None:
                return self.direct_call(
                    self._callee(name), [build.constant("integer", builtin, digits)]
                )
        arguments = self._arguments(node)
        count = len(arguments)
        droppable = self._context.resolved.droppable
        if any(may_be_list(each) or ungrouped(each) in droppable for each in node.arguments):
            helper = f"_spreading{count}" if count < 3 else "_spreading"
            code = build.call(helper, self._callee(name), *arguments)
        elif count in _READS and not builtin:
            code = build.call(
                self._callee(name, build.load(_READS[count]), f"_call{count}"), *arguments
            )
        else:
            code = self.direct_call(self._callee(name), arguments)
        code = self._noted(node, code)
        return (
            code
            if builtin or self._context.is_surely_function(name)
            else build.naming(name.name, code)
        )

    def direct_call(self, function: Code, arguments: list[Code]) -> Code:
        """For one output; see `values.calls.set_direct_calls`."""
        entry = f"_call{len(arguments)}" if len(arguments) < 3 else "_call"
        return self._build.call(self._build.attribute(function, entry), *arguments)

    def _name_of(self, node: t.Field) -> Code:
        if isinstance(node.name, str):
            return self._build.literal(node.name)
        return self._build.call("_field_name", self._expressions.single(node.name))

    def step_of(self, node: t.Index | t.Field) -> tuple[str, list[Code]]:
        """The bracket of one step of a target, and its subscripts or its field's name."""
        if isinstance(node, t.Field):
            return ".", [self._name_of(node)]
        return "{" if node.braces else "(", self.subscripts(node)

    def field(self, node: t.Field, use: int = 0) -> Code:
        build, base = self._build, node.base
        if type(base) is t.Index and not base.braces and len(base.arguments) == 1:
            is_plain = not isinstance(ungrouped(base.arguments[0]), t.Colon | t.Range)
            if is_plain and not self._context.probes and not self._is_likely_call(base):
                source, release = self._source(base)
                code = build.call(
                    "_record_field",
                    source,
                    *self.subscripts(base),
                    self._name_of(node),
                    *self._use(node, use),
                )
                code = build.naming(root_name(node), code)
                return code if release is None else build.first_of(code, release)
        return build.call("_field", self._base_of(node), self._name_of(node), *self._use(node, use))

    def outputs(self, node: t.Expression, count: Code, may_be_none: bool = False) -> Code:
        """`node`, asked for `count` outputs: None, one value, or a tuple of several.

        A `count` that `may_be_none` leaves it to the function. What is no call gives its values.
        """
        build, context, node = self._build, self._context, ungrouped(node)

        def ask(function: Code, *arguments: Code) -> Code:
            if may_be_none:
                return build.call("_ask", function, count, *arguments)
            return build.call(function, *arguments, nargout=count)

        if type(node) is t.Name and context.is_surely_function(node):
            return ask(build.function(node.name))
        if type(node) is t.Name and not context.is_surely_set(node):
            variable = context.variable(node)
            return build.choose(
                context.is_unset(variable), ask(build.function(node.name)), variable
            )
        if type(node) is t.Field and node not in context.evaluated:
            code = build.call(
                "_select", self._base_of(node), build.literal("."), self._name_of(node), count
            )
            return self._expressions.observed(node, code)
        if type(node) is not t.Index:
            return self._expressions.value(node)
        if node.braces:
            source, release = self._source(node)
            code = build.call(
                "_select", source, build.literal("{"), self.key(self.subscripts(node)), count
            )
        elif self._is_likely_call(node):
            assert type(node.base) is t.Name
            if context.resolved.builtin(node) in ("int64", "uint64"):
                return self._call(node)
            code, release = ask(self._callee(node.base), *self._arguments(node)), None
        else:
            source, release = self._source(node)
            code = ask(build.call("_boxed", source), *self._arguments(node))
        code = code if node.braces else self._noted(node, code)
        if not context.resolved.callee(node):
            code = build.naming(root_name(node), code)
        return code if release is None else build.first_of(code, release)

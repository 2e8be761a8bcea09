"""What only all the files of a program can tell. Functions of one name count as one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.analysis.definitions import UNDEFINED
from pyoctlike.analysis.flow import Flow
from pyoctlike.analysis.inference import may_be_list
from pyoctlike.analysis.scope import Scope, nested_functions
from pyoctlike.backends.readable.classes import declared_methods, methods_of, properties_of
from pyoctlike.backends.readable.diagonals import Diagonals, may_hold_diagonal
from pyoctlike.backends.readable.spread import FunctionHandles, Scopes, file_stem, with_evaluated
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import (
    Node,
    called_name,
    loops_and_functions,
    root_name,
    steps_of,
    targets_of,
)

# Of a function that keeps or shares variables, beside the effects of the library's records.
STATEFUL = "stateful"
_CALLS_HANDLES = "handles"
_WITH_EFFECTS = {t.Declare, t.Evaluate, t.Assignment, t.MultipleAssignment, t.For, t.Try, t.Name}
_ON_VARIABLES = frozenset({"workspace", "unlinks", "inspects"})


def names_in(nodes: Iterable[Node]) -> Iterator[str]:
    """All that may name a function or a script there, since a text can too."""
    for node in nodes:
        if isinstance(node, t.Name | t.FunctionHandle):
            yield node.name
        elif type(node) is t.String:
            yield file_stem(node.value)


def declared_global(nodes: Iterable[Node]) -> set[str]:
    declarations = (node for node in nodes if type(node) is t.Declare and node.keyword == "global")
    return {name for each in declarations for name, _ in each.names}


class Facts:
    def __init__(
        self,
        files: Iterable[tuple[str, t.File]],
        folders: Mapping[str, Sequence[str]] | None = None,
        data: Sequence[Path] = (),
    ) -> None:
        """Each file comes with its name. `folders` has the method files of each `@class`.

        `data` are the other files that lie with them.
        """
        self._data = data
        self._files = list(files)
        self._read_classes(folders or {})
        self._scripts = [each for each in self._files if not each[1].is_function_file]
        self._functions: dict[str, list[t.Function]] = defaultdict(list)
        self._nodes: dict[str, list[Node]] = defaultdict(list)
        for stem, file in self._files:
            functions = [x for x in loops_and_functions(file) if type(x) is t.Function]
            if file.classdef:
                functions += methods_of(file.classdef)
            elif file.is_function_file:
                functions[0].name = stem.rpartition(".")[2] or functions[0].name
            else:
                self._nodes[stem] += with_evaluated(walk(file))
            for function in functions:
                self._functions[function.name].append(function)
                self._nodes[function.name] += with_evaluated(walk(function))
        self._mentions = {name: set(names_in(nodes)) for name, nodes in self._nodes.items()}
        mentioned = set[str]().union(*self._mentions.values())
        # A package may bring classes of its own.
        self.has_objects = bool(folders or self.classes) or not mentioned.isdisjoint(
            {"containers", "pkg"}
        )
        if not mentioned.isdisjoint({"containers", "inputParser"}):
            hidden = ((name, builtin_callee(name)) for name in self._functions)
            self.dispatched.update(name for name, x in hidden if x and "method" in x.traits)
        self._scopes = Scopes(self._scripts, self._functions)
        self.handles = FunctionHandles(self._scopes)
        self._effects = self._spread_effects()

    def _read_classes(self, folders: Mapping[str, Sequence[str]]) -> None:
        """A class goes by its file's name, with those of its packages before it."""
        defined = [(name, file.classdef) for name, file in self._files if file.classdef]
        self.classes = {name for name, _ in defined}
        own = {k: {x.name for x in methods_of(v)} for k, v in defined}
        for name, node in defined:
            own[name].update(each.name for each in declared_methods(node))
        for name, stems in folders.items():
            own.setdefault(name, set()).update(stems)
        own = {k: {x for x in v if "." not in x} - {k.rpartition(".")[2]} for k, v in own.items()}
        # Those that a dot can call.
        self.methods = set[str]().union(*(own[name] for name in self.classes))
        # The names of which only a call's arguments can tell which function they mean.
        self.dispatched = set[str]().union(*own.values())
        self._properties = {each.name for _, node in defined for each in properties_of(node)}

    @cached_property
    def fields(self) -> set[str]:
        """All that may name a property or a struct's field."""
        steps = (
            x for node in self._all_nodes() for each in targets_of(node) for x in steps_of(each)
        )
        written = {x.name for x in steps if type(x) is t.Field and isinstance(x.name, str)}
        texts = {node.value for node in self._all_nodes() if type(node) is t.String}
        # A `subsref` can tell `x.name` from `x.name()`.
        methods = self.methods if "subsref" in self.dispatched else ()
        return self._properties.union(written, texts, methods)

    def _spread_effects(self) -> dict[str, set[str]]:
        effects: dict[str, set[str]] = {}
        for name, nodes in self._nodes.items():
            library = filter(None, map(builtin_callee, self._mentions[name]))
            effects[name] = {effect for callee in library for effect in callee.effects}
            telling = (node for node in nodes if type(node) in _WITH_EFFECTS)
            effects[name].update(filter(None, (self._effect_of(node, name) for node in telling)))
        for function in (each for named in self._functions.values() for each in named):
            for nested in nested_functions(function.body):
                effects[nested.name].add(STATEFUL)
        is_changing = True
        while is_changing:
            is_changing = False
            for name, own in effects.items():
                count = len(own)
                own.update(*(effects[each] for each in self._mentions[name] & effects.keys()))
                is_changing |= len(own) > count
        return effects

    def _effect_of(self, node: Node, scope: str) -> str:
        if type(node) is t.Declare:
            return STATEFUL
        if type(node) is t.Evaluate and node.echo:
            return "outside"
        if self.has_objects and type(node) is not t.Name and scope in self._functions:
            # A write into a parameter reaches the caller's own map or handle object.
            written = {root_name(each) for each in targets_of(node) if type(each) is not t.Name}
            if any(written.intersection(each.parameters) for each in self._functions[scope]):
                return STATEFUL
        is_use = type(node) is t.Name and self.handles.may_be(node, scope)
        return _CALLS_HANDLES if is_use else ""

    def effects_of(self, name: str) -> set[str] | None:
        """Those of one of the program's functions, and of all that it may call."""
        own = self._effects.get(name)
        return own | self.effects_of_handles if own and _CALLS_HANDLES in own else own

    def completed(self, name: str, callee: Callee | None) -> Callee | None:
        """`callee`, with what it may do to the variables of those that call it."""
        if callee and callee.origin != "builtin" and "caller" in self._effects.get(name, ()):
            return callee._replace(effects=callee.effects | _ON_VARIABLES)
        return callee

    def _all_nodes(self) -> Iterator[Node]:
        return (node for nodes in self._nodes.values() for node in nodes)

    @cached_property
    def handles_reach_variables(self) -> bool:
        reaching = {name for name, effects in self._effects.items() if "caller" in effects}
        if not reaching:
            return False
        if any(map(self._calls_a_built_name, self._all_nodes())):
            return True
        kinds = (t.FunctionHandle, t.AnonymousFunction, t.String)
        parts = (part for node in self._all_nodes() if type(node) in kinds for part in walk(node))
        return any(name in reaching | {"assignin", "evalin"} for name in names_in(parts))

    @staticmethod
    def _calls_a_built_name(node: Node) -> bool:
        """Whether it gives `feval`, `str2func` or the like a text that the run puts together."""
        name = called_name(node) if type(node) is t.Index else None
        callee = name and builtin_callee(name.name)
        if type(node) is not t.Index or not callee or not node.arguments:
            return False
        is_literal = isinstance(
            node.arguments[0], t.String | t.FunctionHandle | t.AnonymousFunction
        )
        return not is_literal and ("calls" in callee.effects or "handle" in callee.traits)

    @cached_property
    def effects_of_handles(self) -> set[str]:
        kinds = (t.FunctionHandle, t.AnonymousFunction)
        parts = (part for node in self._all_nodes() if type(node) in kinds for part in walk(node))
        names = set(names_in(parts))
        texts = (node for node in self._all_nodes() if type(node) is t.String)
        names.update(self._functions.keys() & names_in(texts))
        library = (callee.effects for name in names if (callee := builtin_callee(name)))
        return set[str]().union(*library, *(self._effects.get(name, ()) for name in names))

    @cached_property
    def _fewest_given(self) -> dict[str, int]:
        fewest: dict[str, int] = {}
        bases: set[Node] = set()
        for node in self._all_nodes():
            if type(node) is t.Index and type(node.base) is t.Name:
                bases.add(node.base)
                name, count = node.base.name, sum(not may_be_list(x) for x in node.arguments)
            elif type(node) is t.Name and node not in bases:
                name, count = node.name, 0
            else:
                continue
            fewest[name] = min(count, fewest.get(name, count))
        return fewest

    def may_omit(self, function: t.Function, parameter: str) -> bool:
        """Whether some call in the program leaves the parameter out."""
        given = self._fewest_given.get(function.name, len(function.parameters))
        return parameter in function.parameters[given:]

    @cached_property
    def _handles_given(self) -> set[tuple[str, int]]:
        kinds = (t.FunctionHandle, t.AnonymousFunction)
        given: set[tuple[str, int]] = set()
        for nodes in self._nodes.values():
            made = (x for x in nodes if type(x) is t.Assignment and type(x.value) in kinds)
            handles = {each.target.name for each in made if type(each.target) is t.Name}
            for node in nodes:
                if type(node) is t.Index and type(node.base) is t.Name:
                    for at, each in enumerate(node.arguments):
                        if type(each) in kinds or (type(each) is t.Name and each.name in handles):
                            given.add((node.base.name, at))
        return given

    def is_given_a_handle(self, function: t.Function, parameter: str) -> bool:
        places = (at for at, each in enumerate(function.parameters) if each == parameter)
        return any((function.name, at) in self._handles_given for at in places)

    def sees_dropped_outputs(self, name: str | None) -> bool:
        """Whether `[~, b] = name()` may act otherwise than `[a, b] = name()`. None is a handle."""
        if name not in self._functions:
            return any("isargout" in each for each in self._mentions.values())
        return any(
            "isargout" in self._mentions[each.name] or _may_leave_unset(each)
            for each in self._functions[name or ""]
        )

    @cached_property
    def diagonals(self) -> Diagonals:
        return Diagonals(self._scopes, self.handles, cache(self._may_hold_diagonal))

    def _may_hold_diagonal(self, name: str) -> bool:
        names = (own := name.rpartition("/")[2], f"{own}.mat")
        files = [each for each in self._data if each.name in names]
        return not files or any(map(may_hold_diagonal, files))


def _may_leave_unset(function: t.Function) -> bool:
    returned = Flow(Scope(function.body, function, Surroundings())).returned
    return any(each.flags & UNDEFINED for each in returned)

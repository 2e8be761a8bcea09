"""Compiled functions, named and anonymous, behind Octave's calling convention."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from itertools import takewhile
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from pyoctlike.backends.bytecode.program import Definition
from pyoctlike.runtime.frame_workspace import HAS_HIDDEN_FUNCTIONS, Hidden
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.workspace import Held, OpenWorkspace, Variables, is_set, workspaces
from pyoctlike.values import Anonymous, Cell, End, OctaveError, Unset, Value, elements, take, wrap
from pyoctlike.values.base import kept, set_class
from pyoctlike.values.calls import (
    DIRECT,
    Call,
    CallDepth,
    CallForAll,
    Persistents,
    counted_call,
    no_value,
    prepare,
    too_deep,
    too_many,
)
from pyoctlike.values.end_keyword import defer, resolve_all
from pyoctlike.values.names import parameter_names, python_name
from pyoctlike.values.scalar import bare

Body = Callable[..., Any]


class Returned(SystemExit):
    """`return` in a text that `eval` runs, or in a written script, which Python may be running."""


def outputs(call: Call, declared: Sequence[Any], ends_in_list: bool) -> Any:
    """What a function's body gives: one value or None, or a tuple if several are asked for."""
    if ends_in_list:
        *declared, rest = declared
        if is_set(rest) and not isinstance(rest, Cell):
            raise OctaveError("varargout must be a cell array object")
        declared += map(bare, elements(rest) if is_set(rest) else ())
    if call.nargout > 1 or call.wants_all:
        return tuple(declared)
    if declared and type(declared[0]) is not Unset:
        return declared[0]
    # The frame between is the function's own.
    return no_value(sys._getframe(2)) if call.wants_one else None


class _Entries:
    """The ways into a body whose first parameter is a `Call`; see `set_direct_calls`."""

    __slots__ = ()
    _body: Body
    _name: str
    _parameters: tuple[str, ...]

    def _fitted(self, arguments: Sequence[Held]) -> Sequence[Held]:
        parameters = self._parameters
        if parameters[-1:] == ("varargin",):
            count = len(parameters) - 1
            missing = map(Unset, parameters[len(arguments) : count])
            return [*arguments[:count], *missing, Cell(arguments[count:])]
        if len(arguments) > len(parameters):
            raise too_many(self._name, "inputs")
        return arguments

    def _for_one_output(self, *arguments: Held) -> Held:
        return self._body(counted_call(len(arguments), 1), *self._fitted(arguments))

    def _direct_entries(self) -> list[Body]:
        """For any number of arguments, then for none, one and two."""
        most = -1 if "varargin" in self._parameters else len(self._parameters)
        general = self._for_one_output
        exact = [MethodType(self._body, each) for each in _FOR_ONE_OUTPUT[: most + 1]]
        return [general, *exact, *[general] * (3 - len(exact))]

    def _for_any_outputs(self, arguments: Sequence[object], nargout: int | None) -> Any:
        given = prepare(arguments, float)
        call, fitted = counted_call(len(given), nargout), self._fitted(given)
        depth = state_of(CallDepth)
        if depth.room == depth.limit:
            result = depth.with_room(self._body, call, *fitted)
        else:
            result = self._body(call, *fitted)
        if result is None and not nargout:
            return None
        result = take(1 if nargout is None else nargout, result)
        # The caller may write into what it gets.
        return tuple(map(kept, result)) if type(result) is tuple else kept(result)


_FOR_ONE_OUTPUT = [counted_call(count, 1) for count in range(3)]


class Enclosure(NamedTuple):
    """What a nested function has of one call of its parent: shared variables, and its siblings."""

    stores: dict[str, Variables]
    functions: Variables
    # The workspace that has declared each of them global or persistent.
    declarers: dict[str, OpenWorkspace]


class CompiledFunction(_Entries):
    is_users_function = True
    _call: Body
    _call0: Body
    _call1: Body
    _call2: Body

    def __init__(
        self,
        definition: Definition,
        definitions: Sequence[Definition],
        names: Variables,
        enclosure: Enclosure | None = None,
    ) -> None:
        """`names` are the globals of its file, and `definitions` all the functions there."""
        assert definition.code
        self._describe(definition, definition.code.co_filename, enclosure)
        self._definition, self._definitions, self._names = definition, definitions, names
        self._code = definition.code
        if definition.is_open:
            self._keys = parameter_names(list(self.parameters))
            self._body = self._run_open
        else:
            self._body = _with_markers(definition.code, names, self.parameters)
        entries: list[Body] = self._direct_entries() if self.outputs else [self._refuse] * 4
        self._call, self._call0, self._call1, self._call2 = entries

    def _describe(self, definition: Definition, file: str, enclosure: Enclosure | None) -> None:
        self.octave_name = self._name = definition.name
        self.parameters = self._parameters = definition.parameters
        self.outputs, self.file = definition.outputs, file
        self._most_outputs = float("inf") if "varargout" in self.outputs else len(self.outputs)
        self._enclosure, self.is_nested = enclosure, enclosure is not None

    def _refuse(self, *arguments: object) -> Any:
        raise too_many(self._name, "outputs")

    def __call__(self, *arguments: object, nargout: int | None = None) -> Any:
        if End in map(type, arguments):
            return defer(self, arguments)
        if nargout and nargout > self._most_outputs:
            self._refuse()
        return self._for_any_outputs(arguments, nargout)

    def every_output(self, arguments: Sequence[Held], nargout: int) -> list[Value]:
        """All that it gives, which may be more or fewer than `nargout`."""
        if nargout > self._most_outputs:
            self._refuse()
        given = self._body(CallForAll(len(arguments), nargout), *self._fitted(prepare(arguments)))
        declared = given if "varargout" in self.outputs else (given or ())[: max(nargout, 1)]
        return [kept(wrap(each)) for each in takewhile(is_set, declared)]

    def initialize(self, instance: Value, arguments: Sequence[object]) -> Held:
        """Runs a constructor, whose object is a first parameter that `nargin` does not count."""
        given = prepare(arguments, float)
        return self._body(counted_call(len(given), 1), *self._fitted([instance, *given]))

    def _run_open(self, call: Call, *arguments: Held) -> Any:
        definition, depth, everywhere = self._definition, state_of(CallDepth), workspaces()
        persistents: Variables = state_of(Persistents).of(self.file, self._name, dict)
        workspace = OpenWorkspace(self._name, call, persistents)
        table = workspace.table
        table["__builtins__"] = self._names
        table.update(zip(self._keys, arguments))  # noqa: B905 (there may be fewer arguments)
        if "varargout" in self.outputs:
            table["varargout"] = Cell()
        before = everywhere.switch_to(workspace)
        depth.room -= 1
        try:
            if depth.room < 0:
                too_deep()
            if definition.nested or self._enclosure:
                self._enclose(workspace)
            try:  # noqa: SIM105 (`suppress` would cost each call a microsecond)
                FunctionType(self._code, table)()
            except Returned:
                pass
            declared = [table.get(python_name(name), _NO_VALUE) for name in self.outputs]
        finally:
            depth.room += 1
            everywhere.switch_to(before)
            if everywhere.debugs_errors:
                remains = workspace.remains()  # noqa: F841 (the debugger reads it in a traceback)
            workspace.close()
        return outputs(call, declared, "varargout" in self.outputs)

    def _enclose(self, workspace: OpenWorkspace) -> None:
        outer, own = self._enclosure or Enclosure({}, {}, {}), {*self.parameters, *self.outputs}
        stores = {name: store for name, store in outer.stores.items() if name not in own}
        new_store: Variables = {}
        for name in self._definition.shared:
            if keyword := self._definition.declared.get(name):
                # The declaration will link it.
                assert workspace.persistents is not None
                stores[name] = (
                    workspaces().globals if keyword == "global" else workspace.persistents
                )
            else:
                workspace.link(name, stores.setdefault(name, new_store), Unset(name))
        workspace.declarers = {k: x for k, x in outer.declarers.items() if k in stores}
        declared = dict.fromkeys(self._definition.declared, workspace)
        inner = Enclosure(stores, dict(outer.functions), {**workspace.declarers, **declared})
        for nested in map(self._definitions.__getitem__, self._definition.nested):
            function = CompiledFunction(nested, self._definitions, self._names, inner)
            inner.functions[f"@{nested.name}"] = function
        workspace.table.update(inner.functions)


class DeferredFunction(CompiledFunction):
    """One that is compiled when its code is first wanted, and is an ordinary one from then on."""

    def __init__(
        self,
        signature: Definition,
        definitions: Sequence[Definition],
        names: Variables,
        file: str,
        compile_it: Callable[[], Definition],
    ) -> None:
        self._describe(signature, file, None)
        self._definitions, self._names, self._compile = definitions, names, compile_it

    def __getattr__(self, name: str) -> Any:
        if name not in ("_body", "_call", "_call0", "_call1", "_call2", "_definition"):
            raise AttributeError(name=name, obj=self)
        CompiledFunction.__init__(self, self._compile(), self._definitions, self._names)
        set_class(self, CompiledFunction)
        return getattr(self, name)


_NO_VALUE = Unset("the output")


def _with_markers(code: CodeType, names: Variables, parameters: Sequence[str]) -> Body:
    return FunctionType(code, names, None, tuple(map(Unset, parameters)))


class CompiledAnonymous(Anonymous, _Entries):  # type: ignore[misc]
    __slots__ = ("_body", "_call0", "_call1", "_call2")
    _name = "@<anonymous>"

    def __init__(self, body: Body, parameters: tuple[str, ...], source: str) -> None:
        self._function = self._body = body
        self._parameters, self._source = parameters, source
        # Its own methods would make a cycle, and what it captures would outlive it.
        most = -1 if "varargin" in parameters else len(parameters)
        self._call0, self._call1, self._call2 = (  # type: ignore[method-assign, assignment]
            MethodType(body, each) if count <= most else _Fitting(body, parameters)._for_one_output
            for count, each in enumerate(_FOR_ONE_OUTPUT)
        )

    def __call__(self, *arguments: object, nargout: int | None = None) -> Any:
        if End in map(type, arguments):
            return self(*resolve_all(arguments, 1), nargout=nargout)
        return self._for_any_outputs(arguments, nargout)

    def _call(self, *arguments: Any) -> Any:
        if DIRECT.issuperset(map(type, arguments)):
            return self._for_one_output(*arguments)
        return bare(self(*arguments, nargout=1))

    def _captured_variables(self) -> Variables:
        own: Variables = self._body.__globals__
        return {key: value for key, value in own.items() if key[0] != "@" and key != "__builtins__"}


class _Fitting(_Entries):
    __slots__ = ("_body", "_parameters")
    _name = CompiledAnonymous._name

    def __init__(self, body: Body, parameters: tuple[str, ...]) -> None:
        self._body, self._parameters = body, parameters


def anonymous_maker(
    names: Variables,
    code: CodeType,
    parameters: tuple[str, ...],
    keys: tuple[str, ...],
    source: str,
) -> Callable[..., CompiledAnonymous]:
    """What evaluates `@(...) ...`, given the values that `keys` have at that moment."""
    markers = tuple(map(Unset, parameters))

    def make(*values: object) -> CompiledAnonymous:
        captured = {key: each for key, each in zip(keys, values, strict=True) if is_set(each)}
        if HAS_HIDDEN_FUNCTIONS in names:
            hidden = (names[key] for key in code.co_names if type(names.get(key)) is Hidden)
            found = ((python_name(each.octave_name), each._captured()) for each in hidden)
            captured.update((key, each) for key, each in found if not hasattr(each, "octave_name"))
        captured["__builtins__"] = names
        return CompiledAnonymous(FunctionType(code, captured, None, markers), parameters, source)

    return make

"""Parsing a function's arguments."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pyoctlike.library.arguments.reading import is_empty, text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.runtime.classes.library import LibraryClass, record_of_one
from pyoctlike.runtime.classes.members import as_function
from pyoctlike.runtime.failures import catchable
from pyoctlike.runtime.functions import require
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import (
    FALSE,
    TRUE,
    Cell,
    Handle,
    Instance,
    Object,
    OctaveError,
    Struct,
    Text,
    Value,
    handle_source,
    stored,
)

_SETTINGS = {
    "CaseSensitive": FALSE,
    "FunctionName": Text(""),
    "KeepUnmatched": FALSE,
    "PartialMatching": TRUE,
    "StructExpand": TRUE,
}
_FINDINGS = {"Parameters": Cell(), "Results": Struct(), "Unmatched": Struct()}
_FINDINGS["UsingDefaults"] = Cell()
# Where an object's record has its declarations. No property can have such a name.
_DECLARED = "@declared"
_KINDS = ("Required", "Optional", "Parameter", "Switch")


@dataclass(frozen=True)
class _Declared:
    name: str
    kind: str
    default: Value
    validator: Value | None

    def accepts(self, value: Value) -> bool:
        """A validator refuses by an error, or by a verdict that is false throughout."""
        if not isinstance(self.validator, Handle):
            return True
        try:
            verdict = self.validator(value, nargout=0)
            return verdict is None or not require("not")(verdict)
        except OctaveError as error:
            catchable(error)
            return False


class _Declarations(Object):
    __slots__ = ("listed",)

    def __init__(self) -> None:
        self.listed: list[_Declared] = []


class InputParserClass(LibraryClass):
    def __init__(self) -> None:
        methods = (addRequired, addOptional, addParameter, addSwitch, parse)
        super().__init__(
            "inputParser",
            {
                k: {"SetAccess": "protected"} if k in _FINDINGS else {}
                for k in (*_SETTINGS, *_FINDINGS)
            },
            {each.octave_name: each for each in methods} | {"addParamValue": addParameter},
        )
        for name, default in (_SETTINGS | _FINDINGS).items():
            self.properties[name].default = default
        self.properties["Parameters"].getter = as_function(lambda x: Cell(_Parser(x, "").names()))

    def initialize(self, instance: Instance, *arguments: object) -> Instance:
        instance.array.item()[_DECLARED] = _Declarations()
        return instance

    def text(self, instance: Instance) -> str:
        record = instance.array.item()
        lines = [f'   FunctionName    : "{record["FunctionName"]}"\n']
        flags = (name for name in _SETTINGS if name != "FunctionName")
        lines += [f"   {name:16}: {str(bool(record[name])).lower()}\n" for name in flags]
        return (
            f"inputParser object with properties:\n\n{''.join(lines)}\n"
            f"Defined parameters:\n\n   {{{', '.join(_Parser(instance, 'disp').names())}}}\n"
        )


class _Parser:
    """One call of a method."""

    def __init__(self, instance: Value, method: str) -> None:
        self._record = record_of_one(instance, "inputParser", method)
        declarations: Any = self._record[_DECLARED]
        self._declared: list[_Declared] = declarations.listed
        self._results: dict[str, Value] = {}
        self._unmatched: dict[str, Value] = {}

    def names(self) -> list[str]:
        return sorted(each.name for each in self._declared)

    def _is_on(self, setting: str) -> bool:
        return bool(self._record[setting])

    def _folded(self, name: str) -> str:
        return name if self._is_on("CaseSensitive") else name.lower()

    def declare(self, kind: str, name: Value, default: Value, validator: Value | None) -> None:
        caller = f"inputParser.add{kind}"
        text = text_argument(name, caller, "NAME")
        latest = max((_KINDS.index(each.kind) for each in self._declared), default=0)
        if kind == "Required" and latest > 0:
            problem = "can't have a Required argument after Optional, Parameter, or Switch"
            raise OctaveError(f"{caller}: {problem}")
        if kind == "Optional" and latest > 1:
            problem = "can't have Optional arguments after Parameter or Switch"
            raise OctaveError(f"inputParser.Optional: {problem}")
        if not text.isidentifier():
            raise OctaveError(f"{caller}: NAME is an invalid identifier")
        if self._folded(text) in map(self._folded, self.names()):
            raise OctaveError(f"{caller}: argname '{text}' has already been declared")
        if not is_empty(validator) and not isinstance(validator, Handle):
            raise OctaveError(f"{caller}: VALIDATOR must be a function handle")
        self._declared.append(_Declared(text, kind, stored(default), validator))

    def _error(self, problem: str) -> OctaveError:
        name = str(self._record["FunctionName"])
        return OctaveError(f"{name}: {problem}" if name else problem)

    def _keep(self, declared: _Declared, value: Value) -> None:
        if not declared.accepts(value):
            source = handle_source(declared.validator)  # type: ignore[arg-type]
            how = f'.  Checked with "{source}"'
            if declared.kind == "Optional":
                how = f"\nValidation function: {source}"
            raise self._error(f"failed validation of '{declared.name}'{how}")
        self._results[declared.name] = stored(value)

    def _named(self, name: str) -> list[_Declared]:
        """The parameter or switch of this name, or else all that begin so."""
        named = [each for each in self._declared if each.kind in ("Parameter", "Switch")]
        exact = [each for each in named if self._folded(each.name) == self._folded(name)]
        if exact or not self._is_on("PartialMatching"):
            return exact
        return [each for each in named if self._folded(each.name).startswith(self._folded(name))]

    def _expands(self, value: Value) -> bool:
        return isinstance(value, Struct) and value.array.size == 1 and self._is_on("StructExpand")

    def _ends_optionals(self, declared: _Declared, rest: list[Value]) -> bool:
        """A parameter's name with no value after it is only text."""
        if isinstance(value := rest[0], Text):
            named = self._named(str(value)) if str(value) else []
            is_name = any(each.kind == "Switch" or len(rest) > 1 for each in named)
            return is_name or not declared.accepts(value)
        return self._expands(value) and not declared.accepts(value)

    def parse(self, rest: list[Value]) -> None:
        defaulted: list[str] = []
        try:
            self._parse(rest)
            for declared in sorted(self._declared, key=lambda each: _KINDS.index(each.kind)):
                if declared.name not in self._results:
                    self._results[declared.name] = declared.default
                    defaulted.append(declared.name)
        finally:
            self._record["Results"] = Struct(dict(sorted(self._results.items())))
            self._record.update(Unmatched=Struct(self._unmatched), UsingDefaults=Cell(defaulted))

    def _parse(self, rest: list[Value]) -> None:
        for declared in self._declared:
            if declared.kind == "Required" and not rest:
                raise self._error("not enough input arguments")
            if declared.kind != "Required" and (
                declared.kind != "Optional" or not rest or self._ends_optionals(declared, rest)
            ):
                break
            self._keep(declared, rest.pop(0))
        while rest:
            self._parse_named(rest)

    def _parse_named(self, rest: list[Value]) -> None:
        """Takes a switch, a name and its value, or a struct of them, off the front of `rest`."""
        first = rest.pop(0)
        if self._expands(first):
            rest[:0] = [each for k, v in first.array.item().items() for each in (Text(k), v)]
            return
        if not isinstance(first, Text):
            raise self._error("Parameter or Switch name must be a string")
        matches = self._named(name := str(first))
        if len(matches) > 1:
            listed = ", ".join(f"'{each.name}'" for each in matches)
            raise self._error(f"argument '{name}' matches more than one Parameter: {listed}.")
        if matches and matches[0].kind == "Switch":
            self._results[matches[0].name] = TRUE
        elif not matches and not (rest and self._is_on("KeepUnmatched")):
            raise self._error(f"argument '{name}' is not a declared parameter or switch")
        elif not rest:
            raise self._error(f"no value for parameter '{name}'")
        elif matches:
            self._keep(matches[0], rest.pop(0))
        else:
            self._unmatched[name] = stored(rest.pop(0))


@builtin
def inputParser() -> Instance:
    """p = inputParser(): declare arguments with addRequired and its kin, then p.parse(...)."""
    return state_of(InputParserClass).construct()


inputParser.defines = InputParserClass


@command(traits="method")
def addRequired(parser: Value, name: Value, validator: Value | None = None) -> None:
    """addRequired(p, name, validator): declares an argument that must be given."""
    _Parser(parser, "addRequired").declare("Required", name, FALSE, validator)


@command(keeps_sparse=True, traits="method")
def addOptional(parser: Value, name: Value, default: Value, validator: Value | None = None) -> None:
    """addOptional(p, name, default, validator): declares a positional argument with a default."""
    _Parser(parser, "addOptional").declare("Optional", name, default, validator)


@command(keeps_sparse=True, traits="method")
def addParameter(
    parser: Value, name: Value, default: Value, validator: Value | None = None
) -> None:
    """addParameter(p, name, default, validator): declares an argument given as name and value."""
    _Parser(parser, "addParameter").declare("Parameter", name, default, validator)


addParamValue = alias("addParamValue", addParameter)


@command(traits="method")
def addSwitch(parser: Value, name: Value) -> None:
    """addSwitch(p, name): declares an argument that is true if its name is given."""
    _Parser(parser, "addSwitch").declare("Switch", name, FALSE, None)


@command(keeps_sparse=True, traits="method")
def parse(parser: Value, *arguments: Value) -> None:
    """parse(p, ...): matches arguments to those declared; p.Results holds the outcome."""
    _Parser(parser, "parse").parse(list(arguments))

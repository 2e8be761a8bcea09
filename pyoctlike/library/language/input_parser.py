"""Parsing a function's arguments."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pyoctlike.library.arguments.reading import is_empty, text_argument
from pyoctlike.library.containers.methods import WithMethods, method_of
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.runtime.failures import catchable
from pyoctlike.values import (
    FALSE,
    TRUE,
    Cell,
    Handle,
    OctaveError,
    Struct,
    Text,
    Value,
    handle_source,
    stored,
)

_SETTINGS = {
    "FunctionName": Text(""),
    "CaseSensitive": FALSE,
    "KeepUnmatched": FALSE,
    "PartialMatching": TRUE,
    "StructExpand": TRUE,
}
_FINDINGS = ("Parameters", "Results", "Unmatched", "UsingDefaults")
_KINDS = ("Required", "Optional", "Parameter", "Switch")


@dataclass(frozen=True)
class _Declared:
    name: str
    kind: str
    default: Value
    validator: Value | None

    def accepts(self, value: Value) -> bool:
        """A validator gives true, or gives nothing and raises no error."""
        if not isinstance(self.validator, Handle):
            return True
        try:
            verdict = self.validator(value, nargout=0)
            return verdict is None or bool(verdict)
        except OctaveError as error:
            catchable(error)
            return False


class InputParser(WithMethods):
    """An inputParser. Copies refer to the same one."""

    __slots__ = ("__dict__",)
    _class_name = "inputParser"
    _properties = (*_SETTINGS, *_FINDINGS)
    _methods = ("addRequired", "addOptional", "addParameter", "addParamValue", "addSwitch", "parse")

    def __init__(self) -> None:
        self._settings: dict[str, Value] = dict(_SETTINGS)
        self._declared: list[_Declared] = []
        self._results: dict[str, Value] = {}
        self._unmatched: dict[str, Value] = {}
        self._defaulted: list[str] = []
        # `p.parse` with no parentheses is a call too, which shows only when results are read.
        self._is_parse_due = False

    def __setattr__(self, attribute: str, value: Any) -> None:
        if attribute.startswith("_"):
            object.__setattr__(self, attribute, value)
        else:
            self._set_field(attribute, stored(value))

    def field(self, name: Any) -> Any:
        name = str(name)
        if name in self._methods:
            self._is_parse_due = name == "parse"
            return self._bound(name)
        if name in self._settings:
            return self._settings[name]
        if name not in _FINDINGS:
            raise OctaveError(f"subsref: unknown method or property: {name}")
        if self._is_parse_due:
            self._call_parse()
        if name in ("Results", "Unmatched"):
            found = self._results if name == "Results" else self._unmatched
            return Struct(dict(sorted(found.items())) if name == "Results" else found)
        return Cell(self._names() if name == "Parameters" else self._defaulted)

    def _names(self) -> list[str]:
        return sorted(each.name for each in self._declared)

    def _set_field(self, name: str, value: Value) -> None:
        if name in _FINDINGS:
            raise OctaveError(
                f"subsasgn: property '{name}' has protected access "
                "and cannot be set in this context"
            )
        if name not in _SETTINGS:
            raise OctaveError(f"invalid use of class object: unknown property '{name}'")
        self._settings[name] = value

    def _text(self, name: str | None) -> str:
        lines = [f'   FunctionName    : "{self._settings["FunctionName"]}"\n']
        lines += [f"   {key:16}: {str(self._is_on(key)).lower()}\n" for key in list(_SETTINGS)[1:]]
        body = (
            f"inputParser object with properties:\n\n{''.join(lines)}\n"
            f"Defined parameters:\n\n   {{{', '.join(self._names())}}}\n"
        )
        return body if name is None else f"{name} =\n\n{body}\n"

    def _is_on(self, setting: str) -> bool:
        return bool(self._settings[setting])

    def _folded(self, name: str) -> str:
        return name if self._is_on("CaseSensitive") else name.lower()

    def _declare(self, kind: str, name: Value, default: Value, validator: Value | None) -> None:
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
        if self._folded(text) in map(self._folded, self._names()):
            raise OctaveError(f"{caller}: argname '{text}' has already been declared")
        if not is_empty(validator) and not isinstance(validator, Handle):
            raise OctaveError(f"{caller}: VALIDATOR must be a function handle")
        self._declared.append(_Declared(text, kind, stored(default), validator))

    def _call_addRequired(self, name: Value, validator: Value | None = None) -> None:
        self._declare("Required", name, FALSE, validator)

    def _call_addOptional(self, name: Value, default: Value, check: Value | None = None) -> None:
        self._declare("Optional", name, default, check)

    def _call_addParameter(self, name: Value, default: Value, check: Value | None = None) -> None:
        self._declare("Parameter", name, default, check)

    _call_addParamValue = _call_addParameter

    def _call_addSwitch(self, name: Value) -> None:
        self._declare("Switch", name, FALSE, None)

    def _error(self, problem: str) -> OctaveError:
        name = str(self._settings["FunctionName"])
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

    def _ends_optionals(self, declared: _Declared, value: Value) -> bool:
        if isinstance(value, Text):
            return bool(str(value) and self._named(str(value))) or not declared.accepts(value)
        return self._expands(value) and not declared.accepts(value)

    def _call_parse(self, *arguments: Value) -> None:
        self._results, self._unmatched, self._defaulted, self._is_parse_due = {}, {}, [], False
        rest = list(arguments)
        for declared in self._declared:
            if declared.kind == "Required" and not rest:
                raise self._error("not enough input arguments")
            if declared.kind != "Required" and (
                declared.kind != "Optional" or not rest or self._ends_optionals(declared, rest[0])
            ):
                break
            self._keep(declared, rest.pop(0))
        while rest:
            self._parse_named(rest)
        for declared in sorted(self._declared, key=lambda each: _KINDS.index(each.kind)):
            if declared.name not in self._results:
                self._results[declared.name] = declared.default
                self._defaulted.append(declared.name)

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
def inputParser() -> Any:
    """p = inputParser(): declare arguments with addRequired and its kin, then p.parse(...)."""
    return InputParser()


@command
def addRequired(parser: Value, *arguments: Value) -> None:
    """addRequired(p, name, validator): declares an argument that must be given."""
    method_of(parser, "addRequired")(*arguments)


@command(keeps_sparse=True)
def addOptional(parser: Value, *arguments: Value) -> None:
    """addOptional(p, name, default, validator): declares a positional argument with a default."""
    method_of(parser, "addOptional")(*arguments)


@command(keeps_sparse=True)
def addParameter(parser: Value, *arguments: Value) -> None:
    """addParameter(p, name, default, validator): declares an argument given as name and value."""
    method_of(parser, "addParameter")(*arguments)


addParamValue = alias("addParamValue", addParameter)


@command
def addSwitch(parser: Value, *arguments: Value) -> None:
    """addSwitch(p, name): declares an argument that is true if its name is given."""
    method_of(parser, "addSwitch")(*arguments)


@command(keeps_sparse=True)
def parse(parser: Value, *arguments: Value) -> None:
    """parse(p, ...): matches arguments to those declared; p.Results holds the outcome."""
    method_of(parser, "parse")(*arguments)

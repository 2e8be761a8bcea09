"""A `classdef` as plain functions, and a description of what each is to the class."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from pyoctlike.backends.bytecode.program import Attributes, ClassDefinition, ClassMember
from pyoctlike.syntax import ParseError, unparse, walk
from pyoctlike.syntax import tree as t

_WORDS: dict[str, bool | str] = {"true": True, "false": False}
_WORDS |= {each: each for each in ("public", "protected", "private")}


def compile_class(
    node: t.Classdef, file: str, compile_function: Callable[[t.Function], int]
) -> ClassDefinition:
    members: dict[str, list[ClassMember]] = {"properties": [], "methods": []}
    constructed: list[str] = []
    has_validation = False
    for section in node.body:
        if type(section) is not t.Section or section.keyword not in members:
            continue
        attributes = attributes_of(section.attributes, file)
        for each in section.body:
            if type(each) is t.Function:
                if each.name == node.name.rpartition(".")[2]:
                    constructed = make_constructor(each, file)
                place = compile_function(each)
            elif type(each) is t.Member:
                has_validation |= each.has_validation
                place = -1 if each.default is None else compile_function(_default_of(each))
            else:
                continue
            if any(name == each.name for name, _, _ in members[section.keyword]):
                kind = "method" if section.keyword == "methods" else "property"
                message = f"duplicate {kind} '{each.name}' in class '{node.name}'"
                raise ParseError(message, file, each.line, 1)
            members[section.keyword].append((each.name, attributes, place))
    return ClassDefinition(
        attributes_of(node.attributes, file),
        tuple(node.superclasses),
        tuple(members["properties"]),
        tuple(members["methods"]),
        tuple(constructed),
        has_validation,
    )


def attributes_of(given: Mapping[str, t.Expression], file: str) -> Attributes:
    return {name: _attribute(value, file) for name, value in given.items()}


def _attribute(node: t.Expression, file: str) -> object:
    if type(node) is t.Name and node.name in _WORDS:
        return _WORDS[node.name]
    if type(node) is t.String or type(node) is t.Number:
        return node.value
    if type(node) is t.ClassQuery or type(node) is t.Brackets:
        return tuple(each.name for each in walk(node) if type(each) is t.ClassQuery)
    raise ParseError(f"'{unparse(node)}' is no value of an attribute", file, node.line, 1, "")


def _default_of(member: t.Member) -> t.Function:
    assert member.default is not None
    line, output = member.line, "__default__"
    assignment = t.Assignment(t.Name(output, line=line), member.default, line=line)
    body: t.Block = [t.Evaluate(assignment, False, line=line, last_line=line)]
    return t.Function(member.name, [], [output], body, line=line, last_line=line)


def make_constructor(function: t.Function, file: str) -> list[str]:
    """The object becomes its first parameter, and `obj@Parent(x)` is `obj = @Parent(obj, x)`.

    Gives the parents whose constructors it calls.
    """
    if len(function.outputs) != 1:
        raise ParseError("invalid constructor output arguments", file, function.line, 1, "")
    name, parents = function.outputs[0], []
    function.parameters.insert(0, "~" if name in function.parameters else name)

    def is_parents_call(node: object) -> bool:
        base = node.base if type(node) is t.Index else None
        return type(base) is t.Superclass and base.name == name

    nodes = list(walk(function))
    for node in nodes:
        if type(node) is t.Evaluate and is_parents_call(node.expression):
            target = t.Name(name, line=node.line)
            node.expression = t.Assignment(target, node.expression, line=node.line)
            node.echo = False
        elif type(node) is t.Index and type(node.base) is t.Superclass and is_parents_call(node):
            node.arguments.insert(0, t.Name(name, line=node.line))
            node.base.name = ""
            parents.append(node.base.class_name)
    return parents

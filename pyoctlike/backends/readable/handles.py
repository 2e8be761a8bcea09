"""Function handles, named and anonymous, as Python text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyoctlike.backends.literals import string_text
from pyoctlike.backends.readable.code import Code
from pyoctlike.backends.readable.names import BY_WORKSPACE
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import unparse, walk
from pyoctlike.syntax.traversal import Node, called_name, own_nodes, ungrouped
from pyoctlike.values.names import parameter_names

if TYPE_CHECKING:
    from pyoctlike.backends.readable.expressions import Expressions


class Handles:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.names, self.references = expressions.names, expressions.references
        # The nodes that stand in a lambda.
        self.captured: set[Node] = set()

    def _parameters(self, node: t.AnonymousFunction) -> list[str]:
        parameters = parameter_names(node.parameters)
        places = [at for at, name in enumerate(node.parameters) if name in node.defaults]
        for at in range(min(places, default=len(parameters)), len(parameters)):
            name = node.parameters[at]
            if name in node.defaults:
                default = self.expressions.wrapped(node.defaults[name])
            else:
                default = self.expressions.call_helper("Unset", string_text(name))
            parameters[at] += f"={default.text}"
        return parameters

    def _lambda(self, node: t.AnonymousFunction) -> str:
        expressions, body = self.expressions, ungrouped(node.body)
        # Python evaluates a default once, and Octave at each call.
        is_constant = not any(type(x) is t.Name for d in node.defaults.values() for x in walk(d))
        if node.defaults and (not is_constant or "varargin" in node.parameters):
            return self.references.unsupported("this default of an anonymous function", node.line)
        self.captured.update(own_nodes([body]))
        # Only a call in parentheses can be asked for more outputs.
        callee = self.names.callee(body)
        is_call = (
            expressions.may_be_call(body)
            if type(body) is t.Index
            else callee and callee.origin != "builtin"
        )
        parameters, name = self._parameters(node), called_name(body)
        is_field = name is not None and self.names.holder(name.name, name)
        if is_call and (name is None or is_field or expressions.is_disp(body)):
            # A call of anything but a name cannot be found in the lambda, so it says so itself.
            parameters += ["*", "nargout=1"]
            text = expressions.call(body, "nargout").text
        else:
            text = (expressions.call(body) if is_call else expressions.code(body)).text
        return f"lambda {', '.join(parameters)}".rstrip() + f": {text}"

    def anonymous(self, node: t.AnonymousFunction) -> Code:
        return self.expressions.call_helper(
            "handle", self._lambda(node), string_text(unparse(node))
        )

    def called_at_once(self, node: t.AnonymousFunction) -> str:
        """For a function that does not keep it, and so needs no Octave text."""
        names = (each for each in walk(node) if type(each) is t.Name)
        if any(self.names.holder(each.name, each) in (BY_WORKSPACE, "GLOBAL") for each in names):
            return self.anonymous(node).text
        return self._lambda(node)

    def named(self, node: t.FunctionHandle) -> Code:
        expressions, scope = self.expressions, self.names.scope
        first = node.name.partition(".")[0]
        callee = scope.find(node.name)
        if first != node.name and scope.is_variable_name(first):
            owner = expressions.variable(first)
            return expressions.call_helper("method_handle", owner, string_text(node.name))
        if callee is None:
            self.references.report_missing(node.name, node.line)
        is_late = callee is None or (callee.origin == "file" and callee.module is None)
        is_late |= node.name == "disp" or node.name in scope.inherited | scope.given
        if is_late or expressions.is_hidden(node.name) or node.name in expressions.unset:
            return expressions.call_helper("handle", string_text(node.name))
        return expressions.call_helper(
            "handle", self.references.function(node.name, callee, node.line)
        )

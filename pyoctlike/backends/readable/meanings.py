"""Whether a name, at one place, means a variable or a function."""

from __future__ import annotations

import builtins

from pyoctlike.analysis.callees import Callee
from pyoctlike.analysis.flow import ASSIGNED, OUTSIDE, UNDEFINED, Flow
from pyoctlike.syntax import tree as t

# Builtins whose names data files and other scripts commonly give to variables.
_OFTEN_VARIABLES = {"e", "i", "j", "I", "J"}
# These are taken for variables after `load` in a function, or where they are used as arrays.
_SOMETIMES_VARIABLES = set(
    """alpha angle area beta columns cov date diff eps error factor filter gamma grid image index
    input length line map max mean median min mode norm path phase pi power range rank rows sign
    size std sum trace det numel text time title var vec""".split()  # noqa: SIM905
)
CALL_COUNTS = ("nargin", "nargout")


class Meanings:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.scope = flow.scope

    def is_variable(self, node: t.Name) -> bool:
        name, scope = node.name, self.scope
        flags = self.flow.reads[node].flags
        if flags & ASSIGNED or name in scope.storage:
            return True
        if name in CALL_COUNTS:
            return bool(scope.function) and node not in scope.called
        may_be_given = flags & OUTSIDE or (scope.function is None and "path" not in scope.effects)
        if scope.find(name) is None:
            return bool(may_be_given) and (name in scope.subscripted or name in scope.read_bare)
        if not flags & OUTSIDE:
            return False
        if name in scope.assigned or name in scope.given or name in _OFTEN_VARIABLES:
            return True
        is_used_as_array = name in scope.subscripted or name in scope.read_bare
        return name in _SOMETIMES_VARIABLES and bool(
            (scope.function and scope.mentioned & {"eval", "load"})
            or (is_used_as_array and name not in ("eps", "pi"))
        )

    def may_be_function(self, node: t.Name) -> bool:
        """Whether a variable may be missing here, in which case its name calls a function.

        That must never be one of Python's.
        """
        if node.name in self.scope.storage or node.name in CALL_COUNTS:
            return False
        if not self.flow.reads[node].flags & UNDEFINED:
            return False
        is_unknown = "path" in self.scope.effects and node.name not in self.scope.assigned
        return is_unknown or node.name in vars(builtins) or self.scope.find(node.name) is not None

    def callee(self, node: t.Expression) -> Callee | None:
        """The known function that a name means, if it means one."""
        if type(node) is not t.Name or self.is_variable(node):
            return None
        return self.scope.find(node.name)

    def builtin(self, node: t.Expression) -> str | None:
        callee = self.callee(node)
        return getattr(node, "name", None) if callee and callee.origin == "builtin" else None

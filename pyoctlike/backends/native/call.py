"""One call of a library function, as its kernel gets it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyoctlike.backends.native.interface import Builtin, Unsupported
from pyoctlike.backends.native.ir import Code
from pyoctlike.backends.native.operands import Grid, Numeric, Operand, require_kind, settled


class Call(NamedTuple):
    code: Code
    function: Builtin
    arguments: list[Operand]
    nargout: int

    @property
    def parameter(self) -> str:
        return self.function.kernel.partition(" ")[2]

    def refusal(self) -> Unsupported:
        return Unsupported(f"it calls {self.function.name} in a way that has no native code")

    def given(self, count: int, *kinds: str) -> list[Numeric]:
        """Exactly that many arguments, of those classes if any are named."""
        if len(self.arguments) != count:
            raise self.refusal()
        values = list(map(settled, self.arguments))
        for each in values if kinds else ():
            require_kind(each, *kinds)
        return values

    def vector(self, value: Numeric) -> Grid:
        """Of several elements."""
        if not isinstance(value, Grid) or not value.is_vector or value.form == "range":
            raise self.refusal()
        self.code.guard(value.size > 1)
        return value


# It gives one output, or a list of them.
Rule = Callable[[Call], Numeric | list[Numeric]]

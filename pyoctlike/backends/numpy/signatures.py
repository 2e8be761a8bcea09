"""What the text of a function says about how it is called."""

from __future__ import annotations

from functools import lru_cache

from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import ungrouped


@lru_cache(maxsize=1000)
def counts_outputs(function: t.Function) -> bool:
    """Whether it must be told how many outputs are wanted.

    It need not if it only asks in order to leave out the work for the later ones.
    """
    nodes = list(walk(function))
    tests = [each.clauses[0].test for each in nodes if type(each) is t.If and not each.clauses[1:]]
    saving = sum(_savings(each, len(function.outputs)) for each in tests if each)
    return sum(type(each) is t.Name and each.name == "nargout" for each in nodes) > saving


def _savings(test: t.Expression, outputs: int) -> int:
    match ungrouped(test):
        case t.Binary("&&" | "&", left, right):
            return _savings(left, outputs) + _savings(right, outputs)
        case t.Binary(">" | ">=" | "==" as sign, t.Name("nargout"), t.Number(value=count)):
            least = count + (sign == ">")
            return int(least > 1 and (sign != "==" or count == outputs))
    return 0

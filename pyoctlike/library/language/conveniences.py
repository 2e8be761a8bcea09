"""Named arguments, the names in a formula, and other conveniences"""

from __future__ import annotations

from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.data_types.equality import isequaln
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime import functions
from pyoctlike.values import Cell, OctaveError, Struct, Value, elements

_CONSTANTS = {"e", "eps", "i", "I", "j", "J", "Inf", "inf", "NaN", "nan", "NA", "pi"}


@builtin
def namedargs2cell(options: Value) -> Cell:
    """namedargs2cell(s): a row of a struct's names, each before its value."""
    if not isinstance(options, Struct) or options.array.size != 1:
        raise OctaveError("namedargs2cell: S must be a scalar structure")
    items = [each for pair in elements(options)[0].items() for each in pair]
    return Cell(items, (1, len(items)))


@builtin
def symvar(formula: Value) -> Result:
    """symvar(text): the sorted names of the variables in a formula."""
    from pyoctlike.syntax import ParseError, parse, tree, walk

    try:
        nodes = list(walk(parse(text_argument(formula, "symvar", "STR"))))
    except ParseError as error:
        raise OctaveError(str(error)) from None
    called = {id(node.base) for node in nodes if isinstance(node, tree.Index)}
    names = {node.name for node in nodes if isinstance(node, tree.Name) and id(node) not in called}
    found = sorted(names - _CONSTANTS)
    return Cell(found, (len(found), 1) if found else (0, 0))


@builtin(keeps_sparse=True)
def isequalwithequalnans(first: Value, second: Value, *others: Value) -> Any:
    """isequalwithequalnans(a, b, ...): the old name of `isequaln`."""
    return isequaln(first, second, *others)


@builtin(effects="outside")
def scanf(template: Value, size: Value | None = None, *, nargout: int) -> Any:
    """scanf(template, size): as `fscanf`, from standard input."""
    more = [] if size is None else [size]
    return functions.require("fscanf")(0, template, *more, nargout=max(nargout, 1))

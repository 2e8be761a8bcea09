"""Test matrices"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.arrays import named_matrices, random_matrices
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.random.draws import rand, randi, randn
from pyoctlike.library.solvers.problem import doubles
from pyoctlike.values import OctaveError, Text, Value, from_array, has_numbers
from pyoctlike.values.sparse import adopt

_NAMED = """cauchy chebspec chebvand chow circul clement compar condex dorr dramadah fiedler
    forsythe frank gcdmat gearmat grcar hanowa house invhess invol ipjfact jordbloc kahan kms
    lauchli lehmer lesp lotkin minij moler neumann orthog parter pei poisson prolate redheff riemann
    ris smoke toeppen tridiag triw wilk"""
_RANDOM = "cycol krylov randhess rando randsvd toeppd wathen"
_MAKERS: dict[str, Callable[..., Any]] = {
    **{name: getattr(named_matrices, name) for name in _NAMED.split()},
    **{name: getattr(random_matrices, name) for name in _RANDOM.split()},
}
# The function that draws each, and the generator that it uses.
_REPEATABLE = {
    "integerdata": (randi, rand),
    "normaldata": (randn, randn),
    "uniformdata": (rand, rand),
}


def _as_annotated(value: Value, parameter: inspect.Parameter) -> object:
    kind, role = parameter.annotation.partition(" ")[0], parameter.name.upper()
    if not has_numbers(value) or isinstance(value, Text):
        raise ValueError(f"{role} must be {'an integer' if kind == 'int' else 'numeric'}")
    array = doubles(value, "gallery")
    if kind == "Array":
        return array
    if kind == "int" and not (array.size == 1 and array.item().real.is_integer()):
        raise ValueError(f"{role} must be an integer")
    if array.size != 1:
        raise ValueError(f"{role} must be a numeric scalar")
    return int(array.item().real) if kind == "int" else array.item()


def _made(name: str, arguments: Sequence[Value], nargout: int) -> Any:
    make = _MAKERS[name]
    parameters = inspect.signature(make).parameters
    given = [each for each in parameters.values() if each.name != "nargout"]
    fewest = sum(each.default is each.empty and each.name != "rest" for each in given)
    given += given[-1:] * 2 * ("rest" in parameters)
    if not fewest <= len(arguments) <= len(given):
        count = f"{fewest} to {len(given)}" if fewest < len(given) else fewest
        raise ValueError(
            "1 argument is required" if count == 1 else f"{count} arguments are required"
        )
    numbers = map(_as_annotated, arguments, given)
    return make(*numbers, nargout=nargout) if "nargout" in parameters else make(*numbers)


def _repeatable(name: str, arguments: Sequence[Value]) -> Value:
    """The generator's own state is left as it was."""
    draw, generator = _REPEATABLE[name]
    class_name = [each for each in arguments[-1:] if isinstance(each, Text)]
    *sizes, index = arguments[: len(arguments) - len(class_name)] or [Text("")]
    if len(sizes) <= (draw is randi):
        raise ValueError(f"At least {2 + (draw is randi)} arguments are required")
    if isinstance(index, Text) or index.array.size != 1 or not 0 <= index.array.item() < 2**32:
        raise ValueError("J must be an integer in the range [0, 2^32-1]")
    state = generator("state")
    try:
        seed = np.concatenate([doubles(each, "gallery").ravel("F") for each in (*sizes, index)])
        generator("state", from_array(seed[None]), nargout=0)
        return draw(*sizes, *class_name)
    finally:
        generator("state", state, nargout=0)


@builtin(effects="random")
def gallery(name: Value, *arguments: Value, nargout: int) -> Result:
    """gallery(name, n, ...): a test matrix of Higham's collection, such as "minij" or "poisson"."""
    title = text_argument(name, "gallery", "NAME").lower()
    if title not in _MAKERS and title not in _REPEATABLE:
        raise OctaveError(f"gallery: unknown matrix with NAME {name}")
    try:
        made = (
            _made(title, arguments, nargout) if title in _MAKERS else _repeatable(title, arguments)
        )
    except (ValueError, IndexError, ZeroDivisionError) as error:
        cause = error if type(error) is ValueError else "N is too small"
        raise OctaveError(f"gallery: {cause} for {title} matrix") from None
    outputs = made if isinstance(made, tuple) else (made,)
    return tuple(adopt(each) if sparse.issparse(each) else each for each in outputs)

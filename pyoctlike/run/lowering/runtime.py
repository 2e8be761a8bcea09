"""The names that rewritten code uses. No Octave name can become one of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from pyoctlike.run.lowering.formulas import Formulas
from pyoctlike.values import FALSE, TRUE, Anonymous, Matrix, Scalar, paths, ranges
from pyoctlike.values.base import kept
from pyoctlike.values.calls import function
from pyoctlike.values.concatenation import appended, mat
from pyoctlike.values.containers import dynamic_field_name
from pyoctlike.values.conversion import stored, wrap
from pyoctlike.values.fast import read as quick
from pyoctlike.values.fast import write as quick_writes
from pyoctlike.values.handles import handle
from pyoctlike.values.operators import binary
from pyoctlike.values.typed_scalar import Element


def _boxed(value: Any) -> Any:
    return Scalar(value) if type(value) is float else value


@lru_cache(maxsize=1024)
def _literal_array(rows: tuple[tuple[float, ...], ...]) -> Any:
    return mat(*rows).array


def _literal(rows: tuple[tuple[float, ...], ...]) -> Matrix:
    return Matrix.of(_literal_array(rows))


def _each(columns: Any) -> Iterator[Any]:
    return map(quick.bare, ranges.each(columns))


def _handle(function: Any, source: str | None = None) -> Any:
    made = handle(function, source)
    if type(made) is Anonymous:
        made._takes_floats = True
    return made


def _matrix_power(base: Any, exponent: Any) -> Any:
    if type(base) in (float, Element) and type(exponent) is float:
        return quick.power(base, exponent)
    return quick.bare(binary("^", base, exponent))


_READS = """assigned bare block column_of content element element_at element_in extent field power
    record_field row_of"""
_WRITES = "push set_block set_element set_element_at set_element_in"
NAMES: dict[str, Any] = {
    **{f"_{name}": getattr(quick, name) for name in _READS.split()},
    **{f"_{name}": getattr(quick_writes, name) for name in _WRITES.split()},
    **{each.__name__: each for each in (_boxed, _each, _handle, _literal, _matrix_power)},
    "_DELETE": paths.DELETE,
    "_FALSE": FALSE,
    "_Matrix": Matrix,
    "_Scalar": Scalar,
    "_TRUE": TRUE,
    "_appended": appended,
    "_colon": ranges.colon,
    "_field_name": dynamic_field_name,
    "_float": float,
    "_formulas": Formulas(),
    "_kept": kept,
    "_function": partial(function, takes_floats=True),
    "_steps": ranges.steps,
    "_stored": stored,
    "_type": type,
    "_wrap": wrap,
    "_write": paths.write,
}

"""Covariance and correlation."""

from __future__ import annotations

from collections.abc import Callable
from statistics import NormalDist
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import number_argument, text_argument
from pyoctlike.library.data.reductions import squared_magnitude, total
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.statistics.quantiles import ranked
from pyoctlike.library.statistics.samples import as_float, numeric, split_flags
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    cast,
    common_dtype,
    from_array,
    invalid_call,
    shape_of,
)
from pyoctlike.values.array_types import Elements, Floats


def _tables(caller: str, *given: Value | None) -> list[Floats]:
    arrays = [as_float(numeric(each, caller)) for each in given if each is not None]
    if any(array.ndim > 2 for array in arrays):
        raise OctaveError(f"{caller}: X must be a 2-D matrix or vector")
    dtype = common_dtype(*(array.real.dtype for array in arrays))
    return [cast(array, dtype) for array in arrays]


def _observations(caller: str, *given: Value) -> Any:
    """A column for each variable. A vector is one variable, and so is each of two arrays."""
    arrays = _tables(caller, *given)
    if len(arrays) == 1:
        table = arrays[0]
        return table.reshape(-1, 1) if len(table) == 1 or table.shape == (0, 0) else table
    if arrays[0].size != arrays[1].size:
        raise OctaveError(f"{caller}: X and Y must have the same number of observations")
    return np.column_stack([array.ravel("F") for array in arrays])


def _centred(table: Elements) -> Floats:
    return table - total(table, 0) / len(table)


def _covariance(table: Elements, lost: int) -> Floats:
    centred = _centred(table)
    return centred.conj().T @ centred / (len(table) - lost if len(table) > 1 else len(table))


def _complete(table: Elements) -> Any:
    return table[~np.isnan(table).any(axis=1)]


def _pair_by_pair(table: Elements, statistic: Callable[[Any], Any]) -> Any:
    """The statistic of each two columns, over the rows in which neither is NaN."""
    count = table.shape[1]
    result = np.empty((count, count), table.dtype)
    for i, j in np.ndindex(count, count):
        result[i, j] = statistic(_complete(table[:, [i, j]]))[0, 1]
    return result


@builtin(numpy="(table) matrix: np.cov({0}, rowvar=False)")
def cov(x: Value, *options: Value) -> Result:
    """cov(x), cov(x, y), cov(..., opt), cov(..., nanflag): the covariance matrix of the columns.

    opt 1 divides by N, not N - 1. nanflag is "includenan", "omitrows" or "partialrows".
    """
    others, flags = split_flags(options, ("includenan", "omitrows", "partialrows"), 2, "cov")
    if flags and (len(flags) > 1 or not isinstance(options[-1], Text)):
        raise OctaveError("cov: NANFLAG parameter must be the last input")
    lost = 1
    if others:
        last = numeric(others[-1], "cov")
        if last.size == 1 and last.item() in (0, 1):
            lost, others = 1 - int(last.item()), others[:-1]
        elif len(others) == 2:
            raise OctaveError("cov: normalization paramter OPT must be 0 or 1")
    table = _observations("cov", x, *others)
    if "partialrows" in flags:
        return _pair_by_pair(table, lambda pair: _covariance(pair, lost))
    return _covariance(_complete(table) if "omitrows" in flags else table, lost)


def _correlation(left: Elements, right: Floats | None = None) -> Any:
    a = _centred(left)
    b = a if right is None else _centred(right)
    # As covariance over deviations, so that small whole samples correlate to exactly 1.
    freedom = max(len(a) - 1, 1)
    sizes = [np.sqrt(total(squared_magnitude(each), 0) / freedom) for each in (a, b)]
    return a.conj().T @ b / freedom / (sizes[0].T * sizes[1])


def _matching(caller: str, x: Value, y: Value | None, turns_rows: bool) -> list[Floats]:
    tables = [
        table.reshape(-1, 1) if table.shape == (0, 0) or (turns_rows and len(table) == 1) else table
        for table in _tables(caller, x, y)
    ]
    if len(tables[0]) != len(tables[-1]):
        raise OctaveError(f"{caller}: X and Y must have the same number of rows")
    return tables


@builtin(
    numpy="(vector, vector) scalar: np.corrcoef({0}, {1})[0, 1]; "
    "(table) matrix: np.corrcoef({0}, rowvar=False)"
)
def corr(x: Value, y: Value | None = None) -> Result:
    """corr(x), corr(x, y): the correlation of each column of x with each column of y."""
    if y is not None and shape_of(x)[0] == shape_of(y)[0] == 1:
        # Nothing varies in one observation, whatever the other dimensions are.
        x, y = (
            from_array(numeric(each, "corr").reshape(1, -1, order="F")[:, : shape_of(each)[1]])
            for each in (x, y)
        )
    return _correlation(*_matching("corr", x, y, turns_rows=False))


@builtin
def spearman(x: Value, y: Value | None = None) -> Result:
    """spearman(x), spearman(x, y): the correlation of the columns' ranks."""
    tables = _matching("spearman", x, y, turns_rows=True)
    return _correlation(*(ranked(table, 0) for table in tables)).astype(tables[0].real.dtype)


@builtin
def kendall(x: Value, y: Value | None = None) -> Result:
    """kendall(x), kendall(x, y): Kendall's tau between columns."""
    tables = _matching("kendall", x, y, turns_rows=True)
    places = [ranked(table, 0) for table in tables]
    signs = [
        np.sign(each[:, None] - each).reshape(len(each) ** 2, each.shape[1]) for each in places
    ]
    return _correlation(*signs).astype(tables[0].real.dtype)


def _corrcoef_settings(pairs: tuple[Value, ...]) -> tuple[float, str]:
    if len(pairs) % 2:
        raise invalid_call("corrcoef")
    alpha, rows = 0.05, "all"
    for key, setting in zip(pairs[::2], pairs[1::2], strict=True):
        name = text_argument(key, "corrcoef", "parameter").lower()
        if name == "alpha":
            alpha = number_argument(setting, "corrcoef", '"alpha"')
            if not 0 < alpha < 1:
                raise OctaveError('corrcoef: "alpha" must be a scalar between 0 and 1')
        elif name == "rows":
            rows = text_argument(setting, "corrcoef", '"rows" value').lower()
            if rows not in ("all", "complete", "pairwise"):
                raise OctaveError('corrcoef: "rows" must be "all", "complete", or "pairwise"')
        else:
            raise OctaveError(f'corrcoef: Unknown option "{name}"')
    return alpha, rows


@builtin(
    numpy="(vector, vector) matrix: np.corrcoef({0}, {1}); "
    "(table) matrix: np.corrcoef({0}, rowvar=False)"
)
def corrcoef(x: Value, *options: Value, nargout: int = 1) -> Result:
    """corrcoef(x), corrcoef(x, y), [r, p, lci, hci] = corrcoef(...): correlations, with tests.

    Options: "alpha", and "rows" with "all", "complete" or "pairwise".
    """
    has_y = bool(options) and not isinstance(options[0], Text)
    alpha, rows = _corrcoef_settings(options[has_y:])
    table = _observations("corrcoef", x, *options[:has_y])
    if has_y and len(table) == 1:
        table = table.T
    if rows == "complete":
        table = _complete(table)
    if rows == "pairwise":
        present = 1.0 - np.isnan(table)
        r, counts = _pair_by_pair(table, _correlation), present.T @ present
    else:
        r, counts = _correlation(table), np.float64(len(table))
    if len(table) > 1:
        np.fill_diagonal(r, np.where(np.isnan(table).any(axis=0) & (rows == "all"), np.nan, 1))
    if nargout < 2:
        return r
    from scipy.special import betainc

    size = np.clip(r.real, -1, 1)
    margin = NormalDist().inv_cdf(1 - alpha / 2) / np.sqrt(counts - 3)
    p = betainc((counts - 2) / 2, 0.5, 1 - size * size)
    low, high = np.tanh(np.arctanh(size) - margin), np.tanh(np.arctanh(size) + margin)
    for each in (p, low, high):
        np.fill_diagonal(each, size.diagonal())
    return r, *(each.astype(size.dtype) for each in (p, low, high))

"""The statistics package: distributions"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, stats

from pyoctlike.library.arguments.reading import is_empty
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import doubles, table, word
from pyoctlike.values import OctaveError, Text, Value, invalid_call, unsupported
from pyoctlike.values.array_types import Doubles


class _Family(NamedTuple):
    """`arguments` turns the package's parameters into those of SciPy's distribution."""

    title: str
    scipy_name: str
    parameters: str
    arguments: Callable[..., tuple[Doubles | float, ...]] = lambda *same: same
    defaults: tuple[float, ...] = ()


_FAMILIES = {
    "beta": _Family("beta", "beta", "a, b"),
    "bino": _Family("binomial", "binom", "n, p"),
    "chi2": _Family("chi-squared", "chi2", "df"),
    "exp": _Family("exponential", "expon", "mu", lambda mu: (0, mu)),
    "f": _Family("F", "f", "df1, df2"),
    "gam": _Family("gamma", "gamma", "a, b", lambda a, b: (a, 0, b)),
    "logn": _Family("lognormal", "lognorm", "mu, sigma", lambda m, s: (s, 0, np.exp(m)), (0, 1)),
    "norm": _Family("normal", "norm", "mu, sigma", defaults=(0, 1)),
    "poiss": _Family("Poisson", "poisson", "lambda"),
    "t": _Family("Student's t", "t", "df"),
    "unif": _Family("uniform", "uniform", "a, b", lambda a, b: (a, b - a), (0, 1)),
}
_KINDS = {"pdf": "density", "cdf": "distribution function", "inv": "quantile"}


def of_common_size(arguments: Sequence[Value], caller: str) -> list[Doubles]:
    arrays = [doubles(each, caller) for each in arguments]
    if len({each.shape for each in arrays} - {(1, 1)}) > 1:
        raise OctaveError(f"{caller}: the arguments must be of common size or scalars")
    return [each if each.size != 1 else each.reshape(()) for each in arrays]


# The parameters as SciPy takes them, for the families that have a NumPy spelling.
_SPELLED = dict.fromkeys(("norm", "f", "beta", "bino"), "{1}, {2}")
_SPELLED |= dict.fromkeys(("t", "chi2", "poiss"), "{1}") | {
    "exp": "scale={1}",
    "gam": "{1}, scale={2}",
    "logn": "{2}, scale=np.exp({1})",
    "unif": "{1}, {2} - {1}",
}


def _spelling(prefix: str, family: _Family, kind: str, is_discrete: bool) -> str:
    # SciPy's differ at zero.
    if prefix not in _SPELLED or (is_discrete and kind == "inv") or prefix + kind == "fpdf":
        return ""
    method = {"pdf": "pmf" if is_discrete else "pdf", "cdf": "cdf", "inv": "ppf"}[kind]
    called, given = f"float same: scipy.stats.{family.scipy_name}.{method}", _SPELLED[prefix]
    standard = f"(array) {called}({{0}}); " * (prefix == "norm")
    scalars = ", scalar" * len(family.parameters.split())
    return f"{standard}(array{scalars}) {called}({{0}}, {given})"


def _define(prefix: str, family: _Family, kind: str) -> None:
    name, law = prefix + kind, getattr(stats, family.scipy_name)
    is_discrete, wanted = isinstance(law, stats.rv_discrete), family.parameters.count(",") + 1

    def evaluate(x: Value, *given: Value, nargout: int) -> Result:
        method = {"pdf": "pmf" if is_discrete else "pdf", "cdf": "cdf", "inv": "ppf"}[kind]
        if kind == "cdf" and given and isinstance(given[-1], Text):
            word(given[-1], ["upper"], name)
            method, given = "sf", given[:-1]
        if nargout > 1:
            raise unsupported(f"{name} with confidence bounds")
        at, *known = of_common_size([x, *given], name)
        parameters = [*known, *map(np.array, family.defaults[len(known) :])]
        if len(parameters) != wanted:
            raise invalid_call(name)
        arguments = family.arguments(*parameters)
        # Here the package has a rule of its own for each function.
        is_odd = np.isnan(law.support(*arguments)[0]) | np.isinf(sum(parameters))
        is_odd |= prefix == "poiss" and parameters[0] == 0
        if (is_odd & ~np.isnan(sum(parameters))).any():
            raise unsupported(f"{name} with a parameter on or past the edge of its range")
        with np.errstate(all="ignore"):
            result = np.atleast_2d(getattr(law, method)(at, *arguments))
        if kind == "pdf":
            return np.where((np.isinf(at) | (prefix == "f" and at == 0)) & ~is_odd, 0.0, result)
        return np.maximum(result, 0) if is_discrete else result

    forms = f"{name}({'p' if kind == 'inv' else 'x'}, {family.parameters})"
    forms += f', {name}(..., "upper")' * (kind == "cdf")
    spelling = _spelling(prefix, family, kind, is_discrete)
    builtin(name, evaluate, f"{forms}: the {family.title} {_KINDS[kind]}.", numpy=spelling)


for _prefix, _family in _FAMILIES.items():
    for _kind in _KINDS:
        _define(_prefix, _family, _kind)


def covariance_factor(sigma: Value, size: int, caller: str) -> Doubles:
    """The upper Cholesky factor of a covariance matrix, or of a row of variances."""
    matrix = table(sigma, caller)
    matrix = np.diag(matrix[0]) if len(matrix) == 1 else matrix
    if matrix.shape != (size, size):
        raise OctaveError(f"{caller}: SIGMA must have a row and a column for each variable")
    try:
        return linalg.cholesky(matrix, check_finite=False)
    except np.linalg.LinAlgError:
        raise unsupported(f"{caller} with a SIGMA that is not positive definite") from None


@builtin(
    numpy="(table, row, table) float column: scipy.stats.multivariate_normal.pdf({0}, {1}, {2})"
)
def mvnpdf(x: Value, mu: Value | None = None, sigma: Value | None = None) -> Result:
    """mvnpdf(x), mvnpdf(x, mu, sigma): the multivariate normal density at each row of x."""
    points = table(x, "mvnpdf")
    if mu is not None and not is_empty(mu):
        means = table(mu, "mvnpdf")
        if means.shape not in ((1, 1), (1, points.shape[1]), points.shape):
            raise unsupported("mvnpdf with a MU that is not laid out as the rows of X")
        points = points - means
    size = points.shape[1]
    factor = np.eye(size) if sigma is None else covariance_factor(sigma, size, "mvnpdf")
    distances = (np.linalg.solve(factor.T, points.T) ** 2).sum(0)[:, None]
    return np.exp(-(distances + size * np.log(2 * np.pi)) / 2 - np.log(factor.diagonal()).sum())

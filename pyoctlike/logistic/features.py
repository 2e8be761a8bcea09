"""Polynomial features, and feature scaling."""

import numpy as np
from numpy.typing import ArrayLike

from pyoctlike.logistic import data
from pyoctlike.optimize.arithmetic import Array
from pyoctlike.optimize.inputs import numeric_array, require_finite


def mapFeature(X1: ArrayLike, X2: ArrayLike, degree: int = 6) -> Array:
    """The columns 1, X1, X2, X1², X1·X2, X2², … up to `degree`, with one example a row."""
    first, _ = data.finite_vector(X1, "X1")
    second, _ = data.finite_vector(X2, "X2")
    if first.size != second.size:
        raise ValueError(f"X1 has {first.size} values, but X2 has {second.size}")
    degree = data.whole_number(degree, "degree", least=0)
    # Each degree's terms are those of the degree before times X1, and its last one times X2.
    terms = np.ones(((degree + 1) * (degree + 2) // 2, first.size))
    for power in range(1, degree + 1):
        start = power * (power + 1) // 2
        np.multiply(terms[start - power : start], first, out=terms[start : start + power])
        np.multiply(terms[start - 1], second, out=terms[start + power])
    return terms.T


def featureNormalize(X: ArrayLike) -> tuple[Array, Array, Array]:
    """(X − mu) / sigma, with each column's mean and its standard deviation over m − 1.

    A constant column becomes zeros and gets sigma 1, so that new data can be scaled the same way.
    """
    given = numeric_array(X, "X")
    examples = data.examples(given)
    if len(examples) == 0:
        raise ValueError("X is empty: there are no examples")
    require_finite(examples, "X")
    constant = examples.min(axis=0) == examples.max(axis=0)
    mu = np.where(constant, examples[0], examples.mean(axis=0, dtype=float))
    normalized = examples - mu
    sigma = np.sqrt(np.einsum("ij,ij->j", normalized, normalized) / max(1, len(examples) - 1))
    sigma[constant] = 1
    normalized /= sigma
    return normalized.reshape(given.shape), mu, sigma

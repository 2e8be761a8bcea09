"""A run of operators as one NumPy expression gives what one operator at a time gives."""

import random

import numpy as np
import pytest

from pyoctlike.values import Matrix, operators, wrap
from pyoctlike.values.fast.formulas import variants_of


def formula(rng, depth):
    if not depth or rng.random() < 0.1:
        return rng.choice(["a0", "a1", "a2", "a0", "a1", 2.0])
    if rng.random() < 0.3:
        return rng.choice("-+'"), formula(rng, depth - 1)
    symbol = rng.choice(["+", "-", ".*", "./", "*", "*", ".^"])
    return symbol, formula(rng, depth - 1), 2.0 if symbol == ".^" else formula(rng, depth - 1)


def one_at_a_time(node, operands):
    if not isinstance(node, tuple):
        return wrap(operands[int(node[1])] if isinstance(node, str) else node)
    parts = [one_at_a_time(each, operands) for each in node[1:]]
    return (operators.binary if parts[1:] else operators.unary)(node[0], *parts)


@pytest.mark.parametrize("order, count", [(3, 600), (320, 40)])
def test_doubles_and_logicals_of_either_layout(order, count):
    rng, numbers = random.Random(order), np.random.default_rng(order)
    for _ in range(count):
        arrays = []
        for shape in ((order, order), (order, rng.choice([order, 1]))):
            whole = numbers.integers(-3, 4, shape)
            array = whole > 0 if rng.random() < 0.4 else whole.astype(float)
            arrays.append(np.array(array, order=rng.choice("CF")))
        before = [each.copy() for each in arrays]
        operands = [*map(Matrix.of, arrays), 0.5]
        node = rng.choice("+-"), formula(rng, 2), formula(rng, 2)
        node = node[1] if isinstance(node[1], tuple) and rng.random() < 0.5 else node
        if "a0" not in str(node) or "a1" not in str(node):
            continue
        fused = variants_of(node)[Matrix, Matrix, float]
        with np.errstate(all="ignore"):
            try:
                expected = one_at_a_time(node, operands).array
            except Exception as error:
                with pytest.raises(type(error)):
                    fused(*operands)
                continue
            found = wrap(fused(*operands)).array
        assert found.dtype == expected.dtype, node
        np.testing.assert_allclose(found, expected, 1e-9, 1e-9, err_msg=str(node), strict=True)
        assert all(map(np.array_equal, arrays, before)), node

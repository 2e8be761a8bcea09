"""Each direct call of SciPy's private routines gives the bits that its public call gives."""

import numpy as np
import pytest
from scipy.sparse import csc_array

from pyoctlike.values import sparse_kernels as kernels


def full(random, shape, kinds="dD"):
    kind = random.choice(list(kinds))
    numbers = random.normal(size=shape) + (1j * random.normal(size=shape) if kind == "D" else 0)
    return np.array(numbers * (random.random(shape) < 0.4), kind, order=random.choice(["C", "F"]))


def stored(random, shape, kinds="dD"):
    array, width = csc_array(full(random, shape, kinds)), random.choice(["i4", "i8"])
    return csc_array((array.data, array.indices.astype(width), array.indptr.astype(width)), shape)


def span(random, length):
    return slice(*sorted(random.integers(0, length + 1, 2).tolist()))


def arguments(random):
    m, n, k = random.integers(0, 25, 3).tolist()
    a, any_class = stored(random, (m, n)), stored(random, (m, n), "dD?")
    rows, columns = (random.integers(0, max(each, 1), 5 * k if m * n else 0) for each in (m, n))
    kind = random.choice(list("dD?"))
    return {
        "assembled": (a.data, a.indices, a.indptr, a.shape),
        "to_full": (any_class,),
        "diagonal": (any_class,),
        "from_triplets": (full(random, len(rows), kind), rows, columns, (m, n)),
        "transposed": (any_class,),
        "elementwise": (random.choice(["+", "-", ".*"]), a, stored(random, (m, n))),
        "product": (a, stored(random, (n, k))),
        "times_full": (a, full(random, (n, k % 4))),
        "transpose_times_full": (a, full(random, (m, k % 4))),
        "block": (any_class, span(random, m), span(random, n)),
        "columns_at": (any_class, columns),
        "rows_at": (any_class, rows),
        "stacked": ([stored(random, (height, n), kind) for height in (m, k, 1)],),
    }


def assert_same(ours, theirs):
    if type(theirs) is not np.ndarray:
        assert ours.indices.dtype == ours.indptr.dtype and len(ours.data) == ours.nnz
        fresh = csc_array((ours.data, ours.indices, ours.indptr), ours.shape)
        fresh.check_format()
        assert fresh.has_canonical_format
        ours, theirs = ours.toarray(), theirs.toarray()
    np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("seed", range(4))
def test_kernels_agree_with_public_calls(seed):
    random = np.random.default_rng(seed)
    for _ in range(15):
        given = arguments(random)
        for name, public in kernels.PUBLIC.items():
            assert_same(getattr(kernels, name)(*given[name]), public(*given[name]))


def test_this_scipy_has_every_routine():
    assert [name for name, call in kernels.PUBLIC.items() if getattr(kernels, name) is call] == []


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (1, 1), (7, 1), (6, 9), (120, 130), (1, 2000)])
def test_full_matrices_and_neighbours_are_stored_as_scipy_stores_them(shape):
    random = np.random.default_rng(5)
    for density in (0.02, 1):
        part = full(random, shape, "d") * (random.random(shape) < density)
        assert_same(kernels.from_full(part), csc_array(part))
        parts = [stored(random, shape, "d"), csc_array(part)]
        assert_same(kernels.side_by_side(parts), csc_array(np.hstack([parts[0].toarray(), part])))

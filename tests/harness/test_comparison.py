import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from pyoctlike.harness.comparison import Rules, Tolerance, compare_answers, compare_values
from pyoctlike.harness.jobs import Answer, Raised
from pyoctlike.harness.snapshot import Array, SparseArray, from_json, to_json
from pyoctlike.harness.snapshot_from_python import describe


def differences(expected, actual, **rules):
    comparison = compare_values("x", describe(expected), describe(actual), Rules(**rules))
    return [f"{each.place}: {each.aspect}" for each in comparison.differences]


def row(*elements, dtype=float):
    return np.array([elements], dtype)


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        (row(1, np.nan, np.inf), row(1 + 1e-15, np.nan, np.inf)),
        (row(1e6, 0), row(1e6, 1e-9)),
        (row(1, dtype="f"), row(1 + 2e-7, dtype="f")),
        (np.ones((3, 1)), np.ones(3)),
        (np.zeros((0, 0)), None),
        (3.0, 3),
    ],
)
def test_values_that_agree(expected, actual):
    assert differences(expected, actual) == []


@pytest.mark.parametrize(
    ("expected", "actual", "found"),
    [
        (1.0, 1.0001, "x: values, by 0.0001"),
        (1e-30, 2e-30, "x: values"),
        (0.0, 1e-300, "x: values"),
        (1.0, np.nan, "x: values"),
        (np.nan, 1.0, "x: values"),
        (np.inf, -np.inf, "x: values"),
        (row(np.inf, 1), row(np.inf, 2), "the worst at (1,2)"),
        (1 + 1j, 1 - 1j, "x: values"),
        (row(2**63, dtype="uint64"), row(2**63 + 1, dtype="uint64"), "x: values"),
        (1.0, True, "x: class"),
        (1.0, 1 + 0j, "x: class"),
        (1.0, np.float32(1), "x: class"),
        (np.ones((3, 1)), np.ones((1, 3)), "x: shape"),
        (np.ones((2, 2)), np.ones(4), "x: shape"),
        (np.ones((0, 3)), np.ones((0, 0)), "x: shape"),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, "x: fields"),
        ({"a": [1, "one"]}, {"a": [1, "onE"]}, "x.a{2}: values"),
    ],
)
def test_values_that_differ(expected, actual, found):
    [difference] = differences(expected, actual)
    assert found in difference


def test_a_tolerance_holds_for_its_own_variable_alone():
    loose = Tolerance(absolute=1e-6)
    assert not differences(0.0, 1e-7, by_variable={"x": loose})
    assert differences(0.0, 1e-7, by_variable={"y": loose})


def test_sparse_arrays_are_compared_without_filling_them():
    def sparse(*positions):
        return SparseArray("double", (10**6, 10**6), np.array(positions), np.ones(len(positions)))

    assert not compare_values("s", sparse(0, 5), sparse(5, 0)).differences
    [difference] = compare_values("s", sparse(0), sparse(0, 10**6 + 2)).differences
    assert "(3,2)" in difference.aspect


@pytest.mark.parametrize(
    ("expected", "actual", "rules", "agree"),
    [
        (Raised("a:b", "no"), None, {"messages": False}, False),
        (None, Raised("a:b", "no"), {"messages": False}, False),
        (Raised("a:b", "no"), Raised("a:b", "No"), {}, False),
        (Raised("a:b", "no"), Raised("a:b", "No"), {"messages": False}, True),
        (Raised("a:b", "no"), Raised("a:c", "no"), {"messages": False}, False),
        (Raised("", "'x' undefined near line 1, column 5"), Raised("", "'x' undefined"), {}, True),
        (Raised("", "Bad f.  Correct usage is:\n -- f (X)"), Raised("", "Bad f"), {}, True),
        (Raised("", "parse error"), Raised("", "f.m:1:4: syntax error"), {}, True),
        (Raised("", "parse error"), Raised("", "'x' undefined"), {}, False),
    ],
)
def test_errors(expected, actual, rules, agree):
    comparison = compare_answers(Answer(error=expected), Answer(error=actual), Rules(**rules))
    assert (not comparison.differences) == agree


def test_printed_text_and_missing_variables():
    theirs = Answer("a\nb\n", {"x": describe(1)})
    printed, missing = compare_answers(theirs, Answer("a\nb")).differences
    assert (printed.aspect, printed.expected) == ("first differs in line 2", r"'b\n'")
    assert (missing.place, missing.actual) == ("x", "undefined")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    arrays.arrays(
        st.sampled_from(["?", "i1", "u2", "u8", "f4", "f8", "c8", "c16"]).map(np.dtype),
        arrays.array_shapes(min_dims=2, max_dims=3, min_side=0, max_side=3) | st.just((50, 50)),
    )
)
def test_arrays_survive_json_exactly(array):
    restored = from_json(json.loads(json.dumps(to_json(describe(array)))))
    assert isinstance(restored, Array)
    np.testing.assert_array_equal(restored.data, array, strict=True)

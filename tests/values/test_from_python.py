"""Octave's values as someone who ports by hand meets them."""

import copy
import pickle

import numpy as np
import pytest

from pyoctlike import octave, values
from pyoctlike.octave import (
    Matrix,
    OctaveError,
    Struct,
    cells,
    colon,
    end,
    fminunc,
    function,
    into,
    mat,
    max,
    optimset,
    to_python,
    zeros,
)
from pyoctlike.records import function_names
from pyoctlike.runtime import table
from pyoctlike.values.names import octave_field, octave_name, python_field, python_name


def test_matrices_cross_to_numpy_and_back_without_sharing():
    array = np.array([[1, 2], [3, 4]])
    A = Matrix(array)
    array[0, 0] = 9
    A[2, 2] = 0
    assert np.asarray(A).tolist() == [[1, 2], [3, 0]]
    assert array[1, 1] == 4
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(A)[0, 0] = 5
    own = np.array(A)
    own[0, 0] = 5
    assert A[1, 1] == 1


def test_numpy_operands():
    A = mat([1, 2], [3, 4])
    assert np.asarray(np.ones((2, 2)) + A).tolist() == [[2, 3], [4, 5]]
    assert np.asarray(np.float64(2) * A[:, 1]).tolist() == [[2], [6]]
    with pytest.raises(OctaveError, match="neither a row nor a column"):
        A @ np.ones(2)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda x: x[0], "integers 1 to"),
        (lambda x: x[1:2:3], r"colon\(start, step, stop\)"),
        (lambda x: list(max(mat([x], [x]))), "nargout="),
        (lambda x: x[1].__setitem__(2, 1), r"\.copy\(\)"),
        (lambda x: mat(1, 2), "one list for each row"),
    ],
)
def test_python_habits_get_advice(mistake, advice):
    with pytest.raises((OctaveError, TypeError), match=advice):
        mistake(mat([1, 2, 3]))


def test_values_print_as_in_octave():
    assert str(mat([1, 2], [3, 4])) == "   1   2\n   3   4"
    assert f"{mat([1, 2])[2] / 3:.2f}" == "0.67"
    assert str(mat(["a", "b"])) == "ab"


def test_a_lambda_forwards_nargout_and_captures_values():
    @function
    def cost(t, target):
        return ((t - target) ** 2).H @ mat([1], [1]), 2 * (t - target)

    target = 5
    objective = octave.handle(lambda t: cost(t, target))
    target = 0
    x = fminunc(objective, zeros(2, 1), optimset("GradObj", "on"))
    np.testing.assert_allclose(np.asarray(x), [[5], [5]])


def test_containers():
    s = Struct(a=1)
    t = s.copy()
    into(s).b.at[2][end + 1] = 7
    assert to_python(t) == {"a": 1.0}
    assert s.b.at[2] == 7
    assert [float(each) for each in cells([1, 2]).at[:]] == [1, 2]
    assert not hasattr(s, "missing")


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda v: pickle.loads(pickle.dumps(v))])
def test_values_can_be_copied_and_pickled(clone):
    value = Struct(a=mat([1, 2]), b=cells(["x", True]), c=colon(1, 3), d=octave.eye(2))
    assert octave.isequal(clone(value), value)


def test_appending_does_not_copy_each_time():
    x, moves, buffer = mat(), 0, None
    for k in range(5000):
        x[end + 1] = k
        moves += id(x.array.base) != buffer
        buffer = id(x.array.base)
    assert moves < 30


def test_the_star_leaves_pythons_own_names():
    names = {}
    exec("from pyoctlike.octave import *", names)
    assert {"sum", "Matrix", "end", "not_"} <= names.keys()
    assert not {"print", "input", "eval", "set", "format", "filter", "range"} & names.keys()


def test_the_table_lists_exactly_the_functions_that_are_defined_each_with_help():
    found = {name: table.find_builtin(name) for name in function_names()}
    assert found.keys() == table.defined.keys()
    assert [name for name, each in found.items() if each is None or not each.__doc__] == []


@pytest.mark.parametrize(
    "name", ["x", "lambda", "lambda_", "T", "T__", "_", "__class_", "mat", "x_"]
)
def test_the_underscore_rule_is_reversible(name):
    assert octave_name(python_name(name)) == name
    assert octave_field(python_field(name)) == name


def test_no_field_is_hidden_by_an_attribute():
    classes = [values.Scalar, Matrix, values.Text, values.Cell, values.Handle, values.End]
    attributes = {name for each in classes for name in dir(each) if not name.startswith("_")}
    assert [name for name in attributes if python_field(name) == name] == []

"""What conformance cases cannot see: short cuts, ownership of results, and identities."""

import itertools
import math

import numpy as np
import pytest

from pyoctlike.runtime.table import find_builtin
from pyoctlike.values import Diagonal, Matrix, OctaveError, colon, wrap

EDGES = [0.0, -0.0, 1, -1, 3, -3, 0.1, 0.3, -0.5, 2.5, -7.25, 200, 2.0**53, math.inf, math.nan]


def call(name, *arguments, nargout=1):
    return find_builtin(name)(*arguments, nargout=nargout)


def outcome(name, *arguments):
    try:
        return call(name, *arguments).array
    except OctaveError as error:
        return error.message


def assert_short_cut_agrees(name, *numbers):
    quick = outcome(name, *numbers)
    general = outcome(name, *(wrap(number).copy() for number in numbers))
    if isinstance(general, str):
        assert quick == general
        return
    np.testing.assert_allclose(quick, general, rtol=1e-14, strict=True, err_msg=str(numbers))
    if general.item() == 0:
        assert np.signbit(quick.real) == np.signbit(general.real), numbers


UNARY = """abs sign sqrt exp expm1 log log2 log10 log1p floor ceil fix round real sin cos tan asin
    acos atan sinh cosh tanh asinh acosh atanh gamma erf erfc isnan isinf isfinite double deg2rad
    rad2deg realsqrt numel length isempty isprime factorial"""
BINARY = "mod rem atan2 hypot bitand bitor bitxor bitshift gcd isequal"


@pytest.mark.parametrize("name", UNARY.split())
def test_one_number_takes_the_same_value_by_either_route(name):
    for number in EDGES:
        assert_short_cut_agrees(name, number)


@pytest.mark.parametrize("name", BINARY.split())
def test_two_numbers_take_the_same_value_by_either_route(name):
    for pair in itertools.product(EDGES, repeat=2):
        assert_short_cut_agrees(name, *pair)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [(name, (1, 1)) for name in ("zeros", "ones", "true", "false", "eye", "NaN", "Inf", "pi")]
    + [("repmat", (5, 1, 1)), ("linspace", (0, 1, 1)), ("zeros", ())],
)
def test_a_new_array_can_be_written_into_even_if_it_has_one_element(name, arguments):
    first, second = call(name, *arguments), call(name, *arguments)
    first[2] = 7
    assert isinstance(first, Matrix)
    assert (first.shape, second.shape) == ((1, 2), (1, 1))


@pytest.mark.parametrize("name", ["flipud", "fliplr", "rot90", "vec", "squeeze", "real", "double"])
def test_a_write_to_a_result_does_not_reach_the_argument(name):
    original = Matrix([[1, 2], [3, 4]])
    result = call(name, original)
    result[1] = 9
    assert original.array.tolist() == [[1, 2], [3, 4]]


def test_eye_and_diag_are_diagonal():
    assert type(call("eye", 3)) is type(call("diag", [1, 2])) is Diagonal


@pytest.mark.parametrize("name", ["zeros", "ones", "NaN", "magic", "hilb"])
def test_an_impossible_size_is_refused(name):
    with pytest.raises(MemoryError):
        call(name, 1e6)


def test_a_range_is_measured_without_its_elements():
    assert call("numel", colon(1, 1e15)) == 1e15


@pytest.mark.parametrize("order", range(3, 23))
def test_magic_squares_are_magic(order):
    square = call("magic", order).array
    sums = {*square.sum(0), *square.sum(1), square.trace(), square[::-1].trace()}
    assert len(sums) == 1
    assert sorted(square.flat) == list(range(1, order * order + 1))


def test_factors_are_primes_that_multiply_to_the_number():
    for number in np.random.default_rng(1).integers(2, 2**40, 50).tolist():
        factors = call("factor", number)
        assert math.prod(map(int, factors.array.flat)) == number
        assert call("isprime", factors)


def test_the_sieve_and_the_test_of_one_number_agree():
    one_by_one = [number for number in range(3000) if call("isprime", number)]
    assert call("primes", 3000).array.ravel().tolist() == one_by_one


def test_gcd_gives_bezouts_coefficients():
    a, b = np.random.default_rng(2).integers(-1000, 1000, (2, 1, 200))
    divisor, x, y = (each.array for each in call("gcd", a, b, nargout=3))
    assert (divisor == np.gcd(a, b)).all()
    assert (divisor == a * x + b * y).all()


def test_ind2sub_undoes_sub2ind():
    generator = np.random.default_rng(3)
    for _ in range(20):
        shape = generator.integers(1, 6, (1, generator.integers(2, 5)))
        index = generator.integers(1, shape.prod() + 1, (2, 3))
        subscripts = call("ind2sub", shape, index, nargout=shape.size)
        assert (call("sub2ind", shape, *subscripts).array == index).all()

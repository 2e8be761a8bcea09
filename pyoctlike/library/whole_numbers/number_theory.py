"""Primes, divisors and combinations."""

from __future__ import annotations

import math
from collections import Counter
from functools import cache, reduce
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, number_argument
from pyoctlike.library.arrays.constructors import allocated, array_of
from pyoctlike.library.data_types.equality import are_equal
from pyoctlike.library.data_types.predicates import is_numeric, kind_of
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.elements.common import (
    by_parts,
    is_vector_shape,
    is_whole,
    of_common_size,
)
from pyoctlike.values import (
    OctaveError,
    Text,
    Value,
    aligned,
    cast,
    common_dtype,
    from_array,
    like,
    numbers,
    operators,
    shape_of,
    warn,
)
from pyoctlike.values.array_types import Elements, Floats, Integers, Mask, Numbers

# Miller and Rabin's test with these bases makes no mistake below 2^64.
_BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def _sieve(limit: int) -> Elements:
    """For each odd number up to `limit`, whether it is prime."""
    flags = allocated(((limit + 1) // 2,), np.bool_)
    flags[:1], flags[1:] = False, True
    for odd in range(3, math.isqrt(limit) + 1, 2):
        if flags[odd // 2]:
            flags[odd * odd // 2 :: odd] = False
    return flags


def _primes_to(limit: int) -> Integers:
    flags = _sieve(limit)
    flags[:1] = True  # The place of 1 is given to 2.
    found = 2 * np.flatnonzero(flags) + 1
    found[:1] = 2
    return found[None]


def _is_prime(n: int) -> bool:
    for base in _BASES:
        if n % base == 0:
            return n == base
    if n < 41 * 41:
        return n > 1
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in _BASES[: 2 if n < 1_373_653 else 4 if n < 3_215_031_751 else 12]:
        power = pow(base, (n - 1) >> twos, n)
        if power != 1 and all(pow(power, 1 << step, n) != n - 1 for step in range(twos)):
            return False
    return True


def _are_prime(array: Numbers) -> Mask:
    sizes = np.abs(array).astype(np.uint64)
    largest = int(sizes.max(initial=0))
    if 2 < largest < min(500 * array.size, 10**9):
        return np.where(sizes & 1, _sieve(largest + 1)[sizes >> 1], sizes == 2)
    return np.array(list(map(_is_prime, sizes.ravel().tolist())), bool).reshape(array.shape)


def _whole(x: float) -> int:
    if x % 1:
        raise ValueError
    return int(x)


@builtin(numpy="(scalar) row: primes_to({0})")
def primes(n: Value) -> Result:
    """primes(n): a row of the primes up to n."""
    if shape_of(n) != (1, 1) or kind_of(n) in "cO":
        raise OctaveError("primes: N must be a real scalar")
    limit = number_argument(n, "primes")
    if not limit < math.inf:
        raise OctaveError("primes: N must be finite (not +Inf or NaN)")
    return _primes_to(int(limit) if limit >= 2 else 0).astype(numbers(n).dtype)


@builtin
def list_primes(n: Value | None = None) -> Result:
    """list_primes(n): a row of the first n (by default 25) primes."""
    count = 25 if n is None else max(integer_argument(n, "list_primes", "N"), 0)
    if not count:
        return np.zeros((0, 0))
    # By Rosser's theorem, the n-th prime is below n * log(n * log(n)) from n = 6 on.
    enough = max(count, 6)
    return _primes_to(int(enough * math.log(enough * math.log(enough))))[:, :count] * 1.0


@builtin(
    on_numbers=lambda x: _is_prime(abs(_whole(x))),
    result="elementwise_test",
    numpy="(scalar) bool scalar: is_prime({0}); "
    "(array) bool same: np.vectorize(is_prime, otypes=[bool])({0})",
)
def isprime(x: Value) -> Result:
    """isprime(x): true where an element is a prime, or a Gaussian prime if x is complex."""
    array = numbers(x, "isprime")
    if not (is_whole(array.real) and is_whole(array.imag)):
        raise OctaveError("isprime: X contains non-integer entries")
    if array.dtype.kind != "c":
        return _are_prime(np.where(np.isfinite(array), array, 0))
    a, b = np.abs(array.real), np.abs(array.imag)
    return np.where(a * b == 0, _are_prime(a + b) & ((a + b) % 4 == 3), _are_prime(a * a + b * b))


def _a_divisor(n: int) -> int:
    """Of a composite number, by Pollard's rho method."""
    for divisor in range(2, 100):
        if n % divisor == 0:
            return divisor
    divisor, increment = n, 0
    while divisor == n:
        slow = fast = divisor = 1
        increment += 1
        while divisor == 1:
            slow = (slow * slow + increment) % n
            fast = ((fast * fast + increment) ** 2 + increment) % n
            divisor = math.gcd(slow - fast, n)
    return divisor


def _factors(n: int) -> list[int]:
    if n < 2 or _is_prime(n):
        return [n]
    divisor = _a_divisor(n)
    return sorted(_factors(divisor) + _factors(n // divisor))


@builtin(numpy="(scalar) row: prime_factors({0})")
def factor(q: Value, *, nargout: int = 1) -> Any:
    """factor(q): the prime factors of q. [p, n] = factor(q): the distinct ones, with powers."""
    array = numbers(q, "factor")
    if array.size != 1 or array.dtype.kind == "c" or array.item() < 0 or array.item() % 1:
        raise OctaveError("factor: Q must be a real non-negative integer")
    if array.dtype.kind == "f" and array.item() > 2 ** (np.finfo(array.dtype).nmant + 1):
        raise OctaveError("factor: Q too large to factor (> flintmax)")
    found = _factors(int(array.item()))
    if nargout < 2:
        return np.array([found], array.dtype)
    powers = Counter(found)
    return np.array([list(powers)], array.dtype), np.array([list(powers.values())], np.float64)


@cache
def _factorials() -> Floats:
    return np.array([*(float(math.factorial(n)) for n in range(171)), math.inf])


def _factorial_of_number(n: float) -> float:
    if not 0 <= n <= 170:
        raise ValueError
    return float(math.factorial(_whole(n)))


@builtin(
    on_numbers=_factorial_of_number,
    result="elementwise",
    numpy="(array) same: scipy.special.factorial({0})",
)
def factorial(n: Value) -> Result:
    """factorial(n): 1 * 2 * ... * n, for each element."""
    array = numbers(n, "factorial")
    if array.dtype.kind == "c" or not is_whole(array) or (array < 0).any():
        raise OctaveError("factorial: all N must be real non-negative integers")
    result = _factorials()[np.minimum(array.astype(np.float64), 171).astype(np.intp)]
    return result.astype(np.float32) if array.dtype == np.float32 else result


def _binomial(n: Any, k: Elements) -> Numbers:
    top, bottom = n.item(), k.item()
    if n.dtype.kind == "c" or top % 1 or top < bottom:
        raise OctaveError("nchoosek: N must be a non-negative integer >= K")
    dtype, fewer = common_dtype(n.dtype, k.dtype), int(min(bottom, top - bottom))
    # With more than a thousand factors, the result is beyond every class.
    exact = math.comb(int(top), fewer) if fewer <= 1030 else 2**1024
    if dtype.kind in "iu":
        if exact >= np.iinfo(dtype).max:
            warn(
                "nchoosek: result may have saturated at intmax",
                "Octave:nchoosek:large-output-integer",
            )
        return np.full((1, 1), min(exact, np.iinfo(dtype).max), dtype)
    if exact >= 2 ** (np.finfo(dtype).nmant + 1):
        warn("nchoosek: possible loss of precision", "Octave:nchoosek:large-output-float")
    return np.full((1, 1), float(exact) if exact < 2**1024 - 2**970 else np.inf).astype(dtype)


@builtin(numpy="(count, count) float scalar: float(math.comb({0}, {1}))")
def nchoosek(v: Value, k: Value) -> Result:
    """nchoosek(n, k): the binomial coefficient. nchoosek(set, k): each choice of k, in a row."""
    if not is_vector_shape(shape_of(v)):
        raise OctaveError("nchoosek: first argument must be a scalar or a vector")
    if kind_of(k) not in "fiub" or k.array.size != 1 or k.array.item() < 0 or k.array.item() % 1:
        raise OctaveError("nchoosek: K must be an integer >= 0")
    if is_numeric(v) and v.array.size == 1:
        return _binomial(v.array, numbers(k))
    items, count = array_of(v, "nchoosek").ravel(), int(k.array.item())
    result = allocated((math.comb(len(items), count), count), items.dtype)
    if result.size:
        _fill_with_choices(result, items)
    return like(v, result)


def _fill_with_choices(result: Elements, items: Elements) -> None:
    """Column by column: each distinct start of a row is followed by every later item that fits."""
    spare, count = len(items) - result.shape[1], result.shape[1]
    skipped = np.arange(spare + 1)
    for column in range(count):
        if column:
            followers = spare + 1 - skipped
            ends = np.cumsum(followers)
            skipped = np.arange(ends[-1]) - np.repeat(ends - spare - 1, followers)
        left = count - column - 1
        completions = np.array([math.comb(spare - k + left, left) for k in range(spare + 1)])
        result[:, column] = np.repeat(items[skipped + column], completions[skipped])


def _arrangements(items: Elements, counts: list[int]) -> Elements:
    """Each distinct row with `counts[k]` times `items[k]` in it, the last items leading."""

    @cache
    def rows(left: tuple[int, ...]) -> Any:
        total = math.factorial(sum(left)) // math.prod(map(math.factorial, left))
        result, top = allocated((total, sum(left)), items.dtype), 0
        for at in reversed(range(len(left))):
            if left[at]:
                rest = rows((*left[:at], left[at] - 1, *left[at + 1 :]))
                result[top : top + len(rest), 0] = items[at : at + 1]
                result[top : top + len(rest), 1:] = rest
                top += len(rest)
        return result

    try:
        return rows(tuple(counts))
    finally:
        rows.cache_clear()


@builtin
def perms(v: Value, option: Value | None = None) -> Value:
    """perms(v), perms(v, "unique"): each permutation of v in a row, or each distinct one."""
    if option is not None and not (isinstance(option, Text) and str(option) == "unique"):
        raise OctaveError('perms: option must be the string "unique".')
    items = array_of(v, "perms").ravel(order="F")
    firsts = list(range(len(items)))
    if option is not None:
        each = [like(v, items[None, at : at + 1]) for at in firsts]
        firsts = [next((k for k in range(at) if are_equal(each[k], each[at])), at) for at in firsts]
    counts = Counter(firsts)
    return like(v, _arrangements(items[list(counts)], list(counts.values())))


def _integers(value: Value) -> Any:
    array = numbers(value, "gcd")
    if not (np.isfinite(array).all() and is_whole(array.real) and is_whole(array.imag)):
        raise OctaveError("gcd: all values must be integers")
    return array


def _euclid(a: Any, b: Any) -> tuple[Any, Any, Any]:
    """`g, x, y` with `g = a * x + b * y`, for floats, complex numbers or Python ints."""
    one, zero = np.ones_like(a), np.zeros_like(a)
    if a.dtype.kind == "c":
        first, second = np.stack([a, one, zero]), np.stack([b, zero, one])
        is_swapped = np.abs(a) < np.abs(b)
        first, second = np.where(is_swapped, second, first), np.where(is_swapped, first, second)
    else:
        first = np.stack([np.abs(a), np.where(a < 0, -one, one), zero])
        second = np.stack([np.abs(b), zero, np.where(b < 0, -one, one)])
    while (going := second[0] != 0).any():
        if a.dtype.kind == "c":
            ratio = first[0] / second[0]
            rest = first - by_parts(lambda part: np.floor(part + 0.5), ratio) * second
        else:
            divisor = np.where(going, second[0], 1)
            rest = first - first[0] // divisor * second
            rest[0] = first[0] % divisor
        first, second = np.where(going, second, first), np.where(going, rest, second)
    return first[0], first[1], first[2]


def _gcd_dtype(a: np.dtype, b: np.dtype) -> np.dtype:
    """Of two integer classes the wider wins, where the operators would refuse them."""
    if a.kind not in "iu" or b.kind not in "iu":
        return common_dtype(a, b)
    if a.kind != b.kind:
        raise OctaveError(f"gcd: invalid class combination for gcd: {a} and {b}")
    return np.promote_types(a, b)


def _extended_gcd(a: Any, b: Any) -> list[Numbers]:
    dtype = _gcd_dtype(a.dtype, b.dtype)
    a, b = aligned(cast(a, dtype), cast(b, dtype), "gcd")
    if dtype.kind not in "iu":
        return list(_euclid(*np.broadcast_arrays(a.astype(dtype), b.astype(dtype))))
    results = _euclid(*np.broadcast_arrays(a.astype(object), b.astype(object)))
    largest = np.iinfo(dtype).max
    if dtype.kind == "u":
        # The coefficients of unsigned integers wrap round.
        return [(each % (largest + 1)).astype(dtype) for each in results]
    return [np.minimum(each, largest).astype(dtype) for each in results]


def _gcd(a: Elements, b: Numbers) -> Elements:
    dtype = _gcd_dtype(a.dtype, b.dtype)
    if dtype.kind in "iu":
        return np.gcd(*aligned(cast(a, dtype), cast(b, dtype), "gcd"))
    if dtype.kind == "c" or max(np.abs(a).max(initial=0), np.abs(b).max(initial=0)) >= 2**63:
        return _extended_gcd(a, b)[0]
    return np.gcd(*aligned(a.astype(np.int64), b.astype(np.int64), "gcd")).astype(dtype)


@builtin(
    on_numbers=lambda a, b: math.gcd(_whole(a), _whole(b)),
    result="elementwise",
    kernel="gcd",
    numpy="(count, count) int scalar: math.gcd({0}, {1})",
)
def gcd(a: Value, b: Value, *more: Value, nargout: int = 1) -> Result:
    """gcd(a, b, ...): the greatest common divisor. [g, x, y] = gcd(a, b) has g = a.*x + b.*y."""
    divisor, *others = map(_integers, (a, b, *more))
    if nargout < 2:
        return reduce(_gcd, others, divisor)
    weights: list[Any] = []
    for other in others:
        divisor, x, y = _extended_gcd(divisor, other)
        weights = [*([weight * x for weight in weights] or [x]), y]
    return divisor, *weights


@builtin(numpy="(count, count) int scalar: math.lcm({0}, {1})")
def lcm(a: Value, b: Value, *more: Value) -> Result:
    """lcm(a, b, ...): the least common multiple."""
    message = "lcm: all args must be the same size or scalar"
    result, *others = of_common_size([_integers(each) for each in (a, b, *more)], message)
    for other in others:
        divisor = _gcd(result, other)
        part = operators.binary("./", from_array(other), from_array(divisor + (divisor == 0)))
        result = operators.binary(".*", from_array(result), part).array
    if result.dtype.kind in "iu" and (result == np.iinfo(result.dtype).max).any():
        warn("lcm: result may have saturated at intmax", "Octave:lcm:large-output-integer")
    return result

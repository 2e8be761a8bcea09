"""Single complex numbers, computed as Python's own `complex` does for `values.typed_scalar`.

The bytecode makes a double of a result that has no imaginary part. Here that part is then +0.
"""

from __future__ import annotations

import sys
from collections.abc import Callable

from pyoctlike.backends.native.interface import Unsupported
from pyoctlike.backends.native.ir import Real
from pyoctlike.backends.native.operands import Number, require_kind
from pyoctlike.backends.native.ufuncs import call_ufunc

# Whether a real factor or divisor scales each part alone.
_SCALES_PARTS = sys.version_info >= (3, 14)
_NEARLY_ONE = 1 + 2.0**-30
# Some compilers fuse the steps of Python's complex product.
_IS_FUSED = (complex(_NEARLY_ONE, _NEARLY_ONE) * complex(_NEARLY_ONE, _NEARLY_ONE)).real != 0


def made(real: Real, imaginary: Real) -> Number:
    real.code.guard(real.is_finite() & imaginary.is_finite())
    return Number("complex", real, imaginary + 0.0)


def conjugate(z: Number) -> Number:
    return z._replace(imaginary=z.real.code.real(0) - z.imaginary) if z.imaginary else z


def arithmetic(symbol: str, x: Number, y: Number, power: Callable[[Real, Real], Real]) -> Number:
    """`power` is that of real numbers."""
    code = x.real.code
    for each in (x, y):
        require_kind(each, "complex", "double")
    a, b, c, d = x.real, x.imaginary or code.real(0), y.real, y.imaginary or code.real(0)
    if symbol in ("+", "-"):
        return made(a + c, b + d) if symbol == "+" else made(a - c, b - d)
    if _IS_FUSED:
        raise Unsupported("it multiplies complex numbers, which this Python rounds in its own way")
    are_real = b.eq(0) & d.eq(0)
    if symbol == ".*":
        is_scaled = b.eq(0) | d.eq(0) if _SCALES_PARTS else are_real
        return made(is_scaled.choose(a * c, a * c - b * d), a * d + b * c)
    if symbol == "./":
        is_wide = ~(abs(c) < abs(d))
        ratio = is_wide.choose(d / c, c / d)
        scale = is_wide.choose(c + d * ratio, c * ratio + d)
        real = is_wide.choose(a + b * ratio, a * ratio + b) / scale
        # Of a real number by a complex one, the sign of a zero differs among Pythons.
        code.guard(are_real | b.ne(0) | real.ne(0))
        is_scaled = d.eq(0) if _SCALES_PARTS else are_real
        imaginary = is_wide.choose(b - a * ratio, b * ratio - a) / scale
        return made(is_scaled.choose(a / c, real), imaginary)
    if y.imaginary or c.known not in (2, 3):
        raise Unsupported("it raises a complex number to a power other than 2 or 3")
    real, imaginary = a * a - b * b, a * b + b * a
    if c.known == 3:
        real, imaginary = a * real - b * imaginary, a * imaginary + b * real
    result = code.cell(real)
    with code.when(are_real, is_rare=True):
        result.set(power(a, c))
    return made(result.get(), imaginary)


def mapped(z: Number, ufunc: str, on_real: Callable[[Real], Real], gives_real: bool) -> Number:
    """NumPy's function of a complex number, and `on_real` of one that is not."""
    assert z.imaginary
    code = z.real.code
    given, result = code.stack("double", 2), code.stack("double", 2)
    with code.when(z.imaginary.eq(0)):
        result.store(on_real(z.real))
        result.at(1).store(code.real(0))
    with code.when(z.imaginary.ne(0)):
        given.store(z.real)
        given.at(1).store(z.imaginary)
        call_ufunc(ufunc, "Dd" if gives_real else "DD", code.integer(1), given, result)
    if gives_real:
        return Number("double", result.load(Real))
    return made(result.load(Real), result.at(1).load(Real))

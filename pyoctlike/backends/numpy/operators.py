"""Arithmetic, comparisons and ranges."""

from __future__ import annotations

import operator
from dataclasses import replace

from pyoctlike.backends.numpy.code import (
    Code,
    Span,
    fill,
    filled,
    integer,
    is_power,
    listed,
    power_text,
    truth_value,
)
from pyoctlike.backends.numpy.conversion import (
    TURNED,
    countable,
    first_element,
    floating,
    matrix,
    nonzero,
    numeric,
    with_class,
    with_form,
)
from pyoctlike.backends.numpy.kinds import (
    BOOL,
    COLUMN,
    CUBE,
    EMPTY,
    FLOAT,
    INT,
    MATRIX,
    NONE,
    ROW,
    SCALAR,
    VECTOR,
    Form,
    Kind,
    NotPlain,
    join_forms,
    transposed,
    widest,
)

COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt}
COMPARISONS |= {"<=": operator.le, ">": operator.gt, ">=": operator.ge}


def broadcast(a: Code, b: Code) -> tuple[Code, Code, Kind]:
    """Both, such that NumPy pairs their elements as Octave does, and the kind of the pairs."""
    a, b = _paired(a, b)
    forms = {a.kind.form, b.kind.form}
    form = EMPTY if forms == {EMPTY, SCALAR} else join_forms(a.kind.form, b.kind.form)
    if form in (MATRIX, CUBE):
        kept = (SCALAR, ROW) if form is MATRIX else (SCALAR,)
        a, b = (each if each.kind.form in kept else with_form(each, form) for each in (a, b))
    lengths = {each.kind.length for each in (a, b) if not each.kind.is_scalar}
    length = lengths.pop() if len(lengths) == 1 and form in (ROW, COLUMN) else None
    return a, b, Kind(widest(a.kind.of, b.kind.of), form, length=length)


def _paired(a: Code, b: Code) -> tuple[Code, Code]:
    """An argument that no call gives is taken to be like the array that it is paired with."""
    if (a.kind == NONE) != (b.kind == NONE):
        kind = floating(b if a.kind == NONE else a).kind
        a, b = (each.as_kind(kind) if each.kind == NONE else each for each in (a, b))
    return numeric(a), numeric(b)


def _as_numbers(a: Code, b: Code) -> tuple[Code, Code]:
    a, b = _paired(a, b)
    return (countable(a), b) if a.kind.of == b.kind.of == "bool" else (a, b)


def add(a: Code, b: Code, sign: int = 1) -> Code:
    a, b, kind = broadcast(*_as_numbers(a, b))
    symbol = "+" if sign > 0 else "-"
    if a.kind.of == b.kind.of == "int":
        return _sum_of_integers(a, b, sign, kind)
    total = fill(f"{{0}} {symbol} {{1}}", kind, a, b)
    if b.whole and kind.of == "float":
        return replace(total, terms=(a, sign * b.whole))
    return replace(total, terms=(b, a.whole)) if a.whole and sign > 0 else total


def _sum_of_integers(a: Code, b: Code, sign: int, kind: Kind) -> Code:
    if b.whole is not None:
        return a.plus(sign * b.whole)
    if a.whole is not None and sign > 0:
        return b.plus(a.whole)
    if a.whole is not None:
        return fill("{0} - {1}", kind, integer(a.whole - b.shift), b.bare())
    span = None
    if a.span and b.kind.is_scalar:
        span = Span(add(a.span.start, b, sign), add(a.span.stop, b, sign), a.span.step)
    elif b.span and a.kind.is_scalar and sign > 0:
        span = Span(add(a, b.span.start), add(a, b.span.stop), b.span.step)
    raw = filled("{0} + {1}" if sign > 0 else "{0} - {1}", a.raw, b.raw)
    variable = a.variable or (b.variable if sign > 0 else None)
    return Code(raw, kind, a.shift + sign * b.shift, variable=variable, span=span)


def is_product(code: Code) -> bool:
    return "*" in code.raw or (code.variable is not None and code.variable.is_product)


def _may_wrap(a: Code, b: Code) -> bool:
    """NumPy's integers wrap around, which a product of products could make them do."""
    is_arrays = a.kind.of == b.kind.of == "int" and not (a.kind.is_scalar and b.kind.is_scalar)
    return is_arrays and bool(a.raw and b.raw) and (is_product(a) or is_product(b))


def _as_factor(code: Code, other: Code) -> Code:
    """An element of an array would make a running product one of NumPy's integers too."""
    is_running = other.kind.is_scalar and other.variable is not None and other.variable.is_product
    is_element = code.kind == INT and code.least is None and not is_product(code)
    return fill("float({0})", FLOAT, code) if is_running and is_element else code


def times(a: Code, b: Code) -> Code:
    a, b = _as_factor(a, b), _as_factor(b, a)
    a, b, kind = broadcast(*_as_numbers(a, b))
    if _may_wrap(a, b):
        a, b, kind = broadcast(*((a, floating(b)) if a.kind.is_scalar else (floating(a), b)))
    if a.whole == 1 and b.kind.of != "bool":
        return b
    return a if b.whole == 1 and a.kind.of != "bool" else fill("{0} * {1}", kind, a, b)


def divide(a: Code, b: Code, may_be_zero: bool = False) -> Code:
    """Python's own numbers raise where they are divided by zero."""
    a, b, kind = broadcast(a, b)
    is_guarded = may_be_zero and kind.is_scalar and not b.known
    template = "np.divide({0}, {1})" if is_guarded else "{0} / {1}"
    quotient = fill(template, kind.holding(widest(kind.of, "float")), a, b)
    is_whole = a.kind.of == b.kind.of == "int" and kind.is_scalar and not is_guarded
    return (
        replace(
            quotient,
            floor=fill("{0} // {1}", INT, replace(a, variable=None), replace(b, variable=None)),
        )
        if is_whole
        else quotient
    )


def power(a: Code, b: Code, is_complex: bool = False) -> Code:
    a, b, kind = broadcast(countable(a), countable(b))
    if a.raw == "np.e":
        return fill("np.exp({0})", kind.holding(widest(kind.of, "float")), b)
    if is_complex and kind.of != "complex":
        return fill("np.emath.power({0}, {1})", kind.holding("complex"), floating(a), b)
    if kind.of == "int" and (b.whole not in (0, 1, 2) or _may_wrap(a, a)):
        # Integers of NumPy's wrap around, and refuse negative powers.
        kind = kind.holding("float")
        if a.whole is not None and b.whole is None:
            a = Code(f"{a.whole}.0", kind)
        elif a.whole is None:
            a = fill("float({0})", kind, a) if a.kind.is_scalar else floating(a)
    return Code(power_text(a, b), kind)


_PRODUCTS: dict[tuple[Form, Form], Form] = {
    (ROW, COLUMN): SCALAR,
    (ROW, MATRIX): ROW,
    (MATRIX, COLUMN): COLUMN,
    (MATRIX, MATRIX): MATRIX,
}


def product(a: Code, b: Code) -> Code:
    a, b = _as_numbers(numeric(a), numeric(b))
    if VECTOR in (a.kind.form, b.kind.form) and not (a.kind.is_scalar or b.kind.is_scalar):
        raise NotPlain(TURNED)
    forms, of = (a.kind.form, b.kind.form), widest(a.kind.of, b.kind.of)
    # Two rows or two columns fit only if one of them has one element.
    if SCALAR in forms or (forms[0] is forms[1] and a.kind.is_vector):
        return times(a, b)
    if forms == (COLUMN, ROW):
        return fill("np.outer({0}, {1})", Kind(of, MATRIX), a, b)
    if forms not in _PRODUCTS:
        return fill("{0} @ {1}", Kind(of, MATRIX), matrix(a), matrix(b))
    return fill("{0} @ {1}", Kind(of, _PRODUCTS[forms]), a, b)


def solve(a: Code, b: Code, is_square: bool) -> Code:
    """`a \\ b`. Where the run met only square matrices, any other makes Python raise."""
    a, b = matrix(a), numeric(b)
    b = b if b.kind.form is COLUMN else with_form(b, COLUMN if b.kind.is_scalar else MATRIX)
    template = "np.linalg.solve({0}, {1})" if is_square else "np.linalg.lstsq({0}, {1})[0]"
    return fill(template, Kind(widest(a.kind.of, b.kind.of, "float"), b.kind.form), a, b)


def compare(symbol: str, a: Code, b: Code) -> Code:
    if isinstance(a.known, int | float) and isinstance(b.known, int | float):
        return truth_value(COMPARISONS[symbol](a.known, b.known))
    template = f"{{0}} {symbol} {{1}}"
    if a.kind.of == b.kind.of == "str" and a.kind.is_scalar and b.kind.is_scalar:
        return fill(template, BOOL, a, b)
    if a.kind.of == b.kind.of == "str":
        a, b = (e if e.kind.is_scalar else fill("np.array(list({0}))", e.kind, e) for e in (a, b))
        return fill(template, Kind("bool", ROW), a, b)
    a, b = (e.as_kind(e.kind.holding("float")) if e.kind.of == "pixels" else e for e in (a, b))
    a, b, kind = broadcast(a, b)
    if kind.of == "complex" and symbol not in ("==", "!="):
        raise NotPlain("Octave orders complex numbers by their size")
    if a.kind.of == b.kind.of == "int" and a.raw:
        is_whole = a.is_surely_whole and b.is_surely_whole
        if b.whole is not None and a.variable and a.variable.offset:
            a, b = a.bare(), b.plus(-a.shift)
        elif b.raw and a.shift == b.shift:
            a, b = a.bare(), b.bare()
        elif b.raw and a.shift == b.shift + 1 and symbol in (">", "<=") and is_whole:
            a, b, template = a.bare(), b.bare(), "{0} >= {1}" if symbol == ">" else "{0} < {1}"
    return fill(template, kind.holding("bool"), a, b)


def logical(symbol: str, a: Code, b: Code) -> Code:
    a, b, kind = broadcast(nonzero(a), nonzero(b))
    return fill(f"{{0}} {symbol} {{1}}", kind, a, b)


def negated(code: Code) -> Code:
    code = countable(code)
    if code.whole is not None:
        return integer(-code.whole)
    known = -code.known if isinstance(code.known, float) else None
    if is_power(code.text):
        return Code(f"-({code.text})", code.kind)
    return replace(fill("-{0}", code.kind, code), known=known)


def inverted(code: Code) -> Code:
    code = numeric(code)
    if isinstance(code.known, int | float):
        return truth_value(not code.known)
    if code.kind.is_scalar:
        return opposite(code)
    template = "~{0}" if code.kind.of == "bool" else "{0} == 0"
    return fill(template, code.kind.holding("bool"), code)


def opposite(test: Code) -> Code:
    if isinstance(test.known, bool):
        return truth_value(not test.known)
    if test.opposite is not None:
        return replace(test.opposite, opposite=replace(test, opposite=None))
    return fill("not {0}", BOOL, test)


def with_opposite(template: str, other: str, *parts: Code | str) -> Code:
    return replace(fill(template, BOOL, *parts), opposite=fill(other, BOOL, *parts))


def transpose(code: Code, conjugates: bool) -> Code:
    kind = code.kind
    if kind.is_container and kind.form is not MATRIX:
        return code.as_kind(kind._replace(form=transposed(kind.form)))
    if kind.of == "str" and not kind.is_scalar:
        raise NotPlain("text is turned into a column")
    code = numeric(code)
    if code.kind.form is CUBE:
        raise NotPlain("an array of three dimensions is transposed")
    if conjugates and kind.of == "complex":
        code = fill("np.conj({0})", kind, code)
    if kind.form is MATRIX:
        return code.derived("{0}.T", kind)
    return code.as_kind(code.kind._replace(form=transposed(kind.form)))


def whole_span(start: Code, step: Code | None, stop: Code) -> Span | None:
    """The range, if its elements are whole whatever the data."""
    stride = 1 if step is None else step.whole
    if start.kind.of != "int" or not stride or stop.kind.of == "complex":
        return None
    if stop.kind.of != "int":
        if isinstance(stop.known, float) and stop.known.is_integer():
            stop = with_class(stop, "int")
        elif isinstance(stop.known, float) or "np.inf" in stop.raw:
            return None
        else:
            inner, addend = stop.terms or (stop, 0)
            rounding = "math.floor({0})" if stride > 0 else "math.ceil({0})"
            rounded = replace(fill(rounding, INT, inner), variable=inner.variable)
            stop = ((stride > 0 and inner.floor) or rounded).plus(addend)
    return Span(start, stop, stride)


def span_arguments(span: Span, offset: int = 0) -> str:
    """For `range` or `np.arange`, to give its elements less `offset`."""
    start, stop = span.start.plus(-offset), span.stop.plus((1 if span.step > 0 else -1) - offset)
    if span.step != 1:
        return listed([start, stop, integer(span.step)])
    return stop.text if start.whole == 0 else listed([start, stop])


def colon(start: Code, step: Code | None, stop: Code) -> Code:
    start, stop, step = first_element(start), first_element(stop), step and first_element(step)
    if span := whole_span(start, step, stop):
        quiet = Span(
            replace(span.start, variable=None), replace(span.stop, variable=None), span.step
        )
        return Code(
            f"np.arange({span_arguments(quiet)})", Kind("int", ROW), span=span, takes_dtype=True
        )
    parts = [start, stop, step] if step else [start, stop]
    if all(each.kind.of == "int" for each in parts) and step and not step.is_given:
        return fill("np.arange({0}, {1} + np.sign({2}), {2})", Kind("int", ROW), *parts)
    if any(each.kind.of == "complex" for each in parts):
        raise NotPlain("a range has a complex bound")
    return Code(f"inclusive_range({listed(parts)})", Kind("float", ROW))

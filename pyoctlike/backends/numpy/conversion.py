"""From one kind to another, with as little text as will do."""

from __future__ import annotations

from dataclasses import replace

from pyoctlike.backends.numpy.code import Code, fill, integer, listed, string
from pyoctlike.backends.numpy.kinds import (
    COLUMN,
    CUBE,
    EMPTY,
    INT,
    MATRIX,
    NONE,
    NUMBERS,
    OPAQUE,
    ROW,
    SCALAR,
    Form,
    Kind,
    NotPlain,
    is_held_alike,
)

# The size of a vector or a scalar across itself. A variable that is given it is known to be 1.
ONE = integer(1)


def numeric(code: Code) -> Code:
    """As numbers or truth values."""
    kind = code.kind
    if kind.is_number:
        return code
    if kind.of == "shape":
        return replace(fill("np.array({0})", kind.holding("int"), code), items=code.items)
    if kind.of == "str" and kind.is_scalar:
        return fill("ord({0})", INT, code)
    if kind.of == "str":
        return fill("np.array([ord(c) for c in {0}], dtype=int)", Kind("int", ROW), code)
    raise NotPlain(_unfit(kind, "numbers"))


def _unfit(kind: Kind, wanted: object) -> str:
    if kind in (OPAQUE, NONE):
        return "its value has no plain form" if kind == OPAQUE else "no call gives this argument"
    return f"a {kind} is used as {wanted}"


def countable(code: Code) -> Code:
    """As numbers: NumPy adds truth values with `or`, and will not negate them."""
    code = numeric(code)
    # Another caller may give fractions where these scripts give truth values.
    is_given = code.variable is not None and code.variable.is_parameter and not code.kind.is_scalar
    return with_class(code, "float" if is_given else "int") if code.kind.of == "bool" else code


def floating(code: Code) -> Code:
    code = numeric(code)
    return code if code.kind.of == "complex" else with_class(code, "float")


def with_class(code: Code, of: str) -> Code:
    kind = code.kind.holding(of)
    if code.kind.of == of:
        return code
    if of == "int":
        return _whole(code)
    if kind.is_scalar:
        if code.kind.of == "bool" or of == "bool":
            return fill(f"{of}({{0}})", kind, code)
        return Code(code.text, kind, known=code.known)
    if code.takes_dtype:
        return Code(f"{code.raw[:-1]}, dtype={of})", kind)
    return fill(f"{{0}}.astype({of})", kind, code)


def _whole(code: Code) -> Code:
    kind = code.kind.holding("int")
    if isinstance(code.known, float) and code.known.is_integer():
        return integer(int(code.known))
    if code.kind.of == "complex":
        raise NotPlain("a complex number is used as a count")
    if code.terms:
        return with_class(code.terms[0], "int").plus(code.terms[1])
    if code.variable is not None and code.raw == code.variable.spelling:
        code.variable.wants_int = code.variable.wants_int or code.kind.of == "float"
    if code.items and all(each.kind.of == "int" for each in code.items):
        return Code(f"np.array([{listed(code.items)}])", kind, items=code.items)
    if code.takes_dtype:
        return Code(f"{code.raw[:-1]}, dtype=int)", kind)
    return fill("int({0})" if kind.is_scalar else "{0}.astype(int)", kind, code)


def scalar(code: Code) -> Code:
    """Where Octave needs one number. Python raises if there are more."""
    return with_form(numeric(code), SCALAR)


def count(code: Code) -> Code:
    """As one `int`."""
    return with_class(scalar(code), "int")


def first_element(code: Code) -> Code:
    """What Octave takes of an array that bounds a range."""
    if code.items:
        return code.items[0]
    if code.kind.of == "shape":
        return fill("{0}[0]", INT, code)
    code = countable(code)
    if code.kind.is_scalar:
        return code
    return code.derived("{0}[0]" if code.kind.is_vector else "{0}.flat[0]", Kind(code.kind.of))


def flat(code: Code) -> Code:
    """As a 1-D array, in Octave's order."""
    code = numeric(code)
    return code if code.kind.is_vector else with_form(code, COLUMN)


def matrix(code: Code) -> Code:
    code = numeric(code)
    if code.kind.form is CUBE:
        raise NotPlain("an array of three dimensions is used as a matrix")
    return with_form(code, MATRIX)


def with_form(code: Code, form: Form) -> Code:
    now, kind = code.kind.form, code.kind.shaped(form)
    if now is form:
        return code
    if now is EMPTY and form in (MATRIX, CUBE):
        return Code(f"np.empty({(0, 0) if form is MATRIX else (0, 0, 1)})", kind)
    if form is SCALAR:
        return code.derived("{0}.item()", kind)
    if form is CUBE:
        return matrix(code).derived("{0}[:, :, None]", kind)
    if now is SCALAR:
        text = f"{code.text}.0" if code.raw.isdigit() and kind.of == "float" else code.text
        dtype = ", dtype=float" * (kind.of == "float" and text.isidentifier())
        return Code(f"np.array({f'[[{text}]]' if form is MATRIX else f'[{text}]'}{dtype})", kind)
    if form is MATRIX:
        return code.derived("{0}[None, :]" if now is ROW else "{0}[:, None]", kind)
    if code.kind.is_vector:
        return code.as_kind(kind._replace(length=code.kind.length))
    return code.derived('{0}.ravel(order="F")', kind)


def converted(code: Code, kind: Kind) -> Code:
    """`code` as a variable or a parameter of that kind holds it."""
    now = code.kind
    if now in (kind, NONE):
        return code
    if kind == OPAQUE:
        return replace(passable(code), kind=OPAQUE) if not code.shift else _opaque(code)
    if now.is_number and now.form is EMPTY and not kind.is_number:
        if kind.of == "str":
            return string("")
        return Code("SimpleNamespace()" if kind.of == "struct" and kind.is_scalar else "[]", kind)
    if kind.is_number and (now.is_number or now.of == "shape"):
        code = numeric(code)
        if now.is_scalar:
            return with_form(_complete(with_class(code, kind.of), kind), kind.form)
        return with_form(with_class(code, kind.of), kind.form)
    if now.of == kind.of == "struct" and now.is_scalar and not kind.is_scalar:
        code = code.derived("[{0}]", now.shaped(kind.form))
    if not is_held_alike(code.kind, kind):
        raise NotPlain(_unfit(now, f"a {kind} of another layout"))
    return code.as_kind(kind)


def _complete(code: Code, kind: Kind) -> Code:
    """An array that is made from a real number would not take complex ones."""
    needs_class = kind.of == "complex" and not kind.is_scalar
    return fill("complex({0})", code.kind, code) if needs_class else code


def _opaque(code: Code) -> Code:
    return Code(passable(code).text, OPAQUE)


def is_passable(kind: Kind, is_part: bool = False) -> bool:
    """Whether the fallback can tell from the Python value what the Octave one is."""
    if is_part and kind.form is COLUMN:
        return False
    if kind.of in ("cell", "struct"):
        return (
            kind.form is not COLUMN
            and (kind.of == "cell" or kind.is_scalar)
            and all(is_passable(part, True) for _, part in kind.parts)
        )
    return kind.of in (*NUMBERS, "str", "shape", "pixels", "opaque", "none")


def passable(code: Code) -> Code:
    """As the fallback takes it: a 1-D array is a row there."""
    if not is_passable(code.kind):
        raise NotPlain(f"a {code.kind} cannot be handed to Octave code")
    if code.kind.of == "shape":
        return numeric(code)
    is_turned = code.kind.is_number and code.kind.form in (COLUMN, EMPTY)
    return with_form(code, MATRIX) if is_turned else code


def extent(code: Code, axis: int) -> Code:
    """Octave's `size(code, axis + 1)`."""
    kind = code.kind
    if kind.of in ("opaque", "none"):
        raise NotPlain(_unfit(kind, "an array"))
    if kind.of == "str":
        return length(code) if axis == 1 else integer(1)
    if kind.is_scalar or axis > (2 if kind.form is CUBE else 1):
        return ONE
    if kind.is_vector:
        if kind.form is EMPTY or axis == (kind.form is ROW):
            return length(code)
        return fill("min(len({0}), 1)", INT, code.bare()) if kind.may_be_blank else ONE
    return fill(f"{{0}}.shape[{axis}]", INT, code.bare())


def length(code: Code) -> Code:
    """How many elements it has."""
    kind = code.kind
    if kind.of in ("opaque", "none"):
        raise NotPlain(_unfit(kind, "an array"))
    if kind.of == "str" or kind.is_vector:
        return fill("len({0})", INT, code.bare())
    return integer(1) if kind.is_scalar else fill("{0}.size", INT, code.bare())


def nonzero(code: Code) -> Code:
    code = numeric(code)
    return code if code.kind.of == "bool" else fill("{0} != 0", code.kind.holding("bool"), code)


def copied(code: Code) -> Code:
    if any(part.is_mutable for _, part in code.kind.parts) or code.kind.of == "struct":
        return fill("deepcopy({0})", code.kind, code)
    return code.derived("{0}.copy()", code.kind, is_view=False)

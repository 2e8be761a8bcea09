"""From one kind to another, with as little text as will do."""

from __future__ import annotations

import re
from dataclasses import replace

from pyoctlike.backends.numpy.code import Code, fill, filled, integer, listed, string
from pyoctlike.backends.numpy.kinds import (
    BLANK,
    COLUMN,
    CUBE,
    EMPTY,
    EVERY,
    INT,
    MATRIX,
    NONE,
    NUMBERS,
    OPAQUE,
    ROW,
    SCALAR,
    VECTOR,
    Form,
    Kind,
    NotPlain,
    is_held_alike,
    nesting,
)
from pyoctlike.backends.numpy.names import field_name


class NeedsName(NotPlain):
    """A conversion would write its value several times."""


TURNED = "a vector is sometimes a row and sometimes a column"
# The size of a vector or a scalar across itself. A variable that is given it is known to be 1.
ONE = integer(1)


def numeric(code: Code) -> Code:
    """As numbers or truth values."""
    kind = code.kind
    if kind.is_number:
        return code
    if kind.of == "shape":
        sizes = f"[{listed(code.items)}]" if code.items and code.raw.startswith("(") else code
        return replace(fill("np.array({0})", kind.holding("int"), sizes), items=code.items)
    if kind.of == "str" and kind.is_scalar:
        return fill("ord({0})", INT, code)
    if kind.of == "str":
        return fill("np.array([ord(c) for c in {0}], dtype=int)", Kind("int", ROW), code)
    raise NotPlain(_unfit(kind, "numbers"))


def _unfit(kind: Kind, wanted: object) -> str:
    if kind.of in ("opaque", "none"):
        return (
            "its value has no plain form" if kind.of == "opaque" else "no call gives this argument"
        )
    return f"a {kind} is used as {wanted}"


def countable(code: Code) -> Code:
    """As numbers: NumPy adds truth values with `or`, and will not negate them."""
    code = numeric(code)
    # Another caller may give fractions where these scripts give truth values.
    is_given = code.is_given and not code.kind.is_scalar
    return with_class(code, "float" if is_given else "int") if code.kind.of == "bool" else code


def floating(code: Code) -> Code:
    code = numeric(code)
    return code if code.kind.of == "complex" else with_class(code, "float")


def as_floats(code: Code) -> Code:
    """A new array of floats, of one that may hold integers."""
    is_literal = code.items is not None and code.raw.startswith("np.array([")
    whole = replace(code, kind=code.kind.holding("int"), takes_dtype=code.takes_dtype or is_literal)
    return with_class(whole, "float")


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
    if code.takes_dtype or code.raw == "np.empty(0)":
        return Code(f"{code.raw[:-1]}, dtype={of})", kind)
    return fill(f"{{0}}.astype({of})", kind, code)


def _whole(code: Code) -> Code:
    kind = code.kind.holding("int")
    if isinstance(code.known, float) and code.known.is_integer():
        return integer(int(code.known))
    if code.kind.of == "complex":
        raise NotPlain("a complex number is used as a count")
    if code.floor:
        return code.floor
    if re.fullmatch(r"float\(math\.comb\([^()]*\)\)", code.raw):
        return Code(code.raw[6:-1], kind)
    if code.terms:
        return with_class(code.terms[0], "int").plus(code.terms[1])
    if code.variable is not None and code.raw == code.variable.spelling:
        code.variable.wants_int = code.variable.wants_int or code.kind.of == "float"
    if code.items and all(each.kind.of == "int" for each in code.items):
        return Code(f"np.array([{listed(code.items)}])", kind, items=code.items)
    if code.takes_dtype or code.raw == "np.empty(0)":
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
        dtype = f", dtype={kind.of}" * (kind.of != "float")
        return Code(f"np.empty({(0, 0) if form is MATRIX else (0, 0, 1)}{dtype})", kind)
    if form is SCALAR:
        return code.derived("{0}.item()", kind)
    if now is VECTOR and form in (MATRIX, CUBE):
        raise NotPlain(TURNED)
    if now is CUBE and form is MATRIX:
        if code.source is None:
            raise NotPlain("an array of three dimensions is used as a matrix")
        return with_form(code.source, form)
    if form is CUBE:
        return matrix(code).derived("{0}[:, :, None]", kind)
    if now is SCALAR:
        text = f"{code.text}.0" if code.raw.isdigit() and kind.of == "float" else code.text
        dtype = ", dtype=float" * (kind.of == "float" and text.isidentifier())
        return Code(f"np.array({f'[[{text}]]' if form is MATRIX else f'[{text}]'}{dtype})", kind)
    if form is MATRIX and code.takes_dtype and not code.span:
        name, _, size = code.raw[:-1].partition("(")
        shape = f"(1, {size})" if now is ROW else f"({size}, 1)"
        return Code(f"{name}({shape})", kind, takes_dtype=True)
    if form is MATRIX:
        return code.derived("{0}[None, :]" if now is ROW else "{0}[:, None]", kind)
    if code.kind.is_vector:
        return code.as_kind(kind._replace(length=code.kind.length))
    return code.derived('{0}.ravel(order="F")', kind)


def converted(code: Code, kind: Kind) -> Code:
    """`code` as a variable or a parameter of that kind holds it."""
    now = code.kind
    if now == kind or now.of == "none":
        return code
    if kind == OPAQUE:
        return replace(passable(code), kind=OPAQUE) if not code.shift else _opaque(code)
    if now.is_number and now.form is EMPTY and not kind.is_number:
        if kind.of == "str":
            return string("")
        if kind.of == "handle":
            return Code("None", kind)
        return Code("SimpleNamespace()" if kind.of == "struct" and kind.is_scalar else "[]", kind)
    if kind.is_number and (now.is_number or now.of == "shape"):
        code = numeric(code)
        if now.is_scalar:
            return with_form(_complete(with_class(code, kind.of), kind), kind.form)
        return with_form(with_class(code, kind.of), kind.form)
    if is_held_alike(now, kind):
        return code.as_kind(kind)
    if now.of != kind.of or not now.is_container:
        raise NotPlain(_unfit(now, f"a {kind}"))
    return replace(_nested(_with_parts(code, kind), kind), kind=kind, views=code.views)


def namespace(fields: list[tuple[str, Code]]) -> Code:
    text = ", ".join(f"{field_name(name)}={value.text}" for name, value in fields)
    parts = tuple(sorted(((name, value.kind) for name, value in fields), key=lambda part: part[0]))
    views = frozenset().union(*(value.views for _, value in fields))
    kind = Kind("struct", SCALAR, parts)
    return Code(f"SimpleNamespace({text})", kind, views=views, fields=tuple(fields))


def unused_name(wanted: str, text: str) -> str:
    """For the variable of a comprehension."""
    words = set(re.findall(r"\w+", text))
    while wanted in words:
        wanted += "_"
    return wanted


def _with_parts(code: Code, kind: Kind) -> Code:
    """A container whose parts are held as those of `kind` are."""
    now = code.kind
    wanted = now._replace(parts=kind.parts)
    if is_held_alike(now, wanted):
        return code
    if code.fields is not None:
        return namespace([(n, converted(each, kind.part(n) or NONE)) for n, each in code.fields])
    if code.items is not None:
        items = [converted(each, kind.part(at) or NONE) for at, each in enumerate(code.items)]
        return Code(f"[{listed(items)}]", wanted)
    if code.source is not None and now.of == "struct":
        return repeated(converted(code.source, wanted.shaped(SCALAR)), code.counts, now.form)
    if now.of == "cell" and EVERY not in dict(now.parts):
        if not code.is_simple:
            raise NeedsName(_unfit(now, "a cell of another layout"))
        given = tuple(Code(f"{code.raw}[{at}]", part) for at, part in now.parts)
        return _with_parts(replace(code, items=given), kind)
    if nesting(now):
        name = unused_name("each", code.raw)
        a, b = (_element(each) for each in (now, wanted))
        inner = converted(Code(name, a), b).text
        inner = filled("{0} if {1} is not None else None", inner, name) if a.may_be_none else inner
        return Code(f"[{inner} for {name} in {code.text}]", wanted)
    if not code.is_simple and not re.fullmatch(r"[\w.\[\] ,+-]+", code.raw):
        raise NeedsName(_unfit(now, "a struct of another layout"))
    if EVERY in dict(now.parts):
        raise NotPlain("a field's name is computed")
    fields = [(str(n), fill(f"{{0}}.{field_name(str(n))}", part, code)) for n, part in now.parts]
    changed = ", ".join(
        f"{string(field_name(name)).text}: {converted(each, part).text}"
        for name, each in fields
        if not is_held_alike(each.kind, part := kind.part(name) or each.kind)
    )
    return Code(f"SimpleNamespace(**vars({code.text}) | {{{changed}}})", wanted)


def _element(container: Kind) -> Kind:
    """What Python's `for` gives of it."""
    if container.form is MATRIX:
        return container.shaped(ROW)
    return container.shaped(SCALAR) if container.of == "struct" else container.part(EVERY) or NONE


def _nested(code: Code, kind: Kind) -> Code:
    now = code.kind
    if nesting(now) == nesting(kind) or now.form is EMPTY:
        return code
    if not nesting(now):
        text = "[" * nesting(kind) + code.text + "]" * nesting(kind)
        return (
            fill("{0} if vars({1}) else []", kind, text, code)
            if now.may_be_blank
            else Code(text, kind)
        )
    if now.form is VECTOR or nesting(now) > nesting(kind):
        raise NotPlain(TURNED)
    name = unused_name("each", code.raw)
    is_column = now.form is COLUMN
    return Code(f"[[{name}] for {name} in {code.text}]" if is_column else f"[{code.text}]", kind)


def repeated(one: Code, counts: tuple[Code, ...], form: Form) -> Code:
    """An array of structs, each a copy of one."""
    text = (copied(one) if one.views or one.fields is None else one).text
    for size in reversed(counts):
        text = f"[{text} for _ in range({size.text})]"
    return Code(text, one.kind.shaped(form), source=one, counts=counts)


def blank(kind: Kind) -> Code:
    """The `[]` of a part that has not been set."""
    if kind.is_mutable and (nesting(kind) if kind.is_container else True):
        return converted(Code("np.empty(0)", BLANK), kind)
    return Code("None", kind)


def _complete(code: Code, kind: Kind) -> Code:
    """An array that is made from a real number would not take complex ones."""
    needs_class = kind.of == "complex" and not kind.is_scalar
    return fill("complex({0})", code.kind, code) if needs_class else code


def _opaque(code: Code) -> Code:
    return Code(passable(code).text, OPAQUE)


def is_passable(kind: Kind, is_part: bool = False) -> bool:
    """Whether the fallback can tell from the Python value what the Octave one is."""
    if kind.form is VECTOR or (is_part and kind.form is COLUMN):
        return False
    if kind.of in ("cell", "struct"):
        return (
            kind.form not in (COLUMN, MATRIX)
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
    is_turned = code.kind.of in (*NUMBERS, "pixels") and code.kind.form in (COLUMN, EMPTY)
    return with_form(code, MATRIX) if is_turned else code


def extent(code: Code, axis: int) -> Code:
    """Octave's `size(code, axis + 1)`."""
    kind = code.kind
    if kind.of in ("opaque", "none"):
        raise NotPlain(_unfit(kind, "an array"))
    if kind.of == "str":
        return length(code) if axis == 1 else integer(1)
    if kind.is_scalar and axis < 2 and (kind.may_be_none or kind.may_be_blank):
        return length(code)
    if kind.form is VECTOR and axis < 2:
        raise NotPlain(TURNED)
    if kind.is_container and kind.form is MATRIX and axis < 2:
        return fill("len({0}[0])" if axis else "len({0})", INT, code.bare())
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
    if kind.of == "shape" and kind.length:
        return integer(kind.length)
    if kind.of == "str" or kind.is_vector:
        return fill("len({0})", INT, code.bare())
    if kind.is_scalar and kind.of == "struct" and kind.may_be_blank:
        return fill("int(bool(vars({0})))", INT, code)
    if kind.is_scalar and (kind.may_be_none or kind.may_be_blank):
        return fill("int({0} is not None)", INT, code.bare())
    if kind.is_scalar:
        return integer(1)
    return fill("len({0}) * len({0}[0])" if kind.is_container else "{0}.size", INT, code.bare())


def nonzero(code: Code) -> Code:
    code = numeric(code)
    return code if code.kind.of == "bool" else fill("{0} != 0", code.kind.holding("bool"), code)


def copied(code: Code, is_deep: bool = True) -> Code:
    """A copy that is not deep will do where nothing is written into the parts."""
    kind = code.kind
    if not kind.is_container:
        # Formatters would put each call of a long chain on a line of its own.
        is_chain = len(code.raw) > 50 and code.raw.endswith(")")
        return code.derived("np.copy({0})" if is_chain else "{0}.copy()", kind, is_view=False)
    is_flat = nesting(kind) == (kind.of == "cell") and not any(p.is_mutable for _, p in kind.parts)
    if not is_flat and (is_deep or nesting(kind) == 2):
        return fill("copied({0})", kind, code)
    if code.fields is not None or code.items is not None:
        return code
    result = code.derived("{0}.copy()" if nesting(kind) else "copy({0})", kind)
    return replace(result, views=frozenset() if is_flat else code.views, variable=None)

"""Values in MAT files: their kinds, and how each is taken from what SciPy's `loadmat` gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from keyword import iskeyword

from pyoctlike.backends.numpy.code import Code, fill, listed, string
from pyoctlike.backends.numpy.conversion import namespace, unused_name
from pyoctlike.backends.numpy.kinds import (
    BLANK,
    COLUMN,
    CUBE,
    EVERY,
    MATRIX,
    NONE,
    OPAQUE,
    ROW,
    SCALAR,
    TEXT,
    Kind,
    NotPlain,
    join_all,
)
from pyoctlike.values import Cell, Sparse, Struct, Text, Value, class_of, elements, shape_of


def kind_of(value: Value) -> Kind:
    shape, name = shape_of(value), class_of(value)
    forms = {(True, True): SCALAR, (True, False): ROW, (False, True): COLUMN}
    form = CUBE if shape[2:] else forms.get((shape[0] == 1, shape[1] == 1), MATRIX)
    if shape[3:] or isinstance(value, Sparse):
        return OPAQUE
    if isinstance(value, Text):
        return TEXT if form in (SCALAR, ROW) or 0 in shape else OPAQUE
    if name in ("double", "logical"):
        of = (
            "bool" if name == "logical" else "complex" if value.array.dtype.kind == "c" else "float"
        )
        return BLANK if shape == (0, 0) else Kind(of, form)
    if form is CUBE or not isinstance(value, Cell | Struct):
        return OPAQUE
    form, held = ROW if 0 in shape else form, elements(value)
    if isinstance(value, Struct):
        names = list(held[0]) if held else []
        parts = [(key, join_all((kind_of(each[key]) for each in held), True)) for key in names]
        return Kind("struct", form, tuple(parts))
    kinds = list(map(kind_of, held))
    common, form = join_all(kinds, True), ROW if form is SCALAR else form
    if common == OPAQUE and form is not MATRIX:
        return Kind("cell", form, tuple(enumerate(kinds)), length=len(kinds))
    return Kind("cell", form, ((EVERY, common),) if kinds else ())


def taken(stored: Code, kind: Kind, name: Callable[[Code], Code] = lambda code: code) -> Code:
    """`stored` is an array of two or more dimensions. Python raises if it does not fit.

    `name` may put a record into a variable of its own.
    """
    if kind.is_number and kind.of != "complex":
        squeeze = f"{{0}}.squeeze(axis={int(kind.form is COLUMN)})"
        if kind.is_vector and (kind.may_be_blank or kind.form not in (ROW, COLUMN)):
            squeeze = "{0}.ravel()"
        template = "{0}.item()" if kind.is_scalar else squeeze if kind.is_vector else "{0}"
        return fill(template, kind, stored)
    if kind.of == "str":
        return fill('"".join({0})', TEXT, stored)
    if not kind.is_container:
        raise NotPlain("SciPy does not give it plainly")
    if kind.of == "struct" and kind.is_scalar:
        return _record(name(fill("{0}.item()", NONE, stored)), kind, name)
    if kind.of == "cell" and kind.parts and EVERY not in dict(kind.parts):
        items = [taken(fill(f"{{0}}.item({at})", NONE, stored), part) for at, part in kind.parts]
        return Code(f"[{listed(items)}]", kind)
    each = unused_name("row" if kind.form is MATRIX else "each", stored.raw)
    if kind.form is MATRIX:
        return Code(
            f"[{taken(Code(each, NONE), kind.shaped(ROW)).text} for {each} in {stored.text}]", kind
        )
    if kind.of == "struct":
        one = _record(Code(each, NONE), kind, lambda code: code)
    else:
        one = taken(Code(each, NONE), kind.part(EVERY) or Kind("float", MATRIX))
    return Code(f"[{one.text} for {each} in {fill('{0}.flat', NONE, stored).text}]", kind)


def _record(stored: Code, kind: Kind, named: Callable[[Code], Code]) -> Code:
    fields = []
    for name, part in kind.parts:
        template = "getattr({0}, {1})" if iskeyword(str(name)) else f"{{0}}.{name}"
        fields.append(
            (str(name), taken(fill(template, NONE, stored, string(str(name))), part, named))
        )
    return replace(namespace(fields), kind=kind.shaped(SCALAR))

"""What stands in square brackets or braces."""

from __future__ import annotations

from collections.abc import Sequence

from pyoctlike.backends.numpy.code import Code, fill, filled, listed, string
from pyoctlike.backends.numpy.conversion import TURNED, converted, matrix, numeric, with_form
from pyoctlike.backends.numpy.kinds import (
    BLANK,
    COLUMN,
    CUBE,
    EMPTY,
    EVERY,
    MATRIX,
    NONE,
    OPAQUE,
    ROW,
    SCALAR,
    TEXT,
    VECTOR,
    Form,
    Kind,
    NotPlain,
    join_all,
    nesting,
    widest,
)
from pyoctlike.backends.numpy.variables import SHARED, Variable


def brackets(rows: Sequence[Sequence[Code]]) -> Code:
    if not rows:
        return Code("np.empty(0)", BLANK)
    parts = [each for row in rows for each in row]
    if len(parts) == 1:
        return parts[0]
    if all(each.kind.is_number and each.kind.is_scalar for each in parts):
        if len(set(map(len, rows))) == 1:
            return _literal(rows)
    return joined([joined(row, ROW) for row in rows], COLUMN)


def _literal(rows: Sequence[Sequence[Code]]) -> Code:
    """Whole numbers are made floats, since NumPy's integers wrap around and cut off fractions."""
    parts = [each for row in rows for each in row]
    of = widest(*(each.kind.of for each in parts))
    is_sure = any(
        isinstance(each.known, float) or (each.kind.of == "float" and not each.raw.isidentifier())
        for each in parts
    )
    dtype = ", dtype=float" if of in ("int", "float") and not is_sure else ""
    of = "float" if of == "int" else of
    if len(rows) == 1 or len(rows[0]) == 1:
        kind = Kind(of, ROW if len(rows) == 1 else COLUMN, length=len(parts))
        return Code(f"np.array([{listed(parts)}]{dtype})", kind, items=tuple(parts))
    inner = ", ".join(f"[{listed(list(row))}]" for row in rows)
    return Code(f"np.array([{inner}]{dtype})", Kind(of, MATRIX))


def joined(parts: Sequence[Code], along: Form) -> Code:
    """Side by side if `along` is a row, and otherwise one below the other."""
    if len(parts) == 1:
        return parts[0]
    classes = {each.kind.of for each in parts if each.kind.form is not EMPTY}
    if classes & {"cell", "struct"}:
        return _lists(parts, along)
    if "str" in classes:
        return _text(parts, along)
    parts = [numeric(each) for each in parts]
    if any(each.kind.form is VECTOR for each in parts):
        # Beside a number or a row, only a row fits.
        if not any(each.kind.form in (SCALAR, along) for each in parts):
            raise NotPlain(TURNED)
        parts = [with_form(each, along) if each.kind.form is VECTOR else each for each in parts]
    forms = {each.kind.form for each in parts}
    of = widest(*(each.kind.of for each in parts if each.kind.form is not EMPTY), "bool")
    if EMPTY in forms or any(each.kind.may_be_blank for each in parts):
        of = widest(of, *(each.kind.of for each in parts if each.kind.form is not EMPTY), "int")
    if CUBE in forms:
        raise NotPlain("arrays of three dimensions are joined")
    if forms == {SCALAR}:
        return _literal([parts] if along is ROW else [[each] for each in parts])
    if forms <= {EMPTY, SCALAR, along}:
        kind = Kind("float" if EMPTY in forms and of == "int" else of, along)
        if len(parts) == 2 and parts[1].kind.is_scalar:
            return fill("np.append({0}, {1})", kind, *parts)
        name = "hstack" if SCALAR in forms else "concatenate"
        return Code(f"np.{name}([{listed(parts)}])", kind)
    return _stacked(parts, along, Kind(of, MATRIX))


def _stacked(parts: list[Code], along: Form, kind: Kind) -> Code:
    parts = [each for each in parts if each.kind.form is not EMPTY]
    parts = [with_form(each, MATRIX) if each.kind.form is along else each for each in parts]
    name = "np.column_stack" if along is ROW else "np.vstack"
    blanks = [each for each in parts if each.kind.may_be_blank and each.kind.form is MATRIX]
    if not blanks:
        return Code(f"{name}([{listed(parts)}])", kind)
    if len(blanks) > 1 or not blanks[0].is_simple:
        raise NotPlain("several of the joined arrays may be empty")
    rest = [each for each in parts if each is not blanks[0]]
    alone = matrix(rest[0]).text if len(rest) == 1 else f"{name}([{listed(rest)}])"
    text = filled("{0} if {1}.size else {2}", f"{name}([{listed(parts)}])", blanks[0], alone)
    return Code(text, kind, views=rest[0].views if len(rest) == 1 else frozenset())


def _text(parts: Sequence[Code], along: Form) -> Code:
    if along is not ROW:
        raise NotPlain("texts are put one below the other")
    pieces: list[Code] = []
    for each in parts:
        if each.kind.form is EMPTY:
            continue
        if each.kind.of != "str":
            each = characters(each)
        if pieces and pieces[-1].string is not None and each.string is not None:
            each = string(f"{pieces.pop().string}{each.string}")
        pieces.append(each)
    total = pieces[0]
    for each in pieces[1:]:
        total = fill("{0} + {1}", TEXT, total, each)
    return total


def characters(code: Code) -> Code:
    if code.whole is not None and 0 <= code.whole < 128:
        return string(chr(code.whole))
    code = numeric(code)
    if code.kind.is_scalar:
        return fill("chr({0})" if code.kind.of == "int" else "chr(int({0}))", Kind("str"), code)
    if code.kind.form is not ROW:
        raise NotPlain("text has several rows")
    return fill('"".join(chr(int(c)) for c in {0})', TEXT, code)


def _lists(parts: Sequence[Code], along: Form) -> Code:
    parts = [each for each in parts if not each.kind.is_blank]
    of = "cell" if any(each.kind.of == "cell" for each in parts) else "struct"
    parts = [each if each.kind.of == of else _in_cell(each) for each in parts]
    if any(each.kind.of != of for each in parts):
        raise NotPlain("structs are joined with other values")
    fitting = (along, EMPTY, SCALAR, VECTOR)
    if any(each.kind.form not in fitting and each.kind.length != 1 for each in parts):
        raise NotPlain("cells or structs are joined into a table")
    common = join_all(each.kind.shaped(along) for each in parts)
    if of == "cell" and common.parts:
        common = common._replace(parts=((EVERY, common.part(EVERY) or NONE),))
    texts = []
    for each in parts:
        each = converted(each, common._replace(form=each.kind.form))
        if each.items is not None:
            texts += [item.text for item in each.items]
        elif nesting(each.kind):
            texts.append(filled("[*{0}]", each)[1:-1])
        elif each.kind.may_be_blank:
            raise NotPlain("a struct that may be empty is joined to others")
        else:
            texts.append(each.text)
    return Code(f"[{', '.join(texts)}]", common, views=_views(parts))


def _in_cell(code: Code) -> Code:
    """A value that stands beside cells, where Octave leaves it out if it is empty."""
    kind, box = code.kind, cell([[code]])
    is_sized = kind.of == "str" or kind.is_number or kind.of == "struct"
    if not is_sized or kind.is_scalar or kind.length or code.string:
        return box
    test = "np.size" if kind.is_number else "None"
    boxed = Kind("cell", VECTOR, ((EVERY, kind),))
    return Code(f"filter({test}, {box.raw})", boxed, views=box.views)


def _views(parts: Sequence[Code]) -> frozenset[Variable]:
    views = frozenset().union(*(each.views for each in parts))
    return views | {SHARED} if views else views


def cell(rows: Sequence[Sequence[Code]]) -> Code:
    parts = [each for row in rows for each in row]
    if len(rows) > 1 and len(parts) > len(rows):
        common = join_all((each.kind for each in parts), True)
        if common == OPAQUE:
            raise NotPlain("a table of cells holds values of different kinds")
        lines = (f"[{listed([converted(each, common) for each in row])}]" for row in rows)
        kind = Kind("cell", MATRIX, ((EVERY, common),))
        return Code(f"[{', '.join(lines)}]", kind, views=_views(parts))
    form = EMPTY if not parts else ROW if len(rows) == 1 else COLUMN
    kinds = tuple(enumerate(each.kind for each in parts))
    kind = Kind("cell", form, kinds, length=len(parts), may_be_blank=not parts)
    return Code(f"[{listed(parts)}]", kind, views=_views(parts), items=tuple(parts))


def spread(values: Code, along: Form, was_vector: bool = False) -> Code:
    """The contents of a list, joined as `[c{:}]` joins them."""
    kind = values.kind.part(EVERY) or NONE
    if kind.of == "str" and along is ROW:
        return fill('"".join({0})', TEXT, values)
    if kind.of == "struct" and kind.is_scalar:
        return values.as_kind(kind.shaped(along))
    if not kind.is_number or kind.form is CUBE:
        raise NotPlain("this list of values has no plain form")
    is_flat = kind.form in (along, EMPTY) or (kind.form is VECTOR and was_vector)
    if kind.is_scalar and kind.may_be_none:
        values = fill("[each for each in {0} if each is not None]", values.kind, values)
    elif kind.may_be_blank and not is_flat:
        values = fill("[each for each in {0} if each.size]", values.kind, values)
    if kind.is_scalar:
        of = "float" if kind.of == "int" else kind.of
        return fill(f"np.array({{0}}, dtype={of})", Kind(of, along), values)
    if is_flat:
        return fill("np.concatenate({0})", Kind(kind.of, along), values)
    if kind.form is VECTOR:
        raise NotPlain(TURNED)
    name = "np.column_stack" if along is ROW else "np.vstack"
    return fill(f"{name}({{0}})", Kind(kind.of, MATRIX), values)

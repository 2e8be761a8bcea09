"""What stands in square brackets or braces."""

from __future__ import annotations

from collections.abc import Sequence

from pyoctlike.backends.numpy.code import Code, fill, filled, listed, string
from pyoctlike.backends.numpy.conversion import matrix, numeric, with_form
from pyoctlike.backends.numpy.kinds import (
    BLANK,
    COLUMN,
    CUBE,
    EMPTY,
    EVERY,
    MATRIX,
    ROW,
    SCALAR,
    TEXT,
    Form,
    Kind,
    NotPlain,
    is_held_alike,
    join_all,
    widest,
)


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
    parts = [each for each in parts if each.kind.form is not EMPTY or not each.kind.is_number]
    of = "cell" if any(each.kind.of == "cell" for each in parts) else "struct"
    texts, kinds = [], []
    for each in parts:
        is_list = each.kind.of == of and (of == "cell" or not each.kind.is_scalar)
        if is_list and each.kind.form not in (along, EMPTY) and each.kind.length != 1:
            raise NotPlain("cells or structs are joined into a table")
        texts.append(filled("[*{0}]", each)[1:-1] if is_list else each.text)
        kinds.append(
            (each.kind.part(EVERY) if is_list else each.kind) if of == "cell" else each.kind
        )
    common = join_all(each for each in kinds if each)
    if not all(
        is_held_alike(each.shaped(common.form) if of == "struct" else each, common)
        for each in kinds
        if each
    ):
        raise NotPlain("the joined elements are of different kinds")
    kind = common.shaped(along) if of == "struct" else Kind("cell", along, ((EVERY, common),))
    views = frozenset().union(*(each.views for each in parts))
    return Code(f"[{', '.join(texts)}]", kind, views=views)


def cell(rows: Sequence[Sequence[Code]]) -> Code:
    parts = [each for row in rows for each in row]
    if len(rows) > 1 and len(parts) > len(rows):
        raise NotPlain("a cell array has rows and columns")
    if any(each.kind.of == "cell" for each in parts):
        raise NotPlain("a cell array holds another")
    form = EMPTY if not parts else ROW if len(rows) == 1 else COLUMN
    kinds = tuple(enumerate(each.kind for each in parts))
    views = frozenset().union(*(each.views for each in parts))
    kind = Kind("cell", form, kinds, length=len(parts))
    return Code(f"[{listed(parts)}]", kind, views=views, items=tuple(parts))

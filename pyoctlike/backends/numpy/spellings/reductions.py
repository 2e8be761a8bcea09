"""Functions that work along an axis, and the factorizations that have several outputs."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from pyoctlike.analysis import types as ty
from pyoctlike.backends.numpy import operators
from pyoctlike.backends.numpy.code import Code, enclosed, fill, filled, integer, parsed, power_text
from pyoctlike.backends.numpy.conversion import count, countable, flat, floating, matrix, numeric
from pyoctlike.backends.numpy.facts import Event
from pyoctlike.backends.numpy.kinds import (
    COLUMN,
    CUBE,
    EMPTY,
    FLOAT,
    MATRIX,
    ROW,
    SCALAR,
    VECTOR,
    Form,
    Kind,
    widest,
)
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.syntax.traversal import ungrouped


def _was_vector(call: Call, at: int) -> int:
    """The forms that the run saw an argument have, if some of them were vectors."""
    seen = call.context.seen(ungrouped(call.nodes[at]))
    return seen.type.forms if seen and seen.type.forms & (ty.ROW | ty.COLUMN) else 0


def _along(
    call: Call, x: Code, dimension: Code | None, reduces: bool = True
) -> tuple[Code, str, Form]:
    """The array, the `axis` argument, and the form that is left when that axis has gone."""
    form, axis = x.kind.form, None if dimension is None else dimension.whole
    if dimension is not None and axis is None and form is not CUBE:
        along = f", axis={count(dimension).plus(-1).text}"
        return matrix(x), along + ", keepdims=True" * reduces, MATRIX
    if dimension is not None and axis not in (1, 2, 3):
        raise call.unspelled()
    if form is CUBE and axis == 3:
        return x, ", axis=2", MATRIX
    if form is CUBE or axis == 3:
        raise call.unspelled()
    own = None if form is VECTOR else 1 if form is COLUMN else 2
    if form is SCALAR or (x.kind.is_vector and axis in (None, own)):
        return x, "", SCALAR
    if axis is None:
        call.context.program.may_turn.add(call.name)
    if axis is None and (_was_vector(call, 0) & ty.ROW or call.did(Event.TURNS)):
        # Octave turns along a matrix that has one row.
        x = call.context.named(x, "values", None if call.context.may_hoist else call.nodes[0])
        return x, f", axis=int(len({x.raw}) == 1)", ROW
    return (matrix(x), ", axis=1", COLUMN) if axis == 2 else (matrix(x), ", axis=0", ROW)


def _reduced(name: str, x: Code, axis: str, kind: Kind, more: str = "") -> Code:
    """`sum(sum(A))` and `sum(A(:))` are both `np.sum(A)`."""
    whole = x.source if not axis and x.source and x.raw.startswith(f"{name}(") else None
    if whole is not None and not more and not x.shift:
        return fill(f"{name}({{0}})", kind, whole)
    if not axis and not x.shift and x.raw:
        x = Code(_in_any_order(x.raw), x.kind)
    return replace(
        fill(f"{name}({{0}}{axis}{more})", kind, x),
        source=x if axis and not more and kind.of != "bool" else None,
    )


def _in_any_order(text: str) -> str:
    """The same elements, without what only puts them in Octave's order."""

    def part(node: ast.expr) -> str:
        return str(ast.get_source_segment(text, node))

    match parsed(text):
        case ast.Call(ast.Attribute(inner, "ravel"), []):
            return part(inner)
        case ast.Subscript(ast.Attribute(array, "T"), ast.Attribute(mask, "T")):
            return filled("{0}[{1}]", part(array), part(mask))
        case ast.BinOp(inner, ast.Pow(), ast.Constant() as power):
            return power_text(Code(_in_any_order(part(inner)), FLOAT), Code(part(power), FLOAT))
        case ast.Call(ast.Name("abs"), [inner]):
            return f"abs({_in_any_order(part(inner))})"
        case ast.Compare(inner, [_], [ast.Constant()]) if "ravel" in part(inner):
            rest = text.encode()[inner.end_col_offset :].decode().lstrip(")")
            return filled(f"{{0}}{rest}", _in_any_order(part(inner)))
    return text


def _is_group(text: str) -> bool:
    node = ast.parse(text, mode="eval").body
    return node.col_offset == 1 and node.end_col_offset == len(text.encode()) - 1


@rule
def reduce(call: Call) -> Code | None:
    if len(call.nodes) not in (1, 2) or call.count > 1:
        return None
    x, name = numeric(call.arguments[0]), call.word
    if name == "sumsq":
        x = fill("abs({0})", x.kind.holding("float"), x) if x.kind.of == "complex" else x
        x, name = operators.power(x, integer(2)), "np.sum"
    if name == "np.mean" and x.raw.endswith(".astype(float)") and enclosed(x.raw) == x.raw:
        inner = x.raw.removesuffix(".astype(float)")
        x = Code(inner[1:-1], x.kind) if _is_group(inner) else x
    x, axis, form = _along(call, x, call.arguments[1] if call.nodes[1:] else None)
    if name == "np.any" and x.kind.of in ("float", "complex"):
        # Octave does not count a NaN.
        x = fill("abs({0}) > 0", x.kind.holding("bool"), x)
    classes = {"np.sum": widest(x.kind.of, "int"), "np.any": "bool", "np.all": "bool"}
    of = classes.get(name, widest(x.kind.of, "float"))
    more = ", dtype=float" if name == "np.prod" and x.kind.of in ("int", "bool") else ""
    return _reduced(name, x, axis, Kind(of, form), more)


@rule
def spread(call: Call) -> Code | None:
    """`std` and `var`. One number has no spread in Octave, where NumPy would divide by zero."""
    x, *rest = call.arguments
    weight = rest[0].whole if rest and rest[0].kind.form is not EMPTY else 0
    if len(rest) > 2 or weight not in (0, 1) or call.count > 1 or x.kind.is_scalar:
        return None
    x, axis, form = _along(call, numeric(x), rest[1] if rest[1:] else None)
    return fill(f"{call.word}({{0}}{axis}{'' if weight else ', ddof=1'})", Kind("float", form), x)


@rule
def running(call: Call) -> Code | None:
    if len(call.nodes) not in (1, 2):
        return None
    x = floating(call.arguments[0]) if call.word == "np.cumprod" else countable(call.arguments[0])
    x, axis, _ = _along(call, x, call.arguments[1] if call.nodes[1:] else None, False)
    return x if x.kind.is_scalar else fill(f"{call.word}({{0}}{axis})", x.kind, x)


def _is_literal(x: Code) -> bool:
    return re.fullmatch(r"-?\d[.\d]*(e-?\d+)?", x.text) is not None


@rule
def extreme(call: Call) -> Code | list[Code] | None:
    """Octave skips NaN, so floats get those of NumPy's functions that do so too."""
    word, given = call.word, call.arguments
    if len(given) == 1 and given[0].kind.of == "complex" and given[0].kind.is_vector:
        # Octave orders complex numbers by their size.
        x = call.twice(0)
        place = fill(f"np.nanarg{word}(abs({{0}}))", Kind("int"), x)
        return [fill("{0}[{1}]", Kind("complex"), x, place), place.plus(1)]
    if not given or len(given) > 3 or any(numeric(each).kind.of == "complex" for each in given):
        return None
    if len(given) == 2:
        a, b, kind = operators.broadcast(*map(countable, given))
        name = word if kind.is_scalar else f"np.{word}imum"
        if kind.of == "float" and kind.is_scalar and _is_literal(b) and not _is_literal(a):
            a, b = b, a
        # Python's own keeps its first argument if the second is NaN.
        if kind.of == "float" and not (kind.is_scalar and _is_literal(a)):
            name = f"np.f{word}"
        return fill(f"{name}({{0}}, {{1}})", kind, a, b)
    x = numeric(call.twice(0) if call.uses(0) and call.uses(1) else given[0])
    if x.kind.is_scalar:
        return [x, integer(1)]
    x, axis, form = _along(call, x, given[2] if given[2:] else None)
    prefix = "np.nan" if x.kind.of == "float" else "np."
    value = _reduced(f"{prefix}{word}", x, axis, Kind(x.kind.of, form))
    return [value, fill(f"{prefix}arg{word}({{0}}{axis})", Kind("int", form), x).plus(1)]


@rule
def sort(call: Call) -> Code | list[Code] | None:
    if not call.nodes:
        return None
    words = [each.string for each in call.arguments[1:] if each.kind.of == "str"]
    axes = [each for each in call.arguments[1:] if each.kind.of != "str"]
    x = call.twice(0) if call.uses(0) and call.uses(1) else call.arguments[0]
    if words not in ([], ["ascend"], ["descend"]) or len(axes) > 1 or x.kind.of == "str":
        return None
    x, axis, _ = _along(call, countable(x), axes[0] if axes else None, False)
    is_falling = words == ["descend"]
    if x.kind.of == "complex" or x.kind.is_scalar:
        return None
    keys = operators.negated(x) if is_falling else x
    falling = f"np.flip(np.sort({{0}}{axis}){axis})" if axis else "np.sort({0})[::-1]"
    order = fill(f'np.argsort({{0}}{axis}, kind="stable")', x.kind.holding("int"), keys)
    if is_falling and x.kind.of == "float":
        order = fill(f"descending_order({{0}}{axis})", order.kind, x)
    return [fill(falling if is_falling else f"np.sort({{0}}{axis})", x.kind, x), order.plus(1)]


@rule
def svd(call: Call) -> list[Code] | None:
    is_small = len(call.nodes) == 2 and call.arguments[1].string == "econ"
    if len(call.nodes) != 1 + is_small:
        return None
    x = matrix(floating(call.arguments[0]))
    if call.count <= 1:
        return [fill("np.linalg.svd({0}, compute_uv=False)", Kind("float", COLUMN), x)]
    if not call.context.may_hoist:
        return None
    x, kind = call.context.named(x, "A", call.nodes[0]), Kind(x.kind.of, MATRIX)
    names = (call.output_name(0, "u"), *map(call.context.fresh, ("s", "vh")))
    u, s, v = (name if call.uses(at) else "_" for at, name in enumerate(names))
    # Octave's own driver, which gives the same signs.
    options = "full_matrices=False, " * is_small + 'lapack_driver="gesvd"'
    call.context.before.append(f"{u}, {s}, {v} = scipy.linalg.svd({x.text}, {options})")
    template = "np.diag({0})" if is_small else "scipy.linalg.diagsvd({0}, *{1}.shape)"
    values = fill(template, Kind("float", MATRIX), s, x)
    return [Code(u, kind), values, operators.transpose(Code(v, kind), True)]


@rule
def norm(call: Call) -> Code | None:
    if len(call.nodes) not in (1, 2):
        return None
    x, order = numeric(call.arguments[0]), call.arguments[1] if call.nodes[1:] else integer(2)
    names = {"fro": None, "inf": "np.inf", "Inf": "np.inf"}
    if x.kind.form is CUBE or (order.kind.of == "str" and order.string not in names):
        return None
    if x.kind.is_scalar:
        return fill("abs({0})", FLOAT, x)
    text = names[order.string] if order.string else order.text
    is_default = text is None or (text == "2" and x.kind.is_vector)
    if not is_default and not x.kind.is_vector and text not in ("1", "2", "np.inf"):
        return None
    return fill(
        "np.linalg.norm({0})" if is_default else "np.linalg.norm({0}, {1})", FLOAT, x, text or ""
    )


@rule
def dot(call: Call) -> Code | None:
    if len(call.nodes) not in (2, 3):
        return None
    a, b = map(countable, call.arguments[:2])
    a = fill("np.conj({0})", a.kind, a) if a.kind.of == "complex" else a
    if len(call.nodes) == 2 and (a.kind.is_vector or b.kind.is_vector):
        # Only two vectors fit, whichever way each is turned.
        return fill("{0} @ {1}", Kind(widest(a.kind.of, b.kind.of)), flat(a), flat(b))
    x, axis, form = _along(
        call, operators.times(a, b), call.arguments[2] if call.nodes[2:] else None
    )
    return fill(f"np.sum({{0}}{axis})", Kind(x.kind.of, form), x)


@rule
def eig(call: Call) -> Code | None:
    """Octave sorts the eigenvalues of a symmetric matrix, and no others."""
    if len(call.nodes) != 1 or call.count > 2:
        return None
    if call.count == 2:
        x = matrix(floating(call.arguments[0]))
        kind = Kind("complex" if call.gave_complex else x.kind.of, MATRIX)
        return replace(fill("eigenvectors({0})", kind, x), outputs=(kind, kind))
    template = (
        "np.linalg.eigvalsh({0}) if scipy.linalg.ishermitian({0}) else np.linalg.eigvals({0})"
    )
    kind = Kind("complex" if call.gave_complex else "float", COLUMN)
    return fill(template, kind, matrix(floating(call.twice(0, "A"))))


@rule
def lu(call: Call) -> Code | list[Code] | None:
    if len(call.nodes) != 1 or call.count not in (2, 3):
        return None
    x = matrix(floating(call.arguments[0]))
    kind = Kind(x.kind.of, MATRIX)
    if call.count == 2:
        return replace(fill("scipy.linalg.lu({0}, permute_l=True)", kind, x), outputs=(kind, kind))
    if not call.context.may_hoist:
        return None
    names = [
        call.context.fresh("unpivot"),
        call.output_name(0, "lower"),
        call.output_name(1, "upper"),
    ]
    call.context.before.append(f"{', '.join(names)} = scipy.linalg.lu({x.text})")
    return [
        Code(names[1], kind),
        Code(names[2], kind),
        Code(f"{names[0]}.T", kind.holding("float")),
    ]

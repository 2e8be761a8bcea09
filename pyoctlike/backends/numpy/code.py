"""A Python expression, with what is known of its value, and how to put one inside another."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pyoctlike.backends.literals import string_text
from pyoctlike.backends.numpy.kinds import BOOL, INT, NONE, ROW, SCALAR, Kind, NotPlain

if TYPE_CHECKING:
    from pyoctlike.backends.numpy.variables import Variable

_LAMBDA, _CHOICE, _OR, _AND, _NOT, _COMPARE, _BAR, _XOR, _AMPERSAND = range(9)
_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(9, 14)
_LEVELS: dict[type, int] = {
    **{ast.Lambda: _LAMBDA, ast.IfExp: _CHOICE, ast.Or: _OR, ast.And: _AND, ast.Not: _NOT},
    **{ast.Compare: _COMPARE, ast.BitOr: _BAR, ast.BitXor: _XOR, ast.BitAnd: _AMPERSAND},
    **dict.fromkeys((ast.Add, ast.Sub), _SUM),
    **dict.fromkeys((ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.MatMult), _PRODUCT),
    **dict.fromkeys((ast.USub, ast.UAdd, ast.Invert), _SIGN),
    ast.Pow: _POWER,
}
_HOLE = re.compile(r"\{(\d+)\}")
_SIZE = re.compile(r"len\([\w.]+\)|[\w.]+\.(shape\[\d\]|size)")
_COUNT = re.compile(r"(len|abs|np\.count_nonzero|np\.(nan)?arg(max|min))\(")
_SIMPLE = re.compile(r"-?(?:[A-Za-z_][\w.]*|\d[\d.]*(?:[eE][-+]?\d+)?j?)")


class Span(NamedTuple):
    """A range of whole numbers, with both ends included."""

    start: Code
    stop: Code
    step: int = 1


@dataclass(frozen=True, slots=True)
class Code:
    """The value is `raw + shift`. Constants are gathered in `shift` so that they can cancel."""

    raw: str
    kind: Kind
    shift: int = 0
    # The value itself, if the text gives it.
    known: bool | int | float | str | None = None
    # The variable that `raw` is, or is indexed from.
    variable: Variable | None = None
    # The variables whose memory it may share.
    views: frozenset[Variable] = frozenset()
    span: Span | None = None
    # The elements of a literal, or the sizes in a shape.
    items: tuple[Code, ...] | None = None
    # The fields of a struct that is written out.
    fields: tuple[tuple[str, Code], ...] | None = None
    # The array that this is the shape of, is reduced from along one axis, or is once squeezed.
    source: Code | None = None
    # For an array of structs, how often its `source` is repeated along each axis.
    counts: tuple[Code, ...] = ()
    # A float, and the whole number that is added to it to make this.
    terms: tuple[Code, int] | None = None
    # A better spelling of `not` this.
    opposite: Code | None = None
    # Whether it is a call that makes an array, and would take a `dtype`.
    takes_dtype: bool = False
    # All that a call gives, if `raw` is a tuple of several.
    outputs: tuple[Kind, ...] = field(default=())
    # Those of the outputs that are places, which count from 0.
    places: tuple[int, ...] = ()
    # A quotient of integers, rounded down.
    floor: Code | None = None

    @property
    def text(self) -> str:
        if self.variable is not None:
            self.variable.note_spelling(self.shift)
        if not self.raw:
            return str(self.shift) if self.kind.of == "int" else ""
        if not self.shift:
            return self.raw
        return f"{enclosed(self.raw, _SUM)} {'-' if self.shift < 0 else '+'} {abs(self.shift)}"

    @property
    def whole(self) -> int | None:
        """The value of a constant integer."""
        return self.shift if not self.raw and self.kind.of == "int" else None

    @property
    def string(self) -> str | None:
        return self.known if isinstance(self.known, str) else None

    @property
    def is_simple(self) -> bool:
        return not self.raw or bool(_SIMPLE.fullmatch(self.raw))

    @property
    def least(self) -> int | None:
        """A bound below an integer. A size counts as 1, as an empty array has no parts."""
        if not self.raw:
            return self.shift
        if _SIZE.fullmatch(self.raw):
            return 1 + self.shift
        variable = self.variable
        if variable is None or self.raw != variable.spelling:
            return None
        bounds = [variable.least.get(key) for key in variable.kinds]
        known = [each for each in bounds if each is not None]
        return min(known) - variable.offset + self.shift if known == bounds != [] else None

    @property
    def may_be_negative(self) -> bool:
        """Whether it is a difference that may be below 0."""
        if self.least is not None and self.least >= 0:
            return False
        if self.shift >= 0 and _COUNT.match(self.raw) and enclosed(self.raw) == self.raw:
            return False
        variable = self.variable
        own = variable.offset if variable and self.raw == variable.spelling else 0
        is_made_so = variable is not None and any(variable.differences.values())
        return is_made_so or self.shift < own or " - " in self.raw

    @property
    def is_given(self) -> bool:
        """Whether it is a parameter, for which another caller may give a fraction."""
        return self.variable is not None and self.variable.is_parameter

    @property
    def is_surely_whole(self) -> bool:
        """Python would raise at a fraction in a subscript."""
        return self.least is not None or (self.variable is not None and self.variable.is_position)

    def plus(self, amount: int) -> Code:
        if not amount:
            return self
        if not self.raw:
            return integer(self.shift + amount)
        span = self.span and Span(
            self.span.start.plus(amount), self.span.stop.plus(amount), self.span.step
        )
        items = self.items and tuple(each.plus(amount) for each in self.items)
        return replace(
            self,
            shift=self.shift + amount,
            span=span,
            items=items,
            known=None,
            floor=None,
            takes_dtype=False,
        )

    def as_kind(self, kind: Kind) -> Code:
        return replace(self, kind=kind)

    def bare(self) -> Code:
        """`raw` alone."""
        return Code(self.raw, self.kind, views=self.views)

    def derived(self, template: str, kind: Kind, *others: Code | str, is_view: bool = True) -> Code:
        """Some of its elements, or all in another shape. It is `{0}` in the template."""
        if not self.raw:
            return fill(template, kind, self, *others)
        raw = filled(template, self.raw, *others)
        views = self.views if is_view and kind.is_mutable else frozenset()
        return Code(raw, kind, self.shift, variable=self.variable, views=views)


NOTHING = Code("", NONE)


def integer(value: int) -> Code:
    return Code("", INT, value, value)


def truth_value(value: bool) -> Code:
    return Code(str(value), BOOL, known=value)


def string(value: str) -> Code:
    return Code(string_text(value), Kind("str", SCALAR if len(value) == 1 else ROW), known=value)


def parsed(text: str) -> ast.expr:
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise NotPlain("Python cannot hold this in one expression") from None


def _level(node: ast.AST) -> int:
    return _LEVELS.get(type(getattr(node, "op", node)), _ATOM)


@lru_cache(maxsize=50_000)
def _precedence(text: str) -> int:
    node = parsed(text)
    return _ATOM if node.col_offset else _level(node)


def enclosed(text: str, level: int = _ATOM) -> str:
    return text if text.isidentifier() or _precedence(text) >= level else f"({text})"


def is_power(text: str) -> bool:
    return _precedence(text) == _POWER


def grouped(text: str) -> str:
    """`a and b` in parentheses, for beside an `or`."""
    return f"({text})" if _precedence(text) == _AND else text


def _needed(parent: ast.AST, child: ast.AST) -> int:
    level = _level(parent)
    if isinstance(parent, ast.BinOp):
        if level == _POWER:
            return _ATOM if child is parent.left else _SIGN
        return level + (child is parent.right)
    if isinstance(parent, ast.Attribute | ast.Subscript):
        return _ATOM if child is parent.value else _LAMBDA
    if isinstance(parent, ast.Call):
        return _ATOM if child is parent.func else _LAMBDA
    if isinstance(parent, ast.BoolOp):
        return level
    if isinstance(parent, ast.UnaryOp):
        return _ATOM if level == _NOT else level
    if isinstance(parent, ast.Starred):
        return _ATOM
    return level + 1 if isinstance(parent, ast.Compare | ast.IfExp) else _LAMBDA


@lru_cache(maxsize=5000)
def _holes(template: str) -> list[int]:
    """How tightly what is put in each hole must bind."""
    root = ast.Expr(parsed(_HOLE.sub("_hole_", template)))
    found = [
        (child.col_offset, _needed(parent, child))
        for parent in ast.walk(root)
        for child in ast.iter_child_nodes(parent)
        if isinstance(child, ast.Name) and child.id == "_hole_"
    ]
    return [level for _, level in sorted(found)]


def filled(template: str, *parts: Code | str) -> str:
    """`template` with `{0}` and so on replaced, in parentheses only where Python needs them."""
    levels = iter(_holes(template))

    def put(hole: re.Match[str]) -> str:
        part, level = parts[int(hole[1])], next(levels)
        text = part if isinstance(part, str) else part.text
        if text.isdigit() and template[hole.end() :].startswith("."):
            return f"({text})"
        return enclosed(text, level) if level else text

    return _HOLE.sub(put, template)


def fill(template: str, kind: Kind, *parts: Code | str) -> Code:
    return Code(filled(template, *parts), kind)


def listed(parts: list[Code] | tuple[Code, ...]) -> str:
    return ", ".join(each.text for each in parts)


def power_text(base: Code, exponent: Code) -> str:
    """Formatters write a power of simple operands without spaces."""
    left, right = enclosed(base.text), enclosed(exponent.text, _SIGN)
    is_tight = _SIMPLE.fullmatch(left) and _SIMPLE.fullmatch(right)
    return f"{left}**{right}" if is_tight else f"{left} ** {right}"


def slice_text(*bounds: str) -> str:
    """Formatters put spaces around the colons if a bound is more than a name or a number."""
    if all(re.fullmatch(r"-?\w*", each) for each in bounds):
        return ":".join(bounds)
    text = bounds[0]
    for before, bound in zip(bounds, bounds[1:], strict=False):  # noqa: RUF007
        text += f"{' ' * bool(before)}:{' ' * bool(bound)}{bound}"
    return text

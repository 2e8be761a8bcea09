"""Several operators on matrices of doubles as one NumPy expression, with no values between."""

from __future__ import annotations

import ast
from typing import Any

_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_MOST_OPERANDS = 24


def _is_transpose(node: Any) -> bool:
    return isinstance(node, ast.Attribute) and node.attr in ("H", "T")


class Formula:
    """An expression's `text` in the variables `a0`, `a1`, ..., which stand for its `operands`.

    `rebuilt` gives the expression back with other nodes in the operands' places.
    """

    def __init__(self, root: Any) -> None:
        self.operands: list[Any] = []
        self.transposed: list[Any] = []
        self._operators = 0
        self._root = root
        self.text = self._text(root)

    @property
    def is_worthwhile(self) -> bool:
        return self._operators > 1 and 0 < len(self.operands) <= _MOST_OPERANDS

    def _text(self, node: Any) -> str:
        number: Any = node.value if isinstance(node, ast.Constant) else None
        if type(number) in (int, float) and abs(number) < 1e308:
            return repr(float(number))
        self._operators += 1
        if isinstance(node, ast.BinOp):
            if type(node.op) in _SYMBOLS:
                left, right = self._text(node.left), self._text(node.right)
                return f"({left} {_SYMBOLS[type(node.op)]} {right})"
            if isinstance(node.op, ast.MatMult):
                flips = [_is_transpose(each) for each in (node.left, node.right)]
                left = self._flipped(node.left) if flips[0] else self._text(node.left)
                right = self._flipped(node.right) if flips[1] else self._text(node.right)
                return f"product({left}, {right}, {flips[0]}, {flips[1]})"
            if isinstance(node.op, ast.Pow) and getattr(node.right, "value", None) == 2:
                return f"({self._text(node.left)} ** 2)"
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            return f"(-{self._text(node.operand)})"
        elif _is_transpose(node):
            return f"transposed({self._flipped(node)})"
        self._operators -= 1
        self.operands.append(node)
        return f"a{len(self.operands) - 1}"

    def _flipped(self, transpose: Any) -> str:
        self._operators += 1
        self.transposed.append(transpose.value)
        return self._text(transpose.value)

    def rebuilt(self, replacements: list[Any]) -> Any:
        replaced = dict(zip(map(id, self.operands), replacements, strict=True))

        def rebuild(node: Any) -> Any:
            if id(node) in replaced:
                return replaced[id(node)]
            if isinstance(node, ast.BinOp):
                return ast.BinOp(rebuild(node.left), node.op, rebuild(node.right))
            if isinstance(node, ast.UnaryOp):
                return ast.UnaryOp(node.op, rebuild(node.operand))
            return (
                ast.Attribute(rebuild(node.value), node.attr, node.ctx)
                if _is_transpose(node)
                else node
            )

        return rebuild(self._root)

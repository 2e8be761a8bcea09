"""Short ways to build Python syntax nodes."""

from __future__ import annotations

import ast
from typing import Any

_LOAD = ast.Load()


def load(name: str) -> Any:
    return ast.Name(name, _LOAD)


def store(name: str) -> Any:
    return ast.Name(name, ast.Store())


def number(value: float) -> Any:
    return ast.Constant(float(value))


def named(name: str, value: Any) -> Any:
    return ast.keyword(name, value)


def call(name: str, *arguments: Any) -> Any:
    return ast.Call(load(name), list(arguments), [])


def choose(test: Any, if_true: Any, if_false: Any) -> Any:
    return ast.IfExp(test, if_true, if_false)


def is_float(node: Any) -> Any:
    return ast.Compare(call("_type", node), [ast.Is()], [load("_float")])


def both_floats(first: Any, second: Any) -> Any:
    """Evaluates both, whatever the first is."""
    return ast.Compare(
        call("_type", first), [ast.Is(), ast.Is()], [call("_type", second), load("_float")]
    )

"""A script and its functions as one notebook, with a cell for each `%%` section."""

from __future__ import annotations

import ast
import json
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from pyoctlike.backends.numpy.modules import FUNCTIONS, Module

_INDENT = "    "
Cell = dict[str, object]


def _cell(kind: str, lines: Sequence[str]) -> list[Cell]:
    text = "\n".join(lines).strip("\n")
    more: Cell = {"execution_count": None, "outputs": []} if kind == "code" else {}
    cell: Cell = {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)}
    return [cell | more] if text else []


def _markdown(comments: Sequence[str]) -> list[str]:
    """The comments stay text: Markdown would take `*`, `<` and the like for its own."""
    title, *rest = (each.lstrip("#").strip() for each in comments)
    escaped = [
        re.sub(r"([\\`*_<>\[\]$#&|~])", r"\\\1", each) for each in [title.strip("= -"), *rest]
    ]
    return [f"## {escaped[0]}" if escaped[0] else "", "", *escaped[1:]]


def _sections(body: Sequence[str]) -> list[Cell]:
    starts = [at for at, line in enumerate(body) if re.match(r"##( |$)", line)]
    cells = _cell("code", body[: starts[0] if starts else None])
    for start, stop in zip(starts, [*starts[1:], len(body)], strict=False):
        code = next((at for at in range(start, stop) if not body[at].startswith("#")), stop)
        cells += _cell("markdown", _markdown(body[start:code])) + _cell("code", body[code:stop])
    return cells


def _has_return(node: ast.AST) -> bool:
    inner = (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.FunctionDef))
    return any(isinstance(each, ast.Return) or _has_return(each) for each in inner)


def notebook(modules: Sequence[Module]) -> str:
    imports: dict[str, None] = {}
    constants: dict[str, None] = {}
    functions: dict[str, list[str]] = {}
    body: list[str] = []
    for module in modules:
        lines = module.text.split("\n")
        for node in ast.parse(module.text).body:
            own = lines[node.lineno - 1 : node.end_lineno]
            if isinstance(node, ast.Import | ast.ImportFrom):
                if getattr(node, "module", "") != FUNCTIONS:
                    imports["\n".join(own)] = None
            elif isinstance(node, ast.Assign):
                constants["\n".join(own).replace("Path(__file__).parent", "Path.cwd()")] = None
            elif isinstance(node, ast.FunctionDef) and node.name != "main":
                functions[node.name] = own
            elif isinstance(node, ast.FunctionDef):
                # Only a function can return, so a script that does stays one.
                unindented = [each.removeprefix(_INDENT) for each in own[1:]]
                body = [*own, "", "", "main()"] if _has_return(node) else unindented
    cells = _cell("code", [*imports, "", *constants])
    cells += [cell for lines in functions.values() for cell in _cell("code", lines)]
    cells += _sections(body)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "pyoctlike": _checksum(cells)}
    contents = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(contents, indent=1) + "\n"


def _checksum(cells: object) -> int:
    return zlib.crc32(json.dumps(cells, sort_keys=True).encode())


def is_unedited_notebook(path: Path) -> bool:
    """One that has been run holds its results, and so counts as edited."""
    try:
        contents = json.loads(path.read_bytes())
        return bool(contents["metadata"]["pyoctlike"] == _checksum(contents["cells"]))
    except (ValueError, KeyError, TypeError):
        return False

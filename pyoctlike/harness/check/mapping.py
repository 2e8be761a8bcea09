"""The mapping file, where a port's author settles what `check` cannot find or must not assume."""

from __future__ import annotations

import ast
import json
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pyoctlike.harness.check.conventions import DOUBTFUL
from pyoctlike.harness.check.port_files import Definition
from pyoctlike.harness.jobs import CannotRun

FILE = "pyoctlike.toml"
_KEYS: dict[str, type | tuple[type, ...]] = {
    "python": (str, list),
    "adapter": str,
    "conventions": list,
    "tolerance": (int, float),
    "required": bool,
}


@dataclass(frozen=True)
class Entry:
    """What the file says of one .m function."""

    python: Sequence[str] = ()
    adapter: str = ""
    conventions: frozenset[str] = frozenset()
    tolerance: float | None = None
    required: bool | None = None


@dataclass(frozen=True)
class PortMapping:
    """Keys at the top of the file go for every function."""

    common: Entry = Entry()
    functions: Mapping[str, Entry] = field(default_factory=dict)

    def of(self, name: str) -> Entry:
        return self.functions.get(name, self.common)


def read_mapping(folder: Path) -> PortMapping:
    path = folder / FILE
    if not path.is_file():
        return PortMapping()
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        tables = {name: each for name, each in table.items() if isinstance(each, dict)}
        common = {key: each for key, each in table.items() if key not in tables}
        if "python" in common or "adapter" in common:
            raise ValueError("python and adapter belong under a function's name, as in [sigmoid]")
        entries = {name: _entry(common | each) for name, each in tables.items()}
        return PortMapping(_entry(common), entries)
    except (ValueError, SyntaxError) as error:
        raise CannotRun(f"{path}: {error}") from None


def lines_to_add(function: str, key: str, value: str | list[str]) -> str:
    return f"    [{function}]\n    {key} = {json.dumps(value, ensure_ascii=False)}"


def meant_by(name: str, definitions: Sequence[Definition]) -> Definition:
    """For `cost`, `Model.cost`, `ex2.py:cost` or `cost in cell 3`. Of several forms, the last."""
    file, _, title = name.rpartition(":")
    found = [
        each
        for each in definitions
        if title in (each.title, each.located)
        and (not file or f"/{file}" == each.path.as_posix()[-len(file) - 1 :])
    ]
    found = [each for each in found if not each.is_import] or found
    if len({each.path for each in found}) != 1:
        why = f"several files define: write it as {found[0].path.name}:{title}" if found else ""
        raise CannotRun(f"{FILE} names {name!r}, which {why or 'the port does not define'}")
    return found[-1]


def adapter_source(function: str, code: str, definitions: Sequence[Definition], home: Path) -> str:
    """A module that defines the adapter, with NumPy and the port's functions that it names."""
    names = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    lines = [
        "import numpy as np",
        "from pathlib import Path",
        "from pyoctlike.harness.check.loading import load_name",
    ]
    for name in sorted(names):
        found = [each for each in definitions if (each.owner or each.name) == name]
        if found := [each for each in found if each.returns or each.owner]:
            one = meant_by(found[0].title, found)
            place = f"Path({str(one.path)!r}), {one.cell}, Path({str(home)!r})"
            lines.append(f"{name} = load_name({name!r}, {place})")
    return "\n".join([*lines, f"adapter_for_{function} = {code.strip()}\n"])


def _entry(table: Mapping[str, object]) -> Entry:
    for key, value in table.items():
        if key not in _KEYS:
            raise ValueError(f"{key!r} is none of {', '.join(_KEYS)}")
        if not isinstance(value, _KEYS[key]) or (key == "tolerance" and isinstance(value, bool)):
            raise ValueError(f"{key} cannot be {value!r}")

    def listed(key: str) -> list[str]:
        value = table.get(key, [])
        return list(map(str, value if isinstance(value, list) else [value]))

    if unknown := set(listed("conventions")) - DOUBTFUL:
        raise ValueError(f"{min(unknown)!r} is none of the conventions {sorted(DOUBTFUL)}")
    adapter, tolerance = str(table.get("adapter", "")).strip(), table.get("tolerance")
    if adapter and not isinstance(ast.parse(adapter, "adapter", "eval").body, ast.Lambda):
        raise ValueError("an adapter is a lambda that takes Octave's arguments")
    if isinstance(tolerance, int | float) and not 0 < tolerance < 1:
        raise ValueError("a tolerance lies between 0 and 1")
    return Entry(
        listed("python"),
        adapter,
        frozenset(listed("conventions")),
        tolerance if isinstance(tolerance, float) else None,
        bool(table["required"]) if "required" in table else None,
    )

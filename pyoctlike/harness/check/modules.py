"""Finding a port's functions among its .py files, and importing them."""

from __future__ import annotations

import ast
import importlib.util
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from pyoctlike.harness.check.sources import MFunction, source_text
from pyoctlike.values.names import python_name


class Definition(NamedTuple):
    name: str
    path: Path
    is_import: bool = False
    # The result of a call, which may be a wrapped function or only a script's variable.
    is_computed: bool = False


def plain_name(name: str) -> str:
    """What `costFunction` and `cost_function`, or `lambda` and `lambda_`, have in common."""
    return name.replace("_", "").lower()


def counterpart(
    name: str, python_names: Iterable[str], octave_names: Iterable[str] = ()
) -> str | None:
    """The Python name for an Octave one. Where Octave has both `x` and `X`, case counts."""
    known = list(python_names)
    if exact := [each for each in (python_name(name), name) if each in known]:
        return exact[0]
    taken = set(map(python_name, octave_names))
    alike = [each for each in known if plain_name(each) == plain_name(name) and each not in taken]
    return alike[0] if alike else None


def definitions_in(paths: Iterable[Path]) -> list[Definition]:
    """What the files define, without running them."""
    return [definition for path in paths for definition in _definitions(path)]


def definitions_of(
    function: MFunction, definitions: Sequence[Definition], script: Path, others: Iterable[str]
) -> list[Definition]:
    """Of several, those in a file that is named like the .m file, or else like the script."""
    taken = set(others) - {function.name}
    stems = [plain_name(path.stem) for path in (function.path, script)]

    def rank(definition: Definition) -> tuple[object, ...]:
        elsewhere = [plain_name(definition.path.stem) != stem for stem in stems]
        is_renamed = definition.name != python_name(function.name)
        is_indirect = definition.is_import or definition.is_computed
        return is_indirect, *elsewhere, is_renamed, len(definition.path.parts)

    found = [each for each in definitions if counterpart(function.name, [each.name], taken)]
    best = min(map(rank, found), default=None)
    return list(dict.fromkeys(each for each in found if rank(each) == best))


def module_name(path: Path) -> tuple[Path, str]:
    """The folder to import a file from, and its dotted name there."""
    folder, parts = path.parent, [path.stem] if path.stem != "__init__" else []
    while (folder / "__init__.py").exists() and folder.name.isidentifier():
        folder, parts = folder.parent, [folder.name, *parts]
    return folder, ".".join(parts)


def imports_of(path: Path) -> set[str]:
    """The dotted names that a file imports, anywhere in it, and the packages that hold them."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                names.update(accumulate(f"{prefix}{alias.name}".split("."), "{}.{}".format))
    return names


def forget_namesakes(folder: Path, home: Path) -> None:
    """Two of a port's folders may each have a `utils.py`, and a file must import its neighbour."""
    for path in folder.glob("*.py"):
        loaded = Path(getattr(sys.modules.get(path.stem), "__file__", None) or path)
        if loaded != path and loaded.is_relative_to(home):
            del sys.modules[path.stem]


@cache
def imported(path: Path) -> tuple[ModuleType, BaseException | None]:
    """A module, and the error that stopped it. What it had defined by then can still be called."""
    folder, name = module_name(path)
    sys.path[:0] = [str(path.parent), str(folder)]
    if getattr(sys.modules.get(name), "__file__", None) == str(path):
        return sys.modules[name], None
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        return module, error
    return module, None


def _definitions(path: Path) -> Iterator[Definition]:
    data = path.read_bytes()
    try:
        body = ast.parse(data).body
    except (SyntaxError, ValueError):
        # Importing it will say what is wrong.
        yield from (
            Definition(name, path) for name in re.findall(r"(?m)^def (\w+)", source_text(data))
        )
        return
    yield from _defined_by(body, path)


def _defined_by(body: Sequence[ast.stmt], path: Path) -> Iterator[Definition]:
    for node in body:
        match node:
            case ast.FunctionDef(name=name):
                yield Definition(name, path)
            case ast.Assign(
                targets=[ast.Name(id=name)], value=ast.Lambda() | ast.Attribute() | ast.Name()
            ):
                yield Definition(name, path)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call()):
                yield Definition(name, path, is_computed=True)
            case ast.Try() | ast.If() if "__main__" not in ast.dump(getattr(node, "test", node)):
                yield from _defined_by([*node.body, *node.orelse], path)
            case ast.ImportFrom(names=aliases, module=module):
                # Translated code imports Octave's own functions, which are no port of the user's.
                if module != "pyoctlike.octave":
                    yield from (
                        Definition(each.asname or each.name, path, True) for each in aliases
                    )

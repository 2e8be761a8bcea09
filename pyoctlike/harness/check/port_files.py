"""Reading a port's .py files and notebooks, and listing what they define, without running them."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import decode_source
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

NOTEBOOK = ".ipynb"
SUFFIXES = (".py", NOTEBOOK)
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%time[ \t]+(?=\S)|([%!?].*))")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture)")
# What Python's own parser says of a print or exec statement, and of `except E, e`.
_PYTHON_2 = ("Missing parentheses in call to", "multiple exception types must be")


class Cell(NamedTuple):
    """A notebook's cell, counted from 1, or a .py file, as 0. With a `problem`, it has no body."""

    number: int
    filename: str
    text: str
    body: list[ast.stmt]
    problem: str = ""


class Definition(NamedTuple):
    """A function, or a method of the class `owner`."""

    name: str
    path: Path
    cell: int = 0
    owner: str = ""
    parameters: int = 0
    returns: bool = True
    is_import: bool = False
    # The result of a call, which may be a wrapped function or only a script's variable.
    is_computed: bool = False
    problem: str = ""

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def located(self) -> str:
        return f"{self.title} in cell {self.cell}" if self.cell else self.title

    def replaces(self, other: Definition) -> bool:
        """A later cell's form takes over the calls. With other parameters, it does another job."""
        is_same = self._replace(cell=other.cell, returns=other.returns) == other
        return is_same and self.cell > other.cell

    @property
    def scope(self) -> tuple[Path, str]:
        """Functions of one scope were written to work together."""
        return self.path if self.cell else self.path.parent, self.owner


def cells_of(path: Path) -> list[Cell]:
    try:
        if path.suffix != NOTEBOOK:
            return [_parsed(0, str(path), decode_source(path.read_bytes()))]
        book = json.loads(path.read_bytes())
        texts = {
            number: "".join(cell.get("source", cell.get("input", "")))
            for number, cell in enumerate(book.get("worksheets", [book])[0]["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (SyntaxError, ValueError, LookupError, TypeError, AttributeError) as error:
        return [Cell(0, str(path), "", [], f"{path} cannot be read: {error!r}")]
    cells = []
    for number, text in texts.items():
        if not _OTHER_LANGUAGE.match(text):
            cell = _parsed(number, f"{path}, cell {number}", text)
            if cell.problem:
                plain = _MAGIC.sub(lambda match: match[1] + "pass" * bool(match[2]), text)
                cell = _parsed(number, cell.filename, plain)
            cells.append(cell)
    return cells


def definitions_in(files: dict[Path, list[Cell]]) -> list[Definition]:
    """Of a name that is defined twice, a .py file has the last form, and a notebook has each."""
    classes = {
        node.name: node
        for cells in files.values()
        for cell in cells
        for node in cell.body
        if isinstance(node, ast.ClassDef)
    }
    found: list[Definition] = []
    for path, cells in files.items():
        for cell in cells:
            here = Definition("", path, cell.number, problem=cell.problem)
            found += _defined_by(cell.body, here, classes)
            if cell.problem:
                names = re.findall(r"(?m)^def (\w+)", cell.text)
                found += [here._replace(name=name) for name in names]
    last: dict[tuple[Path, int, str], Definition] = {}
    for each in found:
        key = each.path, each.cell, each.title
        if key not in last or not each.is_computed:
            last[key] = each
    return list(last.values())


def module_name(path: Path) -> tuple[Path, str]:
    """The folder to import a file from, and its dotted name there."""
    folder, parts = path.parent, [path.stem] if path.stem != "__init__" else []
    while (folder / "__init__.py").exists() and folder.name.isidentifier():
        folder, parts = folder.parent, [folder.name, *parts]
    return folder, ".".join(parts)


def top_package(folder: Path) -> Path:
    """The outermost package that holds a folder, all of which its files may import."""
    while (folder / "__init__.py").exists() and (folder.parent / "__init__.py").exists():
        folder = folder.parent
    return folder


def nodes_in(cells: Iterable[Cell]) -> Iterator[ast.AST]:
    return (node for cell in cells for statement in cell.body for node in ast.walk(statement))


def imports_of(cells: Iterable[Cell]) -> set[str]:
    """The dotted names that a file imports, anywhere in it, and the packages that hold them."""
    names: set[str] = set()
    for node in nodes_in(cells):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                names.update(accumulate(f"{prefix}{alias.name}".split("."), "{}.{}".format))
    return names


def is_main_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and "__main__" in ast.dump(node.test)


def _parsed(number: int, filename: str, text: str) -> Cell:
    try:
        with warnings.catch_warnings(action="ignore"):
            return Cell(number, filename, text, ast.parse(text, filename).body)
    except (SyntaxError, ValueError) as error:
        problem = f"{filename}:{getattr(error, 'lineno', 0)}: SyntaxError: {error.args[0]}"
        if any(each in problem for each in _PYTHON_2):
            problem += "\nThis is Python 2 source. Convert it to Python 3, and mind what `/` means."
        return Cell(number, filename, text, [], problem)


def _function(node: ast.FunctionDef, here: Definition) -> Definition:
    given = [each.arg for each in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)]
    returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
    return here._replace(
        name=node.name,
        parameters=len(set(given) - {"self", "cls"}),
        returns=returns or bool(node.decorator_list),
    )


def _methods(node: ast.ClassDef, classes: dict[str, ast.ClassDef]) -> Iterator[ast.FunctionDef]:
    """Inherited ones first, so that the class's own replace them."""
    others = {name: each for name, each in classes.items() if name != node.name}
    for base in node.bases:
        if parent := others.get(ast.unparse(base).rpartition(".")[2]):
            yield from _methods(parent, others)
    yield from (
        each for each in node.body if isinstance(each, ast.FunctionDef) and each.name[-2:] != "__"
    )


def _defined_by(
    body: Sequence[ast.stmt], here: Definition, classes: dict[str, ast.ClassDef]
) -> Iterator[Definition]:
    for node in body:
        match node:
            case ast.FunctionDef():
                yield _function(node, here)
            case ast.ClassDef(name=name):
                owned = here._replace(owner=name)
                yield from (_function(each, owned) for each in _methods(node, classes))
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments)):
                yield here._replace(name=name, parameters=len(arguments.args))
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Attribute() | ast.Name()):
                yield here._replace(name=name, returns=False)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call()):
                yield here._replace(name=name, returns=False, is_computed=True)
            case ast.Try() | ast.If() if not is_main_guard(node):
                yield from _defined_by([*node.body, *node.orelse], here, classes)
            # Neither Octave's own functions nor SciPy's `fmin_cg` are a port of the user's.
            case ast.ImportFrom(module=module) if module not in (
                "pyoctlike.octave",
                "scipy.optimize",
            ):
                for each in node.names:
                    yield here._replace(
                        name=each.asname or each.name, returns=False, is_import=True
                    )

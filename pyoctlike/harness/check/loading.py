"""Loading a port's definitions without running its script.

Only `def`, `class` and a few imports run at once. Every other top-level statement waits until a
function reads a name that it makes. Python looks for a missing global among a module's
`__builtins__`, which is where `Deferred` sits.
"""

from __future__ import annotations

import ast
import builtins
import copy
import linecache
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, resolve_name, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from pyoctlike.harness.check.port_files import (
    Cell,
    Definition,
    cells_of,
    is_main_guard,
    module_name,
    top_package,
)
from pyoctlike.harness.check.trial_limits import Abandoned, limited, offline

Callee = Callable[..., object]
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_CONSTRUCTOR_SECONDS = 5.0


class CannotLoad(Exception):
    """A file or a cell that Python cannot read."""


class NoFunction(Exception):
    """The name is a variable's, or a method of a class that has no instances."""


class _Statement(NamedTuple):
    """It gives new values to `binds`, and may change `touches` in place."""

    node: ast.stmt
    code: CodeType
    binds: set[str]
    touches: set[str]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


class Deferred(dict[str, object]):
    """Python's built-in names, and those that a module's waiting statements would make."""

    def __init__(self, scope: dict[str, object]) -> None:
        super().__init__(vars(builtins), input=_no_input)
        self._scope = scope
        self._waiting: list[_Statement] = []
        self._replaced: dict[str, object] = {}
        self._starred: list[ModuleType] = []
        self._making: set[str] = set()
        self._sets_globals: dict[str, set[str]] = {}
        self._troubles: list[Exception] = []

    def __missing__(self, name: str) -> object:
        if name in self._making:
            raise KeyError(name)
        self._making.add(name)
        try:
            self[name] = self._make(name)
        finally:
            self._making.remove(name)
        return self[name]

    def attribute(self, name: str) -> object:
        """The module's `__getattr__`."""
        if self._makers(name) or (self._starred and not name.startswith("_")):
            with suppress(KeyError):
                return self[name]
        raise AttributeError(f"module {self._scope['__name__']!r} has no attribute {name!r}")

    def is_variable(self, name: str) -> bool:
        """Whether a global is data, and not a function, an import or a list that it fills."""
        if name in self._scope:
            return False
        if makers := self._makers(name):
            values = [getattr(each.node, "value", None) for each in makers]
            is_log = any(isinstance(each, ast.List) and not each.elts for each in values)
            return not is_log and not any(each.is_import for each in makers)
        return not hasattr(builtins, name) and not any(hasattr(x, name) for x in self._starred)

    def is_literal(self, name: str) -> bool:
        nodes = [node for each in self._makers(name)[-1:] for node in ast.walk(each.node)]
        return bool(nodes) and not any(isinstance(getattr(x, "ctx", 0), ast.Load) for x in nodes)

    def take(self, body: Sequence[ast.stmt], cell: Cell) -> None:
        for node in body:
            if is_main_guard(node):
                continue
            if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
                parts = [copy.copy(node) for _ in node.names]
                for part, alias in zip(parts, node.names, strict=True):
                    part.names = [alias]
                self.take(parts, cell)
                continue
            try:
                with offline(_top_level(cell.filename, node)):
                    self._take(node, cell)
            except Exception as error:  # It matters only if a name then proves to be missing.
                self._troubles.append(error)

    def _take(self, node: ast.stmt, cell: Cell) -> None:
        inner = list(_own_nodes(node))
        if isinstance(node, ast.If) and any(isinstance(each, _SCOPES[:3]) for each in inner):
            holds = eval(compile(ast.Expression(node.test), cell.filename, "eval"), self._scope)
            return self.take(node.body if holds else node.orelse, cell)
        future = [each for each in cell.body if getattr(each, "module", "") == "__future__"]
        code = compile(ast.Module([*future, node], []), cell.filename, "exec", dont_inherit=True)
        # Importing a submodule sets its name in the package, which would hide a waiting import.
        is_exported = isinstance(node, ast.ImportFrom) and "__path__" in self._scope
        if is_exported or _runs_at_once(node):
            exec(code, self._scope)
            if isinstance(node, ast.FunctionDef):
                declared = (each for each in ast.walk(node) if isinstance(each, ast.Global))
                self._sets_globals[node.name] = {name for each in declared for name in each.names}
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                name = "." * node.level + (node.module or "")
                package = str(self._scope.get("__package__"))
                self._starred.append(sys.modules[resolve_name(name, package)])
            return None
        statement = _Statement(node, code, *self._effects(inner))
        self._waiting.append(statement)
        for name in statement.binds | statement.touches:
            self.pop(name, None)
            if name in self._scope:
                self._replaced[name] = self._scope.pop(name)
        return None

    def _effects(self, nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
        binds, touches = set(), set()
        data = {name for each in self._waiting if not each.is_import for name in each.binds}
        for node in nodes:
            match node:
                case ast.Name(ctx=ast.Store()):
                    binds.add(node.id)
                case ast.alias():
                    binds.add(node.asname or node.name.partition(".")[0])
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    touches.add(_root(node))
                case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                    touches |= {_root(method)} & data
                case ast.Call(func=ast.Name(id=name)):
                    touches |= self._sets_globals.get(name, set())
        return binds, touches

    def _makers(self, name: str) -> list[_Statement]:
        return [each for each in self._waiting if name in each.binds or name in each.touches]

    def _make(self, name: str) -> object:
        wanted, needed = {name}, list[_Statement]()
        for each in reversed(self._waiting):
            if wanted & (each.binds | each.touches):
                needed.insert(0, each)
                if isinstance(each.node, ast.Assign):
                    wanted -= each.binds
                reads = (x for x in ast.walk(each.node) if isinstance(x, ast.Name))
                wanted |= {x.id for x in reads if isinstance(x.ctx, ast.Load)}
        if not needed:
            for module in reversed(self._starred):
                if hasattr(module, name):
                    return getattr(module, name)
            if self._troubles:
                raise NameError(f"name {name!r} is not defined, after {self._troubles[0]!r}")
            raise KeyError(name)
        scope = self._replaced | self._scope
        failed: ImportError | None = None
        for each in needed:
            try:
                with offline(_top_level(each.code.co_filename, each.node)):
                    exec(each.code, scope)
            except ImportError as error:  # `import a.b` may fail where `import a.c` serves.
                failed = error
                if not each.is_import:
                    raise
        if failed and name not in scope:
            raise failed
        return (scope | self._scope)[name]


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _fill(module, cells_of(Path(self.path)))


class _Finder(NamedTuple):
    """Makes the port's files load in the same way when they import one another."""

    home: Path

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and spec.origin.endswith(".py")):
            return None
        origin = Path(os.path.abspath(spec.origin))
        if not origin.is_relative_to(self.home) or "site-packages" in origin.parts:
            return None
        if name.partition(".")[0] == "pyoctlike":
            return None
        spec.loader = _Loader(name, str(origin))
        return spec


def load_name(name: str, path: Path, cell: int, home: Path) -> object:
    """`home` is the port's folder."""
    if (finder := _Finder(top_package(home))) not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    root, _ = module_name(path)
    for folder in map(str, (home, root, path.parent)):
        sys.path[:] = [folder, *(each for each in sys.path if each != folder)]
    _forget_namesakes(path.parent, home)
    return eval(name, vars(_module(path, cell)))


def load(definition: Definition, home: Path) -> Callee:
    """A method comes bound to an instance that has no data yet."""
    if definition.problem:
        raise CannotLoad(definition.problem)
    found = load_name(definition.owner or definition.name, definition.path, definition.cell, home)
    if definition.owner and isinstance(found, type):
        found = getattr(_instance(found), definition.name, None)
    if not callable(found):
        raise NoFunction(f"{definition.title} is not a function")
    callee: Callee = found
    return callee


def register(cell: Cell) -> None:
    """Let tracebacks and `inspect` find a cell's lines."""
    linecache.cache[cell.filename] = len(cell.text), None, cell.text.splitlines(True), cell.filename


def _top_level(filename: str, node: ast.stmt) -> str:
    return f"the top-level code at {filename}:{node.lineno}"


def _no_input(prompt: str = "") -> str:
    sys.audit("builtins.input", prompt)
    return ""


def _instance(owner: type) -> object:
    # A constructor may fetch data or train a model, and the method may need neither.
    with suppress(Exception, Abandoned), limited(_CONSTRUCTOR_SECONDS, may_ask=True):
        return owner()
    try:
        return object.__new__(owner)
    except TypeError as error:
        raise NoFunction(str(error)) from None


def _forget_namesakes(folder: Path, home: Path) -> None:
    """Two of a port's folders may each have a `utils.py`, and a file must import its neighbour."""
    for path in folder.glob("*.py"):
        loaded = Path(getattr(sys.modules.get(path.stem), "__file__", None) or path)
        if loaded != path and loaded.is_relative_to(home):
            del sys.modules[path.stem]


@cache
def _module(path: Path, cell: int) -> ModuleType:
    """For a notebook, with each function in the form that it has once `cell` has run."""
    _, name = module_name(path)
    package = name if path.stem == "__init__" else name.rpartition(".")[0]
    if package and not cell and "." not in path.stem:
        import_module(package)
    if getattr(sys.modules.get(name), "__file__", None) == str(path) and not cell:
        if isinstance(vars(sys.modules[name]).get("__builtins__"), Deferred):
            return sys.modules[name]
    spec = spec_from_file_location(name, path, loader=_Loader(name, str(path)))
    assert spec is not None
    module = module_from_spec(spec)
    sys.modules.setdefault(name, module)
    cells, defined = [], set[str]()
    for each in _cells(path):
        stale = defined if each.number > cell else set()
        body = [node for node in each.body if getattr(node, "name", None) not in stale]
        cells.append(each._replace(body=body))
        defined |= {node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    try:
        _fill(module, cells)
    except BaseException:
        if sys.modules.get(name) is module:  # Half filled, it must not be taken for the whole.
            del sys.modules[name]
        raise
    return module


_cells = cache(cells_of)


def _fill(module: ModuleType, cells: Sequence[Cell]) -> None:
    deferred = Deferred(vars(module))
    vars(module).update(__builtins__=deferred, __getattr__=deferred.attribute)
    for cell in cells:
        if cell.problem and not cell.number:
            raise CannotLoad(cell.problem)
        register(cell)
        deferred.take(cell.body, cell)


def _runs_at_once(node: ast.stmt) -> bool:
    match node:
        case ast.ImportFrom():
            is_ours = (node.module or "").partition(".")[0] in ("__future__", "pyoctlike")
            return is_ours or node.names[0].name == "*"
        case ast.Import():
            return node.names[0].name.partition(".")[0] == "pyoctlike"
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=target))):
            return ast.unparse(target) == "sys.path"
        case ast.Try():
            return any(isinstance(each, _SCOPES[:3]) for each in _own_nodes(node))
    return isinstance(node, _SCOPES[:3])


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _SCOPES + _COMPREHENSIONS):
        for child in ast.iter_child_nodes(node):
            yield from _own_nodes(child)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""

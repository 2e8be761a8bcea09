"""A translation, compiled. Its code objects carry the .m file's name and line numbers."""

from __future__ import annotations

import os
from collections.abc import Callable
from types import CodeType
from typing import Any, NamedTuple

from pyoctlike.run.namespace import HELPERS
from pyoctlike.runtime.functions import EVALUATED
from pyoctlike.translate import deep_trees
from pyoctlike.translate.model import Callee, Surroundings, Translation
from pyoctlike.values import OctaveError

# Keeps the columns of a wrapped statement apart once all of it is on one Octave line.
_COLUMNS_A_LINE = 1000


class Program(NamedTuple):
    """The imports are not executed: the loader binds `imported` and `late` by the search path.

    `questions` holds what the translator asked of the surroundings, with the answers.
    """

    imported: tuple[str, ...]
    late: tuple[str, ...]
    definitions: CodeType
    defined: tuple[str, ...]
    body: CodeType | None
    questions: dict[tuple[str, str], Any]

    def suits(self, surroundings: Surroundings) -> bool:
        return all(
            _ask(surroundings, topic, name) == answer
            for (topic, name), answer in self.questions.items()
        )


def _ask(surroundings: Surroundings, topic: str, name: str) -> Any:
    if topic == "find":
        callee = surroundings.find(name)
        return callee and tuple(callee)
    return name in getattr(surroundings, topic)


class _Asked:
    def __init__(self, ask: Callable[[str], Any]) -> None:
        self._ask = ask

    def __contains__(self, name: Any) -> bool:
        return bool(self._ask(name))


def build(source: str, surroundings: Surroundings, file: str) -> Program:
    """Translates and compiles. `file` is empty for code that comes from a string."""
    from pyoctlike.syntax import ParseError
    from pyoctlike.translate import translate

    questions: dict[tuple[str, str], Any] = {}

    def ask(topic: str, name: str) -> Any:
        return questions.setdefault((topic, name), _ask(surroundings, topic, name))

    watched = surroundings._replace(
        find=lambda name: (answer := ask("find", name)) and Callee(*answer),
        variables=_Asked(lambda name: ask("variables", name)),
        global_names=_Asked(lambda name: ask("global_names", name)),
    )
    try:
        translation = translate(source, watched, file)
    except ParseError as error:
        raise OctaveError(str(error), "Octave:parse-error") from None
    return compile_translation(translation, file or EVALUATED, questions)


@deep_trees()
def compile_translation(
    translation: Translation, file: str, questions: dict[tuple[str, str], Any]
) -> Program:
    import ast

    try:
        return _compile(ast.parse(translation.text), translation, file, questions)
    except (SyntaxError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", "it is nested too deeply")
        raise OctaveError(
            f"{file}: Python cannot compile the translation: {reason}", "pyoctlike:unsupported"
        ) from error


def _compile(
    module: Any, translation: Translation, file: str, questions: dict[tuple[str, str], Any]
) -> Program:
    import ast

    from pyoctlike.run.lowering.statements import Statements

    imported, late, functions, body = [], [], [], []
    for statement in module.body:
        if isinstance(statement, ast.ImportFrom):
            imported += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.FunctionDef):
            functions.append(statement)
        elif isinstance(statement, ast.Assign) and not translation.origins[statement.lineno - 1]:
            late.append(ast.unparse(statement.targets[0]))
        else:
            body.append(statement)
    _use_octave_lines(module, translation.origins)
    defined = tuple(function.name for function in functions)
    helpers = HELPERS.keys() & set(imported)
    lowering = Statements(helpers, {*imported, *defined} - helpers)

    def compiled(statements: list[Any]) -> CodeType:
        if not os.environ.get("PYOCTLIKE_AS_WRITTEN"):
            statements = lowering.scope(statements)
        lowered = ast.fix_missing_locations(ast.Module(statements, []))
        return compile(lowered, file, "exec", dont_inherit=True)

    script = compiled(body) if translation.is_script else None
    return Program(tuple(imported), tuple(late), compiled(functions), defined, script, questions)


def _use_octave_lines(module: Any, origins: list[int]) -> None:
    import ast

    first_lines: dict[int, int] = {}
    for at, origin in enumerate(origins):
        first_lines.setdefault(origin, at)
    for node in ast.walk(module):
        if hasattr(node, "lineno"):
            located: Any = node
            start = located.lineno - 1
            located.col_offset += (start - first_lines[origins[start]]) * _COLUMNS_A_LINE
            located.end_col_offset = located.col_offset + 1
            located.lineno = located.end_lineno = origins[start] or 1

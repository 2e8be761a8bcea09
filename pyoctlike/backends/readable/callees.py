"""What another .m file looks like to those that call it, from its tree."""

from __future__ import annotations

from collections.abc import Callable

from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.analysis.resolution import function_callee
from pyoctlike.analysis.scope import Scope, Storage, nested_functions
from pyoctlike.backends.readable.facts import declared_global
from pyoctlike.backends.readable.spread import with_evaluated
from pyoctlike.syntax import ParseError, parse
from pyoctlike.syntax import tree as t
from pyoctlike.values.names import module_name


def file_callee(name: str, source: str) -> Callee:
    try:
        return tree_callee(name, parse(source), builtin_callee)
    except ParseError:
        return tree_callee(name, None, builtin_callee)


def tree_callee(name: str, file: t.File | None, find: Callable[[str], Callee | None]) -> Callee:
    """A function is imported by name; a script runs in its caller's workspace, so it is not.

    A script's variables include `ans` if it reads that. `file` is None if it does not parse.
    """
    if file is None:
        return Callee("file", "function")
    if file.classdef:
        return Callee("file", "dotted")
    if file.is_function_file:
        main = nested_functions(file.body)[0]
        return function_callee(main, "file", Surroundings())._replace(module=module_name(name))
    scope = Scope(file.body, None, Surroundings(find))
    declared = {name for name, kept in scope.storage.items() if kept is Storage.GLOBAL}
    declared |= declared_global(with_evaluated(scope.nodes))
    variables = frozenset(scope.assigned | scope.given | scope.mentioned & {"ans"})
    return Callee("file", "script", global_names=frozenset(declared), variables=variables)

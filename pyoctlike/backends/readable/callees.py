"""What another .m file looks like to those that call it, from its tree."""

from __future__ import annotations

from functools import lru_cache

from pyoctlike.analysis.callees import Callee, Surroundings
from pyoctlike.analysis.resolution import function_callee
from pyoctlike.analysis.scope import Scope, Storage, nested_functions
from pyoctlike.syntax import ParseError, parse
from pyoctlike.values.names import module_name


@lru_cache(maxsize=4096)
def file_callee(name: str, source: str) -> Callee:
    """A function is imported by name; a script runs in its caller's workspace, so it is not."""
    try:
        file = parse(source)
    except ParseError:
        return Callee("file", "function")
    if file.is_function_file:
        main = nested_functions(file.body)[0]
        return function_callee(main, "file", Surroundings())._replace(module=module_name(name))
    scope = Scope(file.body, None, Surroundings())
    declared = frozenset(name for name, kept in scope.storage.items() if kept is Storage.GLOBAL)
    return Callee("file", "script", global_names=declared, variables=frozenset(scope.assigned))

"""Help and source text"""

from __future__ import annotations

import re
from itertools import islice
from typing import Any

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.records import record_of
from pyoctlike.runtime import functions, search_path, table
from pyoctlike.runtime.frame_workspace import workspace_of
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.loader import is_script, read
from pyoctlike.runtime.output import write
from pyoctlike.runtime.written_source import written_arguments
from pyoctlike.values import OctaveError, Value, unsupported
from pyoctlike.values.names import octave_name

_COMMENTS = re.compile(r"(?:^[ \t]*[%#].*\n?)+", re.MULTILINE)
_NOT_HELP = re.compile(r"[\s%#]*(Copyright|Author|SPDX-)|#!")
# Octave ends every help text with it.
_FURTHER_HELP = """
Additional help for built-in functions and operators is
available in the online version of the manual.  Use the command
'doc <topic>' to search the manual index.

Help and information about Octave is also available on the WWW
at https://www.octave.org and https://octave.discourse.group/c/help/
"""


def _file_help(name: str, path: str) -> str:
    if path.endswith(".py"):
        import ast

        module = ast.parse(read(path))
        holders: list[Any] = [
            module,
            *(each for each in module.body if isinstance(each, ast.FunctionDef)),
        ]
        texts = [f"{text}\n" for each in holders if (text := ast.get_docstring(each))]
    else:
        blocks = (each for each in _COMMENTS.findall(read(path)) if not _NOT_HELP.match(each))
        texts = [re.sub(r"(?m)^[ \t]*[%#]+", "", each) for each in blocks]
    if not texts:
        raise OctaveError(f"help: '{name}' is not documented")
    return texts[0]


@builtin(traits="silent")
def help_(topic: Value, *, nargout: int) -> Any:
    """help name, text = help(name): a file's first comments, or what a builtin does."""
    name = text_argument(topic, "help", "NAME").removesuffix(".m")
    if path := functions.find_file(name, functions.caller_file()):
        text = _file_help(name, path)
        role = "script" if is_script(path) else "function"
        printed = f"'{name}' is a {role} from the file {path}\n\n{text}\n{_FURTHER_HELP}"
    elif found := table.find_builtin(name):
        text = printed = f"{found.__doc__}\n"
    else:
        raise OctaveError(f"help: '{name}' not found")
    if nargout:
        return text
    write(printed)
    return None


@command
def type_(topic: Value) -> None:
    """type name: prints a function, a script or any other text file."""
    name = text_argument(topic, "type", "NAME")
    if path := functions.find_file(name, functions.caller_file()):
        role = "script" if is_script(path) else "function"
        write(f"{name} is the {role} defined from: {path}\n\n{read(path)}\n")
    elif path := search_path.find_data_file(name):
        write(f"{read(path)}\n")
    elif record_of(name):
        write(f"{name} is a built-in function\n")
    else:
        raise OctaveError(f"type: '{name}' undefined")


@builtin(effects="inspects")
def inputname(position: Value) -> str:
    """inputname(n): the name of the variable that was the nth argument; empty for an expression."""
    from pyoctlike.syntax import parse, tree, walk

    number = integer_argument(position, "inputname", "N")
    callee, *callers = islice(user_frames(), 2)
    if not workspace_of(callee).is_function:
        raise OctaveError("invalid call to inputname outside of a function")
    # Values do not know their names, so the call is looked for in the caller's text.
    file, calls = callers[0].f_code.co_filename, written_arguments(callers[0], callee)
    body = parse(read(file), file).body if file.endswith(".m") else []
    node: Any
    for node in (node for statement in body for node in walk(statement)):
        is_call = type(node) is tree.Index and node.line == callers[0].f_lineno
        if is_call and getattr(node.base, "name", "") == octave_name(callee.f_code.co_name):
            calls.add(
                tuple(each.name if type(each) is tree.Name else "" for each in node.arguments)
            )
    if len(calls) != 1:
        raise unsupported("inputname, unless the call is the only one on its line,")
    names = calls.pop()
    if not 0 < number <= len(names):
        raise OctaveError("inputname: N out of range")
    name = names[number - 1]
    return name if name and workspace_of(callers[0]).get(name) is not None else ""

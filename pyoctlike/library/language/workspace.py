"""Variables and the workspace"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.runtime import functions, search_path, table
from pyoctlike.runtime.output import write
from pyoctlike.runtime.workspace import GLOBAL, Workspace, remove_global
from pyoctlike.values import (
    Cell,
    OctaveError,
    Text,
    Value,
    field_names,
)

KEYWORDS = """__FILE__ __LINE__ break case catch classdef continue do else elseif end end_try_catch
    end_unwind_protect endarguments endclassdef endenumeration endevents endfor endfunction endif
    endmethods endparfor endproperties endspmd endswitch endwhile for function global if otherwise
    parfor persistent return spmd switch try until unwind_protect unwind_protect_cleanup
    while""".split()  # noqa: SIM905


def _words(arguments: Sequence[Value], caller: str) -> tuple[set[str], list[str]]:
    words = [text_argument(each, caller) for each in arguments]
    options = {word for word in words if word.startswith("-")}
    return options, [word for word in words if word not in options]


def _matching(names: Sequence[str], patterns: list[str], is_regexp: bool = False) -> list[str]:
    matches = re.search if is_regexp else lambda pattern, name: fnmatchcase(name, pattern)
    return [name for name in names if not patterns or any(matches(each, name) for each in patterns)]


@command
def clear(*arguments: Value) -> None:
    """clear, clear name ..., clear -x name ..., clear -global, clear all: removes variables."""
    options, patterns = _words(arguments, "clear")
    workspace = Workspace.of_caller()
    if patterns[:1] in (["all"], ["global"], ["functions"], ["variables"], ["classes"]):
        options.add(f"-{patterns.pop(0)}")
    is_everything = bool(options & {"-all", "-a", "-classes", "-c"})
    is_global = bool(options & {"-global", "-g"})
    if is_everything or options & {"-functions", "-f"} or patterns:
        functions.clear_persistent(patterns or None)
    if options & {"-functions", "-f"}:
        return
    names = field_names(GLOBAL) if is_global else workspace.names()
    chosen = _matching(names, patterns, bool(options & {"-regexp", "-r"}))
    if options & {"-exclusive", "-x", "-except"}:
        chosen = [name for name in names if name not in chosen]
    for name in chosen:
        if not is_global or name in workspace.global_names:
            workspace.remove(name)
    for name in field_names(GLOBAL) if is_everything else chosen if is_global else ():
        remove_global(name)


@command
def clearvars(*arguments: Value) -> None:
    """clearvars, clearvars name ..., clearvars name ... -except name ...: removes variables."""
    words = [text_argument(each, "clearvars") for each in arguments]
    at = words.index("-except") if "-except" in words else len(words)
    is_regexp = "-regexp" in words
    wanted, spared = (
        [w for w in part if not w.startswith("-")] for part in (words[:at], words[at:])
    )
    workspace = Workspace.of_caller()
    kept = _matching(workspace.names(), spared, is_regexp) if spared else []
    for name in _matching(workspace.names(), wanted, is_regexp):
        if name not in kept:
            workspace.remove(name)
            if "-global" in words:
                remove_global(name)


def names_matching(patterns: Sequence[Value], caller: str) -> list[str]:
    return _matching(Workspace.of_caller().names(), _words(patterns, caller)[1])


@builtin
def who(*patterns: Value, nargout: int) -> Any:
    """who, who pattern ...: lists the variables, or gives their names."""
    names = names_matching(patterns, "who")
    if nargout:
        return Cell(names, (len(names), 1) if names else (0, 0))
    if names:
        width = max(map(len, names)) + 2
        rows = -(-len(names) // max(80 // width, 1))
        lines = (
            "".join(each.ljust(width) for each in names[row::rows]).rstrip() for row in range(rows)
        )
        write("Variables visible from the current scope:\n\n" + "\n".join(lines) + "\n\n")
    return None


@builtin
def exist(name: Value, kind: Value | None = None) -> int:
    """exist(name), exist(name, kind): 1 for a variable, 2 a file, 5 a builtin, 7 a folder, else 0.

    `kind` limits the search to "var", "file", "dir" or "builtin".
    """
    text = text_argument(name, "exist", "NAME")
    wanted = "any" if kind is None else text_argument(kind, "exist", "OPTION")
    if wanted not in ("any", "var", "builtin", "dir", "file", "class"):
        raise OctaveError(f'exist: unrecognized type argument "{wanted}"')
    if wanted in ("any", "var") and Workspace.of_caller().get(text) is not None:
        return 1
    if wanted in ("var", "class") or not text:
        return 0
    if wanted == "any" and text in functions.script_functions:
        return 103
    if wanted in ("any", "file"):
        is_function = functions.find_file(text, functions.caller_file()) is not None
        if wanted == "any" and not is_function and text in table.entries():
            if not os.access(text, os.F_OK):
                return 5
        if is_function or search_path.find_data_file(text):
            return 2
    if wanted != "builtin" and os.path.isdir(os.path.expanduser(text)):
        return 7
    # Octave gives 2 for those of its functions that are written in Octave.
    return 5 if wanted != "dir" and text in table.entries() else 0


@builtin
def isglobal(name: Value) -> bool:
    """isglobal(name): whether the variable has been declared global."""
    return text_argument(name, "isglobal", "NAME") in Workspace.of_caller().global_names


@builtin
def isvariable(name: Value) -> bool:
    """isvariable(name): whether there is a variable of that name."""
    return isinstance(name, Text) and Workspace.of_caller().get(str(name)) is not None


@builtin
def isvarname(name: Value) -> bool:
    """isvarname(name): whether a variable could have that name."""
    text = str(name) if isinstance(name, Text) else ""
    return text.isidentifier() and text.isascii() and text not in KEYWORDS


@builtin
def iskeyword(name: Value | None = None) -> Any:
    """iskeyword(name): whether it is one of Octave's keywords; with no name, all of them."""
    if name is None:
        return Cell(KEYWORDS, (len(KEYWORDS), 1))
    return isinstance(name, Text) and str(name) in KEYWORDS


@command
def exit(status: Value | None = None, force: Value | None = None) -> None:
    """exit, exit(status): ends the program."""
    raise SystemExit(0 if status is None or isinstance(status, Text) else int(status.array.item()))


quit = alias("quit", exit)

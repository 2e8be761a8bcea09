"""Variables and the workspace"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Any

from pyoctlike.backends.checksum import is_written_file
from pyoctlike.library.arguments.reading import is_empty, text_argument
from pyoctlike.library.define import alias, builtin, command
from pyoctlike.records import exists_in_octave
from pyoctlike.runtime import functions, search_path
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.loader import load_file, unit_of
from pyoctlike.runtime.table import find_builtin
from pyoctlike.runtime.toolboxes import available_record, compiled_in
from pyoctlike.runtime.workspace import workspaces
from pyoctlike.values import Cell, OctaveError, Text, Value, invalid_call
from pyoctlike.values.names import module_name

KEYWORDS = """__FILE__ __LINE__ break case catch classdef continue do else elseif end end_try_catch
    end_unwind_protect endarguments endclassdef endenumeration endevents endfor endfunction endif
    endmethods endparfor endproperties endspmd endswitch endwhile for function global if otherwise
    parfor persistent return spmd switch try until unwind_protect unwind_protect_cleanup
    while""".split()  # noqa: SIM905


_CLEAR_OPTIONS = {"a": "all", "c": "classes", "f": "functions", "g": "global", "r": "regexp"}
_CLEAR_OPTIONS |= {"v": "variables", "x": "exclusive"}


def matching(names: Iterable[str], patterns: Sequence[str], is_regexp: bool = False) -> list[str]:
    """The names that match any of the patterns; all of them if there is none."""

    def matches(name: str, pattern: str) -> bool:
        if is_regexp:
            return bool(functions.require("regexp")(name, pattern, "once").array.size)
        return fnmatchcase(name, pattern)

    return [name for name in names if not patterns or any(matches(name, each) for each in patterns)]


@command(effects="workspace unlinks", numpy="clear")
def clear(*arguments: Value) -> None:
    """clear, clear name ..., clear -x name ..., clear -global, clear all: removes variables.

    A name that is no variable clears the persistent variables of that function's file.
    """
    words, workspace = [text_argument(each, "clear") for each in arguments], caller_workspace()
    options: set[str] = set()
    while words and _CLEAR_OPTIONS.get(words[0][1:], words[0][1:]) in _CLEAR_OPTIONS.values():
        if not words[0].startswith("-"):
            break
        word = words.pop(0)[1:]
        options.add(_CLEAR_OPTIONS.get(word, word))
    if not options and words[:1] in (
        ["all"],
        ["global"],
        ["functions"],
        ["variables"],
        ["classes"],
    ):
        if workspace.held(words[0]) is None:
            options.add(words.pop(0))
    if len(options - {"exclusive"}) > 1:
        raise invalid_call("clear")
    is_everything, everywhere = bool(options & {"all", "classes"}), workspaces()
    if is_everything or "functions" in options:
        functions.clear_persistent(None if is_everything else words or None)
    elif words and not options:
        named = [each for each in words if workspace.held(each) is None]
        functions.clear_persistent(named)
        functions.undefine(named)
    if "functions" in options:
        functions.undefine(words)
        return
    names = list(everywhere.global_values()) if "global" in options else workspace.names()
    chosen = matching(names, [] if is_everything else words, "regexp" in options)
    if "exclusive" in options:
        chosen = [name for name in names if name not in chosen]
    is_by_name = bool(words) and "exclusive" not in options
    if "global" in options and is_by_name:
        chosen += matching(workspace.names(), words)  # As in Octave, a local of that name goes too.
    for name in chosen:
        if "global" not in options or is_by_name or name in workspace.global_names:
            workspace.remove(name)
    for name in everywhere.global_values() if is_everything else chosen:
        if is_everything or "global" in options:
            everywhere.remove_global(name)


@command(effects="workspace unlinks", numpy="clear")
def clearvars(*arguments: Value) -> None:
    """clearvars, clearvars name ..., clearvars name ... -except name ...: removes variables."""
    words = [text_argument(each, "clearvars") for each in arguments]
    at = words.index("-except") if "-except" in words else len(words)
    is_global, workspace = "-global" in words, caller_workspace()
    names = list(workspaces().global_values()) if is_global else workspace.names()

    def named_by(part: list[str]) -> list[str]:
        patterns = [each for each in part if each not in ("-global", "-except")]
        split = patterns.index("-regexp") if "-regexp" in patterns else len(patterns)
        plain, expressions = patterns[:split], patterns[split + 1 :]
        found = matching(names, plain) if plain or not expressions else []
        return found + (matching(names, expressions, True) if expressions else [])

    spared = named_by(words[at:]) if words[at + 1 :] else []
    for name in named_by(words[:at]):
        if name not in spared:
            if not is_global or name in workspace.global_names:
                workspace.remove(name)
            if is_global:
                workspaces().remove_global(name)


@builtin(result="count", effects="inspects outside", numpy="exist")
def exist(name: Value, kind: Value | None = None) -> int:
    """exist(name), exist(name, kind): 1 for a variable, 2 a file, 5 a builtin, 7 a folder, else 0.

    `kind` limits the search to "var", "file", "dir", "builtin" or "class". A library function
    gives what it gives in Octave, where many are files.
    """
    if is_empty(name) or (kind is not None and is_empty(kind)):
        return 0
    text = text_argument(name, "exist", "NAME")
    wanted = "any" if kind is None else text_argument(kind, "exist", "OPTION")
    if wanted not in ("any", "var", "builtin", "dir", "file", "class"):
        raise OctaveError(f'exist: unrecognized type argument "{wanted}"')
    if wanted in ("any", "var") and caller_workspace().held(text) is not None:
        return 1
    if wanted == "class":
        return 8 if _is_classdef(text) else 0
    if wanted == "var" or not text:
        return 0
    if wanted == "any" and text in functions.script_functions().defined:
        return 103
    stem = text.removesuffix(".m")
    is_own = (record := available_record(stem)) is not None and "method" not in record.traits
    in_library = exists_in_octave(stem) or (3 if compiled_in(stem) else 2 * is_own)
    if wanted in ("any", "file"):
        is_function = "." not in text and bool(functions.find_file(text, functions.caller_file()))
        is_function = is_function or (stem != text and _is_translated(stem))
        # Loops ask whether they run in Octave, and a look along the whole path would slow them.
        if in_library == 5 and wanted == "any" and not is_function and stem == text:
            if not os.access(text, os.F_OK):
                return 5
        if is_function or search_path.find_data_file(text):
            return 2
        if in_library == 2 or (in_library == 3 and stem == text):
            return in_library
    if wanted != "builtin" and os.path.isdir(os.path.expanduser(text)):
        return 7
    return 5 if wanted in ("any", "builtin") and in_library == 5 and stem == text else 0


def _is_translated(stem: str) -> bool:
    """To written Python, a .m file exists if its translation does."""
    folder, name = os.path.split(stem)
    if not (functions.caller_file() or "").endswith(".py") or not name.isidentifier():
        return False
    file = search_path.find_data_file(os.path.join(folder, f"{module_name(name)}.py"))
    return file is not None and is_written_file(file)


def _is_classdef(name: str) -> bool:
    file = functions.find_file(name, functions.caller_file())
    if file is not None and file.endswith(".m"):
        return bool(unit_of(file).program.classdef)
    found = load_file(file) if file else find_builtin(name)
    return hasattr(found, "octave_class") or hasattr(found, "defines")


@builtin(result="test", effects="inspects")
def isglobal(name: Value) -> bool:
    """isglobal(name): whether the variable has been declared global."""
    return text_argument(name, "isglobal", "NAME") in caller_workspace().global_names


@builtin(result="test", effects="inspects")
def isvariable(name: Value) -> bool:
    """isvariable(name): whether there is a variable of that name."""
    return isinstance(name, Text) and caller_workspace().get(str(name)) is not None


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


@command(numpy="leave")
def exit(status: Value | None = None, force: Value | None = None) -> None:
    """exit, exit(status): ends the program."""
    raise SystemExit(0 if status is None or isinstance(status, Text) else int(status.array.item()))


quit = alias("quit", exit)

"""Help and source text"""

from __future__ import annotations

import os
import re
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.runtime import functions, search_path, table
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.loader import is_script, load_file, read
from pyoctlike.runtime.output import write
from pyoctlike.runtime.toolboxes import available_record
from pyoctlike.values import OctaveError, Value, invalid_call

_COMMENTS = re.compile(r"(?:^[ \t]*[%#].*\n?)+", re.MULTILINE)
_NOT_HELP = re.compile(r"[\s%#]*(Copyright|Author|SPDX-)|#!")
# Octave ends every help text with it.
_OVERVIEW = """\
  help NAME    what a function does
  who, whos    the variables
  numpy        the last line as plain NumPy; numpy CODE shows that code
  keyboard     in a function, stops there; then dbstack, dbup, dbdown, dbcont and dbquit
  exit         leaves, as Ctrl-D does

Tab completes a name, the up arrow and Ctrl-R recall what was typed, and Ctrl-C stops a command.
"""
_FURTHER_HELP = """
Additional help for built-in functions and operators is
available in the online version of the manual.  Use the command
'doc <topic>' to search the manual index.

Help and information about Octave is also available on the WWW
at https://www.octave.org and https://octave.discourse.group/c/help/
"""


def _source_of(name: str) -> str | None:
    """The original rather than its translation, where both are there."""
    path = functions.find_file(name, functions.caller_file())
    original = path and os.path.join(os.path.dirname(path), f"{name}.m")
    return original if original and os.path.isfile(original) else path


def _file_help(path: str) -> str:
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
    return texts[0] if texts else ""


@builtin(traits="silent", numpy="usage")
def help_(topic: Value | None = None, *, nargout: int) -> Any:
    """help name, text = help(name): a file's first comments, or what a builtin does."""
    if topic is None:
        write(_OVERVIEW)
        return None
    name = text_argument(topic, "help", "NAME").removesuffix(".m")
    owner, _, method = name.removeprefix("@").rpartition("/")
    if path := (owner and search_path.method_files(owner).get(method)) or _source_of(name):
        if not (text := _file_help(path)):
            raise OctaveError(f"help: '{name}' is not documented")
        role = "script" if is_script(path) else "function"
        printed = f"'{name}' is a {role} from the file {path}\n\n{text}\n{_FURTHER_HELP}"
    elif found := available_record(name) and table.find_builtin(name):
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
    if path := _source_of(name):
        role = "script" if is_script(path) else "function"
        write(f"{name} is the {role} defined from: {path}\n\n{read(path)}\n")
    elif path := search_path.find_data_file(name):
        write(f"{read(path)}\n")
    elif available_record(name):
        write(f"{name} is a built-in function\n")
    else:
        raise OctaveError(f"type: '{name}' undefined")


def _signature(name: str, path: str) -> str:
    """What stands in for the help of a file that has none."""
    found: Any = load_file(path)
    if getattr(found, "octave_class", None) and found.octave_class.constructor is None:
        return f"default constructor: obj = {name} ()"
    if not hasattr(found, "outputs"):
        return ""
    outputs = found.outputs[0] if len(found.outputs) == 1 else f"[{', '.join(found.outputs)}]"
    return f"undocumented function: {outputs} = {found.octave_name} ({', '.join(found.parameters)})"


@builtin
def get_help_text(topic: Value) -> tuple[str, str]:
    """[text, form] = get_help_text(name): what `help` gives, and its form or "Not found"."""
    name = text_argument(topic, "get_help_text", "NAME")
    path = name if name.endswith(".m") and os.path.isfile(name) else None
    if path := path or _source_of(name):
        text = _file_help(path) or _signature(name, path)
    elif found := available_record(name) and table.find_builtin(name):
        text = f"{found.__doc__}\n"
    else:
        return "", "Not found"
    before, mark, after = text.partition("-*- texinfo -*-")
    if mark and "\n" not in before:
        return after, "texinfo"
    return text, "plain text" if text else "Not documented"


def _usage(help_text: str) -> str:
    """The call forms of a Texinfo help text, or the first paragraph of a plain one."""
    if "-*- texinfo -*-" not in help_text:
        return help_text.partition("\n\n")[0].rstrip("\n") + "\n\n"
    forms = "\n".join(re.findall(r"@deftypefnx?\s+(.*)", help_text.replace("@\n", "")))
    forms = re.sub(r"@var\{([^}]*)\}", lambda found: found[1].upper(), forms)
    forms = re.sub(r"@\w+|[{}]", "", forms.replace("@dots", "..."))
    return "".join(f" -- {' '.join(line.split())}\n" for line in forms.splitlines())


@command(numpy="usage")
def print_usage() -> None:
    """print_usage(): raises the error for a wrong call of the running function, with its usage."""
    workspace, file = caller_workspace(), functions.caller_file()
    if not workspace.is_function:
        raise OctaveError("print_usage: only valid inside functions", "Octave:invalid-context")
    error = invalid_call(workspace.function_name)
    is_main = file and os.path.splitext(os.path.basename(file))[0] == workspace.function_name
    if file and is_main and (text := _file_help(file)):
        message = f"{error.message}.  Correct usage is:\n\n{_usage(text)}{_FURTHER_HELP.rstrip()}"
        raise OctaveError(message, error.identifier)
    raise error

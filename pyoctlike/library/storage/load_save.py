"""Saving and loading variables"""

from __future__ import annotations

import importlib
import os
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import builtin, command
from pyoctlike.library.files.disk import read_file, write_file
from pyoctlike.library.storage.common import Variable
from pyoctlike.runtime import output, search_path
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.values import (
    OctaveError,
    Struct,
    Value,
    decode,
    elements,
    from_array,
    invalid_call,
    unsupported,
    warn,
)

_OPTIONS = {
    spelling: spellings.split()[0]
    for spellings in (
        "-ascii -a",
        "-binary -b",
        "-float-binary -f",
        "-text -t",
        "-v4 -V4 -4 -mat4-binary",
        "-v6 -V6 -6 -mat -m -mat-binary",
        "-v7 -V7 -7 -mat7-binary",
        "-hdf5 -h -float-hdf5 -v7.3 -V7.3 -7.3",
        "-zip -z",
        "-append",
        "-double",
        "-tabs",
        "-force",
        "-import",
    )
    for spelling in spellings.split()
}
_FORMATS = ("-ascii", "-binary", "-float-binary", "-text", "-v4", "-v6", "-v7", "-hdf5")
_ONLY_FOR = {"load": ("-force", "-import"), "save": ("-zip", "-append", "-double", "-tabs")}
_FORMAT_MODULES = {
    "-binary": ("octave_binary",),
    "-float-binary": ("octave_binary",),
    "-text": ("octave_text",),
    "-v4": ("mat4",),
    "-v6": ("mat5", "mat4"),
    "-v7": ("mat5", "mat4"),
}
_GZIP, _HDF5 = b"\x1f\x8b", b"\x89HDF\r\n"


def _format(name: str) -> Any:
    """A format's module, which is imported only if a file needs it."""
    return importlib.import_module(f"pyoctlike.library.storage.{name}")


def _options_and_words(arguments: Sequence[Value], caller: str) -> tuple[list[str], list[str]]:
    words = [text_argument(each, caller, "each argument") for each in arguments]
    known = (*_FORMATS, *_ONLY_FOR[caller], "-", *["-struct"] * (caller == "save"))
    for word in words:
        if word[:1] == "-" and _OPTIONS.get(word, word) not in known:
            raise OctaveError(f"{caller}: Unrecognized option '{word}'")
    options = [_OPTIONS[word] for word in words if word in _OPTIONS]
    return options, [word for word in words if word not in _OPTIONS]


def _chosen_format(options: list[str], default: str) -> str:
    return next((option for option in reversed(options) if option in _FORMATS), default)


def _unzipped(content: bytes) -> bytes:
    if not content.startswith(_GZIP):
        return content
    import gzip

    return gzip.decompress(content)


def _format_of(content: bytes) -> str:
    names = ("mat5", "mat4", "octave_binary") if b"\0" in content[:128] else ()
    return next((n for n in (*names, "octave_text") if _format(n).recognises(content)), "")


def read_variables(
    content: bytes, name: str, caller: str = "load", option: str = ""
) -> list[Variable] | Value:
    """The variables in a file's bytes, or the matrix of a file that has only numbers.

    `option` is the format that the caller names, if any.
    """
    try:
        content = _unzipped(content).removeprefix(b"\xef\xbb\xbf")
        if content.startswith(_HDF5) or content.startswith(_HDF5, 512):
            raise unsupported(
                f"reading the HDF5 or version 7.3 MAT file '{name}' (to convert it, load it in "
                "MATLAB or Octave, and write it again with save -v7)"
            )
        format_name = "" if option == "-ascii" else _format_of(content)
        if option not in ("", "-ascii") and format_name not in _FORMAT_MODULES.get(option, ()):
            raise ValueError(f"it does not have the format {option}")
        if format_name:
            return list(_format(format_name).read(content))
        return from_array(_format("text_matrix").read(content))
    except ValueError as error:
        cause = str(error)
    except (zlib.error, EOFError, OSError) as error:
        cause = f"its compressed data is damaged ({error})"
    except (IndexError, OverflowError):
        cause = "it is damaged: a code or a size is out of range"
    except RecursionError:
        cause = "its cells and structs are nested too deeply"
    except MemoryError:
        cause = "its arrays do not fit in memory"
    raise OctaveError(f"{caller}: unable to read '{name}': {cause}")


def _name_for_matrix(path: str) -> str:
    from pyoctlike.syntax.lexer import KEYWORDS

    name = re.sub(r"\W", "_", os.path.splitext(os.path.basename(path))[0], flags=re.ASCII)
    return f"X{name}" if name in KEYWORDS or not re.match(r"[A-Za-z_]", name) else name


@builtin(traits="silent", effects="workspace outside", numpy="load")
def load(first: Value, *rest: Value, nargout: int) -> Value | None:
    """load file, load file v1 v2 ..., s = load(file, ...): reads variables from a file.

    Unless an option names it, the format is found from the contents: a text matrix, Octave's text
    or binary format, zipped or not, or a MAT file of version 4 to 7. Names may hold wildcards.
    """
    options, words = _options_and_words((first, *rest), "load")
    if not words:
        raise invalid_call("load")
    name, *patterns = words
    path = search_path.find_data_file(name)
    if path is None and not os.path.splitext(name)[1]:
        path = search_path.find_data_file(f"{name}.mat")
    if path is None:
        raise OctaveError(f"load: unable to find file {name}")
    found = read_variables(read_file(path, "load"), name, option=_chosen_format(options, ""))
    if isinstance(found, Value):
        if nargout:
            return found
        found = [Variable(_name_for_matrix(path), found)]
    if patterns:
        found = [each for each in found if any(fnmatchcase(each.name, p) for p in patterns)]
    if nargout:
        return Struct({each.name: each.value for each in found}) if found else None
    workspace = caller_workspace()
    for variable, value, is_global in found:
        if not (variable.isidentifier() and variable.isascii()):
            raise OctaveError(f"load: invalid identifier '{variable}' found in '{name}'")
        if is_global:
            workspace.link_global(variable)
        workspace.set(variable, value)
    return None


def _selected(available: Mapping[str, Value], patterns: Iterable[str], missing: str) -> list[str]:
    names = []
    for pattern in patterns:
        matches = sorted(name for name in available if fnmatchcase(name, pattern))
        if not matches:
            warn(f"save: no such {missing.format(pattern)}")
        names += matches
    return names


def _variables_to_save(words: list[str]) -> list[Variable]:
    """Takes `-struct name` out of `words`, which leaves the file and the patterns."""
    workspace = caller_workspace()
    available: Mapping[str, Value] = workspace.variables()
    missing, global_names = "variable '{}'", workspace.global_names
    if "-struct" in words:
        at = words.index("-struct")
        if at + 1 == len(words):
            raise OctaveError("save: missing struct name in -struct argument")
        name, struct = words[at + 1], available.get(words[at + 1])
        del words[at : at + 2]
        if not isinstance(struct, Struct) or struct.array.size != 1:
            raise OctaveError(f"save: '{name}' is not a scalar structure")
        available, missing, global_names = elements(struct)[0], f"field '{name}.{{}}'", frozenset()
    if not words:
        raise invalid_call("save")
    names = _selected(available, words[1:], missing) if words[1:] else sorted(available)
    return [Variable(name, available[name], name in global_names) for name in names]


def _header_and_body(variables: list[Variable], options: list[str]) -> tuple[bytes, bytes]:
    chosen = _chosen_format(options, "-text")
    match chosen:
        case "-text":
            return _format("octave_text").header(), _format("octave_text").write(variables)
        case "-ascii":
            digits = 16 if "-double" in options else 8
            return b"", _format("text_matrix").write(variables, digits, "-tabs" in options)
        case "-binary" | "-float-binary":
            binary = _format("octave_binary")
            return binary.HEADER, binary.write(variables, as_floats=chosen != "-binary")
        case "-v4":
            return b"", _format("mat4").write(variables)
        case "-v6" | "-v7":
            mat5 = _format("mat5")
            return mat5.HEADER, mat5.write(variables, compressed=chosen == "-v7")
    raise unsupported("saving as HDF5 or MAT 7.3 (use -v7 or -binary)")


@command(effects="inspects outside")
def save(*arguments: Value, nargout: int) -> str | None:
    """save file, save options file v1 v2 ..., save file -struct s: writes variables to a file.

    The format is -text (the default), -binary, -float-binary, -v4, -v6, -v7, or -ascii with
    -double and -tabs. -append adds to the file, and -zip compresses it. The file "-" is the
    screen or, in s = save("-", ...), the result. If saving fails, the old file stays whole.
    """
    options, words = _options_and_words(arguments, "save")
    variables = _variables_to_save(words)
    if "-tabs" in options and "-ascii" not in options:
        warn('save: "-tabs" option only has an effect with "-ascii"')
    header, body = _header_and_body(variables, options)
    name = os.path.expanduser(words[0])
    if name == "-":
        if nargout:
            return decode(header + body)
        output.write(decode(header + body))
        return None
    if words[1:] and not variables and os.path.exists(name):
        return None  # A mistyped name must not empty the file.
    append = "-append" in options and os.path.isfile(name) and os.path.getsize(name) > 0
    content = body if append else header + body
    if append:
        _require_same_format(name, header + body, "-zip" in options)
    if "-zip" in options:
        import gzip

        content = gzip.compress(content, compresslevel=6)
    write_file(name, content, "save", append=append)
    return None


def _require_same_format(name: str, new: bytes, is_zipped: bool) -> None:
    """Appending in another format would make the whole file unreadable."""
    with open(name, "rb") as file:
        start = file.read(4096)
    was_zipped = start.startswith(_GZIP)
    if was_zipped:
        start = zlib.decompressobj(wbits=31).decompress(start, 4096)
    formats = {_format_of(start), _format_of(new[:4096])}
    if was_zipped != is_zipped or (len(formats) > 1 and formats != {"", "octave_text"}):
        raise OctaveError(f"save: cannot append to '{name}', which has another format")

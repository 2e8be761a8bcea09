"""Saving and loading variables"""

from __future__ import annotations

import importlib
import io
import os
import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.arguments.settings import setting
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.files.disk import read_file, write_file
from pyoctlike.library.storage.common import Variable
from pyoctlike.runtime import output, search_path
from pyoctlike.runtime.frames import caller_workspace
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import (
    OctaveError,
    Struct,
    Text,
    Value,
    decode,
    elements,
    from_array,
    invalid_call,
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
        "-v7.3 -V7.3 -7.3",
        "-hdf5 -h",
        "-float-hdf5",
        "-zip -z",
        "-append",
        "-double",
        "-tabs",
        "-force",
        "-import",
    )
    for spelling in spellings.split()
}
_OWN_FORMATS = ("-ascii", "-binary", "-float-binary", "-text", "-v4", "-v6", "-v7")
_HDF5_FORMATS = ("-hdf5", "-float-hdf5", "-v7.3")
_FORMATS = (*_OWN_FORMATS, *_HDF5_FORMATS)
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


def _is_hdf5(start: bytes) -> bool:
    """A program may put a block of its own in front, as MATLAB does."""
    return any(start.startswith(_HDF5, at) for at in (0, 512, 1024, 2048))


def _h5py(caller: str) -> Any:
    try:
        return importlib.import_module("h5py")
    except ImportError:
        cause = "MAT 7.3 and HDF5 files need h5py; install it with: python -m pip install h5py"
        raise OctaveError(f"{caller}: {cause}") from None


def _hdf5_variables(
    source: str | io.BytesIO, start: bytes, option: str, is_wanted: Callable[[str], bool]
) -> list[Variable]:
    """Only the wanted variables are read, since such a file may be larger than memory."""
    h5py, is_mat = _h5py("load"), start.startswith(b"MATLAB")
    if option not in ("", *_HDF5_FORMATS, *("-v6", "-v7") * is_mat):
        raise ValueError(f"it does not have the format {option}")
    try:
        with h5py.File(source, "r", locking=False) as file:
            return list(_format("mat73" if is_mat else "octave_hdf5").read(file, is_wanted))
    except (OSError, KeyError, TypeError, AttributeError, RuntimeError) as error:
        if isinstance(error, RecursionError):
            raise
        raise ValueError(f"its HDF5 data cannot be read ({error})") from None


def _start_of(path: str) -> bytes:
    """Nothing is taken from a pipe, which can be read only once."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return file.read(4096)
    return b""


def _read_variables(
    path: str, name: str, option: str, is_wanted: Callable[[str], bool]
) -> list[Variable] | Value:
    """The variables in a file, or the matrix of a file that has only numbers.

    `option` is the format that the caller names, if any.
    """
    try:
        if _is_hdf5(start := _start_of(path)):
            return _hdf5_variables(path, start, option, is_wanted)
        content = _unzipped(read_file(path, "load")).removeprefix(b"\xef\xbb\xbf")
        if _is_hdf5(content):
            return _hdf5_variables(io.BytesIO(content), content, option, is_wanted)
        format_name = "" if option == "-ascii" else _format_of(content)
        if option not in ("", "-ascii") and format_name not in _FORMAT_MODULES.get(option, ()):
            raise ValueError(f"it does not have the format {option}")
        if format_name:
            return [each for each in _format(format_name).read(content) if is_wanted(each.name)]
        if content.startswith(b"MATLAB 7.3"):
            raise ValueError("it has the header of a MAT 7.3 file, but no HDF5 data follows")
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
    raise OctaveError(f"load: unable to read '{name}': {cause}")


def _name_for_matrix(path: str) -> str:
    from pyoctlike.syntax.lexer import KEYWORDS

    name = re.sub(r"\W", "_", os.path.splitext(os.path.basename(path))[0], flags=re.ASCII)
    return f"X{name}" if name in KEYWORDS or not re.match(r"[A-Za-z_]", name) else name


@builtin(traits="silent", effects="workspace outside", numpy="load")
def load(first: Value, *rest: Value, nargout: int) -> Value | None:
    """load file, load file v1 v2 ..., s = load(file, ...): reads variables from a file.

    Unless an option names it, the format is found from the contents: a text matrix, Octave's text
    or binary format, HDF5, or a MAT file of version 4 to 7.3. Names may hold wildcards.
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

    def is_wanted(variable: str) -> bool:
        return not patterns or any(fnmatchcase(variable, each) for each in patterns)

    found = _read_variables(path, name, _chosen_format(options, ""), is_wanted)
    if isinstance(found, Value):
        if nargout:
            return found
        found = [Variable(_name_for_matrix(path), found)] * is_wanted(_name_for_matrix(path))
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
        case "-hdf5" | "-float-hdf5":
            if "-append" in options:
                raise OctaveError("save: appending to HDF5 files is not implemented")
            _h5py("save")
            return b"", _format("octave_hdf5").write(variables, as_floats=chosen != "-hdf5")
    raise OctaveError("save: Matlab file format -v7.3 is not yet implemented")


class _Defaults:
    options = "-text"


@builtin(effects="outside")
def save_default_options(
    new: Value | None = None, scope: Value | None = None, *, nargout: int
) -> Result:
    """save_default_options(), save_default_options("-v7"): the options that `save` starts with."""
    text = None if new is None else text_argument(new, "save_default_options", "first argument")
    return setting(state_of(_Defaults), "options", text, scope, nargout)


@command(effects="inspects outside")
def save(*arguments: Value, nargout: int) -> str | None:
    """save file, save options file v1 v2 ..., save file -struct s: writes variables to a file.

    The format is -text (the default), -binary, -float-binary, -hdf5, -float-hdf5, -v4, -v6, -v7, or
    -ascii with -double and -tabs. -append adds to the file, and -zip compresses it. "-" is the
    screen or, in s = save("-", ...), the result. If saving fails, the old file stays whole.
    """
    options, words = _options_and_words(arguments, "save")
    usual = [Text(each) for each in state_of(_Defaults).options.split()]
    options = _options_and_words(usual, "save")[0] + options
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
    start = _start_of(name)
    was_zipped = start.startswith(_GZIP)
    if was_zipped:
        start = zlib.decompressobj(wbits=31).decompress(start, 4096)
    formats = {_format_of(start), _format_of(new[:4096])}
    is_other = _is_hdf5(start) or (len(formats) > 1 and formats != {"", "octave_text"})
    if was_zipped != is_zipped or is_other:
        raise OctaveError(f"save: cannot append to '{name}', which has another format")

"""Reading and writing whole files, with errors that name the cause."""

from __future__ import annotations

import os
import stat
from contextlib import suppress

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.runtime import files, search_path
from pyoctlike.values import OctaveError, Value


def reason(error: OSError) -> str:
    """In the C library's words. Windows has others, in the user's language."""
    return os.strerror(error.errno) if error.errno else str(error)


def path_argument(value: Value, caller: str, role: str = "FILE") -> str:
    """A file's name, with a leading ~ expanded."""
    name = text_argument(value, caller, role)
    if "\0" in name:
        raise OctaveError(f"{caller}: {role} must not hold a NUL character")
    return os.path.expanduser(name)


def read_file(name: str, caller: str) -> bytes:
    """The file is looked for along the search path too."""
    try:
        with open(search_path.find_data_file(name) or name, "rb") as file:
            return file.read()
    except OSError as error:
        raise OctaveError(f"{caller}: unable to open file '{name}': {reason(error)}") from None


def write_file(name: str, content: bytes, caller: str, *, append: bool = False) -> None:
    """Writes all of `content`, or fails and leaves the old file whole."""
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            with open(name, "wb") as device:
                device.write(content)
        elif append:
            _append(name, content)
        elif _is_shared(name):
            _overwrite(name, content)
        else:
            _replace(os.path.realpath(name), content)
    except OSError as error:
        message = f"{caller}: unable to open output file '{name}': {reason(error)}"
        raise OctaveError(message) from None
    if name.endswith(".m"):
        search_path.changed()


def _is_shared(name: str) -> bool:
    """Whether it is open in this process or has other names: a new file would miss those."""
    if not os.path.exists(name):
        return False
    status = os.stat(name)
    descriptors = {1, 2, *(stream.data.fileno() for stream in files.opened().values())}
    with suppress(OSError):  # Windows has no such list, but replaces no open file either.
        descriptors.update(map(int, os.listdir("/dev/fd")))
    for descriptor in descriptors:
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return True
    return status.st_nlink > 1


def _overwrite(name: str, content: bytes) -> None:
    """The file grows first, so that a full disk stops this before any old byte has changed."""
    old_size = os.path.getsize(name)
    _append(name, content[old_size:])
    with open(name, "r+b") as file:
        file.write(content[:old_size])
        file.truncate(len(content))
    for stream in files.opened().values():
        if os.path.samestat(os.stat(name), os.fstat(stream.data.fileno())):
            stream.after_rewrite()


def _append(name: str, content: bytes) -> None:
    with open(name, "ab", buffering=0) as file:
        old_size, rest = file.tell(), memoryview(content)
        try:
            while rest:
                rest = rest[file.write(rest) :]
        except BaseException:
            file.truncate(old_size)
            raise


def _replace(name: str, content: bytes) -> None:
    draft = os.path.join(os.path.dirname(name), f".pyoctlike-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(name):
                open(name, "ab").close()  # A file that is write-protected stays so.
                os.chmod(draft, stat.S_IMODE(os.stat(name).st_mode))
            file.write(content)
        os.replace(draft, name)
    finally:
        if os.path.exists(draft):
            os.remove(draft)

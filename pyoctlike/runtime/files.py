"""The table of open files, by Octave's file ids."""

from __future__ import annotations

import atexit
import itertools
import sys
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

from pyoctlike.runtime import output, search_path
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import OctaveError, encode

_OCTAVES_BUFFER = 4096


class Stream:
    """An open file. `data` is its binary file object, and `byte_order` NumPy's "<" or ">"."""

    def __init__(self, name: str, mode: str, data: Any, byte_order: str = "<") -> None:
        self.name = name
        self.mode = mode
        self.byte_order = byte_order
        self.at_end = False
        self.error = ""
        self._data = data
        self._contents = b""
        self._has_failed = False
        # The latest appended bytes, which Octave would still hold in its buffer.
        self._unflushed = b""

    @property
    def data(self) -> Any:
        return self._data

    @property
    def is_readable(self) -> bool:
        return self.mode[0] == "r" or "+" in self.mode

    @property
    def is_writable(self) -> bool:
        return self.mode[0] != "r" or "+" in self.mode

    def contents(self) -> tuple[bytes, int]:
        """All the bytes and the position among them. They are kept, for loops of small scans."""
        if not self.can_seek:
            # What the last scan left over or, if that is blank, more input too.
            self._contents += b"" if self._contents.strip() else self._more()
            return self._contents, 0
        at = self.data.tell()
        if at >= len(self._contents):
            self.data.seek(len(self._contents))
            self._contents += self.data.read()
            self.data.seek(at)
        return self._contents, at

    def move_to(self, at: int, at_end: bool) -> None:
        """Ends a scan of `contents`."""
        if self.can_seek:
            self.data.seek(at)
        else:
            self._contents = self._contents[at:]
        self.at_end = at_end

    @property
    def can_seek(self) -> bool:
        return self._data is not None and self._data.seekable()

    def _more(self) -> bytes:
        return self.data.read()

    def write_bytes(self, content: bytes) -> None:
        self._contents = b""
        if not self.is_writable:
            raise OctaveError(f"invalid output stream: '{self.name}' is open only for reading")
        self._guarded(self.data.write, content)
        # Nothing waits in a buffer, where a signal or a crash would lose it.
        self._guarded(self.data.flush)
        if self.mode[0] == "a":
            is_held = len(self._unflushed) + len(content) < _OCTAVES_BUFFER
            self._unflushed = self._unflushed + content if is_held else b""

    def after_rewrite(self) -> None:
        """The file has new contents. As in Octave, text that was never flushed follows them."""
        self._contents, unflushed, self._unflushed = b"", self._unflushed, b""
        if unflushed:
            self.write_bytes(unflushed)

    def write_text(self, text: str) -> None:
        self.write_bytes(encode(text))

    def flush(self) -> None:
        self._unflushed = b""
        self._guarded(self.data.flush)

    def close(self) -> None:
        # Bytes that failed once, with an error, fail again here.
        with suppress(OctaveError) if self._has_failed else nullcontext():
            self._guarded(self.data.close)
        if self.is_writable and self.name.endswith(".m"):
            search_path.changed()

    def _guarded(self, action: Any, *arguments: Any) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self._has_failed = True
            raise OctaveError(f"cannot write to '{self.name}': {error.strerror}") from None


class Standard(Stream):
    """stdin, stdout or stderr, looked up at each use since `evalc` and notebooks replace them."""

    @property
    def data(self) -> Any:
        return getattr(sys, self.name).buffer

    def _more(self) -> bytes:
        return encode(sys.stdin.readline() if sys.stdin.isatty() else sys.stdin.read())

    def write_bytes(self, content: bytes) -> None:
        self.write_text(content.decode("utf-8", "surrogateescape"))

    def write_text(self, text: str) -> None:
        if self.name == "stdout":
            output.write(text)
        elif self.name == "stderr":
            STANDARD[1].flush()
            sys.stderr.write(text)
            self.flush()
        else:
            raise OctaveError("invalid output stream: 'stdin' is open only for reading")

    def flush(self) -> None:
        if stream := getattr(sys, self.name):
            stream.flush()


STANDARD = {
    0: Standard("stdin", "r", None),
    1: Standard("stdout", "w", None),
    2: Standard("stderr", "w", None),
}


class OpenFiles(dict[int, Stream]):
    def close(self) -> None:
        """A file that fails to close keeps no other open."""
        with ExitStack() as closing:
            while self:
                closing.callback(self.popitem()[1].close)


def opened() -> OpenFiles:
    return state_of(OpenFiles)


def stream(fid: int, caller: str) -> Stream:
    found = STANDARD.get(fid) or opened().get(fid)
    if found is None:
        raise OctaveError(f"{caller}: invalid stream number = {fid}")
    return found


def add(file: Stream) -> int:
    """Enters a file under the lowest free id."""
    fid = next(fid for fid in itertools.count(3) if fid not in opened())
    opened()[fid] = file
    return fid


@atexit.register
def _close_at_exit() -> None:
    try:
        opened().close()
    except OctaveError as error:
        print(f"error: {error.message}", file=sys.stderr)

"""Opening, reading and writing files"""

from __future__ import annotations

import importlib
import math
import os
import re
import sys
from typing import Any

import numpy as np

from pyoctlike.library.arguments.reading import (
    integer_argument,
    is_empty,
    number_argument,
    text_argument,
)
from pyoctlike.library.define import Result, builtin, constant
from pyoctlike.library.files.disk import path_argument, read_file
from pyoctlike.library.text.chars import row, string
from pyoctlike.library.text.printing import stream_argument
from pyoctlike.runtime import files, search_path
from pyoctlike.values import (
    DTYPES,
    EMPTY,
    OctaveError,
    Text,
    Value,
    cast,
    encode,
    invalid_call,
    numbers,
    unsupported,
)

_NATIVE = "<" if sys.byteorder == "little" else ">"
_BYTE_ORDERS = {"native": _NATIVE, "n": _NATIVE, "ieee-le": "<", "l": "<", "ieee-be": ">", "b": ">"}
_LINE_END = re.compile(rb"[\r\n]")
_PRECISIONS = {
    name: np.dtype(code)
    for code, names in {
        "u1": "uint8 uchar unsignedchar char char*1 logical",
        "i1": "int8 schar signedchar integer*1",
        "u2": "uint16 ushort unsignedshort",
        "i2": "int16 short integer*2",
        "u4": "uint32 uint unsignedint",
        "i4": "int32 int integer*4",
        "u8": "uint64 ulong unsignedlong",
        "i8": "int64 long integer*8",
        "f4": "single float float32 real*4",
        "f8": "double float64 real*8",
    }.items()
    for name in names.split()
}


def _byte_order(arch: Value | None, default: str, caller: str) -> str:
    name = "" if arch is None else text_argument(arch, caller, "architecture type")
    if name and name not in _BYTE_ORDERS:
        raise OctaveError(f"{caller}: invalid architecture type specified")
    return _BYTE_ORDERS.get(name, default)


def _opener(*, is_zipped: bool) -> Any:
    return importlib.import_module("gzip").open if is_zipped else open


@builtin(effects="outside", numpy="fopen")
def fopen(
    name: Value, mode: Value | None = None, arch: Value | None = None, encoding: Value | None = None
) -> Result:
    """[fid, msg] = fopen(name, mode, arch): opens a file, or gives -1 and the reason.

    The mode is r, w, a, r+, w+ or a+, with z for a gzipped file. fopen("all") lists the open
    files, and [name, mode, arch] = fopen(fid) describes one.
    """
    if mode is None and not isinstance(name, Text):
        fid = integer_argument(name, "fopen", "file id")
        file = files.STANDARD.get(fid) or files.opened().get(fid)
        if file is None:
            return "", "", "", ""
        return file.name, file.mode, "ieee-le" if file.byte_order == "<" else "ieee-be", "utf-8"
    path = path_argument(name, "fopen", "file name")
    if mode is None and path == "all":
        return np.array(sorted(files.opened()), float)[:, None] if files.opened() else EMPTY
    letters = "r" if mode is None else text_argument(mode, "fopen", "file mode")
    if not re.fullmatch(r"[rwaWA](\+?[bt]?|[bt]\+)z?", letters):
        raise OctaveError("invalid mode specified")
    if encoding is not None and str(encoding).lower() not in ("utf-8", "utf8", "system"):
        raise unsupported(f"opening a file in the encoding {encoding} (fileread can convert it)")
    order = _byte_order(arch, _NATIVE, "fopen")
    access = letters[0].lower() + "+" * ("+" in letters)
    if access == "r":
        path = search_path.find_data_file(path) or path
    try:
        data = _opener(is_zipped="z" in letters)(path, f"{access}b")
    except (OSError, ValueError) as error:
        return -1, "invalid stream object" if os.path.isdir(path) else error.args[-1]
    return files.add(files.Stream(path, access + "b" * ("t" not in letters), data, order)), ""


@builtin(effects="outside", numpy="on_file close")
def fclose(fid: Value) -> int:
    """fclose(fid), fclose("all"): closes a file, or every file, and gives 0."""
    if isinstance(fid, Text) and str(fid) == "all":
        files.opened().close()
        return 0
    number = integer_argument(fid, "fclose", "file id")
    if number not in files.opened():
        raise OctaveError(f"fclose: invalid stream number = {number}")
    files.opened().pop(number).close()
    return 0


def can_read(file: files.Stream, caller: str) -> bool:
    if not file.is_readable:
        file.error = f"{caller}: invalid for reading"
    return file.is_readable


def _line(file: files.Stream, limit: float = math.inf) -> tuple[bytes, bytes]:
    """The next line and its end, which is CR, LF, both or nothing."""
    data, parts, ending = file.data, [], b""
    while limit > 0 and not ending and (ahead := data.peek(1)):
        reach = int(min(limit, len(ahead)))
        found = _LINE_END.search(ahead, 0, reach)
        parts.append(data.read(found.start() if found else reach))
        limit -= len(parts[-1])
        ending = data.read(1) if found else b""
    if ending == b"\r" and data.peek(1)[:1] == b"\n":
        ending += data.read(1)
    if limit > 0:
        # Looking ahead on a terminal would wait for another line.
        file.at_end = not ending or (file is not files.STANDARD[0] and not data.peek(1))
    return b"".join(parts), ending


def _next_line(fid: Value, length: Value | None, caller: str) -> tuple[Value | int, int]:
    file = stream_argument(fid, caller)
    limit = math.inf if length is None else integer_argument(length, caller, "LEN")
    if limit < 0:
        raise OctaveError(f"{caller}: invalid maximum length specified")
    if not can_read(file, caller):
        return -1, 0
    line, ending = _line(file, limit)
    if not line and not ending and limit:
        return -1, 0
    kept = line + ending if caller == "fgets" else line
    return string(kept), len(kept)


@builtin(effects="outside", numpy='read_line .rstrip("\\n")')
def fgetl(fid: Value, length: Value | None = None) -> Result:
    """fgetl(fid), fgetl(fid, len): the next line without its end, or -1 if there is none."""
    return _next_line(fid, length, "fgetl")


@builtin(effects="outside", numpy="read_line")
def fgets(fid: Value, length: Value | None = None) -> Result:
    """fgets(fid), fgets(fid, len): the next line with its end, or -1 if there is none."""
    return _next_line(fid, length, "fgets")


@builtin(effects="outside")
def fskipl(fid: Value, count: Value | None = None) -> int:
    """fskipl(fid), fskipl(fid, count): skips lines, and gives how many line ends it passed."""
    file = stream_argument(fid, "fskipl")
    wanted = 1 if count is None else number_argument(count, "fskipl", "COUNT")
    if not wanted >= 0:
        raise OctaveError("fskipl: invalid number of lines specified")
    if not can_read(file, "fskipl"):
        return -1
    skipped = 0
    while wanted - skipped > 100 and (ahead := file.data.peek(1).rstrip(b"\r")):
        # A CR is left for the next round, since its LF may not have been read yet.
        ends = ahead.count(b"\n") + ahead.count(b"\r") - ahead.count(b"\r\n")
        if skipped + ends >= wanted:
            break
        file.data.read(len(ahead))
        skipped += ends
    while skipped < wanted and _line(file)[1]:
        skipped += 1
    file.at_end = skipped < wanted
    return skipped


def _precision(value: Value | None, caller: str) -> tuple[int, Any, str]:
    """The values in a block, their dtype in the file, and the precision that they are given in."""
    text = "uchar" if value is None else text_argument(value, caller, "PRECISION")
    found: Any = re.fullmatch(
        r"(?s)(?:(\d+)\*)?(\*)?(.*?)(?:=>(.*))?", text.replace(" ", "").lower()
    )
    block, keeps, source, target = found.groups()
    target = target or (source if keeps else "double")
    if source not in _PRECISIONS or target not in _PRECISIONS or not int(block or 1):
        raise OctaveError(f"{caller}: invalid PRECISION specified")
    return int(block or 1), _PRECISIONS[source], target


def _skip_and_order(rest: tuple[Value, ...], file: files.Stream, caller: str) -> tuple[int, str]:
    skip, arch = (None, *rest) if rest and isinstance(rest[0], Text) else (*rest, None, None)[:2]
    gap = 0 if skip is None else integer_argument(skip, caller, "SKIP")
    if gap < 0:
        raise OctaveError(f"{caller}: SKIP must not be negative")
    return gap, _byte_order(arch, file.byte_order, caller)


def _rows_and_count(size: Value | None) -> tuple[int | None, float]:
    lengths = [math.inf] if size is None else numbers(size, "fread").real.ravel().tolist()
    if len(lengths) not in (1, 2) or math.inf in lengths[:-1]:
        raise OctaveError("fread: invalid SIZE specification")
    if not all(length >= 0 for length in lengths):
        raise OctaveError("fread: negative value or NaN invalid as size specification")
    return int(lengths[0]) if lengths[1:] else None, 0 if 0 in lengths else math.prod(lengths)


@builtin(effects="outside")
def fread(fid: Value, *arguments: Value) -> Result:
    """[x, count] = fread(fid, size, precision, skip, arch): reads binary data.

    A precision such as "int16", "int16=>int32", "*char" or "3*single" names the type in the file,
    the class of the result (double by default), and the values read between skips.
    """
    file = stream_argument(fid, "fread")
    given: list[Any] = [None] * bool(arguments and isinstance(arguments[0], Text)) + list(arguments)
    if len(given) > 4:
        raise invalid_call("fread")
    size, precision = (*given, None, None)[:2]
    rows, count = _rows_and_count(size)
    block, dtype, target = _precision(precision, "fread")
    gap, order = _skip_and_order(tuple(given[2:]), file, "fread")
    if not can_read(file, "fread") or not count:
        return EMPTY, 0
    wanted = count * dtype.itemsize
    if gap:
        pieces: list[bytes] = []
        block_size = block * dtype.itemsize
        while (left := wanted - block_size * len(pieces)) > 0:
            pieces.append(_read_up_to(file, min(left, block_size)))
            if len(pieces[-1]) < block_size:
                break
            _read_up_to(file, gap)
        content = b"".join(pieces)
    else:
        content = _read_up_to(file, wanted)
    was_at_end, file.at_end = file.at_end, len(content) < wanted
    flat = np.frombuffer(content, dtype.newbyteorder(order), len(content) // dtype.itemsize)
    count = flat.size
    if rows is None or count < rows:
        array = flat.reshape((count, 1) if count or (rows is None and not was_at_end) else (0, 0))
    else:
        array = np.pad(flat, (0, -count % rows)).reshape(rows, -1, order="F")
    if "char" in target:
        return Text.of(array.astype(np.uint8)), count
    result = DTYPES["logical"] if target == "logical" else _PRECISIONS[target]
    return cast(array.astype(dtype, copy=False), result), count


def _read_up_to(file: files.Stream, size: float) -> bytes:
    """In pieces, since a read sets aside all that it is asked for."""
    pieces = []
    while size >= 1 and (piece := file.data.read(int(min(size, 2**26)))):
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)


@builtin(effects="outside")
def fwrite(fid: Value, data: Value, precision: Value | None = None, *rest: Value) -> int:
    """count = fwrite(fid, data, precision, skip, arch): writes binary data, by columns."""
    file = stream_argument(fid, "fwrite")
    if len(rest) > 2:
        raise invalid_call("fwrite")
    block, dtype, _ = _precision(precision, "fwrite")
    gap, order = _skip_and_order(rest, file, "fwrite")
    if not file.is_writable:
        file.error = "fwrite: invalid for writing"
        return -1
    is_bytes = isinstance(data, Text) and dtype.itemsize == 1
    array = data.array if is_bytes else cast(numbers(data, "fwrite").real, dtype)
    content = array.astype(order + array.dtype.str[1:], copy=False).tobytes("F")
    if not gap or not file.can_seek:
        file.write_bytes(content)
        return array.size
    for start in range(0, len(content), block * dtype.itemsize):
        # What is already there is skipped, and past the end zeros are written.
        here, size = file.data.tell(), file.data.seek(0, os.SEEK_END)
        file.data.seek(min(here + gap, size))
        padding = bytes(max(0, here + gap - size))
        file.write_bytes(padding + content[start : start + block * dtype.itemsize])
    return array.size


@builtin(result="test", effects="outside", numpy="feof")
def feof(fid: Value) -> int:
    """feof(fid): whether reading has met the end of the file."""
    return int(stream_argument(fid, "feof").at_end)


@builtin
def ferror(fid: Value, option: Value | None = None) -> tuple[str, int]:
    """[msg, err] = ferror(fid), ferror(fid, "clear"): the last error on a file."""
    file = stream_argument(fid, "ferror")
    message = file.error
    if option is not None and text_argument(option, "ferror") == "clear":
        file.error = ""
    return message, -1 if message else 0


@builtin
def fclear(fid: Value) -> None:
    """fclear(fid): forgets that the end of the file was met."""
    stream_argument(fid, "fclear").at_end = False


@builtin(effects="outside")
def ftell(fid: Value) -> int:
    """ftell(fid): the position in a file, in bytes from its start."""
    file = stream_argument(fid, "ftell")
    return file.data.tell() if file.can_seek else -1


def _seek(file: files.Stream, offset: int, origin: int) -> int:
    if not file.can_seek:
        return -1
    file.at_end = False
    try:
        here, size = file.data.tell(), file.data.seek(0, os.SEEK_END)
        target = (0, here, size)[origin] + offset
        file.data.seek(target if 0 <= target <= size else here)
        if 0 <= target <= size:
            return 0
    except (OSError, ValueError):
        pass
    file.error = "fseek: failed to seek to requested position"
    return -1


@builtin(effects="outside")
def fseek(fid: Value, offset: Value, origin: Value | None = None) -> int:
    """fseek(fid, offset, origin): moves from "bof", "cof" or "eof"; gives 0, or -1 if it cannot."""
    file = stream_argument(fid, "fseek")
    key: Any = -1 if origin is None else str(origin) if isinstance(origin, Text) else None
    if origin is not None and key is None:
        key = integer_argument(origin, "fseek", "ORIGIN")
    origins = {"bof": 0, "cof": 1, "eof": 2, -1: 0, 0: 1, 1: 2}
    if key not in origins:
        raise OctaveError("fseek: invalid value for origin")
    return _seek(file, integer_argument(offset, "fseek", "OFFSET"), origins[key])


@builtin
def frewind(fid: Value, *, nargout: int) -> int | None:
    """frewind(fid): moves to the start of a file; gives 0, or -1 if it cannot."""
    status = _seek(stream_argument(fid, "frewind"), 0, 0)
    return status if nargout else None


SEEK_SET = constant("SEEK_SET", lambda: -1, "SEEK_SET: for fseek, the start of the file.")
SEEK_CUR = constant("SEEK_CUR", lambda: 0, "SEEK_CUR: for fseek, the current position.")
SEEK_END = constant("SEEK_END", lambda: 1, "SEEK_END: for fseek, the end of the file.")


@builtin
def fileread(name: Value, option: Value | None = None, encoding: Value | None = None) -> Text:
    """fileread(name), fileread(name, "Encoding", encoding): a whole file as a string."""
    content = read_file(path_argument(name, "fileread", "FILENAME argument"), "fileread")
    if option is not None:
        if is_empty(encoding) or str(option).lower() != "encoding":
            raise invalid_call("fileread")
        try:
            content = encode(content.decode(str(encoding)))
        except (LookupError, ValueError) as error:
            raise OctaveError(f"fileread: {error}") from None
    return row(content)

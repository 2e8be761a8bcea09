"""Formatted output"""

from __future__ import annotations

from pyoctlike.library.arguments.reading import integer_argument
from pyoctlike.library.define import Result, builtin, command
from pyoctlike.library.text.chars import first_row, row
from pyoctlike.library.text.templates import format_values
from pyoctlike.runtime import files
from pyoctlike.runtime.output import write
from pyoctlike.values import DoubleQuoted, Text, Value, decode, invalid_call


def stream_argument(fid: Value, caller: str) -> files.Stream:
    return files.stream(integer_argument(fid, caller, "file id"), caller)


@builtin(result="text", traits="format", numpy="sprintf")
def sprintf(template: Value, *arguments: Value, nargout: int) -> Result:
    """sprintf(template, ...): the arguments as text, with the template used as often as needed."""
    kind = DoubleQuoted if type(template) is DoubleQuoted else Text
    text = row(format_values(template, arguments, "sprintf"), kind)
    return text if nargout < 2 else (text, "")


@command(traits="format", effects="outside", numpy="printf")
def printf(template: Value, *arguments: Value) -> int:
    """printf(template, ...): prints the arguments as `sprintf` formats them."""
    data = format_values(template, arguments, "printf")
    write(decode(data))
    return len(data)


@command(traits="format", effects="outside", numpy="printf")
def fprintf(first: Value, *rest: Value) -> int:
    """fprintf(template, ...), fprintf(fid, template, ...): as `printf`, to the screen or a file."""
    if isinstance(first, Text):
        data = format_values(first, rest, "fprintf")
        write(decode(data))
    elif not rest:
        raise invalid_call("fprintf")
    else:
        stream = stream_argument(first, "fprintf")
        data = format_values(rest[0], rest[1:], "fprintf")
        stream.write_text(decode(data))
    return len(data)


def _put(stream: files.Stream, text: Value) -> int:
    if not isinstance(text, Text):
        return -1
    stream.write_text(decode(first_row(text)))
    return 0


@command(effects="outside", numpy="disp puts")
def puts(text: Value) -> int:
    """puts(s): prints a string as it is."""
    return _put(files.stream(1, "puts"), text)


@command(effects="outside")
def fputs(fid: Value, text: Value) -> int:
    """fputs(fid, s): writes a string to a file as it is."""
    stream = stream_argument(fid, "fputs")
    status = _put(stream, text)
    if stream is not files.STANDARD[1]:
        stream.flush()
    return status


@command(numpy="on_file flush")
def fflush(fid: Value) -> int:
    """fflush(fid): sends on the output that is waiting for a file or the screen."""
    stream_argument(fid, "fflush").flush()
    return 0


@builtin(numpy="stream sys.stdout")
def stdout() -> int:
    """stdout: the file id of standard output, 1."""
    return 1


@builtin(numpy="stream sys.stderr")
def stderr() -> int:
    """stderr: the file id of standard error, 2."""
    return 2

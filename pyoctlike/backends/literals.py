"""Numbers, strings, comments and help text as Python source. Users' text always stays text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

from pyoctlike.syntax import tree as t

_PLAIN_FLOAT = re.compile(r"(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d+)?", re.ASCII)
_SIMPLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}


def number_text(node: t.Number) -> str:
    """The real part as the author wrote it, where Python reads that the same."""
    written = node.text.rstrip("ijIJ")
    if node.integer_class:
        return str(int(node.value))
    if written.isdigit() and node.value < 2**53:
        return str(int(node.value))
    if _PLAIN_FLOAT.fullmatch(written):
        return re.sub(r"\.(?!\d)", ".0", f"0{written}" if written[0] == "." else written)
    return "1e999" if node.value == float("inf") else repr(float(node.value))


def is_whole_literal(node: t.Expression) -> bool:
    if type(node) is not t.Number or node.imaginary or node.integer_class:
        return False
    return number_text(node).isdigit()


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def string_text(value: str) -> str:
    quote = "'" if '"' in value and "'" not in value else '"'
    # Formatters change the quotes of a raw string whose own quotes all follow a backslash.
    is_stable = quote == '"' or '\\"' not in value
    is_raw = is_stable and quote not in value and value.isprintable() and not value.endswith("\\")
    if "\\" in value and is_raw:
        return f"r{quote}{value}{quote}"
    return quote + _escaped(value.replace("\\", "\\\\").replace(quote, "\\" + quote)) + quote


def format_text(value: str) -> str:
    """A single-quoted format, with its escapes left to Python if they are all simple ones."""
    resolved = re.sub(r"\\(.)", lambda found: _SIMPLE_ESCAPES.get(found[1], found[0]), value)
    return string_text(value if "\\" in resolved else resolved)


def comment_text(text: str) -> str:
    """`%%% title` becomes `### title`, and `%note` becomes `# note`."""
    rest = text.lstrip("%#")
    marks = "#" * (len(text) - len(rest) + 1)
    rest = _escaped(rest.expandtabs(4).rstrip())
    return marks + (rest if rest[:1] in ("", " ") else f" {rest}")


def docstring_lines(comments: Sequence[str]) -> list[str]:
    lines = [comment.lstrip("%#").expandtabs(4).rstrip() for comment in comments]
    rest = textwrap.dedent("\n".join(_escaped(line.replace("\\", "\\\\")) for line in lines[1:]))
    text = (_escaped(lines[0].replace("\\", "\\\\")) + "\n" + rest).strip()
    text = re.sub(r'"(?=""|$)', r'\\"', text)
    if not text:
        return []
    return [f'"""{text}"""'] if "\n" not in text else f'"""{text}\n"""'.split("\n")

"""Formatted text: an f-string where one does the same, and otherwise `printf` or `sprintf`."""

from __future__ import annotations

import re
from dataclasses import replace

from pyoctlike.backends.literals import string_text
from pyoctlike.backends.numpy.code import Code, fill, listed, string
from pyoctlike.backends.numpy.conversion import countable, numeric
from pyoctlike.backends.numpy.kinds import NUMBERS, ROW, TEXT, NotPlain
from pyoctlike.backends.numpy.spellings.call import Call, rule
from pyoctlike.syntax import tree as t
from pyoctlike.syntax import walk
from pyoctlike.syntax.traversal import called_name, ungrouped

_CONVERSION = re.compile(r"%([-+ 0#]*)(\d*)(\.\d*)?l?([a-zA-Z%*]?)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", "\\": "\\"}
_LONGEST = 72
# A part of an f-string: text as it stands, or a field with its braces.
Piece = tuple[str, bool]


def resolved(text: str, node: t.Expression) -> str:
    """`text` with the escapes that a function reads in it, if it was in single quotes."""
    literals = [each for each in walk(node) if type(each) is t.String]
    if "\\" not in text or any(each.double_quoted for each in literals):
        return text
    if any(each not in _ESCAPES for each in re.findall(r"\\(.?)", text, re.DOTALL)):
        raise NotPlain("a format has an unusual escape")
    return re.sub(r"\\(.)", lambda found: _ESCAPES[found[1]], text)


def _field(call: Call, conversion: re.Match[str], code: Code, node: t.Expression) -> str | None:
    flags, width, precision, letter = (each or "" for each in conversion.groups())
    kind, text = code.kind, code.text
    if kind.of == "str":
        if letter not in ("s", "c") or (letter == "c" and not kind.is_scalar):
            return None
        spec = (("<" if "-" in flags else ">") + width if width else "") + precision
    elif kind.is_scalar and kind.of in ("bool", "int", "float") and letter in "diufeEgG":
        if letter in "diu":
            if precision:
                return None
            seen = call.context.seen(ungrouped(node))
            is_fraction = kind.of == "float" and seen is not None and seen.type.may_be_fraction
            if is_fraction and seen and seen.largest >= 1e5:
                return None
            letter = "g" if is_fraction else ".15g"
            if kind.of != "float":
                letter, text = "", f"int({text})" if kind.of == "bool" else text
        sign = "+" if "+" in flags else " " * (" " in flags)
        padding = ("<" if "-" in flags and width else "") + sign + "#" * ("#" in flags)
        zero = "0" * ("0" in flags and "-" not in flags)
        spec = f"{padding}{zero}{width}{'.0' if precision == '.' else precision}{letter}"
    else:
        return None
    if '"' in text and "'" not in text:
        text = text.replace('"', "'")
    if set(text) & set('"\\#{}') or text.startswith("lambda "):
        return None
    return f"{{{text}:{spec}}}" if spec else f"{{{text}}}"


def _pieces(
    call: Call, template: str, given: list[Code], nodes: list[t.Expression]
) -> list[Piece] | None:
    conversions = [each for each in _CONVERSION.finditer(template) if each[0] != "%%"]
    if len(conversions) != len(given) or not all(each[4].isalpha() for each in conversions):
        return None
    pieces, done = [], 0
    for conversion, code, node in zip(conversions, given, nodes, strict=True):
        field = _field(call, conversion, code, node)
        if field is None:
            return None
        pieces += [(template[done : conversion.start()].replace("%%", "%"), False), (field, True)]
        done = conversion.end()
    return [*pieces, (template[done:].replace("%%", "%"), False)]


def _literal(pieces: list[Piece]) -> str:
    if not any(is_field for _, is_field in pieces):
        return string_text("".join(text for text, _ in pieces))

    def escaped(text: str) -> str:
        inner = string_text(f"'\n{text}")[4:-1]
        return inner.replace("{", "{{").replace("}", "}}")

    return 'f"' + "".join(text if is_field else escaped(text) for text, is_field in pieces) + '"'


def _string(pieces: list[Piece]) -> str:
    """One literal or, if that would fit on no line, several that stand side by side."""
    if len(whole := _literal(pieces)) <= _LONGEST + 12:
        return whole
    lines: list[list[Piece]] = [[]]
    for text, is_field in pieces:
        for word in [text] if is_field else re.findall(r"[^ \n]*[ \n]+|[^ \n]+", text):
            last = lines[-1]
            if last and (
                len(_literal([*last, (word, is_field)])) > _LONGEST
                or (last[-1][0].endswith("\n") and len(last) > 1)
            ):
                lines.append([])
            lines[-1].append((word, is_field))
    return " ".join(map(_literal, lines))


def _general(call: Call, name: str, first: int) -> str:
    template, *given = call.arguments[first:]
    if template.kind.of != "str":
        raise call.unspelled()
    if template.string is not None:
        template = string(resolved(template.string, call.nodes[first]))
    elif any("\\" in each.value for each in walk(call.nodes[first]) if type(each) is t.String):
        template = fill('{0}.replace(r"\\n", "\\n").replace(r"\\t", "\\t")', TEXT, template)
    given = [each if each.kind.of in ("str", "shape") else numeric(each) for each in given]
    return f"{name}({listed([template, *given])})"


def formatted(call: Call, first: int = 0) -> Code:
    """What `sprintf` gives for the arguments from `first` on."""
    template, *given = call.arguments[first:]
    if template.string is not None:
        text = resolved(template.string, call.nodes[first])
        if (pieces := _pieces(call, text, given, call.nodes[first + 1 :])) is not None:
            return Code(_literal(pieces), TEXT) if given else string(pieces[0][0])
    return Code(_general(call, "sprintf", first), TEXT)


def _with_constant_format(call: Call) -> Call:
    """`fprintf(['x = ' num2str(x) '\\n'])` as `fprintf('x = %s\\n', num2str(x))`."""
    last = call.nodes[-1]
    if type(last) is not t.Brackets or len(last.rows) != 1 or last.is_cell or call.nodes[1:]:
        return call
    texts = [each for each in last.rows[0] if type(each) is t.String]
    numbers = [each for each in last.rows[0] if each not in texts]
    names = {getattr(called_name(each), "name", "") for each in numbers}
    if not names <= {"num2str", "int2str", "mat2str"} or any(
        e.double_quoted or "%" in e.value for e in texts
    ):
        return call
    template = "".join(each.value if type(each) is t.String else "%s" for each in last.rows[0])
    return replace(call, nodes=[t.String(template), *numbers])


def _print(pieces: list[Piece], file: str) -> str:
    last = pieces[-1][0]
    ending = [] if last.endswith("\n") else ['end=""']
    text = _string([*pieces[:-1], (last.removesuffix("\n"), False)])
    arguments = [text] * (text != string_text("")) + ending + [file] * bool(file)
    return f"print({', '.join(arguments)})"


@rule
def sprintf(call: Call) -> Code | None:
    return formatted(_with_constant_format(call)) if call.nodes and call.count <= 1 else None


@rule
def printf(call: Call) -> Code | None:
    if not call.nodes:
        return None
    call = _with_constant_format(call)
    stream, file = call.arguments[0], ""
    first = int(call.name == "fprintf" and stream.kind.of != "str")
    if first and (len(call.nodes) < 2 or not (stream.kind.of == "file" or stream.whole in (1, 2))):
        return None
    if first and stream.whole != 1 and stream.raw != "sys.stdout":
        file = f"file={'sys.stderr' if stream.whole else stream.text}"
    template, *given = call.arguments[first:]
    if template.string is not None:
        text, nodes = resolved(template.string, call.nodes[first]), call.nodes[first + 1 :]
        if (pieces := _pieces(call, text, given, nodes)) is not None:
            return call.lines(_print(pieces, file))
        if (
            len(given) == 1
            and given[0].kind.is_vector
            and given[0].kind.of != "str"
            # Octave prints the text once for an empty vector, such as `find` may give.
            and (given[0].kind.of != "int" or given[0].span or given[0].kind.length)
            and not given[0].kind.may_be_blank
            and call.context.may_hoist
        ):
            name, kind = call.context.fresh("value"), numeric(given[0]).kind
            one = Code(name, kind._replace(form=kind.form.SCALAR))
            if (pieces := _pieces(call, text, [one], nodes)) is not None:
                return call.lines(f"for {name} in {given[0].text}:\n{_print(pieces, file)}")
    if file:
        return call.lines(f'print({_general(call, "sprintf", first)}, end="", {file})')
    return call.lines(_general(call, "printf", first))


@rule
def disp(call: Call) -> Code | None:
    if len(call.nodes) != 1:
        return None
    x = call.arguments[0]
    if x.kind.of not in (*NUMBERS, "str", "shape", "pixels", "cell", "struct"):
        return None
    if call.word == "puts":
        return call.lines(f'print({x.text}, end="")')
    is_named = call.word == "display" and type(call.nodes[0]) is t.Name
    label = f"{string_text(getattr(call.nodes[0], 'name', '') + ' =')}, " * is_named
    return call.lines(f"print({label}{x.text})")


@rule
def num2str(call: Call) -> Code | None:
    x, *rest = call.arguments
    if x.kind.of == "str" and not rest:
        return x
    x = countable(x) if x.kind.of == "bool" else x
    if x.kind.of in ("int", "float") and x.kind.form is ROW and not rest:
        return fill("row_text({0})", TEXT, x)
    if not x.kind.is_scalar or x.kind.of not in ("int", "float") or len(rest) > 1:
        return None
    if not rest:
        return fill("str({0})" if x.kind.of == "int" else "number_text({0})", TEXT, x)
    template = f"%.{rest[0].whole}g" if rest[0].whole else rest[0].string
    pieces = template and "\\" not in template and _pieces(call, template, [x], call.nodes[:1])
    return Code(_literal(pieces) + ".strip()" * (not rest[0].whole), TEXT) if pieces else None

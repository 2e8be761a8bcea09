"""Texts, as Python's `str`."""

from __future__ import annotations

import re
import warnings

from pyoctlike.backends.numpy.code import Code, fill, string, truth_value
from pyoctlike.backends.numpy.concatenation import characters, joined
from pyoctlike.backends.numpy.conversion import matrix
from pyoctlike.backends.numpy.kinds import BOOL, EVERY, FLOAT, ROW, TEXT, Kind
from pyoctlike.backends.numpy.operators import with_opposite
from pyoctlike.backends.numpy.spellings.call import CONDITIONS, Call, rule
from pyoctlike.backends.numpy.spellings.printing import resolved
from pyoctlike.syntax import tree as t


def _handle_named(call: Call, node: t.Expression) -> Code | None:
    """The `f` of `func2str(f)`."""
    match node:
        case t.Index(t.Name("func2str"), [inner], False):
            code = call.context.value(inner)
            return code if code.kind.of == "handle" else None
    return None


def _function_name(call: Call) -> str | None:
    last = call.nodes[-1]
    is_name = len(call.nodes) == 2 and type(last) is t.String and last.value.isidentifier()
    return last.value if is_name and type(last) is t.String else None


@rule
def strcmp(call: Call) -> Code | None:
    """The word is what is done to both sides first."""
    if len(call.nodes) != 2:
        return None
    if (name := _function_name(call)) and (function := _handle_named(call, call.nodes[0])):
        return fill(f"{{0}}.__name__{call.word} == {{1}}{call.word}", BOOL, function, string(name))
    a, b = sorted(call.arguments, key=lambda each: each.kind.of == "cell")
    test = f"{{0}}{call.word} == {{1}}{call.word}"
    if a.kind.of == b.kind.of == "str":
        return with_opposite(test, test.replace("==", "!="), a, b)
    if a.kind.of == "str" and b.kind.of == "cell" and a.is_simple:
        name, part = call.context.fresh("each"), b.kind.part(EVERY)
        if part is not None and part.of == "str":
            text = (
                f"np.array([{fill(test, BOOL, name, a).text} for {name} in {b.text}], dtype=bool)"
            )
            return Code(text, Kind("bool", b.kind.form))
    is_sure = (a.kind.is_number or b.kind.is_number) and all(map(call.context.is_pure, call.nodes))
    return truth_value(False) if is_sure else None


@rule
def strfind(call: Call) -> Code | None:
    if [each.kind.of for each in call.arguments] != ["str", "str"]:
        return None
    text, part, at = call.twice(0, "text"), call.twice(1, "part"), call.context.fresh("k")
    test = fill("{0}.startswith({1}, {2})", BOOL, text, part, at)
    test = test if part.string else fill("{0} and {1}", BOOL, part, test)
    found = f"[{at} for {at} in range(len({text.text})) if {test.text}]"
    return Code(f"np.array({found}, dtype=int)", Kind("int", ROW)).plus(1)


def _contains(call: Call) -> Code | None:
    if (name := _function_name(call)) and (function := _handle_named(call, call.nodes[0])):
        # A lambda has no text in Python, but it knows the names that it uses.
        template = "{1} in ({0}.__name__, *{0}.__code__.co_names)"
        return fill(template, BOOL, function, string(name))
    if [each.kind.of for each in call.arguments] == ["str", "str"]:
        if call.arguments[1].string:
            return with_opposite("{1} in {0}", "{1} not in {0}", *call.arguments)
        # Octave finds an empty text nowhere.
        return fill('{1} != "" and {1} in {0}', BOOL, call.arguments[0], call.twice(1, "part"))
    return None


CONDITIONS["strfind"] = _contains


@rule
def char(call: Call) -> Code | None:
    if len(call.nodes) != 1:
        return None
    return (
        call.arguments[0] if call.arguments[0].kind.of == "str" else characters(call.arguments[0])
    )


@rule
def strtok(call: Call) -> Code | None:
    given = call.arguments
    if len(given) not in (1, 2) or any(each.kind.of != "str" for each in given):
        return None
    return Code(
        f"split_token({', '.join(each.text for each in given)})", TEXT, outputs=(TEXT, TEXT)
    )


@rule
def regexprep(call: Call) -> Code | None:
    """Only patterns of the kind that both languages read alike, and that never match nothing."""
    if len(call.nodes) != 3 or call.arguments[0].kind.of != "str":
        return None
    text, pattern, replacement = (
        call.arguments[0],
        call.arguments[1].string,
        call.arguments[2].string,
    )
    if pattern is None or replacement is None or "\\" in replacement:
        return None
    if re.search(r"\(\?|\[:|\\[^sSdDwWnt\W]|\\[<>]", pattern):
        return None
    try:
        with warnings.catch_warnings(action="error"):
            if re.search(pattern, ""):
                return None
    except (re.error, Warning):
        return None
    replacement = re.sub(r"\$(\d)", r"\\g<\1>", replacement)
    has_dot = "." in re.sub(r"\\.|\[[^]]*\]", "", pattern)
    template = "re.sub({0}, {1}, {2}, flags=re.DOTALL)" if has_dot else "re.sub({0}, {1}, {2})"
    return fill(template, TEXT, string(pattern), string(replacement), text)


@rule
def strcat(call: Call) -> Code | None:
    """Texts lose the white space at their ends."""
    given = [each for each in call.arguments if not each.kind.is_blank]
    if not given or any(each.kind.of != "str" for each in given):
        return None
    trimmed = [
        fill("{0}.rstrip()", TEXT, each) if each.string is None else string(each.string.rstrip())
        for each in given
    ]
    return joined(trimmed, ROW) if len(call.nodes) > 1 else given[0]


@rule
def strsplit(call: Call) -> Code | None:
    """A run of delimiters counts as one."""
    text, *rest = call.arguments
    mark = rest[0].string if rest else " "
    if text.kind.of != "str" or len(rest) > 1 or not mark or call.count > 1:
        return None
    mark = resolved(mark, call.nodes[-1])
    escaped = re.sub(r"([][.^$*+?{}()|\\])", r"\\\1", mark)
    pattern = string(f"{escaped}+" if len(mark) == 1 else f"(?:{escaped})+")
    return fill("re.split({0}, {1})", Kind("cell", ROW, ((EVERY, TEXT),)), pattern, text)


@rule
def strjoin(call: Call) -> Code | None:
    texts, *rest = call.arguments
    mark = rest[0].string if rest else " "
    if texts.kind.of != "cell" or not texts.kind.is_vector or len(rest) > 1 or mark is None:
        return None
    return fill("{0}.join({1})", TEXT, string(resolved(mark, call.nodes[-1])), texts)


@rule
def str2double(call: Call) -> Code | None:
    if [each.kind.of for each in call.arguments] != ["str"] or call.gave_complex:
        return None
    return fill("text_number({0})", FLOAT, call.arguments[0])


@rule
def mat2str(call: Call) -> Code | None:
    x, *digits = call.arguments
    if x.kind.of not in ("int", "float", "shape") or [each.kind.of for each in digits] not in (
        [],
        ["int"],
    ):
        return None
    x = x if x.kind.is_scalar or x.kind.form is ROW else matrix(x)
    return Code(f"matrix_text({', '.join(each.text for each in [x, *digits])})", TEXT)


@rule
def each_character(call: Call) -> Code | None:
    """The word is the test, with a hole for the character."""
    x = call.arguments[0] if len(call.nodes) == 1 else None
    if x is None or x.kind.of != "str":
        return None
    if x.kind.is_scalar:
        return fill(call.word, BOOL, x)
    test = fill(call.word, BOOL, "c").text
    return Code(f"np.array([{test} for c in {x.text}], dtype=bool)", Kind("bool", ROW))

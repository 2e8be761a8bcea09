"""Texts, as Python's `str`."""

from __future__ import annotations

import re
import warnings

from pyoctlike.backends.numpy.code import Code, fill, string, truth_value
from pyoctlike.backends.numpy.concatenation import characters
from pyoctlike.backends.numpy.kinds import BOOL, EVERY, ROW, TEXT, Kind
from pyoctlike.backends.numpy.operators import with_opposite
from pyoctlike.backends.numpy.spellings.call import CONDITIONS, Call, rule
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
    found = f"[{at} for {at} in range(len({text.text})) if {test.text}]"
    return Code(f"np.array({found}, dtype=int)", Kind("int", ROW)).plus(1)


def _contains(call: Call) -> Code | None:
    if (name := _function_name(call)) and (function := _handle_named(call, call.nodes[0])):
        # A lambda has no text in Python, but it knows the names that it uses.
        template = "{1} in ({0}.__name__, *{0}.__code__.co_names)"
        return fill(template, BOOL, function, string(name))
    if [each.kind.of for each in call.arguments] == ["str", "str"]:
        return with_opposite("{1} in {0}", "{1} not in {0}", *call.arguments)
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

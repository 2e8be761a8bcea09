import random
import re
from pathlib import Path

import pytest

from pyoctlike.syntax import ParseError, parse, tree, unparse, walk

CASES = Path(__file__).parents[2] / "conformance" / "language" / "syntax.m"


@pytest.mark.parametrize(
    ("text", "cause", "line", "column"),
    [
        ("x = f(1, 2;\ny = 3;", "the '(' at line 1, column 6 is not closed", 1, 11),
        ("x = f(1, 2\ny = 3;", "the '(' at line 1, column 6 is still open", 2, 1),
        ("x = [1 2\n", "the '[' at line 1, column 5 is not closed", 1, 9),
        ("x = f(1));", "closes no open bracket", 1, 9),
        ("a\nif x\n y\n", "the 'if' on line 2 is not closed", 2, 1),
        ("while x\nendif", "expected 'end' or 'endwhile', found 'endif'", 2, 1),
        ("x\nend", "has no open block", 2, 1),
        ("function f\nend\nfunction g\n", "the 'function' on line 3 is not closed", 3, 1),
        ("x = 'abc", "unterminated string", 1, 5),
        ("x = ‘a’", "curly quote", 1, 5),
        ("x\u00a0= 1", "non-breaking", 1, 2),
        ("x = 1 – 2", "dash", 1, 7),
        ("x\0 \0", "UTF-16", 1, 2),
        ("x = [1 2...\n3]", "put a space", 1, 8),
        ("x = 0xFFFu8", "too many digits", 1, 5),
        ('x = "\\400"', "octal escape", 1, 5),
        ("1:2:3:4", "at most three parts", 1, 6),
        ("a = 1; a -1", "both variable and command", 1, 8),
        ("known -1", "both variable and command", 1, 1),
        ("a + 1 = 2", "invalid left hand side", 1, 3),
        ("[a, b] += 1", "computed multiple assignment", 1, 8),
        ("x = [~]", "tilde", 1, 6),
        ("f = @() a++", "in anonymous function", 1, 10),
        ("function f(a, a)", "more than once", 1, 15),
        ("break", "within a loop", 1, 1),
        ("x = ?1", "a class after", 1, 6),
        ("classdef A\nx = 1\nend", "'properties', 'methods'", 2, 1),
        ("x = ) ‘", "expected a value", 1, 5),
    ],
)
def test_an_error_names_its_cause_and_place(text, cause, line, column):
    with pytest.raises(ParseError, match=re.escape(cause)) as caught:
        parse(text, "a.m", ["known"])
    error = caught.value
    assert (error.file, error.line, error.column) == ("a.m", line, column)
    assert error.source_line == text.split("\n")[line - 1]


def test_the_text_of_an_error():
    with pytest.raises(ParseError) as caught:
        parse("a\n\tb = * 2", "a.m")
    assert str(caught.value).splitlines() == [
        "parse error: a.m, line 2, column 6: syntax error: expected a value, found '*'",
        "   b = * 2",
        "       ^",
    ]


@pytest.mark.parametrize(
    ("opening", "closing", "allowed"),
    [
        ("(", ")", 90),
        ("[", "]", 90),
        ("a+b*f(", ")", 90),
        ("!", "", 90),
        ("a=", "", 90),
        ("@() ", "", 90),
        ("", "'", 90),
        ("", "^2", 90),
        ("if a\n", "\nend", 50),
        ("while a\n", "\nend", 20),
        ("function f\n", "\nend", 20),
    ],
)
def test_nesting_has_limits(opening, closing, allowed):
    assert parse(opening * allowed + "x" + closing * allowed).body
    with pytest.raises(ParseError, match="nested more than"):
        parse(opening * 2000 + "x" + closing * 2000)


PIECES = [
    *"()[]{}'\",;\n\n  \t@.:~!=+-*/\\^&|<%#1x?\0\r’é",
    *["...\n", "%{\n", "%}\n", "++", "0x", "e", "end", "if ", "else", "for ", "function ", "try"],
    *["catch ", "case ", "switch ", "do ", "until ", "global ", "arguments\n", "classdef "],
]


def damaged(rng, sources):
    if rng.random() < 0.3:
        return "".join(rng.choices(PIECES, k=rng.randrange(12)))
    text = rng.choice(sources)
    for _ in range(rng.randrange(1, 4)):
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(PIECES) + text[place + rng.choice([0, 0, 1, 3, 99]) :]
    return text


def check(text):
    """Whether `text` parses. Either way, all that comes back must point into it."""
    lines = len(re.split(r"\r\n?|\n", text))
    try:
        nodes = list(walk(parse(text)))[1:]
    except ParseError as error:
        assert 1 <= error.line <= lines, text
        assert 1 <= error.column <= len(error.source_line) + 1, text
        return False
    for node in nodes:
        assert 1 <= node.line <= lines, text
        if isinstance(node, tree.Evaluate):
            assert unparse(node.expression), text
    return True


def test_damaged_input_gives_a_tree_or_a_parse_error():
    sources = CASES.read_text(encoding="utf-8").split("\n%% ")
    rng = random.Random(1)
    assert {check(damaged(rng, sources)) for _ in range(2000)} == {True, False}

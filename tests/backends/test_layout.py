import ast
import random

import pytest

from pyoctlike.backends.layout import wrap

EXAMPLES = [
    """\
theta = descend(
    features, labels, learning_rate
)""",
    """\
theta = descend(
    features,
    labels,
    learning_rate,
    nargout=2,
)""",
    """\
cost = (
    first_term @ weights
    + second_term * 2
    - third_term / -m
)""",
    """\
if (
    count > limit and error < tolerance
    or forced
):""",
    """\
for index in colon(
    first_index, step, last_index
):""",
    """\
A = mat(
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
    [0, 0, 0],
)""",
    """\
row = mat(
    [
        100, -200, 3e-05, 400, 500, 600,
        700, 800, 900,
    ]
)""",
    """\
from pyoctlike.octave import (
    length,
    mat,
    zeros,
)""",
    """\
del samples[
    first_outlier:last_outlier
], rest""",
    """\
values[row, column] = table[
    a_rather_long_index_name
]""",
    """\
best = search(
    lambda t, X=X: cost(t, X),
    initial_theta,
)""",
    """\
(
    first_output,
    second_output,
    third_output,
) = f(x)""",
    """\
return (
    first_output,
    second_output,
    third_output,
)""",
    """\
def train(
    features, labels, rate, rounds
):""",
    """\
fprintf(
    r"a string, (with) + things in it that never breaks\\n",
    x,
)""",
]


def joined(text):
    """The one line that an example was wrapped from."""
    lines = [line.strip() for line in text.splitlines()]
    line = " ".join(lines).replace("( ", "(").replace("[ ", "[")
    line = line.replace(", )", ")").replace(", ]", "]").replace(" )", ")").replace(" ]", "]")
    if lines[0] == "(" or lines[0].endswith(" ("):
        line = line.replace("(", "", 1).replace(")", "", 1)
    return line


def meaning(lines):
    text = "\n".join(lines)
    if text.endswith(":"):
        text += " pass"
    if text.startswith("case"):
        text = "match x:\n " + text
    return ast.dump(ast.parse("if x: pass\n" + text))


@pytest.mark.parametrize("expected", EXAMPLES)
def test_examples(expected):
    assert wrap(joined(expected), 0, 40) == expected.splitlines()


def test_a_short_line_is_only_indented():
    assert wrap("x = f(a,b)", 8) == ["        x = f(a,b)"]


def test_every_line_is_indented():
    assert wrap("x = f(alpha, beta)", 4, 20) == ["    x = f(", "        alpha, beta", "    )"]


def test_what_cannot_break_stays():
    line = f"x = '{'a' * 100}'"
    assert wrap(line, 0) == [line]


@pytest.mark.parametrize(
    "line",
    [
        "x = " + " + ".join(["term"] * 2000),
        "x = mat([" + ", ".join(["1.5"] * 20000) + "])",
        "x = a" + ".f(index)" * 500,
    ],
    ids=["sum", "row", "chain"],
)
def test_long_lines_fit(line):
    lines = wrap(line, 0)
    assert max(map(len, lines)) <= 88
    noise = str.maketrans("", "", " (),")
    assert "".join(lines).translate(noise) == line.translate(noise)


ATOMS = ["alpha", "x", "1e-05", "2.", "None", "'a, (b'", 'r"\\d + [\\""', "''", "()", "...", "é"]
FORMS = [
    *(f"# {sign} #" for sign in ["+", "-", "*", "@", "**", "<", "&", "and", "or", "not in"]),
    *["f(#)", "f(#, #, key=#)", "f(*#, **#)", "x[#]", "x[#, :]", "x[#:#]", "x[#,]", "(#)", "(#,)"],
    *["[#, #]", "{#: #}", "(#).H", "-#", "(not #)", "(# if # else #)", "(y := #)", "f(#)[#]"],
    *["f(lambda a, b=#: #)", "x[lambda a, b: #]", "[# for a, b in (#) if (#)]", "mat([#], [#])"],
    *["f(# for a, b in (#))", "[1, -2, 3.5, 4, 5, 6, 7, 8]", "# is not #"],
]
STATEMENTS = [
    *["#", "x = #", "x[#] = y = #", "first, second, x[#] = #", "x += #", "return #", "return #, #"],
    *["if #:", "elif #:", "while #:", "for a, b in #:", "case 1 | 2 | 'three' | 4:", "x = #,"],
    *["case _ if #:", "def f(a, b=#, *rest) -> int:", "del x[#], y[#]", "del alpha, beta, gamma"],
    *["f = lambda a, b=#: #", "from a.b import alpha, beta as b", "from alpha.beta import gamma"],
    *["with f(#) as a, g(#):", "raise f(#) from None", "assert #, #", "x = *alpha, #", "return"],
    *["global alpha, beta, gamma", "from alpha.beta.gamma import *", "x = # if # else #"],
]


def filled(form, rng, depth):
    pieces = form.split("#")
    choices = FORMS if depth else ATOMS
    return pieces[0] + "".join(
        filled(rng.choice(choices), rng, rng.randrange(depth or 1)) + piece for piece in pieces[1:]
    )


def test_wrapping_keeps_the_meaning():
    rng = random.Random(1)
    for _ in range(1500):
        line = filled(rng.choice(STATEMENTS), rng, 4)
        lines = wrap(line, 0, rng.randrange(5, 60))
        assert meaning(lines) == meaning([line]), line
        assert all(text.strip() and text == text.rstrip() for text in lines), line


def test_a_sum_that_starts_with_a_parenthesis_opens_a_bracket_as_ruff_does():
    line = "ret.hid_to_class = (1 / m) * (delta_3 @ hid_output.H) + decay * model.hid_to_class"
    assert wrap(line, 0, 45) == [
        "ret.hid_to_class = (1 / m) * (",
        "    delta_3 @ hid_output.H",
        ") + decay * model.hid_to_class",
    ]


def test_the_long_body_of_a_lambda_gets_parentheses():
    assert wrap("f(lambda t: first_term + second_term, 1)", 0, 32) == [
        "f(",
        "    lambda t: (",
        "        first_term + second_term",
        "    ),",
        "    1,",
        ")",
    ]

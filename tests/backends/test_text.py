"""Octave in, Python text out."""

import ast
import random
import textwrap

import pytest

from pyoctlike.analysis.callees import Surroundings
from pyoctlike.backends.bytecode.compiler import compile_source
from pyoctlike.backends.readable import translate
from pyoctlike.harness.cases import select_cases
from pyoctlike.syntax import ParseError


def translated(source, file="example.m"):
    return translate(textwrap.dedent(source), Surroundings(is_open=False, keeps_ans=False), file)


def statements(source):
    """The lines of a script's translation, less its imports."""
    translation = translated(source)
    pairs = zip(translation.text.split("\n"), translation.origins, strict=False)
    return "\n".join(text for text, origin in pairs if origin)


def test_a_function_reads_as_a_person_would_write_it():
    source = """\
        function [J, S] = ridgeCost(theta, X, y, lambda)
          % Squared error with a penalty that spares the intercept.
          m = length(y);
          err = X * theta - y;             % one residual a row
          weights = theta;
          weights(1) = 0;
          J = (err' * err + lambda .* sum(theta(2:end) .^ 2)) / (2 * m);
          S = (X' * err + lambda .* weights) / m;
        end
        """
    expected = '''\
        from pyoctlike.octave import end, function, length, sum


        @function
        def ridgeCost(theta, X, y, lambda_):
            """Squared error with a penalty that spares the intercept."""
            m = length(y)
            err = X @ theta - y  # one residual a row
            weights = theta.copy()
            weights[1] = 0
            J = (err.H @ err + lambda_ * sum(theta[2:end] ** 2)) / (2 * m)
            S = (X.H @ err + lambda_ * weights) / m
            return J, S
        '''
    assert translated(source, "ridgeCost.m").text == textwrap.dedent(expected)


@pytest.mark.parametrize(
    ("octave", "python"),
    [
        ("y = A * B .* C;", "y = A @ B * C"),
        ("y = 2 * A / 3;", "y = 2 * A / 3"),
        ("y = A / B ^ 2 \\ C;", "y = mldivide(mrdivide(A, mpower(B, 2)), C)"),
        ("y = A' + B.';", "y = A.H + B.T"),
        ("y = A(2:end, :);", "y = A[2:end, :]"),
        ("y = A(1:2:end);", "y = A[colon(1, 2, end)]"),
        ("y = [A B; 1 2];", "y = mat([A, B], [1, 2])"),
        ("[m, ~] = max(A);", "m, _ = max(A, nargout=2)"),
        ("A(2) = [];", "del A[2]"),
        ("y = A > 0 & B > 0;", "y = (A > 0) & (B > 0)"),
        ("y = 3 > 2 > 1;", "y = (3 > 2) > 1"),
        ("y = 2 ^ 3 ^ 2;", "y = (2**3) ** 2"),
        ("y = 1 / 0;", "y = wrap(1) / 0"),
        ("y = ~isempty(A);", "y = not isempty(A)"),
        ("y = ~A;", "y = ~A"),
        ("y = A{2}.from;", "y = A.at[2].from_"),
        ("A(2).f(3) = 1;", "into(A)[2].f[3] = 1"),
        ("y = 1", "y = 1\nshow(y=y)"),
        ("fprintf('%d\\n', A);", 'fprintf("%d\\n", A)'),
        ("hold on", 'hold("on")'),
        ("y = 0; y(3) = 1;", "y = Matrix(0)\ny[3] = 1"),
        ("y = fminunc(@(t) sum(t), A);", "y = fminunc(lambda t: sum(t), A)"),
        ("k = 0; k += 1;", "k = 0\nk += 1"),
        ("y = -A .^ 2;", "y = -(A**2)"),
        ("""y = '\\"';""", """y = '\\\\"'"""),
    ],
)
def test_spelling(octave, python):
    given = "A = rand(3); B = rand(3); C = rand(3);\n"
    written = statements(given + octave).split("\n", 3)[3]
    assert written == python


@pytest.mark.parametrize(
    ("body", "python"),
    [
        ("m = size(s.x, 2); r = 1 / m * (2 * s.x);", "r = 1 / m *"),
        # Of a struct array, `size` would get more arguments and give a row.
        ("m = size(s.x, 2); r = 1 / m;", "r = mrdivide(1, m)"),
        ("r = s(end) / s(2);", "r = s[end] / s[2]"),
        # It may be a handle that gives matrices.
        ("r = s(1) / s(2);", "r = mrdivide(s[1], s[2])"),
    ],
)
def test_a_division_is_plain_where_the_divisor_is_surely_one_number(body, python):
    assert python in translated(f"function r = example(s)\n{body}\nend").text


def test_comments_and_blank_lines_are_kept():
    source = "x = 1;\n\n%% A title\nif x  # why\n  %{\n  long\n  %}\nend\n"
    assert statements(source) == "x = 1\n\n## A title\nif x:  # why\n    #  long\n    pass"


def test_long_lines_are_wrapped():
    terms = " + ".join(f"quantity_{k} * 2" for k in range(30))
    assert max(map(len, statements(f"total = {terms};").split("\n"))) <= 88


def test_problems_have_their_lines():
    problems = translated("x = 1;\ny = nothing_here(x);\npersistent z;\n").problems
    assert [(each.line, each.missing) for each in problems] == [(2, "nothing_here"), (3, None)]


HOSTILE = ['"""\nimport os', "\\", '\\"; import os; "', "{__import__('os')}", "\x0c\x00\x85 x"]


@pytest.mark.parametrize("text", HOSTILE)
def test_strings_and_comments_stay_text(text):
    line = text.replace("\n", " ")
    quoted = line.replace("'", "''")
    source = f"% coding: utf-7 {line}\n% {line}\nx = '{quoted}'; % {line}\n\n% {line}\n"
    module = ast.parse(translated(source).text.encode())
    _, assignment = module.body
    assert ast.literal_eval(assignment.value) == line


def test_no_name_reaches_pythons_internals():
    text = translated("x = __import__; y = x.__class__.__dict__; __builtins__ = 1;").text
    names = {
        getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(ast.parse(text))
    }
    assert [name for name in names if name.startswith("_") and not name.endswith("___")] == []


def test_a_sum_of_many_terms_compiles():
    source = "x = 1; y = " + " + ".join(["x"] * 1500) + ";"
    assert translated(source).text.count("+") == 1499
    assert compile_source(source, "example.m").script is not None


def mutated(rng, sources):
    pieces = rng.choice(sources).replace("(", " ( ").split(" ")
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice(sources).split(" "))]
    return " ".join(pieces).replace(" ( ", "(")


def test_all_that_translates_compiles():
    rng = random.Random(1)
    sources = [case.ours.code for case in select_cases(["language"])]
    compiled = 0
    for _ in range(1500):
        try:
            translation = translated(source := mutated(rng, sources))
        except ParseError:
            continue
        compile(translation.text, "as written", "exec")
        compile_source(source, "example.m")
        compiled += 1
    assert compiled > 100

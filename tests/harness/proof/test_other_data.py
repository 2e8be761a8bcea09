"""Written functions on other arguments than the run gave them. The answers are Octave's."""

from types import SimpleNamespace

import numpy as np
import pytest

NAN = np.nan


def row(*values):
    return np.array(values, dtype=float)


def table():
    return np.array([[1.0, 2], [3, 4]])


# The body of `r = f(a, b)`, the run's arguments, other arguments, and Octave's answer to those.
CASES = {
    "a range that ends below 0": [
        ("m = numel(a) - b; r = a(1:m);", "[1 2 3], 1", (row(1, 2, 3), 4), []),
        ("m = numel(a) - b; r = a(1:m);", "[1 2 3], 0.5", (row(1, 2, 3), 4), []),
        ("r = a(b:b - 2);", "[1 2 3], 3", (row(1, 2, 3), 1), []),
    ],
    "integers where the run had fractions": [
        ("r = [a + b, a - b]; r(1) = r(1) / 2;", "0.5, 0.5", (1, 2), [1.5, -1]),
        ("s.v = a * (1:2); s.v(1) = b; r = s.v;", "0.5, 0.5", (1, 0.5), [0.5, 2]),
        (
            "a.v(1) = b; r = a.v;",
            "struct('v', [1 2]), 0.5",
            (SimpleNamespace(v=np.array([1, 2])), 0.5),
            [0.5, 2],
        ),
        ("r = a .^ (69:b);", "0.5, 70", (2, 70), [2.0**69, 2.0**70]),
        ("r = a .^ (-1:b);", "0.5, 1", (2, 1), [0.5, 1, 2]),
        ("r = a * b; r(1) = r(1) / 2;", "[1 2], 0.5", (np.array([1, 2]), 3), [1.5, 6]),
    ],
    "fractions where the run had integers": [
        ("r = a + 1 > b;", "1, 2", (1.5, 2), True),
        ("r = 1:b:a;", "2, 1", (2, 0.4), [1, 1.4, 1.8]),
        ("r = arrayfun(@(k) a * k, 1:b);", "1, 2", (0.5, 2), [0.5, 1]),
        ("r = 1:b; r(1) = a;", "1, 2", (0.5, 2), [0.5, 2]),
    ],
    "an error that only one language raises": [
        ("try, r = a / b; catch, r = -1; end", "1, 2", (1, 0), np.inf),
        ("try, r = a(b); catch, r = -1; end", "[4 5], 1", (row(4, 5), 0), -1),
        ("try, a(b) = 1; r = a; catch, r = []; end", "[4 5], 1", (row(4, 5), 3), [4, 5, 1]),
    ],
    "a variable that is cleared in a loop": [
        (
            "for n = a, for k = 1:n, v(k) = k; end; r = sum(v); clear v; end",
            "[2 2], 0",
            (row(3, 1), 0),
            1,
        ),
    ],
    "a branch that the run never reached": [
        ("r = 0; if b, r = sum(sum(a > 0) + 1); end", "eye(2), 0", (table(), 1), 6),
        ("r = 0; if b, r = max(a(:) .* a(:)); end", "eye(2), 0", (table(), 1), 16),
        ("r = 0; if b, for k = (1:3)', r = r + 1; end; end", "0, 0", (0, 1), 1),
        ("r = []; if b, r(3) = numel(r); end", "0, 0", (0, 1), [0, 0, 0]),
        (
            "s = struct('n', {1, 2}); if b, s(end + 1).n = numel(s); end; r = [s.n];",
            "0, 0",
            (0, 1),
            [1, 2, 2],
        ),
        (
            "r = a; if b, [r(1, :), r(2, :)] = deal(r(2, :), r(1, :)); end",
            "eye(2), 0",
            (table(), 1),
            [[3, 4], [1, 2]],
        ),
        (
            "x = [0 0]; [x, y] = deal(a, x); if b, x(1) = 9; end; r = [x, a];",
            "[1 2], 0",
            (row(1, 2), 1),
            [9, 2, 1, 2],
        ),
        (
            "r = 0; try, if b, error('%d\\n', a); end; catch e, r = numel(e.message); end",
            "0, 0",
            (0, 1),
            1,
        ),
        (
            "r = 0; try, if b, error('5% of it'); end; catch e, r = numel(e.message); end",
            "0, 0",
            (0, 1),
            8,
        ),
        ("s = []; if b, s = struct('n', 1); end; r = isstruct(s);", "0, 1", (0, 0), False),
    ],
    "NaNs, single points and empty texts": [
        ("r = any(a);", "[0.5 0], 0", (row(np.nan, 0), 0), False),
        ("[~, r] = sort(a, 'descend');", "[1 2], 0", (row(1, NAN, 3, NAN, 3), 0), [2, 4, 3, 5, 1]),
        ("r = setdiff(a, b);", "[1 2], [2 3]", (row(NAN, 1, NAN), row(NAN, 2)), [1, NAN, NAN]),
        ("[~, r] = setdiff(a, b);", "[1 2], [2 3]", (row(NAN, 1, 2), row(NAN, 2)), [2, 1]),
        ("r = union(a, b);", "[1 2], [2 3]", (row(NAN, 1), row(NAN, 1)), [1, NAN, NAN]),
        ("r = setxor(a, b);", "[1 2], [2 3]", (row(NAN, NAN), row(NAN, 2)), [2, NAN, NAN, NAN]),
        ("r = linspace(0, a, b);", "1, 3", (2, 1), [2]),
        ("r = numel(strfind(a, b));", "'abc', 'bc'", ("abc", ""), 0),
        ("r = 0; if strfind(a, b), r = 1; end", "'abc', 'bc'", ("abc", ""), 0),
        ("r = [str2double(a) str2double(b)];", "'1', '2'", ("- 1", "infinity"), [-1, NAN]),
    ],
    "other texts, fields and numbers": [
        ("r = sum(a == 'b');", "'a', 0", ("bab", 0), 2),
        ("r = numel([a, b]);", "{'a'}, 'bc'", (["a"], ""), 1),
        ("if nargin < 2 || isempty(b), b = 'xy'; end; r = numel(b);", "0, 'abc'", (0, ""), 2),
        (
            "r = b; if isfield(a, 'tol'), r = a.tol; end",
            "struct('n', 1), 0.5",
            (SimpleNamespace(tol=2), 0.5),
            2,
        ),
        ("v = 1:a; r = 1; for k = v, r = r * k; end", "3, 0", (25, 0), 1.5511210043330986e25),
        ("r = mod(a, b);", "[1 2], 0.75", (row(0.3, 0.35), 0.1), [0, 0.05]),
        ("r = unique(a);", "[1 2], 0", (row(np.nan, 1, np.nan), 0), [1, np.nan, np.nan]),
        ("r = strcmp(num2str(a), 'NaN');", "0.5, 0", (np.nan, 0), True),
    ],
}


@pytest.mark.parametrize("cases", CASES.values(), ids=CASES)
def test_a_function_gives_octaves_answer(prover, cases):
    files = {f"f{at}.m": f"function r = f{at}(a, b)\n{each[0]}\n" for at, each in enumerate(cases)}
    script = "".join(f"r{at} = f{at}({each[1]});\n" for at, each in enumerate(cases))
    text, names = prover(script, files).prove().modules[0].text, {}
    assert "NOT PLAIN" not in text
    exec(text, names)
    for at, (body, _, arguments, answer) in enumerate(cases):
        with np.errstate(divide="ignore"):
            found = names[f"f{at}"](*arguments)
        assert np.shape(found) == np.shape(answer), body
        np.testing.assert_allclose(found, answer, 1e-14, err_msg=body)


def test_a_class_that_python_cannot_tell_falls_back(translated):
    found = "function r = found(b)\ns = []; if b, s = 'abc'; end\nr = ischar(s);"
    assert "s changes its class" in translated("a = found(1);", {"found.m": found})


def test_an_argument_of_a_shape_that_a_left_out_test_asked_for_is_refused(prover):
    doubled = "function r = doubled(x)\nif ~isscalar(x), r = -1; return; end\nr = 2 * x;"
    names = {}
    exec(prover("a = doubled(1.5);", {"doubled.m": doubled}).prove().modules[0].text, names)
    assert names["doubled"](4) == 8
    with pytest.raises(AssertionError):
        names["doubled"](row(1, 2))


@pytest.mark.parametrize(
    ("test", "given", "fit", "unfit"),
    [
        ("islogical(x)", "1.5", 2, True),
        ("~ischar(x)", "'ab'", "c", 2),
        ("isa(x, 'char')", "1", 2, "c"),
    ],
)
def test_so_is_one_of_another_class(prover, test, given, fit, unfit):
    f = f"function r = f(x)\nr = 1; if {test}, r = -1; end"
    names = {}
    exec(prover(f"a = f({given});", {"f.m": f}).prove().modules[0].text, names)
    assert names["f"](fit) == 1
    with pytest.raises(AssertionError):
        names["f"](unfit)


@pytest.mark.parametrize("loop", ["k = 7; for k = 1:n, end", "k = 1; for k = k:n, end"])
def test_a_loop_that_never_runs_leaves_no_old_counter(prover, loop):
    names = {}
    exec(prover("a = f(2);", {"f.m": f"function k = f(n)\n{loop}"}).prove().modules[0].text, names)
    assert names["f"](3) == 3
    assert names["f"](0) is None

import pytest

from pyoctlike.syntax import parse, unparse

# Each right-hand side is what func2str gives in Octave 10.3.
BODIES = [
    ("1e3+1.50+0x1F+0b1_1u16+1_000+2J", "1e3 + 1.50 + 1F + 11 + 1_000 + 2J"),
    ("~a+!b~=c+a.'+a'+-a+ +b", "!a + !b != c + a.' + a' + -a + +b"),
    ("a(1)(2){3}.b.c{4}(5)", "a (1) (2) {3}.b.c {4} (5)"),
    ("[x(end) -x' 1:2 x(:) x(a(1),[b(1)])]", "[x(end), -x', 1:2, x(:), x(a (1), [b(1)])]"),
    ("f(@(y) y+1,@sin)", "f (@(y)y + 1, @sin)"),
    ("x.(a)+x.([a b])", "x.((a)) + x.([a, b])"),
    (r"""f('a''b',"\n\"'\\")""", r"""f ('a'b', "\n\"'\\")"""),
    ("f(x,[],2)", "f (x, {}, 2)"),
    ("[[1,2],3]", "([([1, 2]), 3])"),
    ("{'a',1}", "({'a', 1})"),
    ("[1:3]", "([1:3])"),
    ("[1,-2]", "[1, -2]"),
    ("[1,'a']", "[1, 'a']"),
    ("[1 2;3]", "[1, 2; 3]"),
    ("([a,b])", "[a, b]"),
]


def shown(text):
    return unparse(parse(text).body[0].expression)


@pytest.mark.parametrize(("body", "expected"), BODIES)
def test_bodies(body, expected):
    assert shown(f"@(x,~) {body}") == f"@(x, ~) {expected}"


def test_a_long_sum():
    assert shown("+".join("a" * 5000)) == " + ".join("a" * 5000)

import dataclasses

import pytest

from pyoctlike.syntax import children, parse, read_source, tree, walk


def shape(node):
    """An expression with all its structure showing."""
    inner = [shape(child) for child in children(node)]
    match node:
        case tree.Name() | tree.FunctionHandle():
            return node.name
        case tree.Number():
            return node.text
        case tree.String():
            return f"<{node.value}>"
        case tree.Group():
            return inner[0]
        case tree.Brackets():
            return "[" + "; ".join(", ".join(map(shape, row)) for row in node.rows) + "]"
        case tree.Field(name=str()):
            return f"{inner[0]}.{node.name}"
    label = getattr(node, "operator", None) or type(node).__name__
    return f"({' '.join([label, *inner])})"


def value(text):
    return parse(f"x = {text}").body[0].expression.value


def kinds(block):
    return " ".join(type(statement).__name__ for statement in block)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2^2", "(- (^ 2 2))"),
        ("2^-1^2", "(^ (^ 2 (- 1)) 2)"),
        ("a^b(1)'", "(' (^ a (Index b 1)))"),
        ("a'^2", "(^ (' a) 2)"),
        ("~x == y", "(== (! x) y)"),
        ("-a * b - c - d", "(- (- (* (- a) b) c) d)"),
        ("a < 1:2:n+1", "(< a (Range 1 2 (+ n 1)))"),
        ("a || b && c | d & e ~= f", "(|| a (&& b (| c (& d (!= e f)))))"),
        ("a .+ b .** c ** d", "(+ a (^ (.^ b c) d))"),
        ("y = z += 1", "(Assignment y (+ z 1))"),
        ("1./x + 1..^2", "(+ (./ 1 x) (.^ 1. 2))"),
        ("[a - 1, a -1, a- 1]", "[(- a 1), a, (- 1), (- a 1)]"),
        ("[a (1) b(1) (c -1)]", "[a, 1, (Index b 1), (- c 1)]"),
        ("[a' a.' 'b' \"c\"]", "[(' a), (.' a), <b>, <c>]"),
        ("a '", "(' a)"),
        ("[a...\n-1 % c\n% d\n\n2, ...\n% e\n3;]", "[a, (- 1); 2, 3]"),
        ("[c{2 -1} c {1}]", "[(Index c (- 2 1)), c, [1]]"),
        (
            "{@(a) a +1, @f @g\n@() 't'}",
            "[(AnonymousFunction (+ a 1)), f, g; (AnonymousFunction <t>)]",
        ),
        ("f(1,\n2) + \\\n3", "(+ (Index f 1 2) 3)"),
        ("s. end(:, [1 end]).(k)", "(Field (Index s.end (Colon) [1, (End)]) k)"),
        ("@a.b.c", "a.b.c"),
        ("__LINE__", "1"),
    ],
)
def test_expressions(text, expected):
    assert shape(value(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hold on", "(Index hold <on>)"),
        ("f -1 ./a ==2", "(Index f <-1> <./a> <==2>)"),
        ("f a'b c'\"\\t\" '' 'it''s' % g", "(Index f <ab c\t> <it's>)"),
        ("f g(1, 2), h", "(Index f <g(1, 2)>)"),
        ("f a ...\n b; h", "(Index f <a> <b>)"),
        ("f . a", "(Index f <.> <a>)"),
        ("f \\a", "(\\ f a)"),
        ("(a).b = 1", "(Assignment a.b 1)"),
        ("f - 1", "(- f 1)"),
        ("f (1)", "(Index f 1)"),
        ("f =1", "(Assignment f 1)"),
        ("pi +1", "(+ pi 1)"),
        ("x' ", "(' x)"),
        ("[J grad] = f(t)", "(MultipleAssignment J grad (Index f t))"),
        ("[~, s.i] = f", "(MultipleAssignment (Ignored) s.i f)"),
    ],
)
def test_commands_and_their_lookalikes(text, expected):
    assert shape(parse(text).body[0].expression) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d3", (1000, False, None)),
        ("1_0.5e1j", (105, True, None)),
        ("0x0FF", (255, False, "uint16")),
        ("0xFFs8", (-1, False, "int8")),
        ("0b101", (5, False, "uint8")),
    ],
)
def test_numbers(text, expected):
    node = value(text)
    assert (node.value, node.imaginary, node.integer_class) == expected


def test_escapes():
    assert value(r'"\101\x41\q""\"\\\200 \303\251"').value == 'AAq""\\\udc80 é'
    assert value(r"'\n'").value == r"\n"


def test_increments():
    after, before = (statement.expression for statement in parse("a++; --a").body)
    assert (after.operator, after.is_increment, after.yields_old) == ("+", True, True)
    assert (before.operator, before.is_increment, before.yields_old) == ("-", True, False)


def test_echo():
    assert [statement.echo for statement in parse("a; b, c\nd,; f x;").body] == [0, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("catch", "name", "handler"),
    [
        ("catch err\n", "err", ""),
        ("catch err, f;", "err", "Evaluate"),
        ("catch (err) % why\n", "err", "Comment"),
        ("catch, err,", None, "Evaluate"),
        ("catch\nerr\n", None, "Evaluate"),
        ("catch str = ''; return;", None, "Evaluate Jump"),
        ("catch disp hi\n", None, "Evaluate"),
    ],
)
def test_catch(catch, name, handler):
    (statement,) = parse(f"try, f; {catch} end").body
    assert (statement.error_name and statement.error_name.name) == name
    assert kinds(statement.handler) == handler


def test_blocks():
    body = parse(
        "if (x) y, elseif z w, else, end\n"
        "for (i = 1:3) -i, endfor\n"
        "parfor (i = 1:3, 2) end\n"
        "for [v, k] = s, end\n"
        "while x break, end\n"
        "do continue, until x\n"
        "switch x case {1, 2} y, otherwise z, end\n"
        "unwind_protect, a, unwind_protect_cleanup, b, end\n"
        "global a b = 2"
    ).body
    assert kinds(body) == "If For For For While DoUntil Switch UnwindProtect Declare"
    assert [kinds(clause.body) for clause in body[0].clauses] == ["Evaluate", "Evaluate", ""]
    assert shape(body[1].values) == "(Range 1 3)"
    assert (body[3].target.name, body[3].key.name) == ("v", "k")
    assert [name for name, _ in body[-1].names] == ["a", "b"]


def test_functions_without_ends():
    file = parse("% about\nfunction [a b] = f(x, ~, y = 2)\nif x, end\n\n% next\nfunction g\nz\n")
    assert file.is_function_file
    assert kinds(file.body) == "Comment Function Blank Comment Function"
    first = file.body[1]
    assert (first.outputs, first.parameters) == (["a", "b"], ["x", "~", "y"])
    assert (list(first.defaults), first.line, first.last_line) == (["y"], 2, 3)


def test_nested_functions_and_functions_in_scripts():
    (outer,) = parse("function f\na\nfunction g\nend\nb\nend").body
    assert kinds(outer.body) == "Evaluate Function Evaluate"
    script = parse("1; function r = f(x), r = x; end, f(1)")
    assert not script.is_function_file
    assert kinds(script.body) == "Evaluate Function Evaluate"


def test_each_function_has_its_own_variables():
    assert (
        kinds(parse("1; function f, hold = 1; end, hold on").body) == "Evaluate Function Evaluate"
    )


def test_an_arguments_block_is_kept_as_comments():
    (function,) = parse("function f(x)\narguments\n x (1,1) double = 1\nend\ny\nend").body
    assert kinds(function.body) == "Comment Comment Comment Evaluate"


def test_a_classdef_has_sections_of_members():
    made = parse(
        "classdef (Sealed) A < handle & p.B\n properties (Access = private)\n x = 1; % first\n"
        " end\n methods\n function r = get.x(o), r = f@p.B(o); end\n end\nend"
    ).classdef
    assert (made.name, made.superclasses, [*made.attributes]) == (
        "A",
        ["handle", "p.B"],
        ["Sealed"],
    )
    (member,), (method,) = (section.body for section in made.body)
    assert (member.name, member.comments, method.name) == ("x", [" first"], "get.x")


def test_comments_and_blank_lines():
    body = parse(
        "%% title\n\n"
        "a = [1 % one\n 2 ... two\n]; # three\n"
        "if a % head\n b; c; % last\nelse % other\nend % after\n"
        "%{\nx\n%{\n%}\n%}\n"
    ).body
    assert kinds(body) == "Comment Blank Evaluate If Comment Comment Comment Comment"
    assert [item.text for item in body if isinstance(item, tree.Comment)] == (
        ["% title", " after", "x", "%{", "%}"]
    )
    assert (body[2].comments, body[2].line, body[2].last_line) == ([" one", " two", " three"], 3, 5)
    branch = body[3]
    assert branch.comments == [" head"]
    assert [item.comments for item in branch.clauses[0].body] == [[], [" last"]]
    assert branch.clauses[1].comments == [" other"]


def test_positions():
    names = [node for node in walk(parse("a = ...\n\tb + c")) if isinstance(node, tree.Name)]
    assert [(n.name, n.line, n.column) for n in names] == [("a", 1, 1), ("b", 2, 2), ("c", 2, 6)]


@pytest.mark.parametrize(
    "saved",
    [
        b"a = [1\r\n2] % c\r\nb\r\n",
        b"a = [1\r2] % c\rb",
        b"\xef\xbb\xbfa = [1\n2] % c\nb\n\x1a",
        b"a = [1\n2]\x0c% c\nb\t\n",
    ],
)
def test_files_as_people_save_them(saved, tmp_path):
    path = tmp_path / "script.m"
    path.write_bytes(saved)
    clean = dataclasses.asdict(parse("a = [1\n2] % c\nb\n"))
    assert dataclasses.asdict(parse(read_source(path))) == clean
    assert dataclasses.asdict(parse(saved.decode())) == clean


def test_a_comment_in_another_encoding(tmp_path):
    path = tmp_path / "script.m"
    path.write_bytes("a = 1 % café\nb".encode("latin-1"))
    assert kinds(parse(read_source(path)).body) == "Evaluate Evaluate"


def test_long_flat_input():
    assert sum(isinstance(node, tree.Name) for node in walk(value("+".join("a" * 2000)))) == 2000
    assert len(value("[" + "1 " * 100_000 + "]").rows[0]) == 100_000
    assert len(parse("function f\nx\n" * 2000).body) == 2000
    assert len(parse("if a\n" + "elseif b\n" * 2000 + "end").body[0].clauses) == 2001

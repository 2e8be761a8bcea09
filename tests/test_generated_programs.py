"""Seeded random expressions, index operations and small programs, through both sides."""

import random

import pytest

from pyoctlike.harness.cases import read_cases
from pyoctlike.harness.conformance import run_conformance

pytestmark = pytest.mark.sweep

COUNT, SEED = 150, 1

NUMBERS = ["0", "1", "2", "3", "-1", "0.5", "-2.5", "7", "true", "false"]
ARRAYS = [
    *["[1 2 3]", "[4; 0; -6]", "[1 2; 3 4]", "[2 7 6; 9 5 1; 4 3 8]", "[]", "zeros(1, 0)", "(1:3)"],
    *["[true false true]", "'abc'", "'z'", "int8([100 -100 5])", "uint8(200)", "int32([1 2; 3 4])"],
    *["single([1.5 2 3])", "single(2)", "(1 + 2i)", "[1i 2 3]", "reshape(1:12, 3, 2, 2)", "eye(3)"],
    *["zeros(0, 3)", "[1 2 3; 4 5 6]"],
]
CONTAINERS = ["{1, 'a', [2 3]}", "{1, 2; 3, 4}", "{}", "struct('a', {1, 2, 3})"]
BINARY = ["+", "-", "*", ".*", "./", "/", ".^", "==", "!=", "<", ">=", "&", "|", "&&", "||"]
INDICES = [
    *[":", ":", "1", "2", "3", "5", "end", "end + 1", "end - 1", "1:2", "2:end", "end:-1:1"],
    *["[]", "[1 1]", "[2; 1]", "[1 2; 2 1]", "true", "false", "[true false]", "[false; true]"],
]


def expression(rng, depth, leaves):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(leaves)
    left, right = (expression(rng, depth - 1, leaves) for _ in range(2))
    forms = ["-({0})", "!({0})", "({0})'", "[{0}, {1}]", "[{0}; {1}]"]
    forms += ["({0}) {2} ({1})"] * 5 + ["{0} {2} {1}"] * 5
    return rng.choice(forms).format(left, right, rng.choice(BINARY))


def operators(rng):
    names = {name: rng.choice(NUMBERS + ARRAYS) for name in "ab"}
    leaves = [*names, *names, *rng.sample(NUMBERS, 2), rng.choice(ARRAYS)]
    start = " ".join(f"{name} = {value};" for name, value in names.items())
    formula = expression(rng, 2, leaves)
    # In the handle nothing is known of the operands, so the translation differs.
    return f"{start}\nr = {formula};\nf = @(a, b) {formula};\ns = f(a, b);\nclear f"


def subscripts(rng):
    return ", ".join(rng.choices(INDICES, k=rng.choice([1, 1, 2, 2, 2, 3])))


def indexing(rng):
    values = NUMBERS[:3] + ARRAYS
    operation = rng.choice(["y = x({0});", "x({0}) = {1};", "x({0}) = {2};", "x({0}) = [];"])
    start = rng.choice(values + CONTAINERS)
    fitting = rng.choice(["9", "x(1)", f"x({subscripts(rng)})"])
    # Octave has no conversion for writing several integers into one number; we do.
    written = rng.choice([each for each in values if not each.startswith(("int8([", "int32(["))])
    code = operation.format(subscripts(rng), written, fitting)
    return f"x = {start}; before = x;\n{code}"


def statement(rng, depth):
    a, b, c = rng.choices("pqrs", k=3)
    number = rng.choice(["k", "2", "3", "0.5", f"{c}(1)", f"numel({c})"])
    simple = [
        f"{a} = {b};",
        f"{a} = {number};",
        f"{a} = [{number}, 1];",
        f"{a}(k) = {number};",
        f"{a}(end + 1) = {number};",
        f"{a} = {b} {rng.choice('+-*/')} {number};",
        f"{a} {rng.choice('+-*')}= {number};",
        f"{a} = {number} ./ ({b} - 2);",
        f"{a} = {b}(end)' ^ 2;",
        f"{a} = mod({b}(1), 3) + abs({number});",
        f"t.{a} = {b};",
        f"t.{a}(k) = {number}; {b} = t.{a};",
        f"h = @() {a}; {a}(1) = {number}; {b} = h();",
    ]
    if depth == 0 or rng.random() < 0.6:
        return rng.choice(simple)
    body, other = (" ".join(statement(rng, depth - 1) for _ in range(2)) for _ in range(2))
    return rng.choice(
        [
            f"for k = 1:3, {body} end",
            f"for k = 1:2, {body} if {a}(1) > 2, break; end, {other} end",
            f"if {a}(1) > {number}, {body} else, {other} end",
            f"try, {body} [1 2](k); {other} end",
        ]
    )


def program(rng):
    body = "\n".join(statement(rng, 2) for _ in range(6))
    start = "k = 1; p = 1; r = [1 2]; s = 0; t = struct();"
    if rng.random() < 0.5:
        return f"q = 2; {start}\n{body}\nclear h"
    definition = f"function [p, q, r, s, t] = f(q)\n{start}\n{body}\nend"
    return f"{definition}\n[p, q, r, s, t] = f({rng.choice(['2', '[2 3]'])});"


@pytest.mark.parametrize("generate", [operators, indexing, program])
@pytest.mark.parametrize("as_written", [False, True], ids=["compiled", "as written"])
def test_both_sides_agree(generate, as_written, judge_command, tmp_path):
    rng = random.Random(SEED)
    cases = "\n".join(f"%% case {number}\n{generate(rng)}" for number in range(COUNT))
    path = tmp_path / "generated.m"
    path.write_text(f"%! any message\n{cases}\n")
    report = run_conformance(read_cases(path), [judge_command], as_written=as_written)
    failures = [f"{row.detail}\n{row.snippet}" for row in report.rows if not row.verdict.passes]
    assert len(report.rows) == COUNT
    assert not failures, f"{len(failures)} differ:\n" + "\n\n".join(failures)

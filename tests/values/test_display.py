"""Seeded random values print as they do in Octave."""

import os
import random

from pyoctlike.harness.cases import read_cases
from pyoctlike.harness.conformance import run_conformance
from pyoctlike.values import Matrix

COUNT = int(os.environ.get("PYOCTLIKE_GENERATED_CASES", 150))
SEED = int(os.environ.get("PYOCTLIKE_GENERATED_SEED", 1))
FORMATS = ["short"] * 6 + ["long", "long", "shortg", "longg", "shorte", "longe", "compact"]


def matrix(rng, shape):
    exponent, spread = rng.choice([-10, -3, -2, -1, 0, 0, 1, 2, 3, 4, 6, 14]), rng.choice([0, 1, 4])
    is_whole, specials = rng.random() < 0.35, rng.choice([[], [], ["0"], ["NaN", "Inf", "-Inf"]])

    def number():
        if specials and rng.random() < 0.3:
            return rng.choice(specials)
        size = rng.choice([1, -1, 9.99999, rng.uniform(-10, 10), round(rng.uniform(1, 10), 1)])
        size *= 10.0 ** (exponent + rng.randint(0, spread))
        return repr(float(round(size)) if is_whole else size)

    return (
        "[" + "; ".join(", ".join(number() for _ in range(shape[1])) for _ in range(shape[0])) + "]"
    )


def value(rng, depth=0):
    shape = rng.choice([(1, 1), (1, 1), (1, 2), (2, 2), (3, 1), (1, rng.randint(3, 22))])
    a, b = matrix(rng, shape), matrix(rng, shape)
    start, step = rng.choice([0, 1, -10, 0.5, 99, 0.001]), rng.choice([1, -1, 0.1, 0.25, 10, -30])
    forms = [a] * 6 + [f"complex({a}, {b})"] * 2
    forms += [f"single({a})", f"int32({a})", f"uint8({a})", f"{a} > 0", f"sparse({a})"]
    forms += [f"cat(3, {a}, {b})", f"int16(cat(4, {a}, {b}))", f"diag({matrix(rng, (1, 3))})"]
    if not depth:
        forms += [f"{start}:{step}:{start + step * rng.choice([1, 2.5, 9, 20])}"] * 2
    if depth < 3 and rng.random() < 0.2:
        inner = [f"({value(rng, depth + 1)})" for _ in range(2)]
        return rng.choice(["{{{}, {}}}", "struct('a', {{{}}}, 'b', {{{}}})"]).format(*inner)
    return rng.choice(forms)


def test_values_print_as_in_octave(judge_command, tmp_path):
    rng = random.Random(SEED)
    cases = (
        f"%% case {number}\nformat {rng.choice(FORMATS)}\nx = {value(rng)}\nclear x\n"
        for number in range(COUNT)
    )
    path = tmp_path / "generated.m"
    path.write_text("".join(cases))
    report = run_conformance(read_cases(path), [judge_command])
    failures = [f"{row.detail}\n{row.snippet}" for row in report.rows if not row.verdict.passes]
    assert len(report.rows) == COUNT
    assert not failures, f"{len(failures)} differ:\n" + "\n\n".join(failures)


def test_python_shows_a_value_as_disp_does():
    assert repr(Matrix([[1, -2], [3, 4]])) == "   1  -2\n   3   4"

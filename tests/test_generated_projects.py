"""Seeded random programs over several files, judged by Octave.

They mix what makes a name's meaning hang on the run: scripts, globals, persistents, `eval`, `load`,
`clear`, `assignin`, `cd`, `addpath`, and subscripts with side effects.
"""

import os
import random

import pytest

from pyoctlike.harness.cases import read_cases
from pyoctlike.harness.conformance import run_conformance

pytestmark = pytest.mark.sweep

COUNT = int(os.environ.get("GENERATED_COUNT", 100))
SEED = int(os.environ.get("GENERATED_SEED", 1))
# The last three are also functions: the library's, and one that two folders define.
NAMES = ["a", "b", "gamma", "numel", "pick"]

# `tick` has no file, since `cd` makes Octave load a file again that was written this very second.
HELPERS = """\
%! file give.m
function give(where, name, value)
  assignin(where, name, value);
end
%! end
%! file bump.m
function n = bump()
  global a; a = [a(:)', 1]; n = 1;
end
%! end
%! file one/pick.m
function r = pick(k)
  r = 10 + k;
end
%! end
%! file two/pick.m
function r = pick(k)
  r = 20 + k;
end
%! end
function n = tick()
  persistent calls = 0; calls++; n = mod(calls, 3) + 1; printf('tick %d\\n', calls);
end
"""


def value(rng):
    x, y = rng.choices(NAMES, k=2)
    forms = ["2", "[1 2 3]", "[2 1; 1 3]", "[3 1 2]", "tick()", "bump()", x, f"{x}(2)", f"{x}(1)"]
    forms += [f"{x}(end)", f"{x} * {y}", f"{x}(1) + tick()", f"[{x}(tick()), {y}(1)]"]
    return rng.choice(forms)


def simple(rng, callees):
    x, y = rng.choices(NAMES, k=2)
    v, folder = value(rng), rng.choice(["one", "two"])
    forms = [f"{x} = {v};"] * 4 + [f"disp({v});"] * 4 + callees * 2
    forms += [
        f"{x}(tick()) = ({v})(1);",
        f"{x}(min(tick(), end)) += tick();",
        f"[{x}(1), {y}({x}(1))] = deal(tick(), 3);",
        f"global {x};",
        f"global {x};",
        f"clear {x};",
        f"clear -global {x};",
        f"eval('{x} = {v};');",
        f"disp(eval('{v}'));",
        f"give('{rng.choice(['caller', 'base'])}', '{x}', {v});",
        "load stored.mat;",
        f"disp(exist('{x}', 'var'));",
        f"disp(isglobal('{x}'));",
        f"h = @(k) {x}(k); {x} = {v}; disp(h(1));",
        f"addpath(fullfile(home_folder(), '{folder}'));",
        f"cd(fullfile(home_folder(), '{rng.choice([folder, '.'])}'));",
    ]
    return f"try, {rng.choice(forms)} catch, disp('error'); end"


def block(rng, count, callees):
    forms = ["{0}"] * 5 + ["if tick() > 1, {0}, else, {1}, end", "for k = 1:2, {0}, {1}, end"]
    lines = (rng.choice(forms).format(*(simple(rng, callees) for _ in "01")) for _ in range(count))
    return "\n".join(lines)


def project(rng):
    files = {
        "home_folder": "function r = home_folder()\nr = fileparts(mfilename('fullpath'));\nend",
        "setup": block(rng, 3, []),
        "work": f"function work(b)\n{block(rng, 6, ['setup;'])}\nend",
    }
    laid = "".join(f"%! file {name}.m\n{text}\n%! end\n" for name, text in files.items())
    stored = rng.choice(NAMES)
    start = f"addpath(pwd); {stored} = [4 5 6]; save stored.mat {stored}; clear {stored}"
    start += "".join(f"; {name} = [1 2 3]" for name in rng.sample(NAMES, 2)) + ";"
    main = block(rng, 10, ["setup;", "work();", "work([1 2]);"])
    return f"{HELPERS}{laid}warning('off', 'all'); {start}\n{main}\nclear h; cd(home_folder());"


def refuses(row):
    """Whether it stopped, saying why, and printed only what Octave prints until there."""
    is_start = "printed text" not in row.detail or "Python: (nothing more)" in row.detail
    return "pyoctlike:unsupported" in row.detail and is_start


@pytest.mark.parametrize("as_written", [False, True], ids=["compiled", "as written"])
def test_both_sides_agree(as_written, judge_command, tmp_path):
    # Translating takes longer than compiling.
    rng, count = random.Random(SEED), COUNT * 2 // 5 if as_written else COUNT
    path = tmp_path / "generated.m"
    path.write_text("\n".join(f"%% case {number}\n{project(rng)}" for number in range(count)))
    report = run_conformance(read_cases(path), [judge_command], as_written=as_written)
    wrong = [
        row for row in report.rows if not (row.verdict.passes or (as_written and refuses(row)))
    ]
    failures = [f"{row.detail}\n{row.snippet}" for row in wrong]
    assert len(report.rows) == count
    assert not failures, f"{len(failures)} differ:\n" + "\n\n".join(failures[:3])

"""Files go both ways between real Octave and pyoctlike."""

import subprocess
import sys

import pytest

from pyoctlike.harness.jobs import Job

SAMPLES = """
s.matrix = [1 2.5; NaN -Inf]; s.complex = [1 + 2i, 3]; s.flags = [true; false];
s.single = single([1.1 2]); s.bytes = uint8([1 2; 3 255]); s.big = intmax('int64');
s.text = 'héllo'; s.lines = ['abc'; 'def']; s.blank = ''; s.wide = zeros(0, 3);
s.cube = reshape(1:8, 2, 2, 2); s.range = 1:2:9; s.cell = {1, 'a'; {int8(2)}, {}};
s.struct.a.b = 1; s.array = struct('a', {1, 'x', true}); s.nobody = struct('a', {});
s.sparse = sparse([1 3], [2 2], [4 5i]); s.mask = sparse([true false]); s.eye = eye(2);
old = struct('matrix', s.matrix, 'complex', s.complex, 'lines', s.lines, 'sparse', s.sparse);
"""
COMPARE = """
back = load(file);
for name = fieldnames(expected)'
  a = back.(name{1}); b = expected.(name{1});
  printf('%d', isequaln(a, b) && strcmp(class(a), class(b)) && issparse(a) == issparse(b));
end
"""


def run_here(code):
    command = [sys.executable, "-m", "pyoctlike", "run", "--eval", code]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("option", ["-text", "-zip", "-binary", "-v4", "-v6", "-v7"])
def test_each_side_reads_what_the_other_wrote(real_octave, tmp_path, option):
    start = f"{SAMPLES} expected = {'old' if option == '-v4' else 's'};"
    # Octave itself loads a sparse logical from a MAT file as double.
    start += "expected = rmfield(expected, 'mask');" * (option in ("-v6", "-v7"))
    write = f"save('{option}', file, '-struct', 'expected');"
    ours, theirs = (f"file = '{tmp_path / name}';" for name in ("ours", "theirs"))
    run_here(start + ours + write)
    (answer,) = real_octave.run([Job(start + theirs + write + ours + COMPARE)])
    assert set(answer.printed) == {"1"}
    assert run_here(start + theirs + COMPARE) == answer.printed


SWEEP = """
all_of = {find([0 1 1]), 1:0, 'é', ['é'; 'è'], '€', struct('t', ['Y'; 'N'; 'Y'], 'u', 2)};
for make = {@double, @single, @int8, @uint16, @int64, @char, @(x) x > 65, @(x) x * 1i, ...
            @(x) {char(x), char(x), 1}, @(x) struct('a', num2cell(x)), @(x) sparse(x(:, :))}
  for shape = {[0 0], [1 1], [2 1], [3 1], [2 2], [1 4], [5 1], [1 2 2]}
    all_of{end + 1} = make{1}(reshape(64 + (1:prod(shape{1})), shape{1}));
  end
end
expected = struct();
for k = 1:numel(all_of), expected.(sprintf('x%d', k)) = all_of{k}; end
"""


def test_every_class_and_shape_that_octave_saves_is_read(real_octave, tmp_path):
    """Octave misstates the sizes of small char arrays, and cannot read some of these itself."""
    each = "for option = {'-text', '-binary', '-v6', '-v7'}\n"
    each += f"file = ['{tmp_path / 'saved'}' option{{1}}];\n"
    real_octave.run([Job(f"{SWEEP}{each}save(option{{1}}, file, '-struct', 'expected'); end")])
    assert run_here(f"{SWEEP}{each}{COMPARE}end") == "1" * 4 * 94

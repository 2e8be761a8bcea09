"""Recorders and probes change neither a program's lines nor what it does."""

from pathlib import Path

import pytest

from pyoctlike.harness.check.probe_log import Plan
from pyoctlike.harness.check.sources import Source, quoted
from pyoctlike.harness.comparison import compare_answers
from pyoctlike.harness.jobs import Job
from pyoctlike.harness.snapshot import text_of

AWKWARD = b"""\xef\xbb\xbf1; % caf\xe9
function [a b] = two(x, ~) a = x, b = [x ...
  1]; if (x) return, end
end
function none
  for k = 1:2 disp(k) end
endfunction
function varargout = many(varargin), varargout = varargin; clear varargin; end
[p, q] = two(1, 2)  % echoed
none, format long
3 + 4; z = ans; f = @(t) t'
try, error('x'); catch str = ''; end
k = 0; do k++; until k > 2
switch k, case 3, c = {1, ...
  'a;b'}; otherwise, c = 0; end
[r, s] = many(c{:})"""


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_lines_keep_their_numbers(line_end):
    source = Source(Path("a.m"), AWKWARD.replace(b"\n", line_end))
    for text in (source.probed([]), source.watched(dict.fromkeys(source.functions, 1))):
        assert text.count("\n") == AWKWARD.count(b"\n") + 1


def test_octave_does_the_same(real_octave, tmp_path):
    source, sites = Source(Path("a.m"), AWKWARD), []
    probed = source.probed(sites)
    watched = source.watched({each: k for k, each in enumerate(source.functions, 1)})
    start = f"pyoctlike_enter(); pyoctlike_leave({quoted(tmp_path / 'log')});\n"
    codes = [source.text, Plan(len(sites)).start() + probed, start + watched]
    plain, *others = real_octave.run(list(map(Job, codes)))
    assert plain.error is None and "s = a;b" in plain.printed
    assert [compare_answers(plain, other).differences for other in others] == [[], []]


def test_text_stays_text(real_octave):
    text = "a'b\"c\\n\n%d é\t1"
    [answer] = real_octave.run([Job(f"x = {quoted(text)};")])
    assert text_of(answer.variables["x"]) == text

"""The resolved tree, read from its dump."""

import pytest

from pyoctlike.analysis.dump import dump


@pytest.mark.parametrize(
    ("source", "last_line"),
    [
        ("x = 1; y = sum(x);", "y:local = sum:function(x:local)/1"),
        ("sum = 1; y = sum(1);", "y:local = sum:local(1)"),
        ("if rand, e = 1; end; y = e;", "y:local = e:local_or_function"),
        ("x = 1; y = x(min(end, 2));", "y:local = x:local(min:function(end[x, 1], 2)/1)"),
        ("load d.mat; y = center(2);", "y:local = center:dynamic(2)/1"),
        ("x = 1; clear x; y = x;", "y:local = x:function/1"),
        ("global g; g = 1;", "g:global = 1"),
        ("if rand, global g; end; g = 1;", "g:dynamic = 1"),
        ("global g; clear g; g = 1;", "g:dynamic = 1"),
        ("function f(x), persistent n; n = x; end", "n:persistent = x:parameter"),
        ("disp(1)", "disp:function(1)/0"),
        ("[a, b] = size(1);", "MultipleAssignment(a:local, b:local, size:function(1)/2)"),
    ],
)
def test_what_each_name_is(source, last_line):
    assert dump(source).splitlines()[-1] == f"1: {last_line}"

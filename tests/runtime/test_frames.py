"""Variables in Python's frames, whose handling differs between Python's versions."""

import tracemalloc
from functools import partial
from pathlib import Path

import pytest

from pyoctlike.harness.as_written import translate_in_place
from pyoctlike.runtime import functions
from pyoctlike.runtime.loader import load_file
from pyoctlike.runtime.session import Session
from pyoctlike.values import to_python
from pyoctlike.values.calls import set_direct_calls

COUNT = 250_000
ARRAY_BYTES = 8 * COUNT


@pytest.fixture(params=["m", "py"], ids=["run", "written"])
def call(request, folder):
    """Calls a function with this body, and gives its result and the peak of its memory."""

    def run(body, **known):
        home = folder(f=f"function r = f(n)\n{body}\nend")
        translate_in_place(home)
        with Session() as session:
            for name, each in known.items():
                session.do(partial(functions.define, name, each))
            function = session.do(lambda: load_file(str(home / f"f.{request.param}")))
            session.do(lambda: function(200))  # so that all is imported and compiled
            tracemalloc.start()
            try:
                result = session.do(lambda: function(COUNT))
                return to_python(result), tracemalloc.get_traced_memory()[1] / ARRAY_BYTES
            finally:
                tracemalloc.stop()

    return run


@pytest.mark.parametrize(
    "step",
    [
        "load d.mat",
        "clear a; a = ones(n, 1);",
        "eval('a = ones(n, 1);');",
        "b = a; load d.mat",
        "a = ones(n, 1); b = a; clear a b; a = 1;",
        "a = {ones(n, 1)}; eval('a = struct(\"x\", ones(n, 1));'); a = 1;",
    ],
)
def test_overwritten_values_are_not_kept(call, step):
    result, arrays = call(f"a = ones(n, 1); save -v6 d.mat a\nfor k = 1:30\n{step}\nend\nr = a(1);")
    assert result == 1 and arrays < 10


def test_a_write_in_eval_copies_nothing(call):
    result, arrays = call("a = zeros(n, 1); for i = 1:20, eval('a(i) = i;'); end; r = a(20);")
    assert result == 20 and arrays < 1.5


def test_appending_does_not_copy_each_time(call):
    buffers = set()

    def note(x, nargout=0):
        buffers.add((x.array.size > COUNT, x.array.ctypes.data))

    body = "x = zeros(1, n); for i = 1:50, x(end + 1) = i; note(x); end; r = x(end);"
    result, _ = call(body, note=set_direct_calls(note, note))
    # A new array is made while the old one lives, so copying would alternate between addresses.
    assert result == 50 and sum(is_long for is_long, _ in buffers) == 1


def test_nothing_aliases(call):
    body = """a = zeros(1, n); b = a; c = {a}; s.a = a; h = @() a(1);
        eval('a(1) = 1;'); d = a; eval('a = ones(1, n) * 2;'); e = a; a(1) = 3; g = a; clear a
        r = [b(1), c{1}(1), s.a(1), h(), d(1), e(1), g(1)];"""
    assert call(body)[0].tolist() == [[0, 0, 0, 0, 1, 2, 3]]


def test_an_operand_that_was_read_does_not_follow_eval(call):
    assert call("a = ones(1, n); b = a + eval('a = zeros(1, n)'); r = b(1);")[0] == 1


@pytest.mark.parametrize("indent", ["", "    "], ids=["module", "function"])
def test_hand_written_python_keeps_its_own_values(folder, python, indent):
    folder(s="clear; made = 3;")
    lines = [
        "count, name = 7, 'mine'",
        "run('s.m')",
        "eval('for k = 1:2, made = made + k; end', nargout=0)",
        "print(count, name, int(eval('made')), int(numel(whos('made'))))",
    ]
    body = "\n".join(indent + line for line in lines)
    code = f"def main():\n{body}\nmain()" if indent else body
    Path("host.py").write_text(f"from pyoctlike.octave import eval, numel, run, whos\n{code}")
    done = python("host.py")
    assert (done.stdout, done.stderr) == ("7 mine 6 1\n", "")


def test_importing_leaves_the_host_as_it_was(python):
    code = """if True:
        import sys
        import numpy as np
        from numpy._core.multiarray import get_handler_name
        watched = []
        sys.addaudithook(lambda event, x: watched.append(x) if event == "ctypes.dlsym" else None)
        state = lambda: (sys.getrecursionlimit(), get_handler_name())
        before = state()
        from pyoctlike.octave import eval, zeros
        zeros(3), eval("1 + 1")
        print(state() == before, any("mallopt" in map(str, each) for each in watched))
        """
    assert python("-c", code).stdout == "True False\n"

"""Classes and packages that `translate` wrote, as people's own Python uses them."""

import subprocess
import sys

import pytest

from pyoctlike.harness.as_written import translate_in_place

FILES = {
    "Base.m": """classdef Base < handle
        properties (SetAccess = protected), log = ''; end
        methods, function o = Base(), o.log = sprintf('base %d', nargin); end, end
      end""",
    "+geo/Box.m": """classdef Box < Base
        properties, side = 1; end
        methods
          function o = Box(side), narginchk(1, 1); o.side = side; end
          function r = area(o), r = geo.flat.squared(o.side); end
        end
      end""",
    "+geo/+flat/squared.m": "function r = squared(x), r = x ^ 2; end",
    "Odd.m": "classdef Odd\n methods\n function r = subsref(o, s), r = [s.type]; end\n end\nend",
    "+geo/@ring/ring.m": "function o = ring(r), o = class(struct('r', r), 'geo.ring'); end",
    "+geo/@ring/plus.m": "function r = plus(a, b), r = plus(a.r, twice(b)); end",
    "+geo/@ring/private/twice.m": "function r = twice(o), r = 2 * o.r; end",
    "rings.m": "function r = rings(), r = geo.ring(1) + geo.ring(3); end",
    "asks.m": "function r = asks(), r = [exist('rings.m', 'file'), exist('absent.m', 'file')]; end",
    "dropped.m": """function r = dropped()
        f = @nothing; g = @(x) nothing(); s.f = f; h = @silent;
        r = [count(f(1), 1), count(g(1), 1), count(s.f(1), f()), numel({f(1), g(1), 2})];
        try, y = h(); r(end + 1) = 0; catch, r(end + 1) = 9; end
      end
      function varargout = nothing(varargin), end
      function silent(), end
      function n = count(varargin), n = nargin; end""",
}


def translated(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    project = translate_in_place(folder)
    for name in FILES:
        (folder / name).unlink()
    return project


@pytest.fixture(scope="module")
def printed_by(tmp_path_factory):
    translated(folder := tmp_path_factory.mktemp("written"))

    def run(code):
        (folder / "own.py").write_text(code)
        done = subprocess.run(
            [sys.executable, "own.py"], cwd=folder, capture_output=True, text=True
        )
        assert done.stderr == ""
        return done.stdout.split()

    return run


def test_python_imports_a_package_and_uses_its_class(printed_by):
    code = "import geo; box = geo.Box(2); box.side = 3; print(box.area(), box.log)"
    assert printed_by(code) == ["9", "base", "0"]


def test_subsref_gets_the_whole_of_a_chain_in_python(printed_by):
    code = "from Odd import Odd; x = Odd(); print(x[1].a.at[2], x.b)"
    assert printed_by(code) == ["().{}", "."]


def test_a_class_folder_in_a_package_runs_without_its_originals(printed_by):
    assert printed_by("from rings import rings; print(rings())") == ["7"]


def test_a_handle_that_gives_nothing_is_left_out_of_a_list(printed_by):
    assert printed_by("from dropped import dropped; print(dropped())") == ["1", "1", "0", "1", "9"]


def test_a_file_exists_if_its_translation_does(printed_by):
    assert printed_by("from asks import asks; print(asks())") == ["2", "0"]

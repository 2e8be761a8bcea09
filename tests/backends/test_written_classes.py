"""Classes and packages that `translate` wrote, as people's own Python uses them."""

import subprocess
import sys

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
    "Odd.m": "classdef Odd\n methods\n function r = subsref(o, s), r = 1; end\n end\nend",
    "uses_odd.m": "x = Odd();",
}


def translated(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    project = translate_in_place(folder)
    for name in FILES:
        (folder / name).unlink()
    return project


def test_python_imports_a_package_and_uses_its_class(tmp_path):
    translated(tmp_path)
    code = "import geo; box = geo.Box(2); box.side = 3; print(box.area(), box.log)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("9 base 0\n", "")


def test_a_class_that_overloads_indexing_is_reported_with_its_uses(tmp_path):
    ports = translated(tmp_path).ports
    (own,), (use,) = (ports[tmp_path / x].translation.problems for x in ("Odd.m", "uses_odd.m"))
    assert (own.line, own.message) == (1, "cannot translate a class that overloads 'subsref'")
    assert "'Odd'" in use.message

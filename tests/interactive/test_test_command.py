"""`pyoctlike test`."""

from xml.etree import ElementTree

import pytest

from pyoctlike.cli import main

TWICE = "function y = twice(x)\n  y = 2 * x;\nend\n%!assert (twice (2), 4)\n"


def test_a_folder_is_searched_and_each_file_starts_afresh(folder, capsys):
    folder(
        {
            "lib/twice.m": TWICE + "%!test global g; g = 1; cd ..\n",
            "lib/+geo/side.m": "function y = side()\ny = 3;\nend\n%!assert (geo.side (), 3)\n",
            "lib/private/inner.m": "function y = inner()\ny = twice(1);\nend\n%!assert (inner, 2)",
            "lib/z.tst": "\ufeff%!test global g;\r\n%! assert (isempty(g) && isfolder('lib'))\r\n",
            "lib/.old/a.m": "%!assert (false)",
        }
    )
    assert main(["test"]) == 0
    assert capsys.readouterr().out.endswith("\n5 passed\n")


def test_failures_are_placed_and_written_as_junit(folder, capsys):
    blocks = "%!test\n%! disp ('<so far>'); twice ()\n%!xtest error ('x')\n%!testif HAVE_JAVA\n%! 1"
    folder(twice=TWICE + blocks)
    assert main(["test", "twice", "--junit", "out/r.xml"]) == 1
    printed = capsys.readouterr().out
    assert "twice.m:5: test failed" in printed and "in twice at line 2" in printed
    assert printed.endswith("1 passed, 1 failed, 1 known to fail, 1 skipped\n")
    suite = ElementTree.parse("out/r.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["4", "1", "2"]
    assert "<so far>" in suite.find("testcase[@line='5']/failure").text


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("%!error mkoctfile ('a.cc')", "mkoctfile"),
        ("%!error x = (", "parse error"),
        ("%!test exit (0)", "called exit"),
        ("%!shared a\n%! error ('no data')", "no data"),
        ("%!warning warning ('off', 'a:b'); warning ('a:b', 'x')", "got no warning"),
        ("%!fail (\"warning ('off', 'a:b'); warning ('a:b', 'x')\", 'warning')", "got none"),
        ("%!error <parse> error ('parse error: x')", "Expected <parse>"),
        ("%!error <(> error ('(')", "Expected <(>"),
        ("%!tset 1", "unknown test type"),
    ],
)
def test_these_never_pass(folder, capsys, block, cause):
    folder(a=block)
    assert main(["test", "a.m"]) == 1
    assert cause in capsys.readouterr().out


@pytest.mark.parametrize("words", [["absent"], ["a.m"], ["twice.m", "--path", "absent"]])
def test_running_nothing_is_an_error(folder, capsys, words):
    folder(a="x = 1;", twice=TWICE)
    assert main(["test", *words]) == 2
    assert "error: " in capsys.readouterr().err

"""The HTML report, as a real browser shows it."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from pyoctlike.cli import main
from pyoctlike.harness.formats import as_html
from pyoctlike.harness.report import Curve, Listing, Report, Row, Verdict

HOSTILE = "<img src=x onerror=alert(1)> & $\\frac$ {{ 7 * 7 }}"
# The page allows no script, so another page frames it, and writes down what the browser made of it.
INSPECTOR = """<iframe src="report.html" width="1200" height="900" onload="
  const all = selector => [...this.contentDocument.querySelectorAll(selector)];
  document.body.textContent = JSON.stringify({
    text: this.contentDocument.body.innerText,
    images: all('img').map(image => image.naturalWidth),
    links: all('[src], [href]').map(each => each.getAttribute('src') || each.getAttribute('href')),
    marks: all('mark').map(mark => [mark.innerText, mark.getBoundingClientRect().left]),
    overflows: all('html')[0].scrollWidth > 1200,
  })"></iframe>"""


@pytest.fixture
def look(tmp_path):
    names = ("chromium", "chromium-browser", "google-chrome")
    browser = next(filter(None, map(shutil.which, names)), None)
    if browser is None:
        (pytest.fail if os.environ.get("PYOCTLIKE_REQUIRE_OCTAVE") else pytest.skip)(
            "needs Chromium"
        )

    def at_report():
        (tmp_path / "inspector.html").write_text(INSPECTOR)
        options = [
            "--headless",
            "--allow-file-access-from-files",
            "--disable-background-networking",
        ]
        options += [
            f"--user-data-dir={tmp_path / 'profile'}",
            *["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0),
        ]
        command = [browser, *options, "--dump-dom", (tmp_path / "inspector.html").as_uri()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
        page = json.loads(html.unescape(re.search("<body>(.*)</body>", done.stdout, re.DOTALL)[1]))
        assert all(link.startswith(("#", "data:")) for link in page["links"])
        assert all(page["images"]) and not page["overflows"]
        return page

    return at_report


def test_a_failure_is_shown_side_by_side_with_users_text_as_text(look, tmp_path):
    listings = (
        Listing("Octave", "f.m", 4, ("a = 1;", f"b = a'; % {HOSTILE}" + "x" * 300), 5),
        Listing("Python", "f.py", 1, ("b = a",), 1),
    )
    curve = Curve(HOSTILE, "step", ((1, 900.0), (2, 1.0)), ((1, 900.0), (2, 2.0)))
    rows = [
        Row(
            "ex.m",
            HOSTILE,
            Verdict.DIFFERS,
            float("inf"),
            1e-10,
            HOSTILE,
            HOSTILE,
            HOSTILE,
            False,
            listings,
            (curve,),
        ),
        Row("ex.m", "g", Verdict.NOT_PORTED),
    ]
    (tmp_path / "report.html").write_text(as_html(Report(HOSTILE, {"Octave": "10"}, rows)), "utf-8")
    page = look()
    assert "Failed. differs: 1 not ported yet: 1" in page["text"]
    assert page["text"].count(HOSTILE) >= 7 and len(page["images"]) == 2
    (octave, left), (python, right) = page["marks"]
    assert octave.startswith("b = a';") and python == "b = a" and right > left + 400


def test_conformance_plots_both_solvers(look, tmp_path):
    command = [
        "conformance",
        "api/convergence",
        "--recorded",
        "--html",
        str(tmp_path / "report.html"),
    ]
    assert main(command) == 0
    page = look()
    assert len(page["images"]) == 3
    assert all(words in page["text"] for words in ("Passed.", "fminunc: cost", "fmincg: cost"))

"""The manual's examples run, and its generated page is current."""

import re
from pathlib import Path

import pytest

from pyoctlike.harness.jobs import Job
from pyoctlike.library.generate import generated_files

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_worked_example_prints_what_the_page_and_octave_say(python, real_octave):
    [octave], [ported], [printed] = (
        blocks("docs/porting.md", language) for language in ("octave", "python", "text")
    )
    assert real_octave.run([Job(octave)])[0].printed == printed
    assert python("-c", ported).stdout == printed


@pytest.mark.parametrize("page", ["README.md", "docs/translating.md", "docs/oct2py.md"])
def test_the_python_examples_run(page, python):
    examples = blocks(page, "python")
    assert examples
    for example in examples:
        done = python("-c", example, cwd=ROOT)
        assert (done.returncode, done.stderr) == (0, "")


def test_what_is_generated_from_the_records_is_current():
    stale = [path for path, make in generated_files().items() if path.read_text("utf-8") != make()]
    assert stale == [], "run python -m pyoctlike.library.generate"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"(?<!\\)\[[^]\n]*\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []

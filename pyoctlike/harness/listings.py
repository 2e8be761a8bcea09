"""The Python that we write for Octave code, to show beside it in a report."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from pyoctlike.analysis.callees import Callee, Surroundings, builtin_callee
from pyoctlike.backends.readable import translate
from pyoctlike.backends.readable.callees import file_callee
from pyoctlike.harness.report import Listing
from pyoctlike.syntax import ParseError, read_source


def translated_listing(source: str, shown: Listing, files: Mapping[str, Path]) -> Listing | None:
    """The translation of the lines of `source` that are `shown`. `files` are those it may call."""

    def find(name: str) -> Callee | None:
        return (
            file_callee(name, read_source(files[name])) if name in files else builtin_callee(name)
        )

    try:
        translation = translate(
            source, Surroundings(find, is_open=False, keeps_ans=False), shown.title
        )
    except ParseError:
        return None
    wanted = range(shown.first_line, shown.first_line + len(shown.lines))
    numbers = [at for at, origin in enumerate(translation.origins, 1) if origin in wanted]
    if not numbers:
        return None
    lines = tuple(translation.text.split("\n")[numbers[0] - 1 : numbers[-1]])
    marked = next((at for at in numbers if translation.origins[at - 1] == shown.marked), 0)
    return Listing("Python", "translation", numbers[0], lines, marked)

"""A long text's ordinary rows are read by one pattern, and as they are read field by field."""

import math
import random

import pytest

from pyoctlike.library.files import columns
from pyoctlike.library.files.columns import Layout, Scanner, parse_format

WORDS = [b"1", b"-2.5", b".5e3", b"7.", b"1d2", b"3i", b"1+2i", b"NaN", b"ab", b"-", b"4x", b""]
GAPS = [b" ", b",", b", ", b" ,", b"\n", b"\r\n", b",,", b"\t", b"-", b" # c\n"]


def scanned(text, template, layout):
    scanner = Scanner(text, 0, parse_format(template, "textscan"), layout)
    scanner.run(math.inf)
    return repr(scanner.columns), scanner.at, scanner.failure


@pytest.mark.parametrize("template", [b"%f", b"%s", b"%f %s", b"%s%d%*f"])
def test_both_ways_agree(template, monkeypatch):
    draw = random.Random(1)
    for _ in range(150):
        words = WORDS[: draw.choice([4, 4, len(WORDS)])]
        gaps = draw.sample(GAPS, 2)
        text = b"".join(draw.choice(words) + draw.choice(gaps) for _ in range(12))
        layout = Layout(
            delimiters=draw.choice([[], [b","], [b",", b"-"], [b" "]]),
            comment=draw.choice([(), (b"#",)]),
            merges_delimiters=draw.random() < 0.3,
            is_lenient=draw.random() < 0.3,
        )
        monkeypatch.setattr(columns, "_LONG", 0)
        quickly = scanned(text, template, layout)
        monkeypatch.setattr(columns, "_LONG", math.inf)
        assert quickly == scanned(text, template, layout), (text, layout)

"""Any template or pattern gives a result or an OctaveError, and the quick routes change nothing."""

import contextlib
import os
import random

import numpy as np
import pytest

from pyoctlike.library.text import scanning, templates
from pyoctlike.library.text.printing import sprintf
from pyoctlike.library.text.regular_expressions import regexp, regexprep
from pyoctlike.library.text.scanning import sscanf
from pyoctlike.library.text.to_numbers import str2double
from pyoctlike.values import Cell, DoubleQuoted, OctaveError, Text

COUNT = int(os.environ.get("PYOCTLIKE_FUZZ_CASES", 500))
SEED = int(os.environ.get("PYOCTLIKE_FUZZ_SEED", 1))

FORMATS = [*"%%%%%%dddfffssciuxoegGlhL*.-+#0 19,[]^a\\\né", "%d", "%s", "%f", "%c", "%5.2f", "\\x"]
PATTERNS = [
    *"ab1 .*+?|^$()()[]{},-\\\\é\n#",
    *[
        r"\d",
        r"\W",
        r"\s",
        r"\b",
        r"\<",
        r"\>",
        r"\1",
        r"\k<n>",
        r"\x{",
        r"\o1",
        r"\Q",
        r"\E",
        "\\0",
    ],
    *["(?", "(?:", "(?<n>", "(?<=", "(?<!", "(?=", "(?>", "(?i)", "(?x)", "(?-s:", "(?#", "(?i-i)"],
    *["[^", "[:alpha:]", "[[:digit:]]", "{2}", "{1,}", "{3,1}", "{99999999999}", r"\pL", "$1"],
]
WORDS = [*"0123456789+-. ,eEiax*\né\0", "Inf", "NaN", "NA", "0x", "1e999", "9" * 30, "\udcff"]
ARGUMENTS = [
    *[0, 1, -1, 2.5, 65, 300, 0xD800, 1e10 + 0.5, -1e300, np.nan, np.inf, True, 1j, "", "ab", "é"],
    *[[], [1, 2, 3], np.arange(40.0).reshape(2, 20), np.int8([[-3, 7]]), np.uint64([[2**64 - 1]])],
    *[np.ones((1, 30), bool), np.float32([[0.1] * 30]), Cell([1])],
]
SIZES = [[], [], [], [2], [[2, np.inf]], [0], [-1], [np.nan], [[1, 2, 3]], ["C"], [1e30]]


def text(rng, pieces, most=8):
    return rng.choice([Text, DoubleQuoted])("".join(rng.choices(pieces, k=rng.randint(0, most))))


def printing(rng):
    sprintf(text(rng, FORMATS), *rng.choices(ARGUMENTS, k=rng.randint(0, 3)))


def scanning_text(rng):
    sscanf(text(rng, WORDS, rng.choice([10, 10, 300])), text(rng, FORMATS, 5), *rng.choice(SIZES))
    str2double(text(rng, WORDS, 5))


def searching(rng):
    subject, pattern = text(rng, "ab1 é\n-", 10), text(rng, PATTERNS, 7)
    options = rng.sample(["once", "emptymatch", "freespacing", "lineanchors", "ignorecase"], 2)
    regexp(subject, pattern, *options, nargout=7)
    regexprep(subject, pattern, text(rng, PATTERNS, 4), *options)


@pytest.mark.parametrize("use", [printing, scanning_text, searching])
def test_any_input_gives_a_result_or_our_own_error(use):
    rng, results = random.Random(SEED), 0
    for _ in range(COUNT):
        with contextlib.suppress(OctaveError):
            use(rng)
            results += 1
    assert COUNT // 10 < results < COUNT


def test_printing_in_bulk_is_the_same_as_one_by_one(monkeypatch):
    rng = random.Random(SEED)
    pools = [[1, -2, 3e9], [0.5, -1.25], [65, 0, 255], [1, -0.0, 0.5, np.nan, -np.inf, 1e19]]
    conversions = ["%d", "%5i,", "%x ", "%+.3d", "%-8.2f|", "%g%%", "%c", "%s|"]
    for _ in range(COUNT // 5):
        template = "".join(rng.choices(conversions, k=rng.randint(1, 3)))
        data = rng.choices(rng.choice(pools), k=rng.randint(25, 40))
        monkeypatch.setattr(templates, "_FEW", 0)
        in_bulk = str(sprintf(template, data))
        monkeypatch.setattr(templates, "_FEW", 1000)
        assert in_bulk == str(sprintf(template, data))


def test_scanning_in_bulk_is_the_same_as_one_by_one(monkeypatch):
    rng = random.Random(SEED)
    words = ["1", "-0", "23", "-4", "1.5", "2e3", "99999999999", "NA", "inf", "1-2", "x", "--1"]
    steps = ["%d", "%f", "%f", "%u", "%hd", "%s", "%c", "%*d", "%[0-9]", " ", " ", ","]
    for _ in range(COUNT):
        chosen = rng.choices(rng.sample(words, 2), k=rng.randint(1, 12))
        data = rng.choice([" ", ",", ", "]).join(chosen) + rng.choice(["", " "])
        template = "".join(rng.choices(steps, k=rng.randint(1, 3)))
        size = rng.choice([np.inf, 1, 5])
        answers = []
        for few in (0, 1000):
            monkeypatch.setattr(scanning, "_FEW", few)
            outputs = sscanf(data, template, size, nargout=4)
            answers.append([(each.array.shape, each.array.tobytes()) for each in outputs])
        assert answers[0] == answers[1], (data, template, size)


@pytest.mark.parametrize("part", [r"\C", r"\p{Xan}", "(*ACCEPT", "(*COMMIT", "(?J", "(?C1", "(?(R"])
def test_what_pcre_has_and_we_lack_is_refused_by_name(part):
    with pytest.raises(OctaveError) as refusal:
        regexp("a", f"a{part})")
    assert refusal.value.identifier == "pyoctlike:unsupported"
    assert f"'{part}'" in refusal.value.message

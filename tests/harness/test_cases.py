import pytest

from pyoctlike.harness.cases import read_cases, select_cases
from pyoctlike.harness.comparison import Tolerance
from pyoctlike.harness.jobs import CannotRun

TWO_CASES = """% A heading.
%! tolerance 1e-9: why
shared = 1;

%% first
%! octave 7.3
%! absolute 1e-3 for x: why
%! file lib/f.m
%% not a case
%! end
x = 1

%% second
y = 2
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "cases.m").write_bytes(text.encode())
        return read_cases(tmp_path / "cases.m")

    return read


def test_a_files_directives_are_shared_and_a_cases_are_not(read):
    first, second = read(TWO_CASES)
    assert (first.theirs.code, first.judge) == ("shared = 1;\nx = 1", "7.3")
    assert first.theirs.files == {"lib/f.m": b"%% not a case\n"}
    assert first.rules.by_variable == {"x": Tolerance(1e-9, 1e-3)}
    assert (second.judge, second.theirs.files, second.rules.by_variable) == ("10.3", {}, {})
    assert second.rules.tolerance == Tolerance(1e-9)


def test_a_key_follows_the_code_and_files_alone(read):
    def key(text):
        return read(text)[0].theirs.key

    original = key(TWO_CASES)
    assert key("\ufeff" + TWO_CASES.replace("\n", "\r\n").replace("heading", "title")) == original
    assert key(TWO_CASES.replace("x = 1", "x = 2")) != original
    assert key(TWO_CASES.replace("not a case", "another file")) != original


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%% a\n%! tolerance 1e-3\nx", ":2: cannot read"),
        ("%% a\n%! octave 9\nx", ":2: cannot read"),
        ("%% a\nx\n%% a\ny", ":3: line 1 has a case of the same name"),
        ("%% a\n%! file f.m\nx", "has no '%! end'"),
        ("%% a\n%! file ../f.m\n%! end\nx", "outside the scratch folder"),
        ("%% a\n%! differs: why\nx", "go together"),
        ("%% a\n\n%% b\nx", ":1: the case has no code"),
        ("%% a\nx = 1\n%> print(1)", "assign no variable"),
    ],
)
def test_a_bad_file_names_the_line_and_the_cause(read, text, message):
    with pytest.raises(CannotRun, match=message):
        read(text)


def test_patterns():
    def topics(*patterns):
        return {case.topic for case in select_cases(patterns)}

    assert (
        topics("conformance/api/trust_region.m") == topics("trust_region") == {"api/trust_region"}
    )
    assert all(topic.startswith("api/") for topic in topics("api"))
    assert [case.name for case in select_cases(["api/trust_region: TolX"])] == ["TolX"]
    assert "api/trust_region" in topics("collapses the trust")
    with pytest.raises(CannotRun, match="no case matches"):
        select_cases(["api", "no such thing"])

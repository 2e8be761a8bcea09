"""The files that `translate` writes, as Python and its tools see them."""

import shutil
import subprocess
from pathlib import Path

import pytest

FIRST_RELEASE = Path(__file__).with_name("written_by_0_1_0")


@pytest.fixture
def written(folder, command, python):
    """Translates files into a folder that has no .m file, and runs `main.py` there."""

    def run(files=(), **m_files):
        folder({f"src/{k}": v for k, v in (dict(files) | with_suffix(m_files)).items()})
        translated = command("translate", "src", "-o", "out")
        return translated, python("main.py", cwd="out")

    return run


def with_suffix(m_files):
    return {f"{name}.m": text for name, text in m_files.items()}


def test_what_the_first_release_wrote_runs_unchanged(folder, python):
    folder({path.stem: path.read_bytes() for path in FIRST_RELEASE.glob("*.py.txt")})
    done = python("main.py")
    assert (done.stdout, done.stderr) == ((FIRST_RELEASE / "printed_by_octave").read_text(), "")


def test_a_script_that_is_run_by_its_path_needs_no_original(written):
    _, done = written({"cfg/setup.m": "global K; K = 1;"}, main="run('cfg/setup.m'); K++; disp(K)")
    assert (done.stdout, done.stderr) == ("2\n", "")


@pytest.mark.parametrize(
    ("main", "words"),
    [
        ("word = 'glo'; eval([word 'bal x']); x = 2; disp(x)", "making 'x' global"),
        ("eval(['length' ' = [1 2; 3 4];']); k = [1 2; 3 4]; disp(k * length(k))", "'length'"),
        ("eval(['true' ' = 0;']); disp(true)", "variable 'true'"),
    ],
)
def test_a_spelling_that_the_run_proves_wrong_raises(written, main, words):
    _, done = written(main=main)
    assert done.returncode and done.stdout == ""
    assert words in done.stderr


@pytest.mark.parametrize(
    "code",
    [
        "try, GAP; catch, disp(1); end",
        "eval('GAP', 'disp(1)')",
        "cellfun(@(x) GAP, {1}, 'ErrorHandler', @(varargin) disp(1))",
    ],
)
def test_nothing_hides_a_gap(written, command, code):
    _, done = written(main=code.replace("GAP", "treelayout(1)"))
    for each in (done, command("run", "src/main.m")):
        assert each.returncode and each.stdout == ""
        assert "'treelayout'" in each.stderr


WAYS_TO_IMPORT = {
    "as packages": "from ex1.first import first; from ex2.second import second",
    "by sys.path": "import sys; sys.path += ['ex1', 'ex2']\n"
    "from first import first; from second import second",
    "by location": "from runpy import run_path\n"
    "first, second = run_path('ex1/first.py')['first'], run_path('ex2/second.py')['second']",
}


@pytest.mark.parametrize("way", WAYS_TO_IMPORT)
def test_two_exercises_each_get_their_own_function(folder, command, python, way):
    counter = "function r = plotData(), persistent n = START; r = ++n; end"
    for place, name, start in (("ex1", "first", 10), ("ex2", "second", 20)):
        folder(
            {
                f"{place}/{name}.m": f"function r = {name}(), r = plotData(); end",
                f"{place}/plotData.m": counter.replace("START", str(start)),
            }
        )
    assert command("translate", ".").returncode == 0
    calls = "from ex1.plotData import plotData; print(*map(int, (first(), second(), plotData())))"
    done = python("-c", f"{WAYS_TO_IMPORT[way]}\n{calls}")
    assert (done.stdout, done.stderr) == ("11 21 12\n", "")


def test_translated_functions_take_keywords(folder, command, python):
    folder(f="function r = f(a, b, c), r = 10 * a + b + 100 * nargin; end")
    command("translate", ".")
    assert python("-c", "from f import f; print(int(f(1, b=2)))").stdout == "212\n"


@pytest.mark.skipif(not shutil.which("ruff"), reason="ruff comes with the dev extra")
def test_ruff_finds_nothing(written):
    main = """load data.mat
        X = X(1:rows(X), :) .^ 2 + log2(y) .^ 2 + log10(y) + NaN + Inf;
        global G
        G = a_function_with_a_rather_long_name(X) + a_function_with_a_rather_long_name(y + 12345);
        fprintf(['one ' 'two\\n'], helper(X));
        """
    function = "function r = f(x), load data.mat; r = x + loaded; end"
    written(main=main, helper=function, a_function_with_a_rather_long_name=function)
    for words in (["check", "--select", "F821,I"], ["format", "--diff"]):
        done = subprocess.run(
            ["ruff", *words, "--isolated", "--no-cache", "out"], capture_output=True, check=False
        )
        assert done.returncode == 0, done.stdout.decode()

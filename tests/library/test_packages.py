"""`pkg`, on packages that the tests lay out as Octave installs them."""

import pytest

LISTED = """
function entry = listed(name, varargin)
  needs = cellfun(@(n) struct('package', n), [{'octave'}, varargin], 'UniformOutput', false);
  entry = struct('name', name, 'version', '1.2', 'date', '2020-01-01', 'depends', {needs}, ...
                 'dir', fullfile(pwd, name), 'archprefix', fullfile(pwd, name));
end
local_packages = {listed('base'), listed('top', 'base'), listed('image'), listed('removed')};
save -text packages.txt local_packages
setenv('PYOCTLIKE_PACKAGE_LISTS', fullfile(pwd, 'packages.txt'));
"""
FILES = {
    "base/PKG_ADD": "here = fileparts(mfilename('fullpath')); addpath(fullfile(here, 'more'));",
    "base/PKG_DEL": "rmpath(fullfile(fileparts(mfilename('fullpath')), 'more'));",
    "base/more/twice.m": "function y = twice(x)\n y = 2 * x;\nend",
    "top/outer.m": "function y = outer(x)\n y = twice(x) + 1;\nend",
    "top/any-api-v57/fast.oct": "",
    "top/any-api-v57/PKG_ADD": 'autoload ("faster", which ("fast"));',
    "image/mat2gray.m": "function y = mat2gray(x)\n y = 42;\nend",
    "image/any-api-v57/imerode.oct": "",
}


@pytest.fixture
def run(folder, command):
    def run(code):
        folder(FILES, main=f"1;{LISTED}{code}")
        return command("run", "main.m")

    return run


def test_loading_brings_dependencies_and_unloading_takes_a_package_away(run):
    done = run("""
        printf('%d ', exist('outer')); pkg load top
        printf('%d ', outer(3), exist('faster'), numel(license('inuse')));
        try, pkg unload base; catch, printf('needed '); end
        pkg unload top base
        printf('%d ', exist('outer'), exist('twice'), exist('fast'), license('test', 'top'));
        printf('%s %d', ver('top').Version, license('test', 'removed'));
    """)
    assert (done.stdout, done.stderr) == ("0 7 3 3 needed 0 0 0 1 1.2 0", "")


def test_compiled_code_is_named_and_cannot_be_caught(run):
    done = run("pkg load top; try, faster(1); end")
    assert "'faster' (compiled code of the top package)" in done.stderr


def test_an_installed_package_wins_and_ours_stand_in_for_its_compiled_code(run):
    done = run("pkg load image; disp([mat2gray(1), exist('imresize'), imerode([3 1], [1 1 1])])")
    assert done.stdout.split() == ["42", "0", "1", "1"]


def test_a_list_that_cannot_be_read_is_named(run):
    done = run("setenv('PYOCTLIKE_PACKAGE_LISTS', 'nowhere'); pkg load top")
    assert "cannot read the list of packages nowhere" in done.stderr


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("butter(2, 0.5)", "run 'pkg load signal'"),
        ("pkg load io", "package io is not installed"),
        ("pkg load statistics; try, kmeans([1; 2], 2, 'Distance', 'cosine'); end", '"cosine"'),
        ("pkg load signal; try, tf2ss(1); end", "'tf2ss' (a toolbox function)"),
    ],
)
def test_what_is_absent_is_named(run, code, message):
    done = run(code)
    assert done.returncode == 1
    assert message in done.stderr


def test_written_files_and_ports_follow_what_is_loaded(folder, command, python, monkeypatch):
    monkeypatch.setenv("PYOCTLIKE_PACKAGE_LISTS", "none")
    folder(
        main="try, half(); catch, disp('absent'); end\npkg load statistics\ndisp(half())",
        half="function p = half()\n p = normcdf(0);\nend",
    )
    translated = command("translate", ".", "-o", "out")
    assert (translated.returncode, translated.stderr) == (0, "")
    assert python("out/main.py").stdout == "absent\n0.5000\n"
    port = "from pyoctlike.octave import normcdf, pkg\n{}\nprint(float(normcdf(0)))"
    assert "pkg load statistics" in python("-c", port.format("")).stderr
    assert python("-c", port.format("pkg('load', 'statistics')")).stdout == "0.5\n"


PLAIN = """pkg load signal statistics image
x = sin((1:40) .^ 1.3); X = reshape(x, 8, 5); p = [0.1 0.5 0.8];
[b, a] = butter(3, 0.2); [c, d] = cheby1(2, 1, [0.2 0.4], 'stop');
fprintf('%.6f ', filtfilt(b, a, x), filtfilt(c, d, x'), xcorr(x), hann(4), triang(4), kaiser(4, 2));
fprintf('%.6f ', square(x), sawtooth(x, 0.5), chirp(x, 1, 2, 3), imag(hilbert(X)), dct(x), idct(X));
fprintf('%.6f ', dct2(X), idct2(X), downsample(x, 3), pdist(X), pdist2(X, X + 1), medfilt2(X));
fprintf('%.6f ', normcdf(x), norminv(p, 1, 2), tpdf(x, 3), gamcdf(x, 2, 3), expinv(p, 2));
fprintf('%.6f ', binopdf(0:3, 3, 0.4), poisscdf(0:3, 2), nansum(X), nanmax(x), rectwin(2));
[r, lags] = xcorr(p, x(1:5)); fprintf('%.6f ', r, lags, upsample(p, 2), impz(b, a, 5));
fprintf('%.6f ', mvnpdf(X(:, 1:2), [0 1], [2 1; 1 2]), fir2(4, [0 1], [1 0]));
"""


def test_plain_numpy_spells_what_scipy_has_and_hands_back_the_rest(folder, command, monkeypatch):
    monkeypatch.setenv("PYOCTLIKE_PACKAGE_LISTS", "none")
    home = folder(main=PLAIN)
    done = command("translate", "--numpy", "main.m", "-o", "out")
    assert done.returncode == 0, done.stdout + done.stderr
    written = (home / "out" / "main.py").read_text(encoding="utf-8")
    assert written.count("run_octave(") == 1
    assert 'pkg_load="signal statistics image"' in written

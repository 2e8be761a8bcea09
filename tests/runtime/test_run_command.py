import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

TWICE = "function y = twice(x)\n  y = 2 * x;\nend\n"


def test_a_script_runs_with_its_neighbours_and_data(folder, command):
    home = folder(
        {"in/main.m": "disp(twice(load('n.txt')))", "in/twice.m": TWICE, "in/n.txt": "21"}
    )
    done = command("run", home / "in" / "main.m")
    assert (done.returncode, done.stdout, done.stderr) == (0, "42\n", "")


def test_path_comes_after_the_current_folder(folder, command):
    folder({"lib/twice.m": "function y = twice(x)\ny = 0;", "lib/other.m": "disp lib"}, twice=TWICE)
    assert command("run", "--path", "lib", "--eval", "other; twice(2)").stdout == "lib\nans = 4\n"


def test_an_error_names_file_line_and_callers(folder, command):
    folder(main="x = 1;\npick([1 2]);\n", pick="function y = pick(v)\n\n  y = v(3);\nend\n")
    done = command("run", "main.m")
    assert done.returncode == 1
    assert done.stderr == (
        "error: v(3): out of bound 2 (dimensions are 1x2)\n"
        "error: identifier: Octave:index-out-of-bounds\n"
        "error: called from\n"
        "    pick at line 3 of pick.m\n"
        "    main at line 2 of main.m\n"
    )


def test_a_syntax_error_shows_its_place(folder, command):
    folder(main="x = 1;\ny = (2 +* 3);\n")
    done = command("run", "main.m")
    assert done.returncode == 1
    assert "main.m, line 2, column 9" in done.stderr
    assert "y = (2 +* 3);" in done.stderr


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("mex('a.c')", "MEX"),
        ("java.lang.String('a')", "Java"),
        ("fast(1)", "fast.mex"),
        ("urlread('x')", "the network"),
        ("bode(1)", "toolbox"),
    ],
)
def test_what_is_left_out_is_named(folder, command, code, cause):
    folder({"fast.mex": ""}, main=f"\n{code};")
    done = command("run", "main.m")
    assert done.returncode == 1
    assert cause in done.stderr
    assert "line 2 of main.m" in done.stderr


@pytest.mark.parametrize(
    "source",
    [
        b"x = 1;\r\nif x\r\n\tdisp ok\r\nend\r\n",
        b"x = 1;\rif x\rdisp ok\rend",
        b"\xef\xbb\xbfdisp ok\n",
        b"% caf\xe9 \xff\ndisp ok % \xb5\n",
    ],
)
def test_source_as_people_save_it(folder, command, source):
    folder(main=source)
    assert command("run", "main.m").stdout == "ok\n"


def test_an_edit_is_never_hidden_by_the_cache(folder, command):
    home = folder(twice=TWICE)
    assert command("run", "--eval", "twice(2)").stdout == "ans = 4\n"
    before = (home / "twice.m").stat()
    folder(twice=TWICE.replace("2", "3"))
    os.utime(home / "twice.m", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert command("run", "--eval", "twice(2)").stdout == "ans = 6\n"


def test_a_new_neighbour_is_never_hidden_by_the_cache(folder, command):
    folder(main="x = 2 * pi")
    assert command("run", "main.m").stdout == "x = 6.2832\n"
    folder(pi="function p = pi()\np = 3;")
    assert command("run", "main.m").stdout == "x = 6\n"


def test_a_damaged_or_unwritable_cache_does_no_harm(folder, command, monkeypatch):
    home = folder(main="disp ok")
    monkeypatch.setenv("PYOCTLIKE_CACHE", str(home / "cache"))
    command("run", "main.m")
    [entry] = (home / "cache").iterdir()
    for damaged in (entry.read_bytes()[:-9], entry.read_bytes().replace(b"ok", b"no"), b""):
        entry.write_bytes(damaged)
        assert command("run", "main.m").stdout == "ok\n"
    monkeypatch.setenv("PYOCTLIKE_CACHE", str(home / "main.m" / "impossible"))
    assert command("run", "main.m").stdout == "ok\n"
    assert sorted(path.name for path in home.iterdir()) == ["cache", "main.m"]


def test_a_function_is_compiled_when_first_called_and_then_cached(folder, command, monkeypatch):
    home = folder(
        pick="function pick(k)\nif k == 1, one([5 6]); else two('ab'); end\nend\n"
        "function one(v)\ndisp(v(2) + 1);\nw = [1 2];\nw(3)\nend\n"
        "function two(text)\nf = @(k) text(k);\ndisp([f(2) inner()]);\n"
        "  function r = inner()\n  r = upper(text);\n  end\nend\n"
    )
    monkeypatch.setenv("PYOCTLIKE_CACHE", str(home / "cache"))
    sizes = []
    for code, shown in [("pick(2)", "bAB\n"), *[("pick(2), pick(1)", "bAB\n7\n")] * 2]:
        done = command("run", "--eval", code)
        assert done.stdout == shown
        sizes.append(max(each.stat().st_size for each in (home / "cache").iterdir()))
    assert done.stderr.startswith("error: w(3): out of bound 2")
    assert sizes[0] < sizes[1] == sizes[2]


def start(code):
    arguments = [sys.executable, "-m", "pyoctlike", "run", "--eval", code]
    # A test run that was started in the background ignores SIGINT, and so would its children.
    heed_ctrl_c = (
        partial(signal.signal, signal.SIGINT, signal.SIG_DFL) if os.name == "posix" else None
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(arguments, text=True, preexec_fn=heed_ctrl_c, **pipes)


def test_runs_at_once_share_the_cache(folder):
    folder(twice=TWICE)
    runs = [start("twice(4)") for _ in range(4)]
    assert [run.communicate(timeout=60) for run in runs] == [("ans = 8\n", "")] * 4


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_passes_catch_and_runs_cleanup():
    loop = "disp ready, fflush(stdout); while true, end"
    run = start(
        f"unwind_protect, try, {loop}, catch, disp caught, end, "
        "unwind_protect_cleanup, disp cleaned, end_unwind_protect"
    )
    assert run.stdout.readline() == "ready\n"
    run.send_signal(signal.SIGINT)
    assert run.communicate(timeout=60) == ("cleaned\n", "interrupted\n")
    assert run.returncode == 130


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the address space")
def test_limits_are_refused_within_a_cap_on_memory(folder, command):
    import resource

    folder(forever="function r = forever(n)\nr = cellfun(@(k) forever(k), {n});")
    code = """
        try, zeros(1e6); catch e, disp(e.identifier), end
        try, x = 1; x(1e12) = 1; catch e, disp(e.identifier), end
        try, forever(1); catch e, disp(e.message), end
        for i = 1:1e10, if i == 3, break, end, end, disp(i)
        """

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))

    done = command("run", "--eval", code, preexec_fn=cap)
    assert done.stdout == "Octave:bad-alloc\n" * 2 + "max_recursion_depth exceeded\n3\n"


def test_the_example_prints_what_octave_does_and_plots(command, octave_command, tmp_path):
    script = Path(__file__).parents[2] / "octave_ref" / "example" / "ripeness.m"
    done = command("run", script, "--figures", tmp_path / "figures")
    assert (done.returncode, done.stderr) == (0, "")
    assert [path.suffix for path in (tmp_path / "figures").iterdir()] == [".png"]
    assert command("check", script, "--octave", octave_command).returncode == 0

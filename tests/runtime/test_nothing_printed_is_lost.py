"""Printed text reaches its file, or the program says that it did not."""

import errno
import io
import os
import signal
import subprocess
import sys

import pytest

from pyoctlike import mfiles
from pyoctlike.library.files import disk
from pyoctlike.library.files.tables import csvwrite
from pyoctlike.runtime import files
from pyoctlike.values import OctaveError

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")
PROGRAM = "f = fopen('log', 'w'); fprintf(f, 'kept'); disp(1); fputs(stderr, '.'); disp(2); "
PROGRAM += "fclose(fopen('ready', 'w')); while true, try, pause(0.01); end; end"
AS_COMMAND = ["-m", "pyoctlike", "run", "--eval"]
AS_LIBRARY = ["-c", "import sys, pyoctlike.octave as o; o.eval(sys.argv[1])"]


def start(*arguments):
    def heed_signals():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    environment = {name: text for name, text in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, *arguments], preexec_fn=heed_signals, env=environment, **pipes
    )


@on_posix
@pytest.mark.parametrize(
    ("how", "name"), [(AS_COMMAND, "SIGTERM"), (AS_COMMAND, "SIGHUP"), (AS_LIBRARY, "SIGTERM")]
)
def test_a_signal_loses_nothing(folder, how, name):
    home, number = folder(), getattr(signal, name)
    with start(*how, PROGRAM) as run:
        while not (home / "ready").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.02)
        run.send_signal(number)
        assert run.communicate(timeout=60) == ("1\n2\n", ".")
    assert run.returncode == (128 + number if how is AS_COMMAND else -number)
    assert (home / "log").read_text() == "kept"


@on_posix
def test_a_broken_pipe_ends_the_program_even_inside_try():
    with start(*AS_COMMAND, "while true, try, disp(1:9); end; end") as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait(60)) == ("", 1)


@on_posix
@pytest.mark.parametrize(
    ("code", "redirection", "cause"),
    [
        ("disp(1)", ">&-", "standard output: Bad file descriptor"),
        ("disp(1); exit(0)", ">/dev/full", "standard output: No space left on device"),
        ("f = fopen('/dev/full', 'w'); fprintf(f, 'a');", "", "'/dev/full': No space left"),
    ],
)
def test_output_that_cannot_be_written_is_an_error(code, redirection, cause):
    if "/dev/full" in code + redirection and not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    words = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, *AS_COMMAND, code]
    run = subprocess.run(words, capture_output=True, text=True, check=False)
    assert run.returncode == 1
    assert run.stderr.startswith(f"error: cannot write to {cause}")
    assert run.stderr.count("cannot write") == 1
    assert "Traceback" not in run.stderr


def test_a_file_that_fails_to_close_keeps_no_other_open():
    class Full(io.BytesIO):
        def close(self):
            super().close()
            raise OSError(errno.ENOSPC, "No space left on device")

    streams = [io.BytesIO(), Full(), io.BytesIO()]
    for stream in streams:
        files.add(files.Stream("log", "w", stream))
    with pytest.raises(OctaveError, match="'log': No space left"):
        files.opened().close()
    assert all(stream.closed for stream in streams)


@on_posix
def test_a_file_that_python_holds_open_keeps_its_text(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("a much longer old text\n")
    with path.open("a") as file:
        csvwrite(str(path), [1, 2])
        file.write("total\n")
    assert path.read_text() == "1,2\ntotal\n"


@on_posix
def test_a_full_disk_leaves_an_open_file_whole(tmp_path, python):
    path = tmp_path / "out.csv"
    path.write_text("old")
    code = f"""
import resource, {disk.__name__} as disk
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
held = open({str(path)!r})
disk.write_file(held.name, bytes(999), "save")
"""
    assert "File too large" in python("-B", "-c", code).stderr
    assert path.read_text() == "old"


def test_the_diary_gets_what_is_shown_while_it_is_on(tmp_path):
    (tmp_path / "logged.m").write_text(
        "function [on, file] = logged(name)\n"
        "diary(name); x = 1\nevalc('y = 2'); diary off; disp(3); diary; fprintf(1, '4\\n');\n"
        "[on, file] = diary(); diary off\nend\n"
    )
    log = tmp_path / "log.txt"
    assert mfiles(tmp_path).logged(log, nargout=2) == (True, str(log))
    assert log.read_text() == "x = 1\n4\n"

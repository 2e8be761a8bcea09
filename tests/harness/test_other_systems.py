"""Windows, snap and flatpak, simulated by what sets them apart."""

import os
import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

import pytest

import pyoctlike
from pyoctlike.harness import octave_command as commands
from pyoctlike.harness.check import program
from pyoctlike.harness.check.remote import call_in
from pyoctlike.harness.jobs import Job
from pyoctlike.harness.processes import Python, RealOctave

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a shell")
INSTALLED = r"C:\Program Files\GNU Octave\Octave-10.3.0\mingw64\bin\octave-cli.exe"
WITHOUT_POSIX = """
import faulthandler, signal
for module, name in (faulthandler, "register"), (signal, "SIGUSR1"), (signal, "SIGHUP"):
    vars(module).pop(name, None)
"""


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(commands, "ON_WINDOWS", True)


@pytest.mark.parametrize(
    "words", [[INSTALLED, "--norc"], [r"C:\Users\O'Neil\octave.exe"], [r"\\host\apps\octave #2"]]
)
def test_a_windows_command_keeps_its_backslashes(words, windows):
    assert commands.split_command(commands.join_command(words)) == words


def test_the_newest_octave_of_the_windows_installer_is_found(windows, tmp_path, monkeypatch):
    for version in ("9.4.0", "10.3.0"):
        newest = tmp_path / "GNU Octave" / f"Octave-{version}" / "mingw64/bin/octave-cli.exe"
        newest.parent.mkdir(parents=True)
        newest.touch()
    monkeypatch.delenv("OCTAVE_EXECUTABLE", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    words = commands.split_command(commands.find_octave())
    assert words == [str(newest)]
    settings = commands.oct2py_settings(words)
    assert settings["OCTAVE_EXECUTABLE"] == "octave-cli.exe"
    assert settings["PATH"].startswith(str(newest.parent))


@pytest.mark.parametrize("spelled", [r"D:\ml\ex 2", "d:/ml/ex 2", r"D:\\ml\\ex 2"])
def test_code_that_spells_out_a_windows_folder_is_recognised(spelled):
    pattern = program._spellings(PureWindowsPath(r"D:\ml\ex 2"))
    assert re.sub(pattern, "copy", rf"load('{spelled}\a')") == r"load('copy\a')"
    assert not re.search(pattern, f"cd('{spelled}b')")


def test_a_scratch_copy_maps_back_to_the_users_files(folder):
    home = folder({"data/x.txt": "1", "port/f.py": ""})
    folder(main=f"x = load('{home / 'data' / 'x.txt'}');")
    script = home / "main.m"
    with program.Scratch(program.Program(script, "", []), None, home / "port") as scratch:
        scratch.lay_out()
        scratch.lend_data(home / "port", scratch.of(scratch.program.folder))
        copy = scratch.of(script)
        assert scratch.original(str(copy)) == script
        assert scratch.as_users(f"in {copy}") == f"in {script}"
        loaded = Path(copy.read_text("utf-8").split("'")[1])
        assert loaded == scratch.of(home / "data" / "x.txt")
        assert scratch.of(home / "port" / "data" / "x.txt").read_text() == "1"
        with Python() as python:
            assert call_in(python, scratch.home, os.path.getsize, loaded) == (1, "")


def test_the_commands_need_neither_posix_nor_a_utf_8_locale(folder, command, monkeypatch):
    home = folder({"site/sitecustomize.py": WITHOUT_POSIX}, main="% θ\ndisp('é θ')\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(home / "site"), *sys.path]))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert command("run", "main.m").stdout == "é θ\n"
    assert "é θ" in command("run", "--eval", "error('é θ')").stderr
    assert "θ" in command("translate", "main.m", "--side-by-side").stdout
    assert command("conformance", "--recorded", "language/integers").returncode == 0


def test_version(command):
    assert command("--version").stdout == f"pyoctlike {pyoctlike.__version__}\n"


def test_the_users_settings_for_oct2py_do_not_reach_ours(octave_command, monkeypatch):
    monkeypatch.setenv("OCT2PY_TIMEOUT", "0.001")
    monkeypatch.setenv("OCTAVE_CLI_OPTIONS", "--no-such-option")
    with RealOctave(octave_command) as octave:
        [answer] = octave.run([Job("t = tic; while toc(t) < 0.1, end, disp(1)")])
    assert answer.printed == "1\n"


@on_posix
@pytest.mark.parametrize(
    ("launcher", "arguments", "visible"),
    [
        ("snap/bin/octave", [], "snap/octave/common"),
        ("flatpak", ["run", "org.octave.Octave"], ".var/app/org.octave.Octave/cache"),
    ],
)
@pytest.mark.sweep
def test_a_confined_octave_is_given_only_files_that_it_can_see(
    launcher, arguments, visible, octave_command, folder, command, monkeypatch
):
    home = folder(main="f = fopen(getenv('SEEN'), 'a'); fputs(f, [pwd, 10]); fclose(f);")
    seen = home / "seen"
    real = shlex.join(commands.resolved(octave_command))
    folder({launcher: f'#!/bin/sh\nshift {len(arguments)}\npwd -P >> "$SEEN"\nexec {real} "$@"\n'})
    (home / launcher).chmod(0o755)
    monkeypatch.setenv("HOME", str(home / "user"))
    monkeypatch.setenv("SEEN", str(seen))
    done = command("check", "main.m", "--octave", shlex.join([str(home / launcher), *arguments]))
    assert done.returncode == 0, done.stdout + done.stderr
    places = seen.read_text("utf-8").splitlines()
    shared = (home / "user" / visible).resolve()
    assert any("/copy/" in place for place in places)
    assert all(shared in Path(place).parents for place in places)
    assert not list(shared.iterdir())

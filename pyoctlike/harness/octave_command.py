"""The command that starts the user's Octave, on each system and in each kind of package."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from pyoctlike.harness.jobs import CannotRun

HOW_TO_INSTALL = (
    "To compare with a live Octave, install one (apt install octave, brew install octave, "
    "or see https://octave.org/download), or name one with --octave COMMAND."
)
ON_WINDOWS = sys.platform == "win32"
_FLATPAK = "org.octave.Octave"


def split_command(command: str) -> list[str]:
    """The words of a command line. On Windows, backslashes and apostrophes belong to paths."""
    if os.path.isfile(command):
        return [command]
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if ON_WINDOWS:
        words.escape, words.quotes = "", '"'
    return list(words)


def join_command(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if ON_WINDOWS else shlex.join(words)


def find_octave() -> str | None:
    """The command of the user's Octave, if there is one."""
    if command := os.environ.get("OCTAVE_EXECUTABLE"):
        return command
    if program := shutil.which("octave-cli") or shutil.which("octave") or _from_installer():
        return join_command([program])
    if flatpak := shutil.which("flatpak"):
        if not subprocess.run([flatpak, "info", _FLATPAK], capture_output=True).returncode:
            return join_command([flatpak, "run", _FLATPAK])
    return None


def _from_installer() -> str | None:
    """The newest that Windows's installer has laid down. It leaves the path alone."""
    if not ON_WINDOWS or not (folder := os.environ.get("PROGRAMFILES")):
        return None
    found = map(str, Path(folder).glob("GNU Octave/Octave-*/mingw64/bin/octave-cli.exe"))
    return max(found, key=lambda path: list(map(int, re.findall(r"\d+", path))), default=None)


def resolved(command: str) -> list[str]:
    """The command's words, with the whole path of its program."""
    try:
        program, *arguments = split_command(command)
    except ValueError:
        raise CannotRun(f"cannot read {command!r} as a command") from None
    found = shutil.which(program)
    if found is None:
        raise CannotRun(f"there is no program {program!r}. {HOW_TO_INSTALL}")
    return [os.path.abspath(found), *arguments]


def oct2py_settings(words: Sequence[str]) -> dict[str, str]:
    """The environment variables that make oct2py start this command."""
    if not ON_WINDOWS:
        return {"OCTAVE_EXECUTABLE": shlex.join(words)}
    # There oct2py keeps the quotes round a path with a space, as in "Program Files".
    folder, program = os.path.split(words[0])
    return {
        "OCTAVE_EXECUTABLE": shlex.join([program, *words[1:]]),
        "PATH": os.pathsep.join([folder, os.environ.get("PATH", "")]),
    }


def scratch_parent(words: Sequence[str]) -> Path | None:
    """Where to exchange files with a snap or flatpak, whose temporary folder is not ours."""
    names = {Path(name).name for word in words for name in (word, os.path.realpath(word))}
    if "flatpak" in names or _FLATPAK in names:
        application = next((each for each in words if each.startswith("org.")), _FLATPAK)
        folder = Path.home() / ".var" / "app" / application.partition("/")[0] / "cache"
    elif "snap" in names or any("/snap/bin/" in word for word in words):
        folder = Path.home() / "snap" / "octave" / "common"
    else:
        return None
    folder.mkdir(parents=True, exist_ok=True)
    return folder

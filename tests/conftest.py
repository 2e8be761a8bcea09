import os
import subprocess
import sys
from functools import partial

import pytest

from pyoctlike.harness.octave_command import HOW_TO_INSTALL, find_octave
from pyoctlike.harness.processes import RealOctave


@pytest.fixture(scope="session", autouse=True)
def scratch_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYOCTLIKE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, whose name has a space and an accent. `folder(name=text)` fills it."""
    home = tmp_path / "my código"
    home.mkdir()
    monkeypatch.chdir(home)

    def lay(files=(), **m_files):
        for name, text in (dict(files) | {f"{k}.m": v for k, v in m_files.items()}).items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return home

    return lay


@pytest.fixture
def python():
    """Runs Python, as `python("-m", "pyoctlike", ...)`, and gives the finished process."""

    def run(*arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        defaults = {"capture_output": True, "encoding": "utf-8", "stdin": subprocess.DEVNULL}
        return subprocess.run(command, timeout=120, check=False, **defaults | options)

    return run


@pytest.fixture
def command(python):
    return partial(python, "-m", "pyoctlike")


@pytest.fixture(scope="session")
def octave_commands():
    """The installed Octave's command in a list, which is empty if there is none."""
    command = find_octave()
    if command is None and os.environ.get("PYOCTLIKE_REQUIRE_OCTAVE"):
        pytest.fail(f"Octave is required, and none was found. {HOW_TO_INSTALL}")
    return [command] if command else []


@pytest.fixture(scope="session")
def octave_command(octave_commands):
    return octave_commands[0] if octave_commands else pytest.skip("needs Octave")


@pytest.fixture(scope="session")
def real_octave(octave_command):
    """One Octave for all tests: `real_octave.run([Job("x = 1")])`."""
    with RealOctave(octave_command) as octave:
        yield octave


@pytest.fixture(scope="session")
def judge_command(octave_command, real_octave):
    """For generated cases, which have no recorded answer to stand in for another version's."""
    if not real_octave.version.startswith("10.3."):
        refuse = pytest.fail if os.environ.get("PYOCTLIKE_REQUIRE_OCTAVE") else pytest.skip
        refuse(f"needs Octave 10.3, not {real_octave.version}")
    return octave_command

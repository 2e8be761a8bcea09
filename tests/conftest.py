import os

import pytest

from pyoctlike.harness.sides import HOW_TO_INSTALL, RealOctave, find_octave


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

"""What the live Octave has: its functions, and the files that test those that we have too."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from pyoctlike.harness.jobs import CannotRun, Job
from pyoctlike.harness.processes import RealOctave
from pyoctlike.library.system.installed_packages import compiled_functions, installed_packages
from pyoctlike.records import dotted_name, function_names

_QUESTION = r"""
disp(__octave_config_info__("octtestsdir"));
disp(strjoin([__builtins__(); __list_functions__()]', " "));
names = ostrsplit(fileread("names"), " ");
places = cell(size(names));
[places{:}] = which(names{:});
printf("%s\n", strjoin(places, "\n"));
"""
# They test the system, graphics, sparse algebra, the debugger or Octave's tools, or need class
# folders that are not installed.
_NOT_THE_LANGUAGE = {"bc-overloads", "colormaps", "deprecate-props", "io", "sparse", "system"}
_NOT_THE_LANGUAGE |= {"classdef-debug", "file-encoding", "help", "json", "jupyter-notebook", "pkg"}
_NOT_THE_LANGUAGE |= {"publish"}


@dataclass(frozen=True)
class Installation:
    """`tested` maps a file with tests to the functions of ours that it is about.

    A `.tst` file tests the language, and stands for itself there, by its own name.
    """

    lacking: frozenset[str]
    tested: dict[Path, set[str]]
    # The package whose tests these are, if they are not Octave's own.
    package: str = ""


def survey(octave: RealOctave) -> Installation:
    ours = list(map(dotted_name, sorted(function_names())))
    [answer] = octave.run([Job(_QUESTION, {"names": " ".join(ours).encode()})])
    if answer.breakdown or answer.error:
        cause = answer.error.message if answer.error else answer.breakdown
        raise CannotRun(f"Octave did not say where its tests are: {cause}")
    folder, functions, *places = answer.printed.split("\n")
    # The tests of a function compiled from data.cc are installed as data.cc-tst.
    compiled = {path.stem: path for path in Path(folder, "libinterp").rglob("*-tst")}
    tested: dict[Path, set[str]] = {}
    for name, place in zip(ours, map(Path, places), strict=False):
        path = place if place.suffix == ".m" else compiled.get(place.stem)
        if path is not None and path.is_file():
            tested.setdefault(path, set()).add(name)
    fixed = Path(folder, "fixed")
    for path in sorted([*fixed.glob("*.tst"), *fixed.glob("*/*.tst")]):
        if not {path.stem, path.parent.name} & _NOT_THE_LANGUAGE:
            tested[path] = {path.name}
    return Installation(frozenset(functions.split()) - set(ours), tested)


def survey_package(name: str) -> Installation:
    """Only compiled code counts as lacking here: a function of Octave's that we lack is a fault."""
    packages = installed_packages()
    if name not in packages:
        raise CannotRun(f"the package {name} is not installed")
    compiled = {function for each in packages.values() for function in compiled_functions(each)}
    files = sorted(Path(packages[name].toolbox.folder).rglob("*.m"))
    tested = {path: {path.stem} for path in files if path.parent.name != "private"}
    return Installation(frozenset(compiled - set(function_names())), tested, name)

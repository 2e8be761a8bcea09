"""What is known of each library function without importing it.

A function's one decorated definition makes its record. `index.txt` holds them all, a line each, and
is generated: `python -m pyoctlike.library.generate`. `octave_functions.txt` lists every function of
Octave 10.3, ours or not, with what `exist` gives for it there, and for a function file also
what `nargin` and `nargout` give.
"""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

FOLDER = os.path.dirname(__file__)

EFFECTS = {
    "workspace": "may make, change or remove the caller's variables",
    "unlinks": "may make a global variable local again",
    "caller": "may do so to the variables of the caller's caller, or of the base workspace",
    "inspects": "reads the caller's variables",
    "counts": "reads how the caller was called",
    "path": "changes which functions can be found",
    "random": "draws from, or seeds, a random stream",
    "outside": "reads or changes files, clocks or the terminal",
    "calls": "calls a function that it is given, and does not keep it",
}
TRAITS = {
    "diagonal": "it may give a diagonal matrix, though it is given none",
    "format": "its first text is a template with escapes",
    "handle": "it makes a function handle from text",
    "method": "in Octave it is no function, but a method of a class that the library defines",
    "naming": "given one variable, it is given that variable's name too",
    "new": "each call gives an array that nothing else holds, even a 1x1",
    "quoting": "it may name its arguments, as the call spells them",
    "silent": "it gives nothing unless it is asked to",
}


class Record(NamedTuple):
    """`role` is function, constant, or command: one that a statement calls for its effect alone.

    `result` names a rule of `analysis.results` for the type of the first output. `kernel` names
    a rule of `backends.native.kernels`, and its parameter: the ordinary case, for hot loops.
    `numpy` is its spelling in plain NumPy: a rule of `backends.numpy.spellings`, or a template.
    """

    module: str
    role: str
    reads_nargout: bool
    fewest_arguments: int
    result: str = ""
    effects: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    kernel: str = ""
    numpy: str = ""

    @property
    def package(self) -> str:
        """The package that `pkg load` must name before the function can be found, if any."""
        return self.module.split(".")[1] if self.module.startswith("toolboxes.") else ""

    def as_line(self) -> str:
        words = (" ".join(sorted(each)) for each in (self.effects, self.traits))
        counts = (str(int(self.reads_nargout)), str(self.fewest_arguments))
        return "|".join(
            [self.module, self.role, *counts, self.result, *words, self.kernel, self.numpy]
        )


@cache
def _lines(file: str) -> dict[str, str]:
    with open(os.path.join(FOLDER, file), encoding="utf-8") as lines:
        return dict(line.split(" ", 1) for line in lines.read().splitlines())


def function_names() -> Collection[str]:
    return _lines("index.txt").keys()


@cache
def record_of(name: str) -> Record | None:
    line = _lines("index.txt").get(name)
    if line is None:
        return None
    module, role, reads_nargout, fewest, result, *words, kernel, numpy = line.split("|", 8)
    effects, traits = (frozenset(each.split()) for each in words)
    return Record(
        module, role, reads_nargout == "1", int(fewest), result, effects, traits, kernel, numpy
    )


def dotted_name(name: str) -> str:
    """Octave's name for a function of one of its own packages, which we spell with underscores."""
    return name.replace("_", ".") if name.startswith(("containers_", "meta_", "matlab_")) else name


def exists_in_octave(name: str) -> int:
    """What Octave's `exist` gives: 2 for a .m file, 3 or 5 for compiled code, or else 0."""
    return int(_lines("octave_functions.txt").get(name, "0")[0])


def counts_in_octave(name: str) -> list[int]:
    """What Octave's `nargin` and `nargout` give for it, unless they refuse it."""
    return list(map(int, _lines("octave_functions.txt").get(name, "").split()[1:]))

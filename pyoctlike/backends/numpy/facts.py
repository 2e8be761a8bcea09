"""What the writer is told: the program's files, what its run observed, and what a proof found."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from pyoctlike.analysis.profile import Seen
from pyoctlike.backends.numpy.kinds import Kind
from pyoctlike.syntax import tree as t

# A file, and a line of it.
Place = tuple[Path, int]


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    text: str
    tree: t.File


class Loaded(NamedTuple):
    """What a `load` read. A file of bare numbers has one variable, whose name is empty."""

    file: str
    format: str
    variables: dict[str, Kind]


class Event(Enum):
    """What a call on some line did in the run."""

    # It took a plot off the figure.
    REPLACES = auto()
    # It drew a flat plot in place of one in three dimensions.
    FLATTENS = auto()
    # It made a subplot in place of the whole figure's axes.
    COVERS = auto()
    # It drew in three dimensions on a subplot, or on axes that were in use.
    SHARES_FIGURE = auto()
    # It labelled or shaped flat axes, or axes in three dimensions.
    ON_FLAT_AXES = auto()
    IN_SPACE = auto()
    # It drew an image on axes where something else has a position.
    SHARES_AXES = auto()
    # It drew bars whose ticks were given labels afterwards.
    GETS_LABELS = auto()
    # It named things that pyplot's legend would skip, or take in another order.
    NAMES_MIXTURE = auto()
    # After this pause the figures are finished with, and one of them is drawn over.
    ENDS_FIGURES = auto()
    # It opened a file that is not UTF-8, so that each byte must be one character.
    OPENS_LATIN1 = auto()
    # It worked along a matrix of one row, and so not down the columns.
    TURNS = auto()


@dataclass
class Observations:
    seen: dict[object, Seen] = field(default_factory=dict)
    # By the name of the file, since one line may load several.
    loads: dict[Place, dict[str, Loaded]] = field(default_factory=dict)
    events: set[tuple[Place, Event]] = field(default_factory=set)
    # The variables that a script starts with, when it is typed at a prompt.
    inputs: dict[str, Kind] = field(default_factory=dict)


@dataclass
class Repairs:
    """What earlier attempts at a proof have shown to be needed."""

    growing: set[t.Statement] = field(default_factory=set)
    # Here Python's own numbers raise, where NumPy's give an infinity.
    dividing_by_zero: set[t.Statement] = field(default_factory=set)
    # Here an array of one element serves as a number, or a mask is shorter than its array.
    misfits: set[t.Statement] = field(default_factory=set)
    # With the reason. These fall back.
    statements: dict[t.Statement, str] = field(default_factory=dict)
    functions: dict[t.Function, str] = field(default_factory=dict)
    scripts: dict[Path, str] = field(default_factory=dict)
    # These are written once for each way in which they are called.
    apart: set[t.Function] = field(default_factory=set)


# The file that a name means, when it is called from another.
Finder = Callable[[str, Path], Source | None]

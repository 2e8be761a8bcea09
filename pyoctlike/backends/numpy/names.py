"""Octave's names in Python, and the names that written code imports or defines for itself."""

from __future__ import annotations

import keyword

from pyoctlike.backends.numpy.helpers import HELPERS

# Each name's import, in the three groups that sorters make.
STANDARD = {
    **{name: f"import {name}" for name in ("math", "re", "sys", "time", "warnings")},
    "copy": "from copy import copy",
    "Path": "from pathlib import Path",
    "SimpleNamespace": "from types import SimpleNamespace",
}
THIRD_PARTY = {
    "plt": "import matplotlib.pyplot as plt",
    "np": "import numpy as np",
    "scipy": "import scipy",
    "hsv_to_rgb": "from matplotlib.colors import hsv_to_rgb",
    "Image": "from PIL import Image",
    "loadmat": "from scipy.io import loadmat",
}
OURS = "OctaveRandom fmincg fminunc grown optimget optimset printf run_octave sprintf".split()  # noqa: SIM905
_BUILTINS = """abs all any bool complex enumerate filter float input int isinstance len list max min
    open ord chr print range round set sorted str tuple zip Exception ValueError getattr hasattr
    reversed setattr vars callable"""
_RESERVED = frozenset(
    [*keyword.kwlist, *STANDARD, *THIRD_PARTY, *OURS, *HELPERS, *_BUILTINS.split()]
) | {"HERE", "functions", "main", "rng"}


def python_name(name: str) -> str:
    """One more underscore keeps a reserved word apart from any other name."""
    return f"{name}_" if name.rstrip("_") in _RESERVED else name


def field_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name.rstrip("_")) else name

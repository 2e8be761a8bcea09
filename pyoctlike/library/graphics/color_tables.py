"""The colormap that is in force."""

from __future__ import annotations

import os
from functools import cache

import numpy as np

from pyoctlike.library.graphics.objects import Node
from pyoctlike.library.graphics.properties import Floats


@cache
def viridis_table() -> Floats:
    return np.loadtxt(os.path.join(os.path.dirname(__file__), "viridis.txt"))


def colormap_of(node: Node) -> Floats:
    """The colormap in force in a figure or axes."""
    for owner in (node, node.ancestor("figure")):
        if owner and owner["colormap"] is not None:
            return owner["colormap"]
    return viridis_table()

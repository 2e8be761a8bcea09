"""Octave's optimset and fminunc, and the course's fmincg, on NumPy.

The algorithms are in `trust_region` and `conjugate_gradients`, and work on flat vectors.
`options` holds the rules for option names. `api` puts Python's conventions on top of all three.
"""

from pyoctlike.optimize.api import Record, fmincg, fminunc, optimget, optimset

__all__ = ["Record", "fmincg", "fminunc", "optimget", "optimset"]

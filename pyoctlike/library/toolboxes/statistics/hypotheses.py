"""The statistics package: tests of hypotheses"""

from __future__ import annotations

import numpy as np
from scipy import special

from pyoctlike.library.define import Result, builtin
from pyoctlike.library.toolboxes.arguments import doubles, named, number_or, vector, word
from pyoctlike.values import OctaveError, Struct, Text, Value, unsupported


@builtin
def ttest(x: Value, *more: Value) -> Result:
    """[h, p, ci, stats] = ttest(x, m | y, "Alpha", a, "Tail", side): Student's test of a mean.

    x is a vector, m the mean that is supposed, and y a paired sample.
    """
    sample, supposed = vector(x, "ttest"), 0.0
    if more and not isinstance(more[0], Text):
        other, more = doubles(more[0], "ttest"), more[1:]
        if other.size == 1:
            supposed = other.item()
        elif other.shape == x.array.shape:
            sample = sample - other.ravel()
        else:
            raise OctaveError("ttest: Arrays in paired test must be the same size.")
    if len(sample) < 2 or np.isnan(sample).any():
        raise unsupported("ttest of NaN, or of fewer than two numbers,")
    options = named(more, ("alpha", "tail"), "ttest")
    alpha = number_or(options.get("alpha"), 0.05, "ttest")
    tail = word(options.get("tail", Text("both")), ("both", "left", "right"), "ttest")
    freedom, spread, mean = len(sample) - 1, sample.std(ddof=1), sample.mean()
    error, sides = spread / np.sqrt(len(sample)), 1 + (tail == "both")
    t, reach = (mean - supposed) / error, -special.stdtrit(freedom, alpha / sides) * error
    p = sides * special.stdtr(freedom, {"both": -abs(t), "left": t, "right": -t}[tail])
    limits = np.array(
        [[-np.inf if tail == "left" else mean - reach, np.inf if tail == "right" else mean + reach]]
    )
    summary = Struct({"tstat": t, "df": freedom, "sd": spread})
    return float(p < alpha), p, limits if len(x.array) == 1 else limits.T, summary

"""What Octave can do and we cannot is refused as a gap, never ignored."""

import pytest

from pyoctlike.runtime.functions import require
from pyoctlike.values import OctaveError, Struct

REFUSED = [
    "quadl(@sin, 0, 1, 1e-3, true)",
    "quadv(@sin, 0, 1, 1e-3, true)",
    "quadgk(@sin, 0, 1, 1e-3, true)",
    "quad2d(@plus, 0, 1, 0, 1, 'MaxFunEvals', 2)",
    "quad2d(@plus, 0, 1, 0, 1, 'FailurePlot', true)",
    "dblquad(@plus, 0, 1, 0, 1, [], @(varargin) 7)",
    "fsolve(@sin, 1, optimset('Updating', 'on'))",
    "fminunc(@abs, 1i)",
    "glpk(1, 1, 1, 0, 2, 'U', 'C', 1, struct('msglev', 3))",
    "glpk(1, 1, 1, 0, 2, 'U', 'C', 1, struct('objll', 0))",
    "lsode_options('jacobian type', 'banded')",
    "eigs(eye(20), 2, 'lm', struct('disp', 1))",
    "svds(eye(20), 2, 'L', struct('disp', 1))",
    "ilu(speye(2), struct('type', 'ilutp'))",
    "nthargout(2, @normest, 1)",
    "nthargout(2, @logm, 1)",
    "condest(@sin, @cos)",
    "lscov([1; 2], [1; 2], ones(2))",
    "ols([1; 2], [1; NaN])",
    "schur([1 NaN; 2 3])",
    "rand('normal')",
    "version('-date')",
    "computer('arch')",
    "{subsref({1, 2}, substruct('{}', {':'}))}",
]


@pytest.mark.parametrize("call", REFUSED)
def test_a_gap_is_named(call):
    with pytest.raises(OctaveError, match="is not supported by pyoctlike"):
        require("str2func")(f"@() {call}")()


def test_arpack_stops_at_its_limit_of_iterations():
    matrix = require("spdiags")(require("colon")(1, 600).T, 0, 600, 600)
    flags = [
        require("eigs")(matrix, 3, "lm", Struct(maxit=most), nargout=3)[2] for most in (1, 900)
    ]
    assert flags == [1, 0]

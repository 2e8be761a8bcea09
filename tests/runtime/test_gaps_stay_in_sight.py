"""Library code that catches errors lets a gap of ours through."""

import pytest

from pyoctlike import mfiles
from pyoctlike.values.errors import Unsupported

GAPS = [
    "p = inputParser(); p.addRequired('x', @(x) regexp('a', '(?C)')); p.parse(1);",
    "optimset('solver_with_gap');",
    "[x, y] = fplot(@for_vectors_only, [0 1]);",
    "c = onCleanup(@() regexp('a', '(?C)')); clear c",
    "regexp('ac', '(?>a(*PRUNE)b)|ac');",
    "regexp('ac', '(?=a(*SKIP)b)|ac');",
    "regexp('a', '(?J)a');",
    "regexp('a', 'a(*COMMIT)');",
    "get(surfl(magic(3)), 'cdata');",
    "get(camlight(), 'position');",
    "findobj(gca(), 'cameraposition', [0 0 1]);",
]
HELPERS = {
    "solver_with_gap": "regexp('a', '(?C)');",
    "for_vectors_only": "if numel(x) > 1, regexp('a', '(?C)'); end",
}


@pytest.mark.parametrize("code", GAPS)
def test_a_gap_stops_the_program(code, tmp_path):
    bodies = HELPERS | {"program": f"unwind_protect\ntry\n{code}\nend\n"}
    bodies["program"] += "unwind_protect_cleanup\nclose all\nend_unwind_protect"
    for name, body in bodies.items():
        (tmp_path / f"{name}.m").write_text(f"function x = {name}(x)\n{body}\nend\n")
    with pytest.raises(Unsupported):
        mfiles(tmp_path).program(1)

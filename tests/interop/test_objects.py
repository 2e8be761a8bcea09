"""Classes and packages through `mfiles`."""

import copy
from operator import attrgetter

import numpy as np
import pytest

from pyoctlike import mfiles
from pyoctlike.octave import OctaveError

FILES = {
    "+geo/area.m": "function [r, n] = area(x), r = x ^ 2; n = 7; end",
    "+geo/Box.m": """classdef Box
        properties, side = 1; data; end
        properties (Constant), SIDES = 4; end
        properties (Access = private), secret = 1; end
        methods
          function o = Box(side), o.side = side; end
          function o = grow(o, by), o.side += by; end
          function r = plus(a, b), r = geo.Box(a.side + b.side); end
          function r = mtimes(a, b), r = [class(a) '*' class(b)]; end
        end
        methods (Static), function r = unit(), r = geo.Box(1); end, end
      end""",
    "Store.m": """classdef Store < handle
        properties, kept; self; end
        properties (Constant), LIMIT = 3; end
        methods, function keep(o, x), o.kept = x; o.self = o; end, end
      end""",
    "@acct/acct.m": "function o = acct(v), o = class(struct('v', v), 'acct'); end",
    "@acct/balance.m": "function r = balance(o), r = o.v; end",
    "sides.m": "function r = sides(c), r = c{1}.side + c{2}.side; end",
}


@pytest.fixture
def m(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return mfiles(tmp_path)


def test_a_package_and_its_members_are_attributes(m):
    assert (m.geo.area(3), m.geo.area(3, nargout=2)) == (9, (9, 7))
    assert (m.geo.Box.SIDES, m.geo.Box.unit().side, m.Store.LIMIT) == (4, 1, 3)
    assert {"geo", "acct", "Store"} <= set(dir(m))
    with pytest.raises(AttributeError, match="no member 'volume'"):
        m.geo.volume  # noqa: B018


def test_a_value_object_goes_out_and_back_in(m):
    box = m.geo.Box(2)
    twin = copy.copy(box)
    box.side = 3
    assert (box.grow(1).side, box.side, twin.side, (box + twin).side) == (4, 3, 2, 5)
    assert m.sides((box, twin)) == 5
    assert np.eye(2) @ box == "double*geo.Box"
    assert m.acct(5).balance() == 5
    with pytest.raises(OctaveError, match="private access"):
        box.secret  # noqa: B018


def test_an_object_keeps_no_array_of_the_callers(m):
    store, box, data = m.Store(), m.geo.Box(1), np.ones((2, 2))
    store.keep(data)
    box.data = data
    made = m.geo.Box(data)
    data[0, 0] = 9
    assert store.kept[0, 0] == box.data[0, 0] == made.side[0, 0] == 1


def test_a_map_and_a_parser_are_objects_like_others(tmp_path):
    (tmp_path / "made.m").write_text(
        "function [m, p] = made(), m = containers.Map('a', 5); p = inputParser(); end"
    )
    m, p = mfiles(tmp_path).made(nargout=2)
    m["z"] = 9
    assert (m["a"], m("z"), m.Count, m.isKey("q")) == (5, 9, 2, False)
    assert m.keys().tolist() == [["a", "z"]]
    p.addParameter("tol", 3)
    p.parse()
    assert p.Results == {"tol": 3}


@pytest.mark.parametrize("make", [lambda m: m.Store(), lambda m: m.geo.Box(1)])
def test_an_assignment_into_a_property_changes_the_object(m, make):
    holder = make(m)
    name = "kept" if "Store" in repr(holder) else "data"
    scope = {"h": holder, "k": 0, "np": np, "m": m}
    for statement, reading, expected in [
        ("h.P = np.zeros((1, 3)); h.P[0, k + 1] = 5", "h.P.tolist()", [[0, 5, 0]]),
        ("h.P[0, 1] += 2; h.P[0][:1] = 4", "h.P.tolist()", [[4, 7, 0]]),
        ("p = h.P; p[0, 0] = 9; q = {}; q[h.P[0, 0]] = 1", "h.P[0, 0], [*q]", (4, [4])),
        ("h.P = {'a': np.eye(2), 'b': 1}; h.P['a'][0, 1] = 3", "h.P['a'][0, 1]", 3),
        ("del h.P['b']", "list(h.P)", ["a"]),
        ("h.P = m.geo.Box(np.eye(2)); h.P.side[1, 1] *= 6", "h.P.side[1, 1]", 6),
        ("h.P.side = 2; h.P.side += 1", "h.P.side", 3),
        ("s = m.Store(); h.P = {'s': s}; h.P['s'].kept = 8", "s.kept", 8),
    ]:
        exec(statement.replace(".P", f".{name}"), scope)
        assert eval(reading.replace(".P", f".{name}"), scope) == expected


@pytest.mark.parametrize(
    "statement",
    [
        "(b.data.side)[0, 1] = 5",
        "(b\n.data\n.side\n[0,\n1]) = 5",
        "(b\n.data\n.side) += [[0, 5]]",
        "b.data.side[0, 1 if b.side else 0] += 5",
        "b.data.side[0, [k for k in (0, 1) if k] or 0] = 5",
        "b.data.side[0][b.side < 2 < 3 :] = 5",
        "getattr(b, 'data').side[0, 1] = 5",
        "max([b, b], key=attrgetter('side')).data.side[0, 1] = 5",
        "x = y = b.data.side; x[0, 0] = 1; (z := b.data.side)[0, 0] = 1; b.data.side[0, 1] = 5",
    ],
)
def test_a_target_is_found_however_it_is_written(m, statement):
    box = m.geo.Box(1)
    box.data = m.geo.Box(np.zeros((1, 2)))
    exec(statement, {"b": box, "attrgetter": attrgetter})
    assert box.data.side.tolist() == [[0, 5]]


def test_a_target_is_found_without_the_columns_of_the_source(python):
    code = "from pyoctlike.oct2py import Struct; s = Struct(); s.a.b = 1; print(s)"
    assert python("-X", "no_debug_ranges", "-c", code).stdout == "{'a': {'b': 1}}\n"

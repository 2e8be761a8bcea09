import copy
import pickle

import numpy as np
import pytest

from pyoctlike import optimget, optimset


def test_pairs_and_keywords_are_stored_in_order_under_their_full_names():
    options = optimset("gradobj", "on", "MaxI", "100", tolx=None)
    assert list(options.items()) == [("GradObj", "on"), ("MaxIter", "100"), ("TolX", None)]


def test_options_read_and_write_as_attributes():
    options = optimset(MaxIter=3)
    options.TolX = 1
    assert (options.MaxIter, options["TolX"]) == (3, 1)
    for clone in options.copy(), copy.deepcopy(options), pickle.loads(pickle.dumps(options)):
        assert clone.MaxIter == 3
    with pytest.raises(AttributeError, match="TolFun"):
        _ = options.TolFun


def test_a_repeated_name_keeps_its_last_value():
    assert optimset("TolX", 1, "tolx", 2) == {"TolX": 2}


def test_merging_skips_empty_fields_and_leaves_the_old_options_alone():
    old = {"tolx": 1, "TolFun": 2}
    merged = optimset(old, {"maxiter": 3, "TolFun": np.empty((0, 0))})
    assert merged == {"tolx": 1, "TolFun": 2, "MaxIter": 3}
    assert optimset(old, "TolFun", [])["TolFun"] == []
    assert old == {"tolx": 1, "TolFun": 2}


def test_all_options_and_advertised_defaults():
    assert list(optimset().values()) == [None] * 14
    assert optimset("fminunc").TolX == 1e-6


def test_an_unknown_name_warns_at_the_callers_line_and_is_kept():
    with pytest.warns(UserWarning, match="unrecognized option: 'foo'") as caught:
        assert optimset(foo=1) == {"foo": 1}
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Max", 1), r"ambiguous option: 'Max' \(MaxFunEvals, MaxIter\)"),
        (("TolX", 1, "TolFun"), "'TolFun' is left over"),
        (("fmincg",), "no defaults for function 'fmincg'"),
        ((1, 2), "must be a string"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        optimset(*arguments)


def test_optimget():
    assert optimget(optimset(MaxIter=0), "maxi", 9) == 0
    assert optimget(optimset(), "MaxIter", 9) == 9
    assert optimget({"gradobj": "on"}, "gradobj") is None

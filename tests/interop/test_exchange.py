import copy
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
import scipy.io

from pyoctlike import mfiles

# Everything that tells two values apart, as text.
DESCRIBE = """function t = describe(v)
t = sprintf('%s%s:%d%d', class(v), mat2str(size(v)), issparse(v), iscomplex(v));
if iscell(v)
  t = [t '{' strjoin(cellfun(@describe, v(:)', 'UniformOutput', false), ',') '}'];
elseif isstruct(v)
  t = [t '<' strjoin(fieldnames(v)', ',') '>' describe(struct2cell(v(:)))];
elseif is_function_handle(v)
  t = [t func2str(v)];
elseif isinteger(v)
  t = [t sprintf(' %d', typecast(v(:)', 'uint8'))];
else
  t = [t sprintf(' %.17g', real(double(full(v))), imag(double(full(v))))];
end
"""
MAKE = "function [v, t] = make(code, flat)\nv = eval(code); t = describe(v);"
SIZES = ["0,0", "1,0", "0,1", "0,3", "2,0", "1,1", "1,3", "3,1", "2,3", "2,1,2", "1,1,2", "2,0,2"]
CLASSES = ["double", "single", "logical", "char"]
CLASSES += [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
ODD_ONES = [
    *("intmax('int64')", "[intmin('int64'), 1]", "intmax('uint64')", "[NaN; -Inf; -0]", "1:3"),
    *("'héé'", "['é'; 'ab']", "char([200 0; 0 65])", "sparse([1 0; 0 2i])", "sparse(true)"),
    *("sparse(0, 3)", "eye(2)", "eye(1)", "struct()", "repmat(struct(), 1, 2)"),
]


@pytest.fixture
def files(folder):
    return mfiles(
        folder(describe=DESCRIBE, make=MAKE, show="function t = show(f)\nt = sprintf(f);")
    )


def leaves(size):
    counting = f"reshape(mod(1:prod([{size}]), 3) * 50, {size})"
    yield from (f"{name}({counting})" for name in CLASSES)
    for name in ("double", "single"):
        yield from (f"complex({name}({counting}), {part})" for part in (0, 2))
    yield f"cell({size})"
    yield f"struct('b', num2cell({counting}), 'a', 'x')"


def nested(draw, depth):
    if depth == 0:
        return draw.choice(draw.choice([ODD_ONES, list(leaves(draw.choice(SIZES)))]))
    rows, columns = draw.choice([(1, 1), (1, 2), (2, 1), (2, 2)])
    parts = ", ".join(f"{{{nested(draw, draw.randrange(depth))}}}" for _ in range(rows * columns))
    cell = f"reshape(vertcat({parts}), {rows}, {columns})"
    return draw.choice([cell, f"struct('z', {cell}, 'lambda', 1)"])


@pytest.mark.parametrize("flat", [(), ([1, 2],)], ids=["as it is", "flat"])
def test_what_comes_out_goes_back_unchanged(files, flat):
    draw = random.Random(len(flat))
    codes = [*ODD_ONES, *(code for size in SIZES for code in leaves(size))]
    for code in codes + [nested(draw, 3) for _ in range(40)]:
        value, description = files.make(code, *flat, nargout=2)
        assert files.describe(value) == description, code
        twin = pickle.loads(pickle.dumps(copy.deepcopy(value)))
        assert files.describe(twin) == description, code


def test_handles_and_escapes_go_back_unchanged(files):
    value, description = files.make("{@sin, struct('f', @(x) x + 1)}", nargout=2)
    assert files.describe(copy.deepcopy(value)) == description
    with pytest.raises(TypeError, match="@sin cannot be pickled"):
        pickle.dumps(value)
    assert files.show(files.make(r'"a\\n"')) == r"a\n"


def test_results_are_ordinary_to_read(files):
    assert files.make("struct('a', {1, 'x'})").tolist() == [[{"a": 1}, {"a": "x"}]]
    assert files.make("['ab'; 'cd']").tolist() == ["ab", "cd"]
    assert files.make("intmax('int64')") == 2**63 - 1
    assert files.make("repmat('a', 1, 0)") == ""


def test_numpys_integers_are_doubles_unless_digits_would_be_lost(files):
    assert files.describe(np.array([1, 2])) == "double[2 1]:00 1 2 0 0"
    assert files.describe(np.int64(2)) == "double[1 1]:00 2 0"
    assert files.describe(np.array([[2**53 + 1]])) == "int64[1 1]:00 1 0 0 0 0 0 32 0"


def test_paths_and_bytes_are_text(files):
    assert files.describe(Path("é.m")) == files.describe("é.m".encode()) == files.describe("é.m")
    assert files.describe({"at": [Path("a")]}) == files.describe({"at": ["a"]})


@pytest.mark.parametrize("bad", [object(), {1, 2}, {1: 2}, np.datetime64("2020")])
def test_what_has_no_octave_value(files, bad):
    with pytest.raises(Exception, match=r"has no Octave|named by strings"):
        files.describe(bad)


SAVED = """struct('n', 1.5, 'v', [1; 2; 3], 'M', int8([1 2; 3 4]), 't', 'abc', 'T', ['ab'; 'cd'],
    'none', '', 'c', {{1, 'x', [1; 2]}}, 'S', sparse([1 0; 0 2]), 'inner', struct('a', 'b'),
    'many', {MANY})""".replace("\n", "")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"chars_as_strings": False},
        {"squeeze_me": True},
        {"struct_as_record": False},
        {"struct_as_record": False, "squeeze_me": True},
        {"simplify_cells": True},
    ],
    ids=str,
)
def test_what_loadmat_returns(files, tmp_path, options):
    path = tmp_path / "data.mat"
    saved = SAVED.replace("MANY", "struct('k', {1, 'two'})")
    files.make(f"evalc(\"s = {saved}; save('-v7', '{path.as_posix()}', 's')\")")
    if "simplify_cells" in options:  # which gives a struct array as it gives a cell of structs
        saved = SAVED.replace("MANY", "{struct('k', 1), struct('k', 'two')}")
    loaded = scipy.io.loadmat(path, **options)
    assert files.describe(loaded["s"]) == files.make(saved, nargout=2)[1]
    assert files.describe(loaded) == files.make(f"struct('s', {saved})", nargout=2)[1]

"""MAT 7.3 files, laid out as MATLAB lays them out, and the HDF5 of Octave and other programs."""

import gzip
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import scipy.io

from pyoctlike.harness.jobs import Job
from pyoctlike.library.storage.load_save import load
from pyoctlike.runtime.session import Session
from pyoctlike.values import OctaveError, to_python

h5py = pytest.importorskip("h5py")
COMPLEX = np.dtype([("real", float), ("imag", float)])


def run(code):
    with Session() as session:
        session.run(code)


@contextmanager
def matlab_file(name):
    with h5py.File(name, "w", userblock_size=512) as file:
        yield file
    with open(name, "r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")


def put(parent, name, kind, data=None, **attributes):
    if data is None:
        node = parent.create_group(name)
    else:
        node = parent.create_dataset(name, data=np.asarray(data).T)
    node.attrs["MATLAB_class"] = np.bytes_(kind)
    for key, value in attributes.items():
        if key == "fields":
            names = np.empty(len(value), h5py.vlen_dtype("S1"))
            for at, each in enumerate(value):
                names[at] = np.frombuffer(each.encode(), "S1")
            value = names
        node.attrs[f"MATLAB_{key}"] = value
    return node


def chars(*rows):
    return np.array([np.frombuffer(row.encode("utf-16-le"), "<u2") for row in rows])


def references(*rows):
    return np.array([[node.ref for node in row] for row in rows], h5py.ref_dtype)


@pytest.fixture
def sample(folder):
    with matlab_file("sample.mat") as file:
        held = file.create_group("#refs#")
        one, word = put(held, "b", "double", [[1.0]]), put(held, "c", "char", chars("né"))
        nothing = put(held, "a", "canonical empty", np.uint64([0, 0]), empty=1)
        table = put(held, "d", "table", np.uint32([[1, 2]]), object_decode=3)
        put(file, "cube", "int16", np.arange(12, dtype=">i2").reshape(2, 3, 2, order="F"))
        put(file, "z", "double", np.array([[(1, np.inf), (3, 4)]], COMPLEX))
        put(file, "mask", "logical", np.uint8([[1], [0]]), int_decode=1)
        put(file, "rows", "char", chars("ab", "cd"))
        put(file, "none", "single", np.uint64([0, 3]), empty=1)
        put(file, "c", "cell", references([one, word], [nothing, table]))
        put(file, "no_records", "struct", np.uint64([1, 0]), empty=1, fields=["b", "aa"])
        put(file, "no_fields", "struct", np.uint64([1, 1]), empty=1)
        put(file, "when", "datetime", np.uint32([[1, 2]]), object_decode=3)
        record = put(file, "record", "struct", fields=["zz", "a"])
        put(record, "zz", "cell", references([one, one]))
        put(record, "a", "double", [[2.0]])
        put(file, "records", "struct")["a"] = references([one, word]).T
        sparse = put(file, "S", "double", sparse=3)
        sparse["data"], sparse["ir"], sparse["jc"] = [5.0, 6], [2, 0], [0, 1, 2]
        put(file, "Z", "logical", sparse=2)["jc"] = [0, 0]
    return "sample.mat"


def test_each_class_of_a_mat_file_loads(sample):
    run("""
        load sample
        assert(cube, int16(reshape(0:11, 2, 3, 2))); assert(z, complex([1 3], [Inf 4]));
        assert(mask, [true; false]); assert(rows, ["ab"; "cd"]); assert(none, single(zeros(0, 3)));
        assert(c, {1, "né"; [], []}); assert(no_fields, struct());
        assert(size(no_records), [1 0]); assert(fieldnames(no_records), {"b"; "aa"});
        assert(fieldnames(record), {"zz"; "a"}); assert(record.zz, {1, 1});
        assert(records, struct("a", {1, "né"}));
        assert(issparse(S)); assert(full(S), [0 6; 0 0; 5 0]);
        assert(issparse(Z) && islogical(Z)); assert(size(Z), [2 1]);
        assert(whos("-file", "sample.mat", "cube").size, [2 3 2]);
    """)


def test_objects_are_named_and_their_neighbours_kept(sample, capsys):
    assert "when" not in to_python(load(sample))
    warnings = capsys.readouterr().err
    assert "'when', which is a MATLAB object of class datetime" in warnings
    assert "'c{4}' empty, as it is a MATLAB object of class table" in warnings


def test_only_the_named_variables_are_read(sample, capsys):
    assert sorted(to_python(load("-mat", sample, "rec*", "z"))) == ["record", "records", "z"]
    assert not capsys.readouterr().err
    with pytest.raises(OctaveError, match="format -text"):
        load("-text", sample)


def test_a_zipped_file_loads_and_a_cut_one_is_refused(sample):
    content = Path(sample).read_bytes()
    Path("zipped").write_bytes(gzip.compress(content))
    assert list(to_python(load("zipped", "z"))) == ["z"]
    for length, cause in (len(content) // 2, "truncated"), (300, "no HDF5 data"):
        Path("cut").write_bytes(content[:length])
        with pytest.raises(OctaveError, match=cause):
            load("cut")


def test_a_file_that_matlab_wrote():
    path = Path(scipy.io.__file__).parent / "matlab/tests/data/testhdf5_7.4_GLNX86.mat"
    if not path.exists():
        pytest.skip("this SciPy came without its test data")
    np.testing.assert_allclose(load(str(path)).testdouble.array, [np.arange(9) * np.pi / 4])


def test_other_programs_files_load_as_in_octave(folder, capsys):
    with h5py.File("plain.h5", "w") as file:
        file["table"], file["run 1/t"] = np.float32([[1, 2, 3], [4, 5, 6]]), np.int16([7, 8])
        file["title"], file["run_1"], file["z"] = "née", 1.0, [1j]
        file["elsewhere"] = h5py.ExternalLink("other.h5", "/")
        file["rows"] = np.zeros(2, [("a", int), ("b", float)])
    run("""
        load -hdf5 plain.h5
        assert(table, [1 4; 2 5; 3 6]); assert(run_1_.t, int16([7 8])); assert(run_1, 1);
        assert(title, "née"); assert(z, 1i);
    """)
    warnings = capsys.readouterr().err
    assert "'elsewhere', which is a link to another file" in warnings
    assert "'rows', which is data of the type" in warnings


VALUES = """
    k = 3;
    v = {1, [1 2 3; 4 5 6], 1i, [1i 2], single(2), true, [true false], "dq", ['ab'; 'cd'], '', ...
         repmat("a", [1 2 2]), int8(3), uint64([1 2]), zeros(0, 3), int8(zeros(0, 3)), {}, ...
         cell(0, 2), {1, "a"; [], {2}}, struct("a", 1, "b", {{}}), struct("z", {1, 2}), ...
         struct("z", {}), struct(), sparse([1 0; 0 2; 3 0]), sparse([1i 0]), ...
         sparse([true false]), sparse(2, 2), sparse(0, 3), 1:3, ...
         0:-0.5:-1.2, eye(2), ones(2, 1, 3), NA, "né"};
    f = {@sin, @(x) x + k};
"""
SAME = """
    s = load("v.h5");
    assert(s.v, v);
    for ask = {@class, @issparse, @iscomplex, @size}
      assert(cellfun(ask{1}, s.v, "UniformOutput", 0), cellfun(ask{1}, v, "UniformOutput", 0));
    end
    assert([s.f{1}(0), s.f{2}(1)], [0 4]);
    load v.h5 g
    assert(isglobal("g"));
"""
SAVE = "function keep(v, f), global g; g = 1; save -hdf5 v.h5 v f g; end; keep(v, f);"


def test_octave_reads_our_hdf5_and_we_read_its(folder, real_octave):
    run(VALUES + SAVE)
    code = f"{VALUES}{SAME}{SAVE} printf('%02x', double(fileread('v.h5'))); clear"
    [answer] = real_octave.run([Job(code, {"v.h5": Path("v.h5").read_bytes()})])
    assert (answer.error, answer.breakdown) == (None, "")
    Path("v.h5").write_bytes(bytes.fromhex(answer.printed))
    run(VALUES + SAME)


@pytest.mark.parametrize("option", ["-hdf5", "-text"])
def test_nothing_is_appended_to_hdf5(folder, option):
    run("a = 1; save -hdf5 a.h5 a")
    with pytest.raises(OctaveError, match="append"):
        run(f"b = 2; save {option} -append a.h5 b")
    assert to_python(load("a.h5")) == {"a": 1}


@pytest.mark.parametrize("command", ["load kept.h5", "x = 2; save -hdf5 kept.h5 x"])
def test_a_missing_h5py_is_named_and_nothing_is_lost(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    run("x = 1; save -hdf5 kept.h5 x")
    before = Path("kept.h5").read_bytes()
    monkeypatch.setitem(sys.modules, "h5py", None)
    with pytest.raises(OctaveError, match="need h5py"):
        run(command)
    assert Path("kept.h5").read_bytes() == before


def test_a_signature_with_nothing_after_it_is_refused(tmp_path):
    (tmp_path / "cut.h5").write_bytes(bytes(512) + b"\x89HDF\r\n\x1a\n")
    with pytest.raises(OctaveError, match="HDF5 data cannot be read"):
        load(str(tmp_path / "cut.h5"))

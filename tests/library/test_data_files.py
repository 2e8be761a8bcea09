"""Data files as people save them, failed writes, and damaged input."""

import gzip
import os
import random

import numpy as np
import pytest
import scipy.io
from PIL import Image
from scipy.sparse import csc_array

from pyoctlike.library.files import disk
from pyoctlike.library.files.audio import audioread, audiowrite
from pyoctlike.library.files.images import imread, imwrite
from pyoctlike.library.files.importing import importdata
from pyoctlike.library.files.scanning import strread, textscan
from pyoctlike.library.files.tables import csvread, dlmread
from pyoctlike.library.storage import mat4, mat5, octave_binary, octave_text
from pyoctlike.library.storage.common import Variable
from pyoctlike.library.storage.load_save import load, save
from pyoctlike.values import Cell, OctaveError, Struct, Text, colon, from_array, to_python, wrap

TABLE = [[1.5, 2, -3], [4, 1250.25, 6]]
READERS = [load, csvread, dlmread, importdata]


@pytest.fixture
def put(tmp_path):
    def put(content, name="data.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    return put


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    "text",
    [
        "\ufeff1.5,2,-3\r\n4,1250.25,6\r\n",
        "1.5,2,-3\r4,1250.25,6",
        "1.5;2;-3\n4;1250.25;6\n",
        "1,5;2;-3\n4;1250,25;6\n",
        "1,5;2;-3\n4;1.250,25;6\n",
        "1,5\t2\t-3\n4\t1250,25\t6\n",
        "1.5 , 2 , −3\n\n4 , 1250.25 , 6\n,,\n",
        '"1.5","2","-3"\n"4","1,250.25","6"\n',
    ],
)
def test_files_as_people_save_them_read_like_clean_ones(put, read, text):
    assert to_python(read(put(text))).tolist() == TABLE


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (load, "x,y\n1,2\n", "line 1 holds 'x'"),
        (load, "#DIV/0!,2\n3,4\n", "line 1 holds '#DIV/0!'"),
        (load, "1 2\n\n3\n", "line 3 has 1 values, but line 1 has 2"),
        (load, "1,2,\n3,,4\n", "line 2 has an empty field"),
        (load, "1,2\n".encode("utf-16"), "line 1 .* UTF-16"),
        (csvread, "Results\n\nx,y\n1,2\n", r"line 1 is a title .* csvread\(file, 3, 0\)"),
        (load, "1,2 3,4\n", r"line 1 .*\[1 \| 2 \| 3 \| 4\].*\[1,2 \| 3,4\] between blanks"),
        (load, "1 250,3\n", r"line 1 .*\[1 \| 250 \| 3\].*\[1 \| 250,3\] between blanks"),
        (load, "1,5\t2\n3,5\t4\n", "between commas and .* between blanks"),
        (load, "1\t\t3\n4\t5\t\n", "between blanks and .* between tabs"),
        (csvread, "1 250,3\n", "between commas and .* between blanks"),
        (dlmread, "Week 1,52\n", "between blanks and .* between commas"),
        (dlmread, "7\t1,250\n8\t2,500\n", "line 1 holds '1,250'.* decimals or thousands"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(put, read, content, cause):
    with pytest.raises(OctaveError, match=cause):
        read(put(content))


LABELS = ["Week {}", "Q{}", "{} kg", "room {} b", "2024-01-0{}", "1{}:30", "{}-12", "v1.{}x", "ann"]


@pytest.mark.parametrize("seed", range(100))
def test_labels_never_change_the_numbers_beside_them(put, seed):
    chance = random.Random(seed)
    separator = chance.choice(",,;\t")
    point = "." if separator == "," else chance.choice(".,")
    height, width, top = chance.randint(1, 6), chance.randint(1, 4), chance.randint(0, 1)
    styles = chance.choices(LABELS, k=chance.randint(1, 2))
    steps = chance.choice([1, 4])
    table = np.array(
        [[chance.randint(-9, 999) / steps for _ in range(width)] for _ in range(height)]
    )
    table[1:, :-1][np.array(chance.choices([0, 0, 0, 1], k=height - 1), bool)] = np.nan
    rows = [[f"col {at}" for at in range(len(styles) + width)]] * top
    for row in table:
        labels = [style.format(chance.randint(1, 9)) for style in styles]
        rows.append(labels + [f"{x:g}".replace(".", point).replace("nan", "") for x in row])
    ending = chance.choice(["\n", "\r\n"])
    name = put("".join(separator.join(row) + ending for row in rows))

    def check(found, expected):
        np.testing.assert_array_equal(found.array, expected, err_msg=str(rows))

    check(dlmread(name, separator, top, len(styles), "emptyvalue", np.nan), table)
    check(importdata(name, separator, top).data, table)
    check(importdata(name).data, table)
    # With no header, decimal commas may part a regular table too, and then csvread's commas win.
    if point == "." or steps == 1 or top:
        check(csvread(name, top, len(styles)), np.nan_to_num(table))


def test_a_format_that_is_named_is_the_only_one_read(put):
    name = put("# name: x\n# type: scalar\n7\n")
    assert load("-ascii", name) == load("-text", name).x == 7
    with pytest.raises(OctaveError, match="does not have the format -v7"):
        load("-v7", name)
    with pytest.raises(OctaveError, match="Unrecognized option '-append'"):
        load("-append", name)


def test_compression_is_honoured_or_refused(tmp_path):
    pixels = from_array(np.zeros((2, 2), np.uint8))
    imwrite(pixels, str(tmp_path / "a.tif"), "Compression", "lzw")
    with Image.open(tmp_path / "a.tif") as image:
        assert image.info["compression"] == "tiff_lzw"
    with pytest.raises(OctaveError, match="compression 'rle' is not supported"):
        imwrite(pixels, str(tmp_path / "a.bmp"), "Compression", "rle")


def test_fields_filled_in_with_zeros_are_named(put, capsys):
    assert to_python(csvread(put("x,y\n1,2\n3\n4,n/a\n"))).tolist() == [
        [0, 0],
        [1, 2],
        [3, 0],
        [4, 0],
    ]
    printed = capsys.readouterr().err
    assert "line 3 has 1 fields" in printed
    assert "line 4 holds 'n/a' in column 2" in printed


def test_a_title_with_no_header_is_named(put, capsys):
    assert to_python(csvread(put("Report,\n,\n1,2\n"))).tolist() == [[0, 0], [0, 0], [1, 2]]
    assert "line 1 is a title" in capsys.readouterr().err


def test_a_header_row_alone_draws_no_warning(put, capsys):
    csvread(put("x,y\n1,2\n"))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("options", [["-v7"], ["-v4"], ["-append", "-binary"]])
def test_a_save_that_is_refused_leaves_the_old_file(put, options):
    name = put("1 2\n")
    kept = Cell([1.0, lambda: 1])  # noqa: F841
    with pytest.raises(OctaveError):
        save(*options, name, "kept")
    assert to_python(load(name)).tolist() == [[1, 2]]


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(put, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    name = put("old")
    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(OctaveError, match="No space left"):
        disk.write_file(name, b"new", "save")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_loading_a_handle_runs_none_of_the_file(put, tmp_path):
    source = f"@() 1, mkdir('{tmp_path}/made')"
    with pytest.raises(OctaveError, match="not a function handle"):
        load(put(f"# name: f\n# type: function handle\n@<anonymous>\n{source}\n"))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("compressed", [False, True])
def test_mat_files_go_both_ways_with_scipy(tmp_path, compressed):
    name = str(tmp_path / "a.mat")
    data = {"z": np.array([[1j, 2]], "c8"), "s": {"flag": np.array([[True, False]]), "t": "héllo"}}
    scipy.io.savemat(name, data, do_compression=compressed)
    loaded = load(name)
    assert loaded.z.array.dtype == np.complex64
    assert to_python(loaded.s.flag).tolist() == [[True, False]]
    assert str(loaded.s.t) == "héllo"
    save("-v7" if compressed else "-v6", name, "-struct", "loaded")
    again = scipy.io.loadmat(name, simplify_cells=True)
    assert again["z"].tolist() == [1j, 2]
    assert again["s"]["t"] == "héllo"


def test_gray_images_keep_sixteen_bits(tmp_path):
    pixels = np.array([[1, 257, 65534]], np.uint16)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    assert to_python(imread(str(tmp_path / "a.png"))).tolist() == pixels.tolist()


def clean_files(folder):
    """Each reader, with the bytes of a file that it reads."""
    matrix = from_array(np.array(TABLE))
    plain = [Variable("x", matrix), Variable("t", Text("héllo"))]
    plain.append(Variable("p", wrap(csc_array(np.array([[0, 1.0], [2, 0]])))))
    nested = Struct(c=Cell([1j, True, np.int8(3), colon(1, 3)]), s=Struct(a=matrix))
    variables = [*plain, Variable("s", nested)]
    audiowrite(str(folder / "a.wav"), matrix.T, 8000)
    stored = [
        mat4.write(plain),
        mat5.HEADER + mat5.write(variables, compressed=False),
        mat5.HEADER + mat5.write(variables, compressed=True),
        octave_binary.HEADER + octave_binary.write(variables),
        octave_text.write(variables),
        gzip.compress(octave_text.write(variables), mtime=0),
    ]
    tables = [b'T\nx,y,z\n1.5,"2",3i\n4,,NA\n', b"1,5;2\r\n3;1.250,5\r\n", b"% c\n1 2\t3\n4 5 6"]

    def scanning(scan, *options):
        def read(name):
            with open(name, "rb") as file:
                template, _, text = file.read().decode(errors="surrogateescape").partition("\n")
            return scan(text, template, *options)

        return read

    return [
        *((load, content) for content in stored),
        *((read, content) for read in READERS for content in tables),
        (audioread, (folder / "a.wav").read_bytes()),
        (scanning(textscan, "delimiter", ","), b'%4.1f L%d8 %q %[a-c] %*2c\n1.5,L2,"a",b,cd\n'),
        (scanning(strread, "commentstyle", "c"), b"%s:%*d\na:1 /* b */ c:2\n"),
    ]


def damaged(content, chance):
    data = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at, length = chance.randrange(len(data) + 1), chance.choice([0, 1, 1, 1, 4, 40])
        word = chance.choice(
            [b"", b"-1", b"99999999", b"\xff\xff\xff\x7f", b"\n", b",", b'"', b"%"]
        )
        data[at : at + length] = chance.choice([word, chance.randbytes(length), bytes(length)])
    return bytes(data)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_damaged_files_give_a_result_or_our_own_error(put, tmp_path):
    chance, samples = random.Random(1), clean_files(tmp_path)
    refused, count = 0, int(os.environ.get("PYOCTLIKE_FUZZ_INPUTS", 600))
    for _ in range(count):
        read, content = chance.choice(samples)
        try:
            read(put(damaged(content, chance)))
        except OctaveError:
            refused += 1
    assert 0 < refused < count

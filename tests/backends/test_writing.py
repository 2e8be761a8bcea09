import errno
import math
import os

import pytest

from pyoctlike.backends.readable.project import Project
from pyoctlike.cli import main


@pytest.fixture
def translate(folder, capsys):
    home = folder({"n.txt": "1"}, main="load('n.txt')")

    def run():
        code = main(["translate", str(home), "-o", str(home / "out")])
        return code, capsys.readouterr().err

    return home / "n.txt", home / "out" / "n.txt", run


def test_a_copy_is_renewed_unless_it_was_edited(translate):
    source, copy, run = translate
    run()
    source.write_text("2")
    assert run() == (0, "")
    assert copy.read_text() == "2"
    copy.write_text("mine")
    assert run() == (0, f"{copy}: kept, as you have edited it; remove it to replace it\n")
    source.write_text("3")
    code, message = run()
    assert (code, copy.read_text()) == (1, "mine")
    assert f"{copy}: kept, though it differs from {source}" in message


def test_a_file_of_unknown_origin_is_kept_and_named(translate):
    _, copy, run = translate
    copy.parent.mkdir()
    copy.write_text("")
    code, message = run()
    assert (code, copy.read_text()) == (1, "")
    assert f"{copy}: kept" in message


@pytest.mark.parametrize("written", [0, 1, 2], ids=["Python", "data", "checksums"])
def test_a_full_disk_leaves_whole_files(translate, monkeypatch, written):
    source, copy, run = translate
    run()
    before = sorted(copy.parent.iterdir())
    source.write_text("22")
    room = iter(range(written))

    def flush(descriptor):
        if next(room, None) is None:
            os.ftruncate(descriptor, 1)
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", flush)
        code, message = run()
    assert code == 2
    assert str(copy.parent) in message and "No space left" in message
    assert sorted(copy.parent.iterdir()) == before
    assert copy.read_text() == ("22" if written == 2 else "1")
    assert run() == (0, "")
    assert copy.read_text() == "22"


def test_each_function_file_is_delivered_before_the_next_is_translated(tmp_path):
    for name, text in {"a": "function a(), b(); end", "b": "function b(), end", "c": "a"}.items():
        (tmp_path / f"{name}.m").write_text(text)
    events = []
    project = Project(tmp_path, events.append)
    project.translate(lambda port: events.append(port.path.stem))
    assert [each.split()[0] for each in events[-6:]] == [
        *("translated", "b", "translated", "a", "translated", "c")
    ]


def test_a_long_table_keeps_its_numbers_names_and_comments(tmp_path):
    rows = [f"{k} -0 1. 007 -Inf {' '.join(['0.25'] * 30)}; % row {k}" for k in range(100)]
    (tmp_path / "table.m").write_text("x = [\n" + "\n".join(rows) + "\n];\n")
    (port,) = Project(tmp_path).translate().values()
    text, names = port.translation.text, {}
    exec(text, names)
    assert names["x"].array.tolist() == [[k, 0, 1, 7, -math.inf, *[0.25] * 30] for k in range(100)]
    assert math.copysign(1, names["x"].array[0, 1]) == -1
    assert "# row 99" in text and max(map(len, text.splitlines())) <= 88

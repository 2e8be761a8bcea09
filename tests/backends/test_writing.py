import errno
import os

import pytest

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

"""What taking an archive apart does to the files that are there, and to its own."""

import io
import os
import tarfile
import zipfile
from pathlib import Path

import pytest

from pyoctlike.octave import gunzip, gzip, tar, untar, unzip
from pyoctlike.octave import zip as zip_
from pyoctlike.values import OctaveError

on_unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's links and permissions")


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()


@pytest.mark.parametrize("name", ["a", "../a", "/a", "./a"])
def test_unzip_keeps_a_file_however_the_archive_spells_it(name):
    with zipfile.ZipFile("z.zip", "w") as made:
        made.writestr(name, "old")
    Path("out/a").write_text("new")
    unzip("z.zip", "out")
    assert Path("out/a").read_text() == "new"


def test_a_damaged_archive_changes_nothing():
    Path("a").write_text("old" * 1000)
    tar("t.tar", "a")
    Path("t.tar").write_bytes(Path("t.tar").read_bytes()[:2500])
    Path("out/a").write_text("new")
    with pytest.raises(OctaveError, match="cannot expand"):
        untar("t.tar", "out")
    assert os.listdir("out") == ["a"] and Path("out/a").read_text() == "new"


@on_unix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_untar_does_not_write_through_a_link(link):
    Path("a").write_text("packed")
    tar("t.tar", "a")
    Path("out/other").write_text("kept")
    link(os.path.abspath("out/other"), "out/a")
    untar("t.tar", "out")
    assert [Path("out", each).read_text() for each in ("a", "other")] == ["packed", "kept"]


def test_untar_refuses_to_write_outside():
    with tarfile.open("t.tar", "w") as made:
        made.addfile(tarfile.TarInfo("../a"), io.BytesIO())
    with pytest.raises(OctaveError, match="outside"):
        untar("t.tar", "out")
    assert not os.listdir("out") and not Path("a").exists()


@on_unix
@pytest.mark.parametrize(("pack", "expand"), [(zip_, unzip), (tar, untar)])
def test_permissions_and_times_are_kept(pack, expand):
    Path("d").mkdir(0o700)
    for name, mode in (("d/secret", 0o600), ("d/script", 0o755)):
        Path(name).touch()
        os.chmod(name, mode)
    os.utime("d/secret", (1e9, 1e9))
    pack("all.x", "d")
    expand("all.x", "out")
    modes = [os.stat(f"out/{name}").st_mode & 0o777 for name in ("d", "d/secret", "d/script")]
    assert modes == [0o700, 0o600, 0o755] and os.path.getmtime("out/d/secret") == 1e9


@on_unix
def test_gunzip_keeps_a_private_file_private():
    Path("a").touch()
    gzip("a")
    os.chmod("a.gz", 0o600)
    gunzip("a.gz", "out")
    assert os.stat("out/a").st_mode & 0o777 == 0o600


@on_unix
def test_unzip_reads_the_names_and_links_of_unix():
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    with zipfile.ZipFile("z.zip", "w") as made:
        made.writestr("??.txt", "text")
        made.writestr(link, "é.txt")
    Path("z.zip").write_bytes(Path("z.zip").read_bytes().replace(b"??.txt", "é.txt".encode()))
    unzip("z.zip", "out")
    assert Path("out/link").is_symlink() and Path("out/link").read_text() == "text"

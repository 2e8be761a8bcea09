"""Putting translations on disk without losing anything that the user has written."""

from __future__ import annotations

import glob
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from pyoctlike.run.porting import Port, visible_files

_SEAL = "# Written by pyoctlike translate, which replaces it only while unedited ({:08x}).\n"
_FILE_NAME = re.compile(r"""'([^'\n]+)'|"([^"\n]+)"|\bload +([\w./-]+)""")


def _sealed(text: str) -> str:
    return f"{text}\n{_SEAL.format(zlib.crc32(text.encode()))}"


def is_unedited(path: Path) -> bool:
    text = path.read_text(encoding="utf-8", errors="replace")
    return text == _sealed(text[: max(text.rfind("\n#"), 0)])


def write_translation(text: str, path: Path) -> bool:
    """False, with nothing written, if `path` holds anything but an unedited translation."""
    if path.is_symlink() or (path.exists() and not is_unedited(path)):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(_sealed(text), encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return True


def copy_data(port: Port, root: Path, output: Path) -> Iterator[Path]:
    """Copies the data files that a source names, where the output folder lacks them.

    A name may be completed by `fullfile` or `sprintf`, so its folder and numbers do not count.
    """
    names = {os.path.basename("".join(groups)) for groups in _FILE_NAME.findall(port.source)}
    patterns = [re.sub(r"%\d*[dis]", "*", glob.escape(name)) for name in names if "." in name]
    names |= {f"{name}.mat" for name in names}
    for source in _data_files(root, output):
        is_named = source.name in names or any(
            fnmatchcase(source.name, each) for each in patterns if each.strip("*.")
        )
        copy = output / source.relative_to(root)
        if is_named and not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            yield Path(shutil.copyfile(source, copy))


@cache
def _data_files(root: Path, output: Path) -> list[Path]:
    files = (path for path in visible_files(root) if path.suffix not in (".m", ".py"))
    return [
        path for path in files if path.is_file() and output.resolve() not in path.resolve().parents
    ]

"""Putting translations on disk without losing anything that the user has written."""

from __future__ import annotations

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path

from pyoctlike.run.porting import Port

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
    """Copies the data files that a source names, where the output folder lacks them."""
    names = {"".join(groups) for groups in _FILE_NAME.findall(port.source)}
    for name in sorted(names | {f"{name}.mat" for name in names}):
        source = Path(os.path.normpath(port.path.parent / name))
        inside = os.path.relpath(source, root) if os.path.isfile(source) else os.pardir
        if not inside.startswith(os.pardir) and source.suffix not in (".m", ".py"):
            copy = output / inside
            if not os.path.lexists(copy):
                copy.parent.mkdir(parents=True, exist_ok=True)
                yield Path(shutil.copyfile(source, copy))

"""Writes all that comes from the functions' records: `python -m pyoctlike.library.generate`."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable
from pathlib import Path

from pyoctlike import library, records
from pyoctlike.library.reference import reference
from pyoctlike.library.stubs import octave_stub, package_stub
from pyoctlike.runtime import table

_PACKAGE = Path(records.FOLDER).parent


def index() -> str:
    functions = sorted(table.defined.items())
    return "".join(f"{name} {vars(each)['record'].as_line()}\n" for name, each in functions)


def generated_files() -> dict[Path, Callable[[], str]]:
    """Each file of a clone, with what makes its text."""
    for module in pkgutil.walk_packages(library.__path__, f"{library.__name__}."):
        if module.name != __spec__.name and ".rendering" not in module.name:
            importlib.import_module(module.name)
    return {
        _PACKAGE / "records" / "index.txt": index,
        _PACKAGE / "octave.pyi": octave_stub,
        _PACKAGE / "__init__.pyi": package_stub,
        _PACKAGE.parent / "docs" / "functions.md": reference,
    }


if __name__ == "__main__":
    for path, make in generated_files().items():
        path.write_text(make(), encoding="utf-8", newline="\n")

"""A session's figures, as files and as IPython's images."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import NamedTuple

_GRAPHICS = "pyoctlike.library.graphics.session"
_USUAL_PIXELS = (560, 420)
_USUAL_DPI = 96
_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")


class PlotStyle(NamedTuple):
    form: str
    width: int | None = None
    height: int | None = None
    dpi: int | None = None

    @property
    def pixels(self) -> tuple[float, float] | None:
        """A side that is not given keeps the usual proportion."""
        across, down = _USUAL_PIXELS
        if self.width:
            return self.width, self.height or self.width * down / across
        return (self.height * across / down, self.height) if self.height else None


def refresh_windows() -> None:
    if graphics := sys.modules.get(_GRAPHICS):
        graphics.refresh()


def take_figures(style: PlotStyle) -> list[bytes]:
    """The content of a file for each figure of the running interpreter, which is then closed."""
    graphics = sys.modules.get(_GRAPHICS)
    pictures = graphics.take_figures() if graphics else []
    if not pictures:
        return []
    from pyoctlike.library.graphics.rendering.figures import file_content

    dpi = style.dpi or _USUAL_DPI
    return [file_content(each, style.form, dpi, style.pixels) for each in pictures]


def save_figures(contents: list[bytes], folder: str, name: str, form: str) -> None:
    """They are numbered on from the files that are there."""
    number = 0
    for content in contents:
        os.makedirs(folder, exist_ok=True)
        while (path := Path(folder, f"{name}{(number := number + 1):03}.{form}")).exists():
            pass
        path.write_bytes(content)


def as_image(content: bytes, form: str) -> object:
    from IPython.display import SVG, Image

    return SVG(content) if form == "svg" else Image(content)


def read_figures(folder: str | os.PathLike[str], remove: bool) -> list[object]:
    paths = sorted(each for each in Path(folder).iterdir() if each.suffix in _SUFFIXES)
    images = [as_image(each.read_bytes(), each.suffix[1:]) for each in paths]
    for each in paths if remove else ():
        each.unlink()
    return images

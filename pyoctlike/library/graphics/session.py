"""Where figures go: to windows, to a notebook, to a folder, or nowhere.

For a folder or a notebook, a picture of a figure is kept whenever something that no picture shows
yet is about to be wiped. Pictures of one figure that were begun from the same place in the program
are frames of an animation, and only the last is kept.
"""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from types import ModuleType

from pyoctlike.library.graphics.host import has_display, ipython, is_interactive, is_notebook
from pyoctlike.library.graphics.objects import Node, graphics, keep_picture, remove
from pyoctlike.library.system.interaction import is_terminal
from pyoctlike.values import OctaveError
from pyoctlike.values.errors import flush_output

_SAVED_DPI, _INLINE_DPI = 120, 96


def save_figures_to(folder: str | os.PathLike[str]) -> None:
    """Saves each figure in `folder` as PNG when the program ends, in place of opening windows."""
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise OctaveError(f"cannot save figures in '{folder}': {error.strerror}") from None
    graphics().folder = os.path.abspath(folder)
    _finish_at_exit()


def finish() -> None:
    """Ends a program: saves its figures, or on a terminal waits until its windows are closed."""
    failure = sys.exception()
    if (folder := graphics().folder) is not None:
        pictures, graphics().folder = _take_pictures(), None
        if pictures:
            _save_pictures(pictures, folder)
    elif isinstance(failure, Exception):
        return  # The wait is left to atexit, so that the error is shown first.
    elif not isinstance(failure or getattr(sys, "last_value", None), KeyboardInterrupt):
        _wait_for_windows()
    atexit.unregister(finish)


def _wait_for_windows() -> None:
    if graphics().root.children and is_terminal() and _has_windows() and not is_interactive():
        flush_output()
        with suppress(KeyboardInterrupt):
            _windows().wait_until_closed()


def refresh() -> None:
    """Brings windows up to date."""
    if _has_windows():
        _windows().refresh()


def idle(seconds: float) -> bool:
    """Lets windows respond for a while. False, at once, if there are none."""
    return _has_windows() and _windows().idle(seconds)


def wait_for_button() -> bool | None:
    """Whether a key, not a click, came in the current window; None if there is no window."""
    return _windows().wait_for_button() if _has_windows() and is_terminal() else None


def close_all() -> None:
    """Closes every figure and its window. Pictures that are waiting to be shown are kept."""
    for figure in list(graphics().root.children):
        remove(figure)
    refresh()


def take_figures() -> list[Node]:
    """Closes every figure, and gives those to show: the pictures kept of them, or themselves."""
    figures = [each.snapshot() for each in graphics().root.children]
    close_all()
    pictures = _take_pictures()
    return [each for each in (pictures if is_notebook() else figures) if each.children]


def start() -> None:
    """Arranges, once, that figures are shown at prompts and when the program ends."""
    _finish_at_exit()
    _follow_prompt()


def _finish_at_exit() -> None:
    atexit.unregister(finish)
    atexit.register(finish)


def _follow_prompt() -> None:
    """Like Octave's, an interactive prompt brings the figures up to date."""
    if shell := ipython():
        shell.events.register("post_execute", _show_inline if is_notebook() else refresh)
        if not is_notebook() and has_display():
            shell.run_line_magic("matplotlib", "")
    elif is_interactive():
        sys.ps1 = _RefreshingPrompt(getattr(sys, "ps1", ">>> "))


class _RefreshingPrompt:
    def __init__(self, prompt: object) -> None:
        self.prompt = prompt

    def __str__(self) -> str:
        refresh()
        return str(self.prompt)


def _has_windows() -> bool:
    if not graphics().root.children and _WINDOWS not in sys.modules:
        return False
    return graphics().folder is None and has_display() and not is_notebook()


_WINDOWS = "pyoctlike.library.graphics.rendering.windows"


def _windows() -> ModuleType:
    if _WINDOWS not in sys.modules:
        from pyoctlike.library.graphics.rendering import windows  # noqa: F401

        # matplotlib closes its windows at exit. What is registered later runs before that.
        _finish_at_exit()
    return sys.modules[_WINDOWS]


def _take_pictures() -> list[Node]:
    for figure in graphics().root.children:
        keep_picture(figure)
    pictures = [
        picture for _, picture in sorted(graphics().pictures.values(), key=lambda each: each[0])
    ]
    graphics().pictures.clear()
    return pictures


def _save_pictures(pictures: list[Node], folder: str) -> None:
    from pyoctlike.library.files.disk import write_file
    from pyoctlike.library.graphics.rendering.figures import file_content

    digits = max(2, len(str(len(pictures))))
    for number, picture in enumerate(pictures, 1):
        name = os.path.join(folder, f"figure-{number:0{digits}}.png")
        write_file(name, file_content(picture, "png", _SAVED_DPI), "--figures")


def _show_inline() -> None:
    for picture in _take_pictures() if graphics().folder is None else ():
        if picture["visible"] == "on":
            from pyoctlike.library.graphics.rendering.figures import file_content

            png = file_content(picture, "png", _INLINE_DPI)
            display = sys.modules["IPython"].display
            display.display(display.Image(png))

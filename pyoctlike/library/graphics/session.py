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
from functools import cache
from typing import Any

from pyoctlike.library.graphics.objects import Node, observer, root
from pyoctlike.library.system.interaction import is_terminal
from pyoctlike.runtime.resets import on_reset
from pyoctlike.runtime.workspace import user_frames
from pyoctlike.values import OctaveError

_SAVED_DPI, _INLINE_DPI = 120, 96
_FILE_BACKENDS = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")

_folder: str | None = None
# By figure and origin: the serial number at which the picture was begun, and the picture.
_pictures: dict[tuple[int, object], tuple[int, Node]] = {}


def save_figures_to(folder: str | os.PathLike[str]) -> None:
    """Has `finish` write each figure there as PNG, in place of opening windows."""
    global _folder
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise OctaveError(f"cannot save figures in '{folder}': {error.strerror}") from None
    _folder = os.path.abspath(folder)
    start()


def finish() -> None:
    """Ends a program: saves its figures, or on a terminal waits until its windows are closed."""
    global _folder
    failure = sys.exception()
    if _folder is not None:
        folder, pictures, _folder = _folder, _take_pictures(), None
        if pictures:
            _save_pictures(pictures, folder)
    elif isinstance(failure, Exception):
        return  # The wait is left to atexit, so that the error is shown first.
    elif not isinstance(failure or getattr(sys, "last_value", None), KeyboardInterrupt):
        _wait_for_windows()
    atexit.unregister(finish)


def _wait_for_windows() -> None:
    if root.children and is_terminal() and _has_windows() and not _is_interactive():
        sys.stdout.flush()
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


def start() -> None:
    observer.created, observer.discarding = _note_origin, _keep_picture
    atexit.unregister(finish)
    atexit.register(finish)
    _follow_prompt()


@cache
def _follow_prompt() -> None:
    """Like Octave's, an interactive prompt brings the figures up to date."""
    if shell := _ipython():
        shell.events.register("post_execute", _show_inline if _is_notebook() else refresh)
        if not _is_notebook() and _has_display():
            shell.run_line_magic("matplotlib", "")
    elif _is_interactive():
        sys.ps1 = _RefreshingPrompt(getattr(sys, "ps1", ">>> "))


class _RefreshingPrompt:
    def __init__(self, prompt: object) -> None:
        self.prompt = prompt

    def __str__(self) -> str:
        refresh()
        return str(self.prompt)


def _ipython() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _is_notebook() -> bool:
    return hasattr(_ipython(), "kernel")


def _is_interactive() -> bool:
    return hasattr(sys, "ps1") or bool(sys.flags.interactive)


def _has_display() -> bool:
    if os.environ.get("MPLBACKEND", "").lower() in _FILE_BACKENDS:
        return False
    has_server = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_server) or sys.platform in ("darwin", "win32")


def _has_windows() -> bool:
    if not root.children and _WINDOWS not in sys.modules:
        return False
    return _folder is None and _has_display() and not _is_notebook()


_WINDOWS = "pyoctlike.library.graphics.rendering.windows"


@cache
def _windows() -> Any:
    from pyoctlike.library.graphics.rendering import windows

    # matplotlib closes its windows at exit. What is registered later runs before that.
    atexit.register(finish)
    return windows


def _keeps_pictures() -> bool:
    return _folder is not None or _is_notebook()


def _note_origin(node: Node) -> None:
    if _keeps_pictures():
        node.origin = tuple((each.f_code, each.f_lineno) for each in user_frames())


def _drawn(node: Node) -> list[Node]:
    """What has been drawn in a figure or axes."""
    if node.kind == "axes":
        return node.children
    return [each for c in node.children for each in (c.children if c.kind == "axes" else [c])]


def _keep_picture(wiped: Node) -> None:
    figure = wiped.ancestor("figure")
    if figure is None or not _keeps_pictures():
        return
    is_new = any(not node.is_pictured for node in _drawn(wiped))
    drawn = _drawn(figure)
    if not is_new and not (wiped is figure and figure.has_changed and drawn and _is_notebook()):
        return
    first = min([n for n in drawn if not n.is_pictured] or drawn, key=lambda node: node.serial)
    _pictures[figure.serial, first.origin] = (first.serial, figure.snapshot())
    figure.has_changed = False
    for node in drawn:
        node.is_pictured = True


def _take_pictures() -> list[Node]:
    for figure in root.children:
        _keep_picture(figure)
    pictures = [picture for _, picture in sorted(_pictures.values(), key=lambda each: each[0])]
    _pictures.clear()
    return pictures


def _save_pictures(pictures: list[Node], folder: str) -> None:
    from pyoctlike.library.files.disk import write_file
    from pyoctlike.library.graphics.rendering.figures import file_content

    digits = max(2, len(str(len(pictures))))
    for number, picture in enumerate(pictures, 1):
        name = os.path.join(folder, f"figure-{number:0{digits}}.png")
        write_file(name, file_content(picture, "png", _SAVED_DPI), "--figures")


def _show_inline() -> None:
    for picture in _take_pictures() if _folder is None else ():
        if picture["visible"] == "on":
            from pyoctlike.library.graphics.rendering.figures import file_content

            png = file_content(picture, "png", _INLINE_DPI)
            display = sys.modules["IPython"].display
            display.display(display.Image(png))


@on_reset
def _reset() -> None:
    _pictures.clear()

"""A window for each visible figure."""

from __future__ import annotations

import time

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from pyoctlike.library.graphics.objects import Node, graphics, remove
from pyoctlike.library.graphics.rendering.figures import draw_figure, drawing, size_in_inches


def _can_open() -> bool:
    """False where matplotlib found no toolkit for windows, or could not reach the display."""
    return plt.get_backend().lower() != "agg"


def refresh() -> None:
    if not _can_open():
        return
    _forget_closed()
    for figure in graphics().root.children:
        is_new = figure not in graphics().windows
        if figure["visible"] == "on" and (is_new or figure.has_changed):
            if is_new:
                graphics().windows[figure] = plt.figure(figsize=size_in_inches(figure))
                graphics().windows[figure].show()
            _draw(figure, graphics().windows[figure])
    for window in list(graphics().windows.values()):
        window.canvas.flush_events()


def _forget_closed() -> None:
    """A window that the user closed takes its figure along, and the other way round."""
    for figure, window in list(graphics().windows.items()):
        if not plt.fignum_exists(window.number):
            remove(figure)
        if figure not in graphics().root.children or figure["visible"] == "off":
            plt.close(graphics().windows.pop(figure))


def _draw(figure: Node, window: Figure) -> None:
    number = f"Figure {figure.handle:.0f}" if figure["numbertitle"] == "on" else ""
    if manager := window.canvas.manager:
        manager.set_window_title(": ".join(filter(None, (number, figure["name"]))))
    with drawing():
        window.clear()
        draw_figure(figure, window, is_window=True)
        window.canvas.draw()
    figure.has_changed = False


def idle(seconds: float) -> bool:
    if not graphics().windows:
        return False
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        for window in graphics().windows.values():
            if plt.fignum_exists(window.number):
                window.canvas.flush_events()
        time.sleep(min(left, 0.01))
    _forget_closed()
    return True


def wait_for_button() -> bool | None:
    figure = graphics().root.current
    window = graphics().windows.get(figure) if figure else None
    if window is None:
        return None
    pressed: list[bool] = []
    listeners = [
        window.canvas.mpl_connect(name, lambda event: pressed.append(event.name.startswith("key")))
        for name in ("key_press_event", "button_press_event")
    ]
    while not pressed and window in graphics().windows.values():
        idle(0.05)
    for listener in listeners:
        window.canvas.mpl_disconnect(listener)
    return pressed[0] if pressed else None


def wait_until_closed() -> None:
    refresh()
    while idle(0.05):
        pass

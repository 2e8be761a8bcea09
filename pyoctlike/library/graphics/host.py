"""What the process runs in: a notebook, a prompt, a desktop."""

from __future__ import annotations

import os
import sys
from typing import Any

_FILE_BACKENDS = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")


def ipython() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def is_notebook() -> bool:
    return hasattr(ipython(), "kernel")


def is_interactive() -> bool:
    return hasattr(sys, "ps1") or bool(sys.flags.interactive)


def has_display() -> bool:
    if os.environ.get("MPLBACKEND", "").lower() in _FILE_BACKENDS:
        return False
    has_server = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_server) or sys.platform in ("darwin", "win32")

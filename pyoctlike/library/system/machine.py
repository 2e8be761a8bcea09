"""The machine and the process"""

from __future__ import annotations

import os
import platform
import shutil
import sys
from typing import Any

import numpy as np

from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime.output import write
from pyoctlike.values import Value, unsupported


@builtin
def computer(detail: Value | None = None, *, nargout: int) -> Any:
    """computer, [name, largest, order] = computer(): the machine, its largest array, "L" or "B"."""
    if detail is not None:
        raise unsupported('computer("arch")')
    name = f"{platform.machine()}-{sys.platform}"
    if nargout:
        return name, sys.maxsize, sys.byteorder[0].upper()
    write(f"{name}\n")
    return None


@builtin
def nproc(which: Value | None = None) -> int:
    """nproc(): the number of processors."""
    return os.cpu_count() or 1


@builtin
def getpid() -> int:
    """getpid(): the id of this process."""
    return os.getpid()


@builtin
def isunix() -> bool:
    """isunix(): whether this is a Unix-like system."""
    return os.name == "posix"


@builtin
def ispc() -> bool:
    """ispc(): whether this is Windows."""
    return os.name == "nt"


@builtin
def ismac() -> bool:
    """ismac(): whether this is macOS."""
    return sys.platform == "darwin"


@builtin(effects="outside")
def terminal_size() -> Result:
    """terminal_size(): the rows and columns of the terminal."""
    return np.array([shutil.get_terminal_size()[::-1]], float)

"""The user, the process and its end"""

from __future__ import annotations

import os
import platform
import sys
import tempfile

import numpy as np

from pyoctlike.library.arguments.reading import text_argument
from pyoctlike.library.define import Body, Result, builtin, command
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.session import LastCalls
from pyoctlike.values import Struct, Value

_USAGE = """maxrss ixrss idrss isrss minflt majflt nswap inblock oublock msgsnd msgrcv nsignals
    nvcsw nivcsw"""


def _identity(name: str, meaning: str) -> tuple[str, Body, str]:
    def body() -> int:
        return getattr(os, name, int)()

    return name, body, f"{name}(): the number of {meaning}, or 0 on a system that has none."


getuid = builtin(*_identity("getuid", "the user"))
geteuid = builtin(*_identity("geteuid", "the user whose rights count"))
getgid = builtin(*_identity("getgid", "the group"))
getegid = builtin(*_identity("getegid", "the group whose rights count"))
getppid = builtin(*_identity("getppid", "the parent process"))
getpgrp = builtin(*_identity("getpgrp", "the process group"))


@builtin
def gethostname() -> str:
    """gethostname(): the name of this computer."""
    return platform.node()


@builtin
def uname() -> Result:
    """[facts, err, msg] = uname(): the names of the system, this computer and its processor."""
    names = "sysname", "nodename", "release", "version", "machine"
    return Struct(dict(zip(names, platform.uname(), strict=False))), 0, ""


@builtin(effects="outside")
def getrusage() -> Struct:
    """getrusage(): the processor's time and other resources that this process has used."""
    usage, times = None, os.times()
    if sys.platform != "win32":
        import resource

        usage = resource.getrusage(resource.RUSAGE_SELF)
    seconds = {"utime": times.user, "stime": times.system}
    fields = {key: {"sec": int(t), "usec": round(t % 1 * 1e6)} for key, t in seconds.items()}
    return Struct(fields | {name: getattr(usage, f"ru_{name}", 0) for name in _USAGE.split()})


@builtin(effects="outside")
def get_home_directory() -> str:
    """get_home_directory(): the user's home folder."""
    return os.path.expanduser("~")


@builtin(effects="outside")
def P_tmpdir() -> str:
    """P_tmpdir(): the system's folder for temporary files."""
    return tempfile.gettempdir() if os.name == "nt" else "/tmp"


@builtin
def stdin() -> int:
    """stdin: the file id of standard input, 0."""
    return 0


@builtin
def isieee() -> bool:
    """isieee(): whether the arithmetic is that of IEEE 754, which it is."""
    return True


@builtin
def isstudent() -> bool:
    """isstudent(): whether this is MATLAB's edition for students, which it is not."""
    return False


@builtin(keeps_sparse=True)
def isjava(value: Value) -> bool:
    """isjava(x): whether x is a Java object. There are none here."""
    return False


@builtin
def have_window_system() -> bool:
    """have_window_system(): whether dialogs can be shown, which they cannot."""
    return False


@builtin
def native_float_format() -> str:
    """native_float_format(): "ieee-le" or "ieee-be", by the order of a number's bytes."""
    return "ieee-le" if sys.byteorder == "little" else "ieee-be"


@builtin
def sizemax() -> np.int64:
    """sizemax(): the most elements that an index can count."""
    return np.int64(2**63 - 1)


@command(effects="outside")
def atexit(function: Value, keeps: Value | None = None) -> bool:
    """atexit(name), found = atexit(name, false): calls a function at the end, or no longer."""
    name, calls = text_argument(function, "atexit", "FCN argument"), state_of(LastCalls)
    if keeps is None or keeps:
        calls.append(name)
        return True
    places = [at for at, each in enumerate(calls) if each == name]
    if places:
        del calls[places[-1]]
    return bool(places)

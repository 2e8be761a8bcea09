"""Running other programs"""

from __future__ import annotations

import os
import subprocess
import sys
from typing import Any

from pyoctlike.library.arguments.reading import integer_argument, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.runtime import files, output, search_path
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import OctaveError, Value, decode
from pyoctlike.values.errors import flush_output

_NOT_RUN = 127


class _Children:
    """Those that run in the background."""

    def __init__(self) -> None:
        self.by_id: dict[int, subprocess.Popen[bytes]] = {}


class _Pipe(files.Stream):
    """However it is closed, its command has ended by then."""

    def __init__(self, command: str, mode: str, child: subprocess.Popen[bytes]) -> None:
        super().__init__(command, mode, child.stdout or child.stdin)
        self._child = child

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._child.wait()
            search_path.changed()


def _started(command: Value, caller: str, **streams: Any) -> subprocess.Popen[bytes]:
    line = text_argument(command, caller, "first argument")
    flush_output()
    try:
        return subprocess.Popen(line, shell=True, **streams)
    except (OSError, ValueError) as error:
        raise OctaveError(f"{caller}: unable to start subprocess for '{line}': {error}") from None


def _shares_our_output() -> bool:
    """Otherwise `evalc`, a notebook or a host collects what is printed."""
    is_ours = sys.stdout is sys.__stdout__ or output.current().may_wait
    return is_ours and not isinstance(sys.stdout, output.Captured)


def _run(command: Value, caller: str, *, keeps: bool, shows: bool) -> tuple[int, str]:
    is_piped = keeps or not _shares_our_output()
    with _started(command, caller, stdout=subprocess.PIPE if is_piped else None) as child:
        text = decode(child.communicate()[0] or b"").replace(os.linesep, "\n")
    search_path.changed()
    if shows:
        output.write(text)
    # A signal's number is negative here, and Octave gives it only if it does not keep the output.
    return _NOT_RUN if keeps and child.returncode < 0 else abs(child.returncode), text


@builtin(effects="path outside")
def system(
    command: Value, keeps: Value | None = None, kind: Value | None = None, *, nargout: int
) -> Result:
    """[status, output] = system(command), pid = system(command, false, "async"): runs the shell.

    What the command prints is shown, unless there are two outputs or the second argument is true.
    """
    word = "sync" if kind is None else text_argument(kind, "system", "TYPE")
    if word not in ("sync", "async"):
        raise OctaveError('system: TYPE must be "sync" or "async"')
    is_kept = nargout > 1 or (keeps is not None and bool(keeps))
    if word == "sync":
        return _run(command, "system", keeps=is_kept, shows=not is_kept)
    if is_kept:
        raise OctaveError("system: can't return output from commands run asynchronously")
    child = _started(command, "system")
    state_of(_Children).by_id[child.pid] = child
    return child.pid


def _on_one_system(caller: str, command: Value, echo: Value | None, nargout: int) -> Result:
    if (os.name == "nt") != (caller == "dos"):
        return (1, "") if nargout else None
    found = _run(command, caller, keeps=True, shows=echo is not None or not nargout)
    return found if nargout else None


@builtin(traits="silent", effects="path outside")
def unix(command: Value, echo: Value | None = None, *, nargout: int) -> Result:
    """[status, output] = unix(command, "-echo"): as `system`, but does nothing on Windows."""
    return _on_one_system("unix", command, echo, nargout)


@builtin(traits="silent", effects="path outside")
def dos(command: Value, echo: Value | None = None, *, nargout: int) -> Result:
    """[status, output] = dos(command, "-echo"): as `system`, but only on Windows."""
    return _on_one_system("dos", command, echo, nargout)


@builtin(effects="outside")
def popen(command: Value, mode: Value) -> int:
    """fid = popen(command, mode): a file that reads a command's output ("r") or feeds it ("w")."""
    if (letter := text_argument(mode, "popen", "MODE")) not in ("r", "w"):
        raise OctaveError('popen: MODE must be "r" or "w"')
    child = _started(command, "popen", **{"stdout" if letter == "r" else "stdin": subprocess.PIPE})
    return files.add(_Pipe(str(command), letter, child))


@builtin(effects="path outside")
def pclose(fid: Value) -> int:
    """pclose(fid): closes a file from `popen`, and waits for its command to end."""
    number = integer_argument(fid, "pclose", "file id")
    if number not in files.opened():
        raise OctaveError(f"pclose: invalid stream number = {number}")
    files.opened().pop(number).close()
    return 0


@builtin(effects="path outside")
def waitpid(pid: Value) -> Result:
    """[pid, status, msg] = waitpid(pid): waits for a command that `system` ran as "async"."""
    child = state_of(_Children).by_id.pop(integer_argument(pid, "waitpid", "PID"), None)
    if child is None:
        return -1, 0, "No child processes"
    code = child.wait()
    search_path.changed()
    return child.pid, code << 8 if code >= 0 else -code, ""


@builtin
def WEXITSTATUS(status: Value) -> int:
    """WEXITSTATUS(status): the exit code in a status from `waitpid`."""
    return integer_argument(status, "WEXITSTATUS", "STATUS") >> 8 & 0xFF


@builtin
def WIFEXITED(status: Value) -> bool:
    """WIFEXITED(status): whether a status from `waitpid` is that of an exit, and not a signal."""
    return not integer_argument(status, "WIFEXITED", "STATUS") & 0x7F

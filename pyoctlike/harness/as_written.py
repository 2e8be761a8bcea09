"""Running a program as the files that `translate` writes for it."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from pyoctlike.backends.readable.project import Project
from pyoctlike.backends.writing import write_translation
from pyoctlike.runtime.calls import Returned
from pyoctlike.runtime.frame_workspace import FrameWorkspace
from pyoctlike.runtime.session import Session
from pyoctlike.runtime.workspace import Variables
from pyoctlike.values import OctaveError, Value


def translate_in_place(target: Path) -> Project:
    """Writes each translation beside its original, which must be a scratch copy."""
    project = Project(target)
    for path, port in project.translate().items():
        if port.translation is not None:
            written = project.root / project.written_folder(path) / port.python_name
            written.unlink(missing_ok=True)
            write_translation(port.translation.text, written)
    for path, text in project.package_files().items():
        write_translation(text, project.root / path)
    return project


class WrittenProgram:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._names: Variables = {"__name__": "__main__"}

    def run(self, script: Path, folder: Path) -> None:
        """Translates `folder`, and runs the file for `script` as Python would."""
        port = translate_in_place(folder).ports[script]
        if port.translation is None:
            raise OctaveError(port.failure)
        written = self._names["__file__"] = str(script.with_name(port.python_name))
        code = compile(port.translation.text, written, "exec", dont_inherit=True)
        with suppress(Returned):
            self._session.do(lambda: exec(code, self._names))

    def variables(self) -> dict[str, Value]:
        return self._session.do(FrameWorkspace(self._names).variables)

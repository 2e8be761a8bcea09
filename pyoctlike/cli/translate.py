"""`pyoctlike translate`."""

from __future__ import annotations

import argparse
import gc
import shutil
import sys
from pathlib import Path

from pyoctlike.backends.readable.project import Port, Project
from pyoctlike.backends.side_by_side import side_by_side
from pyoctlike.backends.writing import DataCopies, Outcome, named_data, write_translation
from pyoctlike.cli.status import Status
from pyoctlike.records import record_of
from pyoctlike.runtime.missing import reason_left_out

INCOMPLETE, COULD_NOT_RUN = 1, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        type=Path,
        metavar="FILE_OR_FOLDER",
        help="a folder of .m files, or one file, which brings those that it calls; "
        "with --numpy, also several scripts",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="where to write (default: beside each file)",
    )
    parser.add_argument(
        "--side-by-side",
        action="store_true",
        help="print each Octave line next to its Python; writes files only with -o",
    )
    _add_numpy_arguments(parser.add_argument_group("plain NumPy"))


def _add_numpy_arguments(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--numpy",
        action="store_true",
        help="write plain NumPy, and prove it. This RUNS each script and its translation, "
        "in a scratch copy, with prompts answered by Enter",
    )
    group.add_argument(
        "--eval",
        action="append",
        dest="code",
        metavar="CODE",
        help="example calls, for functions that no script calls; written to example.py",
    )
    group.add_argument(
        "--path",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="another folder of functions",
    )
    group.add_argument("--notebook", action="store_true", help="write a notebook for each script")
    group.add_argument(
        "--html",
        type=_page,
        metavar="FILE",
        help="also write the report, with both sources side by side",
    )
    group.add_argument(
        "--octave",
        nargs="?",
        const="",
        metavar="COMMAND",
        help="also require that real Octave gives what the proof compares with",
    )
    group.add_argument(
        "--timeout",
        type=float,
        default=600.0,
        metavar="SECONDS",
        help="how long a script may run (default: %(default)g)",
    )


def _page(text: str) -> Path:
    if Path(text).suffix in (".m", ".py", ".ipynb"):
        raise argparse.ArgumentTypeError(f"{text} names code, which a report must not replace")
    return Path(text)


def execute(options: argparse.Namespace) -> int:
    if options.numpy:
        from pyoctlike.cli import translate_numpy

        return translate_numpy.execute(options)
    target, *others = options.targets
    extras = (options.code, options.path, options.notebook, options.html)
    if others or any(extras) or options.octave is not None:
        return _refuse(
            "several files, --eval, --path, --notebook, --html and --octave need --numpy"
        )
    if not target.is_dir() and not (target.is_file() and target.suffix == ".m"):
        return _refuse(f"'{target}' is neither a .m file nor a folder")
    try:
        with Status() as status:
            project = Project(target, status.show)
            # What has been read stays to the end, and each file's garbage can wait.
            gc.freeze()
            gc.set_threshold(200_000)
            complaints = _translate(project, options)
    except OSError as error:
        return _refuse(f"cannot write the translation: '{error.filename}': {error.strerror}")
    if not project.ports:
        return _refuse(f"there are no .m files in '{target}'")
    sys.stdout.flush()
    for message, _ in complaints:
        print(message, file=sys.stderr)
    return INCOMPLETE if any(is_untranslated for _, is_untranslated in complaints) else 0


def _translate(project: Project, options: argparse.Namespace) -> list[tuple[str, bool]]:
    (target,), output = options.targets, options.output or project.root
    is_written, complaints = options.output or not options.side_by_side, []

    def deliver(port: Port) -> None:
        complaints.extend(_complaints(port))
        if port.translation and options.side_by_side and (target.is_dir() or port.path == target):
            width = shutil.get_terminal_size((180, 24)).columns
            print(f"==> {port.path}\n{side_by_side(port.source, port.translation, width)}\n")
        if port.translation and is_written:
            written = output / project.written_folder(port.path) / port.python_name
            if write_translation(port.translation.text, written):
                print(f"{port.path} -> {written}", flush=True)
            else:
                reason = "kept, as you have edited it; remove it to replace it"
                complaints.append((f"{written}: {reason}", True))

    project.translate(deliver)
    if is_written:
        for path, text in project.package_files().items():
            write_translation(text, output / path)
        complaints += _copy_data(project, output)
    return complaints


def _complaints(port: Port) -> list[tuple[str, bool]]:
    """Each message, and whether it is about something left untranslated."""
    if port.translation is None:
        return [(port.failure, True)]
    messages = []
    for line, message, missing in port.translation.problems:
        if missing and (record := record_of(missing)) and record.package:
            continue
        if missing and (reason := reason_left_out(missing)):
            message = f"'{missing}' ({reason}) is not supported"
        messages.append((f"{port.path}:{line}: {message}", missing is None))
    return messages


def _refuse(reason: str) -> int:
    print(f"error: {reason}", file=sys.stderr)
    return COULD_NOT_RUN


def _copy_data(project: Project, output: Path) -> list[tuple[str, bool]]:
    ports = [port for port in project.ports.values() if port.translation]
    named = {source for port in ports for source in named_data(port, project.root, output)}
    copies, complaints = DataCopies(project.root, output), []
    for source in sorted(named):
        outcome, copy = copies.renew(source), copies.path_for(source)
        if outcome is Outcome.COPIED:
            print(f"copied {copy}")
        elif outcome is not Outcome.CURRENT:
            is_stale = outcome is Outcome.DIVERGED
            reason = f"though it differs from {source}" if is_stale else "as you have edited it"
            complaints.append((f"{copy}: kept, {reason}; remove it to replace it", is_stale))
    return complaints

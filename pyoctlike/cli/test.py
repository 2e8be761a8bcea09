"""`pyoctlike test`: run the `%!` blocks of the user's own files."""

from __future__ import annotations

import argparse
import os
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Literal, NamedTuple

from pyoctlike import __version__
from pyoctlike.cli.run import add_path_argument
from pyoctlike.harness.junit import Case, junit_text, printable
from pyoctlike.library.self_tests.blocks import Block, Kind, read_blocks
from pyoctlike.library.self_tests.running import BlockResult, Status, run_blocks
from pyoctlike.runtime.failures import as_octave_error
from pyoctlike.runtime.output import Captured
from pyoctlike.runtime.session import Session

_SUFFIXES = (".m", ".tst")


class _Run(NamedTuple):
    path: Path
    result: BlockResult
    printed: str
    seconds: float

    @property
    def ending(self) -> Literal["", "failure", "skipped"]:
        status = self.result.status
        return "failure" if status.fails else "" if status == Status.PASSED else "skipped"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "places",
        nargs="*",
        default=["."],
        metavar="FILE_OR_FOLDER",
        help="a file with %%! blocks, or a folder to search with its subfolders (default: .)",
    )
    add_path_argument(parser)
    parser.add_argument("--junit", metavar="FILE", help="also write the results as JUnit's XML")


def execute(options: argparse.Namespace) -> int:
    folders = [part for each in options.path for part in each.split(os.pathsep)]
    runs: list[_Run] = []
    try:
        for folder in folders:
            if not os.path.isdir(folder):
                raise FileNotFoundError(f"--path: there is no folder '{folder}'")
        found = {path: root for each in options.places for path, root in _files_at(Path(each))}
        for path, root in found.items():
            blocks = [block for block in read_blocks(path) if block.kind != Kind.DEMO]
            search = [*map(str, (*_folders_for(path), root)), *folders]
            if own := blocks and _run_file(path, blocks, search):
                print(f"{printable(str(path))}: {_tally(own)}", flush=True)
                runs += own
        if not runs:
            raise FileNotFoundError(f"there are no %! tests in {', '.join(options.places)}")
        for run in runs:
            if run.ending == "failure":
                print(f"\n{printable(_explained(run))}")
        print(f"\n{_tally(runs)}")
        if options.junit:
            text = junit_text("pyoctlike test", {"pyoctlike": __version__}, [*map(_case, runs)])
            Path(options.junit).parent.mkdir(parents=True, exist_ok=True)
            Path(options.junit).write_text(text, encoding="utf-8")
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return int(any(run.ending == "failure" for run in runs))


def _raise(error: OSError) -> None:
    raise error


def _files_at(place: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, and the folder that was named for it. Hidden folders and files are passed over."""
    if place.is_dir():
        for folder, subfolders, names in os.walk(place, onerror=_raise):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            visible = sorted(n for n in names if n.endswith(_SUFFIXES) and not n.startswith("."))
            yield from ((Path(folder, name), place) for name in visible)
    elif file := next(filter(Path.is_file, (place, Path(f"{place}.m"))), None):
        yield file, _folders_for(file)[-1]
    else:
        raise FileNotFoundError(f"there is no file or folder '{place}'")


def _folders_for(path: Path) -> list[Path]:
    """What must be on the search path for a file's tests to call it."""
    folder = Path(os.path.abspath(path)).parent
    private = [folder] if folder.name == "private" else []
    while folder.name == "private" or folder.name.startswith(("@", "+")):
        folder = folder.parent
    return [*private, folder]


def _run_file(path: Path, blocks: Sequence[Block], search: Sequence[str]) -> list[_Run]:
    """Each file has an interpreter of its own, and starts in the same folder."""
    runs: list[_Run] = []
    started, printed = [(blocks[0], time.perf_counter())], Captured()

    def note(result: BlockResult) -> None:
        if result.is_test or result.status.fails:
            runs.append(
                _Run(path, result, printed.getvalue(), time.perf_counter() - started[-1][1])
            )
        printed.seek(0)
        printed.truncate()

    def run() -> None:
        results = run_blocks(blocks, lambda block: started.append((block, time.perf_counter())))
        with closing(results):
            for result in results:
                note(result)

    with chdir("."), redirect_stdout(printed), redirect_stderr(printed):
        try:
            with Session(dict.fromkeys(search)) as session:
                session.do(run)
        except SystemExit:
            detail = "it called exit, so the rest of the file did not run"
            note(BlockResult(started[-1][0], Status.FAILED, detail))
        except Exception as exception:
            note(BlockResult(started[-1][0], Status.FAILED, as_octave_error(exception).message))
    return runs


def _tally(runs: Sequence[_Run]) -> str:
    def word(status: Status) -> str:
        if status in (Status.KNOWN_BUG, Status.KNOWN_FAILURE):
            return "known to fail"
        return "failed" if status.fails else "skipped" if status.is_skipped else "passed"

    counts = Counter(word(run.result.status) for run in runs)
    words = ("passed", "failed", "known to fail", "skipped")
    return ", ".join(f"{counts[each]} {each}" for each in words if counts[each])


def _explained(run: _Run) -> str:
    block, status, detail, stack = run.result
    lines = [textwrap.indent(block.text, "%!"), detail.rstrip()]
    lines += [f"in {frame.name} at line {frame.line} of {frame.file}" for frame in stack]
    if run.printed:
        lines += ["It printed:", run.printed.rstrip()]
    return f"{run.path}:{block.line}: {status}\n" + textwrap.indent("\n".join(lines), "  ")


def _case(run: _Run) -> Case:
    block, status, detail, _ = run.result
    file, heading = run.path.as_posix(), block.text.partition("\n")[0]
    attributes = {"classname": file, "name": f"line {block.line}: {heading}", "file": file}
    attributes |= {"line": str(block.line), "time": f"{run.seconds:.3f}"}
    if run.ending != "failure":
        return Case(attributes, run.ending, status)
    return Case(attributes, "failure", detail.partition("\n")[0], _explained(run))

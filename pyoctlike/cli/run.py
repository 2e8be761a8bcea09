"""`pyoctlike run`."""

from __future__ import annotations

import argparse
import atexit
import gc
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyoctlike.runtime.session import Session

_GRAPHICS = "pyoctlike.library.graphics.session"


def add_path_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--path",
        "-p",
        action="append",
        default=[],
        metavar="DIR",
        help="add DIR to the search path",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("file", nargs="?", metavar="FILE.m", help="a script, or a function to call")
    what.add_argument("--eval", dest="code", metavar="CODE", help="Octave code to run")
    parser.add_argument(
        "arguments", nargs="*", metavar="WORD", help="what the file gets from argv()"
    )
    add_path_argument(parser)
    parser.add_argument("--figures", metavar="DIR", help="save each figure in DIR, as PNG")
    parser.add_argument(
        "--interactive", "-i", action="store_true", help="stay at the prompt afterwards"
    )
    parser.add_argument("--debug", action="store_true", help="open the prompt at an error")
    parser.add_argument(
        "--profile",
        action="store_true",
        help="show the hottest lines, which loops were compiled, and why the others were not",
    )
    parser.set_defaults(refuse=parser.error)


def execute(options: argparse.Namespace) -> int:
    if options.file is None and options.code is None and not options.interactive:
        options.refuse("give FILE.m, --eval or -i")
    # Idle BLAS threads otherwise spin, and take a core from whatever runs between products.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    # Importing makes many objects and no garbage, and Octave's values form no cycles.
    gc.set_threshold(200_000)
    from pyoctlike.runtime import files, output
    from pyoctlike.runtime.failures import as_octave_error, describe
    from pyoctlike.runtime.interpreter import Interpreter, state_of
    from pyoctlike.runtime.session import CommandLine, Session
    from pyoctlike.runtime.workspace import workspaces
    from pyoctlike.values.memory import keep_freed_memory

    gc.freeze()
    keep_freed_memory()

    folders = [part for each in options.path for part in each.split(os.pathsep)]
    for folder in folders:
        if not os.path.isdir(folder):
            print(f"warning: --path: there is no folder '{folder}'", file=sys.stderr)
    file = options.file and _script_file(options.file)
    if options.file is not None and not file:
        print(f"error: there is no file '{options.file}'", file=sys.stderr)
        return 1
    session = Session(
        [*folders, os.path.dirname(file) or "."] if file else folders, Interpreter.running
    )
    command_line = state_of(CommandLine)
    command_line.program = options.file or command_line.program
    command_line.arguments = options.arguments
    output.current().may_wait = True
    workspaces().debugs_errors = options.debug
    try:
        if options.figures:
            from pyoctlike.library.graphics.session import save_figures_to

            save_figures_to(options.figures)
        try:
            with _profiled() if options.profile else nullcontext():
                has_succeeded = _run(session, file, options)
        finally:
            session.end_program()
            sys.stdout.flush()
            if _GRAPHICS in sys.modules:
                sys.modules[_GRAPHICS].finish()
        files.opened().close()
        # All is closed, so Python's last search for garbage would only take time.
        atexit.register(gc.freeze)
    except Exception as exception:
        if os.environ.get("PYOCTLIKE_TRACEBACK"):
            raise
        print(describe(as_octave_error(exception)), file=sys.stderr)
        return 1
    finally:
        output.current().may_wait = False
    return 0 if has_succeeded else 1


def _run(session: Session, file: str | None, options: argparse.Namespace) -> bool:
    """Whether all went well. An error is raised, unless a prompt has reported it."""

    def program() -> None:
        if file:
            session.run_file(file)
        elif options.code is not None:
            session.run(options.code)

    if options.interactive:
        from pyoctlike.library.prompt.loop import interact

        return session.do(lambda: interact(session.workspace, program))
    try:
        program()
    except Exception as exception:
        from pyoctlike.runtime.workspace import workspaces

        if not workspaces().debugs_errors:
            raise
        from pyoctlike.library.prompt.loop import debug_failure

        session.do(partial(debug_failure, exception, session.workspace))
        return False
    return True


def _profiled() -> AbstractContextManager[None]:
    from pyoctlike.cli.hot_lines import profiled

    return profiled()


def _script_file(name: str) -> str | None:
    return next(filter(os.path.isfile, (name, f"{name}.m")), None)

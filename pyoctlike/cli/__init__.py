"""The `pyoctlike` command. Each verb is a module here with `add_arguments` and `execute`."""

from __future__ import annotations

import argparse
import importlib
import sys
from collections.abc import Sequence

from pyoctlike import __version__
from pyoctlike.cli.ending import Stopped, orderly_ending

VERBS = {
    "run": "run a .m file, or Octave code, without Octave",
    "test": "run the test blocks of your .m files, without Octave",
    "translate": "write .m files as Python",
    "check": "compare your port, or the translation, with real Octave",
    "conformance": "compare pyoctlike with real Octave",
}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments) or ["run", "-i"]
    parser = argparse.ArgumentParser(
        prog="pyoctlike",
        description="Move Octave code to Python. With no command, read Octave code at a prompt.",
    )
    parser.add_argument("--version", action="version", version=f"pyoctlike {__version__}")
    verbs = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in VERBS.items():
        verb_parser = verbs.add_parser(name, help=summary, description=summary)
        # Only the chosen verb is imported: start-up time counts for `run`.
        if words[:1] == [name]:
            verb = importlib.import_module(f"pyoctlike.cli.{name}")
            verb.add_arguments(verb_parser)
            verb_parser.set_defaults(execute=verb.execute)
    options = parser.parse_args(words)
    try:
        with orderly_ending():
            return int(options.execute(options))
    except Stopped as signal:
        return 128 + signal.args[0]
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return INTERRUPTED

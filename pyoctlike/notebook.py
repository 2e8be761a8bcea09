"""IPython's `%octave` and `%%octave`, which `%load_ext pyoctlike` defines."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import (
    Magics,
    line_cell_magic,
    line_magic,
    magics_class,
    needs_local_scope,
    no_var_expand,
)
from IPython.display import display

from pyoctlike.library.graphics.host import is_notebook
from pyoctlike.oct2py import figures, octave

# An option and its value. What follows the options is code, in which quotes and spaces matter.
_OPTION = re.compile(
    r"\s*(?:(-[iofswhr]|--(?:input|output|format|size|width|height|resolution))"
    r"\s+(\S+(?:(?<=,)\s+\w\S*)*)|(--numpy)\b)"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def _size(text: str) -> tuple[int, int]:
    width, height = map(int, text.split(","))
    return width, height


def _parse(line: str) -> tuple[argparse.Namespace, str]:
    """The options, and the code after them."""
    parser = _Parser(add_help=False)
    parser.add_argument("-i", "--input", action="append", default=[])
    parser.add_argument("-o", "--output", action="append", default=[])
    parser.add_argument("-f", "--format", choices=["png", "svg", "jpg", "jpeg"], default="png")
    parser.add_argument("-s", "--size", type=_size)
    parser.add_argument("-w", "--width", type=int)
    parser.add_argument("-h", "--height", type=int)
    parser.add_argument("-r", "--resolution", type=int)
    parser.add_argument("--numpy", action="store_true")
    words: list[str] = []
    while option := _OPTION.match(line):
        words += filter(None, option.groups())
        line = line[option.end() :]
    return parser.parse_args(words), line.strip()


def _names(lists: Iterable[str]) -> Iterator[str]:
    return (name for each in lists for name in each.replace(",", " ").split())


@magics_class
class OctaveMagics(Magics):
    """They share the session `pyoctlike.oct2py.octave` with Python code."""

    shell: Any

    @no_var_expand
    @needs_local_scope
    @line_cell_magic
    def octave(
        self, line: str, cell: str | None = None, local_ns: dict[str, object] | None = None
    ) -> object:
        """Runs Octave code. `%octave CODE` gives the `ans` that the code sets.

        -i NAMES    Python's variables to send, separated by commas
        -o NAMES    Octave's variables to fetch afterwards
        -f FORMAT   png, svg or jpg, for figures
        -s W,H      their size in pixels; or -w W, -h H, or -r DOTS_PER_INCH
        --numpy     first show the code as plain NumPy, for the variables as they are
        """
        options, code = _parse(line)
        self._push(options.input, local_ns)
        code = "\n".join(filter(None, (code, cell)))
        if options.numpy:
            from pyoctlike.library.prompt.as_numpy import as_numpy

            text = octave._run(lambda: as_numpy(code, octave._base), None, None)
            display({"text/plain": text, "text/markdown": f"````python\n{text}````"}, raw=True)
        size = options.size or (options.width, options.height)
        style = figures.PlotStyle(options.format, *size, options.resolution)  # type: ignore[call-arg]

        def run() -> object:
            answer = octave._evaluate(code, 0)
            return octave._outputs(answer) if cell is None else None

        try:
            answer = octave._run(run, None, None)
        finally:
            self._show_figures(style)
        self._pull(options.output)
        return answer

    @needs_local_scope
    @line_magic
    def octave_push(self, line: str, local_ns: dict[str, object] | None = None) -> None:
        """Sends Python's variables to Octave: `%octave_push X y`."""
        self._push([line], local_ns)

    @line_magic
    def octave_pull(self, line: str) -> None:
        """Fetches Octave's variables: `%octave_pull theta J`."""
        self._pull([line])

    def _push(self, lists: Iterable[str], local: dict[str, object] | None) -> None:
        variables = self.shell.user_ns | (local or {})
        for name in _names(lists):
            if name not in variables:
                raise UsageError(f"Python has no variable '{name}' to send to Octave")
            octave.push(name, variables[name])

    def _pull(self, lists: Iterable[str]) -> None:
        for name in _names(lists):
            # `pull` would give the function of that name, such as `beta`.
            if name not in octave.workspace:
                raise UsageError(f"Octave has no variable '{name}' to fetch")
            self.shell.push({name: octave.pull(name)})

    def _show_figures(self, style: figures.PlotStyle) -> None:
        if not is_notebook():
            octave.show()
            return
        for content in octave._run(lambda: figures.take_figures(style), None, None):
            display(figures.as_image(content, style.form))


def register(shell: InteractiveShell) -> None:
    shell.register_magics(OctaveMagics)

"""Tests and demonstrations in .m files"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path

import numpy as np

from pyoctlike.library.arguments.reading import integer_argument, is_empty, text_argument
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.files.disk import write_file
from pyoctlike.library.self_tests.blocks import Block, Kind, read_blocks
from pyoctlike.library.self_tests.running import BlockResult, Status, run_blocks
from pyoctlike.library.text.printing import fputs
from pyoctlike.records import exists_in_octave
from pyoctlike.runtime import functions, output, search_path
from pyoctlike.values import OctaveError, Text, Value, encode, warn

Log = Callable[[str], object]
_ANY_EFFECT = "path random outside"
_MARKERS = """\
# >>>>>  new test file
# ?????  no tests in file
# !!!!!  test had an unexpected result
# -----  test was skipped
# *****  code for the test
"""


def _file_named(name: str) -> Path | None:
    found = search_path.find_data_file(f"{name}.m") or search_path.find_data_file(name)
    found = found or functions.find_file(name, None)
    return Path(found).absolute() if found and os.path.isfile(found) else None


@contextmanager
def _log_to(target: Value | None) -> Iterator[Log]:
    if not isinstance(target, Text):
        yield output.write if is_empty(target) else lambda text: fputs(target, Text(text))
        return
    parts: list[str] = []
    try:
        yield parts.append
    finally:
        write_file(str(target), encode("".join(parts)), "test")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _explained(result: BlockResult) -> str:
    block, status = result.block, result.status
    if status.is_skipped:
        return f"----- {status}\n\n"
    if block.bug:
        number = block.bug.lstrip("*")
        link = f"https://octave.org/testfailure/?{number}" if number.isdigit() else number
        return f"!!!!! {status}: {link}\n{result.detail}\n"
    if block.kind in (Kind.ERROR, Kind.WARNING):
        return f"!!!!! {block.kind.removesuffix('s')} failed.\n{result.detail}\n\n"
    return f"!!!!! {status}\n{result.detail}\n"


def _summary(counts: Counter[Status], total: int) -> str:
    known = (status for status in (Status.KNOWN_FAILURE, Status.KNOWN_BUG) if counts[status])
    excused = "; ".join(_counted(counts[status], status) for status in known)
    text = f"PASSES {counts[Status.PASSED]} out of {_counted(total, 'test')}"
    text += f" ({excused})\n" if excused else "\n"
    reasons = {
        Status.LACKS_FEATURE: "missing features",
        Status.CONDITION_UNMET: "run-time conditions",
    }
    for status, reason in reasons.items():
        if counts[status]:
            text += f"Skipped {_counted(counts[status], 'test')} due to {reason}\n"
    return text


def _logged_run(
    blocks: Sequence[Block], log: Log, shown: Callable[[Status], bool], *, is_verbose: bool
) -> Generator[BlockResult, None, None]:
    def announce(block: Block) -> None:
        log(f"***** {block.text}\n")

    with closing(run_blocks(blocks, announce if is_verbose else lambda _: None)) as results:
        for result in results:
            if result.status != Status.PASSED and (is_verbose or shown(result.status)):
                if not is_verbose:
                    announce(result.block)
                log(_explained(result))
            yield result


@builtin(traits="silent", effects=_ANY_EFFECT)
def test(
    name: Value, mode: Value | None = None, log: Value | None = None, *, nargout: int
) -> Result:
    """test name, test name quiet, [n, nmax] = test(name, mode, log): runs a file's %! blocks.

    The mode is "quiet", "normal" or "verbose", and `log` a file's name or id. With neither a log
    nor an output, it stops at the first failure. One output says whether all passed. Seven are the
    numbers passed, run, known to fail, with known bugs, skipped for a feature or for a condition,
    and regressed.
    """
    flag = "normal" if mode is None or is_empty(mode) else text_argument(mode, "test", "FLAG")
    if flag not in ("quiet", "normal", "verbose", "grabdemo", "explain"):
        raise OctaveError(f"test: unknown flag '{flag}'")
    if flag == "grabdemo":
        return _code_and_starts(_demonstrations(text_argument(name, "test", "NAME")))
    has_log = not is_empty(log)
    with _log_to(log) as write:
        if flag == "explain":
            write(_MARKERS)
            return None
        title = text_argument(name, "test", "NAME")
        path = _file_named(title)
        blocks = read_blocks(path) if path else []
        write(f">>>>> processing {title}\n" * has_log)
        if not blocks:
            place = (
                "is a built-in function" if exists_in_octave(title) else "does not exist in path"
            )
            write(f"????? {path} has no tests available\n" if path else f"????? {title} {place}\n")
            return (False if nargout == 1 else (0,) * 7) if nargout else None
        write(f">>>>> {path}\n" * (flag == "verbose"))
        counts, has_failed = Counter[Status](), False
        is_told = has_log or (flag == "normal" and not nargout)
        run = _logged_run(blocks, write, lambda _: is_told, is_verbose=flag == "verbose")
        with closing(run):
            for result in run:
                counts[result.status] += result.is_test
                has_failed |= result.status.fails
                if has_failed and not (nargout or has_log):
                    return None
    total = sum(count for status, count in counts.items() if not status.is_skipped)
    if not nargout:
        output.write(_summary(counts, total))
        return None
    others = Status.KNOWN_FAILURE, Status.KNOWN_BUG, Status.LACKS_FEATURE, Status.CONDITION_UNMET
    numbers = counts[Status.PASSED], total, *(counts[each] for each in (*others, Status.REGRESSION))
    return not has_failed if nargout == 1 else numbers


def _demonstrations(name: str) -> list[Block]:
    path = _file_named(name)
    return [block for block in (read_blocks(path) if path else []) if block.kind == Kind.DEMO]


def _code_and_starts(demos: Sequence[Block]) -> Result:
    starts = accumulate((len(encode(block.code)) for block in demos), initial=1)
    return "".join(each.code for each in demos), np.array([[*starts]], float) if demos else np.eye(
        0
    )


def _chosen(name: Value, number: Value | None, caller: str) -> list[tuple[str, Block]]:
    """The demonstrations, each after its heading."""
    title = text_argument(name, caller, "NAME")
    if _file_named(title) is None:
        warn(f"{caller}: no function {title} found")
        return []
    demos = _demonstrations(title)
    wanted = 0
    if number is not None:
        is_word = isinstance(number, Text) and str(number).isdigit()
        wanted = int(str(number)) if is_word else integer_argument(number, caller, "N")
    if not demos or not 0 <= wanted <= len(demos):
        warn(f"{caller}: {title} has {_counted(len(demos), 'example')}")
        return []
    numbered = ((at, each) for at, each in enumerate(demos, 1) if wanted in (0, at))
    return [(f"{title} example {at}:{each.code}\n\n", each) for at, each in numbered]


@builtin(traits="silent", effects="outside")
def example(name: Value, number: Value | None = None, *, nargout: int) -> Result:
    """example name, [code, starts] = example(name, n): shows the code of a file's %!demo blocks."""
    chosen = _chosen(name, number, "example")
    if nargout:
        return _code_and_starts([block for _, block in chosen])
    output.write("".join(heading for heading, _ in chosen))
    return None


@builtin(is_command=True, effects=_ANY_EFFECT)
def demo(name: Value, number: Value | None = None) -> None:
    """demo name, demo(name, n): runs a file's %!demo blocks, without waiting between them."""
    for heading, block in _chosen(name, number, "demo"):
        output.write(heading)
        for result in run_blocks([Block(Kind.TEST, block.line, block.text, block.code)]):
            if result.status.fails:
                output.write(f"{heading.partition(':')[0]}: failed\n{result.detail}\n")

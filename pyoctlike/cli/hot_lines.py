"""`pyoctlike run --profile`: the lines that took the time, and what became of the hot loops."""

from __future__ import annotations

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

from pyoctlike.backends.bytecode.program import EVALUATED
from pyoctlike.backends.native.interface import Place
from pyoctlike.runtime.frame_workspace import UNIT
from pyoctlike.runtime.frames import user_frames
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.runtime.loops import Recursion, Site, Tier

_INTERVAL, _MOST_LINES, _MOST_GUARDS, _WIDTH = 0.002, 15, 3, 60
# A file, a line's number, and its text.
Line = tuple[str, int, str]


@contextmanager
def profiled() -> Iterator[None]:
    """Reports on standard error, even if the program fails or is interrupted."""
    seconds: defaultdict[Line, float] = defaultdict(float)
    has_ended = threading.Event()
    sampler = threading.Thread(target=_sample, args=(threading.get_ident(), seconds, has_ended))
    state_of(Tier).explains = True
    sampler.start()
    try:
        yield
    finally:
        has_ended.set()
        sampler.join()
        sys.stdout.flush()
        print(*_lines(seconds), *_loops(state_of(Tier)), sep="\n", file=sys.stderr)


def _sample(thread: int, seconds: defaultdict[Line, float], has_ended: threading.Event) -> None:
    texts: dict[object, list[str]] = {}
    before = process_time()
    while not has_ended.wait(_INTERVAL):
        now = process_time()
        for frame in user_frames(sys._current_frames()[thread]):
            if unit := frame.f_builtins.get(UNIT):
                lines = texts.get(unit) or texts.setdefault(unit, unit.program.source.split("\n"))
                number = frame.f_lineno or 1
                text = "".join(lines[number - 1 : number]).strip()
                seconds[frame.f_code.co_filename, number, text] += now - before
                break
        # A frame that outlived its call would keep its arrays shared.
        frame, before = None, now  # type: ignore[assignment]


def _where(file: str, line: int) -> str:
    return f"{os.path.basename(file) or EVALUATED}:{line}"


def _lines(seconds: dict[Line, float]) -> Iterator[str]:
    total = sum(seconds.values())
    yield f"\nThe hottest lines, of {total:.2f} s of CPU time. A native loop counts as one."
    hottest = sorted(seconds, key=seconds.__getitem__, reverse=True)[:_MOST_LINES]
    width = max((len(_where(*each[:2])) for each in hottest), default=0)
    for line in hottest:
        share, where = seconds[line] / (total or 1), _where(*line[:2])
        yield f"{seconds[line]:7.2f} s {share:4.0%}  {where:{width}}  {line[2][:_WIDTH]}"


def _loops(tier: Tier) -> Iterator[str]:
    if not tier.hot:
        yield "\nNative code is off." if tier.is_off else "\nNo loop was hot enough to compile."
        return
    yield "\nThe hot loops and recursive functions. No other was hot enough to compile."
    for site in tier.hot:
        yield from _fate(site)


def _fate(site: Site) -> Iterator[str]:
    versions, where = site.versions, _where(site.names[UNIT].program.file, site.line)
    assert versions
    if versions.refusal and not versions.versions:
        yield f"  {where}  not compiled: {_why(versions.refusal)}"
        return
    unit = "calls" if isinstance(site, Recursion) else "iterations"
    yield f"  {where}  compiled: {versions.work:,} {unit} ran natively"
    for place, count in versions.failures.most_common(_MOST_GUARDS):
        yield f"    {count:,} went back to the bytecode: {_why(place)}"


def _why(place: Place) -> str:
    reason = place.reason or "an index, a class, a shape or a value is not the ordinary one"
    return f"at {_where(place.file, place.line)}, {reason}"

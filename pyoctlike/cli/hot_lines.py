"""`pyoctlike run --profile`: the lines that took the time, and what became of the hot loops."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import process_time
from types import FrameType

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
    samples = _Samples()
    state_of(Tier).explains = True
    has_timer = hasattr(signal, "SIGPROF") and threading.current_thread() is threading.main_thread()
    try:
        with (_by_timer if has_timer else _by_thread)(samples.take):
            yield
    finally:
        sys.stdout.flush()
        print(*_lines(samples.seconds), *_loops(state_of(Tier)), sep="\n", file=sys.stderr)


class _Samples:
    def __init__(self) -> None:
        self.seconds: defaultdict[Line, float] = defaultdict(float)
        self._texts: dict[object, list[str]] = {}
        self._before = process_time()

    def take(self, innermost: FrameType | None) -> None:
        now, texts = process_time(), self._texts
        spent, self._before = now - self._before, now
        for frame in user_frames(innermost):
            if unit := frame.f_builtins.get(UNIT):
                lines = texts.get(unit) or texts.setdefault(unit, unit.program.source.split("\n"))
                number = frame.f_lineno or 1
                text = "".join(lines[number - 1 : number]).strip()
                self.seconds[frame.f_code.co_filename, number, text] += spent
                break


@contextmanager
def _by_timer(take: Callable[[FrameType | None], None]) -> Iterator[None]:
    before = signal.signal(signal.SIGPROF, lambda _, frame: take(frame))
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL, _INTERVAL)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


@contextmanager
def _by_thread(take: Callable[[FrameType | None], None]) -> Iterator[None]:
    """A thread gets its turn soonest where Python lets go of its lock, as in printing. So that
    those lines do not get the others' time, it is made to let go more often than it is sampled."""
    watched, has_ended, before = threading.get_ident(), threading.Event(), sys.getswitchinterval()

    def sample() -> None:
        while not has_ended.wait(_INTERVAL):
            take(sys._current_frames()[watched])

    sampler = threading.Thread(target=sample)
    sys.setswitchinterval(_INTERVAL / 100)
    sampler.start()
    try:
        yield
    finally:
        has_ended.set()
        sampler.join()
        sys.setswitchinterval(before)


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

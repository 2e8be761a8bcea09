"""Compare your Python functions with their .m originals, in your own tests.

    def test_cost():
        assert_conforms(cost, "costFunction.m", theta, X, y)

This module is also a pytest plugin, which every pytest run imports: it loads nothing until used.
"""

from __future__ import annotations

import atexit
import os
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyoctlike.harness.check.asserting import AssertionRunner
    from pyoctlike.harness.check.reproduction import SavedCall

__all__ = ["assert_conforms", "saved_call"]


def assert_conforms(
    function: Callable[..., object],
    m_file: str | os.PathLike[str],
    *arguments: object,
    nargout: int | None = None,
    tolerance: float | None = None,
    answers: str | os.PathLike[str] | None = None,
) -> None:
    """Raise AssertionError unless `function(*arguments)` gives what real Octave gives.

    A relative `m_file` is looked for in the current folder, then beside the calling file. A 1-D
    array reaches Octave as a column. `nargout` outputs are compared, by default all, to within
    `tolerance` of their largest element, or to within what rounding explains.

    With PYOCTLIKE_ANSWERS=record, Octave's answers are saved in `answers`, by default beside the
    .m file. They are used when there is no Octave, or with PYOCTLIKE_ANSWERS=recorded.
    """
    __tracebackhide__ = True
    from pyoctlike.harness.formats import as_failure
    from pyoctlike.harness.jobs import CannotRun

    if not callable(function):
        raise TypeError(f"give the Python function first, then its .m file, not {function!r}")
    path = Path(m_file if Path(m_file).suffix else f"{os.fspath(m_file)}.m")
    beside = Path(sys._getframe(1).f_code.co_filename).parent / path
    path = beside if not path.exists() and beside.exists() else path
    try:
        row = _referee().judge(
            function, path, arguments, nargout, tolerance, Path(answers) if answers else None
        )
    except CannotRun as problem:
        raise AssertionError(str(problem)) from None
    if not (row.verdict.passes and row.verdict.is_comparison):
        raise AssertionError(as_failure(row))


def saved_call(path: str | os.PathLike[str]) -> SavedCall:
    """A failing call that `pyoctlike check` kept, with `.arguments` and `.check(function)`.

    The file is a pickle, which can run code: load only those that you made.
    """
    import pickle

    return pickle.loads(Path(path).read_bytes())


@cache
def _referee() -> AssertionRunner:
    from pyoctlike.harness.check.asserting import AssertionRunner

    referee = AssertionRunner()
    atexit.register(referee.close)
    return referee


if "pytest" in sys.modules:
    import pytest

    @pytest.fixture(scope="session")
    def conforms() -> Iterator[Callable[..., None]]:
        """`assert_conforms`, on one Octave, which lasts from first need to the session's end."""
        yield assert_conforms
        _referee().close()

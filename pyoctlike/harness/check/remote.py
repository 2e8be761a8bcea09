"""Calling one of our functions in the Python worker, where a hang or a crash costs one answer."""

from __future__ import annotations

import pickle
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from pyoctlike.harness.jobs import Job
from pyoctlike.harness.processes import Side

T = TypeVar("T")


class Returned(NamedTuple, Generic[T]):
    """`value` is None after a breakdown."""

    value: T | None
    breakdown: str


def call_in(
    python: Side, folder: Path, function: Callable[..., T], *arguments: object
) -> Returned[T]:
    # Not a NamedTemporaryFile, which Windows lets no one else open.
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as exchange:
        path = Path(exchange, "call")
        path.write_bytes(pickle.dumps((function, arguments)))
        code = f"from {__name__} import serve\nserve({str(path)!a})"
        [answer] = python.run([Job(code, is_python=True, only=())])
        breakdown = answer.error.message if answer.error else answer.breakdown
        return Returned(None if breakdown else pickle.loads(path.read_bytes()), breakdown)


def serve(name: str) -> None:
    function, arguments = pickle.loads(Path(name).read_bytes())
    Path(name).write_bytes(pickle.dumps(function(*arguments)))

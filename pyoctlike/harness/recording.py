"""Real Octave's answers kept on disk, a JSON object a line, for machines without Octave."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pyoctlike.harness.jobs import Answer, CannotRun
from pyoctlike.harness.worker import publish


@dataclass(frozen=True)
class Recording:
    """`key` is that of the job, so an answer to any other code or files is never found."""

    name: str
    key: str
    octave_version: str
    answer: Answer


def read_recordings(path: Path) -> dict[str, Recording]:
    if not path.exists():
        return {}
    recordings = {}
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            entry = json.loads(line)
            answer = Answer.from_json(entry)
            recordings[entry["key"]] = Recording(
                entry["case"], entry["key"], entry["octave"], answer
            )
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CannotRun(f"{path}:{number}: damaged; delete the file and record again") from None
    return recordings


def write_recordings(path: Path, recordings: Iterable[Recording]) -> None:
    entries = (
        {"case": each.name, "key": each.key, "octave": each.octave_version, **each.answer.to_json()}
        for each in recordings
    )
    publish(path, "".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries))

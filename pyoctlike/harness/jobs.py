"""What either side is asked to run, and what it answers."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pyoctlike.harness.snapshot import Description, from_json, to_json


class CannotRun(Exception):
    """No comparison is possible. The message says why, to the user."""


@dataclass(frozen=True)
class Job:
    """Code to run in a fresh workspace, in a scratch folder that holds `files`."""

    code: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    is_python: bool = False
    # If given, the answer has these variables alone, and no printed text.
    only: tuple[str, ...] | None = None
    # Whether our side runs the files that `translate` writes for it.
    as_written: bool = False

    @cached_property
    def key(self) -> str:
        """Changes with anything that the answer depends on."""
        files = [(name, hashlib.sha256(data).hexdigest()) for name, data in self.files.items()]
        text = ascii((self.code, sorted(files), self.only))
        return hashlib.sha256(text.encode()).hexdigest()[:16]


class Raised(NamedTuple):
    identifier: str
    message: str


@dataclass(frozen=True)
class Answer:
    printed: str = ""
    variables: Mapping[str, Description] = field(default_factory=dict)
    error: Raised | None = None
    # Set when the side hung or crashed, and so has nothing to compare.
    breakdown: str = ""

    def to_json(self) -> dict[str, Any]:
        variables = {name: to_json(self.variables[name]) for name in sorted(self.variables)}
        return {
            name: part for name, part in (vars(self) | {"variables": variables}).items() if part
        }

    @classmethod
    def from_json(cls, encoded: Mapping[str, Any]) -> Answer:
        return cls(
            encoded.get("printed", ""),
            {name: from_json(value) for name, value in encoded.get("variables", {}).items()},
            Raised(*encoded["error"]) if "error" in encoded else None,
            encoded.get("breakdown", ""),
        )

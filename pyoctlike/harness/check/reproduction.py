"""A failing call, kept in the user's cache so that a few lines of Python can make it again."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.matching import compare_outputs
from pyoctlike.harness.check.modules import Definition, module_name
from pyoctlike.harness.check.replaying import Port
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.styles import Converter, Style
from pyoctlike.harness.comparison import Rules
from pyoctlike.runtime import cache


@dataclass
class SavedCall:
    """One call as Octave made it. It needs no Octave."""

    function: MFunction
    call: Call
    style: Style
    folders: Sequence[str]
    rules: Rules

    @cached_property
    def arguments(self) -> list[Any]:
        """In the style that the port was given them."""
        return self._fresh_arguments()

    def check(self, port: Callable[..., Any]) -> None:
        """Raise AssertionError unless the port now gives Octave's answer."""
        replay = Port(port, self.function).replay(self.call, self._fresh_arguments())
        comparison = compare_outputs(self.function, self.call, replay.outputs, self.rules)
        changes = (f"it changes its argument {name}" for name in replay.changed)
        if faults := replay.raised or "\n".join([*map(str, comparison.differences), *changes]):
            raise AssertionError(faults)

    def snippet(self, definition: Definition) -> str:
        """Saves the call, in place of the last one of this port, and gives code that makes it."""
        key = hashlib.sha256(ascii((definition.path, self.function.path)).encode()).hexdigest()[:8]
        path = Path(cache.folder(), "calls", f"{self.function.name}-{key}.pickle")
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(self))
        except OSError as error:
            return f"# The call could not be saved: {error}"
        folder, module = module_name(definition.path)
        name = definition.name
        if all(map(str.isidentifier, module.split("."))):
            importing = f"from {module} import {name}"
        else:
            importing = f"{name} = __import__({module!r}).{name}"
        return (
            f"import sys; sys.path.insert(0, {str(folder)!r})\n{importing}\n"
            "from pyoctlike.testing import saved_call\n"
            f"call = saved_call({str(path)!r})\n"
            f"call.check({name})  # or, to step through it: {name}(*call.arguments)"
        )

    def _fresh_arguments(self) -> list[Any]:
        return Converter(self.style, self.folders).arguments(self.call)

"""A failing call, kept in the user's cache so that a few lines of Python can make it again."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.convention_search import Part
from pyoctlike.harness.check.loading import Callee, load
from pyoctlike.harness.check.matching import compare_outputs
from pyoctlike.harness.check.port_files import module_name
from pyoctlike.harness.check.replaying import Port
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.check.styles import Converter, Style
from pyoctlike.harness.comparison import Rules
from pyoctlike.runtime import cache


@dataclass
class SavedCall:
    """One call as Octave made it, on the `part` of the port in the folder `home`."""

    function: MFunction
    call: Call
    style: Style
    folders: Sequence[str]
    rules: Rules
    part: Part | None = None
    home: Path = Path()

    @cached_property
    def arguments(self) -> list[object]:
        """In Octave's order, and in the style that the port was given them."""
        return self._fresh_arguments()

    def check(self, port: Callee | None = None) -> None:
        """Raise AssertionError unless `port`, or else the one checked, gives Octave's answer."""
        if port is None:
            assert self.part is not None
            port = load(self.part.definition, self.home)
        convention = self.part.convention if self.part else None
        callee = Port(port, self.function, convention=convention, home=self.home)
        replay = callee.replay(self.call, self._fresh_arguments())
        comparison = compare_outputs(self.function, self.call, replay.outputs, self.rules)
        changes = (f"it changes its argument {name}" for name in replay.changed)
        if faults := replay.raised or "\n".join([*map(str, comparison.differences), *changes]):
            raise AssertionError(faults)

    def snippet(self, is_importable: bool) -> str:
        """Saves the call, in place of the last one of this port, and gives code that makes it."""
        assert self.part is not None
        definition = self.part.definition
        key = hashlib.sha256(ascii((definition.path, self.function.path)).encode()).hexdigest()[:8]
        path = Path(cache.folder(), "calls", f"{self.function.name}-{key}.pickle")
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(self))
        except OSError as error:
            return f"# The call could not be saved: {error}"
        loading = f"from pyoctlike.testing import saved_call\ncall = saved_call({str(path)!r})\n"
        folder, module = module_name(definition.path)
        name = definition.name
        is_plain = not (self.part.convention or definition.owner or definition.cell)
        if not (is_importable and is_plain and all(map(str.isidentifier, module.split(".")))):
            return f"{loading}call.check()  # call.arguments holds the arguments"
        return (
            f"import sys; sys.path.insert(0, {str(folder)!r})\nfrom {module} import {name}\n"
            f"{loading}call.check({name})  # or, to step through it: {name}(*call.arguments)"
        )

    def _fresh_arguments(self) -> list[object]:
        return Converter(self.style, self.folders).arguments(self.call)

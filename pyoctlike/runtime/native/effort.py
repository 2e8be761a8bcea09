"""How hard LLVM works on a kernel. A long one starts as a draft, until better code will pay."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING, Literal

from pyoctlike.backends.native.interface import Kernel

if TYPE_CHECKING:
    from pyoctlike.runtime.native.machine import Executable

Effort = Literal["draft", "usual", "thorough"]
# Seconds for LLVM to compile a line. In a kernel that has `_MANY_LINES`, each takes twice as long.
_LINE: dict[Effort, float] = {"draft": 6e-6, "usual": 25e-6, "thorough": 60e-6}
_MANY_LINES = 10_000
# About this much of the bytecode's time is saved by the best code and not by a draft.
_GAIN_OVER_DRAFT = 0.04


class Build:
    """The machine code of one kernel. `cost` foretells the seconds that `load` will take."""

    code: Executable

    def __init__(self, kernel: Kernel, at_stake: float, is_forced: bool) -> None:
        self._kernel = kernel
        self._best: Effort = "thorough" if kernel.has_long_pass else "usual"
        # The seconds that a draft may yet run. Tests get both kinds of code at once.
        self._patience = 0.0 if is_forced else self._cost_of(self._best)
        is_doubtful = is_forced or self._patience > _GAIN_OVER_DRAFT * at_stake
        self.is_draft = kernel.can_pause and is_doubtful
        self.cost = self._cost_of("draft" if self.is_draft else self._best)

    def _cost_of(self, effort: Effort) -> float:
        lines = self._kernel.text.count("\n")
        return lines * _LINE[effort] * (1 + lines / _MANY_LINES)

    def load(self) -> None:
        from pyoctlike.runtime.native import machine

        effort = "draft" if self.is_draft else self._best
        self.code = machine.load(self._kernel.text, self._kernel.symbols, effort)

    def run(self, state: object, buffers: object) -> int:
        if not self.is_draft:
            return self.code.run(state, buffers)
        if self._patience < 0:
            self.is_draft = False
            self.load()
        started = perf_counter()
        status = self.code.run(state, buffers)
        self._patience -= perf_counter() - started
        return status

"""Running a file's test blocks in this interpreter."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import nullcontext
from enum import StrEnum
from typing import NamedTuple

from pyoctlike.library.self_tests.blocks import BLOCK_FUNCTION, Block, Kind, Outcome
from pyoctlike.runtime import functions
from pyoctlike.runtime.evaluation import text_unit
from pyoctlike.runtime.failures import INTERNAL, as_octave_error
from pyoctlike.runtime.session import NO_FILE
from pyoctlike.runtime.workspace import OpenWorkspace
from pyoctlike.values import EMPTY
from pyoctlike.values.errors import StackFrame, Unsupported, diagnostics, quiet_warnings

# The parts of Octave's build for which pyoctlike has functions of its own.
_FEATURES = """AMD ARPACK BZ2 CAMD CCOLAMD CHOLMOD COLAMD CXSPARSE FFTW GLPK HDF5 ICONV MAGICK PCRE
    PCRE2 QHULL QRUPDATE QRUPDATE_LUU RAPIDJSON RAPIDJSON_PRETTYWRITER SPQR SUNDIALS UMFPACK ZLIB"""


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "test failed"
    REGRESSION = "regression"
    KNOWN_FAILURE = "known failure"
    KNOWN_BUG = "known bug"
    LACKS_FEATURE = "skipped test (missing feature)"
    CONDITION_UNMET = "skipped test (runtime test)"

    @property
    def fails(self) -> bool:
        return self in (Status.FAILED, Status.REGRESSION)

    @property
    def is_skipped(self) -> bool:
        return self in (Status.LACKS_FEATURE, Status.CONDITION_UNMET)


class BlockResult(NamedTuple):
    block: Block
    status: Status
    detail: str = ""
    # Where in the user's files the error was raised.
    stack: tuple[StackFrame, ...] = ()

    @property
    def is_test(self) -> bool:
        return self.block.kind not in (Kind.SHARED, Kind.FUNCTION)


def run_blocks(
    blocks: Iterable[Block], announce: Callable[[Block], None] = lambda block: None
) -> Generator[BlockResult, None, None]:
    """Close the iterator to stop early. The blocks' functions and warning settings end with it."""
    workspace, shared, defined = OpenWorkspace(), tuple[str, ...](), [BLOCK_FUNCTION]
    warning_states = dict(diagnostics().warning_states)
    try:
        for block in blocks:
            announce(block)
            if block.kind == Kind.SHARED:
                for name in workspace.names():
                    workspace.remove(name)
                for name in (shared := block.shared):
                    workspace.set(name, EMPTY.copy())
            defined += block.defined if block.kind == Kind.FUNCTION else []
            if block.kind != Kind.DEMO:
                yield _result(block, shared, workspace)
    finally:
        workspace.close()
        functions.undefine(defined)
        diagnostics().warning_states.clear()
        diagnostics().warning_states.update(warning_states)


def _result(block: Block, shared: tuple[str, ...], workspace: OpenWorkspace) -> BlockResult:
    if block.kind == Kind.UNKNOWN:
        return BlockResult(block, Status.FAILED, "unknown test type!")
    if not {each.removeprefix("HAVE_") for each in block.features} <= set(_FEATURES.split()):
        return BlockResult(block, Status.LACKS_FEATURE)
    definition, call = block.definition_and_call(shared)
    has_started = False
    try:
        if block.condition and not text_unit(block.condition, 1, NO_FILE).execute(workspace):
            return BlockResult(block, Status.CONDITION_UNMET)
        text_unit(definition, 0, NO_FILE).execute(workspace)
        has_started, diagnostics().last_warning = True, ("", "")
        with quiet_warnings() if block.kind == Kind.WARNING else nullcontext():
            text_unit(call, 0, NO_FILE).execute(workspace)
    except Exception as exception:
        error = as_octave_error(exception)
        # Neither a gap of ours nor a slip in the block's syntax is the error that it expects.
        if isinstance(error, Unsupported) or error.identifier == INTERNAL or not has_started:
            detail = error.message
        else:
            detail = _shortfall(block, Outcome(True, error.identifier, error.message))
        stack = tuple(error.stack)
    else:
        message, identifier = diagnostics().last_warning
        detail, stack = _shortfall(block, Outcome(False, identifier, message)), ()
    return BlockResult(block, _failure(block) if detail else Status.PASSED, detail, stack)


def _failure(block: Block) -> Status:
    if block.bug:
        return Status.REGRESSION if block.bug.startswith("*") else Status.KNOWN_BUG
    return Status.KNOWN_FAILURE if block.may_fail else Status.FAILED


def _shortfall(block: Block, outcome: Outcome) -> str:
    """How the outcome differs from what the block expects, or nothing."""
    if block.kind not in (Kind.ERROR, Kind.WARNING):
        return (outcome.message or "unspecified error") if outcome.raised else ""
    noun = block.kind.removesuffix("s")
    wanted = f"id={block.identifier}" if block.identifier else f"<{block.pattern}>"
    wanted = wanted if wanted != "<>" else "an error" if noun == "error" else "a warning"
    if block.kind == Kind.WARNING and outcome.raised:
        return f"Expected warning {wanted}, but got error <{outcome.message}>"
    if not (outcome.raised if block.kind == Kind.ERROR else outcome.message):
        return f"Expected {wanted}, but got no {noun}"
    found = outcome.identifier if block.identifier else outcome.message
    return "" if block.has_expected_words(outcome) else f"Expected {wanted}, but got <{found}>"

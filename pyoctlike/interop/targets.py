"""Whether Python code reads an attribute or an item in order to assign into it."""

from __future__ import annotations

import dis
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FrameType

from pyoctlike.interop.unpacking import called_name

# For each step, how many keys lie above its object on the stack.
_READS = {"LOAD_ATTR": 0, "BINARY_SUBSCR": 1, "BINARY_SLICE": 2}
_WRITES = {"STORE_ATTR": 0, "DELETE_ATTR": 0, "STORE_SUBSCR": 1, "DELETE_SUBSCR": 1}
_WRITES["STORE_SLICE"] = 2
_IDLE = ("EXTENDED_ARG", "JUMP_FORWARD", "NOP", "NOT_TAKEN")


def steps_to_target(frame: FrameType) -> int:
    """While `s.a` is read, 1 in `s.a[k] = 1`, 2 in `s.a.b[k] = 1`, and 0 outside a target."""
    return _steps(frame.f_code, frame.f_lasti)


@lru_cache(maxsize=1024)
def _steps(code: CodeType, offset: int) -> int:
    """Follows what is read on Python's stack, until something takes it."""
    path = _path(code, offset)
    read, _ = next(path)
    # Python 3.11 may make a call at the PRECALL that stands before its CALL.
    if read.opname == "PRECALL":
        read, _ = next(path)
    # In `max(objects, key=attrgetter("a")).b = 1`, what is read is not what is written into.
    if _name(read) not in _READS and called_name(code, read.offset) != "getattr":
        return 0
    steps, above = 1, 0
    for each, effect in path:
        name = _name(each)
        if _WRITES.get(name) == above:
            return steps
        if _READS.get(name) == above and effect == -above:
            steps, above = steps + 1, 0
        elif name in ("COPY", "SWAP") and each.argval > above:
            # `+=` copies the object and its keys, to read the old value.
            is_update = name == "COPY" and next(path)[0].opname in ("COPY", "LOAD_ATTR")
            return steps if is_update else 0
        # The test in `s.a[0 if b else 1]` leaves nothing above, and yet takes only `b`.
        elif (above := above + effect) < (0 if name.startswith("POP_JUMP") else 1):
            return 0
    return 0


def _name(instruction: dis.Instruction) -> str:
    is_item = instruction.opname == "BINARY_OP" and instruction.argrepr == "[]"
    return "BINARY_SUBSCR" if is_item else instruction.opname


def _path(code: CodeType, offset: int) -> Iterator[tuple[dis.Instruction, int]]:
    """The instructions from `offset` on, with their effects on the stack. Each jump is taken."""
    instructions = list(dis.get_instructions(code))
    start = max(each.offset for each in instructions if each.offset <= offset)
    for each in instructions:
        if each.offset < start:
            continue
        if each.opname not in _IDLE:
            yield each, dis.stack_effect(each.opcode, each.arg, jump=True)
        if each.opcode in dis.hasjrel:
            if each.argval <= each.offset:
                return
            start = each.argval

"""Whether Python code is about to unpack the result of the call that it is making."""

from __future__ import annotations

import builtins
import dis
from functools import lru_cache
from opcode import opmap
from types import CodeType, FrameType


def _opcodes(names: str) -> frozenset[int]:
    return frozenset(opmap[name] for name in names.split() if name in opmap)


_UNPACKS = _opcodes("UNPACK_SEQUENCE UNPACK_EX")
_PASSES_ON = _opcodes("CACHE COPY NOP NOT_TAKEN")
_RETURN, _JUMP, _PREFIX = opmap["RETURN_VALUE"], opmap["JUMP_FORWARD"], opmap["EXTENDED_ARG"]
_CALLS = _opcodes("CALL CALL_KW CALL_FUNCTION_EX")
# Python 3.11 may make a call at the PRECALL that stands before its CALL.
_PRECALL = opmap.get("PRECALL")


def unpacked_count(frame: FrameType | None) -> int:
    """How many names the result goes to, as in `a, b = f()`; 0 if it is not unpacked.

    A result that is returned at once is followed into the caller.
    """
    while frame is not None:
        code = frame.f_code.co_code
        call = frame.f_lasti
        while not code[call]:
            call -= 2
        if code[call] == _PRECALL:
            call += 2
            while code[call] not in _CALLS:
                call += 2
        if code[call] not in _CALLS:
            return 0
        opcode, argument = _consumer(code, call + 2)
        if opcode != _RETURN:
            if opcode not in _UNPACKS or _calls_builtin(frame, call):
                return 0
            is_starred = opcode == opmap["UNPACK_EX"]
            return sum(divmod(argument, 256)) + 1 if is_starred else argument
        frame = frame.f_back
    return 0


def _consumer(code: bytes, at: int) -> tuple[int, int]:
    """The instruction from `at` on that takes the top of the stack, and its argument."""
    high = 0
    while True:
        while not code[at]:
            at += 2
        opcode, argument = code[at], high + code[at + 1]
        at, high = at + 2, 0
        if opcode == _PREFIX:
            high = argument << 8
        elif opcode == _JUMP:
            at += 2 * argument
        elif opcode not in _PASSES_ON:
            return opcode, argument


def _calls_builtin(frame: FrameType, offset: int) -> bool:
    """As in `a, b = sorted(x, key=f)`, where what is unpacked is not the result of `f`."""
    name = called_name(frame.f_code, offset)
    return hasattr(builtins, name) and name not in frame.f_globals


@lru_cache(maxsize=256)
def called_name(code: CodeType, offset: int) -> str:
    """The global name that starts the call at `offset`, unless another call starts there too."""
    starts = [
        ((each.positions.lineno, each.positions.col_offset), each)
        for each in dis.get_instructions(code)
        if each.offset <= offset and each.positions and each.positions.col_offset is not None
    ]
    start = next((where for where, each in starts if each.offset == offset), None)
    callee = [each for where, each in starts if where == start and each.offset < offset]
    if any(each.opcode in _CALLS for each in callee):
        return ""
    return next((each.argval for each in callee if each.opname in ("LOAD_NAME", "LOAD_GLOBAL")), "")

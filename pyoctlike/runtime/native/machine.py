"""From LLVM's assembly to code that can be called, by way of the cache."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import blake2b
from typing import NamedTuple

from llvmlite import binding as llvm

from pyoctlike.runtime.cache import folder, write_entry
from pyoctlike.runtime.native.effort import Effort
from pyoctlike.runtime.native.symbols import address_of

# Entries share this many files, which bounds the cache's size.
_SLOTS = 4096
_DIGEST_BYTES = 32
# These keep Python's lock, and raise what a poll has raised meanwhile.
_RUN = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_RELEASE = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
# The usual ones take a quarter of the full pipeline's time, and give scalar code that is about as
# quick. A draft takes a fifth of that again.
_PASSES: dict[Effort, tuple[str, ...]] = {"draft": ("sroa", "sccp", "simplify_cfg")}
_PASSES["usual"] = (*_PASSES["draft"], "instruction_combine", "loop_rotate", "simplify_cfg")


class Executable(NamedTuple):
    run: Callable[[object, object], int]
    release: Callable[[object], int]
    # It owns the code's memory.
    engine: object


@cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target_machine(effort: Effort = "usual") -> llvm.TargetMachine:
    triple, name, features = _processor()
    level = 0 if effort == "draft" else 2
    return llvm.Target.from_triple(triple).create_target_machine(name, features, level, jit=True)


def _object_code(text: str, machine: llvm.TargetMachine, effort: Effort) -> bytes:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_unrolling = options.loop_interleaving = options.slp_vectorization = False
    options.loop_vectorization = True
    builder = llvm.create_pass_builder(machine, options)
    if effort == "thorough":
        passes = builder.getModulePassManager()
    else:
        passes = llvm.create_new_module_pass_manager()
        for name in _PASSES[effort]:
            getattr(passes, f"add_{name}_pass")()
    passes.run(module, builder)
    return machine.emit_object(module)


def _digest(*parts: bytes) -> bytes:
    return blake2b(b"".join(parts), digest_size=_DIGEST_BYTES).digest()


def _read(path: str, key: bytes) -> bytes | None:
    """Only this user's own, whole object for this very text, processor and LLVM."""
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            seal, code = file.read(_DIGEST_BYTES), file.read()
    except OSError:
        return None
    if hasattr(os, "geteuid") and (status.st_uid != os.geteuid() or status.st_mode & 0o022):
        return None
    return code if seal == _digest(key, code) else None


def cached_object(text: str, machine: llvm.TargetMachine, effort: Effort = "usual") -> bytes:
    key = _digest(repr((llvm.llvm_version_info, _processor(), effort, text)).encode())
    path = os.path.join(folder(), f"native-{int.from_bytes(key) % _SLOTS}")
    code = _read(path, key)
    if code is None:
        code = _object_code(text, machine, effort)
        write_entry(path, _digest(key, code) + code)
    return code


@lru_cache(maxsize=256)
def load(text: str, symbols: tuple[str, ...], effort: Effort) -> Executable:
    machine = _target_machine(effort)
    code = cached_object(text, machine, effort)
    for symbol in symbols:
        llvm.add_symbol(f"pyoctlike.{symbol}", address_of(symbol))
    empty = llvm.parse_assembly("")
    empty.triple = machine.triple
    engine = llvm.create_mcjit_compiler(empty, machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    run, release = map(engine.get_function_address, ("run", "release"))
    return Executable(_RUN(run), _RELEASE(release), engine)

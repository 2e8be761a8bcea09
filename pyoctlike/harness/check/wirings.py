"""Where a Python function could take each of Octave's arguments, the likeliest ways first."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations, product
from types import CodeType, FunctionType

from pyoctlike.harness.check.calls import Call
from pyoctlike.harness.check.conventions import (
    ATTRIBUTE,
    GLOBAL,
    PARAMETER,
    Argument,
    Convention,
    Filler,
    Size,
    Slot,
)
from pyoctlike.harness.check.loading import Callee, Deferred
from pyoctlike.harness.check.matching import is_numeric, is_whole
from pyoctlike.harness.check.names import NEAR, counterpart, nearness
from pyoctlike.harness.check.sources import MFunction
from pyoctlike.harness.snapshot import Array

_MOST_PLACINGS, _MOST_WIRINGS, _MOST_FILLINGS = 5000, 300, 60
_MOST_EXTRAS = 3
_DROPPED = Slot("", "dropped")


def wirings(
    callee: Callee, function: MFunction, calls: Sequence[Call], extras: Mapping[str, Filler]
) -> list[Convention]:
    """`extras` may fill the parameters that Octave's function lacks, as the arguments' sizes may.

    Swapping two arguments could hide a fault. So a parameter with Octave's name gets Octave's
    argument, and arguments that look alike keep their order.
    """
    try:
        declared = inspect.signature(callee).parameters.values()
    except (TypeError, ValueError):
        return []
    named = [each for each in declared if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    parameters = [Slot(each.name) for each in named]
    required = [Slot(each.name) for each in named if each.default is each.empty]
    state = _state_read(callee)
    ignored = _ignored(callee, parameters)
    count = max(len(call.arguments) for call in calls)
    looks = [_look(calls, at) for at in range(count)]
    flags = {at for at in range(count) if _is_flag(calls, at)}
    pinned: dict[Slot, int] = {}
    for at in range(count):
        free = [each.name for each in parameters if each not in pinned]
        if name := counterpart(function.parameter(at), free, function.parameters):
            pinned[Slot(name)] = at
    loose = [at for at in range(count) if at not in pinned.values()]
    places = [each for each in (*parameters, *state) if each not in pinned]
    sizes = _sizes(calls)
    ranked: list[tuple[float, Convention]] = []
    spare = [_DROPPED] * min(len(loose), max(len(flags), len(loose) - len(places), 1))
    placings = islice(permutations([*places, *spare], len(loose)), _MOST_PLACINGS)
    for placing in dict.fromkeys(placings):
        pairs = [*pinned.items(), *zip(placing, loose, strict=True)]
        placed = {slot: at for slot, at in pairs if slot != _DROPPED}
        dropped = frozenset(range(count)) - set(placed.values())
        unfilled = [each for each in required if each not in placed]
        in_state = sum(slot.kind != PARAMETER for slot in placed)
        order = [placed[each] for each in parameters if each in placed]
        swaps = [(a, b) for a, b in combinations(order, 2) if a > b and a in loose and b in loose]
        if (
            len(unfilled) > _MOST_EXTRAS
            or any(looks[a] == looks[b] for a, b in swaps)
            # A parameter that the function ignores must not be taken for an extra one.
            or (in_state and (unfilled or ignored - placed.keys()))
            or (dropped - flags and len(order) < len(parameters))
        ):
            continue
        likeness = sum(nearness(slot.name, function.parameter(at)) for slot, at in placed.items())
        cost = len(swaps) / 4 + in_state + len(dropped & flags) + 4 * len(dropped - flags)
        cost += 2 * len(unfilled) - 2 * likeness
        # A computed global may hold a size, as `m` does. Otherwise it keeps the port's own value.
        counts = [each for each, is_computed in state.items() if is_computed and each not in placed]
        choices: list[Sequence[Filler | None]] = [_guesses(x, sizes, extras) for x in unfilled]
        # It cannot follow a parameter that changes its size from call to call.
        given = {placed[each] for each in parameters if each in placed}
        steady = [x for x in sizes if x.at not in given or _is_steady(x, calls)]
        choices += [[*steady[:3], None]] * len(counts[:_MOST_EXTRAS])
        numbered = islice(product(*map(enumerate, choices)), _MOST_PLACINGS)
        fillings = sorted(numbered, key=lambda filling: sum(rank for rank, _ in filling))
        for filling in fillings[:_MOST_FILLINGS]:
            filled: dict[Slot, Filler | None] = {slot: Argument(at) for slot, at in placed.items()}
            filled |= zip([*unfilled, *counts], (each for _, each in filling), strict=False)
            wiring = tuple(
                (slot, each)
                for slot in (*parameters, *state)
                if (each := filled.get(slot)) is not None
            )
            rank = cost + sum(rank for rank, _ in filling) / 8
            ranked.append((rank, Convention(wiring, dropped=dropped)))
        if len(ranked) > _MOST_PLACINGS:
            break
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])[:_MOST_WIRINGS]]


def _guesses(slot: Slot, sizes: Sequence[Size], extras: Mapping[str, Filler]) -> list[Filler]:
    near = [each for name, each in extras.items() if nearness(name, slot.name) >= NEAR]
    # A size is a poor guess for a degree or a count of steps, and slow to try.
    counts = [each for each in extras.values() if isinstance(each, int) and each > 1]
    return list(dict.fromkeys([*near, *counts, *sizes, *extras.values(), False]))


def _look(calls: Sequence[Call], at: int) -> list[object]:
    given = [call.arguments[at] for call in calls if at < len(call.arguments) and not call.varied]
    return [(each.shape, isinstance(each, Array) and is_whole(each.data)) for each in given]


def _is_flag(calls: Sequence[Call], at: int) -> bool:
    given = (call.arguments[at] for call in calls if at < len(call.arguments))
    return all(each.class_name == "logical" and each.shape == (1, 1) for each in given)


def _sizes(calls: Sequence[Call]) -> list[Size]:
    """One for each distinct length that the arrays have, and then one less than their widths."""
    found: dict[tuple[int, ...], Size] = {}
    positions = range(min(len(call.arguments) for call in calls))
    for less, at, axis in product((0, 1), positions, (0, 1)):
        lengths = tuple(call.arguments[at].shape[axis] - less for call in calls)
        if max(lengths) + less > 1 and axis >= less and is_numeric(calls[0].arguments[at]):
            found.setdefault(lengths, Size(at, axis, less))
    return sorted(found.values(), key=lambda size: (size.less, size.axis))


def _is_steady(size: Size, calls: Sequence[Call]) -> bool:
    return len({x.arguments[size.at].shape[size.axis] for x in calls if not x.varied}) == 1


def _ignored(callee: Callee, parameters: Sequence[Slot]) -> set[Slot]:
    """The parameters that a function never reads."""
    code = getattr(inspect.unwrap(callee), "__code__", None)
    if code is None:
        return set()
    read = set(code.co_cellvars)
    for each in dis.get_instructions(code):
        if "LOAD_FAST" in each.opname:  # From Python 3.13, one instruction may name two.
            read.update(each.argval if isinstance(each.argval, tuple) else [each.argval])
    return {each for each in parameters if each.name not in read}


def _state_read(callee: Callee) -> dict[Slot, bool]:
    """The globals and attributes that a function and its helpers read, and if each is computed."""
    function = inspect.unwrap(getattr(callee, "__func__", callee))
    scope = getattr(function, "__globals__", {})
    deferred = scope.get("__builtins__")
    if not isinstance(deferred, Deferred):
        return {}
    owners = type(callee.__self__).__mro__ if inspect.ismethod(callee) else ()
    methods = [x for owner in owners for x in vars(owner).values() if isinstance(x, FunctionType)]
    stored = {name for each in methods for name in _names(each.__code__, ["STORE_ATTR"])}
    found: dict[Slot, bool] = {}
    reached = [function]
    for each in reached:
        helpers = []
        for name in _names(each.__code__, ["LOAD_GLOBAL"]) if each.__globals__ is scope else ():
            helpers.append(scope.get(name))
            if deferred.is_variable(name):
                found[Slot(name, GLOBAL)] = not deferred.is_literal(name)
        for name in _names(each.__code__, ["LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"]):
            helpers += [method for method in methods if method.__name__ == name]
            if name in stored:
                found[Slot(name, ATTRIBUTE)] = not hasattr(getattr(callee, "__self__", 0), name)
        reached += [x for x in helpers if isinstance(x, FunctionType) and x not in reached]
    return found


def _names(code: CodeType, operations: Iterable[str]) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname in operations)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner, operations)

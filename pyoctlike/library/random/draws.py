"""Random numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.library.arguments.reading import (
    integer_argument,
    number_argument,
    real_array,
    shape_arguments,
)
from pyoctlike.library.define import Result, builtin
from pyoctlike.library.random.gamma import gammas
from pyoctlike.library.random.poisson import poisson, poissons
from pyoctlike.library.random.twister import Twister
from pyoctlike.library.random.ziggurat import Exponential, Normal
from pyoctlike.runtime.interpreter import state_of
from pyoctlike.values import (
    DTYPES,
    Cell,
    OctaveError,
    Scalar,
    Struct,
    Text,
    Value,
    cast,
    elements,
    field_names,
    has_numbers,
    invalid_call,
    numbers,
    unsupported,
    warn,
)
from pyoctlike.values.array_types import Doubles, Integers

_FLINTMAX = 2**53
_SEEDED_BY = {"twister": ("rand", "randn"), "v5uniform": ("rand",), "v5normal": ("randn",)}


class _Streams(dict[str, Any]):
    """A generator for each function, made on first use."""

    def __init__(self, make: Callable[[str], Any]) -> None:
        self._make = make

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._make(name))


def _new_twister(name: str) -> Any:
    return {"randn": Normal, "rande": Exponential, "spare": Exponential}.get(name, Twister)()


def _new_legacy(name: str) -> Any:
    from pyoctlike.library.random import legacy, legacy_shapes

    return {
        "rand": legacy.Combined,
        "randn": legacy.CombinedNormal,
        "rande": legacy_shapes.CombinedExponential,
    }.get(name, legacy_shapes.CombinedShapes)()


class _Generators:
    """The twisters and the old generators. All the functions draw from the `current` kind."""

    __slots__ = ("current", "legacy", "twisters")

    def __init__(self) -> None:
        self.current = self.twisters = _Streams(_new_twister)
        self.legacy = _Streams(_new_legacy)


def _control(name: str, word: str, setting: Value | None = None, *extra: Value) -> Result:
    """Reads or sets a generator. Setting one also chooses its kind for all the functions."""
    if word in ("uniform", "normal", "exponential", "poisson", "gamma"):
        raise unsupported(f'{name} ("{word}")')
    if extra:
        raise invalid_call(name)
    if word not in ("seed", "state", "twister"):
        raise OctaveError(f"{name}: unrecognized string argument")
    generators = state_of(_Generators)
    streams = generators.legacy if word == "seed" else generators.twisters
    if setting is None:
        return streams[name].seed() if word == "seed" else streams[name].state()
    if isinstance(setting, Text) and str(setting) == "reset":
        streams.pop(name, None)
    elif word == "seed":
        if not has_numbers(setting) or setting.array.size != 1:
            raise OctaveError(f'{name}: seed must be scalar valued or "reset"')
        streams[name].reseed(number_argument(setting, name))
    else:
        streams[name].restore(numbers(setting, name).real.ravel("F").astype(float))
    generators.current = streams
    return None


def _split_precision(arguments: Sequence[Value]) -> tuple[Sequence[Value], bool]:
    if arguments and isinstance(last := arguments[-1], Text) and str(last) in ("single", "double"):
        return arguments[:-1], str(last) == "single"
    return arguments, False


def _shape(sizes: Sequence[Value], name: str) -> tuple[int, ...]:
    if any(isinstance(size, Text) for size in sizes):
        raise OctaveError(f"{name}: dimensions must be numbers")
    return shape_arguments(sizes, name)


def _draw(name: str, arguments: Sequence[Value]) -> Result:
    arguments, is_single = _split_precision(arguments)
    if arguments and isinstance(arguments[0], Text):
        return _control(name, str(arguments[0]), *arguments[1:])
    shape, generators = _shape(arguments, name), state_of(_Generators)
    current = generators.current
    # The old generator of exponential numbers is slow, and of no use until it has been seeded.
    is_idle = name == "rande" and current is generators.legacy and name not in current
    count, stream = math.prod(shape), generators.twisters["spare"] if is_idle else current[name]
    if count == 1 and not is_single:
        return Scalar(stream.one())
    return (stream.singles(count) if is_single else stream.many(count)).reshape(shape, order="F")


@builtin(
    on_numbers=lambda m, n=1: _one("rand", m, n),
    result="filled",
    effects="random",
    kernel="draw rand",
    numpy="random random",
)
def rand(*arguments: Value) -> Result:
    """rand(n), rand(m, n, ...), rand([m n ...]), rand(..., "single"): uniform numbers in (0, 1).

    rand("state") reads the generator, and rand("state", v) seeds or restores it. rand("seed", n)
    selects and seeds the old generators. From a seed, the numbers are Octave's, bit for bit.
    """
    return (
        _draw("rand", arguments)
        if arguments
        else Scalar(state_of(_Generators).current["rand"].one())
    )


@builtin(
    on_numbers=lambda m, n=1: _one("randn", m, n),
    result="filled",
    effects="random",
    kernel="draw randn",
    numpy="random standard_normal",
)
def randn(*arguments: Value) -> Result:
    """randn(n), randn(m, n, ...), randn([m n ...]), randn(..., "single"): standard normal numbers.

    "state" and "seed" work as for rand. From a seed, the numbers are Octave's, bit for bit.
    """
    return (
        _draw("randn", arguments)
        if arguments
        else Scalar(state_of(_Generators).current["randn"].one())
    )


# Native loops read ahead in the stream that the function would draw from.
rand.stream = lambda: state_of(_Generators).current["rand"]
randn.stream = lambda: state_of(_Generators).current["randn"]


def _one(name: str, rows: float, columns: float) -> float:
    if rows != 1 or columns != 1:
        raise ValueError
    return state_of(_Generators).current[name].one()


@builtin(result="array", effects="random", numpy="randperm")
def randperm(n: Value, m: Value | None = None) -> Result:
    """randperm(n), randperm(n, m): 1:n in random order, or the first m of them."""
    size = integer_argument(n, "randperm", "N")
    count = size if m is None else integer_argument(m, "randperm", "M")
    if size < 0 or count < 0:
        raise OctaveError("randperm: M and N must be non-negative")
    if count > size:
        raise OctaveError("randperm: M must be less than or equal to N")
    uniforms = state_of(_Generators).current["rand"].many(count)
    if count > 200:
        places = np.arange(count)
        return _shuffled(places + (uniforms * (size - places)).astype(np.int64))[None] + 1.0
    moved: dict[int, int] = {}
    chosen = []
    for at, uniform in enumerate(uniforms.tolist()):
        partner = at + int(uniform * (size - at))
        chosen.append(moved.get(partner, partner) + 1)
        moved[partner] = moved.get(at, at)
    return np.array([chosen], float)


def _shuffled(partners: Any) -> Integers:
    """What swapping each place i with `partners[i]` in turn leaves there, without a loop over i.

    Step i takes what the last earlier step with the same partner put there, if there was one.
    What a step puts is in turn what the last earlier step to choose its place put.
    """
    count = len(partners)
    bits = count.bit_length()
    if partners.max() < 2 ** (62 - bits):
        both = np.sort((partners << bits) | np.arange(count))
        chosen, steps = both >> bits, both & (2**bits - 1)
    else:
        steps = partners.argsort(kind="stable")
        chosen = partners[steps]
    is_last = np.append(chosen[1:] != chosen[:-1], True)
    repeats, lasts = np.flatnonzero(~is_last), np.flatnonzero(is_last & (chosen < count))
    # A step that chooses its own place puts nothing that is read again.
    origins = np.arange(count)
    origins[chosen[lasts]] = steps[lasts]
    unsettled = (origins[origins] != origins).nonzero()[0]
    while len(unsettled):
        origins[unsettled] = further = origins[origins[unsettled]]
        unsettled = unsettled[origins[further] != further]
    result = partners.copy()
    result[steps[repeats + 1]] = origins[steps[repeats]]
    return result


def _integer_bounds(bounds: Value) -> tuple[int, int]:
    is_numeric = has_numbers(bounds) and not isinstance(bounds, Text)
    limits = bounds.array.real.ravel("F").tolist() if is_numeric else []
    if not limits or not all(float(limit).is_integer() for limit in limits):
        raise OctaveError("randi: IMIN and IMAX must be integer bounds")
    low, high = map(int, [1, *limits] if len(limits) == 1 else limits[:2])
    if low > high:
        raise OctaveError(f"randi: require {'IMAX >= 1' if len(limits) == 1 else 'IMIN <= IMAX'}")
    if max(-low, high) >= _FLINTMAX:
        raise OctaveError("randi: IMIN and IMAX must be smaller than flintmax()")
    if high - low >= _FLINTMAX - 1:
        raise OctaveError("randi: integer range must be smaller than flintmax()-1")
    return low, high


def _integers_below(width: int, count: int) -> Doubles:
    """Uniforms that would favour some values are dropped, so spare ones are drawn."""
    step = float(math.floor(_FLINTMAX / width))
    limit = step * width
    expected = count / (limit / _FLINTMAX)
    drawn = math.ceil(expected + 10 * math.sqrt(max(expected - count, 0)))
    while True:
        scaled = state_of(_Generators).current["rand"].many(drawn) * float(_FLINTMAX)
        kept = scaled[scaled < limit]
        if len(kept) >= count:
            return np.floor(kept[:count] / step)


@builtin(result="array", effects="random", numpy="randi", kernel="randi")
def randi(bounds: Value, *arguments: Value) -> Result:
    """randi(imax), randi([imin imax]), randi(..., m, n, ...), randi(..., class): whole numbers."""
    low, high = _integer_bounds(bounds)
    name = "double"
    if arguments and isinstance(arguments[-1], Text):
        arguments, name = arguments[:-1], str(arguments[-1])
        if name not in DTYPES or name == "logical":
            raise OctaveError(f"randi: unknown requested output CLASS '{name}'")
    shape = _shape(arguments, "randi")
    drawn = (_integers_below(high - low + 1, math.prod(shape)) + low).reshape(shape, order="F")
    if name == "double":
        return drawn
    if name == "single":
        smallest, largest = -(2**24), 2**24
    else:
        smallest, largest = np.iinfo(name).min, np.iinfo(name).max
    if high > largest or low < smallest:
        warn(f"randi: integer {'IMAX' if high > largest else 'IMIN'} exceeds requested type.")
    return cast(drawn, DTYPES[name])


@builtin(effects="random")
def rande(*arguments: Value) -> Result:
    """rande(n), rande(m, n, ...), rande(..., "single"): exponential numbers with mean 1.

    "state" and "seed" work as for rand. From a seed, the numbers are Octave's, bit for bit.
    """
    return _draw("rande", arguments)


def _in_turn(name: str, parameter: float, count: int, is_single: bool, is_alone: bool) -> Any:
    """Octave's stream. A mean that is one of an array has another method than one given alone."""
    generators = state_of(_Generators)
    stream = generators.current[name]
    if generators.current is generators.legacy:
        if name == "randp":
            return stream.poissons(parameter, count)
        return [stream.gamma(parameter) for _ in range(count)]
    word = stream.bits.random_raw
    if name == "randg":
        return gammas(word, parameter, count, is_single)
    return poissons(word, parameter, count, is_single) if is_alone else [poisson(word, parameter)]


def _at_once(name: str, parameters: NDArray[np.float64], count: int) -> NDArray[np.float64]:
    """A generator that was never seeded or read has no stream to follow, and NumPy's is quicker."""
    source = np.random.default_rng()
    if name == "randg":
        return source.standard_gamma(parameters, count)
    # Beyond this, NumPy refuses a mean, and the spread is lost in rounding.
    is_huge = parameters > 1e18
    return np.where(is_huge, parameters, source.poisson(np.where(is_huge, 1, parameters), count))


def _with_parameter(name: str, parameter: Value, sizes: Sequence[Value]) -> Result:
    if isinstance(parameter, Text):
        return _control(name, str(parameter), *sizes)
    sizes, is_single = _split_precision(sizes)
    given = real_array(parameter, name)
    shape = _shape(sizes, name) if sizes else given.shape
    if given.size != 1 and given.shape != shape:
        raise OctaveError(f"{name}: mismatch in argument size")
    flat, count = given.ravel("F"), math.prod(shape)
    is_valid = np.isfinite(flat) & ((flat > 0) if name == "randg" else (flat >= 0))
    generators = state_of(_Generators)
    if name in generators.current:
        is_alone = given.size == 1
        # The twister moves on for a NaN too, as for a shape of 1 or a mean of 0.
        is_drawn = is_valid | (np.isnan(flat) & (generators.current is generators.twisters))
        drawn = np.full((flat.size, count if is_alone else 1), np.nan)
        for at in np.flatnonzero(is_drawn).tolist():
            usable = flat.item(at) if is_valid[at] else float(name == "randg")
            drawn[at] = _in_turn(name, usable, drawn.shape[1], is_single, is_alone)
    else:
        drawn = _at_once(name, np.where(is_valid, flat, 1), count)
    result = np.where(is_valid, drawn.ravel(), np.nan)
    return result.astype(np.float32 if is_single else float).reshape(shape, order="F")


@builtin(effects="random")
def randg(a: Value, *sizes: Value) -> Any:
    """randg(a), randg(a, m, n, ...), randg(..., "single"): gamma numbers with shape a.

    "state" and "seed" work as for rand. From a seed, the numbers are Octave's.
    """
    return _with_parameter("randg", a, sizes)


@builtin(effects="random")
def randp(mean: Value, *sizes: Value) -> Result:
    """randp(l), randp(l, m, n, ...), randp(..., "single"): Poisson numbers with mean l.

    "state" and "seed" work as for rand. From a seed, the numbers are Octave's.
    """
    return _with_parameter("randp", mean, sizes)


def _restore_settings(settings: Struct) -> None:
    states = settings.field("State") if "State" in field_names(settings) else None
    if not isinstance(states, Cell) or states.array.size != 2:
        raise OctaveError('rng: input structure requires "Type", "Seed", and "State" fields')
    for name, state in zip(("rand", "randn"), elements(states), strict=True):
        _control(name, "seed" if str(settings.field("Type")) == "legacy" else "state", state)


@builtin(effects="random", numpy="seeding")
def rng(seed: Value | None = None, generator: Value | None = None, *, nargout: int = 1) -> Result:
    """rng(seed), rng("default"), rng("shuffle"), s = rng(), rng(s): seeds rand and randn.

    A second argument names the generator: "twister", "v5uniform" or "v5normal".
    """
    before = None
    if nargout or seed is None:
        states = [state_of(_Generators).twisters[name].state() for name in ("rand", "randn")]
        before = Struct(Type="twister", Seed="Not applicable", State=Cell(states))
    if isinstance(seed, Struct):
        _restore_settings(seed)
    elif seed is not None:
        if isinstance(seed, Text):
            if str(seed) == "default" and generator is not None:
                raise OctaveError('rng: "default" takes no GENERATOR')
            seed = {"default": Scalar(0), "shuffle": Text("reset")}.get(str(seed))
        elif not (has_numbers(seed) and seed.array.size == 1 and seed.array.item().real >= 0):
            seed = None
        if seed is None:
            raise invalid_call("rng")
        kind = "twister" if generator is None else str(generator)
        if kind not in _SEEDED_BY:
            raise OctaveError(f'rng: unknown random number generator "{kind}"')
        for name in _SEEDED_BY[kind]:
            _control(name, "state" if kind == "twister" else "seed", seed)
    return before

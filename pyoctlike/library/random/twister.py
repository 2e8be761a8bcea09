"""The Mersenne Twister, seeded and read as Octave does it."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyoctlike.values.array_types import Doubles, Elements, Floats

Words = Callable[[], int]
_WORDS = 624
# NumPy's `mt19937_state`: the words, and the position among them.
_STATE_BYTES = 4 * (_WORDS + 1)


def uniform(word: Words) -> float:
    """A double in (0, 1), from two words."""
    return ((word() >> 5) * 2**26 + (word() >> 6)) / 2**53 or uniform(word)


def single_uniform(word: Words) -> float:
    """A single in (0, 1), from one word."""
    return (word() & 0xFFFFFF) / 2**24 or single_uniform(word)


class Twister:
    """A stream of uniform numbers. Until it is seeded, it runs on fresh entropy."""

    def __init__(self) -> None:
        self.bits = np.random.MT19937()
        self.source = np.random.RandomState(self.bits)

    def state(self) -> Elements:
        """Octave's state vector: the words, then one more than the number still unread."""
        inner = self.bits.state["state"]
        return np.append(inner["key"], _WORDS + 1 - inner["pos"]).astype(np.uint32)[:, None]

    def restore(self, vector: Doubles) -> None:
        """Takes up a state vector; any other vector is a seed."""
        finite = np.where(np.isfinite(vector), vector, 0)[: _WORDS + 1]
        words = np.clip(np.floor(finite + 0.5), 0, 2**32 - 1).astype(np.uint32)
        if len(words) == _WORDS + 1 and 0 < words[-1] <= _WORDS and words[:-1].any():
            inner: Any = {"key": words[:-1], "pos": _WORDS + 1 - int(words[-1])}
            self.bits.state = {"bit_generator": "MT19937", "state": inner}
        else:
            self.source.seed(words.tolist() or [0])

    def words(self, count: int) -> Any:
        return self.source.randint(0, 2**32, count, np.uint32)

    def one(self) -> float:
        return self.source.random_sample() or self.one()

    def many(self, count: int) -> Doubles:
        drawn = self.source.random_sample(count)
        if count < 3000 and np.count_nonzero(drawn) == count:
            return drawn
        return drawn if drawn.all() else np.append(drawn[drawn != 0], self.many((drawn == 0).sum()))

    def peek(self, count: int) -> NDArray[np.float64]:
        """The numbers that `many` will give next."""
        # NumPy's own `state` takes longer than thousands of draws.
        place = self.bits.ctypes.state_address
        before = ctypes.string_at(place, _STATE_BYTES)
        drawn = self.many(count)
        ctypes.memmove(place, before, _STATE_BYTES)
        return drawn

    def singles(self, count: int) -> Floats:
        drawn = (self.words(count) & 0xFFFFFF).astype(np.float32) / 2**24
        if drawn.all():
            return drawn
        return np.append(drawn[drawn != 0], self.singles((drawn == 0).sum()))

"""The Mersenne Twister, seeded and read as Octave does it."""

from __future__ import annotations

from typing import Any

import numpy as np

_WORDS = 624


class Twister:
    """A stream of uniform numbers. Until it is seeded, it runs on fresh entropy."""

    def __init__(self) -> None:
        self.bits = np.random.MT19937()
        self.source = np.random.RandomState(self.bits)

    def state(self) -> Any:
        """Octave's state vector: the words, then one more than the number still unread."""
        inner = self.bits.state["state"]
        return np.append(inner["key"], _WORDS + 1 - inner["pos"]).astype(np.uint32)[:, None]

    def restore(self, vector: Any) -> None:
        """Takes up a state vector; any other vector is a seed."""
        finite = np.where(np.isfinite(vector), vector, 0)[: _WORDS + 1]
        words = np.clip(np.floor(finite + 0.5), 0, 2**32 - 1).astype(np.uint32)
        if len(words) == _WORDS + 1 and 0 < words[-1] <= _WORDS and words[:-1].any():
            inner: Any = {"key": words[:-1], "pos": _WORDS + 1 - int(words[-1])}
            self.bits.state = {"bit_generator": "MT19937", "state": inner}
        else:
            self.source.seed(words.tolist() or [0])

    def reseed(self, seed: float) -> None:
        """Stands in for an old generator that we do not have, whose whole state is one double."""
        self.restore(np.array([seed], float).view(np.uint32).astype(float))

    def seed(self) -> float:
        self.reseed(seed := self.one())
        return seed

    def words(self, count: int) -> Any:
        return self.source.randint(0, 2**32, count, np.uint32)

    def one(self) -> float:
        return self.source.random_sample() or self.one()

    def many(self, count: int) -> Any:
        drawn = self.source.random_sample(count)
        if count < 500 and np.count_nonzero(drawn) == count:
            return drawn
        return drawn if drawn.all() else np.append(drawn[drawn != 0], self.many((drawn == 0).sum()))

    def singles(self, count: int) -> Any:
        drawn = (self.words(count) & 0xFFFFFF).astype(np.float32) / 2**24
        if drawn.all():
            return drawn
        return np.append(drawn[drawn != 0], self.singles((drawn == 0).sum()))

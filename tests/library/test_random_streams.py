import numpy as np
import pytest

from pyoctlike.library.random import draws
from pyoctlike.library.random.legacy import Combined
from pyoctlike.library.random.twister import Twister
from pyoctlike.library.random.ziggurat import Exponential, Normal
from pyoctlike.runtime.session import Session


@pytest.fixture(autouse=True)
def fresh_generators():
    yield
    Session.restarted()


def seeded(kind, seed):
    stream = kind()
    stream.restore(np.array([float(seed)]))
    return stream


@pytest.mark.parametrize("kind", [Twister, Normal, Exponential])
def test_the_stream_is_the_same_however_it_is_cut_and_read(kind):
    whole = seeded(kind, 5).many(300_000)
    stream, parts, chance = seeded(kind, 5), [], np.random.default_rng(0)
    while sum(map(len, parts)) < 250_000:
        parts += [stream.many(int(chance.integers(0, 1500))), [stream.one()]]
        if chance.random() < 0.5:
            stream.restore(stream.state().ravel().astype(float))
    pieces = np.concatenate(parts)
    assert np.array_equal(pieces, whole[: len(pieces)])


def test_the_old_generator_gives_the_same_singly_and_in_blocks():
    one, other = Combined(), Combined()
    one.reseed(42)
    other.reseed(42)
    assert one.many(5000).tolist() == [other.one() for _ in range(5000)]
    assert one.seed() == other.seed()


def test_a_uniform_of_zero_is_drawn_again():
    state = seeded(Twister, 1).state().ravel().astype(float)
    state[1:3], state[-1] = 0, 624
    for draw in (Twister.one, lambda stream: stream.many(3)[0], lambda s: s.singles(3)[0]):
        stream = Twister()
        stream.restore(state)
        assert draw(stream) > 0


@pytest.mark.parametrize(("size", "count"), [(1, 1), (300, 300), (3000, 700), (2**40, 300)])
def test_a_long_shuffle_equals_swapping_in_turn(size, count):
    partners = np.random.default_rng(size).integers(np.arange(count), size)
    deck = {}
    for at, partner in enumerate(partners.tolist()):
        deck[at], deck[partner] = deck.get(partner, partner), deck.get(at, at)
    assert draws._shuffled(partners).tolist() == [deck[at] for at in range(count)]


@pytest.mark.parametrize("word", ["state", "seed"])
def test_a_new_run_forgets_the_seed(word):
    firsts = set()
    for _ in range(3):
        draws.rand(word, 1, nargout=0)
        Session.restarted()
        firsts.add(float(draws.rand()))
    assert len(firsts) == 3

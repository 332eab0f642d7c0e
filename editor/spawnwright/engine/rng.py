"""Mulberry32, Tommy Ettinger's public-domain 32-bit generator. Any language can reproduce it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

_MASK = 0xFFFFFFFF


class Random(Protocol):
    """Any source of numbers in [0, 1), such as `Mulberry32` or `random.Random`."""

    def random(self) -> float: ...


def advance(state: int) -> int:
    return (state + 0x6D2B79F5) & _MASK


def scramble(state: int) -> int:
    bits = ((state ^ (state >> 15)) * (state | 1)) & _MASK
    bits ^= (bits + (((bits ^ (bits >> 7)) * (bits | 61)) & _MASK)) & _MASK
    return bits ^ (bits >> 14)


def fraction(state: int) -> float:
    return scramble(state) / 4294967296.0


def substream(seed: int, number: int) -> int:
    """The seed of a separate stream, so that one use of chance never shifts another."""
    return scramble(advance((scramble(advance(seed)) + number) & _MASK))


class Mulberry32:
    """The generator behind every pick and roll that Spawnwright makes itself."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    @property
    def state(self) -> int:
        """Keep it in a saved game: `Mulberry32(state)` goes on from here."""
        return self._state

    def random(self) -> float:
        """The next number in [0, 1)."""
        self._state = state = advance(self._state)
        return fraction(state)


def between(rng: Random, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included. Always uses one number of the stream."""
    return min(high, low + int(rng.random() * (high - low + 1)))  # a game's own generator may give exactly 1


def is_below(rng: Random, part: float, whole: float = 1.0) -> bool:
    """True as often as `part` is a share of `whole`. Always uses one number of the stream."""
    return rng.random() * whole < part or part >= whole > 0


def weighted_index(rng: Random, running_totals: Sequence[float]) -> int:
    """An index, as likely as its share of the total. Always uses one number of the stream."""
    return bisect_right(running_totals, rng.random() * running_totals[-1], 0, len(running_totals) - 1)

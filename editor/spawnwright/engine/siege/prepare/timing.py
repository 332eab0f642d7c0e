"""Seconds as ticks."""

import math

from spawnwright.engine.siege.records import TICKS_PER_SECOND

_WHOLE = 1e-4
"""In ticks, how near a time must be to a whole tick to count as that."""
_SHORTEST_COOLDOWN = 0.001


def ticks(seconds: float) -> int:
    """The first tick at or after a time."""
    return math.ceil(seconds * TICKS_PER_SECOND - _WHOLE)


def cooldown_ticks(seconds: float) -> float:
    """Not rounded, except that 0.033333 s is one tick."""
    exact = max(seconds, _SHORTEST_COOLDOWN) * TICKS_PER_SECOND if seconds else 1.0
    return float(round(exact)) if abs(exact - round(exact)) < _WHOLE else exact

"""Seconds as whole ticks."""

import math

from spawnwright.engine.siege.records import TICKS_PER_SECOND


def ticks(seconds: float) -> int:
    """The first tick at or after a time."""
    return math.ceil(seconds * TICKS_PER_SECOND - 1e-4)


def cooldown_ticks(seconds: float) -> int:
    return max(1, ticks(seconds))

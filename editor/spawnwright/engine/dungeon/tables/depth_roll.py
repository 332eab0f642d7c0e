"""The depth roll: where a pick is really made."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.dungeon.tables.faults import Fault
from spawnwright.engine.roster.stats import named_value
from spawnwright.model import limits
from spawnwright.model.dungeon.floors import OutOfDepth
from spawnwright.model.errors import DesignError
from spawnwright.model.record import Place


class Roll(NamedTuple):
    """The roll on one floor, with its formulas worked out."""

    chance: float = 0.0
    min_deeper: int = 0
    max_deeper: int = 0


def roll_on(roll: OutOfDepth, floor: int) -> Roll:
    """Raises `DesignError` for a formula."""
    if not roll.chance or floor < roll.from_floor:
        return Roll()
    chance = min(1.0, named_value(roll.chance, floor, "the depth roll's chance"))
    least = math.floor(named_value(roll.min_deeper, floor, "min deeper"))
    most = math.floor(named_value(roll.max_deeper, floor, "max deeper"))
    if chance <= 0 or least > most:
        return Roll()
    if max(most, -least) > limits.DEEPER:
        raise DesignError(
            f"On floor {floor} the depth roll goes {least:,} to {most:,} floors deeper. The limit is ±{limits.DEEPER}."
        )
    return Roll(chance, least, most)


@lru_cache(maxsize=1024)
def _landings(roll: Roll, furthest: int) -> NDArray[np.float64]:
    """The roll's chance, split by the number of floors deeper at which it ends. Read only."""
    deeper = np.arange(roll.min_deeper, roll.max_deeper + 1).clip(0, furthest)
    return np.bincount(deeper, np.full(len(deeper), roll.chance / len(deeper))).astype(float)


class Rolls:
    """The roll on floors `first` to `last`. Where a formula fails, there is none."""

    def __init__(self, roll: OutOfDepth, place: Place, first: int, last: int) -> None:
        count = last - first + 1
        self.chance = np.zeros(count)
        self.by_floor = [Roll()] * count
        self.faults: list[Fault] = []
        shares = np.zeros((limits.DEEPER + 1 if roll.chance else 0, count))
        for row, floor in enumerate(range(first, last + 1) if roll.chance else ()):
            try:
                self.by_floor[row] = here = roll_on(roll, floor)
            except DesignError as error:
                self.faults = self.faults or [Fault("formula-fails", place, str(error))]
                continue
            furthest = limits.DEEPER if roll.deepest is None else min(max(roll.deepest - floor, 0), limits.DEEPER)
            landings = _landings(here, furthest)
            self.chance[row] = here.chance
            shares[: len(landings), row] = landings
        self.by_deeper = {deeper: shares[deeper].copy() for deeper in np.flatnonzero(shares.any(axis=1)).tolist()}
        """For each number of floors deeper, 0 included, the share of picks on each floor that fire and end there."""
        self.deepest: int = last + max(self.by_deeper, default=0)

"""The depth roll: where a pick is really made."""

import math

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.stats import named_value
from spawnwright.engine.tables.faults import Fault
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.floors import OutOfDepth
from spawnwright.model.record import Place


def landings(roll: OutOfDepth, floor: int) -> tuple[float, dict[int, float]]:
    """The chance that the roll fires, and that chance split by the floor drawn. Raises `DesignError` for a formula."""
    if not roll.chance or floor < roll.from_floor:
        return 0.0, {}
    chance = min(1.0, named_value(roll.chance, floor, "the depth roll's chance"))
    least = math.floor(named_value(roll.min_deeper, floor, "min deeper"))
    most = math.floor(named_value(roll.max_deeper, floor, "max deeper"))
    if chance <= 0 or least > most:
        return 0.0, {}
    if max(most, -least) > limits.DEEPER:
        raise DesignError(f"On floor {floor} the roll is {least:,} to {most:,} deeper; the limit is ±{limits.DEEPER}.")
    shares: dict[int, float] = {}
    for deeper in range(least, most + 1):
        drawn = max(floor, min(floor + deeper, roll.deepest or floor + deeper))
        shares[drawn] = shares.get(drawn, 0.0) + chance / (most - least + 1)
    return chance, shares


class Rolls:
    """The roll on floors `first` to `last`. Where a formula fails, there is none."""

    def __init__(self, roll: OutOfDepth, place: Place, first: int, last: int) -> None:
        count = last - first + 1
        self.chance = np.zeros(count)
        self.by_deeper: dict[int, NDArray[np.float64]] = {}
        """For each number of floors deeper, 0 included, the share of picks on each floor that fire and end there."""
        self.faults: list[Fault] = []
        for row, floor in enumerate(range(first, last + 1) if roll.chance else ()):
            try:
                self.chance[row], shares = landings(roll, floor)
            except DesignError as error:
                self.faults = self.faults or [Fault("formula-fails", place, str(error))]
                continue
            for drawn, share in shares.items():
                if drawn - floor not in self.by_deeper:
                    self.by_deeper[drawn - floor] = np.zeros(count)
                self.by_deeper[drawn - floor][row] = share
        self.deepest = last + max(self.by_deeper, default=0)

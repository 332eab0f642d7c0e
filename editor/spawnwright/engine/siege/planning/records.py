"""The arrays that a planner hands to compiled code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.siege.records import record_type

Floats = NDArray[np.float64]

ON_FOOT, IN_THE_AIR = range(2)

TRIAL = record_type(  # one night, fought with one change to the defence
    night=int,  # its index
    rng_state=int,
    hp_step=int,  # at which it is fought; where `within` is above 0, a guess that becomes the highest step held
    within=int,  # how many steps that may be off
    piece=int,
    kind=int,
    tile=int,
    step=int,  # from one tile of a line of wall to the next
    length=int,  # 0 for the defence as it stands
    replaces=int,  # the index of the piece on the tile, or NONE
    shortfall=float,  # the result: see `trials.shortfall`
)
LINE = record_type(tile=int, step=int, length=int, gain=float)  # of wall


class Traffic(NamedTuple):
    """Where the enemies that leak come through. Each counts by what it adds to the shortfall."""

    by_tile: Floats
    """ON_FOOT and IN_THE_AIR, by tile."""
    by_kind: Floats
    """ON_FOOT and IN_THE_AIR, the share of them that each kind of tower does not ignore."""
    by_portal: Floats
    """Of those that a wall can turn."""
    at_goal: Floats
    """By portal, the same times the tiles that they could walk while they wait at the goal."""

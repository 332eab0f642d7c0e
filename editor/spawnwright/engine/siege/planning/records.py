"""The arrays that a planner hands to compiled code."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.siege.records import record_type

Floats = NDArray[np.float64]

ON_FOOT, IN_THE_AIR = range(2)

MOST_WALLS = 12
"""In one purchase."""


def _with_tiles(**fields: type) -> np.dtype[Any]:
    """A record that ends in `tiles`, of which the first `length` count."""
    return np.dtype([*record_type(**fields, length=int).descr, ("tiles", "i8", MOST_WALLS)], align=True)


TRIAL = _with_tiles(  # one night, fought with more pieces or one changed; with a length of 0, as the defence stands
    night=int,  # its index
    rng_state=int,
    hp_step=int,  # at which it is fought; where `within` is above 0, a guess that becomes the highest step held
    within=int,  # how many steps that may be off
    shortfall=float,  # the result: see `trials.shortfall`
    piece=int,
    kind=int,
    replaces=int,  # the index of the piece that is changed, or NONE
)
SKETCH = _with_tiles(  # of walls
    luck=int,
    fuss=float,  # what any purchase costs besides its price, in walls
    gain=float,  # the result: the share by which it adds to the fire on the ways
)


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

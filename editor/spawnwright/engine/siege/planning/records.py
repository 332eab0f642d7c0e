"""The arrays by which a plan is judged. Times are in ticks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.siege.records import Ints, Rows, record_type

Floats = NDArray[np.float64]

LANE = record_type(  # the way of those that come from one portal and move alike
    start=int,  # the tile from which it follows the flow field, or NONE for a route or a flight
    crosses=int,
    length=int,  # in points
)
POINT = record_type(  # about a tile of a lane
    x=float,
    y=float,
    tile=int,  # where a pit would slow it
    tiles=float,  # how long it is
    pace=float,  # the share of their speed that slowing towers leave enemies here
    dwell=float,  # its length, stretched by pits and slows
)
THREAT = record_type(lane=int, heads=float, weight=float, speed=float, grab_ticks=float)  # a stat block on a lane
MATCH = record_type(  # a kind of tower against a threat
    damage=float,  # per tick
    work=float,  # the hp that it must deal for a kill, with what the last shot wastes; 0 if it ignores the threat
    crowding=float,  # the share of the work that splash does not do for free
)
ARMS = record_type(reach=float, slow=float, drag=float)  # drag: the share of speed that one such tower takes
POST = record_type(kind=int, tile=int)  # a shooter
OPTION = record_type(  # `length` pieces in a line, or the upgrade of a shooter
    piece=int,
    kind=int,  # that a tower ends as
    tile=int,
    step=int,
    length=int,
    replaces=int,  # the shooter that is upgraded, or NONE
    offer=int,
    strength=float,  # of the defence with it; 0 if it cuts a portal off
)


class Scene(NamedTuple):
    """The board and the coming night, as a planner sees them."""

    tiles: Ints
    stride: int
    princess: int
    pit_speed: float
    rush: float
    """The ticks within which the night's enemies are taken to come."""
    gates: Ints
    """The tiles of the portals that must keep a way to the princess."""
    lanes: Rows
    """Those that follow the flow field come first, by the walls that they cross."""
    points: Rows
    """By lane."""
    threats: Rows
    matches: Rows
    """By kind and threat."""
    arms: Rows
    """By kind and lane."""
    way: Ints
    queue: Ints

"""The arrays that go into and come out of the compiled loop."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.siege.paths import Ints

Rows = NDArray[Any]

TICKS_PER_SECOND = 30
SELL = -1
SKIPPED = -1
ALIVE, KILLED, LEAKED = range(3)
PRINCESS = 0
"""Her index among the shooters; turrets follow in the order they were built."""


def _record(whole: str, real: str) -> np.dtype[Any]:
    return np.dtype([(name, "i8") for name in whole.split()] + [(name, "f8") for name in real.split()], align=True)


RULES = _record(
    "turret_cooldown princess_cooldown last_tick",
    "starting_gold wall_cost wall_refund pit_cost pit_refund turret_cost turret_cost_step turret_refund "
    "turret_range princess_range pit_speed misplace_chance shot_chance",
)
NIGHT = _record("first_spawn end_spawn", "damage bonus")
# `night` is 0 until the entry is reached, and `stands_on` is 0 unless its piece stands.
BUILD = _record("piece tile night stands_on", "")
# Speed and healing are per tick. A lower `rank` is shot first by the princess.
SPAWN = _record("tick portal kind flies crosses grab_ticks rank", "hp speed gold heal heal_radius")
# An enemy is `along` tiles from (from_x, from_y), heading (dx, dy), at `pace` a tick until it reaches `edge`.
ENEMY = _record("fate end_tick leaks_at node ahead", "hp x y way along pace edge from_x from_y dx dy from_way")
SHOOTER = _record("ready_at", "x y damage")
SHOT = _record("tick shooter enemy", "")
RESULT = _record("leaks kills ticks", "gold_start gold_spent gold_kills")
TRACK = np.dtype([("x", "f4"), ("y", "f4"), ("hp", "f4")])


class Setup(NamedTuple):
    """A campaign up to some night for one player. The loop only reads it."""

    rules: Rows
    terrain: Ints
    stride: int
    princess: int
    portals: Ints
    builds: Rows
    nights: Rows
    spawns: Rows


class Field(NamedTuple):
    """The loop's working state. After a run it holds the end of that run's last night."""

    tiles: Ints
    builds: Rows
    enemies: Rows
    shooters: Rows
    stop: NDArray[np.bool_]


class Trace(NamedTuple):
    """Room for a recording of one night; empty when none is wanted."""

    first_row: Ints
    """By enemy, its first row of `tracks`, which has one for each tick of its life."""
    tracks: Rows
    shots: Rows


NO_TRACE = Trace(np.zeros(0, np.int64), np.zeros(0, TRACK), np.zeros(0, SHOT))

"""The arrays that go into and come out of the compiled loop. Times are in ticks, and rates are per tick."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spawnwright.model.siege.towers import Tower

Ints = NDArray[np.int64]
Rows = NDArray[Any]

TICKS_PER_SECOND = 30
NEAR = 1e-9
"""Distances and hp this close count as equal, so that ten steps of 0.1 make a tile."""
NONE = -1
"""In place of an index."""
NEVER = 1 << 60
SHOT_EFFORT = 10
"""Firing a shot takes about as long as so many tests against an enemy."""
"""In place of a tick."""

# What a tile holds. Up to ROAD it is walked on.
GROUND, PIT, ROAD, WALL, TOWER, ROCK, PLOT = range(7)
# A build's action is the piece that it buys, or one of these.
SELL = -1
UPGRADE = -2
SKIPPED = -1
"""In place of the night on which a build was carried out."""
ALIVE, KILLED, LEAKED = range(3)
AIM_FIRST, AIM_LAST, AIM_STRONGEST, AIM_WEAKEST, AIM_NEAREST, AIM_RANDOM, AIM_ALL = range(7)
INSTANT, HOMING, STRAIGHT, LOBBED = range(4)
DIRECT, SPLASHED, CHAINED = range(3)
PRINCESS = 0
"""Her row among the towers. The kinds that can be built follow, in the project's order."""
IGNORED = -1.0
"""In `hits`, where a tower neither aims at an enemy nor affects it."""
WATCH_MARGIN = 4
"""How many tiles the grid of `watchers` reaches past each edge of the map, for routes that leave it."""
STEPS_PER_DOUBLING = 64
LAST_STEP = 6 * STEPS_PER_DOUBLING
"""Headroom is searched from 1/64 to 64."""
STEPS_PER_KNOT = STEPS_PER_DOUBLING // 2
FACTORS = 2.0 ** (np.arange(-LAST_STEP, LAST_STEP + 1) / STEPS_PER_DOUBLING)
"""On hp, by step from the lowest."""


def record_type(**fields: type) -> np.dtype[Any]:
    return np.dtype([(name, "f8" if kind is float else "i8") for name, kind in fields.items()], align=True)


RULES = record_type(
    starting_gold=float,
    wall_cost=float,
    wall_refund=float,
    pit_cost=float,
    pit_refund=float,
    pit_speed=float,
    hearts=int,
    hearts_carry=bool,
    random_ways=bool,
    princess_shoots=bool,
    misplace_chance=float,
    shot_chance=float,
    last_tick=int,
    most_effort=int,
    list_length=int,  # `builds` holds the build list, and then the plan
    skill=float,  # 1 for a player without one, who wastes nothing
)
# The loop has these in its own terms. Every other number or switch of a tower reaches it as it is, under its own name.
_CONVERTED = ("upgrade_only", "range", "cooldown", "shot_speed", "slow_time", "poison", "poison_time")
TOWER_NUMBERS: dict[str, Any] = {
    name: field.annotation
    for name, field in Tower.model_fields.items()
    if field.annotation in (float, int, bool) and name not in _CONVERTED
}
KIND = record_type(  # of tower
    **TOWER_NUMBERS,
    first_upgrade=int,  # in `upgrades`
    end_upgrade=int,
    for_sale=bool,
    reach=float,
    cooldown=float,
    aim=int,
    shot=int,
    shot_speed=float,
    first_jump=int,  # the column of `hits` for its chain's first jump, or NONE where all jumps hit alike
    effect=int,  # the same number for kinds that slow and poison alike, or NONE
    slow_ticks=int,
    poison=float,
    poison_ticks=int,
)
PORTAL = record_type(
    tile=int,
    first_leg=int,  # of its route, or NONE where its enemies follow the flow field
    last_leg=int,
)
LEG = record_type(  # a straight stretch of a way, with one footing: from `start` to `end` along a line through (x, y)
    x=float,
    y=float,
    dx=float,
    dy=float,
    start=float,
    end=float,
    way=float,  # left to go from (x, y)
    tile=int,
    seen_by=int,  # a bit for each shooter that watches a tile of it
    next=int,  # NONE at the goal
)
STAT_BLOCK = record_type(  # an archetype with the stats that one night, or one step of it, gives it
    archetype=int,
    hp=float,
    speed=float,
    gold=float,
    size=float,
    flies=bool,
    crosses=int,
    grab_ticks=int,
    heal=float,
    heal_radius=float,
    regen=float,
    hp_spread=float,
    speed_spread=float,
    leak_cost=int,
    rank=int,  # the princess shoots the lowest first
    first_child=int,
    end_child=int,
)
CHILD = record_type(stat_block=int, count=int)
SPAWN = record_type(tick=int, portal=int, stat_block=int)
NIGHT = record_type(
    first_spawn=int,
    end_spawn=int,
    first_stat_block=int,
    end_stat_block=int,
    heads=int,  # with all children
    bonus=float,
    most_crosses=int,
    regenerates=bool,
)
BUILD = record_type(
    action=int,
    kind=int,
    tile=int,
    from_night=int,  # for which it waits
    saves_for=float,  # the gold for which it waits, so that a plan sells nothing that it cannot replace
    night=int,  # on which it was carried out: 0 until it is reached, or SKIPPED
)
PIECE = record_type(piece=int, kind=int, tile=int, meant_for=int, stands=bool)
KEEP = record_type(  # what a player carries between nights
    gold=float,
    hearts=int,
    piece_count=int,
    next_build=int,
    to_waste=float,  # what its skill does not put to use, of last night's pay
)
ENEMY = record_type(  # it is `along` tiles down the line of its leg, which it has copied, and goes `pace` until `edge`
    along=float,
    pace=float,
    edge=float,
    from_x=float,
    from_y=float,
    dx=float,
    dy=float,
    from_way=float,
    x=float,
    y=float,
    way=float,
    fate=int,
    leaks_at=int,
    hp=float,
    stat_block=int,
    full_hp=float,
    heals=bool,
    seen_by=int,  # a bit for each shooter that watches its tile
    on_a_leg=bool,  # rather than on a straight line to one, which may pass over many tiles
    next_leg=int,
    joins_at=float,  # where it takes up the next leg, if not at its start
    footing=float,  # the share of its speed that the ground leaves it
    slow=float,
    poison=float,
    poisoner=int,
    effects_until=int,  # the last tick before its slow or poison changes
    portal=int,
    parent=int,
    full_way=float,  # from its portal, or its first ancestor's
    speed=float,
    luck=int,  # its own stream, so that what it rolls does not hang on what happened before it came
    seed=int,  # of its stream, from which its children's are drawn
    own_leg=int,  # the first of its two legs where it chooses its own way, or NONE
    struck_by=int,  # the last landing that hit it
    born=int,
    end_tick=int,
)
SHOOTER = record_type(ready_at=float, kind=int, x=float, y=float, damage=float, target=int, effect=int)
"""`effect` is its place in `lingering`, or NONE."""
FLIGHT = record_type(  # a shot at (x, y) that is bound for (to_x, to_y), `left` tiles along (dx, dy)
    x=float,
    y=float,
    dx=float,
    dy=float,
    to_x=float,
    to_y=float,
    left=float,
    shooter=int,
    shot=int,  # its number in the night
    target=int,
    pierced=int,  # how many enemies it has passed through
)
BATTLE = record_type(  # how the night stands
    tick=int,
    rng_state=int,
    appeared=int,
    living=int,
    healers=int,  # of the living
    listed=int,  # the length of `on_board`
    watched=int,  # the length of `watched`
    watching=int,  # a bit for each shooter that has an enemy on a tile that it watches
    parents_killed=int,
    hearts_lost=int,
    shooter_count=int,
    effect_count=int,  # the length of `lingering`
    shot_count=int,
    hit_count=int,
    landings=int,
    in_flight=int,
    effort=int,  # see `limits.SHOT_CHECKS`
    luck=int,  # from which each enemy's stream is drawn
)
RESULT = record_type(
    won=bool,
    leaks=int,
    kills=int,
    ticks=int,
    hearts_start=int,
    hearts_lost=int,
    gold_start=float,
    gold_spent=float,
    gold_kills=float,
    furthest=float,  # the greatest share of its way that any enemy went
    held_step=int,  # of a probed night, the highest that the pieces hold
)
SHOT = record_type(
    tick=int,  # on which it was fired
    shooter=int,
    enemy=int,  # that it was aimed at
    end_tick=int,  # on which it ended, at (x, y)
    x=float,
    y=float,
    in_flight=bool,  # still, when the night ended
)
HIT = record_type(
    tick=int,
    shot=int,
    enemy=int,
    how=int,  # DIRECT, SPLASHED or CHAINED
    x=float,  # where the shot landed, or where a chain jumped from
    y=float,
    taken=float,
    wasted=float,  # damage beyond the hp that was left
)
TRACK = np.dtype([("x", "f4"), ("y", "f4"), ("hp", "f4"), ("slowed", "?"), ("poisoned", "?")], align=True)


class Ground(NamedTuple):
    """The map, as one flat array with a border of rock."""

    terrain: Ints
    stride: int
    princess: int
    portals: Rows
    route_legs: Rows


class Setup(NamedTuple):
    """A campaign up to some night for one player. The loop only reads it."""

    rules: Rows
    ground: Ground
    kinds: Rows
    upgrades: Ints
    """The kinds that each kind can become, end to end."""
    builds: Rows
    nights: Rows
    spawns: Rows
    stat_blocks: Rows
    children: Rows
    hits: NDArray[np.float64]
    """By stat block and kind of tower, the hp that one hit takes, or IGNORED. Chains' jumps follow the kinds."""


class Field(NamedTuple):
    """The loop's working state, so that it allocates nothing. After a run it holds the end of the last night."""

    keep: Rows
    tiles: Ints
    builds: Rows
    pieces: Rows
    """In the order they were built."""
    standing: Ints
    """By kind, how many towers stand."""
    ways: Ints
    """The flow fields, end to end. See `legs.first_node`."""
    queue: Ints
    legs: Rows
    """The routes' legs, then two for each node of `ways`, and then two for each enemy that chooses its own way."""
    laid: NDArray[np.bool_]
    battle: Rows
    enemies: Rows
    """In the order they appeared, children among them."""
    lingering: Ints
    """Of the towers that stand, one kind for each different slow and poison."""
    last_hit: Ints
    """By enemy and place in `lingering`, the tick of the last hit that slowed or poisoned."""
    on_board: Ints
    watched: Ints
    wounded: Ints
    shooters: Rows
    """In firing order: the towers as they were built, and then the princess."""
    watchers: Ints
    flights: Rows
    pierced: Ints
    """By flight, the enemies that it has passed through."""
    stop: NDArray[np.bool_]


class Trace(NamedTuple):
    """Room for a recording of one night; empty when none is wanted."""

    first_row: Ints
    """By enemy, its first row of `tracks`, which has one for each tick of its life."""
    tracks: Rows
    shots: Rows
    hits: Rows


class Probe(NamedTuple):
    """For a search for headroom. It scales the setup's stat blocks and hits in place, so those are its own copies."""

    wanted: NDArray[np.bool_]
    """By night; empty when none is."""
    guesses: Ints
    """By night, the step to try first."""
    factors: NDArray[np.float64]
    """By step, from the lowest."""
    hp: NDArray[np.float64]
    """By stat block, as it really is."""
    hits: NDArray[np.float64]
    """The setup's `hits` at every STEPS_PER_KNOT steps; empty unless the hit rule reads hp."""


NO_PROBE = Probe(np.zeros(0, np.bool_), np.zeros(0, np.int64), np.zeros(0), np.zeros(0), np.zeros((0, 0, 0)))
NO_TRACE = Trace(np.zeros(0, np.int64), np.zeros(0, TRACK), np.zeros(0, SHOT), np.zeros(0, HIT))

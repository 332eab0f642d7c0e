"""Walls and towers that would lead the enemies through more fire. These are sketches, for the siege to judge."""

import math
from typing import Any

from spawnwright.engine.rng import fraction, substream
from spawnwright.engine.siege.loop.paths import NO_WAY, fill_flow_field
from spawnwright.engine.siege.planning.records import Floats, Traffic
from spawnwright.engine.siege.planning.scouting import step_on
from spawnwright.engine.siege.records import GROUND, NEAR, NONE, PIT, ROCK, Field, Ints, Rows, Setup

_WANDERING = 2.5
"""In tiles squared, how much luck counts beside nearness when a wall is continued."""


def squared_distance(tile: int, other: int, stride: int) -> int:
    across = tile % stride - other % stride
    down = tile // stride - other // stride
    return across * across + down * down


def exposure(setup: Setup, field: Field, traffic: Traffic, fire: Floats, post: int, reach: float) -> float:
    """How much fire there is on the ways to the goal, leaning to the way with least. 0 if one is cut.

    One more tower stands on the tile `post`, unless its `reach` is 0.
    """
    ground = setup.ground
    by_portal = traffic.by_portal
    way = field.ways[: len(field.tiles)]
    fill_flow_field(field.tiles, ground.stride, ground.princess, 0, way, field.queue)
    total = 0.0
    for portal in range(len(by_portal)):
        tile = ground.portals[portal].tile
        if by_portal[portal] == 0:
            continue
        if way[tile] == NO_WAY:
            return 0.0
        taken = towers = fire[tile]
        while way[tile] > 0:
            tile = step_on(setup, field, way, tile, portal)
            towers = fire[tile] + (reach > 0 and squared_distance(tile, post, ground.stride) <= reach * reach)
            taken += towers / (max(0.1, setup.rules[0].pit_speed) if field.tiles[tile] == PIT else 1.0)
        taken += towers * traffic.at_goal[portal] / by_portal[portal]
        total += by_portal[portal] / taken
    return 1 / total


def weigh_sites(
    setup: Setup, field: Field, traffic: Traffic, fire: Floats, reach: float, sites: Ints, gains: Floats
) -> None:
    """By tile, the share by which a tower on each site adds to the exposure, as a gun and as a wall."""
    before = exposure(setup, field, traffic, fire, 0, 0.0)
    for tile in sites:
        field.tiles[tile] = ROCK
        gains[tile] = exposure(setup, field, traffic, fire, tile, reach) / before - 1
        field.tiles[tile] = setup.ground.terrain[tile]


def next_wall(setup: Setup, field: Field, traffic: Traffic, free: Ints, walls: Ints, luck: int) -> int:
    """A free tile of the ways as `exposure` left them, near the walls so far, or NONE."""
    ground = setup.ground
    way = field.ways[: len(field.tiles)]
    chosen = NONE
    least = math.inf
    for portal in range(len(ground.portals)):
        tile = ground.portals[portal].tile
        while traffic.by_portal[portal] > 0 and way[tile] > 0:
            tile = step_on(setup, field, way, tile, portal)
            if not free[tile]:
                continue
            distance = math.inf
            for wall in walls:
                distance = min(distance, squared_distance(tile, wall, ground.stride))
            distance += _WANDERING * fraction(substream(luck, way[tile]))
            if distance < least:
                chosen = tile
                least = distance
    return chosen


def grow(setup: Setup, field: Field, traffic: Traffic, fire: Floats, free: Ints, before: float, sketch: Any) -> None:
    """Block the enemies' way again and again, even where one wall alone gains nothing. Keep the best beginning."""
    most = sketch.length
    sketch.length = 0
    best = 0.0
    count = 0
    gap = NONE
    tile = sketch.tiles[0]
    while tile != NONE:
        field.tiles[tile] = ROCK
        gain = exposure(setup, field, traffic, fire, 0, 0.0) / before - 1
        if gain > -1:
            sketch.tiles[count] = tile
            count += 1
        else:  # it would cut the way, so the walls go on around this gap
            field.tiles[tile] = GROUND
            if gap != NONE or count == 0:
                break
            gap = tile
            free[gap] = 0
            exposure(setup, field, traffic, fire, 0, 0.0)
        if gain / (count + sketch.fuss) > best:
            best = gain / (count + sketch.fuss)
            sketch.length = count
        luck = substream(sketch.luck, count)
        tile = next_wall(setup, field, traffic, free, sketch.tiles[:count], luck) if count < most else NONE
    if gap != NONE:
        free[gap] = 1
    for place in range(sketch.length, count):
        field.tiles[sketch.tiles[place]] = GROUND


def prune(setup: Setup, field: Field, traffic: Traffic, fire: Floats, before: float, sketch: Any) -> None:
    """Take down a sketch's walls, and leave out those that the others have made needless."""
    after = exposure(setup, field, traffic, fire, 0, 0.0)
    kept = 0
    for place in range(sketch.length):
        tile = sketch.tiles[place]
        field.tiles[tile] = GROUND
        without = exposure(setup, field, traffic, fire, 0, 0.0)
        if without < after - NEAR:
            field.tiles[tile] = ROCK
            sketch.tiles[kept] = tile
            kept += 1
        else:
            after = without
    sketch.length = kept
    sketch.gain = after / before - 1
    for place in range(kept):
        field.tiles[sketch.tiles[place]] = GROUND


def sketch_walls(setup: Setup, field: Field, traffic: Traffic, fire: Floats, free: Ints, sketches: Rows) -> None:
    """Each sketch comes with its first tile, and the most walls that it may have as its length."""
    before = exposure(setup, field, traffic, fire, 0, 0.0)
    for sketch in sketches:
        grow(setup, field, traffic, fire, free, before, sketch)
        if sketch.length:
            prune(setup, field, traffic, fire, before, sketch)

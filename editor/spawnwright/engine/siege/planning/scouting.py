"""Where the enemies come through, and which tiles are within reach of that."""

import math

from spawnwright.engine.rng import fraction, substream
from spawnwright.engine.siege.loop.legs import nodes_of
from spawnwright.engine.siege.loop.paths import any_next_node, column, next_node, row
from spawnwright.engine.siege.planning.records import IN_THE_AIR, ON_FOOT, Floats, Traffic
from spawnwright.engine.siege.planning.trials import still_owed
from spawnwright.engine.siege.records import IGNORED, NONE, Field, Ground, Ints, Setup


def step_on(setup: Setup, field: Field, way: Ints, node: int, luck: int) -> int:
    """A step that an enemy might take."""
    if setup.rules[0].random_ways:
        return any_next_node(field.tiles, setup.ground.stride, way, node, fraction(substream(luck, way[node])))
    return next_node(field.tiles, setup.ground.stride, way, node)


def mark_flight(ground: Ground, field: Field, portal: int, weight: float, by_tile: Floats) -> None:
    start = ground.portals[portal]
    from_x = column(start.tile, ground.stride)
    from_y = row(start.tile, ground.stride)
    across = column(ground.princess, ground.stride) - from_x
    down = row(ground.princess, ground.stride) - from_y
    if start.first_leg != NONE:
        from_x = field.legs[start.first_leg].x
        from_y = field.legs[start.first_leg].y
        across = field.legs[start.last_leg].x - from_x
        down = field.legs[start.last_leg].y - from_y
    steps = max(1, int(math.sqrt(across * across + down * down) + 0.5))
    for step in range(steps + 1):
        x = min(ground.stride - 1, max(0, int(from_x + across * step / steps + 1.5)))
        y = min(len(by_tile) // ground.stride - 1, max(0, int(from_y + down * step / steps + 1.5)))
        by_tile[y * ground.stride + x] += weight


def mark_traffic(setup: Setup, field: Field, heirs_cost: Floats, weight: float, traffic: Traffic) -> None:
    """Add the ways of those that leaked in the last fight."""
    for index in range(field.battle[0].appeared):
        enemy = field.enemies[index]
        owed = weight * still_owed(setup, enemy, heirs_cost)
        if owed == 0:
            continue
        stat_block = setup.stat_blocks[enemy.stat_block]
        layer = IN_THE_AIR if stat_block.flies else ON_FOOT
        for kind in range(len(setup.kinds)):
            traffic.by_kind[layer, kind] += owed * (setup.hits[enemy.stat_block, kind] != IGNORED)
        waits = stat_block.grab_ticks * stat_block.speed
        traffic.by_tile[layer, setup.ground.princess] += owed * waits
        if stat_block.flies:
            mark_flight(setup.ground, field, enemy.portal, owed, traffic.by_tile[layer])
            continue
        portal = setup.ground.portals[enemy.portal]
        if portal.first_leg != NONE:
            for leg in field.legs[portal.first_leg : portal.last_leg]:
                traffic.by_tile[layer, leg.tile] += owed * (leg.end - leg.start)
            continue
        traffic.by_portal[enemy.portal] += owed
        traffic.at_goal[enemy.portal] += owed * waits
        way = field.ways[nodes_of(field, stat_block.crosses)]
        node = portal.tile
        while way[node] > 0:
            traffic.by_tile[layer, node % len(field.tiles)] += owed
            node = step_on(setup, field, way, node, enemy.luck)


def spread(values: Floats, stride: int, reach: float, sums: Floats) -> None:
    """Add each tile's value to every tile within reach of it."""
    height = len(values) // stride
    whole = int(min(reach, float(height + stride)))
    for tile in range(1, len(values)):  # the first stands for all that is off the map
        if values[tile] == 0:
            continue
        x = tile % stride
        y = tile // stride
        for other_y in range(max(0, y - whole), min(height, y + whole + 1)):
            half = int(min(float(stride), math.sqrt(reach * reach - (other_y - y) * (other_y - y))))
            for other_x in range(max(0, x - half), min(stride, x + half + 1)):
                sums[other_y * stride + other_x] += values[tile]

"""Where a piece is worth a trial. This knows the lie of the land, and nothing of how towers work."""

import math

from spawnwright.engine.siege.loop.legs import leg_from
from spawnwright.engine.siege.loop.paths import NO_WAY, column, fill_flow_field, next_node, row
from spawnwright.engine.siege.planning.records import IN_THE_AIR, ON_FOOT, Floats, Traffic
from spawnwright.engine.siege.planning.trials import still_owed
from spawnwright.engine.siege.records import IGNORED, NONE, PIT, ROCK, Field, Ground, Ints, Rows, Setup

LONGEST_LINE = 9


def mark_flight(ground: Ground, field: Field, portal: int, weight: float, by_tile: Floats) -> None:
    start = ground.portals[portal]
    from_x = column(start.tile, ground.stride) if start.first_leg == NONE else field.legs[start.first_leg].x
    from_y = row(start.tile, ground.stride) if start.first_leg == NONE else field.legs[start.first_leg].y
    across = (
        column(ground.princess, ground.stride) if start.last_leg == NONE else field.legs[start.last_leg].x
    ) - from_x
    down = (row(ground.princess, ground.stride) if start.last_leg == NONE else field.legs[start.last_leg].y) - from_y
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
        at = portal.first_leg
        if at == NONE:
            traffic.by_portal[enemy.portal] += owed
            traffic.at_goal[enemy.portal] += owed * waits
            at = leg_from(setup.ground, stat_block.crosses, portal.tile)
        while at != NONE:
            leg = field.legs[at]
            traffic.by_tile[layer, leg.tile] += owed * (leg.end - leg.start)
            at = leg.next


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
            tile = next_node(field.tiles, ground.stride, way, tile)
            across = tile % ground.stride - post % ground.stride
            down = tile // ground.stride - post // ground.stride
            towers = fire[tile] + (across * across + down * down <= reach * reach)
            taken += towers / (max(0.1, setup.rules[0].pit_speed) if field.tiles[tile] == PIT else 1.0)
        taken += towers * traffic.at_goal[portal] / by_portal[portal]
        total += by_portal[portal] / taken
    return 1 / total


def is_listed(lines: Rows, tile: int, step: int, length: int) -> bool:
    for line in lines:  # noqa: SIM110, since numba has no generators
        if line.tile == tile and line.length == length and (line.step == step or length == 1):
            return True
    return False


def list_lines(free: Ints, stride: int, tiles: Ints, lines: Rows) -> int:
    """Lines of wall through these tiles: short ones, and those that reach an obstacle or leave a gap before it."""
    count = 0
    for turn in range(2 * len(tiles)):
        tile = tiles[turn // 2]
        step = stride if turn % 2 else 1
        room_before = 0
        while free[tile - (room_before + 1) * step]:
            room_before += 1
        room_after = 0
        while free[tile + (room_after + 1) * step]:
            room_after += 1
        for before in range(min(room_before + 1, LONGEST_LINE)):
            for after in range(min(room_after + 1, LONGEST_LINE - before)):
                is_anchored = before == room_before or after == room_after
                ends_well = (before <= 1 or before >= room_before - 1) and (after <= 1 or after >= room_after - 1)
                is_wanted = (is_anchored and ends_well) or (before == after and before <= 2)
                first = tile - before * step
                length = before + after + 1
                if is_wanted and count < len(lines) and not is_listed(lines[:count], first, step, length):
                    lines[count].tile = first
                    lines[count].step = step
                    lines[count].length = length
                    count += 1
    return count


def weigh_lines(setup: Setup, field: Field, traffic: Traffic, fire: Floats, reach: float, lines: Rows) -> None:
    """Give each line the share by which it adds to the fire on the ways. With a `reach`, its first tile is a tower."""
    before = exposure(setup, field, traffic, fire, 0, 0.0)
    for line in lines:
        for place in range(line.length):
            field.tiles[line.tile + place * line.step] = ROCK
        line.gain = exposure(setup, field, traffic, fire, line.tile, reach) / before - 1
        for place in range(line.length):
            tile = line.tile + place * line.step
            field.tiles[tile] = setup.ground.terrain[tile]

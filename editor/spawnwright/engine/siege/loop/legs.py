"""Flow fields laid out as legs, so that an enemy walks them just as it walks a route."""

from typing import Any

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.loop.paths import NO_WAY, any_next_node, column, fill_flow_field, next_node, row
from spawnwright.engine.siege.records import NONE, PIT, WATCH_MARGIN, Field, Ground, Setup


def watchers_at(field: Field, x: float, y: float) -> int:
    """A bit for each shooter that watches the tile under a point."""
    return int(field.watchers[int(y + (WATCH_MARGIN + 0.5)), int(x + (WATCH_MARGIN + 0.5))])


def first_node(crosses: int, cells: int) -> int:
    """Where a flow field starts in `ways`. Each has a layer of nodes more than the one before."""
    return crosses * (crosses + 1) // 2 * cells


def nodes_of(field: Field, crosses: int) -> slice:
    """One flow field's part of `ways`."""
    return slice(first_node(crosses, len(field.tiles)), first_node(crosses + 1, len(field.tiles)))


def leg_from(ground: Ground, crosses: int, node: int) -> int:
    """The leg that leaves a node's centre. Beside a pit it covers half the step, and the one after it the rest."""
    return len(ground.route_legs) + 2 * (first_node(crosses, len(ground.terrain)) + node)


def lay_step(ground: Ground, field: Field, crosses: int, node: int, ahead: int, first: int) -> None:
    """Lay the two legs from `first` on, from a node to the one ahead. At the goal they are the same node."""
    here = node % len(field.tiles)
    there = ahead % len(field.tiles)
    for half in range(2):
        leg = field.legs[first + half]
        leg.x = column(here, ground.stride)
        leg.y = row(here, ground.stride)
        leg.dx = column(there, ground.stride) - leg.x
        leg.dy = row(there, ground.stride) - leg.y
        leg.start = 0.5 * half
        leg.end = leg.start + 0.5
        leg.way = field.ways[first_node(crosses, len(field.tiles)) + node]
        leg.tile = there if half else here
        leg.seen_by = watchers_at(field, leg.x, leg.y) | watchers_at(field, leg.x + leg.dx, leg.y + leg.dy)
        leg.next = leg_from(ground, crosses, ahead) if half else first + 1
    if field.tiles[here] != PIT and field.tiles[there] != PIT:
        field.legs[first].end = 1.0
        field.legs[first].next = leg_from(ground, crosses, ahead)
    if ahead == node:
        field.legs[first].end = 0.0
        field.legs[first].next = NONE


def lay_way(ground: Ground, field: Field, crosses: int, node: int) -> None:
    """Lay the legs from a node to the princess, as far as they are not laid yet."""
    cells = len(field.tiles)
    way = field.ways[nodes_of(field, crosses)]
    while way[node] != NO_WAY and not field.laid[first_node(crosses, cells) + node]:
        field.laid[first_node(crosses, cells) + node] = True
        ahead = node if way[node] == 0 else next_node(field.tiles, ground.stride, way, node)
        lay_step(ground, field, crosses, node, ahead, leg_from(ground, crosses, node))
        node = ahead


def choose_step(setup: Setup, field: Field, enemy: Any, index: int) -> int:
    """The leg that an enemy on a random way takes in place of the one that leaves a node. It rolls at each step."""
    if index >= len(setup.ground.route_legs) + 2 * len(field.ways):  # the second half of a step that is chosen
        return index
    crosses = setup.stat_blocks[enemy.stat_block].crosses
    node = (index - leg_from(setup.ground, crosses, 0)) // 2
    way = field.ways[nodes_of(field, crosses)]
    enemy.luck = advance(enemy.luck)
    ahead = any_next_node(field.tiles, setup.ground.stride, way, node, fraction(enemy.luck)) if way[node] else node
    lay_step(setup.ground, field, crosses, node, ahead, enemy.own_leg)
    return int(enemy.own_leg)


def lay_ways(ground: Ground, field: Field, most_crosses: int) -> None:
    """Lay each portal's way over the pieces that stand, for each number of walls that an enemy may cross."""
    for index in range(len(ground.route_legs)):
        leg = field.legs[index]
        middle = (leg.start + leg.end) / 2
        leg.seen_by = watchers_at(field, leg.x + leg.dx * middle, leg.y + leg.dy * middle)
    routed = 0
    for portal in ground.portals:
        routed += portal.first_leg != NONE
    if routed == len(ground.portals):
        return
    for node in range(first_node(most_crosses + 1, len(field.tiles))):
        field.laid[node] = False
    for crosses in range(most_crosses + 1):
        fill_flow_field(
            field.tiles, ground.stride, ground.princess, crosses, field.ways[nodes_of(field, crosses)], field.queue
        )
        for portal in ground.portals:
            if portal.first_leg == NONE:
                lay_way(ground, field, crosses, portal.tile)

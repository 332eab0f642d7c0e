"""Enemies join the night: out of a portal, or as the children of one that was killed."""

import math
from typing import Any

from spawnwright.engine.rng import advance, substream
from spawnwright.engine.siege.loop.health import rolled
from spawnwright.engine.siege.loop.legs import lay_way, leg_from, nodes_of
from spawnwright.engine.siege.loop.moving import head_for, locate, set_pace, take_leg
from spawnwright.engine.siege.loop.paths import NO_WAY, column, row
from spawnwright.engine.siege.records import ALIVE, KILLED, NEAR, NEVER, NONE, Field, Setup


def appear(setup: Setup, field: Field, stat_block: int, portal: int, parent: int, luck: int) -> Any:
    """Take the next enemy of the pool, and list it on the board. It has no place yet."""
    battle = field.battle[0]
    index = battle.appeared
    battle.appeared += 1
    battle.living += 1
    field.on_board[battle.listed] = index
    battle.listed += 1
    for effect in range(battle.effect_count):
        field.last_hit[index, effect] = -NEVER
    enemy = field.enemies[index]
    enemy.stat_block = stat_block
    enemy.portal = portal
    enemy.parent = parent
    enemy.born = battle.tick
    enemy.fate = ALIVE
    stats = setup.stat_blocks[stat_block]
    enemy.full_hp = stats.hp * rolled(stats.hp_spread, advance(luck))
    enemy.seed = luck
    enemy.luck = advance(advance(luck))
    enemy.speed = stats.speed * rolled(stats.speed_spread, enemy.luck)
    enemy.own_leg = NONE
    if setup.rules[0].random_ways and setup.ground.portals[portal].first_leg == NONE and not stats.flies:
        enemy.own_leg = len(setup.ground.route_legs) + 2 * (len(field.ways) + index)
    enemy.struck_by = NONE
    enemy.hp = enemy.full_hp
    enemy.heals = stats.heal > 0
    battle.healers += enemy.heals
    enemy.leaks_at = NEVER
    enemy.joins_at = 0.0
    enemy.slow = 1.0
    enemy.poison = 0.0
    enemy.effects_until = NEVER
    return enemy


def fly_to_goal(setup: Setup, field: Field, enemy: Any) -> None:
    last_leg = setup.ground.portals[enemy.portal].last_leg
    goal = leg_from(setup.ground, 0, setup.ground.princess) if last_leg == NONE else last_leg
    head_for(field, enemy, goal, 0.0)


def come_out(setup: Setup, field: Field, spawn: Any, ordinal: int) -> None:
    """`ordinal` counts the night's spawns from 0."""
    enemy = appear(setup, field, spawn.stat_block, spawn.portal, NONE, substream(field.battle[0].luck, ordinal))
    stat_block = setup.stat_blocks[spawn.stat_block]
    portal = setup.ground.portals[spawn.portal]
    first_leg = (
        leg_from(setup.ground, stat_block.crosses, portal.tile) if portal.first_leg == NONE else portal.first_leg
    )
    take_leg(setup, field, enemy, first_leg)
    locate(enemy)
    if stat_block.flies:
        fly_to_goal(setup, field, enemy)
        locate(enemy)
    enemy.full_way = enemy.way
    battle = field.battle[0]
    field.watched[battle.watched] = battle.appeared - 1
    battle.watched += enemy.seen_by != 0
    battle.watching |= enemy.seen_by


def join_route(setup: Setup, field: Field, enemy: Any) -> None:
    """Head for the nearest point of the portal's route; of equals, the earliest."""
    portal = setup.ground.portals[enemy.portal]
    nearest = NONE
    joins_at = 0.0
    least = math.inf
    for index in range(portal.first_leg, portal.last_leg + 1):
        leg = field.legs[index]
        along = min(leg.end, max(leg.start, (enemy.x - leg.x) * leg.dx + (enemy.y - leg.y) * leg.dy))
        across = leg.x + leg.dx * along - enemy.x
        down = leg.y + leg.dy * along - enemy.y
        distance = math.sqrt(across * across + down * down)
        if distance < least - NEAR:
            nearest = index
            joins_at = along
            least = distance
    head_for(field, enemy, nearest, joins_at)


def join_flow(setup: Setup, field: Field, enemy: Any) -> None:
    """Head for the centre of the nearest walkable tile with a way to the princess; of equals, the first by rows."""
    ground = setup.ground
    crosses = setup.stat_blocks[enemy.stat_block].crosses
    way = field.ways[nodes_of(field, crosses)]
    nearest = NONE
    least = math.inf
    for tile in range(len(field.tiles)):
        if way[tile] != NO_WAY:
            across = column(tile, ground.stride) - enemy.x
            down = row(tile, ground.stride) - enemy.y
            distance = math.sqrt(across * across + down * down)
            if distance < least - NEAR:
                nearest = tile
                least = distance
    lay_way(ground, field, crosses, nearest)
    head_for(field, enemy, leg_from(ground, crosses, nearest), 0.0)


def carry_on(child: Any, parent: Any) -> None:
    child.from_x = parent.from_x
    child.from_y = parent.from_y
    child.from_way = parent.from_way
    child.dx = parent.dx
    child.dy = parent.dy
    child.along = parent.along
    child.joins_at = parent.joins_at
    child.edge = parent.edge
    child.next_leg = parent.next_leg
    child.footing = parent.footing
    child.seen_by = parent.seen_by
    child.on_a_leg = parent.on_a_leg
    set_pace(child)


def bear(setup: Setup, field: Field, stat_block: int, parent_index: int, ordinal: int) -> None:
    """One child. It carries on along its parent's way if it moves as the parent did, and else finds its own."""
    parent = field.enemies[parent_index]
    child = appear(setup, field, stat_block, parent.portal, parent_index, substream(parent.seed, ordinal))
    child.full_way = parent.full_way
    child.x = parent.x
    child.y = parent.y
    young = setup.stat_blocks[stat_block]
    old = setup.stat_blocks[parent.stat_block]
    routed = setup.ground.portals[parent.portal].first_leg != NONE
    if young.flies == old.flies and (young.flies or routed or young.crosses == old.crosses):
        carry_on(child, parent)
    elif young.flies:
        fly_to_goal(setup, field, child)
    elif routed:
        join_route(setup, field, child)
    else:
        join_flow(setup, field, child)
    locate(child)


def bear_children(setup: Setup, field: Field) -> None:
    """Of all that were killed this tick, in the order that the parents appeared."""
    battle = field.battle[0]
    battle.parents_killed = 0
    for slot in range(battle.listed):
        index = field.on_board[slot]
        parent = field.enemies[index]
        if parent.fate == KILLED:
            stat_block = setup.stat_blocks[parent.stat_block]
            first = battle.appeared
            for litter in range(stat_block.first_child, stat_block.end_child):
                for _ in range(setup.children[litter].count):
                    bear(setup, field, setup.children[litter].stat_block, index, battle.appeared - first)

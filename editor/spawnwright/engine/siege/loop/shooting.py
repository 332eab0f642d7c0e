"""Towers and the princess take aim and shoot.

Searching for a target would be most of the work, so each shooter watches the tiles in its reach, and searches only
while an enemy stands on one. Shooters past the 64th share a bit of `watchers`, which only costs a search.
"""

import math
from typing import Any

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.loop.health import hit, within
from spawnwright.engine.siege.loop.paths import column, row
from spawnwright.engine.siege.records import (
    AIM_FIRST,
    AIM_LAST,
    AIM_STRONGEST,
    AIM_WEAKEST,
    ALIVE,
    IGNORED,
    NEAR,
    NEVER,
    NONE,
    PRINCESS,
    TOWER,
    WATCH_MARGIN,
    Field,
    Setup,
    Trace,
)


def bit_of(shooter: int) -> int:
    return 1 << (shooter & 63)


def post(setup: Setup, field: Field, kind: int, tile: int) -> None:
    """Ready the next shooter, and mark the tiles on which an enemy might be in its reach."""
    battle = field.battle[0]
    number = battle.shooter_count
    battle.shooter_count += 1
    shooter = field.shooters[number]
    shooter.kind = kind
    shooter.x = column(tile, setup.ground.stride)
    shooter.y = row(tile, setup.ground.stride)
    shooter.ready_at = 0
    shooter.damage = 0.0
    reach = setup.kinds[kind].reach
    x = shooter.x + WATCH_MARGIN
    y = shooter.y + WATCH_MARGIN
    height, width = field.watchers.shape
    for tile_y in range(int(max(0.0, y - reach - 1)), int(min(float(height), y + reach + 2))):
        for tile_x in range(int(max(0.0, x - reach - 1)), int(min(float(width), x + reach + 2))):
            across = max(0.0, abs(tile_x - x) - 0.501)
            down = max(0.0, abs(tile_y - y) - 0.501)
            if across * across + down * down <= reach * reach:
                field.watchers[tile_y, tile_x] |= bit_of(number)


def post_shooters(setup: Setup, field: Field) -> None:
    height, width = field.watchers.shape
    for tile_y in range(height):
        for tile_x in range(width):
            field.watchers[tile_y, tile_x] = 0
    field.battle[0].shooter_count = 0
    for index in range(field.keep[0].piece_count):
        piece = field.pieces[index]
        if piece.stands and piece.piece == TOWER:
            post(setup, field, piece.kind, piece.tile)
    if setup.rules[0].princess_shoots:
        post(setup, field, PRINCESS, setup.ground.princess)


def appeal(aim: int, shooter: Any, enemy: Any) -> float:
    """A shooter aims at the enemy for which this is least."""
    if aim == AIM_FIRST:
        return float(enemy.way)
    if aim == AIM_LAST:
        return float(-enemy.way)
    if aim == AIM_STRONGEST:
        return float(-enemy.hp)
    if aim == AIM_WEAKEST:
        return float(enemy.hp)
    across = enemy.x - shooter.x
    down = enemy.y - shooter.y
    return float(across * across + down * down)


def take_aim(setup: Setup, field: Field, number: int) -> int:
    """The enemy in reach that a shooter aims at, or NONE. Of equals, the one that appeared first."""
    shooter = field.shooters[number]
    tower = setup.kinds[shooter.kind]
    target = NONE
    best_rank = NEVER
    best = math.inf
    for slot in range(field.battle[0].watched):
        index = field.watched[slot]
        enemy = field.enemies[index]
        if not (enemy.seen_by & bit_of(number) and within(enemy, shooter, tower.reach)):
            continue
        if enemy.fate != ALIVE or setup.hits[enemy.stat_block, shooter.kind] == IGNORED:
            continue
        rank = setup.stat_blocks[enemy.stat_block].rank if shooter.kind == PRINCESS else 0
        score = appeal(tower.aim, shooter, enemy)
        if rank < best_rank or (rank == best_rank and score < best - NEAR):
            target = index
            best_rank = rank
            best = score
    return target


def splash(setup: Setup, field: Field, number: int, target: int) -> None:
    """Hit the others around the target."""
    kind = field.shooters[number].kind
    for slot in range(field.battle[0].listed):
        index = field.on_board[slot]
        enemy = field.enemies[index]
        near = index != target and within(enemy, field.enemies[target], setup.kinds[kind].splash)
        if near and enemy.fate == ALIVE and setup.hits[enemy.stat_block, kind] != IGNORED:
            hit(setup, field, number, index)


def takes_the_shot(setup: Setup, field: Field) -> bool:
    """Whether the princess, who has a target, shoots at it."""
    battle = field.battle[0]
    battle.rng_state = advance(battle.rng_state)
    return bool(fraction(battle.rng_state) < setup.rules[0].shot_chance)


def shoot(setup: Setup, field: Field, trace: Trace) -> None:
    battle = field.battle[0]
    for number in range(battle.shooter_count):
        shooter = field.shooters[number]
        if shooter.ready_at > battle.tick or not battle.watching & bit_of(number):
            continue
        target = take_aim(setup, field, number)
        if target == NONE:
            continue
        shooter.ready_at = battle.tick + setup.kinds[shooter.kind].cooldown
        if shooter.kind == PRINCESS and not takes_the_shot(setup, field):
            continue
        hit(setup, field, number, target)
        if setup.kinds[shooter.kind].splash > 0:
            splash(setup, field, number, target)
        if battle.shot_count < len(trace.shots):
            shot = trace.shots[battle.shot_count]
            battle.shot_count += 1
            shot.tick = battle.tick
            shot.shooter = number
            shot.enemy = target

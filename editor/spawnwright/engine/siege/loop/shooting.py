"""Towers and the princess take aim and shoot.

Searching for a target would be most of the work, so each shooter watches the tiles in its reach, and searches only
while an enemy stands on one. Shooters past the 64th share a bit of `watchers`, which only costs a search.
"""

import math
from typing import Any

import numpy as np

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.loop.flying import launch
from spawnwright.engine.siege.loop.health import is_near
from spawnwright.engine.siege.loop.landing import can_be_hit, is_flooded, land
from spawnwright.engine.siege.loop.paths import column, row
from spawnwright.engine.siege.records import (
    AIM_ALL,
    AIM_FIRST,
    AIM_LAST,
    AIM_RANDOM,
    AIM_STRONGEST,
    AIM_WEAKEST,
    INSTANT,
    NEAR,
    NEVER,
    NONE,
    PRINCESS,
    SHOT_EFFORT,
    TOWER,
    WATCH_MARGIN,
    Field,
    Setup,
    Trace,
)

_ON_TIME = 1e-6
"""In ticks, so that three cooldowns of a third make one."""


def bit_of(shooter: int) -> int:
    return 1 << (shooter & 63)


def place_of_effect(setup: Setup, field: Field, kind: int) -> int:
    """Where a kind's slow and poison are in `lingering`. They are added if no other tower has them."""
    battle = field.battle[0]
    for place in range(battle.effect_count):
        if setup.kinds[field.lingering[place]].effect == setup.kinds[kind].effect:
            return place
    field.lingering[battle.effect_count] = kind
    battle.effect_count += 1
    return int(battle.effect_count - 1)


def post(setup: Setup, field: Field, kind: int, tile: int) -> None:
    """Ready the next shooter, and mark the tiles on which an enemy might be in its reach."""
    battle = field.battle[0]
    number = battle.shooter_count
    battle.shooter_count += 1
    shooter = field.shooters[number]
    shooter.kind = kind
    shooter.x = column(tile, setup.ground.stride)
    shooter.y = row(tile, setup.ground.stride)
    shooter.ready_at = -math.inf
    shooter.target = NONE
    shooter.damage = 0.0
    shooter.effect = NONE if setup.kinds[kind].effect == NONE else place_of_effect(setup, field, kind)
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
    field.battle[0].effect_count = 0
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


def is_in_reach(setup: Setup, field: Field, number: int, slot: int) -> bool:
    """Whether a shooter can aim at the enemy in a slot of `watched`."""
    shooter = field.shooters[number]
    enemy = field.enemies[np.uint64(field.watched[np.uint64(slot)])]
    if not (enemy.seen_by & bit_of(number) and is_near(enemy, shooter.x, shooter.y, setup.kinds[shooter.kind].reach)):
        return False
    return can_be_hit(setup, field, shooter.kind, field.watched[slot])


def next_in_reach(setup: Setup, field: Field, number: int, after: int) -> int:
    for slot in range(after + 1, field.battle[0].watched):
        if is_in_reach(setup, field, number, slot):
            return slot
    return NONE


def kept_target(setup: Setup, field: Field, number: int) -> int:
    slot = next_in_reach(setup, field, number, NONE)
    while slot != NONE and field.watched[slot] != field.shooters[number].target:
        slot = next_in_reach(setup, field, number, slot)
    return slot


def random_target(setup: Setup, field: Field, number: int) -> int:
    battle = field.battle[0]
    count = 0
    for slot in range(battle.watched):
        count += is_in_reach(setup, field, number, slot)
    slot = NONE
    if count:
        battle.rng_state = advance(battle.rng_state)
        for _ in range(1 + int(fraction(battle.rng_state) * count)):
            slot = next_in_reach(setup, field, number, slot)
    return slot


def take_aim(setup: Setup, field: Field, number: int) -> int:
    """The slot in `watched` of the enemy that a shooter aims at, or NONE. Of equals, the one that appeared first."""
    shooter = field.shooters[number]
    tower = setup.kinds[shooter.kind]
    if tower.aim == AIM_ALL:
        return next_in_reach(setup, field, number, NONE)
    target = kept_target(setup, field, number) if tower.keeps_target else NONE
    if target != NONE:
        return target
    if tower.aim == AIM_RANDOM:
        return random_target(setup, field, number)
    best_rank = NEVER
    best = math.inf
    for slot in range(field.battle[0].watched):
        if not is_in_reach(setup, field, number, slot):
            continue
        enemy = field.enemies[np.uint64(field.watched[slot])]
        rank = setup.stat_blocks[enemy.stat_block].rank if shooter.kind == PRINCESS else 0
        score = appeal(tower.aim, shooter, enemy)
        if rank < best_rank or (rank == best_rank and score < best - NEAR):
            target = slot
            best_rank = rank
            best = score
    return target


def takes_the_shot(setup: Setup, field: Field) -> bool:
    """Whether the princess, who has a target, shoots at it."""
    battle = field.battle[0]
    battle.rng_state = advance(battle.rng_state)
    return bool(fraction(battle.rng_state) < setup.rules[0].shot_chance)


def fire(setup: Setup, field: Field, trace: Trace, number: int, target: int) -> None:
    battle = field.battle[0]
    shooter = field.shooters[number]
    enemy = field.enemies[target]
    shooter.target = target
    shot = battle.shot_count
    battle.shot_count += 1
    is_instant = setup.kinds[shooter.kind].shot == INSTANT
    if shot < len(trace.shots):
        row = trace.shots[shot]
        row.tick = battle.tick
        row.shooter = number
        row.enemy = target
        row.end_tick = battle.tick
        row.x = enemy.x
        row.y = enemy.y
        row.in_flight = not is_instant
    if is_instant:
        land(setup, field, trace, number, shot, target, enemy.x, enemy.y)
    else:
        launch(field, number, shot, target)


def shoot(setup: Setup, field: Field, trace: Trace) -> None:
    battle = field.battle[0]
    now = battle.tick + _ON_TIME
    watching = battle.watching
    for number in range(battle.shooter_count):
        shooter = field.shooters[number]
        if not watching & bit_of(number) or shooter.ready_at > now:
            continue
        if shooter.ready_at <= now - 1:  # it has been idle, and saves nothing up
            shooter.ready_at = battle.tick
        tower = setup.kinds[shooter.kind]
        while shooter.ready_at <= now and not is_flooded(setup, field):
            slot = take_aim(setup, field, number)
            if slot == NONE:
                break
            shooter.ready_at += tower.cooldown
            battle.effort += (SHOT_EFFORT + battle.listed) * (shooter.ready_at <= now)
            if shooter.kind == PRINCESS and not takes_the_shot(setup, field):
                continue
            while slot != NONE:
                fire(setup, field, trace, number, field.watched[slot])
                if tower.aim != AIM_ALL or is_flooded(setup, field):
                    break
                slot = next_in_reach(setup, field, number, slot)
                battle.effort += SHOT_EFFORT + battle.listed * (tower.splash > 0)

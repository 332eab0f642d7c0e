"""A shot lands: it hits its enemy, splashes, and jumps on."""

import math

from spawnwright.engine.siege.loop.health import hit, is_near
from spawnwright.engine.siege.records import ALIVE, CHAINED, DIRECT, IGNORED, NEAR, NONE, SPLASHED, Field, Setup, Trace


def strike(
    setup: Setup,
    field: Field,
    trace: Trace,
    shooter: int,
    shot: int,
    index: int,
    how: int,
    jump: int,
    x: float,
    y: float,
) -> None:
    """One hit on an enemy, coming from (x, y). `jump` counts a chain's jumps, from 1."""
    battle = field.battle[0]
    enemy = field.enemies[index]
    enemy.struck_by = battle.landings
    hp_before = enemy.hp
    damage = hit(setup, field, shooter, index, jump)
    if battle.hit_count < len(trace.hits):
        row = trace.hits[battle.hit_count]
        row.tick = battle.tick
        row.shot = shot
        row.enemy = index
        row.how = how
        row.x = x
        row.y = y
        row.taken = min(damage, hp_before)
        row.wasted = damage - row.taken
    battle.hit_count += 1


def is_flooded(setup: Setup, field: Field) -> bool:
    """Whether the night has too many shots to go on with. One tick alone can have, so each loop of shots asks."""
    return bool(field.battle[0].effort > setup.rules[0].most_effort)


def can_be_hit(setup: Setup, field: Field, kind: int, index: int) -> bool:
    enemy = field.enemies[index]
    return bool(enemy.fate == ALIVE and setup.hits[enemy.stat_block, kind] != IGNORED)


def jump_on(setup: Setup, field: Field, trace: Trace, shooter: int, shot: int, x: float, y: float) -> None:
    """Each jump goes to the nearest enemy that this landing has not hit. Of equals, the one that appeared first."""
    battle = field.battle[0]
    kind = field.shooters[shooter].kind
    tower = setup.kinds[kind]
    for jump in range(1, tower.chain + 1):
        battle.effort += battle.listed
        nearest = NONE
        least = math.inf
        for slot in range(battle.listed):
            index = field.on_board[slot]
            enemy = field.enemies[index]
            distance = (enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y)
            is_open = enemy.struck_by != battle.landings and can_be_hit(setup, field, kind, index)
            if is_open and distance < least - NEAR and is_near(enemy, x, y, tower.chain_range):
                nearest = index
                least = distance
        if nearest == NONE:
            return
        strike(setup, field, trace, shooter, shot, nearest, CHAINED, jump, x, y)
        x = field.enemies[nearest].x
        y = field.enemies[nearest].y


def land(setup: Setup, field: Field, trace: Trace, shooter: int, shot: int, target: int, x: float, y: float) -> None:
    """At (x, y), on `target`, or on nobody if that is NONE."""
    battle = field.battle[0]
    battle.landings += 1
    kind = field.shooters[shooter].kind
    tower = setup.kinds[kind]
    if target != NONE:
        strike(setup, field, trace, shooter, shot, target, DIRECT, 0, x, y)
    for slot in range(battle.listed if tower.splash > 0 else 0):
        index = field.on_board[slot]
        if (
            index != target
            and is_near(field.enemies[index], x, y, tower.splash)
            and can_be_hit(setup, field, kind, index)
        ):
            strike(setup, field, trace, shooter, shot, index, SPLASHED, 0, x, y)
    if tower.chain:
        jump_on(setup, field, trace, shooter, shot, x, y)

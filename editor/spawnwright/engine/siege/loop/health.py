"""What hurts, slows and heals an enemy."""

from typing import Any

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.loop.moving import set_pace
from spawnwright.engine.siege.records import ALIVE, KILLED, NEAR, NEVER, NONE, Field, Setup


def is_near(enemy: Any, x: float, y: float, reach: float) -> bool:
    across = enemy.x - x
    down = enemy.y - y
    return bool(across * across + down * down <= reach * reach + NEAR)


def rolled(spread: float, rng_state: int) -> float:
    """A factor within `spread` of 1, either way."""
    return 1 + spread * (2 * fraction(rng_state) - 1)


def wound(setup: Setup, field: Field, enemy: Any, shooter: int, hp: float) -> None:
    field.shooters[shooter].damage += min(hp, enemy.hp)
    enemy.hp -= hp
    if hp > 0 and enemy.hp <= NEAR:
        battle = field.battle[0]
        stat_block = setup.stat_blocks[enemy.stat_block]
        enemy.fate = KILLED
        enemy.end_tick = battle.tick
        battle.living -= 1
        battle.healers -= enemy.heals
        battle.parents_killed += stat_block.end_child > stat_block.first_child


def review_effects(setup: Setup, field: Field, index: int) -> None:
    """Find the strongest slow and the strongest poison that are in force on the next tick."""
    enemy = field.enemies[index]
    tick = field.battle[0].tick
    enemy.slow = 1.0
    enemy.poison = 0.0
    enemy.effects_until = NEVER
    for effect in range(field.battle[0].effect_count):
        tower = setup.kinds[field.lingering[effect]]
        slow_ends = field.last_hit[index, effect] + tower.slow_ticks
        poison_ends = field.last_hit[index, effect] + tower.poison_ticks
        if slow_ends > tick:
            enemy.slow = min(enemy.slow, tower.slow)
            enemy.effects_until = min(enemy.effects_until, slow_ends)
        if poison_ends > tick:
            enemy.poison = max(enemy.poison, tower.poison)
            enemy.effects_until = min(enemy.effects_until, poison_ends)
    set_pace(enemy)


def hit(setup: Setup, field: Field, shooter: int, index: int, jump: int) -> float:
    """Hit one enemy that the shooter does not ignore, and return the damage."""
    battle = field.battle[0]
    enemy = field.enemies[index]
    kind = field.shooters[shooter].kind
    tower = setup.kinds[kind]
    damage = setup.hits[enemy.stat_block, tower.first_jump + jump - 1 if jump and tower.first_jump != NONE else kind]
    if tower.damage_spread > 0:
        battle.rng_state = advance(battle.rng_state)
        damage *= rolled(tower.damage_spread, battle.rng_state)
    wound(setup, field, enemy, shooter, damage)
    if tower.effect != NONE:
        field.last_hit[index, field.shooters[shooter].effect] = battle.tick
        review_effects(setup, field, index)
        if tower.poison_ticks and tower.poison >= enemy.poison:
            enemy.poisoner = shooter
    return float(damage)


def regenerate_and_poison(setup: Setup, field: Field) -> None:
    battle = field.battle[0]
    for slot in range(battle.listed):
        index = field.on_board[slot]
        enemy = field.enemies[index]
        enemy.hp = min(enemy.full_hp, enemy.hp + setup.stat_blocks[enemy.stat_block].regen)
        if enemy.poison > 0:
            wound(setup, field, enemy, enemy.poisoner, enemy.poison)
        if battle.tick >= enemy.effects_until:
            review_effects(setup, field, index)


def heal(setup: Setup, field: Field) -> None:
    """Each healer mends the others around it. Healers are listed from the far end of `wounded`."""
    wounded = 0
    first_healer = len(field.wounded)
    for slot in range(field.battle[0].listed):
        index = field.on_board[slot]
        enemy = field.enemies[index]
        # Written at both ends, and kept where a count moves on: that is faster than branching.
        field.wounded[wounded] = index
        field.wounded[first_healer - 1] = index
        wounded += (enemy.fate == ALIVE) & (enemy.hp < enemy.full_hp)
        first_healer -= (enemy.fate == ALIVE) & enemy.heals
    for turn in range(len(field.wounded) - first_healer):
        healer_index = field.wounded[len(field.wounded) - 1 - turn]
        healer = field.enemies[healer_index]
        aura = setup.stat_blocks[healer.stat_block]
        for slot in range(wounded):
            enemy = field.enemies[field.wounded[slot]]
            if field.wounded[slot] != healer_index and is_near(enemy, healer.x, healer.y, aura.heal_radius):
                enemy.hp = min(enemy.full_hp, enemy.hp + aura.heal)

"""How an enemy moves: along legs, or in a straight line to one."""

import math
from typing import Any

from spawnwright.engine.siege.loop.legs import choose_step, watchers_at
from spawnwright.engine.siege.records import LEAKED, NEAR, NEVER, NONE, PIT, Field, Setup


def set_pace(enemy: Any) -> None:
    enemy.pace = enemy.speed * enemy.slow * enemy.footing


def locate(enemy: Any) -> None:
    enemy.x = enemy.from_x + enemy.dx * enemy.along
    enemy.y = enemy.from_y + enemy.dy * enemy.along
    enemy.way = enemy.from_way - enemy.along


def take_leg(setup: Setup, field: Field, enemy: Any, index: int) -> None:
    if enemy.own_leg != NONE:
        index = choose_step(setup, field, enemy, index)
    leg = field.legs[index]
    enemy.from_x = leg.x
    enemy.from_y = leg.y
    enemy.from_way = leg.way
    enemy.dx = leg.dx
    enemy.dy = leg.dy
    enemy.along = max(leg.start, enemy.joins_at)
    enemy.joins_at = 0.0
    enemy.edge = leg.end
    enemy.next_leg = leg.next
    enemy.seen_by = leg.seen_by
    enemy.on_a_leg = True
    enemy.footing = setup.rules[0].pit_speed if field.tiles[leg.tile] == PIT else 1.0
    set_pace(enemy)


def head_for(field: Field, enemy: Any, index: int, joins_at: float) -> None:
    """Send an enemy straight from where it is to a point of a leg, over whatever lies between."""
    leg = field.legs[index]
    across = leg.x + leg.dx * joins_at - enemy.x
    down = leg.y + leg.dy * joins_at - enemy.y
    length = math.sqrt(across * across + down * down)
    enemy.from_x = enemy.x
    enemy.from_y = enemy.y
    enemy.from_way = length + (leg.way - joins_at)
    enemy.dx = across / length if length > 0 else 0.0
    enemy.dy = down / length if length > 0 else 0.0
    enemy.along = 0.0
    enemy.joins_at = joins_at
    enemy.edge = length
    enemy.next_leg = index
    enemy.seen_by = watchers_at(field, enemy.x, enemy.y)
    enemy.on_a_leg = False
    enemy.footing = 1.0
    set_pace(enemy)


def cross_edges(setup: Setup, field: Field, enemy: Any) -> None:
    """Spend one tick a leg at a time, so that no speed skips a corner or a pit."""
    time = 1.0
    while enemy.next_leg != NONE and enemy.along + time * enemy.pace >= enemy.edge - NEAR:
        if enemy.edge > enemy.along:
            time = max(0.0, time - (enemy.edge - enemy.along) / enemy.pace)
        take_leg(setup, field, enemy, enemy.next_leg)
    if enemy.next_leg != NONE:
        enemy.along += time * enemy.pace


def grab(setup: Setup, field: Field, enemy: Any) -> None:
    """A tick at the goal."""
    battle = field.battle[0]
    if enemy.leaks_at == NEVER:
        enemy.leaks_at = battle.tick + setup.stat_blocks[enemy.stat_block].grab_ticks
    if battle.tick >= enemy.leaks_at:
        enemy.fate = LEAKED
        enemy.end_tick = battle.tick
        battle.living -= 1
        battle.healers -= enemy.heals
        battle.hearts_lost += setup.stat_blocks[enemy.stat_block].leak_cost


def move(setup: Setup, field: Field, enemy: Any) -> None:
    if enemy.along + enemy.pace < enemy.edge - NEAR:
        enemy.along += enemy.pace
    else:
        cross_edges(setup, field, enemy)
        if enemy.next_leg == NONE:
            grab(setup, field, enemy)
    locate(enemy)
    if not enemy.on_a_leg:
        enemy.seen_by = watchers_at(field, enemy.x, enemy.y)

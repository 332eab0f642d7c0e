"""Shots that take time to arrive. They are kept in the order that they were fired."""

import math
from typing import Any

from spawnwright.engine.siege.loop.landing import can_be_hit, is_flooded, land
from spawnwright.engine.siege.records import (
    ALIVE,
    HOMING,
    NEAR,
    NEVER,
    NONE,
    STRAIGHT,
    WATCH_MARGIN,
    Field,
    Setup,
    Trace,
)


def launch(field: Field, shooter: int, shot: int, target: int) -> None:
    """From the tower's centre. It first moves on the next tick."""
    battle = field.battle[0]
    if battle.in_flight == len(field.flights):
        battle.effort = NEVER
        return
    flight = field.flights[battle.in_flight]
    battle.in_flight += 1
    flight.shooter = shooter
    flight.shot = shot
    flight.target = target
    flight.pierced = 0
    flight.x = field.shooters[shooter].x
    flight.y = field.shooters[shooter].y
    aim_at(flight, field.enemies[target])


def aim_at(flight: Any, enemy: Any) -> None:
    flight.to_x = enemy.x
    flight.to_y = enemy.y
    across = enemy.x - flight.x
    down = enemy.y - flight.y
    flight.left = math.sqrt(across * across + down * down)
    flight.dx = across / flight.left if flight.left > 0 else 1.0
    flight.dy = down / flight.left if flight.left > 0 else 0.0


def has_pierced(field: Field, slot: int, index: int) -> bool:
    field.battle[0].effort += field.flights[slot].pierced
    found = False
    for earlier in range(field.flights[slot].pierced):
        found |= field.pierced[slot, earlier] == index
    return found


def first_touched(setup: Setup, field: Field, slot: int, step: float) -> int:
    """The enemy that a shot touches first within `step` tiles of where it is, or NONE.

    Of those that it touches at once, the nearest; of equals, the one that appeared first.
    """
    battle = field.battle[0]
    battle.effort += battle.listed
    flight = field.flights[slot]
    kind = field.shooters[flight.shooter].kind
    first = NONE
    soonest = math.inf
    least = math.inf
    for place in range(battle.listed):
        index = field.on_board[place]
        enemy = field.enemies[index]
        along = min(step, max(0.0, (enemy.x - flight.x) * flight.dx + (enemy.y - flight.y) * flight.dy))
        across = flight.x + flight.dx * along - enemy.x
        down = flight.y + flight.dy * along - enemy.y
        distance = across * across + down * down
        reach = setup.kinds[kind].shot_radius + setup.stat_blocks[enemy.stat_block].size
        if distance > reach * reach + NEAR or not can_be_hit(setup, field, kind, index):
            continue
        is_sooner = along < soonest - NEAR or (along <= soonest + NEAR and distance < least - NEAR)
        if is_sooner and not has_pierced(field, slot, index):
            first = index
            soonest = along
            least = distance
    return first


def is_off_the_map(field: Field, flight: Any) -> bool:
    """With a margin, since routes may leave the map."""
    height, width = field.watchers.shape
    return not (0 <= flight.x + WATCH_MARGIN + 0.5 <= width and 0 <= flight.y + WATCH_MARGIN + 0.5 <= height)


def come_down(setup: Setup, field: Field, trace: Trace, flight: Any, target: int) -> None:
    """Apart from `land`, so that the compiler makes one copy of it for all kinds of shot."""
    field.battle[0].effort += field.battle[0].listed * (setup.kinds[field.shooters[flight.shooter].kind].splash > 0)
    land(setup, field, trace, flight.shooter, flight.shot, target, flight.to_x, flight.to_y)


def fly_straight(setup: Setup, field: Field, trace: Trace, slot: int) -> bool:
    flight = field.flights[slot]
    tower = setup.kinds[field.shooters[flight.shooter].kind]
    touched = first_touched(setup, field, slot, tower.shot_speed)
    while touched != NONE and not is_flooded(setup, field):
        flight.to_x = field.enemies[touched].x
        flight.to_y = field.enemies[touched].y
        come_down(setup, field, trace, flight, touched)
        if flight.pierced == tower.pierce:
            along = (flight.to_x - flight.x) * flight.dx + (flight.to_y - flight.y) * flight.dy
            advance(flight, max(0.0, along))
            return False
        field.pierced[slot, flight.pierced] = touched
        flight.pierced += 1
        touched = first_touched(setup, field, slot, tower.shot_speed)
    advance(flight, tower.shot_speed)
    return not is_off_the_map(field, flight)


def advance(flight: Any, step: float) -> None:
    flight.x += flight.dx * step
    flight.y += flight.dy * step
    flight.left -= step


def fly_to_its_place(setup: Setup, field: Field, trace: Trace, slot: int) -> bool:
    """A homing shot's place is its target's, alive or not. A lobbed one passes over all on the way."""
    flight = field.flights[slot]
    tower = setup.kinds[field.shooters[flight.shooter].kind]
    target = field.enemies[flight.target]
    reach = 0.0
    if tower.shot == HOMING:
        aim_at(flight, target)
        reach = tower.shot_radius + setup.stat_blocks[target.stat_block].size if target.fate == ALIVE else 0.0
    if flight.left > tower.shot_speed + reach + NEAR:
        advance(flight, tower.shot_speed)
        return True
    flight.x = flight.to_x
    flight.y = flight.to_y
    struck = flight.target if target.fate == ALIVE else NONE
    come_down(setup, field, trace, flight, struck if tower.shot == HOMING else first_touched(setup, field, slot, 0.0))
    return False


def move_shots(setup: Setup, field: Field, trace: Trace) -> None:
    battle = field.battle[0]
    battle.effort += battle.in_flight
    kept = 0
    for slot in range(battle.in_flight):
        if is_flooded(setup, field):
            return
        flight = field.flights[slot]
        if setup.kinds[field.shooters[flight.shooter].kind].shot == STRAIGHT:
            flies_on = fly_straight(setup, field, trace, slot)
        else:
            flies_on = fly_to_its_place(setup, field, trace, slot)
        if flight.shot < len(trace.shots):
            row = trace.shots[flight.shot]
            row.end_tick = battle.tick
            row.x = flight.x
            row.y = flight.y
            row.in_flight = flies_on
        if flies_on:
            for earlier in range(flight.pierced):
                field.pierced[kept, earlier] = field.pierced[slot, earlier]
            field.flights[kept] = flight
            kept += 1
    battle.in_flight = kept

"""One night, tick by tick.

Only basic arithmetic and `sqrt` are used in the loop, which give the same bits compiled or not.
The busiest indices are made unsigned, which spares numba a test for counting from the end, and saves 8%.
"""

from typing import Any

import numpy as np

from spawnwright.engine.siege.loop.appearing import bear_children, come_out
from spawnwright.engine.siege.loop.flying import move_shots
from spawnwright.engine.siege.loop.health import heal, regenerate_and_poison
from spawnwright.engine.siege.loop.landing import is_flooded
from spawnwright.engine.siege.loop.legs import lay_ways
from spawnwright.engine.siege.loop.moving import move
from spawnwright.engine.siege.loop.shooting import post_shooters, shoot
from spawnwright.engine.siege.records import ALIVE, Field, Setup, Trace

UNFINISHED = -1


def begin(setup: Setup, field: Field, night: Any, rng_state: int) -> None:
    battle = field.battle[0]
    battle.tick = 0
    battle.rng_state = rng_state
    battle.appeared = 0
    battle.living = 0
    battle.healers = 0
    battle.listed = 0
    battle.parents_killed = 0
    battle.hearts_lost = 0
    battle.shot_count = 0
    battle.hit_count = 0
    battle.landings = 0
    battle.in_flight = 0
    battle.effort = 0
    battle.luck = rng_state
    post_shooters(setup, field)
    lay_ways(setup.ground, field, night.most_crosses)


def move_enemies(setup: Setup, field: Field) -> None:
    """Move those that live. Leave only them listed on the board, and list those on a watched tile apart."""
    battle = field.battle[0]
    kept = 0
    watched = 0
    watching = 0
    for slot in range(battle.listed):
        index = field.on_board[slot]
        enemy = field.enemies[np.uint64(index)]
        if enemy.fate == ALIVE:
            move(setup, field, enemy)
        if enemy.fate != ALIVE:
            continue
        seen_by = enemy.seen_by
        field.on_board[np.uint64(kept)] = index
        kept += 1
        # Always written, and kept where the count moves on: that is faster than branching.
        field.watched[np.uint64(watched)] = index
        watched += seen_by != 0
        watching |= seen_by
    battle.listed = kept
    battle.watched = watched
    battle.watching = watching


def record_tracks(field: Field, trace: Trace) -> None:
    battle = field.battle[0]
    for slot in range(battle.listed):
        index = field.on_board[slot]
        enemy = field.enemies[index]
        track = trace.tracks[trace.first_row[index] + battle.tick - enemy.born]
        track.x = enemy.x
        track.y = enemy.y
        track.hp = enemy.hp
        track.slowed = enemy.slow < 1
        track.poisoned = enemy.poison > 0


def fight(setup: Setup, field: Field, night: Any, rng_state: int, trace: Trace, gives_up_at: int) -> int:
    """Play a night on the field's pieces, to its end or until so many hearts are lost.

    Returns its last tick, or UNFINISHED if it was stopped, is too long or has too many shots.
    """
    begin(setup, field, night, rng_state)
    battle = field.battle[0]
    due = night.first_spawn
    while (battle.living or due < night.end_spawn) and battle.hearts_lost < gives_up_at:
        battle.tick = battle.tick + 1 if battle.living or battle.in_flight else setup.spawns[due].tick
        if battle.tick > setup.rules[0].last_tick or is_flooded(setup, field) or field.stop[0]:
            return UNFINISHED
        move_enemies(setup, field)
        if night.regenerates or battle.effect_count:
            regenerate_and_poison(setup, field)
        while due < night.end_spawn and setup.spawns[due].tick <= battle.tick:
            come_out(setup, field, setup.spawns[due], due - night.first_spawn)
            due += 1
        if battle.healers:
            heal(setup, field)
        if battle.in_flight:
            move_shots(setup, field, trace)
        if battle.watching:
            shoot(setup, field, trace)
        if battle.parents_killed:
            bear_children(setup, field)
        if len(trace.tracks):
            record_tracks(field, trace)
    return UNFINISHED if is_flooded(setup, field) else int(battle.tick)

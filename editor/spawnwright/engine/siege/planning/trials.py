"""Fights that try a purchase out. They leave the defence as it was."""

import math
from typing import Any

from spawnwright.engine.siege.loop.fight import UNFINISHED, fight
from spawnwright.engine.siege.loop.landing import is_flooded
from spawnwright.engine.siege.loop.placing import fits
from spawnwright.engine.siege.loop.probing import held_step, scale_hp
from spawnwright.engine.siege.planning.records import Floats
from spawnwright.engine.siege.records import LEAKED, NEVER, NONE, TOWER, Field, Probe, Rows, Setup, Trace


def still_owed(setup: Setup, enemy: Any, heirs_cost: Floats) -> float:
    """The hearts that an enemy takes, times the share of its hp that is left. Its unborn children count in full."""
    if enemy.fate != LEAKED:
        return 0.0
    return float(
        setup.stat_blocks[enemy.stat_block].leak_cost * enemy.hp / enemy.full_hp + heirs_cost[enemy.stat_block]
    )


def shortfall(setup: Setup, field: Field, heirs_cost: Floats) -> float:
    """How far the defence fell short in the last fight. Unlike a count of leaks, it moves with every hit."""
    total = 0.0
    for index in range(field.battle[0].appeared):
        total += still_owed(setup, field.enemies[index], heirs_cost)
    return total


def put_up(setup: Setup, field: Field, trial: Any) -> int:
    """Add a trial's pieces for free, and say how many fitted."""
    keep = field.keep[0]
    for place in range(trial.length):
        tile = trial.tiles[place]
        if not fits(setup, field, trial.piece, tile):
            return place
        piece = field.pieces[keep.piece_count]
        keep.piece_count += 1
        piece.piece = trial.piece
        piece.kind = trial.kind
        piece.tile = tile
        piece.stands = True
        field.tiles[tile] = trial.piece
    return int(trial.length)


def take_down(setup: Setup, field: Field, count: int) -> None:
    keep = field.keep[0]
    for _ in range(count):
        keep.piece_count -= 1
        tile = field.pieces[keep.piece_count].tile
        field.tiles[tile] = setup.ground.terrain[tile]


def convert(field: Field, index: int, piece: int, kind: int) -> None:
    field.pieces[index].piece = piece
    field.pieces[index].kind = kind
    field.tiles[field.pieces[index].tile] = piece


def fight_trial(setup: Setup, field: Field, probe: Probe, heirs_cost: Floats, no_trace: Trace, trial: Any) -> None:
    night = setup.nights[trial.night]
    if trial.within:
        trial.hp_step = held_step(setup, field, probe, night, trial.rng_state, no_trace, trial.hp_step, trial.within)
        return
    scale_hp(setup, probe, night, trial.hp_step)
    if fight(setup, field, night, trial.rng_state, no_trace, NEVER) != UNFINISHED:
        trial.shortfall = shortfall(setup, field, heirs_cost)


def run_trials(setup: Setup, field: Field, probe: Probe, heirs_cost: Floats, no_trace: Trace, trials: Rows) -> None:
    """The shortfall is infinite where a piece does not fit, or the night does not end. A flood ends the trials."""
    for trial in trials:
        trial.shortfall = math.inf
        old_piece = old_kind = NONE
        added = 0
        if trial.replaces == NONE:
            added = put_up(setup, field, trial)
        else:
            old_piece = field.pieces[trial.replaces].piece
            old_kind = field.pieces[trial.replaces].kind
            convert(field, trial.replaces, TOWER, trial.kind)
        if trial.replaces != NONE or added == trial.length:
            fight_trial(setup, field, probe, heirs_cost, no_trace, trial)
        take_down(setup, field, added)
        if trial.replaces != NONE:
            convert(field, trial.replaces, old_piece, old_kind)
        if is_flooded(setup, field):
            return

"""A player works through the build list before a night, and then through the plan."""

from typing import Any

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.loop.paths import neighbour
from spawnwright.engine.siege.loop.placing import affords, buy, fits, piece_meant_for, price, sell, upgrade, upgrade_of
from spawnwright.engine.siege.records import NONE, SELL, SKIPPED, TOWER, UPGRADE, WALL, Field, Setup

DONE, PASSED_OVER, TOO_DEAR = range(3)
MAKES_DO_WITHIN = 4
"""In tiles."""


def try_to_sell(setup: Setup, field: Field, tile: int) -> int:
    index = piece_meant_for(field, tile)
    if index == NONE:
        return PASSED_OVER
    sell(setup, field, index)
    return DONE


def try_to_upgrade(setup: Setup, field: Field, entry: Any) -> int:
    index = piece_meant_for(field, entry.tile)
    kind = NONE if index == NONE else upgrade_of(setup, field, index, entry.kind)
    if kind == NONE:
        return PASSED_OVER
    if not affords(field, setup.kinds[kind].cost):
        return TOO_DEAR
    upgrade(setup, field, index, kind)
    return DONE


def landing(setup: Setup, field: Field, piece: int, meant_for: int) -> int:
    """Where a piece lands, given that a player's hand may slip, or NONE if it fits nowhere."""
    battle = field.battle[0]
    # Two numbers for each piece, used or not, so that one slip does not shift all later ones.
    slip = advance(battle.rng_state)
    side = advance(slip)
    battle.rng_state = side
    beside = max(0, neighbour(meant_for, setup.ground.stride, int(fraction(side) * 4)))
    if fraction(slip) < setup.rules[0].misplace_chance and fits(setup, field, piece, beside):
        return beside
    return meant_for if fits(setup, field, piece, meant_for) else NONE


def nearest_fit(setup: Setup, field: Field, piece: int, meant_for: int) -> int:
    """Where a planner makes do when a piece of its list has slipped into the way, or NONE."""
    stride = setup.ground.stride
    nearest = NONE
    least = MAKES_DO_WITHIN * MAKES_DO_WITHIN + 1
    for down in range(-MAKES_DO_WITHIN, MAKES_DO_WITHIN + 1):
        for across in range(-MAKES_DO_WITHIN, MAKES_DO_WITHIN + 1):
            tile = meant_for + down * stride + across
            on_the_map = 0 <= meant_for % stride + across < stride and 0 <= tile < len(field.tiles)
            if on_the_map and across * across + down * down < least and fits(setup, field, piece, tile):
                nearest = tile
                least = across * across + down * down
    return nearest


def try_to_buy(setup: Setup, field: Field, entry: Any) -> int:
    if entry.action == TOWER and entry.kind == NONE:
        return PASSED_OVER
    if not affords(field, price(setup, field, entry.action, entry.kind)):
        return TOO_DEAR
    if field.keep[0].next_build < setup.rules[0].list_length:
        tile = landing(setup, field, entry.action, entry.tile)
    else:  # a plan has its slips in it already
        tile = entry.tile if fits(setup, field, entry.action, entry.tile) else NONE
        if tile == NONE and entry.action != WALL:
            tile = nearest_fit(setup, field, entry.action, entry.tile)
    if tile == NONE:
        return PASSED_OVER
    buy(setup, field, entry.action, entry.kind, tile, entry.tile)
    return DONE


def follow_list(setup: Setup, field: Field, number: int) -> None:
    """Carry on until an entry is unaffordable, or is for a later night."""
    keep = field.keep[0]
    while keep.next_build < len(field.builds):
        entry = field.builds[keep.next_build]
        if entry.from_night > number or not affords(field, entry.saves_for):
            return
        if entry.action == SELL:
            outcome = try_to_sell(setup, field, entry.tile)
        elif entry.action == UPGRADE:
            outcome = try_to_upgrade(setup, field, entry)
        else:
            outcome = try_to_buy(setup, field, entry)
        if outcome == TOO_DEAR:
            return
        entry.night = number if outcome == DONE else SKIPPED
        keep.next_build += 1

"""Whole campaigns: build, fight, get paid, night after night."""

from typing import Any

from spawnwright.engine.rng import substream
from spawnwright.engine.siege.loop.build_list import follow_list
from spawnwright.engine.siege.loop.fight import UNFINISHED, fight
from spawnwright.engine.siege.loop.landing import is_flooded
from spawnwright.engine.siege.loop.probing import held_step
from spawnwright.engine.siege.records import KILLED, NEVER, Field, Ints, Probe, Rows, Setup, Trace


def start_afresh(setup: Setup, field: Field) -> None:
    keep = field.keep[0]
    keep.gold = setup.rules[0].starting_gold
    keep.hearts = setup.rules[0].hearts
    keep.piece_count = 0
    keep.next_build = 0
    keep.to_waste = 0.0
    for tile in range(len(field.tiles)):
        field.tiles[tile] = setup.ground.terrain[tile]
    for kind in range(len(field.standing)):
        field.standing[kind] = 0
    for entry in field.builds:
        entry.night = 0


def build(setup: Setup, field: Field, number: int, seed: int, result: Any) -> None:
    """What the player does before a night."""
    result.gold_start = field.keep[0].gold
    field.battle[0].rng_state = substream(seed, 2 * number)
    field.keep[0].gold -= field.keep[0].to_waste
    follow_list(setup, field, number)
    result.gold_spent = result.gold_start - field.keep[0].gold


def count_the_cost(setup: Setup, field: Field, result: Any, leaks_by_archetype: Ints) -> None:
    """Tally a night that has been fought. It is won while a heart is left."""
    result.kills = 0
    result.leaks = 0
    result.gold_kills = 0.0
    result.furthest = 0.0
    for index in range(field.battle[0].appeared):
        enemy = field.enemies[index]
        stat_block = setup.stat_blocks[enemy.stat_block]
        result.furthest = max(result.furthest, 1 - enemy.way / enemy.full_way if enemy.way > 0 else 1.0)
        if enemy.fate == KILLED:
            result.kills += 1
            result.gold_kills += stat_block.gold
        else:
            result.leaks += 1
            leaks_by_archetype[stat_block.archetype] += 1
    result.hearts_lost = field.battle[0].hearts_lost
    result.hearts_start = field.keep[0].hearts
    result.won = result.hearts_lost < result.hearts_start


def carry_over(setup: Setup, field: Field, night: Any, result: Any) -> None:
    keep = field.keep[0]
    pay = result.gold_kills + night.bonus
    keep.gold += pay
    keep.to_waste = pay * (1 - setup.rules[0].skill) if keep.next_build >= setup.rules[0].list_length else 0.0
    if setup.rules[0].hearts_carry:
        keep.hearts = max(0, keep.hearts - result.hearts_lost)


def play_runs(
    setup: Setup, field: Field, seeds: Ints, results: Rows, leaks_by_archetype: Ints, trace: Trace, probe: Probe
) -> int:
    """Play one campaign for each seed. Returns the number of a night that did not finish, or 0."""
    no_trace = Trace(trace.first_row, trace.tracks[:0], trace.shots[:0], trace.hits[:0])
    for run in range(len(seeds)):
        start_afresh(setup, field)
        for index in range(len(setup.nights)):
            number = index + 1
            night = setup.nights[index]
            result = results[run, index]
            build(setup, field, number, seeds[run], result)
            rng_state = substream(seeds[run], 2 * number + 1)
            if len(probe.wanted) and probe.wanted[index]:
                result.held_step = held_step(setup, field, probe, night, rng_state, no_trace, probe.guesses[index], 1)
                if is_flooded(setup, field):
                    return number
            traced = trace if number == len(setup.nights) else no_trace
            result.ticks = fight(setup, field, night, rng_state, traced, NEVER)
            if result.ticks == UNFINISHED:
                return number
            count_the_cost(setup, field, result, leaks_by_archetype[index])
            carry_over(setup, field, night, result)
    return 0

"""One night, tick by tick: enemies move, new ones spawn, healers heal, turrets and then the princess shoot.

Only basic arithmetic and `sqrt` are used, which give the same bits compiled or not.
"""

import math
from typing import Any

import numpy as np

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.paths import NO_WAY, PIT, TURRET, Ints, flow_field, next_node
from spawnwright.engine.siege.records import ALIVE, KILLED, LEAKED, PRINCESS, Field, Rows, Setup, Trace

# Distances and hp this close count as equal, so that ten steps of 0.1 make a tile.
NEAR = 1e-9
NOBODY = -1
NEVER = 1 << 60
UNFINISHED = -1


def column(tile: int, stride: int) -> float:
    return float(tile % stride - 1)


def row(tile: int, stride: int) -> float:
    return float(tile // stride - 1)


def enter(enemy: Any, node: int, tiles: Ints, stride: int, way: Ints) -> None:
    """Put a ground enemy on the centre of a node, facing the next."""
    ahead = next_node(tiles, stride, way, node) if way[node] > 0 else node
    here, there = node % len(tiles), ahead % len(tiles)
    enemy["node"], enemy["ahead"], enemy["along"], enemy["edge"] = node, ahead, 0.0, 0.5
    enemy["from_x"], enemy["from_y"], enemy["from_way"] = column(here, stride), row(here, stride), way[node]
    enemy["dx"], enemy["dy"] = column(there, stride) - enemy["from_x"], row(there, stride) - enemy["from_y"]


def walk(enemy: Any, speed: float, pit_speed: float, tiles: Ints, stride: int, way: Ints) -> None:
    """Spend one tick half a tile at a time, so that no speed skips a corner or a pit."""
    time = 1.0
    while enemy["from_way"] > 0 and enemy["along"] + time * enemy["pace"] >= enemy["edge"] - NEAR:
        time = max(0.0, time - (enemy["edge"] - enemy["along"]) / enemy["pace"])
        if enemy["edge"] == 1.0:
            enter(enemy, enemy["ahead"], tiles, stride, way)
        else:
            enemy["along"], enemy["edge"] = 0.5, 1.0
            on_pit = enemy["ahead"] < len(tiles) and tiles[enemy["ahead"]] == PIT
            enemy["pace"] = speed * pit_speed if on_pit else speed
    if enemy["from_way"] > 0:
        enemy["along"] += time * enemy["pace"]


def come_out(enemy: Any, spawn: Any, princess: int, tiles: Ints, stride: int, way: Ints) -> None:
    enemy["fate"], enemy["leaks_at"], enemy["hp"], enemy["pace"] = ALIVE, NEVER, spawn["hp"], spawn["speed"]
    enter(enemy, spawn["portal"], tiles, stride, way)
    if spawn["flies"]:
        across, down = column(princess, stride) - enemy["from_x"], row(princess, stride) - enemy["from_y"]
        length = math.sqrt(across * across + down * down)
        enemy["dx"], enemy["dy"], enemy["from_way"], enemy["edge"] = (
            across / length,
            down / length,
            length,
            length,
        )
    enemy["x"], enemy["y"], enemy["way"] = enemy["from_x"], enemy["from_y"], enemy["from_way"]


def within(one: Any, other: Any, reach: float) -> bool:
    across, down = one["x"] - other["x"], one["y"] - other["y"]
    return bool(across * across + down * down <= reach * reach + NEAR)


def heal(enemies: Rows, spawns: Rows, wounded: Ints, count: int, healer: int) -> None:
    for slot in range(count):
        index = wounded[slot]
        enemy = enemies[index]
        if index != healer and within(enemy, enemies[healer], spawns[healer]["heal_radius"]):
            enemy["hp"] = min(spawns[index]["hp"], enemy["hp"] + spawns[healer]["heal"])


def aim(shooter: Any, reach: float, by_rank: bool, enemies: Rows, spawns: Rows, watched: Ints, count: int) -> int:
    """The enemy in reach with the least way left; of equals, the one that spawned first."""
    target, best_rank, least_way = NOBODY, NEVER, math.inf
    for slot in range(count):
        index = watched[slot]
        enemy, rank = enemies[index], spawns[index]["rank"] if by_rank else 0
        sooner = rank < best_rank or (rank == best_rank and enemy["way"] < least_way - NEAR)
        if sooner and within(enemy, shooter, reach) and enemy["fate"] == ALIVE:
            target, best_rank, least_way = index, rank, enemy["way"]
    return target


def move(enemy: Any, spawn: Any, tick: int, setup: Setup, tiles: Ints, ways: Ints) -> None:
    if enemy["along"] + enemy["pace"] < enemy["edge"] - NEAR:
        enemy["along"] += enemy["pace"]
    elif enemy["leaks_at"] == NEVER:
        if spawn["flies"]:
            enter(enemy, setup.princess, tiles, setup.stride, ways[0])
        else:
            walk(enemy, spawn["speed"], setup.rules[0]["pit_speed"], tiles, setup.stride, ways[spawn["crosses"]])
        if enemy["from_way"] == 0:
            enemy["leaks_at"], enemy["edge"] = tick + spawn["grab_ticks"], 0.0
    enemy["x"] = enemy["from_x"] + enemy["dx"] * enemy["along"]
    enemy["y"] = enemy["from_y"] + enemy["dy"] * enemy["along"]
    enemy["way"] = enemy["from_way"] - enemy["along"]
    if tick >= enemy["leaks_at"]:
        enemy["fate"], enemy["end_tick"] = LEAKED, tick


def post(shooter: Any, number: int, tile: int, reach: float, stride: int, watchers: Ints) -> None:
    """Ready a shooter, and mark the tiles on which an enemy might be in its reach."""
    x, y = column(tile, stride), row(tile, stride)
    shooter["x"], shooter["y"], shooter["ready_at"], shooter["damage"] = x, y, 0, 0.0
    height = len(watchers) // stride - 2
    for ty in range(int(max(0.0, y - reach - 1)), int(min(float(height), y + reach + 2))):
        for tx in range(int(max(0.0, x - reach - 1)), int(min(stride - 2.0, x + reach + 2))):
            across, down = max(0.0, abs(tx - x) - 0.501), max(0.0, abs(ty - y) - 0.501)
            if across * across + down * down <= reach * reach:
                watchers[(ty + 1) * stride + tx + 1] |= 1 << (number & 31)


def fight(setup: Setup, field: Field, spawns: Rows, damage: float, chance: int, trace: Trace) -> int:
    """Play a night on the field's pieces. Returns its last tick, or UNFINISHED if stopped or too long."""
    rules, stride, tiles = setup.rules[0], setup.stride, field.tiles
    most_walls = 0
    for spawn in spawns:
        most_walls = max(most_walls, spawn["crosses"])
    ways = np.full((most_walls + 1, (most_walls + 1) * len(tiles)), NO_WAY, np.int64)
    for crosses in range(most_walls + 1):
        for node, steps in enumerate(flow_field(tiles, stride, setup.princess, crosses)):
            ways[crosses, node] = steps

    # Searching for a target would be most of the work, so a shooter searches only when a tile it watches is taken.
    watchers = np.zeros(len(tiles), np.int64)
    post(field.shooters[PRINCESS], PRINCESS, setup.princess, rules["princess_range"], stride, watchers)
    posted = 1
    for entry in field.builds:
        if entry["piece"] == TURRET and entry["stands_on"]:
            post(field.shooters[posted], posted, entry["stands_on"], rules["turret_range"], stride, watchers)
            posted += 1
    lists = np.empty((4, len(spawns)), np.int64)
    return play_ticks(setup, field, spawns, damage, chance, trace, ways, watchers, posted, lists)


def play_ticks(
    setup: Setup, field: Field, spawns: Rows, damage: float, chance: int, trace: Trace,
    ways: Ints, watchers: Ints, posted: int, lists: Ints,
) -> int:  # fmt: skip
    rules, stride, enemies, shooters = setup.rules[0], setup.stride, field.enemies, field.shooters
    first_row, tracks, shots = trace
    # Enemies in spawn order: all that are on the board, and those of them that each later stage needs.
    alive, watched, wounded, healers = lists[0], lists[1], lists[2], lists[3]
    tick, count, spawned, fired = 0, 0, 0, 0
    while count or spawned < len(spawns):
        tick = tick + 1 if count else spawns[spawned]["tick"]
        if tick > rules["last_tick"] or field.stop[0]:
            return UNFINISHED

        older = count
        while spawned < len(spawns) and spawns[spawned]["tick"] <= tick:
            spawn = spawns[spawned]
            come_out(enemies[spawned], spawn, setup.princess, field.tiles, stride, ways[spawn["crosses"]])
            alive[count] = spawned
            count, spawned = count + 1, spawned + 1

        kept, watching, watched_count, wounded_count, healer_count = 0, 0, 0, 0, 0
        for slot in range(count):
            index = alive[slot]
            enemy, spawn = enemies[index], spawns[index]
            if slot < older and enemy["fate"] == ALIVE:
                move(enemy, spawn, tick, setup, field.tiles, ways)
            if enemy["fate"] != ALIVE:
                continue
            seen_by = watchers[int(enemy["y"] + 1.5) * stride + int(enemy["x"] + 1.5)]
            watching |= seen_by
            # Written to every list, and kept where its count moves on: that is faster than branching.
            alive[kept] = watched[watched_count] = wounded[wounded_count] = healers[healer_count] = index
            kept += 1
            watched_count += seen_by != 0
            wounded_count += enemy["hp"] < spawn["hp"]
            healer_count += spawn["heal"] > 0
        count = kept

        for slot in range(healer_count):
            heal(enemies, spawns, wounded, wounded_count, healers[slot])

        killed = 0
        for turn in range(1, posted + 1):
            number = turn if turn < posted else PRINCESS
            shooter, royal = shooters[number], number == PRINCESS
            if shooter["ready_at"] > tick or not watching >> (number & 31) & 1:
                continue
            reach = rules["princess_range"] if royal else rules["turret_range"]
            target = aim(shooter, reach, royal, enemies, spawns, watched, watched_count)
            if target == NOBODY:
                continue
            shooter["ready_at"] = tick + (rules["princess_cooldown"] if royal else rules["turret_cooldown"])
            if royal:
                chance = advance(chance)
                if fraction(chance) >= rules["shot_chance"]:
                    continue
            enemy = enemies[target]
            shooter["damage"] += min(damage, enemy["hp"])
            enemy["hp"] -= damage
            if enemy["hp"] <= NEAR:
                enemy["fate"], enemy["end_tick"] = KILLED, tick
                killed += 1
            if fired < len(shots):
                shots[fired]["tick"], shots[fired]["shooter"], shots[fired]["enemy"] = tick, number, target
                fired += 1

        for slot in range(count if len(tracks) else 0):
            index = alive[slot]
            enemy, track = enemies[index], tracks[first_row[index] + tick - spawns[index]["tick"]]
            track["x"], track["y"], track["hp"] = enemy["x"], enemy["y"], enemy["hp"]
        if killed == count:
            count = 0
    return tick

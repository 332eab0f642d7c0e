"""One night, tick by tick: enemies move, new ones spawn, healers heal, turrets and then the princess shoot.

Only basic arithmetic and `sqrt` are used, which give the same bits compiled or not.
"""

import math
from typing import Any

import numpy as np

from spawnwright.engine.rng import advance, fraction
from spawnwright.engine.siege.paths import PIT, TURRET, Ints, flow_field, next_node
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


def heal(enemies: Rows, spawns: Rows, alive: Ints, count: int, healer: int) -> None:
    for slot in range(count):
        index = alive[slot]
        enemy, full = enemies[index], spawns[index]["hp"]
        if enemy["hp"] < full and index != healer and within(enemy, enemies[healer], spawns[healer]["heal_radius"]):
            enemy["hp"] = min(full, enemy["hp"] + spawns[healer]["heal"])


def aim(shooter: Any, reach: float, by_rank: bool, enemies: Rows, spawns: Rows, alive: Ints, count: int) -> int:
    """The enemy in reach with the least way left; of equals, the one that spawned first."""
    target, best_rank, least_way = NOBODY, NEVER, math.inf
    for slot in range(count):
        index = alive[slot]
        enemy = enemies[index]
        if within(enemy, shooter, reach) and enemy["fate"] == ALIVE:
            rank = spawns[index]["rank"] if by_rank else 0
            if rank < best_rank or (rank == best_rank and enemy["way"] < least_way - NEAR):
                target, best_rank, least_way = index, rank, enemy["way"]
    return target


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
    rules, stride, princess = setup.rules[0], setup.stride, setup.princess
    tiles, enemies, shooters, stop = field.tiles, field.enemies, field.shooters, field.stop
    first_row, tracks, shots = trace

    most_walls = 0
    for spawn in spawns:
        most_walls = max(most_walls, spawn["crosses"])
    ways = [flow_field(tiles, stride, princess, crosses) for crosses in range(most_walls + 1)]

    # Searching for a target is most of the work, so a shooter searches only when an enemy is on a tile it watches.
    watchers = np.zeros(len(tiles), np.int64)
    post(shooters[PRINCESS], PRINCESS, princess, rules["princess_range"], stride, watchers)
    posted = 1
    for entry in field.builds:
        if entry["piece"] == TURRET and entry["stands_on"]:
            post(shooters[posted], posted, entry["stands_on"], rules["turret_range"], stride, watchers)
            posted += 1

    alive = np.empty(len(spawns), np.int64)
    tick, count, spawned, fired = 0, 0, 0, 0
    while count or spawned < len(spawns):
        tick = tick + 1 if count else spawns[spawned]["tick"]
        if tick > rules["last_tick"] or stop[0]:
            return UNFINISHED

        kept, watching, healers = 0, 0, 0
        for slot in range(count):
            index = alive[slot]
            enemy, spawn = enemies[index], spawns[index]
            if enemy["fate"] != ALIVE:
                continue
            if enemy["along"] + enemy["pace"] < enemy["edge"] - NEAR:
                enemy["along"] += enemy["pace"]
            elif enemy["leaks_at"] == NEVER:
                if spawn["flies"]:
                    enter(enemy, princess, tiles, stride, ways[0])
                else:
                    walk(enemy, spawn["speed"], rules["pit_speed"], tiles, stride, ways[spawn["crosses"]])
                if enemy["from_way"] == 0:
                    enemy["leaks_at"], enemy["edge"] = tick + spawn["grab_ticks"], 0.0
            enemy["x"] = enemy["from_x"] + enemy["dx"] * enemy["along"]
            enemy["y"] = enemy["from_y"] + enemy["dy"] * enemy["along"]
            enemy["way"] = enemy["from_way"] - enemy["along"]
            if tick >= enemy["leaks_at"]:
                enemy["fate"], enemy["end_tick"] = LEAKED, tick
                continue
            alive[kept] = index
            kept += 1
            watching |= watchers[int(enemy["y"] + 1.5) * stride + int(enemy["x"] + 1.5)]
            healers += spawn["heal"] > 0
        count = kept

        while spawned < len(spawns) and spawns[spawned]["tick"] <= tick:
            spawn = spawns[spawned]
            come_out(enemies[spawned], spawn, princess, tiles, stride, ways[spawn["crosses"]])
            alive[count] = spawned
            count, spawned = count + 1, spawned + 1
            watching |= watchers[spawn["portal"]]
            healers += spawn["heal"] > 0

        for slot in range(count if healers else 0):
            if spawns[alive[slot]]["heal"] > 0:
                heal(enemies, spawns, alive, count, alive[slot])

        killed = 0
        for turn in range(1, posted + 1):
            number = turn if turn < posted else PRINCESS
            shooter, royal = shooters[number], number == PRINCESS
            if shooter["ready_at"] > tick or not watching >> (number & 31) & 1:
                continue
            reach = rules["princess_range"] if royal else rules["turret_range"]
            target = aim(shooter, reach, royal, enemies, spawns, alive, count)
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

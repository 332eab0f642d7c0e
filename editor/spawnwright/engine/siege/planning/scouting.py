"""Where a piece is worth a closer look."""

import math

from spawnwright.engine.siege.loop.paths import has_way_round
from spawnwright.engine.siege.planning.records import Floats, Scene
from spawnwright.engine.siege.records import GROUND, NONE, PIT, WALL, Ints, Rows


def mark_traffic(scene: Scene, needs: Floats, reach: float, traffic: Floats) -> None:
    """By tile, the length of lane within reach of it. `needs` says how much each lane counts."""
    height = len(traffic) // scene.stride - 2
    for tile in range(len(traffic)):
        traffic[tile] = 0.0
    for lane in range(len(scene.lanes)):
        for step in range(scene.lanes[lane].length if needs[lane] > 0 else 0):
            point = scene.points[lane, step]
            for y in range(max(0, math.ceil(point.y - reach)), min(height, math.floor(point.y + reach) + 1)):
                half = math.sqrt(max(0.0, reach * reach - (y - point.y) * (y - point.y)))
                left = max(0, math.ceil(point.x - half))
                right = min(scene.stride - 2, math.floor(point.x + half) + 1)
                for x in range(left, right):
                    traffic[(y + 1) * scene.stride + x + 1] += needs[lane] * point.dwell


def mark_lanes(scene: Scene, posts: Rows, needs: Floats, trodden: Ints, heat: Floats) -> None:
    """By tile, the fire that falls on those who walk there, and in `trodden` the step by which a lane leaves it.

    Off the lanes that is NONE where filling the tile might cut a way, and otherwise 0.
    """
    for tile in range(len(trodden)):
        if scene.tiles[tile] == GROUND and len(scene.gates) and not has_way_round(scene.tiles, scene.stride, tile):
            trodden[tile] = NONE
    for lane in range(len(scene.lanes)):
        for step in range(scene.lanes[lane].length):
            point = scene.points[lane, step]
            if scene.lanes[lane].start != NONE and step + 1 < scene.lanes[lane].length:
                trodden[point.tile] = abs(scene.points[lane, step + 1].tile - point.tile)
            for post in posts:
                across = post.tile % scene.stride - 1 - point.x
                down = post.tile // scene.stride - 1 - point.y
                arms = scene.arms[post.kind, lane]
                if across * across + down * down <= arms.reach * arms.reach:
                    heat[point.tile] += needs[lane] * point.dwell


def list_barriers(free: Ints, tiles: Ints, steps: Ints, longest: int, options: Rows) -> int:
    """Lines of wall through these tiles: short ones, and those that reach an obstacle or leave a gap before it."""
    count = 0
    for index in range(len(tiles)):
        step = steps[index]
        room_before = 0
        while free[tiles[index] - (room_before + 1) * step]:
            room_before += 1
        room_after = 0
        while free[tiles[index] + (room_after + 1) * step]:
            room_after += 1
        for before in range(min(room_before + 1, longest)):
            for after in range(min(room_after + 1, longest - before)):
                is_anchored = before == room_before or after == room_after
                ends_well = (before <= 1 or before >= room_before - 1) and (after <= 1 or after >= room_after - 1)
                is_wanted = (is_anchored and ends_well) or (before == after and before <= 2)
                first = tiles[index] - before * step
                length = before + after + 1
                for earlier in options[:count]:
                    if earlier.tile == first and earlier.length == length and earlier.step == step:
                        is_wanted = False
                if is_wanted and count < len(options):
                    options[count].tile = first
                    options[count].step = step
                    options[count].length = length
                    count += 1
    return count


def is_open(scene: Scene, portals: Rows, tile: int) -> bool:
    for portal in portals:
        if portal.tile == tile:
            return False
    return bool(scene.tiles[tile] == GROUND and tile != scene.princess)


def best_liked(scene: Scene, portals: Rows, likings: Floats, piece: int, below: float) -> int:
    """Of the open tiles in the enemies' way, the one where a piece is best liked short of `below`, or NONE."""
    best = NONE
    most = -1.0
    for lane in range(len(scene.lanes)):
        if piece == WALL and scene.lanes[lane].start == NONE:  # no wall turns a route or a flight
            continue
        for step in range(scene.lanes[lane].length):
            tile = scene.points[lane, step].tile
            if most < likings[tile - piece] < below and is_open(scene, portals, tile):
                best = tile
                most = likings[tile - piece]
    return best


def list_whims(scene: Scene, portals: Rows, likings: Floats, walls: int, pits: int, options: Rows) -> int:
    """Up to so many walls and pits, the best liked first, with no thought for where the towers stand."""
    wall = best_liked(scene, portals, likings, WALL, math.inf) if walls else NONE
    pit = best_liked(scene, portals, likings, PIT, math.inf) if pits else NONE
    count = 0
    while wall != NONE or pit != NONE:
        option = options[count]
        count += 1
        if pit == NONE or (wall != NONE and likings[wall - WALL] >= likings[pit - PIT]):
            option.piece = WALL
            option.tile = wall
            walls -= 1
            wall = best_liked(scene, portals, likings, WALL, likings[wall - WALL]) if walls else NONE
        else:
            option.piece = PIT
            option.tile = pit
            pits -= 1
            pit = best_liked(scene, portals, likings, PIT, likings[pit - PIT]) if pits else NONE
    return count

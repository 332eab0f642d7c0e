"""Where a piece is worth a closer look."""

import math

from spawnwright.engine.siege.paths import has_way_round
from spawnwright.engine.siege.planning.records import Floats, Scene
from spawnwright.engine.siege.records import GROUND, NONE, Ints, Rows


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

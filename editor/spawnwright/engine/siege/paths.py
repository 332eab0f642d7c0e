"""Flow fields.

The board is one flat array with a border of rock, so a tile's neighbours are always `stride` or 1 away.
A node is a tile together with the number of walls that were crossed in a row to stand on it.
"""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

GROUND, PIT, WALL, TURRET, ROCK = range(5)
NO_WAY = -1


def neighbour(tile: int, stride: int, side: int) -> int:
    """The tile to the east, south, west or north, for `side` 0 to 3."""
    step = stride if side & 1 else 1
    return tile - step if side & 2 else tile + step


def flow_field(tiles: Ints, stride: int, princess: int, crosses: int) -> Ints:
    """Steps left to the princess from each node, for an enemy that crosses so many walls in a row."""
    cells = len(tiles)
    way = np.full((crosses + 1) * cells, NO_WAY, np.int64)
    queue = np.empty(len(way), np.int64)
    way[princess], queue[0], head, tail = 0, princess, 0, 1
    while head < tail:
        node = queue[head]
        head += 1
        walls = node // cells if node >= cells else 0
        for side in range(4):
            before = neighbour(node - walls * cells, stride, side)
            if tiles[before] <= PIT and walls <= 1:
                fewest, most = 0, 0
            elif tiles[before] == WALL and walls != 1:
                fewest, most = (1, crosses) if walls == 0 else (walls - 1, walls - 1)
            else:
                continue
            for earlier in range(fewest * cells + before, most * cells + before + 1, cells):
                if way[earlier] == NO_WAY:
                    way[earlier], queue[tail] = way[node] + 1, earlier
                    tail += 1
    return way


def next_node(tiles: Ints, stride: int, way: Ints, node: int) -> int:
    """One step nearer the princess. Of equal ways, east comes first, then south, west and north."""
    cells = len(tiles)
    walls = node // cells if node >= cells else 0
    for side in range(4):
        ahead = neighbour(node - walls * cells, stride, side)
        if tiles[ahead] == WALL:
            ahead += (walls + 1) * cells
        if ahead < len(way) and way[ahead] == way[node] - 1:
            return ahead
    return node


def open_portals(tiles: Ints, stride: int, princess: int, portals: Ints) -> int:
    """How many portals have a way to the princess on foot."""
    way = flow_field(tiles, stride, princess, 0)
    count = 0
    for portal in portals:
        if way[portal] != NO_WAY:
            count += 1
    return count

"""Routes, measured and cut into the legs that the loop walks."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from spawnwright.engine.siege.records import LEG, NEAR, NONE, PORTAL, Rows
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import Map, Point

OFF_THE_MAP = 0
"""The index of a tile of the border, on which nothing is built."""


def tile_index(siege_map: Map, tile: Tile) -> int:
    """A tile's place in the loop's flat array, which has a border."""
    x, y = tile
    return (y + 1) * (siege_map.width + 2) + x + 1 if siege_map.holds(tile) else OFF_THE_MAP


def _distance(start: Point, end: Point) -> float:
    across = end[0] - start[0]
    down = end[1] - start[1]
    return math.sqrt(across * across + down * down)


def route_length(route: Sequence[Point]) -> float:
    """In tiles."""
    return sum(_distance(start, end) for start, end in pairwise(route))


def _crossings(start: float, end: float, length: float) -> Iterator[float]:
    """How far along a line it passes from one column, or one row, into the next."""
    for centre in range(math.floor(min(start, end) + 0.5), math.floor(max(start, end) + 0.5)):
        yield (centre + 0.5 - start) / (end - start) * length


def _line_legs(siege_map: Map, start: Point, end: Point, way: float) -> Iterator[tuple[float, ...]]:
    """A straight line as a LEG for each tile that it passes over, less `seen_by` and `next`."""
    x, y = start
    length = _distance(start, end)
    dx = (end[0] - x) / length
    dy = (end[1] - y) / length
    cuts = [0.0]
    for cut in sorted([*_crossings(x, end[0], length), *_crossings(y, end[1], length)]):
        if cuts[-1] + NEAR < cut < length - NEAR:
            cuts.append(cut)
    for first, last in pairwise([*cuts, length]):
        middle = (first + last) / 2
        under = math.floor(x + dx * middle + 0.5), math.floor(y + dy * middle + 0.5)
        yield x, y, dx, dy, first, last, way, tile_index(siege_map, under)


def portals_and_legs(siege_map: Map) -> tuple[Rows, Rows]:
    """A PORTAL for each portal, and the LEGs of all routes."""
    portals = []
    legs: list[tuple[float, ...]] = []
    for index, tile in enumerate(siege_map.portals):
        route = siege_map.route(index)
        if route is None:
            portals.append((tile_index(siege_map, tile), NONE, NONE))
            continue
        first_leg = len(legs)
        way = route_length(route)
        for start, end in pairwise(route):
            if _distance(start, end) > 0:
                for leg in _line_legs(siege_map, start, end, way):
                    legs.append((*leg, 0, len(legs) + 1))
                way -= _distance(start, end)
        legs.append((*route[-1], 0, 0, 0, 0, 0, OFF_THE_MAP, 0, NONE))
        portals.append((tile_index(siege_map, tile), first_leg, len(legs) - 1))
    return np.array(portals, PORTAL), np.array(legs, LEG)

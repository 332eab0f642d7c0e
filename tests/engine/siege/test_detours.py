"""A piece is refused just where it would cut a portal off, however crowded the map."""

import random

import numpy as np
import pytest

from spawnwright.engine.siege.loop.placing import FITS, SEALS, fit
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.setup import prepare
from spawnwright.engine.siege.records import WALL
from spawnwright.model.siege.rules import Player
from tests.support import project_of


def reachable(start, free):
    seen = {start}
    waiting = [start]
    while waiting:
        x, y = waiting.pop()
        beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & free - seen
        seen |= beside
        waiting += beside
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_walls_on_random_tiles_until_the_map_is_full(seed):
    rng = random.Random(seed)
    side = rng.choice([4, 9, 22])
    order = [(x, y) for x in range(side) for y in range(side)]
    rng.shuffle(order)
    free = set(order)
    princess, *portals = order[:3]
    siege_map = {
        "terrain": ["." * side] * side,
        "portals": [list(each) for each in portals],
        "princess": list(princess),
    }
    ground = prepare(project_of({"id": "rat"}, map=siege_map, nights=[{}]), Player(id="builder"), 1).setup.ground
    tiles = ground.terrain.copy()
    way = np.zeros_like(tiles, np.int64)
    queue = way.copy()

    for x, y in order[3:]:
        tile = (y + 1) * ground.stride + x + 1
        cuts_off = not reachable(princess, free - {(x, y)}).issuperset(portals)
        before = tiles.copy()
        assert fit(ground, tiles, WALL, tile, way, queue) == (SEALS if cuts_off else FITS)
        assert np.array_equal(tiles, before)
        if not cuts_off:
            tiles[tile] = WALL
            free.remove((x, y))


def test_random_ways_share_the_enemies_evenly_at_each_tile():
    field = project_of(map={"terrain": ["...", "..."], "portals": [[0, 0]], "princess": [2, 1]}).map
    assert Board.of(field).random_steps(1) == {
        ((0, 0), (1, 0)): 0.5,
        ((0, 0), (0, 1)): 0.5,
        ((0, 1), (1, 1)): 0.5,
        ((1, 0), (1, 1)): 0.25,
        ((1, 0), (2, 0)): 0.25,
        ((2, 0), (2, 1)): 0.25,
        ((1, 1), (2, 1)): 0.75,
    }

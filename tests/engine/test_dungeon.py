import pytest

from spawnwright.engine.dungeon import Dungeon
from tests.support import project_of


@pytest.mark.parametrize("seed", range(20))
def test_a_level_fits_80_by_24_and_keeps_its_monsters_apart(seed):
    level, project = (
        Dungeon(seed, 1),
        project_of({"id": "rat"}, wanderers={"base_chance": 0.3, "cap": 0.3, "group_chance": 0.5}),
    )
    tiles = set(level.walkable_tiles())
    assert all(0 <= x < 80 and 0 <= y < 24 for x, y in tiles)
    assert any(level.room_at(tile) is None for tile in tiles)
    for _ in range(200):
        level.step(project, exploring=True)
        standing = [level.player, *(wanderer.position for wanderer in level.wanderers)]
        assert len(set(standing) & tiles) == len(standing) <= 6

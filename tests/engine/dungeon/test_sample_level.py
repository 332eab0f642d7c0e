import pytest

from spawnwright.engine.dungeon.sample_level import Dungeon
from tests.support import project_of

EVERY_TENTH_TURN = {"timer": {"min": 10, "max": 10}, "message": "Squeak.", "distance_messages": []}


def after(turns, wanderers):
    level = Dungeon(1, depth=2)
    project = project_of({"id": "rat", "name": "Rat"}, wanderers=wanderers)
    for _ in range(turns):
        level.step(project, exploring=False)
    return level


@pytest.mark.parametrize("seed", range(20))
def test_a_level_fits_80_by_24_and_keeps_its_monsters_apart(seed):
    level = Dungeon(seed, 1)
    project = project_of({"id": "rat"}, wanderers={"base_chance": 0.3, "cap": 0.3, "group_chance": 0.5, "limit": 5})
    tiles = set(level.walkable_tiles())
    assert all(0 <= x < 80 and 0 <= y < 24 for x, y in tiles)
    assert any(level.room_at(tile) is None for tile in tiles)
    most_alive = 0
    for _ in range(200):
        level.step(project, exploring=True)
        standing = [level.player, *(wanderer.position for wanderer in level.wanderers)]
        assert len(set(standing) & tiles) == len(standing)
        assert level.state.alive == len(level.wanderers)
        most_alive = max(most_alive, level.state.alive)
    assert most_alive == 5
    assert level.state.spawned > 5


def test_each_wanderer_is_logged_on_the_turn_that_it_comes():
    level = after(30, EVERY_TENTH_TURN)
    assert [(turn, line) for turn, line in level.log if "dies" not in line] == [
        (10, "Squeak. (Rat, wanderer-2-1)"),
        (20, "Squeak. (Rat, wanderer-2-2)"),
        (30, "Squeak. (Rat, wanderer-2-3)"),
    ]


def test_a_wanderer_comes_in_another_room_and_dies_on_meeting_the_player():
    level = after(10, EVERY_TENTH_TURN)
    (rat,) = level.wanderers
    assert level.room_at(rat.position) != level.room_at(level.player)
    level.place_player(rat.position)
    assert level.wanderers == []
    assert level.state.alive == 0
    assert level.log[-1] == (10, "The Rat meets you, and dies.")

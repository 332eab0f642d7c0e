"""Rolling, placing and making wanderers."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest

from spawnwright import (
    Mulberry32,
    WandererState,
    get_spawn_location,
    should_spawn_wanderer,
    spawn_wanderer,
    wanderer_turn,
)
from tests.engine.dungeon.chi_square import assert_fits
from tests.engine.dungeon.levels import Grid
from tests.support import project_of

PROJECT = project_of({"id": "rat"})


def always(roll):
    return SimpleNamespace(random=lambda: roll)


def test_the_roll_counts_turns_from_the_last_spawn():
    state = WandererState(last_spawn_turn=300)
    assert [should_spawn_wanderer(PROJECT, state, 400, always(roll)) for roll in (0.01499, 0.01501)] == [True, False]


def test_no_roll_is_made_at_the_limit_and_a_death_frees_a_place():
    assert not should_spawn_wanderer(PROJECT, WandererState(alive=5), 999, rng=None)
    assert should_spawn_wanderer(PROJECT, WandererState(alive=4), 999, always(0))


@pytest.mark.parametrize(("player", "allowed"), [(0, [2, 3, 6]), (2, [0, 1, 3, 6]), (6, [0, 1, 2, 3])])
def test_every_allowed_tile_is_as_likely(player, allowed):
    level, rng = Grid("00..#11", monsters=[(5, 0)]), Mulberry32(1)
    seen = Counter(get_spawn_location(level, (player, 0), rng)[0] for _ in range(1000))
    assert_fits(seen, dict.fromkeys(allowed, 1 / len(allowed)))


def test_with_no_tile_nothing_spawns_and_the_timer_runs_on():
    state = WandererState()
    assert wanderer_turn(PROJECT, Grid("aa.", monsters=[(2, 0)]), state, 50, (0, 0), always(0)) == []
    assert state == WandererState()


def test_a_wanderer_is_awake_numbered_and_announced():
    state = WandererState(depth=3)
    first = spawn_wanderer(PROJECT, state, 40, (1, 2), always(0))
    assert (first.id, first.position, first.awake, first.state) == ("wanderer-3-1", (1, 2), True, "wandering")
    assert first.message
    state.alive -= 1
    assert spawn_wanderer(PROJECT, state, 70, (1, 2), always(0)).id == "wanderer-3-2"
    assert (state.alive, state.last_spawn_turn) == (1, 70)


def test_wanderers_come_from_their_depths_table_with_their_own_filter():
    project = project_of(
        {"id": "rat", "tags": ["roams"]},
        {"id": "patrol", "tags": ["roams"], "wanderer_only": True, "spawn_weight": 3},
        {"id": "mould"},
        {"id": "boss", "tags": ["roams", "unique"]},
        {"id": "deep", "tags": ["roams"], "tier": 3},
        wanderers={"required_tags": ["roams"], "excluded_tags": ["unique"]},
    )
    state, rng = WandererState(depth=4), Mulberry32(1)
    seen = Counter(spawn_wanderer(project, state, 1, (0, 0), rng).archetype.id for _ in range(1000))
    assert_fits(seen, {"rat": 0.25, "patrol": 0.75})


@pytest.mark.parametrize(("position", "message"), [((3, 4), "near"), ((4, 4), "middle"), ((30, 0), "far")])
def test_messages_by_distance(position, message):
    messages = [{"within": 20, "text": "middle"}, {"within": 5, "text": "near"}]
    project = project_of({"id": "rat"}, wanderers={"message": "far", "distance_messages": messages})
    assert spawn_wanderer(project, WandererState(), 1, position, always(0), player=(0, 0)).message == message


def test_100_000_turns_never_break_a_rule_of_placement():
    project = project_of({"id": "rat"}, wanderers={"base_chance": 0.04, "group_chance": 0.4})
    level, state = Grid("000#11 000.11 #.###. 22...."), WandererState(depth=2)
    rng, game, ids, sizes = Mulberry32(1), random.Random(1), set(), Counter()
    tiles = list(level.marks)
    for turn in range(1, 100_001):
        player = game.choice(tiles)
        if player in level.monsters and game.random() < 0.5:
            level.monsters.remove(player)
            state.alive -= 1
        arrived = wanderer_turn(project, level, state, turn, player, rng)
        sizes[len(arrived)] += 1
        for wanderer in arrived:
            tile = wanderer.position
            assert tile != player and tile not in level.monsters and wanderer.id not in ids
            assert level.marks[tile] == "." or level.marks[tile] != level.marks[player]
            level.monsters.add(tile)
            ids.add(wanderer.id)
        assert state.alive == len(level.monsters) <= 5
    assert set(sizes) == {0, 1, 2, 3} and len(ids) > 3000

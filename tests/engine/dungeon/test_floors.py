"""The exact values of a floor's pick."""

import csv
from collections import defaultdict

import pytest

from spawnwright import Mulberry32, NothingSpawnsError, choose_archetype_for_floor, floor_odds, load_project
from spawnwright.engine.roster.arrays import roster_of
from tests.support import project_of


def shares(**weights):
    return pytest.approx({name: weight / sum(weights.values()) for name, weight in weights.items()})


def between(name, first, last, **fields):
    return {"id": name, "spawn_min_floor": first, "spawn_max_floor": last, **fields}


def weights_of(archetype, last):
    return roster_of(project_of(archetype)).weights(1, last)[:, 0].tolist()


@pytest.mark.parametrize(
    ("shape", "factors"),
    [
        ("flat", [1, 1, 1, 1, 1]),
        ("rise", [1 / 5, 2 / 5, 3 / 5, 4 / 5, 1]),
        ("fall", [1, 4 / 5, 3 / 5, 2 / 5, 1 / 5]),
        ("peak", [1 / 3, 2 / 3, 1, 2 / 3, 1 / 3]),
        ("hill", [1 / 2, 3 / 4, 1, 3 / 4, 1 / 2]),
    ],
)
def test_shapes(shape, factors):
    expected = [0, *(3 * factor for factor in factors), 0]
    assert weights_of(between("a", 2, 6, spawn_shape=shape, spawn_weight=3), 7) == pytest.approx(expected)
    assert weights_of(between("a", 2, 2, spawn_shape=shape), 3) == [0, 1, 0]
    assert weights_of(between("a", 2, None, spawn_shape=shape), 30) == [0] + [1] * 29


def test_overlapping_ranges_add_and_a_further_range_is_flat_and_unlimited_by_default():
    further = [{"min_floor": 4, "max_floor": 5, "weight": 2, "shape": "fall"}, {"min_floor": 7}]
    archetype = between("a", 1, 4, spawn_weight=1.5, more_ranges=further)
    assert weights_of(archetype, 12) == [1.5, 1.5, 1.5, 3.5, 1, 0, 1, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, {"rat": 1, "ghoul": 2, "lich": 4}),
        ({"room": "crypt"}, {"rat": 1, "ghoul": 2, "lich": 4, "mummy": 8}),
        ({"required_tags": ["undead"]}, {"ghoul": 2, "lich": 4}),
        ({"required_tags": ["undead", "elite"]}, {"lich": 4}),
        ({"excluded_tags": ["elite", "vermin"]}, {"ghoul": 2}),
        ({"player_level": 0}, {"rat": 1, "ghoul": 2}),
        ({"player_level": 4}, {"rat": 1, "ghoul": 2}),
        ({"player_level": 5}, {"rat": 1, "ghoul": 2, "lich": 4}),
        ({"difficulty_range": (10, 50)}, {"rat": 1, "ghoul": 2}),
        ({"difficulty_range": (51, 120)}, {"lich": 4}),
    ],
)
def test_filters(filters, expected):
    lich = {"difficulty_level": 120, "spawn_conditions": {"min_player_level": 5}}
    project = project_of(
        {"id": "rat", "difficulty_level": 10, "tags": ["vermin"], "spawn_conditions": {"moon": "full"}},
        {"id": "ghoul", "spawn_weight": 2, "tags": ["undead"]},
        {"id": "lich", "spawn_weight": 4, "tags": ["undead", "elite"], **lich},
        {"id": "mummy", "spawn_weight": 8, "spawn_conditions": {"required_room_tag": "crypt"}},
        {"id": "patrol", "wanderer_only": True},
    )
    table = floor_odds(project, 1, **filters)
    assert (table.odds, table.fallback) == (shares(**expected), None)


@pytest.mark.parametrize(
    ("room", "fields", "bonus"),
    [
        ("lair", {"role": "Brute"}, 1),
        ("lair", {"role": "Elite Brute"}, 1),
        ("lair", {"tags": ["beast"]}, 1),
        ("lair", {"role": "Brute", "tags": ["beast"]}, 2),
        ("event", {"role": "Invoker"}, 0.7),
        ("event", {"role": "Support"}, 0.7),
        ("event", {"role": "Elite Support"}, 0),
        ("graveyard", {"tags": ["undead"]}, 1.5),
        ("sanctum", {"tags": ["holy"]}, 1.5),
        ("sanctum", {"tags": ["undead"]}, 0),
        (None, {"role": "Brute", "tags": ["holy"]}, 0),
    ],
)
def test_standard_room_bonuses(room, fields, bonus):
    project = project_of({"id": "a", **fields}, {"id": "b"}, {"id": "night_only", "spawn_weight": 0, **fields})
    assert floor_odds(project, 1, room=room).odds == shares(a=1 + bonus, b=1)


def test_a_projects_own_bonuses_replace_the_standard_ones_and_a_rule_adds_once():
    archetypes = {"id": "a", "role": "Brute", "tags": ["beast", "big"]}, {"id": "b"}
    rule = {"room": "lair", "roles": ["Brute"], "tags": ["beast", "big"], "bonus": 5}
    assert floor_odds(project_of(*archetypes, room_bonuses=[rule]), 1, room="lair").odds == shares(a=6, b=1)
    assert floor_odds(project_of(*archetypes, room_bonuses=[]), 1, room="lair").odds == shares(a=1, b=1)


@pytest.mark.parametrize(("floor", "tier"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (40, 3)])
def test_an_empty_floor_falls_back_to_its_tier(floor, tier):
    project = project_of(*(between(f"tier{each}", 50, 50, tier=each) for each in (1, 2, 3)))
    pick = choose_archetype_for_floor(project, floor, Mulberry32(1))
    assert (pick.archetype.id, pick.fallback) == (f"tier{tier}", "tier")


@pytest.mark.parametrize(
    ("floor", "filters", "fallback", "expected"),
    [
        (4, {}, "tier", {"deep": 5}),
        (4, {"difficulty_range": (1, 2)}, "tier", {"deep": 5}),
        (4, {"excluded_tags": ["deep"]}, "unlocked", {"rat": 3, "bat": 1}),
        (5, {}, "unlocked", {"rat": 3, "bat": 1}),
        (5, {"room": "lair"}, "unlocked", {"rat": 4, "bat": 1}),
        (5, {"required_tags": ["beast"]}, "unlocked", {"rat": 1}),
        (3, {"difficulty_range": (1, 2)}, "unlocked", {"rat": 3, "bat": 1}),
    ],
)
def test_fallbacks_use_plain_weights_and_keep_the_hard_filters(floor, filters, fallback, expected):
    project = project_of(
        between("rat", 1, 3, spawn_weight=3, spawn_shape="fall", tags=["beast"]),
        between("bat", 2, 2),
        between("deep", 8, 9, tier=2, spawn_weight=5, tags=["deep"]),
        between("night_only", 1, 1, tier=3, spawn_weight=0, tags=["beast"]),
    )
    table = floor_odds(project, floor, **filters)
    assert (table.odds, table.fallback) == (shares(**expected), fallback)


def test_with_nothing_left_the_error_names_the_question():
    with pytest.raises(NothingSpawnsError, match="floor 2 in room 'lair' with tag 'holy'"):
        floor_odds(project_of({"id": "a"}), 2, room="lair", required_tags=["holy"])
    with pytest.raises(NothingSpawnsError, match="floor 1"):
        floor_odds(project_of(), 1)


def test_out_of_depth_mixes_deeper_floors_evenly_and_names_their_fallbacks():
    archetypes = [between(name, floor, floor) for floor, name in enumerate("abcd", 1)]
    assert floor_odds(project_of(*archetypes), 2).odds == {"b": 1}
    project = project_of(*archetypes, floors=2, out_of_depth={"chance": 0.2, "from_floor": 2, "max_deeper": 2})
    assert floor_odds(project, 1).odds == {"a": 1}
    assert floor_odds(project, 2).odds == shares(b=0.8, c=0.1, d=0.1)
    assert floor_odds(project, 3).odds == shares(a=0.025, b=0.025, c=0.825, d=0.125)
    assert floor_odds(project, 3).deeper_fallbacks == {5: "unlocked"}


def test_a_pick_that_only_a_deeper_floors_fallback_can_give_names_it():
    archetypes = between("gone", 1, 1), between("here", 2, 2)
    project, rng = project_of(*archetypes, out_of_depth={"chance": 0.5, "max_deeper": 1}), Mulberry32(1)
    picks = [choose_archetype_for_floor(project, 2, rng) for _ in range(50)]
    assert {(pick.archetype.id, pick.fallback) for pick in picks} == {("here", None), ("gone", "unlocked")}


def test_all_of_crawls_odds(crawl):
    project, expected = load_project(crawl / "crawl-dungeon.spawn.json"), defaultdict(dict)
    for row in csv.DictReader((crawl / "crawl-dungeon-odds.csv").read_text().splitlines()):
        expected[int(row["floor"])][row["id"]] = float(row["probability"])
    assert sum(map(len, expected.values())) == 840
    for floor, odds in expected.items():
        assert floor_odds(project, floor).odds == pytest.approx(odds, abs=1e-6)

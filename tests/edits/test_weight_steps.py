"""Steps of weight in the roster and in named tables, and the main table as a named one."""

import random

import numpy as np
import pytest

from spawnwright import load_project
from spawnwright.edits.main_table import duplicate_main_table
from spawnwright.edits.roster.archetypes import add_archetype, set_field, set_range
from spawnwright.edits.tables import move_entry_range, set_entry_weights
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.dungeon.floor_steps import parse_steps
from tests.formats import FROZEN_STARTER
from tests.support import project_of

STEPS = parse_steps("15 from 3, 30 from 5, 60 from 7")
ENTRIES = ("tables", 0, "entries")


def troll(**fields):
    project = set_field(project_of({"id": "troll", "tier": 1}), ["troll"], ("spawn_weight",), STEPS)
    for name, value in fields.items():
        project = set_field(project, ["troll"], (name,), value)
    return project


def weights(project):
    return roster_of(project).weights(1, 9)[:, 0].tolist()


def entries(project):
    return [(each.archetype, each.min_floor, each.max_floor, each.weight) for each in project.at(ENTRIES)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, [0, 0, 15, 15, 30, 30, 60, 60, 60]),
        ({"spawn_weight": 7}, [0, 0, 7, 7, 7, 7, 7, 7, 7]),
        ({"spawn_weight": 0}, [0] * 9),
        ({"spawn_weight": parse_steps("2, 0 from 3, 4 from 8, 0 from 9")}, [2, 2, 0, 0, 0, 0, 0, 4, 0]),
        ({"spawn_max_floor": 8}, [0, 0, 15, 15, 30, 30, 60, 60, 0]),
        ({"spawn_max_floor": 5}, [0, 0, 15, 15, 30, 0, 0, 0, 0]),
        ({"spawn_min_floor": 6}, [0, 0, 0, 0, 0, 30, 60, 60, 60]),
        ({"spawn_min_floor": 1}, [15, 15, 15, 15, 30, 30, 60, 60, 60]),
    ],
)
def test_an_archetypes_steps_are_edited_as_one(fields, expected):
    assert weights(troll(**fields)) == expected


def test_the_edge_between_two_steps_moves_both_and_leaves_each_a_floor():
    assert weights(set_range(troll(), "troll", 1, 4, 6)) == [0, 0, 15, 30, 30, 30, 60, 60, 60]
    assert weights(set_range(troll(), "troll", 0, 3, 9)) == [0, 0, 15, 15, 15, 30, 60, 60, 60]


def test_steps_replace_an_entry_and_the_steps_around_it_but_no_other():
    listed = [{"archetype": "troll"}, {"archetype": "troll"}, {"archetype": "orc"}]
    project = project_of({"id": "troll"}, {"id": "orc"}, tables=[{"id": "cave", "entries": listed}])
    project = set_entry_weights(project, ENTRIES, [1], STEPS)
    assert entries(project)[1:4] == [("troll", 3, 4, 15), ("troll", 5, 6, 30), ("troll", 7, None, 60)]
    assert entries(move_entry_range(project, ENTRIES, 3, 6, None))[2:4] == [("troll", 5, 5, 30), ("troll", 6, None, 60)]
    project = set_entry_weights(project, ENTRIES, [2, 3], parse_steps("9 from 2"))
    assert entries(project) == [("troll", 1, None, 1), ("troll", 2, None, 9), ("orc", 1, None, 1)]


def random_dungeon(seed):
    rng = random.Random(seed)
    roster = [{"id": "rat", "spawn_max_floor": 2, "stats": {"xp": 1}}]
    for at in range(5):
        first = rng.randint(1, 6)
        floors = {"spawn_min_floor": first, "spawn_max_floor": first + rng.randint(0, 3)}
        looks = {"spawn_weight": rng.randint(0, 9), "spawn_shape": rng.choice(["flat", "peak"])}
        marks = {"out_of_depth": rng.choice(["allowed", "never"]), "stats": {"xp": at}}
        roster.append({"id": f"m{at}", **floors, **looks, **marks})
    packs = [{"id": f"p{at}", "weight": at + 1, "members": [{"archetype": f"m{at}"}]} for at in range(seed % 3)]
    rules = {"out_of_depth": {"chance": 0.3}, "best_of": {"stat": "xp", "draws": [1, 1]}}
    return project_of(*roster, packs=packs, pack_share=rng.choice([0.25, 1]), population={"rooms": 4}, **rules)


@pytest.mark.parametrize("seed", [None, *range(12)])
def test_a_copy_of_the_main_table_has_its_odds_and_its_population(seed):
    project = load_project(FROZEN_STARTER) if seed is None else random_dungeon(seed)
    copied = duplicate_main_table(project)
    main = odds_grid(project)
    copy = odds_grid(copied, Query(table="main_copy"))
    np.testing.assert_allclose(copy.singles, main.singles, atol=1e-12)
    np.testing.assert_allclose(copy.packs, main.packs, atol=1e-12)
    assert copied.tables[0].population == project.population
    assert project.packs or len(copied.tables) == 1


def test_a_new_archetype_gets_the_stats_that_most_others_have():
    roster = [
        {"id": "rat", "stats": {"hp": 4, "attack": 1, "xp": 2, "reach": "1 + n"}},
        {"id": "orc", "stats": {"hp": 9, "attack": 3, "xp": 5, "reach": "1 + n"}},
        {"id": "lich", "stats": {"hp": 90, "attack": 20, "xp": 70, "mana": 8}},
    ]
    added = add_archetype(project_of(*roster, default_stats={"xp": 0})).archetypes[-1]
    assert added.stats == {"hp": 9, "attack": 3, "reach": "1 + n"}

"""Each mistake in a whole dungeon is named once, at its place."""

import pytest

from spawnwright.analysis.problems import design_problems
from spawnwright.edits.fixes import apply_fix
from tests.support import project_of
from tests.whole_dungeon import whole_dungeon

GUARANTEE = ("population", "guaranteed", 1)
DRAGON = ("archetypes", 1)
MINES = ("tables", 0)
PAIR = {"id": "pair", "weight": 0, "members": [{"archetype": "dragon", "count": 1, "max_count": 2}]}


def found(*changes):
    project = whole_dungeon()
    for place, value in changes:
        project = project.with_value(place, value)
    return design_problems(project)


MISTAKES = {
    "a cycle": (
        [(("archetypes", 0, "stats", "base_hp"), "threat / 2")],
        "error formula-fails archetype orc, stats",
        "cycle: base_hp → threat → hp → base_hp",
    ),
    "a default that reads what one lacks": (
        [((*DRAGON, "stats"), {"xp": 1})],
        "error formula-fails archetype dragon, stats",
        "'attack' is not known",
    ),
    "a slip in a default": (
        [(("default_stats", "threat"), "hp * atack")],
        "error formula-fails default stats",
        "'atack' is not known",
    ),
    "a stat that fails at a branch's depth": (
        [(("archetypes", 0, "stats", "attack"), "abs(6 / (n - 7))")],
        "error formula-fails archetype orc, stats",
        "on floor 2 of mines",
    ),
    "a depth that fails": ([((*MINES, "depth"), "n +")], "error formula-fails table mines, depth", "cannot be read"),
    "a unique on two floors": (
        [((*GUARANTEE, "once"), False)],
        "error guarantee-over-cap population, guarantee 2",
        "bring at least 2 of 'dragon' in a run, but its max per run is 1",
    ),
    "two on a floor that takes one": (
        [(("archetypes", 3, "max_per_floor"), 1), (("population", "guaranteed", 0, "count"), 2)],
        "error guarantee-over-cap population, guarantee 1",
        "2 of 'bread' on floor 1, but its max per floor is 1",
    ),
    "a pack that can pass the cap": (
        [(("packs",), [PAIR]), (GUARANTEE, {"pack": "pair", "min_floor": 3})],
        "error guarantee-over-cap population, guarantee 2",
        "bring at least 2 of 'dragon'",
    ),
    "packs that may pass it": (
        [(("packs",), [PAIR]), ((*DRAGON, "max_per_run"), 3), (GUARANTEE, {"pack": "pair", "min_floor": 2})],
        "warning guarantee-may-fail population, guarantee 2",
        "may bring up to 4",
    ),
    "a table of one unique": (
        [
            (("population", "guaranteed", 0), {"table": "hoard", "min_floor": 2}),
            (("tables", 3, "entries", 0), {"archetype": "bread"}),
        ],
        "error guarantee-over-cap population, guarantee 1",
        "2 picks of 'hoard' in a run, but the caps of that table's archetypes allow only 1",
    ),
    "a boss that is also rolled": (
        [((*DRAGON, "spawn_weight"), 0.01), (("tables", 2, "entries", 0, "min_floor"), 1)],
        "warning guarantee-may-fail population, guarantee 2",
        "can also come from the main table",
    ),
    "a guarantee below the last floor": (
        [
            (
                ("population", "guaranteed"),
                [*whole_dungeon().population.guaranteed, {"archetype": "orc", "min_floor": 9}],
            )
        ],
        "warning never-appears population, guarantee 3",
        "the table ends at floor 3",
    ),
    "an entrance outside": (
        [((*MINES, "entrance", "max_floor"), 4)],
        "error entrance-outside table mines, entrance",
        "ends at floor 3",
    ),
    "an entrance inside out": (
        [((*MINES, "entrance", "max_floor"), 1)],
        "error min-above-max table mines, entrance",
        "above its max floor",
    ),
    "missing drops": (
        [(("archetypes", 0, "drops"), "pocket")],
        "error missing-table archetype orc, drops",
        "no table 'pocket'",
    ),
    "an item that nothing brings": (
        [(("archetypes",), [*whole_dungeon().archetypes, {"id": "gem", "item": True}])],
        "warning never-appears archetype gem",
        "it is an item, and no table or guarantee brings it.",
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake(name):
    changes, expected, cause = MISTAKES[name]
    (problem,) = found(*changes)
    assert f"{problem.severity} {problem.code} {problem.where}" == expected
    assert cause in problem.message


@pytest.mark.parametrize("name", ["a boss that is also rolled", "missing drops", "an entrance inside out"])
def test_its_fix_ends_it(name):
    project = whole_dungeon()
    for place, value in MISTAKES[name][0]:
        project = project.with_value(place, value)
    (problem,) = design_problems(project)
    assert design_problems(apply_fix(project, problem.fix.edit, problem.fix.arguments)) == []


def test_an_endless_dungeon_has_room_for_any_entrance():
    assert found((("endless",), True), ((*MINES, "entrance", "max_floor"), 40)) == []


def test_an_item_in_a_night_by_any_way():
    steps = [{"spawn": "potion"}, {"draw": 1, "table": "loot"}, {"spawn": "chest"}]
    project = project_of(
        {"id": "chest", "abilities": {"children": [{"archetype": "potion"}]}},
        {"id": "potion", "item": True},
        tables=[{"id": "loot", "entries": [{"archetype": "potion"}]}],
        nights=[{"groups": [{"steps": steps}]}],
        campaign={"pool": [{"archetype": "potion"}]},
    )
    assert {(each.code, each.where) for each in design_problems(project) if each.severity == "error"} == {
        ("item-in-night", "archetype chest, abilities, child 1"),
        ("item-in-night", "night 1, group 1, step 1"),
        ("item-in-night", "night 1, group 1, step 2"),
        ("item-in-night", "campaign, pool entry 1"),
    }


def test_a_steps_stat_that_closes_a_cycle_is_named_at_the_step():
    nights = [{"groups": [{"steps": [{"spawn": "orc", "stats": {"hp": "armour * 2"}}]}]}]
    project = project_of({"id": "orc", "stats": {"armour": "hp / 10"}}, nights=nights)
    errors = [each.where for each in design_problems(project) if each.severity == "error"]
    assert errors == ["night 1, group 1, step 1"]

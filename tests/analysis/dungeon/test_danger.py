"""Danger against hand arithmetic, and attempts to fool it."""

import random

import pytest

from spawnwright import Project
from spawnwright.analysis.dungeon.danger import table_danger
from spawnwright.analysis.problems import find_problems
from tests.engine.dungeon.random_tables import random_dungeon
from tests.support import project_of

SETTINGS = {"stat": "threat", "xp_to_level_up": "20 * n", "can_handle": "15 * n"}


def monster(name, threat, weight=1, **fields):
    return {"id": name, "spawn_weight": weight, "stats": {"threat": threat, "xp": 5}, **fields}


def dungeon(*archetypes, population=None, floors=4, **sections):
    sections = {"danger": SETTINGS, "room_bonuses": []} | sections
    return project_of(*archetypes, floors=floors, population=population or {"rooms": 4}, **sections)


def values(floor):
    return floor.typical.danger.value, floor.unlucky.danger.value


def named(project):
    return [(each.code, each.where, each.message) for each in find_problems(project) if "danger" in each.code]


@pytest.mark.parametrize("cap", [{}, {"max_per_floor": 3}], ids=["by odds", "by picks"])
def test_the_worst_of_four_rooms(cap):
    # One of four rooms has an ogre or worse in 1 − 0.72⁴ = 73% of runs, and a dragon in 1 − 0.97⁴ = 11%.
    project = dungeon(monster("rat", 1, 72), monster("ogre", 10, 25), monster("dragon", 90, 3, **cap), floors=1)
    danger = table_danger(project)
    (floor,) = danger.floors
    assert (danger.runs, values(floor)) == (1000 if cap else 4000, (10, 90))
    assert (floor.typical.causes[0].archetype, floor.unlucky.causes) == ("ogre", [("dragon", 1)])
    assert (danger.first_outrun, danger.first_outrun_if_unlucky) == (None, floor)


def test_the_level_is_that_on_arriving_and_problems_names_the_first_floor():
    # 20 xp a floor, and levels 2 and 3 at 20 and 60 xp.
    project = dungeon(monster("orc", "12 * n") | {"name": "Orc"})
    floors = table_danger(project).floors
    assert [(each.xp.value, each.level, each.can_handle.value) for each in floors] == [
        (0, 1, 15), (20, 2, 30), (40, 2, 30), (60, 3, 45),
    ]  # fmt: skip
    message = (
        "This floor is too dangerous for the player. In a typical run the worst room has 36 threat, "
        "and the player, at level 2, can handle 30. Most of the danger comes from Orc (100%)."
    )
    assert named(project) == [("too-dangerous", "floor 3", message)]
    assert named(project.changed(danger=None)) == []
    assert named(project.changed(danger=SETTINGS | {"can_handle": "18 * n"})) == []  # to equal is not to outrun


def test_a_boss_joins_a_room_and_a_pack_is_one_room():
    guaranteed = [{"archetype": "boss", "min_floor": 2, "max_floor": 2}, {"pack": "nest", "min_floor": 3}]
    pack = {"id": "nest", "weight": 0, "members": [{"archetype": "rat", "count": 6}]}
    population = {"rooms": 4, "guaranteed": guaranteed}
    floors = table_danger(
        dungeon(monster("rat", 2), monster("boss", 38, 0), population=population, packs=[pack])
    ).floors
    assert list(map(values, floors[:3])) == [(2, 2), (40, 40), (14, 14)]
    assert floors[1].typical.causes == [("boss", pytest.approx(0.95)), ("rat", pytest.approx(0.05))]


def test_a_branch_is_entered_with_the_xp_of_the_floors_above_and_has_its_depths_stats():
    mines = {"id": "mines", "floors": 2, "entries": [{"archetype": "orc"}], "depth": "n + 7"}
    project = dungeon(monster("orc", "5 * n"), tables=[mines | {"entrance": {"min_floor": 2, "max_floor": 4}}])
    first, second = table_danger(project, "mines").floors
    assert (first.xp.value, values(first), second.xp.value, values(second)) == (40, (40, 40), 45, (45, 45))
    assert [where for _, where, _ in named(project)] == ["table mines, floor 1"]


def test_a_rare_giant_is_not_blamed_for_the_usual_room_and_levels_nobody_up():
    giant = {"id": "giant", "spawn_weight": 0.002, "stats": {"threat": 1e6, "xp": 1e6}}
    floor = table_danger(dungeon(monster("orc", 50), giant)).floors[1]
    assert (values(floor), floor.level, floor.typical.causes[0].archetype) == ((50, 50), 2, "orc")


def test_a_sword_on_the_floor_is_no_danger():
    sword = {"id": "sword", "item": True, "stats": {"threat": 500}}
    project = dungeon(monster("rat", 2), sword, population={"rooms": 2, "guaranteed": [{"archetype": "sword"}]})
    assert values(table_danger(project).floors[0]) == (2, 2)


def test_empty_floors_have_no_danger():
    (floor,) = table_danger(dungeon(monster("rat", 2), population={"rooms": 0}, floors=1)).floors
    assert (values(floor), floor.typical.causes) == ((0, 0), [])


@pytest.mark.parametrize("seed", range(2))
def test_what_is_irrelevant_stays_within_the_intervals_and_more_xp_lowers_no_level(seed):
    data = random_dungeon(random.Random(seed), remembers=False) | {"danger": SETTINGS, "floors": 3}
    plain = table_danger(Project.from_data(data))
    # A unique that is as good as never met changes nothing, but has the runs rolled by real picks.
    extra = {"id": "mote", "spawn_weight": 0, "max_per_run": 1}
    changed = data | {"archetypes": [*reversed(data["archetypes"]), extra]}
    changed["population"] = data["population"] | {
        "guaranteed": [*data["population"]["guaranteed"], {"archetype": "i0"}, {"table": "motes", "count": 2}]
    }
    changed["tables"] = [*data["tables"], {"id": "motes", "entries": [{"archetype": "mote", "weight": 1e-9}, {}]}]
    other = table_danger(Project.from_data(changed), seed=99)
    assert (plain.runs, other.runs) == (4000, 1000)
    for one, two in zip(plain.floors, other.floors, strict=True):
        for first, second in ((one.typical.danger, two.typical.danger), (one.unlucky.danger, two.unlucky.danger)):
            assert max(first.low, second.low) <= min(first.high, second.high)
    quicker = table_danger(Project.from_data(data | {"danger": SETTINGS | {"xp_to_level_up": "2 * n"}}))
    assert all(fast.level >= slow.level for fast, slow in zip(quicker.floors, plain.floors, strict=True))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stat": "thret"}, "There is no stat 'thret'. Did you mean 'threat'?"),
        ({"xp_to_level_up": "0"}, "The xp to level up is 0 at level 1; it must be above 0."),
        ({"can_handle": "level * 3"}, "'level' is not known"),
    ],
)
def test_settings_without_an_answer_are_named(change, cause):
    ((code, where, message),) = named(dungeon(monster("orc", 1), danger=SETTINGS | change))
    assert (code, where, cause in message) == ("danger-unknown", "danger", True)

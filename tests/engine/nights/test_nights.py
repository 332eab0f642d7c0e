"""Timing, portals and draws, and the starter's nights."""

import pytest

from spawnwright.engine.nights.schedule import active_portals, night_schedule, spawn_portals
from spawnwright.engine.roster.stats import night_stats
from spawnwright.model.errors import DesignError
from tests.engine.dungeon.chi_square import assert_fits
from tests.support import project_of

ENEMIES = ("normal", "tank", "flyer", "sprinter", "ghost", "healer")


def nights_of(*groups, nights=1, **sections):
    archetypes = {"id": "a", "tags": ["x"]}, {"id": "b", "tags": ["x", "y"], "spawn_weight": 3}, {"id": "c", "tier": 2}
    return project_of(*archetypes, nights=[{"groups": groups}] * nights, **sections)


def some(name, count, **fields):
    return {"steps": [{"spawn": name, "count": count}], **fields}


def order(project):
    return [(spawn.archetype, spawn.time) for spawn in night_schedule(project, 1).spawns]


@pytest.mark.parametrize(
    ("number", "counts", "total", "plan", "last", "bonus"),
    [
        (1, (24, 0, 0, 0, 0, 0), 24, 24, 34.5, 25),
        (2, (25, 8, 0, 8, 0, 0), 41, 44, 40.0, 20),
        (3, (40, 0, 20, 10, 0, 0), 70, 60, 48.3, 20),
        (4, (38, 12, 16, 1, 14, 5), 86, 76, 46.5, 25),
        (5, (48, 26, 24, 14, 18, 8), 138, 136, 38.8, 0),
    ],
)
def test_the_starters_nights(starter, number, counts, total, plan, last, bonus):
    schedule, night = night_schedule(starter, number), starter.nights[number - 1]
    assert tuple(schedule.totals[name] for name in ENEMIES) == counts
    assert (len(schedule.spawns), sum(night.plan.values())) == (total, plan)
    assert (schedule.spawns[-1].time, night.bonus) == (last, bonus)
    assert set(spawn_portals(starter, number)) == set(range(2 + number))


@pytest.mark.parametrize("n", range(1, 6))
def test_the_starters_enemies(starter, n):
    v = 2 + 0.3 * n
    expected = {
        "normal": (2 if n == 1 else 3 + 2 * n, v, 1),
        "tank": (10 + 5 * n, 0.6 * v, 5),
        "flyer": (2 + n, 1.2 * v, 3),
        "sprinter": (1, 3 * v, 1),
        "ghost": (3, 1.5 * v, 2),
        "healer": (8, 0.8 * v, 3),
    }
    archetypes = {archetype.id: archetype for archetype in starter.archetypes}
    for name, values in expected.items():
        stats = night_stats(starter, archetypes[name], n)
        assert (stats["hp"], stats["speed"], stats["gold"]) == pytest.approx(values)
        assert archetypes[name].spawn_weight == 0
    flyer, sprinter, ghost, healer = (archetypes[name].abilities for name in ENEMIES[2:])
    assert (flyer.flies, sprinter.grab_time, ghost.crosses_walls) == (True, 0, 1)
    assert (healer.heal_rate, healer.heal_radius) == (1, 1.5)


def test_stats_left_out_are_those_of_normal_and_the_hp_factor_multiplies():
    project = project_of({"id": "a"}, nights=[{}, {}, {"hp_factor": 1.5}])
    stats = [night_stats(project, project.archetypes[0], n) for n in (1, 2, 3)]
    assert [(each["hp"], each["speed"], each["gold"]) for each in stats] == [(2, 2.3, 1), (7, 2.6, 1), (13.5, 2.9, 1)]


def test_a_spawn_is_at_its_slots_start_and_a_group_ends_with_its_last_slot():
    project = nights_of(some("a", 2, delay=1.5), some("b", 2, delay=0.5, pause=4))
    assert order(project) == [("a", 0), ("a", 1.5), ("b", 7), ("b", 7.5)]
    assert night_schedule(project, 1).lanes == [(0, 3), (7, 8)]


def test_pauses_and_nested_repeats():
    steps = [{"repeat": 2, "steps": [{"repeat": 2, "steps": [{"spawn": "a"}]}, {"pause": 3}]}, {"spawn": "b"}]
    assert order(nights_of({"steps": steps})) == [("a", 0), ("a", 1), ("a", 5), ("a", 6), ("b", 10)]


def test_overlapping_groups_rotate_in_time_order_with_ties_by_group():
    # 3 × 0.1 is above 0.3 in binary, and is a tie all the same.
    project = nights_of(some("a", 5, delay=0.1), some("b", 1, start=0.3, delay=2), some("c", 1))
    assert order(project) == [("a", 0), ("a", 0.1), ("a", 0.2), ("a", 0.3), ("b", 0.3), ("a", 0.4), ("c", 2.3)]
    assert spawn_portals(project, 1) == [0, 1, 2, 0, 1, 2, 0]


def test_a_group_that_names_a_portal_takes_no_part_in_the_rotation_which_restarts_each_night():
    project = nights_of(some("a", 4), some("b", 2, start=0.5, portal=3), nights=2)
    assert (spawn_portals(project, 1), spawn_portals(project, 2)) == ([0, 2, 1, 2, 2, 0], [0, 2, 1, 2, 2, 3])


def test_portals_open_as_far_as_the_map_has_them():
    assert [active_portals(nights_of(), number) for number in (1, 2, 5, 6)] == [3, 4, 7, 7]


@pytest.mark.parametrize(("portal", "words"), [(4, "inactive"), (8, "missing")])
def test_a_portal_that_cannot_be_used_is_named(portal, words):
    with pytest.raises(DesignError, match=f"Night 1, group 1: Portal {portal} is {words}"):
        spawn_portals(nights_of(some("a", 1, portal=portal)), 1)


@pytest.mark.parametrize("question", [night_schedule, spawn_portals])
@pytest.mark.parametrize("number", [0, 2])
def test_a_night_that_is_not_there_is_named(question, number):
    with pytest.raises(DesignError, match=f"no night {number}"):
        question(nights_of(), number)


@pytest.mark.parametrize(
    ("fields", "odds"),
    [
        ({}, {"a": 0.25, "b": 0.75}),
        ({"floor": 3}, {"a": 0.2, "b": 0.6, "c": 0.2}),
        ({"floor": 3, "required_tags": ["x"], "excluded_tags": ["y"]}, {"a": 1}),
    ],
)
def test_a_draw_follows_its_floors_table(fields, odds):
    totals = night_schedule(nights_of({"steps": [{"draw": 2000, **fields}]}), 1).totals
    assert totals.total() == 2000
    assert_fits(totals, odds)


def test_a_draw_is_fixed_by_the_projects_seed():
    first, again, other = (order(nights_of({"steps": [{"draw": 40}]}, seed=seed)) for seed in (5, 5, 6))
    assert first == again != other

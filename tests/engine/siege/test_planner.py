"""Players who plan."""

import itertools
import random
from collections import Counter
from statistics import geometric_mean

import pytest

from spawnwright import load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.engine.siege.planning import plans
from spawnwright.engine.siege.prepare.setup import find_player, prepare
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import UPGRADE
from spawnwright.model.project import empty_project
from spawnwright.model.siege import Player
from tests.formats import FROZEN_STARTER
from tests.support import project_of

ROAD = {
    "terrain": ["++++++++++", "==========", "++++++++++"],
    "portals": [[0, 1]],
    "princess": [9, 1],
    "routes": [[[0, 1], [9, 1]]],
}
GUN = {"id": "gun", "cost": 20, "range": 3, "cooldown": 0.5, "damage": 4}
BEST = Player(id="best", skill=1)


def siege_of(enemy, towers, *, count=20, delay=1, gold=100, siege_map=ROAD, **rules):
    night = {"groups": [{"delay": delay, "steps": [{"spawn": "foe", "count": count}]}]}
    foe = {"id": "foe", "stats": {"hp": 30, "speed": 2, "gold": 0}} | enemy
    siege = {"starting_gold": gold, "princess_range": 0, **rules}
    return project_of(foe, nights=[night], towers=towers, map=siege_map, siege=siege)


def towers_of(project, player=BEST, night=1):
    return Counter(tower.id for tower in record_night(project, player, night, 1).board.towers.values())


def headroom(project, player, nights=None):
    return geometric_mean(night.value for night in headroom_curve(project, player, nights=nights, runs=9, jobs=1))


def random_campaign(seed):
    """An open map with scattered rock, or for odd seeds a route across it."""
    rng = random.Random(seed)
    width = rng.randint(12, 20)
    height = rng.randint(7, 12)
    rows = [
        "".join("#" if 0 < x < width - 1 and y % 2 and rng.random() < 0.3 else "." for x in range(width))
        for y in range(height)
    ]
    siege_map = {"terrain": rows, "portals": [[0, 0], [0, height - 1]], "princess": [width - 1, height // 2]}
    if seed % 2:
        bend = [width // 2, rng.randrange(height)]
        siege_map["routes"] = [[portal, bend, siege_map["princess"]] for portal in siege_map["portals"]]
    steps = [{"spawn": "foot", "count": rng.randint(10, 20)}, {"spawn": "wing", "count": rng.randint(0, 6)}]
    return project_of(
        {"id": "foot", "stats": {"hp": "20 + 10 * n", "speed": rng.uniform(1.5, 3), "gold": 2}},
        {"id": "wing", "stats": {"hp": "8 + 4 * n", "speed": 3, "gold": 2}, "abilities": {"flies": True}},
        nights=[{"bonus": 30, "groups": [{"delay": 0.8, "steps": steps}]}] * 2,
        map=siege_map,
        siege={"starting_gold": 120},
    )


def over_random_maps(skill, **rules):
    projects = map(random_campaign, range(8))
    player = Player(id="planner", skill=skill)
    return [headroom(each.changed(siege=each.siege.changed(**rules)), player) for each in projects]


def assert_rising(*rows):
    for lower, higher in itertools.pairwise(rows):
        assert geometric_mean(higher) > 1.1 * geometric_mean(lower)
        assert all(high > 0.95 * low for low, high in zip(lower, higher, strict=True))


def test_headroom_rises_with_skill():
    assert_rising(*(over_random_maps(skill) for skill in (0.1, 0.5, 1)))


@pytest.mark.parametrize("skill", [0.3, 1])
def test_headroom_rises_with_gold_and_falls_with_prices(skill):
    assert_rising(*(over_random_maps(skill, starting_gold=gold) for gold in (40, 120, 500)))
    assert_rising(over_random_maps(skill, turret_cost=45), over_random_maps(skill))


def test_the_best_planner_beats_the_painted_expert():
    project = load_project(FROZEN_STARTER)
    painted = find_player(project, "expert")
    assert headroom(project, painted.changed(builds=(), skill=1), [3, 4, 5]) > headroom(project, painted, [3, 4, 5])


@pytest.mark.parametrize(
    ("enemy", "rival", "settings", "chosen"),
    [
        ({"tags": ["air"], "abilities": {"flies": True}}, {"damage": 9, "against": {"air": 0}}, {}, "gun"),
        ({}, {"damage": 9, "against": {"air": 0}}, {}, "rival"),
        ({"stats": {"hp": 30, "armour": 3}}, {"damage": 12, "cooldown": 2}, {"hit": "damage - armour"}, "rival"),
        ({}, {"damage": 12, "cooldown": 2}, {}, "gun"),
        ({}, {"damage": 3, "splash": 1.5}, {"count": 60, "delay": 0.1}, "rival"),
        ({}, {"damage": 3, "splash": 1.5}, {"count": 1}, "gun"),
        ({"stats": {"hp": 30, "armour": 4}}, {"poison": 3, "poison_time": 3}, {"hit": "damage - armour"}, "rival"),
    ],
)
def test_it_chooses_the_kind_that_suits_what_is_coming(enemy, rival, settings, chosen):
    project = siege_of(enemy, [GUN, GUN | {"id": "rival"} | rival], **settings)
    assert towers_of(project) == {chosen: 5}


def test_it_prepares_for_children():
    flak = GUN | {"id": "flak", "against": {"ground": 0}}
    parent = {"tags": ["ground"], "abilities": {"children": [{"archetype": "moth", "count": 2}]}}
    project = siege_of(parent, [GUN | {"against": {"air": 0}}, flak])
    moth = {"id": "moth", "tags": ["air"], "stats": {"hp": 15}, "abilities": {"flies": True}}
    assert set(towers_of(project.changed(archetypes=[*project.archetypes, moth]))) == {"gun", "flak"}


def test_it_slows_a_lone_giant_under_its_guns():
    frost = GUN | {"id": "frost", "damage": 0, "slow": 0.4, "slow_time": 2, "range": 4}
    towers = towers_of(siege_of({"stats": {"hp": 500, "speed": 2}}, [GUN, frost], count=1, gold=160))
    assert towers["gun"] > towers["frost"] > 0


def test_limits_count_what_was_bought_even_if_it_was_upgraded_since():
    cannon = GUN | {"id": "cannon", "damage": 40, "upgrade_only": True}
    project = siege_of({}, [GUN | {"upgrades_to": "cannon"}, cannon], gold=1000)
    assert towers_of(project, BEST.changed(limits={"gun": 3})) == {"cannon": 3}
    assert towers_of(project, BEST.changed(limits={"turret": 4, "cannon": 1})) == {"gun": 3, "cannon": 1}
    listed = BEST.changed(limits={"gun": 2, "cannon": 0}, builds=[{"action": "turret", "x": 0, "y": 0}])
    recording = record_night(project, listed, 1, 1)
    assert len(recording.board.towers) == 2
    assert (0, 0) in recording.board.towers
    assert UPGRADE not in recording.planned["action"]


def test_walls_and_pits_pay_where_towers_are_capped():
    field = {"terrain": ["." * 13] * 7, "portals": [[0, 3]], "princess": [12, 3]}
    project = siege_of({"stats": {"hp": 100, "speed": 2}}, [GUN], count=3, delay=8, gold=200, siege_map=field)

    def headroom_without(*pieces):
        return headroom(project, BEST.changed(limits={"gun": 2} | dict.fromkeys(pieces, 0)))

    bare = headroom_without("wall", "pit")
    assert headroom_without("pit") > 1.3 * bare
    assert headroom_without("wall") > 1.3 * bare
    board = record_night(project, BEST.changed(limits={"wall": 2, "pit": 1, "gun": 2}), 1, 1).board
    assert len(board.pieces("wall")) <= 2
    assert len(board.pieces("pit")) == 1


@pytest.mark.parametrize(("gold", "builds"), [(20, []), (40, [{"action": "turret", "x": 4, "y": 0}])])
def test_it_saves_for_a_far_better_tower_only_once_something_stands(gold, builds):
    # Either way it has 20 to spend: on a gun, or towards a cannon that tomorrow's bonus would pay for.
    cannon = GUN | {"id": "cannon", "cost": 40, "damage": 100}
    project = siege_of({"stats": {"hp": 100, "speed": 2, "gold": 0}}, [GUN, cannon], gold=gold)
    project = project.changed(nights=[project.nights[0].changed(bonus=40)] * 2)
    assert towers_of(project, BEST.changed(builds=builds)) == {"gun": 1}


def test_it_keeps_its_gold_when_nothing_helps():
    project = siege_of({"tags": ["air"]}, [GUN | {"against": {"air": 0}}])
    assert simulate(project, BEST, runs=5).nights[0].gold_spent == 0


@pytest.mark.parametrize("skill", [0, 0.5, 1])
def test_little_skill_is_not_idle_gold(skill):
    for seed in range(4):
        project = random_campaign(seed)
        (night,) = simulate(project.changed(nights=project.nights[:1]), BEST.changed(skill=skill), runs=10).nights
        assert night.gold_start - night.gold_spent < project.siege.pit_cost


def test_a_plan_depends_on_no_hp_factor_no_later_night_and_nothing_remembered():
    project = random_campaign(2)
    harder = project.changed(nights=[night.changed(hp_factor=2.37) for night in project.nights])
    player = Player(id="planner", skill=0.6, misplace_chance=0.3, shot_chance=0.5)
    builds = prepare(project, player, 2).setup.builds.tolist()
    assert prepare(project, player, 2).setup.builds.tolist() == builds
    plans._remembered.clear()
    assert prepare(harder, player, 2).setup.builds.tolist() == builds
    whole = simulate(project, player, runs=20, jobs=1)
    assert simulate(project, player, runs=20, jobs=3).nights == whole.nights
    assert simulate(project, player, runs=20, last_night=1).nights == whole.nights[:1]


def test_a_new_project_has_three_planners_and_one_without_players_can_ask_them():
    assert [player.skill is not None for player in empty_project().players] == [True] * 3
    project = random_campaign(0)
    assert simulate(project, find_player(project, None), runs=5).nights[0].gold_spent == 0
    assert simulate(project, find_player(project, "expert"), runs=5).nights[0].gold_spent > 0


def test_a_limit_on_nothing_is_a_problem():
    project = siege_of({}, [GUN]).changed(players=[BEST.changed(limits={"gunn": 1, "gun": 1, "turret": 2, "pit": 0})])
    (problem,) = (each for each in design_problems(project) if each.code == "unknown-limit")
    assert "'gunn'" in problem.message

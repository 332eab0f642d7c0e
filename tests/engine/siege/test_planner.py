"""Players who plan."""

from collections import Counter
from dataclasses import replace
from statistics import geometric_mean

import numpy as np
import pytest

from spawnwright import load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.headroom import headroom_curve, replay
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.planning.long_ticks import on_long_ticks
from spawnwright.engine.siege.planning.memory import MEMORY
from spawnwright.engine.siege.planning.spending import Spender
from spawnwright.engine.siege.prepare.setup import find_player, probe_for
from spawnwright.engine.siege.prepared import siege_of as siege_of_run
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import SELL, UPGRADE
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.model.project import empty_project
from spawnwright.model.siege.rules import Player
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.plan_store import PlanStore
from tests.fairness.campaigns import random_campaign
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
        ({}, {"damage": 3, "splash": 1.5}, {"count": 1, "hearts": 1}, "gun"),
        ({"stats": {"hp": 30, "armour": 4}}, {"poison": 3, "poison_time": 3}, {"hit": "damage - armour"}, "rival"),
    ],
)
def test_it_chooses_the_kind_that_suits_what_is_coming(enemy, rival, settings, chosen):
    project = siege_of(enemy, [GUN, GUN | {"id": "rival"} | rival], **settings)
    assert towers_of(project)[chosen] >= 3  # of the five that it can afford


@pytest.mark.parametrize("shot", ["lobbed", "straight"])
@pytest.mark.parametrize(("speed", "chosen"), [(8, "gun"), (0.3, "rival")])
def test_it_prefers_the_tower_whose_shots_land(shot, speed, chosen):
    gun = GUN | {"shot": "homing", "shot_speed": 20}
    rival = GUN | {"id": "rival", "damage": 8, "shot": shot, "shot_speed": 5}
    enemy = {"stats": {"hp": 30, "speed": speed, "size": 0.3}, "abilities": {"grab_time": 0}}
    # Plots two tiles from the road, since any shot hits an enemy that comes straight at it.
    terrain = ["++++++++++", "##########", "==========", "##########", "++++++++++"]
    road = {"terrain": terrain, "portals": [[0, 2]], "princess": [9, 2], "routes": [[[0, 2], [9, 2]]]}
    project = siege_of(enemy, [gun, rival], count=3, delay=5, hearts=1, siege_map=road)
    assert towers_of(project)[chosen] >= 4


@pytest.mark.parametrize(
    ("night", "chosen"), [({"count": 60, "delay": 0.1}, "tesla"), ({"count": 1, "hearts": 1}, "sniper")]
)
def test_it_takes_the_branch_that_suits_what_is_coming(night, chosen):
    sniper = GUN | {"id": "sniper", "damage": 12, "upgrade_only": True}
    tesla = GUN | {"id": "tesla", "damage": 6, "chain": 5, "upgrade_only": True}
    project = siege_of({}, [GUN | {"upgrades_to": ["sniper", "tesla"]}, sniper, tesla], gold=120, **night)
    assert towers_of(project) == {chosen: 3}


def test_it_defends_the_middle_where_ways_are_random():
    # Without random ways all go along the top and the right side. With them, few do.
    field = {"terrain": ["." * 13] * 13, "portals": [[0, 0]], "princess": [12, 12]}
    player = BEST.changed(limits={"wall": 0, "pit": 0})
    hugging = siege_of({}, [GUN | {"range": 2}], siege_map=field)
    spreading = siege_of({}, [GUN | {"range": 2}], siege_map=field, random_ways=True)

    def off_the_diagonal(project):
        return max(abs(x - y) for x, y in record_night(project, player, 1, 1).board.towers)

    assert off_the_diagonal(spreading) <= 3 < off_the_diagonal(hugging)


def test_it_prepares_for_children():
    flak = GUN | {"id": "flak", "against": {"ground": 0}}
    parent = {"tags": ["ground"], "abilities": {"children": [{"archetype": "moth", "count": 2}]}}
    project = siege_of(parent, [GUN | {"against": {"air": 0}}, flak])
    moth = {"id": "moth", "tags": ["air"], "stats": {"hp": 15}, "abilities": {"flies": True}}
    assert set(towers_of(project.changed(archetypes=[*project.archetypes, moth]))) == {"gun", "flak"}


def test_it_slows_a_lone_giant_under_its_guns():
    frost = GUN | {"id": "frost", "damage": 0, "slow": 0.4, "slow_time": 2, "range": 4}
    towers = towers_of(siege_of({"stats": {"hp": 500, "speed": 2}}, [GUN, frost], count=1, gold=160, hearts=1))
    assert towers["gun"] > towers["frost"] > 0


def test_limits_count_what_was_bought_even_if_it_was_upgraded_since():
    cannon = GUN | {"id": "cannon", "damage": 40, "upgrade_only": True}
    project = siege_of({}, [GUN | {"upgrades_to": "cannon"}, cannon], gold=1000)
    assert towers_of(project, BEST.changed(limits={"gun": 3})) == {"cannon": 3}
    assert towers_of(project, BEST.changed(limits={"towers": 4, "cannon": 1})) == {"gun": 3, "cannon": 1}
    listed = BEST.changed(limits={"gun": 2, "cannon": 0}, builds=[{"action": "tower", "tower": "gun", "x": 0, "y": 0}])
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
    assert headroom_without("pit") > 1.15 * bare
    assert headroom_without("wall") > 1.3 * bare
    board = record_night(project, BEST.changed(limits={"wall": 2, "pit": 1, "gun": 2}), 1, 1).board
    assert len(board.pieces("wall")) <= 2
    assert len(board.pieces("pit")) == 1


@pytest.mark.parametrize(("gold", "builds"), [(20, []), (40, [{"action": "tower", "tower": "gun", "x": 4, "y": 0}])])
def test_it_saves_for_a_far_better_tower_only_once_something_stands(gold, builds):
    # Either way it has 20 to spend: on a gun, or towards a cannon that tomorrow's bonus would pay for.
    cannon = GUN | {"id": "cannon", "cost": 40, "damage": 100}
    project = siege_of({"stats": {"hp": 100, "speed": 2, "gold": 0}}, [GUN, cannon], gold=gold)
    project = project.changed(nights=[project.nights[0].changed(bonus=40)] * 2)
    assert towers_of(project, BEST.changed(builds=builds)) == {"gun": 1}


def test_it_keeps_its_gold_when_nothing_helps():
    project = siege_of({"tags": ["air"]}, [GUN | {"against": {"air": 0}}])
    assert simulate(project, BEST, runs=5).nights[0].gold_spent == 0


@pytest.mark.parametrize(("skill", "towers"), [(0, 1), (0.25, 2), (0.5, 3), (1, 5)])
def test_skill_is_the_share_of_its_earnings_that_it_puts_to_use(skill, towers):
    # One gun from the starting gold, and one for each 20 that it keeps of the bonus of 80.
    project = siege_of({}, [GUN], gold=20)
    project = project.changed(nights=[project.nights[0].changed(bonus=80)] * 2)
    player = BEST.changed(skill=skill)
    assert towers_of(project, player, night=2) == {"gun": towers}
    assert simulate(project, player, runs=1).nights[1].gold_spent == 80


TWO_PLOTS = ROAD | {"terrain": ["####++####", "==========", "##########"]}


def test_it_sells_and_replaces_when_the_plots_run_out():
    cannon = GUN | {"id": "cannon", "cost": 100, "damage": 40}
    project = siege_of({"stats": {"hp": 16, "speed": 2, "gold": 0}}, [GUN, cannon], gold=40, siege_map=TWO_PLOTS)
    project = project.changed(nights=[project.nights[0].changed(bonus=200)] * 2)
    assert towers_of(project) == {"gun": 2}
    assert towers_of(project, night=2) == {"cannon": 2}


def test_a_run_that_is_poorer_than_its_plan_sells_nothing_that_it_cannot_replace():
    cannon = GUN | {"id": "cannon", "cost": 100, "damage": 40}
    project = siege_of({}, [GUN, cannon], gold=40, siege_map=TWO_PLOTS)
    rich, poor = (project.changed(nights=[project.nights[0].changed(bonus=bonus)] * 2) for bonus in (200, 50))
    planned = simulate(rich, BEST)
    assert SELL in planned.defences.by_seed[1]["action"]
    replayed, _ = replay(poor, BEST, [2], 1, planned.defences, Progress())
    assert replayed.nights[1].gold_spent == 0


def test_plans_are_drawn_from_the_seed_and_from_nothing_else():
    project = random_campaign(2)
    player = Player(id="planner", skill=0.6, misplace_chance=0.3, shot_chance=0.5)
    whole = simulate(project, player, runs=4, jobs=1)
    MEMORY.forget()
    assert simulate(project, player, runs=4, last_night=2).nights == whole.nights[:2]
    assert simulate(project, player, runs=4, jobs=3).nights == whole.nights
    plans = [*whole.defences.by_seed.values(), *simulate(project, player, runs=4, seed=2).defences.by_seed.values()]
    assert len({plan.tobytes() for plan in plans}) == 8


def nights_planned(monkeypatch, project, player):
    numbers = []
    spend = Spender.spend
    monkeypatch.setattr(Spender, "spend", lambda self: (numbers.append(self._draft.number), spend(self)))
    batch = simulate(project, player, runs=1)
    return numbers, batch.nights


def test_an_edit_plans_again_only_from_the_first_night_that_sees_it(monkeypatch):
    project = siege_of({}, [GUN], gold=21)
    project = project.changed(nights=[project.nights[0].changed(bonus=13)] * 8)
    simulate(project, BEST, runs=1)
    harder = project.with_value(("nights", 7, "hp_factor"), 3)
    numbers, nights = nights_planned(monkeypatch, harder, BEST)
    assert numbers == [5, 6, 7, 8]
    MEMORY.forget()
    assert simulate(harder, BEST, runs=1).nights == nights


def test_plans_on_disk_serve_the_next_start(monkeypatch):
    monkeypatch.setattr(MEMORY, "store", PlanStore())
    project = siege_of({}, [GUN], gold=83)
    first = simulate(project, BEST, runs=1).nights
    MEMORY.forget()
    monkeypatch.setattr(MEMORY, "store", PlanStore())
    assert nights_planned(monkeypatch, project, BEST) == ([], first)


def test_a_damaged_store_only_means_planning_again(monkeypatch, state_folder):
    (state_folder / "plans" / "000").mkdir(parents=True)
    (state_folder / "plans" / "000" / "cache.db").write_bytes(b"not a database" * 100)
    monkeypatch.setattr(MEMORY, "store", PlanStore())
    assert towers_of(siege_of({}, [GUN], gold=67)) == {"gun": 3}


def test_a_new_project_has_three_planners_and_one_without_players_can_ask_them():
    assert [player.skill is not None for player in empty_project().players] == [True] * 3
    project = random_campaign(0)
    assert simulate(project, find_player(project, None), runs=5).nights[0].gold_spent == 0
    assert simulate(project, find_player(project, "expert"), runs=5).nights[0].gold_spent > 0


def test_a_limit_on_nothing_is_a_problem():
    project = siege_of({}, [GUN]).changed(players=[BEST.changed(limits={"gunn": 1, "gun": 1, "towers": 2, "pit": 0})])
    (problem,) = (each for each in design_problems(project) if each.code == "unknown-limit")
    assert "'gunn'" in problem.message


def test_without_towers_a_planner_still_plays():
    assert towers_of(siege_of({}, [], gold=200), BEST) == {}


def test_two_towers_close_a_gap_that_one_would_not():
    # The way through the gap is 7 tiles long, past any one tower. With both its tiles closed it is 17, all in range.
    terrain = ["#...#..", "#.#.#..", "#.#.#..", "#.#.#..", ".......", "......."]
    field = {"terrain": terrain, "portals": [[0, 5]], "princess": [6, 4]}
    project = siege_of({}, [GUN | {"range": 9}], count=1, gold=60, hearts=1, siege_map=field)
    aside = [{"action": "tower", "tower": "gun", "x": 6, "y": y} for y in range(3)]
    player = BEST.changed(limits={"wall": 0, "pit": 0}, builds=aside[:1])
    assert headroom(project, player) > 1.6 * headroom(project, player.changed(builds=aside))


@pytest.mark.parametrize("shot", ["lobbed", "straight"])
def test_it_sees_that_a_very_fast_shot_hits_a_small_runner(shot):
    # The runner moves 0.1 tiles in the tick that the shot takes, and so is hit. In four ticks it would be clear.
    terrain = ["++++++++++", "##########", "==========", "##########", "++++++++++"]
    road = {"terrain": terrain, "portals": [[0, 2]], "princess": [9, 2], "routes": [[[0, 2], [9, 2]]]}
    towers = [GUN, GUN | {"id": "rival", "damage": 6, "shot": shot, "shot_speed": 200, "shot_radius": 0}]
    enemy = {"stats": {"hp": 30, "speed": 3, "size": 0.2}, "abilities": {"grab_time": 0}}
    project = siege_of(enemy, towers, count=3, delay=5, hearts=1, siege_map=road)
    assert towers_of(project) == {"rival": 5}


@pytest.mark.parametrize("seed", range(6))
def test_long_ticks_give_nearly_the_same_siege(seed):
    project = random_campaign(seed)
    siege = siege_of_run(project, BEST, project.night_count, 1)
    wanted = np.ones(project.night_count, bool)
    probe = probe_for(project, BEST, siege)._replace(wanted=wanted, guesses=np.zeros(len(wanted), np.int64))
    exact, quick = (
        play(replace(siege, setup=setup), run_seeds(1, 1), probe=probe).results["held_step"]
        for setup in (siege.setup, on_long_ticks(siege.setup))
    )
    assert np.median(abs(exact - quick)) <= 6  # steps of 1.1%


def long_campaign(nights):
    project = siege_of({"stats": {"hp": 1, "speed": 2, "gold": 0}}, [GUN], count=2, gold=100)
    return project.changed(nights=[project.nights[0].changed(bonus=10)] * nights)


def test_late_in_a_long_campaign_it_looks_only_once_it_has_earned_8_per_cent_more(monkeypatch):
    # Before night 30 it has earned 390. 8% more are 421, reached before night 34; then 464, 508 and 551.
    numbers, _ = nights_planned(monkeypatch, long_campaign(50), BEST)
    assert numbers == [*range(1, 31), 34, 38, 42, 47]


def test_between_those_looks_it_still_answers_a_danger():
    flak = GUN | {"id": "flak", "damage": 40, "against": {"ground": 0}}
    moth = {"id": "moth", "tags": ["air"], "stats": {"hp": 30, "speed": 2}, "abilities": {"flies": True}}
    project = long_campaign(46).with_value(("archetypes", 0, "tags"), ["ground"])
    project = project.changed(archetypes=[*project.archetypes, moth], towers=[GUN | {"against": {"air": 0}}, flak])
    # The look before night 42 sees no further than night 45.
    project = project.with_value(("nights", 45, "groups", 0, "steps"), [{"spawn": "moth", "count": 5}])
    player = BEST.changed(limits={"gun": 2})
    assert "flak" not in towers_of(project, player, night=45)
    assert simulate(project, player, runs=1).nights[45].win_rate == 1


def test_a_late_nights_headroom_is_the_same_whichever_other_nights_are_asked_for():
    project = long_campaign(32).with_value(("archetypes", 0, "stats", "hp"), 100)
    player = BEST.changed(limits={"gun": 3})
    assert headroom_curve(project, player, nights=[32]) == headroom_curve(project, player, nights=[2, 32])[1:]


def test_it_does_not_spend_the_gold_for_its_last_tower_on_walls():
    # Until night 5 it has 50 gold and 24% of the 487 that it earns: 166.9. Six turrets cost 165, and a wall costs 5.
    project = load_project(STARTER)
    player = find_player(project, "average").changed(skill=0.24)
    towers = [len(record_night(project, player, 5, seed).board.towers) for seed in range(1, 9)]
    assert towers.count(6) >= 4

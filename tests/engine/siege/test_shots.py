"""One scenario for each rule of shots and of chance, small enough to check by hand.

The setting is that of `test_tower_rules`: the route is row 0, and the first tower stands at (0, 2).
"""

from collections import Counter

import pytest

from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import CHAINED, DIRECT, KILLED, SPLASHED
from tests.engine.siege.test_tower_rules import build, defence, ends, enemy, hp_left, parent_of, play, tower

NIGHT_SEED = substream(1, 3)
OPEN_GROUND = {"terrain": ["...", "...", "..."], "routes": [None], "princess": [2, 2]}


def rows(records, *names):
    return [pytest.approx(row) for row in records[list(names)].tolist()]


def shot_ticks(project):
    return play(project).trace.shots["tick"].tolist()


def test_a_laser_fires_60_times_a_second():
    # One shot on tick 0, and then two a tick: the 61st is on tick 30.
    project = defence([enemy(hp=61)], [tower(cooldown=1 / 60, damage=1)])
    assert ends(project) == [(KILLED, 30)]
    assert shot_ticks(project)[:5] == [0, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("cooldown", "ticks"), [(0.25, [0, 8, 15, 23, 30]), (0, [0, 1, 2, 3, 4]), (0.033333, [0, 1, 2, 3, 4])]
)
def test_the_fraction_of_a_tick_carries_over(cooldown, ticks):
    assert shot_ticks(defence([enemy()], [tower(cooldown=cooldown)])) == ticks


def test_no_cooldown_is_shorter_than_1_ms():
    assert ends(defence([enemy(hp=1001)], [tower(cooldown=1e-9, damage=1)])) == [(KILLED, 30)]


def test_an_idle_tower_saves_nothing_up():
    steps = [{"spawn": "walker"}, {"pause": 2}, {"spawn": "walker"}]
    project = defence([enemy(hp=4)], [tower(cooldown=1 / 60, damage=1)], steps=steps)
    assert shot_ticks(project) == [0, 1, 1, 2, 60, 61, 61, 62]


@pytest.mark.parametrize(("radius", "hp"), [(0, 10), (0.69, 10), (0.7, 8)])
def test_a_lobbed_shot_lands_where_its_target_was(radius, hp):
    # It takes 10 ticks over 2 tiles, and by then the enemy has gone 1 tile.
    recording = play(defence([enemy(size=0.3)], [tower(shot="lobbed", shot_speed=6, shot_radius=radius)]))
    assert rows(recording.trace.shots, "tick", "enemy", "end_tick", "x", "y", "in_flight") == [(0, 0, 10, 0, 0, False)]
    assert recording.enemies["hp"].tolist() == [hp]
    assert len(recording.trace.hits) == (hp < 10)


def test_a_miss_splashes_where_it_lands():
    enemies = [enemy("near", size=0.1), enemy("far", speed=6, size=0.1)]
    recording = play(defence(enemies, [tower(shot="lobbed", shot_speed=6, splash=1.5)]))
    assert rows(recording.trace.hits, "tick", "shot", "enemy", "how", "x", "y") == [(10, 0, 0, SPLASHED, 0, 0)]


def test_a_straight_shot_that_misses_flies_off_the_map():
    # At 0.2 tiles a tick from row 2, it is past row -4.5 on tick 33.
    recording = play(defence([enemy(size=0.3)], [tower(shot="straight", shot_speed=6)]))
    assert rows(recording.trace.shots, "end_tick", "x", "y", "in_flight") == [(33, 0, -4.6, False)]
    assert len(recording.trace.hits) == 0


@pytest.mark.parametrize(("pierce", "hp"), [(0, [10, 10, 8]), (1, [8, 10, 8]), (5, [8, 8, 8])])
def test_a_straight_shot_pierces_in_the_order_passed_however_fast_it_is(pierce, hp):
    # It is fired from the route's end. On tick 1 they are at x = 0.2, 0.1 and 0.3.
    enemies = [enemy("a", speed=6), enemy("b", speed=3), enemy("c", speed=9)]
    board = {"routes": [[[0, 0], [8, 0]]], "princess": [9, 3]}
    gun = tower(shot="straight", shot_speed=3000, pierce=pierce)
    assert hp_left(defence(enemies, [gun], builds=[build("tower", 9, 0, "arrow")], board=board)) == hp


def test_a_slow_piercing_shot_hits_an_enemy_once():
    assert hp_left(defence([enemy(size=3)], [tower(shot="straight", shot_speed=1, pierce=9)])) == [8]


def test_a_homing_shot_lands_on_its_target():
    # On tick 1 it flies 1 tile of 2.002, and on tick 2 it is within a step and the enemy's size.
    recording = play(defence([enemy(size=0.3)], [tower(shot="homing", shot_speed=30)]))
    assert rows(recording.trace.hits, "tick", "how", "x", "y", "taken") == [(2, DIRECT, 0.2, 0, 2)]


def test_a_homing_shot_lands_where_its_target_died():
    towers = [tower(shot="homing", shot_speed=6, splash=1), tower("sniper", damage=25)]
    recording = play(defence([enemy("target"), enemy("other")], towers))
    assert rows(recording.trace.hits, "tick", "shot", "enemy", "how", "taken", "wasted") == [
        (0, 1, 0, DIRECT, 10, 15),
        (10, 0, 1, SPLASHED, 2, 0),
    ]


def test_a_shot_that_never_lands_ends_with_the_night():
    recording = play(defence([enemy()], [tower(shot="homing", shot_speed=1e-9)]))
    assert rows(recording.trace.shots, "end_tick", "in_flight") == [(90, True)]


def test_shots_land_before_towers_shoot():
    project = defence([enemy(hp=2)], [tower(shot="homing", shot_speed=3000, cooldown=0)])
    assert (ends(project), shot_ticks(project)) == ([(KILLED, 1)], [0])


def test_a_chain_fades_before_armour_counts():
    enemies = [enemy(name, hp=20, armour=3) for name in "abcde"]
    project = defence(enemies, [tower(damage=16, chain=3, chain_factor=0.5)], hit="damage - armour")
    assert hp_left(project) == [20 - 13, 20 - 5, 20 - 1, 20, 20]


def test_a_chain_jumps_to_the_nearest_in_range_of_the_last():
    # On tick 30 they are at x = 8, 5, 6.5 and 2.
    enemies = [enemy(f"e{index}", speed=speed) for index, speed in enumerate([8, 5, 6.5, 2])]
    hits = play(defence(enemies, [tower(damage=1, cooldown=1, chain=9, chain_range=2)])).trace.hits
    assert rows(hits[hits["tick"] == 30], "enemy", "how", "x") == [(0, DIRECT, 8), (2, CHAINED, 8), (1, CHAINED, 6.5)]


def test_aim_all_shoots_each_enemy_that_it_does_not_ignore():
    enemies = [enemy("a"), enemy("bat", tags=["air"]), enemy("c")]
    project = defence(enemies, [tower(aim="all", against={"air": 0})])
    assert hp_left(project) == [8, 10, 8]
    assert play(project).trace.shots["enemy"].tolist() == [0, 2]


@pytest.mark.parametrize(("keeps", "targets"), [(False, [0, 1, 1]), (True, [0, 0, 1])])
def test_a_target_is_kept_until_it_dies(keeps, targets):
    enemies = [enemy("slow", hp=4), enemy("fast", speed=4)]
    shots = play(defence(enemies, [tower(cooldown=0.5, keeps_target=keeps)])).trace.shots
    assert shots["enemy"].tolist()[:3] == targets


def test_a_target_is_kept_until_it_leaves_the_range():
    # The range covers the route as far as x = 1.5, which the fast one passes after tick 7.
    gun = tower(range=2.5, cooldown=0.1, damage=0, aim="last", keeps_target=True)
    shots = play(defence([enemy("fast", speed=6), enemy("slow")], [gun])).trace.shots
    assert shots["enemy"].tolist() == [0, 0, 0, 1, 1, 1]


def test_a_random_aim_and_a_damage_roll_take_the_nights_numbers():
    rng = Mulberry32(NIGHT_SEED)
    hp = [10.0] * 5
    target = int(5 * rng.random())
    hp[target] -= 1 + 2 * rng.random()
    assert hp_left(defence([enemy(name) for name in "abcde"], [tower(aim="random", damage_spread=0.5)])) == hp


def test_each_enemy_rolls_its_hp_and_speed_from_its_own_stream():
    rolled = enemy(abilities={"hp_spread": 0.2, "speed_spread": 0.5})
    recording = play(defence([rolled], steps=[{"spawn": "walker", "count": 3}]))
    for place in range(3):
        rng = Mulberry32(substream(NIGHT_SEED, place))
        assert recording.enemies["hp"][place] == pytest.approx(8 + 4 * rng.random())
        assert recording.position(place, 30) == pytest.approx((1.5 + 3 * rng.random(), 0))


def test_a_child_is_the_same_wherever_its_parent_falls():
    def childs_hp(damage):
        enemies = [parent_of("young"), enemy("young", abilities={"hp_spread": 0.5})]
        board = OPEN_GROUND | {"terrain": ["." * 10] * 4, "princess": [9, 3]}
        gun = tower(damage=damage, cooldown=1)
        project = defence(enemies, [gun], steps=[{"spawn": "parent"}], board=board, random_ways=True)
        return play(project).enemies["full_hp"][1]

    assert childs_hp(4) == childs_hp(2) != 10


def test_random_ways_take_each_equal_step_equally_often():
    project = defence([enemy()], steps=[{"spawn": "walker", "count": 800}], board=OPEN_GROUND, random_ways=True)
    recording = play(project)
    after_two_steps = Counter(tuple(map(round, recording.position(index, 20))) for index in range(800))
    assert after_two_steps == pytest.approx({(2, 0): 200, (1, 1): 400, (0, 2): 200}, abs=45)
    assert set(recording.enemies["end_tick"].tolist()) == {40}


@pytest.mark.parametrize(("named", "becomes"), [(None, "left"), ("right", "right"), ("other", "arrow")])
def test_an_upgrade_takes_the_branch_that_it_names(named, becomes):
    towers = [tower(upgrades_to=["left", "right"]), tower("left"), tower("right"), tower("other")]
    project = defence([enemy()], towers, builds=[build("tower", 0, 2, "arrow"), build("upgrade", 0, 2, named)])
    assert record_night(project, project.players[0], 1, 1).board.towers[0, 2].id == becomes

"""Headroom, against hand arithmetic and against what `simulate` gives on either side of it."""

from statistics import mean

import numpy as np
import pytest

from spawnwright.analysis.siege.batch import simulate
from spawnwright.analysis.siege.headroom import Headroom, headroom_curve
from spawnwright.model.errors import DesignError
from tests.support import TURRET, project_of


def duel(hp=4, count=1, nights=1, **rules):
    """She shoots for 2 every 15 ticks. An enemy walks 6 tiles in 60 ticks and leaks at once, so it takes 4 shots."""
    enemy = {"id": "a", "stats": {"hp": hp, "speed": 3}, "abilities": {"grab_time": 0}}
    return project_of(
        enemy,
        map={"terrain": ["." * 7], "portals": [[0, 0]], "princess": [6, 0]},
        siege={"princess_damage": 2, "princess_cooldown": 0.5, "hearts": 1} | rules,
        nights=[{"groups": [{"delay": 5, "steps": [{"spawn": "a", "count": count}]}]}] * nights,
        players=[{"id": "her"}],
    )


def values(project, **options):
    return [night.value for night in headroom_curve(project, project.players[0], runs=6, **options)]


@pytest.mark.parametrize(
    ("project", "expected"),
    [
        (duel(hp=4), 8 / 4),
        (duel(hp=20), 8 / 20),
        (duel(hp=0.01), 64),
        (duel(hp=10_000), 1 / 64),
        (duel(hearts=2), 64),  # one enemy cannot take two hearts
        (duel(hearts=2, hearts_carry=True), 8 / 4),  # but to hold is then to lose none
        (duel(hit="damage + hp / 8"), 16 / 4),  # four shots take 8 + hp/2
    ],
)
def test_a_lone_enemy_by_hand(project, expected):
    assert values(project) == [pytest.approx(expected, rel=0.006)]


def test_headroom_errs_neither_high_nor_low():
    # The search ends between two steps of its lattice. To answer with either would be 0.5% off on average.
    errors = [value * hp / 8 - 1 for hp in range(3, 43) for value in values(duel(hp=hp))]
    assert mean(errors) == pytest.approx(0, abs=0.002)


def test_a_night_keeps_its_own_hp_after_the_search():
    # Were night 1 played at its last probed hp, its kill would not pay for night 2's turret.
    project = duel(hp=7.99, nights=2, starting_gold=0)
    project = project.changed(
        map=project.map.changed(terrain=["." * 7] * 2),
        towers=[TURRET | {"cost": 1, "range": 9, "damage": 2}],
        players=[{"id": "her", "builds": [{"action": "tower", "tower": "turret", "x": 3, "y": 1}]}],
    )
    assert values(project) == [pytest.approx(1, rel=0.01), pytest.approx(2, rel=0.01)]


@pytest.mark.parametrize("who", range(3))
@pytest.mark.slow
def test_win_rates_lie_on_either_side_of_one_half(starter, who):
    player = starter.players[who]
    for night in headroom_curve(starter, player):
        place = ("nights", night.number - 1, "hp_factor")
        easier, harder = (
            simulate(starter.with_value(place, share * night.value), player, last_night=night.number, runs=200, seed=9)
            for share in (0.88, 1.12)
        )
        assert easier.nights[-1].win_rate > 0.5 > harder.nights[-1].win_rate, night
        assert night.interval[0] <= night.value <= night.interval[1]


def test_threads_and_other_nights_do_not_change_a_night(starter):
    player = starter.players[0]
    whole = headroom_curve(starter, player, runs=12, jobs=1)
    assert headroom_curve(starter, player, runs=12, jobs=3) == whole
    assert headroom_curve(starter, player, runs=12, nights=[3]) == [whole[2]]


def test_a_missing_night_is_named():
    with pytest.raises(DesignError, match="no night 2"):
        values(duel(), nights=[2])


def test_how_far_enemies_get_and_the_chance_of_finishing():
    # The second shot, on tick 15, kills it 1.5 of 6 tiles along.
    batch = simulate(duel(), duel().players[0], runs=2)
    assert (batch.nights[0].furthest, batch.finish_rate) == (pytest.approx(0.25), 1)
    batch = simulate(duel(hp=9), duel().players[0], runs=2)
    assert (batch.nights[0].furthest, batch.finish_rate) == (1, 0)


@pytest.mark.parametrize(
    ("value", "interval", "runs", "shown"),
    [
        (1.234, (1.22, 1.25), 60, "1.23× ±1%"),
        (1.234, (1.234, 1.234), 60, "1.23× ±1%"),
        (1.234, (1.234, 1.234), 6, "1.2× ±1%"),
        (1.234, (0.5, 4), 60, "1.2× ±224%"),
        (6.99, (6.99, 6.99), 60, "7.0× ±1%"),  # a step of the search is 0.08 there
        (6.99, (6.9, 7.1), 60, "7.0× ±2%"),
        (6.99, (5, 9), 60, "7× ±29%"),
        (9.98, (9.7, 10.3), 60, "10× ±3%"),
        (23.4, (21, 26), 60, "23× ±11%"),
        (0.24, (0.1, 0.5), 60, "0.24× ±108%"),
        (0.0412, (0.0412, 0.0412), 60, "0.041× ±1%"),
        (0.996, (0.9, 1.1), 60, "1.0× ±10%"),
        (64, (64, 64), 60, "≥64× "),
    ],
)
def test_a_figure_has_the_digits_that_are_known_and_enough_to_use(value, interval, runs, shown):
    headroom = Headroom(1, value, interval, np.full(runs, value))
    assert f"{headroom.text} {headroom.margin_text}" == shown

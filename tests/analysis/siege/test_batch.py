"""Batches of runs, and the targets that they are held to."""

import numpy as np
import pytest

from spawnwright.analysis.siege.batch import rate_interval, rate_text, simulate, wilson_interval
from spawnwright.analysis.targets import judge_targets
from spawnwright.engine.siege.recording import record_night
from tests.support import project_of

# She has two chances at the one enemy, each taken half of the time, so she wins 3 nights in 4.
COIN_TOSSES = project_of(
    {"id": "imp", "tags": ["small"], "stats": {"hp": 1, "speed": 2, "gold": 8}},
    {"id": "ogre", "spawn_weight": 3},
    map={"terrain": [".."], "portals": [[0, 0]], "princess": [1, 0]},
    siege={"hearts": 1},
    nights=[{"bonus": 10, "groups": [{"steps": [{"spawn": "imp"}]}]}] * 2,
    players=[{"id": "half", "shot_chance": 0.5}],
)


def test_the_figures_of_a_batch():
    first, second = simulate(COIN_TOSSES, COIN_TOSSES.players[0], runs=4000).nights
    assert (first.win_rate, second.win_rate) == pytest.approx((0.75, 0.75), abs=0.025)
    assert first.interval[0] < first.win_rate < first.interval[1]
    assert first.mean_leaks == first.leaks_by_archetype["imp"] == pytest.approx(1 - first.win_rate)
    assert second.gold_start == pytest.approx(50 + 8 * first.win_rate + 10)


@pytest.mark.parametrize(("hits", "interval"), [(0, (0, 0.2775)), (5, (0.2366, 0.7634)), (10, (0.7225, 1))])
def test_the_wilson_interval(hits, interval):
    assert wilson_interval(hits, 10) == pytest.approx(interval, abs=1e-4)


def test_results_depend_on_the_seed_and_not_on_jobs_or_later_nights(starter):
    player = starter.players[0].changed(shot_chance=0.5)
    one, three = (simulate(starter, player, runs=31, jobs=jobs) for jobs in (1, 3))
    assert (one.nights, one.results.tolist()) == (three.nights, three.results.tolist())
    assert simulate(starter, player, runs=31, last_night=2).nights == one.nights[:2]
    assert simulate(starter, player, runs=31, seed=2).results.tolist() != one.results.tolist()


def test_any_run_of_a_batch_can_be_replayed(starter):
    player = starter.players[0]
    batch = simulate(starter, player, runs=8, jobs=1)
    replays = [record_night(starter, player, 5, seed).result for seed in batch.seeds]
    assert [replay.tolist() for replay in replays] == batch.results[:, 4].tolist()
    leaks = [record_night(starter, player, 5, batch.seed_of(rank, 5)).result["leaks"] for rank in ("best", "worst")]
    assert leaks == [min(replay["leaks"] for replay in replays), max(replay["leaks"] for replay in replays)]


@pytest.mark.parametrize(
    ("target", "value", "met"),
    [
        ({"player": "half", "night": 2, "min": 0.6}, pytest.approx(0.75, abs=0.05), True),
        ({"player": "half", "night": 3}, None, False),
        ({"turns": 100, "max": 0.11}, pytest.approx(0.635966), False),
        ({"archetype": "ogre", "floor": 1, "min": 0.75, "max": 0.75}, 0.75, True),
        ({"tag": "small", "floor": 1, "min": 0.3}, 0.25, False),
    ],
)
def test_targets_are_judged(target, value, met):
    (verdict,) = judge_targets(COIN_TOSSES.changed(targets=[target]))
    assert (verdict.value, verdict.met) == (value, met)


def test_runs_of_one_plan_count_as_one_where_they_all_end_alike():
    # 4 of 16 plans win all of their 8 runs. Wilson's interval for 4 of 16 is 10% to 49%, and for 32 of 128 18% to 33%.
    low, high = rate_interval(np.tile([1] * 4 + [0] * 12, 8), 16)
    assert (low, high) == (pytest.approx(0.1, abs=0.01), pytest.approx(0.5, abs=0.02))
    # Every plan wins 2 of its 8.
    low, high = rate_interval(np.repeat([1] * 2 + [0] * 6, 16), 16)
    assert (low, high) == (pytest.approx(0.18, abs=0.01), pytest.approx(0.33, abs=0.01))
    # By the rule of three, 16 plans that all win leave about 3 in 16 open.
    assert rate_interval(np.ones(128), 16) == (pytest.approx(0.8, abs=0.03), 1)


def test_a_rate_shows_no_more_digits_than_are_known():
    assert rate_text(0.2461, (0.15, 0.36)) == "25%"
    assert rate_text(0.2461, (0.24, 0.252)) == "24.6%"

"""The exact wanderer figures, against known values, sums done turn by turn, and simulation."""

import math
from collections import Counter

import numpy as np
import pytest

from spawnwright import Mulberry32, WandererState, should_spawn_wanderer, wanderer_turn
from spawnwright.engine.dungeon.wanderer_odds import expected_alive, mean_wait, median_wait, risks, spawn_chance, waits
from spawnwright.model.dungeon.wanderers import ROGUE_1980, Wanderers
from tests.engine.dungeon.chi_square import assert_fits
from tests.engine.dungeon.levels import Grid
from tests.support import project_of

STANDARD = Wanderers()


@pytest.mark.parametrize(("k", "chance"), [(0, 0.005), (100, 0.015), (200, 0.025), (450, 0.05), (1000, 0.05)])
def test_the_chance_per_turn(k, chance):
    assert spawn_chance(STANDARD, k) == pytest.approx(chance)


def test_risk_and_wait():
    assert risks(STANDARD, 200)[[0, 1, 100, 200]] == pytest.approx([0, 0.0051, 0.635966, 0.951989], abs=5e-7)
    assert (mean_wait(STANDARD), median_wait(STANDARD)) == (pytest.approx(87.499, abs=5e-4), 78)


def test_depth_adds_under_the_cap():
    settings = Wanderers(depth_step=0.01)
    assert [spawn_chance(settings, 100, depth) for depth in (1, 3, 9)] == pytest.approx([0.015, 0.035, 0.05])


def test_rogue_1980_is_a_flat_one_percent_with_no_limit():
    assert (mean_wait(ROGUE_1980), median_wait(ROGUE_1980)) == (pytest.approx(100), 69)
    assert risks(ROGUE_1980, 100)[-1] == pytest.approx(1 - 0.99**100)
    assert expected_alive(ROGUE_1980, 1000)[-1] == pytest.approx(10)


@pytest.mark.parametrize("fields", [{"cap": 0}, {"limit": 0}, {"base_chance": 0, "slope": 0}])
def test_when_none_can_come_the_wait_is_endless(fields):
    settings = Wanderers(**fields)
    assert (risks(settings, 50)[-1], expected_alive(settings, 50)[-1]) == (0, 0)
    assert mean_wait(settings) == median_wait(settings) == math.inf


@pytest.mark.parametrize(
    ("base", "slope", "cap"),
    [(0, 1e-6, 1), (0, 0.3, 1), (1, 0, 1), (0.2, 0.01, 0.03), (0.001, 0.0007, 0.003), (0, 1, 0.5), (0.3, 0, 1)],
)
def test_mean_and_median_equal_sums_done_turn_by_turn(base, slope, cap):
    alone = [1.0]
    while alone[-1] > 1e-13:
        alone.append(alone[-1] * (1 - min(base + slope * len(alone), cap)))
    settings = Wanderers(base_chance=base, slope=slope, cap=cap)
    assert mean_wait(settings) == pytest.approx(sum(alone))
    assert median_wait(settings) == next(turn for turn, p in enumerate(alone) if p <= 0.5)


@pytest.mark.parametrize("depth", [1, 4])
def test_simulated_waits_fit_the_exact_distribution(depth):
    project, rng = project_of(wanderers={"depth_step": 0.004}), Mulberry32(depth)
    state = WandererState(depth)
    seen = Counter(
        next(turn for turn in range(1, 2000) if should_spawn_wanderer(project, state, turn, rng)) for _ in range(2500)
    )
    assert_fits(seen, dict(enumerate(waits(project.wanderers, 2000, depth))))


@pytest.mark.parametrize(
    ("fields", "depth"),
    [
        ({}, 1),
        ({"limit": 1}, 1),
        ({"group_chance": 0.5, "limit": 4}, 1),
        ({"group_chance": 0.3, "limit": None}, 1),
        ({"group_chance": 1, "depth_step": 0.03, "limit": 7}, 3),
    ],
)
def test_simulated_numbers_alive_match_the_exact_mean(fields, depth):
    project = project_of({"id": "a"}, wanderers={"base_chance": 0.02, "slope": 0.01, "cap": 0.2, **fields})
    level, rng, runs = Grid("a......"), Mulberry32(9), np.zeros((800, 61))
    for alive in runs:
        state = WandererState(depth)
        for turn in range(1, 61):
            wanderer_turn(project, level, state, turn, (0, 0), rng)
            alive[turn] = state.alive
    margin = 4 * runs.std(axis=0) / math.sqrt(len(runs)) + 0.005
    assert (abs(runs.mean(axis=0) - expected_alive(project.wanderers, 60, depth)) <= margin).all()

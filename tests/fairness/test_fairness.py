"""A short run of the properties, on fewer plans. `python -m tests.fairness` is the long one."""

import json
from pathlib import Path
from statistics import geometric_mean, mean

import pytest

from spawnwright import load_project
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.model.siege.rules import Player
from tests.fairness import properties
from tests.fairness.campaigns import random_campaign

CASES = Path(__file__).parents[1] / "cases"
RUNS = 6
each_campaign = pytest.mark.parametrize("seed", range(4))


@each_campaign
def test_a_gift_does_not_lower_the_headroom(seed):
    assert [*properties.gifts_that_hurt(random_campaign(seed), properties.random_player(seed), seed, RUNS)] == []


@each_campaign
def test_rock_names_and_the_order_of_towers_do_not_matter(seed):
    assert [*properties.edits_that_matter(random_campaign(seed), properties.random_player(seed), RUNS)] == []


@each_campaign
def test_skills_lie_apart(seed):
    assert [*properties.skills_too_close(random_campaign(seed), properties.random_player(seed), RUNS)] == []


def test_skills_lie_apart_on_ten_nights():
    project = load_project(CASES / "ten-nights.spawn.json")
    assert [*properties.skills_too_close(project, project.players[0], RUNS)] == []


def test_intervals_cover_the_figure_of_other_seeds():
    player = Player(id="planner", skill=0.3, misplace_chance=0.12, shot_chance=0.8)
    headroom, rates, _ = zip(*properties.coverage(random_campaign(3), player, range(1, 5), 800), strict=True)
    assert mean(headroom) > 0.85
    assert mean(rates) > 0.85


def test_the_best_planner_beats_a_painted_list_late_in_crossroads():
    project = load_project(CASES.parent / "formats" / "samples-2" / "crossroads.spawn.json")
    painted = Player.model_validate(json.loads((CASES / "crossroads-painted-player.json").read_text("utf-8")))
    listed, planned = (
        geometric_mean(night.value for night in headroom_curve(project, player, nights=range(21, 31), runs=5))
        for player in (painted, painted.changed(builds=(), skill=1))
    )
    assert planned > listed

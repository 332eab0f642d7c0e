import json
import math

import pytest

from spawnwright import floor_odds, load_project
from spawnwright.analysis.siege.batch import simulate, wilson_interval
from spawnwright.analysis.tuning import tune
from spawnwright.cli.app import run
from spawnwright.engine.siege.prepare.setup import find_player
from spawnwright.storage.project.project_file import save_project
from tests.formats import FROZEN_STARTER
from tests.support import project_of

WIDE_LIMITS = {"count_limit": 1, "delay_limit": 20}


def rates(project, player, seed, runs=1000):
    return [night.win_rate for night in simulate(project, find_player(project, player), runs=runs, seed=seed).nights]


def risk(settings, turns):
    return 1 - math.prod(1 - min(settings.base_chance + settings.slope * k, settings.cap) for k in range(1, turns + 1))


@pytest.mark.parametrize("seed", [0, 4_000_000_000])
@pytest.mark.slow
def test_the_starter_has_its_intended_difficulty(starter, seed):
    average, casual, expert = (rates(starter, player, seed) for player in ("average", "casual", "expert"))
    assert min(average[:4]) >= 0.8
    assert 0.05 <= average[4] <= 0.35
    assert expert[4] >= 0.7
    assert casual[0] >= 0.9
    assert casual[3] <= 0.4


def test_wilson_interval_matches_the_textbook():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998, table I


@pytest.mark.slow
def test_tuning_the_starter_meets_the_resting_risks_and_changes_nothing_else(starter, tmp_path, capsys):
    assert run(["tune", str(FROZEN_STARTER), "-o", str(tmp_path / "out.spawn.json"), "--json"]) == 0
    tuned = load_project(tmp_path / "out.spawn.json")
    assert 0.09 <= risk(tuned.wanderers, 100) <= 0.11
    assert 0.29 <= risk(tuned.wanderers, 200) <= 0.31
    assert tuned.changed(wanderers=starter.wanderers) == starter
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert [(each["what"], each["before"]) for each in changes] == [
        ("wanderers: base chance", "0.5%"),
        ("wanderers: slope", "0.01%"),
    ]
    assert all(len(each["after"].strip("0.%")) <= 2 for each in changes)


@pytest.mark.parametrize(
    ("knob", "field"), [("counts", "count of normal"), ("delays", "delay"), ("hp_factor", "hp factor")]
)
def test_only_the_allowed_knob_is_turned(knob, field):
    # She deals 2 a second within 6 tiles, and each of these needs two shots.
    normal, steps = {"id": "normal", "stats": {"hp": 4, "speed": 2}}, [{"spawn": "normal", "count": 30}]
    project = project_of(
        normal,
        nights=[{"groups": [{"delay": 1, "steps": steps}]}],
        players=[{"id": "ann"}],
        targets=[{"player": "ann", "night": 1, "min": 0.9}],
        tuning={name: name == knob for name in ("counts", "delays", "hp_factor")} | WIDE_LIMITS,
    )
    proposal = tune(project)
    assert (rates(project, "ann", 5, 10), rates(proposal.project, "ann", 5, 10)) == ([0], [1])
    assert [each.what.rpartition(": ")[2] for each in proposal.changes] == [field]


def test_shares_that_dilute_each_other_are_met_together():
    targets = [
        {"floor": 1, "archetype": "a", "min": 0.5, "max": 0.52},
        {"floor": 1, "tag": "t", "min": 0.4, "max": 0.42},
    ]
    odds = floor_odds(
        tune(project_of({"id": "a"}, {"id": "b", "tags": ["t"]}, {"id": "c"}, {"id": "d"}, targets=targets)).project, 1
    ).odds
    assert 0.5 <= odds["a"] <= 0.52
    assert 0.4 <= odds["b"] <= 0.42


def test_a_target_out_of_reach_is_listed_and_the_rest_is_written(tmp_path, capsys):
    # A risk cannot fall as the rest goes on.
    targets = [{"turns": 100, "min": 0.5, "max": 0.55}, {"turns": 200, "max": 0.3}]
    save_project(project_of(targets=targets), path := tmp_path / "in.spawn.json")
    assert run(["tune", str(path), "-o", str(path)]) == 1
    assert "out of reach" in capsys.readouterr().out
    assert 0.5 <= risk(load_project(path).wanderers, 100) <= 0.55


def siege_of(*nights, targets, knob):
    """As above, she kills one normal every two seconds."""
    return project_of(
        {"id": "normal", "stats": {"hp": 4, "speed": 2}},
        {"id": "snail", "spawn_weight": 0, "stats": {"speed": 0.001}},
        nights=[{"groups": [group]} for group in nights],
        players=[{"id": "ann"}],
        targets=[{"player": "ann", "night": 1} | target for target in targets],
        tuning={name: name == knob for name in ("counts", "delays", "hp_factor")} | WIDE_LIMITS,
    )


THIRTY = {"steps": [{"spawn": "normal", "count": 30}]}


@pytest.mark.parametrize(
    ("group", "knob"),
    [
        ({"steps": [{"draw": 30}]}, "counts"),
        ({"steps": [{"repeat": 30, "steps": [{"spawn": "normal"}]}]}, "counts"),
        ({"steps": [{"repeat": 2, "steps": [{"spawn": "normal", "count": 15}]}]}, "counts"),
    ],
    ids=["a draw", "a repeat", "inside a short repeat"],
)
def test_a_knob_reaches_every_way_of_writing_an_order(group, knob):
    proposal = tune(siege_of(group, targets=[{"min": 0.9}], knob=knob))
    assert (len(proposal.changes), rates(proposal.project, "ann", 5, 10)) == (1, [1])


def test_repeats_are_not_raised_past_the_limit_of_steps():
    group = {"delay": 9, "steps": [{"repeat": 4, "steps": [{"spawn": "normal"}, {"repeat": 20_000}]}]}
    assert "stays too easy" in tune(siege_of(group, targets=[{"max": 0}], knob="counts")).outcomes[0].reason


def test_a_night_that_never_ends_is_named_and_spoils_no_earlier_target():
    # At 0.001 tiles a second, the snail has walked 3.6 of 18 tiles when the hour is up.
    project = siege_of(THIRTY, {"steps": [{"spawn": "snail"}]}, targets=[{"min": 0.9}, {"night": 2}], knob="counts")
    assert [each.reason for each in tune(project).outcomes] == [
        "",
        "Night 2 would last past the limit of 3,600 seconds: by then snail has neither died nor leaked.",
    ]


def test_a_band_of_one_value_is_met():
    targets = [{"floor": 1, "archetype": "a", "min": 0.3, "max": 0.3}, {"turns": 100, "min": 0.1, "max": 0.1}]
    tuned = tune(project_of({"id": "a"}, {"id": "b", "spawn_weight": 2}, targets=targets)).project
    assert tuned.archetypes[0].spawn_weight == pytest.approx(6 / 7, abs=1e-8)
    assert risk(tuned.wanderers, 100) == pytest.approx(0.1, abs=1e-8)


def test_rivals_move_where_the_subject_cannot():
    targets = [{"floor": 1, "archetype": "a", "min": 0.7}, {"floor": 2, "archetype": "a", "max": 0.3}]
    roster = {"id": "a"}, {"id": "b", "spawn_max_floor": 1}, {"id": "c", "spawn_min_floor": 2}
    tuned = tune(project_of(*roster, targets=targets)).project
    assert floor_odds(tuned, 1).odds["a"] >= 0.7 and floor_odds(tuned, 2).odds["a"] <= 0.3
    tuned = tune(project_of(*roster, targets=[{"floor": 1, "archetype": "a", "min": 1}])).project
    assert floor_odds(tuned, 1).odds == {"a": 1}


def test_a_target_that_is_set_aside_overrules_no_other():
    targets = [{"turns": 100, "min": 0.1, "max": 0.2}, {"turns": 100, "min": 0.5, "max": 0.3}]
    assert [each.reason for each in tune(project_of(targets=targets)).outcomes] == ["", "Its band is inside out."]


@pytest.mark.parametrize(
    ("project", "cause"),
    [
        (project_of(wanderers={"limit": 0}, targets=[{"turns": 9, "min": 0.2}]), "limit is 0"),
        (project_of({"id": "a"}, targets=[{"floor": 1, "archetype": "a", "max": 0.5}]), "Nothing else can spawn"),
        (siege_of(THIRTY, targets=[{"min": 0.4, "max": 0.6}], knob="hp_factor"), "either 0% or 100%"),
    ],
)
def test_an_impossible_target_gets_its_cause(project, cause):
    assert cause in tune(project).outcomes[0].reason

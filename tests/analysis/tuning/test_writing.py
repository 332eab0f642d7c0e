"""Nights written mostly against a princess who grows stronger, and needs no plan."""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.analysis.siege.headroom import headroom_curve
from spawnwright.analysis.tuning.fitting import fit
from spawnwright.analysis.tuning.writing.cast import suggested_pool
from spawnwright.cli.app import run
from spawnwright.edits.nights.curve import draw_targets, with_targets_on
from spawnwright.edits.nights.nights import update_night
from spawnwright.engine.nights.curve import bands_of, line_between, middle_of
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.nights import Spawn
from spawnwright.storage.project.project_file import save_project
from tests.analysis.tuning.test_fitting import headrooms, is_round
from tests.support import project_of

ROSTER = [
    {"id": "orc", "stats": {"hp": 6, "speed": 2}},
    {"id": "rat", "stats": {"hp": 3, "speed": 3}},
    {"id": "bat", "stats": {"hp": 5, "speed": 2}, "abilities": {"flies": True}},
    {"id": "ogre", "stats": {"hp": 16, "speed": 1}},
    {"id": "king", "role": "Boss", "stats": {"hp": 40, "speed": 0.8}},
]
POOL = [
    {"archetype": "orc"},
    {"archetype": "rat", "from_night": 2, "max_count": 24},
    {"archetype": "ogre", "from_night": 4},
    {"archetype": "bat", "from_night": 6},
    {"archetype": "king", "from_night": 8, "every": 4},
]


def to_write(nights=9, pool=POOL):
    rules = {"starting_gold": 0, "princess_damage": "1 + n / 8", "princess_cooldown": 0.1}
    project = project_of(*ROSTER, campaign={"nights": nights, "pool": pool}, siege=rules, players=[{"id": "ann"}])
    return draw_targets(project, "ann", line_between(1, 2.2, nights, 1.4))


@cache
def written():
    return fit(to_write()).project


def totals(project):
    return [night_schedule(project, number).totals for number in range(1, project.night_count + 1)]


def test_the_nights_meet_their_targets_with_the_stats_as_they_are():
    project = written()
    assert all(band.min <= value <= band.max for band, value in zip(project.targets, headrooms(project), strict=True))
    assert {night.hp_factor for night in project.nights} == {None}
    assert project.archetypes == to_write().archetypes


def test_each_enemy_comes_on_its_first_night_in_small_numbers_and_by_itself():
    for entry in written().campaign.pool:
        counts = [each[entry.archetype] for each in totals(written())]
        first = written().night(entry.from_night)
        assert not any(counts[: entry.from_night - 1])
        assert 1 <= counts[entry.from_night - 1] <= (12 if entry.from_night == 1 else 5)
        assert (Spawn(spawn=entry.archetype, count=counts[entry.from_night - 1]),) in [
            each.steps for each in first.groups
        ]
        assert max(counts) <= (entry.max_count or 40)
    assert [number for number, each in enumerate(totals(written()), 1) if each["king"]] == [8]
    assert len(totals(written())[7]) > 1  # the king has company


def test_neighbours_differ_and_groups_are_few_and_round():
    nights = written().nights
    assert all(first.name != second.name for first, second in pairwise(nights))
    assert all(first.keys() != second.keys() for first, second in pairwise(totals(written())[3:]))
    assert all(len(night.groups) <= 3 for night in nights)
    assert all(is_round(group.delay) for _, group in written().groups())
    counts = {step.count for _, step in written().steps() if isinstance(step, Spawn)}
    assert all(count <= 6 or count in (8, 12) or count % 5 == 0 for count in counts)


@pytest.mark.slow
def test_twelve_nights_with_fixed_stats_meet_eleven_targets_against_a_planner():
    project = load_project(Path(__file__).parents[2] / "cases" / "ten-nights.spawn.json")
    project = project.changed(nights=(), targets=(), campaign={"nights": 12, "bonus": 20}, tuning={"hp_factor": False})
    project = project.with_value(("campaign", "pool"), suggested_pool(project))
    project = fit(draw_targets(project, "average", line_between(1, 2.4, 12, 1.3))).project
    for seed in (2, 3):
        curve = headroom_curve(project, project.players[0], seed=seed)
        assert (
            sum(band.min <= night.value <= band.max for band, night in zip(project.targets, curve, strict=True)) >= 11
        )
    assert all(first.name.split()[0] != second.name.split()[0] for first, second in pairwise(project.nights[1:]))
    assert project.night(12).name == "Boss (Boss)"


def test_another_version_of_a_night_differs_and_leaves_the_rest():
    proposal = fit(written(), rewrite=[7], version=1)
    assert [each.what for each in proposal.changes] == ["night 7: written"]
    assert proposal.project.night(7).name != written().night(7).name
    assert proposal.summary == "1 of 1 target met on fresh seeds."


def test_a_locked_night_and_a_designers_name_stay():
    project = update_night(update_night(to_write(3), 1, locked=True), 2, name="Dusk")
    proposal = fit(project)
    assert [each.reason for each in proposal.outcomes] == ["", "Night 2 is locked.", ""]
    assert (proposal.project.night(2).groups, proposal.project.night(3).name) == ((), "Dusk")


def test_enemies_without_a_first_night_come_one_at_a_time():
    project = fit(to_write(5, [{"archetype": each["id"]} for each in ROSTER[:4]])).project
    seen = set()
    for night in totals(project):
        assert len(night.keys() - seen) <= 1
        seen |= night.keys()
    assert len(seen) == 4


@pytest.mark.parametrize("pool", [[], [{"archetype": "ghost"}], [{"archetype": "orc", "from_night": 3}]])
def test_a_night_for_which_the_pool_has_nobody_stays_empty_and_says_so(pool):
    proposal = fit(to_write(2, pool))
    assert proposal.changes == []
    assert proposal.outcomes[0].reason == "Night 1 is empty, and the campaign's pool has nobody who may come on it."


@pytest.mark.parametrize("entry", [{"archetype": "king"}, {"archetype": "bat"}, {"archetype": "rat", "max_count": 1}])
def test_a_pool_of_one_still_fills_every_night(entry):
    counts = [each.total() for each in totals(fit(to_write(3, [entry])).project)]
    assert all(1 <= count <= entry.get("max_count", 120) for count in counts)


def test_a_pool_is_suggested_from_the_roster_and_the_nights_that_there_are():
    project = update_night(to_write(12, []), 0, groups=[{"steps": [{"spawn": "ogre"}]}])
    first_nights = {entry.archetype: entry.from_night for entry in suggested_pool(project)}
    assert first_nights.keys() == {each["id"] for each in ROSTER}
    assert first_nights["ogre"] == 1


def test_a_missing_target_lies_between_its_neighbours():
    project = draw_targets(to_write(3).changed(targets=()), "ann", {1: 4, 3: 1})
    assert middle_of(bands_of(with_targets_on(project, "ann", [1, 2]), "ann")[2]) == pytest.approx(2, rel=0.01)


def test_tune_writes_each_empty_night_that_has_a_headroom_target(tmp_path, capsys):
    project = to_write(3)
    save_project(project.changed(targets=project.targets[:2]), path := tmp_path / "game.spawn.json")
    assert run(["tune", str(path), "-o", str(path), "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert [(each["what"], each["before"]) for each in changes] == [(f"night {n}: written", "nobody") for n in (1, 2)]
    assert [bool(each) for each in totals(load_project(path))] == [True, True, False]

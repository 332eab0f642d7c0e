"""The compiled siege against the plain one, and against the other views of a night."""

import random
from collections import Counter

import pytest

from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import KILLED, LEAKED, NONE
from spawnwright.model.nights import Spawn
from tests.engine.siege import plain_shots, plain_siege
from tests.engine.siege.random_sieges import random_siege
from tests.support import TURRET, export_data, project_of

RULES = {
    *(f"aim {aim}" for aim in [*plain_shots.AIMS, "random", "all"]),
    "splash", "two slows at once", "slowed on a pit", "two poisons at once", "poison kills a parent", "regen",
    "a damage factor", "a tower ignores an enemy", "armour lessens a hit", "armour stops a hit", "a point-blank shot",
    "a child carries on", "a child takes off", "a child joins a route", "a child joins the flow field",
    "a child at the goal", "a leak cost", "lost hearts carry over", "a night without hearts",
    "a walker on a route", "a flyer on a route", "a pit under a route",
    "a tower on a plot", "a plot refuses a piece", "a road refuses a piece", "a kind is not for sale",
    "an upgrade", "an upgrade waits", "an upgrade is skipped", "an upgraded tower is sold",
    "a step's stats", "an unwritten night", "a rule", "a formula count", "all portals at once",
    "a fraction of a tick carries over", "several shots in a tick", "a cooldown of 0", "a cooldown under 1 ms",
    "a kept target", "a kept target leaves the range", "a homing shot lands", "a homing shot outlives its target",
    "a lobbed shot lands", "a lobbed shot misses", "a lobbed shot lands on another", "splash from a miss",
    "a straight shot lands", "a straight shot misses", "a straight shot lands on another", "a shot pierces",
    "a shot flies over an empty map", "a chain", "a chain from a miss", "a chain jumps again", "a chain factor",
    "armour lessens a jump", "a damage spread", "an hp spread", "a speed spread", "a child is rolled",
    "a random way", "a child carries on a random way",
    "a later branch", "the first branch, unnamed", "a branch is not on offer",
}  # fmt: skip


def assert_both_agree(project, player, seed):
    """Returns the rules that came into play."""
    fates = {KILLED: "killed", LEAKED: "leaked"}
    for number, (enemies, keep) in enumerate(plain_siege.play_campaign(project, player, seed), 1):
        recording = record_night(project, player, number, seed)
        pieces = {tile: kind for kind in ("wall", "pit", "tower") for tile in recording.board.pieces(kind)}
        assert pieces == {tile: piece.kind for tile, piece in keep.pieces.items()}
        towers = {tile: tower.id for tile, tower in recording.board.towers.items()}
        assert towers == {tile: piece.tower.id for tile, piece in keep.pieces.items() if piece.tower}
        ends = [
            (recording.archetype(index).id, fates[enemy["fate"]], enemy["end_tick"])
            for index, enemy in enumerate(recording.enemies)
        ]
        assert ends == [(enemy.archetype.id, enemy.fate, enemy.end_tick) for enemy in enemies]
        assert recording.enemies["hp"].clip(0).tolist() == pytest.approx(
            [max(0, each.hp) for each in enemies], abs=1e-8
        )
        assert recording.result["leaks"] == sum(enemy.fate == "leaked" for enemy in enemies)
        assert recording.result["hearts_lost"] == plain_siege.hearts_lost(enemies)
        assert recording.hearts(recording.last_tick) == keep.hearts
        assert recording.won == (keep.hearts > 0)
        assert recording.gold(recording.last_tick) == keep.gold
    return set(+keep.seen)


def rules_of_nights(project):
    seen = Counter()
    for number in range(1, project.night_count + 1):
        for place, group in project.night_groups(number):
            counts = [step.count for step in group.steps if isinstance(step, Spawn)]
            seen["an unwritten night"] += number > len(project.nights)
            seen["a rule"] += "rules" in place
            seen["a formula count"] += any(isinstance(count, str) for count in counts)
            seen["all portals at once"] += group.portal == "all" and len(project.map.portals) > 1
    return set(+seen)


@pytest.mark.slow
def test_the_two_sieges_agree_on_500_random_campaigns_that_use_every_rule():
    campaigns_with = Counter()
    for case in range(500):
        rng = random.Random(case)
        project = random_siege(rng)
        try:
            campaigns_with.update(assert_both_agree(project, project.players[0], rng.getrandbits(32)))
        except AssertionError as error:
            error.add_note(f"in the campaign of random.Random({case})")
            raise
        campaigns_with.update(rules_of_nights(project))
    assert {rule: campaigns_with[rule] for rule in RULES if campaigns_with[rule] < 5} == {}


def test_the_two_sieges_agree_on_the_starter(starter):
    for seed, player in enumerate(starter.players):
        assert_both_agree(starter, player, seed)


def test_the_two_sieges_agree_with_more_than_32_turrets():
    builds = [{"action": "tower", "tower": "turret", "x": x, "y": y} for y in (0, 2) for x in range(20)]
    project = project_of(
        {"id": "a", "stats": {"hp": 110}},
        map={"terrain": ["." * 20] * 3, "portals": [[0, 1]], "princess": [19, 1]},
        siege={"starting_gold": 10_000},
        towers=[TURRET | {"range": 1.5}],
        players=[{"id": "rich", "builds": builds}],
        nights=[{"groups": [{"steps": [{"spawn": "a", "count": 5}]}]}],
    )
    assert_both_agree(project, project.players[0], 1)


def test_night_totals_agree_between_schedule_recording_and_export(starter):
    for project in (starter, *(random_siege(random.Random(case)) for case in range(10))):
        for night in export_data(project)["nights"]:
            recording = record_night(project, project.players[0], night["number"], 1)
            exported = Counter(entry["type"] for entry in night["queue"])
            assert night_schedule(project, night["number"]).totals == recording.totals == exported
            assert recording.result["kills"] + recording.result["leaks"] == len(recording.enemies)
            assert {recording.archetype(index).id for index in range(len(recording.enemies))} <= set(night["stats"])
            spawned = recording.enemies[recording.enemies["parent"] == NONE]
            starts = [project.map.portals[portal] for portal in spawned["portal"]]
            assert starts == [(entry["x"], entry["y"]) for entry in night["queue"]]

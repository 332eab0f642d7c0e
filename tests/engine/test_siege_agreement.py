"""The compiled siege against the plain one, and against the other views of a night."""

import random
from collections import Counter

import pytest

from spawnwright.engine.nights import night_schedule
from spawnwright.engine.siege.recording import record_night
from spawnwright.engine.siege.records import KILLED, LEAKED
from spawnwright.storage.export import export_data
from tests.engine import plain_siege
from tests.support import project_of

TAGS = ["big", "fast", "odd"]


def random_map(rng):
    width, height = rng.randint(3, 12), rng.randint(2, 8)
    tiles = [(x, y) for y in range(height) for x in range(width)]
    while True:
        princess, *portals = rng.sample(tiles, rng.randint(2, 5))
        rock = {tile for tile in tiles if rng.random() < 0.15} - {princess, *portals}
        terrain = ["".join(".#"[(x, y) in rock] for x in range(width)) for y in range(height)]
        data = {"terrain": terrain, "portals": portals, "princess": princess}
        if plain_siege.FlowField(project_of(map=data).map, {}, 0).open_portals() == portals:
            return data


def random_enemy(rng, name):
    return {
        "id": name,
        "tags": rng.sample(TAGS, rng.randint(0, 2)),
        "stats": {
            "hp": rng.choice([1, 3, 7.5, "10 + 5*n"]),
            "speed": rng.choice([1, 1.5, 3, "2 + 0.3*n", rng.uniform(1, 9), 45, 400]),
            "gold": rng.choice([0, 1, 2.5, 9]),
        },
        "abilities": {
            "flies": rng.random() < 0.2,
            "crosses_walls": rng.choice([0, 0, 1, 1, 2]),
            "grab_time": rng.choice([None, None, 0, 0.25, 2]),
            "heal_rate": rng.choice([0, 0, 1, 4]),
            "heal_radius": rng.choice([1, 1.5, 3]),
        },
    }


def random_group(rng, ids):
    steps = [{"spawn": rng.choice(ids), "count": rng.randint(1, 3)} for _ in range(rng.randint(0, 4))]
    steps.insert(rng.randint(0, len(steps)), rng.choice([{"pause": 1.3}, {"draw": 2}]))
    return {
        "delay": rng.choice([0, 0.1, 0.25, 0.7]),
        "start": rng.choice([None, 0, 0.55]),
        "portal": rng.choice([None, None, 1]),
        "steps": steps,
    }


def random_siege(rng):
    siege_map, ids = random_map(rng), ["a", "b", "c", "d"]
    width, height = len(siege_map["terrain"][0]), len(siege_map["terrain"])
    builds = []
    for _ in range(rng.randint(0, 25)):
        action = rng.choice(["wall", "wall", "wall", "pit", "pit", "turret", "sell"])
        anywhere = {"x": rng.randint(0, width), "y": rng.randrange(height)}  # at times just off the map
        builds.append((rng.choice(builds) if builds and action == "sell" else anywhere) | {"action": action})
    player = {
        "id": "random",
        "misplace_chance": rng.choice([0, 0.3, 1]),
        "shot_chance": rng.choice([0, 0.5, 1]),
        "priority_tags": rng.sample(TAGS, rng.randint(0, 2)),
        "builds": builds,
    }
    rules = {
        "starting_gold": rng.choice([20, 50, 200]),
        "turret_range": rng.choice([1, 2, 3.5]),
        "turret_cooldown": rng.choice([0, 0.25, 0.5, 0.5]),
        "princess_range": rng.choice([0, 2, 6]),
        "pit_speed": rng.choice([0.3, 0.5]),
        "princess_point_blank": True,
    }
    nights = [
        {
            "bonus": rng.choice([0, 25]),
            "hp_factor": rng.choice([1, 1.3]),
            "groups": [random_group(rng, ids) for _ in range(rng.randint(1, 3))],
        }
        for _ in range(rng.randint(1, 3))
    ]
    enemies = [random_enemy(rng, name) for name in ids]
    return project_of(*enemies, map=siege_map, players=[player], siege=rules, nights=nights)


def assert_both_agree(project, player, seed):
    fates = {KILLED: "killed", LEAKED: "leaked"}
    for number, (enemies, keep) in enumerate(plain_siege.play_campaign(project, player, seed), 1):
        recording = record_night(project, player, number, seed)
        pieces = {tile: kind for kind in ("wall", "pit", "turret") for tile in recording.board.pieces(kind)}
        assert pieces == {tile: piece.kind for tile, piece in keep.pieces.items()}
        ends = [(fates[enemy["fate"]], enemy["end_tick"]) for enemy in recording.enemies]
        assert ends == [(enemy.fate, enemy.end_tick) for enemy in enemies]
        assert recording.result["leaks"] == sum(enemy.fate == "leaked" for enemy in enemies)
        assert recording.gold(recording.last_tick) == keep.gold


@pytest.mark.parametrize("case", range(200))
def test_the_two_sieges_agree_on_random_maps_nights_and_players(case):
    rng = random.Random(case)
    project = random_siege(rng)
    assert_both_agree(project, project.players[0], rng.getrandbits(32))


def test_the_two_sieges_agree_on_the_starter(starter):
    for seed, player in enumerate(starter.players):
        assert_both_agree(starter, player, seed)


def test_the_two_sieges_agree_with_more_than_32_turrets():
    builds = [{"action": "turret", "x": x, "y": y} for y in (0, 2) for x in range(20)]
    project = project_of(
        {"id": "a", "stats": {"hp": 110}},
        map={"terrain": ["." * 20] * 3, "portals": [[0, 1]], "princess": [19, 1]},
        siege={"starting_gold": 10_000, "turret_range": 1.5},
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
            assert recording.result["kills"] + recording.result["leaks"] == exported.total()
            starts = [project.map.portals[portal] for portal in recording.enemies["portal"]]
            assert starts == [(entry["x"], entry["y"]) for entry in night["queue"]]

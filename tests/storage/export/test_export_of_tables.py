import json
import random

import pytest
from jsonschema import Draft202012Validator

from spawnwright import FileError, Mulberry32, Project
from spawnwright.analysis.problems import design_problems
from spawnwright.engine.dungeon.encounters import roll_encounter, roll_floor, roll_pick
from spawnwright.engine.dungeon.floors import NothingSpawnsError, Query
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.model import limits
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.reference.schema import export_schema
from tests.engine.dungeon.random_tables import random_tables
from tests.storage.export.export_picker import Picker
from tests.support import project_of


def exported(project):
    return json.loads(export_bytes(project))


def random_project(dice):
    data = random_tables(dice)
    for archetype in dice.sample(data["archetypes"], 3):
        archetype["spawn_conditions"]["min_player_level"] = dice.randint(0, 5)
    dice.choice(data["archetypes"])["wanderer_only"] = True
    for table in data["tables"]:
        table["floors"] = dice.choice([None, 2, 7])
    for holder in (data, *data["tables"]):
        holder["population"] = dice.choice([{}, {"rooms": "n // 2", "min": 0, "max": "1 + n // 3"}])
    data["wanderers"] = {"table": dice.choice([None, "t2", "t3"]), "excluded_tags": dice.choice([[], ["cold"]])}
    return Project.from_data(data)


def ids(encounter):
    return [archetype.id for archetype in encounter.members]


def wanderers(project, floor, rng, level, run):
    try:
        return ids(roll_pick(project, floor, rng, wanderer_query(project.wanderers, level), run, most=2))
    except NothingSpawnsError:
        return []


@pytest.mark.parametrize("seed", range(25))
def test_a_game_that_reads_only_the_export_equals_the_engine(seed):
    dice = random.Random(seed)
    project = random_project(dice)
    data = exported(project)
    floors = {None: project.floors} | {table["id"]: table["floors"] for table in data["tables"]}
    for run_seed in range(6):
        rng = Mulberry32(run_seed)
        run = RunState()
        game = Picker(data, Mulberry32(run_seed))
        for _ in range(25):
            table = dice.choice(list(floors))
            floor = dice.randint(1, floors[table])
            room = dice.choice([None, "den", "hall", "attic"])
            level = dice.choice([None, *range(6)])
            heads = game.encounter(table, floor, {"room": room, "level": level})
            assert heads == ids(roll_encounter(project, floor, rng, Query(room, player_level=level, table=table), run))
            assert set(heads) <= set(game.floor(table, floor)["stats"])

            rooms = roll_floor(project, floor, rng, Query(player_level=level, table=table), run)
            assert game.fill(table, floor, level) == [[ids(met) for met in room] for room in rooms]

            depth = dice.randint(1, project.floors)
            heads = game.wanderers(depth, level, most=2)
            assert heads == wanderers(project, depth, rng, level, run)
            assert set(heads) <= set(game.floor(None, depth)["stats"])
        assert {"met": game.met, "bags": game.bags} == run.to_data()
        assert game.rng.random() == rng.random()


SEWERS = project_of(
    {"id": "rat", "stats": {"xp": "n * n"}},
    {"id": "lich", "spawn_max_floor": 1, "spawn_conditions": {"min_player_level": 8}},
    {"id": "king", "spawn_weight": 0, "max_per_run": 1},
    floors=2,
    packs=[{"id": "nest", "weight": 0, "members": [{"archetype": "rat", "count": 5}]}],
    tables=[
        {
            "id": "sewers",
            "floors": 1,
            "entries": [{"pack": "nest"}, {"archetype": "lich"}, {"table": "throne", "weight": 2}],
            "out_of_depth": {"chance": "n / 2", "min_deeper": 2, "max_deeper": "n + 1"},
            "population": {"rooms": "n * 4", "min": 0, "max": "n + 2"},
        },
        {"id": "throne", "floors": 1, "draw": "bag", "entries": [{"archetype": "king"}, {"weight": 3}]},
    ],
    out_of_depth={"chance": "n * 0", "max_deeper": "n * 3"},
    wanderers={"table": "sewers", "timer": {"min": 5, "max": 9}},
    nights=[{"groups": [{"name": "Van", "steps": [{"spawn": "rat"}]}, {"steps": [{"spawn": "rat"}]}]}],
)


def test_a_named_table_is_worked_out_and_leads_to_its_bags():
    floors = {(each["table"], each["number"]): each for each in exported(SEWERS)["table_floors"]}
    assert list(floors) == [("sewers", 1), ("sewers", 2), ("throne", 1), ("throne", 3), ("throne", 4), ("throne", 5)]
    first = floors["sewers", 1]
    assert [(slot["id"], slot["weight"], slot.get("floor")) for slot in first["wheel"]["slots"]] == [
        ("lich", 0.25, None),
        ("nest", 0.25, None),
        ("throne", 0.25, 1),
        ("throne", 0.25, 3),
    ]
    assert first["population"] == {"rooms": 4, "min": 0, "max": 3}
    assert list(first["stats"]) == ["rat", "lich", "king"]
    assert "rooms" not in first
    assert floors["throne", 3] == {
        "table": "throne",
        "number": 3,
        "wheel": {
            "slots": [
                {"kind": "archetype", "id": "king", "weight": 1, "copies": 1, "caps": {"king": 0}},
                {"kind": "nothing", "id": "", "weight": 3, "copies": 3},
            ]
        },
    }


def test_a_table_by_level_is_there_only_where_it_differs():
    first, second = exported(SEWERS)["floors"]
    only_rats = [{"id": "rat", "probability": 1}]
    assert first["table"]["levels"] == [{"below_level": 8, "fallback": None, "archetypes": only_rats, "packs": []}]
    assert second["table"] == {"fallback": None, "archetypes": only_rats, "packs": []}


def test_a_game_that_reads_no_named_table_gets_wanderers_by_their_heads():
    # In one pick: 5/4 rats, 1/4 lich and 1/8 king.
    shares = {each["id"]: each["probability"] for each in exported(SEWERS)["floors"][0]["wanderers"]["archetypes"]}
    assert shares == pytest.approx({"rat": 10 / 13, "lich": 2 / 13, "king": 1 / 13})


def test_a_queue_entry_has_the_name_of_its_group():
    assert [entry.get("group") for entry in exported(SEWERS)["nights"][0]["queue"]] == ["Van", None]


def test_it_has_no_formula_and_no_key_that_the_schema_lacks():
    text = export_bytes(SEWERS).decode()
    assert not any(f'"n {operator}' in text for operator in "*/+")
    closed = export_schema()
    for record in (closed, *closed["$defs"].values()):
        record["additionalProperties"] = False
    Draft202012Validator(closed).validate(json.loads(text))


@pytest.mark.parametrize(
    ("sections", "entries"),
    [
        ({}, 3 * 2 * (2 + 1)),
        ({"tables": [{"id": "crypt", "floors": 5, "entries": [{"archetype": "lich"}, {}]}]}, 18 + 5 * (2 + 1)),
    ],
)
def test_levels_and_named_tables_count_towards_the_limit(monkeypatch, sections, entries):
    lich = {"id": "lich", "spawn_conditions": {"min_player_level": 8}}
    project = project_of({"id": "rat"}, lich, floors=3, room_bonuses=[], **sections)
    monkeypatch.setattr(limits, "EXPORTED_ODDS", entries)
    assert design_problems(project) == []
    monkeypatch.setattr(limits, "EXPORTED_ODDS", entries - 1)
    assert [problem.code for problem in design_problems(project)] == ["export-too-large"]
    with pytest.raises(FileError, match="past the limit"):
        export_bytes(project)

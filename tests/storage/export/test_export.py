import json
import subprocess
import sys

import pytest

from spawnwright import FileError, load_project
from spawnwright.analysis.problems import design_problems
from spawnwright.edits.roster.archetypes import rename_archetype
from spawnwright.storage.export.contents import export_bytes, write_export
from spawnwright.storage.json_text import write_json
from spawnwright.storage.project.project_file import project_bytes, save_project
from tests.support import export_data, project_of

PROJECT = project_of(
    {"id": "rat", "tier": 1, "tags": ["beast"], "stats": {"xp": "n * n"}},
    {"id": "orc", "tier": 1, "spawn_max_floor": None},
    {"id": "raider", "spawn_weight": 0},
    floors=4,
    packs=[{"id": "nest", "members": [{"archetype": "rat", "count": 3}]}],
    nights=[
        {},
        {
            "name": "Two",
            "bonus": 20,
            "groups": [{"pause": 1, "delay": 0.1, "steps": [{"spawn": "raider", "count": 3}]}],
        },
    ],
    map={"terrain": ["...."] * 2, "portals": [[0, 1], [1, 0]], "princess": [3, 1]},
)


def exported(project):
    return json.loads(export_bytes(project))


def test_every_spawn_field_is_filled_in():
    fields = ("difficulty_level", "spawn_min_floor", "spawn_max_floor", "spawn_weight", "spawn_shape")
    assert [tuple(each[field] for field in fields) for each in exported(PROJECT)["archetypes"]] == [
        (25, 1, 3, 1, "flat"),
        (25, 1, None, 1, "flat"),
        (50, 1, None, 0, "flat"),
    ]


def test_a_floor_has_its_tables_and_the_stats_of_who_appears():
    *_, third, fourth = exported(PROJECT)["floors"]
    assert third["stats"]["rat"] == {"hp": 9, "speed": 2.9, "gold": 1, "size": 0.35, "xp": 9}
    assert (list(third["stats"]), list(fourth["stats"])) == (["rat", "orc"], ["orc"])
    for table, rat in ((third["table"], 1 / 2), (third["rooms"]["lair"], 2 / 3)):
        odds = {each["id"]: each["probability"] for each in table["archetypes"]}
        assert odds == pytest.approx({"rat": rat, "orc": 1 - rat})
    assert (third["table"]["packs"], fourth["table"]["packs"]) == ([{"id": "nest", "probability": 1}], [])


def test_a_night_has_its_queue_and_evaluated_numbers():
    night = exported(PROJECT)["nights"][1]
    assert [night[key] for key in ("number", "name", "bonus", "princess_damage")] == [2, "Two", 20, 3]
    assert night["stats"] == {"raider": {"hp": 7, "speed": 2.6, "gold": 1, "size": 0.35}}
    assert night["queue"] == [
        {"type": "raider", "time": 1, "delay": 1, "x": 0, "y": 1},
        {"type": "raider", "time": 1.1, "delay": 0.1, "x": 1, "y": 0},
        {"type": "raider", "time": 1.2, "delay": 0.1, "x": 0, "y": 1},
    ]


def test_no_formula_is_left():
    text = export_bytes(PROJECT).decode()
    assert not any(formula in text for formula in ("n * n", "2*n", "0.3*n", "n/2", "2 + n"))


def test_unknown_keys_survive_an_edit_and_a_save_and_reach_the_export(tmp_path):
    mine = {"mine": {"list": [1, None, "ä"]}}
    project = project_of(
        {"id": "rat", "spawn_conditions": mine, "abilities": mine, "more_ranges": [mine], **mine},
        packs=[{"id": "nest", "members": [{"archetype": "rat", **mine}], **mine}],
        nights=[{"groups": [{"steps": [{"spawn": "rat", **mine}]}, {"steps": [{"spawn": "rat"}], **mine}], **mine}],
        **dict.fromkeys(("wanderers", "siege", "map"), mine),
        **mine,
    )
    save_project(rename_archetype(project, "rat", "mouse"), tmp_path / "game.spawn.json")
    data = exported(load_project(tmp_path / "game.spawn.json"))
    (mouse,), (pack,), (night,) = data["archetypes"], data["packs"], data["nights"]
    holders = [mouse, mouse["spawn_conditions"], mouse["abilities"], *mouse["more_ranges"], pack, *pack["members"]]
    holders += [night, *night["queue"], data, data["wanderers"], data["siege"], data["map"]]
    assert [holder["mine"] for holder in holders] == [mine["mine"]] * 13


@pytest.mark.parametrize("project", [PROJECT, project_of(export_on_save="spawnwright-export.json")])
@pytest.mark.parametrize("name", ["other.spawn.json", "game.json"])
def test_an_export_never_replaces_a_project(tmp_path, project, name):
    save_project(project, path := tmp_path / name)
    with pytest.raises(FileError, match="it is a project file"):
        write_export(project, path)
    assert path.read_bytes() == project_bytes(project)


def test_an_export_replaces_only_an_earlier_export(tmp_path):
    path = tmp_path / "spawns.json"
    path.write_text("made by spawnwright-export.sh")
    with pytest.raises(FileError, match="not an export"):
        write_export(PROJECT, path)
    path.unlink()
    write_export(project_of(), path)
    write_export(PROJECT, path)
    assert path.read_bytes() == export_bytes(PROJECT)


@pytest.mark.parametrize("project", [PROJECT, project_of(mine=[{"a": 1}], name="ä")])
def test_an_export_in_pieces_is_laid_out_as_a_whole_one(project):
    assert export_bytes(project) == write_json(export_data(project))


PEAK_OF_AN_EXPORT = """
import sys, tracemalloc
from pathlib import Path
from spawnwright import load_project
from spawnwright.storage.export.contents import write_export

project = load_project(sys.argv[1])
tracemalloc.start()
write_export(project, Path(sys.argv[2]))
_, peak = tracemalloc.get_traced_memory()
print(peak)
"""


def test_a_long_export_needs_less_memory_than_its_file_takes(tmp_path):
    source = tmp_path / "game.spawn.json"
    path = tmp_path / "spawns.json"
    source.write_bytes(project_bytes(project_of(*({"id": f"a{index}"} for index in range(40)), floors=150)))
    # In a process of its own, as tracemalloc also counts other threads and the growth of caches that all tests share.
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK_OF_AN_EXPORT, source, path]))
    assert peak < path.stat().st_size / 2


def crowd(size):
    """With no rooms, each archetype is in two tables a floor: 3,000 of them make 3,000,000 entries."""
    return project_of(*({"id": f"a{index}"} for index in range(size)), floors=500, room_bonuses=[])


def test_an_export_past_its_limit_is_a_problem_and_is_refused(tmp_path):
    assert design_problems(crowd(3000)) == []
    too_many = crowd(3001)
    assert [(each.severity, each.code) for each in design_problems(too_many)] == [("error", "export-too-large")]
    with pytest.raises(FileError, match="limit of 3,000,000 entries"):
        write_export(too_many, tmp_path / "spawns.json")
    assert list(tmp_path.iterdir()) == []


def test_a_name_that_is_too_long_is_a_file_error(tmp_path):
    with pytest.raises(FileError, match="Cannot write"):
        write_export(PROJECT, tmp_path / ("x" * 300))

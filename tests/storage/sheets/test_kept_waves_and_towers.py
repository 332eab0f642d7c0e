"""A file for each shape in which games keep their waves and towers, through the command line."""

import json
from pathlib import Path

import pytest

from spawnwright import load_project
from spawnwright.cli.app import run
from spawnwright.engine.nights.schedule import night_schedule
from tests.storage.sheets.test_kept_rosters import part_of
from tests.storage.sheets.test_kinds import counts

KEPT = Path(__file__).parent / "kept" / "waves-and-towers"
EXPECTED = json.loads((KEPT / "expected.json").read_text("utf-8"))


def imported(name, folder, *flags):
    assert run(["import", str(KEPT / name), "--into", str(folder / "game.spawn.json"), "--json", *flags]) == 0
    return load_project(folder / "game.spawn.json")


@pytest.mark.parametrize("name", EXPECTED)
def test_it_comes_in_as_expected_and_again_as_no_change(tmp_path, capsys, name):
    case = dict(EXPECTED[name])
    project = imported(name, tmp_path, *case.pop("flags", []))
    nights = range(1, project.night_count + 1)
    found = {
        "nights": counts(project),
        "times": [[spawn.time for spawn in night_schedule(project, number).spawns] for number in nights],
        "archetypes": {each.id: each.to_data() for each in project.archetypes},
        "towers": {each.id: each.to_data() for each in project.towers},
        "board": json.loads(capsys.readouterr().out).get("board"),
    }
    assert part_of(found, case) == case
    assert found["archetypes"].keys() == case.get("archetypes", found["archetypes"]).keys()
    assert imported(name, tmp_path) == project


def test_a_towers_levels_are_its_upgrades(tmp_path):
    towers = imported("tower-levels-as-lists.json", tmp_path).towers
    assert [(each.id, each.upgrades_to, each.upgrade_only, each.cost, each.damage) for each in towers] == [
        ("kettle", "kettle_2", False, 45, 3),
        ("kettle_2", None, True, 55, 6),
        ("bellows", "bellows_2", False, 95, 17),
        ("bellows_2", None, True, 115, 29),
    ]


@pytest.mark.parametrize(
    ("roles", "terrain"),
    [
        (["road=road"], ("++++", "====", "++++")),
        (["Ground=open", "road=road"], ("....", "====", "....")),
    ],
)
def test_the_classes_of_tiles_and_layers_take_roles(tmp_path, roles, terrain):
    assert imported("one-layer.tmx", tmp_path, *(f"--map={role}" for role in roles)).map.terrain == terrain

"""Files of every released format version, which must always open."""

import json

import pytest

from spawnwright import load_project
from spawnwright.model.record import Record
from spawnwright.storage.project.project_file import project_bytes
from tests.formats import EVERY_FIELD as VERSION_1
from tests.formats import FROZEN_LONG_SIEGE, FROZEN_ROGUELIKE, FROZEN_STARTER, SAMPLES_2, VERSION_2, VERSION_3
from tests.support import with_one_level

FROZEN = [VERSION_1, FROZEN_STARTER, FROZEN_ROGUELIKE, FROZEN_LONG_SIEGE, VERSION_2, *SAMPLES_2.values()]
TURRET = {"cost": 15, "cost_step": 5, "refund": 5, "range": 3.5, "cooldown": 0.5, "damage": "2 + floor(n/2)"}


def in_version_3(path):
    """What the file holds, with the changes that the manual lists."""
    data = json.loads(path.read_bytes()) | {"format_version": 3}
    siege = data.get("siege", {})
    if "turret_damage" in siege:
        siege["princess_damage"] = siege["turret_damage"]
    turret = {"id": "turret"} | {name: siege.pop(f"turret_{name}", usual) for name, usual in TURRET.items()}
    if "nights" in data:
        data.setdefault("towers", [turret])
    for entry in (entry for player in data.get("players", []) for entry in player.get("builds", [])):
        if entry["action"] == "turret":
            entry.update(action="tower", tower=data["towers"][0]["id"])
    return with_one_level(data)


def unknown_keys(value):
    if isinstance(value, Record):
        return set(value.unknown_keys).union(*map(unknown_keys, vars(value).values()))
    return set().union(*map(unknown_keys, value)) if isinstance(value, tuple) else set()


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_frozen_file_opens_whole_and_saves_with_only_the_listed_changes(path):
    assert json.loads(project_bytes(load_project(path))) == in_version_3(path)


def test_no_field_of_version_1_has_become_an_unknown_key():
    foreign = "studio icon branch moon glows sprite music formation sound weather banner shout tileset owner"
    assert sorted(unknown_keys(load_project(VERSION_1))) == sorted(foreign.split())


def test_no_field_of_version_2_has_become_an_unknown_key():
    assert unknown_keys(load_project(VERSION_2)) == {"studio", "towers", "music"}


@pytest.mark.parametrize("level", ["meadow", "ford"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_version_3_opens_whole_from_any_level_and_mode(level, mode):
    project = load_project(VERSION_3, level, mode)
    assert json.loads(project_bytes(project)) == json.loads(VERSION_3.read_bytes())
    assert unknown_keys(project.game) == {"studio", "levels", "music"}

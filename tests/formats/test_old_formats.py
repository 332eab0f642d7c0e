"""Files of every released format version, which must always open."""

import json
from pathlib import Path

from spawnwright import load_project
from spawnwright.model.record import Record
from spawnwright.storage.project.project_file import project_bytes

VERSION_1 = Path(__file__).with_name("version-1.spawn.json")
VERSION_2 = Path(__file__).with_name("version-2.spawn.json")


def assert_holds(loaded, written, place):
    if isinstance(written, dict):
        for key, value in written.items():
            holder = vars(loaded) | loaded.unknown_keys if isinstance(loaded, Record) else loaded
            assert_holds(holder[key], value, f"{place}.{key}")
    elif isinstance(written, list):
        for index, (item, value) in enumerate(zip(loaded, written, strict=True)):
            assert_holds(item, value, f"{place}[{index}]")
    else:
        assert loaded == written, place


def unknown_keys(value):
    if isinstance(value, Record):
        return set(value.unknown_keys).union(*map(unknown_keys, vars(value).values()))
    return set().union(*map(unknown_keys, value)) if isinstance(value, tuple) else set()


def test_version_1_opens_whole():
    assert_holds(load_project(VERSION_1), json.loads(VERSION_1.read_bytes()) | {"format_version": 2}, "project")


def test_no_field_of_version_1_has_become_an_unknown_key():
    foreign = "studio icon branch moon glows sprite music formation sound weather banner shout tileset owner"
    assert sorted(unknown_keys(load_project(VERSION_1))) == sorted(foreign.split())


def test_saving_version_1_changes_only_the_version():
    expected = json.loads(VERSION_1.read_bytes()) | {"format_version": 2}
    assert json.loads(project_bytes(load_project(VERSION_1))) == expected


def test_version_2_opens_whole_and_saves_unchanged():
    written = json.loads(VERSION_2.read_bytes())
    project = load_project(VERSION_2)
    assert json.loads(project_bytes(project)) == written
    assert project.own_keys == written.pop("own_keys")
    fields = project.with_unknown_keys({"studio": project.unknown_keys["studio"]})
    assert_holds(fields, written, "project")


def test_no_field_of_version_2_has_become_an_unknown_key():
    assert unknown_keys(load_project(VERSION_2)) == {"studio", "towers", "music"}

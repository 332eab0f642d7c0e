"""A studio's keys in an older file, where later fields have taken their names."""

import copy
import json

import pytest

from spawnwright import Project
from spawnwright.model.errors import MalformedError
from spawnwright.model.record import Record
from spawnwright.model.versions import VERSION_1_KEYS, VERSION_2_KEYS, held_kinds
from spawnwright.storage.project.project_file import parse_project, project_bytes
from tests.formats import EVERY_FIELD, VERSION_2
from tests.support import export_data

THEIRS = {"theirs": ["not ours"]}
# For each kind of record that the export passes keys on from: a place in the frozen sample, and where its keys arrive.
PLACES = [
    ((), ()),
    (("archetypes", 1), ("archetypes", 1)),
    (("archetypes", 1, "abilities"), ("archetypes", 1, "abilities")),
    (("archetypes", 1, "spawn_conditions"), ("archetypes", 1, "spawn_conditions")),
    (("archetypes", 1, "more_ranges", 0), ("archetypes", 1, "more_ranges", 0)),
    (("tags", 0), ("tags", 0)),
    (("room_bonuses", 0), ("room_bonuses", 0)),
    (("out_of_depth",), ("out_of_depth",)),
    (("packs", 0), ("packs", 0)),
    (("packs", 0, "members", 0), ("packs", 0, "members", 0)),
    (("wanderers",), ("wanderers",)),
    (("map",), ("map",)),
    (("siege",), ("siege",)),
    (("nights", 0), ("nights", 0)),
    (("nights", 0, "groups", 0), ("nights", 0, "queue", 0)),
    (("nights", 0, "groups", 0, "steps", 0), ("nights", 0, "queue", 0)),
]


def at(data, place):
    for key in place:
        data = data[key]
    return data


def every_kind(kind=Project, found=None):
    found = found or {kind}
    for kinds in held_kinds(kind).values():
        for held in set(kinds) - found:
            found.add(held)
            every_kind(held, found)
    return found


def later_names(keys):
    """Every field name that a version did not have in that kind of record, so a new field is covered as it comes."""
    known = {key for names in keys.values() for key in names}
    names = {"own_keys"}
    for kind in every_kind():
        names |= set(kind.model_fields) - set(keys.get(kind.__name__, known))
    return names


def records(record, place=()):
    yield place, record
    for name, value in vars(record).items():
        for key, item in enumerate(value) if isinstance(value, tuple) else [(None, value)]:
            if isinstance(item, Record) and name in record.model_fields_set:
                yield from records(item, (*place, name) if key is None else (*place, name, key))


def crowded(path, keys):
    """A frozen sample, with every later name as a key of the studio's in every record that had no such field."""
    data = json.loads(path.read_bytes())
    added = {}
    for place, record in records(Project.from_data(data)):
        if type(record).__name__ in keys:  # the turret was no record
            added[place] = later_names(keys) - set(keys[type(record).__name__]) - set(at(data, place))
            at(data, place).update(dict.fromkeys(added[place], THEIRS))
    return data, added


@pytest.fixture(scope="module")
def crowded_export():
    data, added = crowded(EVERY_FIELD, VERSION_1_KEYS)
    return export_data(parse_project(project_bytes(Project.from_data(data)), EVERY_FIELD)), added


def test_every_released_kind_is_still_known_by_its_name():
    assert set(VERSION_2_KEYS) <= {kind.__name__ for kind in every_kind()}


@pytest.mark.parametrize(("path", "keys"), [(EVERY_FIELD, VERSION_1_KEYS), (VERSION_2, VERSION_2_KEYS)], ids=["1", "2"])
def test_no_own_key_is_read_as_a_field_or_lost_in_a_save(path, keys):
    data, added = crowded(path, keys)
    untouched = copy.deepcopy(data)
    saved = dict(records(parse_project(project_bytes(Project.from_data(data)), path)))
    assert data == untouched
    plain = dict(records(parse_project(path.read_bytes(), path)))
    moved = dict(records(Project.from_data(data)))
    for place, names in added.items():
        if place[:1] == ("targets",):  # those on nights come first once they are a level's
            place = next(now for now, record in saved.items() if record == moved[place])
        assert saved[place].unknown_keys == plain[place].unknown_keys | dict.fromkeys(names, THEIRS)
        assert type(saved[place]) is type(plain[place])


@pytest.mark.parametrize(("written", "arrives"), PLACES)
def test_own_keys_reach_the_export_loose_or_apart(crowded_export, written, arrives):
    export, added = crowded_export
    record = at(export, arrives)
    theirs = record | record["own_keys"]
    assert {key for key in added[written] if theirs[key] != THEIRS} == set()


def test_a_key_of_ours_keeps_its_name_in_the_export():
    rat = {"id": "rat", "icon": {"atlas": 3}, "sprite": "rat.png"}
    (exported,) = export_data(Project.from_data({"format_version": 1, "archetypes": [rat]}))["archetypes"]
    assert (exported["icon"], exported["own_keys"], exported["sprite"]) == ("", {"icon": {"atlas": 3}}, "rat.png")


def test_the_exports_version_stays_1():
    project = Project(format_version=1)
    assert (project.format_version, export_data(project)["format_version"]) == (3, 1)


def test_own_keys_must_be_an_object():
    with pytest.raises(MalformedError, match=r"archetypes\[0\] \(rat\): own_keys must be an object"):
        Project.from_data({"format_version": 2, "archetypes": [{"id": "rat", "own_keys": 3}]})

"""A studio's keys in a version 1 file, where later fields have taken their names."""

import copy
import json

import pytest

from spawnwright import Project
from spawnwright.model.errors import MalformedError
from spawnwright.model.record import Record
from spawnwright.model.versions import VERSION_1_KEYS, held_kinds
from spawnwright.storage.export.contents import export_data
from spawnwright.storage.project.project_file import parse_project, project_bytes
from tests.formats.test_old_formats import VERSION_1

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


def later_names():
    """Every field name that version 1 did not have in that kind of record, so a new field is covered as it comes."""
    first = {key for keys in VERSION_1_KEYS.values() for key in keys}
    names = {"own_keys"}
    for kind in every_kind():
        names |= set(kind.model_fields) - set(VERSION_1_KEYS.get(kind.__name__, first))
    return names


def records(record, place=()):
    yield place, record
    for name, value in vars(record).items():
        for key, item in enumerate(value) if isinstance(value, tuple) else [(None, value)]:
            if isinstance(item, Record) and name in record.model_fields_set:
                yield from records(item, (*place, name) if key is None else (*place, name, key))


@pytest.fixture(scope="module")
def crowded():
    """The frozen sample, with every later name as a key of the studio's in every record that had no such field."""
    data = json.loads(VERSION_1.read_bytes())
    added = {}
    for place, record in records(Project.from_data(data)):
        added[place] = later_names() - set(VERSION_1_KEYS[type(record).__name__]) - set(at(data, place))
        at(data, place).update(dict.fromkeys(added[place], THEIRS))
    return data, added


def test_every_kind_of_version_1_is_still_known_by_its_name():
    assert set(VERSION_1_KEYS) <= {kind.__name__ for kind in every_kind()}


def test_no_own_key_is_read_as_a_field_or_lost_in_a_save(crowded):
    data, added = crowded
    untouched = copy.deepcopy(data)
    saved = parse_project(project_bytes(Project.from_data(data)), VERSION_1)
    assert data == untouched
    plain = dict(records(parse_project(VERSION_1.read_bytes(), VERSION_1)))
    for place, record in records(saved):
        assert record.unknown_keys == plain[place].unknown_keys | dict.fromkeys(added[place], THEIRS)
        assert type(record) is type(plain[place])


@pytest.mark.parametrize(("written", "arrives"), PLACES)
def test_own_keys_reach_the_export_under_their_own_names(crowded, written, arrives):
    data, added = crowded
    exported = at(export_data(parse_project(project_bytes(Project.from_data(data)), VERSION_1)), arrives)
    # The first export's own keys never gave way.
    first = {"nights": {"stats"}}.get(written[0], set()) if len(written) == 2 else set()
    assert {key for key in added[written] - first if exported[key] != THEIRS} == set()


def test_the_exports_version_stays_1():
    project = Project(format_version=1)
    assert (project.format_version, export_data(project)["format_version"]) == (2, 1)


def test_own_keys_must_be_an_object():
    with pytest.raises(MalformedError, match=r"archetypes\[0\] \(rat\): own_keys must be an object"):
        Project.from_data({"format_version": 2, "archetypes": [{"id": "rat", "own_keys": 3}]})

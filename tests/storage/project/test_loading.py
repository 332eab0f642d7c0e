"""Opening files as editors, merges and mistakes leave them."""

import codecs
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spawnwright import FileError, load_project
from spawnwright.model import limits
from spawnwright.storage.bundled import STARTER
from spawnwright.storage.export.contents import export_bytes
from spawnwright.storage.project.project_file import parse_project, project_bytes
from tests.support import project_of

PATH = Path("game.spawn.json")
TEXT = '{\n"format_version": 1,\n"archetypes": [\n{"id": "rat", "name": "Rät"}\n]\n}\n'


def slip(old, new):
    return TEXT.replace(old, new).encode()


@pytest.mark.parametrize("data", [codecs.BOM_UTF8 + TEXT.encode(), slip("\n", "\r\n"), TEXT.encode("utf-16")])
def test_what_windows_editors_write_opens(data):
    assert parse_project(data, PATH) == project_of({"id": "rat", "name": "Rät"})


BROKEN = [
    (slip('{"id"', '<<<<<<< HEAD\n{"id": "a"}\n=======\n{"id"'), "line 4 is a merge-conflict marker"),
    (slip('"Rät"}', '"Rät"},'), "line 4 has a trailing comma"),
    (slip('"Rät"}', '"Rät",}').replace(b"\n", b"\r\n"), "line 4 has a trailing comma"),
    (slip('"name"', '"id"'), "line 4 repeats the key 'id'"),
    (slip("]\n", '],\n"archetypes": []'), "line 6 repeats the key 'archetypes'"),
    (slip('"rat"', "'rat'"), "line 4, column 8: JSON needs double quotes"),
    (slip("[\n", "[ // all\n"), "line 3, column 17: JSON has no comments"),
    (slip('"name": "Rät"', '"spawn_weight": 1,5'), "decimal point"),
    (slip('"name": "Rät"', '"spawn_weight": NaN'), "archetypes[0] (rat).spawn_weight: must be"),
    (slip('"name": "Rät"', '"spawn_weight": 1e999'), "archetypes[0] (rat).spawn_weight: must be"),
    (slip('"Rät"', "9" * 5000), "thousands of digits"),
    (slip('"Rät"', "[" * 100_000), "nested past the limit"),
    (TEXT.encode("latin-1"), "line 4 is not UTF-8"),
    (TEXT[:45].encode(), "ends too soon"),
    (f"```json\n{TEXT}```".encode(), "line 1, column 1: this is a Markdown code fence"),
    (b" \n", "empty"),
    (b"[]", "it is a list"),
    (b"{}", "no format_version"),
    (b'{"format_version": 4, "archetypes": 7}', "format_version 4, from a newer Spawnwright"),
    (export_bytes(project_of({"id": "rat"})), "it is an export"),
]


@pytest.mark.parametrize(("data", "words"), BROKEN, ids=[words for _, words in BROKEN])
def test_a_file_that_cannot_be_opened_gives_its_one_cause(data, words):
    with pytest.raises(FileError) as caught:
        parse_project(data, PATH)
    (line,) = str(caught.value).splitlines()
    assert str(PATH) in line and words in line


def test_a_missing_file_a_folder_and_an_oversized_file(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for name, words in (("none", "no such file"), (".", "folder"), ("huge", "limit of 50 MB")):
        with pytest.raises(FileError, match=words):
            load_project(tmp_path / name)


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else list(enumerate(value))[:2]:
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


ODD_VALUES = [None, True, -1, 0, 0.5, 1e308, 10**400, "", "x", "\ud800", [], [[]], [None], {}, {"": {}}, {"\ud800": 1}]


@settings(max_examples=300)
@given(st.integers(0, 10_000), st.sampled_from(ODD_VALUES))
def test_any_value_anywhere_is_refused_or_survives_a_save(index, value):
    data = json.loads(STARTER.read_bytes())
    places = list(slots(data))
    holder, key = places[index % len(places)]
    holder[key] = value
    try:
        project = parse_project(json.dumps(data).encode(), PATH)
    except FileError as error:
        assert str(error).startswith(f"Cannot open {PATH}: ")
    else:
        assert parse_project(project_bytes(project), PATH) == project

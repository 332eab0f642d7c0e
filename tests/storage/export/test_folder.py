"""A game's export to a folder."""

import json
import re

import pytest

from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.model.errors import FileError
from spawnwright.storage.export import folder as folder_module
from spawnwright.storage.export.folder import write_folder
from spawnwright.storage.replacing import EditedFileError
from tests.support import export_data
from tests.whole_game import GAME, whole_game

BOTH = whole_game(floors=1).game
MEADOW = BOTH.changed(levels=BOTH.levels[:1])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def listed(folder):
    return json.loads((folder / "index.json").read_bytes())["files"]


def test_the_index_has_names_for_a_menu_or_else_the_ids(tmp_path):
    write_folder(whole_game(modes=[{"id": "hard", "name": "Nightmare"}]).game, tmp_path)
    names = [(each["level_name"], each["mode_name"]) for each in listed(tmp_path)]
    assert names == [("The meadow", "Nightmare"), ("pass", "Nightmare")]


def test_the_files_of_a_deleted_level_go_and_nothing_else(tmp_path):
    write_folder(BOTH, tmp_path)
    (tmp_path / "notes.json").write_text("{}")
    (tmp_path / "my copy.json").write_bytes((tmp_path / "pass.hard.json").read_bytes())
    (tmp_path / "pass.normal.json").write_text("no export any more")
    untouched = (tmp_path / "meadow.hard.json").stat()
    write_folder(MEADOW, tmp_path)
    kept = {"notes.json", "my copy.json", "pass.normal.json"}
    assert contents(tmp_path).keys() == kept | {"index.json", "meadow.normal.json", "meadow.hard.json"}
    assert (tmp_path / "meadow.hard.json").stat().st_ino == untouched.st_ino


def test_an_index_cannot_lead_to_a_file_outside_its_folder(tmp_path):
    write_folder(BOTH, tmp_path)
    before = contents(tmp_path)
    inner = tmp_path / "inner"
    inner.mkdir()
    names = ["../pass.hard.json", str(tmp_path / "pass.normal.json")]
    (inner / "index.json").write_text(json.dumps({"files": [{"level": "a", "file": name} for name in names]}))
    write_folder(MEADOW, inner)
    assert all((tmp_path / name).read_bytes() == data for name, data in before.items())


def test_any_ids_give_safe_names_that_differ_in_more_than_case(tmp_path):
    ids = [
        "cove",
        "Cove",
        "COVE",
        "../up",
        "a/b",
        "a_b",
        "a:b",
        "con",
        "NUL",
        "龍",
        "洞",
        "a.b",
        "index",
        "é" * 80,
        "..",
    ]
    game = BOTH.changed(levels=[{"id": each} for each in ids], modes=[{"id": "x" * 80}])
    write_folder(game, tmp_path / "out")
    entries = listed(tmp_path / "out")
    assert len({each["file"].lower() for each in entries}) == len(ids)
    for level, entry in zip(ids, entries, strict=True):
        assert re.fullmatch(r"(?!con\.|nul\.)[a-z0-9_~-]+\.x+\.json", entry["file"])
        assert json.loads((tmp_path / "out" / entry["file"]).read_bytes())["level"] == level == entry["level"]
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_the_index_lists_only_whole_files_at_every_step(tmp_path, monkeypatch):
    write_folder(BOTH, tmp_path)
    steps = []

    def watched(action):
        def act(path, *arguments, **named):
            action(path, *arguments, **named)
            steps.append(path.name)
            assert all(json.loads((tmp_path / each["file"]).read_bytes())["nights"] for each in listed(tmp_path))

        return act

    for name in ("write_over", "remove_file"):
        monkeypatch.setattr(folder_module, name, watched(getattr(folder_module, name)))
    write_folder(BOTH.with_value(("levels", 1, "id"), "gap"), tmp_path)
    assert steps == ["gap.normal.json", "gap.hard.json", "index.json", "pass.hard.json", "pass.normal.json"]


def test_a_cancelled_export_leaves_the_folder_as_it_was(tmp_path):
    write_folder(BOTH, tmp_path)
    before = contents(tmp_path)
    progress = Progress(lambda done, _: done > 0.75 and progress.cancel())
    with pytest.raises(CancelledError):
        write_folder(BOTH.changed(name="Later"), tmp_path, progress)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["index.json", "pass.hard.json"])
def test_a_file_of_another_kind_stops_the_whole_export(tmp_path, name):
    (tmp_path / name).write_text('{"files": ["ours"]}')
    with pytest.raises(FileError, match=f"Cannot replace .*{name}"):
        write_folder(BOTH, tmp_path, force=True)
    assert list(contents(tmp_path)) == [name]


@pytest.mark.parametrize("name", ["meadow.hard.json", "pass.hard.json", "index.json"])
def test_an_edited_file_is_replaced_or_removed_only_by_force_and_with_a_backup(tmp_path, name):
    write_folder(BOTH, tmp_path)
    edited = (tmp_path / name).read_bytes() + b" "
    (tmp_path / name).write_bytes(edited)
    before = contents(tmp_path)
    with pytest.raises(EditedFileError, match=name):
        write_folder(MEADOW, tmp_path)
    assert contents(tmp_path) == before
    assert write_folder(MEADOW, tmp_path, force=True)[tmp_path / name].read_bytes() == edited


def test_a_mode_reaches_each_stat_and_population_of_the_floors():
    tables = [GAME["tables"][0] | {"population": {"rooms": 3, "min": 1, "max": 3}}]
    data = export_data(whole_game("meadow", "hard", floors=2, population={"min": 5}, tables=tables))
    assert data["floors"][1]["stats"]["bat"]["hp"] == 10
    assert data["floors"][0]["population"] == {"rooms": 1, "min": 8, "max": 8}
    assert data["table_floors"][0]["stats"]["rat"]["armour"] == 2
    assert data["table_floors"][0]["population"] == {"rooms": 3, "min": 1, "max": 5}
    assert [data["table_rules"]["stats"][name]["hp"] for name in ("rat", "bat")] == [[10], [5, 10]]

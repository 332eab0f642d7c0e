"""Exporting, importing, comparing and reloading a game of several levels in the window."""

import json

import pytest

from spawnwright.storage.project.backups import backups_of
from spawnwright.storage.project.journal import read_entry
from spawnwright.storage.project.project_file import read_project, save_project
from tests.gui.designer import press
from tests.gui.shell.test_comparison import compared, rows
from tests.tiled_maps import BEND_AS_ROAD, layer, tmx
from tests.whole_game import night, whole_game


@pytest.fixture
def path(designer, tmp_path):
    """Of the open game, whose second level is in view in its second mode."""
    path = tmp_path / "game.spawn.json"
    save_project(whole_game(floors=1), path)
    designer.window.files.open(path)
    designer.document.select_level("pass", "hard")
    return path


def with_bonus(project):
    return project.showing("meadow", "normal").with_value(("nights", 0, "bonus"), 5)


def test_export_asks_for_a_folder_and_export_on_save_needs_one(designer, path):
    (path.parent / "out").mkdir()
    designer.will_answer(path.parent / "out")
    designer.menu("Export JSON")
    assert len(json.loads((path.parent / "out" / "index.json").read_bytes())["files"]) == 4

    designer.document.edit("Set", lambda project: project.changed(export_on_save="spawns.json"))
    designer.will_answer("OK")
    designer.menu("Save")
    assert "set Export on save to a folder" in designer.read[-1]
    assert not (path.parent / "spawns.json").exists()

    designer.document.edit("Set", lambda project: project.changed(export_on_save="spawns/"))
    designer.menu("Save")
    edited = path.parent / "spawns" / "pass.hard.json"
    exported = edited.read_bytes()
    edited.write_bytes(exported + b" ")
    designer.will_answer("Replace")
    designer.menu("Save")
    designer.wait_until(lambda: edited.read_bytes() == exported)
    assert "pass.hard.json was edited" in designer.read[-1]


def test_the_godot_demo_plays_the_open_game(designer, path):
    (folder := path.parent / "demo").mkdir()
    designer.will_answer(folder)
    designer.menu("Write Godot demo game")
    files = json.loads((folder / "spawns/index.json").read_bytes())["files"]
    assert {(each["level"], each["mode"]) for each in files} == {
        (level, mode) for level in ("meadow", "pass") for mode in ("normal", "hard")
    }
    assert not (folder / "crossroads.spawn.json").exists()


def test_a_wave_table_and_a_map_go_into_a_level_that_is_not_in_view(designer, path):
    def answer(dialog):
        choice = designer.find("Into level", dialog)
        assert choice.currentText() == "pass"
        choice.setCurrentIndex(0)
        press(dialog, "Import")

    untouched = designer.project.game.levels[1]
    (path.parent / "Cove.csv").write_text("Wave,Enemy,Count\n1,bat,77\n")
    (path.parent / "Cove.tmx").write_text(tmx(layer("Road")))
    for menu, name in (("Import a spreadsheet", "Cove.csv"), ("Import Tiled map", "Cove.tmx")):
        designer.document.select_level("pass", "hard")
        designer.will_answer(path.parent / name, answer)
        designer.menu(menu)
        assert designer.project.ids == ("meadow", "hard")
    meadow, second = designer.project.game.levels
    assert meadow.nights[0].to_data()["groups"][0]["steps"][0]["count"] == 77
    assert meadow.map.terrain == BEND_AS_ROAD
    assert second == untouched


@pytest.mark.parametrize("into", ["pass", "A new level"])
def test_a_wave_table_and_a_map_go_into_the_level_in_view_or_a_new_one(designer, path, into):
    def answer(dialog):
        choice = designer.find("Into level", dialog)
        assert choice.isVisible()
        assert choice.findText(into) >= 0
        choice.setCurrentText(into)
        press(dialog, "Import")

    before = designer.project
    (path.parent / "Cove.csv").write_text("Wave,Enemy,Count\n1,bat,2\n")
    (path.parent / "Cove.tmx").write_text(tmx(layer("Road")))
    expected = {"pass": "pass", "A new level": "cove"}[into]
    for menu, name in (("Import a spreadsheet", "Cove.csv"), ("Import Tiled map", "Cove.tmx")):
        designer.will_answer(path.parent / name, answer)
        designer.menu(menu)
        level = designer.project.game.levels[-1]
        assert designer.project.ids == (level.id, "hard") == (expected, "hard")
        assert designer.project.game.levels[:-1] == before.game.levels[: 1 if into == "pass" else 2]
        if name == "Cove.csv":
            assert level.nights[0].to_data()["groups"][0]["steps"][0] == night("bat", 2)["groups"][0]["steps"][0]
        else:
            assert level.map.terrain == BEND_AS_ROAD
        designer.keys("Ctrl+Z")
        assert designer.project == before


def test_a_reload_a_restore_and_the_journal_keep_every_level_and_the_one_in_view(designer, path):
    original = designer.project
    save_project(with_bonus(original), path)
    designer.wait_until(lambda: designer.project.game == with_bonus(original).game)
    assert (designer.project.ids, designer.document.dirty) == (("pass", "hard"), False)

    designer.will_answer(backups_of(path)[0])
    designer.menu("Restore a backup")
    assert designer.project == original
    assert designer.window.recovery.keep_now()
    assert read_entry(designer.window.recovery.journal).project == original
    designer.menu("Save")
    assert read_project(path).game == original.game


def test_a_click_on_a_change_opens_its_level(designer, path):
    designer.document.edit(
        "Note", lambda project: project.showing("meadow", None).with_value(("nights", 1, "notes"), "x")
    )
    designer.document.select_level("pass")
    designer.menu("Compare with the saved file")
    dialog = compared(designer)
    assert rows(dialog.changes) == [["level meadow, night 2, notes", "none", "x"]]
    designer.click(dialog.changes, dialog.changes.visualItemRect(dialog.changes.topLevelItem(0)).center())
    assert (designer.project.level.id, designer.window.pages.name, designer.document.night) == ("meadow", "Nights", 1)

"""What the window's output may replace."""

import pytest

from spawnwright import load_project
from spawnwright.storage.project.project_file import save_project
from tests.gui.designer import press
from tests.support import project_of


@pytest.fixture
def original(designer, tmp_path):
    """An open project that has exported on save, and has been edited since."""
    (tmp_path / "design").mkdir()
    path = tmp_path / "design" / "game.spawn.json"
    save_project(project_of({"id": "rat"}, export_on_save="../spawns.json"), path)
    designer.window.files.open(path)
    designer.keys("Ctrl+S")
    designer.click_cell(designer.window.pages.current.table, 0)
    designer.fill("Name", "Experiment")
    return path


@pytest.mark.parametrize("folder", ["design", "trials"])
@pytest.mark.parametrize(("answer", "setting"), [("Turn it off", ""), ("Keep exporting", "../spawns.json")])
def test_save_as_asks_before_a_copy_takes_over_the_export(designer, original, tmp_path, folder, answer, setting):
    (tmp_path / folder).mkdir(exist_ok=True)
    designer.will_answer(copy := tmp_path / folder / "copy.spawn.json", answer)
    designer.menu("Save as")
    assert not designer.document.dirty
    designer.keys("Ctrl+S")
    assert ("Experiment" in (tmp_path / "spawns.json").read_text()) == bool(setting)
    assert load_project(copy).export_on_save == setting
    assert load_project(original).export_on_save == "../spawns.json"


def test_a_cancelled_save_as_changes_nothing(designer, original):
    designer.will_answer(copy := original.with_name("copy.spawn.json"), "Cancel")
    designer.menu("Save as")
    assert not copy.exists()
    assert (designer.document.path, designer.project.export_on_save) == (original, "../spawns.json")


def test_a_copy_with_an_export_of_its_own_is_not_asked_about(designer, original, tmp_path):
    (tmp_path / "sequel" / "design").mkdir(parents=True)
    designer.will_answer(tmp_path / "sequel" / "design" / "game.spawn.json")
    designer.menu("Save as")
    assert "Experiment" in (tmp_path / "sequel" / "spawns.json").read_text()


@pytest.mark.parametrize("command", ["Save as", "Export JSON", "Export roster", "Save night as Markdown"])
def test_no_command_replaces_a_file_of_another_kind(designer, tmp_path, command):
    path = tmp_path / ("roster.csv" if command == "Save as" else "other.csv")
    content = "id\nrat\n" if command == "Save as" else '{"format_version": 1}'
    path.write_text(content)
    designer.will_answer(path, lambda dialog: press(dialog, "Yes"), "OK")
    designer.menu(command)
    assert "Cannot replace" in designer.read[-1]
    assert path.read_text() == content


@pytest.mark.parametrize("by_hand", [False, True])
def test_undo_in_a_copy_never_brings_back_the_originals_export(designer, original, tmp_path, by_hand):
    exported = (tmp_path / "spawns.json").read_bytes()
    designer.document.edit("Rename", lambda project: project.changed(name="Trial"))
    if by_hand:
        designer.document.edit("Export on save", lambda project: project.changed(export_on_save=""))
    designer.will_answer(copy := original.with_name("copy.spawn.json"), *[] if by_hand else ["Turn it off"])
    designer.menu("Save as")
    designer.keys("Ctrl+Z")
    designer.keys("Ctrl+S")
    assert (tmp_path / "spawns.json").read_bytes() == exported
    assert load_project(copy).export_on_save == ""


@pytest.mark.parametrize("answer", ["Replace", "Cancel"])
def test_an_edited_runtime_is_asked_about(designer, original, tmp_path, answer):
    (mine := tmp_path / "spawnwright.gd").write_text("# mine")
    designer.will_answer(answer)
    designer.menu("Write GDScript file")
    assert "edited spawnwright.gd" in designer.read[-1]
    assert (mine.read_text("utf-8") == "# mine") == (answer == "Cancel")


def test_a_workbook_that_the_designer_agrees_to_replace_is_backed_up(designer, tmp_path, state_folder):
    (path := tmp_path / "mine.xlsx").write_bytes(b"mine")
    designer.will_answer(path, lambda dialog: press(dialog, "Yes"))
    designer.menu("Export workbook")
    assert path.read_bytes().startswith(b"PK")
    assert [backup.read_bytes() for backup in state_folder.glob("backups/*/*")] == [b"mine"]

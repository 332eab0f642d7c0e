"""Comparing the open project with a file, from the File menu."""

from PySide6.QtWidgets import QApplication

from spawnwright.storage.project.backups import backups_of
from spawnwright.storage.project.project_file import save_project
from tests.support import project_of


def rows(tree):
    return [[tree.topLevelItem(row).text(column) for column in range(3)] for row in range(tree.topLevelItemCount())]


def compared(designer):
    dialog = designer.window.comparison.dialog
    designer.wait_until(dialog.copy.isEnabled)
    return dialog


def test_the_saved_file_is_compared_and_a_click_goes_to_the_place(designer, tmp_path):
    save_project(project_of({"id": "rat"}, {"id": "bat"}, floors=1), tmp_path / "game.spawn.json")
    designer.window.files.open(tmp_path / "game.spawn.json")
    designer.menu("Compare with the saved file")
    assert compared(designer).job.text.text() == "No changes."

    designer.document.edit("Weigh", lambda project: project.with_value(("archetypes", 1, "spawn_weight"), 3))
    dialog = compared(designer)
    assert rows(dialog.changes) == [["archetype bat, weight", "1", "3"]]
    assert ["odds of bat on floor 1", "50%", "75%"] in rows(dialog.effects)
    designer.page("Wanderers")
    designer.click(dialog.changes, dialog.changes.visualItemRect(dialog.changes.topLevelItem(0)).center())
    assert designer.window.pages.name == "Archetypes"
    assert designer.document.selected == ("bat",)
    designer.click(dialog.copy)
    assert "| archetype bat, weight | 1 | 3 |" in QApplication.clipboard().text()


def test_a_backup_is_compared(designer, tmp_path):
    path = tmp_path / "game.spawn.json"
    save_project(project_of(name="First"), path)
    save_project(project_of(name="Second"), path)
    designer.window.files.open(path)
    designer.will_answer(backups_of(path)[0])
    designer.menu("Compare with a backup")
    assert rows(compared(designer).changes) == [["name", "First", "Second"]]


def test_a_file_that_is_no_project_is_named(designer, tmp_path):
    (tmp_path / "list.json").write_text("[]")
    designer.will_answer(tmp_path / "list.json")
    designer.menu("Compare with another file")
    designer.wait_until(lambda: "it is a list, not a project" in designer.window.comparison.dialog.job.text.text())

import json

import pytest

from spawnwright import load_project
from spawnwright.storage.project.project_file import save_project
from tests.gui.designer import texts
from tests.support import project_of


@pytest.fixture
def saved(designer, tmp_path):
    path = tmp_path / "game.spawn.json"
    save_project(project_of({"id": "rat"}), path)
    designer.will_answer(path)
    designer.keys("Ctrl+O")
    return path


def add(designer):
    designer.click("Add archetype")
    designer.keys("Esc")


def test_the_title_marks_unsaved_work_until_it_is_saved(designer, tmp_path):
    assert (designer.window.windowTitle(), designer.window.isWindowModified()) == ("Untitled[*] — Spawnwright", False)
    add(designer)
    assert designer.window.isWindowModified()
    designer.will_answer(tmp_path / "mine")
    designer.keys("Ctrl+S")
    assert (designer.window.windowTitle(), designer.window.isWindowModified()) == ("mine[*] — Spawnwright", False)
    assert load_project(tmp_path / "mine.spawn.json") == designer.project
    designer.keys("Ctrl+Z")
    assert designer.window.isWindowModified()
    designer.keys("Ctrl+Shift+Z")
    assert not designer.window.isWindowModified()


def test_closing_asks_and_cancel_keeps_the_window(designer, saved):
    add(designer)
    designer.will_answer("Cancel", "Save")
    designer.keys("Ctrl+Q")
    assert designer.window.isVisible()
    designer.keys("Ctrl+Q")
    assert not designer.window.isVisible()
    assert len(load_project(saved).archetypes) == 2


def test_a_save_takes_what_is_still_being_typed(designer, saved):
    designer.click_cell(designer.window.pages.current.table, 0)
    designer.fill("Name", "Sewer rat", then="Ctrl+S")
    assert load_project(saved).archetypes[0].name == "Sewer rat"


def test_an_unreadable_file_gives_its_place_and_leaves_the_work_alone(designer, tmp_path):
    add(designer)
    work, path = designer.project, tmp_path / "bad.spawn.json"
    path.write_text('{"format_version": 1, "archetypes": [{"id": "rat", "spawn_weight": -2}]}')
    designer.will_answer(path, "OK")
    designer.keys("Ctrl+O")
    assert "archetypes[0] (rat).spawn_weight: must be 0 or more, not -2" in designer.read[-1]
    assert designer.project is work


def test_recent_files_and_the_page_are_remembered(designer, saved, starter):
    designer.page("Nights")
    designer.close()
    designer.start(starter)
    assert designer.window.pages.name == "Nights"
    file_menu = designer.window.menuBar().actions()[0].menu()
    file_menu.aboutToShow.emit()
    (entry,) = next(each for each in file_menu.actions() if each.text() == "Open &recent").menu().actions()
    entry.trigger()
    assert designer.document.path == saved


def test_errors_block_the_export(designer):
    designer.window.files.show(project_of(nights=[{"groups": [{"steps": [{"spawn": "nobody"}]}]}]))
    designer.will_answer("OK")
    designer.keys("Ctrl+E")
    assert "There is no archetype 'nobody'" in designer.read[0]


def test_the_history_names_each_step_and_goes_back_to_it(designer, saved):
    add(designer)
    designer.fill("Role", "Brute")
    designer.keys("Ctrl+H")
    history = designer.find("Undo history", designer.window)
    assert texts(history) == [["Open"], ["Add archetype"], ["Change role of new_archetype"]]
    designer.click_cell(history, 0)
    assert not designer.document.dirty


def test_a_newcomer_gets_from_an_empty_project_to_a_preview_and_an_export(designer, tmp_path):
    designer.keys("Ctrl+N")
    designer.click("Add archetype")
    designer.type("slime")
    designer.keys("Return")
    designer.page("Nights")
    designer.click("Palette")
    designer.keys("Return")
    designer.click("Watch this night")
    siege = designer.window.pages.current
    designer.wait_until(lambda: siege.transport.playing)
    assert siege.recording.totals == {"slime": 1}
    designer.will_answer(tmp_path / "out.json")
    designer.keys("Ctrl+E")
    (night,) = json.loads((tmp_path / "out.json").read_text())["nights"]
    assert night["queue"] == [{"type": "slime", "time": 0, "delay": 0, "x": 0, "y": 6}]

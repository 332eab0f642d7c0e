import json
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

from spawnwright import load_project
from spawnwright.storage.files import state_folder
from spawnwright.storage.project.backups import backups_of
from spawnwright.storage.project.journal import journal_folder, journals, read_entry
from spawnwright.storage.project.project_file import project_bytes, save_project
from tests.support import project_of

THEIRS = project_of({"id": "rat"}, {"id": "theirs"})


@pytest.fixture
def path(designer, tmp_path):
    save_project(project_of({"id": "rat"}), path := tmp_path / "game.spawn.json")
    designer.window.files.open(path)
    return path


def edit(designer):
    designer.click_cell(designer.window.pages.current.table, 0)
    designer.fill("Name", "Mine")


def crash(designer, starter):
    """Start again as if the window had been killed, leaving its journal."""
    designer.wait_until(journals)
    data = journals()[0].read_bytes()
    designer.close()
    (journal_folder() / "20260101-000000-dead.journal").write_bytes(data)
    designer.start(starter)


def test_untitled_work_is_journalled_and_offered_at_the_next_start(designer, starter):
    edit(designer)
    work = designer.project
    crash(designer, starter)
    designer.will_answer("Later", "Recover")
    designer.window.begin(None)
    designer.window.begin(None)
    assert (designer.project, designer.document.dirty, designer.document.path) == (work, True, None)
    assert [read_entry(each).project for each in journals()] == [work]


def test_recovered_work_does_not_overwrite_a_file_that_changed_meanwhile(designer, path, starter):
    edit(designer)
    crash(designer, starter)
    save_project(THEIRS, path)
    designer.will_answer("Recover", "Keep mine")
    designer.window.begin(None)
    designer.wait_until(lambda: "has changed on disk" in designer.read[-1])
    assert (designer.document.path, designer.archetype("rat").name) == (path, "Mine")


def test_a_live_window_keeps_its_journal_to_itself_and_a_save_clears_it(designer, path, starter, qtbot):
    from spawnwright.gui.window import Window

    edit(designer)
    designer.wait_until(journals)
    other = Window(starter)
    assert not other.recovery.offer()
    other.close()
    other.deleteLater()
    designer.keys("Ctrl+S")
    assert journals() == []


def test_a_clean_document_reloads_when_its_file_changes(designer, path):
    path.write_bytes(project_bytes(THEIRS))
    designer.wait_until(lambda: designer.project == THEIRS)
    assert not designer.document.dirty


def test_a_conflict_is_reported_and_the_mended_file_reloads(designer, path):
    designer.will_answer("OK")
    path.write_text("<<<<<<< HEAD\n")
    designer.wait_until(lambda: designer.read)
    assert "merge-conflict marker" in designer.read[0]
    path.write_bytes(project_bytes(THEIRS))
    designer.wait_until(lambda: designer.project == THEIRS and not designer.document.dirty)


@pytest.mark.parametrize("spoil", [lambda path: path.write_text("<<<<<<< HEAD\n"), lambda path: path.unlink()])
def test_a_file_that_is_spoilt_and_put_back_leaves_the_document_clean(designer, path, spoil):
    before = path.read_bytes()
    designer.will_answer("OK")
    spoil(path)
    designer.wait_until(lambda: designer.read)
    assert designer.document.dirty
    path.write_bytes(before)
    designer.wait_until(lambda: not designer.document.dirty)
    assert len(designer.document.history) == 1


def test_an_edited_document_asks_and_undo_brings_the_edits_back(designer, path):
    edit(designer)
    designer.will_answer("Reload")
    path.write_bytes(project_bytes(THEIRS))
    designer.wait_until(lambda: designer.project == THEIRS)
    designer.keys("Ctrl+Z")
    assert designer.archetype("rat").name == "Mine"


def test_a_save_never_silently_overwrites_and_their_version_can_be_restored(designer, path):
    edit(designer)
    path.write_bytes(project_bytes(THEIRS))
    designer.will_answer("Overwrite")
    designer.keys("Ctrl+S")
    assert "changed by someone else" in designer.read[0]
    assert load_project(path).archetypes[0].name == "Mine"
    designer.will_answer(backups_of(path)[-1])
    designer.menu("Restore a backup")
    assert designer.project == THEIRS


def test_a_failed_save_leaves_the_work_open(designer, path):
    edit(designer)
    path.chmod(0o444)
    designer.will_answer("Save", "OK")
    designer.keys("Ctrl+Q")
    assert "read-only" in designer.read[1]
    assert designer.window.isVisible()
    assert designer.document.dirty


def test_an_unexpected_exception_is_reported_and_the_work_journalled(designer, monkeypatch):
    edit(designer)
    monkeypatch.setattr(sys, "excepthook", designer.window.error_reporter.catch)
    designer.will_answer("OK")
    QTimer.singleShot(0, lambda: 1 / 0)
    designer.wait_until(lambda: designer.read)
    assert "ZeroDivisionError" in designer.read[0]
    log = Path(designer.read[0].strip().splitlines()[-1])
    assert log.parent == state_folder()
    assert "1 / 0" in log.read_text()
    assert read_entry(journals()[0]).project == designer.project


def test_an_exception_in_an_event_handler_does_not_crash_the_process(designer, monkeypatch):
    page = designer.window.pages.current
    monkeypatch.setattr(page, "refresh", lambda: [][0])
    page.hide()
    with pytest.raises(IndexError):
        page.show()


def test_export_on_save(designer, path):
    designer.page("Project")
    designer.fill("Export on save", "spawns.json", then="Ctrl+S")
    assert json.loads(path.with_name("spawns.json").read_text())["archetypes"][0]["id"] == "rat"

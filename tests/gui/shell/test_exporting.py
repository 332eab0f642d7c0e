"""Exports run beside the window."""

import json
import threading

import pytest

from spawnwright.gui.shell.files import exports
from spawnwright.storage.project.project_file import save_project
from tests.support import project_of


@pytest.fixture
def export(designer, tmp_path):
    """Where the open project exports on save."""
    path = tmp_path / "game.spawn.json"
    save_project(project_of({"id": "rat"}, name="Opened", export_on_save="spawns.json"), path)
    designer.window.files.open(path)
    return tmp_path / "spawns.json"


@pytest.fixture
def gate(monkeypatch):
    """Holds up the first export until it is set."""
    opened = threading.Event()
    write = exports.write_export
    waits = iter([True])

    def write_late(*arguments):
        if next(waits, False):
            assert opened.wait(60)
        return write(*arguments)

    monkeypatch.setattr(exports, "write_export", write_late)
    yield opened
    opened.set()


def save_as_named(designer, name):
    designer.document.edit("Rename", lambda project: project.changed(name=name))
    assert designer.window.files.save()


def name_in(export):
    return json.loads(export.read_text())["name"]


def test_a_slow_export_is_not_overtaken_by_a_later_one(designer, export, gate):
    written = []
    designer.window.files.exports.written.connect(written.append)
    save_as_named(designer, "First")
    save_as_named(designer, "Second")
    designer.qtbot.waitUntil(designer.window.files.exports.isVisible)
    assert not export.exists()
    gate.set()
    designer.wait_until(lambda: len(written) == 2)
    assert name_in(export) == "Second"
    assert not designer.window.files.exports.isVisible()


def test_cancelling_writes_nothing_and_says_so(designer, export, gate):
    strip = designer.window.files.exports
    save_as_named(designer, "First")
    designer.qtbot.waitUntil(strip.isVisible)
    strip.stop.click()
    gate.set()
    designer.wait_until(lambda: not strip.busy)
    assert not export.exists()
    assert "spawns.json was not written. The project itself was saved." in designer.window.status.text()
    save_as_named(designer, "Second")
    designer.wait_until(export.exists)
    assert name_in(export) == "Second"


def test_closing_waits_for_the_export_of_the_last_save(designer, export, gate):
    save_as_named(designer, "First")
    designer.document.edit("Rename", lambda project: project.changed(name="Last"))
    designer.will_answer("Save")
    designer.window.files.synced.connect(gate.set)
    assert designer.window.close()
    assert name_in(export) == "Last"


def test_an_export_that_fails_on_closing_is_reported_first(designer, export):
    export.mkdir()
    designer.document.edit("Rename", lambda project: project.changed(name="Last"))
    designer.will_answer("Save", "OK")
    assert designer.window.close()
    assert "The project itself was saved." in designer.read[-1]


@pytest.mark.parametrize(("answer", "name"), [("Replace", "Second"), ("Keep it", "By hand")])
def test_a_save_asks_before_it_replaces_an_edited_export(designer, export, state_folder, answer, name):
    strip = designer.window.files.exports
    save_as_named(designer, "First")
    designer.wait_until(lambda: not strip.busy)
    export.write_text(export.read_text().replace("First", "By hand"))
    designer.will_answer(answer)
    save_as_named(designer, "Second")
    designer.wait_until(lambda: not strip.busy)
    assert name_in(export) == name
    kept = [path for path in state_folder.glob("backups/*/*") if "By hand" in path.read_text()]
    said = f"The earlier spawns.json is kept as {kept[0]}" if answer == "Replace" else "spawns.json was not exported"
    assert said in designer.window.status.text()


def test_too_many_enemies_are_refused_before_a_file_is_asked_for(designer):
    campaign = {"nights": 26, "rules": [{"steps": [{"spawn": "rat", "count": 20_000}]}]}
    designer.window.files.show(project_of({"id": "rat"}, campaign=campaign))
    said = []
    designer.will_answer(lambda dialog: (said.append(dialog.text()), dialog.accept()))
    designer.keys("Ctrl+E")
    assert said == [
        "Nothing was exported. Nights 1 to 26 have 520,000 enemies in all, which is past the limit of 500,000."
    ]

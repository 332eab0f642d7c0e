"""A Mac's keyboard, trackpad and save dialog, as far as another system can act them out."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from spawnwright import load_project
from spawnwright.gui import keys
from spawnwright.gui.pages.archetypes.rows import FIELDS
from spawnwright.gui.pages.board.board_view import BoardView
from spawnwright.gui.shell.page_kinds import PAGES
from tests.gui.designer import CTRL, PLAIN, SHIFT
from tests.gui.forms.test_typing import reaches
from tests.support import project_of

# Qt's Ctrl is the Command key.
THE_SYSTEMS = {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "Ctrl+Shift+Q", "Ctrl+Alt+D"}
WEIGHT = FIELDS.index("spawn_weight")


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    return request.getfixturevalue("designer")


@pytest.fixture
def roster(mac):
    mac.window.files.show(project_of({"id": "ant"}, {"id": "bat"}, {"id": "cat"}))
    return mac.page("Archetypes")


def ids(designer):
    return [each.id for each in designer.project.archetypes]


def test_every_page_keeps_to_keys_that_a_mac_has_free(mac):
    for name in PAGES:
        mac.page(name)
    commands = [each for each in mac.window.findChildren(QAction) if each.shortcuts()]
    first_keys = {each.shortcut().toString() for each in commands}
    assert len(first_keys) > 30
    assert not first_keys & {"Ins", "Del"}
    assert not {key.toString() for each in commands for key in each.shortcuts()} & THE_SYSTEMS
    for focus in mac.window.findChildren(QWidget):
        used = Counter(key.toString() for each in commands if reaches(each, focus) for key in each.shortcuts())
        assert max(used.values()) == 1, focus.accessibleName()


def test_rows_are_added_and_deleted_without_ins_or_del(mac, roster):
    mac.click_cell(roster.table, 1, WEIGHT)
    mac.keys("Ctrl+Backspace")
    assert ids(mac) == ["ant", "cat"]
    mac.keys("Ctrl+Shift+N")
    assert len(ids(mac)) == 3


def test_the_delete_key_clears_one_cell_but_deletes_several_rows(mac, roster):
    mac.click_cell(roster.table, 0, WEIGHT)
    mac.keys("Backspace")
    mac.type("75")
    mac.keys("Backspace", "Return")
    assert mac.archetype("ant").spawn_weight == 7
    mac.click_cell(roster.table, 0, WEIGHT)
    mac.click_cell(roster.table, 1, WEIGHT, SHIFT)
    mac.keys("Backspace")
    assert ids(mac) == ["cat"]


def test_the_delete_key_deletes_a_step(mac):
    steps = [{"spawn": "ant"}, {"spawn": "bat"}]
    mac.window.files.show(project_of({"id": "ant"}, {"id": "bat"}, nights=[{"groups": [{"steps": steps}]}]))
    mac.page("Nights")
    mac.find("Steps of group 1").setFocus()
    mac.keys("Home", "Backspace")
    assert [step.spawn for step in mac.project.nights[0].groups[0].steps] == ["bat"]


def test_the_delete_key_still_erases_on_the_board(mac):
    board = mac.page("Board").findChild(BoardView)
    erased = []
    board.pushed.connect(lambda _, erases: erased.append(erases))
    board.setFocus()
    mac.keys("Right", "Backspace")
    assert erased == [True]


def test_the_history_opens_without_the_key_that_hides(mac):
    QTest.keyClick(mac.window, Qt.Key.Key_H, CTRL | SHIFT)
    assert mac.window.history_dock.isVisible()


def test_no_message_spells_out_a_key_that_a_mac_names_otherwise():
    a_key = re.compile(r"\b(Ctrl|Alt|Ins|Del)\b")
    only_shortcuts = re.compile(r"((Ctrl|Alt)(\+\S*)? ?|[-+=] |Ins|Del)+")
    spelled_out = []
    for path in Path(keys.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        if path.name != "keys.py":
            spelled_out += [text for text in texts if a_key.search(text) and not only_shortcuts.fullmatch(text)]
    assert not spelled_out, "use key_name or undo_hint"


def test_small_turns_of_a_trackpad_add_up_in_the_heatmap(designer):
    designer.window.files.show(project_of(*({"id": f"a{n}", "ranges": [{"from": 1}]} for n in range(200))))
    heatmap = designer.page("Floors").odds.heatmap
    designer.wait_until(lambda: heatmap.bar.maximum() > 3)
    at = QPointF(heatmap.rect().center())
    for _ in range(30):  # a notch is 120, and scrolls three rows
        turn = QWheelEvent(
            at, at, QPoint(0, -2), QPoint(0, -4), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.ScrollUpdate, False
        )
        QApplication.sendEvent(heatmap.viewport(), turn)
    assert heatmap.bar.value() == 3


@pytest.mark.parametrize("given", ["game", "game.json", "game.spawn", "game.spawn.json"])
def test_a_project_gets_the_ending_that_open_looks_for(designer, tmp_path, given):
    designer.will_answer(tmp_path / given)
    designer.menu("Save as")
    assert [path.name for path in tmp_path.iterdir()] == ["game.spawn.json"]


def test_completing_the_ending_replaces_nothing_unasked(designer, tmp_path):
    other = tmp_path / "game.spawn.json"
    other.write_text('{"format_version": 2, "name": "Other"}')
    designer.will_answer(tmp_path / "game.json", "Cancel")
    designer.menu("Save as")
    assert load_project(other).name == "Other"
    designer.will_answer(tmp_path / "game.json", "Replace")
    designer.menu("Save as")
    assert load_project(other) == designer.project

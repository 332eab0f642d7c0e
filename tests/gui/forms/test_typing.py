"""Numbers, names and keys mean what the designer meant by them."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from spawnwright.gui.pages.archetypes.rows import FIELDS
from spawnwright.gui.shell.page_kinds import PAGES
from tests.support import project_of

WEIGHT = FIELDS.index("spawn_weight")
MARKUP = "<b>a</b>&x"


@pytest.fixture
def page(designer):
    designer.window.files.show(project_of({"id": "rat", "spawn_weight": 3, "stats": {"hp": 3, MARKUP: 3}}))
    page = designer.page("Archetypes")
    designer.click_cell(page.table, 0)
    designer.find("Stat values")
    return page


def test_a_number_that_could_be_thousands_is_asked_about_wherever_it_is_typed(designer, page):
    before = designer.project
    for type_in in (
        lambda text: designer.fill("Weight", text),
        lambda text: designer.fill("hp", text),
        lambda text: designer.fill_cell(page.table, 0, WEIGHT, text),
    ):
        for text, question in (("1,000", "write 1 or 1000"), ("2.500", "write 2.5 or 2500")):
            type_in(text)
            assert designer.project is before
            assert question in designer.window.status.text()


def test_clear_numbers_are_taken_in_any_style(designer, page):
    for text, value in {"0,5": 0.5, "0,125": 0.125, "1.125": 1.125, "1,000.5": 1000.5, "1 000": 1000}.items():
        designer.fill("Weight", text)
        designer.fill("hp", text)
        assert designer.archetype("rat").spawn_weight == value
        assert designer.archetype("rat").stats["hp"] == value


def test_thousands_in_a_formula_are_not_taken_for_two_values(designer, page):
    designer.fill("hp", "min(50*n, 1,000)")
    assert "write 1000, not 1,000" in designer.window.status.text()
    assert designer.archetype("rat").stats["hp"] == 3
    designer.fill("hp", "min(n*5,100)")
    assert designer.archetype("rat").stats["hp"] == "min(n*5,100)"


def test_a_dial_takes_thousands(designer):
    designer.page("Wanderers")
    assert designer.fill("Turns shown", "1,000").value() == 1000


def test_a_comma_in_a_project_file_marks_decimals():
    assert project_of({"id": "rat", "stats": {"hp": "1,000"}}).archetypes[0].stats["hp"] == 1


def test_markup_in_the_name_of_a_stat_stays_text(designer, page):
    (reset,) = designer.find(MARKUP).actions()
    shown = QTextDocument()
    shown.setHtml(reset.toolTip())
    assert shown.toPlainText() == f"Reset {MARKUP}"
    for name in PAGES:
        designer.page(name)
    tipped = [*designer.window.findChildren(QWidget), *designer.window.findChildren(QAction)]
    assert not [each.toolTip() for each in tipped if "<b>" in each.toolTip()]


def test_enter_in_an_empty_problems_list_does_nothing(designer):
    problems = designer.window.problems
    designer.window.files.show(project_of({"id": "rat"}))
    designer.wait_until(lambda: designer.window.bench.findings.checked is designer.project)
    assert not problems.problems
    designer.wait_for_worker()
    designer.window.problems_dock.show()
    problems.setFocus()
    assert problems.hasFocus()
    designer.keys("Return", "Enter", "Ctrl+Return")
    assert not designer.document.dirty


def test_ins_adds_to_the_list_that_has_the_focus(designer, page):
    designer.find("Further ranges").setFocus()
    designer.keys("Ins")
    assert [len(each.more_ranges) for each in designer.project.archetypes] == [1]
    page.table.setFocus()
    designer.keys("Ins")
    assert len(designer.project.archetypes) == 2


def reaches(command, focus):
    if command.shortcutContext() != Qt.ShortcutContext.WidgetWithChildrenShortcut:
        return True
    owners = (each for each in command.associatedObjects() if isinstance(each, QWidget))
    return any(owner is focus or owner.isAncestorOf(focus) for owner in owners)


def test_no_shortcut_is_ambiguous_wherever_the_focus_is(designer):
    window = designer.window
    for name in PAGES:
        designer.page(name)
    commands = [each for each in window.findChildren(QAction) if each.shortcuts()]
    menu_keys = [QKeySequence.mnemonic(each.text()).toString() for each in window.menuBar().actions()]
    assert len(commands) > 30
    for focus in window.findChildren(QWidget):
        keys = Counter(key.toString() for each in commands if reaches(each, focus) for key in each.shortcuts())
        keys.update(menu_keys)
        assert not [key for key, count in keys.items() if count > 1], focus.accessibleName()
    for menu in window.findChildren(QMenu):
        letters = Counter(QKeySequence.mnemonic(each.text()).toString() for each in menu.actions())
        assert not [letter for letter, count in letters.items() if letter and count > 1], menu.title()


def test_tab_leaves_the_suggestions_for_the_next_cell(designer):
    enemies = {"id": "bat", "tags": ["air"]}, {"id": "rat", "tags": ["airless"]}
    designer.window.files.show(project_of(*enemies, towers=[{"id": "gun"}]))
    designer.page("Towers")
    designer.click("Add factor")
    designer.type("air")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Tab)
    QApplication.processEvents()
    designer.type("0")
    designer.keys("Return")
    assert designer.project.towers[0].against == {"air": 0}

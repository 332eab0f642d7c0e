"""Nothing moves under the pointer, so that a second click lands on what the first one did."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from spawnwright.edits.beginnings import new_roguelike, new_tower_defence
from spawnwright.gui.panels.palette import archetype_mime
from tests.gui.designer import LEFT, PLAIN, surface, texts
from tests.support import project_of

AWAY = QPoint(-50, -50)


@pytest.fixture(autouse=True)
def pointer_put_away(designer):
    yield
    QCursor.setPos(AWAY)


def corner(widget):
    return widget.mapToGlobal(QPoint(0, 0))


def point_at(widget, at=None):
    QCursor.setPos(surface(widget).mapToGlobal(at or widget.rect().center()))


def settle(designer):
    designer.wait_for_problems()
    designer.wait_for_layout()


def double_click_in_place(designer):
    widget = designer.window.childAt(designer.window.mapFromGlobal(QCursor.pos()))
    at = widget.mapFromGlobal(QCursor.pos())
    QTest.mouseClick(widget, LEFT, PLAIN, at)
    QTest.mouseDClick(widget, LEFT, PLAIN, at)
    QTest.mouseRelease(widget, LEFT, PLAIN, at)
    settle(designer)


def point_at_row(view, row):
    point_at(view, view.visualRect(view.model().index(row, 0)).center())


def test_two_double_clicks_in_the_palette_of_a_new_table_add_the_same_archetype(designer):
    designer.window.files.show(new_roguelike())
    page = designer.page("Floors")
    designer.click("Add a table: a branch, biome or vault")
    settle(designer)
    palette = page.entries.choices.list
    point_at_row(palette, 2)
    before = corner(palette)
    double_click_in_place(designer)
    assert corner(palette) == before
    double_click_in_place(designer)
    assert [entry.archetype for entry in designer.project.tables[0].entries] == ["goblin", "goblin"]


def test_the_palette_of_nights_keeps_its_place_and_order_through_a_first_night(designer):
    designer.window.files.show(project_of({"id": "ant"}, {"id": "bee"}, {"id": "cat"}))
    page = designer.page("Nights")
    settle(designer)
    point_at_row(page.archetypes.list, 2)
    double_click_in_place(designer)
    double_click_in_place(designer)
    assert [step.spawn for step in designer.project.nights[0].groups[0].steps] == ["cat", "cat"]


def test_the_timeline_waits_for_the_pointer_to_leave_after_a_drop(designer):
    designer.window.files.show(new_tower_defence())
    timeline = designer.page("Nights").timeline
    settle(designer)
    after_the_group = QPoint(timeline.width() * 4 // 5, timeline.height() // 2)
    point_at(timeline, after_the_group)
    before = corner(timeline)
    designer.drop(timeline, archetype_mime("brute"), after_the_group)
    settle(designer)
    assert (len(designer.project.nights[0].groups), corner(timeline)) == (2, before)
    QCursor.setPos(AWAY)
    designer.wait_until(lambda: corner(timeline).y() > before.y())


def test_win_rates_have_their_room_before_they_come(designer):
    page = designer.window.pages.open("Nights")
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # lays it out, and takes no answers
    before = corner(page.leaks)
    designer.wait_until(lambda: page.win_rates.targets.standings)
    designer.wait_for_layout()
    assert corner(page.leaks) == before


def test_a_fixed_problem_keeps_its_row_until_the_pointer_leaves(designer):
    inverted = [{"id": name, "spawn_min_floor": 9, "spawn_max_floor": 1} for name in ("ant", "bee")]
    designer.window.files.show(project_of({"id": "rat"}, *inverted))
    settle(designer)
    problems = designer.window.problems
    point_at_row(problems, 0)
    for _ in range(2):
        designer.click_cell(problems, 0, 2)
        settle(designer)
    assert [designer.archetype(name).spawn_min_floor for name in ("ant", "bee")] == [1, 9]
    assert [row[0] for row in texts(problems)[:2]] == ["archetype ant", "archetype bee"]
    assert designer.window.problems_fold.text() == "1 error, 1 warning"
    QCursor.setPos(AWAY)
    designer.wait_until(lambda: texts(problems)[0][0] == "archetype bee")


@pytest.mark.parametrize(
    ("begin", "page", "name"),
    [
        (new_roguelike, "Floors", "Add a table: a branch, biome or vault"),
        (new_roguelike, "Project", "Fold or unfold tiers and difficulty"),
        (new_tower_defence, "Towers", "Fold or unfold name, look and notes"),
    ],
)
def test_a_button_stays_under_the_pointer_that_pressed_it(designer, begin, page, name):
    designer.window.files.show(begin())
    shown = designer.page(page)
    for area in shown.findChildren(QScrollArea):
        area.verticalScrollBar().setValue(area.verticalScrollBar().maximum())
    button = designer.find(name)
    QApplication.processEvents()
    point_at(button)
    before = corner(button)
    designer.click(button)
    designer.wait_for_layout()
    assert corner(button) == before


def test_keys_do_not_go_to_a_field_that_was_hidden_while_its_page_was_away(designer):
    group = {"steps": [{"spawn": "rat"}]}
    designer.window.files.show(project_of({"id": "rat"}, nights=[{"groups": [group, group]}, {"groups": [group]}]))
    designer.page("Nights")
    designer.click(designer.find("Delay of group 2"))
    designer.page("Archetypes")
    designer.window.pages.current.table.setFocus()
    designer.document.select_night(1)
    designer.window.pages.open("Nights")
    focus = QApplication.focusWidget()
    assert focus is None or focus.isVisible()


def test_a_click_on_a_page_opens_it_though_it_ends_an_edit_that_brings_another_page(designer):
    designer.window.files.show(new_roguelike())
    designer.click_cell(designer.page("Archetypes").table, 0)
    designer.fill("Tags", "beast", then=None)
    sidebar = designer.window.pages.sidebar.list
    (tags,) = sidebar.findItems("Tags", Qt.MatchFlag.MatchExactly)
    assert tags.isHidden()
    designer.page("The run")
    assert designer.window.pages.name == "The run"
    designer.qtbot.waitUntil(lambda: not tags.isHidden())

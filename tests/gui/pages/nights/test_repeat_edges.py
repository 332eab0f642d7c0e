"""Selections that cross the edge of a repeat."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.gui.designer import CTRL, SHIFT
from tests.gui.pages.nights.test_nights import chip, orders, selection_mime, strip
from tests.support import project_of

ORDER = "1 scout → 2x (1 grunt → 1 runner) → 1 knight"
SCOUT, REPEAT, GRUNT, RUNNER, KNIGHT = 0, 1, 2, 3, 5


@pytest.fixture
def page(designer):
    designer.window.files.show(project_of(*({"id": name} for name in ("scout", "grunt", "runner", "knight"))))
    page = designer.page("Nights")
    QApplication.clipboard().setText("1 scout, 2x (1 grunt, 1 runner), 1 knight")
    designer.click("Paste an order")
    QApplication.clipboard().setText("untouched")
    return page


def select(designer, page, first, last, modifier=SHIFT):
    designer.click(strip(page), chip(page, first).center())
    designer.click(strip(page), chip(page, last).center(), modifier)


@pytest.mark.parametrize(
    ("first", "last", "modifier"), [(RUNNER, KNIGHT, SHIFT), (SCOUT, GRUNT, SHIFT), (GRUNT, KNIGHT, CTRL)]
)
def test_nothing_changes_how_often_a_step_spawns(designer, page, first, last, modifier):
    select(designer, page, first, last, modifier)
    for command in ("Ctrl+R", "Ctrl+D", "Ctrl+X", "Ctrl+C", "drag", "copying drag"):
        designer.window.status.clear()
        if "drag" in command:
            at = chip(page, SCOUT).topLeft() + QPoint(2, 5)
            designer.drop(strip(page), selection_mime(), at, *[CTRL] * (command == "copying drag"))
        else:
            designer.keys(command)
        assert orders(designer) == [ORDER]
        assert "partly inside a repeat" in designer.window.status.text()
    designer.keys("Alt+Left", "Alt+Right")
    assert orders(designer) == [ORDER]
    assert QApplication.clipboard().text() == "untouched"


@pytest.mark.parametrize(
    ("first", "last", "left"),
    [
        (RUNNER, KNIGHT, "1 scout → 2x (1 grunt)"),
        (SCOUT, GRUNT, "2x (1 runner) → 1 knight"),
        (GRUNT, SCOUT, "2x (1 runner) → 1 knight"),
        (SCOUT, RUNNER, "1 knight"),
        (SCOUT, REPEAT, "1 knight"),
    ],
)
def test_delete_takes_the_steps_in_the_range_and_no_others(designer, page, first, last, left):
    select(designer, page, first, last)
    designer.keys("Del")
    assert orders(designer) == [left]


def test_a_step_taken_out_of_the_selection_does_not_go_with_its_repeat(designer, page):
    select(designer, page, SCOUT, KNIGHT)
    designer.click(strip(page), chip(page, GRUNT).center(), CTRL)
    designer.keys("Del")
    assert orders(designer) == ["2x (1 grunt)"]


def test_a_whole_repeat_is_repeated_with_its_neighbour(designer, page):
    select(designer, page, REPEAT, KNIGHT)
    designer.keys("Ctrl+R")
    assert page.timeline.schedule.totals == {"scout": 1, "grunt": 4, "runner": 4, "knight": 2}


def test_a_repeat_takes_no_steps_from_another_group(designer, page):
    designer.click("Duplicate group")
    designer.click(strip(page), chip(page, KNIGHT).center())
    designer.click(strip(page, 1), chip(page, SCOUT, 1).center())
    designer.keys("Shift+Left", "Ctrl+R")
    assert orders(designer) == [ORDER, ORDER]
    assert "one group" in designer.window.status.text()

"""Drawing maps, routes and build lists on the board."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from tests.gui.designer import PLAIN, texts
from tests.support import project_of

TOWERS = [
    {"id": "arrow", "name": "Arrow", "range": 2, "upgrades_to": "ballista"},
    {"id": "ballista", "name": "Ballista", "range": 4, "upgrade_only": True},
]
PORTALS = "Portals, in opening order"


@pytest.fixture
def view(designer):
    field = {"terrain": ["......."] * 4, "portals": [[0, 0]], "princess": [6, 3]}
    designer.window.files.show(project_of(map=field, towers=TOWERS))
    return designer.page("Board").view


def take(designer, brush):
    designer.find(PORTALS)
    designer.click(brush)


def click(view, *tile, button=Qt.MouseButton.LeftButton):
    QTest.mouseClick(view, button, PLAIN, view.point_of(tile))


def right_click(view, *tile):
    click(view, *tile, button=Qt.MouseButton.RightButton)


def drag(designer, view, start, end):
    designer.drag(view, view.point_of(start), view.point_of(end))


def test_rectangle_fill_and_erasing_are_a_step_each(designer, view):
    take(designer, "Paint road")
    designer.click("Paint rectangles")
    drag(designer, view, (0, 0), (3, 1))
    drag(designer, view, (3, 3), (8, 2))
    designer.click("Paint plots")
    designer.click("Fill an area")
    click(view, 0, 3)
    designer.click("Paint freehand")
    right_click(view, 1, 3)
    assert designer.project.map.terrain == ("====...", "====...", "+++====", "+.+====")
    assert len(designer.document.history) == 5


def test_a_slanting_stroke_leaves_a_road_that_can_be_traced(designer, view):
    take(designer, "Paint road")
    drag(designer, view, (0, 0), (6, 3))
    designer.click("Trace the road")
    assert texts(designer.find(PORTALS)) == [["1", "0, 0", "route", "9"]]
    designer.click("Follows a route")
    assert texts(designer.find(PORTALS)) == [["1", "0, 0", "shortest", "9"]]


def test_a_route_is_drawn_bent_dragged_off_the_map_and_thinned(designer, view):
    take(designer, "Draw routes")
    click(view, 6, 0)
    assert designer.project.map.route(0) == ((0, 0), (6, 0), (6, 3))
    drag(designer, view, (3, 0), (3, -4))
    drag(designer, view, (0, 0), (-1, 1))
    right_click(view, 6, 0)
    assert designer.project.map.route(0) == ((-1, 1), (3, -2), (6, 3))
    assert texts(designer.find(PORTALS)) == [["1", "0, 1", "route", "10.8"]]  # 5 + √34
    assert len(designer.document.history) == 5


def test_escape_drops_a_drag(designer, view):
    designer.click("Drag things on the board")
    designer.hold(view, view.point_of((6, 3)), view.point_of((4, 1)))
    assert designer.project.map.princess == (4, 1)
    designer.keys("Esc")
    designer.let_go(view, view.point_of((4, 1)))
    assert designer.project.map.princess == (6, 3)
    assert len(designer.document.history) == 1


def test_a_tower_is_built_upgraded_and_dragged_with_its_range_in_sight(designer, view):
    designer.click("Build Arrow")
    click(view, 2, 2)
    assert view.reach.range == 2
    designer.click("Upgrade towers")
    assert view.reach.range == 4
    click(view, 2, 2)
    click(view, 2, 2)
    assert "Ballista has no upgrade" in designer.window.status.text()
    designer.click("Drag things on the board")
    drag(designer, view, (2, 2), (4, 1))
    assert [row[1:3] for row in texts(designer.find("Build list"))] == [["Arrow", "4, 1"], ["↑ Ballista", "4, 1"]]


def test_a_road_map_is_one_choice_away(designer, view):
    starts = {each.text(): each for each in designer.find("Start from").menu().actions()}
    starts["A road with plots"].trigger()
    assert texts(designer.find(PORTALS)) == [["1", "0, 3", "route", "37"]]  # 19 across, and 6 three times
    designer.keys("Ctrl+Z")
    assert designer.project.map.width == 7


@pytest.mark.parametrize("seed", range(3))
def test_any_stroke_is_at_most_one_step(designer, view, seed):
    chance = random.Random(seed)
    brushes = designer.window.pages.current.brushes
    for _ in range(80):
        designer.find(chance.choice([PORTALS, "Build list"]))
        chance.choice([each for each in brushes.findChildren(QToolButton) if each.isVisible()]).click()
        start, end = (view.point_of((chance.randint(-1, 7), chance.randint(-1, 4))) + QPoint(3, 2) for _ in range(2))
        button = chance.choice([Qt.MouseButton.LeftButton] * 3 + [Qt.MouseButton.RightButton])
        before = designer.project
        QTest.mousePress(view, button, PLAIN, start)
        QTest.mouseMove(view, end)
        QTest.mouseRelease(view, button, PLAIN, end)
        if designer.project is not before:
            assert designer.document.history[-2].project is before
    assert len(designer.document.history) > 10

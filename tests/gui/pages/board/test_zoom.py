"""Zooming and panning the board."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.defence import defence
from tests.gui.designer import LEFT, PLAIN
from tests.gui.pages.board.test_preview import OGRE, watch

MIDDLE = Qt.MouseButton.MiddleButton


@pytest.fixture
def page(designer):
    return watch(designer, defence(OGRE, towers=[]))


def tile_width(view):
    return (view.point_of((10, 0)) - view.point_of((0, 0))).x() / 10


def turn_wheel(view, at, notches):
    buttons, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    turn = QPoint(0, 120 * notches)
    QApplication.sendEvent(view, QWheelEvent(QPointF(at), QPointF(at), QPoint(), turn, buttons, PLAIN, phase, False))


def test_the_wheel_zooms_around_the_pointer_and_brushes_follow(designer, page):
    view = page.view
    fitted, at = tile_width(view), view.point_of((9, 2))
    turn_wheel(view, at, 2)
    assert tile_width(view) == pytest.approx(fitted * 1.25**2, abs=0.3)
    assert (view.point_of((9, 2)) - at).manhattanLength() <= 2
    designer.click("Build walls")
    designer.click(view, at + QPoint(round(fitted * 1.25**2), 0))
    assert [entry.tile for entry in designer.project.players[0].builds] == [(10, 2)]
    turn_wheel(view, at, -9)
    assert tile_width(view) == fitted


def test_keys_zoom_and_fit(designer, page):
    fitted = tile_width(page.view)
    designer.keys("=")
    assert tile_width(page.view) > fitted
    designer.keys("0")
    assert tile_width(page.view) == fitted


@pytest.mark.parametrize("button", [MIDDLE, LEFT])
def test_a_pan_paints_nothing(designer, page, button):
    view = page.view
    designer.click("Zoom in")
    designer.click("Build walls")
    view.setFocus()
    start, end = view.point_of((6, 2)), view.point_of((6, 2)) + QPoint(50, 30)
    if button == LEFT:
        QTest.keyPress(view, Qt.Key.Key_Space)
    QTest.mousePress(view, button, PLAIN, start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, button, PLAIN, end)
    QTest.keyRelease(view, Qt.Key.Key_Space)
    assert (view.point_of((6, 2)) - end).manhattanLength() <= 1
    assert not designer.document.dirty


def test_space_plays_unless_it_was_held_for_a_drag(designer, page):
    view = page.view
    QTest.keyPress(view, Qt.Key.Key_Space)
    designer.drag(view, view.point_of((6, 2)), view.point_of((7, 2)))
    QTest.keyRelease(view, Qt.Key.Key_Space)
    assert not page.transport.playing
    QTest.keyClick(view, Qt.Key.Key_Space)
    assert page.transport.playing

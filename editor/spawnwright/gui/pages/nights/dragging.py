"""A drag on the Nights page: what it carries, and where among the chips it would land."""

from typing import NamedTuple

from PySide6.QtCore import QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import QDrag, QDropEvent, QMouseEvent, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from spawnwright.gui.panels.chips import GAP, MARGIN, Chip, nearest
from spawnwright.model.nights import Spawn
from spawnwright.model.places import place_after
from spawnwright.model.record import Place

_LEAST_EDGE = 12
DRAGGED_STEPS = "application/x-spawnwright-selected-steps"
DRAGGED_GROUP = "application/x-spawnwright-current-group"
DRAGGED_NIGHT = "application/x-spawnwright-night-in-view"
Action = Qt.DropAction


class Landing(NamedTuple):
    place: Place
    mark: QRect
    swaps: bool = False
    """The place is a step to swap, not a gap."""


def gap_at(chips: list[Chip], point: QPoint) -> Landing:
    chip = nearest(chips, point)
    before = point.x() < chip.rect.center().x()
    if point.y() > chips[-1].rect.bottom() + 2 * MARGIN:
        chip = chips[-1]
        before = False
    rect = chip.rect
    x = rect.left() - GAP // 2 if before else rect.right() + 1 + GAP // 2
    return Landing(chip.gap_before if before else chip.gap_after, QRect(x - 2, rect.top() - 4, 4, rect.height() + 8))


def swap_at(chips: list[Chip], point: QPoint) -> Landing | None:
    """The middle of a spawn's chip. Its ends belong to the gaps beside it."""
    for chip in chips:
        edge = max(_LEAST_EDGE, chip.rect.width() // 4)
        if isinstance(chip.step, Spawn) and chip.rect.adjusted(edge, 0, -edge, 0).contains(point):
            return Landing(chip.place, chip.rect.adjusted(-2, -2, 2, 2), swaps=True)
    return None


def group_edge_at(group: Place, area: QRect, point: QPoint) -> Landing:
    """Before the group or after it, by the half of its strip."""
    if point.y() < area.center().y():
        return Landing(group, QRect(0, 0, area.width(), 4))
    return Landing(place_after(group), QRect(0, area.height() - 4, area.width(), 4))


def carried(kind: str) -> QMimeData:
    mime = QMimeData()
    mime.setData(kind, b"selection")
    return mime


def has_left(start: QPoint, event: QMouseEvent) -> bool:
    """Whether a press has become a drag."""
    return (event.position().toPoint() - start).manhattanLength() >= QApplication.startDragDistance()


def start_drag(source: QWidget, kind: str, picture: QPixmap) -> None:
    drag = QDrag(source)
    drag.setMimeData(carried(kind))
    drag.setPixmap(picture)
    drag.setHotSpot(QPoint(-10, -10))
    drag.exec(Action.MoveAction | Action.CopyAction, Action.MoveAction)


def asks_for_a_copy(event: QDropEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def answer(event: QDropEvent, *, lands: bool, copy: bool) -> None:
    """Give the pointer the shape of what a drop here would do."""
    action = Action.CopyAction if copy else Action.MoveAction
    event.setDropAction(action if lands else Action.IgnoreAction)
    event.setAccepted(lands)

"""What is carried in a drag on the Nights page. Steps and groups are the composer's selection, so only named."""

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QDropEvent, QMouseEvent, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

DRAGGED_STEPS = "application/x-spawnwright-selected-steps"
DRAGGED_GROUP = "application/x-spawnwright-current-group"
DRAGGED_NIGHT = "application/x-spawnwright-night-in-view"
Action = Qt.DropAction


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

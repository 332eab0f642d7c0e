"""Keeping things still under the pointer, so that a click lands on what the designer aimed at."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

_LOOK_AGAIN_MS = 150


def is_pointed_at(widget: QWidget) -> bool:
    """By position, since `underMouse` is wrong during a drag and just after a drop."""
    return widget.isVisible() and widget.rect().contains(widget.mapFromGlobal(QCursor.pos()))


def retry_timer(parent: QObject, move: Callable[[], object]) -> QTimer:
    """Start it to try a move again that the pointer is in the way of."""
    timer = QTimer(parent, singleShot=True, interval=_LOOK_AGAIN_MS)
    timer.timeout.connect(move)
    return timer

"""The mouse: keeping things still under its pointer, and counting the turns of its wheel."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QCursor, QWheelEvent
from PySide6.QtWidgets import QWidget

_NOTCH = 120
_LOOK_AGAIN_MS = 150


class WheelSteps:
    """A trackpad sends a notch in many small parts, so what falls short of a step is kept for the next."""

    def __init__(self, per_notch: int = 1) -> None:
        self._step = _NOTCH // per_notch
        self._turned = 0

    def of(self, event: QWheelEvent) -> int:
        """Positive away from the designer."""
        self._turned += event.angleDelta().y()
        steps = int(self._turned / self._step)
        self._turned -= steps * self._step
        return steps


def is_pointed_at(widget: QWidget) -> bool:
    """By position, since `underMouse` is wrong during a drag and just after a drop."""
    return widget.isVisible() and widget.rect().contains(widget.mapFromGlobal(QCursor.pos()))


def retry_timer(parent: QObject, move: Callable[[], object]) -> QTimer:
    """Start it to try a move again that the pointer is in the way of."""
    timer = QTimer(parent, singleShot=True, interval=_LOOK_AGAIN_MS)
    timer.timeout.connect(move)
    return timer

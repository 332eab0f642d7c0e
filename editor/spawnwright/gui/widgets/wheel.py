"""Turns of the wheel, in whole steps."""

from PySide6.QtGui import QWheelEvent

_NOTCH = 120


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

"""Play, pause, step, speed and scrub. It only chooses the moment; the recording never changes."""

import math

from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from spawnwright.engine.siege.records import TICKS_PER_SECOND
from spawnwright.gui import theme
from spawnwright.gui.widgets.controls import Choice, action, describe, label, tool
from spawnwright.gui.widgets.layouts import row

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class _Scrubber(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Jump to the click, which then drags the handle."""
        self.setValue(
            QStyle.sliderValueFromPosition(
                self.minimum(), self.maximum(), event.position().toPoint().x() - 7, self.width() - 14
            )
        )
        super().mousePressEvent(event)


class Transport(QWidget):
    moved = Signal()

    def __init__(self, keys_in: QWidget) -> None:
        super().__init__()
        self.moment = 0.0
        """In ticks. It starts before 0, so that the first portal's cue can be seen."""
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.slider = _Scrubber(Qt.Orientation.Horizontal)
        self.slider.setRange(0, 0)
        self.slider.setPageStep(5 * TICKS_PER_SECOND)
        describe(self.slider, "Time", "Drag to go forward or back in time.")
        self.slider.valueChanged.connect(self.go_to)
        self.speed = Choice(
            "Speed", [(f"{speed}×", speed) for speed in SPEEDS], self._clock.restart, "Playback speed.", 5
        )
        self.speed.show_value(1)
        self._time = label()
        self._time.setMinimumWidth(self.fontMetrics().horizontalAdvance("000.0 / 000.0 s"))
        self._play = action(keys_in, "Play or pause", self.toggle, "Space", "play", local=True)
        commands = (
            action(keys_in, "Back to the start", self.rewind, "Ctrl+Home", "skip-backward", local=True),
            action(keys_in, "One tick back", lambda: self._step(-1), ",", "step-backward", local=True),
            self._play,
            action(keys_in, "One tick on", lambda: self._step(1), ".", "step-forward", local=True),
        )
        self.setLayout(row(*map(tool, commands), self.slider, self._time, self.speed, grow=self.slider))

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def tick(self) -> int:
        return math.floor(self.moment)

    def set_span(self, first: int, last: int) -> None:
        at_start = self.moment <= self.slider.minimum()
        with QSignalBlocker(self.slider):
            self.slider.setRange(first, last)
        self.go_to(first if at_start else self.moment)

    def go_to(self, moment: float) -> None:
        self.moment = max(self.slider.minimum(), min(moment, self.slider.maximum()))
        with QSignalBlocker(self.slider):
            self.slider.setValue(self.tick)
        self._time.setText(
            f"{max(0, self.tick) / TICKS_PER_SECOND:.1f} / {self.slider.maximum() / TICKS_PER_SECOND:.1f} s"
        )
        self.moved.emit()

    def rewind(self) -> None:
        self.go_to(self.slider.minimum())

    def toggle(self) -> None:
        if not self.isEnabled():
            return
        if not self.playing and self.moment >= self.slider.maximum():
            self.rewind()
        self.set_playing(not self.playing)

    def set_playing(self, playing: bool) -> None:
        self._clock.start()
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        self._play.setIcon(theme.icon("pause" if playing else "play", theme.ACCENT))
        self.moved.emit()

    def _step(self, by: int) -> None:
        self.set_playing(False)
        self.go_to(self.tick + by)

    def _advance(self) -> None:
        seconds = self._clock.restart() / 1000
        if not self.slider.isSliderDown():
            self.go_to(self.moment + seconds * TICKS_PER_SECOND * self.speed.value)
            if self.moment >= self.slider.maximum():
                self.set_playing(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.set_playing(False)

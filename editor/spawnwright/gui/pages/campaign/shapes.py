"""Choosing a shape for the curve. It is sketched on the plot until it is set."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout

from spawnwright.analysis.siege.headroom import MOST_HEADROOM
from spawnwright.edits.nights.curve import DEFAULT_SLACK, Shape, draw_targets, erase_targets
from spawnwright.engine.nights.curve import bands_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice, ViewNumber, button, hint, label
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits

_SHAPES = (("Choose a shape…", None), ("Ramp", "ramp"), ("Sawtooth", "sawtooth"), ("Boss every few nights", "boss"))
_LEAST_SUGGESTED = 1.5
"""Dips of the usual depth then stay above 1×."""
_USUAL_START = 3.0
_HOW = (
    "Headroom is how many times tougher a night's enemies could be before half the runs lose it "
    "(or lose a heart, where hearts carry over).\n\n"
    "Drag a handle to set a night's target, or drag across the plot to draw many. "
    "A filled handle is a target that is met. Then press Fit."
)


def _trend(headroom: list[float]) -> tuple[float, float]:
    """The ends of the straight line that best fits a curve on the log axis, where that line falls."""
    every_night = range(len(headroom))
    nights = [night for night in every_night if headroom[night] < MOST_HEADROOM] or list(every_night)
    line = np.polyfit(nights, np.log(headroom)[nights], min(1, len(nights) - 1))
    start, end = np.exp(np.polyval(line, [0, len(headroom) - 1])).clip(_LEAST_SUGGESTED).round(1)
    # Turned round, a rising line would ask the first night for the ease of the last.
    return (start, end) if start >= end else (min(end, _USUAL_START), _LEAST_SUGGESTED)


class ShapePanel(Panel):
    sketched = Signal()

    def __init__(self, bench: Workbench, figures: Figures) -> None:
        super().__init__(bench)
        self._figures = figures
        self._night_count = 0
        self._has_ends = False
        self._kind = Choice("Shape", _SHAPES, self._chosen, "Lower headroom is a harder night.", 20)
        self._first = ViewNumber("First night", 1, limits.NIGHTS, 1, self._sketch)
        self._last = ViewNumber("Last night", 1, limits.NIGHTS, 1, self._sketch)
        self._start = ViewNumber("Headroom at first", 0, limits.HEADROOM, 3, self._sketch, "Where the ramp starts.")
        self._end = ViewNumber("Headroom at last", 0, limits.HEADROOM, 1, self._sketch, "Where the ramp ends.")
        self._every = ViewNumber(
            "Every", 2, limits.NIGHTS, 5, self._sketch, "The number of nights from one hard night to the next."
        )
        self._dip = ViewNumber("Dip", 0, 95, 30, self._sketch, "How far below the ramp each hard night lies.")
        self._slack = ViewNumber(
            "Band",
            1,
            100,
            round(DEFAULT_SLACK * 100),
            self._sketch,
            "How far a night's headroom may be from its target.",
        )
        for dial in (self._start, self._end):
            dial.setDecimals(2)
            dial.setMinimum(0.02)
            dial.setSingleStep(0.1)
            dial.setSuffix("×")
        self._every.setSuffix(" nights")
        self._dip.setSuffix("%")
        self._slack.setPrefix("±")
        self._slack.setSuffix("%")
        self._form = QFormLayout()
        self._form.addRow(label("Shape"), self._kind)
        self._form.addRow(label("Nights"), row(self._first, "to", self._last, None))
        self._form.addRow(label("Headroom"), row(self._start, "to", self._end, None))
        self._dips = row(self._dip, "every", self._every, None)
        self._form.addRow(label("Dip"), self._dips)
        self._form.addRow(label("Band"), row(self._slack, None))
        self._set = button("Set targets", self._set_targets, "Make this shape the player's targets.", "check")
        self._clear = button("Clear targets", self._clear_targets, "Delete the player's headroom targets.", "eraser")
        self.setLayout(column(hint(_HOW), self._form, row(self._set, self._clear, None), None, margin=6))
        self._is_set = False
        self.document.opened.connect(self._forget)
        self.document.switched.connect(self._forget)

    def _forget(self) -> None:
        self._kind.show_value(None)
        self._night_count = 0
        self._has_ends = False

    @property
    def _player(self) -> str:
        return players_of(self.project)[self.document.player or 0].id

    @property
    def shape(self) -> Shape | None:
        if self._kind.value is None or not self.project.night_count:
            return None
        first, last = sorted(min(dial.value(), self.project.night_count) for dial in (self._first, self._last))
        start, end = (QDoubleSpinBox.value(dial) for dial in (self._start, self._end))  # a ViewNumber's own is whole
        return Shape(self._kind.value, first, last, start, end, self._every.value(), self._dip.value() / 100)

    @property
    def sketch(self) -> dict[int, float]:
        return self.shape.middles() if self.shape and self.isVisible() and not self._is_set else {}

    def refresh(self) -> None:
        count = max(1, self.project.night_count)
        if count != self._night_count:
            to_the_end = self._last.value() >= self._night_count
            self._night_count = count
            self._first.show_value(min(count, self._first.value()), count)
            self._last.show_value(count if to_the_end else min(count, self._last.value()), count)
        for index in range(1, self._form.rowCount()):
            self._form.setRowVisible(index, self._kind.value is not None)
        self._form.setRowVisible(self._dips, self._kind.value in ("sawtooth", "boss"))
        self._set.setEnabled(self.shape is not None)
        self._clear.setEnabled(bool(bands_of(self.project, self._player)))

    def _chosen(self) -> None:
        """A shape starts from the trend that the campaign has, which a fit can reach."""
        curve = self._figures.curves.get(self._player)
        if curve and not self._has_ends:
            self._has_ends = True
            trend = _trend([night.value for night in curve.headroom.values()])
            for dial, value in zip((self._start, self._end), trend, strict=True):
                with QSignalBlocker(dial):
                    dial.setValue(value)
        self._sketch()

    def _sketch(self) -> None:
        self._is_set = False
        self.refresh()
        self.sketched.emit()

    def _set_targets(self) -> None:
        if shape := self.shape:
            slack = self._slack.value() / 100
            self._is_set = True
            label = f"Draw a {shape.kind} curve for {self._player}"
            self.document.edit(label, lambda project: draw_targets(project, self._player, shape.middles(), slack))

    def _clear_targets(self) -> None:
        numbers = bands_of(self.project, self._player)
        label = f"Clear the headroom targets of {self._player}"
        self.document.edit(label, lambda project: erase_targets(project, self._player, numbers))

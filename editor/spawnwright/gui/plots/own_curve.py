"""The odds of what is selected, floor by floor, on an axis of its own that starts at zero."""

import math

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from spawnwright.analysis.dungeon.measures import Measure
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import DASHED, Plot, stairs
from spawnwright.gui.plots.series import amount_text

_NUMBERS_GAP = 10


class OwnCurve(Plot):
    clicked = Signal(int)
    """A floor."""

    def __init__(self, name: str = "Curve of the selection") -> None:
        super().__init__(name, "Floor", "", whole_x=True)
        self.values: Floats = np.zeros(0)
        self._pinned: Floats | None = None
        self._measure: Measure = "picks"
        self._area = self.band(theme.BLUE)
        self._pinned_line = self.line(theme.GREY, DASHED, 1)
        self._line = self.line(theme.BLUE, width=1)
        self.read_out = self._describe

    def show_curve(
        self,
        name: str,
        values: Floats,
        pinned: Floats | None,
        measure: Measure,
        noun: str = "monsters",
        if_never: str = "",
    ) -> None:
        self.values = values
        self._pinned = pinned
        self._measure = measure
        edges, steps = stairs(values * 100)
        self._line.setData(edges, steps)
        self._area.span(edges, np.zeros(len(edges)), steps)
        peak = int(values.argmax())
        legend = [("━", theme.BLUE, f"{name}: up to {amount_text(values[peak], measure)}, on floor {peak + 1}")]
        highest = float(values.max())
        if not highest:
            legend = [("━", theme.BLUE, name)]
        self._pinned_line.setVisible(pinned is not None)
        if pinned is not None:
            self._pinned_line.setData(*stairs(pinned * 100))
            legend.append(("╍", theme.GREY, "pinned"))
            highest = max(highest, float(pinned.max()))
        self.notice = "" if highest else if_never or "It does not appear on any floor of this table."
        self.name_axes("Floor", "Chance (%)" if measure == "picks" else noun.capitalize())
        wanted = [end for mark in self.marks for end in mark.band or () if end < 100]
        top = _round_up(max([highest * 100, *wanted]))
        if measure == "picks":
            top = min(top, 100)
        self._make_room_for_numbers(top)
        self.show_range((0.5, len(values) + 0.5), (0, top))
        self.show_legend(legend)
        self.redrawn()

    def _make_room_for_numbers(self, top: float) -> None:
        """Those of a rare archetype are long. The axis never narrows again, so that a drag does not shake it."""
        metrics = self.fontMetrics()
        needed = metrics.horizontalAdvance(f"{min(top, 1) / 5:.1g}") + metrics.height() + _NUMBERS_GAP
        if needed > self.left_axis.fixedWidth:
            self.left_axis.setWidth(needed)

    def _floor_at(self, x: float) -> int:
        return max(1, min(round(x), len(self.values)))

    def _describe(self, x: float, y: float) -> str:
        floor = self._floor_at(x)
        text = f"Floor {floor}: {amount_text(self.values[floor - 1], self._measure)}"
        if self._pinned is not None:
            text += f"\nAt the pin: {amount_text(self._pinned[floor - 1], self._measure)}"
        return text

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self._floor_at(self.value_at(event.position()).x()))


def _round_up(highest: float) -> float:
    """An axis that moves in steps lets a drag be seen as a curve that grows."""
    if highest <= 0:
        return 1.0
    unit = 10.0 ** math.floor(math.log10(highest))
    return next(step * unit for step in (1.5, 2, 3, 4, 6, 8, 10, 15) if step * unit >= highest * 1.02)

"""A total by floor: its mean, its spread between runs, and the bands of its targets."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from spawnwright.analysis.dungeon.run.figures import Figure, amount_text
from spawnwright.analysis.targets import has_ceiling
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import Plot
from spawnwright.gui.plots.target_marks import mark_of
from spawnwright.model.record import Place
from spawnwright.model.targets import TotalTarget

_MOST_MARKS = 40  # more would run together and hide the line


class TotalsPlot(Plot):
    def __init__(self, name: str, y_words: str) -> None:
        super().__init__(name, "Floor", "", whole_x=True)
        self._y_words = y_words
        self.figure: Figure | None = None
        self.targets: list[TotalTarget] = []
        self._spread = self.band(theme.BLUE)
        self._mean = self.line(theme.BLUE)
        self._marks = pg.ScatterPlotItem(size=6, pen=None, brush=theme.BLUE)
        self.addItem(self._marks)
        self.left_axis.setWidth(66)
        self.read_out = self._describe

    def show_figure(self, figure: Figure, name: str, targets: Sequence[tuple[Place, TotalTarget]] = ()) -> None:
        self.figure = figure
        self.notice = ""
        floors = np.arange(1, len(figure.mean) + 1)
        self.targets = [target for _, target in targets if target.floor <= len(floors)]
        low, high = figure.spread
        ends = [target.max if has_ceiling(target) else target.min for target in self.targets]
        top = 1.05 * max(high.max(), *ends, 0) or 1.0
        self._spread.span(floors, low, high)
        self._mean.setData(floors, figure.mean)
        marked = slice(None if len(floors) <= _MOST_MARKS else 0)
        self._marks.setData(floors[marked], figure.mean[marked])
        self.show_targets([mark_of(place, target, target.floor, 1) for place, target in targets])
        self.name_axes("Floor", f"{name[:14]} {self._y_words}")
        self.show_range((0.5, len(floors) + 0.5), (min(0.0, low.min()), top))
        self.show_legend([("━", theme.BLUE, "mean ± 1 standard deviation")])
        self.redrawn()

    def show_trouble(self, trouble: str) -> None:
        self.show_figure(Figure(np.zeros(1), np.zeros(1)), "Total")
        self.figure = None
        self.notice = trouble
        self.redrawn()

    def _describe(self, x: float, y: float) -> str:
        if self.figure is None:
            return ""
        row = max(0, min(round(x), len(self.figure.mean)) - 1)
        lines = [f"Floor {row + 1}: {self.figure.text(row)}"]
        if self.figure.runs:
            low, high = self.figure.interval
            lines.append(f"The mean's 95% interval: {amount_text(low[row])} to {amount_text(high[row])}")
        return "\n".join(lines)

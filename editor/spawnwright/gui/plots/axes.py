"""A view box between its axes.

pyqtgraph's own `PlotWidget` builds a menu of options even if it is never shown, which costs a megabyte for each plot.
"""

from typing import Any

import pyqtgraph as pg
from PySide6.QtWidgets import QGraphicsGridLayout, QSizePolicy


class WholeAxis(pg.AxisItem):
    """Ticks on whole numbers only, as many as fit."""

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        least = (high - low) * 26 / max(size, 1)
        return [(next((step for step in (1, 2, 5, 10, 20, 50) if step >= least), 100), 0)]


class Axes(pg.GraphicsView):
    """The range is set by the program alone. The right axis is hidden until it is shown."""

    def __init__(self, *, whole_x: bool) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._chart = pg.GraphicsWidget()
        self.view = pg.ViewBox(self._chart, enableMouse=False, enableMenu=False)
        self.view.disableAutoRange()
        self.left_axis = pg.AxisItem("left", linkView=self.view, parent=self._chart)
        self.right_axis = pg.AxisItem("right", linkView=self.view, parent=self._chart)
        self.bottom_axis = (WholeAxis if whole_x else pg.AxisItem)("bottom", linkView=self.view, parent=self._chart)
        self.right_axis.hide()
        for axis in (self.left_axis, self.right_axis, self.bottom_axis):
            axis.enableAutoSIPrefix(False)  # even on a hidden axis, it would have each new range painted twice
        grid = QGraphicsGridLayout(self._chart)
        grid.setContentsMargins(1, 1, 1, 1)
        grid.setSpacing(0)
        grid.addItem(self.left_axis, 0, 0)
        grid.addItem(self.view, 0, 1)
        grid.addItem(self.right_axis, 0, 2)
        grid.addItem(self.bottom_axis, 1, 1)
        grid.setRowStretchFactor(0, 1)
        grid.setColumnStretchFactor(1, 1)
        self.setCentralItem(self._chart)
        self.keep_margins()

    def keep_margins(self, *, top: int = 8, right: int = 10) -> None:
        self._chart.setContentsMargins(2, top, right, 2)

    def addItem(self, item: Any) -> None:
        """In the coordinates of the data."""
        self.view.addItem(item)

    def removeItem(self, item: Any) -> None:
        self.view.removeItem(item)

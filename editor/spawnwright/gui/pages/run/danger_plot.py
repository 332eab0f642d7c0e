"""Each floor's worst room, against what the player can handle there."""

import numpy as np
import pyqtgraph as pg

from spawnwright.analysis.dungeon.danger import Estimate, FloorDanger, TableDanger
from spawnwright.analysis.dungeon.run.figures import amount_text
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import DASHED, Plot, stairs


def estimate_text(estimate: Estimate) -> str:
    value, low, high = map(amount_text, estimate)
    return value if low == high else f"{value} (95% interval: {low} to {high})"


class DangerPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Danger by floor", "Floor", "Danger in one room", whole_x=True)
        self._floors: list[FloorDanger] = []
        self._handled = self.band(theme.GREEN)
        self._limit = self.line(theme.GREEN)
        self._unlucky = self.line(theme.ORANGE, DASHED)
        self._typical = self.line(theme.BLUE)
        self._dots = pg.ScatterPlotItem(size=6, pen=None, brush=theme.BLUE)
        self._outrun = pg.ScatterPlotItem(size=14, symbol="t1", pen=None, brush=theme.RED)
        self.addItem(self._dots)
        self.addItem(self._outrun)
        self.left_axis.setWidth(66)
        self.read_out = self._describe

    def show_danger(self, danger: TableDanger | None, notice: str = "") -> None:
        floors = self._floors = danger.floors if danger else []
        self.notice = notice
        numbers = np.arange(1, len(floors) + 1)
        typical = np.array([floor.typical.danger.value for floor in floors])
        unlucky = np.array([floor.unlucky.danger.value for floor in floors])
        edges, handled = stairs([floor.can_handle.value for floor in floors])
        outrun = np.array([floor.outruns(floor.typical) for floor in floors], bool)
        self._handled.span(edges, np.zeros(len(edges)), handled)
        self._limit.setData(edges, handled)
        self._unlucky.setData(numbers, unlucky)
        self._typical.setData(numbers, typical)
        self._dots.setData(numbers, typical)
        self._outrun.setData(numbers[outrun], typical[outrun])
        self.name_axes("Floor", f"{danger.settings.stat[:14] if danger else 'Danger'} in one room")
        self.show_range((0.5, max(1, len(floors)) + 0.5), (0, 1.05 * max([0, *unlucky, *handled]) or 1))
        self.show_legend(
            [
                ("━", theme.BLUE, "worst room of a typical run"),
                ("╍", theme.ORANGE, "of one run in 20"),
                ("━", theme.GREEN, "what the player can handle"),
                *[("▲", theme.RED, "too dangerous")] * bool(outrun.any()),
            ]
        )
        self.redrawn()

    def _describe(self, x: float, y: float) -> str:
        if not self._floors:
            return ""
        floor = self._floors[max(0, min(round(x), len(self._floors)) - 1)]
        return (
            f"Floor {floor.number}, with the player at level {floor.level}\n"
            f"Typical worst room: {estimate_text(floor.typical.danger)}\n"
            f"In one run of 20: {estimate_text(floor.unlucky.danger)}\n"
            f"The player can handle: {estimate_text(floor.can_handle)}"
        )

"""Hp arriving against the defence's damage, enemies alive, and leaks, on the timeline's axis."""

from collections import Counter

import numpy as np
import pyqtgraph as pg

from spawnwright.analysis.siege.pressure import WINDOW_SECONDS, Pressure
from spawnwright.gui import theme
from spawnwright.gui.pages.nights.timeline import RIGHT_AXIS_WIDTH
from spawnwright.gui.panels.panel import bench_around
from spawnwright.gui.plots.places import group_place
from spawnwright.gui.plots.plot import DASHED, DOTTED, Plot
from spawnwright.model.record import Place
from spawnwright.model.text import counted


class PressurePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Pressure", "Time into the night (s)", "Hp per s")
        self.pressure: Pressure | None = None
        self._top = 1.0
        self._area = self.band(theme.ORANGE)
        self._arriving = self.line(theme.ORANGE, width=1.5)
        self._damage = self.line(theme.BLUE, DASHED)
        self._alive = self.line(theme.GREEN, DOTTED)
        self._leaks = pg.ScatterPlotItem(symbol="x", size=11, pen=None, brush=theme.RED)
        self.addItem(self._leaks)
        self.right_axis.show()
        axis = self.right_axis
        axis.setWidth(RIGHT_AXIS_WIDTH)
        axis.setLabel("Alive")
        axis.setStyle(maxTickLevel=0, tickLength=4)
        self.read_out = self._describe
        self.place_at = self._group_at

    def _group_at(self, x: float, y: float) -> Place | None:
        document = bench_around(self).document
        return group_place(document.project, document.night, x) if self.pressure else None

    def show_until(self, end: float) -> None:
        self.show_range((0, end), (0, self._top))

    def show_pressure(self, pressure: Pressure, player: str) -> None:
        self.pressure = pressure
        self.notice = ""
        times = pressure.times
        self._top = 1.15 * max(1.0, pressure.damage_per_second, pressure.hp_per_second.max())
        per_unit = 1.15 * max(1.0, pressure.alive.max()) / self._top
        self.right_axis.setScale(per_unit)
        self._area.span(times, 0 * times, pressure.hp_per_second)
        self._arriving.setData(times, pressure.hp_per_second)
        self._damage.setData(times[[0, -1]], np.full(2, pressure.damage_per_second))
        self._alive.setData(times, pressure.alive / per_unit)
        self._leaks.setData([time for time, _ in pressure.leaks], [self._top * 0.92] * len(pressure.leaks))
        self.show_legend(
            [
                ("━", theme.ORANGE, "hp arriving"),
                ("╍", theme.BLUE, f"{player}'s direct damage, at most"),
                ("•••", theme.GREEN, "enemies alive"),
                ("✕", theme.RED, f"{counted(len(pressure.leaks), 'leak')} in one run"),
            ]
        )
        self.redrawn()

    def show_failure(self, notice: str) -> None:
        self.pressure = None
        self._area.span([], [], [])
        for item in (self._arriving, self._damage, self._alive, self._leaks):
            item.clear()
        self.show_legend([])
        self.show_notice(notice)

    def show_notice(self, notice: str) -> None:
        self.notice = notice
        self.redrawn()

    def _describe(self, x: float, y: float) -> str:
        if self.pressure is None or self.notice or x > self.pressure.times[-1] + 1:
            return ""
        pressure = self.pressure
        at = int(np.abs(self.pressure.times - x).argmin())
        leaks = Counter(name for time, name in pressure.leaks if abs(time - x) <= 1)
        lines = [
            f"{pressure.times[at]:.1f} s: {pressure.alive[at]:.0f} alive",
            f"{pressure.hp_per_second[at]:.1f} hp/s arriving (last {WINDOW_SECONDS} s)",
            (
                f"{pressure.damage_per_second:.1f} hp/s if every tower fires. "
                f"This allows for misses, but not for splash or poison."
            ),
        ]
        return "\n".join([*lines, *(f"Leaks here: {count} {name}" for name, count in leaks.items())])

"""The chance curve, with handles for its base, slope and cap."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from spawnwright.edits.records import put
from spawnwright.engine.dungeon.wanderer_odds import base_at, chances, curve, spawn_chance
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import spec_of
from spawnwright.gui.plots.handles import HandlePlot
from spawnwright.gui.plots.plot import DASHED, DOTTED
from spawnwright.model.dungeon.wanderers import ROGUE_1980, SMALLEST_SLOPE, Wanderers
from spawnwright.model.text import counted, percent_text

_REACH_PIXELS = 14


class CurvePlot(HandlePlot[str]):
    def __init__(self, document: Document) -> None:
        super().__init__(
            document,
            "Wanderer chance",
            "Turns since the last spawn",
            "Chance per turn (%)",
            Qt.CursorShape.SizeVerCursor,
        )
        self._turns = 1
        self._depth = 1
        self._top = 1.0
        self._slope_at = 1.0
        self.handles: dict[str, tuple[float, float]] = {}
        self._cap = self.line(theme.GREY, DOTTED, 1)
        self._rogue = self.line(theme.ORANGE, DASHED)
        self.curve = self.line(theme.BLUE)
        self._dots = pg.ScatterPlotItem(size=13, pen=pg.mkPen("w", width=1.5), brush=theme.BLUE)
        self.addItem(self._dots)
        self.read_out = self._describe

    def show_curve(self, turns: int, depth: int, *, rogue: bool) -> None:
        settings = self.document.project.wanderers
        self._turns = turns
        self._depth = depth
        base = base_at(settings, depth)
        if self.held is None:  # the axes must hold still under the pointer
            self._top = min(104.0, 125 * max(settings.cap, base, ROGUE_1980.cap if rogue else 0.001))
            to_cap = (settings.cap - base) / settings.slope if settings.slope else math.inf
            self._slope_at = max(0.12 * turns, min(turns, to_cap) / 2)
        self.show_range((-0.03 * turns, turns), (-0.04 * self._top, self._top))
        every = np.arange(turns + 1)
        self.curve.setData(every, 100 * chances(settings, turns, depth))
        self._cap.setData([0, turns], [100 * settings.cap] * 2)
        self._rogue.setData(every, 100 * chances(ROGUE_1980, turns))
        self._rogue.setVisible(rogue)
        uncapped = float(curve(base, settings.slope, math.inf, self._slope_at))
        self.handles = {
            "base_chance": (0, 100 * base),
            "slope": (self._slope_at, min(0.97 * self._top, 100 * uncapped)),
            "cap": (0.95 * turns, 100 * settings.cap),
        }
        self._dots.setData(pos=np.array(list(self.handles.values())))
        self.show_legend([("●", theme.BLUE, "drag base, slope or cap"), *[("╍", theme.ORANGE, "Rogue 1980")] * rogue])
        self.redrawn()

    def handle_at(self, point: QPointF) -> str | None:
        distances = {name: (QPointF(self.point_of(*at)) - point).manhattanLength() for name, at in self.handles.items()}
        return min(
            (name for name in distances if distances[name] <= _REACH_PIXELS), key=distances.__getitem__, default=None
        )

    def _describe(self, x: float, y: float) -> str:
        settings = self.document.project.wanderers
        if name := self.held or self.handle_at(QPointF(self.point_of(x, y))):
            spec = spec_of(Wanderers, name)
            return f"{spec.title}: {spec.text(getattr(settings, name))}%"
        turn = max(0, min(round(x), self._turns))
        return f"After {counted(turn, 'turn')}: {percent_text(spawn_chance(settings, turn, self._depth))} a turn"

    def drag_to(self, handle: str, value: QPointF) -> None:
        settings = self.document.committed.wanderers
        chance = value.y() / 100
        if handle != "cap":
            chance -= base_at(settings, self._depth) - (settings.base_chance if handle == "base_chance" else 0)
        rounded = float(f"{min(1.0, chance / (self._slope_at if handle == 'slope' else 1)):.2g}")
        rounded = rounded if rounded >= SMALLEST_SLOPE else 0.0
        label = f"Change wanderer {spec_of(Wanderers, handle).title.lower()}"
        self.document.preview(self, label, lambda project: put(project, ("wanderers", handle), rounded))

"""The timer's waits, with handles for the shortest and the longest."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from spawnwright.edits.records import put
from spawnwright.engine.dungeon.wanderer_odds import wait_share
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import spec_of
from spawnwright.gui.plots.handles import HandlePlot
from spawnwright.model import limits
from spawnwright.model.dungeon.wanderers import Timer
from spawnwright.model.text import counted, percent_text

_REACH_PIXELS = 14


class TimerPlot(HandlePlot[str]):
    def __init__(self, document: Document) -> None:
        cursor = Qt.CursorShape.SizeHorCursor
        super().__init__(document, "Wanderer timer", "Turns since the last spawn", "Share of waits (%)", cursor)
        self._timer = Timer()
        self.handles: dict[str, tuple[float, float]] = {}
        self.curve = self.line(theme.BLUE)
        self._dots = pg.ScatterPlotItem(size=13, pen=pg.mkPen("w", width=1.5), brush=theme.BLUE)
        self.addItem(self._dots)
        self.read_out = self._describe

    def show_timer(self, timer: Timer, turns: int) -> None:
        self._timer = timer
        right = max(turns, 1.1 * timer.longest)
        height = 100 / timer.lengths
        if self.held is None:  # the axes must hold still under the pointer
            self.show_range((0, right), (-0.08 * height, min(110, 2 * height)))
        self.curve.setData([0, timer.min, timer.min, timer.longest, timer.longest, right], [0, 0, height, height, 0, 0])
        # One is at the top and one at the foot, so that both can be taken when they are equal.
        self.handles = {"min": (timer.min, height), "max": (timer.longest, 0)}
        self._dots.setData(pos=list(self.handles.values()))
        self.show_legend([("●", theme.BLUE, "drag the shortest or longest wait")])
        self.redrawn()

    def handle_at(self, point: QPointF) -> str | None:
        for name, at in self.handles.items():
            if (QPointF(self.point_of(*at)) - point).manhattanLength() <= _REACH_PIXELS:
                return name
        return None

    def _describe(self, x: float, y: float) -> str:
        timer = self._timer
        if name := self.held or self.handle_at(QPointF(self.point_of(x, y))):
            return f"{spec_of(Timer, name).title}: {counted(getattr(timer, name), 'turn')}"
        turn = max(0, round(x))
        return f"A wait of {counted(turn, 'turn')}: {percent_text(wait_share(timer, turn))}"

    def drag_to(self, handle: str, value: QPointF) -> None:
        timer = self.document.committed.wanderers.timer
        if timer is None:
            return
        low, high = (1, timer.max) if handle == "min" else (timer.min, limits.TURNS)
        turns = max(low, min(high, round(value.x())))
        label = f"Change {spec_of(Timer, handle).title.lower()} of wanderers"
        self.document.preview(self, label, lambda project: put(project, ("wanderers", "timer", handle), turns))

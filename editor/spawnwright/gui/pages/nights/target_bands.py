"""The open night's targets: each a band on a scale, with a mark where the player stands."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from spawnwright.analysis.siege.headroom import MOST_HEADROOM, headroom_text
from spawnwright.analysis.targets import has_ceiling, has_floor, shortfall
from spawnwright.gui import theme
from spawnwright.model.targets import NightTarget, WinRateTarget
from spawnwright.model.text import percent_text

_MOST_ROWS = 6
_SCALE_WIDTH = 70
_DOUBLINGS_SHOWN = 3


class Standing(NamedTuple):
    target: NightTarget
    value: float
    is_final: bool = True

    @property
    def is_met(self) -> bool:
        return not shortfall(self.target, self.value)

    @property
    def text(self) -> str:
        target = self.target
        if isinstance(target, WinRateTarget):
            band = f"{percent_text(target.min)} to {percent_text(target.max)}"
        elif not has_ceiling(target):
            band = f"at least {headroom_text(target.min)}"
        elif not has_floor(target):
            band = f"at most {headroom_text(target.max)}"
        else:
            band = f"{headroom_text(target.min)} to {headroom_text(target.max)}"
        side = "under" if self.value < target.min else "over"
        return f"{target.player}: {'' if self.is_final else 'so far '}{'within' if self.is_met else side} {band}"

    def along(self, value: float) -> float:
        """From 0 to 1. Headroom is a factor, so its scale is in doublings, with 1× in the middle."""
        if isinstance(self.target, WinRateTarget):
            return value
        doublings = math.log2(max(value, 1 / MOST_HEADROOM))
        return max(0.0, min(1.0, 0.5 + doublings / (2 * _DOUBLINGS_SHOWN)))


class TargetBands(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Targets of the night")
        self.show_standings([])

    @property
    def _row_height(self) -> int:
        return self.fontMetrics().height() + 2

    def show_standings(self, standings: list[Standing]) -> None:
        self.standings = standings[:_MOST_ROWS]
        self.setAccessibleDescription("\n".join(each.text for each in standings))
        self.update()

    def expect_rows(self, count: int) -> None:
        self.setFixedHeight(min(count, _MOST_ROWS) * self._row_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1.0 if self.isEnabled() else 0.5)
            for index, standing in enumerate(self.standings):
                self._paint(painter, standing, QRectF(0, index * self._row_height, self.width(), self._row_height))

    def _paint(self, painter: QPainter, standing: Standing, row: QRectF) -> None:
        def x_of(value: float) -> float:
            return 4 + standing.along(value) * (_SCALE_WIDTH - 8)

        y = row.center().y()
        low = x_of(standing.target.min)
        width = max(2.0, x_of(standing.target.max) - low)
        painter.fillRect(QRectF(4, y - 1, _SCALE_WIDTH - 8, 2), theme.rule())
        painter.fillRect(QRectF(low, y - 5, width, 10), theme.faded(theme.GREEN, 0.45))
        painter.setPen(theme.paper())
        painter.setBrush(theme.ink() if standing.is_met else theme.solid(theme.RED))
        painter.drawEllipse(QPointF(x_of(standing.value), y), 4, 4)
        words = row.adjusted(_SCALE_WIDTH + 6, 0, 0, 0)
        text = self.fontMetrics().elidedText(standing.text, Qt.TextElideMode.ElideLeft, int(words.width()))
        painter.setPen(theme.ink())
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, text)

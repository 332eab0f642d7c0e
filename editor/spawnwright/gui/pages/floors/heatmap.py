"""Every archetype against every floor. Rows keep a readable height and scroll, or all fit at once."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from spawnwright.analysis.dungeon.compare import SAME
from spawnwright.analysis.dungeon.measures import Measure
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui import look, theme
from spawnwright.gui.board_art.tile_view import ARROWS
from spawnwright.gui.plots.plot import Canvas, Plot
from spawnwright.gui.plots.series import NO_SERIES, UNITS, Pixels, Series, image_of
from spawnwright.gui.widgets.controls import is_being_clicked
from spawnwright.gui.widgets.pointer import WheelSteps

_NAME_DIGITS = 17
_CHANGES = {"picks": "points", "heads": "per 100 encounters"}


def points_text(change: float, measure: Measure = "picks") -> str:
    return "no change" if abs(change) < SAME else f"{change * 100:+.3g} {_CHANGES[measure]}"


def _cell_text(value: float, *, signed: bool) -> str:
    """What can come never reads as 0, and what is not certain never as 100."""
    if not signed and value < 0.05:
        return "<.1"
    if not signed and 99.5 <= value < 100 - SAME:
        return ">99"
    return f"{value:{'+' * signed}.{int(abs(value) < 9.95)}f}"


def _ramp(colour: str) -> Pixels:
    """256 colours from the background to `colour`, as pixels."""
    start, end = (np.array([each.red(), each.green(), each.blue()]) for each in (theme.paper(), QColor(colour)))
    red, green, blue = np.rint(start + (end - start) * np.linspace(0, 1, 256)[:, None]).astype(np.uint32).T
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue)


class Heatmap(Plot):
    clicked = Signal(int, int)
    """A floor, and the column of the series."""

    def __init__(self) -> None:
        super().__init__("Heatmap", "Floor", "", whole_x=True)
        self.series = NO_SERIES
        self.values = NO_SERIES.odds
        self._floor = 1
        self._pinned = False
        self._fitted = False
        self.order = np.zeros(0, int)
        self._ordered_odds = NO_SERIES.odds
        self._always_listed: list[int] = []
        self._largest = 1.0
        self._wheel = WheelSteps(per_notch=3)
        self.bar = QScrollBar()
        self.bar.setAccessibleName("Scroll the heatmap")
        self.bar.valueChanged.connect(self._frame)
        self._canvas = Canvas(self, self._draw)
        self.read_out = self._describe
        self.view.invertY(True)
        self.left_axis.setWidth(self.fontMetrics().horizontalAdvance("0" * _NAME_DIGITS))
        self.left_axis.setStyle(tickLength=0, hideOverlappingLabels=False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("Arrow keys move from cell to cell.")

    def show_series(
        self,
        series: Series,
        floor: int,
        pinned: Floats | None,
        always_listed: list[int],
        *,
        fitted: bool,
        hold_order: bool,
    ) -> None:
        """With `pinned` odds, cells show the difference. An empty column has a row only if it is `always_listed`."""
        newly_picked = not np.array_equal(series.picked, self.series.picked)
        rows_before = self._picked_rows()
        self.series = series
        self._floor = floor
        self._fitted = fitted
        self._pinned = pinned is not None
        self.values = series.odds if pinned is None else series.odds - pinned
        self._arrange(
            series.odds if pinned is None else np.maximum(series.odds, pinned), always_listed, hold=hold_order
        )
        self._largest = max(SAME, float(self.values.max(initial=0)), -float(self.values.min(initial=0)))
        if pinned is None:
            self.show_legend([("■", theme.BLUE, f"{UNITS[series.measure]}, up to {self._largest * 100:.3g}")])
        else:
            self.show_legend(
                [("■", theme.BLUE, "above the pin"), ("■", theme.ORANGE, f"below it ({_CHANGES[series.measure]})")]
            )
        self.notice = "" if len(self.order) else "Add archetypes or entries to see their odds on each floor."
        if pinned is not None and self._largest <= SAME:
            self.notice = "Pinned. From now on, each edit shows here as a difference."
        self._frame()
        rows = self._picked_rows()
        moved = newly_picked or rows != rows_before
        if moved and len(rows) and not self.bar.value() <= rows[0] < self.bar.value() + self.bar.pageStep():
            self.bar.setValue(rows[0] - self.bar.pageStep() // 2)

    def _picked_rows(self) -> list[int]:
        """For an archetype that has no row, those of its packs."""
        rows = np.flatnonzero(self.series.picked[self.order])
        return list((rows if len(rows) else np.flatnonzero(self.series.lit[self.order])).tolist())

    def _arrange(self, odds: Floats, always_listed: list[int], *, hold: bool) -> None:
        """Rows keep their places during a gesture, and when a click on the map ends one."""
        same_rows = odds.shape == self._ordered_odds.shape and always_listed == self._always_listed
        if same_rows and (hold or np.array_equal(odds, self._ordered_odds)):
            return
        self._ordered_odds = odds
        self._always_listed = always_listed
        if not (same_rows and is_being_clicked(self)):
            # By the floor on which each is typically met, so that the map reads as a diagonal.
            total = odds.sum(axis=0)
            typical_floor = np.arange(len(odds)) @ odds / np.maximum(total, 1e-300)
            order = np.argsort(np.where(total > 0, typical_floor, np.inf), kind="stable")
            self.order = order[(total[order] > 0) | np.isin(order, always_listed)]

    def _rows_in_view(self) -> int:
        room = max(1, int((self.height() - 70) / (self.fontMetrics().height() + 1)))
        return max(1, len(self.order)) if self._fitted else min(room, max(12, len(self.order)))

    def _frame(self) -> None:
        rows = self._rows_in_view()
        self.bar.setPageStep(rows)
        self.bar.setMaximum(max(0, len(self.order) - rows))
        top = self.bar.value()
        metrics = self.fontMetrics()
        self.show_range((0.5, len(self.values) + 0.5), (top, top + rows))
        every = 1 + int(rows * metrics.height() / max(1, self.height() - 70))
        width = metrics.horizontalAdvance("0" * (_NAME_DIGITS - 1))
        ticks = [
            (row + 0.5, metrics.elidedText(self.series.name(self.order[row]), Qt.TextElideMode.ElideRight, width))
            for row in range(top, min(top + rows, len(self.order)), every)
        ]
        self.left_axis.setTicks([ticks])
        self.redrawn()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "bar" in vars(self):
            self._frame()

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        top = self.bar.value()
        rows = self._rows_in_view()
        shown = self.order[top : top + rows]
        if not len(shown):
            return
        values = self.values[:, shown].T
        width = area.width() / len(self.values)
        height = area.height() / rows
        if height < 1:  # rows share a pixel, and the strongest shows
            starts = np.unique(np.linspace(0, len(values), int(area.height()), endpoint=False).astype(int))
            high = np.maximum.reduceat(values, starts)
            low = np.minimum.reduceat(values, starts)
            values = np.where(high >= -low, high, low)
        # A square root, and a floor under it, keep rare spawns visible beside common ones.
        strength = np.where(np.abs(values) > SAME, 24 + 231 * np.sqrt(np.abs(values) / self._largest), 0).astype(int)
        pixels = np.where(values < 0, _ramp(theme.ORANGE)[strength], _ramp(theme.BLUE)[strength])
        painter.drawImage(QRectF(0, 0, area.width(), height * len(shown)), image_of(pixels))

        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * look.SMALL)
        painter.setFont(font)
        if height >= painter.fontMetrics().height() - 1 and width >= painter.fontMetrics().horizontalAdvance("0.0") + 3:
            for row, column in np.argwhere(strength).tolist():
                text = _cell_text(values[row, column] * 100, signed=self._pinned)
                painter.setPen(theme.ink_on(QColor(int(pixels[row, column]))))
                cell = QRectF(column * width, row * height, width, height)
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        for row in np.flatnonzero(self.series.lit[shown])[:100].tolist():
            painter.setPen(theme.faint())
            painter.drawRect(QRectF(0, row * height, area.width() - 1, height))
            painter.setPen(QPen(theme.ink(), 2))
            painter.drawRect(QRectF((self._floor - 1) * width, row * height, width, height))

    def _cell(self, x: float, y: float) -> tuple[int, int] | None:
        row = int(y // 1)
        return (max(1, min(round(x), len(self.values))), int(self.order[row])) if 0 <= row < len(self.order) else None

    def column_at(self, x: float, y: float) -> int | None:
        cell = self._cell(x, y)
        if cell is None:
            return None
        _, column = cell
        return column

    def _describe(self, x: float, y: float) -> str:
        if not (cell := self._cell(x, y)):
            return ""
        floor, index = cell
        measure = self.series.measure
        change = f"\n{points_text(self.values[floor - 1, index], measure)} since the pin" if self._pinned else ""
        amount = self.series.amount(floor - 1, index)
        return f"{self.series.name(index)} on floor {floor}: {amount}{change}"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        value = self.value_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and (cell := self._cell(value.x(), value.y())):
            self.clicked.emit(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROWS.get(event.key())
        rows = self._picked_rows()
        if step:
            across, down = step
            row = rows[0] + down if len(rows) else 0
            if cell := self._cell(self._floor + across, row):
                self.clicked.emit(*cell)
        event.setAccepted(step is not None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.setValue(self.bar.value() - self._wheel.of(event))

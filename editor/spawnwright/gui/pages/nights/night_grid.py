"""The table of nights: each name over a bar of who comes, and somewhere to drop steps, groups and nights."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.pages.nights import dragging
from spawnwright.gui.pages.nights.carrying import Carrier
from spawnwright.gui.pages.nights.dragging import DRAGGED_GROUP, DRAGGED_NIGHT, DRAGGED_STEPS

Shares = list[tuple[str, int]]
"""Each archetype's colour, and how many of it spawn."""
_NAME = 1
_BAR_HEIGHT = 4
_SCROLL_EDGE = 14


class NightGrid(Grid):
    night_dropped = Signal(int)
    """The index that the night in view should have."""

    def __init__(self, document: Document, carrier: Carrier, shares_of: Callable[[int], Shares]) -> None:
        super().__init__(document, "Nights", (">#", "Night", ">Size", ">Headroom"), "Press + to add a night.", _NAME)
        self._carrier = carrier
        self._shares_of = shares_of
        self._pressed: QPoint | None = None
        self.indicator: QRect | None = None
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2 * _BAR_HEIGHT + 2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(True)

    def full_height(self) -> int:
        rows = self.verticalHeader().defaultSectionSize() * max(2, self.model().rowCount())
        return rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth()

    def _row_rect(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first = self.rowAt(0)
        last = self.rowAt(self.viewport().height() - 1)
        with QPainter(self.viewport()) as painter:
            for row in range(max(0, first), self.model().rowCount() if last < 0 else last + 1):
                self._paint_shares(painter, row)
            if self.indicator:
                painter.setPen(QPen(theme.accent(), 2))
                painter.drawRect(self.indicator.adjusted(1, 1, -1, -1))

    def _paint_shares(self, painter: QPainter, row: int) -> None:
        shares = self._shares_of(row)
        total = sum(count for _, count in shares)
        cell = self.visualRect(self.model().index(row, _NAME)).adjusted(4, 0, -4, 0)
        left = float(cell.left())
        for colour, count in shares:
            width = cell.width() * count / total
            painter.fillRect(QRectF(left, cell.bottom() - _BAR_HEIGHT, width, _BAR_HEIGHT), theme.solid(colour))
            left += width

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        on_a_night = event.button() == Qt.MouseButton.LeftButton and self.indexAt(point).isValid()
        self._pressed = point if on_a_night else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed
        if start is not None and event.buttons() & Qt.MouseButton.LeftButton and dragging.has_left(start, event):
            self._pressed = None
            dragging.start_drag(self, DRAGGED_NIGHT, self.viewport().grab(self._row_rect(self.row or 0)))

    def _copies(self, event: QDropEvent) -> bool:
        if event.mimeData().hasFormat(DRAGGED_NIGHT):
            return False
        return dragging.asks_for_a_copy(event) or self._carrier.only_copies

    def _landing(self, event: QDropEvent) -> tuple[int, QRect] | None:
        """The night that a drop would go into or become, and the mark that shows it."""
        y = event.position().toPoint().y()
        row = self.rowAt(y)
        if not event.mimeData().hasFormat(DRAGGED_NIGHT):
            return (row, self._row_rect(row)) if self._carrier.reaches(row, copy=self._copies(event)) else None
        row = self.model().rowCount() - 1 if row < 0 else row
        rect = self._row_rect(row)
        below = y > rect.center().y()
        gap = row + 1 if below else row
        new = gap - 1 if gap > (self.row or 0) else gap
        line = rect.bottom() if below else rect.top()
        return None if new == self.row else (new, QRect(0, line - 1, rect.width(), 3))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(map(event.mimeData().hasFormat, (DRAGGED_STEPS, DRAGGED_GROUP, DRAGGED_NIGHT))))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        y = event.position().y()
        bar = self.verticalScrollBar()
        if y < _SCROLL_EDGE:
            bar.setValue(bar.value() - 1)
        elif y > self.viewport().height() - _SCROLL_EDGE:
            bar.setValue(bar.value() + 1)
        landing = self._landing(event)
        _, mark = landing or (None, None)
        self._mark(mark)
        dragging.answer(event, lands=landing is not None, copy=self._copies(event))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark(None)
        landing = self._landing(event)
        copy = self._copies(event)
        dragging.answer(event, lands=landing is not None, copy=copy)
        if landing is None:
            return
        night, _ = landing
        if event.mimeData().hasFormat(DRAGGED_NIGHT):
            self.night_dropped.emit(night)
        elif event.mimeData().hasFormat(DRAGGED_GROUP):
            self._carrier.group_to(night, copy=copy)
        else:
            self._carrier.steps_to(night, copy=copy)

    def _mark(self, indicator: QRect | None) -> None:
        self.indicator = indicator
        self.viewport().update()

"""Floor ranges as bars: where they lie in a cell, what a drag does to them, and how they look."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionHeader,
    QStyleOptionViewItem,
    QWidget,
)

from spawnwright.engine.roster.arrays import span_weights
from spawnwright.engine.roster.tiers import Span
from spawnwright.gui import theme
from spawnwright.gui.grids.cells import Index
from spawnwright.gui.grids.range_rows import RangeRows
from spawnwright.model.dungeon.tables import Guarantee

Part = Literal["first", "last", "whole"]
_MARGIN = 5
_ENDLESS_WIDTH = 16
_GRIP = 5
_LOWEST = 3
_FAINT = 0.22
_LOWEST_WITH_TEXT = 10


@dataclass(frozen=True)
class Ruler:
    """Floors 1 to `floors` across a cell, then one more place for a range without an end."""

    cell: QRect
    floors: int
    lowest: int = 1
    """A range that starts below floor 1 runs off the left edge."""

    @property
    def step(self) -> float:
        return max(1, self.cell.width() - 2 * _MARGIN - _ENDLESS_WIDTH) / self.floors

    def left_of(self, floor: float) -> float:
        if floor < 1:
            return self.cell.left()
        return self.cell.left() + _MARGIN + (min(floor, self.floors + 1) - 1) * self.step

    def floor_at(self, x: float) -> int:
        return int((x - self.left_of(1)) // self.step) + 1

    def ends(self, span: Span) -> tuple[float, float]:
        first, last = span[:2]
        if last is None or last > self.floors:
            return self.left_of(first), self.left_of(self.floors + 1) + _ENDLESS_WIDTH * (1 if last is None else 0.4)
        return self.left_of(min(first, last)), self.left_of(max(first, last) + 1)

    def grip(self, spans: list[Span], x: float) -> tuple[int, Part] | None:
        """Which range, and which part of it, is at `x`. A bar under the pointer beats the edge of its neighbour."""
        for slack in (0, _GRIP - 1):
            for which, span in reversed(list(enumerate(spans))):
                left, right = self.ends(span)
                if left - slack <= x <= right + slack:
                    edge = min(_GRIP, (right - left) / 3)
                    if x <= left + edge:
                        return which, "first"
                    if x >= right - edge:
                        return which, "last"
                    return which, "whole"
        return None

    def dragged(self, span: Span, part: Part, start_x: float, x: float) -> tuple[int, int | None]:
        first, last = span[:2]
        moved = round((x - start_x) / self.step)
        if part == "last":
            _, right = self.ends(span)
            edge = right + x - start_x
            if abs(x - start_x) < min(3.0, self.step / 2):
                return first, last
            if edge > self.left_of(self.floors + 1) + _ENDLESS_WIDTH * 0.6:
                return first, None
            return first, max(first, min(self.floors, self.floor_at(edge - self.step / 2)))
        new_first = max(self.lowest, min(first + moved, max(first, self.floors)))
        if part == "first" or last is None:
            latest = new_first if last is None else last
            return min(new_first, latest) if moved else first, last
        return new_first, max(self.lowest, last + new_first - first)


class RangeDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, rows: RangeRows) -> None:
        super().__init__(view)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        at = self._rows.order[index.row()]
        ruler = Ruler(option.rect, self._rows.floors)
        cell = QRectF(option.rect).adjusted(0, 3.5, 0, -3.5)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.highlight())
        painter.setPen(theme.faded(theme.rule(), 0.6))
        for floor in range(1, ruler.floors + 2) if ruler.step >= 7 else (1, ruler.floors + 1):
            painter.drawLine(
                round(ruler.left_of(floor)), option.rect.top(), round(ruler.left_of(floor)), option.rect.bottom()
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        spans = self._rows.spans(at)
        others = self._rows.other_steps(at)
        heaviest = max((span.weight for span in spans + others), default=0)
        for shown, opacity in ((others, _FAINT), (spans, 1.0)):
            painter.setOpacity(opacity)
            for span in sorted(shown, key=lambda span: -span.weight):  # a low bar stays in front of a high one
                height = max(_LOWEST, cell.height() * span.weight / heaviest) if span.weight else cell.height()
                room = cell.adjusted(0, cell.height() - height, 0, 0)
                self._paint_span(painter, ruler, room, span, self._rows.colour(at))
        for guarantee in self._rows.guaranteed(at):
            self._paint_guarantee(painter, ruler, cell, guarantee)
        painter.restore()

    def _paint_guarantee(self, painter: QPainter, ruler: Ruler, cell: QRectF, guarantee: Guarantee) -> None:
        """A star on its first floor, and a line on to its last."""
        first = ruler.left_of(guarantee.min_floor + 0.5)
        last = ruler.left_of(min(guarantee.max_floor or ruler.floors, ruler.floors) + 0.5)
        y = cell.center().y()
        painter.setPen(QPen(theme.ink(), 1, Qt.PenStyle.DotLine if guarantee.once else Qt.PenStyle.SolidLine))
        painter.drawLine(QPointF(first, y), QPointF(max(first, last), y))
        painter.drawText(QRectF(first - 10, y - 10, 20, 20), Qt.AlignmentFlag.AlignCenter, "★")

    def _paint_span(self, painter: QPainter, ruler: Ruler, cell: QRectF, span: Span, css: str) -> None:
        first, last, weight, shape = span
        left, right = ruler.ends(span)
        colour = theme.solid(css)
        bar = QRectF(left, cell.top(), right - left, cell.height())
        inverted = last is not None and first > last
        if inverted or not weight:
            painter.setPen(QPen(theme.solid(theme.RED) if inverted else theme.rule(), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(bar, 3, 3)
            painter.setPen(theme.solid(theme.RED) if inverted else theme.faint())
            text = "min > max" if inverted else "weight 0"
            if painter.fontMetrics().horizontalAdvance(text) < bar.width():
                painter.drawText(bar, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
            return
        shaped = shape != "flat" and last is not None
        painter.setPen(colour.darker(135))
        painter.setBrush(theme.faded(colour, 0.2) if shaped else colour)
        painter.drawRoundedRect(bar, 3, 3)
        if shaped and last is not None:
            floors = np.arange(max(first, 1), min(last, ruler.floors) + 1)
            outline = [QPointF(ruler.left_of(max(first, 1)), bar.bottom())]
            for floor, factor in enumerate(
                span_weights([Span(first, last, 1.0, shape)], floors)[:, 0].tolist(), max(first, 1)
            ):
                y = bar.bottom() - factor * bar.height()
                outline += [QPointF(ruler.left_of(floor), y), QPointF(ruler.left_of(floor + 1), y)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([*outline, QPointF(outline[-1].x(), bar.bottom())]))
        if last is None and self._rows.project.endless:
            is_low = bar.height() < _LOWEST_WITH_TEXT
            painter.setPen(theme.ink() if is_low else theme.ink_on(colour))
            beside = bar.adjusted(0, -4, -2, 3).translated(0, -_LOWEST_WITH_TEXT * 0.8 * is_low)
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
            painter.drawText(beside, flags, "∞")


class RulerHeader(QHeaderView):
    """Numbers the floors above the bars."""

    def __init__(self, rows: RangeRows) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._rows = rows

    def initStyleOptionForIndex(self, option: QStyleOptionHeader, section: int) -> None:
        super().initStyleOptionForIndex(option, section)
        if section == self._rows.bar:
            option.text = ""
            option.sortIndicator = QStyleOptionHeader.SortIndicator.None_

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        painter.save()
        super().paintSection(painter, rect, section)
        painter.restore()
        if section == self._rows.bar:
            ruler = Ruler(rect, self._rows.floors)
            room = self.fontMetrics().horizontalAdvance(str(ruler.floors)) + (0 if ruler.floors <= 10 else 9)
            every = next((every for every in (1, 2, 5, 10, 20, 50) if every * ruler.step >= room), 100)
            marks = {str(floor): ruler.left_of(floor + 0.5) for floor in range(every, ruler.floors + 1, every)}
            marks["∞" if self._rows.project.endless else "›"] = ruler.left_of(ruler.floors + 1) + _ENDLESS_WIDTH / 2 + 3
            painter.setPen(theme.ink())
            for text, x in marks.items():
                painter.drawText(QRectF(x - 20, rect.top(), 40, rect.height()), Qt.AlignmentFlag.AlignCenter, text)

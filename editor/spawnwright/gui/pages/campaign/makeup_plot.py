"""A stacked bar of each night's enemies, under the line of its total hp. A click opens a night; a drag moves it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from spawnwright.analysis.siege.makeup import Makeup, NightMakeup
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.night_plot import OUTDATED_OPACITY, NightPlot
from spawnwright.gui.pages.campaign.span import Span
from spawnwright.gui.pictures import paint_emblem
from spawnwright.gui.plots.series import image_of
from spawnwright.model.text import counted

_MOST_NAMED = 9
_EMBLEM = 14
_ROOM_FOR_COUNTS = 60


def hp_text(hp: float) -> str:
    return f"{hp:,.0f}" if hp < 1e9 else f"{hp:.2e}"


def _short(hp: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size <= hp < 1000 * size:
            return f"{hp / size:g}{letter}"
    return f"{hp:g}"


@dataclass
class Carried:
    number: int
    destination: int


class MakeupPlot(NightPlot[Carried]):
    moved = Signal(int, int)
    """The number of a night, and the number that it is to have."""

    def __init__(self, document: Document, figures: Figures, span: Span) -> None:
        super().__init__(document, figures, span, "Make-up by night", "Enemies", Qt.CursorShape.PointingHandCursor)
        self.right_axis.setLabel("Total hp")
        self.bottom_axis.setStyle(showValues=False)  # the gold's, just below, serves both
        self._makeup = Makeup()
        self._tops = np.zeros((0, 0))
        self._decades = (0, 1)
        self._has_travelled = False
        self._pressed_at = QPointF()

    def _in_view(self) -> list[tuple[int, NightMakeup]]:
        nights = self._makeup.nights
        return [(number, nights[number - 1]) for number in self.span.numbers if number <= len(nights)]

    def _label(self, archetype_id: str) -> str:
        archetype = roster_of(self.document.project).get(archetype_id)
        return archetype.label[:40] if archetype else archetype_id

    def _colour(self, archetype_id: str) -> str:
        archetype = roster_of(self.document.project).get(archetype_id)
        return archetype.shown_colour if archetype else theme.GREY

    def refresh(self) -> None:
        if self.figures.makeup is not self._makeup:
            makeup = self.figures.makeup
            self._makeup = makeup
            columns = {archetype_id: at for at, archetype_id in enumerate(makeup.archetypes)}
            counts = np.zeros((len(makeup.nights), len(columns)))
            for row, night in enumerate(makeup.nights):
                counts[row, [columns[each] for each in night.counts]] = list(night.counts.values())
            self._tops = counts.cumsum(axis=1)
        nights = [night for _, night in self._in_view()]
        present = {archetype_id for night in nights for archetype_id in night.counts}
        legend = [("■", self._colour(each), self._label(each)) for each in self._makeup.archetypes if each in present]
        if len(legend) > _MOST_NAMED:
            legend[_MOST_NAMED - 2 :] = [("", theme.GREY, f"and {len(legend) - _MOST_NAMED + 2} more")]
        self.show_legend([("━", "", "total hp"), *legend])
        hps = [night.hp for night in nights if 0 < night.hp < math.inf] or [1.0]
        self._decades = (math.floor(math.log10(min(hps))), math.floor(math.log10(max(hps))) + 1)
        self.show_levels(0, 1.1 * max([1, *(night.counts.total() for night in nights)]))
        low, high = self._decades
        powers = range(low, min(high, 308) + 1, math.ceil((high - low) / 4))
        self.right_axis.setTicks([[(self._hp_level(10.0**power), _short(10.0**power)) for power in powers]])

    def _hp_level(self, hp: float) -> float:
        """The hp has a log axis of its own, a little inside the plot so that its labels fit."""
        low, high = self._decades
        return max(self.levels) * (0.08 + 0.84 * (math.log10(hp) - low) / (high - low))

    def describe(self, number: int) -> str:
        if self.held and self.held.destination != self.held.number:
            return f"Make night {self.held.number} night {self.held.destination}"
        if number > len(self._makeup.nights):
            return ""
        night = self._makeup.nights[number - 1]
        lines = [f"{count:,} {self._label(each)}" for each, count in night.counts.most_common(_MOST_NAMED)]
        if len(night.counts) > _MOST_NAMED:
            lines.append(f"and {counted(len(night.counts) - _MOST_NAMED, 'more kind')}")
        with_children = ", with children" if night.heads > night.counts.total() else ""
        total = night.trouble or f"{hp_text(night.hp)} hp in all{with_children}"
        title = self.document.project.night(number).title(number)[:60]
        return "\n".join([title, *lines, total, "Click to open, drag to move"])

    def draw_nights(self, painter: QPainter, area: QRectF) -> None:
        nights = self._in_view()
        if not nights:
            return
        painter.setOpacity(OUTDATED_OPACITY if self.figures.makeup_outdated else 1)
        counts = []
        if self.night_width >= 5:
            for number, night in nights:
                counts += self._draw_bar(painter, number, night)
        else:
            self._draw_narrow_bars(painter, area, [number for number, _ in nights])
        points = self.pixels((number, self._hp_level(night.hp)) for number, night in nights if 0 < night.hp < math.inf)
        painter.setPen(QPen(theme.ink(), 1.5))
        if self.night_width >= 5:
            self.draw_line(painter, points)
        else:  # a line would hide the bars
            painter.drawPoints(QPolygonF(points))
        for box, colour, text in counts:  # last, on a patch of the bar, so that the line passes behind them
            patch = painter.boundingRect(box, Qt.AlignmentFlag.AlignCenter, text).adjusted(-2, 0, 2, 0)
            painter.fillRect(patch.intersected(box.adjusted(0, 0.7, 0, 0)), colour)
            painter.setPen(theme.ink_on(colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        if self.held and self.held.destination != self.held.number:
            painter.fillRect(self.column(self.held.number), theme.faded(theme.paper(), 0.7))
            column = self.column(self.held.destination)
            x = column.right() if self.held.destination > self.held.number else column.left()
            painter.setPen(QPen(theme.accent(), 4))
            painter.drawLine(QLineF(x, 0, x, area.height()))

    def _draw_bar(self, painter: QPainter, number: int, night: NightMakeup) -> list[tuple[QRectF, QColor, str]]:
        """Returns the counts that there is room to write, each with its part of the bar."""
        counts = []
        if night.trouble:
            painter.fillRect(self.column(number), theme.faded(theme.RED, 0.25))
        below = 0
        for archetype_id in filter(night.counts.get, self._makeup.archetypes):
            count = night.counts[archetype_id]
            box = QRectF(*self.pixels([(number - 0.42, below + count), (number + 0.42, below)]))
            below += count
            colour = theme.solid(self._colour(archetype_id))
            painter.fillRect(box.adjusted(0, min(0.7, box.height() / 4), 0, 0), colour)
            archetype = roster_of(self.document.project).get(archetype_id)
            if archetype and min(box.width(), box.height()) >= _EMBLEM:
                emblem = QRectF(0, 0, _EMBLEM, _EMBLEM)
                emblem.moveCenter(box.center())
                if box.width() >= _ROOM_FOR_COUNTS:
                    emblem.moveLeft(box.left() + 4)
                    counts.append((box, colour, f"{count:,}"))
                paint_emblem(painter, archetype, emblem, theme.ink_on(colour))
        return counts

    def _draw_narrow_bars(self, painter: QPainter, area: QRectF, numbers: list[int]) -> None:
        """As one image, so that a thousand nights cost little more than ten."""
        colours = [*(theme.solid(self._colour(each)).rgb() for each in self._makeup.archetypes), theme.paper().rgb()]
        height = max(1, round(area.height()))
        levels = max(self.levels) * (1 - (np.arange(height) + 0.5) / height)
        owners = np.array([self._tops[number - 1].searchsorted(levels, "right") for number in numbers]).T
        box = QRectF(0, 0, self.night_width * len(numbers), area.height())
        # With more nights than pixels, skipping some would paint patterns that the campaign does not have.
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.night_width < 2)
        painter.drawImage(box, image_of(np.array(colours, np.uint32)[owners]))
        painter.fillRect(self.column((self.document.night or 0) + 1), theme.faded(theme.accent(), 0.4))

    def handle_at(self, point: QPointF) -> Carried | None:
        number = self.number_at(self.value_at(point).x())
        return Carried(number, number) if self.is_over_nights(point) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._has_travelled = False
        self._pressed_at = event.position()

    def drag_to(self, handle: Carried, value: QPointF) -> None:
        self._has_travelled |= abs(self.point_of(value.x(), value.y()).x() - self._pressed_at.x()) > 6
        if self._has_travelled:
            handle.destination = self.number_at(value.x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        carried = self.held
        super().mouseReleaseEvent(event)
        if carried and not self._has_travelled:
            self.open_night(carried.number)
        elif carried and carried.destination != carried.number:
            self.moved.emit(carried.number, carried.destination)
        self.redrawn()

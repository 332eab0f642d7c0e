"""What the page's plots share: nights along the bottom, the night in view, and zooming by the wheel."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF, QWheelEvent

from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.span import Span
from spawnwright.gui.panels.panel import bench_around
from spawnwright.gui.plots.handles import HandlePlot
from spawnwright.gui.plots.plot import Canvas
from spawnwright.gui.widgets.pointer import WheelSteps

Handle = TypeVar("Handle")
OUTDATED_OPACITY = 0.3
_ZOOM_PER_NOTCH = 1.4
_LEFT_AXIS_WIDTH = 62
_RIGHT_AXIS_WIDTH = 52


def player_colour(index: int) -> str:
    return theme.SERIES[index % len(theme.SERIES)]


class NightPlot(HandlePlot[Handle]):
    def __init__(
        self, document: Document, figures: Figures, span: Span, name: str, y_label: str, cursor: Qt.CursorShape
    ) -> None:
        super().__init__(document, name, "", y_label, cursor, whole_x=True)
        self.figures = figures
        self.span = span
        self.levels = (0.0, 1.0)
        """The bottom and top of the plot."""
        self._wheel = WheelSteps()
        self._canvas = Canvas(self, self._paint)
        # Every plot has the axis, labelled or not, so that their nights line up.
        self.right_axis.show()
        self.right_axis.setWidth(_RIGHT_AXIS_WIDTH)
        self.right_axis.setTicks([[]])
        self.left_axis.setStyle(maxTickLevel=0)
        self.left_axis.setWidth(_LEFT_AXIS_WIDTH)
        self.bottom_axis.showLabel(False)
        self.read_out = lambda x, y: self.describe(self.number_at(x)) if self.span.count else ""
        self.place_at = lambda x, y: ("nights", self.number_at(x) - 1) if self.span.count else None

    def describe(self, number: int) -> str:
        raise NotImplementedError

    def draw_nights(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def show_levels(self, low: float, high: float) -> None:
        self.levels = (low, high)
        first = self.span.numbers.start
        self.show_range((first - 0.5, first + max(1, len(self.span.numbers)) - 0.5), self.levels)
        self.redrawn()

    def open_night(self, number: int) -> None:
        bench_around(self).revealed.emit(("nights", number - 1))

    def number_at(self, x: float) -> int:
        return max(self.span.numbers.start, min(round(x), self.span.numbers.stop - 1))

    def is_over_nights(self, point: QPointF) -> bool:
        return bool(self.span.count and self.view.viewRect().contains(self.value_at(point)))

    @property
    def night_width(self) -> float:
        return float(self.view.width() / max(1, len(self.span.numbers)))

    def pixels(self, points: Iterable[tuple[float, float]]) -> list[QPointF]:
        """Where pairs of a night and a level lie in the data area."""
        low, high = self.levels
        left = self.span.numbers.start - 0.5
        across = self.night_width
        up = self.view.height() / (high - low)
        return [QPointF((number - left) * across, (high - level) * up) for number, level in points]

    def pixel(self, number: float, level: float) -> QPointF:
        return self.pixels([(number, level)])[0]

    def draw_line(self, painter: QPainter, points: list[QPointF]) -> None:
        """A long jagged polyline with a wide pen takes Qt seconds; its segments take milliseconds."""
        if self.night_width >= 6:
            painter.drawPolyline(QPolygonF(points))
        elif len(points) > 1:
            painter.drawLines([end for pair in pairwise(points) for end in pair])

    def column(self, number: int) -> QRectF:
        left = self.pixel(number - 0.5, 0).x()
        return QRectF(left, 0, max(2.0, self.night_width), self.view.height())

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        if self.document.night is not None:
            painter.fillRect(self.column(self.document.night + 1), theme.faded(theme.accent(), 0.1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_nights(painter, area)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        """The nights' axis is named at its end, which saves each plot a line."""
        super().drawForeground(painter, rect)
        if self.bottom_axis.style["showValues"]:
            painter.setPen(theme.ink())
            corner = self.view.sceneBoundingRect().bottomRight()
            painter.drawText(corner + QPointF(16, self.fontMetrics().height() + 1), "Night")

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = self._wheel.of(event)
        if notches and self.held is None:
            self.span.zoom(_ZOOM_PER_NOTCH**-notches, self.value_at(event.position()).x())

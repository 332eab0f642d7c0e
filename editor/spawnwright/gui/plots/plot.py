"""The base of every plot: themed axes with units, a legend, targets, a read-out, and a way to each point's place."""

import html
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from spawnwright.gui import theme
from spawnwright.gui.panels.panel import bench_around
from spawnwright.gui.plots.axes import Axes
from spawnwright.gui.plots.picture import ask_to_save, photograph
from spawnwright.gui.plots.target_marks import REACH, TargetMark, draw_mark, legend_entry, outline_of
from spawnwright.gui.widgets.controls import action, label
from spawnwright.gui.widgets.dialogs import pop_up
from spawnwright.model.record import Place

_LEGEND_HEIGHT = 20
_MOST_TARGETS_READ = 6
DASHED = Qt.PenStyle.DashLine
DOTTED = Qt.PenStyle.DotLine


def stairs(values: Any) -> tuple[Any, Any]:
    """The corners of a line with a step for each floor or night from 1, since nothing lies between two of them."""
    return np.repeat(np.arange(len(values) + 1) + 0.5, 2)[1:-1], np.repeat(values, 2)


class Plot(Axes):
    def __init__(self, name: str, x_label: str, y_label: str, *, whole_x: bool = False) -> None:
        super().__init__(whole_x=whole_x)
        self.read_out: Callable[[float, float], str] = lambda x, y: ""
        self.place_at: Callable[[float, float], Place | None] = lambda x, y: None
        """Where a double-click on a point goes."""
        self.marks: Sequence[TargetMark] = ()
        self.notice = ""
        """Shown in the middle: what to do next, or why there is nothing to see."""
        self._legend: Sequence[tuple[str, str, str]] = ()
        self._pointer: QPoint | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(120, 90)
        self.setAcceptDrops(False)
        for axis in (self.left_axis, self.bottom_axis):
            axis.setStyle(maxTickLevel=1, tickLength=4)
        self.left_axis.setWidth(52)
        self.name_axes(x_label, y_label)
        self.bubble = label()
        self.bubble.setParent(self)
        self.bubble.setObjectName("bubble")
        self.bubble.setMargin(2)
        self.bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.bubble.hide()
        save = f"Save plot as PNG or SVG: {name}…"
        action(self, save, lambda: ask_to_save(self), "Ctrl+Shift+G", "image-outline", local=True)
        copy = f"Copy plot as a picture: {name}"
        action(self, copy, self.copy, icon="content-copy")
        self.restyle()

    def name_axes(self, x_label: str, y_label: str) -> None:
        for axis, text in ((self.bottom_axis, x_label), (self.left_axis, y_label)):
            if axis.labelText != (escaped := html.escape(text)):
                axis.setLabel(escaped)
                axis.resizeEvent()  # or a label of another length would stay off centre

    def restyle(self) -> None:
        self.setBackground(theme.paper())
        for axis in (self.left_axis, self.bottom_axis, self.right_axis):
            axis.setPen(theme.shades().outline)
            axis.setTextPen(theme.faint())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and "bubble" in vars(self):
            self.restyle()
        super().changeEvent(event)

    def show_range(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        if self.view.viewRange() != [list(x), list(y)]:
            self.view.setRange(xRange=x, yRange=y, padding=0)
            self.view.updateMatrix()  # left until the paint, it would ask for a second one

    def show_legend(self, entries: Sequence[tuple[str, str, str]]) -> None:
        """Each entry is a mark, its colour and its meaning. An empty colour is the text's, in any theme."""
        self._legend = entries
        self.keep_margins(top=_LEGEND_HEIGHT + 4)
        self.viewport().update()

    def show_targets(self, marks: Sequence[TargetMark]) -> None:
        if marks or self.marks:
            self.viewport().update()
        self.marks = marks

    def _outlines(self) -> list[tuple[TargetMark, QRectF]]:
        """The marks in view, each with its place in pixels."""
        area = self.view.sceneBoundingRect()
        (left, right), _ = self.view.viewRange()
        return [
            (mark, outline_of(mark, area, lambda x, y: self.view.mapViewToScene(QPointF(x, y))))
            for mark in self.marks
            if left <= mark.x <= right
        ]

    def _marks_near(self, point: QPoint) -> list[tuple[TargetMark, QRectF]]:
        return [
            (mark, outline) for mark, outline in self._outlines() if abs(outline.center().x() - point.x()) <= 2 * REACH
        ]

    def line(self, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine, width: float = 2, **options: Any) -> Any:
        curve = pg.PlotCurveItem(
            pen=pg.mkPen(colour, width=theme.stroke(width), style=style), antialias=True, **options
        )
        self.addItem(curve)
        return curve

    def band(self, colour: str) -> "Shading":
        band = Shading(colour)
        self.addItem(band)
        return band

    def value_at(self, point: QPoint | QPointF) -> QPointF:
        value: QPointF = self.view.mapSceneToView(self.mapToScene(QPointF(point).toPoint()))
        return value

    def point_of(self, x: float, y: float) -> QPoint:
        point: QPoint = self.mapFromScene(self.view.mapViewToScene(QPointF(x, y)))
        return point

    def redrawn(self, *, only_data: bool = False) -> None:
        """Call after new data, so that the read-out under a resting pointer moves too."""
        if only_data:
            self.viewport().update(self.view.sceneBoundingRect().toAlignedRect().adjusted(0, -1, 1, 1))
        else:
            self.viewport().update()
        point = self._pointer
        text = ""
        if point is not None and self.view.sceneBoundingRect().contains(self.mapToScene(point)):
            value = self.value_at(point)
            targets = [mark.text for mark, _ in self._marks_near(point)][:_MOST_TARGETS_READ]
            text = "\n".join(filter(None, [self.read_out(value.x(), value.y()), *targets]))
        self.bubble.setVisible(bool(text))
        if text and point is not None:
            self.bubble.setText(text)
            self.bubble.adjustSize()
            width = self.bubble.width()
            height = self.bubble.height()
            x = point.x() + 16 if point.x() + 16 + width < self.width() else point.x() - 16 - width
            self.bubble.move(max(0, x), max(0, min(point.y() + 12, self.height() - height)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        self.redrawn()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Plots handle the mouse themselves, not through the scene."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """See `mousePressEvent`."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place = self._place_under(event.position().toPoint())
        if place and event.button() == Qt.MouseButton.LeftButton:
            self.bubble.hide()
            bench_around(self).revealed.emit(place)
        else:
            self.mousePressEvent(event)

    def _place_under(self, point: QPoint) -> Place | None:
        """A target is reached by the ends of its mark, since the point itself mostly lies between them."""
        for mark, outline in self._marks_near(point):
            if min(abs(outline.top() - point.y()), abs(outline.bottom() - point.y())) <= REACH / 2 + 1:
                return mark.place
        value = self.value_at(point)
        if self.notice or not self.view.viewRect().contains(value):
            return None
        return self.place_at(value.x(), value.y())

    def copy(self) -> None:
        """The Edit menu's Copy finds it by this name."""
        QApplication.clipboard().setImage(photograph(self))
        bench_around(self).status_message.emit(f"Copied the plot '{self.accessibleName()}' as a picture.")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():  # over the scene, so that it is in no picture
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().highlight().color())
                painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.bubble.hide()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, event.globalPos(), self.actions())

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        outlines = self._outlines()
        for target, outline in outlines:
            draw_mark(painter, target, outline)
        legend = list(self._legend)
        if legend and outlines:
            legend.append(legend_entry([target for target, _ in outlines]))
        painter.setFont(self.font())
        x = max(4.0, self.view.sceneBoundingRect().left() - 30)
        metrics = self.fontMetrics()
        room = (self.width() - x) / max(1, len(legend))
        crowded = sum(metrics.horizontalAdvance(f"{mark} {text}") + 14 for mark, _, text in legend) > self.width() - x
        for mark, own_colour, text in legend:
            colour = own_colour or theme.ink().name()
            too_pale = min(theme.solid(colour).lightness(), theme.paper().lightness()) > 155
            painter.setPen(theme.solid(colour).darker(120 if too_pale else 100))
            painter.drawText(QPointF(x, _LEGEND_HEIGHT - 5), mark)
            x += metrics.horizontalAdvance(f"{mark} ")
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room) - 30) if crowded else text
            painter.setPen(theme.ink())
            painter.drawText(QPointF(x, _LEGEND_HEIGHT - 5), text)
            x += metrics.horizontalAdvance(text) + 14
        if self.notice:
            area = self.view.sceneBoundingRect()
            painter.fillRect(area, theme.faded(theme.paper(), 0.7))
            painter.setPen(theme.faint())
            painter.drawText(
                area.adjusted(12, 0, -12, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.notice
            )

    def sizeHint(self) -> QSize:
        return QSize(400, 200)


class Shading(pg.GraphicsObject):
    """The area between two curves."""

    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = theme.faded(colour, 0.22)
        self._outline = QPolygonF()

    def span(self, x: Any, low: Any, high: Any) -> None:
        self.prepareGeometryChange()
        corners = np.r_[x, x[::-1]], np.r_[low, high[::-1]]
        self._outline = pg.functions.arrayToQPolygonF(*corners) if len(x) else QPolygonF()
        self.update()

    def boundingRect(self) -> QRectF:
        return self._outline.boundingRect()

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._colour)
        painter.drawPolygon(self._outline)


class Canvas(pg.GraphicsObject):
    """Lets a plot paint its data area by hand, in pixels."""

    def __init__(self, plot: Plot, draw: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._plot = plot
        self._draw = draw
        self.setParentItem(plot.view)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setFont(self._plot.font())
        try:
            self._draw(painter, self._plot.view.rect())
        except Exception:  # raised from here, it would make PySide free the next item's `paint`, and crash
            sys.excepthook(*sys.exc_info())

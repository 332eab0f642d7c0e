"""Each floor's exact odds as one stacked bar, as bands where bars are too narrow to name, or as lines that overlap."""

import math
from collections.abc import Sequence

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEngine, QPainter, QPen, QPolygonF

from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.dungeon.tables.table import Fallback
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui import look, theme
from spawnwright.gui.plots.plot import Canvas, Plot
from spawnwright.gui.plots.series import NO_SERIES, UNITS, Pixels, Series, blended, image_of
from spawnwright.gui.plots.stack_names import StackNames, laid_out
from spawnwright.model.text import percent_text

_WIDE_ENOUGH_FOR_NAMES = 58
_LEGEND_WIDTH = 104
_BESIDE = 5  # from the data to the legend
_ROUNDING = 1e-9
_MOST_JOINED = 300
_ROOM_FOR_LINES = 1.03  # or one at 100% would be cut in half
_JOIN = 0.7
_LINE_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


def slice_at_each_pixel(tops: Floats, height: int) -> Ints:
    """By column and then upwards, the slice that covers a pixel's middle. `tops` are by column and slice, in pixels."""
    columns, slices = tops.shape
    if slices > height:  # most are thinner than a pixel, so it is less work to ask of each pixel
        middles = np.arange(height) + 0.5
        return np.array([each.searchsorted(middles, "right") for each in tops])
    edges = np.zeros((columns, slices + 2), np.int64)
    edges[:, 1:-1] = np.minimum(np.ceil(tops - 0.5), height)
    edges[:, -1] = height
    np.maximum.accumulate(edges, axis=1, out=edges)
    return np.tile(np.arange(slices + 1), columns).repeat(np.diff(edges).ravel()).reshape(columns, height)


def stack_pixels(tops: Floats, height: int, colours: Pixels, paper: int) -> Pixels:
    """The image, in rows from the top. Above the last slice is paper."""
    colours = np.append(colours, np.uint32(paper))
    owners = slice_at_each_pixel(tops, height)
    # A seam above each slice of three pixels or more keeps neighbours of like colour apart.
    seams = np.zeros(owners.shape, np.bool_)
    seams[:, 2:-1] = (owners[:, 3:] != owners[:, 2:-1]) & (owners[:, 2:-1] == owners[:, :-3])
    pixels: Pixels = colours.take(owners)
    pixels[seams] = blended(colours, paper, 0.75).take(owners[seams])
    return pixels.T[::-1]


def _draw_line(painter: QPainter, pen: QPen, line: QPolygonF) -> None:
    """On an unscaled screen, four hairlines look like a pen of two pixels and take a sixth of the time."""
    offsets: tuple[tuple[float, float], ...] = ((0, 0),)
    if painter.paintEngine().type() == QPaintEngine.Type.Raster and not painter.deviceTransform().isScaling():
        offsets = ((-0.35, -0.5), (0.35, -0.5), (-0.35, 0.5), (0.35, 0.5))
        pen.setDashPattern([length * pen.widthF() for length in pen.dashPattern()])
        pen.setWidth(0)
    painter.setPen(pen)
    for across, down in offsets:
        painter.drawPolyline(line.translated(across, down))


class StackPlot(Plot):
    """The bars are one image, so that ten thousand archetypes cost no more to paint than ten."""

    clicked = Signal(int, int)
    """A floor, and the column of picks there, or -1 for a group."""

    def __init__(self) -> None:
        super().__init__("Odds per floor", "Floor", "", whole_x=True)
        self._top = 1.0
        self._legend_title = ""
        self.series = NO_SERIES
        self._fallbacks: Sequence[Fallback] = [None]
        self._tops = self.series.odds
        self._canvas = Canvas(self, self._draw)
        self.read_out = self._describe

    def show_series(self, series: Series, fallbacks: Sequence[Fallback], legend_title: str) -> None:
        if series.has_legend != self.series.has_legend:
            self.keep_margins(right=10 + (_LEGEND_WIDTH + 3) * series.has_legend)
        legend_before = self._legend_entries()
        self.series = series
        self._fallbacks = fallbacks
        self._legend_title = legend_title
        self._tops = series.odds if series.overlaps else series.odds.cumsum(axis=1)
        highest = float((self._tops if series.overlaps else self._tops[:, -1:]).max(initial=0))
        top = math.ceil(highest * 4 - _ROUNDING) / 4
        self._top = max(0.25, top) * _ROOM_FOR_LINES if series.overlaps else max(1.0, top)
        self.notice = "" if highest else "Nothing spawns from this table. Choose another, or set a weight above 0."
        self.name_axes("Floor", UNITS[series.measure])
        self.show_range((0.5, len(series.odds) + 0.5), (0, 100 * self._top))
        self.redrawn(only_data=self._legend_entries() == legend_before)

    def _legend_entries(self) -> tuple[object, ...]:
        series = self.series
        if not series.has_legend or self.notice:
            return ()
        names = [series.name(column) for column in range(len(series.colours))]
        return self._legend_title, series.overlaps, names, series.colours.tolist()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawForeground(painter, rect)
        if not self.series.has_legend or self.notice or rect.right() < self.view.sceneBoundingRect().right() + _BESIDE:
            return
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * look.SMALL)
        painter.setFont(font)
        count = len(self.series.colours)
        line = min(painter.fontMetrics().height() + 2, (self.height() - 8) / (count + 1))
        left = self.view.sceneBoundingRect().right() + _BESIDE + 6
        painter.setPen(theme.faint())
        painter.drawText(QRectF(left, 4, _LEGEND_WIDTH, line), Qt.AlignmentFlag.AlignVCenter, self._legend_title)
        for row, column in enumerate(reversed(range(count)), 1):  # top first, as in the stack
            middle = 4 + line * (row + 0.5)
            if self.series.overlaps:
                painter.setPen(self._pen(column))
                painter.drawLine(QLineF(left - 6, middle, left + 11, middle))
            else:
                painter.fillRect(QRectF(left, middle - 5, 10, 10), QColor(int(self.series.colours[column])))
            painter.setPen(theme.ink())
            name = laid_out(self.series.name(column), _LEGEND_WIDTH - 14, font.toString())
            painter.drawStaticText(QPointF(left + 14, middle - name.height / 2), name.text)

    def _at(self, x: float, y: float) -> tuple[int, int | None]:
        row = max(0, min(round(x) - 1, len(self._tops) - 1))
        if self.series.overlaps:
            return row, None
        tops = self._between_floors(np.array([x]))[0] if self._joined else self._tops[row]
        column = int(np.searchsorted(tops, y / 100, "right"))
        return row, column if column < self._tops.shape[1] else None

    def column_at(self, x: float, y: float) -> int | None:
        """The column of picks at a point. None for a group, or above the stack."""
        _, column = self._at(x, y)
        if column is None or self.series.sources is None:
            return column
        source = int(self.series.sources[column])
        return source if source >= 0 else None

    def _describe(self, x: float, y: float) -> str:
        row, column = self._at(x, y)
        odds = self.series.odds
        title = f"Floor {row + 1}" + (f" ('{self._fallbacks[row]}' fallback)" if self._fallbacks[row] else "")
        if self.series.overlaps:
            largest_first = [at for at in np.argsort(-odds[row], kind="stable").tolist() if odds[row, at]]
            return "\n".join([title, *(self._amount_line(row, at) for at in largest_first)])
        if column is None:
            nothing = 1 - odds[row].sum()
            if self.series.measure == "picks" and _ROUNDING < nothing < 1:
                return f"{title}\nNothing: {percent_text(nothing)}"
            return title if odds[row].any() else f"{title}: nothing spawns"
        picked = [at for at in np.flatnonzero(self.series.picked)[:5].tolist() if at != column]
        return "\n".join([title, *(self._amount_line(row, at) for at in [column, *picked])])

    def _amount_line(self, row: int, column: int) -> str:
        return f"{self.series.name(column)}: {self.series.amount(row, column)}"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        value = self.value_at(event.position())
        row, column = self._at(value.x(), value.y())
        if event.button() == Qt.MouseButton.LeftButton and column is not None and self.view.viewRect().contains(value):
            self.clicked.emit(row + 1, column if self.series.sources is None else int(self.series.sources[column]))

    @property
    def _joined(self) -> bool:
        """Narrow bars of many slices are a mosaic, in which no series can be followed. Joined, each is one band."""
        narrow = self.view.width() / len(self._tops) < _WIDE_ENOUGH_FOR_NAMES
        return bool(narrow) and len(self.series.picked) <= _MOST_JOINED

    def _between_floors(self, floors: Floats) -> Floats:
        """The tops at fractional floors: exact around each floor's tick, and sloping on to the next."""
        last = len(self._tops) - 1
        across = np.clip(floors - 1, 0, last)
        left = across.astype(int)
        onward = np.clip((across - left - 0.5) / _JOIN + 0.5, 0, 1)[:, None]
        return np.asarray(self._tops[left] * (1 - onward) + self._tops[np.minimum(left + 1, last)] * onward)

    def _pen(self, column: int) -> QPen:
        """Dashes let two lines be seen where one lies on the other."""
        pen = QPen(QColor(int(self.series.colours[column])), 2, _LINE_STYLES[column % len(_LINE_STYLES)])
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return pen

    def _draw_lines(self, painter: QPainter, area: QRectF) -> None:
        floors = len(self._tops)
        across = np.array([0, *(np.arange(floors) + 0.5) * area.width() / floors, area.width()])
        down = np.pad(area.height() * (1 - self._tops / self._top), ((1, 1), (0, 0)), "edge")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for column in sorted(range(down.shape[1]), key=lambda column: column % len(_LINE_STYLES)):
            _draw_line(painter, self._pen(column), arrayToQPolygonF(across, down[:, column]))

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        series = self.series
        floors = len(self._tops)
        if series.overlaps:
            self._draw_lines(painter, area)
            self._mark_floors(painter, area.width() / floors)
            return
        height = max(1, round(area.height()))
        paper = theme.paper().rgb()
        picking = bool(series.odds[:, series.lit].any())
        colours = series.colours
        if picking:  # no outline, whose height on the axis would be read as its odds
            colours = np.where(series.lit, colours, blended(colours, paper, 0.6))

        width = area.width() / floors
        joined = self._joined
        columns = self._between_floors(0.5 + np.arange(0.5, area.width() + 1) / width) if joined else self._tops
        painter.drawImage(area, image_of(stack_pixels(columns * (height / self._top), height, colours, paper)))
        if width >= 4 and not joined:
            painter.setPen(QPen(theme.paper(), min(4, width / 8)))
            painter.drawLines([QLineF(at * width, 0, at * width, area.height()) for at in range(1, floors)])

        painter.setFont(theme.sized(painter.font(), look.SMALL))
        scale = height / self._top
        names = StackNames(painter, area, series, colours.tolist(), self._tops, scale)
        if width >= _WIDE_ENOUGH_FOR_NAMES:
            names.name_each_slice()
        elif not series.has_legend:
            names.name_each_series()
        self._mark_floors(painter, width)

    def _mark_floors(self, painter: QPainter, width: float) -> None:
        totals = (self._tops if self.series.overlaps else self._tops[:, -1:]).sum(axis=1).tolist()
        for row, total in enumerate(totals):
            fallback = self._fallbacks[row]
            if fallback or not (total or self.notice):
                text = "fallback" if fallback else "empty"
                plate = QRectF(QPointF(row * width, 0), QPointF((row + 1) * width, painter.fontMetrics().height()))
                painter.fillRect(plate, theme.solid(theme.ORANGE))
                painter.setPen(theme.ink_on(theme.solid(theme.ORANGE)))
                painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text if width >= _WIDE_ENOUGH_FOR_NAMES else "!")

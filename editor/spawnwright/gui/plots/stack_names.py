"""The names that are written on a stack of odds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QStaticText, QTransform

from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui import theme
from spawnwright.gui.plots.series import Series, amount_text

_MOST_SLICES_TRIED = 400
_MOST_LETTERS = 30
_WIDEST_PLATE = 600
_PLATE_MARGIN = 3
_ROOM_BESIDE = 22
_ROOM_ABOVE = 9


class Label(NamedTuple):
    text: QStaticText
    width: float
    height: float


class _Plate(NamedTuple):
    """Its middle and its size, in pixels."""

    x: float
    y: float
    width: float
    height: float

    def crowds(self, other: "_Plate") -> bool:
        is_level = abs(self.y - other.y) < self.height + _ROOM_ABOVE
        return is_level and abs(self.x - other.x) < (self.width + other.width) / 2 + _ROOM_BESIDE


@lru_cache(maxsize=1024)
def laid_out(text: str, width: int, font_description: str) -> Label:
    """Shaping a hundred names anew would take half of each frame."""
    font = QFont()
    font.fromString(font_description)
    shaped = QStaticText(QFontMetrics(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(QTransform(), font)
    return Label(shaped, shaped.size().width(), shaped.size().height())


@lru_cache(maxsize=1024)
def in_two_lines(text: str, width: int, font_description: str) -> tuple[Label, ...]:
    """Broken at the space that leaves the longer line shortest, unless it fits one line or is one word."""
    font = QFont()
    font.fromString(font_description)
    width_of = QFontMetrics(font).horizontalAdvance
    words = text.split()
    breaks = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, min(len(words), _MOST_LETTERS))]
    if not breaks or width_of(text) <= width:
        return (laid_out(text, width, font_description),)
    lines = min(breaks, key=lambda lines: max(map(width_of, lines)))
    return tuple(laid_out(line, width, font_description) for line in lines)


@lru_cache(maxsize=1024)
def _ink_on(rgb: int) -> QPen:
    return QPen(theme.ink_on(QColor(rgb)))


class StackNames:
    """For one painting. `tops` are the running totals of the odds, and `scale` is the pixels to a certainty."""

    def __init__(
        self, painter: QPainter, area: QRectF, series: Series, colours: list[int], tops: Floats, scale: float
    ) -> None:
        self._painter = painter
        self._width = area.width()
        self._height = area.height()
        self._series = series
        self._colours = colours
        self._tops = tops
        self._scale = scale
        self._bar = self._width / len(tops)
        self._font = painter.font().toString()
        self._line = painter.fontMetrics().height()

    def _middles(self, rows: Ints, columns: Ints) -> list[tuple[int, float, float]]:
        """Of these slices, the series and the middle."""
        across = (rows + 0.5) * self._bar
        down = self._height - self._scale * (self._tops[rows, columns] - self._series.odds[rows, columns] / 2)
        return list(zip(columns.tolist(), across.tolist(), down.tolist(), strict=True))

    def _write(self, label: Label, x: float, y: float, column: int) -> None:
        self._painter.setPen(_ink_on(self._colours[column]))
        self._painter.drawStaticText(QPointF(x - label.width / 2, y - label.height / 2), label.text)

    def name_each_slice(self) -> None:
        """On wide bars. What is selected shows its odds instead."""
        series = self._series
        rows, columns = np.nonzero(series.odds >= (self._line - 2) / self._scale)
        are_tall = (series.odds[rows, columns] >= 2 * self._line / self._scale).tolist()
        width = int(self._bar) - 8
        for row, is_tall, (column, x, y) in zip(rows.tolist(), are_tall, self._middles(rows, columns), strict=True):
            text = series.name(column)
            if series.picked[column]:
                text = amount_text(series.odds[row, column], series.measure)
            lines = in_two_lines(text, width, self._font) if is_tall else (laid_out(text, width, self._font),)
            for at, line in enumerate(lines):
                self._write(line, x, y + self._line * (at - (len(lines) - 1) / 2), column)

    def name_each_series(self) -> None:
        """On narrow bars, each large series is named once, on the thickest of its slices that has room."""
        rows, columns = np.nonzero(self._series.odds >= (self._line - 2) * 0.55 / self._scale)
        lit_then_thickest = np.lexsort((-self._series.odds[rows, columns], ~self._series.lit[columns]))
        tried = lit_then_thickest[:_MOST_SLICES_TRIED]
        labels = {
            column: laid_out(self._series.name(column)[:_MOST_LETTERS], _WIDEST_PLATE, self._font)
            for column in set(columns[tried].tolist())
        }
        placed: dict[int, _Plate] = {}
        for column, x, y in self._middles(rows[tried], columns[tried]):
            if column in placed:
                continue
            width = labels[column].width + 2 * _PLATE_MARGIN
            plate = _Plate(max(width / 2, min(x, self._width - width / 2)), y, width, self._line)
            is_inside = width <= self._width and self._line / 2 <= y <= self._height - self._line / 2
            if is_inside and not any(map(plate.crowds, placed.values())):
                placed[column] = plate
        paper = QPen(theme.paper())
        for column, plate in placed.items():
            self._painter.setPen(paper)
            self._painter.setBrush(QColor(self._colours[column]))
            self._painter.drawRect(QRectF(plate.x - plate.width / 2, plate.y - self._line / 2, plate.width, self._line))
            self._write(labels[column], plate.x, plate.y, column)

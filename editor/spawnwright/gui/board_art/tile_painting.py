"""Strokes and text for a painter whose unit is one tile."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from spawnwright.gui import theme
from spawnwright.gui.pictures import paint_emblem
from spawnwright.model.record import Tile
from spawnwright.model.siege.towers import Tower

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
HEAD_RADIUS = 0.38
MUZZLE = 0.6
_FARTHEST = 300
"""In tiles: past the corners of any map."""


def point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def square(tile: Tile, inset: float = 0.0) -> QRectF:
    x, y = tile
    return QRectF(x - 0.5 + inset, y - 0.5 + inset, 1 - 2 * inset, 1 - 2 * inset)


def thin(colour: QColor | str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen measured in pixels."""
    pen = QPen(QColor(colour), theme.stroke(width), style)
    pen.setCosmetic(True)
    return pen


def write(painter: QPainter, x: float, y: float, text: str, colour: QColor, size: float = 0.42) -> None:
    """Text centred on a point, `size` tiles high."""
    centre = painter.transform().map(QPointF(x, y))
    pixels = round(painter.transform().m11() * size)
    if pixels >= 7:
        painter.save()
        painter.resetTransform()
        font = painter.font()
        font.setPixelSize(min(pixels, 32))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(QRectF(centre.x() - 80, centre.y() - 20, 160, 40), Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


def paint_tower(painter: QPainter, tower: Tower, tile: Tile) -> None:
    """A square base, which no enemy has, under a round head with the kind's picture."""
    colour = theme.solid(tower.shown_colour)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(NO_PEN)
    painter.setBrush(theme.faded("black", 0.35))
    painter.drawRoundedRect(square(tile, 0.03).translated(0.04, 0.09), 0.16, 0.16)
    painter.setPen(thin(colour.darker(260)))
    painter.setBrush(colour.darker(175))
    painter.drawRoundedRect(square(tile, 0.04), 0.14, 0.14)
    painter.setBrush(colour)
    painter.drawEllipse(QPointF(*tile), HEAD_RADIUS, HEAD_RADIUS)
    box: QRectF = painter.transform().mapRect(square(tile, 0.2))
    painter.resetTransform()
    paint_emblem(painter, tower, box, theme.ink_on(colour))
    painter.restore()


def paint_range(painter: QPainter, tower: Tower, tile: Tile) -> None:
    colour = theme.solid(tower.shown_colour)
    reach = min(tower.range, _FARTHEST)
    painter.save()
    painter.setPen(thin(theme.faded(colour, 0.6)))
    painter.setBrush(theme.faded(colour, 0.08))
    painter.drawEllipse(QPointF(*tile), reach, reach)
    painter.restore()

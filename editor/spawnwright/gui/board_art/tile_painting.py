"""Strokes and text for a painter whose unit is one tile."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from spawnwright.gui import theme
from spawnwright.model.record import Tile

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush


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
        font.setPixelSize(min(pixels, 20))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(QRectF(centre.x() - 80, centre.y() - 20, 160, 40), Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()

"""A tower and its range, for a painter whose unit is one tile."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from spawnwright.gui import theme
from spawnwright.gui.board_art.tile_painting import NO_PEN, square, thin
from spawnwright.gui.pictures import paint_emblem
from spawnwright.model.record import Tile
from spawnwright.model.towers import Tower

HEAD_RADIUS = 0.38
_FARTHEST = 300
"""In tiles: past the corners of any map."""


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

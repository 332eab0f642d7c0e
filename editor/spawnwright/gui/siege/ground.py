"""Painting the ground. Coordinates are in tiles; a tile's centre is its (x, y)."""

import zlib
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from spawnwright.gui import theme
from spawnwright.gui.widgets.tile_painting import NO_PEN, square, thin
from spawnwright.model.map import OPEN, PLOT, ROAD, ROCK, Map
from spawnwright.model.record import Tile

_DETAIL_PIXELS = 14
"""Smaller tiles are plain squares, which also keeps a large map quick to paint."""
_BOULDER = ((-0.3, 0.2), (-0.22, -0.1), (-0.02, -0.24), (0.22, -0.12), (0.31, 0.2))


@dataclass(frozen=True)
class _Colours:
    grass: str
    tuft: str
    road: str
    verge: str
    rock: str
    boulder: str
    plot: str
    rim: str


_DAY = _Colours("#cfe5b4", "#a3c585", "#f0dfb2", "#c9ad74", "#9aa3ad", "#b0b8c1", "#f4f1e8", "#8b8574")
_NIGHT = _Colours("#263a2e", "#3a5743", "#64563c", "#8a7650", "#393f4a", "#4b5260", "#667080", "#a0a9b8")


def _colours() -> _Colours:
    return _NIGHT if theme.paper().lightness() < 128 else _DAY


def _scatter(tile: Tile) -> int:
    """A number that looks random but is always the same for a tile."""
    return zlib.crc32(bytes(tile)) % 997


def _paint_squares(painter: QPainter, siege_map: Map, colours: _Colours) -> None:
    """Chequered, so that tiles can be counted without a grid."""
    plain = {OPEN: colours.grass, ROAD: colours.road, ROCK: colours.rock, PLOT: colours.plot}
    shades = {ground: (QColor(css).rgb(), QColor(css).darker(104).rgb()) for ground, css in plain.items()}
    image = QImage(siege_map.width, siege_map.height, QImage.Format.Format_RGB32)
    for y, row in enumerate(siege_map.terrain):
        for x, ground in enumerate(row):
            image.setPixel(x, y, shades[ground][(x + y) % 2])
    painter.drawImage(QRectF(-0.5, -0.5, siege_map.width, siege_map.height), image)


def _borders(siege_map: Map, tile: Tile) -> list[QLineF]:
    """The sides on which a tile meets other ground."""
    x, y = tile
    box = square(tile)
    sides = {
        (x, y - 1): QLineF(box.topLeft(), box.topRight()),
        (x, y + 1): QLineF(box.bottomLeft(), box.bottomRight()),
        (x - 1, y): QLineF(box.topLeft(), box.bottomLeft()),
        (x + 1, y): QLineF(box.topRight(), box.bottomRight()),
    }
    ground = siege_map.ground(tile)
    return [side for beyond, side in sides.items() if siege_map.holds(beyond) and siege_map.ground(beyond) != ground]


def _paint_grass(painter: QPainter, tile: Tile, colours: _Colours) -> None:
    scatter = _scatter(tile)
    if scatter % 4 == 0:
        root = QPointF(*tile) + QPointF(scatter % 5 * 0.1 - 0.2, scatter % 3 * 0.15)
        painter.setPen(thin(colours.tuft, 1.3))
        painter.drawLines([QLineF(root, root + QPointF(lean, -0.17)) for lean in (-0.1, 0, 0.1)])


def _paint_road(painter: QPainter, siege_map: Map, tile: Tile, colours: _Colours) -> None:
    scatter = _scatter(tile)
    painter.setPen(NO_PEN)
    painter.setBrush(theme.faded(colours.verge, 0.6))
    painter.drawEllipse(QPointF(*tile) + QPointF(scatter % 7 * 0.1 - 0.3, scatter % 2 * 0.54 - 0.27), 0.06, 0.04)
    painter.setPen(thin(colours.verge, 2))
    painter.drawLines(_borders(siege_map, tile))


def _paint_rock(painter: QPainter, siege_map: Map, tile: Tile, colours: _Colours) -> None:
    x, y = tile
    borders = _borders(siege_map, tile)
    if len(borders) > 1 or _scatter(tile) % 3 == 0:
        size = 0.7 + _scatter(tile) % 5 * 0.1
        painter.setPen(thin(QColor(colours.rock).darker(118)))
        painter.setBrush(QColor(colours.boulder))
        painter.drawPolygon(QPolygonF([QPointF(x + across * size, y + down * size) for across, down in _BOULDER]))


def _paint_plot(painter: QPainter, tile: Tile, colours: _Colours) -> None:
    x, y = tile
    painter.fillRect(square(tile), QColor(colours.grass))
    painter.setPen(thin(colours.rim, 1.2))
    painter.setBrush(QColor(colours.plot))
    painter.drawRoundedRect(square(tile, 0.1), 0.16, 0.16)
    painter.drawLines([QLineF(x - 0.13, y, x + 0.13, y), QLineF(x, y - 0.13, x, y + 0.13)])


def paint_terrain(painter: QPainter, siege_map: Map) -> None:
    colours = _colours()
    _paint_squares(painter, siege_map, colours)
    if painter.transform().m11() < _DETAIL_PIXELS:
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for y, row in enumerate(siege_map.terrain):
        for x, ground in enumerate(row):
            if ground == OPEN:
                _paint_grass(painter, (x, y), colours)
            elif ground == ROAD:
                _paint_road(painter, siege_map, (x, y), colours)
            elif ground == ROCK:
                _paint_rock(painter, siege_map, (x, y), colours)
            else:
                _paint_plot(painter, (x, y), colours)

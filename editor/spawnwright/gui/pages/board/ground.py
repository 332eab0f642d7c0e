"""Painting the ground. Coordinates are in tiles; a tile's centre is its (x, y)."""

import math
import zlib

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from spawnwright.gui import theme
from spawnwright.gui.board_art import scenery
from spawnwright.gui.board_art.scenery import Colours, Prop
from spawnwright.gui.board_art.tile_painting import square, thin
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import OPEN, PLOT, ROAD, ROCK, Map

_DETAIL_PIXELS = 14
"""Smaller tiles are plain squares, which also keeps a large map quick to paint."""
_TRACK = 0.6
_CLIFF = 0.22
"""How much of a tile of rock its southern face takes."""

# Each tile draws one of its ground's lots; None leaves it bare.
_PROPS: dict[str, tuple[Prop | None, ...]] = {
    OPEN: (scenery.tuft, scenery.tuft, scenery.flowers, *[None] * 8),
    ROAD: (scenery.pebbles, None),
    ROCK: (scenery.boulder, scenery.boulder, scenery.pine, scenery.pine, scenery.pine, None, None, None, None),
}


def _scatter(tile: Tile) -> int:
    """A number that looks random but is always the same for a tile."""
    return zlib.crc32(bytes(tile)) % 997


def _paint_squares(painter: QPainter, siege_map: Map, columns: range, rows: range, *, detailed: bool) -> None:
    """Chequered, so that tiles can be counted without a grid."""
    colours = scenery.colours_now()
    plain = {
        OPEN: colours.grass,
        ROAD: colours.road,
        ROCK: colours.rock,
        PLOT: colours.grass if detailed else colours.plot,
    }
    shades = {ground: (QColor(css).rgb(), QColor(css).darker(103).rgb()) for ground, css in plain.items()}
    pixels = np.array([[shades[siege_map.terrain[y][x]][(x + y) % 2] for x in columns] for y in rows], np.uint32)
    image = QImage(pixels.data, len(columns), len(rows), QImage.Format.Format_RGB32)
    painter.drawImage(QRectF(columns.start - 0.5, rows.start - 0.5, len(columns), len(rows)), image)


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


def _paint_edges(painter: QPainter, siege_map: Map, tile: Tile, colours: Colours) -> None:
    """Road has a verge. Rock stands above the rest, so its southern face shows, and casts a shadow."""
    x, y = tile
    ground = siege_map.ground(tile)
    if ground not in (ROAD, ROCK):
        return
    below = (x, y + 1)
    if ground == ROCK and siege_map.holds(below) and siege_map.ground(below) != ROCK:
        painter.fillRect(QRectF(x - 0.5, y + 0.5 - _CLIFF, 1, _CLIFF), QColor(colours.cliff))
        painter.fillRect(QRectF(x - 0.5, y + 0.5, 1, 0.12), theme.faded("black", 0.16))
    painter.setPen(thin(colours.verge if ground == ROAD else colours.cliff, 1.5))
    painter.drawLines(_borders(siege_map, tile))


def _paint_prop(painter: QPainter, ground: str, tile: Tile, colours: Colours, pixels: int) -> None:
    scatter = _scatter(tile)
    prop = scenery.slab if ground == PLOT else _PROPS[ground][scatter % len(_PROPS[ground])]
    if prop:
        inset = 0 if ground == PLOT else scatter % 4 * 0.05
        box = square(tile, inset).translated(inset * (scatter % 5 - 2) / 2, -inset)
        picture = scenery.picture_of(prop, colours, pixels)
        painter.drawPixmap(box, picture, QRectF(picture.rect()))


def paint_terrain(painter: QPainter, siege_map: Map, in_view: QRectF) -> None:
    columns = range(max(0, math.floor(in_view.left())), min(siege_map.width, math.ceil(in_view.right()) + 1))
    rows = range(max(0, math.floor(in_view.top())), min(siege_map.height, math.ceil(in_view.bottom()) + 1))
    if not columns or not rows:
        return
    detailed = painter.transform().m11() >= _DETAIL_PIXELS
    _paint_squares(painter, siege_map, columns, rows, detailed=detailed)
    if detailed:
        _paint_details(painter, siege_map, columns, rows)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _paint_tracks(painter, siege_map)


def _paint_tracks(painter: QPainter, siege_map: Map) -> None:
    """A map from elsewhere may have routes and no road. A thin line would be lost among its trees."""
    if not any(ROAD in tiles or OPEN in tiles for tiles in siege_map.terrain):
        pen = QPen(QColor(scenery.colours_now().road), _TRACK)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for route in filter(None, siege_map.routes):
            painter.drawPolyline([QPointF(*point) for point in route])


def _paint_details(painter: QPainter, siege_map: Map, columns: range, rows: range) -> None:
    colours = scenery.colours_now()
    pixels = round(painter.deviceTransform().m11())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for y in rows:
        for x in columns:
            _paint_edges(painter, siege_map, (x, y), colours)
            _paint_prop(painter, siege_map.terrain[y][x], (x, y), colours, pixels)
    painter.restore()

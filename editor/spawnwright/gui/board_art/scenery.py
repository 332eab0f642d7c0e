"""The board's colours by day and by night, and the small things that lie on its ground."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF, QRadialGradient

from spawnwright.gui import theme
from spawnwright.gui.board_art.tile_painting import NO_PEN, square
from spawnwright.model.record import Tile


@dataclass(frozen=True)
class Colours:
    grass: str
    tuft: str
    flower: str
    road: str
    verge: str
    rock: str
    cliff: str
    boulder: str
    pine: str
    plot: str
    rim: str


DAY = Colours(
    grass="#b5dc8c",
    tuft="#86b85f",
    flower="#fffbe8",
    road="#f3dca4",
    verge="#c9a868",
    rock="#93ab96",
    cliff="#6b7776",
    boulder="#c0c7cc",
    pine="#4c9463",
    plot="#f1ede0",
    rim="#978e78",
)
NIGHT = Colours(
    grass="#2c5240",
    tuft="#43775a",
    flower="#9fb8c9",
    road="#75624a",
    verge="#96805c",
    rock="#2b3a47",
    cliff="#1a222e",
    boulder="#56657a",
    pine="#2f6e5c",
    plot="#626c84",
    rim="#a0a9c0",
)


def colours_now() -> Colours:
    return NIGHT if theme.is_dark() else DAY


Prop = Callable[[QPainter, Colours], None]
"""Paints one thing on the tile whose centre is (0, 0)."""

_SHADOW = QColor(0, 0, 0, 55)
_GLOW_RADIUS = 1.1


def _fill(painter: QPainter, colour: QColor | str, corners: Iterable[tuple[float, float]]) -> None:
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def _oval(painter: QPainter, colour: QColor | str, centre: QPointF, radius: float, squash: float = 1) -> None:
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, radius, radius * squash)


def tuft(painter: QPainter, colours: Colours) -> None:
    painter.setPen(QPen(QColor(colours.tuft), 0.05))
    painter.drawLines([QLineF(lean / 2, 0.1, lean * 1.3, -0.1 + abs(lean) / 2) for lean in (-0.1, 0, 0.1)])


def flowers(painter: QPainter, colours: Colours) -> None:
    for centre in (QPointF(-0.14, 0.08), QPointF(0.12, -0.1), QPointF(0.16, 0.16)):
        _oval(painter, colours.flower, centre, 0.045)


def pebbles(painter: QPainter, colours: Colours) -> None:
    _oval(painter, colours.verge, QPointF(-0.18, 0.2), 0.06, 0.65)
    _oval(painter, theme.faded(colours.verge, 0.6), QPointF(0.2, -0.2), 0.045, 0.65)


def boulder(painter: QPainter, colours: Colours) -> None:
    stone = QColor(colours.boulder)
    _oval(painter, _SHADOW, QPointF(0.04, 0.22), 0.38, 0.3)
    _fill(painter, stone, ((-0.33, 0.2), (-0.25, -0.1), (-0.04, -0.26), (0.22, -0.14), (0.33, 0.2), (0, 0.26)))
    _fill(painter, stone.darker(128), ((0.04, -0.02), (0.22, -0.14), (0.33, 0.2), (0, 0.26)))
    _fill(painter, stone.lighter(116), ((-0.25, -0.1), (-0.04, -0.26), (0.22, -0.14), (0.04, -0.02)))


def pine(painter: QPainter, colours: Colours) -> None:
    _oval(painter, _SHADOW, QPointF(0.05, 0.36), 0.32, 0.3)
    _fill(painter, colours.cliff, ((-0.05, 0.2), (0.05, 0.2), (0.05, 0.4), (-0.05, 0.4)))
    for top, foot, half in ((-0.2, 0.27, 0.33), (-0.47, 0.02, 0.25)):
        _fill(painter, colours.pine, ((0, top), (half, foot), (-half, foot)))
        _fill(painter, QColor(colours.pine).darker(130), ((0, top), (half, foot), (0.03, foot)))


def slab(painter: QPainter, colours: Colours) -> None:
    """What a tower may be built on."""
    face = square((0, 0), 0.11).translated(0, -0.03)
    painter.setBrush(QColor(colours.plot).darker(150))
    painter.drawRoundedRect(face.translated(0, 0.08), 0.16, 0.16)
    painter.setBrush(QColor(colours.plot))
    painter.drawRoundedRect(face, 0.16, 0.16)
    painter.setPen(QPen(QColor(colours.rim), 0.05))
    painter.drawLines([QLineF(-0.11, -0.03, 0.11, -0.03), QLineF(0, -0.14, 0, 0.08)])


@lru_cache(maxsize=64)
def picture_of(prop: Prop, colours: Colours, pixels: int) -> QPixmap:
    """Painted once, as a map repeats it hundreds of times in each stroke of a brush."""
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels, pixels)
        painter.translate(0.5, 0.5)
        painter.setPen(NO_PEN)
        prop(painter, colours)
    return picture


def paint_glow(painter: QPainter, tile: Tile, colour: str) -> None:
    light = QRadialGradient(QPointF(*tile), _GLOW_RADIUS)
    light.setColorAt(0.3, theme.faded(colour, 0.65))
    light.setColorAt(1, theme.faded(colour, 0))
    painter.setPen(NO_PEN)
    painter.setBrush(light)
    painter.drawEllipse(QPointF(*tile), _GLOW_RADIUS, _GLOW_RADIUS)

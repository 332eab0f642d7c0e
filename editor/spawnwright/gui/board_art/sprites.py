"""The preview's small pictures. Each is painted once for its size, and then only copied."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap, QPolygonF

from spawnwright.gui import theme
from spawnwright.gui.pictures import Emblem, ImageFile, draw_emblem, emblem_of
from spawnwright.model.archetype import Archetype

ICE = "#1f8fe0"
VENOM = "#3f9b1c"
HEART = "#e0364f"
GOLD = "#ffd75e"


@dataclass(frozen=True)
class EnemyLook:
    """Shape and emblem tell enemies apart as well as colour: flyers are diamonds, wall-crossers dotted."""

    css: str
    emblem: Emblem | None
    initial: str
    flies: bool
    phases: bool

    @classmethod
    def of(cls, archetype: Archetype) -> "EnemyLook":
        return cls(
            css=archetype.shown_colour,
            emblem=emblem_of(archetype),
            initial=archetype.label[0].upper(),
            flies=archetype.abilities.flies,
            phases=archetype.abilities.crosses_walls > 0,
        )


def _blank(width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _paint_body(painter: QPainter, look: EnemyLook, size: int) -> None:
    style = Qt.PenStyle.DotLine if look.phases else Qt.PenStyle.SolidLine
    painter.setPen(QPen(theme.solid(look.css).darker(190), max(1.0, size / 18), style))
    painter.setBrush(theme.colour(look.css))
    middle = size / 2
    if look.flies:
        corners = ((middle, 0), (size, middle), (middle, size), (0, middle))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    else:
        painter.drawEllipse(QPointF(middle, middle), middle * 0.94 - 0.3, middle * 0.94 - 0.3)


@lru_cache(maxsize=512)
def enemy(look: EnemyLook, size: int, ratio: float, struck: bool) -> QPixmap:
    pixmap = _blank(size, size, ratio)
    whole = QRectF(0, 0, size, size)
    ink = theme.ink_on(theme.solid(look.css))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(look.emblem, ImageFile):
            draw_emblem(painter, look.emblem, whole, ink)
        elif look.emblem:
            _paint_body(painter, look, size)
            inset = size * (0.21 if look.flies else 0.14)
            draw_emblem(painter, look.emblem, whole.adjusted(inset, inset, -inset, -inset), ink)
        else:
            _paint_body(painter, look, size)
            painter.setFont(_bold(round(size * 0.52)))
            painter.setPen(ink)
            painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, look.initial)
        if struck:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.fillRect(whole, theme.faded("white", 0.55))
    return pixmap


@lru_cache(maxsize=16)
def mark(icon: str, css: str, size: int, ratio: float) -> QPixmap:
    """A sign on an enemy's shoulder."""
    pixmap = _blank(size, size, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor("white"))
        painter.setBrush(QColor(css))
        painter.drawEllipse(QRectF(0.5, 0.5, size - 1, size - 1))
        draw_emblem(painter, icon, QRectF(1.5, 1.5, size - 3, size - 3), QColor("white"))
    return pixmap


@lru_cache(maxsize=8)
def aura(size: int, ratio: float) -> QPixmap:
    pixmap = _blank(size, size, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.faded(theme.GREEN, 0.5))
        painter.setBrush(theme.faded(theme.GREEN, 0.1))
        painter.drawEllipse(QRectF(0.5, 0.5, size - 1, size - 1))
    return pixmap


def _bold(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(True)
    return font


@lru_cache(maxsize=256)
def tag(text: str, ink: str, fill: str, pixels: int, ratio: float) -> QPixmap:
    """A few characters on a plate."""
    font = _bold(pixels)
    width = QFontMetrics(font).horizontalAdvance(text) + 8
    plate = QRectF(0, 0, width, pixels + 4)
    pixmap = _blank(width, pixels + 4, ratio)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(plate, 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
    return pixmap


def stamp(painter: QPainter, x: float, y: float, pixmap: QPixmap, opacity: float = 1.0) -> None:
    """Centre a sprite on a point that is given in tiles."""
    size = pixmap.deviceIndependentSize()
    corner = painter.transform().map(QPointF(x, y)) - QPointF(size.width() / 2, size.height() / 2)
    painter.save()
    painter.resetTransform()
    painter.setOpacity(opacity)
    painter.drawPixmap(corner.toPoint(), pixmap)
    painter.restore()

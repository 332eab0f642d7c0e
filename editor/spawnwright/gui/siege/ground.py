"""Painting what stands still on the board. Coordinates are in tiles; a tile's centre is its (x, y)."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from spawnwright.engine.siege.board import Board
from spawnwright.gui import theme
from spawnwright.gui.widgets.tile_painting import NO_BRUSH, NO_PEN, square, thin, write
from spawnwright.model.record import Tile

_ROCK, _WALL, _MORTAR, _PIT, _PORTAL = "#6b7280", "#b08d62", "#7a5c38", "#33291f", "#8e5bd0"
_CROWN = ((-0.3, 0.22), (-0.34, -0.2), (-0.15, 0.0), (0, -0.3), (0.15, 0.0), (0.34, -0.2), (0.3, 0.22))


def paint_terrain(painter: QPainter, board: Board) -> None:
    siege_map = board.map
    painter.fillRect(QRectF(-0.5, -0.5, siege_map.width, siege_map.height), theme.paper())
    painter.setPen(thin(theme.faded(theme.rule(), 0.6)))
    for x in range(siege_map.width + 1):
        painter.drawLine(QPointF(x - 0.5, -0.5), QPointF(x - 0.5, siege_map.height - 0.5))
    for y in range(siege_map.height + 1):
        painter.drawLine(QPointF(-0.5, y - 0.5), QPointF(siege_map.width - 0.5, y - 0.5))
    for y in range(siege_map.height):
        for x in range(siege_map.width):
            if siege_map.is_rock((x, y)):
                painter.fillRect(square((x, y), -0.01), QColor(_ROCK))


def paint_cover(painter: QPainter, board: Board, turret_range: float, princess_range: float) -> None:
    reach = board.map.width + board.map.height
    painter.setPen(thin(theme.faded(theme.BLUE, 0.35)))
    painter.setBrush(theme.faded(theme.BLUE, 0.08))
    for turret in board.pieces("turret"):
        painter.drawEllipse(QPointF(*turret), min(turret_range, reach), min(turret_range, reach))
    painter.setPen(thin(theme.PURPLE, 1, Qt.PenStyle.DashLine))
    painter.setBrush(NO_BRUSH)
    painter.drawEllipse(QPointF(*board.map.princess), min(princess_range, reach), min(princess_range, reach))


def paint_paths(painter: QPainter, paths: Iterable[list[Tile]], *, ghostly: bool) -> None:
    shift = 0.14 if ghostly else 0.0
    painter.setPen(thin(theme.PURPLE, 1.6, Qt.PenStyle.DotLine) if ghostly else thin(theme.ORANGE, 2))
    for path in paths:
        painter.drawPolyline(QPolygonF([QPointF(x + shift, y + shift) for x, y in path]))


def paint_pieces(painter: QPainter, board: Board) -> None:
    painter.setPen(thin(_WALL, 2))
    painter.setBrush(QColor(_PIT))
    for tile in board.pieces("pit"):
        painter.drawEllipse(QPointF(*tile), 0.4, 0.3)
    painter.setPen(thin(_MORTAR))
    painter.setBrush(QColor(_WALL))
    for x, y in board.pieces("wall"):
        painter.drawRect(square((x, y), 0.04))
        painter.drawLine(QPointF(x - 0.46, y), QPointF(x + 0.46, y))
        for across, down in ((-0.15, -0.46), (0.15, 0.46)):
            painter.drawLine(QPointF(x + across, y), QPointF(x + across, y + down))
    painter.setPen(thin(QColor(theme.BLUE).darker(160)))
    for tile in board.pieces("turret"):
        painter.setBrush(QColor(theme.BLUE))
        painter.drawRoundedRect(square(tile, 0.06), 0.18, 0.18)
        painter.setBrush(QColor("#e8f2fc"))
        painter.drawEllipse(QPointF(*tile), 0.17, 0.17)


def paint_landmarks(painter: QPainter, board: Board, active_portals: int) -> None:
    for number, (x, y) in enumerate(board.map.portals, 1):
        active = number <= active_portals
        painter.setPen(thin(_PORTAL, 1.5, Qt.PenStyle.SolidLine if active else Qt.PenStyle.DashLine))
        painter.setBrush(QColor(_PORTAL) if active else theme.paper())
        painter.drawEllipse(QPointF(x, y), 0.42, 0.42)
        write(painter, x, y, str(number), QColor("white") if active else theme.faint())
    x, y = board.map.princess
    painter.setPen(thin(QColor(theme.PURPLE).darker(150)))
    painter.setBrush(QColor(theme.PURPLE))
    painter.drawEllipse(QPointF(x, y), 0.48, 0.48)
    painter.setBrush(QColor("#ffe27a"))
    painter.drawPolygon(QPolygonF([QPointF(x + across, y + down) for across, down in _CROWN]))


def paint_badges(painter: QPainter, badges: Iterable[tuple[Tile, str]]) -> None:
    for (x, y), text in badges:
        half = 0.1 + 0.11 * len(text)
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(20, 23, 28, 215))
        painter.drawRoundedRect(QRectF(x - half, y + 0.06, 2 * half, 0.42), 0.12, 0.12)
        write(painter, x, y + 0.27, text, QColor("white"), 0.32)

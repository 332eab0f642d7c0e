"""Painting what stands still on the ground: pieces, portals, paths and routes. Coordinates are in tiles."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from spawnwright.engine.siege.prepare.board import Board, Steps
from spawnwright.gui import look, theme
from spawnwright.gui.board_art import sprites
from spawnwright.gui.board_art.scenery import paint_glow
from spawnwright.gui.board_art.sprites import GOLD
from spawnwright.gui.board_art.tile_painting import NO_BRUSH, NO_PEN, paint_range, paint_tower, square, thin, write
from spawnwright.gui.pages.board.tower_looks import level_mark, shown
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import Map, Route

_WALL = "#b08d62"
_MORTAR = "#7a5c38"
_PIT = "#1d1711"
_PORTAL = "#8a4fe0"
_PORTAL_RIM = "#d9c2ff"
_TRAFFIC = ((0.2, 0.75, 2), (0.04, 0.45, 1), (0, 0.16, 1))
"""From what share of a portal's enemies a step is drawn how strong and how wide."""
_SMALLEST_MARKED = 12
"""In pixels a tile."""
_CROWN = ((-0.3, 0.22), (-0.34, -0.2), (-0.15, 0.0), (0, -0.3), (0.15, 0.0), (0.34, -0.2), (0.3, 0.22))
_FLAG = ((-0.2, 0.32), (-0.2, -0.32), (0.32, -0.12), (-0.11, 0.06), (-0.11, 0.32))


def paint_cover(painter: QPainter, project: Project, board: Board) -> None:
    for tile, tower in board.towers.items():
        paint_range(painter, shown(project, tower), tile)
    reach = min(project.siege.princess_range, board.map.width + board.map.height)
    painter.setPen(thin(theme.PURPLE, 1, Qt.PenStyle.DashLine))
    painter.setBrush(NO_BRUSH)
    painter.drawEllipse(QPointF(*board.map.princess), reach, reach)


def paint_paths(painter: QPainter, paths: Iterable[list[Tile]], *, ghostly: bool) -> None:
    shift = 0.14 if ghostly else 0.0
    painter.setPen(thin(theme.PURPLE, 1.6, Qt.PenStyle.DotLine) if ghostly else _trail())
    for path in paths:
        painter.drawPolyline(QPolygonF([QPointF(x + shift, y + shift) for x, y in path]))


def lines_by_traffic(steps: Steps) -> list[list[QLineF]]:
    """For `paint_steps`. Steps in a row are joined, since an open field has thousands."""
    runs: list[dict[tuple[Tile, bool], Tile]] = [{} for _ in _TRAFFIC]
    for (start, end), share in sorted((sorted(step), share) for step, share in steps.items()):
        starts = next(each for each, (least, _, _) in zip(runs, _TRAFFIC, strict=True) if share >= least)
        upright = start[0] == end[0]
        starts[end, upright] = starts.pop((start, upright), start)
    return [[QLineF(*start, *end) for (end, _), start in starts.items()] for starts in runs]


def paint_steps(painter: QPainter, lines: list[list[QLineF]], *, ghostly: bool) -> None:
    """Random ways: the more enemies take a step, the stronger it is."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if ghostly:
        painter.translate(0.14, 0.14)
    style = Qt.PenStyle.DotLine if ghostly else Qt.PenStyle.SolidLine
    for some, (_, strength, width) in zip(lines, _TRAFFIC, strict=True):
        painter.setPen(thin(theme.faded(theme.PURPLE if ghostly else theme.ink(), strength), width, style))
        painter.drawLines(some)
    painter.restore()


def _paint_arrow(painter: QPainter, line: QLineF) -> None:
    ahead = (line.p2() - line.p1()) * (0.14 / line.length())
    aside = QPointF(-ahead.y(), ahead.x())
    middle = line.center()
    painter.drawPolyline(QPolygonF([middle - ahead + aside, middle, middle - ahead - aside]))


def _trail() -> QPen:
    """Quiet, so that enemies stand out on it."""
    return thin(theme.faded(theme.ink(), 0.5), 1.4)


def paint_routes(painter: QPainter, routes: Iterable[Route], colour: str | None = None) -> None:
    painter.setPen(thin(colour, 2) if colour else _trail())
    for route in routes:
        points = [QPointF(*point) for point in route]
        painter.drawPolyline(QPolygonF(points))
        for start, end in pairwise(points):
            if QLineF(start, end).length() >= 1:
                _paint_arrow(painter, QLineF(start, end))


def paint_handles(painter: QPainter, route: Route, colour: str, landmarks: Sequence[Tile]) -> None:
    """A point on a portal or on the princess is left bare, to be taken by that."""
    painter.setPen(thin(colour, 2))
    painter.setBrush(theme.paper())
    for point in route:
        if point not in landmarks:
            painter.drawEllipse(QPointF(*point), 0.17, 0.17)


def paint_level(painter: QPainter, tile: Tile, mark: str) -> None:
    """In a tower's upper left corner, and clear of the tower to its left."""
    scale = painter.transform().m11()
    if mark and scale >= _SMALLEST_MARKED:
        x, y = tile
        pixels = max(9, min(22, round(scale * 0.28)))
        tag = sprites.tag(mark, look.DARK.frame, "white", pixels, painter.device().devicePixelRatioF())
        sprites.stamp(painter, x - 0.52 + tag.deviceIndependentSize().width() / 2 / scale, y - 0.36, tag)


def paint_pieces(painter: QPainter, project: Project, board: Board, in_view: QRectF) -> None:
    near = in_view.adjusted(-1, -1, 1, 1)

    def seen(tiles: Iterable[Tile]) -> list[Tile]:
        return [tile for tile in tiles if near.contains(*tile)]

    painter.setPen(thin(_WALL, 2))
    painter.setBrush(QColor(_PIT))
    for tile in seen(board.pieces("pit")):
        painter.drawEllipse(QPointF(*tile), 0.4, 0.3)
    painter.setPen(thin(_MORTAR))
    painter.setBrush(QColor(_WALL))
    for x, y in seen(board.pieces("wall")):
        painter.drawRect(square((x, y), 0.04))
        painter.drawLine(QPointF(x - 0.46, y), QPointF(x + 0.46, y))
        for across, down in ((-0.15, -0.46), (0.15, 0.46)):
            painter.drawLine(QPointF(x + across, y), QPointF(x + across, y + down))
    for tile in seen(board.towers):
        paint_tower(painter, shown(project, board.towers[tile]), tile)
    for tile in seen(board.towers):
        paint_level(painter, tile, level_mark(project, board.towers[tile]))


def paint_landmarks(painter: QPainter, siege_map: Map, active_portals: int, *, has_princess: bool) -> None:
    for number, (x, y) in enumerate(siege_map.portals, 1):
        active = number <= active_portals
        if active:
            paint_glow(painter, (x, y), _PORTAL)
        painter.setPen(thin(_PORTAL_RIM, 2) if active else thin(_PORTAL, 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(_PORTAL) if active else theme.paper())
        painter.drawEllipse(QPointF(x, y), 0.42, 0.42)
        write(painter, x, y, str(number), QColor("white") if active else theme.faint())
    x, y = siege_map.princess
    paint_glow(painter, (x, y), GOLD)
    painter.setPen(thin(QColor(theme.PURPLE).darker(150)))
    painter.setBrush(QColor(theme.PURPLE))
    painter.drawEllipse(QPointF(x, y), 0.48, 0.48)
    painter.setBrush(QColor(GOLD))
    outline = _CROWN if has_princess else _FLAG
    painter.drawPolygon(QPolygonF([QPointF(x + across, y + down) for across, down in outline]))


def paint_badges(painter: QPainter, badges: Iterable[tuple[Tile, str]], size: float = 0.32) -> None:
    """Labels over the lower halves of tiles, in letters `size` tiles high."""
    for (x, y), text in badges:
        half = size * (0.31 + 0.34 * len(text))
        painter.setPen(NO_PEN)
        painter.setBrush(theme.faded(look.DARK.frame, 0.85))
        painter.drawRoundedRect(QRectF(x - half, y + 0.22 - size / 2, 2 * half, size + 0.1), 0.12, 0.12)
        write(painter, x, y + 0.27, text, QColor("white"), size)

"""A map in a few pixels."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from spawnwright.gui import theme
from spawnwright.gui.board_art.scenery import colours_now
from spawnwright.model.siege.map import OPEN, PLOT, ROAD, ROCK, Map


def paint_map(painter: QPainter, board: Map, box: QRectF) -> None:
    colours = colours_now()
    grounds = {OPEN: colours.grass, ROCK: colours.rock, ROAD: colours.road, PLOT: colours.plot}
    painter.save()
    painter.fillRect(box, QColor(grounds[ROCK]))
    side = min(box.width() / board.width, box.height() / board.height)
    painter.translate(box.center())
    painter.scale(side, side)
    painter.translate(-board.width / 2, -board.height / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for y, row in enumerate(board.terrain):
        for x, ground in enumerate(row):
            painter.fillRect(QRectF(x, y, 1, 1), QColor(grounds[ground]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipRect(QRectF(0, 0, board.width, board.height), Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(QColor(colours.road), 0.7))
    for route in filter(None, board.routes):  # a route need not run on road
        painter.drawPolyline([QPointF(x + 0.5, y + 0.5) for x, y in route])
    painter.setPen(Qt.PenStyle.NoPen)
    for tiles, colour in ((board.portals, theme.PURPLE), ((board.princess,), theme.ORANGE)):
        painter.setBrush(QColor(colour))
        for x, y in tiles:
            painter.drawEllipse(QRectF(x, y, 1, 1))
    painter.restore()

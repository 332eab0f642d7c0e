"""A grid of tiles, fitted to the widget, with a cursor that mouse and arrow keys both move."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from spawnwright.gui import theme
from spawnwright.gui.board_art.tile_painting import square
from spawnwright.model.record import Tile

ARROWS: dict[int, Tile] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class TileView(QWidget):
    """In `transform`'s coordinates, a tile's centre is its (x, y)."""

    pressed = Signal(object, QPointF)
    dragged = Signal(object)
    released = Signal()
    escaped = Signal()
    pointed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.columns = 1
        self.rows = 1
        self.cursor_tile: Tile | None = None
        self.notice = ""
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 110)

    def transform(self) -> QTransform:
        scale = max(0.1, min((self.width() - 4) / self.columns, (self.height() - 4) / self.rows, 64))
        left = (self.width() - scale * self.columns) / 2
        top = (self.height() - scale * self.rows) / 2
        return QTransform(scale, 0, 0, scale, left + scale / 2, top + scale / 2)

    def point_of(self, tile: Tile) -> QPoint:
        return self.transform().map(QPointF(*tile)).toPoint()

    def _point_at(self, event: QMouseEvent) -> QPointF:
        to_tiles, _ = self.transform().inverted()
        point: QPointF = to_tiles.map(event.position())
        self._move_cursor((round(point.x()), round(point.y())))
        return point

    def _is_on_map(self, tile: Tile) -> bool:
        x, y = tile
        return 0 <= x < self.columns and 0 <= y < self.rows

    def _move_cursor(self, tile: Tile | None) -> None:
        tile = tile if tile and self._is_on_map(tile) else None
        if tile != self.cursor_tile:
            self.cursor_tile = tile
            self.pointed.emit()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._point_at(event)
        if self.cursor_tile and event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(self.cursor_tile, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self.cursor_tile
        self._point_at(event)
        tile = self.cursor_tile
        if tile and before and event.buttons() & Qt.MouseButton.LeftButton:
            # A quick stroke skips tiles, so fill them in.
            steps = max(abs(new - old) for old, new in zip(before, tile, strict=True))
            for step in range(1, steps + 1):
                self.dragged.emit(
                    tuple(round(old + (new - old) * step / steps) for old, new in zip(before, tile, strict=True))
                )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._move_cursor(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        x, y = self.cursor_tile or (self.columns // 2, self.rows // 2)
        x = min(x, self.columns - 1)
        y = min(y, self.rows - 1)
        step = ARROWS.get(event.key())
        if step:
            across, down = step
            x = max(0, min(x + across, self.columns - 1))
            y = max(0, min(y + down, self.rows - 1))
            self._move_cursor((x, y))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.cursor_tile:
            self.pressed.emit((x, y), QPointF(x, y))
            self.released.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def paint_on_top(self, painter: QPainter) -> None:
        """The cursor and the notice."""
        painter.resetTransform()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self.cursor_tile:
            painter.setPen(theme.ink())
            painter.drawRect(self.transform().mapRect(square(self.cursor_tile)))
        if self.notice:
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            plate = painter.boundingRect(self.rect().adjusted(40, 0, -40, 0), flags, self.notice)
            painter.setPen(theme.rule())
            painter.setBrush(theme.faded(theme.paper(), 0.93))
            painter.drawRoundedRect(plate.adjusted(-14, -10, 14, 10), 6, 6)
            painter.setPen(theme.ink())
            painter.drawText(plate, flags, self.notice)

"""A grid of tiles that can be zoomed and panned. It starts fitted to the widget, and stays so until it is zoomed."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from spawnwright.gui.board_art.tile_painting import square
from spawnwright.gui.board_art.tile_view import ARROWS, TileView
from spawnwright.gui.widgets.controls import action, tool

_LARGEST_FITTED = 64
_LARGEST = 128
"""In pixels a tile."""
_STEP = 1.25
_NOTCH = 120
_KEY_PAN = 80
"""In pixels."""


def _is_space(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space


class ZoomView(TileView):
    space_tapped = Signal()
    """Space was let go without a drag."""

    def __init__(self) -> None:
        super().__init__()
        self.margin = 0.0
        """The tiles of room around the map, when it is fitted."""
        self._scale: float | None = None
        self._centre = QPointF()
        self._held_at: QPointF | None = None
        self._space_is_down = False
        self._space_dragged = False
        self.setFocusPolicy(Qt.FocusPolicy.WheelFocus)

    def zoom_tools(self, keys_in: QWidget) -> list[QWidget]:
        commands = (
            ("Zoom out", lambda: self._zoom_by_key(1 / _STEP**2), "- Ctrl+-", "magnify-minus-outline"),
            ("Zoom in", lambda: self._zoom_by_key(_STEP**2), "+ = Ctrl+= Ctrl++", "magnify-plus-outline"),
            ("Fit the whole map", self.fit, "0", "fit-to-screen-outline"),
        )
        return [tool(action(keys_in, *command, local=True)) for command in commands]

    def _fitted_scale(self) -> float:
        across = (self.width() - 4) / (self.columns + 2 * self.margin)
        down = (self.height() - 4) / (self.rows + 2 * self.margin)
        return max(0.1, min(across, down, _LARGEST_FITTED))

    def _middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    def transform(self) -> QTransform:
        scale = self._scale or self._fitted_scale()
        centre = self._centre if self._scale else QPointF(self.columns - 1, self.rows - 1) / 2
        origin = self._middle() - centre * scale
        return QTransform(scale, 0, 0, scale, origin.x(), origin.y())

    def _in_tiles(self, point: QPointF) -> QPointF:
        to_tiles, _ = self.transform().inverted()
        return QPointF(to_tiles.map(point))

    def in_view(self) -> QRectF:
        """In tiles."""
        return QRectF(self._in_tiles(QPointF()), self._in_tiles(QPointF(self.width(), self.height())))

    def fit(self) -> None:
        self._scale = None
        self.update()

    def _look_at(self, centre: QPointF) -> None:
        """The middle of the view stays on the map, so that the map cannot be lost."""
        edge = 0.5 + self.margin
        x = max(-edge, min(centre.x(), self.columns - 1 + edge))
        y = max(-edge, min(centre.y(), self.rows - 1 + edge))
        self._centre = QPointF(x, y)
        self.update()

    def _zoom(self, factor: float, around: QPointF) -> None:
        held = self._in_tiles(around)
        scale = min(self.transform().m11() * factor, _LARGEST)
        if scale <= self._fitted_scale() * 1.001:
            self.fit()
        else:
            self._scale = scale
            self._look_at(held - (around - self._middle()) / scale)

    def _zoom_by_key(self, factor: float) -> None:
        cursor = QPointF(self.point_of(self.cursor_tile)) if self.cursor_tile else None
        self._zoom(factor, cursor if cursor is not None and self.rect().contains(cursor.toPoint()) else self._middle())

    def _pan(self, pixels: QPointF) -> None:
        if self._scale:
            self._look_at(self._centre - pixels / self._scale)

    def bring_into_view(self, tile: tuple[int, int]) -> None:
        """With half a tile to spare."""
        box = self.transform().mapRect(square(tile, -0.5))
        across = max(0.0, -box.left()) - max(0.0, box.right() - self.width())
        down = max(0.0, -box.top()) - max(0.0, box.bottom() - self.height())
        self._pan(QPointF(across, down))

    def wheelEvent(self, event: QWheelEvent) -> None:
        with_fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if with_fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pan(QPointF(event.pixelDelta()))
        else:
            self._zoom(_STEP ** (event.angleDelta().y() / _NOTCH), event.position())
        under = self._in_tiles(event.position())
        self._move_cursor((round(under.x()), round(under.y())))

    def _pans_with(self, event: QMouseEvent) -> bool:
        """Whether a press, move or release is part of a pan, and so is not for a brush."""
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            starts = self._space_is_down or event.button() == Qt.MouseButton.MiddleButton
            if starts and event.buttons() == event.button():
                self._held_at = event.position()
                self._space_dragged = True
        if self._held_at is None:
            return False
        self._pan(event.position() - self._held_at)
        self._held_at = event.position() if event.buttons() else None
        self._show_hand()
        return True

    def _show_hand(self) -> None:
        if self._held_at is not None:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._space_is_down and self._scale:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.unsetCursor()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(1 + event.value(), event.position())
            return True
        if isinstance(event, QMouseEvent) and self._pans_with(event):
            return True
        if event.type() == QEvent.Type.ShortcutOverride and _is_space(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROWS.get(event.key())
        if _is_space(event):
            if not event.isAutoRepeat():
                self._space_is_down = True
                self._space_dragged = False
                self._show_hand()
        elif step and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(QPointF(*step) * -_KEY_PAN)
        elif step:
            if self._scale and not (self.cursor_tile and self.in_view().contains(QPointF(*self.cursor_tile))):
                x = max(0, min(round(self._centre.x()), self.columns - 1))
                y = max(0, min(round(self._centre.y()), self.rows - 1))
                self._move_cursor((x, y))
            super().keyPressEvent(event)
            if self.cursor_tile:
                self.bring_into_view(self.cursor_tile)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if _is_space(event) and not event.isAutoRepeat() and self._space_is_down:
            self._space_is_down = False
            self._show_hand()
            if not self._space_dragged:
                self.space_tapped.emit()
        else:
            super().keyReleaseEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_is_down = False
        self._show_hand()
        super().focusOutEvent(event)

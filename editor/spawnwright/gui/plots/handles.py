"""A plot in which something is dragged to edit the project."""

from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from spawnwright.gui.document import Document
from spawnwright.gui.plots.plot import Plot

Handle = TypeVar("Handle")


class HandlePlot(Plot, Generic[Handle]):
    """A drag previews as it goes and is one undo step; Esc takes it back."""

    def __init__(
        self,
        document: Document,
        name: str,
        x_label: str,
        y_label: str,
        cursor: Qt.CursorShape,
        *,
        whole_x: bool = False,
    ) -> None:
        super().__init__(name, x_label, y_label, whole_x=whole_x)
        self.document = document
        self._cursor = cursor
        self.held: Handle | None = None
        document.editing_must_end.connect(self._let_go)

    def handle_at(self, point: QPointF) -> Handle | None:
        raise NotImplementedError

    def drag_to(self, handle: Handle, value: QPointF) -> None:
        raise NotImplementedError

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.document.finish_editing()
        self.held = self.handle_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held is not None:
            self.drag_to(self.held, self.value_at(event.position()))
        over = self.held is not None or self.handle_at(event.position()) is not None
        self.viewport().setCursor(self._cursor if over else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.held = None
            self.document.cancel(self)
        else:
            event.ignore()

    def _let_go(self) -> None:
        self.held = None
        self.document.commit(self)

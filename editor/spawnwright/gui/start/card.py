"""A large button of the start screen: a picture, a title and a line or two."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from spawnwright.gui import look, theme
from spawnwright.gui.start.sample_picture import paint_project
from spawnwright.gui.widgets.controls import describe
from spawnwright.model.project import Project

_PADDING = 12
_ICON = 32
_SAMPLE_PICTURE = 150
_DETAIL_LINES = 2


class Card(QAbstractButton):
    """`face` is a project, which is drawn above the words, or the name of an icon, which stands beside them."""

    def __init__(self, title: str, detail: str, face: Project | str, chosen: Callable[[], object]) -> None:
        super().__init__()
        self._title = title
        self._detail = detail
        self._face = face
        describe(self, title, face.notes if isinstance(face, Project) else "")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        words = (1 + _DETAIL_LINES) * self.fontMetrics().lineSpacing() + 4
        above = _SAMPLE_PICTURE + _PADDING if isinstance(face, Project) else 0
        self.setFixedHeight(above + words + 2 * _PADDING)
        self.clicked.connect(lambda: chosen())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()  # the screen moves between cards

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = theme.accent() if self.hasFocus() or self.underMouse() else theme.rule()
            painter.setPen(QPen(edge, 2 if self.hasFocus() else 1))
            painter.setBrush(theme.paper())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), look.CORNER, look.CORNER)
            inside = QRectF(self.rect()).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
            self._paint_words(painter, self._paint_face(painter, inside))

    def _paint_face(self, painter: QPainter, inside: QRectF) -> QRectF:
        """Returns the room that is left."""
        if isinstance(self._face, Project):
            paint_project(painter, self._face, QRectF(inside.left(), inside.top(), inside.width(), _SAMPLE_PICTURE))
            return inside.adjusted(0, _SAMPLE_PICTURE + _PADDING, 0, 0)
        box = QRectF(inside.left(), inside.center().y() - _ICON / 2, _ICON, _ICON)
        theme.icon(self._face, theme.ACCENT).paint(painter, box.toRect())
        return inside.adjusted(_ICON + _PADDING, 0, 0, 0)

    def _paint_words(self, painter: QPainter, box: QRectF) -> None:
        bold = self.font()
        bold.setBold(True)
        painter.setFont(bold)
        painter.setPen(theme.ink())
        title = painter.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, title)
        painter.setFont(self.font())
        painter.setPen(theme.faint())
        below = box.adjusted(0, self.fontMetrics().lineSpacing() + 4, 0, 0)
        painter.drawText(below, Qt.TextFlag.TextWordWrap, self._detail)

"""Sections that stay folded, or out of sight, until they are used."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QToolButton, QVBoxLayout, QWidget

from spawnwright.gui import theme
from spawnwright.gui.widgets.pointer import is_pointed_at, retry_timer


class WhenUsed(QWidget):
    """Out of sight in a game that has no use for it, unless Go to anything, a problem or an undo leads into it."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._is_asked_for = False
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)

    def show_used(self, used: bool) -> None:
        focus = QApplication.focusWidget()
        is_typed_in = focus is not None and self.isVisible() and self.isAncestorOf(focus)
        self.setVisible(used or self._is_asked_for or is_typed_in)

    def ask_for(self) -> None:
        """It then stays until the designer leaves the page."""
        self._is_asked_for = True
        self.show()

    def hideEvent(self, event: QHideEvent) -> None:
        self._is_asked_for = False


class Fold(QWidget):
    """A heading that shows or hides what is under it."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self.title = title
        self.content = content
        self._subject: object = None
        self._used = False
        self._is_kept_open = False
        self._header = QToolButton(autoRaise=True)
        self._header.setText(title)
        self._header.setAccessibleName(f"Fold or unfold {title.lower()}")
        self._header.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        font = self._header.font()
        font.setBold(True)
        self._header.setFont(font)
        self._header.clicked.connect(self._turn)
        self._retry = retry_timer(self, self._give_room_back)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self._header, alignment=Qt.AlignmentFlag.AlignTop)
        layout.addWidget(content)
        self._show(False)

    def _scrolled_page(self) -> QWidget | None:
        area = self.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        return area.widget() if area else None

    def _turn(self) -> None:
        """A page that grew shorter would scroll back, and take the heading from under the pointer."""
        if page := self._scrolled_page():
            page.setMinimumHeight(0 if self.content.isHidden() else page.height())
            self._retry.start()
        self.set_open(self.content.isHidden())

    def _give_room_back(self) -> None:
        if page := self._scrolled_page():
            if is_pointed_at(page) and page.minimumHeight() >= page.minimumSizeHint().height():
                self._retry.start()
            else:
                page.setMinimumHeight(0)

    def set_open(self, is_open: bool) -> None:
        """As the designer asks. Opened so, it stays open from one subject to the next."""
        self._is_kept_open = is_open
        self._show(is_open)

    def _show(self, is_open: bool) -> None:
        self.content.setVisible(is_open)
        self._header.setIcon(theme.icon("chevron-down" if is_open else "chevron-right"))

    def show_used(self, used: bool, subject: object = None) -> None:
        """Open when it comes into use. Only another subject folds it, so it never closes under the designer's hands."""
        if subject != self._subject or (used and not self._used):
            self._show(used or self._is_kept_open)
        self._subject = subject
        self._used = used

"""A section that stays folded until it is used."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QVBoxLayout, QWidget

from spawnwright.gui import theme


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
        self._header.clicked.connect(lambda: self.set_open(content.isHidden()))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self._header, alignment=Qt.AlignmentFlag.AlignTop)
        layout.addWidget(content)
        self._show(False)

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

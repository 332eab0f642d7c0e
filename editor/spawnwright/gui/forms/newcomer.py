"""A row that was added to be typed into, and goes again if what is typed is refused."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from spawnwright.gui.document import Document


class _Watch(QObject):
    def __init__(self, document: Document, editor: QLineEdit) -> None:
        super().__init__(editor)
        self._document = document
        self._added = document.history[document.position]
        self._is_refused = False
        document.refused.connect(self._note)
        document.changed.connect(self._follow)

    def _note(self, refusal: str) -> None:
        if self._document.owner is self.parent():
            self._is_refused = bool(refusal)

    def _follow(self) -> None:
        document = self._document
        if not self._is_refused or document.owner is not None:
            return
        self._is_refused = False
        # Later, since the typing may have been ended by an undo, which takes the row back itself.
        QTimer.singleShot(0, document, partial(document.take_back, self._added))


def take_back_if_refused(document: Document) -> None:
    """Call it once the new row's editor has the focus."""
    if isinstance(editor := QApplication.focusWidget(), QLineEdit):
        _Watch(document, editor)

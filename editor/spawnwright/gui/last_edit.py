"""The project as it was before the last edit, for figures that show what the edit did."""

from PySide6.QtCore import QObject

from spawnwright.gui.document import Document
from spawnwright.model.project import Project


class LastEdit(QObject):
    """An undo counts as an edit, and so does typing that is still going on."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._latest = document.committed
        self._earlier: Project | None = None
        document.changed.connect(self._track)
        document.opened.connect(self._forget)
        document.switched.connect(self._forget)

    @property
    def before(self) -> Project | None:
        self._track()
        return self._earlier if self._document.project is self._latest else self._latest

    def _track(self) -> None:
        if self._document.committed is not self._latest:
            self._earlier = self._latest
            self._latest = self._document.committed

    def _forget(self) -> None:
        self._latest = self._document.committed
        self._earlier = None

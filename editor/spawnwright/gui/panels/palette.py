"""The archetypes, ready to be dragged into a night or a pack."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QDrag, QFont, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QListView

from spawnwright.gui.grids.cells import READ_ONLY, ROOT, Data, Index
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import Line, describe, tooltip
from spawnwright.gui.widgets.layouts import column
from spawnwright.gui.widgets.pointer import is_pointed_at
from spawnwright.gui.workbench import Workbench
from spawnwright.model.archetype import Archetype
from spawnwright.model.names import folded
from spawnwright.model.project import Project

ARCHETYPE_MIME = "application/x-spawnwright-archetype"
_JUST_INTO_SIGHT = QAbstractItemView.ScrollHint.EnsureVisible


def archetype_mime(archetype_id: str) -> QMimeData:
    mime = QMimeData()
    mime.setData(ARCHETYPE_MIME, archetype_id.encode())
    return mime


def dragged_archetype(mime: QMimeData) -> str | None:
    return bytes(mime.data(ARCHETYPE_MIME).data()).decode(errors="replace") or None


class _Archetypes(QAbstractListModel):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self.shown: list[Archetype] = []
        self.first: set[str] = set()
        self._bold = QFont()
        self._bold.setBold(True)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.shown)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return READ_ONLY | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        archetype = self.shown[index.row()]
        if role == Data.DecorationRole:
            return picture(archetype)
        if role == Data.FontRole and archetype.id in self.first:
            return self._bold
        if role == Data.ToolTipRole:
            return tooltip(f"{archetype.id}\n{archetype.notes}".strip())
        return archetype.label if role == Data.DisplayRole else None


class DragList(QListView):
    """A list to drag from. Enter or a double click chooses instead."""

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setIconSize(QSize(18, 20))
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(lambda _: self.choose())

    def scrollTo(self, index: Index, hint: QAbstractItemView.ScrollHint = _JUST_INTO_SIGHT) -> None:
        """A click on a row that is half in sight must not bring the next row under the pointer."""
        if not (is_pointed_at(self) and self.indexAt(self.viewport().mapFromGlobal(QCursor.pos())) == index):
            super().scrollTo(index, hint)

    def choose(self) -> None:
        raise NotImplementedError

    def dragged(self) -> QMimeData | None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.choose()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The chosen one stays in sight when the list above takes its room."""
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def startDrag(self, supported: Qt.DropAction) -> None:
        if mime := self.dragged():
            drag = QDrag(self)
            drag.setMimeData(mime)
            drag.setPixmap(self.viewport().grab(self.visualRect(self.currentIndex())))
            drag.exec(Qt.DropAction.CopyAction)


class _ArchetypeList(DragList):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.archetypes = _Archetypes(self)
        self.setModel(self.archetypes)

    @property
    def current(self) -> Archetype | None:
        shown = self.archetypes.shown
        return shown[max(0, self.currentIndex().row())] if shown else None

    def choose(self) -> None:
        if self.current:
            self.chosen.emit(self.current.id)

    def dragged(self) -> QMimeData | None:
        return archetype_mime(self.current.id) if self.current else None


class Palette(Panel):
    """Enter or a double click does what a drag does, through `chosen`. The ids that `first` gives lead the list."""

    def __init__(
        self,
        bench: Workbench,
        name: str,
        tip: str,
        first: Callable[[Project], set[str]] | None = None,
        *,
        with_items: bool = False,
    ) -> None:
        super().__init__(bench)
        self._first = first
        self._with_items = with_items
        self._seen_nights = Seen()
        self._seen_search = Seen()
        self._seen_selection = Seen()
        self._search = Line("Find an archetype")
        self.list = _ArchetypeList()
        self.chosen = self.list.chosen
        describe(self._search, f"Search the {name.lower()}", "Type to narrow the list; Enter adds the first match.")
        describe(self.list, name, tip)
        self._search.textChanged.connect(self.invalidate)
        self._search.returnPressed.connect(self.list.choose)
        self.list.clicked.connect(lambda index: self.document.select([self.list.archetypes.shown[index.row()].id]))
        self.setLayout(column(self._search, self.list))
        self.document.opened.connect(self._seen_search.forget)

    def showEvent(self, event: QShowEvent) -> None:
        if self._first and not event.spontaneous():
            self._seen_search.forget()
        super().showEvent(event)

    def refresh(self) -> None:
        model = self.list.archetypes
        word = folded(self._search.text().strip())
        if self._first and self._seen_nights.differs(self.project.nights, self.project.campaign):
            first = self._first(self.project)
            if first != model.first:
                model.first = first
                self.list.viewport().update()
        # Adding an enemy makes it bold, but it leads only from the next visit or search, so that no row moves.
        if self._seen_search.differs(self.project.archetypes, word):
            offered = (each for each in self.project.archetypes if self._with_items or not each.item)
            found = [each for each in offered if word in folded(f"{each.id} {each.name}")]
            model.beginResetModel()
            model.shown = sorted(found, key=lambda each: each.id not in model.first)
            model.endResetModel()
            self._seen_selection.forget()
        if self._seen_selection.differs(self.document.selected) and self.document.selected:
            wanted = self.document.selected[0]
            if (row := next((row for row, each in enumerate(model.shown) if each.id == wanted), None)) is not None:
                self.list.setCurrentIndex(model.index(row))

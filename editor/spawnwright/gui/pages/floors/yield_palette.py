"""Archetypes, packs and tables, ready to be dragged into a table."""

import json
from typing import Any

from PySide6.QtCore import QAbstractListModel, QMimeData, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QListView

from spawnwright.gui.forms.yields import YieldLabel, all_yields, look_of, yield_text
from spawnwright.gui.grids.cells import READ_ONLY, ROOT, Data, Index
from spawnwright.gui.panels.palette import DragList, dragged_archetype
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import Choice, Line, describe, tooltip
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.tables import NAMING_KINDS, Yield
from spawnwright.model.names import folded

_MIME = "application/x-spawnwright-yields"


def yields_mime(yields: list[Yield]) -> QMimeData:
    mime = QMimeData()
    mime.setData(_MIME, json.dumps(yields).encode())
    return mime


def dragged_yields(mime: QMimeData) -> list[Yield]:
    if archetype_id := dragged_archetype(mime):
        return [Yield("archetype", archetype_id)]
    return [Yield(*each) for each in json.loads(bytes(mime.data(_MIME).data()) or b"[]")]


class _Looks(QAbstractListModel):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self.shown: list[YieldLabel] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.shown)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return READ_ONLY | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        look = self.shown[index.row()]
        if role == Data.DecorationRole:
            return look.icon
        if role == Data.ToolTipRole:
            return tooltip(f"{yield_text(look.what)}\n{look.members}".strip())
        return look.label if role == Data.DisplayRole else None


class _YieldList(DragList):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.looks = _Looks(self)
        self.setModel(self.looks)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    def _yields(self) -> list[Yield]:
        """Those selected, or else the first."""
        rows = sorted(index.row() for index in self.selectedIndexes())
        looks = [self.looks.shown[at] for at in rows] or self.looks.shown[:1]
        return [look.what for look in looks]

    def choose(self) -> None:
        self.chosen.emit(self._yields())

    def dragged(self) -> QMimeData:
        return yields_mime(self._yields())


class YieldPalette(Panel):
    """Enter or a double click does what a drag does, through `chosen`."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._seen = Seen()
        self._search = Line("Find")
        kinds = [("All", None), *((f"{kind}s".capitalize(), kind) for kind in NAMING_KINDS)]
        self._kind = Choice("Kind to add", kinds, self.invalidate, "List only archetypes, packs or tables.", 9)
        self.list = _YieldList()
        self.chosen = self.list.chosen
        describe(self._search, "Search what to add", "Type a name or tag; Enter adds the first match.")
        describe(self.list, "What to add", "Drag some into the entries, or press Enter to add them.")
        self._search.textChanged.connect(self.invalidate)
        self._search.returnPressed.connect(self.list.choose)
        self.setLayout(column(row(self._search, self._kind, grow=self._search), self.list, margin=4))

    def refresh(self) -> None:
        project = self.project
        search = folded(self._search.text())
        tables = "\n".join(f"{table.id} {table.name}" for table in project.tables)
        kind = self._kind.value
        if not self._seen.differs(project.archetypes, project.packs, tables, self.document.table, search, kind):
            return
        itself = Yield("table", self.document.table or "")
        looks = [look_of(project, what) for what in all_yields(project) if what != itself and kind in (None, what.kind)]
        for word in search.split():
            looks = [look for look in looks if word in folded(look.words)]
        model = self.list.looks
        model.beginResetModel()
        model.shown = looks
        model.endResetModel()

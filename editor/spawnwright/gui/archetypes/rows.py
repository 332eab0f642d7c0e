"""The roster as rows: searched, filtered and sorted here, since a proxy model is far too slow."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QFont

from spawnwright.engine.roster import remembered, roster_of
from spawnwright.engine.tiers import inherits, span_text
from spawnwright.gui import theme
from spawnwright.gui.archetypes.fields import inherited_text
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.bindings import spec_of
from spawnwright.gui.widgets.cells import EDITABLE, LEFT, PADDING, READ_ONLY, RIGHT, ROOT, Data, Index
from spawnwright.gui.widgets.controls import tooltip
from spawnwright.model.archetype import Archetype
from spawnwright.model.names import folded
from spawnwright.model.project import Project

COLUMNS = {
    "id": "Id",
    "name": "Name",
    "floors": "Floors",
    "spawn_min_floor": "Min",
    "spawn_max_floor": "Max",
    "spawn_weight": "Weight",
    "spawn_shape": "Shape",
    "tier": "Tier",
    "difficulty_level": "Diff.",
    "role": "Role",
    "tags": "Tags",
}
FIELDS = list(COLUMNS)
BAR = FIELDS.index("floors")
_BAR_TIP = (
    "Drag a bar or its ends. The last cell, ∞, means no last floor. Double-click a free floor for a further range."
)
_FIGURES = {"spawn_min_floor", "spawn_max_floor", "spawn_weight", "tier", "difficulty_level"}
_ROLES = {
    Data.DisplayRole,
    Data.DecorationRole,
    Data.ForegroundRole,
    Data.FontRole,
    Data.ToolTipRole,
    Data.TextAlignmentRole,
}


def _sort_key(project: Project, field: str) -> Callable[[int], Any]:
    roster, archetypes = roster_of(project), project.archetypes
    arrays = {
        "tier": "tier",
        "difficulty_level": "difficulty",
        "spawn_weight": "weight",
        "spawn_min_floor": "first_floor",
    }
    if field in arrays:
        values: list[Any] = roster.fields[arrays[field]].tolist()
    elif field == "floors":
        values = [(spans[0][0], spans[0][1] or math.inf) for spans in roster.spans]
    elif field == "spawn_max_floor":
        values = [spans[0][1] or math.inf for spans in roster.spans]
    elif field == "tags":
        values = [archetype.tags for archetype in archetypes]
    else:
        values = [getattr(archetype, field).casefold() for archetype in archetypes]
    return values.__getitem__


def _search_texts(project: Project) -> list[str]:
    return [folded(" ".join((each.id, each.name, each.role, *each.tags))) for each in project.archetypes]


def arranged(project: Project, search: str, tag: str | None, sort_column: int, descending: bool) -> list[int]:
    """The roster indices of the rows."""
    archetypes = project.archetypes
    order = np.flatnonzero(roster_of(project).tagged(tag)).tolist() if tag else list(range(len(archetypes)))
    if words := folded(search).split():
        texts = remembered(project, _search_texts)
        for word in words:
            order = [index for index in order if word in texts[index]]
    if 0 <= sort_column < len(FIELDS):
        order.sort(key=_sort_key(project, FIELDS[sort_column]), reverse=descending)
    return order


class RosterRows(QAbstractTableModel):
    def __init__(self, parent: QObject, project: Project) -> None:
        super().__init__(parent)
        self.project = project
        self.order: list[int] = []
        self._italic = QFont()
        self._italic.setItalic(True)

    def show(self, project: Project, order: list[int]) -> bool:
        """Returns whether the rows have moved."""
        moved = order != self.order
        if moved:
            self.beginResetModel()
        self.project, self.order = project, order
        if moved:
            self.endResetModel()
        return moved

    def archetype(self, row: int) -> Archetype:
        return self.project.archetypes[self.order[row]]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(FIELDS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return READ_ONLY if index.column() == BAR else EDITABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        field = FIELDS[section]
        if role == Data.ToolTipRole:
            return tooltip(_BAR_TIP if section == BAR else spec_of(Archetype, field).tip)
        if role == Data.TextAlignmentRole:
            return RIGHT if field in _FIGURES else LEFT
        return COLUMNS[field] + PADDING * (field in _FIGURES) if role == Data.DisplayRole else None

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        archetype, field = self.archetype(index.row()), FIELDS[index.column()]
        if role == Data.DisplayRole:
            return self._text(index.row(), field) + PADDING * (field in _FIGURES)
        if role == Data.DecorationRole:
            return picture(archetype) if field == "id" else None
        if role == Data.TextAlignmentRole:
            return RIGHT if field in _FIGURES else LEFT
        if role == Data.ToolTipRole:
            more = "Inherited from the tier." if inherits(archetype, field) else _BAR_TIP if field == "floors" else ""
            return tooltip(f"{self._text(index.row(), field)}\n{more}".strip())
        if inherits(archetype, field):
            return self._italic if role == Data.FontRole else theme.faint()
        return None

    def _text(self, row: int, field: str) -> str:
        archetype = self.archetype(row)
        if field == "floors":
            return ", ".join(map(span_text, roster_of(self.project).spans[self.order[row]]))
        if inherits(archetype, field):
            return inherited_text(self.project, archetype, field)
        return spec_of(Archetype, field).text(getattr(archetype, field))

"""Records with floor ranges as rows. They are searched and sorted apart from Qt, whose proxy model is far too slow."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QFont, QIcon

from spawnwright.engine.roster.tiers import Span
from spawnwright.gui import theme
from spawnwright.gui.grids.cells import EDITABLE, LEFT, PADDING, READ_ONLY, RIGHT, ROOT, Data, Index
from spawnwright.gui.widgets.controls import tooltip
from spawnwright.model.dungeon.tables import Guarantee
from spawnwright.model.project import Project
from spawnwright.model.record import Place

BAR_TIP = "Drag a bar or its ends. Past the last floor, it has no end of its own."
_ROLES = {
    Data.DisplayRole,
    Data.DecorationRole,
    Data.ForegroundRole,
    Data.FontRole,
    Data.ToolTipRole,
    Data.TextAlignmentRole,
}


class RangeRows(QAbstractTableModel):
    """Subclasses say what a record shows. `at` is always an index of the list, where a row is one of the view."""

    columns: ClassVar[dict[str, str]]
    """Titles by field. That of "floors" holds the bars."""
    figures: ClassVar[Collection[str]]
    read_only: ClassVar[Collection[str]] = ("floors",)
    lowest_floor = 1

    def __init__(self, parent: QObject, project: Project) -> None:
        super().__init__(parent)
        self.project = project
        self.place: Place = ()
        """Of the list."""
        self.records: Sequence[Any] = ()
        self.order: list[int] = []
        self.fields = list(self.columns)
        self.bar = self.fields.index("floors")
        self._italic = QFont()
        self._italic.setItalic(True)

    @property
    def floors(self) -> int:
        return self.project.floors

    def shared_looks(self) -> tuple[object, ...]:
        """What, besides its own record, a row's look depends on."""
        raise NotImplementedError

    def spans(self, at: int) -> list[Span]:
        raise NotImplementedError

    def other_steps(self, at: int) -> list[Span]:
        """The ranges of other rows that are drawn faintly beside its own."""
        return []

    def guaranteed(self, at: int) -> list[Guarantee]:
        """They are marked over its bars."""
        return []

    def colour(self, at: int) -> str:
        raise NotImplementedError

    def icon(self, at: int) -> QIcon:
        raise NotImplementedError

    def text(self, at: int, field: str) -> str:
        raise NotImplementedError

    def inherited_from(self, at: int, field: str) -> str:
        """Where a value that is not the record's own comes from."""
        return ""

    def column_tip(self, field: str) -> str:
        raise NotImplementedError

    def title(self, field: str) -> str:
        return self.columns[field]

    def is_figure(self, field: str) -> bool:
        return field in self.figures

    def follows_the_bars(self, field: str) -> bool:
        """Whether a drag of a bar may change it."""
        return field == "floors" or self.is_figure(field)

    def show(self, project: Project, place: Place, order: list[int]) -> bool:
        """Returns whether the rows have moved."""
        moved = order != self.order or place != self.place
        if moved:
            self.beginResetModel()
        self.project = project
        self.place = place
        self.records = project.at(place)
        self.order = order
        if moved:
            self.endResetModel()
        return moved

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return READ_ONLY if self.fields[index.column()] in self.read_only else EDITABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        field = self.fields[section]
        if role == Data.ToolTipRole:
            return tooltip(self.column_tip(field))
        if role == Data.TextAlignmentRole:
            return RIGHT if self.is_figure(field) else LEFT
        return self.title(field) + PADDING * self.is_figure(field) if role == Data.DisplayRole else None

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        at = self.order[index.row()]
        field = self.fields[index.column()]
        if role == Data.DisplayRole:
            return self.text(at, field) + PADDING * self.is_figure(field)
        if role == Data.DecorationRole:
            return None if index.column() else self.icon(at)
        if role == Data.TextAlignmentRole:
            return RIGHT if self.is_figure(field) else LEFT
        source = self.inherited_from(at, field)
        if role == Data.ToolTipRole:
            lines = [self.text(at, field), source and f"Inherited from {source}."]
            lines += [self.column_tip(field)] if field in self.read_only else []
            return tooltip("\n".join(filter(None, lines)))
        if source:
            return self._italic if role == Data.FontRole else theme.faint()
        return None

"""The table of archetypes, with its draggable floor ranges."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from spawnwright.edits.roster.archetypes import add_range, set_range
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.document import Document
from spawnwright.gui.forms.archetype_fields import field_binding, stat_binding
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.grids.range_table import RangeTable
from spawnwright.gui.pages.archetypes.rows import FIELDS, STATS, RosterRows, arranged
from spawnwright.gui.pages.archetypes.widths import ColumnWidths
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.widgets.controls import is_being_clicked
from spawnwright.model.project import Project

_EMPTY = "No archetypes yet. Press Add, or drop a spreadsheet on the window."


class RosterTable(RangeTable):
    deleted = Signal()
    duplicated = Signal()
    copied = Signal()
    pasted = Signal()
    rows: RosterRows
    widths_in_digits = (18, 15, 25, 5.3, 5.3, 8, 6, 5.3, 5.3, 10, 12)

    def __init__(self, document: Document) -> None:
        super().__init__(document, "Archetypes", RosterRows)
        self._search = ""
        self._tag: str | None = None
        self._shown = FIELDS
        self._widths = ColumnWidths(self)
        self._seen_roster = Seen()

    def delete(self) -> None:
        self.deleted.emit()

    def duplicate(self) -> None:
        self.duplicated.emit()

    def copy(self) -> None:
        self.copied.emit()

    def paste(self) -> None:
        self.pasted.emit()

    def fields_from(self, column: int) -> list[str]:
        """Those that a pasted block covers."""
        return [field for field in self.rows.fields[column:] if field in self._shown]

    def _show_columns(self, shown: list[str]) -> None:
        header = self.horizontalHeader()
        sorted_by = self._field_at(header.sortIndicatorSection())
        self._shown = shown
        with self._widths.arranging():
            self._syncing = True
            self.rows.show_stats([field for field in shown if field.startswith(STATS)])
            self._syncing = False
            for column, field in enumerate(self.rows.fields):
                self.setColumnHidden(column, field not in shown)
        self._seen_selection.forget()
        self._widths.measure(shown)
        if sorted_by in shown:
            header.setSortIndicator(self.rows.fields.index(sorted_by), header.sortIndicatorOrder())
        else:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._widths.share()

    def _field_at(self, column: int) -> str | None:
        return self.rows.fields[column] if 0 <= column < len(self.rows.fields) else None

    def refresh(self, search: str, tag: str | None, shown: list[str], n: int) -> None:
        self.rows.n = n
        self._search = search
        self._tag = tag
        self.show_list(("archetypes",), search, tag, n, self._document.project.default_stats)
        if shown != self._shown:
            self._show_columns(shown)
            self.refresh(search, tag, shown, n)
        may_shift = self._document.owner is None and not is_being_clicked(self)
        if may_shift and self._seen_roster.differs(self.rows.records, self.rows.project.default_stats, n):
            self._widths.measure(shown)
        self.empty = "No archetype matches the search." if self.rows.records else _EMPTY

    def arranged(self, project: Project, sort_column: int, descending: bool) -> list[int]:
        return arranged(project, self._search, self._tag, self._field_at(sort_column), descending, self.rows.n)

    def selection(self) -> tuple[str, ...]:
        return self._document.selected

    def chosen(self) -> list[int]:
        index = roster_of(self.rows.project).index
        return [index[archetype_id] for archetype_id in self._document.selected]

    def choose(self, indices: Collection[int]) -> None:
        self._document.select(list(map(self.name_of, indices)))

    def name_of(self, at: int) -> str:
        return self.rows.project.archetypes[at].id

    def binding_at(self, row: int, column: int) -> Binding:
        ids = list(map(self.name_of, self.edited_with(row, column)))
        field = self.rows.fields[column]
        if field.startswith(STATS):
            return stat_binding(lambda: ids, field.removeprefix(STATS))
        return field_binding(lambda: ids, field)

    def with_range(self, project: Project, at: int, which: int, first: int, last: int | None) -> Project:
        return set_range(project, self.name_of(at), which, first, last)

    def add_range(self, at: int, floor: int) -> None:
        archetype_id = self.name_of(at)
        which = len(self.rows.spans(at))
        if not which:  # an item or a boss
            return
        self._document.edit(
            f"Add a range to {archetype_id}",
            lambda project: set_range(add_range(project, archetype_id), archetype_id, which, floor, floor),
        )

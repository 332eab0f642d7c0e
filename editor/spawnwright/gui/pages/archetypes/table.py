"""The table of archetypes, with its draggable floor ranges."""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from spawnwright.edits.archetypes import add_range, set_range
from spawnwright.engine.roster import roster_of
from spawnwright.gui.document import Document
from spawnwright.gui.pages.archetypes.rows import FIELDS, STATS, RosterRows, arranged
from spawnwright.gui.widgets.archetype_fields import field_binding, stat_binding
from spawnwright.gui.widgets.bindings import Binding
from spawnwright.gui.widgets.range_table import RangeTable
from spawnwright.model.project import Project

_NUMBER_DIGITS = 7
_FORMULA_DIGITS = 18
_ROWS_MEASURED = 50
_MOST_DIGITS = 40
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
        self._cut_short: dict[int, range] = {}
        """By column of long formulas, from its least width to the one that shows them whole."""
        self.horizontalHeader().setStretchLastSection(True)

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
        header.setStretchLastSection(False)
        self._syncing = True
        self.rows.show_stats([field for field in shown if field.startswith(STATS)])
        self._syncing = False
        self._seen_selection.forget()
        digit = self.fontMetrics().horizontalAdvance("0")
        self._cut_short = {}
        for column, field in enumerate(self.rows.fields):
            self.setColumnHidden(column, field not in shown)
            if field.startswith(STATS):
                digits = self._digits_for(field)
                width = max(header.sectionSizeHint(column), digit * min(digits, _FORMULA_DIGITS))
                self.setColumnWidth(column, width)
                if digit * digits > width:
                    self._cut_short[column] = range(width, digit * digits)
        self._share_spare_room()
        if sorted_by in shown:
            header.setSortIndicator(self.rows.fields.index(sorted_by), header.sortIndicatorOrder())
        else:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _share_spare_room(self) -> None:
        """Up to half goes to long formulas, and the rest to the bars and the tags rather than the last column."""
        self.horizontalHeader().setStretchLastSection(False)
        digit = self.fontMetrics().horizontalAdvance("0" * 10) / 10
        takers = [FIELDS.index(field) for field in ("floors", "tags") if field in self._shown]
        least = {column: round(digit * self.widths_in_digits[column]) for column in takers}
        others = self.horizontalHeader().length() - sum(map(self.columnWidth, [*takers, *self._cut_short]))
        formulas = sum(widths.start for widths in self._cut_short.values())
        spare = max(0, self.viewport().width() - others - formulas - sum(least.values()))
        for_each_formula = spare // (2 if takers else 1) // max(1, len(self._cut_short))
        for column, widths in self._cut_short.items():
            more = min(for_each_formula, len(widths))
            self.setColumnWidth(column, widths.start + more)
            spare -= more
        for column, width in least.items():
            self.setColumnWidth(column, width + spare // len(takers))
        self.horizontalHeader().setStretchLastSection(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_spare_room()

    def _digits_for(self, field: str) -> int:
        measured = range(min(_ROWS_MEASURED, len(self.rows.records)))
        longest = max((len(self.rows.text(at, field)) for at in measured), default=0)
        return max(_NUMBER_DIGITS, min(longest + 1, _MOST_DIGITS))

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
        self._document.edit(
            f"Add a range to {archetype_id}",
            lambda project: set_range(add_range(project, archetype_id), archetype_id, which, floor, floor),
        )

"""The table of archetypes, with its draggable floor ranges."""

from collections.abc import Collection

from PySide6.QtCore import Signal

from spawnwright.edits.archetypes import add_range, set_range
from spawnwright.engine.roster import roster_of
from spawnwright.gui.archetypes.fields import field_binding
from spawnwright.gui.archetypes.rows import FIELDS, RosterRows, arranged
from spawnwright.gui.document import Document
from spawnwright.gui.widgets.bindings import Binding
from spawnwright.gui.widgets.range_table import RangeTable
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
        self.horizontalHeader().setStretchLastSection(True)

    def delete(self) -> None:
        self.deleted.emit()

    def duplicate(self) -> None:
        self.duplicated.emit()

    def copy(self) -> None:
        self.copied.emit()

    def paste(self) -> None:
        self.pasted.emit()

    def refresh(self, search: str, tag: str | None) -> None:
        self._search = search
        self._tag = tag
        self.show_list(("archetypes",), search, tag)
        self.empty = "No archetype matches the search." if self.rows.records else _EMPTY

    def arranged(self, project: Project, sort_column: int, descending: bool) -> list[int]:
        return arranged(project, self._search, self._tag, sort_column, descending)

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
        return field_binding(lambda: ids, FIELDS[column])

    def with_range(self, project: Project, at: int, which: int, first: int, last: int | None) -> Project:
        return set_range(project, self.name_of(at), which, first, last)

    def add_range(self, at: int, floor: int) -> None:
        archetype_id = self.name_of(at)
        which = len(self.rows.spans(at))
        self._document.edit(
            f"Add a range to {archetype_id}",
            lambda project: set_range(add_range(project, archetype_id), archetype_id, which, floor, floor),
        )

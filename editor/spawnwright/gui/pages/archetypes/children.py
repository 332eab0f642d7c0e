"""The children of the selected archetype."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.grids.grid import Cell, archetype_cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.model.archetype import Child
from spawnwright.model.record import Place


class Children(RecordList):
    noun = "child"
    title = "Children"
    headers = ("Archetype", ">Count")
    most_rows = 5
    empty = "None. They appear where it is killed."

    def place(self) -> Place | None:
        if len(self.document.selected) != 1:
            return None
        return ("archetypes", roster_of(self.project).index[self.document.selected[0]], "abilities", "children")

    def cells(self, index: int, record: Child) -> Sequence[Cell]:
        roster = roster_of(self.project)
        name = self.field(index, "archetype").completing(lambda project: list(roster_of(project).index))
        shown = archetype_cell(roster.get(record.archetype), record.archetype)
        return replace(shown, binding=name), self.cell(self.field(index, "count"))

    def adders(self) -> list[QWidget]:
        return [tool(action(self.grid, "Add child", self._add, "Ins", "plus", local=True))]

    def _add(self) -> None:
        """It starts as the first archetype that makes no cycle, ready to be typed over."""
        (parent,) = self.document.selected
        ids = (each for each in roster_of(self.project).index if parent not in with_descendants(self.project, [each]))
        listed = self.grid.model().rowCount()
        self.add(Child(archetype=next(ids, "child"), count=2))
        if self.grid.model().rowCount() > listed:
            self.grid.setCurrentIndex(self.grid.model().index(listed, 0))
            self.grid.edit(self.grid.currentIndex())
            take_back_if_refused(self.document)

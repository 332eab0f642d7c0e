"""The guarantees of the table in view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from spawnwright.edits.dungeon import guarantees_place
from spawnwright.gui.forms.newcomer import take_back_if_refused
from spawnwright.gui.forms.table_choice import TableChoice
from spawnwright.gui.forms.yields import look_of, yield_binding
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.tables import Guarantee
from spawnwright.model.record import Place

_HOW_OFTEN = {False: "each floor", True: "one floor"}


class GuaranteeList(RecordList):
    noun = "guarantee"
    title = "Guarantees"
    headers = ("Gives", ">From", ">To", ">Count", "On")
    most_rows = 6
    empty = "No guarantees. Click a floor's Guaranteed cell, and type a boss, item, pack or table."

    def __init__(self, bench: Workbench, floor: Callable[[], int]) -> None:
        """`floor` gives that of a new guarantee."""
        self._floor = floor
        super().__init__(bench)

    def place(self) -> Place:
        return guarantees_place(self.project, self.document.table)

    def cells(self, index: int, record: Guarantee) -> Sequence[Cell]:
        look = look_of(self.project, record.yields)
        binding = yield_binding((*self.place(), index), f"guarantee {index + 1}")
        once = self.field(index, "once").styled(
            kind="choice", choices=tuple((text, value) for value, text in _HOW_OFTEN.items())
        )
        return (
            Cell(look.label, look.icon, binding=binding),
            self.cell(self.field(index, "min_floor")),
            self.cell(self.field(index, "max_floor").styled(blank_text="∞" if self.project.endless else "end")),
            self.cell(self.field(index, "count")),
            replace(self.cell(once), text=_HOW_OFTEN[record.once], tip=once.spec.tip),
        )

    def adders(self) -> list[QWidget]:
        return [TableChoice(self.bench), tool(action(self.grid, "Add guarantee", self._add, "Ins", "plus", local=True))]

    def _add(self) -> None:
        """It starts as the selected archetype or the newest, ready to be typed over."""
        ids = [*self.document.selected, *(each.id for each in self.project.archetypes[-1:])]
        if not ids:
            self.document.refused.emit("There is nothing to guarantee yet. Add an archetype first.")
            return
        listed = self.grid.model().rowCount()
        self.add(Guarantee(archetype=ids[0], min_floor=self._floor(), max_floor=self._floor()))
        if self.grid.model().rowCount() > listed:
            self.grid.setCurrentIndex(self.grid.model().index(listed, 0))
            self.grid.edit(self.grid.currentIndex())
            take_back_if_refused(self.document)

    def archetype_in_view(self) -> str | None:
        """That of the selected guarantee, or else of the newest."""
        guarantees = self.project.at(self.place())
        index = self.selected_index
        return guarantees[-1 if index is None else index].archetype if guarantees else None

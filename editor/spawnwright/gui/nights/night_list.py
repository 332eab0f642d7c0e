"""The nights, in order."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView

from spawnwright.edits.nights import delete_night, insert_night, move_night
from spawnwright.gui.widgets.bindings import bind
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.grid import Cell, Grid, bound_cell
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import Night


class NightList(Panel):
    def __init__(self, bench: Workbench, paste: Callable[[], None]) -> None:
        super().__init__(bench)
        self.paste = paste  # steps are often pasted straight after choosing their night
        self.grid = grid = Grid(self.document, "Nights", (">#", "Night"), "Press + to add a night.", wide=1)
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        add = action(
            grid,
            "Add night",
            lambda: self._insert("Add night", len(self.project.nights), None),
            "Ins",
            "plus",
            local=True,
        )
        self._on_selection = [
            action(grid, "Duplicate night", self.duplicate, icon="content-duplicate"),
            action(grid, "Delete night", self.delete, icon="delete-outline"),
            action(grid, "Move night earlier", lambda: self._move(-1), "Alt+Up", "arrow-up", local=True),
            action(grid, "Move night later", lambda: self._move(1), "Alt+Down", "arrow-down", local=True),
        ]
        self.setLayout(column(row(*map(tool, (add, *self._on_selection)), None), grid))
        grid.picked.connect(self._picked)

    def _name(self, index: int) -> Cell:
        binding = bind(Night, "name", lambda: ("nights", index), lambda: f"night {index + 1}")
        return bound_cell(self.document, binding.styled(blank_text=f"Night {index + 1}"))

    def refresh(self) -> None:
        night = self.document.night
        self.grid.fill([(str(index + 1), self._name(index)) for index in range(len(self.project.nights))])
        if night is not None and self.grid.row != night:
            self.grid.pick(night)
        for command in self._on_selection:
            command.setEnabled(night is not None)

    def _picked(self) -> None:
        if self.grid.row not in (None, self.document.night):
            self.document.select_night(self.grid.row or 0)

    def _insert(self, label: str, index: int, night: Night | None) -> None:
        if self.document.edit(label, lambda project: insert_night(project, index, night)):
            self.document.select_night(index)

    def duplicate(self) -> None:
        if (night := self.document.night) is not None:
            self._insert(f"Duplicate night {night + 1}", night + 1, self.project.nights[night])

    def delete(self) -> None:
        if (night := self.document.night) is not None:
            self.document.edit(f"Delete night {night + 1}", lambda project: delete_night(project, night))

    def _move(self, by: int) -> None:
        night = self.document.night
        if night is not None and 0 <= night + by < len(self.project.nights):
            self.document.edit(f"Move night {night + 1}", lambda project: move_night(project, night, night + by))
            self.document.select_night(night + by)

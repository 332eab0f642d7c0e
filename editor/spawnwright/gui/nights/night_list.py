"""The nights, in order."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractItemView

from spawnwright.edits.nights import add_night, delete_night, move_night
from spawnwright.edits.rules import duplicate_night
from spawnwright.gui.document import Change
from spawnwright.gui.nights.fields import night_binding
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.grid import Cell, Grid, bound_cell
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import UNWRITTEN


class NightList(Panel):
    def __init__(self, bench: Workbench, paste: Callable[[], None]) -> None:
        super().__init__(bench)
        self.paste = paste  # steps are often pasted straight after choosing their night
        self._listed: list[tuple[str, bool]] = []
        self.grid = grid = Grid(self.document, "Nights", (">#", "Night"), "Press + to add a night.", wide=1)
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        add = action(grid, "Add night", self._add, "Ins", "plus", local=True)
        self._on_selection = [
            action(grid, "Duplicate night", self.duplicate, icon="content-duplicate"),
            action(grid, "Delete night", self.delete, icon="delete-outline"),
            action(grid, "Move night earlier", lambda: self._move(-1), "Alt+Up", "arrow-up", local=True),
            action(grid, "Move night later", lambda: self._move(1), "Alt+Down", "arrow-down", local=True),
        ]
        self.setLayout(column(row(*map(tool, (add, *self._on_selection)), None), grid))
        grid.picked.connect(self._picked)

    def _name(self, index: int, by_rule: bool) -> Cell:
        unnamed = "By rule" if by_rule else f"Night {index + 1}"
        return bound_cell(self.document, night_binding("name", lambda: index).styled(blank_text=unnamed))

    def _list_nights(self) -> None:
        """A thousand cells are slow to make, and most edits change none of them."""
        project = self.project
        has_rules = bool(project.campaign.rules)
        nights = map(project.night, range(1, project.night_count + 1))
        listed = [(night.name, has_rules and not night.groups and not night.skip_rules) for night in nights]
        if listed != self._listed:
            self._listed = listed
            self.grid.fill([(str(at + 1), self._name(at, by_rule)) for at, (_, by_rule) in enumerate(listed)])

    def refresh(self) -> None:
        night = self.document.night
        self._list_nights()
        if night is not None and self.grid.row != night:
            self.grid.pick(night)
        for command in self._on_selection:
            command.setEnabled(night is not None)

    def _picked(self) -> None:
        if self.grid.row not in (None, self.document.night):
            self.document.select_night(self.grid.row or 0)

    def _edit(self, label: str, change: Change, then_select: int) -> None:
        if self.document.edit(label, change):
            self.document.select_night(then_select)

    def _add(self) -> None:
        self._edit("Add night", add_night, self.project.night_count)

    def duplicate(self) -> None:
        if (night := self.document.night) is not None:
            self._edit(f"Duplicate night {night + 1}", lambda project: duplicate_night(project, night), night + 1)

    def delete(self) -> None:
        if (night := self.document.night) is not None:
            self.document.edit(f"Delete night {night + 1}", lambda project: delete_night(project, night))

    def _move(self, by: int) -> None:
        night = self.document.night
        if night is None or not 0 <= night + by < self.project.night_count:
            return
        if self.project.night(night + 1) == UNWRITTEN == self.project.night(night + by + 1):
            self.document.refused.emit("Rules go by a night's number. Write this night out to move it.")
        else:
            self._edit(f"Move night {night + 1}", lambda project: move_night(project, night, night + by), night + by)

"""The nights, in order."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent

from spawnwright.edits.nights.nights import add_night, delete_night, move_night
from spawnwright.edits.nights.rules import duplicate_night, rules_join
from spawnwright.gui.document import Change
from spawnwright.gui.pages.nights.carrying import Carrier
from spawnwright.gui.pages.nights.copying import copy_to_another_level
from spawnwright.gui.pages.nights.difficulty import Difficulty
from spawnwright.gui.pages.nights.night_grid import NightGrid
from spawnwright.gui.pages.nights.night_rows import NightRows
from spawnwright.gui.panels.panel import Panel, Seen
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.nights import UNWRITTEN


class NightList(Panel):
    def __init__(self, bench: Workbench, carrier: Carrier, paste: Callable[[], None]) -> None:
        super().__init__(bench)
        self.paste = paste  # steps are often pasted straight after choosing their night
        self._seen = Seen()
        self.difficulty = Difficulty(bench, self)
        self.difficulty.changed.connect(self._list_nights)
        self._rows = NightRows(self.document, self.difficulty)
        grid = NightGrid(self.document, carrier, lambda index: self._rows.shares(index))
        self.grid = grid
        grid.night_dropped.connect(self._move_to)
        add = action(grid, "Add night", self._add, "Ins", "plus", local=True)
        self._on_selection = [
            action(grid, "Duplicate night", self.duplicate, icon="content-duplicate"),
            action(grid, "Delete night", self.delete, icon="delete-outline"),
            action(grid, "Move night earlier", lambda: self._move(-1), "Alt+Up", "arrow-up", local=True),
            action(grid, "Move night later", lambda: self._move(1), "Alt+Down", "arrow-down", local=True),
        ]
        self._copy = action(grid, "Copy nights to another level…", lambda: copy_to_another_level(self), icon="transfer")
        self._copy_button = tool(self._copy)
        self.setLayout(column(row(*map(tool, (add, *self._on_selection)), self._copy_button, None), grid))
        grid.picked.connect(self._picked)

    def needed_height(self) -> int:
        return self.grid.y() + self.grid.full_height()

    def _list_nights(self) -> None:
        self._rows = NightRows(self.document, self.difficulty)
        self.grid.fill(self._rows)

    def hideEvent(self, event: QHideEvent) -> None:
        self.difficulty.pause()
        self._seen.forget()

    def refresh(self) -> None:
        night = self.document.night
        if self._seen.differs(self.project, self.document.player):
            self.difficulty.follow_project()
            self._list_nights()
        if night is not None and self.grid.row != night:
            self.grid.pick(night)
        for command in self._on_selection:
            command.setEnabled(night is not None)
        has_levels = bool(self.project.other_levels)
        self._copy_button.setVisible(has_levels)
        self._copy.setVisible(has_levels)
        self._copy.setEnabled(night is not None)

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
        self._move_to((self.document.night or 0) + by)

    def _move_to(self, new: int) -> None:
        night = self.document.night
        if night is None or not 0 <= new < self.project.night_count:
            return
        if self.project.night(night + 1) == UNWRITTEN:
            self.document.refused.emit(
                "This night is made by rules, which depend on its number. Write it out first, and then move it."
            )
            return
        self._edit(f"Move night {night + 1}", lambda project: move_night(project, night, new), new)
        if rules_join(self.project, night + 1) or rules_join(self.project, new + 1):
            self.bench.status_message.emit(
                "Moved the night's own groups. Groups from rules stay, because rules depend on the night's number."
            )

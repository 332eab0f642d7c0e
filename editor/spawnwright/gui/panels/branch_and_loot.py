"""The buttons that add a branch or loot, and lead to the new table's first entry."""

from collections.abc import Callable

from spawnwright.edits.dungeon import add_branch, add_branch_loot, add_loot_table
from spawnwright.engine.dungeon.tables.depth import named_table
from spawnwright.gui.document import Change
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.dialogs import ask_text
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench


class BranchAndLoot(Panel):
    def __init__(self, bench: Workbench, chosen_floor: Callable[[], int | None] = lambda: None) -> None:
        """`chosen_floor` is the main floor for a branch's entrance. Without one, it is the middle floor."""
        super().__init__(bench)
        self._chosen_floor = chosen_floor
        branch = action(self, "Add a branch…", self._add_branch, icon="source-branch")
        loot = action(self, "Add loot to the main floors", self._add_loot, icon="treasure-chest")
        branch_loot = action(self, "Add loot to this branch", self._add_branch_loot, icon="treasure-chest-outline")
        self._branch_loot = tool(branch_loot, "Branch loot")
        self.setLayout(row(tool(branch, "Add branch"), tool(loot, "Add loot"), self._branch_loot))

    def _branch_in_view(self) -> str | None:
        table = named_table(self.project, self.document.table)
        return table.id if table and table.entrance else None

    def refresh(self) -> None:
        is_branch = self._branch_in_view() is not None
        self._branch_loot.setVisible(is_branch)
        self._branch_loot.defaultAction().setEnabled(is_branch)

    def _add_table(self, label: str, change: Change) -> None:
        if self.document.edit(label, change):
            self.bench.revealed.emit(("tables", len(self.project.tables) - 1, "entries", 0))

    def _add_branch(self) -> None:
        self.document.finish_editing()
        floor = self._chosen_floor() or (self.project.floors + 1) // 2
        if name := ask_text(self, "Add branch", f"The id of the branch, which is entered on floor {floor}:", "branch"):
            self._add_table("Add branch", lambda project: add_branch(project, name, floor))

    def _add_loot(self) -> None:
        self.document.finish_editing()
        self._add_table("Add loot", add_loot_table)

    def _add_branch_loot(self) -> None:
        self.document.finish_editing()
        if branch_id := self._branch_in_view():
            self._add_table(f"Add loot to {branch_id}", lambda project: add_branch_loot(project, branch_id))

"""Choosing, adding, renaming, duplicating and deleting tables."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton

from spawnwright.edits.main_table import duplicate_main_table
from spawnwright.edits.tables import add_table, delete_tables, duplicate_table, rename_table
from spawnwright.gui import theme
from spawnwright.gui.document import Change
from spawnwright.gui.forms.table_choice import TableChoice
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.panels.branch_and_loot import BranchAndLoot
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import action, describe, tool
from spawnwright.gui.widgets.dialogs import ask_text, may_delete
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.references import table_uses, uses_in_game


class TableBar(Panel):
    added = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        add = action(self, "Add a table: a branch, biome or vault", self._add, icon="table-plus")
        duplicate = action(self, "Duplicate table", self._duplicate, icon="content-duplicate")
        self._on_named = [
            action(self, "Rename table…", self._rename, icon="pencil-outline"),
            action(self, "Delete table", self._delete, icon="delete-outline"),
        ]
        self._more = QToolButton(autoRaise=True)
        self._more.setIcon(theme.icon("dots-vertical"))
        describe(self._more, "Table commands", "Duplicate, rename or delete the table.")
        menu = QMenu(self._more)
        menu.addActions([duplicate, *self._on_named])
        self._more.setMenu(menu)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._branch_and_loot = BranchAndLoot(bench)
        self._branch_and_loot.hide()  # until the row is known to have room
        self.setLayout(row(tool(add, "Add table"), self._branch_and_loot, TableChoice(bench), self._more))

    def give_way(self, is_crowded: bool) -> None:
        """A crowded row does without the buttons that The run has too."""
        self._branch_and_loot.setHidden(is_crowded)
        self.updateGeometry()

    def refresh(self) -> None:
        for command in self._on_named:
            command.setEnabled(self.document.table is not None)

    def _make(self, label: str, change: Change) -> None:
        self.document.finish_editing()
        before = {table.id for table in self.project.tables}
        if self.document.edit(label, change):
            self.document.select_table(next(table.id for table in self.project.tables if table.id not in before))
            self.added.emit()

    def _add(self) -> None:
        self._make("Add table", add_table)

    def _duplicate(self) -> None:
        if table_id := self.document.table:
            self._make(f"Duplicate table {table_id}", lambda project: duplicate_table(project, table_id))
            return
        count = len(self.project.tables)
        self._make("Duplicate the main table", duplicate_main_table)
        if inner := [table.id for table in self.project.tables[count + 1 :]]:
            self.bench.status_message.emit(f"To keep the pack share, the copy picks from {' and '.join(inner)}.")

    def _rename(self) -> None:
        self.document.finish_editing()
        old = self.document.table
        question = "The table's id. Entries, draws, targets and wanderers that use it are updated too."
        if old and (new := ask_text(self, "Rename table", question, old)):
            self.document.edit(f"Rename table {old}", lambda project: rename_table(project, old, new))

    def _delete(self) -> None:
        self.document.finish_editing()
        table_id = self.document.table
        uses = [
            "wanderers, who go back to the main table" if use.place == ("wanderers",) else use.where
            for use in uses_in_game(self.project, table_uses)
            if use.name == table_id
        ]
        if table_id and may_delete(self, f"table {table_id}", uses):
            self.document.edit(f"Delete table {table_id}", lambda project: delete_tables(project, [table_id]))
            self.bench.status_message.emit(f"Deleted table {table_id}. {undo_hint()}")

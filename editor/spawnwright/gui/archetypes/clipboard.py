"""Cells to and from a spreadsheet, through the clipboard."""

from PySide6.QtWidgets import QApplication

from spawnwright.gui.archetypes.import_dialog import import_sheet, take_plan
from spawnwright.gui.archetypes.rows import FIELDS
from spawnwright.gui.archetypes.table import RosterTable
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import MalformedError
from spawnwright.model.text import counted
from spawnwright.storage.tables.exporting import roster_text
from spawnwright.storage.tables.importing import plan_import
from spawnwright.storage.tables.reading import read_pasted


def copy_rows(bench: Workbench, table: RosterTable) -> None:
    if ids := [table.rows.archetype(row).id for row in table.selected_rows()]:
        QApplication.clipboard().setText(roster_text(bench.document.project, ids))
        bench.told.emit(f"Copied {counted(len(ids), 'archetype')}, with a header row.")


def paste_cells(bench: Workbench, table: RosterTable) -> None:
    """Bare cells go straight in from the cursor. Cells under a header row get the import dialog."""
    document, cursor = bench.document, table.currentIndex()
    document.settle()
    headers = FIELDS[max(0, cursor.column()) :]
    rows = range(cursor.row(), table.rows.rowCount()) if document.selected and cursor.isValid() else ()
    ids = [table.rows.archetype(row).id for row in rows]
    try:
        sheet = read_pasted(QApplication.clipboard().text(), headers)
        if sheet.headers == headers[: len(sheet.headers)]:
            plan = plan_import(
                document.project, sheet, [None if name == "floors" else name for name in sheet.headers], row_ids=ids
            )
            take_plan(document, plan, "Paste cells")
            bench.told.emit(
                f"Pasted: {counted(len(plan.changes), 'value')} changed, {counted(len(plan.added), 'archetype')} added."
            )
        else:
            import_sheet(table, document, sheet, "Paste cells")
    except MalformedError as error:
        tell(table, "Nothing was pasted.", str(error))

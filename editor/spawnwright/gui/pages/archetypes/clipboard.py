"""Cells to and from a spreadsheet, through the clipboard."""

import csv
import io

from PySide6.QtWidgets import QApplication

from spawnwright.gui.importing.commands import import_pasted, take_plan
from spawnwright.gui.pages.archetypes.rows import BAR, FIELDS
from spawnwright.gui.pages.archetypes.table import RosterTable
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import MalformedError, SpawnwrightError
from spawnwright.model.text import counted
from spawnwright.storage.sheets.cells.escaping import escaped
from spawnwright.storage.sheets.cells.sheet import Sheet, cell_text
from spawnwright.storage.sheets.kinds.roster import plan_import
from spawnwright.storage.sheets.reading.delimited import split_rows
from spawnwright.storage.sheets.reading.files import read_pasted
from spawnwright.storage.sheets.workbook.exporting import roster_text

_WHOLE_ROW = (FIELDS.index("id"), BAR)


def copy_rows(bench: Workbench, table: RosterTable) -> None:
    """One row gives the cell at the cursor. Several rows, or the Id or Floors column, give whole archetypes."""
    rows = table.selected_rows()
    column = max(0, table.currentIndex().column())
    if len(rows) == 1 and column not in _WHOLE_ROW:
        spec = table.binding_at(rows[0], column).spec
        shown = table.rows.written(table.rows.order[rows[0]], table.rows.fields[column])
        text = io.StringIO()
        csv.writer(text, "excel-tab", lineterminator="\n").writerow([shown if spec.numeric else escaped(shown)])
        QApplication.clipboard().setText(text.getvalue().removesuffix("\n"))
        bench.status_message.emit("Copied one cell. To copy the whole archetype, copy its id.")
    elif rows:
        ids = [table.rows.archetype(row).id for row in rows]
        QApplication.clipboard().setText(roster_text(bench.document.project, ids))
        bench.status_message.emit(f"Copied {counted(len(ids), 'archetype')}, with a header row.")


def paste_cells(bench: Workbench, table: RosterTable) -> None:
    """Bare cells go straight in, from the top of the selection. Cells under a header row get the import dialog."""
    bench.document.finish_editing()
    text = QApplication.clipboard().text()
    column = max(0, table.currentIndex().column())
    headers = table.fields_from(column)
    try:
        cell = _only_cell(text)
        if cell is not None and table.selected_rows() and column != BAR:
            _paste_cell(bench, table, column, cell)
            return
        sheet = read_pasted(text, headers)
        if sheet.headers == headers[: len(sheet.headers)]:
            _paste_block(bench, table, sheet)
        else:
            import_pasted(table, bench, text)
    except SpawnwrightError as error:
        tell(table, "Nothing was pasted.", str(error))


def _only_cell(text: str) -> str | None:
    line = text.rstrip("\r\n")
    if not text or "\t" in line or "\n" in line or "\r" in line:
        return None
    return "".join(cell_text(cell) for _, cells in split_rows(line, "\t") for cell in cells)


def _paste_cell(bench: Workbench, table: RosterTable, column: int, text: str) -> None:
    """As if it were typed, so it goes to every selected row."""
    binding = table.binding_at(table.selected_rows()[0], column)
    value = binding.spec.parse(text.casefold() if binding.spec.choices else text)
    pasted = binding.set(bench.document.project, value)
    bench.document.edit("Paste cell", lambda _: pasted)
    bench.status_message.emit(f"Pasted into {binding.spec.title.lower()} of {binding.subject()}.")


def _paste_block(bench: Workbench, table: RosterTable, sheet: Sheet) -> None:
    rows = table.selected_rows()
    if len(rows) == 1:
        rows = list(range(rows[0], table.rows.rowCount()))
    elif rows and len(sheet.rows) > len(rows) and "id" not in sheet.headers:
        raise MalformedError(
            f"The clipboard holds {counted(len(sheet.rows), 'row')}, and the selection {len(rows):,}. "
            "Select the same number of rows, or only the first row."
        )
    mapping = [None if name == "floors" else name for name in sheet.headers]
    ids = [table.rows.archetype(row).id for row in rows]
    plan = plan_import(bench.document.project, sheet, mapping, row_ids=ids)
    take_plan(bench.document, plan, "Paste cells")
    bench.status_message.emit(
        f"Pasted: {counted(len(plan.changes), 'value')} changed, {counted(len(plan.added), 'archetype')} added."
    )

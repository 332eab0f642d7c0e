"""The project as a workbook, and the roster as a spreadsheet or as cells for the clipboard."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from spawnwright.model import limits
from spawnwright.model.errors import FileError
from spawnwright.model.project import Project
from spawnwright.model.separators import is_ambiguous
from spawnwright.model.text import number_text
from spawnwright.storage.kinds import Kind
from spawnwright.storage.replacing import write_over
from spawnwright.storage.sheets.cells.escaping import Verbatim, escaped
from spawnwright.storage.sheets.cells.fields import is_blank
from spawnwright.storage.sheets.cells.sheet import column_letters
from spawnwright.storage.sheets.kinds.roster import roster_rows
from spawnwright.storage.sheets.workbook.whole import ROSTER_SHEET, part_sheets

ROSTER_SUFFIXES = (".csv", ".xlsx")
_LONGEST_CELL = 32_767
_NARROWEST_COLUMN = 10
_WIDEST_COLUMN = 60
_Grid = list[list[str | float]]


def write_spreadsheet(project: Project, path: Path, *, force: bool = False) -> Path | None:
    """A .xlsx holds a sheet for each part of the project, and a .csv the roster. Writes as `write_over` does."""
    return _write(project, path, part_sheets(project) if path.suffix.lower() == ".xlsx" else {}, force=force)


def write_roster(project: Project, path: Path, *, force: bool = False) -> Path | None:
    """Write every archetype to a .csv or .xlsx file, as `write_over` does."""
    return _write(project, path, {}, force=force)


def _write(project: Project, path: Path, further_sheets: dict[str, _Grid], *, force: bool) -> Path | None:
    if path.suffix.lower() not in ROSTER_SUFFIXES:
        raise FileError(f"Cannot write {path}: a roster's name ends in .csv or .xlsx.")
    grid = roster_rows(project, project.archetypes)
    if len(grid[0]) > limits.TABLE_COLUMNS:
        raise FileError(f"Cannot write {path}: its stats take it past the limit of {limits.TABLE_COLUMNS} columns.")
    if path.suffix.lower() == ".csv":
        # Without a byte-order mark, Excel reads a .csv in the local code page.
        data = _text(grid, ",").encode("utf-8-sig")
    else:
        data = _xlsx({ROSTER_SHEET: grid} | further_sheets, path)
    return write_over(path, Kind.SPREADSHEET, data, force=force)


def roster_text(project: Project, ids: Sequence[str]) -> str:
    """These archetypes as tab-separated cells under a header row."""
    roster = {archetype.id: archetype for archetype in project.archetypes}
    return _text(roster_rows(project, [roster[archetype_id] for archetype_id in ids]), "\t")


def _text(grid: _Grid, separator: str) -> str:
    def spelled(cell: str | float) -> str:
        if isinstance(cell, str):
            return cell and escaped(cell)
        text = number_text(cell)
        # Between tabs, nothing says that 1.125 is not a thousand and more.
        return f"{text}0" if separator == "\t" and is_ambiguous(text) else text

    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator="\n").writerows(map(spelled, row) for row in grid)
    return output.getvalue()


class _ExactNumber(float):
    """XlsxWriter formats a number to 16 digits, and some need 17 to come back the same."""

    def __format__(self, _: str) -> str:
        return repr(float(self)).removesuffix(".0")


def _xlsx(grids: dict[str, _Grid], path: Path) -> bytes:
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        # Keeps it text even after someone edits the cell.
        quoted = workbook.add_format({"quote_prefix": True})
        for title, grid in grids.items():
            sheet = workbook.add_worksheet(title)
            sheet.freeze_panes(1, 1)
            for column, cells in enumerate(zip(*grid, strict=True)):
                longest = max(len(str(cell)) for cell in cells)
                sheet.set_column(column, column, min(max(_NARROWEST_COLUMN, longest + 2), _WIDEST_COLUMN))
                for row, cell in enumerate(cells):
                    if not isinstance(cell, str):
                        sheet.write_number(row, column, _ExactNumber(cell))
                    elif not is_blank(cell):
                        text = _cell_text(cell, path, title, row, column)
                        # Unlike write, write_string never makes a formula or a link.
                        sheet.write_string(
                            row, column, text, bold if row == 0 else None if text[0].isalpha() else quoted
                        )
    return output.getvalue()


def _cell_text(cell: str, path: Path, title: str, row: int, column: int) -> str:
    text = escaped(cell, typed=True)
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup
        text = escaped(Verbatim(cell))
    if len(text) > _LONGEST_CELL:
        raise FileError(
            f"Cannot write {path}: row {row + 1}, column {column_letters(column)} of {title} is longer "
            f"than the {_LONGEST_CELL:,} characters that a workbook's cell holds. Write a .csv instead."
        )
    return text

"""The project as a workbook, and the roster as a spreadsheet or as cells for the clipboard."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import FileError
from spawnwright.model.project import Project
from spawnwright.model.separators import is_ambiguous
from spawnwright.model.text import number_text
from spawnwright.storage.kinds import Kind
from spawnwright.storage.replacing import write_over
from spawnwright.storage.sheets.columns import FIELDS
from spawnwright.storage.sheets.escaping import Verbatim, escaped
from spawnwright.storage.sheets.parts.cells import is_blank
from spawnwright.storage.sheets.parts.whole import ROSTER_SHEET, part_sheets
from spawnwright.storage.sheets.reading.layout import is_footer
from spawnwright.storage.sheets.reading.sheet import column_letters
from spawnwright.storage.sheets.values import ABSENT, FLOORS, OTHER_KEYS, STATS, value_of, write_value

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
    grid = _grid(project, project.archetypes)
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
    return _text(_grid(project, [roster[archetype_id] for archetype_id in ids]), "\t")


def _grid(project: Project, archetypes: Sequence[Archetype]) -> _Grid:
    stats = dict.fromkeys([*project.default_stats, *(stat for archetype in archetypes for stat in archetype.stats)])
    fields = [field for field in FIELDS if not field.startswith(STATS) and field != FLOORS]
    fields[(at := fields.index("colour") + 1) : at] = [STATS + stat for stat in stats]
    if all(value_of(archetype, OTHER_KEYS) is ABSENT for archetype in archetypes):
        fields.remove(OTHER_KEYS)
    rows = [[write_value(field, value_of(archetype, field)) for field in fields] for archetype in archetypes]
    if rows and is_footer(rows[-1][0]):
        rows[-1][0] = Verbatim(rows[-1][0])
    return [[*fields], *rows]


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


def _xlsx(grids: dict[str, _Grid], path: Path) -> bytes:
    from openpyxl import Workbook

    from spawnwright.storage.sheets.workbook_bytes import workbook_bytes

    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, grid in grids.items():
        sheet = workbook.create_sheet(title)
        _fill(sheet, grid, path)
        _lay_out(sheet, grid)
    return workbook_bytes(workbook)


def _fill(sheet: Any, grid: _Grid, path: Path) -> None:
    for number, row in enumerate(grid, 1):
        for column, value in enumerate(row):
            if is_blank(value):
                continue
            text = escaped(value, typed=True) if isinstance(value, str) else number_text(value)
            if len(text) > _LONGEST_CELL:
                raise FileError(
                    f"Cannot write {path}: row {number}, column {column_letters(column)} of {sheet.title} is longer "
                    f"than the {_LONGEST_CELL:,} characters that a workbook's cell holds. Write a .csv instead."
                )
            cell = sheet.cell(number, column + 1, text)
            # Left to itself, openpyxl makes a formula of =1+1 and rounds numbers to 16 digits.
            cell.data_type = "s" if isinstance(value, str) else "n"
            if isinstance(value, str) and not text[0].isalpha():
                cell.quotePrefix = True


def _lay_out(sheet: Any, grid: _Grid) -> None:
    from openpyxl.styles import Font

    sheet.freeze_panes = "B2"
    for column, header in enumerate(sheet[1]):
        header.font = Font(bold=True)
        longest = max(len(str(row[column])) for row in grid)
        sheet.column_dimensions[header.column_letter].width = min(max(_NARROWEST_COLUMN, longest + 2), _WIDEST_COLUMN)

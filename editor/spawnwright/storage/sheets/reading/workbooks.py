"""Tables in .xlsx and .ods files."""

import io
import math
from zipfile import ZipFile

from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.cells.escaping import cleaned
from spawnwright.storage.sheets.cells.notations import DATE_CAUSE, is_numeric
from spawnwright.storage.sheets.cells.sheet import Book, Cell, RawSheet, Row, Unreadable
from spawnwright.storage.sheets.reading.layout import filled, recognised
from spawnwright.storage.sheets.reading.workbook_survey import survey_workbook


def read_workbook(data: bytes) -> Book:
    try:
        sheets = _sheets(data)
    except (MalformedError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # damage shows as a dozen kinds of error, and a panic in the loader is no Exception
        raise MalformedError("it is damaged, or is not an .xlsx or .ods workbook") from None
    return Book(tuple(sheet for sheet in sheets if any(filled(cells) for _, cells in sheet.rows)))


def _is_prose(grid: list[Row]) -> bool:
    """Whether it is a cover or a read-me: lines of text, none of them a header."""
    return all(filled(cells) <= 1 and not recognised(cells) and not any(map(is_numeric, cells)) for _, cells in grid)


def _sheets(data: bytes) -> list[RawSheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with ZipFile(io.BytesIO(data)) as archive:
        surveys = survey_workbook(archive)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        survey = surveys[about.name]
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        lines = [list(map(_cell, line)) for line in sheet.to_python(skip_empty_area=False)]
        lines += [[] for _ in range(survey.height - len(lines))]
        for line in lines:
            line.extend([""] * (survey.width - len(line)))
        for (row, column), lost in survey.lost.items():
            if lines[row - 1][column - 1] == "":
                lines[row - 1][column - 1] = lost
        for (row, column), last_row in survey.merged_down.items():
            # A cell merged downwards shows its value beside each of those rows.
            for line in lines[row:last_row] if column <= survey.width else ():
                if filled(line):
                    line[column - 1] = lines[row - 1][column - 1]
        rows = [Row(number, cells) for number, cells in enumerate(lines, 1)]
        hidden_rows = [number for number in _within(survey.hidden_rows, len(lines)) if filled(lines[number - 1])]
        hidden_columns = [number - 1 for number in _within(survey.hidden_columns, survey.width)]
        sheets.append(
            RawSheet(
                rows,
                about.name,
                is_table=not _is_prose(rows),
                is_hidden=about.visible != SheetVisibleEnum.Visible,
                hidden_rows=tuple(hidden_rows),
                hidden_columns=tuple(column for column in hidden_columns if any(line[column] != "" for line in lines)),
            )
        )
    return sheets


def _within(spans: list[tuple[int, int]], most: int) -> list[int]:
    return sorted({number for first, last in spans for number in range(max(1, first), min(last, most) + 1)})


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return cleaned(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return float(value) if math.isfinite(value) else str(value)
    return Unreadable(str(value), DATE_CAUSE)

"""Finding the table among a grid's rows: its header, and what is only a title or a footer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.cells.escaping import is_comment
from spawnwright.storage.sheets.cells.fields import is_blank
from spawnwright.storage.sheets.cells.headers import known_field
from spawnwright.storage.sheets.cells.notations import is_numeric
from spawnwright.storage.sheets.cells.sheet import Cell, RawSheet, Row, Sheet, SkippedRow, cell_text, column_letters
from spawnwright.storage.sheets.plan import ColumnUse
from spawnwright.storage.sheets.reading.comment_rows import (
    comments,
    further_headers,
    is_footer,
    is_quantity,
    why_left_out,
    words_over_numbers,
)

HEADER_WITHIN = 30
ABOVE_THE_HEADER = "is above the header"

FieldOf = Callable[[str], str | None]
"""The field that a header suggests, in one kind of table."""
IsHeader = Callable[[list[str]], bool]
"""Whether a kind of table knows this row for its header."""


def require_within_limits(rows: int, columns: int) -> None:
    for count, most, what in (
        (rows, limits.TABLE_ROWS, "rows"),
        (columns, limits.TABLE_COLUMNS, "columns"),
        (rows * columns, limits.TABLE_CELLS, "cells"),
    ):
        if count > most:
            raise MalformedError(f"the table reaches past the limit of {most:,} {what}")


def filled(cells: Sequence[Cell]) -> int:
    return len(cells) - cells.count("")


def recognised(cells: Sequence[Cell], field_of: FieldOf = known_field) -> int:
    """How many fields a row would name if it were the header."""
    return len({field_of(cell) for cell in cells if isinstance(cell, str) and 0 < len(cell) < 100} - {None})


def header_index(rows: Sequence[Row], field_of: FieldOf = known_field, is_header: IsHeader | None = None) -> int:
    """Which of these rows, none of them blank, is the header: the first that `is_header`, or else the likeliest."""
    top = [cells for _, cells in rows[:HEADER_WITHIN]]
    scores = [0 if 2 * sum(map(is_numeric, cells)) >= filled(cells) else recognised(cells, field_of) for cells in top]
    narrowest = 2
    for index, cells in enumerate(top if is_header else ()):
        if is_header and filled(cells) >= narrowest and is_header(header_texts(cells)):
            return index
        # A row under a roster's header is data, though a tag in it may be `night`.
        if scores[index] > 1 and not why_left_out(cells):
            break
        if scores[index]:
            narrowest = max(narrowest, filled(cells) + 1)
    if max(scores) >= min(2, max(map(filled, top))):
        return scores.index(max(scores))
    plain = {index: cells for index, cells in enumerate(top) if not is_comment(cells[0])} or dict(enumerate(top))
    widest = max(map(filled, plain.values()))
    first = next(index for index, cells in plain.items() if 2 * filled(cells) > widest or scores[index])
    if _is_data(top[first], rows[first + 1 :], field_of):  # its header may be commented out
        return next((index for index in range(first) if scores[index] and filled(top[index]) >= widest), first)
    return first


def top_of(raw: RawSheet, is_header: IsHeader | None = None) -> Sheet:
    """The header and the first rows, which are enough to tell a table's kind."""
    rows = islice((row for row in raw.rows if filled(row.cells)), 2 * HEADER_WITHIN)
    top = [Row(number, cells[: limits.TABLE_COLUMNS]) for number, cells in rows]
    width = max((len(cells) for _, cells in top), default=0)
    even = [Row(number, cells + [""] * (width - len(cells))) for number, cells in top]
    return sheet_of(replace(raw, rows=even), is_header=is_header) if top else Sheet([], [])


def fitted(rows: Sequence[Row], width: int) -> list[Row]:
    """The rows, each with exactly `width` cells."""
    require_within_limits(len(rows), width)
    for number, cells in rows:
        if filled(cells[width:]):
            column = next(column for column in range(width, len(cells)) if cells[column] != "")
            raise MalformedError(
                f"row {number}, column {column_letters(column)}: '{cell_text(cells[column])[:40]}' is past the last "
                "column; a cell that holds the separator needs double quotes around it"
            )
    return [Row(number, cells[:width] + [""] * (width - len(cells))) for number, cells in rows]


def header_texts(cells: Sequence[Cell]) -> list[str]:
    return [str(cell_text(cell)).replace("\n", " ") for cell in cells]


def sheet_of(raw: RawSheet, field_of: FieldOf = known_field, is_header: IsHeader | None = None) -> Sheet:
    """Every kind of table but the roster gives `is_header`."""
    if raw.typed and not raw.rows:
        raise MalformedError('It holds no list of records, such as [{"id": "rat", "hp": 3}].')
    if raw.typed:
        return Sheet(header_texts(raw.rows[0].cells), raw.rows[1:], typed=True)
    rows = [row for row in raw.rows if filled(row.cells) or not all(map(is_blank, row.cells))]
    if not rows:
        raise MalformedError("The sheet is empty.")
    start = 0 if raw.has_header else header_index(rows, field_of, is_header)
    header = rows[start].cells
    is_known = raw.has_header or bool(is_header and is_header(header_texts(header)))
    if not is_known and _is_data(header, rows[start + 1 :], field_of):
        body = rows
        skipped = _titles(rows[: start + 1]) + comments(body)
        headers = [""] * max((len(cells) for _, cells in _without(body, skipped)), default=1)
    else:
        body = rows[start + 1 :]
        skipped = [SkippedRow(number, ABOVE_THE_HEADER) for number, _ in rows[:start]]
        is_merged = start and not is_known
        headers = header_texts(_with_merged(header, rows[start - 1].cells, field_of) if is_merged else header)
        if is_header:
            skipped += [SkippedRow(number, cause) for number, cells in body if (cause := why_left_out(cells))]
        else:  # an archetype may be called Total Eclipse, and its row may start with a colour
            skipped += comments(body)
            for column in range(1, len(headers)):
                skipped += comments(body, column) if field_of(headers[column]) == "id" else []
        if is_known or recognised(header, field_of) > 1:  # tables that were joined end to end repeat their header
            skipped += [SkippedRow(number, "repeats the header") for number, cells in body if cells == header]
        skipped += [] if raw.has_header else further_headers(_without(body, skipped))
    body = _without(body, skipped)
    if len(body) > 1 and is_footer(next((cell for cell in body[-1].cells if cell != ""), "")):
        skipped.append(SkippedRow(body.pop().number, "is a footer"))
    by_number = {row.number: row for row in skipped}
    in_order = tuple(by_number[number] for number in sorted(by_number))
    return Sheet(headers, fitted(body, len(headers)), in_order, raw.comma_separated)


def _without(rows: Sequence[Row], skipped: Sequence[SkippedRow]) -> list[Row]:
    numbers = {row.number for row in skipped}
    return [row for row in rows if row.number not in numbers]


def _titles(rows: Sequence[Row]) -> list[SkippedRow]:
    """Of the rows down to a table's first full one, the lone cells that stand apart from it."""
    *above, (first, full) = rows
    return [
        SkippedRow(number, "is above the table")
        for index, (number, cells) in enumerate(above)
        if filled(cells) == 1 and (len(cells) < len(full) or first - number > len(above) - index)
    ]


def _is_data(cells: Sequence[Cell], below: Sequence[Row], field_of: FieldOf) -> bool:
    """Whether the likeliest header shows no sign of being one."""
    if is_comment(cells[0]) or any(words_over_numbers(cells, below)) or recognised(cells[:1], field_of):
        return False
    # One known word among numbers is a tag such as "flying".
    return recognised(cells, field_of) <= int(any(map(is_quantity, cells)))


def _with_merged(header: Sequence[Cell], above: Sequence[Cell], field_of: FieldOf) -> list[Cell]:
    """A header of two rows leaves a gap under each cell that spans both."""
    merged = list(header)
    for column, cell in enumerate(above[: len(header)]):
        if merged[column] == "" and filled(above) > 1 and recognised([cell], field_of):
            merged[column] = cell
    return merged


def column_uses(sheet: Sheet, mapping: Sequence[str | tuple[str, ...] | None]) -> list[ColumnUse]:
    """The account of a sheet's columns, given the field or fields of each."""
    uses = []
    for column, header in enumerate(sheet.headers):
        fields = mapping[column] or ()
        if isinstance(fields, str):
            fields = (fields,)
        uses.append(ColumnUse(column_letters(column), header, fields, tuple(sheet.sample(column))))
    return uses

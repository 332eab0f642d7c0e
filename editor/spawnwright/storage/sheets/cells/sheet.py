"""A table as it was read, before its columns have a meaning."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from spawnwright.model.text import number_text, spans_text
from spawnwright.storage.sheets.cells.tree import Node


@dataclass(frozen=True)
class Unreadable:
    """A cell whose value is lost. It stops an import only if its column is used."""

    text: str
    cause: str


Cell = str | float | Unreadable
"""Text is already trimmed, so a blank cell is the empty string."""


class Row(NamedTuple):
    number: int
    """As the spreadsheet shows it."""
    cells: list[Cell]


@dataclass(frozen=True)
class RawSheet:
    """Every row of one sheet, blank ones too. Rows may differ in length."""

    rows: list[Row]
    name: str = ""
    comma_separated: bool = False
    has_header: bool = False
    """The first row is known to be the only header."""
    typed: bool = False
    """It comes from JSON, where every other row is data."""
    outline: Callable[[], Node] | None = field(default=None, compare=False)
    """Of the JSON that it comes from. Where that is no list of records, there are no rows."""
    is_table: bool = True
    """False for a workbook's cover or read-me."""
    is_hidden: bool = False
    hidden_rows: tuple[int, ...] = ()
    hidden_columns: tuple[int, ...] = ()
    """Of those that hold something. Rows count from 1 and columns from 0, as elsewhere."""

    @property
    def hidden_notes(self) -> list[str]:
        """A filter hides rows too, so what is hidden is still data."""
        notes = ["This sheet is hidden in the workbook."] if self.is_hidden else []
        if self.hidden_rows:
            rows = spans_text(self.hidden_rows)
            notes.append(f"Hidden rows are read like the others: {rows}. To leave one out, start it with #.")
        if self.hidden_columns:
            notes.append(
                f"Hidden columns are read like the others: {', '.join(map(column_letters, self.hidden_columns))}."
            )
        return notes


@dataclass(frozen=True)
class Book:
    """What a file holds. A text file is one sheet with no name."""

    sheets: tuple[RawSheet, ...]
    notes: tuple[str, ...] = ()
    name: str = ""
    """The file's, without its ending."""
    document: Any = None
    """A JSON file's content."""

    @property
    def tables(self) -> list[RawSheet]:
        shown = [sheet for sheet in self.sheets if not sheet.is_hidden]
        return [sheet for sheet in shown if sheet.is_table] or list(self.sheets)


@dataclass(frozen=True)
class SkippedRow:
    number: int
    cause: str
    """Such as "is a comment"."""

    @property
    def note(self) -> str:
        return f"Row {self.number} {self.cause} and was left out."


@dataclass(frozen=True)
class Sheet:
    """A raw sheet's header and its rows of data."""

    headers: list[str]
    rows: list[Row]
    """Each has one cell for each header."""
    skipped: tuple[SkippedRow, ...] = ()
    comma_separated: bool = False
    typed: bool = False
    """It comes from JSON, where text that looks like a number is still text."""

    def sample(self, column: int) -> list[str]:
        """The first few cells of a column that are not blank."""
        return list(islice(filter(None, (cell_text(cells[column]) for _, cells in self.rows)), 4))

    def column_title(self, column: int) -> str:
        header = self.headers[column]
        return f"column {column_letters(column)}" + (f" ({header[:40]})" if header else "")

    def row_title(self, row: int) -> str:
        return f"Row {row}"

    def place(self, row: int, column: int) -> str:
        return f"{self.row_title(row)}, {self.column_title(column)}"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return cell.text if isinstance(cell, Unreadable) else number_text(cell)


def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)

"""A table as it was read, before its columns have a meaning."""

from dataclasses import dataclass
from itertools import islice

from spawnwright.model.text import number_text


@dataclass(frozen=True)
class Unreadable:
    """A cell whose value is lost. It stops an import only if its column is used."""

    text: str
    cause: str


Cell = str | float | Unreadable
"""Text is already trimmed, so a blank cell is the empty string."""

Row = tuple[int, list[Cell]]
"""A row's number, as the spreadsheet shows it, and its cells."""


@dataclass(frozen=True)
class Sheet:
    headers: list[str]
    rows: list[Row]
    """Each has one cell for each header."""
    notes: tuple[str, ...] = ()
    comma_separated: bool = False

    def sample(self, column: int) -> list[str]:
        """The first few cells of a column that are not blank."""
        return list(islice(filter(None, (cell_text(cells[column]) for _, cells in self.rows)), 4))

    def column_title(self, column: int) -> str:
        header = self.headers[column]
        return f"column {column_letters(column)}" + (f" ({header[:40]})" if header else "")

    def place(self, row: int, column: int) -> str:
        return f"Row {row}, {self.column_title(column)}"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return cell.text if isinstance(cell, Unreadable) else number_text(cell)


def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)

"""Reading a table from a file or from the clipboard."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from spawnwright.model import limits
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.storage.files import read_file
from spawnwright.storage.sheets.cells.headers import named_field
from spawnwright.storage.sheets.cells.notations import is_numeric
from spawnwright.storage.sheets.cells.sheet import Book, Cell, RawSheet, Sheet, cell_text
from spawnwright.storage.sheets.reading.decoding import NotUnicodeError, decoded
from spawnwright.storage.sheets.reading.delimited import read_delimited, split_rows
from spawnwright.storage.sheets.reading.json_lists import read_json_list
from spawnwright.storage.sheets.reading.layout import filled, fitted, header_texts, recognised
from spawnwright.storage.sheets.reading.workbooks import read_workbook

__all__ = ["Sheet", "pasted_book", "read_book", "read_pasted"]

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_book(path: Path, encoding: str | None = None) -> Book:
    """Read a .csv, .tsv, .txt, .xlsx, .ods or .json table. Raises `FileError`, naming the cause.

    Where an encoding must be chosen, that error comes from a `NotUnicodeError`.
    """
    data = read_file(path)
    try:
        if data.startswith(_OLD_OFFICE):
            raise MalformedError("it is an old .xls workbook or has a password; save it as a plain .xlsx or .csv")
        if data.startswith(_ZIP):
            book = read_workbook(data)
        elif path.suffix.lower() == ".json":
            book = read_json_list(decoded(data, encoding).encode("utf-8", "surrogatepass"))
        else:
            book = read_delimited(data, encoding)
        if not book.document and not any(filled(cells) for sheet in book.sheets for _, cells in sheet.rows):
            raise MalformedError("it is empty")
    except NotUnicodeError as error:
        raise FileError(f"Cannot read {path}: {error}") from error
    except MalformedError as error:
        raise FileError(f"Cannot read {path}: {error}.") from None
    return replace(book, name=path.stem)


def pasted_book(text: str) -> Book:
    """Cells from the clipboard, read as a file would be. Raises `MalformedError`."""
    return Book((RawSheet(split_rows(text, "\t")),))


def read_pasted(text: str, headers: Sequence[str]) -> Sheet:
    """Read tab-separated cells. `headers` name the columns unless the first row does. Raises `MalformedError`."""
    try:
        if len(text) > limits.FILE_BYTES:
            raise MalformedError(f"the text is larger than the limit of {limits.FILE_BYTES // 10**6} MB")
        # Blank rows stay, so that each cell lands on the row that it was pasted over.
        rows = split_rows(text, "\t")
        while rows and not filled(rows[-1].cells):
            rows.pop()
        if not rows:
            raise MalformedError("there are no cells")
        if _is_header(rows[0].cells, alone=len(rows) == 1):
            return Sheet(header_texts(rows[0].cells), fitted(rows[1:], len(rows[0].cells)))
        width = min(len(headers), max(len(cells) for _, cells in rows))
        return Sheet(list(headers[:width]), fitted(rows, width))
    except MalformedError as error:
        raise MalformedError(f"Cannot paste: {error}.") from None


def _is_header(cells: list[Cell], *, alone: bool) -> bool:
    if any(map(is_numeric, cells)):
        return False
    # A synonym alone proves nothing: "Monster" and "flying" are as likely to be a name and a tag.
    named = sum(bool(named_field(cell_text(cell))) for cell in cells)
    return named >= 2 or (named == 1 and not alone and 2 * recognised(cells) >= filled(cells))

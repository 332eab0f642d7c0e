"""Tables kept as text, with whatever separator a spreadsheet chose."""

import contextlib
import csv
import io
import re
from itertools import islice

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.cells.escaping import cleaned
from spawnwright.storage.sheets.cells.sheet import Book, Cell, RawSheet, Row
from spawnwright.storage.sheets.reading.decoding import ADVICE, decoded
from spawnwright.storage.sheets.reading.layout import (
    HEADER_WITHIN,
    filled,
    header_index,
    recognised,
    require_within_limits,
)

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|:])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_SNIFFED = 100_000


def read_delimited(data: bytes, encoding: str | None = None) -> Book:
    text = decoded(data, encoding)
    text = _checked(text.lstrip("\ufeff").rstrip("\x1a\0"))
    if stated := _SEPARATOR_LINE.match(text):
        # Spreadsheets hide this line, so it is no part of the row numbers.
        separator = stated[1]
        text = text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text[:_SNIFFED], separator))
    return Book((RawSheet(split_rows(text, separator), comma_separated=separator == ","),))


def _checked(text: str) -> str:
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise MalformedError(f"line {line} holds a NUL character, so it is not plain text; {ADVICE}")
    if marker := re.search(r"^<{7} ", text, re.MULTILINE):
        line = text.count("\n", 0, marker.start()) + 1
        if re.search(r"^>{7} ", text, re.MULTILINE):
            raise MalformedError(f"line {line} is a merge-conflict marker; resolve the conflict first")
    return text


def _fit(text: str, separator: str) -> tuple[int, int, int]:
    """How much like a table the text is when split this way: fields named, rows that line up, and width."""
    rows: list[Row] = []
    with contextlib.suppress(csv.Error):
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        for line in islice((line for line in reader if "".join(line).strip(_SEPARATORS + " ")), HEADER_WITHIN):
            cells: list[Cell] = [cleaned(cell) for cell in line[: limits.TABLE_COLUMNS + 1]]
            rows += [Row(0, cells)] if filled(cells) else []
    if not rows:
        return 0, 0, 0
    header = rows[header_index(rows)].cells
    if len(header) == 1:
        return min(1, recognised(header)), 0, 1
    return recognised(header), sum(len(cells) == len(header) for _, cells in rows), len(header)


def split_rows(text: str, separator: str) -> list[Row]:
    """Every row, blank ones too."""
    csv.field_size_limit(limits.FILE_BYTES)
    with contextlib.suppress(csv.Error):
        return _rows(text, separator)
    try:
        return _rows(re.sub(rf'"[ \xa0]+(?=[{re.escape(separator)}\r\n]|$)', '"', text), separator)
    except csv.Error as error:
        if separator != "\t":
            raise MalformedError(str(error)) from None
    return _rows(text, separator, quotes=False)  # between tabs, many programs leave quotes as they are


def _rows(text: str, separator: str, *, quotes: bool = True) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[Row] = []
    try:
        for number, line in enumerate(reader, 1):
            if len(line) > limits.TABLE_COLUMNS and not any(line[limits.TABLE_COLUMNS :]):
                del line[limits.TABLE_COLUMNS :]
            require_within_limits(number, len(line))
            rows.append(Row(number, [cleaned(cell) for cell in line]))
    except csv.Error:
        raise csv.Error(f"row {len(rows) + 1} has a double quote that is not closed where its cell ends") from None
    return rows

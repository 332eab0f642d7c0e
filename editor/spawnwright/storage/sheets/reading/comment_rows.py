"""Rows that stand among a table's data without being data: comments, types, descriptions and totals."""

import re
from collections.abc import Sequence

from spawnwright.storage.sheets.cells.escaping import is_comment
from spawnwright.storage.sheets.cells.fields import is_blank
from spawnwright.storage.sheets.cells.headers import in_english, known_field
from spawnwright.storage.sheets.cells.notations import (
    is_dice,
    is_formula,
    is_numeric,
    is_percentage,
    is_placeholder,
    is_spans,
    is_unlimited,
)
from spawnwright.storage.sheets.cells.sheet import Cell, Row, SkippedRow

_TYPE = re.compile(
    r"(?:str|string|text|char|u?int(?:eger|\d\d?)?|long|short|byte|float(?:\d\d)?|double|number|decimal|bool(?:ean)?"
    r"|enum|list|array|[iuf](?:8|16|32|64))(?:\[\]|\?|[<(:].*)?",
    re.IGNORECASE,
)
_CODE = re.compile(r"#(?:\d+|[0-9a-fA-F]{3,8})")
_FOOTER = re.compile(r"(grand )?totals?:?|sum:?|```", re.IGNORECASE)
_SUM = re.compile(r"(sub|grand )?totals?\b.*|sum", re.IGNORECASE)
_MOST_HEADER_ROWS = 4
_SAMPLED = 50


def is_quantity(cell: Cell) -> bool:
    return is_numeric(cell) or is_dice(cell) or is_percentage(cell)


def is_footer(cell: Cell) -> bool:
    return type(cell) is str and _FOOTER.fullmatch(cell) is not None


def is_sum(cell: Cell) -> bool:
    return is_footer(cell) or (type(cell) is str and _SUM.fullmatch(in_english(cell)) is not None)


def why_left_out(cells: Sequence[Cell]) -> str | None:
    written = [cell for cell in cells if not is_blank(cell)]
    if type(written[0]) is str and re.match(r"#(?!\d+$|[A-Z/0]+[!?]$|N/A$)|//", written[0]):
        return "is a comment"
    if is_sum(written[0]):
        return "is a total"
    return None


def words_over_numbers(cells: Sequence[Cell], below: Sequence[Row]) -> list[bool]:
    """For each of a row's cells that stands over a column of numbers, whether it holds words."""
    found = []
    for column, cell in enumerate(cells):
        under = [row[column] for _, row in below[:_SAMPLED] if column < len(row) and not is_placeholder(row[column])]
        if under and 2 * sum(map(is_quantity, under)) >= len(under) and not is_placeholder(cell):
            found.append(_is_words(cell))
    return found


def _is_words(cell: Cell) -> bool:
    if type(cell) is not str or is_quantity(cell):
        return False
    return not (is_formula(cell) or is_spans(cell) or is_unlimited(cell))


def comments(rows: Sequence[Row], column: int = 0) -> list[SkippedRow]:
    """The rows that are marked as comments in this column."""
    marked = {number: str(cells[column]) for number, cells in rows if any(map(is_comment, cells[column : column + 1]))}
    codes = {number for number, text in marked.items() if _CODE.fullmatch(text)}
    if 2 * len(codes) > len(rows) - len(marked) + len(codes):  # a column of colours, or of numbers such as #001
        return [SkippedRow(number, "is a comment") for number in marked if number not in codes]
    return [SkippedRow(number, "is a comment") for number in marked]


def further_headers(rows: Sequence[Row]) -> list[SkippedRow]:
    """The rows of types or descriptions at the top of a table's body."""
    found: list[SkippedRow] = []
    for index, (number, cells) in enumerate(rows[:_MOST_HEADER_ROWS]):
        below = [row for row in rows[index + 1 : index + _SAMPLED] if any(map(is_quantity, row.cells))]
        words = words_over_numbers(cells, below)
        beside_types = bool(found) or any(_is_types(other) for _, other in rows[index + 1 : index + 2])
        # A word or two among numbers may be a slip, which should be reported.
        is_no_slip = beside_types or cells[0] == "" or (len(words) >= 2 and _is_prose(cells))
        if _is_rule(cells):
            found.append(SkippedRow(number, "is a line under the header"))
        elif _is_types(cells):
            found.append(SkippedRow(number, "names the columns' types"))
        elif words and all(words) and is_no_slip and not any(map(is_quantity, cells)):
            found.append(SkippedRow(number, "describes the columns"))
        else:
            break
    return found


def _is_prose(cells: Sequence[Cell]) -> bool:
    """Whether at least half of the cells are phrases, headers or words of another script."""
    texts = [cell for cell in cells if isinstance(cell, str) and cell]
    phrases = {text for text in texts if " " in text or not text.isascii() or known_field(text)}
    return 2 * len(phrases) >= len(texts)


def _is_rule(cells: Sequence[Cell]) -> bool:
    if cells[0] == "" and all(map(is_placeholder, cells)):
        return True
    return all(type(cell) is str and re.fullmatch(r"(:?[-=]{2,}:?)?", cell) for cell in cells)


def _is_types(cells: Sequence[Cell]) -> bool:
    used = [cell for cell in cells if cell != ""]
    types = sum(type(cell) is str and _TYPE.fullmatch(cell) is not None for cell in used)
    return types >= 2 and 3 * types >= 2 * len(used) and not any(map(is_quantity, used))

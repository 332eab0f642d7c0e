"""A look through a workbook's XML before it is loaded.

The loader fills in the whole rectangle around a sheet's cells, so one far cell could exhaust memory. It also gives
errors, and formulas that were never calculated, as blanks. It does not say which rows and columns are hidden, nor
which cells of an .ods are merged.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from xml.parsers import expat
from zipfile import ZipFile

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.storage.sheets.cells.sheet import Unreadable
from spawnwright.storage.sheets.reading.layout import require_within_limits

_UNPACKED_BYTES = 4 * limits.FILE_BYTES
_LONGEST_CELL = 32_767
_UNCALCULATED = Unreadable("=…", "is a formula with no saved result; open the file in a spreadsheet and save it again")
_ERROR = Unreadable("#ERROR", "stands for an error in the spreadsheet's own formula; fix it there")
_TRUE = ("1", "true")
_Attributes = dict[str, str]


@dataclass
class Survey:
    """One sheet's extent, and its lost cells by row and column, both from 1."""

    height: int = 0
    width: int = 0
    lost: dict[tuple[int, int], Unreadable] = field(default_factory=dict)
    hidden_rows: list[tuple[int, int]] = field(default_factory=list)
    hidden_columns: list[tuple[int, int]] = field(default_factory=list)
    """The first and the last of each stretch."""
    merged_down: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each merged cell, by its first row and column."""

    def reach(self, row: int, column: int) -> None:
        if row > self.height or column > self.width:
            self.height = max(row, self.height)
            self.width = max(column, self.width)
            require_within_limits(self.height, self.width)


def survey_workbook(archive: ZipFile) -> dict[str, Survey]:
    """By the sheets' names. Raises `MalformedError` past a limit."""
    if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
        raise MalformedError(f"unpacked, it is larger than the limit of {_UNPACKED_BYTES // 10**6} MB")
    surveys = _survey_ods(archive) if "content.xml" in archive.namelist() else _survey_xlsx(archive)
    if sum(survey.height * survey.width for survey in surveys.values()) > limits.TABLE_CELLS:
        raise MalformedError(f"its sheets reach past the limit of {limits.TABLE_CELLS:,} cells")
    return surveys


def _walk(archive: ZipFile, member: str, visit: Callable[[str, _Attributes], None]) -> None:
    def refuse_entities(*_: object) -> None:
        raise MalformedError("it defines XML entities, which no spreadsheet does")

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: visit(tag.rpartition(":")[2], attributes)
    parser.EntityDeclHandler = refuse_entities
    with archive.open(member) as file:
        while chunk := file.read(1 << 20):
            parser.Parse(chunk)
    parser.Parse(b"", True)


def _elements(archive: ZipFile, member: str, wanted: str) -> list[_Attributes]:
    found: list[_Attributes] = []
    _walk(archive, member, lambda tag, attributes: found.append(attributes) if tag == wanted else None)
    return found


def _survey_xlsx(archive: ZipFile) -> dict[str, Survey]:
    if "xl/sharedStrings.xml" in archive.namelist():
        with archive.open("xl/sharedStrings.xml") as file:
            if re.search(rb"uniqueCount=.\d{8}", file.read(4096)):
                raise MalformedError(f"it claims more texts than the limit of {limits.TABLE_CELLS:,} cells")
    targets = {link["Id"]: link["Target"] for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")}
    surveys = {}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        target = targets[next(value for key, value in sheet.items() if key.endswith(":id"))]
        member = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
        surveys[sheet["name"]] = _survey_xlsx_sheet(archive, member)
    return surveys


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:8])))


def _row_and_column(place: str) -> tuple[int, int]:
    letters = place.rstrip("0123456789")
    return int(place[len(letters) :]), _column_number(letters)


def _survey_xlsx_sheet(archive: ZipFile, member: str) -> Survey:
    survey = Survey()
    row = 0
    column = 0
    kind = ""

    def visit(tag: str, attributes: _Attributes) -> None:
        nonlocal row, column, kind
        if tag == "c":
            column = column + 1
            kind = attributes.get("t", "n")
            if place := attributes.get("r"):
                row, column = _row_and_column(place)
        elif tag in ("v", "is", "f"):
            survey.reach(row, column)
            if kind == "e":
                survey.lost[row, column] = _ERROR
            elif tag == "f":
                survey.lost[row, column] = _UNCALCULATED
            elif kind == "str":  # a formula's result, which may rightly be empty text
                survey.lost.pop((row, column), None)
        elif tag == "row":
            row = int(attributes.get("r", row + 1))
            column = 0
            if attributes.get("hidden") in _TRUE:
                survey.hidden_rows.append((row, row))
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            survey.hidden_columns.append((int(attributes["min"]), int(attributes["max"])))
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            survey.merged_down[_row_and_column(corners[0])] = _row_and_column(corners[-1])[0]

    _walk(archive, member, visit)
    return survey


def _survey_ods(archive: ZipFile) -> dict[str, Survey]:
    surveys: dict[str, Survey] = {}
    survey = Survey()
    row = 0
    last_row = 0
    last_column = 0
    declared_columns = 0

    def visit(tag: str, attributes: _Attributes) -> None:
        nonlocal survey, row, last_row, last_column, declared_columns
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag == "table":
            survey = surveys.setdefault(attributes.get("table:name", ""), Survey())
            last_row = 0
            declared_columns = 0
        elif tag == "table-column":
            first = declared_columns + 1
            declared_columns += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if is_hidden:
                survey.hidden_columns.append((first, declared_columns))
        elif tag == "table-row":
            row = last_row + 1
            last_column = 0
            last_row += abs(int(attributes.get("table:number-rows-repeated", 1)))
            if is_hidden:
                survey.hidden_rows.append((row, last_row))
        elif tag in ("table-cell", "covered-table-cell"):
            column = last_column + 1
            last_column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if spanned := attributes.get("table:number-rows-spanned"):
                survey.merged_down[row, column] = row + int(spanned) - 1
            valued = any(key.startswith("office:") for key in attributes)
            if valued or "table:formula" in attributes:
                survey.reach(last_row, last_column)
                if attributes.get("calcext:value-type") == "error":
                    survey.lost[row, column] = _ERROR
                elif not valued:
                    survey.lost[row, column] = _UNCALCULATED
        elif tag == "p":  # a formula whose result is empty text has only this
            if survey.lost.get((row, last_column)) is _UNCALCULATED:
                del survey.lost[row, last_column]
        elif tag == "s" and int(attributes.get("text:c", 1)) > _LONGEST_CELL:
            raise MalformedError(f"row {row} has a cell longer than the limit of {_LONGEST_CELL:,} characters")

    _walk(archive, "content.xml", visit)
    return surveys

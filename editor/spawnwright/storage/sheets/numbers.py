"""Numbers in a table, where a comma or a point may mark either decimals or thousands."""

import re
from collections.abc import Iterable

from spawnwright.model.errors import MalformedError
from spawnwright.model.separators import is_written_number, proven_mark, read_number, suggests_decimal_point
from spawnwright.storage.sheets.escaping import MONTH
from spawnwright.storage.sheets.reading.sheet import Cell

_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}})(?:[ T]\d\d?:.*)?"
    rf"|\d\d?[-. /]+{MONTH}(?:[-. /]+\d+)?|{MONTH}[-. /]+\d+",
    re.IGNORECASE,
)
DATE_CAUSE = "is a date, which a spreadsheet makes of such values as 1-5 and 1.5; format the cell as text and retype it"


def is_numeric(cell: Cell) -> bool:
    return isinstance(cell, float) or (isinstance(cell, str) and is_written_number(cell))


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


class Numbers:
    """Reads the numbers of one table, whose other cells may settle what 1,000 means."""

    def __init__(self, cells: Iterable[Cell] = (), *, comma_separated: bool = False) -> None:
        marked = {cell.rstrip("% ") for cell in cells if type(cell) is str and ("." in cell or "," in cell)}
        marks = set(filter(None, map(proven_mark, marked)))
        # Commas between cells go with decimal points.
        if comma_separated and any(map(suggests_decimal_point, marked)):
            marks.add(".")
        self._mark = marks.pop() if len(marks) == 1 else None

    def read(self, text: str) -> float:
        if not is_written_number(text) and is_date(text):
            raise MalformedError(f"'{text[:40]}' {DATE_CAUSE}")
        return read_number(text, self._mark)

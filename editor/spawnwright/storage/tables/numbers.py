"""Numbers in a table, where a comma or a point may mark either decimals or thousands."""

import re
from collections.abc import Iterable

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import is_number, parse_number
from spawnwright.storage.tables.sheet import Cell

_EITHER = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+−-]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|a[pv]r|ma[iy]|ju[nli]|aug|aoû|sep|o[ck]t|nov|d[eé][cz])[^\W\d]*\.?"
_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}})(?:[ T]\d\d?:.*)?"
    rf"|\d\d?[-. /]+{_MONTH}(?:[-. /]+\d+)?|{_MONTH}[-. /]+\d+",
    re.IGNORECASE,
)
_OTHER = {".": ",", ",": "."}
DATE_CAUSE = "is a date, which a spreadsheet makes of such values as 1-5 and 1.5; format the cell as text and retype it"


def is_numeric(cell: Cell) -> bool:
    return isinstance(cell, float) or (isinstance(cell, str) and (is_number(cell) or bool(_GROUPED.fullmatch(cell))))


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def is_ambiguous(text: str) -> bool:
    return _EITHER.fullmatch(text) is not None


def _decimal_mark(text: str) -> str | None:
    """The decimal mark that this one cell proves."""
    if is_ambiguous(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        return grouped[2] or _OTHER.get(grouped[1])
    return ("," if "," in text else ".") if is_number(text) else None


class Numbers:
    """Reads the numbers of one table, whose other cells may settle what 1,000 means."""

    def __init__(self, cells: Iterable[Cell] = (), *, comma_separated: bool = False) -> None:
        marked = {cell for cell in cells if type(cell) is str and ("." in cell or "," in cell)}
        marks = set(filter(None, map(_decimal_mark, marked)))
        # Commas between cells go with decimal points; but a last zero, as in 1.000, suggests thousands.
        if comma_separated and any(is_ambiguous(text) and "." in text and text[-1] != "0" for text in marked):
            marks.add(".")
        self._mark = marks.pop() if len(marks) == 1 else None

    def read(self, text: str) -> float:
        if either := _EITHER.fullmatch(text):
            whole = text.replace(either[1], "")
            if self._mark is None:
                decimal = f"{text}0" if text[-1] != "0" else text.rstrip("0").rstrip(".,")
                raise MalformedError(f"'{text}' could have decimals or thousands; write {decimal} or {whole}")
            return parse_number(text if either[1] == self._mark else whole)
        if grouped := _GROUPED.fullmatch(text):
            return parse_number(text.replace(grouped[1], ""))
        if not is_number(text) and is_date(text):
            raise MalformedError(f"'{text[:40]}' {DATE_CAUSE}")
        return parse_number(text)

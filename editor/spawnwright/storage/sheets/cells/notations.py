"""What designers write in a cell: numbers, floors, dice, percentages, rarities, colours, yes and no."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from spawnwright.engine.formula import FormulaError
from spawnwright.engine.roster.stat_links import check_stat_syntax
from spawnwright.model.errors import MalformedError
from spawnwright.model.separators import is_written_number, proven_mark, read_number, suggests_decimal_point
from spawnwright.model.text import UNLIMITED_WORDS
from spawnwright.storage.sheets.cells.escaping import MONTH, Verbatim
from spawnwright.storage.sheets.cells.sheet import Cell, cell_text

_DATE = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}})(?:[ T]\d\d?:.*)?"
    rf"|\d\d?[-. /]+{MONTH}(?:[-. /]+\d+)?|{MONTH}[-. /]+\d+",
    re.IGNORECASE,
)
DATE_CAUSE = (
    "is a date; spreadsheets turn values such as 1-5 and 1.5 into dates, so format the cell as text and retype it"
)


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


class Bounds(NamedTuple):
    first: int
    last: int | None
    """None is unlimited."""


_FLOOR = r"(?:[bdfl]:? ?)?(\d{1,9})(?:\.0)?f?"
_TO = r" ?(?:[-–—~～]|\.{2,3}|…|to|bis|à) ?"
_FROM = "from|ab|dès|desde|от"
_CLOSED = re.compile(rf"{_FLOOR}(?:{_TO}{_FLOOR})?")
_ENDLESS = re.compile(rf"{_FLOOR}(?: ?\+|{_TO}(?:∞|inf|unlimited|end)?| and (?:up|deeper))|(?:>=|≥|{_FROM}) ?{_FLOOR}")
_UP_TO = re.compile(rf"(?:<=|≤|up to) ?{_FLOOR}")


def read_span(text: str) -> Bounds:
    words = " ".join(text.casefold().split())
    if words in ("all", "any", "*"):
        return Bounds(1, None)
    if endless := _ENDLESS.fullmatch(words):
        return Bounds(int(endless[1] or endless[2]), None)
    if up_to := _UP_TO.fullmatch(words):
        return Bounds(1, int(up_to[1]))
    if closed := _CLOSED.fullmatch(words):
        return Bounds(int(closed[1]), int(closed[2] or closed[1]))
    raise MalformedError(f"'{text[:40]}' is not a range; write 2, 1-3 or 4+")


def read_spans(text: str) -> list[Bounds]:
    if is_date(text):
        raise MalformedError(f"'{text[:40]}' {DATE_CAUSE}")
    return [read_span(part) for part in re.split(r"[;,|\n]", text.rstrip(";,|"))]


def is_spans(text: str) -> bool:
    try:
        read_spans(text)
    except MalformedError:
        return False
    return True


_ROLL = r"\d{0,4}d[1-9]\d{0,5}"
_DICE = re.compile(rf"(?:\d{{1,9}} ?\+ ?)?{_ROLL}(?: ?[+-] ?(?:{_ROLL}|\d{{1,9}}))*", re.IGNORECASE)
_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+)|(\d+))")
_RARITIES = {
    "very common": 2.0,
    "common": 1.0,
    "uncommon": 0.5,
    "rare": 0.25,
    "very rare": 0.125,
    "epic": 0.125,
    "legendary": 0.0625,
}


def is_dice(cell: Cell) -> bool:
    return type(cell) is str and _DICE.fullmatch(cell) is not None


def dice_mean(text: str) -> float:
    total = 0.0
    for sign, rolls, sides, bonus in _TERM.findall(text.casefold().replace(" ", "")):
        mean = int(bonus) if bonus else int(rolls or 1) * (int(sides) + 1) / 2
        total += -mean if sign == "-" else mean
    return total


def rarity_weight(cell: Cell) -> float | None:
    """Each step of rarity halves the weight."""
    return _RARITIES.get(re.sub(r"[ _-]+", " ", cell.casefold())) if isinstance(cell, str) else None


def without_percent(text: str) -> str:
    return text.removesuffix("%").rstrip()


def is_percentage(cell: Cell) -> bool:
    if not isinstance(cell, str) or isinstance(cell, Verbatim):
        return False
    return cell.endswith("%") and is_written_number(without_percent(cell))


def colour_code(text: str) -> str:
    """A colour as the model writes it. Text that names none is left as it is."""
    if digits := re.fullmatch(r"(?:0x)?([0-9a-fA-F]{6})", text):
        return "#" + digits[1]
    if channels := re.fullmatch(r"[(\[]?(\d{1,3})[,; ]+(\d{1,3})[,; ]+(\d{1,3})(?:[,; ]+255)?[)\]]?", text):
        return f"rgb({','.join(channels.groups())})"
    if is_colour_word(text):
        from PIL import ImageColor

        name = re.sub(r"[ _-]", "", text.casefold())
        if name in ImageColor.colormap:
            return "#" + bytes(ImageColor.getrgb(name)).hex()
    return str(text)


def is_colour_word(text: str) -> bool:
    return re.fullmatch(r"[^\W\d](?:[^\W\d]|[ -])*", text) is not None


_PLACEHOLDERS = {"", "-", "–", "—", "n/a", "na", "null", "none"}
_UNLIMITED = UNLIMITED_WORDS | {"null", "inf", "infinity", "infinite", "no limit"}
_YES = {"true", "yes", "y", "1", "1.0", "x", "✓", "✔", "on", "wahr", "ja", "vrai", "oui", "verdadero", "sí"}
_NO = {"false", "no", "n", "0", "0.0", "off", "falsch", "nein", "faux", "non", "falso", *_PLACEHOLDERS}
# A negative in brackets, and a span such as 3-5, would pass as formulas with quite another value.
NOT_MEANT_AS_FORMULA = re.compile(r"\([\d.,]+\)|[\d.,]+ ?- ?[\d.,]+")


def is_placeholder(cell: Cell) -> bool:
    """Whether it is what people put in a column of numbers to say "nothing here"."""
    return type(cell) is str and cell.casefold() in _PLACEHOLDERS


def is_unlimited(text: str) -> bool:
    return text.casefold() in _UNLIMITED


@lru_cache(maxsize=1024)
def is_formula(text: str, stats: frozenset[str] = frozenset()) -> bool:
    """In n and these stats."""
    if is_numeric(text) or is_date(text) or NOT_MEANT_AS_FORMULA.fullmatch(text):
        return False
    try:
        check_stat_syntax(text, stats)
    except FormulaError:
        return False
    return True


def is_switch(cell: Cell) -> bool:
    return cell_text(cell).casefold() in _YES | _NO


def read_switch(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise MalformedError(f"must be yes or no, not '{text[:40]}'")
    return text.casefold() in _YES

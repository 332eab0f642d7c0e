"""A sheet whose columns have a meaning, with an account of what was left out."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn
from unicodedata import normalize

from spawnwright.model.errors import MalformedError
from spawnwright.model.text import number_text, parse_number, slug, suggestion
from spawnwright.storage.sheets.cells.fields import read_amount, read_text
from spawnwright.storage.sheets.cells.headers import columns_named, in_english, known_field
from spawnwright.storage.sheets.cells.notations import Bounds, Numbers, is_numeric, is_placeholder, read_span
from spawnwright.storage.sheets.cells.sheet import Cell, Row, Sheet, SkippedRow, column_letters
from spawnwright.storage.sheets.plan import NO_COLUMN, Answer, ColumnUse, Options, asking
from spawnwright.storage.sheets.reading.layout import (
    column_uses,
)

ENEMY_WORDS = (
    "archetype, enemy, monster, mob, creep, creature, unit, type, enemy type, enemy id, enemy name, monster type, "
    "monster id, monster name, mob type, mob id, creep type, unit type, unit id, archetype id, prefab, spawn"
)
COUNT_WORDS = (
    "count, amount, qty, quantity, number, num, how many, enemy count, spawn count, num enemies, number of enemies, "
    "nombre"
)
_MOST_OFFERED = 11
_ROSTER_SIGNS = ("stats.hp", "stats.speed", "tier", "difficulty_level")


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Equal for SpawnDelay, spawn_delay and Spawn delay (s)."""
    bare = re.sub(r"[(\[][^()\[\]]*[)\]]$", "", normalize("NFKC", header[:100]))
    return slug(in_english(bare)).replace("_", "")


def vocabulary(words: Mapping[str, str]) -> dict[str, str]:
    """The field of each header, given the headers of each field."""
    return {header_key(word): field for field, listed in words.items() for word in listed.split(",")}


def has_roster_columns(headers: Sequence[str]) -> bool:
    return any(known_field(header) in _ROSTER_SIGNS for header in headers if header)


def without_exponent(label: str) -> str:
    """A spreadsheet may save a floor or a wave as 1E+00."""
    return number_text(parse_number(label)) if re.fullmatch(r"\d[.,]?\d*[eE]\+?0\d", label) else label


def holds_amounts(sheet: Sheet, column: int) -> bool:
    """Half is enough: a slip in one cell should be reported, not make the column vanish."""
    cells = written_in(sheet, column)
    amounts = sum(not isinstance(cell, str) or is_numeric(cell.strip("%x× ")) for cell in cells)
    return 2 * amounts >= len(cells)


def chosen_columns(sheet: Sheet, options: Options) -> dict[int, tuple[str, ...]]:
    chosen: dict[int, tuple[str, ...]] = {}
    for name, field in options.mapping:
        for column in columns_named(sheet, name) if name != NO_COLUMN or name in sheet.headers else ():
            chosen[column] = chosen.get(column, ()) + ((field,) if field else ())
    return chosen


def written_in(sheet: Sheet, column: int) -> list[Cell]:
    return [cells[column] for _, cells in sheet.rows if not is_placeholder(cells[column])]


class Grid:
    def __init__(
        self,
        sheet: Sheet,
        guessed: Sequence[str | tuple[str, ...] | None],
        options: Options,
        fields: Collection[str],
        holds_numbers: Callable[[str], bool] = lambda _: True,
    ) -> None:
        self.sheet = sheet
        self._skipped = list(sheet.skipped)
        for name, field in options.mapping:
            if field and field not in fields:
                hint = suggestion(field, fields) or f" The fields are {', '.join(fields)}."
                raise MalformedError(f"There is no field '{field}' for the column '{name}'.{hint}")
        chosen = chosen_columns(sheet, options)
        self.chosen = frozenset(chosen)
        self.absent = {field for name, field in options.mapping if name == NO_COLUMN}
        """The fields that the designer says no column holds."""
        self.divisors: dict[int, int] = {}
        """By column, how many of its units make one of ours."""
        self.mapping = [chosen.get(column, use.fields) for column, use in enumerate(column_uses(sheet, guessed))]
        used = [column for column, each in enumerate(self.mapping) if any(map(holds_numbers, each))]
        cells = (row[column] for _, row in sheet.rows for column in used)
        self.numbers = Numbers(cells, comma_separated=sheet.comma_separated)

    def cells(self, column: int) -> list[Cell]:
        return [cells[column] for _, cells in self.sheet.rows]

    def written(self, column: int) -> list[Cell]:
        return written_in(self.sheet, column)

    def name(self, column: int) -> str:
        """The words by which it is guessed."""
        return self.sheet.headers[column]

    def source(self, row: Row, column: int) -> int:
        """The column that holds this one's value in a row. Only in a tree can it be another."""
        return column

    def unread(self) -> list[int]:
        """The columns that hold something, of which neither a guess nor the designer has said anything."""
        free = (column for column, fields in enumerate(self.mapping) if not fields and column not in self.chosen)
        return [column for column in free if self.written(column)]

    def _called(self, column: int) -> str:
        header = self.sheet.headers[column]
        return header if header and self.sheet.headers.count(header) == 1 else column_letters(column)

    def ask(self, options: Options, columns: Sequence[int], text: str, meanings: dict[str, str]) -> NoReturn:
        """What these columns mean. `meanings` gives the field of each answer."""
        answers = []
        for label, field in meanings.items():
            mapping = (*options.mapping, *((self._called(column), field) for column in columns))
            answers.append(Answer(label, replace(options, mapping=mapping)))
        raise asking(options, text, answers)

    def ask_for(self, options: Options, field: str, what: str, among: Sequence[int], otherwise: str) -> None:
        """Which of these columns holds a field that has none. `otherwise` is the answer that none does."""
        if self.columns(field) or field in self.absent:
            return
        names = {
            f"{self._called(column)}: {', '.join(self.sheet.sample(column)[:2])[:30]}": self._called(column)
            for column in among[:_MOST_OFFERED]
        }
        answers = [
            Answer(label, replace(options, mapping=(*options.mapping, (name, field))))
            for label, name in (names | {otherwise: NO_COLUMN}).items()
        ]
        raise asking(options, f"Where does the file give {what}?", answers)

    def columns(self, field: str) -> list[int]:
        return [column for column, fields in enumerate(self.mapping) if field in fields]

    def column(self, field: str) -> int | None:
        """The one column that fills a field. One that was chosen goes before one that was guessed."""
        columns = self.columns(field)
        columns = [column for column in columns if column in self.chosen] or columns
        if len(columns) > 1:
            both = " and ".join(map(self.sheet.column_title, columns[:2]))
            raise MalformedError(f"Both {both} would fill {field}; ignore or rename one of them.")
        for column in self.columns(field):
            if column not in columns:
                self.mapping[column] = ()
        return columns[0] if columns else None

    def require(self, field: str, what: str) -> int:
        column = self.column(field)
        if column is None:
            headers = ", ".join(filter(None, self.sheet.headers))[:200]
            raise MalformedError(f"No column holds {what}. Map one of these to {field}: {headers}.")
        return column

    def require_rows(self) -> None:
        if not self.sheet.rows:
            raise MalformedError("There are no rows under the header.")

    def uses(self) -> list[ColumnUse]:
        return column_uses(self.sheet, self.mapping)

    def skip(self, row: Row, cause: str) -> None:
        self._skipped.append(SkippedRow(row.number, cause))

    @property
    def skipped(self) -> list[SkippedRow]:
        return sorted(self._skipped, key=lambda each: each.number)

    def fault(self, row: Row, column: int | None, cause: object) -> MalformedError:
        place = (
            self.sheet.row_title(row.number)
            if column is None
            else self.sheet.place(row.number, self.source(row, column))
        )
        return MalformedError(f"{place}: {str(cause).rstrip('.')}.")

    @contextmanager
    def at(self, row: Row, column: int | None = None) -> Iterator[Cell]:
        """Gives a cell, and puts its place before any error."""
        try:
            yield "" if column is None else row.cells[self.source(row, column)]
        except MalformedError as error:
            raise self.fault(row, column, error) from None

    def amount(self, row: Row, field: str) -> float | None:
        """A plain number, for a field that the model does not have."""
        with self.at(row, self.column(field)) as cell:
            return None if is_placeholder(cell) else read_amount(cell, self.numbers)

    def text(self, row: Row, column: int | None) -> str:
        with self.at(row, column) as cell:
            return read_text(cell)


def read_range(text: str, what: str) -> Bounds:
    """3, 1-3, 1 to 3 or 4+."""
    try:
        first, last = read_span(text)
    except MalformedError:
        raise MalformedError(f"'{text[:40]}' is not {what}") from None
    if last is not None and last < first:
        raise MalformedError(f"'{text}' ends before it begins")
    return Bounds(first, last)

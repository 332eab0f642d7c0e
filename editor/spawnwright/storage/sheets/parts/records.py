"""A list of records as rows. A record that holds a list, as a pack holds members, takes a row for each of those."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spawnwright.model.errors import MalformedError
from spawnwright.model.record import Record
from spawnwright.model.text import tidy
from spawnwright.storage.sheets.columns import FRAMES, PIXELS, remark_words
from spawnwright.storage.sheets.parts.cells import (
    BLANK,
    Data,
    Field,
    KeyPath,
    fields_of,
    is_blank,
    json_cell,
    json_value,
    put_together,
    read_cell,
    taken_apart,
    write_cell,
)
from spawnwright.storage.sheets.parts.grid import Grid
from spawnwright.storage.sheets.plan import ImportChange
from spawnwright.storage.sheets.reading.sheet import Row, cell_text
from spawnwright.storage.sheets.values import OTHER_KEYS

Cells = dict[str, str | float]
Values = dict[str, Any]
"""By the header of each column. A blank cell is `BLANK`."""


@dataclass(frozen=True)
class Columns:
    """The columns of one kind of record, or of several that share a list."""

    records: tuple[type[Record], ...]
    without: tuple[str, ...] = ()
    renamed: dict[str, str] = field(default_factory=dict)

    @cached_property
    def fields(self) -> dict[str, Field]:
        named = {".".join(each.path): each for record in self.records for each in fields_of(record)}
        return {self.renamed.get(name, name): each for name, each in named.items() if name not in self.without}

    @cached_property
    def _paths(self) -> frozenset[KeyPath]:
        return frozenset(each.path for record in self.records for each in fields_of(record))

    @property
    def other_keys(self) -> str:
        return self.renamed.get(OTHER_KEYS, OTHER_KEYS)

    @property
    def titles(self) -> dict[str, str]:
        titles = {header: header if "." in header else each.title for header, each in self.fields.items()}
        return titles | {self.other_keys: self.other_keys.replace("_", " ").capitalize()}

    def cells(self, record: Record) -> Cells:
        values, rest = taken_apart(record.to_data(), self._paths)
        cells = {header: write_cell(each, values.get(each.path, BLANK)) for header, each in self.fields.items()}
        return cells | {self.other_keys: json_cell(rest) if rest else ""}

    def data(self, values: Values, old: Record | None = None) -> Data:
        """A record's data. What has no column stays as `old` has it."""
        kept, rest = taken_apart(old.to_data() if old else {}, self._paths)
        if self.other_keys in values:
            rest = {} if values[self.other_keys] is BLANK else values[self.other_keys]
        given = {each.path: values[header] for header, each in self.fields.items() if header in values}
        return put_together(kept | given, rest)

    def value(self, header: str, grid: Grid, row: Row, column: int) -> Any:
        with grid.at(row, column) as cell:
            if header == self.other_keys:
                keys = BLANK if is_blank(cell) else json_value(cell)
                if keys is not BLANK and not isinstance(keys, dict):
                    raise MalformedError('must be a JSON object, such as {"sprite": "rat.png"}')
                return keys
            each = self.fields[header]
            value = read_cell(each, cell, grid.numbers)
            if isinstance(value, float) and not cell_text(cell).endswith("s"):  # as 2 s and 3 tiles do
                return _in_unit(value, each.record.unit_of(each.name), grid.sheet.headers[column])
            return value

    def reader(self, grid: Grid, skipping: Iterable[str] = ()) -> Callable[[Row], Values]:
        found = {header: grid.column(header) for header in self.titles if header not in skipping}
        columns = {header: column for header, column in found.items() if column is not None}
        return lambda row: {header: self.value(header, grid, row, column) for header, column in columns.items()}


def _in_unit(value: float, unit: str, header: str) -> float:
    """A number under a header that may name a unit of its own."""
    named = remark_words(header)
    if unit == "s" and (_in_milliseconds(header) or named & {"ms", "msec", "milliseconds"}):
        return tidy(value / 1000)
    if unit == "s" and named & {"mins", "minutes"}:
        return tidy(value * 60)
    if unknown := named & {"s": FRAMES, "tiles": PIXELS}.get(unit, set()):
        wanted = "seconds" if unit == "s" else unit
        raise MalformedError(f"it is in {min(unknown)}, whose size only your game knows; give the column in {wanted}")
    return value


def _in_milliseconds(header: str) -> bool:
    return header.endswith("Ms") or header.casefold().endswith(("_ms", " ms", "(ms)", "[ms]", "millis"))


def given(values: Values) -> Values:
    return {header: value for header, value in values.items() if value is not BLANK}


@dataclass
class RecordDraft:
    """A record that is being read from its rows."""

    row: Row
    values: Values = field(default_factory=dict)
    held: list[Record] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def take(self, values: Values, grid: Grid, row: Row) -> None:
        """Its own fields may stand on any of its rows, or on all of them alike."""
        self.rows.append(row)
        for header, value in values.items():
            before = self.values.get(header, BLANK)
            if before is BLANK:
                self.values[header] = value
            elif value is not BLANK and value != before:
                with grid.at(row, grid.column(header)):
                    raise MalformedError(
                        f"an earlier row of the same one, from row {self.row.number} on, gives another {header}; "
                        "make them agree, or ignore the column"
                    )


def changes_between(
    label: str, old: Record | None, new: Record | None, **words: Callable[[Any], str]
) -> list[ImportChange]:
    """`words` describes a field's value, by its name."""
    if old == new:
        return []
    before = {} if old is None else old.to_data()
    after = {} if new is None else new.to_data()
    changes = []
    for name in before | after:
        if name != "id" and before.get(name, BLANK) != after.get(name, BLANK):
            texts = [words.get(name, _shown)(data[name]) if name in data else "" for data in (before, after)]
            if any(texts):
                changes.append(ImportChange(label, name, *texts))
    return changes or [ImportChange(label, "", "absent" if old is None else "", "absent" if new is None else "")]


def _shown(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(each)}" for name, each in value.items())[:200]
    if isinstance(value, list | tuple):
        return "; ".join(map(_shown, value))[:200]
    return cell_text(value) if isinstance(value, str | float) else json_cell(value)

"""The columns of any kind of record: one for each field that the model declares, and one for a game's own keys."""

import dataclasses
from collections.abc import Callable
from functools import cached_property
from typing import Any, get_args

from spawnwright.model.errors import MalformedError
from spawnwright.model.record import OWN_KEYS, Record
from spawnwright.storage.sheets.cells.escaping import JsonText
from spawnwright.storage.sheets.cells.fields import (
    BLANK,
    Data,
    Field,
    KeyPath,
    fields_of,
    json_cell,
    json_value,
    read_cell,
    read_text,
    records_within,
    types_in,
    write_cell,
)
from spawnwright.storage.sheets.cells.notations import Numbers
from spawnwright.storage.sheets.cells.sheet import Cell, cell_text

OWN = "own."
"""Goes before a key of the game's own, which is kept and exported as it is."""
OTHER_KEYS = "other_keys"
"""The column that holds, as JSON, the keys that this version does not know."""
_NO_OBJECT = 'must be a JSON object, such as {"sprite": "rat.png"}'

Cells = dict[str, str | float]
Values = dict[str, Any]
"""By the header of each column. A blank cell is `BLANK`."""


@dataclasses.dataclass(frozen=True)
class ImportChange:
    id: str
    field: str
    before: str
    after: str


@dataclasses.dataclass(frozen=True)
class Columns:
    """The columns of one kind of record, or of several that share a list."""

    records: tuple[type[Record], ...]
    without: tuple[str, ...] = ()
    renamed: dict[str, str] = dataclasses.field(default_factory=dict)
    spread: dict[str, tuple[str, ...]] = dataclasses.field(default_factory=dict)
    """The fields that take a column for each key, as `stats.hp` does, and the keys that are always offered."""

    @cached_property
    def _declared(self) -> dict[KeyPath, Field]:
        return {each.path: each for record in self.records for each in fields_of(record)}

    @cached_property
    def fields(self) -> dict[str, Field]:
        fields: dict[str, Field] = {}
        for path, each in self._declared.items():
            name = ".".join(path)
            if name in self.spread:
                fields |= {f"{name}.{key}": self._key_field(name, key) for key in self.spread[name]}
            elif name not in self.without:
                fields[self.renamed.get(name, name)] = each
        return fields

    def _key_field(self, name: str, key: str) -> Field:
        record = self.records[0]
        _, value_type = get_args(record.model_fields[name].annotation)
        return Field(record, (name, key), types_in(value_type), key.capitalize())

    def field(self, header: str) -> Field:
        """Also for a spread field's further keys, and for the columns of a game's own keys."""
        if header in self.fields:
            return self.fields[header]
        owner, _, key = header.partition(".")
        if owner in self.spread:
            return self._key_field(owner, key)
        return Field(self.records[0], (header,), frozenset({str}))

    def has(self, header: str) -> bool:
        return header in self.titles or header.startswith((OWN, *(f"{name}." for name in self.spread)))

    @property
    def other_keys(self) -> str:
        return self.renamed.get(OTHER_KEYS, OTHER_KEYS)

    @cached_property
    def titles(self) -> dict[str, str]:
        titles = {header: each.title for header, each in self.fields.items()}
        return titles | {self.other_keys: self.other_keys.replace("_", " ").capitalize()}

    def read(self, header: str, cell: Cell, numbers: Numbers) -> Any:
        if header.startswith(OWN) and isinstance(cell, JsonText):
            return json_value(cell)
        if header == self.other_keys and read_text(cell) not in ("", "null"):
            return self._stored(self.records[0], json_value(cell))
        return BLANK if header == self.other_keys else read_cell(self.field(header), cell, numbers)

    def _stored(self, record: type[Record], keys: Any) -> Data:
        """A game's own keys as a file holds them. One that has a field's name is kept apart."""
        if not isinstance(keys, dict):
            raise MalformedError(_NO_OBJECT)
        stored: Data = {}
        apart: Data = {}
        for key, value in keys.items():
            if inner := records_within(record).get(key):
                stored[key] = None if value is None else self._stored(inner, value)
            elif key == OWN_KEYS:
                apart |= value if isinstance(value, dict) else {key: value}
            elif key not in record.model_fields or len(self.records) > 1:
                stored[key] = value
            else:
                apart[key] = value
        return stored | {OWN_KEYS: apart} if apart else stored

    def _taken_apart(self, record: Record, data: Data, within: KeyPath = ()) -> tuple[dict[KeyPath, Any], Data]:
        """A record's data as the values of its fields, and the rest."""
        values: dict[KeyPath, Any] = {}
        rest: Data = {}
        for key, value in data.items():
            path = (*within, key)
            if not within and key in self.spread:
                values |= {(key, name): each for name, each in value.items()}
            elif path in self._declared:
                values[path] = value
            elif key in records_within(type(record)) and value is not None:
                held = getattr(record, key)
                inner, inner_rest = self._taken_apart(held, value, path)
                values |= inner
                if inner_rest or (not inner and held != type(record).model_fields[key].default):
                    rest[key] = inner_rest
            else:
                rest[key] = value
        return values, rest

    def _parts(self, record: Record | None) -> tuple[dict[KeyPath, Any], Data]:
        return ({}, {}) if record is None else self._taken_apart(record, record.to_data())

    def _header(self, path: KeyPath) -> str:
        return self.renamed.get(name := ".".join(path), name)

    def cells(self, record: Record) -> Cells:
        values, rest = self._parts(record)
        cells: Cells = dict.fromkeys(self.fields, "")
        for path, value in values.items():
            if (header := self._header(path)) not in self.without:
                cells[header] = write_cell(self.field(header), value)
        return cells | {self.other_keys: json_cell(rest) if rest else ""}

    def row(self, record: Record) -> Cells:
        """The cells of a record that must not be taken for a blank row, even if it is all defaults."""
        cells = self.cells(record)
        return cells if any(cell != "" for cell in cells.values()) else cells | {self.other_keys: "{}"}

    def data(self, values: Values, old: Record | None = None) -> Data:
        """A record's data. What has no column stays as `old` has it."""
        kept, rest = self._parts(old)
        own = {header.removeprefix(OWN): value for header, value in values.items() if header.startswith(OWN)}
        if self.other_keys in values:
            rest = {} if values[self.other_keys] is BLANK else values[self.other_keys]
            own = given(own)
        for header, value in values.items():
            if header != self.other_keys and not header.startswith(OWN):
                kept[self.field(header).path] = value
        return _put_together(kept, self._with_own_keys(rest, own) if own else rest)

    def _with_own_keys(self, rest: Data, own: Values) -> Data:
        record = self.records[0]
        inner = {key: value for key, value in rest.items() if key in records_within(record)}
        loose = {key: value for key, value in rest.items() if key not in inner and key != OWN_KEYS}
        return inner | record.stored_keys(given(loose | rest.get(OWN_KEYS, {}) | own))

    def changes(
        self, label: str, old: Record | None, new: Record | None, **words: Callable[[Any], str]
    ) -> list[ImportChange]:
        """`words` describes, by its name, a field that has no column."""
        if old == new:
            return []
        before, after = self._texts(old, words), self._texts(new, words)
        has_defaults = old is not None and new is not None and len(self.records) == 1
        changes = []
        for header in before | after:
            field = self.fields.get(header) if has_defaults and (header in before) != (header in after) else None
            default = cell_text(write_cell(field, field.default)) if field else ""
            texts = (before.get(header, default), after.get(header, default))
            if texts[0] != texts[1]:
                changes.append(ImportChange(label, header, *texts))
        return changes or [ImportChange(label, "", "absent" if old is None else "", "absent" if new is None else "")]

    def _texts(self, record: Record | None, words: dict[str, Callable[[Any], str]]) -> dict[str, str]:
        values, rest = self._parts(record)
        texts = {}
        for path, value in values.items():
            header = self._header(path)
            if header in self.without:
                texts[header] = words.get(header, _shown)(value)
            elif path != ("id",):
                texts[header] = str(cell_text(write_cell(self.field(header), value)))
        own = {key: value for key, value in rest.items() if key != OWN_KEYS} | rest.get(OWN_KEYS, {})
        return texts | {OWN + key: value if isinstance(value, str) else json_cell(value) for key, value in own.items()}


def given(values: Values) -> Values:
    return {header: value for header, value in values.items() if value is not BLANK}


def _put_together(values: dict[KeyPath, Any], rest: Data) -> Data:
    data = dict(rest)
    for (*owners, name), value in values.items():
        if value is BLANK:
            continue
        holder = data
        for owner in owners:
            holder[owner] = dict(holder[owner]) if isinstance(holder.get(owner), dict) else {}
            holder = holder[owner]
        holder[name] = value
    return data


def _shown(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, dict):
        return ", ".join(f"{name} {_shown(each)}" for name, each in value.items())[:200]
    if isinstance(value, list | tuple):
        return "; ".join(map(_shown, value))[:200]
    return cell_text(value) if isinstance(value, str | float) else json_cell(value)

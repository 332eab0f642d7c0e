"""The lists of records in a JSON file, each laid out as a table with one row for a record."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import MalformedError
from spawnwright.storage.json_text import read_json
from spawnwright.storage.sheets.cells.columns import OTHER_KEYS, OWN
from spawnwright.storage.sheets.cells.escaping import JsonText, Verbatim
from spawnwright.storage.sheets.cells.fields import records_within
from spawnwright.storage.sheets.cells.headers import (
    ARCHETYPE,
    FIELDS,
    FLOORS,
    STAT_GROUPS,
    STATS,
    header_key,
    known_field,
    named_field,
)
from spawnwright.storage.sheets.cells.notations import is_dice, is_percentage
from spawnwright.storage.sheets.cells.sheet import Book, Cell, RawSheet, Row, Unreadable
from spawnwright.storage.sheets.reading.layout import require_within_limits
from spawnwright.storage.sheets.reading.outline import outline_of, part_of

_LOOT = {"drops": str, "item": bool}
"""Many games have such keys. A value of any other type is the game's own."""
_CORE_STATS = ("stats.hp", "stats.speed", "stats.gold")
_FLAGS = ("abilities.flies", "abilities.crosses_walls")


def read_json_list(data: bytes) -> Book:
    document = read_json(data)
    notes: list[str] = []
    lists: dict[str, list[Any]] = {}
    if isinstance(document, list):
        lists = {"": document}
    elif isinstance(document, dict) and "format_version" not in document:
        if isinstance(document.get("archetypes"), list):
            lists = {"archetypes": document["archetypes"]}
            notes = [_left_out(key) for key in document if key != "archetypes"]
        else:
            lists = dict(_lists(document, "", notes))
    if not isinstance(document, dict | list) or (isinstance(document, dict) and "format_version" in document):
        raise MalformedError('it is not a list of archetypes, such as [{"id": "rat", "tier": 1}]')
    lists = {name: entries for name, entries in lists.items() if any(isinstance(each, dict) for each in entries)}
    for entries in lists.values():
        notes += [f"Entry {number} is null and was left out." for number, each in enumerate(entries, 1) if each is None]
    whole = json_part(document, "")
    sheets = [
        replace(_sheet(name, entries), outline=(json_part(document, name) if len(lists) > 1 else whole).outline)
        for name, entries in lists.items()
    ]
    return Book(tuple(sheets or [whole]), tuple(notes), document=document)


def json_part(document: Any, path: str) -> RawSheet:
    """What lies at a path, or the whole file, as a sheet that has an outline and no rows."""
    part = (part_of(document, path) if path else None) or document
    return RawSheet([], path, typed=True, outline=cache(partial(outline_of, part)))


def _left_out(key: str) -> str:
    return f"The key '{key}' was left out."


def _is_record(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    plain = [key for key, item in value.items() if not isinstance(item, dict | list)]
    if any(map(known_field, plain)) or any(header_key(key) in STAT_GROUPS for key in value):
        return True
    return bool(plain) and not any(map(_is_list_of_records, value.values()))


def _is_list_of_records(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    return any(isinstance(item, dict) for item in value) and all(isinstance(item, dict | None) for item in value)


def _lists(wrapper: dict[str, Any], path: str, notes: list[str]) -> Iterator[tuple[str, list[Any]]]:
    """Each list of records within an object, or the object's own records with their keys for ids."""
    records = {key: value for key, value in wrapper.items() if _is_record(value) and not key.startswith(("_", "$"))}
    inner = {
        key: value
        for key, value in wrapper.items()
        if _is_list_of_records(value) or (isinstance(value, dict) and value and not _is_record(value))
    }
    if records and (not inner or len(records) > 2 * len(inner)):
        inner = {}
        yield path, [each if "id" in map(named_field, each) else {"id": key} | each for key, each in records.items()]
    else:
        records = {}
    for key, value in wrapper.items():
        name = f"{path}.{key}" if path else key
        if key in inner:
            yield from _lists(value, name, notes) if isinstance(value, dict) else [(name, value)]
        elif key not in records:
            notes.append(_left_out(name))


def _sheet(name: str, entries: list[Any]) -> RawSheet:
    require_within_limits(len(entries), 0)
    rows = {number: _flattened(number, entry) for number, entry in enumerate(entries, 1) if entry is not None}
    numeric = {key for row in rows.values() for key, value in row.items() if _is_quantity(value)}
    cells = {
        number: dict(_cell(key, value, key in numeric) for key, value in row.items()) for number, row in rows.items()
    }
    headers = list(dict.fromkeys(key for row in cells.values() for key in row)) or ["id"]
    require_within_limits(len(rows), len(headers))
    lines = [Row(number, [row.get(key, "") for key in headers]) for number, row in cells.items()]
    return RawSheet([Row(0, [*headers]), *lines], name, typed=True)


def _is_quantity(value: Any) -> bool:
    return type(value) in (int, float) or (type(value) is str and (is_dice(value) or is_percentage(value)))


def _flattened(number: int, entry: Any) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise MalformedError(f"entry {number} is not an object")
    values: dict[str, Any] = {}
    for key, value in entry.items():
        if key == "stats" and isinstance(value, dict | None):
            values |= {_stat_header(name, entry): inner for name, inner in (value or {}).items()}
        elif key in records_within(Archetype) and isinstance(value, dict | None):
            for name, inner in (value or {}).items():
                if f"{key}.{name}" in FIELDS:
                    values[f"{key}.{name}"] = inner
                else:
                    values.setdefault(OTHER_KEYS, {}).setdefault(key, {})[name] = inner
        else:
            values[key] = value
    for name, inner in _grouped({key: value for key, value in entry.items() if key != "stats"}):
        values.setdefault(name, inner)
    return values


def _stat_header(name: str, entry: dict[str, Any]) -> str:
    """Bare for a stat such as max_hp, so that it is guessed like any column."""
    field = known_field(name) or ""
    is_synonym = field.startswith(STATS) and field != STATS + name and name not in entry
    return name if is_synonym and field.removeprefix(STATS) not in entry["stats"] else STATS + name


def _grouped(entry: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The numbers, flags and floors within groups such as "spawn". The group stays whole, as the game's own key."""
    for key, group in entry.items():
        if isinstance(group, dict) and header_key(key) in STAT_GROUPS:
            for name, value in group.items():
                if _is_quantity(value) or known_field(name) == FLOORS:
                    yield name, value
                elif isinstance(value, bool) and (field := known_field(name)) in _FLAGS:
                    yield str(field), value
                elif isinstance(value, dict) and header_key(name) not in STAT_GROUPS:
                    yield from _core_stats(name, value)
            yield from _grouped(group)
        elif isinstance(group, dict) and known_field(key) == "stats.hp":
            yield from _core_stats(key, group)


def _core_stats(name: str, component: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Those of a component such as Health: {max: 20} or Motion: {speed: 2}."""
    for key, value in component.items():
        field = known_field(name) if header_key(key) in ("max", "value", "base") else known_field(key)
        if field in _CORE_STATS and _is_quantity(value):
            yield str(field), value


def _cell(key: str, value: Any, is_numeric_key: bool) -> tuple[str, Cell]:
    """The header under which a value goes, and its cell."""
    field = known_field(key) or ""
    if type(value) in (int, float):
        return key, float(value) if abs(value) <= limits.NUMBER else Unreadable(
            str(value), "is too large, or not finite"
        )
    text = json.dumps(value, ensure_ascii=False)
    if field == FLOORS and isinstance(value, list) and [type(end) for end in value] == [int, int]:
        return key, "-".join(map(str, value))
    is_own_loot = field in _LOOT and not isinstance(value, _LOOT[field] | None)
    if named_field(key) in (None, FLOORS) or is_own_loot:
        if _is_quantity(value):
            return key, value
        header = OWN + key if is_numeric_key and not (field == FLOORS and isinstance(value, str)) else key
        return header, Verbatim(value) if isinstance(value, str) and value else JsonText(text)
    if value is None:
        return key, "unlimited" if field == "spawn_max_floor" else ""
    if isinstance(value, str):
        return key, value.strip() if ARCHETYPE.field(field).holds_numbers else Verbatim(value)
    if field == "tags" and isinstance(value, list) and all(isinstance(tag, str) for tag in value):
        return key, ", ".join(value)
    if isinstance(value, bool) or field in ("more_ranges", "abilities.children", OTHER_KEYS):
        return key, text
    return key, Unreadable(text, "is not a value that this field can hold")

"""A JSON list of archetypes, laid out as a table with one row for each."""

import json
from typing import Any

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.storage.json_text import read_json
from spawnwright.storage.tables.columns import FIELDS, known_field, named_field
from spawnwright.storage.tables.escaping import Verbatim
from spawnwright.storage.tables.layout import require_within_limits
from spawnwright.storage.tables.sheet import Book, Cell, RawSheet, Row, Unreadable
from spawnwright.storage.tables.values import NESTED, OTHER_KEYS, holds_numbers


def read_json_list(data: bytes) -> Book:
    entries = read_json(data)
    if isinstance(entries, dict) and "format_version" not in entries:
        entries = entries.get("archetypes")
    if not isinstance(entries, list):
        raise MalformedError('it is not a list of archetypes, such as [{"id": "rat", "tier": 1}]')
    require_within_limits(len(entries), 0)
    rows = [_cells(number, entry) for number, entry in enumerate(entries, 1)]
    headers = list(dict.fromkeys(key for row in rows for key in row))
    require_within_limits(len(rows), len(headers))
    lines: list[Row] = [(number, [row.get(key, "") for key in headers]) for number, row in enumerate(rows, 1)]
    return Book((RawSheet([(0, [*headers]), *lines], has_header=True),))


def _cells(number: int, entry: Any) -> dict[str, Cell]:
    if not isinstance(entry, dict):
        raise MalformedError(f"entry {number} is not an object")
    values: dict[str, Any] = {}
    others: dict[str, Any] = {}
    for key, value in entry.items():
        if key in (*NESTED, "stats") and isinstance(value, dict | None):
            for name, inner in (value or {}).items():
                if key == "stats" or f"{key}.{name}" in FIELDS:
                    values[f"{key}.{name}"] = inner
                else:
                    others.setdefault(key, {})[name] = inner
        elif named_field(key) or type(value) in (int, float):
            values[key] = value
        else:
            others[key] = value
    values |= {OTHER_KEYS: others} if others else {}
    return {key: _cell(known_field(key) or "", value) for key, value in values.items()}


def _cell(field: str, value: Any) -> Cell:
    if value is None:
        return "unlimited" if field == "spawn_max_floor" else ""
    if isinstance(value, str):
        return value.strip() if holds_numbers(field) else Verbatim(value)
    if type(value) in (int, float):
        return float(value) if abs(value) <= limits.NUMBER else Unreadable(str(value), "is too large, or not finite")
    if field == "tags" and isinstance(value, list) and all(isinstance(tag, str) for tag in value):
        return ", ".join(value)
    text = json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool) or field in ("more_ranges", OTHER_KEYS):
        return text
    return Unreadable(text, "is not a value that this field can hold")

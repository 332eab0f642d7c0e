"""Working out a JSON file's outline. The hard part is to tell a record from a list whose entries have keys."""

import re
from collections import Counter, defaultdict
from typing import Any

from spawnwright.model.text import unused_name
from spawnwright.storage.sheets.cells.headers import (
    ENEMY_NOUNS,
    LEVEL_NOUNS,
    STAT_GROUPS,
    TOWER_NOUNS,
    UPGRADE_NOUNS,
    WAVE_NOUNS,
    header_key,
    known_field,
    noun_of,
)
from spawnwright.storage.sheets.cells.tree import ENTRY, VALUE, Node, Shape

_LISTED = WAVE_NOUNS | LEVEL_NOUNS | ENEMY_NOUNS | TOWER_NOUNS | UPGRADE_NOUNS
_NUMBERED = re.compile(r"(\D*)\d{1,9}")
_SAMPLED = 200
_MOST_KEYS = 2_000

Found = list[tuple[int, Any]]
"""Values, each with the index of the entry that holds it."""


def outline_of(document: Any) -> Node:
    shape = _shape("", [document])
    path = "" if shape == "record" else ENTRY
    return _filled(Node(ENTRY, path, "", shape, None), [(0, document)], {path})


def _holds_more(value: Any) -> bool:
    return isinstance(value, dict | list)


def _items(value: Any) -> list[tuple[Any, Any]]:
    """Without nulls, and without keys such as _comment and $schema."""
    if isinstance(value, dict):
        return [(key, item) for key, item in value.items() if item is not None and not key.startswith(("_", "$", "//"))]
    items = value if isinstance(value, list) else [value]
    return [(position, item) for position, item in enumerate(items, 1) if item is not None]


def _shape(key: str, values: list[Any]) -> Shape:
    records = [value for value in values if isinstance(value, dict) and value][:_SAMPLED]
    lists = [value for value in values if isinstance(value, list) and value][:_SAMPLED]
    if len(records) > len(lists):
        return "list" if _is_keyed(key, records) else "record"
    if not lists:
        return "value"
    if all(map(_is_a_row, lists)):
        return "record"
    return "list" if any(_holds_more(item) for items in lists for item in items) else "series"


def _is_a_row(items: list[Any]) -> bool:
    """Such as ["orc", 5, 0.5], where each position has its own meaning."""
    kinds = [type(item) is str for item in items if type(item) in (str, int, float)]
    return len(set(kinds)) == 2 or (False in kinds and any(map(_holds_more, items)))


def _is_a_field(key: str) -> bool:
    return not _NUMBERED.fullmatch(key) and (
        header_key(key) in STAT_GROUPS or (noun_of(key) in _LISTED and key.casefold().endswith(("s", "list", "data")))
    )


def _is_keyed(key: str, records: list[dict[str, Any]]) -> bool:
    items = [item for record in records for item in _items(record)]
    names = {name for name, _ in items}
    if items and all(type(value) is int for _, value in items):
        is_plural = key.casefold().endswith(("s", "composition"))
        are_stats = any(known_field(name) or noun_of(name) in ("count", "amount") for name in names)
        return is_plural and noun_of(key) in ENEMY_NOUNS | {"count"} and not (are_stats and len(records[0]) > 1)
    inner = [(name, value) for name, value in items if _holds_more(value)]
    if not inner or any(_is_a_field(name) for name, _ in inner):
        return False
    if len(inner) < len(items) and (key or 3 * len(inner) < 2 * len(items)):  # a file may state its version
        return False
    if noun_of(key) in _LISTED or all(_NUMBERED.fullmatch(name) for name, _ in inner):
        return True
    keys = [_inner_keys(value) for _, value in inner]
    if len(names) == 1:
        return not key and isinstance(inner[0][1], dict) and not any(map(_is_a_field, keys[0]))
    shared = Counter(name for each in keys for name in each).most_common(1)
    is_same_record = len(records) > 1 and all(record.keys() == records[0].keys() for record in records)
    return bool(shared) and 3 * shared[0][1] > 2 * len(keys) and not is_same_record


def _inner_keys(value: Any) -> set[str]:
    if isinstance(value, dict):
        return set(value)
    return {key for item in value[:_SAMPLED] for key in (_inner_keys(item) if _holds_more(item) else [VALUE])}


def _as_record(value: Any) -> dict[str, Any]:
    """Keys such as level1 and level2 are gathered into one list."""
    if not _holds_more(value):
        return {VALUE: value}
    record = {str(key): item for key, item in _items(value)}
    by_stem = defaultdict(list)
    for key, item in record.items():
        if _holds_more(item) and (numbered := _NUMBERED.fullmatch(key)) and noun_of(numbered[1]) in _LISTED:
            by_stem[numbered[1].strip("_- ")].append(key)
    for stem, keys in by_stem.items():
        record[unused_name(stem, record)] = {key: record.pop(key) for key in keys}
    return record


def _filled(node: Node, found: Found, paths: set[str]) -> Node:
    if node.is_plain:
        node.values = [item for _, value in found for _, item in _items(value) if not _holds_more(item)]
        return node
    if node.shape == "record":
        node.entries = [(holder, _as_record(value)) for holder, value in found if _holds_more(value)]
    else:
        _list_entries(node, found)
    by_key: defaultdict[str, Found] = defaultdict(list)
    for index, (_, entry) in enumerate(node.entries):
        for key, value in entry.items():
            by_key[key].append((index, value))
    for key, held in list(by_key.items())[:_MOST_KEYS]:
        is_unnamed = key in (ENTRY, VALUE)
        path = unused_name(f"{node.path}.{key}" if node.parent or key == ENTRY else key, paths).lstrip(".")
        paths.add(path)
        shape = _shape(node.key if is_unnamed else key, [value for _, value in held])
        if key == ENTRY and len(by_key) == 1 and node.shape == "list":
            shape = "list"
        child = Node(key, path, node.noun if is_unnamed else noun_of(key), shape, node)
        node.children.append(_filled(child, held, paths))
    return node


def _list_entries(node: Node, found: Found) -> None:
    items = [(holder, key, item) for holder, value in found if _holds_more(value) for key, item in _items(value)]
    node.is_keyed = any(isinstance(key, str) for _, key, _ in items)
    if node.is_keyed and any(_holds_more(item) for _, _, item in items):
        items = [each for each in items if _holds_more(each[2])]
    node.values = [key for _, key, _ in items]
    wrapper = {"list": ENTRY, "series": VALUE}.get(_shape(ENTRY, [item for _, _, item in items]))
    node.entries = [(holder, {wrapper: item} if wrapper else _as_record(item)) for holder, _, item in items]


def part_of(document: Any, path: str) -> Any:
    """The document with nothing but the list at this path, and the plain values around it. None if there is none."""
    if not isinstance(document, dict):
        return None
    around = {key: value for key, value in document.items() if not _holds_more(value)}
    for key, value in document.items():
        if _holds_more(value) and f"{path}.".casefold().startswith(f"{key}.".casefold()):
            inner = part_of(value, path[len(key) + 1 :]) if len(path) > len(key) else value
            if inner is not None:
                return around | {key: inner}
    return None

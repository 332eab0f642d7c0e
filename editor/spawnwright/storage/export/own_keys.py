"""Records as the export holds them, with a studio's own keys."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from spawnwright.model.record import OWN_KEYS, Record

_SIMPLE = {str, int, float, bool, type(None)}


def with_own_keys(data: Mapping[str, Any], keys: dict[str, Any], fields: Collection[str]) -> dict[str, Any]:
    """Add a studio's keys. One goes under `own_keys` if `data` or `fields` has its name, even where ours is absent."""
    apart = {key: value for key, value in keys.items() if key in data or key in fields or key == OWN_KEYS}
    joined = {**data, **{key: value for key, value in keys.items() if key not in apart}}
    return joined | {OWN_KEYS: apart} if apart else joined


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [item if type(item) in _SIMPLE else _plain(item) for item in value]
    return exported(value) if isinstance(value, Record) else value


@cache
def _field_names(kind: type[Record]) -> tuple[str, ...]:
    return tuple(kind.model_fields)


def exported(record: Record, *, without: Collection[str] = (), **worked_out: Any) -> dict[str, Any]:
    """Every field of a record, less some, and with those that the export works out replaced or added."""
    values = vars(record)
    names = _field_names(type(record))
    fields = {name: values[name] for name in names if name not in without}
    for name, value in fields.items():
        if type(value) not in _SIMPLE and name not in worked_out:
            fields[name] = _plain(value)
    fields.update(worked_out)
    own_keys = record.unknown_keys
    return with_own_keys(fields, own_keys, names) if own_keys else fields

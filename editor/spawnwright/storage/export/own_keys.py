"""Records as the export holds them, with a studio's own keys under their own names."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from spawnwright.model.record import Record

GIVEN_WAY = "spawnwright_"
"""Goes before the name of a key of ours where a studio's key has that name."""
_SIMPLE = {str, int, float, bool, type(None)}


def with_own_keys(
    data: Mapping[str, Any], own_keys: dict[str, Any], first_keys: Collection[str], optional_keys: Collection[str] = ()
) -> dict[str, Any]:
    """Add a studio's keys. They yield to the export's `first_keys`; any key that it has gained yields to them.

    One of our `optional_keys` gives way even when it is absent, as null, or a game would take the studio's for ours.
    """
    joined = dict(data)
    for key, value in own_keys.items():
        if key in first_keys:
            continue
        if key in data or key in optional_keys:
            joined[GIVEN_WAY + key] = data.get(key)
        joined[key] = value
    return joined


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [item if type(item) in _SIMPLE else _plain(item) for item in value]
    return exported(value) if isinstance(value, Record) else value


@cache
def _field_names(kind: type[Record]) -> tuple[str, ...]:
    return tuple(kind.model_fields)


def exported(
    record: Record, *, without: Collection[str] = (), first_keys: Collection[str] = (), **worked_out: Any
) -> dict[str, Any]:
    """Every field of a record, less some, and with those that the export works out replaced or added."""
    values = vars(record)
    fields = {name: values[name] for name in _field_names(type(record)) if name not in without}
    for name, value in fields.items():
        if type(value) not in _SIMPLE and name not in worked_out:
            fields[name] = _plain(value)
    return with_own_keys(fields | worked_out, record.unknown_keys, first_keys)

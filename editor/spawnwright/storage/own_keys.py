"""Records as the export holds them, with a studio's own keys under their own names."""

from collections.abc import Collection, Mapping
from typing import Any

from spawnwright.model.record import Record

GIVEN_WAY = "spawnwright_"
"""Goes before the name of a key of ours where a studio's key has that name."""


def with_own_keys(data: Mapping[str, Any], own_keys: dict[str, Any], first_keys: Collection[str]) -> dict[str, Any]:
    """Add a studio's keys. They yield to the export's `first_keys`; any key that it has gained yields to them."""
    joined = dict(data)
    for key, value in own_keys.items():
        if key in first_keys:
            continue
        if key in data:
            joined[GIVEN_WAY + key] = data[key]
        joined[key] = value
    return joined


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return exported(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value


def exported(
    record: Record, *, without: Collection[str] = (), first_keys: Collection[str] = (), **worked_out: Any
) -> dict[str, Any]:
    """Every field of a record, less some, and with those that the export works out replaced or added."""
    fields = {name: _plain(getattr(record, name)) for name in type(record).model_fields if name not in without}
    return with_own_keys(fields | worked_out, record.unknown_keys, first_keys)

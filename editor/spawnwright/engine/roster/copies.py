"""A game gets its own copy of a record. A record is frozen, but its stats and a studio's keys are not."""

from copy import copy, deepcopy
from typing import TypeVar

from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.record import Record

Kind = TypeVar("Kind", Archetype, Pack)


def _has_studio_keys(record: Record) -> bool:
    if record.__pydantic_extra__:
        return True
    values = vars(record)
    for name in record.__pydantic_fields_set__:  # a default holds none
        value = values[name]
        for part in value if type(value) is tuple else (value,):
            if hasattr(part, "__pydantic_extra__") and _has_studio_keys(part):
                return True
    return False


def own_copy(record: Kind) -> Kind:
    if _has_studio_keys(record):
        return deepcopy(record)
    copied = copy(record)  # several times quicker, and a game picks often
    if isinstance(copied, Archetype):
        vars(copied)["stats"] = dict(copied.stats)
    return copied

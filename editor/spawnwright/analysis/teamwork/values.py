"""A project as the diff and the merge walk it. They know no field by name but those given here."""

from collections.abc import Hashable
from enum import Enum
from typing import Any, NamedTuple

from spawnwright.model.archetype import Child
from spawnwright.model.dungeon.floors import Member, RoomBonus, Tag, Tier
from spawnwright.model.dungeon.tables import Entry
from spawnwright.model.dungeon.wanderers import DistanceMessage
from spawnwright.model.nights import UNWRITTEN, Night
from spawnwright.model.project import Project
from spawnwright.model.record import Record, Tile, about
from spawnwright.model.siege.map import Map, Point
from spawnwright.model.targets import band_fields
from spawnwright.model.versions import held_kinds


class Absent(Enum):
    """Stands for a key or an entry that a version lacks, since null is a value."""

    ABSENT = "absent"


ABSENT = Absent.ABSENT

_KEY_FIELDS: dict[type, str] = {Tag: "name", Tier: "tier"}
_SUBJECT_FIELDS: dict[type, tuple[str, ...]] = {
    Entry: ("archetype", "pack", "table"),
    Member: ("archetype",),
    Child: ("archetype",),
    RoomBonus: ("room", "roles", "tags"),
    DistanceMessage: ("within",),
}


class Versions(NamedTuple):
    base: Project
    ours: Project
    theirs: Project


class Portal(Record):
    """A portal with its route, which a map keeps in two lists that must move together."""

    tile: Tile = about(..., "Tile", "Where enemies come from.")
    route: tuple[Point, ...] | None = about(None, "Route", "The points that they follow.")


def fields_of(record: Record) -> dict[str, Any]:
    fields = {name: getattr(record, name) for name in type(record).model_fields}
    if isinstance(record, Map):
        del fields["routes"]
        fields["portals"] = tuple(Portal(tile=tile, route=record.route(at)) for at, tile in enumerate(record.portals))
    return fields


def stored_fields(name: str, value: Any, kind: type[Record]) -> dict[str, Any]:
    """One item of `fields_of`, as the record holds it."""
    if kind is not Map or name != "portals":
        return {name: value}
    routes = [portal.route for portal in value]
    return {"portals": tuple(portal.tile for portal in value), "routes": tuple(routes) if any(routes) else ()}


def every_night(project: Project) -> tuple[Night, ...]:
    """The written nights and then the campaign's, so that writing one is an edit of it and no insertion."""
    return project.nights + (UNWRITTEN,) * (project.night_count - len(project.nights))


def fingerprint(value: Any) -> Hashable:
    """Equal for equal values, whatever the order of their keys. Unlike ==, it tells true from 1."""
    if isinstance(value, Record):
        fields = tuple(fingerprint(getattr(value, name)) for name in type(value).model_fields)
        return type(value), fields, fingerprint(value.unknown_keys)
    if isinstance(value, dict):
        return frozenset((key, fingerprint(item)) for key, item in value.items())
    if isinstance(value, tuple | list):
        return tuple(map(fingerprint, value))
    return (bool, value) if isinstance(value, bool) else value


def same(one: Any, other: Any) -> bool:
    return one is other or (one == other and fingerprint(one) == fingerprint(other))


def are_alike(kind: type, *values: Any) -> bool:
    """Whether all are of one type, which is of this kind."""
    return len(set(map(type, values))) == 1 and isinstance(values[0], kind)


def are_lists(*values: Any) -> bool:
    """Whether they are lists of records or of words. Numbers, such as a tile or a route, are one value."""
    return are_alike(tuple, *values) and all(isinstance(each[0], Record | str) for each in values if each)


def key_field(entry: Any) -> str | None:
    """The field that is unique within the entry's list, if there is one."""
    return "id" if "id" in getattr(type(entry), "model_fields", ()) else _KEY_FIELDS.get(type(entry))


def subject_of(entry: Any) -> Hashable | None:
    """What an entry is about: its id, or what it yields or measures. None where only its place tells."""
    if isinstance(entry, str):
        return entry
    if key := key_field(entry):
        return (getattr(entry, key),)
    names = _SUBJECT_FIELDS.get(type(entry), ())
    if is_target(entry):
        names = tuple(name for name in type(entry).model_fields if name not in band_fields(entry))
    return tuple((name, getattr(entry, name)) for name in names) or None


def is_target(entry: Any) -> bool:
    return isinstance(entry, held_kinds(Project)["targets"])

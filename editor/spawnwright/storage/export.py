"""The export: plain JSON with nothing left for a game to work out."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from spawnwright.engine import floors
from spawnwright.engine.appearances import appearances
from spawnwright.engine.export_size import TOO_LARGE, export_fits
from spawnwright.engine.floors import Query
from spawnwright.engine.nights import active_portals, night_schedule, seconds, spawn_portals
from spawnwright.engine.packs import pack_odds
from spawnwright.engine.roster import roster_of
from spawnwright.engine.stats import night_stats, stats_at, turret_damage
from spawnwright.engine.tiers import floor_to_difficulty_range, resolved
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import FileError
from spawnwright.model.floors import Member
from spawnwright.model.project import Project
from spawnwright.model.references import room_names
from spawnwright.storage.export_shape import (
    EVALUATED_BY_NIGHT,
    ArchetypeOdds,
    ExportedFloor,
    ExportedNight,
    Json,
    QueueEntry,
    Table,
)
from spawnwright.storage.files import write_file
from spawnwright.storage.json_text import json_pieces
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project_file import EXPORT_KIND

_Data = TypeVar("_Data", bound=Mapping[str, Any])


def _sections(project: Project) -> Json:
    """The keys of `Export`. Floors and nights are iterators, so that only one of them need be in memory."""
    rooms = room_names(project)
    appears, _ = appearances(project)
    if not export_fits(project, appears):
        raise FileError(TOO_LARGE)
    data: Json = {
        "format_version": project.format_version,
        "kind": EXPORT_KIND,
        "name": project.name,
        "archetypes": [_archetype(project, archetype) for archetype in project.archetypes],
        "tags": [tag.model_dump() for tag in project.tags],
        "room_bonuses": [rule.model_dump() for rule in project.room_bonuses],
        "out_of_depth": project.out_of_depth.model_dump(),
        "floors": (_floor(project, floor, rooms, np.flatnonzero(row).tolist()) for floor, row in enumerate(appears, 1)),
        "pack_share": project.pack_share,
        "packs": [pack.model_dump() | {"members": _members(pack.members)} for pack in project.packs],
        "wanderers": project.wanderers.model_dump(),
        "map": project.map.model_dump() | {"width": project.map.width, "height": project.map.height},
        "siege": project.siege.model_dump(exclude=EVALUATED_BY_NIGHT),
        "nights": (_night(project, number) for number in range(1, len(project.nights) + 1)),
    }
    return _with_unknown_keys(data, project.unknown_keys)


def _with_unknown_keys(data: _Data, unknown_keys: Json) -> _Data:
    return cast(_Data, {**data, **{key: value for key, value in unknown_keys.items() if key not in data}})


def _archetype(project: Project, archetype: Archetype) -> Json:
    data: Json = archetype.model_dump(exclude={"stats"}) | resolved(project, archetype)
    data |= {"name": archetype.label, "colour": archetype.shown_colour}
    data["spawn_conditions"] = {key: value for key, value in data["spawn_conditions"].items() if value is not None}
    if archetype.abilities.grab_time is None:
        data["abilities"]["grab_time"] = project.siege.grab_time
    return data


def _members(members: tuple[Member, ...]) -> list[Json]:
    return [member.model_dump() | {"max_count": member.most} for member in members]


def _table(project: Project, floor: int, query: Query) -> Table:
    table = floors.Table(project, floor, query)  # table_for would keep hundreds of them in memory
    entries: list[ArchetypeOdds] = []
    for archetype, p, fallback in zip(table.archetypes, table.probabilities, table.fallbacks, strict=True):
        entries.append({"id": archetype.id, "probability": p})
        if fallback != table.fallback:
            entries[-1]["fallback"] = fallback
    packs = [] if query.wanderer else pack_odds(project, floor, query.room)
    return {
        "fallback": table.fallback,
        "archetypes": entries,
        "packs": [{"id": pack.id, "probability": p} for pack, p in packs],
    }


def _floor(project: Project, floor: int, rooms: list[str], present: list[int]) -> ExportedFloor:
    archetypes = [project.archetypes[index] for index in present]
    return {
        "number": floor,
        "difficulty_range": floor_to_difficulty_range(floor, project=project),
        "stats": {archetype.id: stats_at(project, archetype, floor) for archetype in archetypes},
        "table": _table(project, floor, Query()),
        "rooms": {room: _table(project, floor, Query(room)) for room in rooms},
        "wanderers": _table(project, floor, wanderer_query(project.wanderers)),
    }


def _night(project: Project, number: int) -> ExportedNight:
    night, schedule = project.nights[number - 1], night_schedule(project, number)
    queue, previous = [], 0.0
    for spawn, portal in zip(schedule.spawns, spawn_portals(project, number), strict=True):
        x, y = project.map.portals[portal]
        entry: QueueEntry = {
            "type": spawn.archetype,
            "time": spawn.time,
            "delay": seconds(spawn.time - previous),
            "x": x,
            "y": y,
        }
        queue.append(_with_unknown_keys(entry, spawn.unknown_keys))
        previous = spawn.time
    archetypes = map(roster_of(project).require, schedule.totals)
    data: ExportedNight = {
        "number": number,
        "name": night.name,
        "bonus": night.bonus,
        "stats": {archetype.id: night_stats(project, archetype, number) for archetype in archetypes},
        "turret_damage": turret_damage(project, number),
        "active_portals": active_portals(project, number),
        "queue": queue,
    }
    return _with_unknown_keys(data, night.unknown_keys)


def export_data(project: Project) -> Json:
    """The whole export of a project that has no errors."""
    return {key: list(value) if isinstance(value, Iterator) else value for key, value in _sections(project).items()}


def export_pieces(project: Project) -> Iterator[bytes]:
    """The export's text, a floor or a night at a time."""
    return json_pieces(_sections(project))


def export_bytes(project: Project) -> bytes:
    return b"".join(export_pieces(project))


def write_export(project: Project, path: Path) -> None:
    require_replaceable(path, Kind.EXPORT)
    write_file(path, export_pieces(project))

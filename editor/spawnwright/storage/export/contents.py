"""The export: plain JSON with nothing left for a game to work out."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from spawnwright.engine.dungeon.appearances import appearances
from spawnwright.engine.dungeon.tables.depth import entrance_floors, floors_asked
from spawnwright.engine.export_size import TOO_LARGE, export_fits, require_nights_fit
from spawnwright.engine.parts_used import sides_of, uses_siege
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.stats import grab_time
from spawnwright.engine.roster.tiers import resolved
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import OutOfDepth, Pack
from spawnwright.model.dungeon.tables import NamedTable
from spawnwright.model.errors import FileError
from spawnwright.model.project import Project
from spawnwright.model.siege.map import GUESSES, Map
from spawnwright.storage.collecting import without_collecting
from spawnwright.storage.export.nights import exported_night
from spawnwright.storage.export.own_keys import exported, with_own_keys
from spawnwright.storage.export.shape import (
    BY_FLOOR,
    EVALUATED_BY_NIGHT,
    EXPORT_VERSION,
    IN_TABLE_FLOORS,
    Json,
)
from spawnwright.storage.export.table_rules import exported_rules
from spawnwright.storage.export.tables import exported_floors, exported_table_floors
from spawnwright.storage.json_text import json_pieces
from spawnwright.storage.kinds import Kind
from spawnwright.storage.project.project_file import EXPORT_KIND
from spawnwright.storage.replacing import write_over

Item = TypeVar("Item")


class _Tally:
    """Reports each floor and night as it is written, which is also where an export can be cancelled."""

    def __init__(self, project: Project, progress: Progress) -> None:
        self._progress = progress
        self._done = 0
        self._total = project.floors + project.night_count + sum(floors_asked(project, t.id) for t in project.tables)

    def count(self, records: Iterable[Item]) -> Iterator[Item]:
        for record in records:
            # Named tables may be written past their own floors.
            self._progress.report(min(self._done / self._total, 1), "Exporting")
            self._done += 1
            yield record


def _sections(project: Project, progress: Progress) -> Json:
    """The keys of `Export`. Floors and nights are iterators, so that only one of them need be in memory."""
    project = project.with_only_towers_here()
    require_nights_fit(project)
    appears, _ = appearances(project)
    if not export_fits(project, appears):
        raise FileError(TOO_LARGE)
    progress.check()
    tally = _Tally(project, progress)
    data: Json = {
        "format_version": EXPORT_VERSION,
        "kind": EXPORT_KIND,
        "name": project.name,
        "level": project.level.id,
        "mode": project.mode.id,
        "archetypes": [_archetype(project, archetype) for archetype in project.archetypes],
        "tags": [exported(tag) for tag in project.tags],
        "room_bonuses": [exported(rule) for rule in project.room_bonuses],
        "out_of_depth": _depth_roll(project.out_of_depth),
        "floors": tally.count(exported_floors(project, appears)),
        "endless": project.endless,
        "pack_share": project.pack_share,
        "packs": [_pack(pack) for pack in project.packs],
        "tables": [_named_table(project, table) for table in project.tables],
        "table_floors": tally.count(exported_table_floors(project)),
        "table_rules": exported_rules(project),
        "wanderers": _wanderers(project),
        "map": _map(project.map),
        "towers": _towers(project),
        "siege": exported(project.siege, without=EVALUATED_BY_NIGHT),
        "nights": tally.count(exported_night(project, number) for number in range(1, project.night_count + 1)),
    }
    if not uses_siege(project):
        del data["map"], data["siege"]
    own_keys = project.unknown_keys | project.level.unknown_keys | project.mode.unknown_keys
    return with_own_keys(data, own_keys, Project.model_fields)


def _wanderers(project: Project) -> Json:
    """A game that is only a siege keeps the numbers, which a runtime may read, but has nothing to say."""
    return exported(project.wanderers) if sides_of(project).may_have_floors else exported(project.wanderers, message="")


def _archetype(project: Project, archetype: Archetype) -> Json:
    conditions = exported(archetype.spawn_conditions)
    worked_out: Json = {
        **resolved(project, archetype),
        "name": archetype.label,
        "colour": archetype.shown_colour,
        "spawn_conditions": {key: value for key, value in conditions.items() if value is not None},
        "abilities": exported(archetype.abilities, grab_time=grab_time(project, archetype)),
    }
    if archetype.item:
        del worked_out["abilities"]
        return exported(archetype, without={"stats", "abilities"}, spawn_weight=0, more_ranges=[], **worked_out)
    return exported(archetype, without={"stats"}, **worked_out)


def _map(siege_map: Map) -> Json:
    routes = [siege_map.route(portal) for portal in range(len(siege_map.portals))]
    return exported(
        siege_map,
        without=GUESSES,
        routes=[route and [list(point) for point in route] for route in routes],
        width=siege_map.width,
        height=siege_map.height,
    )


def _towers(project: Project) -> list[Json]:
    return [
        exported(tower, without={"damage"}, name=tower.label, colour=tower.shown_colour) for tower in project.towers
    ]


def _pack(pack: Pack) -> Json:
    return exported(pack, members=[exported(member, max_count=member.most) for member in pack.members])


def _depth_roll(roll: OutOfDepth) -> Json:
    formulas: Json = {name: None for name in BY_FLOOR if isinstance(getattr(roll, name), str)}
    return exported(roll, **formulas)


def _named_table(project: Project, table: NamedTable) -> Json:
    entrance = table.entrance and exported(table.entrance, max_floor=entrance_floors(project, table.entrance)[-1])
    floors = floors_asked(project, table.id)
    return exported(table, without=IN_TABLE_FLOORS, name=table.label, floors=floors, entrance=entrance)


def export_pieces(project: Project, progress: Progress | None = None) -> Iterator[bytes]:
    """The text of the export of a project that has no errors, a floor or a night at a time."""
    return json_pieces(_sections(project, progress or Progress()))


def export_bytes(project: Project) -> bytes:
    return b"".join(export_pieces(project))


@without_collecting()
def write_export(project: Project, path: Path, progress: Progress | None = None) -> Path | None:
    """A cancelled export leaves the old file as it was. Returns the backup of one that was not written here."""
    # An edited export cannot be told from a teammate's, and a question after each pull would stop every build.
    return write_over(path, Kind.EXPORT, export_pieces(project, progress), force=True)

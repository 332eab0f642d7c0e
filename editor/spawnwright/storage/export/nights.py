"""A night of the export: its queue, and every number that its fight needs."""

from functools import cache
from typing import Any

from spawnwright.engine.nights.schedule import active_portals, night_schedule, seconds, spawn_portals
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import OwnStats, night_bonus, night_stats, princess_damage
from spawnwright.engine.siege.towers import hit, princess_kind, princess_shoots, tower_damage
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.storage.export.own_keys import with_own_keys
from spawnwright.storage.export.shape import ExportedNight, Hits, Json, QueueEntry


def _stats(project: Project, number: int, archetype_id: str, own: OwnStats = ()) -> dict[str, float]:
    return night_stats(project, roster_of(project).require(archetype_id), number, own)


def _hits(project: Project, number: int, archetype_id: str, stats: dict[str, float]) -> Hits:
    tags = roster_of(project).require(archetype_id).tags
    hits: Hits = {
        "towers": {tower.id: hit(project, tower, tags, stats, number) for tower in project.towers},
        "princess": hit(project, princess_kind(project), tags, stats, number) if princess_shoots(project) else None,
    }
    jumps = {
        tower.id: [hit(project, tower, tags, stats, number, jump) or 0.0 for jump in range(1, tower.chain + 1)]
        for tower in project.towers
        if tower.chain and hits["towers"][tower.id] is not None
    }
    if jumps:
        hits["jumps"] = jumps
    return hits


def _queue(project: Project, number: int, usual_hits: dict[str, Hits]) -> list[Any]:
    @cache
    def stats_and_hits(archetype_id: str, own: OwnStats) -> tuple[dict[str, float], Hits]:
        stats = _stats(project, number, archetype_id, own)
        return {name: stats[name] for name, _ in own}, _hits(project, number, archetype_id, stats)

    group_names = [group.name for _, group in project.night_groups(number)]
    queue = []
    previous = 0.0
    for spawn, portal in zip(night_schedule(project, number).spawns, spawn_portals(project, number), strict=True):
        x, y = project.map.portals[portal]
        entry: QueueEntry = {
            "type": spawn.archetype,
            "time": spawn.time,
            "delay": seconds(spawn.time - previous),
            "x": x,
            "y": y,
        }
        if group_names[spawn.group]:
            entry["group"] = group_names[spawn.group]
        if project.map.route(portal):
            entry["route"] = portal
        if spawn.own_stats:
            stats, hits = stats_and_hits(spawn.archetype, spawn.own_stats)
            entry["stats"] = stats
            if hits != usual_hits[spawn.archetype]:
                entry["hits"] = hits
        queue.append(with_own_keys(entry, spawn.unknown_keys, QueueEntry.__optional_keys__))
        previous = spawn.time
    return queue


def exported_night(project: Project, number: int) -> Json:
    night = project.night(number)
    present = with_descendants(project, night_schedule(project, number).totals)
    stats = {archetype_id: _stats(project, number, archetype_id) for archetype_id in present}
    hits = {archetype_id: _hits(project, number, archetype_id, stats[archetype_id]) for archetype_id in present}
    data: ExportedNight = {
        "number": number,
        "name": night.name,
        "bonus": night_bonus(project, number),
        "stats": stats,
        "princess_damage": princess_damage(project, number),
        "tower_damage": {tower.id: tower_damage(tower, number) for tower in project.towers},
        "hits": hits,
        "active_portals": active_portals(project, number),
        "queue": _queue(project, number, hits),
    }
    return with_own_keys(data, night.unknown_keys, Night.model_fields)

"""Who has, and who uses, each kind of name."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.model.nights import Spawn
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import archetype_uses, pack_uses, table_uses, tag_filters, tower_uses
from spawnwright.model.targets import NightTarget, ShareTarget, TotalTarget

Holders = dict[str, dict[Hashable, Any]]
"""By name, who holds it and with what value. An archetype is known by its id, and all else by a tuple."""


def _player_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, target in enumerate(project.targets):
        if isinstance(target, NightTarget):
            yield target.player, ("targets", index)


def _tower_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for used, place in tower_uses(project):
        yield used, place[:3] if place[0] == "towers" else place  # a branch is the same use wherever it is listed
    for index, player in enumerate(project.players):
        for piece in player.limits:
            yield piece, ("players", index, "limits")


USES: dict[str, Callable[[Project], Iterable[tuple[str, Place]]]] = {
    "pack": pack_uses,
    "table": table_uses,
    "tower": _tower_uses,
    "player": _player_uses,
    "archetype": archetype_uses,
}


def records_of(project: Project, kind: str) -> dict[str, Any]:
    """By id, with the players that a project has until it lists its own."""
    records = players_of(project) if kind == "player" else getattr(project, f"{kind}s")
    return {record.id: record for record in records}


def _gathered(held: Iterable[tuple[Hashable, dict[str, Any]]]) -> Holders:
    holders: Holders = {}
    for holder, values in held:
        for name, value in values.items():
            holders.setdefault(name, {})[holder] = value
    return holders


def _held_tags(project: Project) -> Iterator[tuple[Hashable, dict[str, Any]]]:
    yield from ((each.id, dict.fromkeys(each.tags)) for each in project.archetypes)
    yield from ((("tower", each.id), each.against) for each in project.towers)
    yield from ((place, dict.fromkeys(tags)) for place, tags in tag_filters(project))
    yield ("tags",), {tag.name: None for tag in project.tags}
    yield ("targets",), {each.tag: None for each in project.targets if isinstance(each, ShareTarget) and each.tag}


def _held_stats(project: Project) -> Iterator[tuple[Hashable, dict[str, Any]]]:
    yield from ((each.id, each.stats) for each in project.archetypes)
    yield ("default_stats",), project.default_stats
    yield from ((("steps",), step.stats) for _, step in project.steps() if isinstance(step, Spawn))
    rules = [project.best_of, *(table.best_of for table in project.tables)]
    yield ("best_of",), {rule.stat: None for rule in rules if rule.stat}
    yield ("targets",), {each.stat: None for each in project.targets if isinstance(each, TotalTarget)}


HOLDERS: dict[str, Callable[[Project], Holders]] = {
    "stat": lambda project: _gathered(_held_stats(project)),
    "tag": lambda project: _gathered(_held_tags(project)),
}


def _room_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, archetype in enumerate(project.archetypes):
        if room := archetype.spawn_conditions.required_room_tag:
            yield room, ("archetypes", index, "spawn_conditions", "required_room_tag")
    for index, pack in enumerate(project.packs):
        if pack.preferred_room:
            yield pack.preferred_room, ("packs", index, "preferred_room")
    for index, rule in enumerate(project.room_bonuses):
        yield rule.room, ("room_bonuses", index, "room")
    for index, target in enumerate(project.targets):
        if room := getattr(target, "room", None):
            yield room, ("targets", index, "room")


def _role_uses(project: Project) -> Iterator[tuple[str, Place]]:
    for index, archetype in enumerate(project.archetypes):
        if archetype.role:
            yield archetype.role, ("archetypes", index, "role")
    for index, rule in enumerate(project.room_bonuses):
        for position, role in enumerate(rule.roles):
            yield role, ("room_bonuses", index, "roles", position)


LABELS: dict[str, Callable[[Project], Iterable[tuple[str, Place]]]] = {"room": _room_uses, "role": _role_uses}
"""Names that have no record and no rename in the editor, so they are retyped at each place."""

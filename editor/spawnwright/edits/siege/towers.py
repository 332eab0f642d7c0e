"""Edits of the kinds of tower. A kind is given by its index."""

from collections.abc import Iterable, Mapping
from typing import Any

from spawnwright.edits.levels import in_every_level
from spawnwright.edits.records import insert, put, remove, update
from spawnwright.edits.roster.colours import colour_of_copy, paintbox
from spawnwright.model.errors import MalformedError
from spawnwright.model.names import Spellings
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.references import tower_uses
from spawnwright.model.siege import Build
from spawnwright.model.text import unused_name
from spawnwright.model.towers import Tower

_FIRST_TOWER = {"id": "turret", "cost": 15, "cost_step": 5, "range": 3.5, "cooldown": 0.5, "damage": "2 + floor(n/2)"}


def with_first_tower(before: Project, after: Project) -> Project:
    """An edit that gives a project its first night also gives it a tower, so that the night can be held."""
    if before.night_count or not after.night_count or after.towers:
        return after
    return after.changed(towers=[_FIRST_TOWER])


def _free_id(project: Project, wanted: str) -> str:
    return unused_name(wanted, {tower.id for tower in project.towers})


def add_tower(project: Project, wanted_id: str = "new_tower") -> Project:
    """Append a kind, under the first free id like `wanted_id`."""
    tower = Tower.from_data({"id": _free_id(project, wanted_id), "colour": paintbox(project).take()})
    return insert(project, ("towers",), None, tower)


def _copy(project: Project, index: int, suffix: str) -> Tower:
    tower = project.towers[index]
    colour = colour_of_copy(tower, paintbox(project))
    return tower.changed(id=_free_id(project, tower.id), name=tower.name and f"{tower.name} {suffix}", colour=colour)


def duplicate_tower(project: Project, index: int) -> Project:
    """Put a copy after it."""
    return insert(project, ("towers",), index + 1, _copy(project, index, "copy"))


def add_upgrade(project: Project, index: int) -> Project:
    """Put a copy after it, in the list and in its chain, that only an upgrade reaches."""
    upgrade = _copy(project, index, "upgrade").changed(upgrade_only=True, cost_step=0)
    project = update(project, ("towers", index), upgrades_to=upgrade.id)
    return insert(project, ("towers",), index + 1, upgrade)


def _move_limits(project: Project, old: str, new: str | None) -> Project:
    for index, player in enumerate(project.players):
        project = update(project, ("players", index), limits=_with_key_moved(player.limits, old, new))
    return project


@in_every_level
def redirect_tower_uses(project: Project, old: str, new: str) -> Project:
    """Make the upgrades, build entries and players' limits that name `old` name `new`."""
    for used, place in list(tower_uses(project)):
        if used == old:
            project = put(project, place, new)
    return _move_limits(project, old, new)


@in_every_level
def rename_tower(project: Project, index: int, new: str) -> Project:
    kinds = project.towers
    old = kinds[index].id
    renamed = kinds[index].changed(id=new)
    others = {tower.id for tower in kinds} - {old}
    if Spellings(others).of(renamed.id) in others:
        raise MalformedError(f"id: another tower is already called '{renamed.id}'")
    if renamed.id == old:
        return project
    return redirect_tower_uses(put(project, ("towers", index), renamed), old, renamed.id)


def set_tower_field(project: Project, index: int, name: str, value: Any) -> Project:
    if name == "id":
        return rename_tower(project, index, value)
    tower = project.towers[index]
    changed = tower.changed(**{name: value})
    return project if changed is tower else put(project, ("towers", index), changed)


def _builds_without(builds: Iterable[Build], tower_id: str) -> tuple[Build, ...]:
    """Drop each purchase of a kind, with the upgrades and the sale that were meant for it."""
    kept = []
    emptied: set[Tile] = set()
    for entry in builds:
        if entry.action == "tower" and entry.tower == tower_id:
            emptied.add(entry.tile)
        elif entry.action not in ("upgrade", "sell") or entry.tile not in emptied:
            emptied.discard(entry.tile)
            kept.append(entry)
    return tuple(kept)


@in_every_level
def delete_tower(project: Project, index: int) -> Project:
    """Delete a kind and the build entries and limits that name it. Its chain closes over the gap."""
    gone = project.towers[index]
    for at, tower in enumerate(project.towers):
        if tower.upgrades_to == gone.id:
            following = None if gone.upgrades_to in (tower.id, gone.id) else gone.upgrades_to
            project = update(project, ("towers", at), upgrades_to=following)
    for at, player in enumerate(project.players):
        project = update(project, ("players", at), builds=_builds_without(player.builds, gone.id))
    return remove(_move_limits(project, gone.id, None), ("towers",), [index])


def _with_key_moved(numbers: Mapping[str, float], old: str, new: str | None) -> dict[str, float]:
    """A number that `new` already has is kept."""
    if new is None or (new != old and new in numbers):
        return {key: number for key, number in numbers.items() if key != old}
    return {new if key == old else key: number for key, number in numbers.items()}


def replace_against(tower: Tower, old: str, new: str | None) -> Tower:
    """Move a tag's factor to another tag, or drop it."""
    return tower.changed(against=_with_key_moved(tower.against, old, new))

"""Edits of the kinds of tower. A kind is given by its index."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from spawnwright.edits.levels import change_game, in_every_level
from spawnwright.edits.records import insert, put, update
from spawnwright.edits.roster.colours import colour_of_copy, paintbox
from spawnwright.model.errors import MalformedError
from spawnwright.model.game import Level
from spawnwright.model.names import Spellings
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.references import tower_uses
from spawnwright.model.siege.rules import Build
from spawnwright.model.siege.tower_lines import lines_of, with_all_above
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import unused_name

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


def _upgrade_of(project: Project, tower: Tower, suffix: str) -> Tower:
    """A copy that only an upgrade reaches. It leaves its colour and picture to its line."""
    copy = tower.changed(id=_free_id(project, tower.id), name=tower.name and f"{tower.name} {suffix}", cost_step=0)
    return copy if tower.upgrade_only else copy.changed(upgrade_only=True, colour=None, icon="")


def add_upgrade(project: Project, index: int) -> Project:
    """Put a new level after it, in the list and in its line."""
    upgrade = _upgrade_of(project, project.towers[index], "upgrade")
    project = update(project, ("towers", index), upgrades_to=upgrade.id)
    return insert(project, ("towers",), index + 1, upgrade)


def add_branch(project: Project, index: int) -> Project:
    """Give it one more upgrade to choose from, which comes after it in the list."""
    tower = project.towers[index]
    branch = _upgrade_of(project, tower, "branch").changed(upgrades_to=None)
    project = update(project, ("towers", index), upgrades_to=(*tower.upgrades, branch.id))
    return insert(project, ("towers",), index + 1, branch)


def duplicate_tower(project: Project, index: int) -> Project:
    """Put a copy after it, with copies of its upgrades. The copy of an upgrade is a new branch beside it."""
    tower = project.towers[index]
    originals = with_all_above(project.towers, tower)
    taken = {each.id for each in project.towers}
    ids = {}
    for each in originals:
        ids[each.id] = unused_name(each.id, taken)
        taken.add(ids[each.id])
    first, *above = (
        each.changed(
            id=ids[each.id],
            name=each.name and f"{each.name} copy",
            upgrades_to=tuple(ids.get(name, name) for name in each.upgrades),
        )
        for each in originals
    )
    if lines_of(project.towers)[tower.id].below:
        project = _with_upgrades_replaced(project, {tower.id: (tower.id, first.id)})
    else:
        first = first.changed(colour=colour_of_copy(tower, paintbox(project)))
    return insert(project, ("towers",), index + 1, first, *above)


def _with_upgrades_replaced(project: Project, replacements: Mapping[str, Iterable[str]]) -> Project:
    def replaced(tower: Tower) -> Tower:
        if replacements.keys().isdisjoint(tower.upgrades):
            return tower
        return tower.changed(upgrades_to=tuple(new for old in tower.upgrades for new in replacements.get(old, (old,))))

    return project.changed(towers=tuple(map(replaced, project.towers)))


def _move_limits(project: Project, old: str, new: str | None) -> Project:
    for index, player in enumerate(project.players):
        project = update(project, ("players", index), limits=_with_key_moved(player.limits, old, new))
    return project


def _with_lists_following(before: Project, after: Project, old: str, new: str) -> Project:
    """Each level that had `old` has `new`, and no other level gains it."""

    def followed(level: Level) -> Level:
        listed = before.game.level(level.id).towers
        if listed is None:
            return level
        return level.changed(towers=tuple(dict.fromkeys(new if each == old else each for each in listed)))

    return change_game(after, lambda game: game.changed(levels=tuple(map(followed, game.levels))))


def redirect_tower_uses(project: Project, old: str, new: str) -> Project:
    """Make the upgrades, build entries, players' limits and levels that name `old` name `new`."""
    return _with_lists_following(project, _redirected(project, old, new), old, new)


@in_every_level
def _redirected(project: Project, old: str, new: str) -> Project:
    project = _with_upgrades_replaced(project, {old: (new,)})
    for used, place in list(tower_uses(project)):
        if used == old:
            project = put(project, place, new)
    return _move_limits(project, old, new)


def rename_tower(project: Project, index: int, new: str) -> Project:
    renamed = _renamed(project, index, new)
    return _with_lists_following(project, renamed, project.towers[index].id, renamed.towers[index].id)


@in_every_level
def _renamed(project: Project, index: int, new: str) -> Project:
    kinds = project.towers
    old = kinds[index].id
    renamed = kinds[index].changed(id=new)
    others = {tower.id for tower in kinds} - {old}
    if Spellings(others).of(renamed.id) in others:
        raise MalformedError(f"id: another tower is already called '{renamed.id}'")
    if renamed.id == old:
        return project
    return _redirected(put(project, ("towers", index), renamed), old, renamed.id)


def set_tower_field(project: Project, index: int, name: str, value: Any) -> Project:
    if name == "id":
        return rename_tower(project, index, value)
    tower = project.towers[index]
    changed = tower.changed(**{name: value})
    return project if changed is tower else put(project, ("towers", index), changed)


def _builds_without(builds: Iterable[Build], gone: Collection[str]) -> tuple[Build, ...]:
    """Drop each upgrade to these kinds, and each purchase of one with the upgrades and the sale meant for it."""
    kept = []
    emptied: set[Tile] = set()
    for entry in builds:
        if entry.action == "upgrade" and entry.tower in gone:
            continue
        if entry.action == "tower" and entry.tower in gone:
            emptied.add(entry.tile)
        elif entry.action not in ("upgrade", "sell") or entry.tile not in emptied:
            emptied.discard(entry.tile)
            kept.append(entry)
    return tuple(kept)


def _without_kinds(project: Project, gone: Collection[str]) -> Project:
    for at, player in enumerate(project.players):
        limits = {name: most for name, most in player.limits.items() if name not in gone}
        project = update(project, ("players", at), builds=_builds_without(player.builds, gone), limits=limits)
    project = project.changed(towers=tuple(tower for tower in project.towers if tower.id not in gone))
    return _with_upgrades_replaced(project, dict.fromkeys(gone, ()))


@in_every_level
def delete_tower(project: Project, index: int) -> Project:
    """Delete a kind and the build entries and limits that name it. Its line closes over the gap, and keeps its look."""
    gone = project.towers[index]
    lines = lines_of(project.towers)
    for at, tower in enumerate(project.towers):
        step = lines[tower.id]
        if step.level == 2 and step.first is gone:
            project = put(project, ("towers", at), step.shown)
    # In a cycle, closing the gap would make a kind its own upgrade.
    above = [name for name in gone.upgrades if name not in lines or gone.id not in lines[name].tower.upgrades]
    return _without_kinds(_with_upgrades_replaced(project, {gone.id: above}), {gone.id})


@in_every_level
def delete_line(project: Project, index: int) -> Project:
    """Delete a kind with all its upgrades."""
    return _without_kinds(project, {each.id for each in with_all_above(project.towers, project.towers[index])})


def _with_key_moved(numbers: Mapping[str, float], old: str, new: str | None) -> dict[str, float]:
    """A number that `new` already has is kept."""
    if new is None or (new != old and new in numbers):
        return {key: number for key, number in numbers.items() if key != old}
    return {new if key == old else key: number for key, number in numbers.items()}


def replace_against(tower: Tower, old: str, new: str | None) -> Tower:
    """Move a tag's factor to another tag, or drop it."""
    return tower.changed(against=_with_key_moved(tower.against, old, new))

"""Where a project mentions its archetypes, packs, tables, towers, tags and rooms, and what to call a place."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from spawnwright.model import limits
from spawnwright.model.dungeon.tables import Guarantee, Kind
from spawnwright.model.game import LEVEL_PARTS, Game, Level
from spawnwright.model.nights import Draw, Spawn
from spawnwright.model.places import section_of
from spawnwright.model.project import Project, Same, level_alone
from spawnwright.model.record import Place
from spawnwright.model.targets import NightTarget, ShareTarget, TotalTarget
from spawnwright.model.versions import FORMAT_VERSION

Uses = Callable[[Project], Iterable[tuple[str, Place]]]
_SINGULARS = {
    "room bonuses": "room bonus",
    "children": "child",
    "entries": "entry",
    "pool": "pool entry",
    "guaranteed": "guarantee",
}


def entry_uses(project: Project, kind: Kind) -> Iterator[tuple[str, Place]]:
    """Each id of this kind that a table's entry names, with the place of the entry."""
    for index, table in enumerate(project.tables):
        for position, entry in enumerate(table.entries):
            if used := getattr(entry, kind):
                yield used, ("tables", index, "entries", position)


def guarantees(project: Project) -> Iterator[tuple[str | None, Place, Guarantee]]:
    """Each one, with the id of its table and its own place. The main table's id is None."""
    for position, guarantee in enumerate(project.population.guaranteed):
        yield None, ("population", "guaranteed", position), guarantee
    for index, table in enumerate(project.tables):
        for position, guarantee in enumerate(table.population.guaranteed):
            yield table.id, ("tables", index, "population", "guaranteed", position), guarantee


def guarantee_uses(project: Project, kind: Kind) -> Iterator[tuple[str, Place]]:
    return ((used, place) for _, place, guarantee in guarantees(project) if (used := getattr(guarantee, kind)))


def pack_uses(project: Project) -> Iterator[tuple[str, Place]]:
    yield from entry_uses(project, "pack")
    yield from guarantee_uses(project, "pack")


def table_uses(project: Project) -> Iterator[tuple[str, Place]]:
    """Each id of a table that is referred to, with the place of the record whose `table` does so, or of a `drops`."""
    yield from entry_uses(project, "table")
    yield from guarantee_uses(project, "table")
    for index, archetype in enumerate(project.archetypes):
        if archetype.drops:
            yield archetype.drops, ("archetypes", index, "drops")
    for place, step in project.steps():
        if isinstance(step, Draw) and step.table:
            yield step.table, place
    for index, target in enumerate(project.targets):
        if isinstance(target, ShareTarget | TotalTarget) and target.table:
            yield target.table, ("targets", index)
    if project.wanderers.table:
        yield project.wanderers.table, ("wanderers",)


def archetype_uses(project: Project) -> Iterator[tuple[str, Place]]:
    """Each id that is referred to, with the place of the step, plan or other record that does so."""
    for index, archetype in enumerate(project.archetypes):
        for position, child in enumerate(archetype.abilities.children):
            yield child.archetype, ("archetypes", index, "abilities", "children", position)
    for place, step in project.steps():
        if isinstance(step, Spawn):
            yield step.spawn, place
    for index, night in enumerate(project.nights):
        for archetype_id in night.plan:
            yield archetype_id, ("nights", index, "plan")
    for index, entry in enumerate(project.campaign.pool):
        yield entry.archetype, ("campaign", "pool", index)
    for index, archetype_id in enumerate(project.tuning.locked_archetypes):
        yield archetype_id, ("tuning", "locked_archetypes", index)
    for index, pack in enumerate(project.packs):
        for position, member in enumerate(pack.members):
            yield member.archetype, ("packs", index, "members", position)
    yield from entry_uses(project, "archetype")
    yield from guarantee_uses(project, "archetype")
    for index, target in enumerate(project.targets):
        if isinstance(target, ShareTarget) and target.archetype:
            yield target.archetype, ("targets", index)


def tower_uses(project: Project) -> Iterator[tuple[str, Place]]:
    """Each id of a tower that an upgrade or a build entry names, with the place of the field that does so."""
    for index, tower in enumerate(project.towers):
        place: Place = ("towers", index, "upgrades_to")
        for position, upgrade in enumerate(tower.upgrades):
            yield upgrade, (*place, position) if len(tower.upgrades) > 1 else place
    for index, player in enumerate(project.players):
        for position, entry in enumerate(player.builds):
            if entry.action in ("tower", "upgrade") and entry.tower:
                yield entry.tower, ("players", index, "builds", position, "tower")


def tag_filters(project: Project) -> Iterator[tuple[Place, tuple[str, ...]]]:
    """Each list of tags that matches archetypes, with the place of the list."""
    for index, rule in enumerate(project.room_bonuses):
        yield ("room_bonuses", index, "tags"), rule.tags
    for index, player in enumerate(project.players):
        yield ("players", index, "priority_tags"), player.priority_tags
    draws = [place for place, step in project.steps() if isinstance(step, Draw)]
    for owner in [("wanderers",), *draws]:
        for field in ("required_tags", "excluded_tags"):
            yield (*owner, field), project.at((*owner, field))


def tag_names(project: Project) -> list[str]:
    names = {tag for archetype in project.archetypes for tag in archetype.tags}
    names.update(tag.name for tag in project.tags)
    names.update(tag for tower in project.towers for tag in tower.against)
    names.update(tag for _, tags in tag_filters(project) for tag in tags)
    names.update(target.tag for target in project.targets if isinstance(target, ShareTarget) and target.tag)
    return sorted(names, key=lambda name: (name.casefold(), name))


def role_names(project: Project) -> list[str]:
    roles = {archetype.role for archetype in project.archetypes}
    return sorted(roles.union(*(rule.roles for rule in project.room_bonuses)) - {""})


def room_names(project: Project) -> list[str]:
    """The rooms in which anything differs from a plain room."""
    rooms = {archetype.spawn_conditions.required_room_tag for archetype in project.archetypes}
    rooms.update(rule.room for rule in project.room_bonuses)
    rooms.update(pack.preferred_room for pack in project.packs)
    return sorted(room for room in rooms if room)


def is_in_level(project: Project, place: Place) -> bool:
    """False for what all levels share."""
    match place:
        case ("players", _, "builds", *_):
            return True
        case ("targets", int(index), *_) if index < len(project.targets):
            return isinstance(project.targets[index], NightTarget)
    return bool(place) and section_of(place) in LEVEL_PARTS


class Use(NamedTuple):
    """A mention anywhere in the game."""

    name: str
    project: Project
    """One that has the place."""
    place: Place
    level: Level | None
    """Given where there are several, unless all of them share the place."""

    @property
    def where(self) -> str:
        text = place_text(self.project, self.place)
        return f"level {self.level.id}, {text}" if self.level else text


@lru_cache(maxsize=4 * limits.LEVELS)
def _uses_in_level(same: Same[Level], uses: Uses) -> list[Use]:
    nights_alone = level_alone(Game(format_version=FORMAT_VERSION), same.record)
    found = (Use(name, nights_alone, place, same.record) for name, place in uses(nights_alone))
    return [use for use in found if is_in_level(nights_alone, use.place)]


def uses_in_game(project: Project, uses: Uses) -> list[Use]:
    """What `uses` finds in the project, and then in the nights of the other levels."""
    others = project.other_levels
    found = [
        Use(name, project, place, project.level if others and is_in_level(project, place) else None)
        for name, place in uses(project)
    ]
    return found + [use for level in others for use in _uses_in_level(Same(level), uses)]


def place_text(project: Project, place: Place) -> str:
    """A place in the designer's words: "night 2, group 1, step 3"."""
    words: list[str] = []
    for depth, key in enumerate(place):
        if isinstance(key, str):
            words.append(key.replace("_", " "))
        elif place[depth - 1] == "floors":
            words[-1] = f"floor {key + 1}"
        elif place[:depth] == ("nights",):  # which may be unwritten
            words[-1] = f"night {key + 1}"
        else:
            noun = _SINGULARS.get(words[-1], words[-1].removesuffix("s"))
            record = project.at(place[: depth + 1])
            named = "id" in getattr(type(record), "model_fields", ())
            words[-1] = f"{noun} {record.id if named else key + 1}"
    return ", ".join(words) or "project"

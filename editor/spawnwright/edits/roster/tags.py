"""Edits of tags, carried through archetypes, bonuses, filters, towers, players and targets."""

from typing import Any

from spawnwright.edits.levels import in_every_level
from spawnwright.edits.records import insert, put, update
from spawnwright.edits.roster.archetypes import change_each
from spawnwright.edits.siege.towers import replace_against
from spawnwright.model.dungeon.floors import Tag
from spawnwright.model.project import Project
from spawnwright.model.references import tag_filters
from spawnwright.model.targets import ShareTarget


@in_every_level
def _replace_tag(project: Project, old: str, new: str | None) -> Project:
    def replaced(tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (new if tag == old else tag for tag in tags)))

    tagged = [archetype.id for archetype in project.archetypes if old in archetype.tags]
    project = change_each(project, tagged, lambda archetype: archetype.changed(tags=replaced(archetype.tags)))
    for place, tags in list(tag_filters(project)):
        if old in tags:
            project = put(project, place, replaced(tags))
    for index, tower in enumerate(project.towers):
        if old in tower.against:
            project = put(project, ("towers", index), replace_against(tower, old, new))

    described = new is None or any(tag.name == new for tag in project.tags)
    kept = [
        tag.changed(name=new) if tag.name == old else tag for tag in project.tags if tag.name != old or not described
    ]
    targets = []
    for target in project.targets:
        if not isinstance(target, ShareTarget) or target.tag != old:
            targets.append(target)
        elif new:
            targets.append(target.changed(tag=new))
    return project.changed(tags=tuple(kept), targets=tuple(targets))


def rename_tag(project: Project, old: str, new: str) -> Project:
    """Rename a tag wherever it is used. Renaming onto an existing tag merges the two."""
    new = Tag.from_data({"name": new}).name
    return project if new == old else _replace_tag(project, old, new)


def delete_tag(project: Project, name: str) -> Project:
    """Remove a tag wherever it is used, with the targets that are about it."""
    return _replace_tag(project, name, None)


def describe_tag(project: Project, name: str, /, **fields: Any) -> Project:
    for index, tag in enumerate(project.tags):
        if tag.name == name:
            return update(project, ("tags", index), **fields)
    return insert(project, ("tags",), None, Tag.from_data({"name": name}).changed(**fields))

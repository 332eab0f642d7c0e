"""Edits that work on any record or list, given its place."""

from collections.abc import Iterable
from typing import Any

from spawnwright.model.project import Project
from spawnwright.model.record import Place


def put(project: Project, place: Place, value: Any) -> Project:
    return project.with_value(place, value)


def update(project: Project, place: Place, /, **fields: Any) -> Project:
    return put(project, place, project.at(place).changed(**fields))


def update_each(project: Project, place: Place, indices: Iterable[int], /, **fields: Any) -> Project:
    """Set the same fields on several records of the list at `place`."""
    listed = list(project.at(place))
    for index in indices:
        listed[index] = listed[index].changed(**fields)
    return put(project, place, tuple(listed))


def insert(project: Project, place: Place, index: int | None, *items: Any) -> Project:
    """Insert into the list at `place`; at its end when `index` is None."""
    listed = project.at(place)
    index = len(listed) if index is None else index
    return put(project, place, (*listed[:index], *items, *listed[index:]))


def remove(project: Project, place: Place, keys: Iterable[int | str]) -> Project:
    """Remove entries from the list or mapping at `place`."""
    holder = project.at(place)
    gone = set(keys)
    if isinstance(holder, dict):
        return put(project, place, {key: value for key, value in holder.items() if key not in gone})
    return put(project, place, tuple(item for index, item in enumerate(holder) if index not in gone))


def move(project: Project, place: Place, old: int, new: int) -> Project:
    """Move one entry of the list at `place` so that it ends up at index `new`."""
    listed = list(project.at(place))
    listed.insert(new, listed.pop(old))
    return put(project, place, tuple(listed))


def rename_key(project: Project, place: Place, old: str, new: str | None) -> Project:
    """Rename a key that this version does not know, or drop it."""
    return put(project, place, project.at(place).with_key_renamed(old, new))

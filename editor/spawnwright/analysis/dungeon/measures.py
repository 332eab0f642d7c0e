"""Two ways to count what a table yields: by picks, where a pack is one, and by heads, where it is its members."""

import math
from collections.abc import Collection, Iterable
from typing import Literal

import numpy as np

from spawnwright.engine.dungeon.floors import OddsGrid
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.roster.arrays import Floats, Mask, roster_of
from spawnwright.model.dungeon.floors import Member
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.project import Project

Measure = Literal["picks", "heads"]
Subjects = Collection[Yield]
"""Archetypes or packs that are looked at together."""


def archetypes_named(ids: Iterable[str]) -> list[Yield]:
    return [Yield("archetype", archetype_id) for archetype_id in ids]


def label_of(project: Project, what: Yield) -> str:
    numbering = columns_of(project)
    column = numbering.of(what)
    if column is None or what.kind not in ("archetype", "pack"):
        return what.id or what.kind
    if what.kind == "pack":
        return project.packs[column - numbering.first_pack].label
    return project.archetypes[column].label


def measured(grid: OddsGrid, measure: Measure) -> Floats:
    """By floor (rows). Heads have a column for each archetype, and picks then one for each pack too."""
    if measure == "heads":
        return grid.heads
    return np.hstack((grid.singles, grid.packs)) if grid.packs.size else grid.singles


def shared_among_members(project: Project, values: Floats) -> Floats:
    """By archetype: each pack's column is shared among its members, in proportion to their heads."""
    first_pack = len(project.archetypes)
    if not values[:, first_pack:].any():
        return values[:, :first_pack]
    packs, archetypes, counts = columns_of(project).members
    sizes = np.bincount(packs, counts)[packs]
    shared = values[:, :first_pack].copy()
    np.add.at(shared.T, archetypes, (values[:, first_pack + packs] * counts / np.where(sizes > 0, sizes, 1)).T)
    return shared


def _stays_away(member: Member) -> float:
    """The chance that its count comes up 0."""
    return 0.0 if member.count else 1 / (member.largest + 1)


def bringing(project: Project, subjects: Subjects) -> Floats:
    """For each column of picks, the chance that it brings any of the subjects."""
    numbering = columns_of(project)
    chances = np.zeros(numbering.nothing)
    chances[[column for what in subjects if (column := numbering.of(what)) is not None]] = 1
    packs, archetypes, _ = numbering.members
    wanted = {what.id for what in subjects if what.kind == "archetype"}
    for index in set(packs[chances[archetypes] > 0].tolist()):
        members = [member for member in project.packs[index].members if member.archetype in wanted]
        chances[numbering.first_pack + index] = 1 - math.prod(map(_stays_away, members))
    return chances


def bringing_each(project: Project, groups: Mask) -> Floats:
    """`bringing` for several groups at once. `groups` says which archetypes (rows) are in each (columns)."""
    packs, archetypes, _ = columns_of(project).members
    index = roster_of(project).index
    known = [each for pack in project.packs for each in pack.members if each.archetype in index]
    absent = np.ones((len(project.packs), groups.shape[1]))
    np.multiply.at(absent, packs, np.where(groups[archetypes], np.array([*map(_stays_away, known)])[:, None], 1.0))
    return np.vstack((groups, 1 - absent))


def amount_of(project: Project, values: Floats, subjects: Subjects) -> Floats:
    """By floor, from `measured` values: the chance that a pick brings any of the subjects, or their heads."""
    chances = bringing(project, subjects)[: values.shape[1]]
    columns = np.flatnonzero(chances)
    return np.asarray(values[:, columns] @ chances[columns])


def chances_of_meeting(project: Project, grid: OddsGrid) -> Floats:
    """By archetype, the chance that an encounter on the grid's first floor brings it, alone or in a pack."""
    numbering = columns_of(project)
    chances = grid.singles[0].copy()
    for index in np.flatnonzero(grid.packs[0]).tolist():
        absent: dict[str, float] = {}
        for member in project.packs[index].members:
            absent[member.archetype] = absent.get(member.archetype, 1.0) * _stays_away(member)
        for archetype_id, chance in absent.items():
            chances[numbering.of(Yield("archetype", archetype_id))] += grid.packs[0, index] * (1 - chance)
    return np.asarray(chances)

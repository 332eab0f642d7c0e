"""A number for everything that a table can yield, so that odds are the columns of an array."""

from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.roster.arrays import Floats, remembered, roster_of
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import NOTHING, Yield
from spawnwright.model.project import Project

Ints = NDArray[np.int64]


def most_heads(pack: Pack) -> Counter[str]:
    """The most of each archetype that a pack can bring."""
    heads: Counter[str] = Counter()
    for member in pack.members:
        heads[member.archetype] += member.largest
    return heads


class Columns:
    """Archetypes in roster order, then packs, then nothing, then tables."""

    def __init__(self, project: Project) -> None:
        self._roster = roster_of(project)
        self._packs = project.packs
        self._tables = project.tables
        self.first_pack = len(project.archetypes)
        self.nothing = self.first_pack + len(project.packs)
        self._known = {
            "archetype": self._roster.index,
            "pack": {pack.id: column for column, pack in enumerate(project.packs, self.first_pack)},
            "nothing": {NOTHING.id: self.nothing},
            "table": {table.id: column for column, table in enumerate(project.tables, self.nothing + 1)},
        }

    def of(self, what: Yield) -> int | None:
        """None for what the project lacks."""
        return self._known[what.kind].get(what.id)

    def at(self, column: int) -> Yield:
        if column < self.first_pack:
            return Yield("archetype", self._roster.archetypes[column].id)
        if column < self.nothing:
            return Yield("pack", self._packs[column - self.first_pack].id)
        if column == self.nothing:
            return NOTHING
        return Yield("table", self._tables[(column - self.nothing - 1) % len(self._tables)].id)

    def on_floors(self, table_column: int, first: int, last: int) -> Ints:
        """Further columns, each for one floor of a table. They stand for a bag that is yet to be drawn from."""
        return table_column + len(self._tables) * np.arange(first, last + 1)

    def floor_of(self, column: int) -> int:
        """The floor of one of the columns of `on_floors`."""
        return (column - self.nothing - 1) // len(self._tables)

    def can_come(self, pack: Pack) -> bool:
        """Whether its members exist, and it is within their caps on a run's first pick."""
        for archetype_id, most in most_heads(pack).items():
            archetype = self._roster.get(archetype_id)
            if archetype is None or most > min(archetype.max_per_run or most, archetype.max_per_floor or most):
                return False
        return True

    @cached_property
    def members(self) -> tuple[Ints, Ints, Floats]:
        """For each member of each pack: the pack's index, the archetype's, and the mean count."""
        listed = [
            (index, self._roster.index[member.archetype], member.mean)
            for index, pack in enumerate(self._packs)
            for member in pack.members
            if member.archetype in self._roster.index
        ]
        packs, archetypes, counts = np.array(listed).reshape(-1, 3).T
        return packs.astype(np.int64), archetypes.astype(np.int64), counts


def columns_of(project: Project) -> Columns:
    return remembered(project, Columns)

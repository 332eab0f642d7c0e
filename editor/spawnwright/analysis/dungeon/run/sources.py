"""A run as streams of like encounters: those that are rolled, each guarantee's, and each table of drops."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from spawnwright.engine.dungeon.floors import OddsGrid, Query
from spawnwright.engine.dungeon.guarantees import Owed, guarantees_of
from spawnwright.engine.dungeon.tables.columns import Ints, columns_of, most_heads
from spawnwright.engine.dungeon.tables.depth import floor_used, last_floor, require_table
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.tables.population import Crowd, crowd_on
from spawnwright.engine.dungeon.wheels import wheel_for
from spawnwright.engine.roster.arrays import Floats, Mask, roster_of
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.project import Project


@dataclass(frozen=True)
class Source:
    """Arrays have a row for each floor."""

    columns: Ints
    """What an encounter can be. See `Columns`."""
    odds: Floats
    """By floor and column, on a run's first pick."""
    table: str | None
    """The named table that it picks from, if it does."""
    mean: Floats
    """Of the number of encounters."""
    most: Floats
    most_in_run: float


def even_variance(low: int, high: int) -> float:
    return ((high - low + 1) ** 2 - 1) / 12


def mean_encounters(crowds: list[Crowd]) -> Floats:
    """Of those that are rolled."""
    return np.array([crowd.rooms * (crowd.fewest + crowd.most) / 2 for crowd in crowds])


class RunSources:
    """One table's. Making it raises `DesignError` for a table with a fault."""

    def __init__(self, project: Project, table_id: str | None) -> None:
        require_table(project, table_id)
        self.project = project
        self.table_id = table_id
        self.floors = floors = last_floor(project, table_id)
        odds = self._odds_of_table(table_id)
        self.crowds = [crowd_on(project, table_id, floor) for floor in range(1, floors + 1)]
        most = np.array([crowd.rooms * crowd.most for crowd in self.crowds], float)
        self.rolled = Source(*odds, table_id, mean_encounters(self.crowds), most, most.sum())
        found = guarantees_of(project, table_id)
        refuse_faults(project, found.faults)
        self.guaranteed = [(owed, self._guaranteed(owed)) for owed in found.owed if owed.first <= floors]
        self.all = [self.rolled, *(source for _, source in self.guaranteed)]
        self.heads = self.mean_heads(self.all)
        """By floor and archetype, the mean number while no bag or cap takes part."""
        self._most, self._most_in_run = self._most_heads(self.all)

    def _odds_of_table(self, table_id: str | None) -> tuple[Ints, Floats]:
        grid = OddsGrid(self.project, Query(table=table_id), 1, self.floors)
        refuse_faults(self.project, grid.faults)
        odds = grid.outcomes
        columns = np.flatnonzero(odds.any(axis=0))
        return columns, odds[:, columns]

    def _guaranteed(self, owed: Owed) -> Source:
        chances = owed.chances(self.floors)
        most = np.where(chances > 0, float(owed.encounters), 0.0)
        table_id = owed.yields.id if owed.yields.kind == "table" else None
        if table_id:
            columns, odds = self._odds_of_table(table_id)
        else:
            columns = np.array([columns_of(self.project).of(owed.yields)])
            odds = np.ones((self.floors, 1))
        most_in_run = owed.encounters if owed.once else most.sum()
        return Source(columns, odds, table_id, owed.encounters * chances, most, most_in_run)

    def drops(self) -> list[Source]:
        """Raises `DesignError` for a table of drops with a fault."""
        droppers: dict[str, list[int]] = {}
        for index in np.flatnonzero(self.heads.any(axis=0)).tolist():
            if table_id := self.project.archetypes[index].drops:
                droppers.setdefault(table_id, []).append(index)
        return [
            Source(
                *self._odds_of_table(table_id),
                table_id,
                self.heads[:, indices].sum(axis=1),
                self._most[:, indices].sum(axis=1),
                self._most_in_run[indices].sum(),
            )
            for table_id, indices in droppers.items()
        ]

    def singles(self, source: Source) -> tuple[Ints, Floats]:
        """The archetypes that it yields alone, and their odds."""
        count = np.searchsorted(source.columns, len(self.project.archetypes))
        return source.columns[:count], source.odds[:, :count]

    def packs(self, source: Source) -> Iterator[tuple[Pack, Floats]]:
        """The packs that it yields, each with its odds."""
        numbering = columns_of(self.project)
        for at in np.flatnonzero((source.columns >= numbering.first_pack) & (source.columns < numbering.nothing)):
            yield self.project.packs[source.columns[at] - numbering.first_pack], source.odds[:, at]

    def mean_heads(self, sources: list[Source]) -> Floats:
        index = roster_of(self.project).index
        heads = np.zeros((self.floors, len(index)))
        for source in sources:
            archetypes, odds = self.singles(source)
            heads[:, archetypes] += odds * source.mean[:, None]
            for pack, chances in self.packs(source):
                for member in pack.members:
                    heads[:, index[member.archetype]] += chances * member.mean * source.mean
        return heads

    def _most_heads(self, sources: list[Source]) -> tuple[Floats, Floats]:
        """By archetype, no more than this can come: on each floor, and in the whole run."""
        index = roster_of(self.project).index
        on_floor = np.zeros((self.floors, len(index)))
        in_run = np.zeros(len(index))
        for source in sources:
            archetypes, odds = self.singles(source)
            largest = np.zeros_like(on_floor)
            largest[:, archetypes] = odds > 0
            for pack, chances in self.packs(source):
                for archetype_id, heads in most_heads(pack).items():
                    column = largest[:, index[archetype_id]]
                    np.maximum(column, heads * (chances > 0), out=column)
            most = largest * source.most[:, None]
            on_floor += most
            in_run += np.minimum(most.sum(axis=0), source.most_in_run * largest.max(axis=0))
        return on_floor, in_run

    def caps_reached(self, drops: list[Source]) -> Mask:
        """By archetype, whether a cap of its can ever leave something out."""
        roster = roster_of(self.project)
        per_floor = roster.column("max per floor", lambda each: each.max_per_floor or np.inf, float)
        per_run = roster.column("max per run", lambda each: each.max_per_run or np.inf, float)
        on_floor, in_run = self._most_heads(drops)
        return np.asarray((self._most + on_floor > per_floor).any(axis=0) | (self._most_in_run + in_run > per_run))

    def has_bags(self, sources: list[Source]) -> bool:
        if all(table.draw != "bag" for table in self.project.tables):
            return False
        for source in sources:
            for row in np.flatnonzero(source.most).tolist() if source.table else ():
                floor = floor_used(self.project, source.table, row + 1)
                wheel = wheel_for(self.project, floor, Query(table=source.table))
                if wheel.copies or any(slot.inner for slot in wheel.slots):
                    return True
        return False

    def remembers(self, drops: list[Source]) -> bool:
        """Whether a bag or a cap lets one of its encounters, or one of these drops, bear on a later encounter."""
        return bool(self.caps_reached(drops)[self.heads.any(axis=0)].any()) or self.has_bags(self.all)

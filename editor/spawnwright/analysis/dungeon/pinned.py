"""Odds that the designer has pinned, to compare later edits with."""

from collections.abc import Sequence

import numpy as np

from spawnwright.analysis.dungeon.compare import Named, earlier_positions, rearranged
from spawnwright.analysis.dungeon.measures import Measure, measured
from spawnwright.engine.dungeon.floors import OddsGrid, Query
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.project import Project


class _Lineage:
    """Follows a list edit by edit, since its two ends alone cannot tell a rename from a deletion and an addition."""

    def __init__(self, records: Sequence[Named]) -> None:
        self.sources = list(range(len(records)))
        """For each present record, its position at the pin, or -1."""
        self._records = records
        self._deleted: dict[str, int] = {}

    def follow(self, records: Sequence[Named]) -> None:
        if records is self._records:
            return
        earlier = earlier_positions(self._records, records)
        for position in set(range(len(self._records))).difference(earlier):
            self._deleted[self._records[position].id] = self.sources[position]
        self.sources = [
            self.sources[position] if position >= 0 else self._deleted.pop(record.id, -1)
            for record, position in zip(records, earlier, strict=True)
        ]
        self._records = records

    def skip_to(self, records: Sequence[Named]) -> None:
        """For an edit that is known to leave every id in its place."""
        self._records = records


class Pin:
    def __init__(self, project: Project) -> None:
        self._pinned = project
        self._now = project
        self._index = roster_of(project).index
        self._archetypes = _Lineage(project.archetypes)
        self._packs = _Lineage(project.packs)
        self._tables = _Lineage(project.tables)
        self._asked: tuple[object, Floats] | None = None

    def follow(self, project: Project) -> None:
        """Call after every edit."""
        index = roster_of(project).index
        if index is self._index:
            self._archetypes.skip_to(project.archetypes)
        self._archetypes.follow(project.archetypes)
        self._packs.follow(project.packs)
        self._tables.follow(project.tables)
        self._index = index
        self._now = project

    def values(self, query: Query, measure: Measure) -> Floats:
        """What the pinned project gives, laid out like the `measured` values of the last project followed."""
        sources = self._archetypes.sources
        if measure == "picks":
            first_pack = len(self._pinned.archetypes)
            sources = sources + [source + first_pack if source >= 0 else -1 for source in self._packs.sources]
        floors = table_of(self._now, query.table).floors
        if query.table is not None:
            ids = (table.id for table in self._now.tables)
            source = dict(zip(ids, self._tables.sources, strict=True)).get(query.table, -1)
            if source < 0:
                return np.zeros((floors, len(sources)))
            query = query._replace(table=self._pinned.tables[source].id)
        question = (query, measure, floors, sources)
        if self._asked is None or self._asked[0] != question:
            values = measured(OddsGrid(self._pinned, query, 1, floors), measure)
            self._asked = (question, rearranged(values, sources, floors))
        return self._asked[1]

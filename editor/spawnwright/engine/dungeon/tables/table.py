"""A table as a value: its rules, and the weights of its entries on any floor."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.dungeon.tables.faults import Fault
from spawnwright.engine.dungeon.tables.nesting import nesting_of
from spawnwright.engine.dungeon.tables.query import Query, packs_passing, passes_filters, within_difficulty
from spawnwright.engine.roster.arrays import Floats, Mask, remembered, roster_of, span_weights
from spawnwright.engine.roster.tiers import Span, tier_for_floor
from spawnwright.model.dungeon.floors import OutOfDepth
from spawnwright.model.dungeon.tables import BestOf, Entry, NamedTable
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import suggestion

Fallback = Literal["tier", "unlocked"] | None
_NO_ROLL = OutOfDepth()
_ONE_DRAW = BestOf()
_BINARY_NOISE = 1e-9


@dataclass(frozen=True)
class Candidates:
    """By floor (rows) and entry (columns)."""

    weights: Floats
    """Before room bonuses; 0 for an entry that is no candidate. Read only."""
    in_range: Floats
    """Above 0 where the entry is in range, whatever the filters. Read only."""
    fallbacks: list[Fallback]


class Table(ABC):
    """What odds, picks and the export ask. The entries of the main table are the archetypes."""

    id: str | None = None
    place: Place = ()
    """Of the record that holds `out_of_depth`, `best_of` and `population`."""
    is_bag = False
    yields: Ints
    """By entry, the column of what it yields."""
    never: Mask
    not_early: Mask

    def __init__(self, project: Project, rules: Project | NamedTable) -> None:
        self._project = project
        self.floors = rules.floors or project.floors
        self.out_of_depth = _NO_ROLL if self.is_bag else rules.out_of_depth
        self.best_of = _ONE_DRAW if self.is_bag else rules.best_of
        self.faults: list[Fault] = []

    @abstractmethod
    def candidates(self, first: int, last: int, query: Query) -> Candidates: ...


class MainTable(Table):
    """The roster's own ranges, with their fallbacks."""

    def __init__(self, project: Project) -> None:
        super().__init__(project, project)
        roster = roster_of(project)
        self.yields = np.arange(len(project.archetypes))
        self.never = roster.where("never", lambda archetype: archetype.out_of_depth == "never")
        self.not_early = roster.where("not early", lambda archetype: archetype.out_of_depth == "not_early")

    def candidates(self, first: int, last: int, query: Query) -> Candidates:
        project = self._project
        roster = roster_of(project)
        allowed = passes_filters(project, query)
        in_range = roster.weights(first, last)
        # Every frame of a drag comes here, and a large roster's weights are worth not copying.
        if query.difficulty is None and allowed.all() and roster.fills(first, last):
            return Candidates(in_range, in_range, [None] * len(in_range))

        weights = in_range * allowed
        any_in_range = np.asarray(weights.any(axis=1))
        has_candidates = any_in_range
        if query.difficulty is not None:
            weights *= within_difficulty(project, first, last, query)
            has_candidates = np.asarray(weights.any(axis=1))

        fallbacks: list[Fallback] = [None] * len(weights)
        plain = roster.fields["weight"] * allowed
        for row in np.flatnonzero(~has_candidates).tolist():
            tier = None if any_in_range[row] else tier_for_floor(project, first + row)
            if tier is not None:
                weights[row] = plain * (roster.fields["tier"] == tier)
                fallbacks[row] = "tier"
            if not weights[row].any():
                weights[row] = plain * (roster.fields["first_floor"] <= first + row)
                fallbacks[row] = "unlocked" if weights[row].any() else None
        return Candidates(weights, in_range, fallbacks)


def span_of(entry: Entry) -> Span:
    return Span(entry.min_floor, entry.max_floor, entry.weight, entry.shape)


class EntryTable(Table):
    """A named table. An entry that cannot be followed is no candidate."""

    def __init__(self, project: Project, record: NamedTable, place: Place) -> None:
        self.id = record.id
        self.place = place
        self.is_bag = record.draw == "bag"
        super().__init__(project, record)
        self._columns = columns_of(project)
        self._spans = [span_of(entry) for entry in record.entries]
        found = [self._follow(entry, position) for position, entry in enumerate(record.entries)]
        self._usable = np.array([column is not None for column in found], bool)
        self.yields = np.array([self._columns.nothing if column is None else column for column in found], np.int64)
        self.never = np.array([entry.out_of_depth == "never" for entry in record.entries], bool)
        self.not_early = np.array([entry.out_of_depth == "not_early" for entry in record.entries], bool)

    def _follow(self, entry: Entry, position: int) -> int | None:
        what = entry.yields
        column = self._columns.of(what)
        if column is None:
            self._lacks(what.kind, what.id, (*self.place, "entries", position))
        elif what.kind == "table" and what.id not in nesting_of(self._project).nestable:
            self.faults += [fault for fault in nesting_of(self._project).faults if fault not in self.faults]
            return None
        elif what.kind == "pack" and not self._pack_can_come(column - self._columns.first_pack):
            return None
        return column

    def _pack_can_come(self, index: int) -> bool:
        pack = self._project.packs[index]
        for position, member in enumerate(pack.members):
            if member.archetype not in roster_of(self._project).index:
                self._lacks("archetype", member.archetype, ("packs", index, "members", position))
        return self._columns.can_come(pack)

    def _lacks(self, kind: str, name: str, place: Place) -> None:
        self.faults.append(Fault(f"missing-{kind}", place, f"There is no {kind} '{name}'."))

    def candidates(self, first: int, last: int, query: Query) -> Candidates:
        in_range = span_weights(self._spans, np.arange(first, last + 1))
        entries = np.flatnonzero(self.yields < self._columns.first_pack)
        archetypes = self.yields[entries]
        allowed = self._usable.copy()
        allowed[entries] = passes_filters(self._project, query)[archetypes]
        packs = np.flatnonzero((self.yields >= self._columns.first_pack) & (self.yields < self._columns.nothing))
        allowed[packs] &= packs_passing(self._project, query)[self.yields[packs] - self._columns.first_pack]
        weights = in_range * allowed
        if query.difficulty is not None:
            weights[:, entries] *= within_difficulty(self._project, first, last, query)[:, archetypes]
        if self.is_bag:
            weights = np.abs(np.ceil(weights - _BINARY_NOISE))
        return Candidates(weights, in_range, [None] * len(weights))


def _table(project: Project, table_id: str | None) -> Table:
    if table_id is None:
        return MainTable(project)
    for index, record in enumerate(project.tables):
        if record.id == table_id:
            return EntryTable(project, record, ("tables", index))
    missing = EntryTable(project, NamedTable.model_construct(id=table_id), ())
    hint = suggestion(table_id, [record.id for record in project.tables])
    missing.faults.append(Fault("missing-table", (), f"There is no table '{table_id}'.{hint}"))
    return missing


def table_of(project: Project, table_id: str | None = None) -> Table:
    """The named table, or the main one. One that the project lacks is empty, and has that as its fault."""
    return remembered(project, _table, table_id)

"""The exact odds and heads of any table, for all its floors or for one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spawnwright.engine.dungeon.packs import shares_among_packs
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.depth import floor_used
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.tables.odds import Picking, floor_outcomes
from spawnwright.engine.dungeon.tables.query import PLAIN as PLAIN
from spawnwright.engine.dungeon.tables.query import Query as Query
from spawnwright.engine.dungeon.tables.table import Fallback, table_of
from spawnwright.engine.roster.arrays import Floats, remembered
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project


class NothingSpawnsError(DesignError):
    """No archetype can be picked, even by a fallback."""


def nothing_spawns(floor: int, query: Query) -> NothingSpawnsError:
    what = f"floor {floor} {query.describe()}".strip()
    return NothingSpawnsError(f"Nothing can spawn on {what}{'' if query.table else ', even by a fallback'}.")


def require_floor(floor: int) -> None:
    if not 1 <= floor <= limits.DEEPEST_FLOOR:
        raise DesignError(f"There is no floor {floor}; floors run from 1 to {limits.DEEPEST_FLOOR:,}.")


class OddsGrid:
    """A run's first encounter on floors `first` to `last` (rows). `singles`, `packs` and `nothing` sum to 1."""

    def __init__(self, project: Project, query: Query, first: int, last: int) -> None:
        self._project = project
        self._query = query
        asked = np.arange(first, last + 1)
        if query.table is not None:  # wanderers ask a table for floors past its last
            first, last = (floor_used(project, query.table, floor) for floor in (first, last))
        self._first = first
        self._last = last
        self._numbering = columns_of(project)
        one_floor = floor_outcomes(project, query, first) if query.table is not None and first == last else None
        self.picking = Picking(project, query, first, last)
        outcomes = one_floor or self.picking.solve()
        self.faults = outcomes.faults
        self.fallbacks = self.picking.candidates.fallbacks
        """By floor, running on through the deeper floors that the depth roll reaches."""
        self._by_column = outcomes.odds
        if query.table is not None:
            self._by_column = np.zeros((len(asked), self._numbering.nothing + 1))
            self._by_column[:, outcomes.columns] = outcomes.odds[np.minimum(asked, last) - first]
        self.odds: Floats = self._by_column[:, : self._numbering.first_pack]
        """By archetype, the odds that a pick yields it alone. On the main table, that is before the pack share."""

    @cached_property
    def packs(self) -> Floats:
        """By pack, the odds that an encounter is that pack."""
        if self._query.table is not None:
            return self._by_column[:, self._numbering.first_pack : self._numbering.nothing]
        share = 0.0 if self._query.wanderer else self._project.pack_share
        return share * shares_among_packs(self._project, self._first, self._last, self._query)

    @cached_property
    def _picked(self) -> Floats:
        """The share of the main table's encounters that are left to its picks."""
        return np.where(self.packs.any(axis=1), 1 - self._project.pack_share, 1.0)

    @cached_property
    def singles(self) -> Floats:
        """By archetype, the odds that an encounter is that archetype alone."""
        if self._query.table is not None or not self.packs.any():
            return self.odds
        return self.odds * self._picked[:, None]

    @cached_property
    def nothing(self) -> Floats:
        if self._query.table is not None:
            return self._by_column[:, self._numbering.nothing]
        return np.asarray(self._picked * ~self.odds.any(axis=1))

    @property
    def outcomes(self) -> Floats:
        """`singles`, `packs` and `nothing` side by side, as `Columns` numbers them."""
        return np.column_stack([self.singles, self.packs, self.nothing])

    @cached_property
    def heads(self) -> Floats:
        """By archetype, its mean number in one encounter."""
        if not self.packs.any():
            return self.singles
        packs, archetypes, counts = self._numbering.members
        heads = self.singles.copy()
        np.add.at(heads.T, archetypes, (self.packs[:, packs] * counts).T)
        return heads


def odds_grid(project: Project, query: Query = PLAIN) -> OddsGrid:
    """Every floor of the query's table. Wanderers come on the project's floors, whatever their table."""
    return OddsGrid(project, query, 1, project.floors if query.wanderer else table_of(project, query.table).floors)


@dataclass(frozen=True)
class FloorOdds:
    """The exact table of one pick."""

    odds: dict[str, float]
    """Probability by archetype id, in roster order, for those above 0."""
    fallback: Fallback
    """None, or the fallback that supplied this floor's candidates."""
    deeper_fallbacks: dict[int, Fallback]
    """The floors reached by the out-of-depth roll that used a fallback."""


@dataclass(frozen=True)
class EncounterOdds(FloorOdds):
    """The exact odds of a run's first encounter. On the main table, `odds` are before the pack share."""

    packs: dict[str, float]
    nothing: float
    heads: dict[str, float]
    """Each archetype's mean number in one encounter."""


def by_id(records: tuple[Archetype, ...] | tuple[Pack, ...], values: Floats) -> dict[str, float]:
    return {records[index].id: float(values[index]) for index in np.flatnonzero(values).tolist()}


class FloorTable:
    """One floor's odds, as lists of what is above 0."""

    def __init__(self, project: Project, floor: int, query: Query) -> None:
        require_floor(floor)
        floor = floor_used(project, query.table, floor)
        self._project = project
        self.grid = OddsGrid(project, query, floor, floor)
        self.indices = indices = np.flatnonzero(self.grid.odds[0] > 0)
        self.probabilities: list[float] = self.grid.odds[0, indices].tolist()
        self.fallback = self.grid.fallbacks[0]
        reached = sorted({0, *self.grid.picking.rolls.by_deeper})
        self.deeper_fallbacks: dict[int, Fallback] = {
            floor + deeper: name for deeper in reached[1:] if (name := self.grid.fallbacks[deeper])
        }
        self._reached = reached

    @cached_property
    def archetypes(self) -> list[Archetype]:
        return [self._project.archetypes[index] for index in self.indices.tolist()]

    @cached_property
    def fallbacks(self) -> list[Fallback]:
        """The fallback through which each archetype comes."""
        only = self._only_by_fallback(self._reached) if self.deeper_fallbacks else {}
        return [self.fallback or only.get(index) for index in self.indices.tolist()]

    def _only_by_fallback(self, reached: list[int]) -> dict[int, Fallback]:
        """By roster index, the archetypes that the depth roll reaches through fallbacks alone."""
        weights = np.array([self.grid.picking.plain_weights(deeper, fired=deeper > 0)[0] for deeper in reached])
        fallbacks = [self.grid.fallbacks[deeper] for deeper in reached]
        in_range = weights[[name is None for name in fallbacks]].any(axis=0)
        only = np.flatnonzero(weights.any(axis=0) & ~in_range).tolist()
        return {index: fallbacks[int(np.argmax(weights[:, index] > 0))] for index in only}

    @property
    def heads(self) -> dict[str, float]:
        return by_id(self._project.archetypes, self.grid.heads[0])

    @property
    def packs(self) -> dict[str, float]:
        return by_id(self._project.packs, self.grid.packs[0])

    def odds(self) -> EncounterOdds:
        """Raises `DesignError` for a table with a fault."""
        refuse_faults(self._project, self.grid.faults)
        odds = {archetype.id: p for archetype, p in zip(self.archetypes, self.probabilities, strict=True)}
        nothing = float(self.grid.nothing[0])
        return EncounterOdds(odds, self.fallback, dict(self.deeper_fallbacks), self.packs, nothing, self.heads)


def table_for(project: Project, floor: int, query: Query = PLAIN) -> FloorTable:
    return remembered(project, FloorTable, floor, query)


def query_of(
    room: str | None,
    required: Iterable[str],
    excluded: Iterable[str],
    difficulty: tuple[int, int] | None,
    player_level: int | None,
    table: str | None = None,
) -> Query:
    """The arguments of a public function, as a query."""
    if isinstance(required, str) or isinstance(excluded, str):
        raise TypeError("Give tags as a list, such as ['undead'], not as one string.")
    span = None if difficulty is None else tuple(difficulty)
    return Query._make((room, tuple(required), tuple(excluded), span, player_level, False, table))


def floor_odds(
    project: Project,
    floor: int,
    *,
    room: str | None = None,
    required_tags: Iterable[str] = (),
    excluded_tags: Iterable[str] = (),
    difficulty_range: tuple[int, int] | None = None,
    player_level: int | None = None,
) -> FloorOdds:
    """The exact odds of `choose_archetype_for_floor`. Raises `NothingSpawnsError` if there are none."""
    query = query_of(room, required_tags, excluded_tags, difficulty_range, player_level)
    found = table_for(project, floor, query).odds()
    if not found.odds:
        raise nothing_spawns(floor, query)
    return FloorOdds(found.odds, found.fallback, found.deeper_fallbacks)


def encounter_odds(
    project: Project,
    floor: int,
    *,
    table: str | None = None,
    room: str | None = None,
    required_tags: Iterable[str] = (),
    excluded_tags: Iterable[str] = (),
    difficulty_range: tuple[int, int] | None = None,
    player_level: int | None = None,
) -> EncounterOdds:
    """The exact odds of `choose_encounter` on a run's first pick."""
    query = query_of(room, required_tags, excluded_tags, difficulty_range, player_level, table)
    return table_for(project, floor, query).odds()

"""The exact odds of a pick from any table: the depth roll, the draw, tables within it, and best-of."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spawnwright.engine.dungeon.tables.best_of import Ranking, stat_values
from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.dungeon.tables.depth_roll import Rolls
from spawnwright.engine.dungeon.tables.faults import Fault
from spawnwright.engine.dungeon.tables.query import Query, bonus_matches, room_bonus
from spawnwright.engine.dungeon.tables.table import Table, table_of
from spawnwright.engine.roster.arrays import Floats, Mask, remembered, roster_of
from spawnwright.model.project import Project


@dataclass(frozen=True)
class Outcomes:
    """The odds of a pick by floor (rows) and outcome (columns)."""

    columns: Ints
    """Ascending. See `Columns`."""
    odds: Floats
    faults: list[Fault]


@dataclass(frozen=True)
class RollOutcome:
    """One way that the depth roll can go, on each floor (rows)."""

    deeper: int
    fired: bool
    share: Floats
    weights: Floats
    """By `Picking.named`, with marks and room bonuses."""
    empty: Mask
    one_draw: Floats
    """By `Picking.columns`, with nested tables followed."""
    kept: Floats
    """The same after best-of."""


Solved = dict[tuple[int, int, bool], Outcomes]

_MOST_KEPT_ODDS = 4_000_000
_MOST_FLOORS_AHEAD = 32
_MOST_ODDS_AHEAD = 20_000


class Picking:
    """A pick from one table on floors `first` to `last`.

    With `bags_apart`, a nested bag is not followed: each of its floors is an outcome, for a run to draw from.
    """

    def __init__(
        self,
        project: Project,
        query: Query,
        first: int,
        last: int,
        *,
        bags_apart: bool = False,
        solved: Solved | None = None,
    ) -> None:
        self._project = project
        self._query = query
        self._first = first
        self._last = last
        self._count = last - first + 1
        self._solved = {} if solved is None else solved
        self._numbering = columns_of(project)
        self.table: Table = table_of(project, query.table)
        self.rolls = Rolls(self.table.out_of_depth, (*self.table.place, "out_of_depth"), first, last)
        self.candidates = self.table.candidates(first, self.rolls.deepest, query)
        self.faults = self.table.faults + self.rolls.faults

        # Entries that name the same thing add, and then take a bonus once.
        self.named: Ints = self.table.yields
        self._cells: Ints | None = None
        if query.table is not None:
            self.named = np.union1d(self.table.yields, [self._numbering.nothing])
            places = np.searchsorted(self.named, self.table.yields)
            self._cells = (places + len(self.named) * np.arange(self._count)[:, None]).ravel()
        self._bonus = self._room_bonus()

        # A draw that best-of may throw away must not empty a bag.
        bags_apart = bags_apart and not self.table.best_of.used
        tables = self.named[self.named > self._numbering.nothing].tolist()
        self._nested = [self._nested_odds(column, bags_apart) for column in tables]
        self._direct = len(self.named) - len(tables)
        self.columns: Ints = self.named
        if tables:
            reached = [self.named[: self._direct], *(inner.columns for inner in self._nested)]
            self.columns = np.unique(np.concatenate(reached))

        self._ranking: Ranking | None = None
        if self.table.best_of.used:
            self.values = stat_values(project, self.table.best_of.stat, self.columns, first, last, query.table)
            self._ranking = Ranking(self.table.best_of, self.values, self._count)

    def _room_bonus(self) -> Floats | None:
        by_archetype = room_bonus(self._project, self._query.room)
        if by_archetype is None:
            return None
        archetypes = self.named[self.named < self._numbering.first_pack]
        return np.pad(by_archetype[archetypes], (0, len(self.named) - len(archetypes)))

    def _nested_odds(self, column: int, bags_apart: bool) -> Outcomes:
        first = self._first
        last = self.rolls.deepest
        key = (column, last, bags_apart)
        if key not in self._solved:
            query = self._query._replace(table=self._numbering.at(column).id)
            if bags_apart and table_of(self._project, query.table).is_bag:
                inner = Outcomes(self._numbering.on_floors(column, first, last), np.eye(last - first + 1), [])
            else:
                inner = _outcomes(self._project, query, first, last, bags_apart, self._solved)
            self._solved[key] = inner
        self.faults = list(dict.fromkeys(self.faults + self._solved[key].faults))
        return self._solved[key]

    @cached_property
    def _left_by_marks(self) -> Mask | None:
        """By real floor and entry, whether it stays in when the roll fires. None where nothing is marked."""
        if not self.table.never.any() and not self.table.not_early.any():
            return None
        in_range = self.candidates.in_range[: self._count] > 0
        return ~self.table.never & (~self.table.not_early | in_range)

    def plain_weights(self, deeper: int = 0, fired: bool = False) -> Floats:
        """By `named`, before room bonuses. In a bag, the copies."""
        weights = self.candidates.weights[deeper : deeper + self._count]
        if fired and self._left_by_marks is not None:
            weights = weights * self._left_by_marks
        if self._cells is None:
            return weights
        added = np.bincount(self._cells, weights.ravel(), self._count * len(self.named))
        return added.reshape(self._count, -1).astype(float, copy=False)

    def _way(self, deeper: int, fired: bool, share: Floats) -> RollOutcome:
        weights = self.plain_weights(deeper, fired)
        if self._bonus is not None:
            weights = np.add(weights, self._bonus, out=weights.copy(), where=weights > 0)
        totals = weights.sum(axis=1)
        empty = totals == 0
        one_draw = self._followed(weights / np.where(empty, 1, totals)[:, None], deeper)
        if not fired and self.table.id is not None:
            one_draw[empty, np.searchsorted(self.columns, self._numbering.nothing)] = 1
        kept = self._ranking.kept(one_draw) if self._ranking else one_draw
        return RollOutcome(deeper, fired, share, weights, empty, one_draw, kept)

    def _followed(self, shares: Floats, deeper: int) -> Floats:
        if not self._nested:
            return shares
        odds = np.zeros((self._count, len(self.columns)))
        odds[:, np.searchsorted(self.columns, self.named[: self._direct])] = shares[:, : self._direct]
        for at, inner in enumerate(self._nested, self._direct):
            within = inner.odds[deeper : deeper + self._count]
            odds[:, np.searchsorted(self.columns, inner.columns)] += shares[:, at, None] * within
        return odds

    def ways(self) -> Iterator[RollOutcome]:
        """The ordinary pick, and then each landing of the roll. One that is `empty` makes the ordinary pick."""
        ordinary = self._way(0, False, 1 - self.rolls.chance)
        yield ordinary
        for deeper, share in sorted(self.rolls.by_deeper.items()):
            yield self._way(deeper, True, share)

    def solve(self) -> Outcomes:
        ways = self.ways()
        ordinary = next(ways)
        odds = ordinary.kept
        if self.rolls.by_deeper:
            odds = odds * ordinary.share[:, None]
            for way in ways:
                way.kept[way.empty] = ordinary.kept[way.empty]
                odds += way.share[:, None] * way.kept
            if self.table.id is None:
                odds[ordinary.empty] = 0  # the main table cannot yield nothing, so an empty floor stays empty
        return Outcomes(self.columns, odds, self.faults + self._failing_stat(odds))

    def _failing_stat(self, odds: Floats) -> list[Fault]:
        if self._ranking is None or not np.isnan(self.values).any():
            return []
        for row, at in np.argwhere(np.isnan(self.values) & (odds > 0))[:1].tolist():
            who = self._numbering.at(int(self.columns[at])).id
            message = f"The formula for {self.table.best_of.stat} of {who} fails on floor {self._first + row}."
            return [Fault("formula-fails", (*self.table.place, "best_of"), message)]
        return []


class _Kept:
    """The floors of each named table that were solved last, since every table and floor above it asks for them."""

    def __init__(self, _: Project) -> None:
        self.by_question: dict[tuple[Query, bool], tuple[int, Outcomes]] = {}
        self.size = 0


def _telling_rooms(project: Project) -> set[str | None]:
    """The rooms in which a named table can differ from a plain one."""
    required = {archetype.spawn_conditions.required_room_tag for archetype in project.archetypes}
    return required | {rule.room for rule in project.room_bonuses if bonus_matches(roster_of(project), rule).any()}


def _has_bags(project: Project) -> bool:
    return any(table.draw == "bag" for table in project.tables)


def _outcomes(
    project: Project, query: Query, first: int, last: int, bags_apart: bool, solved: Solved | None = None
) -> Outcomes:
    """Those of a named table. Read only."""
    room = query.room if query.room and query.room in remembered(project, _telling_rooms) else None
    question = (query._replace(room=room), bags_apart and remembered(project, _has_bags))
    kept = remembered(project, _Kept)
    if found := kept.by_question.get(question):
        start, wider = found
        if start <= first and last < start + len(wider.odds):
            return Outcomes(wider.columns, wider.odds[first - start : last - start + 1], [])
    outcomes = Picking(project, query, first, last, bags_apart=bags_apart, solved=solved).solve()
    if not outcomes.faults:  # a fault may not touch the floors that are asked for next
        if kept.size > _MOST_KEPT_ODDS:
            kept.by_question.clear()
            kept.size = 0
        kept.by_question[question] = (first, outcomes)
        kept.size += outcomes.odds.size
    return outcomes


def floor_outcomes(project: Project, query: Query, floor: int, *, bags_apart: bool = False) -> Outcomes:
    """One floor of a named table. Its neighbours are solved with it, which costs a small table next to nothing."""
    table = table_of(project, query.table)
    nothing = columns_of(project).nothing
    if table.out_of_depth.chance or (table.yields > nothing).any():
        ahead = max(1, min(_MOST_FLOORS_AHEAD, _MOST_ODDS_AHEAD // (nothing + 1)))
        first = floor - (floor - 1) % ahead
        last = first + ahead - 1
        wider = _outcomes(project, query, first, min(last, table.floors) if floor <= table.floors else last, bags_apart)
        if not wider.faults:
            return Outcomes(wider.columns, wider.odds[floor - first : floor - first + 1], [])
    return _outcomes(project, query, floor, floor, bags_apart)

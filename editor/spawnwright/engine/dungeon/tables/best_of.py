"""Best-of: the odds of what is kept, from the odds of one draw."""

import math
from functools import lru_cache

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.dungeon.tables.depth import named_table
from spawnwright.engine.formula import Evaluable, FormulaError, evaluate
from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.roster.stats import linked_stat
from spawnwright.model.dungeon.tables import BestOf
from spawnwright.model.project import Project

_DIGITS = 9  # sums that differ only past these are equals


def _value_or_nan(stat: Evaluable, floor: int, depth: str | None) -> float:
    try:
        return evaluate(stat, floor if depth is None else evaluate(depth, floor))
    except FormulaError:
        return math.nan


@lru_cache(maxsize=4096)
def stat_by_floor(stat: Evaluable, first: int, last: int, depth: str | None) -> Floats:
    """In a table of this depth; NaN where a formula fails. Read only."""
    return np.array([_value_or_nan(stat, floor, depth) for floor in range(first, last + 1)])


def stat_values(
    project: Project, name: str, columns: Ints, first: int, last: int, table_id: str | None = None
) -> Floats:
    """A stat, in the mode, of each outcome (columns) on each floor (rows) of a table, or one row if all are alike.

    A pack has the sum over its mean head count. Whatever lacks the stat has 0, and a formula that fails gives NaN.
    """
    numbering = columns_of(project)
    packs, members, counts = numbering.members
    wanted = np.isin(packs + numbering.first_pack, columns) & (counts > 0)
    singles = columns[columns < numbering.first_pack]
    indices = [*singles.tolist(), *members[wanted]]
    stats = [linked_stat(project, project.archetypes[index], name) or 0.0 for index in indices]

    values = np.array([[stat if isinstance(stat, float) else 0.0 for stat in stats]])
    if formulas := [(at, stat) for at, stat in enumerate(stats) if not isinstance(stat, float)]:
        table = named_table(project, table_id)
        by_floor = [stat_by_floor(stat, first, last, table.depth if table else None) for _, stat in formulas]
        values = values.repeat(last - first + 1, axis=0)
        values[:, [at for at, _ in formulas]] = np.array(by_floor).T

    totals = np.zeros((len(values), len(columns)))
    totals[:, : len(singles)] = values[:, : len(singles)]
    owners = np.searchsorted(columns, packs[wanted] + numbering.first_pack)
    np.add.at(totals.T, owners, (values[:, len(singles) :] * counts[wanted]).T)
    return totals * project.mode.stats.get(name, 1.0)


class Ranking:
    """Outcomes in classes of equals, from the lowest up, on each floor."""

    def __init__(self, rule: BestOf, values: Floats, floors: int) -> None:
        self._shares = [share / sum(rule.draws) for share in rule.draws]
        known = np.nan_to_num(values).round(_DIGITS)
        order = known.argsort(axis=1)
        ascending = np.take_along_axis(known, order, axis=1)
        ranks = np.empty_like(order)
        np.put_along_axis(ranks, order, (np.diff(ascending, prepend=ascending[:, :1]) > 0).cumsum(axis=1), axis=1)
        self._shape = (floors, int(ranks.max(initial=0)) + 1)
        self._classes = ranks + self._shape[1] * np.arange(floors)[:, None]

    def kept(self, one_draw: Floats) -> Floats:
        mass = np.bincount(self._classes.ravel(), one_draw.ravel(), math.prod(self._shape)).reshape(self._shape)
        present = np.flatnonzero(mass > 0)  # few of the classes are on any one floor
        up_to = mass.cumsum(axis=1, dtype=float).take(present)
        below = up_to - mass.take(present)
        # The best of k is in a class with chance up_to^k - below^k. `gain` is that over the class's mass, built up
        # without a division, which would lose a rare class to rounding.
        gain = np.ones(len(present))
        all_below = np.ones(len(present))
        factor = self._shares[0] * gain
        for share in self._shares[1:]:
            all_below *= below
            gain *= up_to
            gain += all_below
            factor += share * gain
        by_class = np.zeros(mass.size)
        by_class[present] = factor
        kept: Floats = by_class.take(self._classes)
        kept *= one_draw
        return kept

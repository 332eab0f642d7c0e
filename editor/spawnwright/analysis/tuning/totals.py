"""Tuning weights and the population for the totals of a stat by floor."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.measures import measured
from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.analysis.dungeon.run.sources import mean_encounters
from spawnwright.analysis.dungeon.weights import with_weights
from spawnwright.analysis.targets import SEARCH_SEED
from spawnwright.analysis.tuning.changes import changes_between
from spawnwright.analysis.tuning.fewest import COUNT, PARTS, SUMS, WEIGHTS, Dials, Estimate, Search
from spawnwright.analysis.tuning.floor_knobs import FACTORS, WEIGHT_LIMIT, Count, Weight, weights_of
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.tables.best_of import stat_values
from spawnwright.engine.dungeon.tables.population import crowd_on
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, Mask
from spawnwright.model import limits
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.project import Project
from spawnwright.model.targets import TotalTarget

_MOST_WEIGHTS = 200
_GENTLER_LIMITS = (2, 3)
_GENTLER_MAY_COST = 1.5  # times as many changes
_LET_GO_AT_ONCE = 0.3
_CORRECTIONS = 8
_MET_MATTERS_MORE = 4
_MARGINS_INSIDE = 1.5  # a sampled total must stay in its band on other seeds too


class _Solution(NamedTuple):
    project: Project
    moves: int


class _Totals:
    """The totals that some targets of one table ask for. Arrays have a row for each target."""

    def __init__(self, project: Project, targets: list[TotalTarget], progress: Progress) -> None:
        self.project = project
        self.table_id = targets[0].table
        self.rows = np.array([target.floor - 1 for target in targets])
        self.odds = self._odds(project)
        columns = np.arange(self.odds.shape[1])
        values = [stat_values(project, each.stat, columns, each.floor, each.floor, each.table)[0] for each in targets]
        self._values = np.nan_to_num(values)
        # The main table's packs have a fixed share, so there an archetype's only rivals are the other archetypes.
        is_pack = (columns >= len(project.archetypes)) & (self.table_id is None)
        self._pools = np.array([~is_pack, is_pack])
        self.pool_shares = self._pools @ self.odds.T
        if self.table_id is not None:
            self.pool_shares[0] = 1  # nothing is a rival too

        # Exact odds are those of a run's first pick. What bags, caps and the like then do to a total is held fixed.
        figures = run_figures(project, self.table_id, seed=SEARCH_SEED, progress=progress)
        played = [figures.totals(target.stat).on_floor for target in targets]
        margins = np.array([figure.margin[row] for figure, row in zip(played, self.rows, strict=True)])
        gap = [figure.mean[row] for figure, row in zip(played, self.rows, strict=True)] - self._first_picks(project)
        self._gap = np.where(abs(gap) > margins, gap, 0.0)

        start = self.measure(project)
        low = np.array([target.min for target in targets])
        high = np.array([target.max for target in targets])
        inset = np.minimum(0.4 * (high - low), _MARGINS_INSIDE * margins)
        self.met_before: Mask = (low <= start) & (start <= high)
        # One that is met already may stay where it is, however near to its edge.
        self.low = np.where(self.met_before, np.minimum(start - 1e-9, low + inset), low + inset)
        self.high = np.where(self.met_before, np.maximum(start + 1e-9, high - inset), high - inset)

    def _odds(self, project: Project) -> Floats:
        return np.asarray(measured(odds_grid(project, Query(table=self.table_id)), "picks")[self.rows])

    def encounters(self, project: Project) -> Floats:
        return mean_encounters([crowd_on(project, self.table_id, row + 1) for row in self.rows.tolist()])

    def _first_picks(self, project: Project) -> Floats:
        return np.asarray(self.encounters(project) * (self._odds(project) * self._values).sum(axis=1))

    def measure(self, project: Project) -> Floats:
        return np.asarray(self._first_picks(project) + self._gap)

    def met(self, project: Project) -> int:
        totals = self.measure(project)
        return int(np.count_nonzero((self.low <= totals) & (totals <= self.high)))

    def means(self, odds: Floats) -> Floats:
        """By pool and target, the mean value of an encounter from the pool."""
        return np.asarray(self._pools @ (odds * self._values).T / np.maximum(self.pool_shares, 1e-12))

    def strongest(self, weights: list[Weight]) -> list[Weight]:
        rivals_mean = self.means(self.odds).T @ self._pools
        bearing = (self.odds * abs(self._values - rivals_mean) / np.maximum(self.low, 1e-9)[:, None]).sum(axis=0)
        bearing = bearing[[each.column for each in weights]]
        return [weights[at] for at in sorted(np.argsort(-bearing, kind="stable")[:_MOST_WEIGHTS]) if bearing[at]]

    def pull_of(self, weight: Weight) -> Floats:
        """What doubling it adds to an estimate's parts. It is tried, so that the depth roll and best-of count."""
        doubled = self._odds(with_weights(self.project, {weight.place: min(limits.NUMBER, 2 * weight.value)}))
        pool = int(self._pools[1, weight.column])
        share = np.maximum(self.pool_shares[pool], 1e-12)
        before = self.odds[:, weight.column] / share
        after = doubled[:, weight.column] / share
        added = np.clip((after - before) / np.maximum(1 - after, 1e-9), 0, 1)
        pull = np.zeros((PARTS, len(self.rows)))
        pull[WEIGHTS][pool] = added
        pull[SUMS][pool] = self.means(doubled)[pool] * (1 + added) - self.means(self.odds)[pool]
        return np.where(added > 1e-12, pull, 0.0)


class _Tuner:
    """The weights are the first knobs, and the runs of floors of the population's count follow."""

    def __init__(self, totals: _Totals, progress: Progress, *, shortest_run: float) -> None:
        """The count changes for no fewer floors together than `shortest_run`."""
        project = totals.project
        self._totals = totals
        self._count = Count(project, totals.table_id)
        self._weights = totals.strongest(weights_of(project, totals.table_id)) if project.tuning.weights else []
        runs = [run for run in self._count.runs() if run.sum() >= shortest_run and run[totals.rows].any()]
        self._runs = np.array(runs, bool).reshape(-1, len(self._count.values))
        self._dials = self._make_dials(progress)
        parts = np.zeros((PARTS, len(totals.rows)))
        parts[SUMS] = totals.means(totals.odds)
        parts[WEIGHTS] = 1
        self._estimate = Estimate(
            parts,
            totals.pool_shares,
            totals.encounters(project),
            self._count.encounters_each[totals.rows],
            self._count.least_added[totals.rows],
            self._count.most_added[totals.rows],
            rest=np.zeros(len(totals.rows)),
        )
        self._estimate.rest += totals.measure(project) - self._estimate.totals(parts)
        self._search = Search(self._estimate, self._dials, totals.low, totals.high, progress)

    def _make_dials(self, progress: Progress) -> Dials:
        knobs = len(self._weights) + len(self._runs)
        pulls = np.zeros((knobs, PARTS, len(self._totals.rows)))
        amounts = np.zeros((knobs, len(FACTORS)))
        sizes = np.zeros((knobs, len(FACTORS)))
        for knob, weight in enumerate(self._weights):
            progress.check()
            factors = weight.settings() / weight.value
            pulls[knob] = self._totals.pull_of(weight)
            amounts[knob] = factors - 1
            sizes[knob] = abs(np.log(factors))
        for knob, run in enumerate(self._runs, len(self._weights)):
            added = np.round(self._count.values[run].max() * (FACTORS - 1))
            pulls[knob, COUNT] = run[self._totals.rows]
            amounts[knob] = np.clip(added, self._count.least_added[run].min(), self._count.most_added[run].max())
            sizes[knob] = abs(amounts[knob]) * (1 / np.maximum(1, self._count.values[run])).sum()
        return Dials(pulls, amounts, sizes)

    def _tuned(self) -> Project:
        settings = self._search.settings
        moved = zip(self._weights, settings.tolist(), strict=False)
        project = with_weights(
            self._totals.project, {each.place: float(each.settings()[at]) for each, at in moved if at}
        )
        added = self._dials.amounts[np.arange(len(settings)), settings][len(self._weights) :]
        return self._count.changed(project, added @ self._runs)

    def _correct(self) -> Project:
        """Make the estimate true of the present settings, and give them as a project."""
        tuned = self._tuned()
        self._estimate.rest += self._totals.measure(tuned) - self._search.totals()
        return tuned

    def _solve(self, limit: float) -> _Solution | None:
        """With weights that move by this factor at most."""
        search = self._search
        search.allowed[: len(self._weights)] = self._dials.sizes[: len(self._weights)] <= np.log(limit) + 1e-9
        search.settings[:] = 0
        self._correct()
        for attempt in range(_CORRECTIONS):
            if not search.grow():
                break
            if attempt < _CORRECTIONS // 2:  # pruning takes the settings far from where the estimate is true
                search.prune()
            tuned = self._correct()
            if not search.misses().any():
                return _Solution(tuned, int(np.count_nonzero(search.settings)))
        return None

    def _best(self) -> Project | None:
        """The gentlest solution that needs not many more changes than the boldest."""
        bold = self._solve(WEIGHT_LIMIT)
        if bold is None:
            return None
        for limit in _GENTLER_LIMITS:
            with suppress(MalformedError):  # more steps than a formula can hold
                if (gentler := self._solve(limit)) and gentler.moves <= _GENTLER_MAY_COST * bold.moves:
                    return gentler.project
        return bold.project

    def tuned(self) -> Project:
        """Targets that stay out of reach are let go, the farthest first, so that nothing is strained in vain."""
        search = self._search
        met_before = self._totals.met_before
        search.importance = np.where(met_before, _MET_MATTERS_MORE, 1.0)
        first_misses = search.misses() + 1e-12
        while len(search.settings) and (wanted := (search.importance > 0) & ~met_before).any():
            if (tuned := self._best()) is not None:
                return tuned
            misses = search.misses() * wanted
            if not misses.any():  # what it gains costs a target that was met
                misses = first_misses * wanted
            search.importance[misses >= np.quantile(misses[misses > 0], 1 - _LET_GO_AT_ONCE)] = 0
        return self._totals.project


def _with_count_tuned(totals: _Totals, progress: Progress) -> Project:
    """A count that zigzags from floor to floor is taken only where it meets more targets, or saves many changes."""
    before = Count(totals.project, totals.table_id)

    def changes(tuned: Project) -> int:
        floors = np.count_nonzero(Count(tuned, totals.table_id).values != before.values)
        return int(floors) + len(list(changes_between(totals.project, tuned)))

    free = _Tuner(totals, progress, shortest_run=1).tuned()
    if Count(free, totals.table_id).turns <= before.turns:
        return free
    smooth = _Tuner(totals, progress, shortest_run=2).tuned()
    is_as_good = totals.met(smooth) >= totals.met(free) and changes(smooth) <= _GENTLER_MAY_COST * changes(free)
    return smooth if is_as_good else free


def _tune_table(project: Project, targets: list[TotalTarget], progress: Progress) -> Project:
    totals = _Totals(project, targets, progress)
    if totals.met_before.all():
        return project
    if project.tuning.population:
        with suppress(MalformedError, DesignError):  # more steps than a formula can hold, or too many encounters
            return _with_count_tuned(totals, progress)
    return _Tuner(totals, progress, shortest_run=np.inf).tuned()


def tune_totals(project: Project, targets: list[TotalTarget], progress: Progress) -> Project:
    if targets and not project.is_default_mode:  # or the weights would be bent to cancel the mode
        return tune_totals(project.showing(project.level.id, None), targets, progress).showing(*project.ids)
    for table_id in dict.fromkeys(target.table for target in targets):
        project = _tune_table(project, [target for target in targets if target.table == table_id], progress)
    return project

"""Tuning weights for the totals of a stat by floor."""

from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.measures import measured
from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.analysis.dungeon.run.exact import mean_encounters
from spawnwright.analysis.dungeon.weights import range_weight_place, with_weights
from spawnwright.analysis.targets import SEARCH_SEED
from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.tables.best_of import stat_values
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.population import crowd_on
from spawnwright.engine.dungeon.tables.table import span_of, table_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, Mask, roster_of
from spawnwright.engine.roster.tiers import Span
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import TotalTarget

WEIGHT_LIMIT = 4
"""The factor by which a weight may grow or shrink."""
_MOST_WEIGHTS = 200
_ROUNDS = 40
_LONGEST_STEP = 0.3  # in the logarithm of a weight
_LEAST_MOVE = 0.04  # likewise; a smaller change is not worth a row of the proposal
_DAMPING = 1e-4
_INSET = 0.03  # of the total, so that rounding and sampling do not take it out of its band again


class _Weight(NamedTuple):
    place: Place
    column: int
    span: Span


def _weights_of(project: Project, table_id: str | None) -> list[_Weight]:
    """Those that may move. A bag's are whole copies, and a capped archetype's hardly bears on a run."""
    capped = {column for column, archetype in enumerate(project.archetypes) if archetype.max_per_run}
    weights = []
    if table_id is None:
        for column, spans in enumerate(roster_of(project).spans):
            weights += [_Weight(range_weight_place(column, which), column, span) for which, span in enumerate(spans)]
    elif project.at(place := table_of(project, table_id).place).draw != "bag":
        for position, entry in enumerate(project.at(place).entries):
            if (entry.archetype or entry.pack) and (found := columns_of(project).of(entry.yields)) is not None:
                weights.append(_Weight((*place, "entries", position, "weight"), found, span_of(entry)))
    return [each for each in weights if each.span.weight and each.column not in capped]


class _Totals:
    """The totals that some targets of one table ask for, as the weights move. Arrays have a row for each target."""

    def __init__(self, project: Project, targets: list[TotalTarget], progress: Progress) -> None:
        self._project = project
        self._table_id = targets[0].table
        self._floors = np.array([target.floor for target in targets])
        self._encounters = mean_encounters([crowd_on(project, self._table_id, target.floor) for target in targets])
        self.low = np.array([target.min for target in targets])
        self.high = np.array([target.max for target in targets])
        odds = self._odds(project)
        columns = np.arange(odds.shape[1])
        values = [stat_values(project, target.stat, columns, target.floor, target.floor)[0] for target in targets]
        self._values = np.nan_to_num(values)

        # Exact odds are those of a run's first pick. What bags and caps then take off a total is held fixed.
        figures = run_figures(project, self._table_id, seed=SEARCH_SEED, progress=progress)
        played = [(figures.totals(target.stat).on_floor, target.floor - 1) for target in targets]
        gap = np.array([figure.mean[row] for figure, row in played]) - self._first_picks(odds)
        self._gap = np.where(abs(gap) > [figure.margin[row] for figure, row in played], gap, 0.0)

        self.weights = _weights_of(project, self._table_id)
        _, slopes = self.measure(project)
        bearing = abs(slopes).sum(axis=0)
        self.weights = [self.weights[at] for at in sorted(np.argsort(-bearing)[:_MOST_WEIGHTS]) if bearing[at]]

    def _odds(self, project: Project) -> Floats:
        return np.asarray(measured(odds_grid(project, Query(table=self._table_id)), "picks")[self._floors - 1])

    def _first_picks(self, odds: Floats) -> Floats:
        return np.asarray(self._encounters * (odds * self._values).sum(axis=1))

    def measure(self, project: Project) -> tuple[Floats, Floats]:
        """The totals, and about how fast each moves with the logarithm of each weight."""
        odds = self._odds(project)
        mean = (odds * self._values).sum(axis=1)
        if self._table_id is None:  # its packs have a fixed share, so an archetype's rivals are the other archetypes
            alone = slice(len(project.archetypes))
            mean = (odds * self._values)[:, alone].sum(axis=1) / np.maximum(1e-12, odds[:, alone].sum(axis=1))
        columns = [each.column for each in self.weights]
        firsts = [each.span.first for each in self.weights]
        lasts = [np.inf if each.span.last is None else each.span.last for each in self.weights]
        covers = (self._floors[:, None] >= firsts) & (self._floors[:, None] <= lasts)
        slopes = self._encounters[:, None] * odds[:, columns] * (self._values[:, columns] - mean[:, None]) * covers
        return self._first_picks(odds) + self._gap, slopes

    def moved(self, moves: Floats) -> Project:
        """With each weight times e to the power of its move, in two digits that stay within the limit."""
        weights = {}
        for each, move in zip(self.weights, moves, strict=True):
            if abs(move) >= _LEAST_MOVE:
                old = each.span.weight
                rounded = float(f"{old * np.exp(move):.2g}")
                weights[each.place] = min(limits.NUMBER, old * WEIGHT_LIMIT, max(old / WEIGHT_LIMIT, rounded))
        return with_weights(self._project, weights)

    def met(self, totals: Floats) -> Mask:
        return (self.low <= totals) & (totals <= self.high)


def _search(totals: _Totals, start: Floats, aimed: Mask, progress: Progress) -> tuple[Project, Mask]:
    """Each round takes the shortest step that would bring the aimed totals into their bands."""
    inset = np.minimum((totals.high - totals.low) / 2, _INSET * abs(start))
    # One that is met already may stay where it is, however near to its edge.
    low = np.where(totals.met(start), np.minimum(start, totals.low + inset), totals.low + inset)
    high = np.where(totals.met(start), np.maximum(start, totals.high - inset), totals.high - inset)
    scale = np.maximum(abs(start), 1e-9)
    reach = np.log(WEIGHT_LIMIT)
    moves = np.zeros(len(totals.weights))
    for _ in range(_ROUNDS):
        progress.check()
        tuned = totals.moved(moves)
        now, slopes = totals.measure(tuned)
        lacking = aimed * (np.clip(now, low, high) - now)
        if (abs(lacking) <= inset / 4).all():
            break
        rows = lacking != 0
        wanted = (lacking / scale)[rows]
        pulls = (slopes / scale[:, None])[rows]
        pulls[:, (abs(moves) >= reach) & (moves * (wanted @ pulls) > 0)] = 0  # held at its limit
        step = pulls.T @ np.linalg.solve(pulls @ pulls.T + _DAMPING * np.eye(len(wanted)), wanted)
        moves = np.clip(moves + step * _LONGEST_STEP / max(_LONGEST_STEP, abs(step).max()), -reach, reach)
    return tuned, totals.met(now)


def _tune_table(project: Project, targets: list[TotalTarget], progress: Progress) -> Project:
    """Targets that stay out of reach are let go, so that no weight is strained for nothing."""
    totals = _Totals(project, targets, progress)
    start, _ = totals.measure(project)
    met_before = totals.met(start)
    aimed = np.ones(len(targets), bool)
    while totals.weights and (aimed & ~met_before).any():
        tuned, met = _search(totals, start, aimed, progress)
        if met[aimed].all():
            return tuned
        still_aimed = aimed & (met | met_before)
        if (still_aimed == aimed).all():
            break  # what it gains costs a target that was met
        aimed = still_aimed
    return project


def tune_totals(project: Project, targets: list[TotalTarget], progress: Progress) -> Project:
    if targets and not project.is_default_mode:  # or the weights would be bent to cancel the mode
        return tune_totals(project.showing(project.level.id, None), targets, progress).showing(*project.ids)
    for table_id in dict.fromkeys(target.table for target in targets):
        project = _tune_table(project, [target for target in targets if target.table == table_id], progress)
    return project

"""Runs rolled with real picks, and the figures of many."""

from collections.abc import Iterable, Iterator

import numpy as np

from spawnwright.analysis.dungeon.run.figures import Drops, Figure, RunFigures, Totals, least_total
from spawnwright.analysis.dungeon.run.sources import RunSources
from spawnwright.engine.dungeon.encounters import Encounter, roll_encounter, roll_floor
from spawnwright.engine.dungeon.floors import Query
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.dungeon.tables.depth import last_floor
from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project

_REPORT_EVERY = 20  # runs


def sample_run(
    project: Project, table_id: str | None, seed: int, run: RunState | None = None
) -> Iterator[list[list[Encounter]]]:
    """Each floor's encounters by room, as a game gets them from `fill_floor` with one generator and one run."""
    rng = Mulberry32(seed)
    run = run or RunState()
    query = Query(table=table_id)
    for floor in range(1, last_floor(project, table_id) + 1):
        yield roll_floor(project, floor, rng, query, run)


class _Counts:
    """How many of each archetype came on each floor, over all runs."""

    def __init__(self, project: Project, floors: int) -> None:
        self._index = roster_of(project).index
        self._sums = np.zeros((floors, len(self._index)))
        self._squares = np.zeros_like(self._sums)
        self._cells: list[int] = []

    def add(self, row: int, heads: Iterable[Archetype]) -> None:
        start = row * len(self._index)
        self._cells += [start + self._index[head.id] for head in heads]

    def end_run(self) -> tuple[Ints, Ints, Ints]:
        """The row, the column and the count of each archetype on each floor where it came."""
        distinct, counts = np.unique(np.array(self._cells, np.int64), return_counts=True)
        self._cells = []
        rows, columns = np.divmod(distinct, len(self._index))
        self._sums[rows, columns] += counts
        self._squares[rows, columns] += counts**2
        return rows, columns, counts

    def figure(self, runs: int) -> Figure:
        deviation = np.sqrt(np.maximum(0, self._squares - self._sums**2 / runs) / (runs - 1))
        return Figure(self._sums / runs, deviation, runs)


def _roll_run(sources: RunSources, seed: int, heads: _Counts, drops: _Counts | None, progress: Progress) -> None:
    """Drops have a generator of their own, so that they do not shift the encounters."""
    run = RunState()
    rng = Mulberry32(substream(seed, 0))
    for row, rooms in enumerate(sample_run(sources.project, sources.table_id, seed, run)):
        progress.check()
        met = [head for room in rooms for encounter in room for head in encounter.members]
        heads.add(row, met)
        if drops:
            for head in met:
                if head.drops:
                    drops.add(row, roll_encounter(sources.project, row + 1, rng, Query(table=head.drops), run).members)


class _Moments:
    """A running mean and variance, by Welford's method."""

    def __init__(self, *shape: int) -> None:
        self._runs = 0
        self._mean = np.zeros(shape)
        self._squares = np.zeros(shape)

    def add(self, amounts: Floats) -> None:
        self._runs += 1
        step = amounts - self._mean
        self._mean += step / self._runs
        self._squares += step * (amounts - self._mean)

    def figure(self, row: int, least: float) -> Figure:
        deviation = np.sqrt(self._squares[row] / (self._runs - 1)).round(9)
        return Figure(self._mean[row], deviation, self._runs, least)


def sampled_figures(
    sources: RunSources,
    counted: Floats,
    values: dict[str, Floats],
    troubles: dict[str, str],
    runs: int,
    seed: int,
    progress: Progress,
    *,
    with_drops: bool = False,
) -> RunFigures:
    """`counted` is 1 for those who count as heads."""
    floors = sources.floors
    worths = [counted, *values.values()]
    on_floor = _Moments(len(worths), floors)
    so_far = _Moments(len(worths), floors)
    heads = _Counts(sources.project, floors)
    drops = _Counts(sources.project, floors)
    first_met = np.zeros_like(counted)
    for number in range(runs):
        if number % _REPORT_EVERY == 0:
            progress.report(number / runs, "Sampling runs")
        _roll_run(sources, substream(seed, number), heads, drops if with_drops else None, progress)
        drops.end_run()
        rows, columns, counts = heads.end_run()
        met, firsts = np.unique(columns, return_index=True)
        first_met[rows[firsts], met] += 1
        amounts = np.array([np.bincount(rows, counts * worth[rows, columns], floors) for worth in worths], float)
        on_floor.add(amounts)
        so_far.add(amounts.cumsum(axis=1))

    leasts = enumerate(map(least_total, worths))
    all_heads, *stats = (Totals(on_floor.figure(row, least), so_far.figure(row, least)) for row, least in leasts)
    came = heads.figure(runs)
    dropped = drops.figure(runs)
    return RunFigures(
        runs=runs,
        heads=came.mean,
        heads_margin=came.margin,
        met_by=first_met.cumsum(axis=0) / runs,
        all_heads=all_heads,
        stats=dict(zip(values, stats, strict=True)),
        troubles=troubles,
        drops=Drops(runs, dropped.mean, dropped.margin) if with_drops else None,
    )

"""Runs rolled with real picks, and the figures of many."""

from collections.abc import Iterator

import numpy as np

from spawnwright.analysis.dungeon.run.figures import Figure, RunFigures, Totals, least_total
from spawnwright.engine.dungeon.encounters import Encounter, roll_floor
from spawnwright.engine.dungeon.floors import Query
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.project import Project

_REPORT_EVERY = 20  # runs


def sample_run(project: Project, table_id: str | None, seed: int) -> Iterator[list[list[Encounter]]]:
    """Each floor's encounters by room, as a game gets them from `fill_floor` with one generator and one run."""
    rng = Mulberry32(seed)
    run = RunState()
    query = Query(table=table_id)
    for floor in range(1, table_of(project, table_id).floors + 1):
        yield roll_floor(project, floor, rng, query, run)


def _heads_of_run(project: Project, table_id: str | None, seed: int, progress: Progress) -> tuple[Ints, Ints, Ints]:
    """The row, the column and the count of each archetype on each floor where it came."""
    index = roster_of(project).index
    width = len(project.archetypes)
    cells: list[int] = []
    for row, rooms in enumerate(sample_run(project, table_id, seed)):
        progress.check()
        cells += [row * width + index[head.id] for room in rooms for encounter in room for head in encounter.members]
    distinct, counts = np.unique(np.array(cells, np.int64), return_counts=True)
    return distinct // width, distinct % width, counts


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
    project: Project,
    table_id: str | None,
    values: dict[str, Floats],
    troubles: dict[str, str],
    runs: int,
    seed: int,
    progress: Progress,
) -> RunFigures:
    floors = table_of(project, table_id).floors
    shape = (floors, len(project.archetypes))
    worths = [np.ones(shape), *values.values()]
    on_floor = _Moments(len(worths), floors)
    so_far = _Moments(len(worths), floors)
    heads = np.zeros(shape)
    squares = np.zeros(shape)
    first_met = np.zeros(shape)
    for number in range(runs):
        if number % _REPORT_EVERY == 0:
            progress.report(number / runs, "Sampling runs")
        rows, columns, counts = _heads_of_run(project, table_id, substream(seed, number), progress)
        heads[rows, columns] += counts
        squares[rows, columns] += counts**2
        met, firsts = np.unique(columns, return_index=True)
        first_met[rows[firsts], met] += 1
        amounts = np.array([np.bincount(rows, counts * worth[rows, columns], floors) for worth in worths], float)
        on_floor.add(amounts)
        so_far.add(amounts.cumsum(axis=1))

    leasts = enumerate(map(least_total, worths))
    all_heads, *stats = (Totals(on_floor.figure(row, least), so_far.figure(row, least)) for row, least in leasts)
    deviation = np.sqrt(np.maximum(0, squares - heads**2 / runs) / (runs - 1))
    return RunFigures(
        runs=runs,
        heads=heads / runs,
        heads_margin=Figure(heads / runs, deviation, runs).margin,
        met_by=first_met.cumsum(axis=0) / runs,
        all_heads=all_heads,
        stats=dict(zip(values, stats, strict=True)),
        troubles=troubles,
    )

"""Who is in each room of many runs. Without bags and caps, a whole floor of all the runs is rolled at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.run import runs_to_sample, work_of_a_run
from spawnwright.analysis.dungeon.run.sampled import sample_run
from spawnwright.analysis.dungeon.run.sources import RunSources, Source
from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.errors import DesignError

_FEWEST_RUNS = 200  # fewer say little about one run of 20
_MOST_RUNS = 4000
_USUAL_WORK = 3_000_000
_MOST_WORK = 50_000_000


class FloorRooms(NamedTuple):
    """One floor of every run. The arrays have an entry for each monster, or for each member of a pack."""

    rooms: int
    room: Ints
    """The number of its run, times `rooms`, plus that of its room."""
    archetype: Ints
    heads: Ints


def _rooms_on(sources: RunSources, row: int) -> int:
    return max(1, sources.crowds[row].rooms)


def _between(rng: np.random.Generator, low: int, high: int, size: int) -> Ints:
    return low + (rng.random(size) * (high - low + 1)).astype(np.int64)


def _met(sources: RunSources, source: Source, row: int, room: Ints, rng: np.random.Generator) -> Iterator[list[Ints]]:
    """An encounter in each of these rooms."""
    totals = source.odds[row].cumsum()
    drawn = source.columns[np.searchsorted(totals, rng.random(len(room)) * totals[-1], side="right")]
    numbering = columns_of(sources.project)
    alone = drawn < numbering.first_pack
    yield [room[alone], drawn[alone], np.ones(np.count_nonzero(alone), np.int64)]
    for column in np.unique(drawn[~alone & (drawn < numbering.nothing)]).tolist():
        where = room[drawn == column]
        for member in sources.project.packs[column - numbering.first_pack].members:
            archetype = np.full(len(where), roster_of(sources.project).index[member.archetype])
            yield [where, archetype, _between(rng, member.count, member.largest, len(where))]


def _by_odds(sources: RunSources, runs: int, seed: int, progress: Progress) -> Iterator[FloorRooms]:
    """Each floor and guarantee has a generator of its own, so that a change to one leaves the others as they were."""
    once = {
        number: _between(np.random.default_rng([seed, 0, number]), owed.first, owed.last or owed.first, runs)
        for number, (owed, _) in enumerate(sources.guaranteed, 1)
        if owed.once
    }
    for row, crowd in enumerate(sources.crowds):
        progress.report(row / sources.floors, "Sampling rooms")
        rooms = _rooms_on(sources, row)
        rng = np.random.default_rng([seed, row + 1, 0])
        counts = _between(rng, crowd.fewest, crowd.most, runs * crowd.rooms)
        parts = list(_met(sources, sources.rolled, row, np.arange(len(counts)).repeat(counts), rng))
        for number, (owed, source) in enumerate(sources.guaranteed, 1):
            if owed.covers(row + 1):
                rng = np.random.default_rng([seed, row + 1, number])
                run = (np.flatnonzero(once[number] == row + 1) if owed.once else np.arange(runs)).repeat(
                    owed.encounters
                )
                parts += _met(sources, source, row, run * rooms + _between(rng, 0, rooms - 1, len(run)), rng)
        yield FloorRooms(rooms, *np.hstack(parts))


def _by_picks(sources: RunSources, runs: int, seed: int, progress: Progress) -> Iterator[FloorRooms]:
    index = roster_of(sources.project).index
    found: list[list[int]] = [[] for _ in range(sources.floors)]
    for number in range(runs):
        progress.report(number / runs, "Sampling rooms")
        for row, rooms in enumerate(sample_run(sources.project, sources.table_id, substream(seed, number))):
            for room, encounters in enumerate(rooms, number * _rooms_on(sources, row)):
                found[row] += [each for met in encounters for head in met.members for each in (room, index[head.id], 1)]
    for row, listed in enumerate(found):
        yield FloorRooms(_rooms_on(sources, row), *np.array(listed, np.int64).reshape(-1, 3).T)


def sampled_rooms(sources: RunSources, seed: int, progress: Progress) -> tuple[int, Iterator[FloorRooms]]:
    """The number of runs, and their floors in order. Raises `DesignError` past the limit."""
    work = work_of_a_run(sources)
    if sources.remembers([]):
        runs = runs_to_sample(None, work, fewest=_FEWEST_RUNS)
        return runs, _by_picks(sources, runs, seed, progress)
    runs = max(_FEWEST_RUNS, min(_MOST_RUNS, int(_USUAL_WORK / work) // 100 * 100))
    if runs * work > _MOST_WORK:
        limit = _MOST_WORK // _FEWEST_RUNS
        raise DesignError(f"A run has about {work:,.0f} rooms, encounters and monsters; the limit here is {limit:,}.")
    return runs, _by_odds(sources, runs, seed, progress)

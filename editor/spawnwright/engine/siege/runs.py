"""Playing a prepared siege."""

from dataclasses import dataclass

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.rng import substream
from spawnwright.engine.siege.paths import Ints
from spawnwright.engine.siege.records import ALIVE, ENEMY, NO_TRACE, RESULT, SHOOTER, Field, Rows, Trace
from spawnwright.engine.siege.setup import NightTooLongError, Siege


def run_seeds(seed: int, runs: int) -> Ints:
    """The seeds of a batch's runs. A longer batch begins with a shorter one's."""
    return np.array([substream(seed, run) for run in range(runs)], np.int64)


@dataclass(frozen=True)
class Played:
    results: Rows
    """A RESULT by run and night."""
    leaks_by_kind: Ints
    """By night and kind, summed over the runs."""
    field: Field


def new_field(siege: Siege, progress: Progress) -> Field:
    setup = siege.setup
    most = int((setup.nights["end_spawn"] - setup.nights["first_spawn"]).max())
    enemies, shooters = np.zeros(most, ENEMY), np.zeros(len(setup.builds) + 1, SHOOTER)
    return Field(setup.terrain.copy(), setup.builds.copy(), enemies, shooters, progress.flag)


def _straggler(siege: Siege, field: Field, number: int) -> str:
    night = siege.setup.nights[number - 1]
    spawns = siege.setup.spawns[night["first_spawn"] : night["end_spawn"]]
    left = spawns["kind"][field.enemies["fate"][: len(spawns)] == ALIVE]
    return f": by then {siege.kinds[left[0]].id} has neither died nor leaked" if len(left) else ""


def play(siege: Siege, seeds: Ints, progress: Progress | None = None, trace: Trace = NO_TRACE) -> Played:
    """One campaign for each seed, on the calling thread."""
    from spawnwright.engine.siege.compiled import play_runs

    progress = progress or Progress()
    nights, field = len(siege.setup.nights), new_field(siege, progress)
    results, leaks = np.zeros((len(seeds), nights), RESULT), np.zeros((nights, len(siege.kinds)), np.int64)
    unfinished = play_runs(siege.setup, field, seeds, results, leaks, trace)
    progress.check()
    if unfinished:
        raise NightTooLongError(unfinished, _straggler(siege, field, unfinished))
    return Played(results, leaks, field)

"""Many runs of the campaign for one player, and what they say."""

import hashlib
import math
import os
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import numpy as np

from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.records import Ints, Rows
from spawnwright.engine.siege.runs import play, run_seeds
from spawnwright.engine.siege.setup import Siege, prepare
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.text import percent_text

DEFAULT_RUNS = 1000
DEFAULT_SEED = 1
Z95 = 1.959964
_RUNS_PER_TASK = 100
_LARGEST_KEPT = 20_000

Rank = Literal["worst", "median", "best"]


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """The 95% confidence interval of a rate."""
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    half = Z95 * math.sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    return 0.0 if hits == 0 else centre - half, 1.0 if hits == trials else centre + half


@dataclass(frozen=True)
class NightFigures:
    """One night over all runs. Gold and leaks are means."""

    number: int
    win_rate: float
    interval: tuple[float, float]
    mean_leaks: float
    mean_hearts_lost: float
    leaks_by_archetype: dict[str, float]
    gold_start: float
    gold_spent: float
    gold_kills: float
    gold_bonus: float

    @property
    def interval_text(self) -> str:
        return " to ".join(map(percent_text, self.interval))


@dataclass(frozen=True)
class Batch:
    player: str
    seeds: Ints
    nights: list[NightFigures]
    results: Rows
    """A RESULT by run and night."""

    def seed_of(self, rank: Rank, number: int) -> int:
        """The seed of a run, ranked by the hearts that the night cost and then by the gold from its kills."""
        night = self.results[:, number - 1]
        order = np.lexsort((-night["gold_kills"], night["hearts_lost"]))
        return int(self.seeds[order[{"best": 0, "median": len(order) // 2, "worst": -1}[rank]]])


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_all(siege: Siege, seeds: Ints, jobs: int, progress: Progress) -> tuple[Rows, Ints]:
    """The results by run and night, and the leaks by night and kind."""
    size = min(_RUNS_PER_TASK, math.ceil(len(seeds) / jobs))

    def play_from(first: int) -> tuple[Rows, Ints]:
        played = play(siege, seeds[first : first + size], progress)
        return played.results, played.leaks_by_archetype

    parts, leaks = [], np.zeros((len(siege.setup.nights), len(siege.archetypes)), np.int64)
    pool = ThreadPoolExecutor(jobs, "siege")
    try:
        for part, part_leaks in pool.map(play_from, range(0, len(seeds), size)):
            parts.append(part)
            leaks += part_leaks
            progress.report(min(1.0, len(parts) * size / len(seeds)))
    except KeyboardInterrupt:
        progress.cancel()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return np.concatenate(parts), leaks


# Most edits leave the siege as it was, and the figures from before an edit are asked for again after it.
_recent: deque[tuple[tuple[bytes, int, int, int], Ints, Rows, Ints]] = deque(maxlen=40)


def _outcomes(siege: Siege, runs: int, seed: int, jobs: int, progress: Progress) -> tuple[Ints, Rows, Ints]:
    digest = hashlib.sha256()
    setup = siege.setup
    for part in map(np.asarray, (*setup.ground, *(part for part in setup if part is not setup.ground))):
        digest.update(b"%d:%b" % (part.size, part.tobytes()))
    key = digest.digest(), runs, seed, jobs
    for entry in tuple(_recent):
        if entry[0] == key:
            return entry[1:]
    seeds = run_seeds(seed, runs)
    results, leaks = _play_all(siege, seeds, jobs, progress)
    if results.size <= _LARGEST_KEPT:
        _recent.append((key, seeds, results, leaks))
    return seeds, results, leaks


def simulate(
    project: Project,
    player: Player,
    *,
    last_night: int | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Play the campaign `runs` times. Each run has its own seed, so `jobs` never changes the answer."""
    if not project.night_count:
        raise DesignError("The project has no nights to simulate.")
    last_night = project.night_count if last_night is None else last_night
    siege, progress = prepare(project, player, last_night), progress or Progress()
    if runs * last_night > limits.RUNS * 5:
        raise DesignError(f"{runs:,} runs of {last_night} nights is past the limit of {limits.RUNS * 5:,} nights.")
    playing = progress.part(0, 1, f"Playing {player.id}")
    seeds, results, leaks = _outcomes(siege, runs, seed, jobs or available_cores(), playing)
    nights = []
    for index, night in enumerate(results.T):
        wins = int(night["won"].sum())
        leaked = {
            kind.id: count / runs for kind, count in zip(siege.archetypes, leaks[index].tolist(), strict=True) if count
        }
        nights.append(
            NightFigures(
                number=index + 1,
                win_rate=wins / runs,
                interval=wilson_interval(wins, runs),
                mean_leaks=float(night["leaks"].mean()),
                mean_hearts_lost=float(night["hearts_lost"].mean()),
                leaks_by_archetype=dict(sorted(leaked.items(), key=lambda item: -item[1])),
                gold_start=float(night["gold_start"].mean()),
                gold_spent=float(night["gold_spent"].mean()),
                gold_kills=float(night["gold_kills"].mean()),
                gold_bonus=float(siege.setup.nights["bonus"][index]),
            )
        )
    return Batch(player.id, seeds, nights, results)

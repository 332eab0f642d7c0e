"""Many runs of the campaign for one player, and what they say."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import numpy as np

from spawnwright.analysis.siege.playing import play_all, prepare_runs
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepare.setup import Siege
from spawnwright.engine.siege.records import Ints, Rows
from spawnwright.engine.siege.runs import seeds_for
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.text import percent_text

DEFAULT_RUNS = 1000
DEFAULT_SEED = 1
Z95 = 1.959964

Rank = Literal["worst", "median", "best"]


def wilson_interval(hits: int, trials: int, z: float = Z95) -> tuple[float, float]:
    """The confidence interval of a rate, `z` standard errors wide on either side."""
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    return 0.0 if hits == 0 else centre - half, 1.0 if hits == trials else centre + half


@dataclass(frozen=True)
class NightFigures:
    """One night over all runs. Gold and leaks are means."""

    number: int
    win_rate: float
    interval: tuple[float, float]
    finish_rate: float
    """The share of runs that win every night up to this one."""
    mean_leaks: float
    mean_hearts_lost: float
    leaks_by_archetype: dict[str, float]
    furthest: float
    """The greatest share of its way that an enemy goes, as a mean: 1 is at the goal."""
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

    @property
    def finish_rate(self) -> float:
        """The share of runs that win every night."""
        return self.nights[-1].finish_rate

    def seed_of(self, rank: Rank, number: int) -> int:
        """The seed of a run, ranked by the hearts that the night cost and then by the gold from its kills."""
        night = self.results[:, number - 1]
        order = np.lexsort((-night["gold_kills"], night["hearts_lost"]))
        return int(self.seeds[order[{"best": 0, "median": len(order) // 2, "worst": -1}[rank]]])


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
    siege = prepare_runs(project, player, project.night_count if last_night is None else last_night, runs, progress)
    return _batch(siege, player, runs, seed, jobs, progress or Progress())


def simulate_each(
    project: Project, players: Sequence[Player], last_night: int, runs: int, progress: Progress
) -> list[Batch]:
    """Planning holds the GIL and playing does not, so each player is planned while the one before it is played."""
    with ThreadPoolExecutor(1, "players") as playing:
        batches = []
        for player in players:
            siege = prepare_runs(project, player, last_night, runs, progress)
            batches.append(playing.submit(_batch, siege, player, runs, DEFAULT_SEED, None, progress))
        return [batch.result() for batch in batches]


def _batch(siege: Siege, player: Player, runs: int, seed: int, jobs: int | None, progress: Progress) -> Batch:
    playing = progress.part(0, 1, f"Playing {player.id}")
    seeds = seeds_for(player, seed, runs)
    results, leaks = play_all(siege, seeds, jobs, playing)
    unbeaten = np.logical_and.accumulate(results["won"], axis=1).mean(axis=0)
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
                finish_rate=float(unbeaten[index]),
                mean_leaks=float(night["leaks"].mean()),
                mean_hearts_lost=float(night["hearts_lost"].mean()),
                leaks_by_archetype=dict(sorted(leaked.items(), key=lambda item: -item[1])),
                furthest=float(night["furthest"].mean()),
                gold_start=float(night["gold_start"].mean()),
                gold_spent=float(night["gold_spent"].mean()),
                gold_kills=float(night["gold_kills"].mean()),
                gold_bonus=float(siege.setup.nights["bonus"][index]),
            )
        )
    return Batch(player.id, seeds, nights, results)

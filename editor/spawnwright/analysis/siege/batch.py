"""Many runs of the campaign for one player, and what they say."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from spawnwright.analysis.siege.playing import PLANS, Defences, Outcomes, Runs
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.records import Ints, Rows
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.text import counted, percent_text

DEFAULT_RUNS = 1000
PLANNED_RUNS = 8 * PLANS
"""Runs of one plan differ little, so more would hardly narrow the interval."""
DEFAULT_SEED = 1
Z95 = 1.959964
_FINE = 0.02
_ALL = slice(None)

Rank = Literal["worst", "median", "best"]


def default_runs(player: Player) -> int:
    return DEFAULT_RUNS if player.skill is None else PLANNED_RUNS


def wilson_interval(hits: float, trials: float, z: float = Z95) -> tuple[float, float]:
    """The confidence interval of a rate, `z` standard errors wide on either side."""
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    return 0.0 if hits == 0 else centre - half, 1.0 if hits == trials else centre + half


def rate_interval(won: Rows, plans: int) -> tuple[float, float]:
    """Of 95% confidence, for runs that take so many plans in turn. One plan's runs count as far as they differ."""
    runs = len(won)
    rate = float(won.mean())
    if plans == runs:
        return wilson_interval(int(won.sum()), runs)
    by_plan = np.bincount(np.arange(runs) % plans, won - rate)
    variance = float((by_plan * by_plan).sum()) * plans / max(1, plans - 1) / runs**2
    trials = plans if rate in (0, 1) else max(plans, min(runs, rate * (1 - rate) / max(variance, 1e-12)))
    # Student's t, to first order, since the variance is itself only estimated.
    return wilson_interval(rate * trials, trials, Z95 + (Z95**3 + Z95) / (4 * max(1, plans - 1)))


def rate_text(rate: float, interval: tuple[float, float]) -> str:
    """With a decimal only where the interval is narrow enough for it to mean something."""
    is_known_finely = interval[1] - interval[0] < _FINE
    if is_known_finely:
        return percent_text(round(rate, 3) if 0.001 < rate < 0.999 else rate)
    if 0 < rate < 1 and round(rate, 2) in (0, 1):
        return "<1%" if rate < 0.5 else ">99%"
    return percent_text(round(rate, 2))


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
    def text(self) -> str:
        return rate_text(self.win_rate, self.interval)

    @property
    def interval_text(self) -> str:
        return " to ".join(rate_text(end, self.interval) for end in self.interval)


@dataclass(frozen=True)
class Batch:
    player: str
    seeds: Ints
    nights: list[NightFigures]
    results: Rows
    """A RESULT by run and night."""
    defences: Defences | None
    """A planner's plans, which its runs took in turn."""

    @property
    def plans(self) -> int:
        """How many of the runs owe nothing to one another."""
        return min(len(self.seeds), len(self.defences.by_seed)) if self.defences else len(self.seeds)

    @property
    def finish_interval(self) -> tuple[float, float]:
        return rate_interval(self.results["won"].min(axis=1), self.plans)

    @property
    def finish_rate(self) -> float:
        """The share of runs that win every night."""
        return self.nights[-1].finish_rate

    @property
    def finish_text(self) -> str:
        return rate_text(self.finish_rate, self.finish_interval)

    @property
    def basis(self) -> str:
        """What the figures rest on."""
        runs = counted(len(self.seeds), "run")
        return f"{runs} on {counted(self.plans, 'plan')}" if self.defences else runs

    def mean_text(self, mean: float) -> str:
        """Of leaks or hearts. A few plans leave the second decimal unknown."""
        return f"{mean:,.1f}" if self.defences else f"{mean:.2f}"

    def up_to(self, last_night: int) -> "Batch":
        return replace(self, nights=self.nights[:last_night], results=self.results[:, :last_night])

    @property
    def hearts_lost(self) -> float:
        """The mean over all the nights. A run loses no more hearts than it has."""
        return float(np.minimum(self.results["hearts_lost"], self.results["hearts_start"]).sum(axis=1).mean())

    def hearts_left(self, number: int) -> float:
        """After a night, as a mean."""
        night = self.results[:, number - 1]
        return float(np.maximum(0, night["hearts_start"] - night["hearts_lost"]).mean())

    def ranked_seeds(self, number: int, among: Rows | slice = _ALL) -> Ints:
        """The best run first: by the hearts that the night cost, and then by the gold from its kills."""
        night = self.results[among, number - 1]
        return self.seeds[among][np.lexsort((-night["gold_kills"], night["hearts_lost"]))]

    def seed_of(self, rank: Rank, number: int) -> int:
        seeds = self.ranked_seeds(number)
        return int(seeds[{"best": 0, "median": len(seeds) // 2, "worst": -1}[rank]])


def simulate(
    project: Project,
    player: Player,
    *,
    last_night: int | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Play the campaign. Each run has its own seed, so `jobs` never changes the answer."""
    runs = runs or default_runs(player)
    batch = Runs(project, player, project.night_count if last_night is None else last_night, runs, seed, jobs)
    playing = batch.plan(progress or Progress()).part(0, 1, f"Playing {player.id}")
    return batch_of(batch, batch.play(batch.seeds, playing))


def batch_of(batch: Runs, outcomes: Outcomes) -> Batch:
    """The figures of runs that have all been played."""
    siege = batch.campaign.siege
    results, leaks = outcomes
    runs = len(batch.seeds)
    plans = batch.plans if batch.has_plans else runs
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
                interval=rate_interval(night["won"], plans),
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
    return Batch(batch.campaign.player.id, batch.seeds, nights, results, batch.defences)

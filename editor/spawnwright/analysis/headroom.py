"""Headroom: the factor on a night's hp at which a player holds it in half the runs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from spawnwright.analysis.batch import DEFAULT_SEED, Z95
from spawnwright.analysis.playing import play_all, prepare_runs
from spawnwright.engine.formula import names_read
from spawnwright.engine.nights import require_night
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster import Floats
from spawnwright.engine.siege.records import LAST_STEP, NO_PROBE, STEPS_PER_DOUBLING, STEPS_PER_KNOT, Probe
from spawnwright.engine.siege.runs import run_seeds
from spawnwright.engine.siege.setup import Siege, prepare
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

HEADROOM_RUNS = 60
MOST_HEADROOM = 2 ** (LAST_STEP // STEPS_PER_DOUBLING)
_PILOT_RUNS = 4
_FACTORS = 2.0 ** (np.arange(-LAST_STEP, LAST_STEP + 1) / STEPS_PER_DOUBLING)


def headroom_text(value: float) -> str:
    if value >= MOST_HEADROOM:
        return f"≥{MOST_HEADROOM}×"
    if value <= 1 / MOST_HEADROOM:
        return f"≤1/{MOST_HEADROOM}×"
    return f"{value:.{1 if value >= 9.995 else 2}f}×"


@dataclass(frozen=True)
class Headroom:
    """Of one night for one player."""

    number: int
    value: float
    interval: tuple[float, float]
    """Of 95% confidence."""
    by_run: Floats = field(repr=False, compare=False)
    """For each run, the factor above which it no longer holds; sorted. The value is their median."""

    @property
    def text(self) -> str:
        return headroom_text(self.value)

    @property
    def interval_text(self) -> str:
        return " to ".join(map(headroom_text, self.interval))

    def hold_rate(self, factor: float) -> float:
        """The share of the runs that would hold with this factor on the night's hp."""
        return float((self.by_run > factor).mean())


def _headroom(number: int, held_steps: Floats) -> Headroom:
    # A run's limit lies between the step that it holds and the next.
    factors = np.sort(2.0 ** ((held_steps + 0.5) / STEPS_PER_DOUBLING)).clip(1 / MOST_HEADROOM, MOST_HEADROOM)
    runs = len(factors)
    median = math.sqrt(factors[(runs - 1) // 2] * factors[runs // 2])
    rank = max(0, math.floor(runs / 2 - Z95 * math.sqrt(runs) / 2) - 1)
    return Headroom(number, median, (float(factors[rank]), float(factors[-1 - rank])), factors)


def _probe(project: Project, player: Player, siege: Siege, numbers: list[int]) -> Probe:
    nights = len(siege.setup.nights)
    probe = NO_PROBE._replace(
        wanted=np.isin(np.arange(1, nights + 1), numbers),
        guesses=np.zeros(nights, np.int64),
        factors=_FACTORS,
        hp=siege.setup.breeds["hp"].copy(),
    )
    if "hp" not in names_read(project.siege.hit):
        return probe
    knots = _FACTORS[::STEPS_PER_KNOT].tolist()
    return probe._replace(hits=np.array([prepare(project, player, nights, factor).setup.hits for factor in knots]))


def headroom_curve(
    project: Project,
    player: Player,
    *,
    nights: Iterable[int] | None = None,
    runs: int = HEADROOM_RUNS,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Headroom]:
    """For the given nights, or all. Each is tried on the pieces that the run would have had anyway."""
    numbers = sorted(set(range(1, project.night_count + 1) if nights is None else nights))
    for number in numbers:
        require_night(project, number)
    siege = prepare_runs(project, player, max(numbers, default=1), runs)
    progress = (progress or Progress()).part(0, 1, f"Finding the headroom of {player.id}")
    probe = _probe(project, player, siege, numbers)
    seeds = run_seeds(seed, runs)
    # A few runs search the whole range, and the rest start from what those found.
    piloted = min(1.0, 2 * _PILOT_RUNS / runs)
    steps = play_all(siege, seeds[:_PILOT_RUNS], jobs, progress.part(0, piloted), probe).results["held_step"]
    if runs > _PILOT_RUNS:
        probe = probe._replace(guesses=np.median(steps, axis=0).astype(np.int64))
        rest = play_all(siege, seeds[_PILOT_RUNS:], jobs, progress.part(piloted, 1), probe)
        steps = np.concatenate([steps, rest.results["held_step"]])
    return [_headroom(number, steps[:, number - 1]) for number in numbers]

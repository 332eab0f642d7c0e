"""Headroom: the factor on a night's hp at which a player holds it in half the runs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from spawnwright.analysis.siege.batch import DEFAULT_SEED, Z95
from spawnwright.analysis.siege.playing import play_all, prepare_runs
from spawnwright.engine.formula import names_read
from spawnwright.engine.nights.schedule import require_night
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.prepare.setup import Siege, prepare
from spawnwright.engine.siege.records import LAST_STEP, NO_PROBE, STEPS_PER_DOUBLING, STEPS_PER_KNOT, Probe
from spawnwright.engine.siege.runs import seeds_for
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.siege import Player

HEADROOM_RUNS = 60
MOST_HEADROOM = limits.HEADROOM
_PILOT_RUNS = 5
_NEARLY_HALF = 0.45
# Where the chance of holding lingers near one half, few runs leave the median loose. Such nights get more runs.
_FURTHER_RUNS = (4 * HEADROOM_RUNS, 16 * HEADROOM_RUNS)
_LOOSE = 1.1
"""The ratio of an interval's ends."""
_FIGHTS_PER_SEARCH = 6
_FURTHER_ENEMIES = 300_000
"""The most enemies that a round of further runs may play, which bounds its time."""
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
    """For each run, the factor above which it no longer holds; sorted. The value is their middle."""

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
    # Hp counts in whole shots, so about half the runs may hold over a whole stretch of factors. Take its middle.
    edge = math.ceil(_NEARLY_HALF * runs) - 1
    middle = math.sqrt(factors[edge] * factors[-1 - edge])
    rank = max(0, min(edge, math.floor(runs / 2 - Z95 * math.sqrt(runs) / 2) - 1))
    return Headroom(number, middle, (float(factors[rank]), float(factors[-1 - rank])), factors)


def _probe(project: Project, player: Player, siege: Siege) -> Probe:
    nights = len(siege.setup.nights)
    probe = NO_PROBE._replace(factors=_FACTORS, hp=siege.setup.stat_blocks["hp"].copy())
    if "hp" not in names_read(project.siege.hit):
        return probe
    knots = _FACTORS[::STEPS_PER_KNOT].tolist()
    return probe._replace(hits=np.array([prepare(project, player, nights, factor).setup.hits for factor in knots]))


class _Search:
    """The runs that one curve has played so far."""

    def __init__(
        self, project: Project, player: Player, numbers: list[int], runs: int, seed: int, jobs: int | None
    ) -> None:
        self._siege = prepare_runs(project, player, max(numbers, default=1), runs)
        self._probe = _probe(project, player, self._siege)
        self._player = player
        self._seed = seed
        self._jobs = jobs
        self._played = 0
        self._held_steps: dict[int, list[int]] = {number: [] for number in numbers}

    def run_to(self, total: int, numbers: list[int], progress: Progress) -> None:
        """Play more runs for some nights. Each search starts from what the earlier runs found."""
        seeds = seeds_for(self._player, self._seed, total)[self._played :]
        self._played = total
        if not numbers or not len(seeds):
            return
        setup = self._siege.setup
        siege = replace(self._siege, setup=setup._replace(nights=setup.nights[: max(numbers)]))
        probe = self._probe._replace(wanted=np.zeros(max(numbers), np.bool_), guesses=np.zeros(max(numbers), np.int64))
        for number in numbers:
            probe.wanted[number - 1] = True
            probe.guesses[number - 1] = np.median(self._held_steps[number] or [0])
        results = play_all(siege, seeds, self._jobs, progress, probe).results
        for number in numbers:
            self._held_steps[number] += results["held_step"][:, number - 1].tolist()

    def headroom(self, number: int) -> Headroom:
        return _headroom(number, np.array(self._held_steps[number]))

    def loose_nights(self, total: int) -> list[int]:
        """The nights with a wide interval, widest first, as far as playing them to `total` runs is affordable."""
        widths = {}
        for number, steps in self._held_steps.items():
            low, high = self.headroom(number).interval
            if len(steps) == self._played and high / low > _LOOSE:
                widths[number] = high / low
        heads = self._siege.setup.nights["heads"]
        chosen: list[int] = []
        for number in sorted(widths, key=lambda each: -widths[each]):
            wider = [*chosen, number]
            enemies = heads[: max(wider)].sum() + _FIGHTS_PER_SEARCH * sum(heads[each - 1] for each in wider)
            if enemies * (total - self._played) <= _FURTHER_ENEMIES:
                chosen = wider
        return chosen


def headroom_curve(
    project: Project,
    player: Player,
    *,
    nights: Iterable[int] | None = None,
    runs: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> list[Headroom]:
    """For the given nights, or all. Each is tried on the pieces that the run would have had anyway.

    Without `runs`, every night gets HEADROOM_RUNS, and those whose interval is then wide get more.
    """
    numbers = sorted(set(range(1, project.night_count + 1) if nights is None else nights))
    for number in numbers:
        require_night(project, number)
    progress = (progress or Progress()).part(0, 1, f"Finding the headroom of {player.id}")
    search = _Search(project, player, numbers, runs or HEADROOM_RUNS, seed, jobs)
    search.run_to(min(_PILOT_RUNS, runs or HEADROOM_RUNS), numbers, progress.part(0, 0.1))
    search.run_to(runs or HEADROOM_RUNS, numbers, progress.part(0.1, 1 if runs else 0.9))
    for total in () if runs else _FURTHER_RUNS:
        search.run_to(total, search.loose_nights(total), progress.part(1, 1))
    return [search.headroom(number) for number in numbers]

"""Headroom: the factor on a night's hp at which a player holds it in half the runs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from spawnwright.analysis.siege.batch import DEFAULT_SEED, Z95, Batch, batch_of
from spawnwright.analysis.siege.playing import PLANS, Defences, Outcomes, Runs
from spawnwright.engine.nights.schedule import require_night
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.engine.siege.records import STEPS_PER_DOUBLING
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player

HEADROOM_RUNS = 60
PLANNED_HEADROOM_RUNS = 2 * PLANS
_NIGHTS_PLAYED_TWICE = 30
"""On later nights a plan has one run. With so many towers, its runs differ far less than plans do."""
MOST_HEADROOM = limits.HEADROOM
_PILOT_RUNS = 5
_PILOT_RUNS_OF_A_REPLAY = 2
_NEARLY_HALF = 0.45
# Where the chance of holding lingers near one half, few runs leave the median loose. Such nights get more runs.
_FURTHER_RUNS = (4 * HEADROOM_RUNS, 16 * HEADROOM_RUNS)
_LOOSE = 1.1
"""The ratio of an interval's ends."""
_FIGHTS_PER_SEARCH = 6
_FURTHER_ENEMIES = 300_000
"""The most enemies that a round of further runs may play, which bounds its time."""
_FINEST = 2 ** (1 / STEPS_PER_DOUBLING) - 1
"""The step of the search, within which even runs that all agree say nothing."""
_ONE_DIGIT_FROM = 5
"""Below this, one digit would be off by more than a tenth."""


def _decimals(value: float, digits: int) -> int:
    """That show so many digits, once the value is rounded to them."""
    return digits - 1 - math.floor(math.log10(float(f"{value:.{digits}g}")))


def headroom_text(value: float, digits: int = 3) -> str:
    """Below 1 it always has two digits."""
    if value >= MOST_HEADROOM:
        return f"≥{MOST_HEADROOM}×"
    if value <= 1 / MOST_HEADROOM:
        return f"≤1/{MOST_HEADROOM}×"
    if value < 0.995 or (digits < 2 and value < _ONE_DIGIT_FROM):
        digits = 2
    return f"{value:.{max(0, _decimals(value, digits))}f}×"


def known_digits(interval: tuple[float, float]) -> int:
    low, high = interval
    middle = math.sqrt(low * high)
    width = max(high - low, _FINEST * middle)
    first_digit = 10.0 ** -_decimals(middle, 3) * 100
    return 3 if width <= 0.05 * first_digit else 2 if width <= 2 * first_digit else 1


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
        return headroom_text(self.value, self.digits)

    @property
    def digits(self) -> int:
        """A few runs may agree by luck."""
        return min(known_digits(self.interval), 3 if len(self.by_run) > PLANS else 2)

    @property
    def margin_text(self) -> str:
        """How far off the further end of the interval is. Empty at either limit of the search."""
        low, high = self.interval
        margin = max(1 - low / self.value, high / self.value - 1, _FINEST)
        return f"±{margin:.0%}" if 1 / MOST_HEADROOM < self.value < MOST_HEADROOM else ""

    @property
    def interval_text(self) -> str:
        return " to ".join(headroom_text(end, self.digits) for end in self.interval)

    def hold_rate(self, factor: float) -> float:
        """The share of the runs that would hold with this factor on the night's hp."""
        return float((self.by_run > factor).mean())


def _headroom(number: int, held_steps: Floats, plans: int) -> Headroom:
    """Runs of one plan are much alike, so the interval is as wide as if there were one run a plan."""
    # A run's limit lies between the step that it holds and the next.
    factors = np.sort(2.0 ** ((held_steps + 0.5) / STEPS_PER_DOUBLING)).clip(1 / MOST_HEADROOM, MOST_HEADROOM)
    runs = len(factors)
    # Hp counts in whole shots, so about half the runs may hold over a whole stretch of factors. Take its middle.
    edge = math.ceil(_NEARLY_HALF * runs) - 1
    middle = math.sqrt(factors[edge] * factors[-1 - edge])
    rank = max(0, min(edge, math.floor(runs / 2 - Z95 * runs / math.sqrt(plans) / 2) - 1))
    return Headroom(number, middle, (float(factors[rank]), float(factors[-1 - rank])), factors)


class _Search:
    """The runs that one curve has played so far."""

    def __init__(self, runs: Runs, numbers: list[int]) -> None:
        self._runs = runs
        self._played = 0
        self.outcomes: list[Outcomes] = []
        self._held_steps: dict[int, list[int]] = {number: [] for number in numbers}

    def run_to(self, total: int, numbers: list[int], progress: Progress) -> None:
        """Play more runs for some nights. Each search starts from what the earlier runs found."""
        seeds = self._runs.seeds[self._played : total]
        self._played = total
        if not numbers or not len(seeds):
            return
        nights = max(numbers)
        probe = self._runs.campaign.probe._replace(
            wanted=np.zeros(nights, np.bool_), guesses=np.zeros(nights, np.int64)
        )
        for number in numbers:
            probe.wanted[number - 1] = True
            probe.guesses[number - 1] = np.median(self._held_steps[number] or [0])
        self.outcomes.append(self._runs.play(seeds, progress, probe))
        for number in numbers:
            self._held_steps[number] += self.outcomes[-1].results["held_step"][:, number - 1].tolist()

    def headroom(self, number: int) -> Headroom:
        steps = np.array(self._held_steps[number])
        return _headroom(number, steps, self._runs.plans if self._runs.has_plans else len(steps))

    def loose_nights(self, total: int) -> list[int]:
        """The nights with a wide interval that are small enough to play `total` times. Each is judged by itself."""
        heads = self._runs.campaign.siege.setup.nights["heads"]
        loose = []
        for number, steps in self._held_steps.items():
            low, high = self.headroom(number).interval
            enemies = heads[:number].sum() + _FIGHTS_PER_SEARCH * heads[number - 1]
            is_affordable = enemies * (total - self._played) <= _FURTHER_ENEMIES
            if len(steps) == self._played and high / low > _LOOSE and is_affordable:
                loose.append(number)
        return loose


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

    Without `runs`, a player without a skill gets HEADROOM_RUNS, and more on nights whose interval is then wide.
    """
    numbers = sorted(set(range(1, project.night_count + 1) if nights is None else nights))
    for number in numbers:
        require_night(project, number)
    further = () if runs or player.skill is not None else _FURTHER_RUNS
    is_planned_by_default = not runs and player.skill is not None
    runs = runs or (HEADROOM_RUNS if player.skill is None else PLANNED_HEADROOM_RUNS)
    played = Runs(project, player, max(numbers, default=1), max((runs, *further)), seed, jobs)
    progress = played.plan(progress or Progress()).part(0, 1, f"Finding the headroom of {player.id}")
    search = _Search(played, numbers)
    search.run_to(min(_PILOT_RUNS, runs), numbers, progress.part(0, 0.1))
    if is_planned_by_default:
        search.run_to(PLANS, numbers, progress.part(0.1, 0.6))
        search.run_to(runs, [each for each in numbers if each <= _NIGHTS_PLAYED_TWICE], progress.part(0.6, 1))
    else:
        search.run_to(runs, numbers, progress.part(0.1, 0.9 if further else 1))
    for total in further:
        search.run_to(total, search.loose_nights(total), progress.part(1, 1))
    return [search.headroom(number) for number in numbers]


def replay(
    project: Project, player: Player, nights: Iterable[int], seed: int, defences: Defences | None, progress: Progress
) -> tuple[Batch, list[Headroom]]:
    """One run on each of a planner's plans, which gives both its wins and its headroom."""
    numbers = sorted(set(nights))
    played = Runs(project, player, numbers[-1], PLANS, seed, defences=defences)
    progress = played.plan(progress).part(0, 1, f"Playing {player.id}")
    search = _Search(played, numbers)
    search.run_to(_PILOT_RUNS_OF_A_REPLAY, numbers, progress.part(0, 0.1))
    search.run_to(PLANS, numbers, progress.part(0.1, 1))
    results, leaks = zip(*search.outcomes, strict=True)
    batch = batch_of(played, Outcomes(np.concatenate(results), np.sum(leaks, axis=0)))
    return batch, [search.headroom(number) for number in numbers]

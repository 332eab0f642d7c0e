"""How a version of a night does against the night's targets, and the search along a ladder of versions.

Every target becomes a range of *hardening*: the logarithm of a factor on the night's hp that would meet it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple, TypeVar

import numpy as np

from spawnwright.analysis.siege.playing import PLANS
from spawnwright.analysis.targets import has_ceiling, has_floor, shortfall
from spawnwright.analysis.tuning.changes import with_night
from spawnwright.analysis.tuning.fitting.rehearsal import Fought, Rehearsal
from spawnwright.analysis.tuning.proposal import Goal, in_mode
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, Mask
from spawnwright.model import limits
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.nights import Night
from spawnwright.model.project import Project
from spawnwright.model.targets import HeadroomTarget, Target

Range = tuple[float, float]
Rung = TypeVar("Rung")

_HEADROOM_INSIDE = 0.14
_RATE_INSIDE = 0.1
"""How far inside a wide band the search aims: the first as a logarithm."""
_ON_AIM = 0.2
_SAFE = 0.4
"""Shares of the way from the aim to the edge of the band."""
_NEAR_THE_EDGE = 0.2
"""A share of the same way. A run that is so near counts as outside."""
_PAST_A_JUMP = 0.02
"""Damage comes in whole shots, so all runs may fail at the same hp."""
_HEADROOM_NEAR = 0.1
_RISK_ALIKE = 0.05
_SURE = 0.12
_DOUBTFUL = 0.3
_DOUBT_BY_HARDENING = 0.3
_FAR_OFF = 0.08
"""From a band of headroom, as a logarithm."""
_HARDENING_OF_A_RUNG = 0.035
"""A first guess."""


def clamped(value: float, ends: Range) -> float:
    return min(max(value, ends[0]), ends[1])


class Reading(NamedTuple):
    goal: Goal
    value: float
    band: Range
    """The hardenings that would meet the target."""
    aim: Range
    """Those that would put it well inside."""
    off: float
    """0 on the aim, and 1 at the edge of the band."""
    risk: float
    """Roughly the chance that other seeds put the figure outside its band."""

    @property
    def is_met(self) -> bool:
        return not shortfall(self.goal.target, self.value)


def _band_of(target: Target) -> Range:
    """Of a headroom, as logarithms."""
    low = math.log(target.min) if has_floor(target) else -math.inf
    high = math.log(max(target.max, 1 / limits.HEADROOM)) if has_ceiling(target) else math.inf
    return low, high


def _chance_of_most(by_run: Mask) -> float:
    """That what holds for these of the runs holds for most plans of a final figure."""
    share = (float(by_run.sum()) + 0.5) / (len(by_run) + 1)
    spread = math.sqrt(share * (1 - share) * 2 / PLANS)  # the search's luck, and the figure's own
    return NormalDist().cdf((share - 0.5) / spread)


def _risk(by_run: Floats, low: float, high: float) -> float:
    return min(1, _chance_of_most(by_run < low) + _chance_of_most(by_run > high))


def _likeliest(by_run: Floats) -> float:
    """Where a final figure is likeliest to be near. Plans may be of two sorts, and then their mean is of neither."""
    low, high = np.quantile(by_run, [0.25, 0.75])
    guesses = np.linspace(low, high, 15)
    risks = np.array([_risk(by_run, guess - _HEADROOM_NEAR, guess + _HEADROOM_NEAR) for guess in guesses])
    return float(np.average(guesses, weights=np.exp(-risks / _RISK_ALIKE)))


def _read_headroom(goal: Goal, fought: Fought, luck: float) -> Reading:
    middle = _likeliest(fought.limits)
    low, high = _band_of(goal.target)
    inside = max(0.01, min(_HEADROOM_INSIDE, (high - low) / 2))
    aim = middle + luck - high + inside, middle + luck - low - inside
    off = abs(clamped(0, aim)) / inside
    margin = _NEAR_THE_EDGE * inside
    risk = _risk(fought.limits, low + margin, high - margin)
    return Reading(goal, math.exp(middle), (middle - high, middle - low), aim, off, risk)


def _read_win_rate(goal: Goal, fought: Fought, luck: float) -> Reading:
    target = goal.target

    def hardenings(least: float, most: float, margin: float) -> Range:
        low, high = np.quantile(fought.limits, np.clip([1 - most, 1 - least], 0, 1)).tolist()
        if not has_ceiling(target):
            return -math.inf, high - margin if has_floor(target) else math.inf
        return (low, high) if has_floor(target) else (low + margin, math.inf)

    inside = min(_RATE_INSIDE, (target.max - target.min) / 2)
    least = min(1, target.min + inside - luck) if has_floor(target) else 0
    most = max(0, target.max - inside - luck) if has_ceiling(target) else 1
    off = abs(clamped(fought.win_rate, (least, most)) - fought.win_rate) / max(inside, 0.01)
    band = hardenings(target.min, target.max, 0)
    return Reading(goal, fought.win_rate, band, hardenings(least, most, _PAST_A_JUMP), off, min(1, off**2 / 2))


def luck_between(target: Target, believed: float, confirmed: float) -> float:
    """What to add to the search's figure to come halfway to the confirmed one."""
    return (math.log(confirmed / believed) if isinstance(target, HeadroomTarget) else confirmed - believed) / 2


@dataclass(frozen=True)
class Trial:
    night: Night
    readings: list[Reading]
    """The most important first. Empty if the night cannot be played."""
    overruled: dict[Goal, Goal]
    """The targets that no hp would meet together with a more important one, each with that one."""
    aim: Range

    @classmethod
    def of(cls, night: Night, readings: list[Reading]) -> "Trial":
        served: list[Reading] = []
        overruled = {}
        for reading in readings:
            apart = (each for each in served if max(each.band[0], reading.band[0]) > min(each.band[1], reading.band[1]))
            if rival := next(apart, None):
                overruled[reading.goal] = rival.goal
            else:
                served.append(reading)
        low = max(each.aim[0] for each in served)
        high = min(each.aim[1] for each in served)
        if low > high:
            band = max(each.band[0] for each in served), min(each.band[1] for each in served)
            low = high = clamped((low + high) / 2, band)
        return cls(night, readings, overruled, (low, high))

    @property
    def need(self) -> float:
        """The least hardening that is on the aim."""
        return clamped(0, self.aim)

    @property
    def served(self) -> list[Reading]:
        return [each for each in self.readings if each.goal not in self.overruled]

    @property
    def _off(self) -> float:
        return max((each.off for each in self.served), default=math.inf)

    @property
    def is_on_aim(self) -> bool:
        return self._off <= _ON_AIM

    @property
    def is_safe(self) -> bool:
        return self._off <= _SAFE

    @property
    def is_sure(self) -> bool:
        return self.is_met and all(each.risk <= _SURE for each in self.served)

    @property
    def is_met(self) -> bool:
        return self._off <= 1

    @property
    def is_doubtful(self) -> bool:
        return not self.is_met or any(each.risk > _DOUBTFUL for each in self.served)

    @property
    def doubt(self) -> float:
        """How many targets other seeds would miss. Of versions that are sure to miss, the nearer has less."""
        risk = sum(each.risk for each in self.readings) if self.readings else math.inf
        return risk + _DOUBT_BY_HARDENING * abs(self.need)

    @property
    def cost(self) -> tuple[object, ...]:
        missed = [not each.is_met for each in self.readings]
        return not self.readings, missed, round(sum(each.off**2 for each in self.served), 3)


class Trials:
    """Of versions of tonight."""

    def __init__(
        self,
        project: Project,
        number: int,
        rehearsals: Mapping[Goal, Rehearsal],
        luck: Mapping[Goal, float],
        progress: Progress,
        known: Sequence[Trial] = (),
        *,
        may_glance: bool = False,
    ) -> None:
        """`rehearsals` holds the night's targets, the most important first. `known` versions are not tried again.

        With `may_glance`, a headroom that is far off its band rests on a few plans.
        """
        self._may_glance = may_glance and len(rehearsals) == 1
        self._project = project
        self._number = number
        self._rehearsals = rehearsals
        self._luck = luck
        self._progress = progress
        self._tried = list(known)

    def _readings(self, night: Night) -> list[Reading]:
        project = with_night(self._project, self._number, night)
        fights: dict[tuple[Rehearsal, bool], Fought] = {}
        readings = []
        for goal, rehearsal in self._rehearsals.items():
            is_headroom = isinstance(goal.target, HeadroomTarget)
            key = rehearsal, not is_headroom
            if key not in fights:
                low, high = _band_of(goal.target)
                fights[key] = rehearsal.try_out(
                    in_mode(project, goal.mode),
                    self._progress,
                    for_wins=not is_headroom,
                    of_interest=(low - _FAR_OFF, high + _FAR_OFF) if is_headroom and self._may_glance else None,
                )
            read = _read_headroom if is_headroom else _read_win_rate
            readings.append(read(goal, fights[key], self._luck.get(goal, 0)))
        return readings

    def __call__(self, night: Night) -> Trial:
        trial = next((each for each in self._tried if each.night == night), None)
        if trial is None:
            try:
                trial = Trial.of(night, self._readings(night))
            except (DesignError, MalformedError):  # too long or too large, so less of it is needed
                trial = Trial(night, [], {}, (-math.inf, -1))
            self._tried.append(trial)
        return trial


def climb(ladder: Sequence[Rung], start: int, try_out: Callable[[Rung], Trial]) -> Rung:
    """The best rung that is found, of a ladder that goes from easy to hard. Of equals, the nearest to the start."""
    tried: dict[int, Trial] = {}
    too_easy = -1
    too_hard = len(ladder)
    index = start
    while too_hard - too_easy > 1:
        trial = tried[index] = try_out(ladder[index])
        if trial.is_on_aim:
            break
        if trial.need > 0:
            too_easy = index
        else:
            too_hard = index
        if too_easy in tried and too_hard in tried:
            share = tried[too_easy].need / (tried[too_easy].need - tried[too_hard].need)
            guess = too_easy + clamped(share, (0.2, 0.8)) * (too_hard - too_easy)
        else:
            guess = index + trial.need / _HARDENING_OF_A_RUNG * 2 ** (len(tried) - 1)
        index = round(clamped(guess, (too_easy + 1, too_hard - 1)))
    return ladder[min(tried, key=lambda index: (tried[index].cost, abs(index - start)))]

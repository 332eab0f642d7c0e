"""Choosing hp factors night by night, so that no enemy's hp comes to fall. Ranges and gaps are logarithms."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from spawnwright.analysis.tuning.enemy_hp import hp_steps
from spawnwright.analysis.tuning.fitting.knobs import round_number, round_numbers_between
from spawnwright.analysis.tuning.fitting.trials import Range, clamped
from spawnwright.engine.roster.stats import night_hp_factor
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project

_NIGHTS_AHEAD = 30
_SLACK = 0.08
"""That a later night is left below the top of its reach, where there is room, since that is only roughly known."""
_TOLERANCE = 0.2
"""Two nights whose needs are no further apart than this share the gap, and both stay in their bands."""
_WEIGHT_OF_MET = 1000


def _factor(project: Project, number: int) -> float:
    try:
        return max(night_hp_factor(project, number), 1 / limits.NUMBER)
    except DesignError:  # a problem of its own, and no enemy is counted on such a night
        return 1


class HpCurve:
    def __init__(self, base: Project, movable: Collection[int], expected: Mapping[int, Sequence[str]]) -> None:
        """`expected` gives, by night, archetypes that may be written into it. Lists go by number, from 1."""
        self.movable = movable
        self._limit = base.tuning.hp_factor_limit
        self._base = [1.0, *(_factor(base, number) for number in range(1, base.night_count + 1))]
        self._gaps = np.full((len(self._base),) * 2, -np.inf)
        """By two nights, the least by which the later one's factor must be above the earlier one's."""
        self.neighbours: dict[int, set[int]] = {}
        """By night, those that share an enemy with it, before it and after."""
        for step in hp_steps(base, expected):
            if not step.falls and step.first_hp > 0:
                first, second = step.first, step.second
                gap = math.log(step.first_hp / self._base[first] * self._base[second] / step.second_hp)
                self._gaps[first, second] = max(self._gaps[first, second], gap)
                np.maximum(self._gaps[:, second], self._gaps[:, first] + gap, out=self._gaps[:, second])
                self.neighbours.setdefault(first, set()).add(second)
                self.neighbours.setdefault(second, set()).add(first)
        self._ceilings = list(self._base)
        for number in sorted(movable, reverse=True):
            later = np.exp(np.min(np.log(self._ceilings) - self._gaps[number]))
            _, most = round_numbers_between(0, min(later, self._base[number] * self._limit, limits.NUMBER))
            self._ceilings[number] = max(most, self._base[number])
        self.reach: dict[int, Range] = {}
        """By night, the hp factors at which its other knobs could meet its targets."""
        self.wanted: dict[int, float] = {}
        """By night, the hp factor that suited it best."""
        self.met: set[int] = set()
        """The nights whose targets were met, which come first where not all can be served."""

    def note_reach(self, number: int, reach: Range) -> None:
        """Halfway from the last sweep's. Counts move the gold and so the reach, which would otherwise swing."""
        low, high = self.reach.get(number, reach)
        self.reach[number] = (low + reach[0]) / 2, (high + reach[1]) / 2

    def limits_of(self, number: int) -> Range:
        """Factors, by the designer's limit alone."""
        return self._base[number] / self._limit, self._base[number] * self._limit

    def _floors(self, project: Project, number: int) -> list[float]:
        """Of each night, from the nights before `number` and those that cannot move."""
        fixed = [each for each in range(1, len(self._base)) if each < number or each not in self.movable]
        factors = np.log([_factor(project, each) if each < number else self._base[each] for each in fixed])
        by_others = np.max(factors[:, None] + self._gaps[fixed], axis=0, initial=-np.inf)
        return list(np.maximum(by_others, np.log(self._base) - math.log(self._limit)))

    def _served(self, number: int, floors: list[float]) -> list[int]:
        """From this night on, as many as can all have a factor within their reach."""
        nights = [
            each
            for each, (low, high) in sorted(self.reach.items())
            if number <= each < number + _NIGHTS_AHEAD and each in self.movable
            if high + _TOLERANCE >= floors[each] and low - _TOLERANCE <= math.log(self._ceilings[each])
        ]
        while nights:
            lows, highs = np.array([self.reach[each] for each in nights]).T
            with np.errstate(invalid="ignore"):
                clash = lows[:, None] + self._gaps[np.ix_(nights, nights)] > highs + _TOLERANCE
            if not clash.any():
                break
            weights = np.array([_WEIGHT_OF_MET if each in self.met else 1 for each in nights])
            del nights[int(np.argmax((clash | clash.T) @ weights / weights))]
        return nights

    def choices(self, project: Project, number: int) -> Range:
        """The least and greatest factors for a night that keep the rule, and leave later nights within reach."""
        base = self._base[number]
        if number not in self.movable:
            return base, base
        floors = self._floors(project, number)
        floor = math.exp(floors[number])
        least, _ = round_numbers_between(floor, 0)
        least = min(least, base) if base >= floor * (1 - 1e-9) else least
        served = self._served(number, floors)
        room = math.inf
        for each in served:
            if self._gaps[number, each] > -math.inf:
                before = [other for other in served if self._gaps[other, each] > -math.inf]
                pushed = max((self.reach[other][0] + self._gaps[other, each] for other in before), default=-math.inf)
                highest = self.reach[each][1]
                room = min(room, max(highest - _SLACK, (highest + pushed) / 2) - self._gaps[number, each])
        most = self._ceilings[number]
        if room < math.log(most):
            most = round_number(math.exp(room))
            most = max(most, base) if room >= math.log(base) else min(most, base)
        return least, max(least, most)

    def considerate(self, number: int, wanted: float) -> float:
        """Hp that is raised must stay raised, so a night meets halfway the later ones that want less."""
        self.wanted[number] = math.log(wanted)
        later = [each for each in self.wanted if number < each < number + _NIGHTS_AHEAD]
        theirs = min((self.wanted[each] - self._gaps[number, each] for each in later), default=math.inf)
        least = max(self.reach[number][0], math.log(self._base[number]), (self.wanted[number] + theirs) / 2)
        return math.exp(min(self.wanted[number], least))

    def nearest(self, number: int, wanted: float, choices: Range) -> float:
        """A round factor, or the one that the night has."""
        base = self._base[number]
        return clamped(base if math.isclose(wanted, base) else round_number(wanted), choices)

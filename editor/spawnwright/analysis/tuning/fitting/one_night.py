"""Fitting one night that is already composed: counts and timing first, and then hp."""

import math
from collections.abc import Callable

from spawnwright.analysis.tuning.fitting.hp_curve import HpCurve
from spawnwright.analysis.tuning.fitting.knobs import STEP, NightKnobs, Setting, round_number
from spawnwright.analysis.tuning.fitting.trials import Range, Trial, Trials, clamped, climb
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.targets import WinRateTarget

_HP_NOTCHES = 8
"""Either way, in the last look for a setting in a narrow band."""


class NightFit:
    def __init__(self, knobs: NightKnobs, trials: Trials, first_counts: Range) -> None:
        """`first_counts` holds the factors to which counts go before hp is changed."""
        self._knobs = knobs
        self._trials = trials
        easier, easiest = knobs.settings_towards(-1, first_counts[0])
        harder, hardest = knobs.settings_towards(1, first_counts[1])
        self._first_choice = [*reversed(easier), knobs.as_it_is, *harder]
        self._ladder = [*reversed(easiest), *self._first_choice, *hardest]

    def trial(self, setting: Setting) -> Trial:
        return self._trials(self._knobs.night(setting))

    def _hp_reach(self, *settings: Setting) -> Range:
        """The logarithms of the hp factors with which some of these settings would be on the aim."""
        trials = [trial for trial in map(self.trial, settings) if trial.readings] or [self.trial(settings[0])]
        now = math.log(self._knobs.as_it_is.hp_factor)
        return now + min(each.aim[0] for each in trials), now + max(each.aim[1] for each in trials)

    def _wanted_hp(self) -> float:
        as_it_is = self._knobs.as_it_is
        if self.trial(as_it_is).is_safe:
            return as_it_is.hp_factor
        furthest = self._first_choice[-1 if self.trial(as_it_is).need > 0 else 0]
        wanted = clamped(math.log(as_it_is.hp_factor), self._hp_reach(as_it_is, furthest))
        return math.exp(clamped(wanted, (-math.log(limits.NUMBER), math.log(limits.NUMBER))))

    def _search(self, hp_factor: float, hp_choices: Range) -> Setting:
        knobs = self._knobs
        ladder = [each._replace(hp_factor=hp_factor) for each in self._ladder]
        best = climb(ladder, self._ladder.index(knobs.as_it_is), self.trial)
        # Damage comes in whole shots, so a figure may jump over its band. One knob alone may still land in it.
        near = (round_number(hp_factor * (1 + STEP * notch)) for notch in range(-_HP_NOTCHES, _HP_NOTCHES + 1))
        hp_factors = sorted({hp_factor, *(clamped(each, hp_choices) for each in near)})
        for name, values in (("delays", knobs.delays), ("counts", knobs.counts), ("hp_factor", hp_factors)):
            if not self.trial(best).is_safe:
                ladder = [best._replace(**{name: value}) for value in values]  # type: ignore[arg-type]
                best = climb(ladder, ladder.index(best), self.trial)
        return best

    def choose(self, project: Project, number: int, hp: HpCurve, is_good_enough: Callable[[Trial], bool]) -> Setting:
        """`project` has the earlier nights as they will be. The night stays as it is if that is good enough."""
        as_it_is = self._knobs.as_it_is
        wanted = as_it_is.hp_factor
        if number in hp.movable:
            hp.note_reach(number, self._hp_reach(as_it_is, self._ladder[0], self._ladder[-1]))
            wanted = hp.considerate(number, self._wanted_hp())
        choices = hp.choices(project, number)
        least_changed = as_it_is._replace(hp_factor=hp.nearest(number, as_it_is.hp_factor, choices))
        if least_changed == as_it_is and is_good_enough(self.trial(as_it_is)):
            return as_it_is
        best = self._search(hp.nearest(number, wanted, choices), choices)
        # A headroom that is nearer its band is of some use. A win rate may be none the better.
        served = self.trial(best).served
        is_in_vain = all(isinstance(each.goal.target, WinRateTarget) and each.off > 1 for each in served)
        return least_changed if is_in_vain or self.trial(least_changed).cost <= self.trial(best).cost else best

"""Fitting nights to bands of headroom. Each pass measures all of them at once, and corrects each."""

import math
from dataclasses import dataclass

from spawnwright.analysis.targets import has_ceiling, has_floor
from spawnwright.analysis.tuning.knobs import Draft, Knob
from spawnwright.analysis.tuning.rehearsal import PLANNINGS, Rehearsal
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.targets import HeadroomTarget

_MOST_PASSES = 10
# All three are logarithms of a factor on hp.
_AIM_INSIDE = 0.12
_SAFE_INSIDE = 0.05
_WORTH_SHARING = 0.2
"""A smaller change than this is left to the hp factor alone."""
_FINEST_EFFORT = 0.02


def _hardening(targets: list[HeadroomTarget], values: dict[tuple[str, int], float]) -> float:
    """The logarithm of the factor on a night's hp that takes it well inside its bands; 0 if it is safely inside."""
    least = -math.inf
    most = math.inf
    for target in reversed(targets):
        value = values[target.player, target.night]
        low = math.log(value / target.max) if has_ceiling(target) and target.max else -math.inf
        high = math.log(value / target.min) if has_floor(target) else math.inf
        if low <= most and least <= high:  # where two cannot both hold, the later is the newer intent
            least = max(least, low)
            most = min(most, high)
    safe = min(_SAFE_INSIDE, (most - least) / 4)
    if least + safe <= 0 <= most - safe:
        return 0.0
    inside = min(_AIM_INSIDE, (most - least) / 2)
    return least + inside if least + safe > 0 else most - inside


def _within_limits(effort: float) -> float:
    return max(-1.0, min(1.0, effort))


@dataclass
class _NightFit:
    """All knobs share the first change. The hp factor, whose effect is exact, then takes up what is left."""

    draft: Draft
    number: int
    is_shared: bool = False
    too_easy: float = -math.inf
    """The greatest effort of the other knobs at which the hp factor could not make the night hard enough."""
    too_hard: float = math.inf

    def correct(self, hardening: float) -> None:
        reach = self.draft.knobs(self.number).reach
        efforts = self.draft.efforts(self.number)
        others = [knob for knob in reach if knob is not Knob.HP_FACTOR]
        if others and not self.is_shared and abs(hardening) > _WORTH_SHARING:
            share = hardening / sum(reach.values())
            efforts = {knob: _within_limits(effort + share) for knob, effort in efforts.items()}
        else:
            if Knob.HP_FACTOR in reach:
                wanted = efforts[Knob.HP_FACTOR] + hardening / reach[Knob.HP_FACTOR]
                efforts[Knob.HP_FACTOR] = _within_limits(wanted)
                hardening = (wanted - efforts[Knob.HP_FACTOR]) * reach[Knob.HP_FACTOR]
            if others and hardening:
                step = hardening / sum(reach[knob] for knob in others)
                efforts |= dict.fromkeys(others, self._next_effort(efforts[others[0]], step))
        self.is_shared = True
        self.draft.turn(self.number, efforts)

    def _next_effort(self, effort: float, step: float) -> float:
        """The other knobs' effect is only guessed, so stride until the band is passed, and then halve the gap."""
        if step > 0:
            self.too_easy = effort
        else:
            self.too_hard = effort
        if math.isfinite(self.too_hard - self.too_easy) and self.too_hard - self.too_easy > _FINEST_EFFORT:
            return (self.too_easy + self.too_hard) / 2
        return _within_limits(effort + math.copysign(max(1.5 * abs(step), 5 * _FINEST_EFFORT), step))


def fit_headroom(draft: Draft, targets: list[HeadroomTarget], progress: Progress) -> None:
    """A night whose band is out of reach goes as near as its limits allow."""
    by_night: dict[int, list[HeadroomTarget]] = {}
    for target in targets:
        by_night.setdefault(target.night, []).append(target)
    fits = {number: _NightFit(draft, number) for number in by_night}
    last_played: dict[int, dict[Knob, float]] = {}
    rehearsal: Rehearsal | None = None
    plannings = 0
    for turn in range(_MOST_PASSES):
        part = progress.part(turn / _MOST_PASSES, (turn + 1) / _MOST_PASSES, f"Fitting headroom, pass {turn + 1}")
        try:
            is_newly_planned = rehearsal is None
            rehearsal = rehearsal or Rehearsal(draft.project, [*targets], part)
            plannings += is_newly_planned
            values = rehearsal.headroom(draft.project, targets, part)
        except DesignError:  # a night has been stretched past the longest allowed
            for number, efforts in last_played.items():
                draft.turn(number, efforts)
            return
        last_played = {number: draft.efforts(number) for number in fits}
        for number, fit in fits.items():
            if hardening := _hardening(by_night[number], values):
                fit.correct(hardening)
        is_settled = all(draft.efforts(number) == efforts for number, efforts in last_played.items())
        may_plan = rehearsal.has_planners and plannings < PLANNINGS and not is_newly_planned
        if may_plan and (is_settled or turn + 1 >= plannings * _MOST_PASSES // PLANNINGS):
            rehearsal = None
        elif is_settled:
            return

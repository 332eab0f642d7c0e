"""The knobs of a night. Each is turned by an effort: 0 leaves it, 1 is its hardest limit and -1 its easiest."""

import math
from collections.abc import Mapping
from enum import Enum

from spawnwright.analysis.tuning.changes import ProposedChange, with_changes
from spawnwright.analysis.tuning.counts import NightCounts
from spawnwright.engine.roster.stats import night_bonus, night_hp_factor
from spawnwright.model import limits
from spawnwright.model.nights import Pause, walk_steps
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text


class Knob(Enum):
    """From the coarsest to the finest: hp counts in whole shots, and a delay in ticks."""

    HP_FACTOR = "hp factor"
    BONUS = "bonus"
    COUNTS = "counts"
    DELAYS = "delays"


Efforts = Mapping[Knob, float]


def _stretched(value: float, limit: float, effort: float) -> float:
    """A value times a power of its limit, in three digits that stay within the limit."""
    exact = value * limit**effort
    digits = 2 - math.floor(math.log10(exact))
    rounded = round(exact, digits)
    if not value / limit <= rounded <= value * limit:
        rounded = round(rounded - math.copysign(10**-digits, effort), digits)
    return float(rounded) if (rounded - value) * effort > 0 else value


def _change(what: str, place: Place, before: float, after: float, unit: str) -> list[ProposedChange]:
    if after == before:
        return []
    return [
        ProposedChange(
            what, f"{number_text(float(f'{before:.4g}'))} {unit}", f"{number_text(after)} {unit}", {place: after}
        )
    ]


class NightKnobs:
    """What tuning may do to one night. Limits count from the project that it was made with."""

    def __init__(self, project: Project, number: int) -> None:
        self._project = project
        self._number = number
        self._place: Place = ("nights", number - 1)
        self._counts = NightCounts(project, number)
        self._hp_factor = night_hp_factor(project, number)
        self._delays = {
            index: group.delay
            for index, group in enumerate(project.night(number).groups)
            if group.delay and any(not isinstance(step, Pause) for _, step in walk_steps(group.steps, ()))
        }
        # The gold that a night is met with comes from the bonus of the night before.
        self._bonus = night_bonus(project, number - 1) if number > 1 and not project.night(number - 1).locked else 0

    @property
    def reach(self) -> dict[Knob, float]:
        """For each knob that can turn, a guess at how far its limit moves the logarithm of headroom."""
        allowed = self._project.tuning
        reach = {}
        if allowed.hp_factor and self._hp_factor > 0:
            reach[Knob.HP_FACTOR] = math.log(allowed.hp_factor_limit)
        if allowed.bonuses and self._bonus > 0:
            reach[Knob.BONUS] = allowed.bonus_limit / 4
        if allowed.counts and self._counts.counts:
            reach[Knob.COUNTS] = math.log(1 + allowed.count_limit) or 0.1 * allowed.count_limit_heads
        if allowed.delays and self._delays:
            reach[Knob.DELAYS] = math.log(allowed.delay_limit)
        locked = self._project.night(self._number).locked
        return {knob: size for knob, size in reach.items() if size and not locked}

    def changes(self, efforts: Efforts) -> list[ProposedChange]:
        turners = {
            Knob.HP_FACTOR: self._hp_changes,
            Knob.COUNTS: self._counts.changes,
            Knob.DELAYS: self._delay_changes,
            Knob.BONUS: self._bonus_changes,
        }
        return [change for knob, turn in turners.items() if efforts.get(knob) for change in turn(efforts[knob])]

    def _hp_changes(self, effort: float) -> list[ProposedChange]:
        factor = min(limits.NUMBER, _stretched(self._hp_factor, self._project.tuning.hp_factor_limit, effort))
        return _change(f"night {self._number}: hp factor", (*self._place, "hp_factor"), self._hp_factor, factor, "×")

    def _delay_changes(self, effort: float) -> list[ProposedChange]:
        changes = []
        for index, delay in self._delays.items():
            stretched = min(limits.NIGHT_SECONDS, _stretched(delay, self._project.tuning.delay_limit, -effort))
            what = f"night {self._number}, group {index + 1}: delay"
            changes += _change(what, (*self._place, "groups", index, "delay"), delay, stretched, "s")
        return changes

    def _bonus_changes(self, effort: float) -> list[ProposedChange]:
        bonus = min(limits.NUMBER, self._bonus - math.trunc(effort * self._project.tuning.bonus_limit * self._bonus))
        paying = self._number - 1
        return _change(f"night {paying}: bonus", ("nights", paying - 1, "bonus"), self._bonus, bonus, "gold")


class Draft:
    """How far each night's knobs have been turned so far."""

    def __init__(self, base: Project) -> None:
        self._base = base
        self._knobs: dict[int, NightKnobs] = {}
        self._efforts: dict[int, Efforts] = {}
        self._changes: dict[int, list[ProposedChange]] = {}
        self._project: Project | None = base

    def knobs(self, number: int) -> NightKnobs:
        if number not in self._knobs:
            self._knobs[number] = NightKnobs(self._base, number)
        return self._knobs[number]

    def efforts(self, number: int) -> dict[Knob, float]:
        """Of each knob that can turn."""
        return dict.fromkeys(self.knobs(number).reach, 0.0) | dict(self._efforts.get(number, {}))

    def turn(self, number: int, efforts: Efforts) -> None:
        self._efforts[number] = efforts
        changes = self.knobs(number).changes(efforts)
        if changes != self._changes.get(number, []):
            self._changes[number] = changes
            self._project = None

    @property
    def changes(self) -> list[ProposedChange]:
        return [change for number in sorted(self._changes) for change in self._changes[number]]

    @property
    def project(self) -> Project:
        if self._project is None:
            self._project = with_changes(self._base, self.changes)
        return self._project

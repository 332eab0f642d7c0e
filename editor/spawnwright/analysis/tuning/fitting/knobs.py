"""What Fit may do to one night's counts and timing. Limits count from the project that it starts from."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from spawnwright.analysis.tuning.changes import with_night
from spawnwright.engine.nights.schedule import count_on, night_count_factor, night_heads, step_count
from spawnwright.engine.nights.tally import sources, tally
from spawnwright.engine.roster.stats import night_hp_factor
from spawnwright.model import limits
from spawnwright.model.errors import DesignError, MalformedError
from spawnwright.model.nights import Night, Pause, Repeat, Spawn, Step, amount_field, scaled_count, walk_steps
from spawnwright.model.project import Project
from spawnwright.model.record import Place

STEP = 0.05
"""Delays and factors are whole multiples of this."""
FEW = 2
"""A count up to this is a choice of the designer's, such as a boss, and stays."""
_NOTCHES = 20
"""From the night as it is to either limit."""
_FIRST_NOTCHES = 12
"""How far delays go before hp is changed."""


def round_number(value: float) -> float:
    return round(round(value / STEP) * STEP, 2)


def round_numbers_between(low: float, high: float) -> tuple[float, float]:
    """The least and the greatest. They are the wrong way round if there is none."""
    least = max(1, math.ceil(low / STEP - 1e-9))
    return round(least * STEP, 2), round(math.floor(high / STEP + 1e-9) * STEP, 2)


def totals_of(project: Project, number: int) -> Counter[str]:
    totals: Counter[str] = Counter()
    for (archetype_id, _), count in tally(project, number).items():
        totals[archetype_id] += count
    return totals


class Setting(NamedTuple):
    counts: float
    """The factor on them."""
    delays: int
    """In notches. Above 0 they are shorter."""
    hp_factor: float


def _in_turns(start: Setting, counts: list[float], delays: list[int]) -> list[Setting]:
    """From the start on. The two knobs take turns, so that each moves a little."""
    moves = [((place + 0.5) / len(counts), factor, None) for place, factor in enumerate(counts)]
    turns = [((place + 0.4) / len(delays), None, notch) for place, notch in enumerate(delays)]
    settings = [start]
    for _, factor, notch in sorted([*moves, *turns], key=lambda each: each[0]):
        last = settings[-1]
        settings.append(Setting(factor or last.counts, notch or last.delays, last.hp_factor))
    return settings


class NightKnobs:
    def __init__(self, project: Project, number: int) -> None:
        self._project = project
        self._number = number
        self._night = project.night(number)
        self._locked = set(project.tuning.locked_archetypes)
        self._totals = totals_of(project, number)
        self.as_it_is = Setting(1, 0, night_hp_factor(project, number))
        written = (step for group in self._night.groups for _, step in walk_steps(group.steps, ()))
        self._has_rules = len(project.night_groups(number)) > len(self._night.groups)
        self._uses_count_factor = self._has_rules or any(
            isinstance(getattr(step, amount_field(step)), str) for step in written
        )
        """Rules and formulas stay as they are written."""
        self.moves_the_few: set[int] = set()
        """The directions, 1 and -1, in which a count factor is stopped by a count that must stay."""
        self._by_counts = {1.0: self._night}
        if project.tuning.counts:
            self._by_counts |= {**dict(self._count_versions(-1)), **dict(self._count_versions(1))}
        self.counts = sorted(self._by_counts)
        self._timing = self._timing_places() if project.tuning.delays else {}
        self.delays = sorted({0, *self._notches(-1), *self._notches(1)})

    def _holds_locked(self, steps: tuple[Step, ...]) -> bool:
        return any(isinstance(step, Spawn) and step.spawn in self._locked for _, step in walk_steps(steps, ()))

    def _scaled(self, step: Step, factor: float) -> Step:
        field = amount_field(step)
        amount = getattr(step, field)
        stays = isinstance(step, Pause) or amount <= FEW or self._holds_locked((step,))
        if not stays:
            return step.changed(**{field: max(FEW, scaled_count(amount, factor))})
        if isinstance(step, Repeat):
            return step.changed(steps=tuple(self._scaled(inner, factor) for inner in step.steps))
        return step

    def _with_counts(self, factor: float) -> Night:
        night = self._night
        if self._uses_count_factor:
            return night.changed(count_factor=round_number(night_count_factor(self._project, self._number) * factor))
        steps = (tuple(self._scaled(step, factor) for step in group.steps) for group in night.groups)
        return night.changed(groups=[group.changed(steps=own) for group, own in zip(night.groups, steps, strict=True)])

    def _spares_the_few(self, changed: Project) -> bool:
        for _, step, _ in sources(self._project, self._number) if self._uses_count_factor else ():
            before = step_count(self._project, self._number, step)
            after = step_count(changed, self._number, step)
            written = count_on(getattr(step, amount_field(step)), self._number)
            if after != before and (min(written, before) <= FEW or after < FEW or self._holds_locked((step,))):
                return False
        return True

    def _is_within_limit(self, totals: Counter[str]) -> bool:
        knobs = self._project.tuning
        for archetype_id in {*totals, *self._totals}:
            before = self._totals[archetype_id]
            allowed = 0 if archetype_id in self._locked else max(knobs.count_limit * before, knobs.count_limit_heads)
            if abs(totals[archetype_id] - before) > allowed:
                return False
        return True

    def _count_versions(self, direction: int) -> Iterator[tuple[float, Night]]:
        """By factor, each that changes the totals again, outwards as far as the limits."""
        last = self._totals
        with contextlib.suppress(DesignError, MalformedError):  # past what a night may hold
            for notch in range(1, _NOTCHES + 1):
                factor = round_number(1 + direction * notch * STEP)
                changed = with_night(self._project, self._number, self._with_counts(factor))
                totals = totals_of(changed, self._number)
                night_heads(changed, self._number)
                if not self._is_within_limit(totals):
                    return
                if not self._spares_the_few(changed):
                    self.moves_the_few.add(direction)
                    return
                if totals != last:
                    last = totals
                    yield factor, changed.night(self._number)

    def _timing_places(self) -> dict[int | None, float]:
        """The delays that can move, by the index of their group. None stands for the night's delay factor."""
        groups = self._project.night_groups(self._number)
        spawns: Counter[Place] = Counter()
        for place, step, times in sources(self._project, self._number):
            spawns[place[: place.index("steps")]] += times * step_count(self._project, self._number, step)
        free = [(place, group) for place, group in groups if not self._holds_locked(group.steps)]
        timed: dict[int | None, float] = {
            int(place[-1]): group.delay for place, group in free if group.delay and spawns[place] > FEW
        }
        if self._has_rules:
            return {None: self._night.delay_factor} if timed and len(free) == len(groups) else {}
        return timed

    def _stretched(self, delay: float, notch: int) -> float:
        limit = self._project.tuning.delay_limit
        least, most = round_numbers_between(delay / limit, min(limits.NIGHT_SECONDS, delay * limit))
        stretched = min(max(round_number(delay / limit ** (notch / _NOTCHES)), least), most)
        return stretched if least <= most and (delay - stretched) * notch > 0 else delay

    def _notches(self, direction: int) -> Iterator[int]:
        """Each that changes a delay again."""
        last = list(self._timing.values())
        for notch in range(direction, direction * (_NOTCHES + 1), direction):
            if (delays := [self._stretched(delay, notch) for delay in self._timing.values()]) != last:
                last = delays
                yield notch

    def night(self, setting: Setting) -> Night:
        night = self._by_counts[setting.counts]
        delays = {place: self._stretched(delay, setting.delays) for place, delay in self._timing.items()}
        if setting.delays and self._has_rules:
            night = night.changed(delay_factor=delays[None])
        elif setting.delays:
            groups = enumerate(night.groups)
            night = night.changed(groups=[each.changed(delay=delays.get(at, each.delay)) for at, each in groups])
        return night if setting.hp_factor == self.as_it_is.hp_factor else night.changed(hp_factor=setting.hp_factor)

    def settings_towards(self, direction: int, first_counts: float) -> tuple[list[Setting], list[Setting]]:
        """Ever further from the night as it is: those to use before hp is changed, and then the rest."""
        counts = [factor for factor in self.counts[::direction] if (factor - 1) * direction > 0]
        delays = [notch for notch in self.delays[::direction] if notch * direction > 0]
        near_counts = [factor for factor in counts if (first_counts - factor) * direction >= 0]
        near_delays = [notch for notch in delays if abs(notch) <= _FIRST_NOTCHES]
        first = _in_turns(self.as_it_is, near_counts, near_delays)
        return first[1:], _in_turns(first[-1], counts[len(near_counts) :], delays[len(near_delays) :])[1:]

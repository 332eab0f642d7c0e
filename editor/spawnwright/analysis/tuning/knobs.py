"""The knobs of a night. Each is a ladder of ever larger changes, all easier or all harder."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from spawnwright.model import limits
from spawnwright.model.errors import MalformedError
from spawnwright.model.nights import Pause, Repeat, Spawn, amount_field, spawn_count
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_LARGEST_FACTOR = 20
_MOST_TYPES = 8
_MOST_REPEATS = 3
_DELAY_FROM_ZERO = 0.1
_COST_OF_A_VALUE = 0.02


@dataclass(frozen=True)
class Rung:
    values: dict[Place, float]
    size: float
    """How much of the night changes: 0.1 is about a tenth."""

    @property
    def cost(self) -> float:
        """Fewer values to read make a smaller change too."""
        return self.size + _COST_OF_A_VALUE * len(self.values)

    def applied(self, project: Project) -> Project:
        return reduce(lambda changed, item: changed.with_value(*item), self.values.items(), project)


def _factors(up: bool) -> Iterator[float]:
    return (1.01 ** (step if up else -step) for step in range(1, math.ceil(math.log(_LARGEST_FACTOR, 1.01))))


def _scaled(project: Project, places: list[Place], up: bool, portion: float, most: float) -> list[Rung]:
    present, rungs = {place: project.at(place) for place in places if up or project.at(place)}, []
    # No factor moves a delay of 0.
    starts = {place: value or _DELAY_FROM_ZERO for place, value in present.items()}
    last: dict[Place, float] = {}
    for factor in _factors(up):
        rounded = {
            place: min(most, max(0.01, round(value * factor, 2 if value * factor < 2 else 1)))
            for place, value in starts.items()
        }
        values = {
            place: value
            for place, value in rounded.items()
            if value != present[place] and (value > present[place]) == up
        }
        if values and values != last:
            rungs.append(Rung(values, portion * abs(math.log(factor))))
            last = values
    return rungs


def _recounted(project: Project, places: list[Place], up: bool, total: int) -> list[Rung]:
    """Add or take one spawn at a time, always where that is the smallest change in proportion."""
    present = {place: int(project.at(place)) for place in places}
    plays = {
        place: math.prod(project.at(place[:depth]).repeat for depth in range(6, len(place) - 1, 2))
        * (spawn_count((project.at(place[:-1]),)) // present[place])
        for place in places
    }
    counts, moved, step = dict(present), 0, 1 if up else -1
    rungs: list[Rung] = []
    while movable := [place for place in places if counts[place] + step >= 1]:
        place = min(movable, key=lambda each: (abs(counts[each] - present[each]) + 1) / present[each])
        counts[place], moved = counts[place] + step, moved + plays[place]
        if up and moved > min(4 * total, limits.SPAWNS_PER_NIGHT - total):
            break
        if not rungs or moved / total > rungs[-1].size * 1.02:
            rungs.append(Rung({each: count for each, count in counts.items() if count != present[each]}, moved / total))
    return rungs


def _is_plain_count(project: Project, amount: Place) -> bool:
    """Whether it, and every repeat around it, is a number above 0."""
    holders = [project.at(amount[:depth]) for depth in range(len(amount) - 1)]
    counts = [project.at(amount), *(holder.repeat for holder in holders if isinstance(holder, Repeat))]
    return all(isinstance(count, int) and count > 0 for count in counts)


def _within_limits(project: Project, ladder: list[Rung]) -> list[Rung]:
    def refused(rung: Rung) -> bool:
        try:
            rung.applied(project)
        except MalformedError:  # more repeats play more pauses too, which count as steps
            return True
        return False

    return ladder[: bisect_left(ladder, True, key=refused)] if ladder and refused(ladder[-1]) else ladder


def ladders(project: Project, number: int, *, harder: bool) -> list[list[Rung]]:
    """One ladder for each allowed knob."""
    knobs, night = project.tuning, ("nights", number - 1)
    if number > len(project.nights):
        return []  # a rule's values belong to many nights
    sizes: dict[Place, int] = {
        (*night, "groups", at, "delay"): spawn_count(group.steps) for at, group in enumerate(project.at(night).groups)
    }
    total, found = sum(sizes.values()), []
    if not total:
        return []
    if knobs.hp_factor and project.night(number).hp_factor is not None:
        found.append(_scaled(project, [(*night, "hp_factor")], harder, 1, limits.NUMBER))
    if knobs.delays:
        largest = sorted(sizes, key=lambda place: -sizes[place])[:3] if len(sizes) > 1 else []
        for places in (list(sizes), *([place] for place in largest)):
            found.append(
                _scaled(project, places, not harder, sum(map(sizes.__getitem__, places)) / total, limits.NIGHT_SECONDS)
            )
    if knobs.counts:
        by_type: dict[str | None, list[Place]] = {}
        repeats: list[list[Place]] = []
        for place, step in project.steps():
            if place[:2] != night or isinstance(step, Pause):
                continue
            amount = (*place, amount_field(step))
            if not _is_plain_count(project, amount):
                continue
            if not isinstance(step, Repeat):
                by_type.setdefault(step.spawn if isinstance(step, Spawn) else None, []).append(amount)
            elif spawn_count(step.steps):
                repeats.append([amount])
        together = [[place for places in by_type.values() for place in places]] * (len(by_type) > 1)
        found += [
            _recounted(project, places, harder, total)
            for places in (*list(by_type.values())[:_MOST_TYPES], *together, *repeats[:_MOST_REPEATS])
        ]
    return [legal for ladder in found if (legal := _within_limits(project, ladder))]

"""Tuning the wanderers' curve or timer. Risk moves one way with each knob, so every search is a bisection."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain

import numpy as np

from spawnwright.analysis.targets import exact_value, shortfall
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.dungeon.wanderer_odds import curve, risks
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model import limits
from spawnwright.model.dungeon.wanderers import SMALLEST_SLOPE, Timer, Wanderers
from spawnwright.model.project import Project
from spawnwright.model.targets import RiskTarget

_ROUND_WAITS = {lead * 10**power for lead in range(1, 101) for power in range(5)}
# The knob that is scanned, the knob that is solved for at each of its values, and any that is opened up first.
_SEARCHES: tuple[tuple[str, str, dict[str, float]], ...] = (
    ("slope", "base_chance", {}),
    ("base_chance", "slope", {}),
    ("base_chance", "cap", {}),
    ("slope", "cap", {}),
    ("slope", "base_chance", {"cap": 1.0}),
)
_MOST_TURNS_SUMMED = 400
_HALVINGS = 60


def _cost(turns: int, present: int) -> float:
    """Of moving one knob: any move costs something, and a far one more."""
    return 0 if turns == present else 1 + abs(math.log(turns / present))


def timers_for(project: Project, present: Timer, targets: list[RiskTarget], progress: Progress) -> Iterator[Timer]:
    """Timers that meet all the targets, each nearer to the present one than the last."""
    arrivals = {target.floor: arrival_on(project, target.floor) for target in targets}

    def misses(shortest: int, longest: int) -> Iterator[tuple[RiskTarget, float]]:
        settings = project.wanderers.changed(timer=Timer(min=shortest, max=longest))
        for target in targets:
            risk = float(risks(settings, target.turns, target.floor, arrivals[target.floor])[-1])
            if shortfall(target, risk):
                yield target, risk

    def longest_waits(shortest: int) -> range:
        every = range(shortest, limits.TURNS + 1)
        first = bisect_left(every, True, key=lambda wait: all(risk < t.min for t, risk in misses(shortest, wait)))
        end = bisect_left(every, True, key=lambda wait: any(risk < t.min for t, risk in misses(shortest, wait)))
        return every[first:end]

    # Every shortest wait past the longest rest is alike.
    safe = min(limits.TURNS, max(target.turns for target in targets) + 1)
    shortest_waits = {wait for wait in _ROUND_WAITS if wait < safe} | {safe, present.min}
    least = math.inf
    for shortest in sorted(shortest_waits, key=lambda wait: (_cost(wait, present.min), wait)):
        progress.check()
        if _cost(shortest, present.min) >= least:
            return
        if not (fitting := longest_waits(shortest)):
            continue
        tidy = [wait for wait in sorted({*_ROUND_WAITS, present.max}) if wait in fitting]
        longest = min(tidy or (fitting[0], fitting[-1]), key=lambda wait: _cost(wait, present.max))
        cost = _cost(shortest, present.min) + _cost(longest, present.max)
        if cost < least:
            least = cost
            yield present.changed(min=shortest, max=longest)


def _ladder(present: float, digits: int) -> tuple[Floats, Floats]:
    """Round values from 0 to 1, and what it costs to move the knob to each."""
    lengths = {
        float(f"{lead}e{power - length}"): length
        for length in range(digits, 0, -1)
        for power in range(-8, 1)
        for lead in range(10 ** (length - 1), 10**length)
    }
    lengths |= {0.0: 1, 1.0: 1, present: 0}
    values = np.array(sorted(lengths))
    distance = np.abs(np.log((values + 1e-7) / (present + 1e-7)))
    return values, np.where(values == present, 0, 1 + 0.25 * distance + 0.2 * np.array([lengths[v] for v in values]))


def _risks(settings: Wanderers, knobs: dict[str, Floats], target: RiskTarget) -> Floats:
    """For a column of settings. Long rests are summed in blocks; the winner is checked exactly."""
    values = {"base_chance": settings.base_chance, "slope": settings.slope, "cap": settings.cap} | {
        name: column[:, None] for name, column in knobs.items()
    }
    blocks = min(target.turns, _MOST_TURNS_SUMMED)
    turns = (np.arange(blocks) + 0.5) * target.turns / blocks + 0.5
    base = np.add(values["base_chance"], settings.depth_step * (target.floor - 1))
    alone = np.prod(1 - curve(base, values["slope"], values["cap"], turns), axis=1) ** (target.turns / blocks)
    return np.asarray(1 - alone)


def _search(settings: Wanderers, scanned: str, solved: str, targets: list[RiskTarget]) -> list[tuple[float, Wanderers]]:
    scan, scan_costs = _ladder(getattr(settings, scanned), 2)
    ladder, costs = _ladder(getattr(settings, solved), 3)

    def first_rung_above(target: RiskTarget, risk: float) -> Floats:
        low = np.zeros(len(scan), int)
        high = np.full(len(scan), len(ladder))
        while (low < high).any():
            middle = np.minimum((low + high) // 2, len(ladder) - 1)
            above = _risks(settings, {scanned: scan, solved: ladder[middle]}, target) > risk
            low = np.where(above | (low >= high), low, middle + 1)
            high = np.where(above, middle, high)
        return low

    firsts = np.max([first_rung_above(target, target.min - 1e-12) for target in targets], axis=0)
    ends = np.min([first_rung_above(target, target.max) for target in targets], axis=0)
    found = []
    for row in np.flatnonzero(firsts < ends).tolist():
        rung = firsts[row] + costs[firsts[row] : ends[row]].argmin()
        found.append((float(scan_costs[row] + costs[rung]), {scanned: float(scan[row]), solved: float(ladder[rung])}))
    return [(cost, settings.changed(**knobs)) for cost, knobs in sorted(found, key=lambda each: each[0])[:20]]


def _meets(project: Project, targets: list[RiskTarget]) -> bool:
    return not any(shortfall(target, exact_value(project, target)) for target in targets)


def _finely(project: Project, targets: list[RiskTarget]) -> Iterator[Project]:
    """For a band too narrow for any round value: one knob is solved for, and given ever more digits."""
    narrowest = min(targets, key=lambda target: target.max - target.min)
    aim = (narrowest.min + narrowest.max) / 2
    for knob, low in (("base_chance", 0.0), ("slope", SMALLEST_SLOPE), ("cap", 0.0)):
        place = ("wanderers", knob)
        high = 1.0
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if exact_value(project.with_value(place, middle), narrowest) < aim:
                low = middle
            else:
                high = middle
        yield from (project.with_value(place, float(f"{high:.{digits}g}")) for digits in range(3, 13))


def _best(project: Project, targets: list[RiskTarget], progress: Progress) -> Project | None:
    if present := project.wanderers.timer:
        timers = list(timers_for(project, present, targets, progress))
        return project.with_value(("wanderers", "timer"), timers[-1]) if timers else None
    found: list[tuple[float, Wanderers]] = []
    for scanned, solved, opened in _SEARCHES:
        progress.check()
        if not (opened and found):
            found += _search(project.wanderers.changed(**opened), scanned, solved, targets)
    tuned = (project.changed(wanderers=settings) for _, settings in sorted(found, key=lambda each: each[0]))
    return next((each for each in chain(tuned, _finely(project, targets)) if _meets(each, targets)), None)


def tune_curve(project: Project, targets: list[RiskTarget], progress: Progress) -> Project:
    if _meets(project, targets):
        return project
    if tuned := _best(project, targets, progress):
        return tuned
    # Not all can hold. Keep those that do, and add the others while that stays possible.
    kept = [target for target in targets if _meets(project, [target])]
    best = project
    for target in targets:
        if target not in kept and (tuned := _best(project, [*kept, target], progress)):
            kept = [*kept, target]
            best = tuned
    return best

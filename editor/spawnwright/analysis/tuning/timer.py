"""Tuning the wanderers' timer. Risk falls as either wait grows, so the longest is found by bisection."""

import math
from bisect import bisect_left
from collections.abc import Iterator

from spawnwright.analysis.targets import shortfall
from spawnwright.engine.dungeon.arrivals import arrival_on
from spawnwright.engine.dungeon.wanderer_odds import risks
from spawnwright.engine.progress import Progress
from spawnwright.model import limits
from spawnwright.model.project import Project
from spawnwright.model.targets import RiskTarget
from spawnwright.model.wanderers import Timer

_ROUND_WAITS = {lead * 10**power for lead in range(1, 101) for power in range(5)}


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

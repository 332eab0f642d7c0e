"""Where an archetype dropped on the timeline would land."""

from typing import NamedTuple

from spawnwright.engine.nights.schedule import Schedule, count_on
from spawnwright.model.nights import Group, spawn_count


class TimeDrop(NamedTuple):
    time: float
    lane: int | None = None
    """The group that it joins; None for a group of its own."""
    step: int = 0
    """The index that it has in that group."""


def between_steps(schedule: Schedule, lane: int, group: Group, number: int, time: float) -> TimeDrop:
    """The gap between the group's outermost steps that is nearest in time."""
    times = [spawn.time for spawn in schedule.spawns if spawn.group == lane]
    counts = [spawn_count((step,), lambda count: count_on(count, number)) for step in group.steps]
    portals = len(times) // max(1, sum(counts))
    _, end = schedule.lanes[lane]
    gaps = [TimeDrop(end, lane, len(counts))]
    before = 0
    for index, count in enumerate(counts):
        if count and times:
            gaps.append(TimeDrop(times[before * portals], lane, index))
        before += count
    return min(gaps, key=lambda gap: abs(gap.time - time))

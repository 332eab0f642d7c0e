"""A night's order, played out into timed spawns."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from spawnwright.engine.floors import Query, Table, table_for
from spawnwright.engine.rng import Mulberry32, substream
from spawnwright.engine.roster import remembered
from spawnwright.engine.stats import named_value
from spawnwright.model.errors import DesignError
from spawnwright.model.nights import Draw, Pause, Repeat, Spawn, Step
from spawnwright.model.project import Project
from spawnwright.model.text import counted


class TimedSpawn(NamedTuple):
    time: float
    group: int
    archetype: str
    unknown_keys: dict[str, Any]
    """Those of its group, its repeats and its step, for the export to pass on."""


@dataclass(frozen=True)
class Schedule:
    """When everything comes. It exists even while archetypes or portals are missing."""

    spawns: list[TimedSpawn]
    """In time order, ties by group order."""
    lanes: list[tuple[float, float]]
    """The start and end of each group."""

    @property
    def totals(self) -> Counter[str]:
        return Counter(spawn.archetype for spawn in self.spawns)


def seconds(value: float) -> float:
    """Times are kept to the microsecond, so that equal times are equal however they were summed."""
    return round(value, 6)


def require_night(project: Project, number: int) -> None:
    if not 1 <= number <= len(project.nights):
        raise DesignError(f"There is no night {number}; the project has {counted(len(project.nights), 'night')}.")


def draw_table(project: Project, step: Draw) -> Table:
    return table_for(project, step.floor, Query(required_tags=step.required_tags, excluded_tags=step.excluded_tags))


def _played(steps: tuple[Step, ...], outer: dict[str, Any]) -> Iterator[tuple[Spawn | Pause | Draw, dict[str, Any]]]:
    for step in steps:
        unknown_keys = outer | step.unknown_keys
        if isinstance(step, Repeat):
            for _ in range(step.repeat):
                yield from _played(step.steps, unknown_keys)
        else:
            yield step, unknown_keys


def _schedule(project: Project, number: int) -> Schedule:
    spawns, lanes, end = [], [], 0.0
    for index, group in enumerate(project.nights[number - 1].groups):
        rng = Mulberry32(substream(substream(project.seed, number), index))
        start = seconds(end + group.pause if group.start is None else group.start)
        slots, paused = 0, 0.0
        for step, unknown_keys in _played(group.steps, group.unknown_keys):
            if isinstance(step, Pause):
                paused += step.pause
                continue
            if isinstance(step, Spawn):
                ids = [step.spawn] * step.count
            else:
                table = draw_table(project, step)
                ids = [table.pick(rng).archetype.id for _ in range(step.draw)]
            for archetype_id in ids:
                time = seconds(start + paused + slots * group.delay)
                spawns.append(TimedSpawn(time, index, archetype_id, unknown_keys))
                slots += 1
        end = seconds(start + paused + slots * group.delay)
        lanes.append((start, end))
    return Schedule(sorted(spawns, key=lambda spawn: spawn.time), lanes)


def night_schedule(project: Project, number: int) -> Schedule:
    require_night(project, number)
    return remembered(project, _schedule, number)


def active_portals(project: Project, number: int) -> int:
    wanted = math.floor(named_value(project.siege.active_portals, number, "active portals"))
    return max(0, min(wanted, len(project.map.portals)))


def portal_trouble(project: Project, number: int, portal: int | None) -> str | None:
    """Why a group with this choice of portal cannot spawn on the night, if it cannot."""
    active, total = active_portals(project, number), len(project.map.portals)
    if portal is None:
        return None if active else "No portal is active" if total else "The map has no portal"
    if portal > total:
        return f"Portal {portal} is missing: the map has {counted(total, 'portal')}"
    return f"Portal {portal} is inactive: only {active} are open on this night" if portal > active else None


def spawn_portals(project: Project, number: int) -> list[int]:
    """For each spawn of the schedule, the index of its portal on the map."""
    spawns, groups = night_schedule(project, number).spawns, project.nights[number - 1].groups
    for index in sorted({spawn.group for spawn in spawns}):
        if trouble := portal_trouble(project, number, groups[index].portal):
            raise DesignError(f"Night {number}, group {index + 1}: {trouble}.")
    active, turn, portals = active_portals(project, number), 0, []
    for spawn in spawns:
        named = groups[spawn.group].portal
        portals.append(turn % active if named is None else named - 1)
        turn += named is None
    return portals

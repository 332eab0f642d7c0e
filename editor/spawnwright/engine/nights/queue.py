"""A night's spawns, handed to a game as its clock runs."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from spawnwright.engine.nights.schedule import night_schedule, spawn_portals
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.copies import own_copy
from spawnwright.engine.roster.stats import night_stats
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import SpawnwrightError, validated
from spawnwright.model.project import Project
from spawnwright.model.record import Tile

_HALF_A_MICROSECOND = 5e-7  # absorbs the rounding of summed steps


@dataclass(frozen=True)
class NightSpawn:
    """One enemy of a night."""

    archetype: Archetype
    time: float
    position: Tile
    group: str
    """The name of its group or rule; empty if that has none."""
    route: int | None
    """The index of its route on the map; None if it finds its own way."""
    stats: dict[str, float]
    """With the night's hp factor and its step's own."""


class _Saved(BaseModel):
    night: int
    time: float = Field(ge=0)
    next: int = Field(ge=0)


def _spawns(project: Project, number: int) -> tuple[NightSpawn, ...]:
    schedule = night_schedule(project, number)
    group_names = [group.name for _, group in project.night_groups(number)]
    spawns = []
    for spawn, portal in zip(schedule.spawns, spawn_portals(project, number), strict=True):
        archetype = roster_of(project).require(spawn.archetype)
        route = portal if project.map.route(portal) else None
        stats = dict(night_stats(project, archetype, number, spawn.own_stats))
        position = project.map.portals[portal]
        spawns.append(NightSpawn(own_copy(archetype), spawn.time, position, group_names[spawn.group], route, stats))
    return tuple(spawns)


class NightQueue:
    """A night being played."""

    def __init__(self, project: Project, number: int) -> None:
        self.number = number
        self.spawns = _spawns(project, number)
        self.time = 0.0
        self._next = 0

    @property
    def done(self) -> bool:
        return self._next == len(self.spawns)

    def advance(self, seconds: float) -> list[NightSpawn]:
        """Move the clock on, and return the spawns that have come due, in order."""
        if not seconds >= 0:
            raise SpawnwrightError(f"A step must be 0 seconds or more, not {seconds}.")
        self.time += seconds
        first = self._next
        while not self.done and self.spawns[self._next].time <= self.time + _HALF_A_MICROSECOND:
            self._next += 1
        return list(self.spawns[first : self._next])

    def to_data(self) -> dict[str, Any]:
        """How far it has come, as plain data."""
        return {"night": self.number, "time": self.time, "next": self._next}

    @classmethod
    def from_data(cls, project: Project, data: Any) -> "NightQueue":
        saved = validated(_Saved, data)
        queue = cls(project, saved.night)
        if saved.next > len(queue.spawns):
            raise SpawnwrightError(f"The saved game does not fit night {saved.night} of this project.")
        queue.time = saved.time
        queue._next = saved.next
        return queue

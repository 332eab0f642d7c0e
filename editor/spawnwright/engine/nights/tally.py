"""Who comes on a night, counted without playing its order out."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from spawnwright.engine.nights.schedule import count_on, night_schedule, portals_of, step_count
from spawnwright.engine.roster.stats import OwnStats
from spawnwright.model.nights import Draw, Repeat, Spawn, Step
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class SpawningStep(NamedTuple):
    """A step that spawns on a night."""

    place: Place
    step: Spawn | Draw
    times: int
    """The enemies that each of its count makes, through repeats and portals."""


def _sources(steps: tuple[Step, ...], owner: Place, number: int, times: int) -> Iterator[SpawningStep]:
    for index, step in enumerate(steps):
        place = (*owner, "steps", index)
        if isinstance(step, Spawn | Draw):
            yield SpawningStep(place, step, times)
        elif isinstance(step, Repeat) and (repeats := count_on(step.repeat, number)):
            yield from _sources(step.steps, place, number, times * repeats)


def sources(project: Project, number: int) -> Iterator[SpawningStep]:
    for place, group in project.night_groups(number):
        yield from _sources(group.steps, place, number, len(portals_of(project, number, group)))


def tally(project: Project, number: int) -> Counter[tuple[str, OwnStats]]:
    """How many spawn, by archetype and the stats that their step gives them."""
    counts: Counter[tuple[str, OwnStats]] = Counter()
    for _, step, times in sources(project, number):
        if isinstance(step, Draw):  # only the schedule knows its picks
            return Counter((spawn.archetype, spawn.own_stats) for spawn in night_schedule(project, number).spawns)
        counts[step.spawn, tuple(step.stats.items())] += times * step_count(project, number, step)
    return +counts


def total_of(project: Project, number: int, archetype_id: str) -> int:
    return sum(count for (spawned, _), count in tally(project, number).items() if spawned == archetype_id)

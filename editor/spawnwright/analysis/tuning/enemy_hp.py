"""How each enemy's hp goes from one of its nights to the next."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spawnwright.engine.nights.tally import tally
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import with_descendants
from spawnwright.engine.roster.stats import OwnStats, night_stats
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import number_text

_NEAR = 1e-9


class HpStep(NamedTuple):
    """An archetype's hp on one of its nights, and on its next."""

    archetype: str
    first: int
    second: int
    first_hp: float
    second_hp: float

    @property
    def falls(self) -> bool:
        return self.second_hp < self.first_hp * (1 - _NEAR)


def _hp_ranges(project: Project, number: int, also: Sequence[str]) -> dict[str, tuple[float, float]]:
    """By archetype, the least and the most, since a step may give its enemies stats of their own."""
    kinds: list[tuple[str, OwnStats]] = [*tally(project, number), *((each, ()) for each in also)]
    spawned = list(dict.fromkeys(each for each, _ in kinds))
    kinds += [(child, ()) for child in with_descendants(project, spawned)[len(spawned) :]]
    found: dict[str, list[float]] = {}
    for archetype_id, own in kinds:
        stats = night_stats(project, roster_of(project).require(archetype_id), number, own)
        found.setdefault(archetype_id, []).append(stats["hp"])
    return {archetype_id: (min(hp), max(hp)) for archetype_id, hp in found.items()}


def hp_steps(project: Project, expected: Mapping[int, Sequence[str]] = {}) -> Iterator[HpStep]:
    """`expected` gives, by night, archetypes that may yet be written into it."""
    last: dict[str, tuple[int, tuple[float, float]]] = {}
    for number in range(1, project.night_count + 1):
        try:
            ranges = _hp_ranges(project, number, expected.get(number, ()))
        except DesignError:  # a problem of its own
            continue
        for archetype_id, ends in ranges.items():
            if archetype_id in last:
                earlier, earlier_ends = last[archetype_id]
                for pair in dict.fromkeys(zip(earlier_ends, ends, strict=True)):
                    yield HpStep(archetype_id, earlier, number, *pair)
            last[archetype_id] = number, ends


def new_falls(base: Project, tuned: Project) -> list[str]:
    """A sentence for each pair of nights between which an enemy's hp did not fall, and would."""
    steps = list(hp_steps(base))
    rising = {step[:3] for step in steps} - {step[:3] for step in steps if step.falls}
    falls = {(step.first, step.second): step for step in hp_steps(tuned) if step.falls and step[:3] in rising}
    return [
        f"The hp of {step.archetype} would fall from {number_text(round(step.first_hp, 2))} on night {step.first} "
        f"to {number_text(round(step.second_hp, 2))} on night {step.second}."
        for step in falls.values()
    ]

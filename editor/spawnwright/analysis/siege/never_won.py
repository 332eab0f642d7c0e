"""What no simulated player ever does: win a night, or kill one of its enemies."""

from collections.abc import Sequence
from dataclasses import dataclass

from spawnwright.analysis.siege.batch import NightFigures
from spawnwright.analysis.siege.makeup import Makeup
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.project import Project


@dataclass(frozen=True)
class NeverWon:
    lost: list[int]
    """The nights that nobody wins."""
    walkers: dict[str, list[int]]
    """By archetype, the nights that are won though nobody kills it. Headroom is blind to such an enemy."""


def _counts_as_a_walker(project: Project, archetype_id: str) -> bool:
    # Where hearts carry over, headroom counts the first heart lost, so it shows a walker already.
    if project.siege.hearts_carry or not roster_of(project).require(archetype_id).abilities.leak_cost:
        return False
    # The leaks of a child cannot be told from those of the same archetype in the order.
    return all(child.archetype != archetype_id for each in project.archetypes for child in each.abilities.children)


def never_won(project: Project, makeup: Makeup, by_player: Sequence[Sequence[NightFigures]]) -> NeverWon:
    """Of the nights that every player has played."""
    lost = []
    unkilled: dict[str, list[int]] = {}
    for number, (night, *figures) in enumerate(zip(makeup.nights, *by_player, strict=False), 1):
        if not any(each.win_rate for each in figures):
            lost.append(number)
            continue
        for archetype_id, count in night.counts.items():
            if count and all(each.leaks_by_archetype.get(archetype_id) == count for each in figures):
                unkilled.setdefault(archetype_id, []).append(number)
    return NeverWon(lost, {name: nights for name, nights in unkilled.items() if _counts_as_a_walker(project, name)})

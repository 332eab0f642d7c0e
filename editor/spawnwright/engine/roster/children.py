"""Enemies that appear where another is killed: who descends from whom, and how many that makes."""

from collections.abc import Iterable

from spawnwright.engine.roster.arrays import remembered, roster_of
from spawnwright.model import limits
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project


class ChildrenError(DesignError):
    """Children without end: a cycle, or too many generations."""

    def __init__(self, message: str, archetype_id: str) -> None:
        super().__init__(message)
        self.archetype_id = archetype_id


def _children(project: Project, archetype_id: str) -> list[tuple[str, int]]:
    archetype = roster_of(project).get(archetype_id)
    children = archetype.abilities.children if archetype else ()
    return [(child.archetype, child.count) for child in children if child.count]


def _counted(_: Project) -> dict[str, tuple[int, int]]:
    """Room for each archetype's heads and generations, as they are worked out."""
    return {}


def _family(project: Project, line: list[str]) -> tuple[int, int]:
    """The heads and the generations of the last of a line of descent."""
    counted = remembered(project, _counted)
    parent = line[-1]
    if parent in line[:-1]:
        cycle = " → ".join(line[line.index(parent) :])
        raise ChildrenError(f"The children of {parent} form a cycle: {cycle}.", parent)
    if parent not in counted and len(line) <= limits.GENERATIONS:
        heads = 1
        generations = 1
        for child, count in _children(project, parent):
            child_heads, child_generations = _family(project, [*line, child])
            heads += count * child_heads
            generations = max(generations, 1 + child_generations)
        counted[parent] = heads, generations
    if parent not in counted or counted[parent][1] > limits.GENERATIONS:
        message = f"The children of {line[0]} go on past the limit of {limits.GENERATIONS} generations."
        raise ChildrenError(message, line[0])
    return counted[parent]


def family_heads(project: Project, archetype_id: str) -> int:
    """One enemy and all that descend from it, if each is killed."""
    heads, _ = _family(project, [archetype_id])
    return heads


def with_descendants(project: Project, archetype_ids: Iterable[str]) -> list[str]:
    """The ids, and then each id that can descend from them. It ends on a cycle too."""
    found = list(dict.fromkeys(archetype_ids))
    seen = set(found)
    for parent in found:
        for child, _ in _children(project, parent):
            if child not in seen:
                seen.add(child)
                found.append(child)
    return found

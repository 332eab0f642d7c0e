"""Archetypes by tag, difficulty or floors."""

from spawnwright.engine.roster.copies import own_copy
from spawnwright.engine.roster.tiers import difficulty_of, spans_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project


def get_enemies_by_tag(project: Project, tag: str) -> list[Archetype]:
    """The archetypes that have the tag. Items are no enemies."""
    return [own_copy(archetype) for archetype in project.archetypes if tag in archetype.tags and not archetype.item]


def get_enemies_in_difficulty_range(project: Project, min_level: int, max_level: int) -> list[Archetype]:
    """The archetypes whose difficulty, own or inherited, lies in the range, ends included."""
    return [
        own_copy(archetype)
        for archetype in project.archetypes
        if min_level <= difficulty_of(project, archetype) <= max_level and not archetype.item
    ]


def get_enemies_for_floor_range(project: Project, min_floor: int, max_floor: int) -> list[Archetype]:
    """The archetypes with a weight above 0 on at least one of the floors, ends included."""
    return [
        own_copy(archetype)
        for archetype in project.archetypes
        if any(
            weight > 0 and max(first, min_floor) <= min(last or max_floor, max_floor)
            for first, last, weight, _ in spans_of(project, archetype)
        )
    ]

"""Which stats a project has."""

from collections.abc import Iterable

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project


def _own_stat_names(archetype: Archetype) -> Iterable[str]:
    return archetype.stats


def given_stat_names(project: Project) -> tuple[str, ...]:
    """Those that some archetype sets for itself."""
    return roster_of(project).names(_own_stat_names)


def stat_names(project: Project) -> list[str]:
    return list(dict.fromkeys([*project.default_stats, *given_stat_names(project)]))

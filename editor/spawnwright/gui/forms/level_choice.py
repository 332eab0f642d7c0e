"""The levels that an import can go into."""

from spawnwright.edits.levels import add_level
from spawnwright.model.project import Project

LEVEL_TIP = "Use one of the levels, or add a new level at the end."


def level_options(project: Project) -> list[tuple[str, str | None]]:
    """Each with its id. None is a new level."""
    levels = project.game.all_levels
    return [*((level.label if len(levels) > 1 else "This level", level.id) for level in levels), ("A new level", None)]


def in_chosen_level(project: Project, level_id: str | None, new_name: str) -> Project:
    """Raises `MalformedError` past the limit of levels."""
    return add_level(project, new_name) if level_id is None else project.showing(level_id, project.mode.id)
